/* What each instruction means. The callers keep clear of what is undefined. */
#include <math.h>
#include <stdlib.h>

#include "tests/codegen/generator/program.h"

static Bits integer_result(Operation operation, Value left, Value right)
{
    /* clang-format off */
    switch (operation) {
    case ADD:  return left.bits + right.bits;
    case SUB:  return left.bits - right.bits;
    case MUL:  return left.bits * right.bits;
    case AND:  return left.bits & right.bits;
    case OR:   return left.bits | right.bits;
    case XOR:  return left.bits ^ right.bits;
    case SHL:  return left.bits << right.bits;
    case LSHR: return left.bits >> right.bits;
    case ASHR: return (Bits)(signed_value(left) >> right.bits);
    case UDIV: return left.bits / right.bits;
    case UREM: return left.bits % right.bits;
    case SDIV: return (Bits)(signed_value(left) / signed_value(right));
    case SREM: return (Bits)(signed_value(left) % signed_value(right));
    default:   abort();
    }
    /* clang-format on */
}

/* A double has so many more digits than a float that rounding twice does no harm here. */
static Bits real_result(Operation operation, Value left, Value right)
{
    const double a = real_value(left), b = real_value(right);
    const double results[] = {a + b, a - b, a * b, a / b, fmod(a, b)};
    return real_constant(left.type, results[operation - FADD]).bits;
}

Value binary(Program *program, Operation operation, Value left, Value right)
{
    static const char *const spellings[] = {"add",  "sub",  "mul",  "and",  "or",   "xor",
                                            "shl",  "lshr", "ashr", "udiv", "urem", "sdiv",
                                            "srem", "fadd", "fsub", "fmul", "fdiv", "frem"};
    const Value result = fresh(program, left.type,
                               operation >= FADD ? real_result(operation, left, right)
                                                 : integer_result(operation, left, right));
    emit(program, "  %s = %s %s %s, %s\n", result.name.text, spellings[operation],
         type_name(left.type), left.name.text, right.name.text);
    return result;
}

/* A predicate is the set of outcomes for which it holds. */
enum { EQUAL = 1, GREATER = 2, LESS = 4, UNORDERED = 8 };
#define OUTCOME(a, b) ((a) == (b) ? EQUAL : (a) > (b) ? GREATER : (a) < (b) ? LESS : UNORDERED)

static bool holds(uint32_t predicate, Value left, Value right)
{
    static const uint32_t outcomes[] = {EQUAL,   LESS | GREATER,  LESS, LESS | EQUAL,
                                        GREATER, GREATER | EQUAL, LESS, LESS | EQUAL,
                                        GREATER, GREATER | EQUAL};
    if (is_real(left.type))
        return predicate & OUTCOME(real_value(left), real_value(right));
    return outcomes[predicate] &
           (predicate >= SLT ? OUTCOME(signed_value(left), signed_value(right))
                             : OUTCOME(left.bits, right.bits));
}

Value compare(Program *program, uint32_t predicate, Value left, Value right)
{
    static const char *const integer[] = {"eq",  "ne",  "ult", "ule", "ugt",
                                          "uge", "slt", "sle", "sgt", "sge"};
    static const char *const real[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                       "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
    const Value result = fresh(program, 1, holds(predicate, left, right));
    emit(program, "  %s = %ccmp %s %s %s, %s\n", result.name.text, is_real(left.type) ? 'f' : 'i',
         (is_real(left.type) ? real : integer)[predicate], type_name(left.type), left.name.text,
         right.name.text);
    return result;
}

static Bits cast_result(Cast kind, Value value, Type type)
{
    switch (kind) {
    case SEXT:
        return (Bits)signed_value(value);
    case FPTRUNC:
    case FPEXT:
        return real_constant(type, real_value(value)).bits;
    case SITOFP:
        return real_constant(type, type == FLOAT ? (double)(float)signed_value(value)
                                                 : (double)signed_value(value))
            .bits;
    case UITOFP:
        return real_constant(type, type == FLOAT ? (double)(float)value.bits : (double)value.bits)
            .bits;
    case FPTOUI:
        return (Bits)real_value(value);
    case FPTOSI:
        return (Bits)(SignedBits)real_value(value);
    default:
        return value.bits;
    }
}

Value cast(Program *program, Cast kind, Value value, Type type)
{
    static const char *const spellings[] = {"trunc", "zext",   "sext",   "bitcast", "fptrunc",
                                            "fpext", "sitofp", "uitofp", "fptosi",  "fptoui"};
    const Value result = fresh(program, type, cast_result(kind, value, type));
    emit(program, "  %s = %s %s %s to %s\n", result.name.text, spellings[kind],
         type_name(value.type), value.name.text, type_name(type));
    return result;
}

Value resize(Program *program, Cast extension, Value value, Type type)
{
    if (type == value.type)
        return value;
    return cast(program, type < value.type ? TRUNC : extension, value, type);
}

Value choose(Program *program, Value condition, Value if_true, Value if_false)
{
    const Value result =
        fresh(program, if_true.type, condition.bits ? if_true.bits : if_false.bits);
    const char *type = type_name(result.type);
    emit(program, "  %s = select i1 %s, %s %s, %s %s\n", result.name.text, condition.name.text,
         type, if_true.name.text, type, if_false.name.text);
    return result;
}

static Value branch_on(Program *program, Value condition)
{
    const Value result = fresh(program, 32, condition.bits ? 7 : 0);
    const char *name = result.name.text + 1;
    const bool yes_is_first = below(program, 2);
    emit(program, "  br i1 %s, label %%%s.yes, label %%%s.no\n", condition.name.text, name, name);
    for (int i = 0; i < 2; i++)
        emit(program, "%s.%s:\n  br label %%%s.end\n", name, i == yes_is_first ? "no" : "yes",
             name);
    emit(program, "%s.end:\n  %%%s = phi i32 [7, %%%s.yes], [0, %%%s.no]\n", name, name, name,
         name);
    return result;
}

void expect_condition(Program *program, Value condition)
{
    static const Type types[] = {1, 8, 16, 32, 33, 64, 128, FLOAT, DOUBLE};
    const uint32_t use = below(program, 6);
    if (use < 2) {
        expect(program, branch_on(program, condition));
    } else if (use < 4) {
        const Type type = ANY(program, types);
        const Value if_true = any_operand(program, type);
        expect(program, choose(program, condition, if_true, any_operand(program, type)));
    } else {
        expect(program, resize(program, use == 4 ? ZEXT : SEXT, condition, 32));
    }
    if (below(program, 8) == 0)
        expect(program, condition);
}
