/* replace-pads: drop the code that has been outlined. A pad keeps only its list of actions, and an
 * indirectbr that shows where control can go on.
 *
 *   before                                 after
 *   pad: landingpad                        pad: landingpad
 *        %r = llvm.eh.actions(...)              %r = llvm.eh.actions(...)
 *        call @drop(%a)                         indirectbr %r, [%after]
 *        br %is.int, %on, ... */
#include "analysis/rejection.h"
#include "transforms/landing/landing.h"
#include "transforms/optimise/optimise.h"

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

static ValueId type_id_as_number(Function *into, GlobalId selector)
{
    into->module->shows_global_ids |= selector != NO_MATCH && selector != NO_GLOBAL;
    return ehc_integer(into, TYPE_I32, type_id_of(selector));
}

ValueId ehc_known_pad_value(Function *into, const PadValues *values, ValueId id, GlobalId selector)
{
    const Value value = *value_at(values->function, id);
    switch (pad_kind(values, id)) {
    case PAD_TEST:
        return ehc_integer(into, TYPE_I1, ehc_test_outcome(values, id, selector));
    case PAD_SELECTOR:
        return type_id_as_number(into, selector);
    case PAD_TYPE_ID:
        return type_id_as_number(into,
                                 ehc_global_of(values->function, value.operands[CALL_ARGUMENTS]));
    default:
        return ehc_undef(into, value.type);
    }
}

void ehc_emit_trap(const Builder *builder)
{
    ehc_emit_named_call(builder, "llvm.trap", TYPE_VOID, NULL, 0);
    ehc_emit(builder, OP_UNREACHABLE, TYPE_VOID, NULL, 0, NULL, 0);
}

/* Normal code may share a block with a handler, but has no exception to catch or to resume. */
static bool trap_handler_code(Function *function, BlockId block)
{
    const Block *ends = block_at(function, block);
    const ValueId id = begins_catch(function, block) ? ends->first : ends->last;
    if (!begins_catch(function, block) && opcode_of(function, id) != OP_RESUME)
        return false;
    const Builder end = {function, block, NO_VALUE, value_at(function, id)->location};
    ehc_cut_at(function, id);
    ehc_remove(function, block_at(function, block)->last);
    ehc_emit_trap(&end);
    return true;
}

static void drop_pad_values(Function *function, const PadValues *values)
{
    for (ValueId id = NO_VALUE; id < function->values.count; id++) {
        const Value user = *value_at(function, id);
        if (user.block == NO_BLOCK || pad_kind(values, id) != PAD_UNRELATED)
            continue;
        for (uint32_t i = 0; i < user.operand_count; i++)
            if (pad_kind(values, user.operands[i]) != PAD_UNRELATED)
                user.operands[i] =
                    ehc_known_pad_value(function, values, user.operands[i], NO_MATCH);
    }
    for (ValueId id = NO_VALUE; id < values->count; id++)
        if (value_at(function, id)->block != NO_BLOCK && pad_kind(values, id) != PAD_UNRELATED &&
            opcode_of(function, id) != OP_LANDINGPAD)
            ehc_remove(function, id);
}

void ehc_drop_outlined_code(Function *function, Analyses *analyses, const PadValues *values)
{
    drop_pad_values(function, values);
    FOR_EACH_BLOCK (block, function)
        if (ehc_actions_call(function, block) != NO_VALUE)
            replace_body(function, ehc_actions_call(function, block));
    forget_analyses(analyses);
    const Cfg *cfg = ehc_cfg_of(analyses);
    FOR_EACH (const BlockId, block, &cfg->order)
        if (trap_handler_code(function, *block))
            forget_analyses(analyses);
    ehc_remove_unreachable(function, analyses);
    function->form = ehc_has_pads(function) ? EH_ACTIONS : EH_FUNCLETS;
}

bool ehc_replace_pads(Function *function, Analyses *analyses)
{
    const PadValues values = ehc_find_pad_values(ehc_cfg_of(analyses));
    ehc_drop_outlined_code(function, analyses, &values);
    return true;
}
