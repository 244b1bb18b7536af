/* x86: the registration node, which puts a frame on the thread's list. x86.h draws it. */
#include "codegen/x86/select/selector.h"

static Memory registration_link(const Selector *selector)
{
    return based(RBP,
                 is_seh(personality_of(selector)) ? SEH_REGISTRATION_LINK : CXX_REGISTRATION_LINK);
}

/* The saved ESP is the node's lowest field. */
static Memory registration_stack(const Selector *selector)
{
    return based(RBP, -(int32_t)selector->machine->frame->registration_size);
}

static StackSlots *stack_slots_of(const Selector *selector, const Piece *piece)
{
    return &selector->stack_slots[piece - selector->machine->pieces.items];
}

void ehc_plan_registration_node(Selector *selector)
{
    MachineFunction *machine = selector->machine;
    machine->frame->registration_size = (uint32_t)-(
        is_seh(personality_of(selector)) ? SEH_REGISTRATION_STACK : CXX_REGISTRATION_STACK);
    if (personality_of(selector) == PERSONALITY_SEH_HANDLER4)
        machine->frame->cookie = ehc_new_runtime_slot(machine, "EH cookie");
}

void ehc_plan_stack_levels(Selector *selector)
{
    MachineFunction *machine = selector->machine;
    selector->stack_slots = NEW_ARRAY(machine->arena, StackSlots, machine->pieces.count);
    FOR_EACH (const Piece, piece, &machine->pieces) {
        if (piece->has_continuations)
            stack_slots_of(selector, piece)->current = ehc_new_runtime_slot(
                machine, selector->is_64_bit ? "RSP for continuations" : "ESP for continuations");
        if (piece->moves_stack && piece->kind != PIECE_PARENT && !selector->is_64_bit)
            stack_slots_of(selector, piece)->at_entry =
                ehc_new_runtime_slot(machine, "ESP of a funclet");
    }
}

/* Wine leaves the node's saved ESP as the last catch wrote it, so each piece also keeps its own. */
void ehc_note_stack_level(Selector *selector)
{
    if (!selector->stack_slots)
        return;
    const SlotId current = stack_slots_of(selector, selector->piece)->current;
    if (current != NO_SLOT)
        emit(selector, store_instruction(selector->word, in_slot(current), RSP));
    if (has_registration_node(selector) &&
        (current != NO_SLOT || selector->piece->kind == PIECE_PARENT))
        emit(selector, store_instruction(4, registration_stack(selector), RSP));
}

Operand ehc_stack_at_entry(const Selector *selector)
{
    if (selector->is_64_bit)
        return in_register(FUNCLET_FRAME_POINTER);
    return in_memory(in_slot(stack_slots_of(selector, selector->piece)->at_entry));
}

static Memory table_memory(const Selector *selector)
{
    return refer_to(selector, REFERS_TO_TABLE, selector->function->global, 0);
}

static void store_address(Selector *selector, Memory to, Memory address)
{
    emit(selector, store_instruction(4, to, ehc_address_register(selector, address)));
}

/* _except_handler4 wants the table's address, and a slot, sealed with the process's secret. */
static void store_scope_table(Selector *selector)
{
    Register table = ehc_address_register(selector, table_memory(selector));
    if (personality_of(selector) == PERSONALITY_SEH_HANDLER4) {
        const Operand secret = in_memory(ehc_runtime_memory(selector, "__security_cookie"));
        emit(selector, store_instruction(4, in_slot(selector->machine->frame->cookie),
                                         ehc_compute(selector, X_XOR, 4, RBP, secret)));
        table = ehc_compute(selector, X_XOR, 4, table, secret);
    }
    emit(selector, store_instruction(4, based(RBP, REGISTRATION_SCOPE_TABLE), table));
}

void ehc_link_registration_node(Selector *selector)
{
    if (!has_registration_node(selector))
        return;
    const Memory list = anchored(ANCHOR_THREAD, 0, 0);
    const Memory link = registration_link(selector);
    const Memory handler = refer_to(selector, REFERS_TO_HANDLER, selector->function->global, 0);
    ehc_update(selector, X_MOV, 4, based(RBP, REGISTRATION_STATE),
               immediate(registered_state(selector->machine->model, NO_STATE)));
    if (is_seh(personality_of(selector)))
        store_scope_table(selector);
    store_address(selector, displaced(link, 4), handler);
    ehc_copy_bytes(selector, link, list, 4);
    store_address(selector, list, link);
}

void ehc_unlink_registration_node(Selector *selector)
{
    if (has_registration_node(selector))
        ehc_copy_bytes(selector, anchored(ANCHOR_THREAD, 0, 0), registration_link(selector), 4);
}

void ehc_resume_stack_level(Selector *selector)
{
    if (!selector->stack_slots)
        return;
    move(selector, selector->word, RSP,
         in_memory(in_slot(stack_slots_of(selector, selector->piece)->current)));
    if (has_registration_node(selector))
        emit(selector, store_instruction(4, registration_stack(selector), RSP));
}

/* x86 has no tables by address, so longjmp must be told how to unwind this frame, and how far:
 * _setjmp3(buffer, 0) becomes _setjmp3(buffer, count, unwinder, state, more). Returns the size of
 * the arguments. */
uint32_t ehc_pass_longjmp_data(Selector *selector, const Value *call)
{
    static const char *const unwinders[] = {[PERSONALITY_CXX] = "__CxxLongjmpUnwind@4",
                                            [PERSONALITY_SEH_HANDLER3] = "_seh_longjmp_unwind@4",
                                            [PERSONALITY_SEH_HANDLER4] = "_seh_longjmp_unwind4@4"};
    const GlobalId callee = ehc_global_of(selector->function, call->operands[CALL_CALLEE]);
    const Personality personality = personality_of(selector);
    if (!has_registration_node(selector) || call->operand_count != CALL_ARGUMENTS + 2 ||
        strcmp(global_name(selector->module, callee), "_setjmp3") != 0)
        return 0;
    const uint32_t count = personality == PERSONALITY_SEH_HANDLER3 ? 2 : 3;
    ehc_update(selector, X_MOV, 4, based(RSP, 4), immediate(count));
    store_address(
        selector, based(RSP, 8),
        selector->piece->kind != PIECE_PARENT && personality == PERSONALITY_CXX
            ? ehc_global_memory(selector, (Address){selector->machine->facts->longjmp_unwinder, 0})
            : ehc_runtime_memory(selector, unwinders[personality]));
    ehc_update(
        selector, X_MOV, 4, based(RSP, 12),
        immediate(registered_state(selector->machine->model, state_of_call(selector, call))));
    if (count == 3)
        store_address(selector, based(RSP, 16),
                      personality == PERSONALITY_CXX
                          ? table_memory(selector)
                          : ehc_runtime_memory(selector, "__security_cookie"));
    return 4 * (2 + count);
}
