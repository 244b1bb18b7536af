/* Finding the tries around a state. The runtime reads the whole try map at each throw, which would
 * make a trace through n tries cost n × n. So the map gets a tree of the ranges that its halves,
 * its quarters and so on cover, and a search enters only those that hold the state. */
#include "interp/trace/tracer.h"

/* Node n of the tree stands for some entries of the map, and nodes 2n and 2n + 1 for their halves.
 */
typedef struct {
    size_t node;
    uint32_t first, end;
} Part;

static Part half_of(Part part, bool is_second)
{
    const uint32_t middle = part.first + (part.end - part.first) / 2;
    return is_second ? (Part){2 * part.node + 1, middle, part.end}
                     : (Part){2 * part.node, part.first, middle};
}

static StateRange fill(StateRange *tree, Tries tries, Part part)
{
    if (part.end - part.first == 1) {
        const EhTry *entry = &tries.items[part.first];
        return tree[part.node] =
                   (StateRange){MIN(entry->low, entry->high), MAX(entry->high, entry->catch_high)};
    }
    const StateRange left = fill(tree, tries, half_of(part, false));
    const StateRange right = fill(tree, tries, half_of(part, true));
    return tree[part.node] = (StateRange){MIN(left.low, right.low), MAX(left.high, right.high)};
}

static const StateRange *tree_of(Tracer *tracer, Tries tries)
{
    uint32_t *number = ehc_map_slot(&tracer->try_tree_numbers, (uintptr_t)tries.items);
    if (*number == 0) {
        StateRange *tree = NEW_UNSET(tracer->arena, StateRange, 4 * (size_t)tries.count);
        fill(tree, tries, (Part){1, 0, tries.count});
        *number = 1 + PUSH(tracer->arena, &tracer->try_trees, tree);
    }
    return tracer->try_trees.items[*number - 1];
}

static void gather(Arena *arena, const StateRange *tree, Part part, StateId state, TryList *found)
{
    if (state < tree[part.node].low || state > tree[part.node].high)
        return;
    if (part.end - part.first == 1) {
        PUSH(arena, found, part.first);
        return;
    }
    gather(arena, tree, half_of(part, false), state, found);
    gather(arena, tree, half_of(part, true), state, found);
}

TryList ehc_tries_around(Tracer *tracer, Tries tries, StateId state)
{
    TryList found = {0};
    if (tries.count > 0)
        gather(scratch_arena(tracer->machine), tree_of(tracer, tries), (Part){1, 0, tries.count},
               state, &found);
    return found;
}
