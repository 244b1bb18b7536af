/* The passes that cut values which no target has into pieces that every target has. */
#ifndef EHC_TRANSFORMS_LEGALISE_LEGALISE_H
#define EHC_TRANSFORMS_LEGALISE_LEGALISE_H

#include "transforms/analyses.h"

/* Notes in the signatures of a function and its calls what "target-features" does to them. */
void ehc_follow_features(Function *function);

/* Afterwards a vector has 128 bits and lanes of whole bytes, and is only moved: loaded, stored,
 * passed, returned, or kept in a phi or an aggregate. */
bool ehc_split_vectors(Function *function, Analyses *analyses);

/* Afterwards no integer is wider than the module's `widest_integer`. It needs
 * expand-intrinsics, which leaves only plain instructions on such integers. */
bool ehc_split_integers(Function *function, Analyses *analyses);
bool ehc_may_have_wide_integers(const Function *function);

/* Rewrites what the x86 selector has no instructions for. */
bool ehc_legalise(Function *function, Analyses *analyses);

#endif
