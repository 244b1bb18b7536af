/* The SplitMix64 generator. */
#include "tests/harness/random.h"

#include <stdio.h>
#include <stdlib.h>

Random random_start(uint64_t seed)
{
    const char *chosen = getenv("EHC_SEED");
    if (chosen)
        seed = strtoull(chosen, NULL, 0);
    printf("seed %llu\n", (unsigned long long)seed);
    (void)fflush(stdout); /* the test may crash */
    return (Random){seed};
}

uint64_t random_bits(Random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

uint32_t random_below(Random *random, uint32_t limit)
{
    return (uint32_t)((random_bits(random) >> 32) * limit >> 32);
}
