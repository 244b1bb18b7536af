/* The fixed start of a file of random programs. */
#ifndef EHC_TESTS_RANDOM_PRELUDES_H
#define EHC_TESTS_RANDOM_PRELUDES_H

#include "tests/random/programs.h"

void print_prelude(Buffer *out, Batch batch);

#endif
