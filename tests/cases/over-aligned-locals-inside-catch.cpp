// Locals of a handler, fixed or from alloca, have their alignment, and keep their addresses in
// the handlers and cleanups inside it.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
NOINLINE int misalignment(const void *p, unsigned alignment)
{
    volatile auto address = (decltype(sizeof 0))p;
    return int(address % alignment);
}
volatile int size = 24;
NOINLINE void fail(int v)
{
    if (size)
        throw v;
}
template <int N> struct alignas(N) Local {
    const Local *self = this;
    int value;
    NOINLINE Local(int v) : value(v)
    {
    }
    NOINLINE ~Local()
    {
        printf("drop %d: off by %d, moved %d\n", value, misalignment(this, N), self != this);
    }
};
NOINLINE int run(int a, int b, int c, int d, int e)
{
    try {
        fail(a);
    } catch (int x) {
        Local<64> outer(x + b);
        volatile char *block = (char *)__builtin_alloca_with_align(size, 128 * 8);
        block[23] = char(c);
        try {
            Local<4096> page(outer.value + d);
            fail(page.value);
        } catch (int y) {
            Local<32> inner(y + e);
            outer.value += inner.value;
        }
        printf("block %d off by %d\n", block[23], misalignment((char *)block, 128));
        return outer.value + e;
    }
    return -1;
}
NOINLINE void at_depth(int depth)
{
    volatile char *padding = (char *)__builtin_alloca(16 * depth + 1);
    *padding = 0;
    printf("result %d\n", run(depth, size, size + 1, size + 2, size + 3));
}
int main()
{
    for (int depth = 0; depth < 3; depth++)
        at_depth(depth);
    return 0;
}
