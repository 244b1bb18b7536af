/* lift-from-tests: move harmless instructions out from among the selector tests.
 *
 * Code between two tests is a cleanup, and would part two catches of one try. An optimiser may have
 * hoisted it there out of a catch. Since it has no effect, it can run earlier still.
 *
 *   before                           after
 *   pad:  br %is.a, %on.a, %more     pad:  %n = add %x, 1
 *   more: %n = add %x, 1                   br %is.a, %on.a, %more
 *         br %is.b, %on.b, %pass     more: br %is.b, %on.b, %pass */
#include "transforms/landing/landing.h"

static bool can_run_early(const Function *function, const Value *value)
{
    const Opcode opcode = (Opcode)value->opcode;
    if (opcode == OP_LOAD)
        return !(value->flags & FLAG_VOLATILE) &&
               (opcode_of(function, value->operands[0]) == OP_ADDRESS ||
                ehc_is_static_alloca(function, value_at(function, value->operands[0])));
    return is_arithmetic(opcode) && !is_integer_division(opcode);
}

static bool can_be_emptied(const Classes *classes, BlockId block)
{
    const Function *function = classes->function;
    FOR_EACH_INSTRUCTION (id, function, block) {
        const Value *value = value_at(function, id);
        if (ehc_only_dispatches(classes, id))
            continue;
        for (uint32_t i = 0; i < value->operand_count; i++)
            if (pad_kind(&classes->values, value->operands[i]) != PAD_UNRELATED)
                return false;
        if (!can_run_early(function, value))
            return false;
    }
    return true;
}

/* The one block that an exception passes through just before this one, if there is one. */
static BlockId block_above(const Classes *classes, BlockId block)
{
    const BlockSpan predecessors = predecessors_of(classes->cfg, block);
    if (predecessors.count != 1 || has_class(classes, block, BLOCK_IS_SETTLED) ||
        !(has_class(classes, block, BLOCK_IS_UNWINDING) ||
          has_class(classes, block, BLOCK_IS_MATCHED)))
        return NO_BLOCK;
    const BlockId above = predecessors.items[0];
    if (ends_in_test(&classes->values, above))
        return side_taken(&classes->values, above, NO_MATCH) == block ? above : NO_BLOCK;
    return terminator_of(classes->function, above)->opcode == OP_JUMP ? above : NO_BLOCK;
}

/* Whether a block loads what another function could change. The table is made when first needed. */
static bool reads_exposed_memory(const Function *function, BlockId block, bool **is_exposed)
{
    FOR_EACH_INSTRUCTION (id, function, block) {
        if (opcode_of(function, id) != OP_LOAD)
            continue;
        if (!*is_exposed)
            *is_exposed = ehc_find_exposed(function);
        const ValueId address = value_at(function, id)->operands[0];
        if (opcode_of(function, address) != OP_ALLOCA || (*is_exposed)[address])
            return true;
    }
    return false;
}

/* An endcatch runs the destructor of the exception, so not every load can go ahead of one. */
BlockId *ehc_find_anchors(const Classes *classes)
{
    const Function *function = classes->function;
    BlockId *anchors = NEW_ARRAY(scratch_of(function), BlockId, function->blocks.count);
    bool *passes_end_catch = NEW_ARRAY(scratch_of(function), bool, function->blocks.count);
    bool *is_exposed = NULL;
    FOR_EACH (const BlockId, block, &classes->cfg->order) {
        const BlockId above = block_above(classes, *block);
        anchors[*block] = *block;
        if (above == NO_BLOCK || !can_be_emptied(classes, *block))
            continue;
        const bool would_pass = passes_end_catch[above] || ends_catch(function, above);
        if (would_pass && reads_exposed_memory(function, *block, &is_exposed))
            continue;
        anchors[*block] = anchors[above];
        passes_end_catch[*block] = would_pass;
    }
    return anchors;
}

/* Ahead of an endcatch, so that the code counts as the catch's own. */
ValueId ehc_anchor_point(const Function *function, BlockId anchor)
{
    return ends_catch(function, anchor) ? terminator_of(function, anchor)->previous
                                        : block_at(function, anchor)->last;
}

static bool lift_block(Function *function, const Classes *classes, BlockId block, BlockId anchor)
{
    bool changed = false;
    for (ValueId id = block_at(function, block)->first, next; id != NO_VALUE; id = next) {
        next = value_at(function, id)->next;
        if (ehc_only_dispatches(classes, id))
            continue;
        ehc_remove(function, id);
        ehc_insert(function, id, anchor, ehc_anchor_point(function, anchor));
        changed = true;
    }
    return changed;
}

bool ehc_lift_from_tests(Function *function, Analyses *analyses)
{
    bool changed = false;
    const Classes classes = *ehc_classes_of(analyses);
    const BlockId *anchors = ehc_find_anchors(&classes);
    FOR_EACH (const BlockId, block, &classes.cfg->order)
        if (anchors[*block] != *block)
            changed |= lift_block(function, &classes, *block, anchors[*block]);
    return changed;
}
