/* Funclet pads. A position is an unwind edge, and the actions are the pads along it. */
#include "analysis/graph/cfg.h"
#include "analysis/pad_exits.h"
#include "interp/exceptions.h"

static const BlockId *exits_of(Machine *machine, PreparedFunction *code)
{
    if (!code->exits) {
        const ArenaMark mark = ehc_arena_mark(scratch_of(code->function));
        code->exits = ehc_duplicate(&machine->memory.arena, ehc_find_pad_exits(code->function),
                                    code->function->blocks.count, sizeof(BlockId));
        ehc_arena_release(scratch_of(code->function), mark);
    }
    return code->exits;
}

static Encounter cleanup_action(Machine *machine, PreparedFunction *code, BlockId block)
{
    const BlockId exit = exits_of(machine, code)[block];
    const Position next = {.to = exit == EXIT_TO_CALLER ? NO_BLOCK : exit};
    const Function *function = code->function;
    const bool leaves_parent =
        next.to != NO_BLOCK && parent_pad(function, ehc_pad_of(function, next.to)) !=
                                   parent_pad(function, ehc_pad_of(function, block));
    return (Encounter){.kind = ENCOUNTER_CLEANUP,
                       .block = block,
                       .next = next,
                       .outside = leaves_parent ? (Position){0} : next};
}

static Encounter catch_action(const CallFrame *frame, const Value *catchswitch, Position position)
{
    const Function *function = frame->code->function;
    const BlockId block = targets_of(catchswitch)[position.handler++];
    const Position outside = ehc_unwind_edge(function, catchswitch);
    const bool is_last = position.handler == handlers_of(function, catchswitch->block).count;
    Encounter action = {.block = block, .next = is_last ? outside : position, .outside = outside};
    ehc_read_catchpad(frame, value_at(function, ehc_pad_of(function, block)), &action);
    return action;
}

static Encounter action_at(Machine *machine, const Activation *activation, Position position)
{
    PreparedFunction *code = activation->frame.code;
    const ValueId pad = ehc_pad_of(code->function, position.to);
    if (parent_pad(code->function, pad) != activation->pad)
        return (Encounter){.kind = ENCOUNTER_NONE};
    if (opcode_of(code->function, pad) == OP_CLEANUPPAD)
        return cleanup_action(machine, code, position.to);
    return catch_action(&activation->frame, value_at(code->function, pad), position);
}

static void enter(Machine *machine, const Encounter *action)
{
    Activation *handler = top_of(machine);
    const Function *function = handler->frame.code->function;
    const Value *pad = value_at(function, handler->pad);
    if (pad->opcode == OP_CATCHPAD)
        ehc_assign_phis(machine, &handler->frame,
                        value_at(function, pad->operands[CATCH_SWITCH])->block, action->block);
    *words_of(&handler->frame, handler->pad) = handler->dispatch->exception->code;
    handler->at = pad->next;
}

const FormHooks ehc_funclet_form = {action_at, enter};
