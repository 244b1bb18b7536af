/* Making integer lanes wider and narrower, which goes by halves.
 *
 *   unpack   a0 a1 a2 a3, b0 b1 b2 b3   gives   a0 b0 a1 b1, a2 b2 a3 b3
 *   pack     two registers give one, each lane cut to the nearest number that fits */
#include "codegen/x86/select/vector/vector.h"

enum { EVEN_LANES = 0x88 };

Vector ehc_unpack_lanes(Selector *selector, const Vector *low, const Vector *high)
{
    Vector result = empty_vector(2 * low->lane, low->count);
    FOR_EACH_PART (i, result)
        result.parts[i] =
            ehc_sse(selector, for_lanes(i % 2 ? X_PUNPCKHBW : X_PUNPCKLBW, 1, low->lane),
                    low->parts[i / 2], high->parts[i / 2]);
    return result;
}

Vector ehc_pack_lanes(Selector *selector, MachineOpcode opcode, const Vector *source)
{
    Vector result = empty_vector(source->lane / 2, source->count);
    FOR_EACH_PART (i, result)
        result.parts[i] = ehc_sse_with(selector, opcode, source->parts[(size_t)2 * i],
                                       source->parts[MIN(2 * i + 1, part_count(source) - 1)],
                                       opcode == X_SHUFPS ? EVEN_LANES : 0);
    return result;
}

/* Unpacked with itself, a number comes to the top of its lane, and can be shifted down. */
Vector ehc_extend_lanes(Selector *selector, Vector source, Extension extension, uint32_t lane)
{
    const uint32_t given = source.lane;
    Vector above = empty_vector(given, source.count);
    while (extension == SIGN_EXTEND && source.lane < MIN(lane, 4))
        source = ehc_unpack_lanes(selector, &source, &source);
    source = ehc_shift_vector(selector, OP_ASHR, source, 8 * (source.lane - given));
    if (source.lane == lane)
        return source;
    if (extension == SIGN_EXTEND) {
        above = ehc_shift_vector(selector, OP_ASHR, source, 31);
        return ehc_unpack_lanes(selector, &source, &above);
    }
    const Operand zeros = in_register(ehc_zero_vector(selector));
    for (uint32_t i = 0; i < MOST_PACKED_PARTS; i++)
        above.parts[i] = zeros;
    while (source.lane < lane)
        source = ehc_unpack_lanes(selector, &source, &above);
    return source;
}

/* A lane that does not fit becomes the nearest number that does. Without sign, only to bytes. */
Vector ehc_saturate_lanes(Selector *selector, Vector source, uint32_t lane, bool is_signed)
{
    if (source.lane == 4)
        source = ehc_pack_lanes(selector, X_PACKSSDW, &source);
    return lane == 2 ? source
                     : ehc_pack_lanes(selector, is_signed ? X_PACKSSWB : X_PACKUSWB, &source);
}

/* Only the low `bits` of a lane may be set. Those that would not survive a packing go first. */
Vector ehc_truncate_lanes(Selector *selector, Vector source, uint32_t lane, uint32_t bits)
{
    if (source.lane == 8 && lane < 8)
        source = ehc_pack_lanes(selector, X_SHUFPS, &source);
    if (source.lane == lane)
        return source;
    if (lane == 2 && bits > 15)
        source =
            ehc_shift_vector(selector, OP_ASHR, ehc_shift_vector(selector, OP_SHL, source, 16), 16);
    FOR_EACH_PART (i, source)
        if (lane == 1 && bits > 8)
            source.parts[i] = ehc_sse(selector, X_PAND, source.parts[i],
                                      ehc_xmm_splat(selector, source.lane, UINT8_MAX));
    return ehc_saturate_lanes(selector, source, lane, false);
}

/* (a + b + 1) >> 1 in wider lanes, however the sum is written, is pavg. */
static bool take_average(Selector *selector, ValueId id, Vector *result)
{
    const Function *function = selector->function;
    const Value *half = value_at(function, id);
    uint64_t number;
    if (result->lane > 2 || half->opcode != OP_LSHR ||
        !ehc_is_splat(function, half->operands[1], &number) || number != 1 ||
        opcode_of(function, half->operands[0]) != OP_ADD)
        return false;
    const ValueId *outer = value_at(function, half->operands[0])->operands;
    const bool is_nested_right = opcode_of(function, outer[1]) == OP_ADD;
    const Value *inner = value_at(function, outer[is_nested_right]);
    if (inner->opcode != OP_ADD)
        return false;
    const ValueId terms[] = {inner->operands[0], inner->operands[1], outer[!is_nested_right]};
    ValueId sides[COUNT_OF(terms)];
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        const Value *term = value_at(function, terms[i]);
        if (term->opcode == OP_ZEXT && lane_width(function, term->operands[0]) == 8 * result->lane)
            sides[count++] = term->operands[0];
        else if (!ehc_is_splat(function, terms[i], &number) || number != 1)
            return false;
    }
    if (count != 2)
        return false;
    const Vector right = ehc_vector_of(selector, sides[1]);
    *result = ehc_sse_on_parts(selector, for_lanes(X_PAVGB, 1, right.lane),
                               ehc_vector_of(selector, sides[0]), right);
    return true;
}

/* A word from further up in each lane. If that is the upper half of a product of words, pmulh
 * gives it. Otherwise it goes to the top, and comes down with a sign, which a packing keeps. */
static bool take_upper_word(Selector *selector, ValueId id, Vector *result)
{
    const Value *shift = value_of(selector, id);
    uint64_t amount;
    if (result->lane != 2 || lane_width(selector->function, id) != 32 ||
        (shift->opcode != OP_LSHR && shift->opcode != OP_ASHR) ||
        !ehc_is_splat(selector->function, shift->operands[1], &amount) || amount > 16)
        return false;
    const ValueId whole = shift->operands[0];
    if (amount == 16 && ehc_multiply_high_words(selector, value_of(selector, whole), result))
        return true;
    Vector words = ehc_vector_of(selector, whole);
    words = ehc_shift_vector(selector, OP_SHL, words, 16 - (uint32_t)amount);
    words = ehc_shift_vector(selector, OP_ASHR, words, 16);
    *result = ehc_pack_lanes(selector, X_PACKSSDW, &words);
    return true;
}

/* What is limited to a range just before a packing that does the same. */
static ValueId before_clamping(const Function *function, ValueId id, int64_t least, int64_t most)
{
    for (int ends = 2; ends > 0; ends--) {
        const Value *call = value_at(function, id);
        const Intrinsic intrinsic = ehc_called_intrinsic(function, call);
        if (intrinsic != INTRINSIC_SMIN && intrinsic != INTRINSIC_SMAX &&
            intrinsic != INTRINSIC_UMIN)
            return id;
        const ValueId *sides = call->operands + CALL_ARGUMENTS;
        const uint32_t width = lane_width(function, id);
        uint64_t limit;
        if (!ehc_is_splat(function, sides[1], &limit) ||
            sign_extend(limit, width) != (intrinsic == INTRINSIC_SMAX ? least : most) ||
            (intrinsic == INTRINSIC_UMIN && ehc_unsigned_bits(function, sides[0]) == width))
            return id;
        id = sides[0];
    }
    return id;
}

static Vector narrow(Selector *selector, ValueId id, uint32_t lane)
{
    const Function *function = selector->function;
    const TypeId type = value_of(selector, id)->type;
    Vector result = empty_vector(lane, lane_count(selector->module, type));
    if (take_average(selector, id, &result) || take_upper_word(selector, id, &result))
        return result;
    const uint32_t bits = ehc_unsigned_bits(function, id);
    const bool is_signed = lane > 1 || bits > 8;
    if (lane_width(function, id) == 64 || (is_signed && ehc_signed_bits(function, id) > 8 * lane))
        return ehc_truncate_lanes(selector, ehc_vector_of(selector, id), lane, bits);
    const int64_t most = is_signed ? (int64_t)sign_of_lane(lane) - 1 : UINT8_MAX;
    id = before_clamping(function, id, is_signed ? -most - 1 : 0, most);
    return ehc_saturate_lanes(selector, ehc_vector_of(selector, id), lane, is_signed);
}

/* Every second or fourth lane, made as wide as that step, is already in its place.
 *
 *   r0 g0 b0 a0 r1 g1 b1 a1   shift left by 16, and right by 24   g0 0 0 0 g1 0 0 0 */
static bool widen_in_place(Selector *selector, const Value *shuffle, Extension extension,
                           Vector *result)
{
    if (shuffle->opcode != OP_SHUFFLEVECTOR || result->lane > 4 ||
        width_of(selector, shuffle->operands[0]) != 8 * result->lane * result->count)
        return false;
    const Value *indices = value_of(selector, shuffle->operands[2]);
    const uint32_t width = lane_width(selector->function, shuffle->operands[0]);
    const uint32_t step = 8 * result->lane / width;
    const uint64_t first =
        indices->operand_count ? value_of(selector, indices->operands[0])->bits : step;
    for (uint32_t i = 0; i < result->count; i++)
        if (first >= step ||
            !is_integer_equal(selector->function, indices->operands[i], first + (uint64_t)i * step))
            return false;
    memcpy(result->parts, ehc_vector_of(selector, shuffle->operands[0]).parts,
           sizeof result->parts);
    *result = ehc_shift_vector(selector, OP_SHL, *result, width * (step - 1 - (uint32_t)first));
    *result = ehc_shift_vector(selector, extension == SIGN_EXTEND ? OP_ASHR : OP_LSHR, *result,
                               width * (step - 1));
    return true;
}

Vector ehc_resize_vector(Selector *selector, ValueId id, Extension extension, uint32_t lane)
{
    const Value *value = value_of(selector, id);
    if (is_mask_type(selector->module, value->type)) {
        Vector mask = ehc_mask_of(selector, id, lane);
        FOR_EACH_PART (i, mask)
            if (extension == ZERO_EXTEND)
                mask.parts[i] =
                    ehc_sse(selector, X_PAND, mask.parts[i], ehc_xmm_splat(selector, lane, 1));
        return mask;
    }
    const uint32_t given = lane_size(selector->module, value->type);
    if (given >= lane)
        return given == lane ? ehc_vector_of(selector, id) : narrow(selector, id, lane);
    Vector result = empty_vector(lane, lane_count(selector->module, value->type));
    return widen_in_place(selector, value, extension, &result)
               ? result
               : ehc_extend_lanes(selector, ehc_vector_of(selector, id), extension, lane);
}
