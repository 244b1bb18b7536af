/* Reading handlers from the IR: which actions apply at a point of a frame, and how each is entered
 * and left. With funclet pads a position is an unwind edge, and the actions are the pads along it.
 */
#include "analysis/pad_exits.h"
#include "analysis/states.h"
#include "interp/exceptions.h"
#include "transforms/analyses.h"

static const BlockId *exits_of(Machine *machine, Code *code)
{
    if (!code->exits) {
        const ArenaMark mark = ehc_arena_mark(scratch_of(code->function));
        code->exits = ehc_duplicate(&machine->memory.arena, ehc_find_pad_exits(code->function),
                                    code->function->blocks.count, sizeof(BlockId));
        ehc_arena_release(scratch_of(code->function), mark);
    }
    return code->exits;
}

/* The llvm.seh.* markers are often unbalanced, so what they mean is left to the analysis. */
static const BlockId *scopes_of(Machine *machine, Code *code)
{
    if (code->scopes)
        return code->scopes;
    const Function *function = code->function;
    const ArenaMark mark = ehc_arena_mark(scratch_of(function));
    Analyses analyses = {.function = function};
    const Colours *colours = ehc_colours_of(&analyses);
    const EhModel model = ehc_number_states(ehc_cfg_of(&analyses), colours);
    code->scopes = NEW_ARRAY(&machine->memory.arena, BlockId, function->blocks.count);
    FOR_EACH_BLOCK (block, function) {
        const StateId state = model.of_block ? model.of_block[block].body : NO_STATE;
        if (state != NO_STATE && model.states.items[state].kind != STATE_CATCH)
            code->scopes[block] = model.states.items[state].pad;
    }
    ehc_arena_release(scratch_of(function), mark);
    return code->scopes;
}

static Position unwind_edge(const Function *function, const Value *terminator)
{
    return (Position){.from = terminator->block, .to = ehc_unwind_target(function, terminator)};
}

Position ehc_position_of(Machine *machine, const Frame *frame, ValueId instruction)
{
    const Function *function = frame->code->function;
    const Value *value = value_at(function, instruction);
    if (value->opcode == OP_INVOKE)
        return unwind_edge(function, value);
    if (!machine->module->catches_faults || frame->code->personality == PERSONALITY_NONE)
        return (Position){.to = NO_BLOCK};
    return (Position){.from = value->block, .to = scopes_of(machine, frame->code)[value->block]};
}

static Action cleanup_action(Machine *machine, Code *code, BlockId block)
{
    const BlockId exit = exits_of(machine, code)[block];
    const Position next = {.to = exit == EXIT_TO_CALLER ? NO_BLOCK : exit};
    return (Action){.kind = ACTION_CLEANUP, .block = block, .next = next, .outside = next};
}

static Action catch_action(const Frame *frame, const Value *catchswitch, Position position)
{
    const Function *function = frame->code->function;
    const BlockId block = targets_of(catchswitch)[position.handler++];
    const Value *pad = value_at(function, ehc_pad_of(function, block));
    const Position outside = unwind_edge(function, catchswitch);
    const bool is_last = position.handler == handlers_of(function, catchswitch->block).count;
    Action action = {.kind = ACTION_CATCH,
                     .block = block,
                     .selector = *words_of(frame, pad->operands[CATCH_SELECTOR]),
                     .next = is_last ? outside : position,
                     .outside = outside};
    if (pad->operand_count > CATCH_OBJECT) {
        action.adjectives = (uint32_t)*words_of(frame, pad->operands[CATCH_ADJECTIVES]);
        action.object = *words_of(frame, pad->operands[CATCH_OBJECT]);
    }
    return action;
}

Action ehc_action_at(Machine *machine, const Activation *activation, Position position)
{
    Code *code = activation->frame.code;
    if (code->personality == PERSONALITY_FOREIGN)
        FAIL(machine, "an exception reaches @%s, whose personality is not one of Microsoft's",
             global_name(machine->module, code->function->global));
    const ValueId pad = ehc_pad_of(code->function, position.to);
    if (parent_pad(code->function, pad) != activation->pad)
        return (Action){.kind = ACTION_NONE};
    if (opcode_of(code->function, pad) == OP_CLEANUPPAD)
        return cleanup_action(machine, code, position.to);
    return catch_action(&activation->frame, value_at(code->function, pad), position);
}

/* Unwinding sets the phis of every pad on its way, even of a try that does not catch. */
void ehc_arrive_at(Machine *machine, const Activation *activation, Position position)
{
    if (position.handler == 0)
        ehc_assign_phis(machine, &activation->frame, position.from, position.to);
}

/* The handler's activation is on top already. */
void ehc_enter_handler(Machine *machine, ActivationId owner, const Action *action)
{
    Activation *handler = top_of(machine);
    handler->frame = activation_at(machine, owner)->frame;
    const Function *function = handler->frame.code->function;
    handler->pad = ehc_pad_of(function, action->block);
    const Value *pad = value_at(function, handler->pad);
    if (pad->opcode == OP_CATCHPAD)
        ehc_assign_phis(machine, &handler->frame,
                        value_at(function, pad->operands[CATCH_SWITCH])->block, action->block);
    *words_of(&handler->frame, handler->pad) = handler->dispatch->exception->code;
    handler->at = pad->next;
}

void ehc_execute_handler_exit(Machine *machine, const Value *instruction)
{
    const Activation *handler = top_of(machine);
    if (instruction->operands[0] != handler->pad)
        FAIL(machine, "this %s leaves a handler that is not the one running",
             ehc_opcode_spellings[instruction->opcode]);
    if (instruction->opcode == OP_CLEANUPRET)
        ehc_end_cleanup(machine, unwind_edge(handler->frame.code->function, instruction));
    else
        ehc_end_catch(machine,
                      (Position){.from = instruction->block, .to = targets_of(instruction)[0]});
}
