/* The parts of an SEH filter that a pass writes, in a function made by ehc_add_helper. */
#ifndef EHC_TRANSFORMS_FUNCLETS_FILTERS_H
#define EHC_TRANSFORMS_FUNCLETS_FILTERS_H

#include "ir/builder.h"

/* The code of the exception. `given` is what ehc_emit_given_frame gives. */
ValueId ehc_emit_code_in_filter(const Builder *builder, ValueId given);

/* Asks another filter, or for NO_GLOBAL takes the exception. On x86 that filter finds the parent's
 * frame in EBP, so this is a tail call, and its result must be returned at once. */
ValueId ehc_emit_verdict(const Builder *builder, GlobalId other);

#endif
