/* Merges registers that would save a move by being one, the most often run moves first.
 *
 *   next = i + 1          i = i + 1
 *   i = next */
#include "codegen/machine/allocate/allocator.h"
#include "support/sort.h"

/* A merge costs the length of both ranges. Once the budget is spent, only short ones are merged. */
enum { STEPS_PER_INSTRUCTION = 16, FREE_STEPS = 200000, ALWAYS_MERGED = 16 };

static bool overlap(Positions one, Positions other)
{
    for (uint32_t i = 0, j = 0; i < one.count && j < other.count;) {
        const uint32_t left = one.items[i].number;
        const uint32_t right = other.items[j].number;
        if (left == right && (one.items[i].bits & other.items[j].bits))
            return true;
        i += left <= right;
        j += right <= left;
    }
    return false;
}

static Positions unite(Arena *arena, Positions one, Positions other)
{
    Chunk *chunks = NEW_UNSET(arena, Chunk, one.count + other.count);
    uint32_t count = 0;
    for (uint32_t i = 0, j = 0; i < one.count || j < other.count; count++) {
        const uint32_t left = i < one.count ? one.items[i].number : UINT32_MAX;
        const uint32_t right = j < other.count ? other.items[j].number : UINT32_MAX;
        chunks[count] = (Chunk){0, MIN(left, right)};
        if (left <= right)
            chunks[count].bits |= one.items[i++].bits;
        if (right <= left)
            chunks[count].bits |= other.items[j++].bits;
    }
    return (Positions){chunks, count};
}

static void merge(Allocator *allocator, Register first, Register second)
{
    MachineFunction *machine = allocator->machine;
    Range *kept = range_of(allocator, first);
    Range *other = range_of(allocator, second);
    kept->live = unite(allocator->arena, kept->live, other->live);
    kept->length += other->length;
    kept->forbidden |= other->forbidden;
    kept->weight += other->weight;
    if (kept->hint == NO_REGISTER || (is_virtual(kept->hint) && other->hint != NO_REGISTER))
        kept->hint = other->hint;
    other->leader = first;

    /* A home must keep its one value for the handlers, so the merged register cannot use it. */
    Virtual *described = &machine->virtuals.items[first];
    described->size = MAX(described->size, register_size(machine, second));
    described->home = NO_SLOT;
}

static void leave_hint(Allocator *allocator, Register reg, Register partner)
{
    if (range_of(allocator, reg)->hint == NO_REGISTER)
        range_of(allocator, reg)->hint = partner;
}

void ehc_hint_affinities(Allocator *allocator)
{
    FOR_EACH (const Affinity, affinity, &allocator->affinities) {
        const Register first = leader_of(allocator, affinity->first);
        const Register second = leader_of(allocator, affinity->second);
        if (first != second) {
            leave_hint(allocator, first, second);
            leave_hint(allocator, second, first);
        } else {
            range_of(allocator, first)->weight -= affinity->copy_weight;
        }
    }
}

void ehc_coalesce(Allocator *allocator)
{
    const MachineFunction *machine = allocator->machine;
    const uint32_t count = allocator->affinities.count;
    uint64_t *order = NEW_UNSET(allocator->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = pair_key(~allocator->affinities.items[i].benefit, i);
    ehc_sort_keys(allocator->arena, order, count);

    int64_t steps_left = FREE_STEPS + (int64_t)machine->code.count * STEPS_PER_INSTRUCTION;
    for (uint32_t i = 0; i < count; i++) {
        const Affinity *affinity = &allocator->affinities.items[(uint32_t)order[i]];
        const Register first = leader_of(allocator, affinity->first);
        const Register second = leader_of(allocator, affinity->second);
        const Positions one = range_of(allocator, first)->live;
        const Positions other = range_of(allocator, second)->live;
        const uint32_t steps = one.count + other.count;
        if (first == second || stays_home(allocator, first) || stays_home(allocator, second) ||
            one.count == 0 || other.count == 0 || steps > MAX(steps_left, ALWAYS_MERGED))
            continue;
        steps_left -= steps;
        if (!overlap(one, other))
            merge(allocator, first, second);
    }
}
