/* How many catches are open in each block of a function with landing pads.
 *
 * llvm.eh.begincatch opens a catch and llvm.eh.endcatch ends one. Paths may disagree, since some
 * front ends call no endcatch as an exception leaves a catch. A block's *depth* is the fewest that
 * any path to it leaves open. */
#ifndef EHC_ANALYSIS_LANDING_CATCH_DEPTHS_H
#define EHC_ANALYSIS_LANDING_CATCH_DEPTHS_H

#include "analysis/graph/cfg.h"

/* By reachable block: the depth as it is entered. */
uint32_t *ehc_find_catch_depths(const Cfg *cfg);

/* The depth after an instruction, given the one before it. */
uint32_t ehc_depth_after(const Function *function, ValueId id, uint32_t depth);

/* The depth at the end of a block, given the one at its start. */
uint32_t ehc_depth_at_end(const Function *function, BlockId block, uint32_t depth);

#endif
