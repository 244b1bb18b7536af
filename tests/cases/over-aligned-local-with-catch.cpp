// Over-aligned locals, stack arguments and the caught object are all found from handlers and
// destructors of a realigned frame.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
typedef decltype(sizeof 0) word;
volatile int on = 1;
NOINLINE int offset(const void *p, word a)
{
    volatile word v = (word)p;
    return int(v % a);
}
struct alignas(128) Line {
    int v;
    NOINLINE ~Line()
    {
        printf("line %d offset %d\n", v, offset(this, 128));
    }
};
struct Fault {
    int code, more[5];
};
NOINLINE void fail(int v)
{
    if (on)
        throw Fault{v, {1, 2, 3, 4, v + 1}};
}
NOINLINE int run(int a, int b, int c, int d, int e, int f)
{
    Line keep{a};
    try {
        Line gone{b};
        fail(c);
    } catch (const Fault &x) {
        Line inside{x.code + e};
        try {
            fail(f);
        } catch (Fault y) {
            printf("both %d %d args %d %d\n", x.more[4], y.more[4], e, f);
            keep.v += y.code;
        }
        keep.v += d;
    }
    return keep.v + f;
}
NOINLINE int shifted(int n)
{
    volatile char *pad = (char *)__builtin_alloca(n * 16 + 1);
    pad[0] = 0;
    return run(on + n, on + 1, on + 2, on + 3, on + 4, on + 5) + pad[0];
}
int main()
{
    for (int n = 0; n < 3; n++)
        printf("result %d\n", shifted(n));
    return 0;
}
