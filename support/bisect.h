/* Binary search over anything that has indices. This finds the first item that is not too small:
 *
 *   Bisection search = start_bisection(count);
 *   while (is_bisecting(search))
 *       bisect(&search, items[search.at] < wanted);
 *
 * It ends with `at` on that item, or on `count` if there is none. */
#ifndef EHC_SUPPORT_BISECT_H
#define EHC_SUPPORT_BISECT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t low, high; /* the answer is one of these, or between them */
    uint32_t at;
} Bisection;

static inline Bisection start_bisection(uint32_t count)
{
    return (Bisection){.low = 0, .high = count, .at = count / 2};
}

static inline bool is_bisecting(Bisection search)
{
    return search.low < search.high;
}

static inline void bisect(Bisection *search, bool answer_is_later)
{
    if (answer_is_later)
        search->low = search->at + 1;
    else
        search->high = search->at;
    search->at = search->low + (search->high - search->low) / 2;
}

#endif
