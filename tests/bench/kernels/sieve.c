/* The sieve of Eratosthenes, over bytes and over bits. */
// flags: -msse2
#include <stdint.h>

enum { LIMIT = 200000 };
static uint8_t composite[LIMIT];
static uint32_t bits[LIMIT / 32];

static uint32_t count_primes(int limit)
{
    uint32_t count = 0;
    for (int i = 0; i < limit; i++)
        composite[i] = 0;
    for (int i = 2; i < limit; i++) {
        if (composite[i])
            continue;
        count++;
        for (int j = 2 * i; j < limit; j += i)
            composite[j] = 1;
    }
    return count;
}

static uint32_t sum_odd_primes(uint32_t limit)
{
    uint32_t sum = 0;
    for (int i = 0; i < LIMIT / 32; i++)
        bits[i] = 0;
    for (uint32_t i = 3; i < limit; i += 2) {
        if (bits[i / 32] >> i % 32 & 1)
            continue;
        sum += i;
        for (uint32_t j = 3 * i; j < limit; j += 2 * i)
            bits[j / 32] |= 1U << j % 32;
    }
    return sum;
}

uint32_t sieve_kernel(int size)
{
    uint32_t sum = 0;
    for (int round = 0; round < size * 2; round++)
        sum = sum * 31 + count_primes(LIMIT - round) + sum_odd_primes((uint32_t)(LIMIT - round));
    return sum;
}
