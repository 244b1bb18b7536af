/* Working out instructions whose operands are integer constants, at any width. */
#ifndef EHC_TRANSFORMS_OPTIMISE_FOLD_H
#define EHC_TRANSFORMS_OPTIMISE_FOLD_H

#include "ir/function.h"

/* A constant or an earlier value that equals the instruction's result, or NO_VALUE. What has no
 * defined result, such as a division by zero, is not folded. */
ValueId ehc_fold(Function *function, ValueId instruction);

/* The target that a branch or a switch on a constant takes; otherwise NO_BLOCK. */
BlockId ehc_fold_branch(const Function *function, const Value *terminator);

#endif
