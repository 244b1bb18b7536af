/* The dominator tree: A dominates B if every path from the entry to B passes through A. */
#ifndef EHC_ANALYSIS_GRAPH_DOMINATORS_H
#define EHC_ANALYSIS_GRAPH_DOMINATORS_H

#include "analysis/graph/cfg.h"

typedef struct {
    BlockId parent; /* the immediate dominator; NO_BLOCK for the entry and unreachable blocks */
    uint32_t depth;
    uint32_t enter, leave; /* its subtree is preorder.items[enter, leave); empty if unreachable */
} DominatorNode;

typedef struct {
    DominatorNode *nodes; /* by block */
    BlockSpan preorder;
} Dominators;

Dominators ehc_build_dominators(const Cfg *cfg);

/* Both blocks must be reachable. A block dominates itself. */
static inline bool dominates(const Dominators *tree, BlockId above, BlockId below)
{
    const uint32_t place = tree->nodes[below].enter;
    return tree->nodes[above].enter <= place && place < tree->nodes[above].leave;
}

#endif
