/* The passes for structured exception handling and hardware faults. */
#ifndef EHC_TRANSFORMS_SEH_H
#define EHC_TRANSFORMS_SEH_H

#include "transforms/analyses.h"

bool ehc_save_exception_codes(Function *function, Analyses *analyses);
bool ehc_split_scope_exits(Function *function, Analyses *analyses);

#endif
