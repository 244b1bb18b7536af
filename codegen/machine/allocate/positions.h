/* Sets of positions in the code. Instruction i reads at position 2i and writes at 2i + 1.
 *
 * A set is a row of bits, cut into *chunks* of 64, of which it keeps those that are not empty. So
 * one AND asks whether two values are live together anywhere in 32 instructions. */
#ifndef EHC_CODEGEN_MACHINE_ALLOCATE_POSITIONS_H
#define EHC_CODEGEN_MACHINE_ALLOCATE_POSITIONS_H

#include "codegen/machine/function.h"

enum { CHUNK_SIZE = 64 };

typedef struct {
    uint64_t bits; /* the first position is the highest bit */
    uint32_t number;
} Chunk;

typedef struct {
    const Chunk *items; /* by ascending number */
    uint32_t count;
} Positions;

/* The positions from `start` up to `end` in one chunk, which must hold some of them. */
static inline uint64_t bits_between(uint32_t chunk, uint32_t start, uint32_t end)
{
    const uint32_t first = chunk * CHUNK_SIZE;
    const uint32_t before = MAX(start, first) - first;
    const uint32_t after = first + CHUNK_SIZE - MIN(end, first + CHUNK_SIZE);
    return UINT64_MAX >> before & UINT64_MAX << after;
}

static inline uint64_t bit_of(uint32_t position)
{
    return UINT64_C(1) << (CHUNK_SIZE - 1 - position % CHUNK_SIZE);
}

#define FOR_EACH_CHUNK(chunk, start, end) \
    for (uint32_t chunk = (start) / CHUNK_SIZE; chunk * CHUNK_SIZE < (end); chunk++)

/* Where each of some places is taken, in one chunk. The places are registers, or slots. */
enum { PLACE_COUNT = FIRST_VIRTUAL };
typedef struct {
    uint64_t taken[PLACE_COUNT];
} Occupancy;

static inline Occupancy *new_occupancy(Arena *arena, const Code *code)
{
    return NEW_ARRAY(arena, Occupancy, 2 * code->count / CHUNK_SIZE + 1);
}

static inline bool is_free(const Occupancy *table, uint32_t place, Positions positions)
{
    for (uint32_t i = 0; i < positions.count; i++)
        if (table[positions.items[i].number].taken[place] & positions.items[i].bits)
            return false;
    return true;
}

/* Takes a place that is free, or gives it back. */
static inline void toggle(Occupancy *table, uint32_t place, Positions positions)
{
    for (uint32_t i = 0; i < positions.count; i++)
        table[positions.items[i].number].taken[place] ^= positions.items[i].bits;
}

#endif
