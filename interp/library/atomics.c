/* What an atomic operation calls if its object is not aligned. There is one thread, so no lock. */
#include "interp/library/functions.h"

/* The first argument is the size. The others are named here by their places. */
static void copy(const LibraryCall *call, uint32_t to, uint32_t from)
{
    const uint64_t size = argument_bits(call, 0);
    const uint8_t *source = ehc_readable(memory_of(call), argument_bits(call, from), size);
    memmove(ehc_writable(memory_of(call), argument_bits(call, to), size), source, (size_t)size);
}

enum { OBJECT = 1, VALUE, DESIRED };

static uint64_t run_load(const LibraryCall *call)
{
    copy(call, VALUE, OBJECT);
    return 0;
}

static uint64_t run_store(const LibraryCall *call)
{
    copy(call, OBJECT, VALUE);
    return 0;
}

static uint64_t run_compare_exchange(const LibraryCall *call)
{
    const uint64_t size = argument_bits(call, 0);
    const uint8_t *object = ehc_readable(memory_of(call), argument_bits(call, OBJECT), size);
    const uint8_t *expected = ehc_readable(memory_of(call), argument_bits(call, VALUE), size);
    if (memcmp(object, expected, (size_t)size) != 0)
        return run_load(call);
    copy(call, OBJECT, DESIRED);
    return 1;
}

const LibraryFunction ehc_atomic_functions[] = {
    FUNCTION("__atomic_load", "v:iii", run_load),
    FUNCTION("__atomic_store", "v:iii", run_store),
    FUNCTION("__atomic_compare_exchange", "i:iiii", run_compare_exchange),
    {0},
};
