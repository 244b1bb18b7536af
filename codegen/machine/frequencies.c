/* A guess at how often each block runs, which decides who gets a register.
 *
 * A loop runs eight times, and a branch goes each way equally often, except that it seldom leaves a
 * loop and never goes to cold code. Errors in such guesses multiply, so each is kept within a fixed
 * range for its depth in the loops. */
#include "codegen/machine/function.h"

enum { TRIPS_LOG2 = 3, TRIPS = 1 << TRIPS_LOG2, COLD_SHARE = 64, DEEPEST_WEIGHED_LOOP = 6 };

static uint32_t odds_of_edge(const Layout *layout, BlockId from, BlockId to)
{
    if (layout->is_cold[to])
        return 0;
    return layout->loops.depth[to] < layout->loops.depth[from] ? 1 : TRIPS - 1;
}

static void pass_on(const Function *function, const Layout *layout, BlockId block,
                    uint32_t frequency, uint64_t *inflow)
{
    const BlockSpan successors = successors_of(function, block);
    uint64_t total = 0;
    FOR_EACH (const BlockId, next, &successors)
        total += odds_of_edge(layout, block, *next);
    FOR_EACH (const BlockId, next, &successors) {
        const uint32_t odds = odds_of_edge(layout, block, *next);
        if (odds != 0)
            inflow[*next] += odds == total ? frequency : frequency * (uint64_t)odds / total;
    }
}

static uint32_t frequency_of(const Layout *layout, BlockId block, uint64_t inflow)
{
    const uint32_t depth = MIN(layout->loops.depth[block], (uint32_t)DEEPEST_WEIGHED_LOOP);
    const uint32_t most = (uint32_t)COLD_SHARE << TRIPS_LOG2 * depth;
    if (layout->is_cold[block])
        return most / COLD_SHARE;
    if (layout->loops.header[block] == block)
        inflow *= TRIPS;
    return (uint32_t)MIN(MAX(inflow, most / TRIPS), most);
}

void ehc_make_block_labels(MachineFunction *machine, const Cfg *cfg, const Layout *layout)
{
    const uint32_t count = cfg->function->blocks.count;
    const Loops *loops = &layout->loops;
    uint64_t *inflow = NEW_ARRAY(machine->arena, uint64_t, count);
    bool *has_inner_loop = NEW_ARRAY(machine->arena, bool, count);
    machine->labels.capacity = 2 * count;
    machine->labels.count = count;
    machine->labels.items = NEW_ARRAY(machine->arena, LabelInfo, machine->labels.capacity);
    inflow[ENTRY_BLOCK] = COLD_SHARE;
    FOR_EACH (const BlockId, block, &cfg->order) {
        const uint32_t frequency = frequency_of(layout, *block, inflow[*block]);
        machine->labels.items[*block].frequency = frequency;
        pass_on(cfg->function, layout, *block, frequency, inflow);
        if (loops->header[*block] == *block)
            has_inner_loop[loops->outer[*block]] = true;
    }
    FOR_EACH (const BlockId, block, &cfg->order)
        if (!has_inner_loop[loops->header[*block]] && !layout->is_cold[*block])
            machine->labels.items[*block].inner_loop = (Label)loops->header[*block];
}
