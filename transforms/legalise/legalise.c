/* legalise: rewrite what the selector has no instructions for: conversions between floats and
 * large unsigned integers, and some operations on integers wider than a register.
 *
 *   before                          after
 *   %f = uitofp i32 %n to double    %w = zext i32 %n to i64
 *                                   %f = sitofp i64 %w to double */
#include "transforms/legalise/legalise.h"
#include "ir/builder.h"
#include "support/floats.h"
#include "transforms/legalise/expand_intrinsics.h"

static ValueId with_constant(const Builder *builder, Opcode opcode, ValueId left, int64_t right)
{
    Function *function = builder->function;
    return ehc_emit_binary(builder, opcode, left,
                           ehc_integer(function, type_of(function, left), right));
}

static ValueId compare_with_zero(const Builder *builder, IntegerPredicate predicate, ValueId value)
{
    Function *function = builder->function;
    return ehc_emit_icmp(builder, predicate, value, ehc_zero(function, type_of(function, value)));
}

/* A number with its top bit set is halved, keeping the lost bit so that it rounds the same way. */
static ValueId convert_from_unsigned(const Builder *builder, TypeId type, ValueId number)
{
    if (is_narrower_than(type_of(builder->function, number), 64))
        return ehc_emit_unary(builder, OP_SITOFP, type,
                              ehc_emit_resize(builder, OP_ZEXT, TYPE_I64, number));
    const ValueId is_large = compare_with_zero(builder, ICMP_SLT, number);
    const ValueId lost_bit = with_constant(builder, OP_AND, number, 1);
    const ValueId half =
        ehc_emit_binary(builder, OP_OR, with_constant(builder, OP_LSHR, number, 1), lost_bit);
    const ValueId converted =
        ehc_emit_unary(builder, OP_SITOFP, type, ehc_emit_select(builder, is_large, half, number));
    return ehc_emit_select(builder, is_large,
                           ehc_emit_binary(builder, OP_FADD, converted, converted), converted);
}

/* The signed conversion gives 0x8000... for 2^63 and above, which selects the second try. */
static ValueId convert_to_unsigned(const Builder *builder, TypeId type, ValueId real)
{
    Function *function = builder->function;
    const ValueId direct = ehc_emit_unary(builder, OP_FPTOSI, TYPE_I64, real);
    if (is_narrower_than(type, 64))
        return ehc_emit_resize(builder, OP_ZEXT, type, direct);
    const TypeId from = type_of(function, real);
    const ValueId limit = ehc_float_bits(
        function, from, from == TYPE_FLOAT ? bits_of_float(0x1p63F) : bits_of_double(0x1p63));
    const ValueId excess =
        ehc_emit_unary(builder, OP_FPTOSI, type, ehc_emit_binary(builder, OP_FSUB, real, limit));
    const ValueId mask = with_constant(builder, OP_ASHR, direct, 63);
    return ehc_emit_binary(builder, OP_OR, direct, ehc_emit_binary(builder, OP_AND, excess, mask));
}

static ValueId divide_as(const Builder *builder, const Value *division, TypeId type)
{
    const Opcode opcode = (Opcode)division->opcode;
    const Opcode extension = opcode == OP_SDIV || opcode == OP_SREM ? OP_SEXT : OP_ZEXT;
    const ValueId left = ehc_emit_resize(builder, extension, type, division->operands[0]);
    const ValueId right = ehc_emit_resize(builder, extension, type, division->operands[1]);
    return ehc_emit_resize(builder, extension, division->type,
                           ehc_emit_binary(builder, opcode, left, right));
}

/* Returns what replaces the instruction, or NO_VALUE if it can stay. */
static ValueId legalise_instruction(Function *function, ValueId id)
{
    const Value value = *value_at(function, id);
    const uint32_t word = word_bits(function->module);
    const TypeId from = type_of(function, value.operands[0]);
    const Builder builder = ehc_builder_before(function, id);
    switch ((Opcode)value.opcode) {
    case OP_SITOFP:
    case OP_UITOFP:
        if (is_wider_than(from, 64))
            return ehc_expand_wide(function, id);
        return value.opcode == OP_UITOFP && !is_narrower_than(from, word)
                   ? convert_from_unsigned(&builder, value.type, value.operands[0])
                   : NO_VALUE;
    case OP_FPTOSI:
    case OP_FPTOUI:
        if (is_wider_than(value.type, 64))
            return ehc_expand_wide(function, id);
        return value.opcode == OP_FPTOUI && !is_narrower_than(value.type, 32)
                   ? convert_to_unsigned(&builder, value.type, value.operands[0])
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
        return is_wider_than(value.type, word) && is_narrower_than(value.type, 64)
                   ? divide_as(&builder, &value, TYPE_I64)
                   : NO_VALUE;
    default:
        return NO_VALUE;
    }
}

bool ehc_legalise(Function *function, Analyses *analyses)
{
    return ehc_rewrite_repeatedly(function, analyses, legalise_instruction);
}
