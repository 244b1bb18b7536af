/* Puts blocks in a random order, which must not change what a module does. */
#ifndef EHC_TESTS_RANDOM_SHUFFLE_H
#define EHC_TESTS_RANDOM_SHUFFLE_H

#include "ir/module.h"

void shuffle_blocks(Module *module, uint64_t seed);

#endif
