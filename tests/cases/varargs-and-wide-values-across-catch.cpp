// A variable argument list, doubles and 64-bit integers stay usable inside a handler and after it.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile long long big = 0x123456789abLL;
volatile double half = 0.5;
NOINLINE long long check(long long v)
{
    if (v < 0)
        throw v;
    return v;
}
NOINLINE double scale(double v)
{
    if (v > 10)
        throw v;
    return v * 2;
}
NOINLINE double gather(int n, ...)
{
    __builtin_va_list ap;
    __builtin_va_start(ap, n);
    long long total = big;
    double weight = half;
    for (int i = 0; i < n; i++) {
        try {
            total += check(__builtin_va_arg(ap, long long));
            weight += scale(__builtin_va_arg(ap, double));
        } catch (long long v) {
            total -= v / 3;
            weight -= __builtin_va_arg(ap, double);
        } catch (double v) {
            printf("too large %.2f with %lld %.2f %d %d %d\n", v, total, weight, i, n, 7);
        }
    }
    __builtin_va_end(ap);
    printf("total %lld\n", total);
    return weight;
}
NOINLINE int started_in_handler(int n, ...)
{
    try {
        check(-n);
    } catch (...) {
        __builtin_va_list ap;
        __builtin_va_start(ap, n);
        int s = 0;
        while (n--)
            s = s * 10 + __builtin_va_arg(ap, int);
        __builtin_va_end(ap);
        return s;
    }
    return -1;
}
NOINLINE float from_handler(float f)
{
    try {
        scale(f);
    } catch (double v) {
        return float(v) + f;
    }
    return 0;
}
NOINLINE long long wide_from_handler(long long w)
{
    try {
        check(-w);
    } catch (long long v) {
        return v * 16;
    }
    return 0;
}
int main()
{
    printf("weight %.2f\n", gather(4, 1LL << 33, 1.25, -(3LL << 34), 4.0, 5LL, 64.5, 6LL, 0.25));
    printf("digits %d\n", started_in_handler(6, 1, 2, 3, 4, 5, 6));
    for (int i = 0; i < 10; i++)
        printf("float %.1f\n", from_handler(float(11 + i + half)));
    printf("wide %lld\n", wide_from_handler(big));
    return 0;
}
