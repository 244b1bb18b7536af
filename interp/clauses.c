/* Decoding a landing pad, the first time that an exception comes to it. */
#include "interp/clauses.h"

#include "analysis/landing/action_lists.h"

static Clause catch_clause(const Machine *machine, const PreparedFunction *code, BlockId pad,
                           GlobalId selector)
{
    if (code->personality == PERSONALITY_CXX)
        ehc_check_selector(code->function, ehc_pad_of(code->function, pad), selector);
    const CaughtType type = code->personality == PERSONALITY_CXX
                                ? ehc_caught_type(machine->module, selector)
                                : (CaughtType){selector, 0};
    return (Clause){.is_catch = true,
                    .type_id = type_id_of(selector),
                    .selector = machine->globals[type.descriptor].address,
                    .adjectives = type.adjectives};
}

static void read_pad(Machine *machine, const PreparedFunction *code, BlockId block,
                     Clauses *clauses)
{
    const Function *function = code->function;
    const Value *pad = value_at(function, ehc_pad_of(function, block));
    for (uint32_t i = 0; i < pad->operand_count; i++)
        if (type_of(function, pad->operands[i]) == TYPE_POINTER)
            PUSH(&machine->memory.arena, clauses,
                 catch_clause(machine, code, block, ehc_global_of(function, pad->operands[i])));
    if (pad->flags & FLAG_CLEANUP)
        PUSH(&machine->memory.arena, clauses, (Clause){.is_catch = false});
}

static void read_list(Machine *machine, const PreparedFunction *code, BlockId block,
                      Clauses *clauses)
{
    const Function *function = code->function;
    const ArenaMark mark = ehc_arena_mark(scratch_of(function));
    const ActionList actions = ehc_read_actions(function, ehc_actions_call(function, block));
    FOR_EACH (const Action, action, &actions) {
        Clause clause = action->kind == ACTION_CATCH
                            ? catch_clause(machine, code, block, action->selector)
                            : (Clause){.is_catch = false};
        clause.object = action->object;
        clause.handler = machine->globals[action->handler].address;
        PUSH(&machine->memory.arena, clauses, clause);
    }
    ehc_arena_release(scratch_of(function), mark);
}

const Clauses *ehc_clauses_of(Machine *machine, PreparedFunction *code, BlockId pad)
{
    if (!code->clauses)
        code->clauses = NEW_ARRAY(&machine->memory.arena, Clauses, code->function->blocks.count);
    Clauses *clauses = &code->clauses[pad];
    if (clauses->count > 0)
        return clauses;
    if (code->function->form == EH_ACTIONS)
        read_list(machine, code, pad, clauses);
    else
        read_pad(machine, code, pad, clauses);
    return clauses;
}
