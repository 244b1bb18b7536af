/* 64-bit arithmetic with division by constants: digit sums, modular powers and times of day. */
// flags: -msse2
#include <stdint.h>

static uint32_t digit_sum(uint64_t number)
{
    uint32_t sum = 0;
    for (; number; number /= 10)
        sum += (uint32_t)(number % 10);
    return sum;
}

static uint64_t power(uint64_t base, uint32_t exponent)
{
    const uint64_t prime = 1000000007;
    uint64_t result = 1;
    for (base %= prime; exponent; exponent >>= 1) {
        if (exponent & 1)
            result = result * base % prime;
        base = base * base % prime;
    }
    return result;
}

uint32_t divide_kernel(int size)
{
    uint64_t state = 1;
    uint64_t sum = 0;
    for (int i = 0; i < size * 15000; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        const int64_t seconds = (int64_t)state / 1000;
        sum += digit_sum(state) + power(state, (uint32_t)i & 255);
        sum += (uint64_t)(seconds / 86400 % 7 + seconds / 3600 % 24 + seconds % 60);
    }
    return (uint32_t)(sum ^ sum >> 32);
}
