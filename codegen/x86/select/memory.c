/* Loads, stores, and short runs of bytes. */
#include "codegen/x86/select/selector.h"

enum { LONGEST_INLINE_BLOCK = 128, LONGEST_INLINE_MOVE = 32, LONGEST_UNROLLED_COPY = 256 };

/* The widest access, up to `most`, that `size` bytes allow. */
static uint32_t widest_access(uint32_t size, uint32_t most)
{
    while (most > size)
        most /= 2;
    return most;
}

/* A size such as three is read in steps, and no byte beyond it is touched. */
static void load_integer(Selector *selector, Register result, uint32_t size, Memory memory)
{
    const uint32_t first = widest_access(size, 16);
    if (first < size) {
        const uint32_t whole = size > 4 ? 8 : 4;
        const Register low = temporary(selector, whole);
        const Register high = temporary(selector, whole);
        load_integer(selector, low, first, memory);
        load_integer(selector, high, size - first, displaced(memory, first));
        const Register raised =
            ehc_compute(selector, X_SHL, whole, high, immediate(8 * (int64_t)first));
        operate(selector, X_OR, whole, result, low, in_register(raised));
    } else if (size < 4) {
        emit(selector, load_instruction(X_MOVZX, 4, result, memory))->variant = (uint8_t)size;
    } else {
        emit(selector, load_instruction(X_MOV, size, result, memory));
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

void ehc_load_value(Selector *selector, Register first, TypeId type, Memory memory)
{
    const uint32_t count = count_parts(selector->module, type);
    for (uint32_t i = 0; i < count; i++) {
        const Field part = ehc_part(selector->module, type, i);
        load_integer(selector, nth(first, i), stored_size(selector->module, part.type),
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
    } else if (type == TYPE_I1) { /* in memory it is 0 or 1 */
        store_integer(
            selector, memory, size,
            ehc_compute(selector, X_AND, 4, ehc_in_register(selector, id, index), immediate(1)));
    } else if (is_power_of_two(size)) {
        ehc_update(selector, X_MOV, size, memory, ehc_register_or_immediate(selector, id, index));
    } else {
        store_integer(selector, memory, size, ehc_in_register(selector, id, index));
    }
}

void ehc_store_value(Selector *selector, Memory memory, ValueId id)
{
    const TypeId type = value_of(selector, id)->type;
    const uint32_t count = count_parts(selector->module, type);
    if (count > MAX_PARTS)
        ehc_registers_for(selector, type); /* which refuses it */
    for (uint32_t i = 0; i < count; i++) {
        const Field part = ehc_part(selector->module, type, i);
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
    if (store->variant == ORDER_NOT_ATOMIC && !(store->flags & FLAG_VOLATILE) &&
        ehc_select_update(selector, store))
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
        emit(selector, (Instruction){.opcode = X_MFENCE});
}

static Register load_chunk(Selector *selector, Memory memory, uint32_t size)
{
    const Register chunk = ehc_new_virtual(selector->machine, size, size > selector->word);
    load_integer(selector, chunk, size, memory);
    return chunk;
}

/* Copies 16 bytes at a time with a count that runs down to zero. It calls nothing, since it also
 * serves while the arguments of a call are being put in place. */
static void copy_in_loop(Selector *selector, Memory to, Memory from, uint32_t size)
{
    const Register left = ehc_constant_register(selector, selector->word, size);
    const Memory source = {.base = ehc_address_register(selector, from), .index = left};
    const Memory target = {.base = ehc_address_register(selector, to), .index = left};
    const Label again = ehc_local_label(selector);
    ehc_mark(selector, X_LABEL, again);
    operate(selector, X_SUB, selector->word, left, left, immediate(16));
    emit(selector, store_instruction(16, target, load_chunk(selector, source, 16)));
    ehc_jump_if(selector, IF_NOT_EQUAL, again);
}

void ehc_copy_bytes(Selector *selector, Memory to, Memory from, uint32_t size)
{
    uint32_t done = size > LONGEST_UNROLLED_COPY ? size / 16 * 16 : 0;
    if (done > 0)
        copy_in_loop(selector, to, from, done);
    while (done < size) {
        const uint32_t step = widest_access(size - done, 16);
        const Register chunk = load_chunk(selector, displaced(from, done), step);
        emit(selector, store_instruction(step, displaced(to, done), chunk));
        done += step;
    }
}

/* The two may overlap, so both ends are read before either is written. */
static void move_bytes(Selector *selector, Memory to, Memory from, uint32_t size)
{
    const uint32_t step = widest_access(size, 16);
    const Register head = load_chunk(selector, from, step);
    if (step < size) {
        const Register tail = load_chunk(selector, displaced(from, size - step), step);
        emit(selector, store_instruction(step, displaced(to, size - step), tail));
    }
    emit(selector, store_instruction(step, to, head));
}

static void fill_bytes(Selector *selector, Memory to, uint8_t byte, uint32_t size)
{
    const uint64_t pattern = byte * (UINT64_MAX / 0xFF);
    Register zeros = NO_REGISTER;
    if (byte == 0 && size >= 16)
        ehc_load_constant(selector, zeros = ehc_new_virtual(selector->machine, 16, true), 16, 0);
    for (uint32_t done = 0; done < size;) {
        const uint32_t step =
            widest_access(size - done, zeros && size - done >= 16 ? 16 : selector->word);
        ehc_update(selector, X_MOV, step, displaced(to, done),
                   step == 16 ? in_register(zeros) : ehc_constant_operand(selector, step, pattern));
        done += step;
    }
}

/* memcpy, memmove or memset of a few bytes. Says whether it was one. */
bool ehc_select_short_block(Selector *selector, const Value *call, Intrinsic intrinsic)
{
    const ValueId *arguments = call->operands + CALL_ARGUMENTS;
    const Value *source = value_of(selector, arguments[1]);
    const Value *length = value_of(selector, arguments[2]);
    const uint64_t limit =
        intrinsic == INTRINSIC_MEMMOVE ? LONGEST_INLINE_MOVE : LONGEST_INLINE_BLOCK;
    if (length->opcode != OP_INTEGER || length->bits > limit ||
        (intrinsic == INTRINSIC_MEMSET && source->opcode != OP_INTEGER))
        return false;
    const uint32_t size = (uint32_t)length->bits;
    if (size == 0)
        return true;
    const Memory to = ehc_select_address(selector, arguments[0]);
    if (intrinsic == INTRINSIC_MEMSET)
        fill_bytes(selector, to, (uint8_t)source->bits, size);
    else if (intrinsic == INTRINSIC_MEMMOVE)
        move_bytes(selector, to, ehc_select_address(selector, arguments[1]), size);
    else
        ehc_copy_bytes(selector, to, ehc_select_address(selector, arguments[1]), size);
    return true;
}
