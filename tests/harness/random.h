/* Seeded random numbers, the same on every machine. */
#ifndef EHC_TESTS_HARNESS_RANDOM_H
#define EHC_TESTS_HARNESS_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* Prints the seed. EHC_SEED in the environment takes the place of the one given. */
Random random_start(uint64_t seed);
uint64_t random_bits(Random *random);
uint32_t random_below(Random *random, uint32_t limit);

#endif
