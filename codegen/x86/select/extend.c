/* Widening integers, which is where the garbage above a value's width is cleared. */
#include "codegen/x86/select/selector.h"

enum { MOST_EXAMINED_OPERANDS = 16 };

/* Whether the instructions chosen for a value leave zeros in all the rest of its register. The
 * processor does so for any result of 32 bits, and the narrower ones here are widened as they are
 * made. What only picks or combines such values keeps the zeros. They survive spilling too, since a
 * slot is always written whole. */
static bool is_zero_extended(const Selector *selector, ValueId id, uint32_t depth)
{
    const Value *value = value_of(selector, id);
    switch ((Opcode)value->opcode) {
    case OP_ICMP:
    case OP_FCMP:
    case OP_ZEXT:
        return true;
    case OP_LOAD:
        return value->type % 8 == 0 || value->type == TYPE_I1;
    case OP_INTEGER:
        return value->type == TYPE_I1 || (int64_t)value->bits >= 0;
    case OP_LSHR:
        return !is_wider_than(value->type, 32);
    case OP_ADD:
    case OP_SUB:
        return value->type == TYPE_I32;
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        if (value->type == TYPE_I32)
            return true;
        break;
    case OP_PHI:
    case OP_SELECT:
        break;
    default:
        return false;
    }
    if (depth == 0 || value->operand_count > MOST_EXAMINED_OPERANDS)
        return false;
    const bool skips_condition = value->opcode == OP_SELECT && value->type != TYPE_I1;
    for (uint32_t i = skips_condition; i < value->operand_count; i++)
        if (!is_zero_extended(selector, value->operands[i], depth - 1))
            return false;
    return true;
}

static bool is_register_width(uint32_t width)
{
    return width == 8 || width == 16 || width == 32;
}

static void extend_operand(Selector *selector, Register result, Operand source, uint32_t width,
                           Extension extension, uint32_t size)
{
    if (is_register_width(width)) {
        extend(selector, extension, size, result, source, width / 8);
    } else if (extension == ZERO_EXTEND && width < 32) {
        operate(selector, X_AND, 4, result, source.reg,
                immediate((int64_t)zero_extend(~0U, width)));
    } else {
        const Operand unused = immediate(8 * size - width);
        operate(selector, extension == SIGN_EXTEND ? X_SAR : X_SHR, size, result,
                ehc_compute(selector, X_SHL, size, source.reg, unused), unused);
    }
}

static void extend_into(Selector *selector, Register result, ValueId id, Extension extension,
                        uint32_t size)
{
    const Value *value = value_of(selector, id);
    const uint32_t width = width_of(selector, id);
    if (value->opcode == OP_INTEGER)
        ehc_load_constant(selector, result, size,
                          extension == SIGN_EXTEND ? value->bits : zero_extend(value->bits, width));
    else if (width < 8 * size && is_register_width(width) &&
             ehc_can_fold_load(selector, id, width / 8))
        extend_operand(selector, result, ehc_register_or_memory(selector, id, width / 8), width,
                       extension, size);
    else if (width >= 8 * size || (extension == ZERO_EXTEND && is_zero_extended(selector, id, 2)))
        ehc_copy_part(selector, result, id, 0);
    else
        extend_operand(selector, result, in_register(ehc_in_register(selector, id, 0)), width,
                       extension, size);
}

Register ehc_extended(Selector *selector, ValueId id, Extension extension, uint32_t size)
{
    if (width_of(selector, id) >= 8 * size)
        return ehc_in_register(selector, id, 0);
    const Register result = temporary(selector, size);
    extend_into(selector, result, id, extension, size);
    return result;
}

Register ehc_extended_part(Selector *selector, ValueId id, uint32_t part, Extension extension)
{
    const uint32_t word = selector->word;
    if (!is_wide(selector, value_of(selector, id)->type))
        return ehc_extended(selector, id, extension, word);
    const uint32_t width = width_of(selector, id) - 8 * word * part;
    const Register source = ehc_in_register(selector, id, part);
    if (width >= 8 * word)
        return source;
    const Register result = temporary(selector, word);
    extend_operand(selector, result, in_register(source), width, extension, word);
    return result;
}

void ehc_select_resize(Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    const ValueId source = value->operands[0];
    const Extension extension = value->opcode == OP_SEXT ? SIGN_EXTEND : ZERO_EXTEND;
    const Register result = ehc_result_register(selector, id);
    const uint32_t word = selector->word;
    if (!is_wide(selector, value->type)) {
        extend_into(selector, result, source, extension, operating_size(selector, value->type));
        return;
    }
    const uint32_t given = count_parts(selector->module, value_of(selector, source)->type);
    for (uint32_t i = 0; i < count_parts(selector->module, value->type); i++) {
        if (i < given)
            move(selector, word, nth(result, i),
                 in_register(ehc_extended_part(selector, source, i, extension)));
        else if (extension == SIGN_EXTEND)
            operate(selector, X_SAR, word, nth(result, i), nth(result, given - 1),
                    immediate(8 * word - 1));
        else
            ehc_load_constant(selector, nth(result, i), word, 0);
    }
}
