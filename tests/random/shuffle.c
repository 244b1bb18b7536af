/* A Fisher-Yates shuffle of every block but the entry. */
#include "tests/random/shuffle.h"

#include "ir/edit.h"
#include "tests/harness/random.h"

static void shuffle_function(Function *function, Random *random)
{
    Arena *scratch = scratch_of(function);
    const ArenaMark mark = ehc_arena_mark(scratch);
    BlockId *order = NEW_ARRAY(scratch, BlockId, function->blocks.count);
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, function) {
        const uint32_t place = count == 0 ? 0 : 1 + random_below(random, count);
        order[count++] = order[place];
        order[place] = block;
    }
    ehc_reorder_blocks(function, order, count);
    ehc_arena_release(scratch, mark);
}

void shuffle_blocks(Module *module, uint64_t seed)
{
    Random random = {seed};
    FOR_EACH_GLOBAL (id, module)
        if (global_body(module, id))
            shuffle_function(global_body(module, id), &random);
}
