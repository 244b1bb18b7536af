// Frames of many pages are probed, keep their register arguments, and are found again by handlers
// and cleanups.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int one = 1;
NOINLINE void fail(int v)
{
    if (one)
        throw v;
}
template <int N> struct Pages {
    volatile char bytes[N];
    NOINLINE Pages(int v)
    {
        bytes[0] = char(v);
        bytes[N - 1] = char(v + 1);
    }
    NOINLINE ~Pages()
    {
        printf("drop %d: %d %d\n", N, bytes[0], bytes[N - 1]);
    }
};
struct Bulk {
    int v[3000];
};
NOINLINE int ends(Bulk bulk, int extra)
{
    return bulk.v[0] + bulk.v[2999] + extra;
}
template <int N> NOINLINE int run(int a, double b, int c, int d, int e)
{
    Pages<N> first(a);
    try {
        Pages<N / 2> second(c);
        fail(d);
    } catch (int x) {
        Pages<N / 4> third(x);
        Bulk bulk;
        bulk.v[0] = e;
        bulk.v[2999] = first.bytes[N - 1];
        a += ends(bulk, x);
    }
    return a + int(b) + e;
}
NOINLINE int dynamic(int size)
{
    Pages<5000> fixed(9);
    volatile char *block = (char *)__builtin_alloca(size);
    block[0] = 3;
    block[size - 1] = 4;
    try {
        fail(5);
    } catch (int x) {
        return block[0] + block[size - 1] + x;
    }
    return -1;
}
int main()
{
    printf("%d\n", run<4096>(one, one * 20.0, one + 2, one + 3, one + 4));
    printf("%d\n", run<70000>(one, one * 30.0, one + 3, one + 4, one + 5));
    printf("%d\n", run<300000>(one, one * 40.0, one + 4, one + 5, one + 6));
    printf("%d\n", dynamic(one * 700000));
    return 0;
}
