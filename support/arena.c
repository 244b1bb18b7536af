/* A bump allocator over a list of chunks. Under AddressSanitizer, all that lies between and beyond
 * the live allocations is poisoned. */
#include "support/arena.h"

#include <stdlib.h>
#include <string.h>

#include "support/context.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define SANITIZED
#endif

#ifdef SANITIZED
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)(memory), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)(memory), (void)(size))
enum { RED_ZONE = 0 };
#endif

enum { ALIGNMENT = 8, SMALLEST_CHUNK = 64 << 10, LARGEST_ROUTINE_CHUNK = 16 << 20 };

/* An array that doubles leaves all its old copies behind. A large one has a block to itself
 * instead, which realloc can enlarge, on most systems without copying it. So do the first few that
 * are just long, unless the arena is reused. */
enum { LARGE_ARRAY = LARGEST_ROUTINE_CHUNK, LONG_ARRAY = 16 << 10, MOST_LONG_ARRAYS = 64 };

struct ArenaChunk {
    ArenaChunk *older;
    size_t size;
    _Alignas(ALIGNMENT) char bytes[];
};

static ArenaChunk *take_spare_chunk(Arena *arena, size_t size)
{
    while (arena->spare) {
        ArenaChunk *chunk = arena->spare;
        arena->spare = chunk->older;
        if (chunk->size >= size)
            return chunk;
        free(chunk);
    }
    return NULL;
}

static ArenaChunk *make_chunk(Arena *arena, size_t needed)
{
    size_t size = arena->chunk ? 2 * (sizeof(ArenaChunk) + arena->chunk->size) : SMALLEST_CHUNK;
    size = MAX(MIN(size, (size_t)LARGEST_ROUTINE_CHUNK) - sizeof(ArenaChunk), needed);
    ArenaChunk *chunk = arena->context->allocate(sizeof *chunk + size);
    if (!chunk)
        ehc_fail_out_of_memory(arena->context);
    chunk->size = size;
    ehc_retire(chunk->bytes, size);
    return chunk;
}

RARE static void open_chunk(Arena *arena, size_t needed)
{
    ArenaChunk *chunk = take_spare_chunk(arena, needed);
    if (!chunk)
        chunk = make_chunk(arena, needed);
    chunk->older = arena->chunk;
    arena->chunk = chunk;
    arena->next = chunk->bytes;
    arena->end = chunk->bytes + chunk->size;
}

OFTEN void *ehc_allocate(Arena *arena, size_t count, size_t size)
{
    const uint64_t wanted = (uint64_t)count * size;
    if (count > UINT32_MAX || size > UINT32_MAX || wanted > SIZE_MAX / 4)
        ehc_fail_out_of_memory(arena->context);
    const size_t taken = (size_t)align_up(wanted + RED_ZONE, ALIGNMENT);
    if (taken >= (size_t)(arena->end - arena->next))
        open_chunk(arena, taken);
    char *memory = arena->next;
    arena->next += taken;
    ASAN_UNPOISON_MEMORY_REGION(memory, (size_t)wanted);
    return memory;
}

void *ehc_allocate_zeroed(Arena *arena, size_t count, size_t size)
{
    return memset(ehc_allocate(arena, count, size), 0, count * size);
}

void *ehc_duplicate(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = ehc_allocate(arena, count, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

bool ehc_resize_in_place(Arena *arena, void *memory, size_t size, size_t new_size)
{
    char *start = memory;
    /* Under AddressSanitizer none can, so that it sees each pointer held across a growth. */
    if (RED_ZONE > 0 || size == 0 ||
        (uintptr_t)start + align_up(size, ALIGNMENT) != (uintptr_t)arena->next ||
        align_up(new_size, ALIGNMENT) >= (size_t)(arena->end - start))
        return false;
    arena->next = start + align_up(new_size, ALIGNMENT);
    return true;
}

static void *resize_large(Arena *arena, ArenaChunk **block, size_t size)
{
    ArenaChunk *resized = arena->context->reallocate(*block, sizeof *resized + size);
    if (!resized)
        ehc_fail_out_of_memory(arena->context);
    *block = resized;
    return resized->bytes;
}

static void *add_large(Arena *arena, size_t size)
{
    ArenaChunk *block = NULL;
    void *memory = resize_large(arena, &block, size);
    block->older = arena->large;
    arena->large = block;
    arena->large_count++;
    return memory;
}

void *ehc_enlarge(Arena *arena, void *memory, size_t used, size_t size, size_t new_size)
{
    if (size == 0 && new_size < LONG_ARRAY)
        return ehc_allocate(arena, new_size, 1);
    if (ehc_resize_in_place(arena, memory, size, new_size))
        return memory;
    if (size >= LONG_ARRAY)
        for (ArenaChunk **block = &arena->large; *block; block = &(*block)->older)
            if ((*block)->bytes == memory)
                return resize_large(arena, block, new_size);
    const bool takes_long = !arena->is_reused && arena->large_count < MOST_LONG_ARRAYS;
    void *moved = new_size >= (takes_long ? LONG_ARRAY : LARGE_ARRAY)
                      ? add_large(arena, new_size)
                      : ehc_allocate(arena, new_size, 1);
    if (used > 0) {
        memcpy(moved, memory, used);
        ehc_retire(memory, used);
    }
    return moved;
}

void ehc_arena_release(Arena *arena, ArenaMark mark)
{
    for (; arena->large_count > mark.large_count; arena->large_count--) {
        ArenaChunk *block = arena->large;
        arena->large = block->older;
        free(block);
    }
    while (arena->chunk != mark.chunk) {
        ArenaChunk *chunk = arena->chunk;
        arena->chunk = chunk->older;
        chunk->older = arena->spare;
        arena->spare = chunk;
        ehc_retire(chunk->bytes, chunk->size);
    }
    arena->next = mark.next;
    arena->end = mark.chunk ? mark.chunk->bytes + mark.chunk->size : NULL;
    if (mark.chunk)
        ehc_retire(arena->next, (size_t)(arena->end - arena->next));
}

void ehc_arena_free(Arena *arena)
{
    ehc_arena_release(arena, (ArenaMark){0});
    take_spare_chunk(arena, SIZE_MAX); /* none is that large, so all are freed */
}

void ehc_retire(const void *memory, size_t size)
{
    ASAN_POISON_MEMORY_REGION(memory, size);
}
