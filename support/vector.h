/* Growing arrays in an arena. Growth moves the items, so do not hold a pointer across a PUSH. */
#ifndef EHC_SUPPORT_VECTOR_H
#define EHC_SUPPORT_VECTOR_H

#include "support/arena.h"

#define VECTOR(Item)              \
    struct {                      \
        Item *items;              \
        uint32_t count, capacity; \
    }

/* Moves `count` items to an array with room for `extra` more. */
void *ehc_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t extra,
               size_t size);

#define RESERVE(arena, vector, extra)                                                        \
    ((size_t)((vector)->capacity - (vector)->count) >= (size_t)(extra)                       \
         ? (void)0                                                                           \
         : (void)((vector)->items =                                                          \
                      ehc_grow(arena, (vector)->items, (vector)->count, &(vector)->capacity, \
                               extra, sizeof *(vector)->items)))

/* Appends an item, whose expression must not itself push to the vector, and yields its index. */
#define PUSH(arena, vector, ...) \
    (RESERVE(arena, vector, 1), (vector)->items[(vector)->count] = (__VA_ARGS__), (vector)->count++)

#define POP(vector) ((vector)->items[--(vector)->count])
#define LAST(vector) ((vector)->items[(vector)->count - 1])

/* Visits anything that has `items` and `count`, and does not grow meanwhile. */
#define FOR_EACH(Item, item, vector)                                                       \
    for (Item *item = (vector)->items, *item##_end = item ? item + (vector)->count : NULL; \
         item != item##_end; item++)

#endif
