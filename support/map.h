/* A hash map from 64-bit keys to 32-bit values, in which 0 stands for "absent". */
#ifndef EHC_SUPPORT_MAP_H
#define EHC_SUPPORT_MAP_H

#include "support/arena.h"

typedef struct {
    uint64_t key;
    uint32_t value;
    bool used;
} MapEntry;

typedef struct {
    Arena *arena;
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

uint32_t ehc_map_get(const Map *map, uint64_t key);

/* The key's value, entered as 0 if new. The pointer holds until the next key is entered. */
uint32_t *ehc_map_slot(Map *map, uint64_t key);

/* For a map that serves as a set: enters the key, and says whether it is new. */
static inline bool add_key(Map *set, uint64_t key)
{
    uint32_t *is_member = ehc_map_slot(set, key);
    const bool is_new = !*is_member;
    *is_member = true;
    return is_new;
}

/* The same for keys that count up from 0, such as names, which need no hashing. */
typedef struct {
    Arena *arena;
    uint32_t *items;
    uint32_t count, capacity;
} DenseMap;

static inline uint32_t dense_get(const DenseMap *map, uint32_t key)
{
    return key < map->count ? map->items[key] : 0;
}

uint32_t *ehc_dense_slot(DenseMap *map, uint32_t key);

static inline uint64_t pair_key(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}

#endif
