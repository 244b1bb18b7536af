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
    for (Register reg = NO_REGISTER; reg < allocator->ranges.count; reg++)
        names[reg] = range_of(allocator, leader_of(allocator, reg))->assigned;
    return names;
}

/* It is written without branches, as the processor could not foresee them. */
static void rename_registers(const Allocator *allocator)
{
    const uint32_t spent = 1U << M_DELETED | 1U << M_UNDEFINED | 1U << M_EDGE | 1U << M_RESUME;
    MachineFunction *machine = allocator->machine;
    const Register *names = final_names(allocator);
    RegisterSet written = 0;
    Piece *piece = machine->pieces.items;
    FOR_EACH (Instruction, instruction, &machine->code) {
        rename_operands(instruction, names);
        const bool goes = (spent >> MIN(instruction->opcode, M_CALL) & 1) |
                          (is_copy(instruction) & (instruction->result == instruction->right));
        instruction->opcode = (uint8_t)(instruction->opcode * !goes);
        written |= (set_of(instruction->result) | instruction->writes) * !goes;
        if (instruction->opcode == M_BEGIN) {
            piece = &machine->pieces.items[instruction->immediate];
            written = 0;
        }
        piece->written = written;
    }
}

void ehc_allocate_registers(MachineFunction *machine, RegisterSet usable)
{
    machine->usable = usable;
    Arena *arena = &machine->arena->context->brief;
    Allocator allocator;
    do {
        ehc_arena_release(arena, (ArenaMark){0});
        allocator = ehc_find_ranges(machine, arena);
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
