/* A query on a table that is kept by columns: a filter, and totals of the rows that pass. */
// set: held
// flags: -msse2
#include <stdint.h>

enum { ROWS = 2039 };
static int32_t days[ROWS], prices[ROWS];
static uint8_t discounts[ROWS], passes[ROWS];
static double weights[ROWS], freights[ROWS];

static void filter(int32_t first_day)
{
    for (int i = 0; i < ROWS; i++)
        passes[i] = (days[i] >= first_day) & (days[i] < first_day + 365) & (discounts[i] > 4);
}

static uint64_t revenue(void)
{
    uint64_t total = 0;
    for (int i = 0; i < ROWS; i++)
        total += (uint32_t)(prices[i] * (100 - discounts[i]) * passes[i]);
    return total;
}

static void charge(double rate)
{
    for (int i = 0; i < ROWS; i++)
        freights[i] = weights[i] * rate + prices[i] * (weights[i] > 20 ? 0.02 : 0.01);
}

uint32_t columns_kernel(int size)
{
    for (int i = 0; i < ROWS; i++) {
        days[i] = i * 37 % 2000;
        prices[i] = i * i % 90001;
        discounts[i] = (uint8_t)(i % 11);
        weights[i] = i % 43;
    }
    uint64_t sum = 0;
    for (int round = 0; round < size * 500; round++) {
        filter(round % 1700);
        charge(round % 9);
        sum = sum * 3 + revenue() + (uint32_t)freights[round % ROWS];
    }
    return (uint32_t)(sum ^ sum >> 32);
}
