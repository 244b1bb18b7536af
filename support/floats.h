/* Floating-point numbers as bits and as text. */
#ifndef EHC_SUPPORT_FLOATS_H
#define EHC_SUPPORT_FLOATS_H

#include "support/arena.h"
#include "support/text.h"

/* From the top, a number is a sign, a biased exponent and a fraction. */
enum { FLOAT_FRACTION_BITS = 23, FLOAT_BIAS = 127, DOUBLE_FRACTION_BITS = 52, DOUBLE_BIAS = 1023 };

static inline uint64_t bits_of_double(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double double_of_bits(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t bits_of_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Unlike a cast, these keep a NaN's payload and do not make it quiet. */
uint64_t ehc_widen_float_bits(uint32_t bits);
uint32_t ehc_narrow_double_bits(uint64_t bits);

/* Reads all of a decimal such as "-1.5e+3", whatever the locale. */
bool ehc_read_double(Arena *scratch, Text text, double *value);

#endif
