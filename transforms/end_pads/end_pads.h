/* From end-pad form to funclet form. passes.h says what each pass does and needs. */
#ifndef EHC_TRANSFORMS_END_PADS_END_PADS_H
#define EHC_TRANSFORMS_END_PADS_END_PADS_H

#include "analysis/ancestry.h"
#include "transforms/analyses.h"

bool ehc_lower_terminate_pads(Function *function, Analyses *analyses);
bool ehc_read_codes_early(Function *function, Analyses *analyses);
bool ehc_separate_parents(Function *function, Analyses *analyses);
bool ehc_write_parents(Function *function, Analyses *analyses);

/* For write-parents: takes out the end pads, once the chains have become catchswitches. */
void ehc_bypass_end_pads(Function *function, Analyses *analyses, const Ancestry *ancestry);

#endif
