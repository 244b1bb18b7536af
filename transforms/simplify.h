/* Passes that make any function simpler. Each says whether it changed anything. */
#ifndef EHC_TRANSFORMS_SIMPLIFY_H
#define EHC_TRANSFORMS_SIMPLIFY_H

#include "transforms/analyses.h"

bool ehc_remove_unreachable(Function *function, Analyses *analyses);
bool ehc_promote_allocas(Function *function, Analyses *analyses);

#endif
