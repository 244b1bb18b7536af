/* replace-pads: drop the code that has been outlined. A pad keeps only its list of actions, and an
 * indirectbr that shows where control can go on.
 *
 *   before                                 after
 *   pad: landingpad                        pad: landingpad
 *        %r = llvm.eh.actions(...)              %r = llvm.eh.actions(...)
 *        call @drop(%a)                         indirectbr %r, [%after]
 *        br %is.int, %on, ... */
#include "analysis/rejection.h"
#include "ir/builder.h"
#include "transforms/landing/landing.h"
#include "transforms/simplify.h"

static void add_label(const Function *function, GlobalId id, Map *seen, BlockList *blocks)
{
    const Global *label = global_at(function->module, id);
    if (label->kind == GLOBAL_LABEL && label->label.function == function->global &&
        label->label.block != NO_BLOCK && add_key(seen, id))
        PUSH(seen->arena, blocks, label->label.block);
}

static BlockList continuations_of(const Function *function, ValueId call)
{
    const ActionList actions = ehc_read_entries(function, call);
    Map seen = {.arena = scratch_of(function)};
    BlockList blocks = {0};
    FOR_EACH (const Action, action, &actions) {
        const Function *handler = global_body(function->module, action->handler);
        add_label(function, action->handler, &seen, &blocks);
        if (!handler || action->kind != ACTION_CATCH)
            continue;
        FOR_EACH_BLOCK (block, handler) {
            const Value *last = terminator_of(handler, block);
            if (last->opcode == OP_RET && last->operand_count == 1)
                add_label(function, ehc_global_of(handler, last->operands[0]), &seen, &blocks);
        }
    }
    return blocks;
}

static void replace_body(Function *function, ValueId call)
{
    const BlockList continuations = continuations_of(function, call);
    const Builder end = {function, value_at(function, call)->block, NO_VALUE,
                         value_at(function, call)->location};
    FOR_EACH (const BlockId, block, &continuations)
        if (has_phis(function, *block))
            ehc_reject(function, block_at(function, *block)->first,
                       "the runtime jumps to this block, so it can have no phi");
    ehc_cut_at(function, value_at(function, call)->next);
    ehc_remove(function, block_at(function, end.block)->last);
    ehc_emit(&end, OP_INDIRECTBR, TYPE_VOID, &call, 1, continuations.items, continuations.count);
}

/* What came from the pads has no meaning any more, and nothing that is left may need it. */
static void drop_pad_values(Function *function, const PadValues *values, ValueId id)
{
    const Value *value = value_at(function, id);
    const Intrinsic intrinsic = ehc_called_intrinsic(function, value);
    if (pad_kind(values, id) != PAD_UNRELATED) {
        if (value->opcode != OP_LANDINGPAD)
            ehc_remove(function, id);
        return;
    }
    if (intrinsic == INTRINSIC_BEGIN_CATCH || intrinsic == INTRINSIC_END_CATCH ||
        value->opcode == OP_RESUME)
        ehc_reject(function, id,
                   "Microsoft's tables cannot express this: it belongs to a handler, but normal "
                   "code reaches it");
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (pad_kind(values, value->operands[i]) != PAD_UNRELATED)
            ehc_reject(function, id,
                       "Microsoft's tables cannot express this: normal code is given neither the "
                       "exception nor the selector");
}

bool ehc_replace_pads(Function *function, Analyses *analyses)
{
    ehc_outline_handlers(function, analyses);
    const PadValues values = ehc_find_pad_values(ehc_cfg_of(analyses));
    FOR_EACH_BLOCK (block, function)
        if (ehc_actions_call(function, block) != NO_VALUE)
            replace_body(function, ehc_actions_call(function, block));
    forget_analyses(analyses);
    ehc_remove_unreachable(function, analyses);
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (id, function, block)
            drop_pad_values(function, &values, id);
    function->form = ehc_has_pads(function) ? EH_ACTIONS : EH_FUNCLETS;
    return true;
}
