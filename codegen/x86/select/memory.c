/* Loads and stores. */
#include "analysis/queries.h"
#include "codegen/x86/select/selector.h"

void ehc_load_integer(Selector *selector, Register result, uint32_t size, Memory memory)
{
    const uint32_t first = widest_access(size, XMM_SIZE);
    if (first < size) {
        const uint32_t whole = size > 4 ? 8 : 4;
        const Register low = temporary(selector, whole);
        const Register high = temporary(selector, whole);
        ehc_load_integer(selector, low, first, memory);
        ehc_load_integer(selector, high, size - first, displaced(memory, first));
        const Register raised =
            ehc_compute(selector, X_SHL, whole, high, immediate(8 * (int64_t)first));
        operate(selector, X_OR, whole, result, low, in_register(raised));
    } else if (size < 4) {
        extend(selector, ZERO_EXTEND, 4, result, in_memory(memory), size);
    } else {
        emit_load(selector, X_MOV, size, result, memory);
    }
}

static void store_integer(Selector *selector, Memory memory, uint32_t size, Register source)
{
    const uint32_t first = widest_access(size, 8);
    emit(selector, store_instruction(first, memory, source));
    if (first < size)
        store_integer(
            selector, displaced(memory, first), size - first,
            ehc_compute(selector, X_SHR, size > 4 ? 8 : 4, source, immediate(8 * (int64_t)first)));
}

/* The size of the types that most accesses have, which take one plain move; else 0. */
static uint32_t plain_size(const Selector *selector, TypeId type)
{
    if (type == TYPE_POINTER || (type == TYPE_I64 && selector->is_64_bit))
        return selector->word;
    return type == TYPE_I32 ? 4 : 0;
}

void ehc_load_value(Selector *selector, Register first, TypeId type, Memory memory)
{
    if (plain_size(selector, type)) {
        emit_load(selector, X_MOV, plain_size(selector, type), first, memory);
        return;
    }
    if (is_vector_type(selector->module, type)) {
        ehc_load_vector(selector, first, type, memory);
        return;
    }
    const uint32_t count = count_parts(selector->module, type);
    for (uint32_t i = 0; i < count; i++) {
        const Field part = part_of(selector->module, type, i);
        ehc_load_integer(selector, nth(first, i), stored_size(selector->module, part.type),
                         displaced(memory, part.offset));
    }
}

static void store_part(Selector *selector, Memory memory, ValueId id, uint32_t index, TypeId type)
{
    const Value *value = value_of(selector, id);
    const uint32_t size = stored_size(selector->module, type);
    const int64_t float_bits = sign_extend(value->bits, 8 * size);
    if (value->opcode == OP_FLOAT && size <= selector->word && fits_signed(float_bits, 32)) {
        ehc_update(selector, X_MOV, size, memory, immediate(float_bits));
    } else if (is_integer_type(type) && type % 8 != 0) { /* in memory its spare bits are zeros */
        const uint32_t whole = operating_size(selector, type);
        const Register bits = ehc_in_register(selector, id, index);
        const Operand mask = ehc_constant_operand(selector, whole, zero_extend(UINT64_MAX, type));
        store_integer(selector, memory, size, ehc_compute(selector, X_AND, whole, bits, mask));
    } else if (is_power_of_two(size)) {
        ehc_update(selector, X_MOV, size, memory, ehc_register_or_immediate(selector, id, index));
    } else {
        store_integer(selector, memory, size, ehc_in_register(selector, id, index));
    }
}

void ehc_store_value(Selector *selector, Memory memory, ValueId id)
{
    const TypeId type = value_of(selector, id)->type;
    if (ehc_is_local_single_use(selector, id, OP_EXTRACTELEMENT) &&
        ehc_store_lane(selector, memory, id))
        return;
    if (plain_size(selector, type)) {
        ehc_update(selector, X_MOV, plain_size(selector, type), memory,
                   ehc_register_or_immediate(selector, id, 0));
        return;
    }
    if (is_vector_type(selector->module, type)) {
        ehc_store_vector(selector, memory, id);
        return;
    }
    const uint32_t count = ehc_checked_part_count(selector, type);
    for (uint32_t i = 0; i < count; i++) {
        const Field part = part_of(selector->module, type, i);
        store_part(selector, displaced(memory, part.offset), id, i, part.type);
    }
}

/* An atomic access of two words goes through an xmm register, which moves them at once. */
static bool is_atomic_pair(const Selector *selector, ValueId id, TypeId type)
{
    return value_of(selector, id)->variant != ORDER_NOT_ATOMIC && is_wide(selector, type);
}

void ehc_select_load(Selector *selector, ValueId id)
{
    const Value *load = value_of(selector, id);
    const Register result = ehc_result_register(selector, id);
    const Memory memory = ehc_select_address(selector, load->operands[0]);
    if (is_atomic_pair(selector, id, load->type)) {
        const Register whole = ehc_registers_for(selector, TYPE_DOUBLE);
        move(selector, 8, whole, in_memory(memory));
        ehc_split_halves(selector, result, whole);
    } else {
        ehc_load_value(selector, result, load->type, memory);
    }
}

void ehc_select_store(Selector *selector, ValueId id)
{
    const Value *store = value_of(selector, id);
    const ValueId stored = store->operands[0];
    if (!is_volatile_or_atomic(store) && ehc_select_update(selector, store))
        return;
    const Memory memory = ehc_select_address(selector, store->operands[1]);
    if (is_atomic_pair(selector, id, value_of(selector, stored)->type)) {
        const Register whole = ehc_registers_for(selector, TYPE_DOUBLE);
        ehc_join_halves(selector, whole, stored);
        emit(selector, store_instruction(8, memory, whole));
    } else {
        ehc_store_value(selector, memory, stored);
    }
    if (store->variant == ORDER_SEQ_CST)
        emit_bare(selector, X_MFENCE);
}
