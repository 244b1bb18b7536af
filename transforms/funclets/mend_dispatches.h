/* Mends one fault in what clang 22 emits. Its loop optimiser now and then leaves arithmetic in the
 * block of a catchswitch, where no code can be; LLVM's own verifier rejects the result. Such an
 * instruction cannot trap, so it can run earlier, in a block that dominates this one.
 *
 *   before                                 after
 *   body:                                  body:
 *     invoke @f() to next unwind pad         %n = trunc i64 %i to i32
 *   pad:                                     invoke @f() to next unwind pad
 *     %n = trunc i64 %i to i32             pad:
 *     catchswitch ...                        catchswitch ...
 *
 * It runs on parsed IR before the verifier, which judges whether the operands reach that block. */
#ifndef EHC_TRANSFORMS_FUNCLETS_MEND_DISPATCHES_H
#define EHC_TRANSFORMS_FUNCLETS_MEND_DISPATCHES_H

#include "ir/module.h"

void ehc_mend_dispatches(Module *module);

#endif
