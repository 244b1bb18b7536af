/* The passes that cut values which no target has into pieces that every target has. */
#ifndef EHC_TRANSFORMS_LEGALISE_LEGALISE_H
#define EHC_TRANSFORMS_LEGALISE_LEGALISE_H

#include "transforms/analyses.h"

/* Notes in the signatures of a function and its calls what "target-features" does to them. */
void ehc_follow_features(Function *function);

/* Afterwards a vector has 128 bits and lanes of whole bytes, and is only moved: loaded, stored,
 * passed, returned, or kept in a phi or an aggregate. */
bool ehc_scalarise(Function *function, Analyses *analyses);

/* For WebAssembly that is the same. On x86, every vector is packed afterwards, and besides being
 * moved is given only to those instructions for which ehc_sse2_computes says yes. */
bool ehc_split_vectors(Function *function, Analyses *analyses);
bool ehc_sse2_computes(const Function *function, const Value *value);

/* Whether expand-intrinsics turns a call on vectors into such instructions. */
bool ehc_is_expanded_whole(const Function *function, const Value *call);

/* Afterwards no integer is wider than the module's `widest_integer`. It needs
 * expand-intrinsics, which leaves only plain instructions on such integers. */
bool ehc_split_integers(Function *function, Analyses *analyses);
bool ehc_may_have_wide_integers(const Function *function);

/* Rewrites what the x86 selector has no instructions for. */
bool ehc_legalise(Function *function, Analyses *analyses);

bool ehc_freeze_for_setjmp(Function *function, Analyses *analyses);

/* Rewrites the intrinsics that the code generator does not know. These are left to it:
 *
 *   - hints, which it skips;
 *   - those that touch memory or the frame, and the markers of exception handling;
 *   - sqrt and fabs, and those on vectors that the selector has code for;
 *   - for i32 and the word type alone: bswap, ctlz, cttz, umul.with.overflow, and fshl and fshr of
 *     a value with itself, which rotate it.
 *
 * No frem is left, nor an atomic operation that the processor lacks, and only the llvm.seh.*
 * markers are still invoked. */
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
