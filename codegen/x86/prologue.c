/* Prologues and epilogues. On x64 they keep to the few forms that the unwinder understands, and
 * each step that it must undo is described to it.
 *
 *   a parent                  described as       its catch
 *                                                mov [rsp + 16], rdx    the parent's frame
 *   push rbp                  push               push rbp
 *   sub rsp, 48               allocate           sub rsp, 32
 *   lea rbp, [rsp + 48]       set frame          lea rbp, [rdx + 48]    the same RBP */
#include "codegen/x86/frame.h"

static void add(Sequence *out, Instruction instruction)
{
    out->items[out->count++] = instruction;
}

/* Describes to the unwinder the instruction just added. */
static void describe(Sequence *out, UnwindAction action, Register reg, uint32_t amount)
{
    out->unwind.steps[out->unwind.step_count++] =
        (UnwindStep){action, (uint8_t)out->count, (uint8_t)register_number(reg), amount};
}

static void start(Sequence *out)
{
    out->count = out->unwind.step_count = 0;
}

static void adjust_stack(Sequence *out, MachineOpcode opcode, uint32_t word, int64_t amount)
{
    add(out, (Instruction){(uint8_t)opcode, FORM_IMMEDIATE, (uint8_t)word, .result = RSP,
                           .left = RSP, .immediate = (int32_t)amount});
}

static void push(Sequence *out, Register reg)
{
    add(out, (Instruction){.opcode = X_PUSH, .right = reg});
    describe(out, UNWIND_PUSH, reg, 0);
}

static void pop(Sequence *out, Register reg)
{
    add(out, (Instruction){.opcode = X_POP, .result = reg});
}

/* For a tail call with more or fewer arguments than the function had, these two move the return
 * address, and the stack pointer with it. They need no register. */
static void lower_return_address(Sequence *out, uint32_t word, uint32_t distance)
{
    if (distance > word) {
        adjust_stack(out, X_SUB, word, distance - word);
        describe(out, UNWIND_ALLOCATE, RAX, distance - word);
    }
    if (distance > 0) {
        add(out,
            load_instruction(X_PUSH_FROM, 0, NO_REGISTER, based(RSP, (int32_t)(distance - word))));
        describe(out, UNWIND_ALLOCATE, RAX, word);
    }
}

static void lift_return_address(Sequence *out, uint32_t word, uint32_t distance)
{
    if (distance > 0)
        add(out,
            load_instruction(X_POP_TO, 0, NO_REGISTER, based(RSP, (int32_t)(distance - word))));
    if (distance > word)
        adjust_stack(out, X_ADD, word, distance - word);
}

/* The probe takes its size in EAX. If an x86 argument is there, it waits in the first new word. */
static void probe_and_allocate(MachineFunction *machine, const Piece *piece, Sequence *out)
{
    const Processor *processor = machine->processor;
    const bool keeps_rax = machine->frame->keeps_rax && piece->kind == PIECE_PARENT;
    const int32_t size = (int32_t)piece->allocation - (keeps_rax ? 4 : 0);
    const Memory probe =
        ehc_refer_to(machine, (Referent){REFERS_TO_RUNTIME, .name = processor->stack_probe}, 0);
    if (keeps_rax)
        add(out, (Instruction){.opcode = X_PUSH, .right = RAX});
    add(out, (Instruction){X_MOV, FORM_IMMEDIATE, 4, .result = RAX, .immediate = size});
    add(out, (Instruction){X_CALL, FORM_IMMEDIATE, .memory = probe});
    if (processor->is_64_bit)
        add(out, (Instruction){X_SUB, FORM_REGISTER, 8, .result = RSP, .left = RSP, .right = RAX});
    if (keeps_rax)
        add(out, load_instruction(X_MOV, 4, RAX, based(RSP, size)));
}

static void push_and_allocate(MachineFunction *machine, const Piece *piece, Sequence *out)
{
    const Processor *processor = machine->processor;
    if (piece->saved & ONLY(RBP))
        push(out, RBP);
    if (!processor->is_64_bit && piece->kind == PIECE_PARENT && machine->frame->has_frame_pointer) {
        add(out, copy_instruction(4, RBP, RSP));
        if (machine->frame->registration_size > 0)
            adjust_stack(out, X_SUB, 4, machine->frame->registration_size);
    }
    for (RegisterSet rest = piece->saved & GENERAL_REGISTERS & ~ONLY(RBP); rest; rest &= rest - 1)
        push(out, first_register(rest));
    if (piece->allocation == 0)
        return;
    if (piece->allocation >= ehc_attribute_number(machine, KEPT_PROBE_SIZE, PAGE_SIZE) &&
        !has_attribute(machine, KEPT_NO_PROBE))
        probe_and_allocate(machine, piece, out);
    else
        adjust_stack(out, X_SUB, processor->word, piece->allocation);
    describe(out, UNWIND_ALLOCATE, RAX, piece->allocation);
}

static uint32_t pointer_offset(const MachineFunction *machine)
{
    return machine->frame->depth - machine->frame->pointer_depth;
}

static void set_frame_register(Sequence *out, Register reg, uint32_t offset)
{
    add(out, load_instruction(X_LEA, 8, reg, based(RSP, (int32_t)offset)));
    describe(out, UNWIND_SET_FRAME, reg, offset);
}

/* A hot patch overwrites the first two bytes with a jump, so they must be one instruction. */
static void leave_room_for_patch(const MachineFunction *machine, Sequence *out)
{
    if (has_attribute(machine, KEPT_HOT_PATCH))
        add(out, machine->processor->is_64_bit ? (Instruction){.opcode = X_NOP, .size = 2}
                                               : copy_instruction(4, RDI, RDI));
}

/* An x64 funclet is given its parent's establisher frame in RDX. A catch leaves it in its own home
 * space, where the runtime looks for it. An x86 funclet starts with the right EBP. */
void ehc_make_prologue(MachineFunction *machine, const Piece *piece, Sequence *out)
{
    start(out);
    if (machine->processor->is_64_bit && piece->kind == PIECE_CATCH)
        add(out, store_instruction(8, based(RSP, 16), RDX));
    if (piece->kind == PIECE_PARENT && machine->frame->forced_alignment == 0)
        leave_room_for_patch(machine, out);
    if (piece->kind == PIECE_PARENT)
        lower_return_address(out, machine->processor->word, machine->frame->tail_call_room);
    push_and_allocate(machine, piece, out);
    const bool is_64_bit = machine->processor->is_64_bit;
    if (is_64_bit && piece->kind == PIECE_PARENT && machine->frame->has_frame_pointer)
        set_frame_register(out, RBP, pointer_offset(machine));
    if (has_own_frame_pointer(machine, piece))
        set_frame_register(out, FUNCLET_FRAME_POINTER, 0);
    uint32_t offset = outgoing_end(machine, piece);
    for (RegisterSet rest = piece->saved & XMM_REGISTERS; rest;
         rest &= rest - 1, offset += XMM_SIZE) {
        add(out, store_instruction(XMM_SIZE, based(RSP, (int32_t)offset), first_register(rest)));
        describe(out, UNWIND_SAVE_XMM, first_register(rest), offset);
    }
    if (is_64_bit && piece->kind != PIECE_PARENT)
        add(out, load_instruction(X_LEA, 8, RBP, based(RDX, (int32_t)pointer_offset(machine))));
}

/* Where the prologue left the stack pointer. An x86 funclet has already gone back there. */
static Memory frame_bottom(const MachineFunction *machine, const Piece *piece)
{
    if (has_own_frame_pointer(machine, piece))
        return based(FUNCLET_FRAME_POINTER, 0);
    if (piece->moves_stack && piece->kind == PIECE_PARENT)
        return based(RBP, -(int32_t)pointer_offset(machine));
    return based(RSP, 0);
}

void ehc_make_epilogue(const MachineFunction *machine, const Piece *piece, uint32_t lifted,
                       Sequence *out)
{
    const uint32_t word = machine->processor->word;
    const Memory bottom = frame_bottom(machine, piece);
    start(out);
    uint32_t offset = outgoing_end(machine, piece);
    for (RegisterSet rest = piece->saved & XMM_REGISTERS; rest;
         rest &= rest - 1, offset += XMM_SIZE)
        add(out,
            load_instruction(X_MOV, XMM_SIZE, first_register(rest), displaced(bottom, offset)));
    if (bottom.base != RSP)
        add(out, load_instruction(X_LEA, word, RSP, displaced(bottom, piece->allocation)));
    else if (piece->allocation > 0)
        adjust_stack(out, X_ADD, word, piece->allocation);
    for (Register reg = R15; piece->saved & ~ONLY(RBP) && reg >= RAX; reg--)
        if (piece->saved & ONLY(reg) && reg != RBP)
            pop(out, reg);
    if (piece->kind == PIECE_PARENT && machine->frame->registration_size > 0)
        add(out, copy_instruction(word, RSP, RBP));
    if (piece->saved & ONLY(RBP))
        pop(out, RBP);
    lift_return_address(out, word, lifted);
}

/* The body finds the arguments on the stack through the frame pointer set here. */
void ehc_make_aligner(const MachineFunction *machine, Label body, Sequence *out)
{
    const Processor *processor = machine->processor;
    start(out);
    leave_room_for_patch(machine, out);
    push(out, RBP);
    add(out, copy_instruction(processor->word, RBP, RSP));
    describe(out, UNWIND_SET_FRAME, RBP, 0);
    if (processor->home_space > 0)
        adjust_stack(out, X_SUB, processor->word, processor->home_space);
    adjust_stack(out, X_AND, processor->word, -(int64_t)machine->frame->forced_alignment);
    add(out, (Instruction){X_CALL, FORM_IMMEDIATE, .memory = at_label(body)});
    add(out, (Instruction){.opcode = X_NOP});
    add(out, load_instruction(X_LEA, processor->word, RSP, based(RBP, 0)));
    pop(out, RBP);
    const uint32_t popped = machine->frame->popped_bytes;
    const uint32_t lifted = popped > LARGEST_RET_OPERAND ? popped : 0;
    lift_return_address(out, processor->word, lifted);
    add(out, (Instruction){.opcode = X_RET, .immediate = (int32_t)(popped - lifted)});
}
