/* Open addressing with linear probing, at most half full. */
#include "support/map.h"

#include <string.h>

#include "support/bits.h"
#include "support/text.h"
#include "support/vector.h"

static MapEntry *find_entry(const Map *map, uint64_t key)
{
    const uint32_t mask = map->capacity - 1;
    uint32_t index = (uint32_t)((key ^ key >> 29) * HASH_MULTIPLIER >> 32) & mask;
    while (map->entries[index].used && map->entries[index].key != key)
        index = (index + 1) & mask;
    return &map->entries[index];
}

RARE static void grow(Map *map)
{
    const Map old = *map;
    const uint32_t capacity = old.capacity ? MAX(2 * old.capacity, 32) : 8; /* most stay tiny */
    map->entries = NEW_ARRAY(map->arena, MapEntry, capacity);
    map->capacity = capacity;
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].used)
            *find_entry(map, old.entries[i].key) = old.entries[i];
}

uint32_t ehc_map_get(const Map *map, uint64_t key)
{
    return map->capacity ? find_entry(map, key)->value : 0;
}

uint32_t *ehc_map_slot(Map *map, uint64_t key)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    MapEntry *entry = find_entry(map, key);
    if (!entry->used) {
        *entry = (MapEntry){.key = key, .used = true};
        map->count++;
    }
    return &entry->value;
}

RARE static void lengthen(DenseMap *map, uint32_t key)
{
    RESERVE(map->arena, map, key + 1 - map->count);
    memset(map->items + map->count, 0, (map->capacity - map->count) * sizeof *map->items);
    map->count = map->capacity;
}

uint32_t *ehc_dense_slot(DenseMap *map, uint32_t key)
{
    if (key >= map->count)
        lengthen(map, key);
    return &map->items[key];
}
