/* Floating point, in SSE2 on both targets. x86 needs the x87 unit only to return a result and to
 * convert 64-bit integers. */
#include "codegen/x86/select/selector.h"

enum { ROUND_TOWARDS_ZERO = 0x0C00 }; /* in the x87 control word */

static Register float_temporary(Selector *selector, uint32_t size)
{
    return ehc_new_virtual(selector->machine, size, CLASS_XMM);
}

Memory ehc_transfer_slot(Selector *selector)
{
    if (selector->transfer == NO_SLOT)
        selector->transfer = ehc_new_slot(selector->machine, 8, selector->word);
    return in_slot(selector->transfer);
}

static void use_x87(Selector *selector, MachineOpcode opcode, Memory memory)
{
    emit_load(selector, opcode, 0, NO_REGISTER, memory);
}

void ehc_push_x87(Selector *selector, Register source)
{
    const uint32_t size = register_size(selector->machine, source);
    emit(selector, store_instruction(size, ehc_transfer_slot(selector), source));
    use_x87(selector, size == 4 ? X_FLD32 : X_FLD64, ehc_transfer_slot(selector));
}

void ehc_pop_x87(Selector *selector, Register result, uint32_t size)
{
    use_x87(selector, size == 4 ? X_FSTP32 : X_FSTP64, ehc_transfer_slot(selector));
    move(selector, size, result, in_memory(ehc_transfer_slot(selector)));
}

void ehc_join_halves(Selector *selector, Register result, ValueId integer)
{
    Register halves[2];
    for (uint32_t i = 0; i < 2; i++) {
        halves[i] = float_temporary(selector, 4);
        operate(selector, X_TO_XMM, 4, halves[i], NO_REGISTER,
                in_register(ehc_extended_part(selector, integer, i, SIGN_EXTEND)));
    }
    operate(selector, X_UNPACK, 4, result, halves[0], in_register(halves[1]));
}

void ehc_split_halves(Selector *selector, Register result, Register source)
{
    emit(selector, store_instruction(8, ehc_transfer_slot(selector), source));
    ehc_load_value(selector, result, TYPE_I64, ehc_transfer_slot(selector));
}

void ehc_select_bitcast(Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    const ValueId source = value->operands[0];
    const Register result = ehc_result_register(selector, id);
    if (is_aggregate_type(value_of(selector, source)->type))
        ehc_select_vector(selector, id);
    else if (is_wide(selector, value_of(selector, source)->type))
        ehc_join_halves(selector, result, source);
    else if (is_wide(selector, value->type))
        ehc_split_halves(selector, result, ehc_in_register(selector, source, 0));
    else
        operate(selector, is_float_type(value->type) ? X_TO_XMM : X_FROM_XMM,
                operating_size(selector, value->type), result, NO_REGISTER,
                in_register(ehc_in_register(selector, source, 0)));
}

static void convert_from_integer(Selector *selector, const Value *value, Register result)
{
    const ValueId source = value->operands[0];
    const uint32_t size = operating_size(selector, value->type);
    if (is_wide(selector, value_of(selector, source)->type)) {
        const Register whole = float_temporary(selector, 8);
        ehc_join_halves(selector, whole, source);
        emit(selector, store_instruction(8, ehc_transfer_slot(selector), whole));
        use_x87(selector, X_FILD64, ehc_transfer_slot(selector));
        ehc_pop_x87(selector, result, size);
        return;
    }
    const Extension extension = value->opcode == OP_SITOFP ? SIGN_EXTEND : ZERO_EXTEND;
    const uint32_t integer_size =
        width_of(selector, source) + (extension == ZERO_EXTEND) > 32 ? 8 : 4;
    operate(selector, X_FROM_INT, size, result, NO_REGISTER,
            in_register(ehc_extended(selector, source, extension, integer_size)))
        ->variant = (uint8_t)integer_size;
}

/* The x87 unit rounds as its control word says, so that is changed for the one instruction. */
static void truncate_in_x87(Selector *selector, Register result, Register source)
{
    const Memory usual = in_slot(ehc_new_slot(selector->machine, 4, 4));
    const Memory truncating = displaced(usual, 2);
    ehc_push_x87(selector, source);
    use_x87(selector, X_FNSTCW, usual);
    use_x87(selector, X_FNSTCW, truncating);
    ehc_update(selector, X_OR, 2, truncating, immediate(ROUND_TOWARDS_ZERO));
    use_x87(selector, X_FLDCW, truncating);
    use_x87(selector, X_FISTP64, ehc_transfer_slot(selector));
    use_x87(selector, X_FLDCW, usual);
    ehc_load_value(selector, result, TYPE_I64, ehc_transfer_slot(selector));
}

static void convert_from_float(Selector *selector, const Value *value, Register result)
{
    const ValueId source = value->operands[0];
    const uint32_t size = width_of(selector, source) / 8;
    if (is_wide(selector, value->type))
        truncate_in_x87(selector, result, ehc_in_register(selector, source, 0));
    else if (is_float_type(value->type))
        operate(selector, X_FRESIZE, size, result, NO_REGISTER,
                ehc_register_or_memory(selector, source, size));
    else
        operate(selector, X_TO_INT, size, result, NO_REGISTER,
                ehc_register_or_memory(selector, source, size))
            ->variant = (uint8_t)operating_size(selector, value->type);
}

void ehc_select_float_sign(Selector *selector, Register result, ValueId source, bool negates)
{
    const uint64_t sign = UINT64_C(1) << (width_of(selector, source) - 1);
    const Memory mask = ehc_constant_memory(selector, negates ? sign : sign - 1, 16);
    operate(selector, negates ? X_FXOR : X_FAND, 4, result, ehc_in_register(selector, source, 0),
            in_memory(mask));
}

static void select_arithmetic(Selector *selector, const Value *value, Register result)
{
    static const MachineOpcode opcodes[OPCODE_COUNT] = {
        [OP_FADD] = X_FADD, [OP_FSUB] = X_FSUB, [OP_FMUL] = X_FMUL, [OP_FDIV] = X_FDIV};
    const uint32_t size = operating_size(selector, value->type);
    const Value *right = value_of(selector, value->operands[1]);
    if (value->opcode == OP_FMUL && right->opcode == OP_FLOAT &&
        right->bits == bits_of_real(value->type, 2)) {
        const Register half = ehc_in_register(selector, value->operands[0], 0);
        operate(selector, X_FADD, size, result, half, in_register(half));
        return;
    }
    const bool swaps = opcode_has((Opcode)value->opcode, IS_COMMUTATIVE) &&
                       (is_constant(selector->function, value->operands[0]) ||
                        ehc_can_fold_load(selector, value->operands[0], size));
    const Register left = ehc_in_register(selector, value->operands[swaps], 0);
    operate(selector, opcodes[value->opcode], size, result, left,
            ehc_register_or_memory(selector, value->operands[!swaps], size));
}

void ehc_select_float(Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    const Register result = ehc_result_register(selector, id);
    if (value->opcode == OP_FNEG)
        ehc_select_float_sign(selector, result, value->operands[0], true);
    else if (value->opcode == OP_SITOFP || value->opcode == OP_UITOFP)
        convert_from_integer(selector, value, result);
    else if (opcode_has((Opcode)value->opcode, IS_CAST))
        convert_from_float(selector, value, result);
    else
        select_arithmetic(selector, value, result);
}
