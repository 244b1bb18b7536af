/* IR values as operands: in a register, as an immediate, or straight from memory. Constants get no
 * register of their own, but are made afresh at each use. */
#include "codegen/x86/select/selector.h"
#include "ir/builder.h"

enum { LONGEST_CAST_CHAIN = 8, FURTHEST_TWIN = 8 };

uint32_t ehc_checked_part_count(const Selector *selector, TypeId type)
{
    const uint32_t count = count_parts(selector->module, type);
    if (count > MAX_PARTS)
        FAIL_AT(selector->function, selector->current,
                "a value may have at most %d scalar parts; keep a larger one in memory", MAX_PARTS);
    return count;
}

static inline bool has_one_part(const Selector *selector, TypeId type)
{
    return !is_aggregate_type(type) && !is_wide(selector, type);
}

static inline Register register_for_part(const Selector *selector, TypeId type)
{
    return ehc_new_virtual(selector->machine, operating_size(selector, type),
                           is_xmm_type(type) ? CLASS_XMM : CLASS_GENERAL);
}

RARE static Register registers_for_parts(Selector *selector, TypeId type)
{
    const uint32_t count = ehc_checked_part_count(selector, type);
    const Register first = (Register)selector->machine->virtuals.count;
    selector->machine->has_values_in_parts = true;
    for (uint32_t i = 0; i < count; i++) {
        const TypeId part = part_of(selector->module, type, i).type;
        register_for_part(selector, is_integer_type(part) ? word_type(selector->module) : part);
    }
    return first;
}

Register ehc_registers_for(Selector *selector, TypeId type)
{
    return has_one_part(selector, type) ? register_for_part(selector, type)
                                        : registers_for_parts(selector, type);
}

OFTEN Register ehc_result_register(Selector *selector, ValueId id)
{
    if (selector->facts[id].reg == NO_REGISTER)
        selector->facts[id].reg = ehc_registers_for(selector, value_of(selector, id)->type);
    return selector->facts[id].reg;
}

RARE static bool is_free_cast(const Selector *selector, ValueId id)
{
    const Value *cast = value_of(selector, id);
    if (cast->opcode == OP_BITCAST)
        return is_aggregate_type(cast->type) &&
               is_aggregate_type(value_of(selector, cast->operands[0])->type);
    return (cast->opcode == OP_TRUNC || cast->opcode == OP_PTRTOINT ||
            cast->opcode == OP_INTTOPTR) &&
           !is_aggregate_type(cast->type) &&
           width_of(selector, id) <= width_of(selector, cast->operands[0]);
}

OFTEN ValueId ehc_skip_free_casts(const Selector *selector, ValueId id)
{
    for (int i = 0; i < LONGEST_CAST_CHAIN; i++) {
        const Value *value = value_of(selector, id);
        if (!opcode_has((Opcode)value->opcode, IS_CAST) || !is_free_cast(selector, id) ||
            is_constant(selector->function, value->operands[0]))
            break;
        id = value->operands[0];
    }
    return id;
}

static bool is_made_at_each_use(const Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    return value->opcode == OP_ALLOCA ? selector->facts[id].slot != NO_SLOT
                                      : opcode_has((Opcode)value->opcode, IS_CONSTANT);
}

/* Descends through constant aggregates to the scalar or vector that holds a part. */
ValueId ehc_find_scalar(const Selector *selector, ValueId id, uint32_t *part)
{
    const Value *value = value_of(selector, id);
    for (uint32_t next = 0; value->opcode == OP_AGGREGATE && next < value->operand_count &&
                            has_several_members(selector->module, value->type);) {
        const ValueId member = value->operands[next++];
        const uint32_t count = count_parts(selector->module, value_of(selector, member)->type);
        if (*part >= count) {
            *part -= count;
        } else {
            value = value_of(selector, id = member);
            next = 0;
        }
    }
    return id;
}

/* A word of a constant that is not an address, sign-extended. */
static int64_t constant_bits(const Selector *selector, const Value *constant, uint32_t part)
{
    if (constant->opcode == OP_FLOAT)
        return (int64_t)constant->bits;
    if (constant->type == TYPE_I1) /* so that it is seldom necessary to clear the rest */
        return constant->opcode == OP_INTEGER && constant->bits != 0;
    const uint64_t word = ehc_integer_word(constant, part * selector->word / 8);
    return selector->is_64_bit ? (int64_t)word : sign_extend(word >> 32 * (part % 2), 32);
}

Memory ehc_constant_memory(Selector *selector, uint64_t bits, uint32_t size)
{
    return ehc_refer_to(selector->machine,
                        (Referent){REFERS_TO_CONSTANT, .size = size, .bits = bits}, 0);
}

void ehc_load_constant(Selector *selector, Register to, uint32_t size, uint64_t bits)
{
    const bool is_float = is_xmm(to) || selector->machine->virtuals.items[to].class == CLASS_XMM;
    bits = zero_extend(bits, 8 * size);
    if (bits == 0)
        emit_bare(selector, X_ZERO)->result = to;
    else if (is_float)
        move(selector, size, to, in_memory(ehc_constant_memory(selector, bits, size)));
    else if (bits <= UINT32_MAX || fits_signed((int64_t)bits, 32))
        move(selector, bits <= UINT32_MAX ? 4 : 8, to, immediate(sign_extend(bits, 32)));
    else
        emit(selector, movabs_instruction(to, bits));
}

Register ehc_constant_register(Selector *selector, uint32_t size, uint64_t bits)
{
    const Register reg = temporary(selector, size);
    ehc_load_constant(selector, reg, size, bits);
    return reg;
}

Operand ehc_constant_operand(Selector *selector, uint32_t size, uint64_t bits)
{
    const int64_t value = sign_extend(bits, 8 * size);
    return fits_signed(value, 32) ? immediate(value)
                                  : in_register(ehc_constant_register(selector, size, bits));
}

static TypeId part_type(const Selector *selector, ValueId id, uint32_t part)
{
    const TypeId type = value_of(selector, id)->type;
    return has_one_part(selector, type) ? type : part_of(selector->module, type, part).type;
}

void ehc_copy_part(Selector *selector, Register to, ValueId id, uint32_t part)
{
    const uint32_t size = operating_size(selector, part_type(selector, id, part));
    id = ehc_find_scalar(selector, ehc_skip_free_casts(selector, id), &part);
    const Value *value = value_of(selector, id);
    if (ehc_is_zero_word(selector, id, part))
        ehc_load_constant(selector, to, size, 0);
    else if (!is_made_at_each_use(selector, id))
        move(selector, size, to, in_register(nth(ehc_result_register(selector, id), part)));
    else if (value->opcode == OP_ADDRESS || value->opcode == OP_ALLOCA)
        ehc_load_address(selector, to, ehc_select_address(selector, id));
    else if (is_vector_type(selector->module, value->type))
        ehc_copy_vector_part(selector, to, id, part);
    else
        ehc_load_constant(selector, to, size, (uint64_t)constant_bits(selector, value, part));
}

Register ehc_in_register(Selector *selector, ValueId id, uint32_t part)
{
    const ValueId source = ehc_skip_free_casts(selector, id);
    if (!is_made_at_each_use(selector, source) && !ehc_is_zero_word(selector, source, part))
        return nth(ehc_result_register(selector, source), part);
    const Value *value = value_of(selector, source);
    if (selector->is_64_bit && value->opcode == OP_INTEGER && value->type == TYPE_I64 &&
        !fits_signed((int64_t)value->bits, 33)) {
        const Register kept = ehc_long_constant(selector, value->bits);
        if (kept != NO_REGISTER)
            return kept;
    }
    const Register reg = register_for_part(selector, part_type(selector, source, part));
    ehc_copy_part(selector, reg, source, part);
    return reg;
}

Operand ehc_register_or_immediate(Selector *selector, ValueId id, uint32_t part)
{
    const Value *value = value_of(selector, id);
    if (value->opcode == OP_INTEGER || value->opcode == OP_WIDE_INTEGER) {
        const int64_t bits = constant_bits(selector, value, part);
        if (fits_signed(bits, 32))
            return immediate(bits);
    }
    return ehc_is_zero_word(selector, id, part) ? immediate(0)
                                                : in_register(ehc_in_register(selector, id, part));
}

bool ehc_is_local_single_use(const Selector *selector, ValueId id, Opcode opcode)
{
    const Value *value = value_of(selector, id);
    return value->opcode == opcode && value->block == selector->block &&
           selector->facts[id].use_count == 1;
}

ValueId ehc_earlier_twin(const Selector *selector, ValueId id, Opcode opcode)
{
    const Value *value = value_of(selector, id);
    for (int i = 0; i < FURTHEST_TWIN && (id = value_of(selector, id)->previous); i++) {
        const Value *other = value_of(selector, id);
        if (other->opcode == opcode && other->operands[0] == value->operands[0] &&
            ehc_same_value(selector->function, other->operands[1], value->operands[1]))
            return id;
    }
    return NO_VALUE;
}

/* The load then happens where the current instruction is, so nothing between may write memory. */
bool ehc_can_fold_load(const Selector *selector, ValueId id, uint32_t size)
{
    return ehc_is_local_single_use(selector, id, OP_LOAD) && width_of(selector, id) == 8 * size &&
           selector->facts[id].epoch == selector->facts[selector->current].epoch;
}

Operand ehc_register_or_memory(Selector *selector, ValueId id, uint32_t size)
{
    const Value *value = value_of(selector, id);
    if (ehc_can_fold_load(selector, id, size))
        return in_memory(ehc_select_address(selector, value->operands[0]));
    if (value->opcode == OP_FLOAT)
        return in_memory(ehc_constant_memory(selector, value->bits, size));
    return in_register(ehc_in_register(selector, id, 0));
}

Operand ehc_any_operand(Selector *selector, ValueId id, uint32_t size)
{
    return value_of(selector, id)->opcode == OP_INTEGER
               ? ehc_register_or_immediate(selector, id, 0)
               : ehc_register_or_memory(selector, id, size);
}

Register ehc_compute(Selector *selector, MachineOpcode opcode, uint32_t size, Register left,
                     Operand right)
{
    MachineFunction *machine = selector->machine;
    const Register result =
        ehc_new_virtual(machine, size, (RegisterClass)machine->virtuals.items[left].class);
    operate(selector, opcode, size, result, left, right);
    return result;
}

OFTEN void ehc_update(Selector *selector, MachineOpcode opcode, uint32_t size, Memory memory,
                      Operand right)
{
    Instruction *update =
        operate(selector, opcode, size, NO_REGISTER, NO_REGISTER, in_register(right.reg));
    update->form = right.form == FORM_IMMEDIATE ? FORM_UPDATE_IMMEDIATE : FORM_UPDATE_REGISTER;
    update->immediate = right.immediate;
    update->memory = memory;
}
