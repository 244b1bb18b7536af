/* Arithmetic on each lane. SSE2 has every sum but only some shifts; the rest build on those. */
#include "codegen/x86/select/vector/vector.h"

Operand ehc_compute_lanes(Selector *selector, Opcode opcode, uint32_t lane, Operand left,
                          Operand right)
{
    static const struct {
        MachineOpcode first;
        uint32_t least; /* the size of its lanes; 0 if it suits all */
    } forms[OPCODE_COUNT] = {[OP_ADD] = {X_PADDB, 1},  [OP_PTRADD] = {X_PADDB, 1},
                             [OP_SUB] = {X_PSUBB, 1},  [OP_AND] = {X_PAND, 0},
                             [OP_OR] = {X_POR, 0},     [OP_XOR] = {X_PXOR, 0},
                             [OP_FADD] = {X_ADDPS, 4}, [OP_FSUB] = {X_SUBPS, 4},
                             [OP_FMUL] = {X_MULPS, 4}, [OP_FDIV] = {X_DIVPS, 4}};
    if (opcode == OP_MUL)
        return ehc_multiply_lanes(selector, lane, left, right);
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
    if (opcode == OP_SHL && amount == 1)
        return ehc_compute_lanes(selector, OP_ADD, lane, source, source);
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

Vector ehc_shift_vector(Selector *selector, Opcode opcode, Vector vector, uint32_t amount)
{
    FOR_EACH_PART (i, vector)
        vector.parts[i] = ehc_shift_lanes(selector, opcode, vector.lane, vector.parts[i], amount);
    return vector;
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

/* Narrow lanes are too many for that. They shift by 1, 2, 4 and 8, as the amount's bits say. */
static Operand shift_by_bits(Selector *selector, const Value *shift, Operand source,
                             Operand amounts)
{
    const uint32_t lane = lane_size(selector->module, shift->type);
    const uint32_t length = ehc_unsigned_bits(selector->function, shift->operands[1]);
    for (uint32_t step = 1; step < 8 * lane && step >> length == 0; step *= 2) {
        const Operand bit = ehc_sse(selector, X_PAND, amounts, ehc_xmm_splat(selector, lane, step));
        const Operand stays = ehc_sse(selector, for_lanes(X_PCMPEQB, 1, lane), bit, immediate(0));
        source = ehc_blend(selector, stays, source,
                           ehc_shift_lanes(selector, (Opcode)shift->opcode, lane, source, step));
    }
    return source;
}

static Vector shift(Selector *selector, const Value *value)
{
    const Opcode opcode = (Opcode)value->opcode;
    Vector result = ehc_vector_of(selector, value->operands[0]);
    uint64_t amount;
    if (ehc_is_splat(selector->function, value->operands[1], &amount))
        return ehc_shift_vector(selector, opcode, result, (uint32_t)amount);
    const MachineOpcode instruction = shift_opcode(opcode, result.lane);
    const Vector amounts = ehc_vector_of(selector, value->operands[1]);
    if (result.lane == 1 || !ehc_is_uniform(selector->function, value->operands[1])) {
        FOR_EACH_PART (i, result)
            result.parts[i] =
                result.lane <= 2 ? shift_by_bits(selector, value, result.parts[i], amounts.parts[i])
                                 : shift_each(selector, instruction, result.lane, result.parts[i],
                                              amounts.parts[i]);
        return result;
    }
    const Operand count =
        ehc_sse(selector, X_PAND, amounts.parts[0], ehc_xmm_splat(selector, 8, UINT8_MAX));
    FOR_EACH_PART (i, result)
        result.parts[i] = ehc_sse(selector, instruction, result.parts[i], count);
    return result;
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
    if ((opcode == OP_MUL && ehc_multiply_cheaply(selector, value, &result)) ||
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
