/* Use lists, and the walk from the uses of one value up to its definition. */
#include "analysis/graph/liveness.h"

/* Counts each use or, once there is a list, files it. Going backwards leaves the uses in order, and
 * the start of each value's part in `first_use`. */
static void visit_uses(const Liveness *liveness, const Value *instruction, ValueId id)
{
    const Function *function = liveness->cfg->function;
    for (uint32_t i = instruction->operand_count; i-- > 0;) {
        const Use use = {id, i};
        const ValueId operand = instruction->operands[i];
        if (is_constant(function, operand) ||
            !is_reachable(liveness->cfg, block_of_use(function, use)))
            continue;
        if (liveness->uses)
            liveness->uses[--liveness->first_use[operand]] = use;
        else
            liveness->first_use[operand]++;
    }
}

static void visit_instructions(const Liveness *liveness)
{
    const Function *function = liveness->cfg->function;
    const BlockSpan order = liveness->cfg->order;
    for (uint32_t i = order.count; i-- > 0;)
        for (ValueId id = block_at(function, order.items[i])->last; id != NO_VALUE;
             id = value_at(function, id)->previous)
            visit_uses(liveness, value_at(function, id), id);
}

Liveness ehc_build_liveness(const Cfg *cfg)
{
    Arena *scratch = scratch_of(cfg->function);
    const uint32_t value_count = cfg->function->values.count;
    Liveness liveness = {.cfg = cfg,
                         .first_use = NEW_ARRAY(scratch, uint32_t, value_count + 1),
                         .marks = NEW_ARRAY(scratch, LiveMarks, cfg->function->blocks.count),
                         .trace = 1};
    visit_instructions(&liveness);
    for (uint32_t value = 1; value <= value_count; value++)
        liveness.first_use[value] += liveness.first_use[value - 1];
    liveness.uses = NEW_UNSET(scratch, Use, liveness.first_use[value_count] + 1);
    visit_instructions(&liveness);

    /* With full room from the start, tracing never takes scratch memory from under its caller. */
    RESERVE(scratch, &liveness.live_in, cfg->order.count);
    RESERVE(scratch, &liveness.crossings, cfg->order.count);
    return liveness;
}

static void add_once(BlockList *list, BlockId block, uint32_t *mark, uint32_t trace)
{
    if (*mark == trace)
        return;
    *mark = trace;
    list->items[list->count++] = block;
}

/* The value, defined in `home`, is needed somewhere in `block`. */
static void need_in(Liveness *liveness, BlockId home, BlockId block)
{
    if (block != home)
        add_once(&liveness->live_in, block, &liveness->marks[block].live_in, liveness->trace);
}

/* Whether it is the runtime, and no branch, that leads from a terminator to that successor. */
static bool is_runtime_edge(const Value *terminator, BlockId to)
{
    return terminator->opcode == OP_CATCHRET || terminator->opcode == OP_CLEANUPRET ||
           terminator->opcode == OP_CATCHSWITCH ||
           (terminator->opcode == OP_INVOKE && targets_of(terminator)[1] == to);
}

static void need_on_edge(Liveness *liveness, BlockId home, BlockId from, BlockId to)
{
    if (is_runtime_edge(terminator_of(liveness->cfg->function, from), to))
        add_once(&liveness->crossings, to, &liveness->marks[to].crossing, liveness->trace);
    liveness->marks[from].live_out = liveness->trace;
    need_in(liveness, home, from);
}

void ehc_trace_value(Liveness *liveness, ValueId value)
{
    const Cfg *cfg = liveness->cfg;
    const Function *function = cfg->function;
    const BlockId home = value_at(function, value)->block;
    liveness->trace++;
    liveness->live_in.count = 0;
    liveness->crossings.count = 0;

    const UseSpan uses = uses_of(liveness, value);
    FOR_EACH (const Use, use, &uses) {
        const Value *user = value_at(function, use->user);
        if (user->opcode == OP_PHI)
            need_on_edge(liveness, home, block_of_use(function, *use), user->block);
        else
            need_in(liveness, home, user->block);
    }
    for (uint32_t i = 0; i < liveness->live_in.count; i++) {
        const BlockId block = liveness->live_in.items[i];
        const BlockSpan predecessors = predecessors_of(cfg, block);
        FOR_EACH (const BlockId, predecessor, &predecessors)
            if (is_reachable(cfg, *predecessor))
                need_on_edge(liveness, home, *predecessor, block);
    }
}
