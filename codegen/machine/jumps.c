/* Tidies the jumps that are left once the copies on edges have been coalesced away.
 *
 *         jne edge                  je loop
 *         jmp loop            next:
 *   edge: jmp next
 *   next: */
#include "codegen/machine/function.h"

enum { LONGEST_CHAIN = 8 };

/* By label: where it leads, if it does nothing but jump. */
static Label *find_forwarders(const MachineFunction *machine)
{
    Label *forward = NEW_ARRAY(machine->arena, Label, machine->labels.count);
    Label ahead = NO_LABEL;
    for (uint32_t i = machine->code.count; i-- > 0;) {
        const Instruction *instruction = &machine->code.items[i];
        if (instruction->opcode == M_LABEL)
            forward[label_of(instruction)] = ahead;
        else if (instruction->opcode != M_DELETED)
            ahead = instruction->opcode == M_JUMP ? label_of(instruction) : NO_LABEL;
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
static bool *thread_jumps(MachineFunction *machine)
{
    const Label *forward = find_forwarders(machine);
    bool *is_used = NEW_ARRAY(machine->arena, bool, machine->labels.count);
    FOR_EACH (Instruction, instruction, &machine->code)
        if (is_jump(instruction))
            instruction->memory = at_label(follow(forward, is_used, label_of(instruction)));
    FOR_EACH (JumpTable, table, &machine->jump_tables)
        for (uint32_t i = 0; i < table->count; i++)
            table->targets[i] = follow(forward, is_used, table->targets[i]);
    return is_used;
}

/* Spares the jump at `last`, which only labels part from `label`, if it can. */
static void fall_into(Instruction *last, Label label)
{
    if (last->opcode != M_JUMP)
        return;
    if (label_of(last) != label && last[-1].opcode == M_JUMP_IF && label_of(last - 1) == label) {
        invert_condition(last - 1);
        last[-1].memory = last->memory;
        last->opcode = M_DELETED;
    } else if (label_of(last) == label) {
        last->opcode = M_DELETED;
    }
}

void ehc_tidy_jumps(MachineFunction *machine)
{
    const bool *is_used = thread_jumps(machine);
    Instruction *kept = machine->code.items;
    Instruction *last = kept; /* the last one kept that is not a label */
    bool is_reachable = true;
    FOR_EACH (const Instruction, instruction, &machine->code) {
        if (instruction->opcode == M_LABEL) {
            const Label label = label_of(instruction);
            if (!is_used[label] && !machine->labels.items[label].is_pinned)
                continue;
            fall_into(last, label);
            is_reachable = true;
            *kept++ = *instruction;
        } else if (instruction->opcode == M_END ||
                   (is_reachable && instruction->opcode != M_DELETED)) {
            is_reachable = !has_trait(instruction, IS_BARRIER);
            last = kept++;
            *last = *instruction;
        }
    }
    machine->code.count = (uint32_t)(kept - machine->code.items);
}
