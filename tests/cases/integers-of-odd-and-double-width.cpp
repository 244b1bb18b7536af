// Arithmetic and conversions at widths that no register has, folded into a checksum for each.
// flags: -g
extern "C" int printf(const char *, ...);
#ifdef __SIZEOF_INT128__
using Widest = unsigned __int128;
using SignedWidest = __int128;
#else
using Widest = unsigned _BitInt(128);
using SignedWidest = _BitInt(128);
#endif
unsigned long long sum;
volatile unsigned long long halves[] = {0, 1, 0x8000000000000000, 0xFEDCBA9876543210, ~0ULL};

__attribute__((noinline)) void fold(Widest value)
{
    sum = (sum ^ sum >> 29) * 1000003 + (unsigned long long)value;
    sum = (sum ^ sum >> 29) * 1000003 + (unsigned long long)(value >> 64);
}

template <class U, class S, int width> __attribute__((noinline)) void try_pair(U a, U b)
{
    const int count = int(Widest(b) >> 3 & 127) % width;
    fold(U(a + b)), fold(U(a - b)), fold(U(a * b)), fold(U(a & ~b));
    fold(U(a << count)), fold(U(a >> count)), fold(S(S(a) >> count));
    fold((a < b) + 2 * (S(a) < S(b)) + 4 * (a == b));
    if (b != 0)
        fold(U(a / b)), fold(U(a % b));
    if (b != 0 && S(b) != -1)
        fold(S(S(a) / S(b))), fold(S(S(a) % S(b)));
    U result;
    fold(__builtin_add_overflow(a, b, &result)), fold(result);
    fold(__builtin_mul_overflow(a, b, &result)), fold(result);
    fold(U(double(a) / 3)), fold(S(double(S(a)) / 3));
    fold(U(float(a >> 1))), fold(S(float(S(a)) / 4)); // the largest `a` would round to infinity
}

template <class U, class S, int width> void try_type()
{
    sum = 0;
    for (int i = 0; i < 25; i++)
        for (int j = 0; j < 25; j++)
            try_pair<U, S, width>(U(Widest(halves[i / 5]) << 64 | halves[i % 5]),
                                  U(Widest(halves[j / 5]) << 64 | halves[j % 5]));
    printf("%d bits: %08x%08x\n", width, unsigned(sum >> 32), unsigned(sum));
}

template <int... widths> void try_widths()
{
    (try_type<unsigned _BitInt(widths), _BitInt(widths), widths>(), ...);
}

int main()
{
    try_widths<7, 24, 33, 65, 100>();
    try_type<Widest, SignedWidest, 128>();
    return 0;
}
