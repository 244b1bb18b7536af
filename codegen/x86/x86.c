/* The steps from one prepared function to its bytes. */
#include "codegen/x86/frame.h"

static RegisterSet usable_registers(const MachineFunction *machine)
{
    RegisterSet usable = machine->processor->usable;
    if (machine->frame->has_frame_pointer)
        usable &= ~ONLY(RBP);
    FOR_EACH (const Piece, piece, &machine->pieces)
        if (has_own_frame_pointer(machine, piece))
            usable &= ~ONLY(FUNCLET_FRAME_POINTER);
    return usable;
}

static void start_function(MachineFunction *machine)
{
    machine->frame = NEW_ARRAY(machine->arena, Frame, 1);
    machine->virtuals.capacity = FIRST_VIRTUAL + machine->function->values.count;
    machine->virtuals.items = NEW_ARRAY(machine->arena, Virtual, machine->virtuals.capacity);
    machine->virtuals.count = FIRST_VIRTUAL;
    ehc_new_slot(machine, 0, 1); /* NO_SLOT */
}

/* With room for the labels and referents that later steps add. */
static void refuse_too_many_anchors(const MachineFunction *machine)
{
    const Module *module = machine->function->module;
    if (MAX(machine->labels.count, MAX(machine->slots.count, machine->referents.count)) >
        ANCHOR_LIMIT / 4)
        ehc_fail(
            module->context, global_at(module, machine->function->global)->location,
            "this function is too large: it may have at most %d blocks, locals or uses of globals",
            ANCHOR_LIMIT / 4);
}

CompiledFunction ehc_generate_code(MachineFunction *machine, const Cfg *cfg, const Colours *colours)
{
    start_function(machine);
    const Layout layout = ehc_lay_out_blocks(machine, cfg, colours);
    ehc_select_instructions(machine, cfg, &layout);
    refuse_too_many_anchors(machine);
    if (machine->frame->registration_size > 0)
        ehc_store_states(machine);
    if (machine->is_optimising && machine->has_wide_vectors)
        ehc_reorder_vectors(machine);
    if (machine->is_optimising)
        ehc_sink_steps(machine);
    if (machine->is_optimising && machine->has_values_in_parts)
        ehc_drop_unread_parts(machine);
    ehc_allocate_registers(machine, usable_registers(machine));
    refuse_too_many_anchors(machine);
    if (machine->is_optimising)
        ehc_share_local_slots(machine);
    ehc_tidy_jumps(machine);
    if (machine->is_optimising) {
        ehc_close_gaps(&machine->code);
        ehc_merge_tails(machine);
        ehc_polish_code(machine);
    }
    ehc_lay_out_frame(machine);
    CompiledFunction compiled = ehc_assemble(machine);
    if (machine->function->module->flags[MODULE_WANTS_CODEVIEW])
        ehc_describe_for_debugger(machine, &compiled);
    return compiled;
}
