/* The passes for structured exception handling and hardware faults. */
#ifndef EHC_TRANSFORMS_FUNCLETS_SEH_H
#define EHC_TRANSFORMS_FUNCLETS_SEH_H

#include "transforms/analyses.h"

bool ehc_save_exception_codes(Function *function, Analyses *analyses);
bool ehc_split_scope_exits(Function *function, Analyses *analyses);

/* Whether the function's code must be sorted by state; see isolate_invokes.c. */
bool ehc_needs_whole_scopes(const Function *function);
bool ehc_isolate_invokes(Function *function, Analyses *analyses);

#endif
