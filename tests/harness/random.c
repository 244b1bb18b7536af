/* Seeded random numbers (SplitMix64), the same on every machine. */
#include "tests/harness/harness.h"

#include <stdlib.h>

Random random_start(uint64_t seed)
{
    const char *chosen = getenv("EHC_SEED");
    if (chosen)
        seed = strtoull(chosen, NULL, 0);
    print_message("seed %llu\n", (unsigned long long)seed);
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
