/* legalise: rewrite what the selector has no instructions for: conversions between floats and
 * large unsigned integers, and some operations on integers wider than a register, such as division.
 *
 *   before                          after
 *   %f = uitofp i32 %n to double    %w = zext i32 %n to i64
 *                                   %f = sitofp i64 %w to double */
#include "transforms/legalise/legalise.h"
#include "support/reciprocal.h"
#include "transforms/legalise/expansion.h"

/* A number with its top bit set is halved, keeping the lost bit so that it rounds the same way. */
static ValueId convert_from_unsigned(const Expansion *at, ValueId given)
{
    if (is_narrower_than(type_in(at, given), 64))
        return convert(at, OP_SITOFP, at->type, resize(at, TYPE_I64, given));
    const ValueId is_large = test_zero(at, ICMP_SLT, given);
    const ValueId lost_bit = apply_number(at, OP_AND, given, 1);
    const ValueId half = apply(at, OP_OR, apply_number(at, OP_LSHR, given, 1), lost_bit);
    const ValueId converted = convert(at, OP_SITOFP, at->type, choose(at, is_large, half, given));
    return choose(at, is_large, apply(at, OP_FADD, converted, converted), converted);
}

/* The signed conversion gives 0x8000... for 2^63 and above, which selects the second try. */
static ValueId convert_to_unsigned(const Expansion *at, ValueId given)
{
    const ValueId direct = convert(at, OP_FPTOSI, TYPE_I64, given);
    if (is_narrower_than(at->type, 64))
        return resize(at, at->type, direct);
    const TypeId from = type_in(at, given);
    const ValueId limit = ehc_float_bits(at->builder.function, from, bits_of_real(from, 0x1p63));
    const ValueId excess = convert(at, OP_FPTOSI, at->type, apply(at, OP_FSUB, given, limit));
    return apply(at, OP_OR, direct,
                 apply(at, OP_AND, excess, apply_number(at, OP_ASHR, direct, 63)));
}

static ValueId divide_in_64_bits(const Expansion *at, Opcode opcode)
{
    const Opcode extension = opcode == OP_SDIV || opcode == OP_SREM ? OP_SEXT : OP_ZEXT;
    const ValueId left = convert(at, extension, TYPE_I64, at->arguments[0]);
    return resize(at, at->type,
                  apply(at, opcode, left, convert(at, extension, TYPE_I64, at->arguments[1])));
}

/* The upper half of the product, from four multiplications of words. */
static ValueId high_product(const Expansion *at, ValueId value, uint64_t multiplier)
{
    const ValueId factor =
        ehc_emit_unary(&at->builder, OP_ZEXT, TYPE_I128, number(at, TYPE_I64, (int64_t)multiplier));
    const ValueId product = apply(at, OP_MUL, convert(at, OP_ZEXT, TYPE_I128, value), factor);
    return resize(at, TYPE_I64, apply_number(at, OP_LSHR, product, 64));
}

static ValueId quotient_of(const Expansion *at, ValueId dividend, uint64_t divisor)
{
    if (is_power_of_two(divisor))
        return apply_number(at, OP_LSHR, dividend, lowest_bit(divisor));
    const Reciprocal reciprocal = find_reciprocal(divisor, 64, 64);
    const ValueId high = high_product(at, dividend, reciprocal.multiplier);
    if (!reciprocal.overflowed)
        return apply_number(at, OP_LSHR, high, reciprocal.shift);
    const ValueId half = apply_number(at, OP_LSHR, apply(at, OP_SUB, dividend, high), 1);
    return apply_number(at, OP_LSHR, apply(at, OP_ADD, half, high), reciprocal.shift - 1);
}

/* `sign` is 0 or -1. */
static ValueId negate_if(const Expansion *at, ValueId sign, ValueId value)
{
    return apply(at, OP_SUB, apply(at, OP_XOR, value, sign), sign);
}

/* On x86 this saves a call. With a sign, the sizes are divided. */
static ValueId divide_by_constant(const Expansion *at, Opcode opcode, uint64_t divisor)
{
    const ValueId dividend = at->arguments[0];
    ValueId quotient;
    if (opcode == OP_UDIV || opcode == OP_UREM) {
        quotient = quotient_of(at, dividend, divisor);
    } else {
        const bool is_negative = (int64_t)divisor < 0;
        const ValueId sign = apply_number(at, OP_ASHR, dividend, 63);
        quotient =
            quotient_of(at, negate_if(at, sign, dividend), is_negative ? 0 - divisor : divisor);
        quotient = negate_if(at, apply_number(at, OP_XOR, sign, is_negative ? -1 : 0), quotient);
    }
    return opcode == OP_UDIV || opcode == OP_SDIV
               ? quotient
               : apply(at, OP_SUB, dividend, apply(at, OP_MUL, quotient, at->arguments[1]));
}

static ValueId divide_wide(const Expansion *at, Opcode opcode)
{
    const Value *divisor = value_at(at->builder.function, at->arguments[1]);
    if (at->type != TYPE_I64)
        return divide_in_64_bits(at, opcode);
    return divisor->opcode == OP_INTEGER && divisor->bits != 0
               ? divide_by_constant(at, opcode, divisor->bits)
               : NO_VALUE;
}

/* Returns what replaces the instruction, or NO_VALUE if it can stay. */
static ValueId legalise_instruction(Function *function, ValueId id)
{
    const uint32_t word = word_bits(function->module);
    if (!is_wider_than(type_of(function, id), word) && opcode_of(function, id) != OP_FPTOUI &&
        !is_float_type(type_of(function, id)))
        return NO_VALUE;
    const Value value = *value_at(function, id);
    const TypeId from = type_of(function, value.operands[0]);
    const Expansion at = ehc_start_expansion(function, id);
    switch ((Opcode)value.opcode) {
    case OP_SITOFP:
    case OP_UITOFP:
        if (is_wider_than(from, 64))
            return ehc_expand_wide(function, id);
        return value.opcode == OP_UITOFP && !is_narrower_than(from, word)
                   ? convert_from_unsigned(&at, value.operands[0])
                   : NO_VALUE;
    case OP_FPTOSI:
    case OP_FPTOUI:
        if (is_wider_than(value.type, 64))
            return ehc_expand_wide(function, id);
        return value.opcode == OP_FPTOUI && is_integer_type(value.type) &&
                       !is_narrower_than(value.type, 32)
                   ? convert_to_unsigned(&at, value.operands[0])
                   : NO_VALUE;
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        return is_wider_than(value.type, 2 * word) &&
                       opcode_of(function, value.operands[1]) != OP_INTEGER
                   ? ehc_expand_wide(function, id)
                   : NO_VALUE;
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM:
        if (is_wider_than(value.type, 64))
            return ehc_expand_wide(function, id);
        return is_wider_than(value.type, word) ? divide_wide(&at, (Opcode)value.opcode) : NO_VALUE;
    default:
        return NO_VALUE;
    }
}

bool ehc_legalise(Function *function, Analyses *analyses)
{
    return ehc_rewrite_repeatedly(function, analyses, legalise_instruction);
}
