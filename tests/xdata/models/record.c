/* Noting where the code generator put things. This program has its own build of the pipeline, which
 * calls record_and_emit in place of ehc_emit_function. */
#include "tests/xdata/models/models.h"

static Arena *arena;
static VECTOR(Positions) recorded;

void start_recording(Arena *storage)
{
    arena = storage;
    recorded.items = NULL;
    recorded.count = recorded.capacity = 0;
}

void record_and_emit(Emitter *emitter, const CompiledFunction *compiled)
{
    const uint32_t blocks = compiled->function->blocks.count;
    const uint32_t handlers = compiled->model->handlers.count;
    Positions positions = {.function = compiled->function->global,
                           .blocks = DUPLICATE(arena, compiled->block_offsets, blocks)};
    if (handlers > 0 && compiled->catch_object_offsets)
        positions.catch_objects = DUPLICATE(arena, compiled->catch_object_offsets, handlers);
    if (compiled->fh4_pads)
        positions.fh4_pads = DUPLICATE(arena, compiled->fh4_pads, blocks);
    PUSH(arena, &recorded, positions);
    ehc_emit_function(emitter, compiled);
}

const Positions *positions_in(GlobalId function)
{
    FOR_EACH (const Positions, positions, &recorded)
        if (positions->function == function)
            return positions;
    fail_test("function %u was not compiled", (unsigned)function);
}
