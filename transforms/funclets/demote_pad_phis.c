/* demote-pad-phis: carry the value of each phi on a pad through a frame slot.
 *
 * The runtime enters a pad, so the edges into it have no place for a copy. The value is stored
 * before the instruction that unwinds, and loaded as soon as code runs again.
 *
 *   before                                after
 *   a:   invoke @f() to b unwind pad      a:   store 1, %x.slot
 *                                              invoke @f() to b unwind pad
 *   b:   invoke @g() to c unwind pad      b:   store 2, %x.slot
 *                                              invoke @g() to c unwind pad
 *   pad: %x = phi [1, a], [2, b]          pad: %p = cleanuppad
 *        %p = cleanuppad                       %x = load %x.slot
 *
 * No code runs between such a store and its load. So phis that swap, or that are still needed when
 * their slot is stored to again, cannot go wrong.
 *
 * A catchswitch can hold no store either: what must pass through it is stored by those who unwind
 * to it. If that is one of its own phis, the phi shares the slot of the one it feeds, so that a
 * chain of catchswitches costs one store for each way into it. */
#include "analysis/catch_arguments.h"
#include "analysis/queries.h"
#include "transforms/demotion.h"
#include "transforms/funclets/funclets.h"

/* `slot` must hold `value` on entry to `block` or, in the list of stores, at its end. */
typedef struct {
    ValueId slot, value;
    BlockId block;
} Content;

typedef struct {
    Function *function;
    Arena *scratch;
    const Cfg *cfg;
    Map slots;  /* phi -> its slot */
    Map stored; /* slot and block -> the value that it holds at the block's end */
    VECTOR(Content) demands, stores;
    ValueList phis;
} PadPhis;

static bool is_phi_of(const Function *function, ValueId value, BlockId block)
{
    return opcode_of(function, value) == OP_PHI && value_at(function, value)->block == block;
}

/* Has a slot hold a value at the end of a block. A catchswitch passes the demand to its entry. */
static void demand_at_end(PadPhis *pads, Content content)
{
    const Function *function = pads->function;
    if (opcode_of(function, content.value) == OP_UNDEF)
        return;
    if (terminator_of(function, content.block)->opcode != OP_CATCHSWITCH) {
        *ehc_map_slot(&pads->stored, pair_key(content.slot, content.block)) = content.value;
        PUSH(pads->scratch, &pads->stores, content);
        return;
    }
    if (is_phi_of(function, content.value, content.block))
        *ehc_map_slot(&pads->slots, content.value) = content.slot;
    PUSH(pads->scratch, &pads->demands, content);
}

static void meet_demands(PadPhis *pads)
{
    while (pads->demands.count > 0) {
        const Content demand = POP(&pads->demands);
        if (is_phi_of(pads->function, demand.value, demand.block)) {
            const Value *phi = value_at(pads->function, demand.value);
            for (uint32_t i = 0; i < phi->operand_count; i++)
                demand_at_end(pads, (Content){demand.slot, phi->operands[i], targets_of(phi)[i]});
        } else {
            const BlockSpan sources = predecessors_of(pads->cfg, demand.block);
            FOR_EACH (const BlockId, source, &sources)
                demand_at_end(pads, (Content){demand.slot, demand.value, *source});
        }
    }
}

/* The slot of a phi. One that shares none yet gets its own, and all the stores that fill it. */
static ValueId slot_of(PadPhis *pads, ValueId phi)
{
    ValueId slot = (ValueId)ehc_map_get(&pads->slots, phi);
    if (slot == NO_VALUE) {
        slot = ehc_add_slot_for(pads->function, phi);
        *ehc_map_slot(&pads->slots, phi) = slot;
        PUSH(pads->scratch, &pads->demands,
             (Content){slot, phi, value_at(pads->function, phi)->block});
        meet_demands(pads);
    }
    return slot;
}

static ValueId load_phi(PadPhis *pads, ValueId phi, ValueId pad)
{
    Function *function = pads->function;
    ValueId carried = phi;
    if (opcode_of(function, pad) == OP_CATCHPAD) {
        /* A handler is entered only from its catchswitch, so its phi is a mere copy. */
        const Value *copy = value_at(function, phi);
        carried = copy->operands[0];
        if (!is_phi_of(function, carried, targets_of(copy)[0]))
            return carried;
    }
    const ValueId slot = slot_of(pads, carried);
    const Builder builder = ehc_builder_before(function, value_at(function, pad)->next);
    return ehc_load_as(&builder, phi, slot);
}

/* A load behind the pad is too late for the pad's own arguments. Those of a cleanup mean nothing,
 * and those of a catch go into tables, where a phi is refused. */
static void clear_phi_arguments(Function *function, ValueId pad)
{
    for (uint32_t i = 0; i < value_at(function, pad)->operand_count; i++) {
        ValueId *argument = &value_at(function, pad)->operands[i];
        if (opcode_of(function, *argument) != OP_PHI)
            continue;
        if (opcode_of(function, pad) == OP_CATCHPAD)
            ehc_read_catch(function, pad);
        *argument = ehc_undef(function, type_of(function, *argument));
    }
}

/* Visits a pad, its handlers, and then each catchswitch that unwinds to it, and so on inwards. In
 * this order the slots of the outer phis are there for the inner ones to share. */
static void load_dispatch_tree(PadPhis *pads, BlockId root, ValueId *replacements)
{
    Function *function = pads->function;
    BlockList work = {0};
    PUSH(pads->scratch, &work, root);
    while (work.count > 0) {
        const BlockId block = POP(&work);
        const ValueId pad = ehc_pad_of(function, block);
        const Opcode opcode = opcode_of(function, pad);
        clear_phi_arguments(function, pad);
        FOR_EACH_PHI (phi, function, block) {
            PUSH(pads->scratch, &pads->phis, phi);
            if (opcode != OP_CATCHSWITCH)
                replacements[phi] = load_phi(pads, phi, pad);
        }
        if (opcode == OP_CATCHPAD)
            continue;
        const BlockSpan sources = predecessors_of(pads->cfg, block);
        FOR_EACH (const BlockId, source, &sources)
            if (terminator_of(function, *source)->opcode == OP_CATCHSWITCH)
                PUSH(pads->scratch, &work, *source);
        if (opcode != OP_CATCHSWITCH)
            continue;
        const BlockSpan handlers = handlers_of(function, block);
        FOR_EACH (const BlockId, handler, &handlers)
            PUSH(pads->scratch, &work, *handler);
    }
}

/* Whether dispatch can go no further than this block. */
static bool is_dispatch_root(const Function *function, BlockId block)
{
    const Value *pad = value_at(function, ehc_pad_of(function, block));
    return pad->opcode == OP_CLEANUPPAD ||
           (pad->opcode == OP_CATCHSWITCH && ehc_unwind_target(function, pad) == NO_BLOCK);
}

/* Looks a few blocks back along a path without merges or pads for a store of the same value. */
static bool is_stored_already(const PadPhis *pads, Content store)
{
    enum { MAX_STEPS = 8 };
    BlockId block = store.block;
    for (uint32_t step = 0; step < MAX_STEPS; step++) {
        const BlockSpan sources = predecessors_of(pads->cfg, block);
        if (sources.count != 1 || ehc_pad_of(pads->function, block) != NO_VALUE)
            return false;
        block = sources.items[0];
        const ValueId held = (ValueId)ehc_map_get(&pads->stored, pair_key(store.slot, block));
        if (held != NO_VALUE)
            return ehc_same_value(pads->function, held, store.value);
    }
    return false;
}

/* Whether it calls setjmp or the like. When that returns again, a slot may hold what any later
 * block stored, so no store can be left out. */
static bool has_second_returns(const Function *function)
{
    FOR_EACH (const Value, value, &function->values)
        if (value->block != NO_BLOCK && returns_twice(function, value))
            return true;
    return false;
}

bool ehc_demote_pad_phis(Function *function, Analyses *analyses)
{
    Arena *scratch = scratch_of(function);
    PadPhis pads = {.function = function,
                    .scratch = scratch,
                    .cfg = ehc_cfg_of(analyses),
                    .slots.arena = scratch,
                    .stored.arena = scratch};
    const uint32_t count = function->values.count;
    ValueId *replacements = NEW_ARRAY(scratch, ValueId, count);
    FOR_EACH_BLOCK (block, function)
        if (is_dispatch_root(function, block))
            load_dispatch_tree(&pads, block, replacements);
    const bool keeps_all = has_second_returns(function);
    FOR_EACH (const Content, store, &pads.stores) {
        if (!keeps_all && is_stored_already(&pads, *store))
            continue;
        const Builder end = ehc_builder_before(function, block_at(function, store->block)->last);
        ehc_emit_store(&end, store->value, store->slot);
    }
    FOR_EACH (const ValueId, phi, &pads.phis)
        ehc_remove(function, *phi);
    ehc_replace_uses(function, replacements, count);
    return true;
}
