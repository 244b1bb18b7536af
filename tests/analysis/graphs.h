/* Functions of any shape, and the slow, plain search that the fast analyses are compared with. */
#ifndef EHC_TESTS_ANALYSIS_GRAPHS_H
#define EHC_TESTS_ANALYSIS_GRAPHS_H

#include "analysis/graph/cfg.h"
#include "tests/harness/harness.h"

enum { MAX_RANDOM_BLOCKS = 40 };
#define HUGE_GRAPH 100000U

typedef uint64_t BlockSet; /* a bit for each block */

static inline BlockSet only(BlockId block)
{
    return UINT64_C(1) << block;
}

/* Replaces the fixture's module by one function of a pointer, with blocks 1 to `count` empty. */
Function *start_graph(Fixture *fixture, uint32_t count);

/* Ends a block with a branch on the function's argument. */
void add_edges(Function *function, BlockId from, const BlockId *targets, uint32_t count);

/* Has loops, cycles with several entries, repeated edges and unreachable blocks. */
Function *random_graph(Fixture *fixture, Random *random);

/* The blocks that `from` reaches in one step or more, through `allowed` blocks alone. */
BlockSet reached_from(const Function *function, BlockId from, BlockSet allowed);

#endif
