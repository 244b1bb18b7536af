/* Dividing integers of more than 64 bits, and converting them to and from floats. Microsoft's
 * library has no routines for these. All work on the magnitude, as an i128, and mend the sign. */
#include "transforms/expand_intrinsics.h"
#include "transforms/expansion.h"

enum { TOP_BIT = 127 };

static ValueId negated_if(const Expansion *call, ValueId condition, ValueId value)
{
    const TypeId type = type_in(call, value);
    const ValueId negated = is_float_type(type)
                                ? ehc_emit_unary(&call->builder, OP_FNEG, type, value)
                                : apply(call, OP_SUB, number(call, type, 0), value);
    return choose(call, condition, negated, value);
}

typedef struct {
    ValueId magnitude, is_negative;
} Number;

static Number take_apart(const Expansion *call, ValueId value, bool is_signed)
{
    const ValueId whole = convert(call, is_signed ? OP_SEXT : OP_ZEXT, TYPE_I128, value);
    if (!is_signed)
        return (Number){whole, number(call, TYPE_I1, 0)};
    const ValueId is_negative = test_zero(call, ICMP_SLT, whole);
    return (Number){negated_if(call, is_negative, whole), is_negative};
}

/* As an i32. */
static ValueId significant_bits(const Expansion *call, ValueId value)
{
    Expansion count = *call;
    count.intrinsic = INTRINSIC_CTLZ;
    count.type = type_in(call, value);
    count.arguments = &value;
    const ValueId zeros = resize(call, TYPE_I32, ehc_expand_bits(&count));
    return apply(call, OP_SUB, number(call, TYPE_I32, count.type), zeros);
}

static ValueId shift_by(const Expansion *call, Opcode opcode, ValueId value, ValueId amount)
{
    return apply(call, opcode, value, resize(call, type_in(call, value), amount));
}

typedef struct {
    ValueId quotient, remainder;
} Division;

/* Long division, a bit at a time. As the dividend's bits leave `digits` at the top for the
 * remainder, the quotient's come in at the bottom. The steps that must give 0 are skipped. */
static Division divide_magnitudes(Expansion *call, ValueId dividend, ValueId divisor)
{
    const ValueId dividend_bits = significant_bits(call, dividend);
    const ValueId divisor_bits = significant_bits(call, apply_number(call, OP_OR, divisor, 1));
    const ValueId excess = apply(call, OP_SUB, dividend_bits, divisor_bits);
    const ValueId last =
        choose(call, test_zero(call, ICMP_SGT, excess), excess, number(call, TYPE_I32, 0));
    const ValueId first_rest =
        apply_number(call, OP_LSHR, shift_by(call, OP_LSHR, dividend, last), 1);
    const ValueId first_digits =
        shift_by(call, OP_SHL, dividend, apply_number(call, OP_XOR, last, TOP_BIT));

    const ExpansionLoop loop = ehc_open_loop(call);
    const Expansion *step = &loop.inside;
    const ValueId left = ehc_loop_variable(&loop, last);
    const ValueId rest = ehc_loop_variable(&loop, first_rest);
    const ValueId digits = ehc_loop_variable(&loop, first_digits);
    const ValueId doubled = apply_number(step, OP_SHL, rest, 1);
    const ValueId trial = apply(step, OP_OR, doubled, apply_number(step, OP_LSHR, digits, TOP_BIT));
    const ValueId reduced = apply(step, OP_SUB, trial, divisor);
    const ValueId fits = test(step, ICMP_UGE, trial, divisor);
    const ValueId remainder = ehc_advance(&loop, rest, choose(step, fits, reduced, trial));
    const ValueId raised = apply_number(step, OP_SHL, digits, 1);
    const ValueId quotient =
        ehc_advance(&loop, digits, apply(step, OP_OR, raised, resize(step, TYPE_I128, fits)));
    ehc_advance(&loop, left, apply_number(step, OP_SUB, left, 1));
    ehc_close_loop(&loop, test_zero(step, ICMP_EQ, left));
    return (Division){quotient, remainder};
}

static ValueId divide(Expansion *call, Opcode opcode)
{
    const bool is_signed = opcode == OP_SDIV || opcode == OP_SREM;
    const Number dividend = take_apart(call, call->arguments[0], is_signed);
    const Number divisor = take_apart(call, call->arguments[1], is_signed);
    const Division result = divide_magnitudes(call, dividend.magnitude, divisor.magnitude);
    if (opcode == OP_SREM || opcode == OP_UREM)
        return resize(call, call->type, negated_if(call, dividend.is_negative, result.remainder));
    const ValueId is_negative = apply(call, OP_XOR, dividend.is_negative, divisor.is_negative);
    return resize(call, call->type, negated_if(call, is_negative, result.quotient));
}

/* The top 64 bits round as the whole does, if their lowest says whether any bit below was set. */
static ValueId convert_to_float(const Expansion *call, bool is_signed)
{
    const Number given = take_apart(call, call->arguments[0], is_signed);
    const ValueId high = resize(call, TYPE_I64, apply_number(call, OP_LSHR, given.magnitude, 64));
    const ValueId dropped = significant_bits(call, high);
    const ValueId top = shift_by(call, OP_LSHR, given.magnitude, dropped);
    const ValueId is_inexact =
        test(call, ICMP_NE, shift_by(call, OP_SHL, top, dropped), given.magnitude);
    const ValueId kept = resize(call, TYPE_I64, top);
    const ValueId marked = apply(call, OP_OR, kept, resize(call, TYPE_I64, is_inexact));
    const ValueId rounded = convert(call, OP_UITOFP, call->type, marked);

    const bool is_double = call->type == TYPE_DOUBLE;
    const ValueId exponent =
        resize(call, is_double ? TYPE_I64 : TYPE_I32,
               apply_number(call, OP_ADD, dropped, is_double ? DOUBLE_BIAS : FLOAT_BIAS));
    const ValueId scale =
        convert(call, OP_BITCAST, call->type,
                apply_number(call, OP_SHL, exponent,
                             is_double ? DOUBLE_FRACTION_BITS : FLOAT_FRACTION_BITS));
    return negated_if(call, given.is_negative, apply(call, OP_FMUL, rounded, scale));
}

/* Each step is exact: the two halves have no more digits than the double had. */
static ValueId convert_from_float(const Expansion *call)
{
    const ValueId given = convert(call, OP_FPEXT, TYPE_DOUBLE, call->arguments[0]);
    const ValueId is_negative = ehc_emit_fcmp(&call->builder, FCMP_OLT, given, real(call, 0));
    const ValueId size = negated_if(call, is_negative, given);
    const ValueId high =
        convert(call, OP_FPTOUI, TYPE_I64, apply(call, OP_FMUL, size, real(call, 0x1p-64)));
    const ValueId high_part = convert(call, OP_UITOFP, TYPE_DOUBLE, high);
    const ValueId taken = apply(call, OP_FMUL, high_part, real(call, 0x1p64));
    const ValueId low = convert(call, OP_FPTOUI, TYPE_I64, apply(call, OP_FSUB, size, taken));
    const ValueId raised = apply_number(call, OP_SHL, resize(call, TYPE_I128, high), 64);
    const ValueId whole = apply(call, OP_OR, raised, resize(call, TYPE_I128, low));
    return resize(call, call->type, negated_if(call, is_negative, whole));
}

ValueId ehc_expand_wide(Function *function, ValueId id)
{
    Expansion call = ehc_start_expansion(function, id);
    const Opcode opcode = opcode_of(function, id);
    if (opcode == OP_SITOFP || opcode == OP_UITOFP)
        return convert_to_float(&call, opcode == OP_SITOFP);
    return opcode == OP_FPTOSI || opcode == OP_FPTOUI ? convert_from_float(&call)
                                                      : divide(&call, opcode);
}
