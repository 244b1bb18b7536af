/* Sorting by insertion if the keys are few, and else by one byte after another from the lowest. */
#include "support/sort.h"

#include "support/bits.h"

#include <string.h>

enum { FEW_KEYS = 32, DIGITS = 256 };

static void insertion_sort(uint64_t *keys, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        size_t place = i;
        for (; place > 0 && keys[place - 1] > key; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

/* The bits that need sorting by. Most keys are a rank above an index, and come in the order of the
 * indices, which each round keeps among equals. */
static uint64_t unsorted_bits(const uint64_t *keys, uint32_t count)
{
    uint64_t varying = 0;
    bool indices_rise = true;
    for (uint32_t i = 1; i < count; i++) {
        varying |= keys[i] ^ keys[0];
        indices_rise &= (uint32_t)keys[i] >= (uint32_t)keys[i - 1];
    }
    return indices_rise ? varying >> 32 << 32 : varying;
}

static void sort_by_byte(const uint64_t *from, uint64_t *to, uint32_t count, uint32_t shift)
{
    uint32_t places[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++)
        places[(from[i] >> shift) % DIGITS]++;
    for (uint32_t digit = 0, place = 0; digit < DIGITS; digit++) {
        const uint32_t size = places[digit];
        places[digit] = place;
        place += size;
    }
    for (uint32_t i = 0; i < count; i++)
        to[places[(from[i] >> shift) % DIGITS]++] = from[i];
}

void ehc_sort_keys(Arena *scratch, uint64_t *keys, uint32_t count)
{
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count);
        return;
    }
    const ArenaMark mark = ehc_arena_mark(scratch);
    uint64_t *spare = NEW_UNSET(scratch, uint64_t, count);
    for (uint64_t bits = unsorted_bits(keys, count); bits != 0;) {
        const uint32_t shift = lowest_bit(bits);
        sort_by_byte(keys, spare, count, shift);
        memcpy(keys, spare, count * sizeof *keys);
        bits &= ~((uint64_t)(DIGITS - 1) << shift);
    }
    ehc_arena_release(scratch, mark);
}
