/* Random expressions that have a defined value whatever the variables hold. */
#include "tests/random/generator.h"

enum { DEPTH = 2, DOUBLE_BITS = 20 };

static uint32_t width_of(Type type)
{
    return type == TYPE_INT ? 32 : 64;
}

static Expression *make(Generator *generator, Operator op, Type type, const Expression *first)
{
    Expression *result = NEW(generator->arena, Expression);
    *result = (Expression){.op = op, .type = type, .operands = {first}};
    return result;
}

static Expression *binary(Generator *generator, Operator op, const Expression *left,
                          const Expression *right)
{
    Expression *result = make(generator, op, op >= OP_LESS ? TYPE_INT : left->type, left);
    result->operands[1] = right;
    return result;
}

Expression *constant(Generator *generator, Type type, int64_t value)
{
    Expression *result = make(generator, OP_CONSTANT, type, NULL);
    result->integer = value;
    result->real = (double)value;
    return result;
}

Expression *value_of(Generator *generator, const Variable *variable)
{
    Expression *result =
        make(generator, is_array(variable) ? OP_DIGEST : OP_VARIABLE, variable->type, NULL);
    result->variable = variable;
    return result;
}

Expression *with_constant(Generator *generator, Operator op, const Expression *left, int64_t right)
{
    return binary(generator, op, left, constant(generator, left->type, right));
}

static Expression *perhaps_unsigned(Generator *generator, Expression *expression)
{
    expression->is_unsigned = sometimes(generator, FEATURE_UNSIGNED, 2);
    return expression;
}

/* Scaling maps the range of the doubles into that of the integer type, and back. */
static const Expression *convert(Generator *generator, const Expression *value, Type type)
{
    if (value->type == type)
        return value;
    if (value->type == TYPE_DOUBLE) {
        const int64_t scale = INT64_C(1) << (width_of(type) - DOUBLE_BITS - 2);
        return make(generator, OP_CONVERT, type,
                    with_constant(generator, OP_MULTIPLY, value, scale));
    }
    const Expression *result =
        perhaps_unsigned(generator, make(generator, OP_CONVERT, type, value));
    if (type != TYPE_DOUBLE)
        return result;
    const int64_t scale = INT64_C(1) << (width_of(value->type) - DOUBLE_BITS);
    return with_constant(generator, OP_DIVIDE, result, scale);
}

/* Small numbers, numbers beside a power of two, and numbers of any size. */
static const Expression *random_constant(Generator *generator, Type type)
{
    if (type == TYPE_DOUBLE) {
        Expression *result = constant(generator, type, 0);
        result->real = ((double)below(generator, 20000) - 10000) / 10;
        return result;
    }
    const uint32_t bits = below(generator, width_of(type) - 1);
    int64_t value = below(generator, 20);
    if (one_in(generator, 3))
        value = (INT64_C(1) << bits) - value % 2;
    else if (one_in(generator, 2))
        value = (int64_t)(random_bits(&generator->random) >> (63 - bits));
    return constant(generator, type, one_in(generator, 3) ? -value : value);
}

Type random_type(Generator *generator)
{
    if (sometimes(generator, FEATURE_DOUBLE, 4))
        return TYPE_DOUBLE;
    return sometimes(generator, FEATURE_INT64, 3) ? TYPE_INT64 : TYPE_INT;
}

static Type random_integer_type(Generator *generator)
{
    return random_type(generator) == TYPE_INT64 ? TYPE_INT64 : TYPE_INT;
}

const Variable *random_variable(Generator *generator, const Variable *visible)
{
    uint32_t count = 1;
    for (const Variable *outer = visible->outer; outer; outer = outer->outer)
        count++;
    for (uint32_t steps = below(generator, count); steps > 0 && visible->outer; steps--)
        visible = visible->outer;
    return visible;
}

const Expression *random_place(Generator *generator, const Variable *visible, const Variable *in)
{
    Expression *result = value_of(generator, in);
    if (is_array(in)) {
        const Expression *index = value_of(generator, random_variable(generator, visible));
        index = with_constant(generator, OP_AND, convert(generator, index, TYPE_INT), INT32_MAX);
        result->op = OP_ELEMENT;
        result->operands[0] = binary(generator, OP_REMAINDER, index, in->length);
    }
    return result;
}

/* NOLINTBEGIN(misc-no-recursion): the depth is DEPTH at most */
static const Expression *expression(Generator *generator, const Variable *visible, Type type,
                                    uint32_t depth);

static const Expression *operand(Generator *generator, const Variable *visible, Type type,
                                 uint32_t depth)
{
    return one_in(generator, 3) ? random_constant(generator, type)
                                : expression(generator, visible, type, depth);
}

static const Expression *comparison(Generator *generator, const Variable *visible, uint32_t depth)
{
    const Type type = random_type(generator);
    const Operator op = (Operator)(OP_LESS + below(generator, OP_UNEQUAL - OP_LESS + 1));
    const Expression *left = expression(generator, visible, type, depth);
    const Expression *right = operand(generator, visible, type, 0);
    return perhaps_unsigned(generator, binary(generator, op, left, right));
}

/* Neither 0 nor -1. */
static const Expression *divisor(Generator *generator, const Expression *value)
{
    const int64_t largest = value->type == TYPE_INT ? INT32_MAX : INT64_MAX;
    const int64_t mask = largest >> (1 + below(generator, width_of(value->type) - 3));
    value = with_constant(generator, OP_AND, value, mask);
    if (one_in(generator, 3))
        return binary(generator, OP_SUBTRACT, constant(generator, value->type, -2), value);
    return with_constant(generator, OP_ADD, value, 1);
}

static const Expression *integer_arithmetic(Generator *generator, const Expression *left,
                                            const Expression *right)
{
    static const Operator plain[] = {OP_ADD, OP_ADD, OP_SUBTRACT, OP_MULTIPLY,
                                     OP_XOR, OP_XOR, OP_AND,      OP_OR};
    Operator op = plain[below(generator, sizeof plain / sizeof *plain)];
    if (sometimes(generator, FEATURE_DIVISION, 6)) {
        op = one_in(generator, 2) ? OP_DIVIDE : OP_REMAINDER;
        right = divisor(generator, right);
    } else if (sometimes(generator, FEATURE_SHIFTS, 5)) {
        op = one_in(generator, 3) ? OP_SHIFT_LEFT : OP_SHIFT_RIGHT;
        right = with_constant(generator, OP_AND, right, width_of(left->type) - 1);
    }
    return perhaps_unsigned(generator, binary(generator, op, left, right));
}

static const Expression *half_of(Generator *generator, Operator op, const Expression *left,
                                 const Expression *right)
{
    return with_constant(generator, OP_DIVIDE, binary(generator, op, left, right), 2);
}

/* No result is larger than the largest operand may be. */
static const Expression *double_arithmetic(Generator *generator, const Expression *left,
                                           const Expression *right)
{
    if (one_in(generator, 4))
        return with_constant(generator, OP_DIVIDE, binary(generator, OP_MULTIPLY, left, right),
                             1 << DOUBLE_BITS);
    if (one_in(generator, 6)) {
        const Expression *square = binary(generator, OP_MULTIPLY, right, right);
        return binary(generator, OP_DIVIDE, left, with_constant(generator, OP_ADD, square, 1));
    }
    return half_of(generator, one_in(generator, 2) ? OP_ADD : OP_SUBTRACT, left, right);
}

static const Expression *expression(Generator *generator, const Variable *visible, Type type,
                                    uint32_t depth)
{
    if (depth == 0 || one_in(generator, 3)) {
        const Variable *variable = random_variable(generator, visible);
        if (variable->type != type)
            variable = random_variable(generator, visible);
        return convert(generator, random_place(generator, visible, variable), type);
    }
    const Expression *left = expression(generator, visible, type, depth - 1);
    if (sometimes(generator, FEATURE_NARROW, 10)) {
        Expression *result = perhaps_unsigned(generator, make(generator, OP_NARROW, type, left));
        result->integer = type == TYPE_DOUBLE ? 32 : 8 << below(generator, 2);
        return result;
    }
    const Expression *right = operand(generator, visible, type, depth - 1);
    if (one_in(generator, 10)) {
        Expression *result = make(generator, OP_SELECT, type, comparison(generator, visible, 0));
        result->operands[1] = left;
        result->operands[2] = right;
        return result;
    }
    return type == TYPE_DOUBLE ? double_arithmetic(generator, left, right)
                               : integer_arithmetic(generator, left, right);
}
/* NOLINTEND(misc-no-recursion) */

const Expression *random_value(Generator *generator, const Variable *visible, Type type)
{
    const Expression *value = expression(generator, visible, type, DEPTH);
    /* Without the constant, values would soon be copies of a few. */
    const Expression *offset = random_constant(generator, type);
    return type == TYPE_DOUBLE ? half_of(generator, OP_ADD, value, offset)
                               : binary(generator, OP_ADD, value, offset);
}

/* The old value stays in the new one, so a wrong one is not lost before it is printed. */
const Expression *random_update(Generator *generator, const Variable *visible,
                                const Expression *old)
{
    const Expression *value = expression(generator, visible, old->type, DEPTH);
    if (old->type == TYPE_DOUBLE)
        return half_of(generator, OP_SUBTRACT, old, value);
    return binary(generator, one_in(generator, 2) ? OP_ADD : OP_XOR,
                  with_constant(generator, OP_MULTIPLY, old, 3), value);
}

const Expression *random_condition(Generator *generator, const Variable *visible)
{
    if (one_in(generator, 4))
        return comparison(generator, visible, 1);
    const Expression *bits = expression(generator, visible, random_integer_type(generator), 1);
    bits = with_constant(generator, OP_AND, bits, one_in(generator, 2) ? 1 : 3);
    const Expression *test = with_constant(generator, OP_EQUAL, bits, 1);
    if (!one_in(generator, 5))
        return test;
    const Operator op = one_in(generator, 2) ? OP_BOTH : OP_EITHER;
    return binary(generator, op, test, comparison(generator, visible, 0));
}

const Expression *random_call(Generator *generator, const Variable *visible, const Function *callee)
{
    Expression *call = make(generator, OP_CALL, callee->result, NULL);
    call->callee = callee;
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        const Type type = callee->parameters[i]->type;
        call->operands[i] =
            i == 0 ? random_value(generator, visible, type) : operand(generator, visible, type, 1);
    }
    return call;
}

const Expression *summary(Generator *generator, const Variable *visible, const Variable *end)
{
    const Type type = has(generator, FEATURE_INT64) ? TYPE_INT64 : TYPE_INT;
    const Expression *result = NULL;
    for (; visible != end; visible = visible->outer) {
        const Expression *value = value_of(generator, visible);
        value = value->type == TYPE_DOUBLE && type == TYPE_INT64
                    ? make(generator, OP_BITS, type, value)
                    : convert(generator, value, type);
        /* The factor makes two variables that changed places show. */
        result = result ? binary(generator, OP_ADD,
                                 with_constant(generator, OP_MULTIPLY, result, 3), value)
                        : value;
    }
    return result;
}
