/* Numbers that ehc reads, prints and formats with the help of its host's C library. */
int printf(const char *, ...);
double sqrt(double);

static const double reals[] = {0.0, -0.0, 0.1, 2.5, 1e23, 123456789.125, 1e-310, 1.5e300};

int main(void)
{
    for (unsigned i = 0; i < sizeof reals / sizeof *reals; i++)
        printf("%e %g %.3f %.17g %g\n", reals[i], reals[i], reals[i], reals[i], sqrt(reals[i]));
    printf("%lld %llu %llx\n", -9007199254740993LL, 18446744073709551615ULL, 0x123456789ABCDEFULL);
    return 0;
}
