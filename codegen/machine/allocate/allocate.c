/* The allocator's steps in order, and the last: from virtual registers to real ones. */
#include <string.h>

#include "codegen/machine/allocate/spilling.h"

static Instruction transfer_instruction(const MachineFunction *machine, uint64_t transfer)
{
    const Register fragment = (Register)(uint32_t)transfer;
    const Virtual *described = &machine->virtuals.items[fragment];
    return (transfer >> 32) % 2
               ? store_instruction(described->size, in_slot(described->home), fragment)
               : reload_instruction(described->size, fragment, in_slot(described->home));
}

/* From the end, so that each instruction moves once. */
static void insert_transfers(MachineFunction *machine, Transfers transfers)
{
    RESERVE(machine->arena, &machine->code, transfers.count);
    Instruction *code = machine->code.items;
    uint32_t end = machine->code.count;
    machine->code.count += transfers.count;
    while (transfers.count > 0) {
        const uint64_t transfer = POP(&transfers);
        const uint32_t next = (uint32_t)((transfer >> 32) + 1) / 2;
        memmove(code + next + transfers.count + 1, code + next, (end - next) * sizeof *code);
        code[next + transfers.count] = transfer_instruction(machine, transfer);
        end = next;
    }
}

static const Register *final_names(const Allocator *allocator)
{
    Register *names = NEW_UNSET(allocator->arena, Register, allocator->ranges.count);
    for (Register reg = NO_REGISTER; reg < FIRST_VIRTUAL; reg++)
        names[reg] = reg;
    for (Register reg = FIRST_VIRTUAL; reg < allocator->ranges.count; reg++)
        names[reg] = range_of(allocator, leader_of(allocator, reg))->assigned;
    return names;
}

/* These spoke only to the allocator. */
static bool is_spent(const Instruction *marker)
{
    return marker->opcode == M_UNDEFINED || marker->opcode == M_EDGE || marker->opcode == M_RESUME;
}

static void rename_registers(const Allocator *allocator)
{
    MachineFunction *machine = allocator->machine;
    const Register *names = final_names(allocator);
    Piece *piece = machine->pieces.items;
    FOR_EACH (Instruction, instruction, &machine->code) {
        if (is_marker(instruction)) {
            if (instruction->opcode == M_BEGIN)
                piece = &machine->pieces.items[instruction->immediate];
            else if (is_spent(instruction))
                instruction->opcode = M_DELETED;
            continue;
        }
        rename_operands(instruction, names);
        if (is_copy(instruction) && instruction->result == instruction->right)
            instruction->opcode = M_DELETED;
        else
            piece->written |= set_of(instruction->result) | instruction->writes;
    }
}

void ehc_allocate_registers(MachineFunction *machine, RegisterSet usable)
{
    machine->usable = usable;
    Allocator allocator;
    do {
        allocator = ehc_find_ranges(machine, emptied(&machine->arena->context->brief));
        if (allocator.reloads.count > 0)
            ehc_give_homes(&allocator);
    } while (allocator.reloads.count > 0);
    /* After setjmp returns again, values must be where they were, so none may share a place. */
    if (!machine->returns_twice)
        ehc_coalesce(&allocator);
    ehc_hint_affinities(&allocator);
    ehc_assign_registers(&allocator);
    if (allocator.spilling) {
        ehc_share_spill_slots(&allocator);
        insert_transfers(machine, ehc_list_transfers(&allocator));
    }
    rename_registers(&allocator);
    if (machine->is_optimising)
        ehc_hoist_edge_copies(&allocator);
}
