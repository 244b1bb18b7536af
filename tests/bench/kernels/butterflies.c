/* The passes of a Fourier transform, with real and imaginary parts apart. */
// set: held
// flags: -msse2
#include <stdint.h>

enum { COUNT = 1024, HALF = COUNT / 2 };
static float reals[2][COUNT], imaginaries[2][COUNT], cosines[HALF], sines[HALF];

static void pass(int from)
{
    const float *restrict x = reals[from];
    const float *restrict y = imaginaries[from];
    float *restrict next_x = reals[1 - from];
    float *restrict next_y = imaginaries[1 - from];
    for (int64_t i = 0; i < HALF; i++) {
        const float dx = x[i] - x[HALF + i];
        const float dy = y[i] - y[HALF + i];
        next_x[2 * i] = x[i] + x[HALF + i];
        next_y[2 * i] = y[i] + y[HALF + i];
        next_x[2 * i + 1] = dx * cosines[i] - dy * sines[i];
        next_y[2 * i + 1] = dx * sines[i] + dy * cosines[i];
    }
}

uint32_t butterflies_kernel(int size)
{
    for (int i = 0; i < HALF; i++) {
        const float slope = (float)i / HALF;
        cosines[i] = (1 - slope * slope) / (1 + slope * slope);
        sines[i] = 2 * slope / (1 + slope * slope);
    }
    uint32_t sum = 0;
    for (int round = 0; round < size * 300; round++) {
        for (int i = 0; i < COUNT; i++)
            reals[0][i] = imaginaries[0][i] = (float)((i + round) & 63);
        for (int step = 0; step < 10; step++)
            pass(step % 2);
        sum = sum * 3 + (uint32_t)(int32_t)reals[0][round % COUNT];
    }
    return sum;
}
