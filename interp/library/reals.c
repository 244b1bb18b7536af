/* Doubles in decimal. The host's printf would not do: msvcrt.dll rounds halves away from zero,
 * gives an exponent three digits, and treats the letters of 1.#INF as digits, even rounding them.
 */
#include <stdlib.h>

#include "interp/library/format.h"

enum { MAX_DIGITS = 800, EXPONENT_MASK = 0x7FF };

/* The first digit counts 10 to the power of `exponent`. Zeros lie beyond both ends. */
typedef struct {
    char digits[MAX_DIGITS];
    int count, exponent;
} Decimal;

static Decimal spelled(const char *digits)
{
    Decimal decimal = {.count = (int)strlen(digits)};
    memcpy(decimal.digits, digits, strlen(digits));
    return decimal;
}

/* Multiplies a number whose digits are stored lowest first, then adds `carry`. */
static int multiply(uint8_t *digits, int count, uint64_t factor, uint64_t carry)
{
    int i = 0;
    for (; i < count || carry > 0; i++) {
        carry += i < count ? digits[i] * factor : 0;
        digits[i] = (uint8_t)(carry % 10);
        carry /= 10;
    }
    return i;
}

/* Every digit of mantissa x 2^power. To halve is to multiply by five and move the point. */
static Decimal expand(uint64_t mantissa, int power)
{
    uint8_t digits[MAX_DIGITS];
    int count = multiply(digits, 0, 0, mantissa);
    for (int i = 0; i < abs(power); i++)
        count = multiply(digits, count, power > 0 ? 2 : 5, 0);
    Decimal decimal = {.count = count, .exponent = count - 1 + MIN(power, 0)};
    for (int i = 0; i < count; i++)
        decimal.digits[i] = (char)('0' + digits[count - 1 - i]);
    return decimal;
}

static Decimal decimal_of(uint64_t bits)
{
    const uint64_t one = UINT64_C(1) << DOUBLE_FRACTION_BITS;
    const uint64_t quiet = one >> 1;
    const uint64_t fraction = bits & (one - 1);
    const int exponent = (int)(bits >> DOUBLE_FRACTION_BITS & EXPONENT_MASK);
    if (exponent == EXPONENT_MASK) {
        if (fraction == 0)
            return spelled("1#INF");
        if (fraction == quiet && bits >> 63)
            return spelled("1#IND");
        return spelled(fraction & quiet ? "1#QNAN" : "1#SNAN");
    }
    const uint64_t mantissa = exponent > 0 ? one | fraction : fraction;
    if (mantissa == 0)
        return spelled("0");
    const uint32_t zeros = lowest_bit(mantissa);
    return expand(mantissa >> zeros,
                  MAX(exponent, 1) - DOUBLE_BIAS - DOUBLE_FRACTION_BITS + (int)zeros);
}

static char digit_at(const Decimal *decimal, int index)
{
    return (char)(index >= 0 && index < decimal->count ? decimal->digits[index] : '0');
}

static void round_to(Decimal *decimal, int count)
{
    const bool goes_up = digit_at(decimal, count) >= '5';
    decimal->count = MAX(MIN(decimal->count, count), 0);
    if (!goes_up)
        return;
    while (decimal->count > 0 && decimal->digits[decimal->count - 1] == '9')
        decimal->count--;
    if (decimal->count > 0) {
        decimal->digits[decimal->count - 1]++;
    } else {
        decimal->digits[decimal->count++] = '1';
        decimal->exponent++;
    }
}

void ehc_put_real(Buffer *out, uint64_t bits, char letter, int precision, bool is_alternative)
{
    Decimal decimal = decimal_of(bits);
    const bool is_general = letter == 'g' || letter == 'G';
    bool is_scientific = letter == 'e' || letter == 'E';
    int significant = MAX(precision, 1);
    if (!is_general)
        significant = precision + 1 + (is_scientific ? 0 : decimal.exponent);
    round_to(&decimal, significant);
    if (is_general)
        is_scientific = decimal.exponent < -4 || decimal.exponent >= significant;

    const int units = is_scientific ? 0 : decimal.exponent; /* the digit before the point */
    int last = is_general ? significant - 1 : units + precision;
    while (is_general && !is_alternative && last > units && digit_at(&decimal, last) == '0')
        last--;
    for (int i = MIN(units, 0); i <= last; i++) {
        put_byte(out, (uint8_t)digit_at(&decimal, i));
        if (i == units && (last > units || is_alternative))
            put_byte(out, '.');
    }
    if (is_scientific)
        ehc_put_format(out, "%c%+04d", letter == 'E' || letter == 'G' ? 'E' : 'e',
                       decimal.exponent);
}
