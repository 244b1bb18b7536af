/* What the allocator needs only in a function that has too few registers. */
#ifndef EHC_CODEGEN_MACHINE_ALLOCATE_SPILLING_H
#define EHC_CODEGEN_MACHINE_ALLOCATE_SPILLING_H

#include "codegen/machine/allocate/allocator.h"

/* An instruction that names a register. */
typedef struct {
    uint32_t index;
    Label block;
} Mention;

typedef struct {
    const Mention *items; /* in the order of the code */
    uint32_t count;
} Mentions;

/* How much of a value's life a range covers, from the most to the least; see split.c. */
typedef enum { EXTENT_WHOLE, EXTENT_LOOP, EXTENT_REGION, EXTENT_RUN, EXTENT_INSTRUCTION } Extent;

typedef struct {
    Register whole;
    Extent extent;
    Mentions mentions;
} Fragment;

/* Loads and stores to be added: each is a pair_key of a position and a fragment. A load goes before
 * the instruction that reads there, and a store after the one that writes. */
typedef VECTOR(uint64_t) Transfers;

/* These are in lists, and name the next by its index, or 0. */
typedef struct {
    Mention mention;
    uint32_t next;
} ListedMention;

typedef struct {
    uint64_t bits;
    Register reg;
    uint32_t next;
} Tenant;

typedef struct {
    uint32_t begin, end; /* its instructions */
    bool is_unsuited;    /* it has a call, or lies in several parts */
    /* The jumps into it: each is a pair_key of a block's first jump and of that block's end. */
    VECTOR(uint64_t) entries;
} InnerLoop;

struct Spilling {
    Register first_fragment;
    VECTOR(Fragment) fragments;
    VECTOR(Register) sharers; /* the spilled registers whose homes may share their place */
    bool *keeps_home;         /* by whole register: its home must be right at all times */
    uint32_t *first_mention;  /* likewise */
    VECTOR(ListedMention) mentions;
    uint32_t *first_tenant; /* by chunk: the ranges that have had a register there */
    VECTOR(Tenant) tenants;
    InnerLoop *loops; /* by header; only at -O2 */
};

/* spill.c. The second leaves the fragments among the urgent ranges. */
void ehc_start_spilling(Allocator *allocator);
void ehc_spill(Allocator *allocator, Register reg);
/* For a register that is left in its home: uses that directly, or else makes a fragment. */
void ehc_spill_at(Allocator *allocator, Register reg, const Mention *mention);

/* split.c */
void ehc_find_inner_loops(Allocator *allocator);
void ehc_split(Allocator *allocator, Register reg, Mentions mentions);

/* fragments.c. The first gives some of the mentions of `reg` to a new register. */
void ehc_add_fragment(Allocator *allocator, Register reg, Extent extent, Mentions mentions);
Transfers ehc_list_transfers(const Allocator *allocator); /* by position */
bool ehc_is_live_at(const Range *range, uint32_t position);

/* evict.c. The second frees one of these registers for a range, if it may. */
void ehc_note_tenant(Allocator *allocator, Register reg);
Register ehc_evict_for(Allocator *allocator, Register reg, RegisterSet allowed);

/* spill_slots.c */
void ehc_share_spill_slots(const Allocator *allocator);

/* A register that is no fragment counts as one of itself, with no list of mentions. */
static inline Fragment fragment_of(const Allocator *allocator, Register reg)
{
    const Spilling *spilling = allocator->spilling;
    return spilling && reg >= spilling->first_fragment
               ? spilling->fragments.items[reg - spilling->first_fragment]
               : (Fragment){reg, EXTENT_WHOLE, {0}};
}

static inline Instruction *instruction_at(const Allocator *allocator, const Mention *mention)
{
    return &allocator->machine->code.items[mention->index];
}

static inline Label loop_around(const Allocator *allocator, Label block)
{
    return allocator->machine->labels.items[block].inner_loop;
}

#endif
