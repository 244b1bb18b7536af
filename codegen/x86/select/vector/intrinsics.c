/* The general intrinsics in their forms for vectors, and the reductions. */
#include "codegen/x86/select/vector/vector.h"
#include "support/floats.h"

static Operand extreme(Selector *selector, Intrinsic intrinsic, uint32_t lane, Operand left,
                       Operand right)
{
    const bool is_signed = intrinsic == INTRINSIC_SMIN || intrinsic == INTRINSIC_SMAX;
    const bool is_least = intrinsic == INTRINSIC_SMIN || intrinsic == INTRINSIC_UMIN;
    if (lane == 1 && !is_signed)
        return ehc_sse(selector, is_least ? X_PMINUB : X_PMAXUB, left, right);
    if (lane == 2 && is_signed)
        return ehc_sse(selector, is_least ? X_PMINSW : X_PMAXSW, left, right);
    if (lane == 2) {
        const Operand excess = ehc_sse(selector, X_PSUBUSW, left, right);
        return ehc_sse(selector, is_least ? X_PSUBW : X_PADDW, is_least ? left : right, excess);
    }
    const Operand greater = ehc_is_greater(selector, is_signed, lane, left, right);
    return ehc_blend(selector, greater, is_least ? right : left, is_least ? left : right);
}

static Operand absolute(Selector *selector, uint32_t lane, Operand source)
{
    if (lane <= 2)
        return extreme(selector, lane == 1 ? INTRINSIC_UMIN : INTRINSIC_SMAX, lane,
                       ehc_compute_lanes(selector, OP_SUB, lane, immediate(0), source), source);
    Operand sign = ehc_sse_shift(selector, X_PSRAD, source, 31);
    if (lane == 8)
        sign = ehc_sse_unary(selector, X_PSHUFD, sign, 0xF5);
    return ehc_compute_lanes(selector, OP_SUB, lane, ehc_sse(selector, X_PXOR, source, sign), sign);
}

/* psadbw adds up the distances between eight bytes at a time. A short load clears the others. */
static bool may_sum_distances(Selector *selector, ValueId distance, const ValueId bytes[2])
{
    const Function *function = selector->function;
    for (uint32_t i = 0; i < 2; i++)
        if (lane_width(function, bytes[i]) != 8 ||
            (lane_count(selector->module, type_of(function, bytes[i])) % PACKED_SIZE != 0 &&
             opcode_of(function, bytes[i]) != OP_LOAD))
            return false;
    if (!selector->has_lanes_in_use)
        selector->has_lanes_in_use =
            ehc_find_vectors_with_lanes_in_use(selector->machine->arena, function);
    return !selector->has_lanes_in_use[distance];
}

/* The distance between two narrow numbers fits their own lanes. Of the two differences that stop
 * at zero, one is zero. */
static bool take_distance(Selector *selector, ValueId id, Vector *result)
{
    const Value *difference = value_of(selector, value_of(selector, id)->operands[CALL_ARGUMENTS]);
    Vector sides[2];
    for (uint32_t i = 0; i < 2; i++)
        if (difference->opcode != OP_SUB ||
            opcode_of(selector->function, difference->operands[i]) != OP_ZEXT)
            return false;
    const ValueId narrow[] = {value_of(selector, difference->operands[0])->operands[0],
                              value_of(selector, difference->operands[1])->operands[0]};
    const TypeId lane = lane_type(selector->module, value_of(selector, narrow[0])->type);
    if (value_of(selector, narrow[0])->type != value_of(selector, narrow[1])->type ||
        (lane != TYPE_I8 && lane != TYPE_I16))
        return false;
    for (uint32_t i = 0; i < 2; i++)
        sides[i] = ehc_vector_of(selector, narrow[i]);
    if (may_sum_distances(selector, id, narrow)) {
        FOR_EACH_PART (i, sides[0])
            result->parts[i] = ehc_sse(selector, X_PSADBW, sides[0].parts[i], sides[1].parts[i]);
        return true;
    }
    const MachineOpcode opcode = for_lanes(X_PSUBUSB, 1, sides[0].lane);
    FOR_EACH_PART (i, sides[0]) {
        const Operand one_way = ehc_sse(selector, opcode, sides[0].parts[i], sides[1].parts[i]);
        sides[0].parts[i] =
            ehc_sse(selector, X_POR, one_way,
                    ehc_sse(selector, opcode, sides[1].parts[i], sides[0].parts[i]));
    }
    *result = ehc_extend_lanes(selector, sides[0], ZERO_EXTEND, result->lane);
    return true;
}

static Operand swap_bytes(Selector *selector, uint32_t lane, Operand source)
{
    if (lane == 1)
        return source;
    ByteChoice words;
    for (uint32_t i = 0; i < PACKED_SIZE; i++)
        words.from[i] = (int16_t)(i ^ ((lane - 1) & ~1U));
    source = ehc_shuffle_bytes(selector, &source, words);
    const Operand raised = ehc_sse_shift(selector, X_PSLLW, source, 8);
    return ehc_sse(selector, X_POR, raised, ehc_sse_shift(selector, X_PSRLW, source, 8));
}

/* Ones in every other group of that many bits, starting with the lowest. */
static Operand even_groups(Selector *selector, uint32_t group)
{
    return ehc_xmm_splat(selector, 8, UINT64_MAX / ((UINT64_C(1) << group) + 1));
}

static Operand reverse_within_bytes(Selector *selector, Operand source)
{
    for (uint32_t group = 1; group < 8; group *= 2) {
        const Operand even = ehc_sse(selector, X_PAND, source, even_groups(selector, group));
        const Operand odd =
            ehc_sse(selector, X_PAND, ehc_sse_shift(selector, X_PSRLW, source, group),
                    even_groups(selector, group));
        source = ehc_sse(selector, X_POR, odd, ehc_sse_shift(selector, X_PSLLW, even, group));
    }
    return source;
}

/* Neighbouring groups of bits are added, each time twice as wide. psadbw adds eight bytes. */
static Operand count_ones(Selector *selector, uint32_t lane, Operand sums)
{
    for (uint32_t group = 1; group < (lane == 8 ? 8 : 8 * lane); group *= 2) {
        const Operand even = even_groups(selector, group);
        const Operand odd = ehc_sse_shift(selector, X_PSRLD, sums, group);
        if (group < 4) { /* a sum might not fit its group */
            const Operand kept = ehc_sse(selector, X_PAND, odd, even);
            sums = group == 1
                       ? ehc_sse(selector, X_PSUBB, sums, kept)
                       : ehc_sse(selector, X_PADDB, ehc_sse(selector, X_PAND, sums, even), kept);
        } else {
            sums = ehc_sse(selector, X_PAND, ehc_sse(selector, X_PADDB, sums, odd), even);
        }
    }
    return lane == 8 ? ehc_sse(selector, X_PSADBW, sums, immediate(0)) : sums;
}

/* A one for each zero before the first one, counting from the top or the bottom. */
static Operand mark_zeros(Selector *selector, uint32_t lane, bool is_leading, Operand source)
{
    const Operand ones = ehc_xmm_splat(selector, 1, UINT8_MAX);
    if (!is_leading)
        return ehc_sse(selector, X_PANDN, source,
                       ehc_compute_lanes(selector, OP_ADD, lane, source, ones));
    for (uint32_t amount = 1; amount < 8 * lane; amount *= 2)
        source = ehc_sse(selector, X_POR, source,
                         ehc_shift_lanes(selector, OP_LSHR, lane, source, amount));
    return ehc_sse(selector, X_PXOR, source, ones);
}

static Operand funnel(Selector *selector, const Value *call, Intrinsic intrinsic,
                      const Operand sides[2])
{
    const uint32_t lane = lane_size(selector->module, call->type);
    uint64_t amount = 0;
    ehc_is_splat(selector->function, call->operands[CALL_ARGUMENTS + 2], &amount);
    if (amount % (UINT64_C(8) * lane) == 0)
        return sides[intrinsic == INTRINSIC_FSHR];
    const uint32_t up = (uint32_t)(intrinsic == INTRINSIC_FSHL ? amount : 0 - amount) % (8 * lane);
    const Operand raised = ehc_shift_lanes(selector, OP_SHL, lane, sides[0], up);
    return ehc_sse(selector, X_POR, raised,
                   ehc_shift_lanes(selector, OP_LSHR, lane, sides[1], 8 * lane - up));
}

/* From floats to bytes or words. Packing saturates, so only NaNs and huge numbers need care. */
static Vector convert_saturating(Selector *selector, Vector source, bool is_signed, uint32_t lane)
{
    enum { ORDERED = 7 };
    const float most = (float)(sign_of_lane(lane) * (is_signed ? 1 : 2) - 1);
    FOR_EACH_PART (i, source) {
        Operand part = source.parts[i];
        part = is_signed ? ehc_sse(selector, X_PAND,
                                   ehc_sse_with(selector, X_CMPPS, part, part, ORDERED), part)
                         : ehc_sse(selector, X_MAXPS, part, immediate(0));
        part = ehc_sse(selector, X_MINPS, part, ehc_xmm_splat(selector, 4, bits_of_float(most)));
        source.parts[i] = ehc_sse_unary(selector, X_CVTTPS2DQ, part, 0);
    }
    return is_signed ? ehc_saturate_lanes(selector, source, lane, true)
                     : ehc_truncate_lanes(selector, source, lane, 8 * lane);
}

static Operand compute_part(Selector *selector, const Value *call, Intrinsic intrinsic,
                            const Operand given[2])
{
    static const MachineOpcode saturating[INTRINSIC_COUNT] = {[INTRINSIC_UADD_SAT] = X_PADDUSB,
                                                              [INTRINSIC_SADD_SAT] = X_PADDSB,
                                                              [INTRINSIC_USUB_SAT] = X_PSUBUSB,
                                                              [INTRINSIC_SSUB_SAT] = X_PSUBSB};
    const uint32_t lane = lane_size(selector->module, call->type);
    switch (intrinsic) {
    case INTRINSIC_SQRT:
        return ehc_sse_unary(selector, for_lanes(X_SQRTPS, 4, lane), given[0], 0);
    case INTRINSIC_FABS:
        return ehc_sse(selector, X_PAND, given[0],
                       ehc_xmm_splat(selector, lane, sign_of_lane(lane) - 1));
    case INTRINSIC_ABS:
        return absolute(selector, lane, given[0]);
    case INTRINSIC_BSWAP:
        return swap_bytes(selector, lane, given[0]);
    case INTRINSIC_BITREVERSE:
        return reverse_within_bytes(selector, swap_bytes(selector, lane, given[0]));
    case INTRINSIC_CTPOP:
        return count_ones(selector, lane, given[0]);
    case INTRINSIC_CTLZ:
    case INTRINSIC_CTTZ:
        return count_ones(selector, lane,
                          mark_zeros(selector, lane, intrinsic == INTRINSIC_CTLZ, given[0]));
    case INTRINSIC_FSHL:
    case INTRINSIC_FSHR:
        return funnel(selector, call, intrinsic, given);
    default:
        return saturating[intrinsic] ? ehc_sse(selector, for_lanes(saturating[intrinsic], 1, lane),
                                               given[0], given[1])
                                     : extreme(selector, intrinsic, lane, given[0], given[1]);
    }
}

static Vector compute(Selector *selector, ValueId id, Intrinsic intrinsic)
{
    const Value *call = value_of(selector, id);
    const ValueId *arguments = call->operands + CALL_ARGUMENTS;
    Vector result = shaped_as(selector, call->type);
    if (intrinsic == INTRINSIC_FPTOSI_SAT || intrinsic == INTRINSIC_FPTOUI_SAT)
        return convert_saturating(selector, ehc_vector_of(selector, arguments[0]),
                                  intrinsic == INTRINSIC_FPTOSI_SAT, result.lane);
    if (intrinsic == INTRINSIC_ABS && take_distance(selector, id, &result))
        return result;
    Vector given[] = {result, result};
    for (uint32_t i = 0; i < MIN(call->operand_count - CALL_ARGUMENTS, 2U); i++)
        if (value_of(selector, arguments[i])->type == call->type)
            given[i] = ehc_vector_of(selector, arguments[i]);
    FOR_EACH_PART (i, result)
        result.parts[i] = compute_part(selector, call, intrinsic,
                                       (Operand[]){given[0].parts[i], given[1].parts[i]});
    return result;
}

static Operand reduce_pair(Selector *selector, Reduction step, uint32_t lane, Operand left,
                           Operand right)
{
    return step.opcode ? ehc_compute_lanes(selector, step.opcode, lane, left, right)
                       : extreme(selector, step.intrinsic, lane, left, right);
}

/* The upper half is folded onto the lower, until one lane is left. */
static void reduce(Selector *selector, ValueId id, Reduction step)
{
    Vector vector = ehc_vector_of(selector, value_of(selector, id)->operands[CALL_ARGUMENTS]);
    Operand *first = vector.parts;
    for (uint32_t i = 1; i < part_count(&vector); i++)
        *first = reduce_pair(selector, step, vector.lane, *first, vector.parts[i]);
    for (uint32_t half = MIN(vector.lane * vector.count, PACKED_SIZE) / 2; half >= vector.lane;
         half /= 2)
        *first = reduce_pair(selector, step, vector.lane,
                             ehc_sse_shift(selector, X_PSRLDQ, *first, half), *first);
    ehc_extract_lane(selector, id, &vector, 0);
}

void ehc_select_vector_intrinsic(Selector *selector, ValueId id, Intrinsic intrinsic)
{
    const Value *call = value_of(selector, id);
    if (text_starts_with(text_of(ehc_intrinsics[intrinsic].name), "x86.")) {
        ehc_select_sse_intrinsic(selector, id);
    } else if (!is_aggregate_type(call->type)) {
        reduce(selector, id, ehc_reductions[intrinsic]);
    } else {
        const Vector result = compute(selector, id, intrinsic);
        ehc_give_vector(selector, ehc_result_register(selector, id), &result);
    }
}
