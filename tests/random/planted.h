/* A wrong pass, to show that the random programs would notice it. */
#ifndef EHC_TESTS_RANDOM_PLANTED_H
#define EHC_TESTS_RANDOM_PLANTED_H

#include "ir/function.h"

/* Works on funclet form, and leaves valid IR. */
void merge_cleanups_heedless_of_arguments(Module *module);

#endif
