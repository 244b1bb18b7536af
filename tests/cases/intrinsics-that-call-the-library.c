// The floating-point intrinsics that become calls of the C library, and the return address.
// flags: -fno-math-errno -fms-extensions
int printf(const char *, ...);
void *_AddressOfReturnAddress(void);
volatile double two = 2, half = 2.5, near_one = 1 + 0x1p-30;
volatile float small = -3.5f, near_one_f = 1 + 0x1p-13f;
void *volatile returns_to;
__attribute__((noinline)) int note_return(void)
{
    returns_to = __builtin_return_address(0);
    return returns_to && returns_to == *(void **)_AddressOfReturnAddress();
}
int main(void)
{
    // Only an unrounded product leaves these remainders.
    printf("%d %d\n", __builtin_fma(near_one, near_one, -(1 + 0x1p-29)) == 0x1p-60,
           __builtin_fmaf(near_one_f, near_one_f, -(1 + 0x1p-12f)) == 0x1p-26f);
    printf("%g %g\n", __builtin_ldexp(half, (int)two), __builtin_ldexpf(small, -1));
    printf("%ld %lld %ld %lld\n", __builtin_lround(half), __builtin_llroundf(small),
           __builtin_lrint(half), __builtin_llrintf(small));
    int exponent;
    double whole, fraction = __builtin_frexp(half, &exponent);
    printf("%g %d\n", fraction, exponent);
    fraction = __builtin_modf(half, &whole);
    printf("%g %g\n", fraction, whole);
    const int first_agrees = note_return();
    void *first = returns_to;
    const int second_agrees = note_return();
    printf("%d %d %d\n", first_agrees, second_agrees, first != returns_to);
    return 0;
}
