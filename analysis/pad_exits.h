/* Where an exception goes once it leaves a pad.
 *
 * Only a catchswitch says so itself. For a cleanup it follows from any unwind edge that leaves it:
 * that of a cleanupret, of an invoke, or of a pad nested in it. One edge may leave many pads. */
#ifndef EHC_ANALYSIS_PAD_EXITS_H
#define EHC_ANALYSIS_PAD_EXITS_H

#include "ir/function.h"

/* No edge leads to the entry block, so it can stand for the caller. */
#define EXIT_TO_CALLER ENTRY_BLOCK

/* By the block of a pad: the block that it unwinds to, EXIT_TO_CALLER, or NO_BLOCK if nothing says.
 * Fails on an edge that enters more than one pad, and on exits that disagree. */
BlockId *ehc_find_pad_exits(const Function *function);

/* The pad that a pad is written `within`, or NO_VALUE. */
static inline ValueId parent_pad(const Function *function, ValueId pad)
{
    return value_at(function, pad)->operands[0];
}

#endif
