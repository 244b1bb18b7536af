/* Freeing a register for a fragment, by taking it from ranges of lower priority. Those then look
 * for another, or are spilled in turn. */
#include "codegen/machine/allocate/spilling.h"

void ehc_note_tenant(Allocator *allocator, Register reg)
{
    Spilling *spilling = allocator->spilling;
    FOR_EACH (const Chunk, chunk, &range_of(allocator, reg)->live) {
        uint32_t *first = &spilling->first_tenant[chunk->number];
        *first = PUSH(allocator->arena, &spilling->tenants, (Tenant){chunk->bits, reg, *first});
    }
}

#define FOR_EACH_TENANT(tenant, spilling, chunk)                                             \
    for (const Tenant *tenant = &(spilling)->tenants.items[(spilling)->first_tenant[chunk]]; \
         tenant->reg != NO_REGISTER; tenant = &(spilling)->tenants.items[tenant->next])

/* Raises the cost of each register to the priority of its tenants in a chunk. Where no range is to
 * blame for its being taken, an instruction names the register itself. */
static void add_costs(const Allocator *allocator, Chunk chunk, RegisterSet allowed, uint32_t *costs)
{
    Occupancy fixed = allocator->occupancy[chunk.number];
    FOR_EACH_TENANT (tenant, allocator->spilling, chunk.number) {
        if (!(tenant->bits & chunk.bits))
            continue;
        const Range *range = range_of(allocator, tenant->reg);
        costs[range->assigned] = MAX(costs[range->assigned], range->priority);
        fixed.taken[range->assigned] &= ~tenant->bits;
    }
    for (; allowed; allowed &= allowed - 1)
        if (fixed.taken[first_register(allowed)] & chunk.bits)
            costs[first_register(allowed)] = UINT32_MAX;
}

static void evict_from(Allocator *allocator, Chunk chunk, Register real)
{
    FOR_EACH_TENANT (tenant, allocator->spilling, chunk.number) {
        Range *range = range_of(allocator, tenant->reg);
        if (!(tenant->bits & chunk.bits) || range->assigned != real)
            continue;
        toggle(allocator->occupancy, real, range->live);
        range->assigned = NO_REGISTER;
        PUSH(allocator->arena, &allocator->urgent, tenant->reg);
    }
}

Register ehc_evict_for(Allocator *allocator, Register reg, RegisterSet allowed)
{
    const Range *range = range_of(allocator, reg);
    uint32_t costs[FIRST_VIRTUAL] = {0};
    FOR_EACH (const Chunk, chunk, &range->live)
        add_costs(allocator, *chunk, allowed, costs);
    Register cheapest = NO_REGISTER;
    costs[NO_REGISTER] = range->priority;
    for (; allowed; allowed &= allowed - 1)
        if (costs[first_register(allowed)] < costs[cheapest])
            cheapest = first_register(allowed);
    for (uint32_t i = 0; cheapest != NO_REGISTER && i < range->live.count; i++)
        evict_from(allocator, range->live.items[i], cheapest);
    return cheapest;
}
