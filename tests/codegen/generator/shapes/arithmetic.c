/* The instructions that work on each lane by itself, and bit casts. */
#include <math.h>

#include "tests/codegen/generator/shapes/terms.h"

static Term integer_operation(Program *program, Term left)
{
    static const char *const opcodes[] = {"add", "sub", "mul", "and", "or", "xor"};
    static const char *const shifts[] = {"shl", "lshr", "ashr"};
    if (below(program, 5) < 3) {
        const Term right = operand(program, left.shape);
        return apply(program, ANY(program, opcodes), left, right);
    }
    const Term amount = anywhere(program, literal_below(program, left.shape, left.shape.width));
    return apply(program, ANY(program, shifts), left, amount);
}

static Term real_operation(Program *program, Term left)
{
    static const char *const opcodes[] = {"fadd", "fsub", "fmul", "fdiv", "frem"};
    if (below(program, 6) == 0)
        return term(program, left.shape, "fneg %s", typed(program, left));
    const Term right = operand(program, left.shape);
    return apply(program, ANY(program, opcodes), left, right);
}

static Term pointer_operation(Program *program, Term left)
{
    const Term offset = anywhere(program, literal_below(program, integers_like(left.shape, 8), 99));
    return term(program, left.shape, "getelementptr i16, %s, %s", typed(program, left),
                typed(program, offset));
}

Term any_operation(Program *program, Term left)
{
    if (left.shape.kind == POINTER_LANE)
        return pointer_operation(program, left);
    return left.shape.kind == REAL_LANE ? real_operation(program, left)
                                        : integer_operation(program, left);
}

void step_arithmetic(Program *program, Shape shape)
{
    Term value = operand(program, shape);
    for (uint32_t count = 1 + below(program, 3); count > 0; count--)
        value = any_operation(program, value);
    if (below(program, 6) == 0)
        value = copy_of(program, value);
    keep(program, value);
}

/* Neither a division by zero nor one of the least number by -1 is defined. */
void step_division(Program *program, Shape shape)
{
    static const char *const opcodes[] = {"udiv", "urem", "sdiv", "srem"};
    const Term zero = splat(program, shape, "0");
    Term dividend = operand(program, shape);
    Term divisor = operand(program, shape);
    divisor =
        pick(program, test(program, "icmp eq", divisor, zero), splat(program, shape, "1"), divisor);
    if (shape.width > 8 && below(program, 5) == 0)
        divisor = splat(program, shape, below(program, 2) ? "10" : "64");
    const char *opcode = ANY(program, opcodes);
    if (opcode[0] == 's') {
        const Term is_least = test(program, "icmp eq", dividend, least_signed(program, shape));
        const Term is_minus_one = test(program, "icmp eq", divisor, splat(program, shape, "-1"));
        dividend = pick(program, apply(program, "and", is_least, is_minus_one), zero, dividend);
    }
    keep(program, apply(program, opcode, dividend, divisor));
}

static const char *any_comparison(Program *program, Shape shape)
{
    static const char *const of_reals[] = {"false", "oeq", "ogt", "oge", "olt", "ole",
                                           "one",   "ord", "uno", "ueq", "ugt", "uge",
                                           "ult",   "ule", "une", "true"};
    static const char *const of_integers[] = {"eq",  "ne",  "ult", "ule", "ugt",
                                              "uge", "slt", "sle", "sgt", "sge"};
    if (shape.kind == REAL_LANE)
        return text(program, "fcmp %s", ANY(program, of_reals));
    return text(program, "icmp %s", ANY(program, of_integers));
}

/* Something that differs from the value in one bit of each lane, or not at all. */
static Term close_to(Program *program, Term value)
{
    const Shape shape = value.shape;
    const Term bit = anywhere(program, literal_below(program, shape, 2));
    const Term place = literal_below(program, shape, shape.width);
    return apply(program, "xor", value, apply(program, "shl", bit, place));
}

void step_comparison(Program *program, Shape shape)
{
    const Term left = operand(program, shape);
    const bool is_close = shape.kind == INTEGER_LANE && below(program, 2);
    const Term right = is_close ? close_to(program, left) : operand(program, shape);
    const Term condition =
        keep(program, test(program, any_comparison(program, shape), left, right));
    keep(program, pick(program, condition, left, operand(program, shape)));
    if (!shape.lanes)
        return;
    keep(program, bit_cast(program, condition, integer_shape(shape.lanes)));
    keep(program, pick(program, operand(program, integer_shape(1)), left, right));
}

Term within(Program *program, Term real, double limit)
{
    const Term is_below = test(program, "fcmp olt", real, real_splat(program, real.shape, limit));
    const Term is_above = test(program, "fcmp ogt", real, real_splat(program, real.shape, -limit));
    return pick(program, apply(program, "and", is_below, is_above), real,
                real_splat(program, real.shape, 0));
}

static Term real_to_integer(Program *program, Term real, Shape shape)
{
    if (below(program, 2))
        return convert(program, "fptosi", within(program, real, ldexp(1, (int)shape.width - 1)),
                       shape);
    const Term is_negative = test(program, "fcmp olt", real, real_splat(program, real.shape, 0));
    const Term negated = term(program, real.shape, "fneg %s", typed(program, real));
    const Term magnitude = pick(program, is_negative, negated, real);
    return convert(program, "fptoui", within(program, magnitude, ldexp(1, (int)shape.width)),
                   shape);
}

static void cast_integer(Program *program, Shape shape)
{
    const Term value = operand(program, shape);
    const Shape other = any_lanes_like(program, shape, INTEGER_LANE);
    const char *extension = below(program, 2) ? "zext" : "sext";
    if (other.width != shape.width)
        keep(program,
             convert(program, other.width < shape.width ? "trunc" : extension, value, other));
    const Shape reals = any_lanes_like(program, shape, REAL_LANE);
    keep(program, integer_to_real(program, below(program, 2), value, reals));
    keep(program, real_to_integer(program, operand(program, reals), shape));
    if (shape.width < 64)
        return;
    const Shape pointers = any_lanes_like(program, shape, POINTER_LANE);
    const Term address = convert(program, "ptrtoint", operand(program, pointers), shape);
    keep(program, convert(program, "inttoptr", address, pointers));
}

void step_cast(Program *program, Shape shape)
{
    if (shape.kind == INTEGER_LANE) {
        cast_integer(program, shape);
        return;
    }
    const Shape other = {REAL_LANE, 96 - shape.width, shape.lanes};
    const char *opcode = shape.width == 32 ? "fpext" : "fptrunc";
    keep(program, convert(program, opcode, operand(program, shape), other));
}

static Shape any_shape_of_size(Program *program, uint32_t bits)
{
    for (uint32_t tries = 0; tries < 8; tries++) {
        const Shape shape = any_vector(program, below(program, 3) ? INTEGER_LANE : REAL_LANE);
        if (bits == shape.width && below(program, 2))
            return lane_of(shape);
        if (bits % shape.width == 0 && bits / shape.width <= 128)
            return with_lanes(shape, bits / shape.width);
    }
    return integer_shape(bits);
}

void step_bit_cast(Program *program, Shape shape)
{
    const Shape other = below(program, 4) ? any_shape_of_size(program, bit_count(shape))
                                          : integer_shape(bit_count(shape));
    keep(program, bit_cast(program, operand(program, shape), other));
    keep(program, bit_cast(program, operand(program, other), shape));
}
