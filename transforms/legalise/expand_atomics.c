/* The processor can exchange, add, and compare and exchange. Any other atomic operation computes
 * its result apart, and tries to store it until no other thread has come in between.
 *
 *   %old = atomicrmw or ptr %p, i32 4           %first = load i32, ptr %p
 *                                         loop: %old = phi [%first, ...], [%seen, %loop]
 *                                               %new = or i32 %old, 4
 *                                               %seen, %stored = cmpxchg ptr %p, %old, %new
 *                                               br %stored, %after, %loop
 *
 * An access that may straddle its natural boundary is left to the library, which takes a lock. */
#include "transforms/legalise/expansion.h"

enum { SEQ_CST_IN_C = 5 };

bool ehc_is_native_atomic(const Function *function, const Value *value)
{
    if (ehc_is_underaligned(function, value))
        return false;
    if (value->opcode == OP_CMPXCHG)
        return true;
    if (value->opcode != OP_ATOMICRMW)
        return type_of(function, value->operands[0]) != TYPE_I128 && value->type != TYPE_I128;
    return (value->variant == ATOMIC_XCHG || value->variant == ATOMIC_ADD ||
            value->variant == ATOMIC_SUB) &&
           (value->type == TYPE_POINTER || fits_in_bits(value->type, word_bits(function->module)));
}

static ValueId by_intrinsic(const Expansion *call, Intrinsic intrinsic, ValueId old, ValueId given)
{
    Expansion inner = *call;
    inner.intrinsic = intrinsic;
    inner.arguments = (ValueId[]){old, given};
    inner.argument_count = 2;
    return is_float_type(call->type) ? ehc_expand_float(&inner) : ehc_expand_arithmetic(&inner);
}

static ValueId increment_wrapping(const Expansion *call, ValueId old, ValueId limit)
{
    const ValueId stepped = apply_number(call, OP_ADD, old, 1);
    const ValueId wraps = test(call, ICMP_UGE, old, limit);
    return choose(call, wraps, number(call, call->type, 0), stepped);
}

static ValueId decrement_wrapping(const Expansion *call, ValueId old, ValueId limit)
{
    const ValueId stepped = apply_number(call, OP_ADD, old, -1);
    return choose(call, test(call, ICMP_UGE, stepped, limit), limit, stepped);
}

static ValueId new_value(const Expansion *call, AtomicOperation operation, ValueId old,
                         ValueId given)
{
    static const Opcode opcodes[ATOMIC_OPERATION_COUNT] = {
        [ATOMIC_ADD] = OP_ADD, [ATOMIC_SUB] = OP_SUB,   [ATOMIC_AND] = OP_AND,  [ATOMIC_OR] = OP_OR,
        [ATOMIC_XOR] = OP_XOR, [ATOMIC_FADD] = OP_FADD, [ATOMIC_FSUB] = OP_FSUB};
    static const Intrinsic intrinsics[ATOMIC_OPERATION_COUNT] = {
        [ATOMIC_MAX] = INTRINSIC_SMAX,         [ATOMIC_MIN] = INTRINSIC_SMIN,
        [ATOMIC_UMAX] = INTRINSIC_UMAX,        [ATOMIC_UMIN] = INTRINSIC_UMIN,
        [ATOMIC_FMAX] = INTRINSIC_MAXNUM,      [ATOMIC_FMIN] = INTRINSIC_MINNUM,
        [ATOMIC_FMAXIMUM] = INTRINSIC_MAXIMUM, [ATOMIC_FMINIMUM] = INTRINSIC_MINIMUM,
        [ATOMIC_USUB_SAT] = INTRINSIC_USUB_SAT};
    if (opcodes[operation] != OP_NONE)
        return apply(call, opcodes[operation], old, given);
    if (intrinsics[operation] != NOT_INTRINSIC)
        return by_intrinsic(call, intrinsics[operation], old, given);
    if (operation == ATOMIC_NAND)
        return apply_number(call, OP_XOR, apply(call, OP_AND, old, given), -1);
    if (operation == ATOMIC_USUB_COND) {
        const ValueId difference = apply(call, OP_SUB, old, given);
        return choose(call, test(call, ICMP_UGE, old, given), difference, old);
    }
    if (operation == ATOMIC_UINC_WRAP)
        return increment_wrapping(call, old, given);
    return operation == ATOMIC_UDEC_WRAP ? decrement_wrapping(call, old, given) : given;
}

static ValueId in_new_slot(const Expansion *call, TypeId type, ValueId value)
{
    const ValueId slot = ehc_add_slot(call->builder.function, type, NO_NAME);
    if (value != NO_VALUE)
        ehc_emit_store(&call->builder, value, slot);
    return slot;
}

/* Each routine takes the size, the address, pointers to one or two values, and an order for each.
 */
static ValueId call_library(const Expansion *call, const char *name, TypeId result, ValueId pointer,
                            const ValueId *slots, uint32_t count)
{
    const Module *module = call->builder.function->module;
    const TypeId type = value_at(call->builder.function, slots[0])->allocated;
    ValueId arguments[MAX_HELPER_ARGUMENTS] = {
        number(call, word_type(module), stored_size(module, type)), pointer};
    for (uint32_t i = 0; i < count; i++) {
        arguments[2 + i] = slots[i];
        arguments[2 + count + i] = number(call, TYPE_I32, SEQ_CST_IN_C);
    }
    return ehc_call_helper(call, name, result, arguments, 2 + 2 * count);
}

static ValueId compare_exchange(const Expansion *call, bool is_underaligned, ValueId pointer,
                                ValueId expected, ValueId wanted)
{
    if (!is_underaligned)
        return ehc_emit_compare_exchange(&call->builder, pointer, expected, wanted);
    const TypeId type = type_in(call, expected);
    ValueId slots[2];
    slots[0] = in_new_slot(call, type, expected);
    slots[1] = in_new_slot(call, type, wanted);
    const ValueId is_stored =
        call_library(call, "__atomic_compare_exchange", TYPE_I1, pointer, slots, 2);
    Expansion outcome = *call;
    outcome.type = ehc_struct_type(call->builder.function->module, NO_LOCATION, SHAPE_STRUCT,
                                   NO_NAME, (TypeId[]){type, TYPE_I1}, 2);
    return ehc_result_pair(&outcome, ehc_emit_load(&call->builder, type, slots[0]), is_stored);
}

static ValueId access_through_library(const Expansion *call, const Value *access)
{
    const bool loads = access->opcode == OP_LOAD;
    const ValueId slot =
        loads ? in_new_slot(call, access->type, NO_VALUE)
              : in_new_slot(call, type_in(call, access->operands[0]), access->operands[0]);
    call_library(call, loads ? "__atomic_load" : "__atomic_store", TYPE_VOID,
                 access->operands[access->operand_count - 1], &slot, 1);
    return loads ? ehc_emit_load(&call->builder, access->type, slot) : NO_VALUE;
}

/* The first load is only a guess, so it does not matter if it is torn. */
static ValueId update(Expansion *call, AtomicOperation operation, ValueId pointer, ValueId given)
{
    const Function *function = call->builder.function;
    const bool is_underaligned =
        ehc_is_underaligned(function, value_at(function, call->builder.before));
    call->type = type_in(call, given);
    const TypeId bits =
        is_float_type(call->type) ? (TypeId)bit_width(function->module, call->type) : call->type;
    const ValueId first = ehc_emit_load(&call->builder, bits, pointer);
    const ExpansionLoop loop = ehc_open_loop(call);
    const Expansion *inside = &loop.inside;
    const ValueId guess = ehc_loop_variable(&loop, first);
    const ValueId old = convert(inside, OP_BITCAST, call->type, guess);
    const ValueId wanted =
        convert(inside, OP_BITCAST, bits, new_value(inside, operation, old, given));
    const ValueId outcome = compare_exchange(inside, is_underaligned, pointer, guess, wanted);
    ehc_advance(&loop, guess, ehc_emit_extract(&inside->builder, outcome, 0));
    ehc_close_loop(&loop, ehc_emit_extract(&inside->builder, outcome, 1));
    return old;
}

/* Only cmpxchg16b moves 16 bytes at once, so it also loads and stores them. */
ValueId ehc_expand_atomic(Expansion *call)
{
    const Value value = *value_at(call->builder.function, call->builder.before);
    if (value.opcode == OP_ATOMICRMW)
        return update(call, (AtomicOperation)value.variant, value.operands[0], value.operands[1]);
    if (value.opcode == OP_CMPXCHG)
        return compare_exchange(call, true, value.operands[0], value.operands[1],
                                value.operands[2]);
    if (ehc_is_underaligned(call->builder.function, &value))
        return access_through_library(call, &value);
    if (value.opcode == OP_STORE)
        return update(call, ATOMIC_XCHG, value.operands[1], value.operands[0]);
    const ValueId zero = number(call, value.type, 0);
    return ehc_emit_extract(
        &call->builder, ehc_emit_compare_exchange(&call->builder, value.operands[0], zero, zero),
        0);
}
