// The builtins that become intrinsics, and empty assembly that hides a value from the optimiser.
// flags: -fno-math-errno -fno-strict-float-cast-overflow
extern "C" int printf(const char *, ...);

template <class T> T hidden(T value)
{
    asm volatile("" : "+r"(value));
    return value;
}

template <class T> T in_memory(T value)
{
    asm volatile("" : "+m"(value) : : "memory");
    return value;
}

void bits(unsigned a, unsigned long long b)
{
    printf("count %d %d %d %d %d %d %d %d\n", __builtin_popcount(a), __builtin_popcountll(b),
           __builtin_clz(a), __builtin_clzll(b), __builtin_ctz(a), __builtin_ctzll(b),
           __builtin_parity(a), __builtin_clrsb(int(a)));
    printf("turn %x %llx %x %x %llx %x\n", __builtin_bswap32(a), __builtin_bswap64(b),
           __builtin_bitreverse32(a), __builtin_rotateleft32(a, hidden(44)),
           __builtin_rotateright64(b, hidden(36)), __builtin_rotateleft8(a >> 8, hidden(3)));
}

void limits(int large, unsigned small)
{
    int result = 0;
    long long wide = 0;
    unsigned natural = 0;
    const bool sum = __builtin_add_overflow(large, large, &result);
    const bool product = __builtin_mul_overflow(large * 4LL, large * 4LL, &wide);
    const bool difference = __builtin_sub_overflow(small, 6U, &natural);
    printf("overflow %d %d, %d %lld, %d %u\n", sum, result, product, wide, difference, natural);
    printf("least %d %u %d\n", __builtin_elementwise_min(large, -large),
           __builtin_elementwise_max(small, 0U - small), __builtin_abs(-large));
#if __has_builtin(__builtin_elementwise_add_sat)
    printf("saturate %d %u\n", __builtin_elementwise_add_sat(large, large),
           __builtin_elementwise_sub_sat(small, 6U));
#else
    printf("saturate %d %u\n", large > __INT_MAX__ - large ? __INT_MAX__ : 2 * large,
           small < 6 ? 0 : small - 6);
#endif
}

void floating(double x, float y)
{
    printf("round %.1f %.1f %.1f %.1f %.1f\n", __builtin_floor(x), __builtin_ceil(x),
           __builtin_trunc(x), __builtin_round(x), __builtin_rint(x));
    printf("sign %.2f %.2f %.2f %.2f %.2f\n", __builtin_fabs(x), __builtin_copysign(y, x),
           __builtin_fmin(x, y), __builtin_fmaxf(y, __builtin_nanf("")), __builtin_fma(x, x, y));
    printf("math %.4f %.4f %.4f %.4f %.4f %.4f %.4f\n", __builtin_sqrtf(y), __builtin_sin(x),
           __builtin_cos(x), __builtin_expf(y), __builtin_log2(y), __builtin_pow(y, x),
           __builtin_powi(x, hidden(3)));
    printf("class %d %d %d\n", __builtin_isnan(x), __builtin_isinf(x * 1e308) != 0,
           __builtin_isnormal(y));
    printf("clamp %d %u %lld %d\n", int(x * 1e20), unsigned(x), (long long)(y * 1e30F),
           int(in_memory(__builtin_nan(""))));
}

void memory(unsigned length)
{
    char text[16];
    __builtin_memset(text, '.', length);
    __builtin_memcpy_inline(text, "abcdef", 6);
    __builtin_memmove(text + 2, text, length / 2);
    __builtin_prefetch(text);
    __builtin_assume(length > 0);
    asm volatile("" : : "r"(text), "g"(length), "i"(4) : "memory", "cc");
    int copy;
    asm("" : "=r"(copy) : "0"(length));
    if (__builtin_expect(copy == 12, 1))
        printf("memory %.12s\n", text);
}

int main()
{
    bits(hidden(0x00F0A500U), in_memory(0x0000123400000000ULL));
    limits(hidden(2000000000), hidden(5U));
    floating(in_memory(-2.5), in_memory(2.25F));
    memory(hidden(12U));
    return 0;
}
