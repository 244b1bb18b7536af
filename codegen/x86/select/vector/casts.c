/* Casts of each lane: between integers and floats, and to masks. */
#include "codegen/x86/select/vector/vector.h"

enum { HIGH_HALF = 0xEE };

static Vector truncate_to_mask(Selector *selector, Vector source)
{
    source = ehc_truncate_lanes(selector, source, MIN(source.lane, 4), 32);
    const Operand one = ehc_xmm_splat(selector, source.lane, 1);
    FOR_EACH_PART (i, source)
        source.parts[i] = ehc_sse(selector, for_lanes(X_PCMPEQB, 1, source.lane),
                                  ehc_sse(selector, X_PAND, source.parts[i], one), one);
    return ehc_resize_mask(selector, source, PACKED_SIZE / source.count);
}

/* One that widens reads only a low half, and one that narrows writes only that. */
static Vector convert(Selector *selector, MachineOpcode opcode, Vector source, uint32_t lane)
{
    Vector result = empty_vector(lane, source.count);
    if (lane > source.lane) {
        FOR_EACH_PART (i, result) {
            const Operand whole = source.parts[i / 2];
            result.parts[i] = ehc_sse_unary(
                selector, opcode,
                i % 2 ? ehc_sse_unary(selector, X_PSHUFD, whole, HIGH_HALF) : whole, 0);
        }
        return result;
    }
    FOR_EACH_PART (i, source)
        source.parts[i] = ehc_sse_unary(selector, opcode, source.parts[i], 0);
    if (lane < source.lane && part_count(&source) > 1)
        return ehc_pack_lanes(selector, X_PUNPCKLQDQ, &source);
    source.lane = lane;
    return source;
}

static Operand real_splat(Selector *selector, uint32_t lane, double real)
{
    return ehc_xmm_splat(selector, lane, bits_of_real(lane == 4 ? TYPE_FLOAT : TYPE_DOUBLE, real));
}

/* The conversions have a sign. Without one, a number goes in two halves, whose sum rounds once. */
static Vector from_integers(Selector *selector, const Value *cast, uint32_t lane)
{
    const MachineOpcode opcode = for_lanes(X_CVTDQ2PS, 4, lane);
    const bool is_signed = cast->opcode == OP_SITOFP;
    Vector low =
        ehc_resize_vector(selector, cast->operands[0], is_signed ? SIGN_EXTEND : ZERO_EXTEND, 4);
    if (is_signed || ehc_unsigned_bits(selector->function, cast->operands[0]) < 32)
        return convert(selector, opcode, low, lane);
    const Vector high =
        convert(selector, opcode, ehc_shift_vector(selector, OP_LSHR, low, 16), lane);
    FOR_EACH_PART (i, low)
        low.parts[i] =
            ehc_sse(selector, X_PAND, low.parts[i], ehc_xmm_splat(selector, 4, UINT16_MAX));
    low = convert(selector, opcode, low, lane);
    const Operand scale = real_splat(selector, lane, 0x1p16);
    FOR_EACH_PART (i, low)
        low.parts[i] =
            ehc_compute_lanes(selector, OP_FADD, lane, low.parts[i],
                              ehc_compute_lanes(selector, OP_FMUL, lane, high.parts[i], scale));
    return low;
}

/* From 2^31 on the conversion gives just the top bit, and the rest is converted by itself. */
static Vector add_large_numbers(Selector *selector, Vector whole, Vector reals)
{
    FOR_EACH_PART (i, reals)
        reals.parts[i] = ehc_compute_lanes(selector, OP_FSUB, reals.lane, reals.parts[i],
                                           real_splat(selector, reals.lane, 0x1p31));
    const Vector rest = convert(selector, for_lanes(X_CVTTPS2DQ, 4, reals.lane), reals, 4);
    FOR_EACH_PART (i, whole) {
        const Operand is_large = ehc_sse_shift(selector, X_PSRAD, whole.parts[i], 31);
        whole.parts[i] = ehc_sse(selector, X_POR, whole.parts[i],
                                 ehc_sse(selector, X_PAND, rest.parts[i], is_large));
    }
    return whole;
}

/* A number that does not fit is poison, so it may as well saturate. */
static Vector to_integers(Selector *selector, const Value *cast, uint32_t lane)
{
    const Vector reals = ehc_vector_of(selector, cast->operands[0]);
    const Vector whole = convert(selector, for_lanes(X_CVTTPS2DQ, 4, reals.lane), reals, 4);
    const bool is_signed = cast->opcode == OP_FPTOSI;
    if (lane == 4)
        return is_signed ? whole : add_large_numbers(selector, whole, reals);
    return lane == 1 || is_signed ? ehc_saturate_lanes(selector, whole, lane, is_signed)
                                  : ehc_truncate_lanes(selector, whole, lane, 32);
}

Vector ehc_cast_vector(Selector *selector, const Value *cast)
{
    const ValueId id = cast->operands[0];
    const uint32_t from = lane_size(selector->module, value_of(selector, id)->type);
    const Vector result = shaped_as(selector, cast->type);
    switch ((Opcode)cast->opcode) {
    case OP_SITOFP:
    case OP_UITOFP:
        return from_integers(selector, cast, result.lane);
    case OP_FPTOSI:
    case OP_FPTOUI:
        return to_integers(selector, cast, result.lane);
    case OP_FPEXT:
    case OP_FPTRUNC:
        return convert(selector, for_lanes(X_CVTPS2PD, 4, from), ehc_vector_of(selector, id),
                       result.lane);
    default:
        if (is_mask_type(selector->module, cast->type))
            return truncate_to_mask(selector, ehc_vector_of(selector, id));
        return ehc_resize_vector(selector, id, cast->opcode == OP_SEXT ? SIGN_EXTEND : ZERO_EXTEND,
                                 result.lane);
    }
}
