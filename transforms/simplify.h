/* Passes that make any function simpler. Each says whether it changed anything. */
#ifndef EHC_TRANSFORMS_SIMPLIFY_H
#define EHC_TRANSFORMS_SIMPLIFY_H

#include "transforms/analyses.h"

bool ehc_remove_unreachable(Function *function, Analyses *analyses);
bool ehc_promote_allocas(Function *function, Analyses *analyses);

bool ehc_simplify(Function *function, Analyses *analyses);

/* Not a pass: mem2reg for just the allocas marked in a table by value, in any function. */
bool ehc_promote_chosen(Function *function, Analyses *analyses, const bool *is_chosen);

#endif
