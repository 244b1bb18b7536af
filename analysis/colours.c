/* Colouring: which funclet each block runs in. colours.h has an example.
 *
 * A colour spreads from the entry or a pad along normal edges, and a block gets all that reach it.
 * An unwind edge starts a new colour, and a catchret returns to that of the code around its try. */
#include "analysis/colours.h"

#include "analysis/pad_exits.h"

typedef struct {
    BlockId block, colour;
} Visit;

typedef struct {
    const Function *function;
    Colours colours;
    VECTOR(Visit) work;
    Map further; /* the pairs of block and colour that are in `colours.others` */
} Painter;

BlockId ehc_parent_colour(const Function *function, ValueId pad)
{
    if (opcode_of(function, pad) == OP_CATCHPAD)
        pad = parent_pad(function, pad);
    const ValueId parent = parent_pad(function, pad);
    return parent == NO_VALUE ? ENTRY_BLOCK : value_at(function, parent)->block;
}

/* Says whether the colour is new to the block. */
static bool add_further_colour(Painter *painter, BlockId block, BlockId colour)
{
    const Function *function = painter->function;
    if (!add_key(&painter->further, pair_key(block, colour)))
        return false;
    if (painter->further.count > MAX_FURTHER_COLOURS)
        FAIL_AT(function, block_at(function, block)->first,
                "the funclets of @%s share too much code: parting them would take more than %d "
                "copies of blocks",
                global_name(function->module, function->global), MAX_FURTHER_COLOURS);
    if (!painter->colours.others)
        painter->colours.others =
            NEW_ARRAY(scratch_of(function), BlockList, function->blocks.count);
    PUSH(scratch_of(function), &painter->colours.others[block], colour);
    return true;
}

static void paint(Painter *painter, BlockId block, BlockId colour)
{
    BlockId *first = &painter->colours.of_block[block];
    if (*first == NO_BLOCK)
        *first = colour;
    else if (*first == colour || !add_further_colour(painter, block, colour))
        return;
    PUSH(scratch_of(painter->function), &painter->work, (Visit){block, colour});
}

/* A pad has the same colour whichever way it is entered. */
static void paint_pad(Painter *painter, BlockId block)
{
    if (painter->colours.of_block[block] != NO_BLOCK)
        return;
    const Function *function = painter->function;
    const ValueId pad = ehc_pad_of(function, block);
    const bool is_switch = opcode_of(function, pad) == OP_CATCHSWITCH;
    paint(painter, block, is_switch ? ehc_parent_colour(function, pad) : block);
}

static void paint_successors(Painter *painter, Visit visit)
{
    const Value *terminator = terminator_of(painter->function, visit.block);
    const BlockId *targets = targets_of(terminator);
    switch (terminator->opcode) {
    case OP_INVOKE:
        paint_pad(painter, targets[1]);
        paint(painter, targets[0], visit.colour);
        break;
    case OP_CATCHSWITCH:
    case OP_CLEANUPRET:
        for (uint32_t i = 0; i < terminator->target_count; i++)
            paint_pad(painter, targets[i]);
        break;
    case OP_CATCHRET:
        paint(painter, targets[0], ehc_parent_colour(painter->function, terminator->operands[0]));
        break;
    default:
        for (uint32_t i = 0; i < terminator->target_count; i++)
            paint(painter, targets[i], visit.colour);
    }
}

Colours ehc_colour_blocks(const Cfg *cfg)
{
    const Function *function = cfg->function;
    Arena *scratch = scratch_of(function);
    Painter painter = {.function = function,
                       .colours.of_block = NEW_ARRAY(scratch, BlockId, function->blocks.count),
                       .further.arena = scratch};
    if (function->personality == NO_GLOBAL) {
        FOR_EACH (const BlockId, block, &cfg->order)
            painter.colours.of_block[*block] = ENTRY_BLOCK;
        return painter.colours;
    }
    paint(&painter, ENTRY_BLOCK, ENTRY_BLOCK);
    while (painter.work.count > 0)
        paint_successors(&painter, POP(&painter.work));
    return painter.colours;
}
