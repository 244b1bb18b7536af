/* Local alignment of two sequences, one diagonal of the table at a time. */
// set: held
// flags: -msse2
#include <stdint.h>

enum { LENGTH = 1013, MATCH = 3, MISMATCH = -2, GAP = 2 };
static uint8_t query[LENGTH], genome[2 * LENGTH];
static int16_t diagonals[3][LENGTH + 1];

static int16_t greater(int16_t one, int16_t other)
{
    return (int16_t)(one > other ? one : other);
}

static int16_t fill(int16_t *restrict next, const int16_t *last, const int16_t *older,
                    const uint8_t *bases)
{
    int16_t best = 0;
    for (int i = 0; i < LENGTH; i++) {
        const int16_t paired = (int16_t)(older[i] + (query[i] == bases[i] ? MATCH : MISMATCH));
        const int16_t skipped = (int16_t)(greater(last[i], last[i + 1]) - GAP);
        next[i + 1] = greater(greater(paired, skipped), 0);
        best = greater(best, next[i + 1]);
    }
    return best;
}

uint32_t genes_kernel(int size)
{
    for (uint32_t i = 0; i < 2 * LENGTH; i++)
        genome[i] = query[i / 2] = (uint8_t)(i * i * 2654435761U >> 30);
    uint32_t sum = 0;
    for (int round = 0; round < size * 3000; round++)
        sum = sum * 3 + (uint32_t)fill(diagonals[(round + 2) % 3], diagonals[(round + 1) % 3],
                                       diagonals[round % 3], genome + round % LENGTH);
    return sum;
}
