// A destructor running during unwinding may throw and catch its own exceptions without disturbing
// the one in flight.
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
volatile int on = 1;
NOINLINE void fail(int v)
{
    if (on)
        throw v;
}
struct Careful {
    int depth;
    NOINLINE ~Careful()
    {
        try {
            Tag t(depth);
            if (depth > 0) {
                Careful inner{depth - 1};
                fail(depth * 10);
            }
            fail(-1);
        } catch (int e) {
            printf("destructor %d caught %d\n", depth, e);
        }
    }
};
struct Small {
    ~Small()
    {
        try {
            fail(5);
        } catch (...) {
            printf("small caught\n");
        }
    }
};
NOINLINE void run()
{
    Tag t(100);
    Small s;
    Careful c{2};
    throw "outer";
}
NOINLINE void from_handler()
{
    try {
        fail(1);
    } catch (int) {
        Careful c{0};
        fail(2);
    }
}
int main()
{
    try {
        run();
    } catch (const char *s) {
        printf("main caught %s\n", s);
    }
    try {
        from_handler();
    } catch (int e) {
        printf("main caught %d\n", e);
    }
    return 0;
}
