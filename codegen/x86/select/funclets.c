/* The code that exception handling adds: entering and leaving funclets, telling the runtime the
 * current state, and on x86 the registration node that puts the frame on the thread's list. */
#include "codegen/x86/select/selector.h"

enum { UNWIND_HELP_AT_REST = -2 };

static Personality personality_of(const Selector *selector)
{
    return selector->machine->model->personality;
}

static bool has_node(const Selector *selector)
{
    return selector->machine->frame.node_size != 0;
}

static Memory node_link(const Selector *selector)
{
    return based(RBP, is_seh(personality_of(selector)) ? SEH_NODE_LINK : CXX_NODE_LINK);
}

static StackSlots *stack_slots_of(const Selector *selector, const Piece *piece)
{
    return &selector->stack_slots[piece - selector->machine->pieces.items];
}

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

static void plan_node(Selector *selector)
{
    MachineFunction *machine = selector->machine;
    machine->frame.node_size =
        (uint32_t)-(is_seh(personality_of(selector)) ? SEH_NODE_STACK : CXX_NODE_STACK);
    if (personality_of(selector) == PERSONALITY_SEH_HANDLER4)
        machine->frame.cookie = ehc_new_runtime_slot(machine, "EH cookie");
    selector->stack_slots = NEW_ARRAY(machine->arena, StackSlots, machine->pieces.count);
    FOR_EACH (const Piece, piece, &machine->pieces) {
        if (piece->has_continuations)
            stack_slots_of(selector, piece)->current =
                ehc_new_runtime_slot(machine, "ESP for continuations");
        if (piece->moves_stack && piece->kind != PIECE_PARENT)
            stack_slots_of(selector, piece)->at_entry =
                ehc_new_runtime_slot(machine, "ESP of a funclet");
    }
}

void ehc_plan_funclets(Selector *selector)
{
    MachineFunction *machine = selector->machine;
    const Personality personality = personality_of(selector);
    if (personality == PERSONALITY_NONE)
        return;
    machine->frame.has_frame_pointer = true;
    selector->has_exact_states = is_seh(personality) || selector->module->catches_faults;
    FOR_EACH (const BlockId, block, &selector->layout->order)
        if (is_resumed(selector, *block))
            machine->pieces.items[selector->layout->piece[*block]].has_continuations = true;
    if (!selector->is_64_bit)
        plan_node(selector);
    else if (personality == PERSONALITY_CXX && !machine->short_forms)
        machine->frame.unwind_help = ehc_new_runtime_slot(machine, "UnwindHelp");
}

/* Wine leaves the node's saved ESP as the last catch wrote it, so each piece also keeps its own. */
void ehc_note_stack_level(Selector *selector)
{
    if (!has_node(selector))
        return;
    const SlotId current = stack_slots_of(selector, selector->piece)->current;
    if (current != NO_SLOT)
        emit(selector, store_instruction(4, in_slot(current), RSP));
    if (current != NO_SLOT || selector->piece->kind == PIECE_PARENT)
        emit(selector,
             store_instruction(4, based(RBP, -(int32_t)selector->machine->frame.node_size), RSP));
}

Operand ehc_stack_at_entry(const Selector *selector)
{
    if (selector->is_64_bit)
        return in_register(FUNCLET_FRAME_POINTER);
    return in_memory(in_slot(stack_slots_of(selector, selector->piece)->at_entry));
}

static Memory table_memory(const Selector *selector)
{
    const Reference table = ehc_table_reference(selector->emitter, selector->function);
    return anchored(ANCHOR_SYMBOL, (uint32_t)table.symbol, table.offset);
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
        emit(selector, store_instruction(4, in_slot(selector->machine->frame.cookie),
                                         ehc_compute(selector, X_XOR, 4, RBP, secret)));
        table = ehc_compute(selector, X_XOR, 4, table, secret);
    }
    emit(selector, store_instruction(4, based(RBP, NODE_SCOPE_TABLE), table));
}

static void link_node(Selector *selector)
{
    const Memory list = anchored(ANCHOR_THREAD, 0, 0);
    const Memory link = node_link(selector);
    const SymbolId handler = ehc_thunk_symbol(selector->emitter, selector->function);
    ehc_note_stack_level(selector);
    ehc_update(selector, X_MOV, 4, based(RBP, NODE_STATE),
               immediate(node_state(selector->machine->model, NO_STATE)));
    if (is_seh(personality_of(selector)))
        store_scope_table(selector);
    store_address(selector, displaced(link, 4), anchored(ANCHOR_SYMBOL, (uint32_t)handler, 0));
    ehc_copy_bytes(selector, link, list, 4);
    store_address(selector, list, link);
}

void ehc_unlink_node(Selector *selector)
{
    if (has_node(selector))
        ehc_copy_bytes(selector, anchored(ANCHOR_THREAD, 0, 0), node_link(selector), 4);
}

static void enter_state(Selector *selector, StateId state)
{
    emit(selector, (Instruction){.opcode = X_STATE, .immediate = state});
}

static void start_piece(Selector *selector)
{
    const MachineFunction *machine = selector->machine;
    const Piece *piece = selector->piece;
    emit(selector, (Instruction){.opcode = X_BEGIN,
                                 .immediate = (int32_t)(piece - machine->pieces.items),
                                 .writes = machine->processor->clobbered});
    if (piece->kind == PIECE_PARENT) {
        ehc_receive_arguments(selector);
        if (machine->frame.unwind_help != NO_SLOT)
            ehc_update(selector, X_MOV, 8, in_slot(machine->frame.unwind_help),
                       immediate(UNWIND_HELP_AT_REST));
        if (has_node(selector))
            link_node(selector);
    } else if (has_node(selector)) {
        if (piece->moves_stack)
            emit(selector, store_instruction(4, ehc_stack_at_entry(selector).memory, RSP));
        ehc_note_stack_level(selector);
    }
}

static void restore_stack_level(Selector *selector)
{
    move(selector, 4, RSP, in_memory(in_slot(stack_slots_of(selector, selector->piece)->current)));
    emit(selector,
         store_instruction(4, based(RBP, -(int32_t)selector->machine->frame.node_size), RSP));
}

void ehc_start_block(Selector *selector)
{
    const BlockId block = selector->block;
    const Block *described = block_at(selector->function, block);
    const bool is_entry = block == selector->piece->entry;
    const bool is_resumption = selector->piece->has_continuations && is_resumed(selector, block);
    selector->machine->labels.items[block].is_pinned =
        is_entry || is_resumption || described->label;
    ehc_mark(selector, X_LABEL, (Label)block);
    if (is_entry)
        start_piece(selector);
    if (is_resumption)
        emit(selector, (Instruction){.opcode = X_RESUME});
    if (selector->has_exact_states)
        enter_state(selector, ehc_state_at_start(selector->machine, block));
    if (is_resumption && has_node(selector))
        restore_stack_level(selector);
}

/* A catch returns the address at which the runtime is to resume, or its index if that is listed. */
static void name_continuation(Selector *selector, BlockId continuation)
{
    const ShortForm *forms = selector->machine->short_forms;
    const ShortCatch *catch = forms ? &forms[selector->piece->entry].catch : NULL;
    if (catch && catch->count > 0)
        ehc_load_constant(selector, RAX, 4, catch->continuations[0] != continuation);
    else
        load_address(selector, RAX, anchored(ANCHOR_LABEL, (uint32_t)continuation, 0));
}

void ehc_select_funclet_exit(Selector *selector, const Value *exit)
{
    const bool is_catch = exit->opcode == OP_CATCHRET;
    if (is_catch && is_seh(personality_of(selector))) {
        ehc_take_edge(selector, targets_of(exit)[0]);
        return;
    }
    if (has_node(selector) && selector->piece->moves_stack)
        move(selector, 4, RSP, ehc_stack_at_entry(selector));
    if (is_catch)
        name_continuation(selector, targets_of(exit)[0]);
    emit(selector, (Instruction){.opcode = X_LEAVE});
    emit(selector, (Instruction){.opcode = X_RET, .reads = is_catch ? ONLY(RAX) : 0});
}

static StateId state_of_call(const Selector *selector, const Value *call)
{
    const BlockStates states = selector->machine->model->of_block[selector->block];
    return call->opcode == OP_INVOKE ? states.invoke : states.body;
}

/* A function that throws nothing may still call longjmp, which unwinds by the state. */
static bool can_see_state(const Selector *selector, const Value *call)
{
    if (call->opcode == OP_INVOKE || selector->has_exact_states ||
        selector->machine->backend->mentions_longjmp ||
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
    if (!has_node(selector) || call->operand_count != CALL_ARGUMENTS + 2 ||
        strcmp(global_name(selector->module, callee), "_setjmp3") != 0)
        return 0;
    const uint32_t count = personality == PERSONALITY_SEH_HANDLER3 ? 2 : 3;
    ehc_update(selector, X_MOV, 4, based(RSP, 4), immediate(count));
    store_address(
        selector, based(RSP, 8),
        selector->piece->kind == PIECE_CATCH
            ? ehc_global_memory(selector, (Address){selector->machine->backend->catch_unwinder, 0})
            : ehc_runtime_memory(selector, unwinders[personality]));
    ehc_update(selector, X_MOV, 4, based(RSP, 12),
               immediate(node_state(selector->machine->model, state_of_call(selector, call))));
    if (count == 3)
        store_address(selector, based(RSP, 16),
                      personality == PERSONALITY_CXX
                          ? table_memory(selector)
                          : ehc_runtime_memory(selector, "__security_cookie"));
    return 4 * (2 + count);
}
