/* The states that a hardware fault sees, in a module with the "eh-asynch" flag. */
#ifndef EHC_ANALYSIS_FAULT_STATES_H
#define EHC_ANALYSIS_FAULT_STATES_H

#include "analysis/colours.h"
#include "analysis/eh_model.h"

/* Takes a model in which each block's `body` is the base of its funclet, and moves the blocks that
 * lie in a marked scope into that scope's state. `exits` is from ehc_find_pad_exits. */
void ehc_find_fault_states(const Cfg *cfg, const BlockId *exits, const EhModel *model);

/* clang makes each load and store in a __try volatile. Those that the source calls volatile are
 * atomic too, and so say nothing. */
bool ehc_is_guarded_access(const Value *value);

/* A call that can throw and is no invoke lies outside all the scopes of its funclet. */
ValueId ehc_first_unguarded_call(const Function *function, BlockId block);

/* Whether the only way into a block is a jump. An optimiser would have joined the two, so such a
 * boundary is one that the source had, or that split-scope-exits made. */
bool ehc_follows_lone_jump(const Cfg *cfg, BlockId block);

#endif
