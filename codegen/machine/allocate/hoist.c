/* Copies on an edge cost a second jump. If the other path has no use for the registers that they
 * write, they can be made before the branch. Else, if the edge goes back, just before its target.
 *
 *   loop: ...                 loop: ...                       jmp loop
 *         je done                   mov ecx, eax        edge: mov ecx, eax
 *         mov ecx, eax              jne loop            loop: ...
 *         jmp loop            done:                           jne edge
 *   done:                                               done: */
#include "codegen/machine/allocate/allocator.h"

enum { MOST_HOISTED_COPIES = 3, LONGEST_ROTATED_LOOP = 256 };

/* The registers that the copies write; all of them if one cannot be moved. */
static RegisterSet written_by(const Instruction *copy, const Instruction *end)
{
    RegisterSet written = 0;
    uint32_t count = 0;
    for (; copy < end; copy++) {
        if (copy->opcode == M_DELETED)
            continue;
        const bool is_simple =
            copy->opcode == M_MOV ? copy->form <= FORM_IMMEDIATE : copy->opcode == M_ZERO;
        if (!is_simple || ++count > MOST_HOISTED_COPIES)
            return ~(RegisterSet)0;
        written |= set_of(copy->result);
    }
    return written;
}

static bool is_any_live(const Allocator *allocator, RegisterSet registers, Label label)
{
    const uint32_t position = 2 * allocator->graph.blocks[label].begin;
    const uint64_t *taken = allocator->occupancy[position / CHUNK_SIZE].taken;
    for (; registers; registers &= registers - 1)
        if (taken[first_register(registers)] & bit_of(position))
            return true;
    return false;
}

static void hoist(Instruction *branch, Instruction *jump)
{
    const Instruction moved = *branch;
    for (Instruction *copy = branch; copy + 1 < jump; copy++) {
        *copy = copy[1];
        if (copy->opcode == M_ZERO &&
            (set_of(copy->result) & registers_in(CLASS_GENERAL))) /* the flags are live now */
            *copy = (Instruction){M_MOV, FORM_IMMEDIATE, 4, .result = copy->result,
                                  .origin = copy->origin};
    }
    jump[-1] = moved;
}

/* Nothing runs on into the moved copies: until jumps are tidied, every edge ends in one. */
static void move_before_target(MachineFunction *machine, Instruction *branch, Instruction *jump)
{
    const Label edge = label_of(branch + 1);
    const Label header = label_of(jump);
    LabelInfo *labels = machine->labels.items;
    Instruction *start = branch;
    while (start > machine->code.items && branch - start < LONGEST_ROTATED_LOOP &&
           (start->opcode != M_LABEL || label_of(start) != header))
        start--;
    if (start->opcode != M_LABEL || label_of(start) != header ||
        labels[header].inner_loop != header)
        return;
    const size_t count = (size_t)(jump - branch);
    const Instruction *copies = DUPLICATE(machine->arena, branch + 1, count);
    invert_condition(branch);
    branch->memory = at_label(edge);
    memmove(start + count, start, (size_t)(branch + 1 - start) * sizeof *start);
    memcpy(start, copies, count * sizeof *start);
    labels[header].inner_loop = labels[edge].inner_loop = edge;
}

/* Nothing jumps to the label that the selector puts after a conditional jump. */
void ehc_hoist_edge_copies(const Allocator *allocator)
{
    const Code *code = &allocator->machine->code;
    for (Instruction *branch = code->items; branch < &LAST(code); branch++) {
        if (branch->opcode != M_JUMP_IF || branch[1].opcode != M_LABEL)
            continue;
        Instruction *jump = branch + 2;
        while (jump->opcode == M_MOV || jump->opcode == M_ZERO || jump->opcode == M_DELETED)
            jump++;
        if (jump->opcode != M_JUMP || jump[1].opcode != M_LABEL ||
            label_of(jump + 1) != label_of(branch))
            continue;
        const RegisterSet written = written_by(branch + 2, jump);
        if (written != 0 && written != ~(RegisterSet)0 &&
            !(written & ~allocator->machine->processor->usable) &&
            !is_any_live(allocator, written, label_of(branch)))
            hoist(branch, jump);
        else if (written != 0)
            move_before_target(allocator->machine, branch, jump);
        branch = jump;
    }
}
