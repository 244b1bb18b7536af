/* The rules for landing pads, before and after outlining. */
#include "analysis/landing/action_lists.h"
#include "analysis/verify/verifier_parts.h"

static void check_pair(const Function *function, ValueId id, TypeId type)
{
    if (!is_pair_of(function->module, type, TYPE_POINTER, TYPE_I32))
        ehc_reject_type(function, id, "the exception and its selector", "{ ptr, i32 }", type);
}

static void check_clauses(const Function *function, Personality personality, ValueId id)
{
    const Value *pad = value_at(function, id);
    if (pad->operand_count == 0 && !(pad->flags & FLAG_CLEANUP))
        ehc_reject(function, id, "landingpad needs a clause, or the word cleanup");
    for (uint32_t i = 0; i < pad->operand_count && personality != PERSONALITY_FOREIGN; i++) {
        const ValueId clause = pad->operands[i];
        const GlobalKind kind = global_at(function->module, ehc_global_of(function, clause))->kind;
        if (type_of(function, clause) == TYPE_POINTER && !is_null_pointer(function, clause) &&
            kind != (is_seh(personality) ? GLOBAL_FUNCTION : GLOBAL_VARIABLE))
            ehc_reject(function, id, "the selector of a catch clause must be null or a %s",
                       is_seh(personality) ? "filter function" : "variable");
    }
}

static void check_actions(const Function *function, BlockId block)
{
    const ValueId call = ehc_actions_call(function, block);
    if (call != NO_VALUE)
        ehc_read_entries(function, call);
    if (function->form != EH_ACTIONS)
        return;
    const Value *last = terminator_of(function, block);
    if (call == NO_VALUE || last->opcode != OP_INDIRECTBR || last->previous != call ||
        last->operands[0] != call || has_phis(function, block))
        ehc_reject(function, block_at(function, block)->last,
                   "once handlers are outlined, a pad holds only landingpad, llvm.eh.actions and "
                   "indirectbr");
}

static void check_edges(const Function *function, BlockId block)
{
    const ValueId id = block_at(function, block)->last;
    const Value *last = value_at(function, id);
    for (uint32_t i = 0; i < last->target_count; i++) {
        const BlockId target = targets_of(last)[i];
        const bool unwinds = last->opcode == OP_INVOKE && i == 1;
        const bool is_pad = ehc_pad_of(function, target) != NO_VALUE;
        if (unwinds && !is_pad)
            ehc_reject(function, id, "cannot unwind to %s, which starts with no landingpad",
                       ehc_describe_block(function, target));
        if (is_pad && !unwinds)
            ehc_reject_branch_to_pad(function, id, target);
    }
}

void ehc_verify_landing_pads(const Function *function)
{
    const Personality personality = ehc_personality(function);
    FOR_EACH_BLOCK (block, function) {
        const ValueId pad = ehc_pad_of(function, block);
        const Value *last = terminator_of(function, block);
        check_edges(function, block);
        if (last->opcode == OP_RESUME)
            check_pair(function, block_at(function, block)->last,
                       type_of(function, last->operands[0]));
        if (pad == NO_VALUE)
            continue;
        ehc_verify_pad_place(function, personality, pad);
        check_pair(function, pad, type_of(function, pad));
        check_clauses(function, personality, pad);
        check_actions(function, block);
    }
}
