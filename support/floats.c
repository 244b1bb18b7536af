/* Converting between floating-point formats, and from text. */
#include "support/floats.h"

#include <stdlib.h>

#include "support/bits.h"
#include "support/buffer.h"

enum {
    EXTRA_FRACTION_BITS = DOUBLE_FRACTION_BITS - FLOAT_FRACTION_BITS,
    LARGEST_EXPONENT = 100000000
};

static const uint32_t float_infinity = 0x7F800000;
static const uint64_t double_infinity = UINT64_C(0x7FF0000000000000);

uint64_t ehc_widen_float_bits(uint32_t bits)
{
    if ((bits & float_infinity) != float_infinity)
        return bits_of_double(float_of_bits(bits));
    return (uint64_t)(bits >> 31) << 63 | double_infinity |
           zero_extend(bits, FLOAT_FRACTION_BITS) << EXTRA_FRACTION_BITS;
}

uint32_t ehc_narrow_double_bits(uint64_t bits)
{
    if ((bits & double_infinity) != double_infinity)
        return bits_of_float((float)double_of_bits(bits));
    return (uint32_t)(bits >> 63) << 31 | float_infinity |
           (uint32_t)(zero_extend(bits, DOUBLE_FRACTION_BITS) >> EXTRA_FRACTION_BITS);
}

static bool take(Text *text, const char *choices)
{
    const bool found = text->length > 0 && text->bytes[0] && strchr(choices, text->bytes[0]);
    *text = (Text){text->bytes + found, text->length - found};
    return found;
}

static Text take_digits(Text *text)
{
    Text digits = {text->bytes, 0};
    while (take(text, "0123456789"))
        digits.length++;
    return digits;
}

static bool take_exponent(Text *text, int64_t *exponent)
{
    const int sign = take(text, "-") ? -1 : 1;
    if (sign > 0)
        take(text, "+");
    const Text digits = take_digits(text);
    for (size_t i = 0; i < digits.length; i++)
        *exponent = MIN(10 * *exponent + (digits.bytes[i] - '0'), LARGEST_EXPONENT);
    *exponent *= sign;
    return digits.length > 0;
}

/* Only the decimal point depends on the locale, so strtod is given "15e2" for "1.5e3". */
bool ehc_read_double(Arena *scratch, Text text, double *value)
{
    const bool is_negative = take(&text, "-");
    const Text whole = take_digits(&text);
    const Text fraction = take(&text, ".") ? take_digits(&text) : text_of("");
    int64_t exponent = 0;
    if (whole.length == 0 || (take(&text, "eE") && !take_exponent(&text, &exponent)) ||
        text.length > 0)
        return false;

    const ArenaMark mark = ehc_arena_mark(scratch);
    Buffer plain = {.arena = scratch};
    ehc_put_format(&plain, "%s%.*s%.*se%d", is_negative ? "-" : "", TEXT_ARGUMENTS(whole),
                   TEXT_ARGUMENTS(fraction), (int)(exponent - (int64_t)fraction.length));
    *value = strtod(ehc_buffer_string(&plain), NULL);
    ehc_arena_release(scratch, mark);
    return true;
}
