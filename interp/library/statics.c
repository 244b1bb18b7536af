/* The guards of a function's static variables. runtime/statics.ll shows how compiled code uses
 * them.
 */
#include "interp/library/functions.h"

#define NOT_STARTED UINT32_C(0)
#define RUNNING UINT32_MAX

static uint64_t set_guard(const LibraryCall *call, uint32_t state)
{
    ehc_store(memory_of(call), argument_bits(call, 0), state, 4);
    return 0;
}

/* There is one thread, and it would wait for itself for ever. */
static uint64_t run_header(const LibraryCall *call)
{
    const uint64_t state = ehc_load(memory_of(call), argument_bits(call, 0), 4);
    if (state == RUNNING)
        FAIL_RUN(memory_of(call), "a static variable is needed by its own initialiser");
    return state == NOT_STARTED ? set_guard(call, RUNNING) : 0;
}

static uint64_t run_footer(const LibraryCall *call)
{
    return set_guard(call, STATIC_IS_MADE);
}

static uint64_t run_abort(const LibraryCall *call)
{
    return set_guard(call, NOT_STARTED);
}

const LibraryFunction ehc_static_functions[] = {
    FUNCTION("_Init_thread_header", "v:i", run_header),
    FUNCTION("_Init_thread_footer", "v:i", run_footer),
    FUNCTION("_Init_thread_abort", "v:i", run_abort),
    {0},
};
