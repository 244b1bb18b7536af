/* Sets as rows of 64-bit words: a step of data flow, a shift, and the size of an overlap. */
// set: held
// flags: -msse2
#include <stdint.h>

enum { WORDS = 1021 };
static uint64_t live[WORDS + 1], made[WORDS], killed[WORDS];

static uint32_t flow(void)
{
    uint64_t changes = 0;
    for (int i = 0; i < WORDS; i++) {
        const uint64_t next = made[i] | (live[i] & ~killed[i]);
        changes |= next ^ live[i];
        live[i] = next;
    }
    return changes != 0;
}

static void slide(int amount)
{
    for (int i = 0; i < WORDS; i++)
        live[i] = live[i] >> amount | live[i + 1] << (64 - amount);
}

static uint32_t overlap(void)
{
    uint32_t count = 0;
    for (int i = 0; i < WORDS; i++)
        count += (uint32_t)__builtin_popcountll(live[i] & killed[i]);
    return count;
}

uint32_t bitsets_kernel(int size)
{
    for (uint64_t i = 0; i < WORDS; i++) {
        killed[i] = i * UINT64_C(0x9E3779B97F4A7C15);
        made[i] = killed[i] >> 3 & killed[i] << 5;
    }
    uint32_t sum = 0;
    for (int round = 0; round < size * 1000; round++) {
        sum = sum * 3 + flow();
        slide(1 + round % 63);
        sum += overlap();
    }
    return sum;
}
