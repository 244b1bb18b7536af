/* demote: pass through the frame each value that is used outside the funclet that defines it.
 *
 * The runtime stands between a funclet and its parent, and keeps no register for either. The value
 * is stored once, where it is defined, and loaded once in each foreign block that uses it.
 *
 *   before                                after
 *   entry: %x = call @f()                 entry: %x = call @f()
 *                                                store %x, %x.slot
 *          invoke @g() to ok unwind pad          invoke @g() to ok unwind pad
 *   ok:    use %x                         ok:    use %x
 *   pad:   %p = cleanuppad                pad:   %p = cleanuppad
 *          use %x                                %x.1 = load %x.slot
 *                                                use %x.1
 *
 * An address in the frame is computed again instead. A value that merely lives across a try is left
 * to the register allocator, which reloads it where the catch continues. */
#include "ir/builder.h"
#include "transforms/funclets/funclets.h"
#include "transforms/ssa.h"
#include "support/buffer.h"

typedef struct {
    Function *function;
    const BlockId *colours;
    Map slots;  /* value -> its slot */
    Map copies; /* block and value -> what stands for it there */
    ValueList demoted;
    VECTOR(SsaUse) phi_uses;
} Demotion;

ValueId ehc_add_slot_for(Function *function, ValueId value)
{
    NameTable *names = &function->module->names;
    const Text stem = name_text(names, value_at(function, value)->name);
    Buffer name = {.arena = scratch_of(function)};
    ehc_put_bytes(&name, stem.bytes, stem.length);
    if (stem.length > 0)
        ehc_put_string(&name, ".slot");
    return ehc_add_slot(function, type_of(function, value), ehc_intern(names, buffer_text(&name)));
}

/* Whether every funclet can name a value without help. */
static bool is_everywhere(const Function *function, ValueId id)
{
    const Value *value = value_at(function, id);
    return is_constant(function, id) || value->type == TYPE_TOKEN ||
           ehc_is_static_alloca(function, value);
}

/* Computes a constant offset from a static alloca again. Gives NO_VALUE for anything else. */
static ValueId recompute_address(const Builder *builder, ValueId address)
{
    enum { MAX_STEPS = 8 };
    Function *function = builder->function;
    uint64_t offset = 0;
    for (uint32_t step = 0; step < MAX_STEPS && opcode_of(function, address) == OP_PTRADD; step++) {
        const ValueId *operands = value_at(function, address)->operands;
        if (opcode_of(function, operands[1]) != OP_INTEGER)
            return NO_VALUE;
        offset += value_at(function, operands[1])->bits;
        address = operands[0];
    }
    if (!ehc_is_static_alloca(function, value_at(function, address)))
        return NO_VALUE;
    return ehc_emit_binary(builder, OP_PTRADD, address,
                           ehc_integer(function, word_type(function->module), (int64_t)offset));
}

static ValueId reload(Demotion *demotion, const Builder *builder, ValueId value)
{
    Function *function = demotion->function;
    uint32_t *slot = ehc_map_slot(&demotion->slots, value);
    if (*slot == NO_VALUE) {
        *slot = ehc_add_slot_for(function, value);
        PUSH(scratch_of(function), &demotion->demoted, value);
    }
    return ehc_emit_load(builder, type_of(function, value), (ValueId)*slot);
}

/* Makes an operand local. The uses of one block must come in their order. */
static void localise(Demotion *demotion, ValueId *operand, ValueId before)
{
    Function *function = demotion->function;
    const Builder builder = ehc_builder_before(function, before);
    uint32_t *known = ehc_map_slot(&demotion->copies, pair_key(builder.block, *operand));
    if (*known == NO_VALUE) {
        ValueId copy = recompute_address(&builder, *operand);
        if (copy == NO_VALUE)
            copy = reload(demotion, &builder, *operand);
        value_at(function, copy)->name = value_at(function, *operand)->name;
        *known = copy;
    }
    *operand = (ValueId)*known;
}

static bool is_foreign(const Demotion *demotion, ValueId id, BlockId block)
{
    const Value *value = value_at(demotion->function, id);
    const BlockId home = value->opcode == OP_ARGUMENT ? ENTRY_BLOCK : value->block;
    return home != block && home != NO_BLOCK &&
           demotion->colours[home] != demotion->colours[block] &&
           !is_everywhere(demotion->function, id);
}

static void localise_operands(Demotion *demotion, ValueId id)
{
    Function *function = demotion->function;
    if (opcode_of(function, id) == OP_CATCHPAD)
        return; /* its arguments go into tables, not into code */
    for (uint32_t i = 0; i < value_at(function, id)->operand_count; i++) {
        const SsaUse use = use_of_operand(value_at(function, id), i);
        if (!is_foreign(demotion, *use.answer, use.block))
            continue;
        if (use.is_at_end)
            PUSH(scratch_of(function), &demotion->phi_uses, use);
        else
            localise(demotion, use.answer, id);
    }
}

/* The first instruction before which the result of another is there to be stored. */
static ValueId place_after(Function *function, const Cfg *cfg, ValueId id)
{
    const Value *value = value_at(function, id);
    if (value->opcode == OP_PHI)
        return ehc_first_non_phi(function, value->block);
    if (value->opcode != OP_INVOKE)
        return value->next;
    BlockId normal = targets_of(value)[0];
    if (predecessors_of(cfg, normal).count > 1)
        normal = ehc_split_edge(function, value->block, 0, NO_NAME);
    return ehc_first_non_phi(function, normal);
}

static void store_definitions(const Demotion *demotion, Analyses *analyses)
{
    Function *function = demotion->function;
    const uint32_t block_count = function->blocks.count;
    ValueId start = block_at(function, ENTRY_BLOCK)->first;
    while (ehc_is_static_alloca(function, value_at(function, start)))
        start = value_at(function, start)->next;
    FOR_EACH (const ValueId, value, &demotion->demoted) {
        const ValueId place = opcode_of(function, *value) == OP_ARGUMENT
                                  ? start
                                  : place_after(function, ehc_cfg_of(analyses), *value);
        const Builder builder = ehc_builder_before(function, place);
        ehc_emit_store(&builder, *value, (ValueId)ehc_map_get(&demotion->slots, *value));
    }
    if (function->blocks.count != block_count)
        forget_analyses(analyses);
}

bool ehc_demote(Function *function, Analyses *analyses)
{
    Demotion demotion = {.function = function,
                         .colours = ehc_colours_of(analyses)->of_block,
                         .slots.arena = scratch_of(function),
                         .copies.arena = scratch_of(function)};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (id, function, block)
            localise_operands(&demotion, id);
    FOR_EACH (const SsaUse, use, &demotion.phi_uses)
        localise(&demotion, use->answer, block_at(function, use->block)->last);
    if (demotion.demoted.count > 0)
        store_definitions(&demotion, analyses);
    return demotion.copies.count > 0;
}
