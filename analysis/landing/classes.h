/* Which blocks of a function with landing pads are normal, which exceptional, and which both.
 *
 * Exceptional code ends up in handlers. Before it is known which, it is cut into *segments*: trees
 * of blocks that are entered only at the top, and so always go to a handler together. All code that
 * is only normal counts as one segment.
 *
 * The blocks must have been split as classify-blocks leaves them. */
#ifndef EHC_ANALYSIS_LANDING_CLASSES_H
#define EHC_ANALYSIS_LANDING_CLASSES_H

#include "analysis/dominators.h"
#include "analysis/landing/pad_values.h"
#include "analysis/queries.h"

typedef enum {
    BLOCK_IS_NORMAL = 1 << 0,
    BLOCK_IS_EXCEPTIONAL = 1 << 1,
    BLOCK_IS_UNWINDING = 1 << 2 /* exceptional, and no catch has begun since the pad */
} BlockClass;

typedef struct {
    const Function *function;
    const Cfg *cfg;
    const Dominators *dominators;
    PadValues values;
    bool is_seh;
    uint8_t *of_block; /* BlockClass bits */
    BlockId *segment;  /* by block: the top of its segment; ENTRY_BLOCK for normal code */
} Classes;

Classes ehc_classify_blocks(const Cfg *cfg, const Dominators *dominators);

static inline bool has_class(const Classes *classes, BlockId block, BlockClass wanted)
{
    return (classes->of_block[block] & wanted) != 0;
}

static inline bool begins_catch(const Function *function, BlockId block)
{
    return calls_intrinsic(function, block_at(function, block)->first, INTRINSIC_BEGIN_CATCH);
}

/* Such a block ends in a jump to the catch's continuation. */
static inline bool ends_catch(const Function *function, BlockId block)
{
    return calls_intrinsic(function, terminator_of(function, block)->previous, INTRINSIC_END_CATCH);
}

static inline BlockSpan normal_successors(const Function *function, BlockId block)
{
    BlockSpan successors = successors_of(function, block);
    successors.count -= terminator_of(function, block)->opcode == OP_INVOKE;
    return successors;
}

#endif
