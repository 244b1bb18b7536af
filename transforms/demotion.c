/* The slots, loads and stores of demoted values. */
#include "transforms/demotion.h"

#include "analysis/landing/classes.h"
#include "support/buffer.h"

Demotion ehc_start_demotion(Function *function, const BlockId *regions)
{
    const Map empty = {.arena = scratch_of(function)};
    return (Demotion){.function = function, .regions = regions, .slots = empty, .copies = empty};
}

/* Every region can name a constant, a token or a static alloca. */
bool ehc_crosses_regions(const Demotion *demotion, ValueId value, BlockId block)
{
    const Value *definition = value_at(demotion->function, value);
    const BlockId home = definition->opcode == OP_ARGUMENT ? ENTRY_BLOCK : definition->block;
    return demotion->regions[home] != demotion->regions[block] &&
           !is_constant(demotion->function, value) && definition->type != TYPE_TOKEN &&
           !ehc_is_static_alloca(demotion->function, definition);
}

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

ValueId ehc_load_as(const Builder *builder, ValueId value, ValueId slot)
{
    const ValueId load = ehc_emit_load(builder, type_of(builder->function, value), slot);
    value_at(builder->function, load)->name = value_at(builder->function, value)->name;
    return load;
}

uint32_t *ehc_copy_in(Demotion *demotion, BlockId block, ValueId value)
{
    return ehc_map_slot(&demotion->copies, pair_key(block, value));
}

ValueId ehc_reload(Demotion *demotion, const Builder *builder, ValueId value)
{
    uint32_t *copy = ehc_copy_in(demotion, builder->block, value);
    if (*copy != NO_VALUE)
        return (ValueId)*copy;
    uint32_t *slot = ehc_map_slot(&demotion->slots, value);
    if (*slot == NO_VALUE) {
        *slot = ehc_add_slot_for(demotion->function, value);
        PUSH(scratch_of(demotion->function), &demotion->unstored, value);
    }
    *copy = ehc_load_as(builder, value, (ValueId)*slot);
    return (ValueId)*copy;
}

Builder ehc_builder_at_top(Function *function, BlockId block)
{
    ValueId first = ehc_first_non_phi(function, block);
    if (opcode_of(function, first) == OP_LANDINGPAD || begins_catch(function, block))
        first = value_at(function, first)->next;
    return ehc_builder_before(function, first);
}

/* The first instruction before which the result of another is there to be stored. */
static ValueId place_after(Function *function, const Cfg *cfg, ValueId id)
{
    const Value *value = value_at(function, id);
    if (value->opcode == OP_PHI)
        return ehc_builder_at_top(function, value->block).before;
    if (value->opcode != OP_INVOKE)
        return value->next;
    BlockId normal = targets_of(value)[0];
    if (predecessors_of(cfg, normal).count > 1)
        normal = ehc_split_edge(function, value->block, 0, NO_NAME);
    return ehc_builder_at_top(function, normal).before;
}

void ehc_finish_demotion(const Demotion *demotion, Analyses *analyses)
{
    Function *function = demotion->function;
    const uint32_t block_count = function->blocks.count;
    ValueId start = block_at(function, ENTRY_BLOCK)->first;
    while (ehc_is_static_alloca(function, value_at(function, start)))
        start = value_at(function, start)->next;
    FOR_EACH (const ValueId, value, &demotion->unstored) {
        const ValueId place = opcode_of(function, *value) == OP_ARGUMENT
                                  ? start
                                  : place_after(function, ehc_cfg_of(analyses), *value);
        const Builder builder = ehc_builder_before(function, place);
        ehc_emit_store(&builder, *value, (ValueId)ehc_map_get(&demotion->slots, *value));
    }
    if (function->blocks.count != block_count)
        forget_analyses(analyses);
}
