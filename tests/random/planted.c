/* A wrong pass: it takes two cleanups for the same if they call the same function.
 *
 *   before                              after
 *   invoke @f() unwind one              invoke @f() unwind one
 *   invoke @g() unwind two              invoke @g() unwind one
 *   one: call @destroy(%a)              one: call @destroy(%a)
 *   two: call @destroy(%b) */
#include "tests/random/planted.h"

#include "analysis/queries.h"

/* A cleanup that is one call. */
typedef struct {
    GlobalId callee; /* NO_GLOBAL if the block is anything else */
    ValueId parent;
    BlockId next;
} Cleanup;

static Cleanup cleanup_at(const Function *function, BlockId block)
{
    const Value *pad = value_at(function, block_at(function, block)->first);
    const Value *call = value_at(function, pad->next);
    const Value *end = terminator_of(function, block);
    if (pad->opcode != OP_CLEANUPPAD || call->opcode != OP_CALL || end->opcode != OP_CLEANUPRET ||
        end->previous != pad->next)
        return (Cleanup){.callee = NO_GLOBAL};
    return (Cleanup){ehc_global_of(function, call->operands[CALL_CALLEE]), pad->operands[0],
                     ehc_unwind_target(function, end)};
}

static BlockId first_look_alike(const Function *function, BlockId block)
{
    const Cleanup own = cleanup_at(function, block);
    for (BlockId earlier = ENTRY_BLOCK; own.callee != NO_GLOBAL && earlier < block; earlier++) {
        const Cleanup other = cleanup_at(function, earlier);
        if (other.callee == own.callee && other.parent == own.parent && other.next == own.next)
            return earlier;
    }
    return block;
}

static void merge_in(const Function *function)
{
    FOR_EACH_BLOCK (block, function) {
        const Value *end = terminator_of(function, block);
        for (uint32_t i = 0; i < end->target_count; i++)
            targets_of(end)[i] = first_look_alike(function, targets_of(end)[i]);
    }
}

void merge_cleanups_heedless_of_arguments(Module *module)
{
    FOR_EACH_GLOBAL (id, module)
        if (global_body(module, id))
            merge_in(global_body(module, id));
}
