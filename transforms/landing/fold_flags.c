/* Deciding the branches on flags, once unwinding has its own copy of the code that it shared.
 *
 *   finally.1: %is.unwinding = phi [true, pad], [false, body.1]
 *              br %is.unwinding, resume, loop.1              becomes  br true, ...
 *
 * Here body.1 can be reached only by the branch going the other way, so simplify cannot tell. This
 * is conditional constant propagation: no edge counts until a branch is found that can take it. */
#include "transforms/optimise/fold.h"
#include "transforms/landing/landing.h"

typedef struct {
    Function *function;
    ValueId *known; /* by value: its constant; itself if it varies; NO_VALUE if it has none yet */
    bool *is_reached;
    Map edges; /* the set of those that can be taken */
    bool changed;
} Propagation;

static ValueId known_of(const Propagation *propagation, ValueId id)
{
    return value_at(propagation->function, id)->block == NO_BLOCK ? id : propagation->known[id];
}

static bool is_integer(const Function *function, ValueId id)
{
    return opcode_of(function, id) == OP_INTEGER;
}

static ValueId merge_entries(const Propagation *propagation, ValueId id)
{
    const Function *function = propagation->function;
    const Value *phi = value_at(function, id);
    ValueId merged = NO_VALUE;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        const ValueId entry = known_of(propagation, phi->operands[i]);
        const uint64_t edge = pair_key((uint32_t)targets_of(phi)[i], (uint32_t)phi->block);
        if (entry == NO_VALUE || !ehc_map_get(&propagation->edges, edge))
            continue;
        if (!is_integer(function, entry) || (merged && !ehc_same_value(function, merged, entry)))
            return id;
        merged = entry;
    }
    return merged;
}

static ValueId evaluate(const Propagation *propagation, ValueId id)
{
    Function *function = propagation->function;
    const Value value = *value_at(function, id);
    if (value.opcode == OP_PHI)
        return merge_entries(propagation, id);
    if (!is_arithmetic((Opcode)value.opcode))
        return id;
    for (uint32_t i = 0; i < value.operand_count; i++)
        if (!is_integer(function, known_of(propagation, value.operands[i])))
            return id;
    const ValueId trial = ehc_copy_value(function, function, id);
    for (uint32_t i = 0; i < value.operand_count; i++)
        value_at(function, trial)->operands[i] = known_of(propagation, value.operands[i]);
    const ValueId folded = ehc_fold(function, trial);
    return is_integer(function, folded) ? folded : id;
}

static bool decides(const Value *last)
{
    return last->opcode == OP_BRANCH || last->opcode == OP_SWITCH;
}

static void take_edges(Propagation *propagation, BlockId block)
{
    const Function *function = propagation->function;
    const Value *last = terminator_of(function, block);
    BlockSpan successors = successors_of(function, block);
    BlockId taken = NO_BLOCK;
    if (decides(last)) {
        const ValueId condition = last->operands[0];
        last->operands[0] = known_of(propagation, condition);
        taken = ehc_fold_branch(function, last);
        last->operands[0] = condition;
    }
    FOR_EACH (const BlockId, next, &successors) {
        if (taken != NO_BLOCK && *next != taken)
            continue;
        propagation->changed |=
            add_key(&propagation->edges, pair_key((uint32_t)block, (uint32_t)*next));
        propagation->is_reached[*next] = true;
    }
}

static void visit(Propagation *propagation, BlockId block)
{
    Function *function = propagation->function;
    FOR_EACH_INSTRUCTION (id, function, block) {
        const ValueId old = propagation->known[id];
        const ValueId found = old == id ? id : evaluate(propagation, id);
        if (ehc_same_value(function, old, found))
            continue;
        propagation->known[id] = old == NO_VALUE ? found : id;
        propagation->changed = true;
    }
    take_edges(propagation, block);
}

void ehc_fold_flags(Function *function, Analyses *analyses)
{
    Arena *scratch = scratch_of(function);
    const Cfg *cfg = ehc_cfg_of(analyses);
    Propagation propagation = {.function = function,
                               .known = NEW_ARRAY(scratch, ValueId, function->values.count),
                               .is_reached = NEW_ARRAY(scratch, bool, function->blocks.count),
                               .edges.arena = scratch,
                               .changed = true};
    propagation.is_reached[ENTRY_BLOCK] = true;
    while (propagation.changed) {
        propagation.changed = false;
        FOR_EACH (const BlockId, block, &cfg->order)
            if (propagation.is_reached[*block])
                visit(&propagation, *block);
    }
    FOR_EACH (const BlockId, block, &cfg->order) {
        const Value *last = terminator_of(function, *block);
        if (decides(last) && is_integer(function, known_of(&propagation, last->operands[0])))
            last->operands[0] = known_of(&propagation, last->operands[0]);
    }
}
