/* Multiplying each lane. SSE2 does that only to words, and to every other 32-bit lane. */
#include "codegen/x86/select/vector/vector.h"

enum { ODD_WORDS = 0xF5, EVEN_WORDS = 0xE8 };

/* The even bytes and the odd ones are each multiplied as words. */
static Operand multiply_bytes(Selector *selector, Operand left, Operand right)
{
    const Operand even = ehc_sse(selector, X_PAND, ehc_sse(selector, X_PMULLW, left, right),
                                 ehc_xmm_splat(selector, 2, 0x00FF));
    const Operand high = ehc_sse(selector, X_PAND, right, ehc_xmm_splat(selector, 2, 0xFF00));
    const Operand odd =
        ehc_sse(selector, X_PMULLW, ehc_sse_shift(selector, X_PSRLW, left, 8), high);
    return ehc_sse(selector, X_POR, even, odd);
}

/* pmuludq multiplies lanes 0 and 2, to 64 bits. */
static Operand multiply_32(Selector *selector, Operand left, Operand right)
{
    const Operand odd_left = ehc_sse_unary(selector, X_PSHUFD, left, ODD_WORDS);
    const Operand odd_right = ehc_sse_unary(selector, X_PSHUFD, right, ODD_WORDS);
    const Operand even =
        ehc_sse_unary(selector, X_PSHUFD, ehc_sse(selector, X_PMULUDQ, left, right), EVEN_WORDS);
    const Operand odd = ehc_sse(selector, X_PMULUDQ, odd_left, odd_right);
    return ehc_sse(selector, X_PUNPCKLDQ, even, ehc_sse_unary(selector, X_PSHUFD, odd, EVEN_WORDS));
}

/* As on paper, with digits of 32 bits. A side whose high digit is zero saves a product. */
static Operand multiply_64(Selector *selector, const Operand sides[2], const bool is_short[2])
{
    Operand cross = immediate(0);
    for (uint32_t i = 0; i < 2; i++) {
        if (is_short[i])
            continue;
        const Operand high = ehc_sse_unary(selector, X_PSHUFD, sides[i], ODD_WORDS);
        const Operand product = ehc_sse(selector, X_PMULUDQ, high, sides[1 - i]);
        cross = is_zeros(cross) ? product : ehc_sse(selector, X_PADDQ, cross, product);
    }
    const Operand low = ehc_sse(selector, X_PMULUDQ, sides[0], sides[1]);
    return is_zeros(cross)
               ? low
               : ehc_sse(selector, X_PADDQ, low, ehc_sse_shift(selector, X_PSLLQ, cross, 32));
}

Operand ehc_multiply_lanes(Selector *selector, uint32_t lane, Operand left, Operand right)
{
    if (lane == 8)
        return multiply_64(selector, (Operand[]){left, right}, (bool[]){false, false});
    if (lane == 2)
        return ehc_sse(selector, X_PMULLW, left, right);
    return (lane == 1 ? multiply_bytes : multiply_32)(selector, left, right);
}

static bool is_widened_word(const Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    return (value->opcode == OP_SEXT || value->opcode == OP_ZEXT) &&
           lane_width(selector->function, value->operands[0]) == 16;
}

static bool fit_in_words(const Selector *selector, const ValueId sides[2], Extension extension)
{
    for (uint32_t i = 0; i < 2; i++)
        if ((extension == SIGN_EXTEND ? ehc_signed_bits : ehc_unsigned_bits)(selector->function,
                                                                             sides[i]) > 16)
            return false;
    return true;
}

static Vector as_words(Selector *selector, ValueId id)
{
    uint64_t number;
    if (is_widened_word(selector, id))
        return ehc_vector_of(selector, value_of(selector, id)->operands[0]);
    if (ehc_is_splat(selector->function, id, &number))
        return ehc_constant_vector(selector, id, 2);
    return ehc_truncate_lanes(selector, ehc_vector_of(selector, id), 2, 32);
}

bool ehc_multiply_high_words(Selector *selector, const Value *product, Vector *result)
{
    if (product->opcode != OP_MUL)
        return false;
    const bool is_signed = fit_in_words(selector, product->operands, SIGN_EXTEND);
    if (!is_signed && !fit_in_words(selector, product->operands, ZERO_EXTEND))
        return false;
    const Vector left = as_words(selector, product->operands[0]);
    *result = ehc_sse_on_parts(selector, is_signed ? X_PMULHW : X_PMULHUW, left,
                               as_words(selector, product->operands[1]));
    return true;
}

/* The two halves of each product are made apart, and then set side by side. */
static Vector multiply_unsigned_words(Selector *selector, const ValueId sides[2])
{
    const Vector left = as_words(selector, sides[0]);
    const Vector right = as_words(selector, sides[1]);
    const Vector low = ehc_sse_on_parts(selector, X_PMULLW, left, right);
    const Vector high = ehc_sse_on_parts(selector, X_PMULHUW, left, right);
    return ehc_unpack_lanes(selector, &low, &high);
}

/* Right in the low word of each lane. The high one is zero if `clears`, and otherwise anything. */
static Vector low_words(Selector *selector, ValueId id, bool clears)
{
    if (is_widened_word(selector, id)) {
        const Vector words = ehc_vector_of(selector, value_of(selector, id)->operands[0]);
        return clears ? ehc_extend_lanes(selector, words, ZERO_EXTEND, 4)
                      : ehc_unpack_lanes(selector, &words, &words);
    }
    Vector words = ehc_vector_of(selector, id);
    if (clears && ehc_unsigned_bits(selector->function, id) > 16)
        FOR_EACH_PART (i, words)
            words.parts[i] =
                ehc_sse(selector, X_PAND, words.parts[i], ehc_xmm_splat(selector, 4, 0xFFFF));
    return words;
}

/* pmaddwd adds the product of the high words to that of the low ones, so one must be zero. */
static Vector multiply_signed_words(Selector *selector, const ValueId sides[2])
{
    const bool clears_right = is_constant(selector->function, sides[1]) ||
                              is_widened_word(selector, sides[1]) ||
                              ehc_unsigned_bits(selector->function, sides[1]) <= 16;
    const Vector other = low_words(selector, sides[!clears_right], false);
    return ehc_sse_on_parts(selector, X_PMADDWD, low_words(selector, sides[clears_right], true),
                            other);
}

/* By one more or one less than a power of two. */
static bool multiply_by_shifting(Selector *selector, const Value *product, Vector *result)
{
    uint64_t factor;
    if (!ehc_is_splat(selector->function, product->operands[1], &factor) || factor < 3 ||
        factor > INT32_MAX || !(is_power_of_two(factor - 1) || is_power_of_two(factor + 1)))
        return false;
    const bool adds = is_power_of_two(factor - 1);
    *result = ehc_vector_of(selector, product->operands[0]);
    FOR_EACH_PART (i, *result) {
        const Operand shifted = ehc_shift_lanes(selector, OP_SHL, result->lane, result->parts[i],
                                                lowest_bit(adds ? factor - 1 : factor + 1));
        result->parts[i] = ehc_compute_lanes(selector, adds ? OP_ADD : OP_SUB, result->lane,
                                             shifted, result->parts[i]);
    }
    return true;
}

/* pmuludq ignores the high digit, so there is no need to clear it. */
static ValueId low_digit(const Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    uint64_t mask;
    return value->opcode == OP_AND && ehc_is_splat(selector->function, value->operands[1], &mask) &&
                   mask == UINT32_MAX
               ? value->operands[0]
               : id;
}

/* Long lanes often hold short numbers, for which one instruction is enough. */
bool ehc_multiply_cheaply(Selector *selector, const Value *product, Vector *result)
{
    const Function *function = selector->function;
    const ValueId *sides = product->operands;
    const uint32_t lane = lane_size(selector->module, product->type);
    if (lane == 4 && fit_in_words(selector, sides, SIGN_EXTEND)) {
        *result = multiply_signed_words(selector, sides);
        return true;
    }
    if (lane == 4 && is_widened_word(selector, sides[0]) &&
        fit_in_words(selector, sides, ZERO_EXTEND)) {
        *result = multiply_unsigned_words(selector, sides);
        return true;
    }
    if (lane < 4 || multiply_by_shifting(selector, product, result))
        return lane >= 4;
    if (lane == 4)
        return false;
    const bool is_short[] = {ehc_unsigned_bits(function, sides[0]) <= 32,
                             ehc_unsigned_bits(function, sides[1]) <= 32};
    const Vector right = ehc_vector_of(selector, low_digit(selector, sides[1]));
    *result = ehc_vector_of(selector, low_digit(selector, sides[0]));
    FOR_EACH_PART (i, right)
        result->parts[i] =
            multiply_64(selector, (Operand[]){result->parts[i], right.parts[i]}, is_short);
    return true;
}
