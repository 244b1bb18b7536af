/* Register allocation: what its files share.
 *
 *   1. Find each virtual register's *range*: the positions where it is live.
 *   2. Give those that are live where the runtime enters a *home* in the frame, and reload them
 *      there. The normal path keeps them in registers, across invokes too, and pays one store.
 *   3. Coalesce: merge registers that are copied to one another and never live together.
 *   4. Assign real registers, first to the ranges that are used most for their length.
 *   5. Spill a range that gets none. Its value then lives in its home, and its uses go to
 *      *fragments*: new, short ranges, which may evict those that are used less.
 *   6. Rename the registers, and add the loads and stores of the fragments.
 *
 * From step 3 to step 5 no instruction moves, so the ranges are found only once. */
#ifndef EHC_CODEGEN_MACHINE_ALLOCATE_ALLOCATOR_H
#define EHC_CODEGEN_MACHINE_ALLOCATE_ALLOCATOR_H

#include "codegen/machine/allocate/positions.h"

typedef struct {
    Positions live;  /* none if it is never used, or was too costly to trace */
    uint64_t weight; /* how often it is read or written */
    uint32_t length; /* how many positions */
    RegisterSet forbidden;
    Register leader; /* what it was merged into, if it was */
    Register hint;   /* a register, real or virtual, that it is copied to or from */
    Register assigned;
    uint32_t priority;
} Range;

/* Two registers that would save a move by being one. */
typedef struct {
    Register first, second;
    uint32_t benefit;
    uint32_t copy_weight; /* what they both lose, if the instruction is a copy and goes */
} Affinity;

typedef struct {
    Label block;
    Register reg;
} Reload;

typedef struct Spilling Spilling; /* see spilling.h */

/* In the table of registers, this place is taken at each call, in the stead of all it clobbers. */
enum { CALLS = NO_REGISTER };

typedef struct {
    MachineFunction *machine;
    Arena *arena;
    MachineGraph graph;
    VECTOR(Range) ranges; /* by register */
    Occupancy *occupancy; /* by chunk */
    VECTOR(Affinity) affinities;
    VECTOR(Reload) reloads;  /* of what is live where the runtime enters */
    VECTOR(Register) urgent; /* fragments and evicted ranges, which do not wait for their turn */
    Spilling *spilling;      /* null until a range is spilled */
} Allocator;

Allocator ehc_find_ranges(MachineFunction *machine, Arena *arena);
/* Rewrites the code, after which the ranges must be found again. */
void ehc_give_homes(Allocator *allocator);
SlotId ehc_home_of(MachineFunction *machine, Register reg); /* made when first asked for */
void ehc_coalesce(Allocator *allocator);
void ehc_hint_affinities(Allocator *allocator); /* those that were not coalesced */
void ehc_assign_registers(Allocator *allocator);
void ehc_hoist_edge_copies(const Allocator *allocator); /* once the registers are renamed */

static inline Range *range_of(const Allocator *allocator, Register reg)
{
    return &allocator->ranges.items[reg];
}

static inline Register leader_of(const Allocator *allocator, Register reg)
{
    Range *ranges = allocator->ranges.items;
    while (ranges[reg].leader != NO_REGISTER) {
        const Register above = ranges[reg].leader;
        if (ranges[above].leader != NO_REGISTER)
            ranges[reg].leader = ranges[above].leader;
        reg = above;
    }
    return reg;
}

/* An argument on the stack that is read no more than once may as well be read from there. */
static inline bool stays_home(const Allocator *allocator, Register reg)
{
    const MachineFunction *machine = allocator->machine;
    const SlotId home = machine->virtuals.items[reg].home;
    return home != NO_SLOT && machine->slots.items[home].size == 0 && machine->is_optimising &&
           range_of(allocator, reg)->weight <=
               2 * (uint64_t)machine->labels.items[ENTRY_BLOCK].frequency;
}

static inline void rename_operands(Instruction *instruction, const Register *names)
{
    instruction->result = names[instruction->result];
    instruction->left = names[instruction->left];
    instruction->right = names[instruction->right];
    instruction->memory.base = names[instruction->memory.base];
    instruction->memory.index = names[instruction->memory.index];
}

static inline bool is_tied(const Instruction *instruction)
{
    return has_trait(instruction, IS_TIED) && instruction->result != NO_REGISTER;
}

/* The encoder moves `left` to the result first. Unless it can swap the operands, the others must
 * survive that, and so stay live while the result is written. */
static inline bool needs_operands_late(const Instruction *instruction)
{
    return is_tied(instruction) && !has_trait(instruction, COMMUTES);
}

/* On x86 only four registers have a low byte. */
static inline bool needs_byte(const Instruction *instruction, Register reg)
{
    return (instruction->size == 1 && (instruction->result == reg || instruction->left == reg)) ||
           (instruction->right == reg && source_size(instruction) == 1);
}

static inline bool moves_with_slot(const Instruction *instruction, SlotId slot)
{
    return instruction->opcode == M_MOV && instruction->memory.anchor_kind == ANCHOR_SLOT &&
           instruction->memory.anchor == (uint32_t)slot;
}

#endif
