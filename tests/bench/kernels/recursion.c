/* Recursion: the queens problem, Fibonacci numbers and the Takeuchi function. */
// flags: -msse2
#include <stdint.h>

static uint32_t queens(uint32_t all, uint32_t columns, uint32_t left, uint32_t right)
{
    if (columns == all)
        return 1;
    uint32_t count = 0;
    for (uint32_t open = all & ~(columns | left | right); open; open &= open - 1) {
        const uint32_t bit = open & -open;
        count += queens(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return count;
}

static uint32_t fibonacci(int n)
{
    return n < 2 ? (uint32_t)n : fibonacci(n - 1) + fibonacci(n - 2);
}

static int tak(int x, int y, int z)
{
    return y < x ? tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y)) : z;
}

uint32_t recursion_kernel(int size)
{
    uint32_t sum = 0;
    for (int round = 0; round < size * 2; round++) {
        const int extra = round % 2;
        sum = sum * 31 + queens((512U << extra) - 1, 0, 0, 0) + fibonacci(25 + extra) +
              (uint32_t)tak(18 + extra, 12, 6);
    }
    return sum;
}
