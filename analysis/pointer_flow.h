/* Where the address of some memory can get to, as far as the module shows. */
#ifndef EHC_ANALYSIS_POINTER_FLOW_H
#define EHC_ANALYSIS_POINTER_FLOW_H

#include "ir/function.h"

typedef struct {
    ValueList users; /* the instructions that use it, or a value that may lead to it */
    bool is_copied; /* by a phi or into a local, so it can outlast the next run of its definition */
    ValueId leak;   /* the instruction by which it gets into memory outside the frame, if any */
} PointerFlow;

/* A callee counts as leaking an argument only if it is seen to store it in a global. */
PointerFlow ehc_follow_pointer(const Function *function, ValueId pointer);

#endif
