/* Tidies the jumps that are left once the copies on edges have been coalesced away.
 *
 *         jne edge                  je loop
 *         jmp loop            next:
 *   edge: jmp next
 *   next: */
#include "codegen/machine/function.h"

enum { LONGEST_CHAIN = 8 };

/* The instructions that bear on where control goes: labels, jumps and barriers. */
typedef VECTOR(Instruction *) Controls;

static Controls list_controls(const MachineFunction *machine)
{
    Controls controls = {NEW_UNSET(machine->arena, Instruction *, machine->code.count), 0, 0};
    FOR_EACH (Instruction, instruction, &machine->code) {
        controls.items[controls.count] = instruction;
        controls.count += has_trait(instruction, IS_BARRIER | PARTS_BLOCKS);
    }
    return controls;
}

static Instruction *after_gap(Instruction *instruction)
{
    while (instruction->opcode == M_DELETED)
        instruction++;
    return instruction;
}

/* By label: where it leads, if it does nothing but jump. */
static Label *find_forwarders(const MachineFunction *machine, Controls controls)
{
    Label *forward = NEW_ARRAY(machine->arena, Label, machine->labels.count);
    while (controls.count > 0) {
        Instruction *label = POP(&controls);
        if (label->opcode != M_LABEL)
            continue;
        const Instruction *next = after_gap(label + 1);
        if (next->opcode == M_JUMP)
            forward[label_of(label)] = label_of(next);
        else if (next->opcode == M_LABEL)
            forward[label_of(label)] = forward[label_of(next)];
    }
    return forward;
}

static Label follow(const Label *forward, bool *is_used, Label label)
{
    for (int i = 0; i < LONGEST_CHAIN && forward[label] != NO_LABEL; i++)
        label = forward[label];
    is_used[label] = true;
    return label;
}

/* Returns, by label, whether anything still jumps there. */
static bool *thread_jumps(MachineFunction *machine, Controls controls)
{
    const Label *forward = find_forwarders(machine, controls);
    bool *is_used = NEW_ARRAY(machine->arena, bool, machine->labels.count);
    for (uint32_t i = 0; i < controls.count; i++)
        if (is_jump(controls.items[i]))
            controls.items[i]->memory.anchor =
                follow(forward, is_used, label_of(controls.items[i])) % ANCHOR_LIMIT;
    FOR_EACH (JumpTable, table, &machine->jump_tables)
        for (uint32_t i = 0; i < table->count; i++)
            table->targets[i] = follow(forward, is_used, table->targets[i]);
    return is_used;
}

/* Spares a jump that only labels part from `label`, if it can. */
static void fall_into(Instruction *jump, Label label)
{
    Instruction *before = jump - 1;
    while (before->opcode == M_DELETED)
        before--;
    if (label_of(jump) != label && before->opcode == M_JUMP_IF && label_of(before) == label) {
        invert_condition(before);
        before->memory.anchor = jump->memory.anchor;
        jump->opcode = M_DELETED;
    } else if (label_of(jump) == label) {
        jump->opcode = M_DELETED;
    }
}

void ehc_close_gaps(Code *code)
{
    Instruction *kept = code->items;
    FOR_EACH (const Instruction, instruction, code) {
        *kept = *instruction;
        kept += instruction->opcode != M_DELETED;
    }
    code->count = (uint32_t)(kept - code->items);
}

void ehc_tidy_jumps(MachineFunction *machine)
{
    const Controls controls = list_controls(machine);
    const bool *is_used = thread_jumps(machine, controls);
    Instruction *barrier = NULL; /* the last, if no code has been kept since */
    Instruction *next = machine->code.items;
    bool is_reachable = true;
    for (uint32_t i = 0; i < controls.count; i++) {
        Instruction *control = controls.items[i];
        for (; !is_reachable && next < control; next++)
            next->opcode = M_DELETED;
        barrier = barrier && after_gap(next) == control ? barrier : NULL;
        next = control + 1;
        if (control->opcode != M_LABEL && (is_reachable || control->opcode == M_END)) {
            is_reachable = control->opcode == M_JUMP_IF;
            barrier = is_reachable ? NULL : control;
        } else if (control->opcode == M_LABEL &&
                   (is_used[label_of(control)] ||
                    machine->labels.items[label_of(control)].is_pinned)) {
            if (barrier && barrier->opcode == M_JUMP)
                fall_into(barrier, label_of(control));
            is_reachable = true;
        } else {
            control->opcode = M_DELETED;
        }
    }
}
