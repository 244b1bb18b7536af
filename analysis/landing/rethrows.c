/* Finding a `throw;` that would get the wrong exception.
 *
 * Ahead of llvm.eh.begincatch, `throw;` means the exception of a catch further out, perhaps one in
 * a caller. Where that code is compiled as the start of a catch, the runtime has already made the
 * new exception the current one, and has no way to ask for the other.
 *
 *   pad: landingpad catch @int          no `cleanup`, so the call runs only if the clause matches,
 *        call @look()                   and is part of the catch
 *        call @llvm.eh.begincatch
 *
 *   @look: try { throw; } catch (...) {} */
#include "analysis/pad_exits.h"
#include "analysis/landing/action_lists.h"
#include "analysis/landing/plan.h"

typedef struct {
    Plan *plan;
    const Module *module;
    GlobalList pending;
} Search;

static void add_callee(Search *search, GlobalId id)
{
    if (add_key(&search->plan->searched_callees, id) && global_body(search->module, id))
        PUSH(search->plan->arena, &search->pending, id);
}

/* Says whether the call is a `throw;`. Otherwise it adds the functions that it may run. */
static bool follow_call(Search *search, const Function *function, const Value *call)
{
    const Module *module = search->module;
    const GlobalId named = ehc_global_of(function, call->operands[CALL_CALLEE]);
    if (named == NO_GLOBAL) {
        if (add_key(&search->plan->searched_callees, NO_GLOBAL))
            FOR_EACH_GLOBAL (id, module)
                add_callee(search, id);
        return false;
    }
    add_callee(search, ehc_resolve_alias(module, (Address){named, 0}).global);
    return strcmp(global_name(module, named), "_CxxThrowException") == 0 &&
           call->operand_count > CALL_ARGUMENTS &&
           is_integer_equal(function, call->operands[CALL_ARGUMENTS], 0);
}

/* A block, and whether a catch of its own function is surely running there. */
typedef struct {
    BlockId block;
    bool is_in_catch;
} Arrival;

/* A call in a funclet says which. */
static bool names_catch(const Function *function, const Value *call)
{
    ValueId pad = function->form == EH_FUNCLETS ? call->operands[CALL_FUNCLET] : NO_VALUE;
    while (pad != NO_VALUE && opcode_of(function, pad) != OP_CATCHPAD)
        pad = parent_pad(function, pad);
    return pad != NO_VALUE && !is_seh(ehc_personality(function));
}

/* Inside a catch a `throw;` has that catch's exception, so calls there do not count. Any pad, and
 * the end of any catch, may lead out of all catches. Leaves `at` as it is at the block's end. */
static bool follow_block(Search *search, const Function *function, Arrival *at)
{
    const ActionList actions = ehc_read_actions(function, ehc_actions_call(function, at->block));
    FOR_EACH (const Action, action, &actions)
        if (action->kind == ACTION_CLEANUP)
            add_callee(search, action->handler);
    FOR_EACH_INSTRUCTION (id, function, at->block) {
        const Value *value = value_at(function, id);
        if (value->opcode == OP_CATCHPAD || value->opcode == OP_CATCHTEST ||
            calls_intrinsic(function, id, INTRINSIC_BEGIN_CATCH))
            at->is_in_catch = !is_seh(ehc_personality(function));
        else if (value->opcode == OP_CATCHRET || calls_intrinsic(function, id, INTRINSIC_END_CATCH))
            at->is_in_catch = false;
        else if (is_call(value) && !at->is_in_catch && !names_catch(function, value) &&
                 follow_call(search, function, value))
            return true;
    }
    return false;
}

static bool follow_calls_in(Search *search, const Function *function)
{
    Arena *arena = search->plan->arena;
    Map seen = {.arena = arena};
    VECTOR(Arrival) pending = {0};
    PUSH(arena, &pending, (Arrival){ENTRY_BLOCK, false});
    while (pending.count > 0) {
        Arrival at = POP(&pending);
        if (!add_key(&seen, pair_key(at.block, at.is_in_catch)))
            continue;
        if (follow_block(search, function, &at))
            return true;
        const BlockSpan successors = successors_of(function, at.block);
        FOR_EACH (const BlockId, next, &successors)
            PUSH(arena, &pending, (Arrival){*next, at.is_in_catch && !ehc_pad_of(function, *next)});
    }
    return false;
}

void ehc_check_call_ahead_of_catch(Plan *plan, const Value *call)
{
    const Function *function = plan->classes.function;
    Search search = {plan, function->module, .pending = {0}};
    bool rethrows = follow_call(&search, function, call);
    while (!rethrows && search.pending.count > 0)
        rethrows = follow_calls_in(&search, ehc_other_body(search.module, POP(&search.pending)));
    if (rethrows)
        refuse(
            plan, call->block,
            "this code runs as part of a catch, so a `throw;` that it reaches would rethrow the "
            "new exception; give the pad the word `cleanup` and make the call before any test of "
            "the selector, or move it behind llvm.eh.begincatch");
}
