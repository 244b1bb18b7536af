/* Arithmetic, logic and shifts on integers that fit a register. */
#include "codegen/x86/select/selector.h"

MachineOpcode ehc_integer_opcode(Opcode opcode)
{
    static const MachineOpcode opcodes[OPCODE_COUNT] = {
        [OP_ADD] = X_ADD, [OP_SUB] = X_SUB, [OP_MUL] = X_IMUL, [OP_AND] = X_AND, [OP_OR] = X_OR,
        [OP_XOR] = X_XOR, [OP_SHL] = X_SHL, [OP_LSHR] = X_SHR, [OP_ASHR] = X_SAR};
    return opcodes[opcode];
}

/* A variable amount goes in CL, so the result must not be built there. */
Instruction *ehc_shift(Selector *selector, MachineOpcode opcode, uint32_t size, Register result,
                       Register left, Operand amount)
{
    if (amount.form == FORM_IMMEDIATE)
        return operate(selector, opcode, size, result, left,
                       immediate((uint32_t)amount.immediate & (8 * size - 1)));
    move(selector, 4, RCX, amount);
    Instruction *shift = operate(selector, opcode, size, result, left, no_operand());
    shift->reads = shift->writes = ONLY(RCX);
    return shift;
}

void ehc_multiply_rax(Selector *selector, MachineOpcode opcode, uint32_t size, Operand left,
                      Operand right)
{
    move(selector, size, RAX, left);
    Instruction *multiply = operate(selector, opcode, size, NO_REGISTER, NO_REGISTER, right);
    multiply->reads = ONLY(RAX);
    multiply->writes = ONLY(RAX) | ONLY(RDX);
}

/* The processor masks the amount itself, so `x << (n & 31)` needs no `and`. */
static Operand shift_amount(Selector *selector, ValueId id, uint32_t size)
{
    const Value *amount = value_of(selector, id);
    if (amount->opcode == OP_INTEGER)
        return immediate((int64_t)(zero_extend(amount->bits, integer_width(amount->type)) & 63));
    if (is_narrower_than(amount->type, 8))
        return in_register(ehc_extended(selector, id, ZERO_EXTEND, 4));
    if (amount->opcode == OP_AND &&
        is_integer_equal(selector->function, amount->operands[1], 8 * size - 1))
        id = amount->operands[0];
    return in_register(ehc_in_register(selector, id, 0));
}

static bool shifts_by(const Selector *selector, const Value *shift, uint64_t amount)
{
    return is_integer_equal(selector->function, shift->operands[1], amount);
}

/* `x << 1` is a sum, which can have a third register. `x << 32 >> 32` extends the sign. */
static bool select_disguised(Selector *selector, const Value *shift, Register result, uint32_t size)
{
    const Value *inner = value_of(selector, shift->operands[0]);
    if (shift->opcode == OP_SHL && shifts_by(selector, shift, 1)) {
        const Register doubled = ehc_in_register(selector, shift->operands[0], 0);
        operate(selector, X_SUM, size, result, doubled, in_register(doubled));
        return true;
    }
    if (shift->opcode != OP_ASHR || shift->type != TYPE_I64 || inner->opcode != OP_SHL ||
        !shifts_by(selector, shift, 32) || !shifts_by(selector, inner, 32))
        return false;
    extend(selector, SIGN_EXTEND, 8, result,
           in_register(ehc_in_register(selector, inner->operands[0], 0)), 4);
    return true;
}

static void select_shift(Selector *selector, const Value *shift, Register result, uint32_t size)
{
    if (select_disguised(selector, shift, result, size))
        return;
    const ValueId operand = shift->operands[0];
    const Register left =
        shift->opcode == OP_SHL
            ? ehc_in_register(selector, operand, 0)
            : ehc_extended(selector, operand, shift->opcode == OP_ASHR ? SIGN_EXTEND : ZERO_EXTEND,
                           size);
    ehc_shift(selector, ehc_integer_opcode((Opcode)shift->opcode), size, result, left,
              shift_amount(selector, shift->operands[1], size));
}

/* What has a shorter or faster form than the general one. */
static bool select_with_constant(Selector *selector, Opcode opcode, uint32_t size, Register result,
                                 ValueId left, uint64_t constant)
{
    const uint64_t bits = zero_extend(constant, 8 * size);
    if (opcode == OP_MUL && is_power_of_two(bits)) {
        operate(selector, X_SHL, size, result, ehc_in_register(selector, left, 0),
                immediate(lowest_bit(bits)));
    } else if (opcode == OP_MUL && (bits == 3 || bits == 5 || bits == 9)) {
        const Register reg = ehc_in_register(selector, left, 0);
        emit_load(selector, X_LEA, size, result, indexed(reg, reg, lowest_bit(bits - 1)));
    } else if (opcode == OP_XOR && constant == UINT64_MAX) {
        operate(selector, X_NOT, size, result, ehc_in_register(selector, left, 0), no_operand());
    } else if (opcode == OP_AND &&
               (constant == 0xFF || constant == 0xFFFF || constant == UINT32_MAX)) {
        extend(selector, ZERO_EXTEND, size, result, in_register(ehc_in_register(selector, left, 0)),
               lowest_bit(constant + 1) / 8);
    } else {
        return false;
    }
    return true;
}

static bool is_small_shift(const Selector *selector, ValueId id)
{
    if (!ehc_is_local_single_use(selector, id, OP_SHL))
        return false;
    const Value *amount = value_of(selector, value_of(selector, id)->operands[1]);
    return amount->opcode == OP_INTEGER && amount->bits <= 3;
}

/* `a + (b << 2)` is one lea. */
static bool select_scaled_sum(Selector *selector, uint32_t size, Register result, ValueId base,
                              ValueId scaled)
{
    if (!is_small_shift(selector, scaled) || is_constant(selector->function, base))
        return false;
    const Value *shift = value_of(selector, scaled);
    const Register first = ehc_in_register(selector, base, 0);
    const Memory sum = indexed(first, ehc_in_register(selector, shift->operands[0], 0),
                               (uint32_t)value_of(selector, shift->operands[1])->bits);
    emit_load(selector, X_LEA, size, result, sum);
    return true;
}

static bool belongs_on_the_right(const Selector *selector, ValueId id, uint32_t size)
{
    return is_constant(selector->function, id) || ehc_can_fold_load(selector, id, size);
}

static void select_binary(Selector *selector, const Value *value, Register result, uint32_t size)
{
    const Opcode opcode = (Opcode)value->opcode;
    const bool swaps = opcode_has(opcode, IS_COMMUTATIVE) &&
                       belongs_on_the_right(selector, value->operands[0], size) &&
                       !belongs_on_the_right(selector, value->operands[1], size);
    const ValueId left = value->operands[swaps];
    const ValueId right = value->operands[!swaps];
    if (value_of(selector, right)->opcode == OP_INTEGER && value->type != TYPE_I1 &&
        select_with_constant(selector, opcode, size, result, left, value_of(selector, right)->bits))
        return;
    if (opcode == OP_ADD && (select_scaled_sum(selector, size, result, left, right) ||
                             select_scaled_sum(selector, size, result, right, left)))
        return;
    if (opcode == OP_SUB && is_integer_equal(selector->function, left, 0)) {
        operate(selector, X_NEG, size, result, ehc_in_register(selector, right, 0), no_operand());
        return;
    }
    const Register first = ehc_in_register(selector, left, 0);
    operate(selector, opcode == OP_ADD ? X_SUM : ehc_integer_opcode(opcode), size, result, first,
            ehc_any_operand(selector, right, size));
}

void ehc_select_integer(Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    const Register result = ehc_result_register(selector, id);
    if (is_wide(selector, value->type))
        ehc_select_wide(selector, id);
    else if (value->opcode == OP_SHL || value->opcode == OP_LSHR || value->opcode == OP_ASHR)
        select_shift(selector, value, result, operating_size(selector, value->type));
    else
        select_binary(selector, value, result, operating_size(selector, value->type));
}

static bool loads_from(const Selector *selector, ValueId id, ValueId pointer, uint32_t size)
{
    return ehc_can_fold_load(selector, id, size) &&
           ehc_same_value(selector->function, value_of(selector, id)->operands[0], pointer);
}

/* `*p = *p + x` is one instruction. */
bool ehc_select_update(Selector *selector, const Value *store)
{
    const ValueId pointer = store->operands[1];
    const Value *value = value_of(selector, store->operands[0]);
    const Opcode opcode = (Opcode)value->opcode;
    const uint32_t size = integer_width(value->type) / 8;
    if ((opcode != OP_ADD && opcode != OP_SUB && opcode != OP_AND && opcode != OP_OR &&
         opcode != OP_XOR) ||
        !is_power_of_two(value->type) || size == 0 || size > selector->word ||
        !ehc_is_local_single_use(selector, store->operands[0], opcode))
        return false;
    const bool swaps = !loads_from(selector, value->operands[0], pointer, size);
    if (swaps && (opcode == OP_SUB || !loads_from(selector, value->operands[1], pointer, size)))
        return false;
    const Operand right = ehc_register_or_immediate(selector, value->operands[!swaps], 0);
    ehc_update(selector, opcode == OP_ADD ? X_SUM : ehc_integer_opcode(opcode), size,
               ehc_select_address(selector, pointer), right);
    return true;
}
