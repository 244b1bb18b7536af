/* Every integer operation at every width, with its operands in every place. */
#include "tests/codegen/generator/program.h"

enum { PAIRINGS = PLACEMENTS * PLACEMENTS };

static bool is_defined(Operation operation, Value left, Value right)
{
    const bool overflows = left.bits == ones(left.type - 1) + 1 && signed_value(right) == -1;
    return operation < UDIV || (right.bits != 0 && !(operation >= SDIV && overflows));
}

/* The result is widened either way, since a wrong idea of its upper bits shows only then. */
static void expect_result(Program *program, Value result)
{
    const Type type = result.type > 64 ? 128 : 64;
    expect(program, resize(program, below(program, 2) ? ZEXT : SEXT, result, type));
}

static void check_binary(Program *program, Operation operation, Value left, Value right,
                         uint32_t pairing)
{
    if (!is_defined(operation, left, right))
        return;
    left = place(program, left, (Placement)(pairing / PLACEMENTS));
    right = place(program, right, (Placement)(pairing % PLACEMENTS));
    const Value result = binary(program, operation, left, right);
    if (below(program, 6) == 0)
        expect_condition(program, compare(program, below(program, INTEGER_PREDICATES), result,
                                          constant(result.type, 0)));
    else
        expect_result(program, result);
    if (below(program, 4) == 0)
        expect(program, below(program, 2) ? left : right);
}

static void write_operation(Program *program, Operation operation, Type type)
{
    begin_case(program);
    for (uint32_t i = 0; i < 4 * PAIRINGS; i++) {
        const Value left = any_constant(program, type);
        const Value right = operation >= SHL && operation <= ASHR
                                ? constant(type, below(program, type))
                                : any_constant(program, type);
        check_binary(program, operation, left, right, i % PAIRINGS);
    }
    end_case(program);
}

static void write_comparison(Program *program, Predicate predicate, Type type)
{
    begin_case(program);
    for (uint32_t i = 0; i < 3 * PAIRINGS; i++) {
        Value right = any_constant(program, type);
        const Bits flipped = below(program, 2) ? 0 : (Bits)1 << below(program, type);
        Value left =
            i < PAIRINGS ? any_constant(program, type) : constant(type, right.bits ^ flipped);
        left = place(program, left, (Placement)(i / PLACEMENTS % PLACEMENTS));
        right = place(program, right, (Placement)(i % PLACEMENTS));
        expect_condition(program, compare(program, predicate, left, right));
    }
    end_case(program);
}

static void write_casts(Program *program, Type from)
{
    begin_case(program);
    for (uint32_t to = 0; to < COUNT(integer_types); to++)
        for (uint32_t i = 0; i < 2 * PLACEMENTS; i++) {
            const Value value = place(program, any_constant(program, from), (Placement)(i / 2));
            expect_result(program, resize(program, i % 2 ? ZEXT : SEXT, value, integer_types[to]));
        }
    end_case(program);
}

static void write_pointer_casts(Program *program, Type from)
{
    begin_case(program);
    for (uint32_t i = 0; i < 2 * COUNT(integer_types); i++) {
        const Value value = any_operand(program, from);
        const Value pointer = fresh(program, program->is_x86 ? 32 : 64, value.bits);
        const Value result = fresh(program, integer_types[i / 2], pointer.bits);
        emit(program, "  %s = inttoptr %s %s to ptr\n", pointer.name.text, type_name(from),
             value.name.text);
        emit(program, "  %s = ptrtoint ptr %s to %s\n", result.name.text, pointer.name.text,
             type_name(result.type));
        expect_result(program, result);
    }
    end_case(program);
}

/* Operations that feed each other, as those do that a selector joins into one instruction. */
static void write_expression(Program *program, Type type)
{
    begin_case(program);
    Value value = any_operand(program, type);
    for (uint32_t i = 0; i < 12; i++) {
        const Operation operation = (Operation)below(program, ASHR + 1);
        const Value other = operation >= SHL
                                ? place_anywhere(program, constant(type, below(program, 5) % type))
                                : any_operand(program, type);
        if (below(program, 5) == 0)
            value = choose(program, any_operand(program, 1), value, other);
        else if (operation < SHL && below(program, 2))
            value = binary(program, operation, other, value);
        else
            value = binary(program, operation, value, other);
        if (i % 3 == 2)
            expect_result(program, value);
    }
    end_case(program);
}

static void write_joined_conditions(Program *program, Type type)
{
    begin_case(program);
    Value conditions[2];
    for (uint32_t i = 0; i < COUNT(conditions); i++) {
        const Value left = any_operand(program, type);
        const Value right = any_operand(program, type);
        conditions[i] = compare(program, below(program, INTEGER_PREDICATES), left, right);
    }
    if (below(program, 2))
        conditions[1] = binary(program, XOR, conditions[1], constant(1, 1));
    const Operation operation = (Operation)(AND + below(program, 3));
    expect_condition(program, binary(program, operation, conditions[0], conditions[1]));
    end_case(program);
}

void write_integers(Program *program)
{
    for (uint32_t i = 0; i < COUNT(integer_types); i++) {
        const Type type = integer_types[i];
        for (Operation operation = ADD; operation <= SREM; operation++)
            write_operation(program, operation, type);
        for (Predicate predicate = EQ; predicate < INTEGER_PREDICATES; predicate++)
            write_comparison(program, predicate, type);
        write_casts(program, type);
        write_pointer_casts(program, type);
        for (uint32_t round = 0; round < 20; round++) {
            write_expression(program, type);
            write_joined_conditions(program, type);
        }
    }
}

/* A reciprocal that is slightly off first goes wrong beside the largest multiples. */
static void write_division(Program *program, Value divisor)
{
    const Type type = divisor.type;
    if (divisor.bits == 0)
        return;
    begin_case(program);
    for (Operation operation = UDIV; operation <= SREM; operation++) {
        const bool is_negative = operation >= SDIV && signed_value(divisor) < 0;
        const Bits step = is_negative ? (Bits)-signed_value(divisor) : divisor.bits;
        const Bits largest = ones(operation >= SDIV ? type - 1 : type);
        const Bits multiple = largest / step * step;
        const Bits dividends[] = {multiple, multiple - 1, 1 - multiple,
                                  largest,  ~largest,     any_constant(program, type).bits};
        for (uint32_t i = 0; i < COUNT(dividends); i++)
            check_binary(program, operation, constant(type, dividends[i]), divisor,
                         (IN_REGISTER + below(program, 2)) * PLACEMENTS + AS_CONSTANT);
    }
    end_case(program);
}

/* Quotients and remainders of the same two numbers, in any order. Some are never used. */
static void write_twin_divisions(Program *program, Value divisor)
{
    const Value dividend = any_operand(program, divisor.type);
    if (divisor.bits == 0 || signed_value(divisor) == -1)
        return;
    divisor = place_anywhere(program, divisor);
    Value results[5];
    for (uint32_t i = 0; i < COUNT(results); i++)
        results[i] = binary(program, (Operation)(UDIV + below(program, 4)), dividend, divisor);
    for (uint32_t i = 0; i < COUNT(results); i++)
        if (below(program, 5))
            expect(program, results[i]);
}

void write_divisions(Program *program)
{
    static const int32_t divisors[] = {1,  2,   3,   5,          6,  7,  10, 14, 19, 25,
                                       64, 100, 641, 1000000007, -1, -2, -3, -7, -8};
    for (const Type *type = integer_types; *type <= 64; type++) {
        for (uint32_t i = 0; i < COUNT(divisors); i++)
            write_division(program, constant(*type, (Bits)divisors[i]));
        for (uint32_t i = 0; i < 3; i++)
            write_division(program, constant(*type, ones(*type - 1) + i));
        for (uint32_t i = 0; i < 12; i++)
            write_division(program, any_constant(program, *type));
        begin_case(program);
        for (uint32_t i = 0; i < 24; i++)
            write_twin_divisions(program, i % 2 ? any_constant(program, *type)
                                                : constant(*type, (Bits)ANY(program, divisors)));
        end_case(program);
    }
}
