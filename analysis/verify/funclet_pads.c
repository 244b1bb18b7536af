/* The rules for funclet pads: how they nest, and which edges may enter them. */
#include "analysis/pad_exits.h"
#include "analysis/verify/verifier_parts.h"

typedef struct {
    const Function *function;
    Personality personality;
    ValueId *pads; /* by block: the pad that starts it, or NO_VALUE */
} PadCheck;

static void check_pad(const PadCheck *check, ValueId id)
{
    const Function *function = check->function;
    const char *spelling = ehc_opcode_spellings[opcode_of(function, id)];
    const ValueId parent = parent_pad(function, id);
    ehc_verify_pad_place(function, check->personality, id);
    if (opcode_of(function, id) == OP_CATCHPAD) {
        if (opcode_of(function, parent) != OP_CATCHSWITCH)
            ehc_reject(function, id, "catchpad must be within a catchswitch");
    } else if (parent != NO_VALUE && !is_funclet_pad(function, parent)) {
        ehc_reject(function, id, "%s must be within none, a catchpad or a cleanuppad", spelling);
    }
    ehc_verify_sized_arguments(function, id);
}

static void check_unwind_edge(const PadCheck *check, ValueId terminator, BlockId target)
{
    const Function *function = check->function;
    const Opcode pad = opcode_of(function, check->pads[target]);
    if (pad != OP_CLEANUPPAD && pad != OP_CATCHSWITCH)
        ehc_reject(function, terminator,
                   "cannot unwind to %s, which starts with no cleanuppad or catchswitch",
                   ehc_describe_block(function, target));
}

static void check_normal_edges(const PadCheck *check, ValueId terminator, BlockSpan targets)
{
    FOR_EACH (const BlockId, target, &targets)
        if (check->pads[*target] != NO_VALUE)
            ehc_reject_branch_to_pad(check->function, terminator, *target);
}

/* The last target is the unwind edge, unless it is a catchpad. */
static void check_dispatch(const PadCheck *check, ValueId id, BlockSpan targets)
{
    const Function *function = check->function;
    if (targets.count > 0 &&
        opcode_of(function, check->pads[targets.items[targets.count - 1]]) != OP_CATCHPAD)
        check_unwind_edge(check, id, targets.items[--targets.count]);
    if (targets.count == 0)
        ehc_reject(function, id, "catchswitch needs at least one catchpad as its handler");
    FOR_EACH (const BlockId, handler, &targets) {
        const ValueId pad = check->pads[*handler];
        if (opcode_of(function, pad) != OP_CATCHPAD || parent_pad(function, pad) != id)
            ehc_reject(function, id,
                       "the handler %s must start with a catchpad within this catchswitch",
                       ehc_describe_block(function, *handler));
    }
}

static void check_left_pad(const Function *function, ValueId terminator, Opcode expected)
{
    const Value *value = value_at(function, terminator);
    if (opcode_of(function, value->operands[0]) != expected)
        ehc_reject(function, terminator, "%s must name a %s", ehc_opcode_spellings[value->opcode],
                   ehc_opcode_spellings[expected]);
}

static void check_edges(const PadCheck *check, BlockId block)
{
    const Function *function = check->function;
    const ValueId id = block_at(function, block)->last;
    const BlockSpan targets = successors_of(function, block);
    switch (opcode_of(function, id)) {
    case OP_INVOKE:
        check_normal_edges(check, id, (BlockSpan){targets.items, 1});
        check_unwind_edge(check, id, targets.items[1]);
        break;
    case OP_CATCHSWITCH:
        check_dispatch(check, id, targets);
        break;
    case OP_CLEANUPRET:
        check_left_pad(function, id, OP_CLEANUPPAD);
        if (targets.count > 0)
            check_unwind_edge(check, id, targets.items[0]);
        break;
    case OP_CATCHRET:
        check_left_pad(function, id, OP_CATCHPAD);
        check_normal_edges(check, id, targets);
        break;
    default:
        check_normal_edges(check, id, targets);
    }
}

/* Neither nesting nor unwinding may lead round in a circle. */
static void check_cycles(const PadCheck *check)
{
    const Function *function = check->function;
    const uint32_t count = function->blocks.count;
    uint32_t *links = NEW_ARRAY(scratch_of(function), uint32_t, count);
    for (BlockId block = ENTRY_BLOCK; block < count; block++)
        if (check->pads[block] != NO_VALUE)
            links[block] = value_at(function, parent_pad(function, check->pads[block]))->block;
    uint32_t culprit = ehc_find_cycle(scratch_of(function), links, count);
    if (culprit != NO_BLOCK)
        ehc_reject(function, check->pads[culprit], "this pad is nested within itself");

    const BlockId *exits = ehc_find_pad_exits(function);
    for (BlockId block = ENTRY_BLOCK; block < count; block++)
        links[block] = exits[block];
    culprit = ehc_find_cycle(scratch_of(function), links, count);
    if (culprit != NO_BLOCK)
        ehc_reject(function, check->pads[culprit], "unwinding from this pad leads back to it");
}

void ehc_verify_funclet_pads(const Function *function)
{
    const PadCheck check = {function, ehc_personality(function),
                            NEW_ARRAY(scratch_of(function), ValueId, function->blocks.count)};
    bool has_pads = false;
    FOR_EACH_BLOCK (block, function) {
        check.pads[block] = ehc_pad_of(function, block);
        if (check.pads[block] != NO_VALUE) {
            check_pad(&check, check.pads[block]);
            has_pads = true;
        }
    }
    FOR_EACH_BLOCK (block, function) /* without pads, only an edge for exceptions can be wrong */
        if (has_pads || terminator_of(function, block)->opcode >= OP_INVOKE)
            check_edges(&check, block);
    if (has_pads)
        check_cycles(&check);
}
