/* Rewriting the intrinsics that the code generator does not know. These are left to it:
 *
 *   - hints, which it skips;
 *   - those that touch memory or the frame, and the markers of exception handling;
 *   - sqrt and fabs;
 *   - for i32 and the word type alone: bswap, ctlz, cttz, umul.with.overflow, and fshl and fshr of
 *     a value with itself, which rotate it.
 *
 * No frem is left, nor an atomic operation that the processor lacks, and only the llvm.seh.*
 * markers are still invoked. */
#ifndef EHC_TRANSFORMS_LEGALISE_EXPAND_INTRINSICS_H
#define EHC_TRANSFORMS_LEGALISE_EXPAND_INTRINSICS_H

#include "transforms/analyses.h"

bool ehc_expand_intrinsics(Function *function, Analyses *analyses);

/* Computes in simpler steps a division, a product, a shift by a variable, or a conversion to or
 * from a float, of more than 64 bits. Returns what replaces it. It may split the block. */
ValueId ehc_expand_wide(Function *function, ValueId id);

/* Returns what replaces an instruction, or NO_VALUE if it can stay. */
typedef ValueId Rewrite(Function *function, ValueId instruction);

/* Offers it each cast and integer operation, and then those that it makes itself, which must be
 * simpler. Says whether it changed anything. */
bool ehc_rewrite_repeatedly(Function *function, Analyses *analyses, Rewrite *rewrite);

#endif
