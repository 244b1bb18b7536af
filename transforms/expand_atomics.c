/* The processor can exchange, add, and compare and exchange. Any other atomic operation computes
 * its result apart, and tries to store it until no other thread has come in between.
 *
 *   %old = atomicrmw or ptr %p, i32 4           %first = load i32, ptr %p
 *                                         loop: %old = phi [%first, ...], [%seen, %loop]
 *                                               %new = or i32 %old, 4
 *                                               %seen, %stored = cmpxchg ptr %p, %old, %new
 *                                               br %stored, %after, %loop */
#include "transforms/expansion.h"

bool ehc_is_native_atomic(const Function *function, const Value *value)
{
    if (value->opcode != OP_ATOMICRMW)
        return type_of(function, value->operands[0]) != TYPE_I128 && value->type != TYPE_I128;
    return (value->variant == ATOMIC_XCHG || value->variant == ATOMIC_ADD ||
            value->variant == ATOMIC_SUB) &&
           (value->type == TYPE_POINTER || value->type <= word_type(function->module));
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

/* The first load is only a guess, so it does not matter if it is torn. */
static ValueId update(Expansion *call, AtomicOperation operation, ValueId pointer, ValueId given)
{
    call->type = type_in(call, given);
    const TypeId bits = (TypeId)bit_width(call->builder.function->module, call->type);
    const ValueId first = ehc_emit_load(&call->builder, bits, pointer);
    const ExpansionLoop loop = ehc_open_loop(call);
    const Expansion *inside = &loop.inside;
    const ValueId guess = ehc_loop_variable(&loop, first);
    const ValueId old = convert(inside, OP_BITCAST, call->type, guess);
    const ValueId wanted =
        convert(inside, OP_BITCAST, bits, new_value(inside, operation, old, given));
    const ValueId outcome = ehc_emit_compare_exchange(&inside->builder, pointer, guess, wanted);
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
    if (value.opcode == OP_STORE)
        return update(call, ATOMIC_XCHG, value.operands[1], value.operands[0]);
    const ValueId zero = number(call, value.type, 0);
    return ehc_emit_extract(
        &call->builder, ehc_emit_compare_exchange(&call->builder, value.operands[0], zero, zero),
        0);
}
