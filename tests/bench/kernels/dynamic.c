/* Dynamic programming: edit distance and the knapsack problem. */
// flags: -msse2
#include <stdint.h>

enum { LENGTH = 600, CAPACITY = 1000 };

static int minimum(int a, int b)
{
    return a < b ? a : b;
}

static int distance(const uint8_t *a, const uint8_t *b)
{
    int row[LENGTH + 1];
    for (int j = 0; j <= LENGTH; j++)
        row[j] = j;
    for (int i = 1; i <= LENGTH; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (int j = 1; j <= LENGTH; j++) {
            const int above = row[j];
            row[j] = minimum(minimum(above, row[j - 1]) + 1, diagonal + (a[i - 1] != b[j - 1]));
            diagonal = above;
        }
    }
    return row[LENGTH];
}

static int knapsack(const uint8_t *weights, const uint8_t *values)
{
    int best[CAPACITY + 1] = {0};
    for (int i = 0; i < LENGTH; i++)
        for (int room = CAPACITY; room >= weights[i]; room--) {
            const int taken = best[room - weights[i]] + values[i];
            best[room] = taken > best[room] ? taken : best[room];
        }
    return best[CAPACITY];
}

uint32_t dynamic_kernel(int size)
{
    uint8_t a[LENGTH];
    uint8_t b[LENGTH];
    uint32_t state = 1;
    uint32_t sum = 0;
    for (int round = 0; round < size * 2; round++) {
        for (int i = 0; i < LENGTH; i++) {
            state = state * 1664525 + 1013904223;
            a[i] = (uint8_t)(1 + (state >> 28));
            b[i] = (uint8_t)(1 + (state >> 20 & 15));
        }
        sum = sum * 31 + (uint32_t)(distance(a, b) + knapsack(a, b));
    }
    return sum;
}
