/* Hands out real registers, first to the ranges that are used most for their length.
 *
 * A range can take any register that is free at all its positions. Calls take the registers that
 * they clobber, which steers a range that crosses one to a preserved register. */
#include <assert.h>

#include "codegen/machine/allocate/spilling.h"
#include "support/sort.h"

enum { LENGTH_BIAS = 32, DENSITY_SCALE = 256 };
enum { SHORT_RANGE = 8 }; /* spilling one would free next to nothing, so these go first, unsorted */

static inline RegisterSet allowed_for(const Allocator *allocator, Register reg)
{
    const MachineFunction *machine = allocator->machine;
    const Range *range = range_of(allocator, reg);
    const bool crosses_call = !is_free(allocator->occupancy, CALLS, range->live);
    return machine->usable & registers_in((RegisterClass)machine->virtuals.items[reg].class) &
           ~range->forbidden & ~(crosses_call ? machine->processor->clobbered : 0);
}

static inline Register first_free(const Allocator *allocator, const Range *range, RegisterSet set)
{
    for (; set; set &= set - 1)
        if (is_free(allocator->occupancy, first_register(set), range->live))
            return first_register(set);
    return NO_REGISTER;
}

/* The hint, else one that need not be saved, else any. */
static inline Register choose(const Allocator *allocator, const Range *range, RegisterSet allowed)
{
    const Register hint = is_virtual(range->hint)
                              ? range_of(allocator, leader_of(allocator, range->hint))->assigned
                              : range->hint;
    if ((allowed & set_of(hint)) && is_free(allocator->occupancy, hint, range->live))
        return hint;
    const RegisterSet unsaved = allowed & allocator->machine->processor->clobbered;
    const Register found = first_free(allocator, range, unsaved);
    return found ? found : first_free(allocator, range, allowed & ~unsaved);
}

static inline void give(Allocator *allocator, Register reg, Register real)
{
    Range *range = range_of(allocator, reg);
    range->assigned = real;
    toggle(allocator->occupancy, real, range->live);
    if (allocator->spilling)
        ehc_note_tenant(allocator, reg);
}

static uint32_t density_of(const Range *range)
{
    const uint64_t density = range->weight * DENSITY_SCALE / (range->length + LENGTH_BIAS);
    return (uint32_t)MIN(MAX(density, 1), UINT32_MAX - 2);
}

/* A fragment for one instruction must get a register, and no instruction needs more than exist.
 * Any other range may evict only when it is new, so that evictions come to an end. */
static void assign_urgent(Allocator *allocator, Register reg)
{
    Range *range = range_of(allocator, reg);
    const bool must_get_one = fragment_of(allocator, reg).extent == EXTENT_INSTRUCTION;
    const bool may_evict = must_get_one || range->priority == 0;
    range->priority = must_get_one ? UINT32_MAX - (range->forbidden == 0) : density_of(range);
    const RegisterSet allowed = allowed_for(allocator, reg);
    Register real = choose(allocator, range, allowed);
    if (real == NO_REGISTER && may_evict)
        real = ehc_evict_for(allocator, reg, allowed);
    assert(real != NO_REGISTER || !must_get_one);
    if (real != NO_REGISTER)
        give(allocator, reg, real);
    else
        ehc_spill(allocator, reg);
}

RARE static void spill_whole(Allocator *allocator, Register reg)
{
    if (!allocator->spilling)
        ehc_start_spilling(allocator);
    ehc_spill(allocator, reg);
    while (allocator->urgent.count > 0)
        assign_urgent(allocator, POP(&allocator->urgent));
}

static inline void assign(Allocator *allocator, Register reg)
{
    const Range *range = range_of(allocator, reg);
    const Register real = range->live.count > 0 && !stays_home(allocator, reg)
                              ? choose(allocator, range, allowed_for(allocator, reg))
                              : NO_REGISTER;
    if (real != NO_REGISTER)
        give(allocator, reg, real);
    else
        spill_whole(allocator, reg);
}

void ehc_assign_registers(Allocator *allocator)
{
    const uint32_t limit = allocator->ranges.count;
    uint64_t *order = NEW_UNSET(allocator->arena, uint64_t, limit);
    uint32_t count = 0;
    for (Register reg = FIRST_VIRTUAL; reg < limit; reg++) {
        Range *range = range_of(allocator, reg);
        if (range->leader != NO_REGISTER ||
            (range->live.count == 0 && !allocator->machine->virtuals.items[reg].is_untraced))
            continue;
        range->priority = density_of(range);
        if (range->length <= SHORT_RANGE)
            assign(allocator, reg);
        else
            order[count++] = pair_key(~range->priority, (uint32_t)reg);
    }
    ehc_sort_keys(allocator->arena, order, count);
    for (uint32_t i = 0; i < count; i++)
        assign(allocator, (Register)(uint32_t)order[i]);
}
