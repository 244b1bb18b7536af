// Unwinding destroys exactly the objects already constructed, newest first, across scopes and
// frames.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
struct Tag {
    int id;
    NOINLINE Tag(int i) : id(i)
    {
        printf("make %d\n", id);
    }
    NOINLINE ~Tag()
    {
        printf("drop %d\n", id);
    }
};
volatile int when;
NOINLINE void step(int n)
{
    if (n == when)
        throw n;
}
NOINLINE void leaf()
{
    Tag a(7);
    step(4);
    Tag b(8);
    step(5);
}
NOINLINE void run()
{
    step(0);
    Tag a(1);
    step(1);
    {
        Tag b(2);
        Tag c(3);
        step(2);
    }
    step(3);
    for (int i = 0; i < 2; i++) {
        Tag d(4 + i);
        if (i)
            leaf();
    }
    Tag e(6);
    step(6);
}
int main()
{
    for (int i = 0; i < 8; i++) {
        when = i;
        try {
            run();
            printf("done\n");
        } catch (int e) {
            printf("caught %d\n", e);
        }
    }
    return 0;
}
