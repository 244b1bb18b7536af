/* Expanding the intrinsics that count or move bits. An integer of any width is cut into pieces of
 * a width that the machine has instructions for; the last piece is filled up with zeros. */
#include "transforms/legalise/expansion.h"

static TypeId piece_type(const Expansion *call)
{
    return fits_in_bits(call->type, 32) ? TYPE_I32 : word_type(call->builder.function->module);
}

static ValueId piece_at(const Expansion *call, uint32_t position)
{
    return resize(call, piece_type(call),
                  apply_number(call, OP_LSHR, call->arguments[0], position));
}

/* How far the top of a piece lies below the top of the whole; negative for a partial last piece. */
static int64_t room_above(const Expansion *call, uint32_t position)
{
    return (int64_t)call->type - position - piece_type(call);
}

static ValueId count_zeros(const Expansion *call)
{
    const bool is_leading = call->intrinsic == INTRINSIC_CTLZ;
    const TypeId unit = piece_type(call);
    const uint32_t pieces = (call->type + unit - 1) / unit;
    ValueId count = number(call, unit, call->type);
    /* The piece nearest to the end that is counted from comes last, and so has the last word. */
    for (uint32_t i = 0; i < pieces; i++) {
        const uint32_t position = unit * (is_leading ? i : pieces - 1 - i);
        const ValueId arguments[] = {piece_at(call, position), number(call, TYPE_I1, 0)};
        const ValueId within = ehc_call_intrinsic(call, call->intrinsic, unit, arguments, 2);
        const ValueId total =
            apply_number(call, OP_ADD, within, is_leading ? room_above(call, position) : position);
        count = is_leading && i == 0
                    ? total
                    : choose(call, test_zero(call, ICMP_NE, arguments[0]), total, count);
    }
    return resize(call, call->type, count);
}

/* Alternate groups of 1, 2 and 4 bits. */
static const int64_t low_groups[] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F};

static ValueId even_groups(const Expansion *call, ValueId value, uint32_t step)
{
    return apply_number(call, OP_AND, value, low_groups[step]);
}

static ValueId odd_groups(const Expansion *call, ValueId value, uint32_t step)
{
    return even_groups(call, apply_number(call, OP_LSHR, value, (int64_t)1 << step), step);
}

/* Adds neighbouring groups until each byte holds its own count; a multiplication sums the bytes. */
static ValueId count_ones(const Expansion *call)
{
    const TypeId unit = piece_type(call);
    ValueId total = NO_VALUE;
    for (uint32_t position = 0; position < call->type; position += unit) {
        ValueId sums = piece_at(call, position);
        for (uint32_t step = 0; step < COUNT_OF(low_groups); step++) {
            const ValueId even = even_groups(call, sums, step);
            sums = apply(call, OP_ADD, even, odd_groups(call, sums, step));
        }
        sums = apply_number(call, OP_MUL, sums, 0x0101010101010101);
        sums = apply_number(call, OP_LSHR, sums, unit - 8);
        total = position == 0 ? sums : apply(call, OP_ADD, total, sums);
    }
    return resize(call, call->type, total);
}

static ValueId reverse_within_bytes(const Expansion *call, ValueId value)
{
    for (uint32_t step = 0; step < COUNT_OF(low_groups); step++) {
        const ValueId even = even_groups(call, value, step);
        const ValueId raised = apply_number(call, OP_SHL, even, (int64_t)1 << step);
        value = apply(call, OP_OR, raised, odd_groups(call, value, step));
    }
    return value;
}

static ValueId reverse(const Expansion *call)
{
    const TypeId unit = piece_type(call);
    ValueId whole = NO_VALUE;
    for (uint32_t position = 0; position < call->type; position += unit) {
        ValueId piece = piece_at(call, position);
        piece = ehc_call_intrinsic(call, INTRINSIC_BSWAP, unit, &piece, 1);
        if (call->intrinsic == INTRINSIC_BITREVERSE)
            piece = reverse_within_bytes(call, piece);
        const int64_t room = room_above(call, position);
        piece = resize(call, call->type, apply_number(call, OP_LSHR, piece, MAX(-room, 0)));
        piece = apply_number(call, OP_SHL, piece, MAX(room, 0));
        whole = position == 0 ? piece : apply(call, OP_OR, whole, piece);
    }
    return whole;
}

/* The other half moves by width - count, in two steps, as a shift by the width is undefined. */
static ValueId funnel_shift(const Expansion *call)
{
    const bool is_left = call->intrinsic == INTRINSIC_FSHL;
    const uint32_t width = lane_width(call->builder.function, call->arguments[0]);
    const ValueId kept = call->arguments[is_left ? 0 : 1];
    if (width == 1)
        return kept;
    const ValueId count = is_power_of_two(width)
                              ? apply_number(call, OP_AND, call->arguments[2], width - 1)
                              : apply_number(call, OP_UREM, call->arguments[2], width);
    const ValueId rest = apply(call, OP_SUB, number(call, call->type, width - 1), count);
    const Opcode back = is_left ? OP_LSHR : OP_SHL;
    const ValueId other = apply_number(call, back, call->arguments[is_left ? 1 : 0], 1);
    const ValueId shifted_in = apply(call, back, other, rest);
    return apply(call, OP_OR, apply(call, is_left ? OP_SHL : OP_LSHR, kept, count), shifted_in);
}

/* CRC-32C, a bit at a time. The processors that have only SSE2 lack the instruction. */
static ValueId update_checksum(const Expansion *call)
{
    const TypeId data = type_in(call, call->arguments[1]);
    if (is_wider_than(data, 64) || is_narrower_than(call->type, MAX(integer_width(data), 32U)))
        return NO_VALUE;
    ValueId rest = apply_number(call, OP_AND, call->arguments[0], UINT32_MAX);
    rest = apply(call, OP_XOR, rest, resize(call, call->type, call->arguments[1]));
    for (uint32_t i = 0; i < data; i++) {
        const ValueId mask = convert(call, OP_SEXT, call->type, resize(call, TYPE_I1, rest));
        const ValueId divisor = apply_number(call, OP_AND, mask, 0x82F63B78);
        rest = apply(call, OP_XOR, apply_number(call, OP_LSHR, rest, 1), divisor);
    }
    return rest;
}

ValueId ehc_expand_bits(const Expansion *call)
{
    switch (call->intrinsic) {
    case INTRINSIC_CTLZ:
    case INTRINSIC_CTTZ:
        return count_zeros(call);
    case INTRINSIC_CRC32:
        return update_checksum(call);
    case INTRINSIC_CTPOP:
        return count_ones(call);
    case INTRINSIC_BSWAP:
    case INTRINSIC_BITREVERSE:
        return reverse(call);
    case INTRINSIC_FSHL:
    case INTRINSIC_FSHR:
        return funnel_shift(call);
    default:
        return NO_VALUE;
    }
}
