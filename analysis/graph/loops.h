/* The loops of a function and how they nest. */
#ifndef EHC_ANALYSIS_GRAPH_LOOPS_H
#define EHC_ANALYSIS_GRAPH_LOOPS_H

#include "analysis/graph/cfg.h"

/* A loop is named by its header. A cycle with several entries counts as a loop too, under the
 * block of it that comes first in the graph's order. All tables are by block. */
typedef struct {
    BlockId *header; /* of the innermost loop around the block, itself for a header; or NO_BLOCK */
    BlockId *outer;  /* for a header: that of the next loop out, or NO_BLOCK */
    uint32_t *depth; /* how many loops hold the block */
} Loops;

Loops ehc_find_loops(const Cfg *cfg);

#endif
