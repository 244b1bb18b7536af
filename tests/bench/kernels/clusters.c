/* Each colour finds the nearest in a palette. */
// set: held
// flags: -msse2
#include <stdint.h>

enum { COUNT = 1033, PALETTE = 16 };
static uint8_t reds[COUNT], greens[COUNT], blues[COUNT], nearest[COUNT];
static int32_t distances[COUNT];

static void offer(int entry, int sample)
{
    const int red = reds[sample];
    const int green = greens[sample];
    const int blue = blues[sample];
    for (int i = 0; i < COUNT; i++) {
        const int32_t distance = (reds[i] - red) * (reds[i] - red) +
                                 (greens[i] - green) * (greens[i] - green) +
                                 (blues[i] - blue) * (blues[i] - blue);
        const uint8_t before = nearest[i];
        nearest[i] = distance < distances[i] ? (uint8_t)entry : before;
        distances[i] = distance < distances[i] ? distance : distances[i];
    }
}

uint32_t clusters_kernel(int size)
{
    for (int i = 0; i < COUNT; i++) {
        reds[i] = (uint8_t)(i * 7);
        greens[i] = (uint8_t)(i * i);
        blues[i] = (uint8_t)(i / 4);
    }
    uint32_t sum = 0;
    for (int round = 0; round < size * 60; round++) {
        for (int i = 0; i < COUNT; i++)
            distances[i] = INT32_MAX;
        for (int entry = 0; entry < PALETTE; entry++)
            offer(entry, (round + 61 * entry) % COUNT);
        sum = sum * 3 + nearest[round % COUNT] + (uint32_t)distances[round * 5 % COUNT];
    }
    return sum;
}
