// Integers and doubles that callers hold in preserved registers are intact after exceptions have
// passed through functions, handlers and cleanups that use the same registers.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int integers[8] = {3, 5, 7, 11, 13, 17, 19, 23};
volatile double doubles[11] = {0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.5};
volatile int sink;
// Keeps more values alive across `work` than there are preserved registers.
template <class Work> __attribute__((always_inline)) inline int hold(int seed, Work work)
{
    int i0 = integers[0] * seed, i1 = integers[1] * seed, i2 = integers[2] * seed,
        i3 = integers[3] * seed, i4 = integers[4] * seed, i5 = integers[5] * seed,
        i6 = integers[6] * seed, i7 = integers[7] * seed;
    double d0 = doubles[0] * seed, d1 = doubles[1] * seed, d2 = doubles[2] * seed,
           d3 = doubles[3] * seed, d4 = doubles[4] * seed, d5 = doubles[5] * seed,
           d6 = doubles[6] * seed, d7 = doubles[7] * seed, d8 = doubles[8] * seed,
           d9 = doubles[9] * seed, d10 = doubles[10] * seed;
    int total = 0;
    for (int round = 0; round < integers[0]; round++) {
        const int k = work();
        total += (i0 ^ k) + 2 * (i1 ^ k) + 3 * (i2 ^ k) + 4 * (i3 ^ k) + 5 * (i4 ^ k) +
                 6 * (i5 ^ k) + 7 * (i6 ^ k) + 8 * (i7 ^ k);
        const double x = k % 7;
        total +=
            int(d0 * x + d1 * (x + 1) + d2 * (x + 2) + d3 * (x + 3) + d4 * (x + 4) + d5 * (x + 5) +
                d6 * (x + 6) + d7 * (x + 7) + d8 * (x + 8) + d9 * (x + 9) + d10 * (x + 10));
    }
    return total % 10007;
}
NOINLINE int quiet()
{
    return integers[1];
}
NOINLINE int fail()
{
    if (integers[0])
        throw int(integers[2]);
    return 0;
}
struct Busy {
    __attribute__((always_inline)) ~Busy()
    {
        sink = sink + hold(31, quiet);
    }
};
NOINLINE int passes_through()
{
    return hold(37, fail);
}
NOINLINE int cleans_up()
{
    Busy busy;
    return hold(41, passes_through);
}
NOINLINE int catches_lightly()
{
    try {
        return passes_through();
    } catch (int e) {
        return e;
    }
}
NOINLINE int catches_busily()
{
    try {
        return cleans_up();
    } catch (int e) {
        return hold(e, quiet);
    }
}
NOINLINE int throws_from_handler()
{
    try {
        return fail();
    } catch (int e) {
        return hold(e, cleans_up);
    }
}
NOINLINE int catches_while_holding()
{
    return hold(43, []() __attribute__((always_inline)) {
        try {
            return throws_from_handler();
        } catch (int e) {
            return hold(e, catches_lightly);
        }
    });
}
NOINLINE int caller(int (*work)())
{
    return hold(integers[3], work);
}
int main()
{
    printf("%d\n", caller(quiet));
    printf("%d\n", caller(catches_lightly));
    printf("%d\n", caller(catches_busily));
    printf("%d\n", caller(catches_while_holding));
    printf("cleanups %d\n", sink);
    return 0;
}
