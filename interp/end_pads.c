/* End pads, run as they are written.
 *
 * No pad names its parent, and none need be inferred: a pad belongs to whichever activation the
 * exception is in. The exception leaves a running catch or cleanup at that handler's end pad. At
 * that of a chain in which nothing matched, it just goes on. An edge to any other end pad, or one
 * that would put a handler inside itself, counts as unwinding to the caller. */
#include "analysis/ancestry.h"
#include "interp/exceptions.h"

static BlockId next_in_chain(const Function *function, BlockId block)
{
    const Value *last = terminator_of(function, block);
    return last->opcode == OP_CATCHTEST ? ehc_unwind_target(function, last) : NO_BLOCK;
}

static void find_chain_end(const Function *function, BlockId first, BlockId *exits)
{
    BlockId last = first;
    while (exits[last] == NO_BLOCK && next_in_chain(function, last) != NO_BLOCK)
        last = next_in_chain(function, last);
    const BlockId end = exits[last] != NO_BLOCK ? exits[last] : last;
    for (BlockId block = first; block != last; block = next_in_chain(function, block))
        exits[block] = end;
}

/* By block: the catchendpad of a catchpad, and where a cleanuppad unwinds to. */
static const BlockId *exits_of(Machine *machine, PreparedFunction *code)
{
    if (code->exits)
        return code->exits;
    const Function *function = code->function;
    BlockId *exits = NEW_ARRAY(&machine->memory.arena, BlockId, function->blocks.count);
    FOR_EACH_BLOCK (block, function) {
        const Value *last = terminator_of(function, block);
        if (last->opcode == OP_CATCHTEST)
            find_chain_end(function, block, exits);
        else if (last->opcode == OP_CLEANUPRET || last->opcode == OP_CLEANUPENDPAD)
            exits[value_at(function, last->operands[0])->block] = ehc_unwind_target(function, last);
    }
    return code->exits = exits;
}

static bool is_end_of(Machine *machine, const Value *end, const Activation *handler)
{
    PreparedFunction *code = handler->frame.code;
    if (end->opcode == OP_CLEANUPENDPAD)
        return end->operands[0] == handler->pad;
    return handler->kind == ACTIVATION_CATCH &&
           exits_of(machine, code)[value_at(code->function, handler->pad)->block] == end->block;
}

static bool comes_from_chain(const Function *function, Position position)
{
    return position.from != NO_BLOCK && next_in_chain(function, position.from) != NO_BLOCK;
}

/* How many activations an exception leaves by an end pad; 0 if it is that of none. */
static uint32_t count_left(Machine *machine, const Activation *activation, const Value *end)
{
    for (uint32_t count = 1; activation->kind != ACTIVATION_FUNCTION; count++) {
        if (is_end_of(machine, end, activation))
            return count;
        activation = activation_at(machine, activation->outer);
    }
    return 0;
}

/* Whether the cleanup at a block is running, or any catch of the chain from there on. */
static bool is_running(const Machine *machine, const Activation *activation, BlockId first)
{
    const Function *function = activation->frame.code->function;
    for (; activation->kind != ACTIVATION_FUNCTION;
         activation = activation_at(machine, activation->outer))
        for (BlockId block = first; block != NO_BLOCK; block = next_in_chain(function, block))
            if (value_at(function, activation->pad)->block == block)
                return true;
    return false;
}

static Encounter action_at(Machine *machine, const Activation *activation, Position position)
{
    PreparedFunction *code = activation->frame.code;
    const Function *function = code->function;
    const ValueId id = ehc_pad_of(function, position.to);
    if (position.to_leave > 0)
        return (Encounter){.kind = ENCOUNTER_NONE};
    const bool is_new = !position.ends_handler && !comes_from_chain(function, position);
    if (is_new && is_end_pad(opcode_of(function, id))) {
        position.ends_handler = true;
        position.to_leave = count_left(machine, activation, value_at(function, id));
        return (Encounter){.kind = ENCOUNTER_GO_ON,
                           .next = position.to_leave ? position : (Position){0}};
    }
    if (is_new && is_running(machine, activation, position.to))
        return (Encounter){.kind = ENCOUNTER_GO_ON};
    const Value *pad = value_at(function, id);
    const BlockId exit = exits_of(machine, code)[position.to];
    const Position next =
        pad->opcode == OP_CLEANUPPAD ? (Position){.to = exit} : ehc_unwind_edge(function, pad);
    Encounter action = {
        .kind = ENCOUNTER_CLEANUP, .block = position.to, .next = next, .outside = next};
    if (pad->opcode == OP_CATCHTEST) {
        ehc_read_catchpad(&activation->frame, pad, &action);
        action.outside = ehc_unwind_edge(function, terminator_of(function, exit));
    } else if (is_end_pad((Opcode)pad->opcode)) {
        action.kind = ENCOUNTER_GO_ON;
    } else if (pad->opcode == OP_CLEANUPPAD &&
               is_end_pad(opcode_of(function, ehc_pad_of(function, exit)))) {
        action.outside = (Position){0}; /* as if it left the parent by no edge */
    }
    return action;
}

/* A terminatepad is a cleanup that makes one call. */
static void call_terminator(Machine *machine, const Value *pad)
{
    const Function *function = top_of(machine)->frame.code->function;
    const Global *callee = global_at(
        machine->module, ehc_global_of(function, pad->operand_count > 1 ? pad->operands[1] : 0));
    if (callee->kind != GLOBAL_FUNCTION ||
        CALL_ARGUMENTS + signature_at(machine->module, callee->function.signature)->count >
            pad->operand_count)
        FAIL(machine, "a terminatepad must name a function, and give it its arguments");
    const ArenaMark mark = ehc_arena_mark(scratch_of(function));
    Value call = *pad;
    call.signature = callee->function.signature;
    call.operands = DUPLICATE(scratch_of(function), pad->operands, pad->operand_count);
    call.operands[CALL_CALLEE] = pad->operands[1];
    call.operands[CALL_FUNCLET] = NO_VALUE;
    ehc_execute_call(machine, &call);
    ehc_arena_release(scratch_of(function), mark);
}

/* What leaves a catch without an edge takes the values that its try would have passed on. */
static void pass_rest_of_chain(Machine *machine, const CallFrame *frame, BlockId block)
{
    for (BlockId next; (next = next_in_chain(frame->code->function, block)) != NO_BLOCK;
         block = next)
        ehc_assign_phis(machine, frame, block, next);
}

static void enter(Machine *machine, const Encounter *action)
{
    Activation *handler = top_of(machine);
    const Value *pad = value_at(handler->frame.code->function, handler->pad);
    if (pad->opcode == OP_CATCHTEST) {
        *words_of(&handler->frame, handler->pad) = handler->dispatch->exception->code;
        pass_rest_of_chain(machine, &handler->frame, action->block);
        ehc_follow_edge(machine, action->block, targets_of(pad)[0]);
    } else if (pad->opcode == OP_CLEANUPPAD) {
        handler->at = pad->next;
    } else {
        handler->at = handler->pad;
        call_terminator(machine, pad);
    }
}

const FormHooks ehc_end_pad_form = {action_at, enter};
