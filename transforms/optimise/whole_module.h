/* Passes that look at all functions at once. Each marks those it changed in a table by global. */
#ifndef EHC_TRANSFORMS_OPTIMISE_WHOLE_MODULE_H
#define EHC_TRANSFORMS_OPTIMISE_WHOLE_MODULE_H

#include "ir/function.h"

void ehc_propagate_arguments(Module *module, bool *changed);
void ehc_infer_nounwind(Module *module, bool *changed);

#endif
