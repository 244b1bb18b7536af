/* lli 22 crashes on a few operations, and gets a few wrong. Its program has their definitions, in
 * plainer instructions. Those get names of their own, so that all other names stay the same:
 *
 *     %v7 = bitcast <2 x i3> %v6 to i6        ; for ehc
 *
 *     %d0 = extractelement <2 x i3> %v6, i32 0   ; for lli
 *     ...
 *     %v7 = freeze i6 %d7 */
#include <float.h>
#include <math.h>

#include "tests/codegen/generator/shapes/terms.h"

static void begin_definition(Program *program)
{
    program->scope->is_in_definition = true;
}

static Term end_definition(Program *program, Term result)
{
    program->scope->is_in_definition = false;
    return copy_of(program, result);
}

bool is_hard_for_lli(const Program *program, Shape shape)
{
    const bool is_usual = shape.width >= 8 && (shape.width & (shape.width - 1)) == 0;
    return program->is_host && shape.lanes > 0 && !is_usual;
}

static Term convert_if_needed(Program *program, const char *opcode, Term value, Shape shape)
{
    const bool is_needed = value.shape.width != shape.width || value.shape.kind != shape.kind;
    return is_needed ? convert(program, opcode, value, shape) : value;
}

/* Lane 0 has the lowest bits. */
static Term join_lanes(Program *program, Term value)
{
    const Shape whole = integer_shape(bit_count(value.shape));
    Term bits = {whole, "0"};
    for (uint32_t i = 0; i < lane_count(value.shape); i++) {
        Term lane = value.shape.lanes ? lane_at(program, value, i) : value;
        lane = convert_if_needed(program, "bitcast", lane, integer_shape(lane.shape.width));
        lane = convert_if_needed(program, "zext", lane, whole);
        lane = apply(program, "shl", lane, number(program, whole, (int64_t)i * value.shape.width));
        bits = apply(program, "or", bits, lane);
    }
    return bits;
}

static Term cut_into_lanes(Program *program, Term bits, Shape shape)
{
    Term result = {shape, "poison"};
    for (uint32_t i = 0; i < lane_count(shape); i++) {
        Term lane =
            apply(program, "lshr", bits, number(program, bits.shape, (int64_t)i * shape.width));
        lane = convert_if_needed(program, "trunc", lane, integer_shape(shape.width));
        lane = convert_if_needed(program, "bitcast", lane, lane_of(shape));
        result = shape.lanes
                     ? with_lane(program, result, lane, number(program, integer_shape(32), i))
                     : lane;
    }
    return result;
}

Term bit_cast(Program *program, Term value, Shape shape)
{
    if (!is_hard_for_lli(program, value.shape) && !is_hard_for_lli(program, shape))
        return convert(program, "bitcast", value, shape);
    begin_definition(program);
    return end_definition(program, cut_into_lanes(program, join_lanes(program, value), shape));
}

/* What is too large for the type becomes an infinity, where lli lets the exponent wrap round. */
Term integer_to_real(Program *program, bool is_signed, Term value, Shape reals)
{
    const char *opcode = is_signed ? "sitofp" : "uitofp";
    const uint32_t range = reals.width == 32 ? FLT_MAX_EXP : DBL_MAX_EXP;
    if (!program->is_host || value.shape.width <= range)
        return convert(program, opcode, value, reals);
    begin_definition(program);
    Term real = convert(program, opcode, value, reals);
    const Term excess =
        apply(program, is_signed ? "ashr" : "lshr", value, number(program, value.shape, range));
    const Term is_high =
        test(program, is_signed ? "icmp sgt" : "icmp ugt", excess, number(program, value.shape, 0));
    real = pick(program, is_high, real_splat(program, reals, (double)INFINITY), real);
    if (is_signed) {
        const Term is_low = test(program, "icmp slt", excess, splat(program, value.shape, "-1"));
        real = pick(program, is_low, real_splat(program, reals, -(double)INFINITY), real);
    }
    return end_definition(program, real);
}

Term saturate_by_hand(Program *program, bool is_signed, Term real, Shape shape)
{
    begin_definition(program);
    const double limit = ldexp(1, (int)shape.width - is_signed);
    const Term least = is_signed ? least_signed(program, shape) : number(program, shape, 0);
    const Term most = apply(program, "xor", least, splat(program, shape, "-1"));
    const Term is_low =
        test(program, "fcmp ole", real, real_splat(program, real.shape, is_signed ? -limit : 0));
    const Term is_high = test(program, "fcmp oge", real, real_splat(program, real.shape, limit));
    const Term inside =
        convert(program, is_signed ? "fptosi" : "fptoui", within(program, real, limit), shape);
    return end_definition(program,
                          pick(program, is_high, most, pick(program, is_low, least, inside)));
}

/* The half that moves out is shifted in two steps, as one by the whole width would be poison. */
Term funnel_by_hand(Program *program, bool is_left, Term high, Term low, Term amount)
{
    begin_definition(program);
    const Shape shape = amount.shape;
    const char *inwards = is_left ? "lshr" : "shl";
    const Term count = apply(program, "urem", amount, number(program, shape, shape.width));
    const Term rest = apply(program, "sub", number(program, shape, shape.width - 1), count);
    const Term stays = apply(program, is_left ? "shl" : "lshr", is_left ? high : low, count);
    const Term moves = apply(program, inwards, is_left ? low : high, number(program, shape, 1));
    return end_definition(program,
                          apply(program, "or", stays, apply(program, inwards, moves, rest)));
}
