// The intrinsics of Microsoft's C that clang writes as assembly, as loads through fs: and gs:, or
// as calls of llvm.x86.*.
// flags: -ffreestanding -mcx16 -mxsave -mpopcnt
#include <intrin.h>

int printf(const char *format, ...);
unsigned long __stdcall GetCurrentThreadId(void);

static volatile unsigned long long large = 0xFEDCBA9876543210, small = 12;

static void ask_the_processor(void)
{
    int leaf[4];
    int subleaf[4];
    __cpuid(leaf, 1);
    __cpuidex(subleaf, 1, 0);
    printf("SSE2 %d, same model %d\n", leaf[3] >> 26 & 1, leaf[0] == subleaf[0]);
    const int has_xgetbv = leaf[2] >> 27 & 1;
    printf("x87 and SSE state %d\n", has_xgetbv ? (int)(_xgetbv(0) & 3) : 3);
    unsigned processor = ~0U;
    const unsigned long long first = __rdtsc();
    const unsigned long long second = __rdtscp(&processor);
    printf("time passes %d, on a processor %d\n", second > first, processor != ~0U);
}

static void test_bits(void)
{
    static long bits[2] = {0x10, 0};
    const long far = (long)small + 25;
    printf("test %d %d\n", _bittest(bits, 4), _bittest(bits, far));
    printf("set %d", _bittestandset(bits, far));
    printf(" %d", _interlockedbittestandset(bits, far));
    printf(" %d", _interlockedbittestandset(bits, 0));
    printf(", reset %d", _bittestandreset(bits, 4));
    printf(" %d", _interlockedbittestandreset(bits, 4));
    printf(", complement %d", _bittestandcomplement(bits, 31));
    printf(": %lx %lx\n", bits[0], bits[1]);
    unsigned long index = 0;
    printf("scan %d", _BitScanForward(&index, (unsigned long)large));
    printf(" %lu, count %u\n", index, __popcnt((unsigned)large));
}

static void repeat(void)
{
    unsigned char text[16] = "abcdefghijklmno";
    __movsb(text + 1, text, small / 3); /* byte by byte, so the first spreads */
    __stosb(text + 8, '-', small / 4);
    printf("%s\n", text);
}

static void carry(void)
{
    unsigned low = 0;
    unsigned high = 0;
    int out = _addcarry_u32(_addcarry_u32(1, ~0U, (unsigned)small, &low), ~0U, 0, &high);
    printf("carry %d %x %x\n", out, high, low);
    out = _subborrow_u32(_subborrow_u32(1, 5, (unsigned)small, &low), 9, 2, &high);
    printf("borrow %d %x %x\n", out, high, low);
}

static void read_the_thread_block(void)
{
#ifdef _WIN64
    const char *self = (const char *)__readgsqword(0x30);
    const unsigned long id = __readgsdword(0x48);
#else
    const char *self = (const char *)__readfsdword(0x18);
    const unsigned long id = __readfsdword(0x24);
#endif
    const char *stack_base = ((const char *const *)self)[1];
    printf("thread %d %d\n", id == GetCurrentThreadId(), stack_base > (const char *)&self);
}

static void do_nothing_visible(void)
{
    __nop();
    _ReadWriteBarrier();
    _mm_pause();
    _mm_prefetch((const char *)&large, 1);
}

#define RAISES(intrinsic)                                       \
    __attribute__((noinline)) static void call##intrinsic(void) \
    {                                                           \
        intrinsic();                                            \
    }
RAISES(__ud2)
RAISES(__debugbreak)
RAISES(__int2c)

static unsigned long code_raised_by(void (*volatile function)(void))
{
    unsigned long code = 0;
    __try {
        function();
    } __except (code = _exception_code(), 1) {
        return code;
    }
    return 0;
}

int main(void)
{
    ask_the_processor();
    test_bits();
    repeat();
    carry();
    read_the_thread_block();
    do_nothing_visible();
    printf("raised %lx %lx %d\n", code_raised_by(call__ud2), code_raised_by(call__debugbreak),
           code_raised_by(call__int2c) != 0);
    return 0;
}
