/* The passes that turn landing pads into handler functions, in the order they run.
 *
 * After each, the function still does what it did. Each first runs those before it, which find
 * nothing to do if they have run already, so any of them can be run alone. */
#ifndef EHC_TRANSFORMS_LANDING_LANDING_H
#define EHC_TRANSFORMS_LANDING_LANDING_H

#include "analysis/landing/action_lists.h"
#include "analysis/landing/classes.h"
#include "transforms/analyses.h"

bool ehc_promote_pad_values(Function *function, Analyses *analyses);
bool ehc_split_for_outlining(Function *function, Analyses *analyses); /* classify-blocks */
bool ehc_ask_for_exception_codes(Function *function, Analyses *analyses);
bool ehc_lift_from_tests(Function *function, Analyses *analyses);
bool ehc_demote_for_handlers(Function *function, Analyses *analyses);
bool ehc_outline_handlers(Function *function, Analyses *analyses);
bool ehc_replace_pads(Function *function, Analyses *analyses);

/* For the code generator: builds the state tree of each outlined function from its action lists. */
void ehc_adopt_handlers(Module *module);

/* Its first step: removes the handlers of pads that have since been removed. */
void ehc_drop_orphans(Module *module);

/* Part of promote-pad-values: an alloca for each field of a pair that is kept in memory. */
bool ehc_split_pair_slots(Function *function, Analyses *analyses);

/* By block: the block at whose end its code could run, ahead of the tests that lead to it. */
BlockId *ehc_find_anchors(const Classes *classes);

/* The instruction that such code goes before. */
ValueId ehc_anchor_point(const Function *function, BlockId anchor);

/* Whether an opcode computes its result from its operands alone. A division may still trap. */
static inline bool is_arithmetic(Opcode opcode)
{
    return opcode_has(opcode, IS_INTEGER_BINARY | IS_FLOAT_BINARY | IS_CAST) ||
           opcode == OP_PTRADD || opcode == OP_ICMP || opcode == OP_FCMP || opcode == OP_SELECT;
}

static inline Classes classes_of(Analyses *analyses)
{
    return ehc_classify_blocks(ehc_cfg_of(analyses), ehc_dominators_of(analyses));
}

#endif
