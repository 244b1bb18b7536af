/* Arenas own all memory. Nothing is freed alone, so an error can abandon any work half done. */
#ifndef EHC_SUPPORT_ARENA_H
#define EHC_SUPPORT_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ehc_context Context;
typedef struct ArenaChunk ArenaChunk;

typedef struct {
    Context *context;  /* told when memory runs out */
    ArenaChunk *chunk; /* the newest chunk in use */
    ArenaChunk *spare; /* released chunks, kept for reuse */
    char *next, *end;  /* the free part of the newest chunk */
    ArenaChunk *large; /* the newest of the arrays that have a block to themselves */
    uint32_t large_count;
    bool is_reused; /* it is wound back again and again, so that its chunks are worth keeping */
} Arena;

/* A point that an arena can be wound back to. */
typedef struct {
    ArenaChunk *chunk;
    char *next;
    uint32_t large_count;
} ArenaMark;

/* These never return null: running out of memory is reported through ehc_fail. */
void *ehc_allocate(Arena *arena, size_t count, size_t size); /* not cleared */
void *ehc_allocate_zeroed(Arena *arena, size_t count, size_t size);
void *ehc_duplicate(Arena *arena, const void *items, size_t count, size_t size);

/* Gives an array of `size` bytes room for `new_size`. It may move, and keeps the first `used`. */
void *ehc_enlarge(Arena *arena, void *memory, size_t used, size_t size, size_t new_size);

/* Only the newest allocation can change its size, within its chunk. Says whether it has. */
bool ehc_resize_in_place(Arena *arena, void *memory, size_t size, size_t new_size);

static inline ArenaMark ehc_arena_mark(const Arena *arena)
{
    return (ArenaMark){arena->chunk, arena->next, arena->large_count};
}

void ehc_arena_release(Arena *arena, ArenaMark mark);
void ehc_arena_free(Arena *arena);

static inline Arena *emptied(Arena *arena)
{
    if (arena->chunk)
        ehc_arena_release(arena, (ArenaMark){0});
    return arena;
}

/* Marks memory as dead, so that AddressSanitizer reports any later use. */
void ehc_retire(const void *memory, size_t size);

#define NEW(arena, Type) ((Type *)ehc_allocate_zeroed(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)ehc_allocate_zeroed(arena, count, sizeof(Type)))
#define NEW_UNSET(arena, Type, count) ((Type *)ehc_allocate(arena, count, sizeof(Type)))
#define DUPLICATE(arena, items, count) ehc_duplicate(arena, items, count, sizeof *(items))

#endif
