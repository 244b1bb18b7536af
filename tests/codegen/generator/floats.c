/* Floating-point arithmetic, comparisons and conversions. */
#include <math.h>

#include "tests/codegen/generator/program.h"

enum { ROUNDS = 36 };

static void write_operation(Program *program, Operation operation, Type type)
{
    begin_case(program);
    for (uint32_t i = 0; i < 2 * ROUNDS; i++) {
        const Value left = any_operand(program, type);
        const Value right = any_operand(program, type);
        expect(program, binary(program, operation, left, right));
        if (i % 4 == 0)
            expect(program, left);
    }
    end_case(program);
}

/* A select of the compared values tempts a selector to use minss, which is particular about NaN
 * and the sign of zero. */
static void write_comparison(Program *program, uint32_t predicate, Type type)
{
    static const double pairs[][2] = {{1, 2}, {2, 1}, {1, 1}, {NAN, 1}, {1, NAN}, {0.0, -0.0}};
    begin_case(program);
    for (uint32_t i = 0; i < 2 * ROUNDS; i++) {
        const double *pair = pairs[i % COUNT(pairs)];
        const Value left = place_anywhere(program, real_constant(type, pair[0]));
        const Value right = place_anywhere(program, real_constant(type, pair[1]));
        const Value condition = compare(program, predicate, left, right);
        const uint32_t use = i / COUNT(pairs) % 6;
        if (use < 2)
            expect(program, choose(program, condition, use ? left : right, use ? right : left));
        else
            expect_condition(program, condition);
    }
    end_case(program);
}

static void check_intrinsic(Program *program, const char *name, Value value, double real)
{
    const char *t = type_name(value.type);
    const Value result = fresh(program, value.type, real_constant(value.type, real).bits);
    emit(program, "  %s = call %s @llvm.%s.f%u(%s %s)\n", result.name.text, t, name,
         width_of(value.type), t, value.name.text);
    expect(program, result);
}

static void write_unary(Program *program, Type type)
{
    const char *t = type_name(type);
    emit(program, "declare %s @llvm.sqrt.f%u(%s)\n", t, width_of(type), t);
    emit(program, "declare %s @llvm.fabs.f%u(%s)\n", t, width_of(type), t);
    begin_case(program);
    for (uint32_t i = 0; i < ROUNDS; i++) {
        Value value = any_operand(program, type);
        const Value negated = fresh(program, type, real_constant(type, -real_value(value)).bits);
        emit(program, "  %s = fneg %s %s\n", negated.name.text, t, value.name.text);
        expect(program, negated);
        value = any_operand(program, type);
        check_intrinsic(program, "sqrt", value, sqrt(real_value(value)));
        value = any_operand(program, type);
        check_intrinsic(program, "fabs", value, fabs(real_value(value)));
        value = any_operand(program, type);
        expect(program, type == FLOAT ? cast(program, FPEXT, value, DOUBLE)
                                      : cast(program, FPTRUNC, value, FLOAT));
        expect(program, cast(program, BITCAST, any_operand(program, width_of(type)), type));
    }
    end_case(program);
}

/* Just beside half way between two floats, where rounding twice gives the wrong one. */
static Value near_tie(Program *program, Type integer, Type real)
{
    const uint32_t digits = real == FLOAT ? 24 : 53;
    const uint32_t top = integer - 1 - below(program, 2);
    if (integer < digits + 2)
        return any_constant(program, integer);
    return constant(integer,
                    ((Bits)1 << top) + ((Bits)1 << (top - digits)) + below(program, 3) - 1);
}

static void write_conversions(Program *program, Type integer, Type real, bool is_signed)
{
    const double limit = ldexp(1, (int)integer - is_signed);
    begin_case(program);
    for (uint32_t i = 0; i < ROUNDS; i++) {
        Value number = i % 3 ? any_constant(program, integer) : near_tie(program, integer, real);
        number = place_anywhere(program, number);
        const Value converted = cast(program, is_signed ? SITOFP : UITOFP, number, real);
        expect(program, converted);
        if (isinf(real_value(converted)))
            continue;
        const double fraction = 0.75 * ((double)below(program, 3) - 1);
        const Value source = real_constant(real, real_value(converted) + fraction);
        const double whole = trunc(real_value(source));
        if (whole < limit && whole >= (is_signed ? -limit : 0))
            expect(program, cast(program, is_signed ? FPTOSI : FPTOUI,
                                 place_anywhere(program, source), integer));
    }
    end_case(program);
}

void write_floats(Program *program)
{
    for (Type type = FLOAT; type <= DOUBLE; type++) {
        for (Operation operation = FADD; operation <= FREM; operation++)
            write_operation(program, operation, type);
        for (uint32_t predicate = 0; predicate < FLOAT_PREDICATES; predicate++)
            write_comparison(program, predicate, type);
        write_unary(program, type);
        for (const Type *integer = integer_types; integer < integer_types + COUNT(integer_types);
             integer++) {
            write_conversions(program, *integer, type, false);
            write_conversions(program, *integer, type, true);
        }
    }
}
