// Try blocks nested in handlers pick the innermost match, rethrow the current exception and destroy
// each exception object once.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int on = 1;
struct Error {
    int id;
    NOINLINE Error(int i) : id(i)
    {
        printf("make %d\n", id);
    }
    NOINLINE ~Error()
    {
        printf("drop %d\n", id);
    }
};
NOINLINE void fail(int v)
{
    if (on)
        throw Error(v);
}
NOINLINE void again()
{
    throw;
}
NOINLINE void run(int how)
{
    try {
        fail(1);
    } catch (Error &a) {
        try {
            fail(2);
        } catch (int) {
            printf("wrong\n");
        } catch (Error &b) {
            try {
                fail(3);
            } catch (Error &c) {
                printf("three deep %d %d %d\n", a.id, b.id, c.id);
            }
            if (how == 1)
                throw;
            if (how == 2)
                fail(4);
        }
        printf("still %d\n", a.id);
        if (how == 3)
            again();
    }
    printf("left\n");
}
int main()
{
    for (int how = 0; how < 4; how++)
        try {
            run(how);
        } catch (Error &e) {
            printf("escaped %d\n", e.id);
        }
    return 0;
}
