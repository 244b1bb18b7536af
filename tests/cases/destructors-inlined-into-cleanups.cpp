// Destructors that have their own locals, loops and cleanups run correctly when inlined into the
// unwinding path of another function.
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
#define INLINE __attribute__((always_inline))
volatile int when;
NOINLINE void step(int n)
{
    printf("step %d\n", n);
    if (n == when)
        throw n;
}
struct Inner {
    int id;
    INLINE ~Inner()
    {
        Tag t(id);
        for (int i = 0; i < 2; i++)
            step(id + i);
    }
};
struct Outer {
    Inner first, second;
    INLINE ~Outer()
    {
        Inner local{30};
        step(40);
    }
};
INLINE inline void helper(int n)
{
    Inner h{50};
    step(n);
}
NOINLINE void run()
{
    Outer o{{10}, {20}};
    try {
        helper(1);
        step(2);
    } catch (int e) {
        Inner c{60};
        if (e == 2) {
            when = 4;
            helper(4);
        }
    }
    step(3);
}
int main()
{
    for (int i = 1; i <= 3; i++) {
        when = i;
        try {
            run();
            printf("finished\n");
        } catch (int e) {
            printf("escaped %d\n", e);
        }
    }
    return 0;
}
