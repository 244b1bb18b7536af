/* Nothing survives in a register when the runtime enters a funclet or a continuation. A value that
 * is live there is stored when it is made, and loaded again on that path alone.
 *
 *   entry:  x = ...                   entry:  x = ...
 *           call f                            [home] = x
 *           jump join                         call f
 *   caught: resume                            jump join
 *   join:   use x                     caught: resume
 *                                             x = [home]
 *                                     join:   use x */
#include "codegen/machine/allocate/allocator.h"

SlotId ehc_home_of(MachineFunction *machine, Register reg)
{
    Virtual *described = &machine->virtuals.items[reg];
    if (described->home == NO_SLOT)
        described->home = ehc_new_slot(machine, described->size,
                                       MIN(described->size, machine->processor->stack_alignment));
    return described->home;
}

void ehc_give_homes(Allocator *allocator)
{
    MachineFunction *machine = allocator->machine;
    Arena *arena = machine->arena;
    const Virtual *virtuals = machine->virtuals.items;
    uint32_t *first = NEW_ARRAY(arena, uint32_t, machine->labels.count); /* reloads, plus one */
    uint32_t *next = NEW_UNSET(arena, uint32_t, allocator->reloads.count);
    for (uint32_t i = 0; i < allocator->reloads.count; i++) {
        const Reload reload = allocator->reloads.items[i];
        ehc_home_of(machine, reload.reg);
        next[i] = first[reload.block];
        first[reload.block] = i + 1;
    }

    Code code = {0};
    RESERVE(arena, &code, machine->code.count + 2 * (size_t)allocator->reloads.count);
    FOR_EACH (const Instruction, instruction, &machine->code) {
        PUSH(arena, &code, *instruction);
        const Virtual *result = &virtuals[instruction->result];
        if (result->home != NO_SLOT && !moves_with_slot(instruction, result->home))
            PUSH(arena, &code,
                 store_instruction(result->size, in_slot(result->home), instruction->result));
        if (instruction->opcode != M_BEGIN && instruction->opcode != M_RESUME)
            continue;
        const Label block = label_of(instruction - 1);
        if (instruction[1].opcode == M_STATE) /* an __except block's address must be in its scope */
            PUSH(arena, &code, *++instruction);
        for (uint32_t i = first[block]; i != 0; i = next[i - 1]) {
            const Register reg = allocator->reloads.items[i - 1].reg;
            PUSH(arena, &code,
                 reload_instruction(virtuals[reg].size, reg, in_slot(virtuals[reg].home)));
        }
    }
    machine->code = code;
}
