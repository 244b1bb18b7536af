/* Ending the program, and its heap. */
#include "interp/library/functions.h"

static uint64_t request_exit(const LibraryCall *call, ExitRequest request)
{
    call->library->exit = request;
    call->library->status = (int)sign_extend(argument_bits(call, 0), 32);
    return 0;
}

static uint64_t run_exit(const LibraryCall *call)
{
    return request_exit(call, EXIT_AFTER_HANDLERS);
}

static uint64_t run_exit_at_once(const LibraryCall *call)
{
    return request_exit(call, EXIT_AT_ONCE);
}

static uint64_t run_abort(const LibraryCall *call)
{
    FAIL_RUN(memory_of(call), "the program called %s", call->name);
}

static uint64_t run_malloc(const LibraryCall *call)
{
    return ehc_heap_allocate(memory_of(call), argument_bits(call, 0));
}

static uint64_t run_calloc(const LibraryCall *call)
{
    const uint64_t count = argument_bits(call, 0);
    const uint64_t size = argument_bits(call, 1);
    if (size > 0 && count > UINT64_MAX / size)
        return 0;
    return ehc_heap_allocate(memory_of(call), count * size);
}

static uint64_t run_free(const LibraryCall *call)
{
    if (argument_bits(call, 0) != 0)
        ehc_heap_free(memory_of(call), argument_bits(call, 0));
    return 0;
}

/* The block always moves, so a pointer to the old one is noticed when it is used. */
static uint64_t run_realloc(const LibraryCall *call)
{
    AddressSpace *memory = memory_of(call);
    const uint64_t old = argument_bits(call, 0);
    const uint64_t size = argument_bits(call, 1);
    if (old == 0)
        return ehc_heap_allocate(memory, size);
    if (size == 0)
        return run_free(call);
    const uint32_t old_size = ehc_heap_block_size(memory, old);
    const size_t kept = (size_t)MIN(size, old_size);
    const uint64_t moved = ehc_heap_allocate(memory, size);
    if (moved != 0) {
        memcpy(ehc_writable(memory, moved, kept), ehc_readable(memory, old, kept), kept);
        ehc_heap_free(memory, old);
    }
    return moved;
}

/* The virtual functions of std::bad_alloc, whose message follows the address of their table. */
static uint64_t run_destroy(const LibraryCall *call)
{
    return argument_bits(call, 0);
}

static uint64_t run_what(const LibraryCall *call)
{
    AddressSpace *memory = memory_of(call);
    return load_pointer(memory, argument_bits(call, 0) + pointer_size(memory->module));
}

const LibraryFunction ehc_process_functions[] = {
    FUNCTION("exit", "v:i", run_exit),
    FUNCTION("_exit", "v:i", run_exit_at_once),
    FUNCTION("_Exit", "v:i", run_exit_at_once),
    FUNCTION("ExitProcess", "v:i", run_exit_at_once),
    FUNCTION("abort", "v:", run_abort),
    FUNCTION("_purecall", "v:", run_abort),
    FUNCTION("malloc", "i:i", run_malloc),
    FUNCTION("calloc", "i:ii", run_calloc),
    FUNCTION("realloc", "i:ii", run_realloc),
    FUNCTION("free", "v:i", run_free),
    FUNCTION("ehc.exception.destroy", "i:i", run_destroy),
    FUNCTION("ehc.exception.what", "i:i", run_what),

    /* delete and delete[], also with a size: on x64, then on x86. */
    FUNCTION("??3@YAXPEAX@Z", "v:i", run_free),
    FUNCTION("??3@YAXPEAX_K@Z", "v:ii", run_free),
    FUNCTION("??_V@YAXPEAX@Z", "v:i", run_free),
    FUNCTION("??_V@YAXPEAX_K@Z", "v:ii", run_free),
    FUNCTION("??3@YAXPAX@Z", "v:i", run_free),
    FUNCTION("??3@YAXPAXI@Z", "v:ii", run_free),
    FUNCTION("??_V@YAXPAX@Z", "v:i", run_free),
    FUNCTION("??_V@YAXPAXI@Z", "v:ii", run_free),
    {0},
};
