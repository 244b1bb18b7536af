/* Reading handlers from the IR: which actions apply at a point of a frame, and how each is entered
 * and left. This is what the forms share; each has a file for the rest. */
#include "analysis/catch_arguments.h"
#include "interp/clauses.h"
#include "interp/exceptions.h"

static const FormHooks *form_of(const Activation *activation)
{
    static const FormHooks *const forms[] = {[EH_FUNCLETS] = &ehc_funclet_form,
                                             [EH_END_PADS] = &ehc_end_pad_form,
                                             [EH_LANDING_PADS] = &ehc_landing_pad_form,
                                             [EH_ACTIONS] = &ehc_outlined_form};
    return forms[form_in(activation)];
}

Position ehc_unwind_edge(const Function *function, const Value *terminator)
{
    return (Position){.from = terminator->block, .to = ehc_unwind_target(function, terminator)};
}

/* A call that can throw and is no invoke lies outside all scopes. With funclet pads, so does its
 * whole block. */
static bool is_outside_scopes(const Function *function, const Value *value)
{
    if (function->form == EH_FUNCLETS || value->opcode != OP_CALL)
        return false;
    const Intrinsic intrinsic = ehc_called_intrinsic(function, value);
    return intrinsic == INTRINSIC_ACTIONS ||
           (intrinsic == NOT_INTRINSIC &&
            !(ehc_call_attributes(function, value) & ATTRIBUTE_NOUNWIND));
}

Position ehc_position_of(Machine *machine, const CallFrame *frame, ValueId instruction)
{
    const Function *function = frame->code->function;
    const Value *value = value_at(function, instruction);
    Position position = {.from = value->block, .to = NO_BLOCK, .code = frame->code};
    if (value->opcode == OP_INVOKE)
        position.to = ehc_unwind_target(function, value);
    else if (machine->module->catches_faults && frame->code->personality != PERSONALITY_NONE &&
             !is_outside_scopes(function, value))
        position.to = ehc_scopes_of(machine, frame->code)[value->block];
    return position;
}

void ehc_read_catchpad(const CallFrame *frame, const Value *pad, Encounter *action)
{
    action->kind = ENCOUNTER_CATCH;
    const Function *function = frame->code->function;
    const CatchArguments arguments = ehc_read_catch(function, ehc_pad_of(function, pad->block));
    action->adjectives = arguments.adjectives;
    if (arguments.selector != NO_GLOBAL)
        action->selector = *words_of(frame, pad->operands[CATCH_SELECTOR]);
    if (arguments.object != NO_VALUE)
        action->object = *words_of(frame, arguments.object);
}

Encounter ehc_clause_action(const Clause *clause, Position position)
{
    position.handler++;
    return (Encounter){.kind = clause->is_catch ? ENCOUNTER_CATCH : ENCOUNTER_CLEANUP,
                       .block = position.to,
                       .clause = clause,
                       .selector = clause->selector,
                       .adjectives = clause->adjectives,
                       .next = position};
}

Encounter ehc_action_at(Machine *machine, const Activation *activation, Position position)
{
    const PreparedFunction *code = activation->frame.code;
    if (code->personality == PERSONALITY_FOREIGN)
        FAIL(machine, "an exception reaches @%s, whose personality is not one of Microsoft's",
             global_name(machine->module, code->function->global));
    return form_of(activation)->action_at(machine, activation, position);
}

/* Unwinding sets the phis of every pad on its way, even of a try that does not catch. Once handlers
 * are outlined, pads have none. */
void ehc_arrive_at(Machine *machine, const Activation *activation, Position position)
{
    const Function *function = activation->frame.code->function;
    if (position.handler > 0 || function->form == EH_ACTIONS)
        return;
    if (position.from != NO_BLOCK || machine->module->catches_faults) {
        ehc_assign_phis(machine, &activation->frame, position.from, position.to);
        return;
    }
    FOR_EACH_PHI (id, function, position.to) /* it has left a cleanup by no edge */
        memset(words_of(&activation->frame, id), 0,
               sizeof(uint64_t) * word_count(machine->module, type_of(function, id)));
}

/* The handler's activation is on top already. */
void ehc_enter_handler(Machine *machine, ActivationId owner, const Encounter *action)
{
    Activation *handler = top_of(machine);
    handler->frame = activation_at(machine, owner)->frame;
    if (form_in(handler) != EH_ACTIONS)
        handler->pad = ehc_pad_of(handler->frame.code->function, action->block);
    form_of(handler)->enter(machine, action);
}

void ehc_execute_handler_exit(Machine *machine, const Value *instruction)
{
    const Activation *handler = top_of(machine);
    if (instruction->operands[0] != handler->pad)
        FAIL(machine, "this %s leaves a handler that is not the one running",
             ehc_opcode_spellings[instruction->opcode]);
    if (instruction->opcode == OP_CLEANUPRET)
        ehc_end_cleanup(machine, ehc_unwind_edge(handler->frame.code->function, instruction));
    else
        ehc_end_catch(machine,
                      (Continuation){.from = instruction->block, .to = targets_of(instruction)[0]});
}
