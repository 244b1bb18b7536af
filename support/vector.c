/* The slow path of a vector: moving to a larger array. */
#include "support/vector.h"

#include "support/context.h"

enum { FEWEST_ITEMS = 8 };

RARE void *ehc_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t extra,
                    size_t size)
{
    if (extra > (size_t)INT32_MAX - count)
        ehc_fail_out_of_memory(arena->context);
    const size_t larger = MAX(MAX(count + extra, 2 * (size_t)count), FEWEST_ITEMS);
    if ((uint64_t)larger * size > SIZE_MAX / 4)
        ehc_fail_out_of_memory(arena->context);
    void *moved = ehc_enlarge(arena, items, count * size, *capacity * size, larger * size);
    *capacity = (uint32_t)larger;
    return moved;
}
