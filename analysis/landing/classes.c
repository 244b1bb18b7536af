/* Classifying blocks by floods along normal edges, from the entry and from the pads. */
#include "analysis/landing/classes.h"

/* Marks that only this file needs, above the public ones. */
enum {
    REACHES_END_CATCH = 1 << 3,
    REACHES_RETURN = 1 << 4,
    REACHES_DISPATCH = 1 << 5,
    REJOINS = 1 << 6 /* normal code starts again here */
};

typedef struct {
    Classes classes;
    BlockList pads, pending;
} Flood;

/* Whether a flood goes along an edge. */
typedef bool Passes(const Classes *classes, BlockId from, BlockId to);

static void reach(Flood *flood, BlockId block, unsigned mark)
{
    if (flood->classes.of_block[block] & mark)
        return;
    flood->classes.of_block[block] |= (uint8_t)mark;
    PUSH(scratch_of(flood->classes.function), &flood->pending, block);
}

static void flood_forwards(Flood *flood, unsigned mark, Passes *passes)
{
    while (flood->pending.count > 0) {
        const BlockId block = POP(&flood->pending);
        const BlockSpan successors = normal_successors(flood->classes.function, block);
        FOR_EACH (const BlockId, next, &successors)
            if (!passes || passes(&flood->classes, block, *next))
                reach(flood, *next, mark);
    }
}

static void flood_from_pads(Flood *flood, unsigned mark, Passes *passes)
{
    FOR_EACH (const BlockId, pad, &flood->pads)
        reach(flood, *pad, mark);
    flood_forwards(flood, mark, passes);
}

static void flood_backwards(Flood *flood, unsigned mark, bool (*starts)(const Classes *, BlockId))
{
    const Classes *classes = &flood->classes;
    FOR_EACH (const BlockId, block, &classes->cfg->order)
        if (starts(classes, *block))
            reach(flood, *block, mark);
    while (flood->pending.count > 0) {
        const BlockId block = POP(&flood->pending);
        const BlockSpan predecessors = predecessors_of(classes->cfg, block);
        if (ehc_pad_of(classes->function, block) == NO_VALUE)
            FOR_EACH (const BlockId, previous, &predecessors)
                reach(flood, *previous, mark);
    }
}

static bool has_end_catch(const Classes *classes, BlockId block)
{
    return ends_catch(classes->function, block);
}

static bool returns(const Classes *classes, BlockId block)
{
    return terminator_of(classes->function, block)->opcode == OP_RET;
}

static bool dispatches(const Classes *classes, BlockId block)
{
    return terminator_of(classes->function, block)->opcode == OP_RESUME ||
           ends_in_test(&classes->values, block);
}

static bool stays_outside_catch(const Classes *classes, BlockId from, BlockId to)
{
    (void)from;
    return !begins_catch(classes->function, to);
}

static bool does_not_rejoin(const Classes *classes, BlockId from, BlockId to)
{
    (void)from;
    return !(classes->of_block[to] & REJOINS);
}

/* The fewest catches that are open on an edge from a block that has been counted. */
static uint32_t open_on_entry(const Classes *classes, const uint32_t *open, BlockId block)
{
    uint32_t fewest = block == ENTRY_BLOCK ? 0 : UINT32_MAX;
    const BlockSpan predecessors = predecessors_of(classes->cfg, block);
    FOR_EACH (const BlockId, previous, &predecessors)
        fewest = MIN(fewest, open[*previous]);
    return fewest;
}

/* Control rejoins normal code after an endcatch that closes the last open catch. Then no other
 * endcatch lies ahead. Where no return lies ahead either, that proves little, so the catches that
 * are open are counted. */
static void find_rejoins(Flood *flood)
{
    const Classes *classes = &flood->classes;
    const Function *function = classes->function;
    uint32_t *open = NEW_UNSET(scratch_of(function), uint32_t, function->blocks.count);
    for (uint32_t i = 0; i < function->blocks.count; i++)
        open[i] = UINT32_MAX;
    flood_backwards(flood, REACHES_END_CATCH, has_end_catch);
    flood_backwards(flood, REACHES_RETURN, returns);
    FOR_EACH (const BlockId, block, &classes->cfg->order) {
        open[*block] = open_on_entry(classes, open, *block) + begins_catch(function, *block);
        if (!ends_catch(function, *block))
            continue;
        open[*block] -= open[*block] > 0;
        uint8_t *after = &classes->of_block[successors_of(function, *block).items[0]];
        if (!has_class(classes, *block, BLOCK_IS_UNWINDING) && !(*after & REACHES_END_CATCH) &&
            ((*after & REACHES_RETURN) || open[*block] == 0))
            *after |= REJOINS;
    }
}

static bool falls_through(const Classes *classes, BlockId from, BlockId to)
{
    return !ends_in_test(&classes->values, from) ||
           to == side_taken(&classes->values, from, NO_MATCH);
}

static bool leads_to_dispatch(const Classes *classes, BlockId from, BlockId to)
{
    return falls_through(classes, from, to) && (classes->of_block[to] & REACHES_DISPATCH);
}

static bool always_catches(const Function *function, BlockId block)
{
    const Value *pad = value_at(function, ehc_pad_of(function, block));
    for (uint32_t i = 0; i < pad->operand_count; i++)
        if (opcode_of(function, pad->operands[i]) == OP_INTEGER)
            return true;
    return !(pad->flags & FLAG_CLEANUP);
}

/* An __except block is normal code. Nothing marks the start of one that needs no test: it is where
 * no test or resume lies ahead. */
static void flood_seh(Flood *flood)
{
    const Classes *classes = &flood->classes;
    flood_backwards(flood, REACHES_DISPATCH, dispatches);
    FOR_EACH (const BlockId, pad, &flood->pads)
        if (!always_catches(classes->function, *pad))
            reach(flood, *pad, BLOCK_IS_UNWINDING);
    flood_forwards(flood, BLOCK_IS_UNWINDING, falls_through);
    flood_from_pads(flood, BLOCK_IS_UNWINDING, leads_to_dispatch);
    FOR_EACH (const BlockId, block, &classes->cfg->order)
        classes->of_block[*block] |=
            has_class(classes, *block, BLOCK_IS_UNWINDING) ? BLOCK_IS_EXCEPTIONAL : REJOINS;
}

static bool must_start_segment(const Classes *classes, BlockId block)
{
    const Function *function = classes->function;
    const BlockId above = classes->dominators->nodes[block].parent;
    return ehc_pad_of(function, block) != NO_VALUE || begins_catch(function, block) ||
           ends_in_test(&classes->values, block) || ends_in_test(&classes->values, above) ||
           ends_catch(function, above) || !has_class(classes, above, BLOCK_IS_EXCEPTIONAL);
}

/* A block is taken to go with its dominator until an edge from another segment shows otherwise. */
static BlockId segment_for(const Classes *classes, BlockId block)
{
    const BlockId *segment = classes->segment;
    if (block == ENTRY_BLOCK || !has_class(classes, block, BLOCK_IS_EXCEPTIONAL))
        return ENTRY_BLOCK;
    if (segment[block] == block || must_start_segment(classes, block))
        return block;
    const BlockId above = segment[classes->dominators->nodes[block].parent];
    const BlockSpan predecessors = predecessors_of(classes->cfg, block);
    FOR_EACH (const BlockId, previous, &predecessors)
        if (segment[*previous] != above && segment[*previous] != segment[block] &&
            segment[*previous] != NO_BLOCK)
            return block;
    return above;
}

static void find_segments(const Classes *classes)
{
    BlockId *segment = classes->segment;
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH (const BlockId, block, &classes->cfg->order) {
            const BlockId top = segment_for(classes, *block);
            changed |= segment[*block] != top;
            segment[*block] = top;
        }
    }
}

Classes ehc_classify_blocks(const Cfg *cfg, const Dominators *dominators)
{
    const Function *function = cfg->function;
    Arena *scratch = scratch_of(function);
    Flood flood = {.classes = {.function = function,
                               .cfg = cfg,
                               .dominators = dominators,
                               .values = ehc_find_pad_values(cfg),
                               .is_seh = is_seh(ehc_personality(function)),
                               .of_block = NEW_ARRAY(scratch, uint8_t, function->blocks.count),
                               .segment = NEW_ARRAY(scratch, BlockId, function->blocks.count)}};
    FOR_EACH (const BlockId, block, &cfg->order)
        if (ehc_pad_of(function, *block) != NO_VALUE)
            PUSH(scratch, &flood.pads, *block);
    if (flood.classes.is_seh) {
        flood_seh(&flood);
    } else {
        flood_from_pads(&flood, BLOCK_IS_UNWINDING, stays_outside_catch);
        find_rejoins(&flood);
        flood_from_pads(&flood, BLOCK_IS_EXCEPTIONAL, does_not_rejoin);
    }
    FOR_EACH (const BlockId, block, &cfg->order)
        if (*block == ENTRY_BLOCK || (flood.classes.of_block[*block] & REJOINS))
            reach(&flood, *block, BLOCK_IS_NORMAL);
    flood_forwards(&flood, BLOCK_IS_NORMAL, NULL);
    find_segments(&flood.classes);
    return flood.classes;
}
