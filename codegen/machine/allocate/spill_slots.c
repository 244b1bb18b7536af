/* Spilled registers that are never live together share their place in the frame. Places are handed
 * out as registers are, a few in each round. */
#include "codegen/machine/allocate/spilling.h"
#include "support/sort.h"

/* A slot that is left after so many rounds keeps a place of its own. */
enum { MOST_ROUNDS = 16 };

/* The registers that fit none of the places stay in the list. Returns how many they are. */
static uint32_t fill_places(const Allocator *allocator, uint64_t *waiting, uint32_t count)
{
    MachineFunction *machine = allocator->machine;
    const ArenaMark mark = ehc_arena_mark(allocator->arena);
    Occupancy *occupancy = new_occupancy(allocator->arena, &machine->code);
    SlotId hosts[PLACE_COUNT] = {NO_SLOT};
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Register reg = (Register)(uint32_t)waiting[i];
        const Positions live = range_of(allocator, reg)->live;
        const SlotId home = machine->virtuals.items[reg].home;
        uint32_t place = 0;
        while (place < PLACE_COUNT && !is_free(occupancy, place, live))
            place++;
        if (place == PLACE_COUNT) {
            waiting[left++] = waiting[i];
            continue;
        }
        toggle(occupancy, place, live);
        machine->slots.items[home].host = hosts[place];
        hosts[place] = hosts[place] ? hosts[place] : home;
    }
    ehc_arena_release(allocator->arena, mark);
    return left;
}

/* The largest go first, so that a host has room for all its guests. */
void ehc_share_spill_slots(const Allocator *allocator)
{
    const Spilling *spilling = allocator->spilling;
    uint32_t count = spilling->sharers.count;
    uint64_t *waiting = NEW_UNSET(allocator->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const Register reg = spilling->sharers.items[i];
        waiting[i] = pair_key(UINT8_MAX - register_size(allocator->machine, reg), reg);
    }
    ehc_sort_keys(allocator->arena, waiting, count);
    for (int round = 0; round < MOST_ROUNDS && count > 1; round++)
        count = fill_places(allocator, waiting, count);
}
