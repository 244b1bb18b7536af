/* The public interface: loads, stores and atomic operations. */
#include "api/building.h"

_Static_assert(ORDERING_COUNT - 1 == EHC_ORDER_SEQ_CST &&
                   ATOMIC_OPERATION_COUNT - 1 == EHC_ATOMIC_FMINIMUM,
               "the public lists follow those of opcodes.h");

static ValueId mark_volatile(const ehc_builder *builder, ValueId access, bool is_volatile)
{
    value_at(builder->at.function, access)->flags = is_volatile ? FLAG_VOLATILE : 0;
    return access;
}

ehc_value ehc_build_load(ehc_builder *builder, ehc_type type, ehc_value pointer, bool is_volatile)
{
    RETURN_BUILT(builder,
                 mark_volatile(builder,
                               ehc_emit_load(ehc_place(builder),
                                             ehc_check_sized_type(module_of(builder), type),
                                             ehc_check_value(builder, pointer)),
                               is_volatile));
}

ehc_value ehc_build_store(ehc_builder *builder, ehc_value value, ehc_value pointer,
                          bool is_volatile)
{
    RETURN_BUILT(builder,
                 mark_volatile(builder,
                               ehc_emit_store(ehc_place(builder), ehc_check_data(builder, value),
                                              ehc_check_value(builder, pointer)),
                               is_volatile));
}

static bool is_access(const Value *value)
{
    return value->opcode == OP_LOAD || value->opcode == OP_STORE;
}

static ValueId set_alignment(const ehc_builder *builder, ValueId id, uint32_t bytes)
{
    Value *value = value_at(builder->at.function, id);
    const bool is_update = value->opcode == OP_ATOMICRMW || value->opcode == OP_CMPXCHG;
    if (!is_access(value) && !is_update && value->opcode != OP_ALLOCA)
        ehc_misuse(module_of(builder), "only an alloca or an access to memory has an alignment");
    value->alignment_log2 =
        (uint8_t)lowest_bit(ehc_check_alignment_bytes(module_of(builder), bytes));
    return id;
}

ehc_value ehc_aligned(ehc_builder *builder, uint32_t bytes, ehc_value value)
{
    RETURN_BUILT(builder, set_alignment(builder, ehc_check_value(builder, value), bytes));
}

static Ordering check_ordering(const ehc_builder *builder, ehc_ordering ordering)
{
    if (ordering < EHC_ORDER_UNORDERED)
        ehc_misuse(module_of(builder), "there is no such ordering");
    return (Ordering)ehc_check_choice(module_of(builder), ordering, EHC_ORDER_SEQ_CST, "ordering");
}

static ValueId set_ordering(const ehc_builder *builder, ValueId id, Ordering ordering)
{
    Value *value = value_at(builder->at.function, id);
    if (!is_access(value))
        ehc_misuse(module_of(builder), "only a load or a store can be given an ordering");
    value->variant = (uint8_t)ordering;
    return id;
}

ehc_value ehc_ordered(ehc_builder *builder, ehc_ordering ordering, ehc_value access)
{
    RETURN_BUILT(builder, set_ordering(builder, ehc_check_value(builder, access),
                                       check_ordering(builder, ordering)));
}

static AtomicOperation check_operation(const ehc_builder *builder, ehc_atomic_operation operation)
{
    return (AtomicOperation)ehc_check_choice(module_of(builder), operation, EHC_ATOMIC_FMINIMUM,
                                             "atomic operation");
}

ehc_value ehc_build_atomic_update(ehc_builder *builder, ehc_atomic_operation operation,
                                  ehc_value pointer, ehc_value value)
{
    RETURN_BUILT(builder, ehc_emit_atomic_update(
                              ehc_place(builder), check_operation(builder, operation),
                              ehc_check_value(builder, pointer), ehc_check_data(builder, value)));
}

ehc_value ehc_build_compare_exchange(ehc_builder *builder, ehc_value pointer, ehc_value expected,
                                     ehc_value wanted)
{
    RETURN_BUILT(builder, ehc_emit_compare_exchange(
                              ehc_place(builder), ehc_check_value(builder, pointer),
                              ehc_check_data(builder, expected), ehc_check_data(builder, wanted)));
}

void ehc_build_fence(ehc_builder *builder, ehc_ordering ordering)
{
    BUILD(builder, ehc_emit_fence(ehc_place(builder), check_ordering(builder, ordering)));
}
