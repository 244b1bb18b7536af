/* Dividing each lane by one positive constant, through a multiplication. */
#include "codegen/x86/select/vector/vector.h"
#include "support/reciprocal.h"

/* The upper half of each product, without sign. */
static Operand high_product(Selector *selector, uint32_t lane, Operand left, Operand factor)
{
    enum { ODD_LANES = 0xDD };
    if (lane == 2)
        return ehc_sse(selector, X_PMULHUW, left, factor);
    const Operand even = ehc_sse(selector, X_PMULUDQ, left, factor);
    const Operand odd =
        ehc_sse(selector, X_PMULUDQ, ehc_sse_shift(selector, X_PSRLQ, left, 32), factor);
    const Operand low = ehc_sse_unary(selector, X_PSHUFD, even, ODD_LANES);
    return ehc_sse(selector, X_PUNPCKLDQ, low, ehc_sse_unary(selector, X_PSHUFD, odd, ODD_LANES));
}

static Operand unsigned_quotient(Selector *selector, uint32_t lane, Operand dividend,
                                 Reciprocal reciprocal)
{
    const Operand high = high_product(selector, lane, dividend,
                                      ehc_xmm_splat(selector, lane, reciprocal.multiplier));
    if (!reciprocal.overflowed)
        return ehc_shift_lanes(selector, OP_LSHR, lane, high, reciprocal.shift);
    const Operand half = ehc_shift_lanes(
        selector, OP_LSHR, lane, ehc_compute_lanes(selector, OP_SUB, lane, dividend, high), 1);
    return ehc_shift_lanes(selector, OP_LSHR, lane,
                           ehc_compute_lanes(selector, OP_ADD, lane, half, high),
                           reciprocal.shift - 1);
}

/* The same for a left side that has a sign, which `sign` repeats in every bit. Taking a number with
 * the wrong kind of sign puts the other factor in the upper half once too often, or too seldom. */
static Operand signed_high_product(Selector *selector, uint32_t lane, Operand left, Operand sign,
                                   uint64_t multiplier)
{
    const Operand factor = ehc_xmm_splat(selector, lane, multiplier);
    if (lane == 2) {
        const Operand high = ehc_sse(selector, X_PMULHW, left, factor);
        return multiplier > INT16_MAX ? ehc_sse(selector, X_PADDW, left, high) : high;
    }
    const Operand high = high_product(selector, lane, left, factor);
    return ehc_sse(selector, X_PSUBD, high, ehc_sse(selector, X_PAND, sign, factor));
}

static Operand signed_quotient(Selector *selector, uint32_t lane, Operand dividend,
                               Reciprocal reciprocal)
{
    const Operand sign = ehc_shift_lanes(selector, OP_ASHR, lane, dividend, 8 * lane - 1);
    const Operand high = signed_high_product(selector, lane, dividend, sign, reciprocal.multiplier);
    return ehc_compute_lanes(selector, OP_SUB, lane,
                             ehc_shift_lanes(selector, OP_ASHR, lane, high, reciprocal.shift),
                             sign);
}

/* A shift rounds down, so a negative dividend is first raised by one less than the divisor. */
static Operand divide_by_shifting(Selector *selector, Opcode opcode, uint32_t lane,
                                  Operand dividend, uint32_t shift)
{
    const Operand sign = ehc_shift_lanes(selector, OP_ASHR, lane, dividend, 8 * lane - 1);
    const Operand bias = ehc_shift_lanes(selector, OP_LSHR, lane, sign, 8 * lane - shift);
    const Operand raised = ehc_compute_lanes(selector, OP_ADD, lane, bias, dividend);
    if (opcode == OP_SDIV)
        return ehc_shift_lanes(selector, OP_ASHR, lane, raised, shift);
    const Operand multiple =
        ehc_sse(selector, X_PAND, raised, ehc_xmm_splat(selector, lane, UINT64_MAX << shift));
    return ehc_compute_lanes(selector, OP_SUB, lane, dividend, multiple);
}

/* Bytes are divided as words. */
Vector ehc_divide_vector(Selector *selector, const Value *division)
{
    const bool is_signed = division->opcode == OP_SDIV || division->opcode == OP_SREM;
    const Vector given = ehc_vector_of(selector, division->operands[0]);
    const uint32_t lane = MAX(given.lane, 2);
    uint64_t divisor = 1;
    ehc_is_splat(selector->function, division->operands[1], &divisor);
    const Reciprocal reciprocal = find_reciprocal(divisor, 8 * lane, 8 * given.lane - is_signed);
    Vector result = ehc_extend_lanes(selector, given, is_signed ? SIGN_EXTEND : ZERO_EXTEND, lane);
    FOR_EACH_PART (i, result) {
        const Operand dividend = result.parts[i];
        if (is_signed && is_power_of_two(divisor)) {
            result.parts[i] = divide_by_shifting(selector, (Opcode)division->opcode, lane, dividend,
                                                 lowest_bit(divisor));
            continue;
        }
        result.parts[i] =
            (is_signed ? signed_quotient : unsigned_quotient)(selector, lane, dividend, reciprocal);
        if (division->opcode == OP_UREM || division->opcode == OP_SREM)
            result.parts[i] =
                ehc_compute_lanes(selector, OP_SUB, lane, dividend,
                                  ehc_compute_lanes(selector, OP_MUL, lane, result.parts[i],
                                                    ehc_xmm_splat(selector, lane, divisor)));
    }
    return ehc_truncate_lanes(selector, result, given.lane, 8 * lane);
}
