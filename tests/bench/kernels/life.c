/* Conway's game of life, with a byte for each cell. */
// set: held
// flags: -msse2
#include <stdint.h>

enum { SIDE = 130 };
static uint8_t boards[2][SIDE][SIDE];

static uint32_t advance(int from)
{
    uint32_t alive = 0;
    for (int y = 1; y < SIDE - 1; y++) {
        const uint8_t *above = boards[from][y - 1];
        const uint8_t *own = boards[from][y];
        const uint8_t *below = boards[from][y + 1];
        uint8_t *next = boards[1 - from][y];
        for (int x = 1; x < SIDE - 1; x++) {
            const int around = above[x - 1] + above[x] + above[x + 1] + own[x - 1] + own[x + 1] +
                               below[x - 1] + below[x] + below[x + 1];
            next[x] = (uint8_t)((around == 3) | ((around == 2) & own[x]));
        }
        for (int x = 0; x < SIDE; x++)
            alive += next[x];
    }
    return alive;
}

uint32_t life_kernel(int size)
{
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        boards[0][i / SIDE][i % SIDE] = i * i * 2654435761U >> 30 == 0;
    uint32_t sum = 0;
    for (int round = 0; round < size * 100; round++)
        sum = sum * 3 + advance(round % 2);
    return sum;
}
