// An exception thrown or rethrown by a handler is caught by an enclosing try block of the same
// function, which has an over-aligned local.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int on = 1;
struct Tag {
    int id;
    NOINLINE ~Tag()
    {
        printf("drop %d\n", id);
    }
};
NOINLINE void fail(int v)
{
    if (on)
        throw v;
}
NOINLINE int run(int how)
{
    alignas(32) volatile int total = 0;
    try {
        Tag a{1};
        try {
            Tag b{2};
            fail(3);
        } catch (int &e) {
            Tag c{3};
            total += e;
            printf("inner %d\n", e++);
            if (how == 1)
                throw;
            if (how == 2)
                fail(50);
            if (how == 3)
                throw 'c';
        } catch (char) {
            printf("wrong sibling\n");
        }
    } catch (int e) {
        printf("outer %d\n", e);
        total += e * 10;
    } catch (char c) {
        printf("outer %c\n", c);
        total += 1000;
    }
    return total;
}
int main()
{
    for (int how = 0; how < 4; how++)
        printf("result %d\n", run(how));
    return 0;
}
