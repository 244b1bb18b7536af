/* Exponentials from a polynomial and the bits of a float, and their shares of the total. */
// set: held
// flags: -msse2
#include <stdint.h>

enum { COUNT = 1031 };
static float scores[COUNT], weights[COUNT];
static uint16_t shares[COUNT];

static float power_of_two(float exponent)
{
    const int32_t whole = (int32_t)(exponent + 64) - 64;
    const float rest = exponent - (float)whole;
    const union {
        int32_t bits;
        float real;
    } scale = {(whole + 127) * (1 << 23)};
    return scale.real * (1 + rest * (0.695F + rest * (0.226F + rest * 0.079F)));
}

static void weigh(float heat)
{
    int32_t total = 1;
    for (int i = 0; i < COUNT; i++) {
        weights[i] = power_of_two(scores[i] * heat);
        total += (int32_t)(weights[i] * 1024);
    }
    for (int i = 0; i < COUNT; i++)
        shares[i] = (uint16_t)(weights[i] * 0x1p25F / (float)total);
}

uint32_t softmax_kernel(int size)
{
    for (int i = 0; i < COUNT; i++)
        scores[i] = (float)(i * i % 89) * -0.1F;
    uint32_t sum = 0;
    for (int round = 0; round < size * 1000; round++) {
        weigh(1 + (float)(round % 5) * 0.5F);
        sum = sum * 3 + shares[round % COUNT];
    }
    return sum;
}
