/* Arithmetic on each lane. SSE2 has every sum, but only some products and shifts, and the rest are
 * made of those. */
#include "codegen/x86/select/vector/vector.h"

enum { DEEPEST_LOOK = 3, ODD_WORDS = 0xF5, EVEN_WORDS = 0xE8 };

static uint32_t significant_bits(const Selector *selector, ValueId id, uint32_t depth)
{
    const Value *value = value_of(selector, id);
    const uint32_t width = lane_width(selector->function, id);
    uint64_t number;
    if (ehc_is_splat(selector->function, id, &number))
        return bit_length(number);
    if (value->opcode == OP_ZEXT)
        return lane_width(selector->function, value->operands[0]);
    if (value->opcode == OP_LSHR && ehc_is_splat(selector->function, value->operands[1], &number))
        return width - (uint32_t)MIN(number, width);
    if (depth == 0 || (value->opcode != OP_AND && value->opcode != OP_ADD))
        return width;
    const uint32_t left = significant_bits(selector, value->operands[0], depth - 1);
    const uint32_t right = significant_bits(selector, value->operands[1], depth - 1);
    return value->opcode == OP_AND ? MIN(left, right) : MIN(MAX(left, right) + 1, width);
}

uint32_t ehc_significant_bits(const Selector *selector, ValueId id)
{
    return significant_bits(selector, id, DEEPEST_LOOK);
}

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

Operand ehc_compute_lanes(Selector *selector, Opcode opcode, uint32_t lane, Operand left,
                          Operand right)
{
    static const struct {
        MachineOpcode first;
        uint32_t least; /* the size of its lanes; 0 if it suits all */
    } forms[OPCODE_COUNT] = {
        [OP_ADD] = {X_PADDB, 1},  [OP_PTRADD] = {X_PADDB, 1}, [OP_SUB] = {X_PSUBB, 1},
        [OP_MUL] = {X_PMULLW, 0}, [OP_AND] = {X_PAND, 0},     [OP_OR] = {X_POR, 0},
        [OP_XOR] = {X_PXOR, 0},   [OP_FADD] = {X_ADDPS, 4},   [OP_FSUB] = {X_SUBPS, 4},
        [OP_FMUL] = {X_MULPS, 4}, [OP_FDIV] = {X_DIVPS, 4}};
    if (opcode == OP_MUL && lane == 8)
        return multiply_64(selector, (Operand[]){left, right}, (bool[]){false, false});
    if (opcode == OP_MUL && lane != 2)
        return (lane == 1 ? multiply_bytes : multiply_32)(selector, left, right);
    const uint32_t least = forms[opcode].least;
    return ehc_sse(selector, for_lanes(forms[opcode].first, least ? least : lane, lane), left,
                   right);
}

static MachineOpcode shift_opcode(Opcode opcode, uint32_t lane)
{
    return for_lanes(opcode == OP_SHL    ? X_PSLLW
                     : opcode == OP_LSHR ? X_PSRLW
                                         : X_PSRAW,
                     2, MAX(lane, 2));
}

/* Bytes shift as words, and then lose what came from their neighbours. A sign that was shifted as
 * any other bit spreads when it is flipped and subtracted. */
Operand ehc_shift_lanes(Selector *selector, Opcode opcode, uint32_t lane, Operand source,
                        uint32_t amount)
{
    amount %= 8 * lane; /* more is poison */
    if (amount == 0)
        return source;
    if (opcode == OP_ASHR && (lane == 1 || lane == 8)) {
        const Operand sign = ehc_xmm_splat(selector, lane, sign_of_lane(lane) >> amount);
        const Operand shifted = ehc_shift_lanes(selector, OP_LSHR, lane, source, amount);
        return ehc_compute_lanes(selector, OP_SUB, lane, ehc_sse(selector, X_PXOR, shifted, sign),
                                 sign);
    }
    const Operand shifted = ehc_sse_shift(selector, shift_opcode(opcode, lane), source, amount);
    const uint64_t kept = opcode == OP_SHL ? UINT64_C(0xFF) << amount : UINT64_C(0xFF) >> amount;
    return lane == 1 ? ehc_sse(selector, X_PAND, shifted, ehc_xmm_splat(selector, 1, kept))
                     : shifted;
}

/* The whole register is shifted once for each lane, and that lane is kept. */
static Operand shift_each(Selector *selector, MachineOpcode opcode, uint32_t lane, Operand source,
                          Operand amounts)
{
    enum {
        HIGH_HALF = 0xEE,
        FIRST_LANE = 0x54,
        SECOND_LANE = 0xFE,
        OUTER_LANES = 0xCC,
        DIAGONAL = 0xE4
    };
    const Operand counts[] = {amounts, ehc_sse_unary(selector, X_PSHUFD, amounts, HIGH_HALF)};
    Operand halves[2];
    for (uint32_t i = 0; i < 2; i++) {
        if (lane == 8) {
            halves[i] = ehc_sse(selector, opcode, source, counts[i]);
            continue;
        }
        /* A count has 64 bits. The upper word of an amount is zero, and so can fill the rest. */
        const Operand first = ehc_sse(selector, opcode, source,
                                      ehc_sse_unary(selector, X_PSHUFLW, counts[i], FIRST_LANE));
        const Operand second = ehc_sse(selector, opcode, source,
                                       ehc_sse_unary(selector, X_PSHUFLW, counts[i], SECOND_LANE));
        halves[i] = ehc_sse(selector, i == 0 ? X_PUNPCKLQDQ : X_PUNPCKHQDQ, first, second);
    }
    return ehc_sse_with(selector, X_SHUFPS, halves[0], halves[1],
                        lane == 8 ? DIAGONAL : OUTER_LANES);
}

static Vector shift(Selector *selector, const Value *value)
{
    const Opcode opcode = (Opcode)value->opcode;
    Vector result = ehc_vector_of(selector, value->operands[0]);
    uint64_t amount;
    if (ehc_is_splat(selector->function, value->operands[1], &amount)) {
        FOR_EACH_PART (i, result)
            result.parts[i] =
                ehc_shift_lanes(selector, opcode, result.lane, result.parts[i], (uint32_t)amount);
        return result;
    }
    const MachineOpcode instruction = shift_opcode(opcode, result.lane);
    const Vector amounts = ehc_vector_of(selector, value->operands[1]);
    if (!ehc_is_uniform(selector->function, value->operands[1])) {
        FOR_EACH_PART (i, result)
            result.parts[i] =
                shift_each(selector, instruction, result.lane, result.parts[i], amounts.parts[i]);
        return result;
    }
    const Operand count =
        ehc_sse(selector, X_PAND, amounts.parts[0], ehc_xmm_splat(selector, 8, UINT8_MAX));
    FOR_EACH_PART (i, result)
        result.parts[i] = ehc_sse(selector, instruction, result.parts[i], count);
    return result;
}

static bool fits_signed_word(const Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    uint64_t number;
    if (ehc_is_splat(selector->function, id, &number))
        return fits_signed(sign_extend(number, 32), 16);
    return value->opcode == OP_SEXT ? lane_width(selector->function, value->operands[0]) <= 16
                                    : ehc_significant_bits(selector, id) < 16;
}

/* The low word of each lane, with zeros above it. */
static Vector low_words(Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    if (value->opcode == OP_SEXT && lane_width(selector->function, value->operands[0]) == 16)
        return ehc_extend_lanes(selector, ehc_vector_of(selector, value->operands[0]), ZERO_EXTEND,
                                4);
    Vector words = ehc_vector_of(selector, id);
    FOR_EACH_PART (i, words)
        if (ehc_significant_bits(selector, id) > 16)
            words.parts[i] =
                ehc_sse(selector, X_PAND, words.parts[i], ehc_xmm_splat(selector, 4, 0xFFFF));
    return words;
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
static bool multiply_cheaply(Selector *selector, const Value *product, Vector *result)
{
    const ValueId *sides = product->operands;
    const uint32_t lane = lane_size(selector->module, product->type);
    if (lane == 4 && fits_signed_word(selector, sides[0]) && fits_signed_word(selector, sides[1])) {
        const Vector right = low_words(selector, sides[1]);
        *result = low_words(selector, sides[0]);
        FOR_EACH_PART (i, right)
            result->parts[i] = ehc_sse(selector, X_PMADDWD, result->parts[i], right.parts[i]);
        return true;
    }
    if (lane < 4 || multiply_by_shifting(selector, product, result))
        return lane >= 4;
    if (lane == 4)
        return false;
    const bool is_short[] = {ehc_significant_bits(selector, sides[0]) <= 32,
                             ehc_significant_bits(selector, sides[1]) <= 32};
    const Vector right = ehc_vector_of(selector, low_digit(selector, sides[1]));
    *result = ehc_vector_of(selector, low_digit(selector, sides[0]));
    FOR_EACH_PART (i, right)
        result->parts[i] =
            multiply_64(selector, (Operand[]){result->parts[i], right.parts[i]}, is_short);
    return true;
}

/* A mask's lane is -1 where it is set, so counting is subtracting it. */
static bool count_mask(Selector *selector, const Value *sum, Vector *result)
{
    for (uint32_t side = 0; side < 2; side++) {
        if (!ehc_is_local_single_use(selector, sum->operands[side], OP_ZEXT))
            continue;
        const ValueId source = value_of(selector, sum->operands[side])->operands[0];
        if (!is_mask_type(selector->module, value_of(selector, source)->type))
            continue;
        *result = ehc_vector_of(selector, sum->operands[1 - side]);
        const Vector mask = ehc_mask_of(selector, source, result->lane);
        FOR_EACH_PART (i, mask)
            result->parts[i] =
                ehc_compute_lanes(selector, OP_SUB, mask.lane, result->parts[i], mask.parts[i]);
        return true;
    }
    return false;
}

Vector ehc_vector_arithmetic(Selector *selector, const Value *value)
{
    const Opcode opcode = (Opcode)value->opcode;
    Vector result;
    if (opcode == OP_SHL || opcode == OP_LSHR || opcode == OP_ASHR)
        return shift(selector, value);
    if ((opcode == OP_MUL && multiply_cheaply(selector, value, &result)) ||
        (opcode == OP_ADD && count_mask(selector, value, &result)))
        return result;
    result = ehc_vector_of(selector, value->operands[0]);
    if (opcode == OP_FNEG) {
        FOR_EACH_PART (i, result)
            result.parts[i] =
                ehc_sse(selector, X_PXOR, result.parts[i],
                        ehc_xmm_splat(selector, result.lane, sign_of_lane(result.lane)));
        return result;
    }
    const Vector right = ehc_vector_of(selector, value->operands[1]);
    FOR_EACH_PART (i, result)
        result.parts[i] =
            ehc_compute_lanes(selector, opcode, result.lane, result.parts[i], right.parts[i]);
    return result;
}
