// A few of SSE's intrinsics, which C that is otherwise scalar often has.
// flags: -ffreestanding -msse4.2
#include <nmmintrin.h>

int printf(const char *format, ...);

static volatile double half_way = 2.5;
static char signs[16] = {-1, 1, -1, 1, [15] = -1};

int main(void)
{
    const char *volatile digits = "123456789";
    const char *volatile bytes = signs;
    unsigned crc = _mm_crc32_u8(~0U, (unsigned char)digits[0]);
#ifdef _WIN64
    crc = (unsigned)_mm_crc32_u64(crc, *(const unsigned long long *)(digits + 1));
    const long long rounded = _mm_cvtsd_si64(_mm_set_sd(half_way));
#else
    crc = _mm_crc32_u32(crc, *(const unsigned *)(digits + 1));
    crc = _mm_crc32_u32(crc, *(const unsigned *)(digits + 5));
    const long long rounded = _mm_cvtsd_si32(_mm_set_sd(half_way));
#endif
    printf("crc %x, rounded %lld\n", ~crc, rounded);
    printf("masked %x\n", _mm_getcsr() & _MM_MASK_MASK);
    printf("signs %x\n", _mm_movemask_epi8(_mm_loadu_si128((const __m128i *)bytes)));
    return 0;
}
