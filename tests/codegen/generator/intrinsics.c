/* The integer intrinsics, whether the processor has an instruction for them or not. */
#include "tests/codegen/generator/program.h"

enum { ROUNDS = 12 };

typedef enum { CTPOP, CTLZ, CTTZ, BSWAP, BITREVERSE, ABS, UNARY_COUNT } Unary;

static Bits unary_result(Unary unary, Value value)
{
    Bits results[UNARY_COUNT] = {[CTLZ] = value.type, [CTTZ] = value.type};
    for (uint32_t bit = 0; bit < value.type; bit++) {
        if (!(value.bits >> bit & 1))
            continue;
        if (results[CTPOP]++ == 0)
            results[CTTZ] = bit;
        results[CTLZ] = value.type - 1 - bit;
        results[BITREVERSE] |= (Bits)1 << (value.type - 1 - bit);
        results[BSWAP] |= (Bits)1 << ((value.type - 1 - bit) ^ 7);
    }
    results[ABS] = signed_value(value) < 0 ? -value.bits : value.bits;
    return results[unary];
}

static void write_unary(Program *program, Unary unary, Type type)
{
    static const char *const names[] = {"ctpop", "ctlz", "cttz", "bswap", "bitreverse", "abs"};
    const bool has_flag = unary == CTLZ || unary == CTTZ || unary == ABS;
    const char *t = type_name(type);
    emit(program, "declare %s @llvm.%s.%s(%s%s)\n", t, names[unary], t, t, has_flag ? ", i1" : "");
    begin_case(program);
    for (uint32_t i = 0; i < ROUNDS; i++) {
        const Value value = i < PLACEMENTS ? place(program, constant(type, 0), (Placement)i)
                                           : any_operand(program, type);
        const Value result = fresh(program, type, unary_result(unary, value));
        const bool may_exclude_zero = unary != ABS && value.bits != 0 && i % 2;
        const char *flag = may_exclude_zero ? ", i1 true" : ", i1 false";
        emit(program, "  %s = call %s @llvm.%s.%s(%s %s%s)\n", result.name.text, t, names[unary], t,
             t, value.name.text, has_flag ? flag : "");
        expect(program, result);
    }
    end_case(program);
}

static void write_funnel_shift(Program *program, char direction, Type type)
{
    const char *t = type_name(type);
    emit(program, "declare %s @llvm.fsh%c.%s(%s, %s, %s)\n", t, direction, t, t, t, t);
    begin_case(program);
    for (uint32_t i = 0; i < 2 * ROUNDS; i++) {
        const Value high = any_operand(program, type);
        const Value low = i % 2 ? high : any_operand(program, type);
        const Value amount = any_operand(program, type);
        const uint32_t count = (uint32_t)(amount.bits % type);
        const uint32_t up = direction == 'l' ? count : type - count;
        const Bits bits = up == 0      ? high.bits
                          : up == type ? low.bits
                                       : high.bits << up | low.bits >> (type - up);
        const Value result = fresh(program, type, bits);
        emit(program, "  %s = call %s @llvm.fsh%c.%s(%s %s, %s %s, %s %s)\n", result.name.text, t,
             direction, t, t, high.name.text, t, low.name.text, t, amount.name.text);
        expect(program, result);
    }
    end_case(program);
}

static void write_extreme(Program *program, const char *name, Predicate predicate, Type type)
{
    const char *t = type_name(type);
    emit(program, "declare %s @llvm.%s.%s(%s, %s)\n", t, name, t, t, t);
    begin_case(program);
    for (uint32_t i = 0; i < ROUNDS; i++) {
        const Value left = any_operand(program, type);
        const Value right = any_operand(program, type);
        program->is_silent = true;
        const Value result = choose(program, compare(program, predicate, left, right), left, right);
        program->is_silent = false;
        emit(program, "  %s = call %s @llvm.%s.%s(%s %s, %s %s)\n", result.name.text, t, name, t, t,
             left.name.text, t, right.name.text);
        expect(program, result);
    }
    end_case(program);
}

static void write_overflow(Program *program, Cast extension, Operation operation, Type type)
{
    static const char *const operations[] = {"add", "sub", "mul"};
    const char *t = type_name(type);
    const Name callee = name_of("{%s, i1} @llvm.%c%s.with.overflow.%s", t,
                                extension == SEXT ? 's' : 'u', operations[operation], t);
    emit(program, "declare %s(%s, %s)\n", callee.text, t, t);
    begin_case(program);
    for (uint32_t i = 0; i < 2 * ROUNDS; i++) {
        const Value left = any_operand(program, type);
        const Value right = any_operand(program, type);
        program->is_silent = true;
        const Value wide_left = cast(program, extension, left, 128);
        const Value exact =
            binary(program, operation, wide_left, cast(program, extension, right, 128));
        const Value result = cast(program, TRUNC, exact, type);
        const Value overflows = compare(program, NE, exact, cast(program, extension, result, 128));
        program->is_silent = false;
        emit(program, "  %%pair%u = call %s(%s %s, %s %s)\n", i, callee.text, t, left.name.text, t,
             right.name.text);
        emit(program, "  %s = extractvalue {%s, i1} %%pair%u, 0\n", result.name.text, t, i);
        emit(program, "  %s = extractvalue {%s, i1} %%pair%u, 1\n", overflows.name.text, t, i);
        expect_condition(program, overflows);
        expect(program, result);
    }
    end_case(program);
}

void write_intrinsics(Program *program)
{
    for (uint32_t i = 0; i < COUNT(integer_types); i++) {
        const Type type = integer_types[i];
        for (Unary unary = CTPOP; unary < UNARY_COUNT; unary++)
            if (unary != BSWAP || type % 16 == 0)
                write_unary(program, unary, type);
        write_funnel_shift(program, 'l', type);
        write_funnel_shift(program, 'r', type);
        write_extreme(program, "umin", ULT, type);
        write_extreme(program, "umax", UGT, type);
        write_extreme(program, "smin", SLT, type);
        write_extreme(program, "smax", SGT, type);
        for (Operation operation = ADD; operation <= MUL && type <= 64; operation++) {
            write_overflow(program, ZEXT, operation, type);
            write_overflow(program, SEXT, operation, type);
        }
    }
}
