// The intrinsics of Microsoft's C that only x64 has.
// flags: -ffreestanding -mcx16 -mpopcnt
#include <intrin.h>

int printf(const char *format, ...);

static volatile unsigned long long large = 0xFEDCBA9876543210, small = 12;

static void compute(void)
{
    unsigned long long low = 0;
    unsigned long long high = 0;
    low = _umul128(large, small, &high);
    printf("product %llx %llx\n", high, low);
    printf("shifted %llx\n", __shiftleft128(large, 1, (unsigned char)small));
    int out = _addcarry_u64(_addcarry_u64(0, large, large, &low), ~0ULL, 0, &high);
    printf("carry %d %llx %llx\n", out, high, low);
    out = _subborrow_u64(_subborrow_u64(0, small, large, &low), 0, 0, &high);
    printf("borrow %d %llx %llx\n", out, high, low);
    unsigned long index = 0;
    printf("scan %d", _BitScanForward64(&index, large << 32));
    printf(" %lu, count %d\n", index, (int)__popcnt64(large));
}

static void store(void)
{
    _Alignas(16) long long pair[2];
    long long expected[2] = {12, 13};
    __stosq((unsigned long long *)pair, small, 2);
    __faststorefence();
    printf("exchange %d", _InterlockedCompareExchange128(pair, 1, 2, expected));
    printf(" %d", _InterlockedCompareExchange128(pair, 1, 2, expected));
    printf(": %lld %lld\n", pair[0], pair[1]);
    printf("set %d", _interlockedbittestandset64(pair, (long long)small + 100));
    printf(" %d %llx\n", _bittest64(pair, 112), pair[1]);
}

int main(void)
{
    compute();
    store();
    return 0;
}
