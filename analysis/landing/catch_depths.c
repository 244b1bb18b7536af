/* Counting open catches along the edges, until no count falls any more. */
#include "analysis/landing/catch_depths.h"

uint32_t ehc_depth_after(const Function *function, ValueId id, uint32_t depth)
{
    const Intrinsic intrinsic = ehc_called_intrinsic(function, value_at(function, id));
    if (intrinsic == INTRINSIC_BEGIN_CATCH)
        return depth + 1;
    return intrinsic == INTRINSIC_END_CATCH && depth > 0 ? depth - 1 : depth;
}

uint32_t ehc_depth_at_end(const Function *function, BlockId block, uint32_t depth)
{
    FOR_EACH_INSTRUCTION (id, function, block)
        depth = ehc_depth_after(function, id, depth);
    return depth;
}

/* One sweep is enough, unless an edge back lowers a depth. */
uint32_t *ehc_find_catch_depths(const Cfg *cfg)
{
    const Function *function = cfg->function;
    uint32_t *depths = NEW_ARRAY(scratch_of(function), uint32_t, function->blocks.count);
    FOR_EACH (const BlockId, block, &cfg->order)
        depths[*block] = *block == ENTRY_BLOCK ? 0 : UINT32_MAX;
    for (bool is_settled = false; !is_settled;) {
        is_settled = true;
        FOR_EACH (const BlockId, block, &cfg->order) {
            const uint32_t depth = ehc_depth_at_end(function, *block, depths[*block]);
            const BlockSpan successors = successors_of(function, *block);
            FOR_EACH (const BlockId, next, &successors) {
                is_settled &=
                    depth >= depths[*next] || cfg->position[*next] > cfg->position[*block];
                depths[*next] = MIN(depths[*next], depth);
            }
        }
    }
    return depths;
}
