// Handlers are tried in order and bind by copy, by reference, by pointer or to anything; every copy
// is destroyed once.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int kind;
int alive;
struct Error {
    int code, copies;
    NOINLINE Error(int c) : code(c), copies(0)
    {
        alive++;
    }
    NOINLINE Error(const Error &o) : code(o.code), copies(o.copies + 1)
    {
        alive++;
        printf("copy %d\n", code);
    }
    NOINLINE ~Error()
    {
        alive--;
        printf("drop %d copy %d\n", code, copies);
    }
};
struct Other {
    int code;
};
Other global = {5};
NOINLINE void fail()
{
    switch (kind) {
    case 0:
        throw Error(1);
    case 1:
        throw Other{2};
    case 2:
        throw &global;
    case 3:
        throw (const Other *)&global;
    case 4:
        throw 1LL << 35;
    case 5:
        throw 1.5f;
    case 6:
        throw (unsigned char)200;
    default:
        throw short(3);
    }
}
int main()
{
    for (int k = 0; k < 8; k++) {
        kind = k;
        try {
            fail();
        } catch (Error e) {
            printf("value %d copy %d alive %d\n", e.code, e.copies, alive);
        } catch (Other &o) {
            printf("reference %d\n", o.code);
        } catch (Other *p) {
            printf("pointer %d\n", p->code++);
        } catch (const Other *p) {
            printf("const pointer %d\n", p->code);
        } catch (long long v) {
            printf("wide %lld\n", v);
        } catch (float v) {
            printf("float %.1f\n", v);
        } catch (unsigned char v) {
            printf("byte %d\n", v);
        } catch (...) {
            printf("anything\n");
        }
    }
    printf("alive %d\n", alive);
    return 0;
}
