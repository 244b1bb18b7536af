// A catch object is built in place at its own alignment: in a nested handler, and beside stack
// arguments, variadic arguments and alloca, whatever the depth of the stack.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
NOINLINE int misalignment(const void *p, unsigned alignment)
{
    volatile auto address = (decltype(sizeof 0))p;
    return int(address % alignment);
}
int live;
template <int N> struct alignas(N) Error {
    const Error *self;
    int code, built_misaligned;
    NOINLINE Error(int c) : self(this), code(c), built_misaligned(misalignment(this, N))
    {
        live++;
    }
    NOINLINE Error(const Error &other)
        : self(this), code(other.code), built_misaligned(misalignment(this, N))
    {
        live++;
    }
    NOINLINE ~Error()
    {
        live -= self == this;
    }
    NOINLINE int checked() const
    {
        return self == this && !built_misaligned ? code : -1000000;
    }
};
struct alignas(32) Plain {
    int v[8];
};
template <int N> NOINLINE void fail(int code)
{
    throw Error<N>(code);
}
NOINLINE int nested(int code)
{
    try {
        fail<32>(code);
    } catch (Error<32> outer) {
        try {
            fail<256>(outer.code + 1);
        } catch (Error<256> inner) {
            return outer.checked() * 100 + inner.checked();
        }
    }
    return -1;
}
NOINLINE int copied_bitwise(int code)
{
    try {
        throw Plain{{code, 1, 2, 3, 4, 5, 6, 7}};
    } catch (Plain p) {
        return p.v[0] + p.v[7] + 1000 * misalignment(&p, 32);
    }
}
NOINLINE int with_arguments(int a, int b, int c, int d, int e, double f, ...)
{
    volatile char *block = (char *)__builtin_alloca(a + 20);
    block[a] = char(b);
    __builtin_va_list rest;
    __builtin_va_start(rest, f);
    int sum = __builtin_va_arg(rest, int);
    try {
        fail<64>(c);
    } catch (Error<64> error) {
        sum += error.checked() + e + int(__builtin_va_arg(rest, double)) + block[a];
    }
    sum += d + int(f) + __builtin_va_arg(rest, int);
    __builtin_va_end(rest);
    return sum;
}
NOINLINE int passes_through(int code)
{
    try {
        fail<128>(code);
    } catch (Error<128> error) {
        throw error.checked() + 1;
    }
    return -1;
}
NOINLINE void at_depth(int depth)
{
    volatile char *padding = (char *)__builtin_alloca(16 * depth + 1);
    *padding = char(depth);
    printf("%d %d", nested(depth), copied_bitwise(depth));
    printf(" %d", with_arguments(depth, 2, 30, 400, 5000, 60000.0, 7, 80.0, 900));
    try {
        passes_through(depth);
    } catch (int code) {
        printf(" %d", code);
    }
    printf(" live %d padding %d\n", live, *padding);
}
int main()
{
    for (int depth = 0; depth < 8; depth++)
        at_depth(depth);
    return 0;
}
