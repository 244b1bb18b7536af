/* A bottom-up merge sort that starts from short runs sorted by insertion. */
#include "support/sort.h"

#include <string.h>

#include "support/bits.h"

enum { SHORT_RUN = 16 };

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

/* Merges keys[0, middle) with keys[middle, count). */
static void merge(uint64_t *keys, size_t middle, size_t count, uint64_t *spare)
{
    if (keys[middle - 1] <= keys[middle])
        return;
    memcpy(spare, keys, middle * sizeof *keys);
    size_t left = 0;
    size_t right = middle;
    while (left < middle && right < count) { /* with no branch on the keys */
        const bool takes_right = keys[right] < spare[left];
        keys[left + right - middle] = takes_right ? keys[right] : spare[left];
        right += takes_right;
        left += !takes_right;
    }
    memcpy(keys + left + right - middle, spare + left, (middle - left) * sizeof *keys);
}

void ehc_sort_keys(Arena *scratch, uint64_t *keys, uint32_t count)
{
    for (size_t start = 0; start < count; start += SHORT_RUN)
        insertion_sort(keys + start, MIN(count - start, (size_t)SHORT_RUN));
    if (count <= SHORT_RUN)
        return;
    const ArenaMark mark = ehc_arena_mark(scratch);
    uint64_t *spare = NEW_UNSET(scratch, uint64_t, count);
    for (size_t run = SHORT_RUN; run < count; run *= 2)
        for (size_t start = 0; start + run < count; start += 2 * run)
            merge(keys + start, run, MIN(count - start, 2 * run), spare);
    ehc_arena_release(scratch, mark);
}
