/* Dominance frontiers: the blocks where a definition meets others.
 *
 * Stored as sets they can be quadratic, and are for a long chain of cleanups. So they are searched
 * for instead. The frontier of B is the targets, no deeper than B in the dominator tree, of edges
 * that leave B's subtree. In preorder those edges form one range, over which a tree of minimum and
 * maximum depths leads to the few that matter. */
#ifndef EHC_TRANSFORMS_FRONTIER_H
#define EHC_TRANSFORMS_FRONTIER_H

#include "analysis/graph/dominators.h"

typedef struct Frontiers Frontiers;

Frontiers *ehc_index_frontiers(const Function *function, const Dominators *dominators);

/* Appends the iterated frontier of the listed blocks, as far as it lies deeper than `floor`. A
 * block may be appended more than once. */
void ehc_append_frontier(Frontiers *frontiers, BlockList *blocks, uint32_t floor);

#endif
