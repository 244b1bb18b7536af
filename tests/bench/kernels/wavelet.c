/* The 5/3 wavelet of JPEG 2000 on a row of samples, with its details quantised. */
// set: held
// flags: -msse2
#include <stdint.h>

enum { HALF = 1027 };
static int16_t row[2 * HALF + 2], detail[HALF + 1], smooth[HALF];

static void lift(void)
{
    for (int64_t i = 0; i < HALF; i++)
        detail[i + 1] = (int16_t)(row[2 * i + 1] - ((row[2 * i] + row[2 * i + 2]) >> 1));
    for (int64_t i = 0; i < HALF; i++)
        smooth[i] = (int16_t)(row[2 * i] + ((detail[i] + detail[i + 1] + 2) >> 2));
}

static void quantise(int threshold)
{
    for (int i = 0; i < HALF; i++) {
        const int size = detail[i] < 0 ? -detail[i] : detail[i];
        row[i] = smooth[i];
        row[HALF + i] = (int16_t)(size < threshold ? 0 : detail[i] / 3 + threshold);
    }
}

uint32_t wavelet_kernel(int size)
{
    for (int i = 0; i < 2 * HALF; i++)
        row[i] = (int16_t)(i * i % 997);
    uint32_t sum = 0;
    for (int round = 0; round < size * 1000; round++) {
        lift();
        quantise(round % 50);
        sum = sum * 3 + (uint32_t)row[round % HALF];
    }
    return sum;
}
