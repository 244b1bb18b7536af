/* Rewriting the intrinsics that the code generator does not know. These are left to it:
 *
 *   - hints, which it skips;
 *   - those that touch memory or the frame, and the markers of exception handling;
 *   - sqrt and fabs;
 *   - for i32 and the word type alone: bswap, ctlz, cttz, umul.with.overflow, and fshl and fshr of
 *     a value with itself, which rotate it.
 *
 * No frem is left, and only the llvm.seh.* markers are still invoked. */
#ifndef EHC_TRANSFORMS_EXPAND_INTRINSICS_H
#define EHC_TRANSFORMS_EXPAND_INTRINSICS_H

#include "transforms/analyses.h"

bool ehc_expand_intrinsics(Function *function, Analyses *analyses);

#endif
