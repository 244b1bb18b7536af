/* The code that exception handling adds: entering and leaving funclets, and telling the runtime the
 * current state.
 *
 *   invoke @f() to ok unwind pad        state 0        a marker: on x86 it becomes a store, and
 *                                       call f         on x64 a point of the IP-to-state map
 *   catch: %p = catchpad ...            begin          the prologue of a piece
 *          catchret from %p to after    lea rax, [after]
 *                                       leave; ret     to the runtime, which jumps to RAX
 *   after:                              resume         no register holds anything here
 *
 * As a rule only calls can throw, so only they are marked. Where a fault can too, the states are
 * *exact*: right at every instruction. A *stack level* is a saved stack pointer, which a
 * continuation reloads where the runtime does not know it. */
#include "codegen/x86/select/selector.h"

/* UnwindHelp is a slot in which the x64 C++ runtime notes how far it has unwound the frame. */
enum { UNWIND_HELP_AT_REST = -2 };

/* A continuation, or an __except block: the runtime jumps there after unwinding. */
static bool is_resumed(const Selector *selector, BlockId block)
{
    const Function *function = selector->function;
    if (is_seh(personality_of(selector)))
        return opcode_of(function, block_at(function, block)->first) == OP_CATCHPAD;
    const BlockSpan predecessors = predecessors_of(selector->cfg, block);
    return predecessors.count == 1 &&
           terminator_of(function, predecessors.items[0])->opcode == OP_CATCHRET;
}

void ehc_plan_funclets(Selector *selector)
{
    MachineFunction *machine = selector->machine;
    const Personality personality = personality_of(selector);
    if (personality == PERSONALITY_NONE)
        return;
    machine->frame->has_frame_pointer = true;
    selector->has_exact_states = is_seh(personality) || selector->module->catches_faults;
    FOR_EACH (const BlockId, block, &selector->layout->order)
        if (is_resumed(selector, *block))
            machine->pieces.items[selector->layout->piece[*block]].has_continuations = true;
    if (!selector->is_64_bit)
        ehc_plan_registration_node(selector);
    else if (personality == PERSONALITY_CXX && !machine->fh4_pads)
        machine->frame->unwind_help = ehc_new_runtime_slot(machine, "UnwindHelp");
    if (!selector->is_64_bit || selector->calls_tailcc)
        ehc_plan_stack_levels(selector);
}

static void enter_state(Selector *selector, StateId state)
{
    emit_bare(selector, M_STATE)->immediate = state;
}

/* On entry, and after setjmp: the end of a catch puts it to rest, but a longjmp does not. */
void ehc_reset_unwind_help(Selector *selector)
{
    const SlotId slot = selector->machine->frame->unwind_help;
    if (slot != NO_SLOT && selector->piece->kind == PIECE_PARENT)
        ehc_update(selector, X_MOV, 8, in_slot(slot), immediate(UNWIND_HELP_AT_REST));
}

static void start_piece(Selector *selector)
{
    const MachineFunction *machine = selector->machine;
    const Piece *piece = selector->piece;
    emit(selector, (Instruction){.opcode = M_BEGIN,
                                 .immediate = (int32_t)(piece - machine->pieces.items),
                                 .writes = machine->processor->clobbered});
    if (piece->kind == PIECE_PARENT) {
        ehc_receive_arguments(selector);
        ehc_reset_unwind_help(selector);
        ehc_store_cookie(selector);
        ehc_publish_rounded_locals(selector);
        ehc_note_stack_level(selector);
        ehc_link_registration_node(selector);
    } else {
        if (has_registration_node(selector) && piece->moves_stack)
            emit(selector, store_instruction(4, ehc_stack_at_entry(selector).memory, RSP));
        ehc_note_stack_level(selector);
    }
}

void ehc_start_block(Selector *selector)
{
    const BlockId block = selector->block;
    const Block *described = block_at(selector->function, block);
    const bool is_entry = block == selector->piece->entry;
    const bool is_resumption = selector->piece->has_continuations && is_resumed(selector, block);
    selector->machine->labels.items[block].is_pinned =
        is_entry || is_resumption || described->label;
    selector->machine->labels.items[block].is_continuation = is_resumption;
    ehc_mark(selector, M_LABEL, (Label)block);
    if (is_entry)
        start_piece(selector);
    if (is_resumption)
        emit_bare(selector, M_RESUME);
    if (selector->has_exact_states)
        enter_state(selector, ehc_state_at_start(selector->machine, block));
    if (is_resumption)
        ehc_resume_stack_level(selector);
}

/* A catch returns the address at which the runtime is to resume, or its index if that is listed. */
static void name_continuation(Selector *selector, BlockId continuation)
{
    const Fh4Pad *pads = selector->machine->fh4_pads;
    const Continuations *catch = pads ? &pads[selector->piece->entry].catch : NULL;
    if (catch && catch->count > 0)
        ehc_load_constant(selector, RAX, 4, catch->continuations[0] != continuation);
    else
        load_address(selector, RAX, at_label((Label)continuation));
}

void ehc_select_funclet_exit(Selector *selector, const Value *exit)
{
    const bool is_catch = exit->opcode == OP_CATCHRET;
    if (is_catch && is_seh(personality_of(selector))) {
        ehc_take_edge(selector, targets_of(exit)[0]);
        return;
    }
    if (has_registration_node(selector) && selector->piece->moves_stack)
        move(selector, 4, RSP, ehc_stack_at_entry(selector));
    if (is_catch)
        name_continuation(selector, targets_of(exit)[0]);
    emit_bare(selector, M_LEAVE);
    emit_bare(selector, X_RET)->reads = is_catch ? ONLY(RAX) : 0;
}

/* Whether the state must be right during this call. A callee that throws nothing may still call
 * longjmp, which unwinds by the state. */
static bool can_see_state(const Selector *selector, const Value *call)
{
    if (call->opcode == OP_INVOKE || selector->has_exact_states ||
        selector->machine->facts->mentions_longjmp ||
        !(ehc_call_attributes(selector->function, call) & ATTRIBUTE_NOUNWIND))
        return true;
    return !global_body(selector->module,
                        ehc_global_of(selector->function, call->operands[CALL_CALLEE]));
}

/* `call` is null for a routine of the runtime, which never looks at the state. */
void ehc_enter_call_state(Selector *selector, const Value *call)
{
    if (call && personality_of(selector) != PERSONALITY_NONE && can_see_state(selector, call))
        enter_state(selector, state_of_call(selector, call));
}
