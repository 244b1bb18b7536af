/* Sorting that gives the same order with every C library, which qsort does not. */
#ifndef EHC_SUPPORT_SORT_H
#define EHC_SUPPORT_SORT_H

#include "support/arena.h"

/* Sorts keys in ascending order. To sort records, pack what they are ordered by into the high half
 * of a key and their index into the low half. */
void ehc_sort_keys(Arena *scratch, uint64_t *keys, uint32_t count);

#endif
