/* Interning lists of actions from their ends. */
#include "analysis/landing/action_paths.h"

#include "analysis/rejection.h"

enum { MOST_PATHS = 1000000 };

ActionPaths ehc_start_paths(Arena *arena)
{
    ActionPaths table = {.numbers.arena = arena, .chains.arena = arena, .of_call.arena = arena};
    ActionPath *empty = NEW(arena, ActionPath);
    empty->rest = empty->leap = empty;
    PUSH(arena, &table.paths, empty);
    return table;
}

/* The leap of a path that is put in front of `rest`. Leaps span 1, 3, 7, 15... actions: where the
 * next two have the same span, the new one covers both (skew-binary jump pointers). */
static const ActionPath *leap_before(const ActionPath *rest)
{
    const ActionPath *leap = rest->leap;
    return rest->length - leap->length == leap->length - leap->leap->length ? leap->leap : rest;
}

static const ActionPath *prepend(ActionPaths *table, const Function *function, ValueId call,
                                 Action first, const ActionPath *rest)
{
    const struct {
        Action first;
        uint32_t rest;
    } key = {first, rest->number};
    const uint32_t number =
        (uint32_t)ehc_intern(&table->numbers, (Text){(const char *)&key, sizeof key});
    if (number > MOST_PATHS)
        ehc_reject(function, call,
                   "the lists of actions in one function may have 1,000,000 different tails");
    if (number == table->paths.count) {
        ActionPath *path = NEW(table->chains.arena, ActionPath);
        *path = (ActionPath){first, rest->length + 1, number, rest, leap_before(rest)};
        PUSH(table->chains.arena, &table->paths, path);
    }
    return table->paths.items[number];
}

/* Puts the cleanups of a chain in front of `rest`. Pads share the ends of chains, so it stops at
 * the first link whose path is known. */
static const ActionPath *prepend_chain(ActionPaths *table, const Function *function, ValueId call,
                                       GlobalId link, const ActionPath *rest)
{
    Map *chains = &table->chains;
    GlobalList unseen = {0};
    const ActionPath *path = rest;
    while (link != NO_GLOBAL) {
        const uint32_t known = ehc_map_get(chains, pair_key((uint32_t)link, rest->number));
        if (known != 0) {
            path = table->paths.items[known];
            break;
        }
        PUSH(chains->arena, &unseen, link);
        link = ehc_read_link(function, call, link).next;
    }
    while (unseen.count > 0) {
        link = POP(&unseen);
        path = prepend(table, function, call, ehc_read_link(function, call, link).action, path);
        *ehc_map_slot(chains, pair_key((uint32_t)link, rest->number)) = path->number;
    }
    return path;
}

const ActionPath *ehc_read_path(ActionPaths *table, const Function *function, ValueId call)
{
    uint32_t *known = ehc_map_slot(&table->of_call, pair_key(function->global, call));
    if (*known != 0)
        return table->paths.items[*known];
    ActionList entries = ehc_read_entries(function, call);
    const ActionPath *path = empty_path(table);
    while (entries.count > 0) {
        const Action entry = POP(&entries);
        path = entry.kind == ACTION_CHAIN
                   ? prepend_chain(table, function, call, entry.handler, path)
                   : prepend(table, function, call, entry, path);
    }
    *known = path->number;
    return path;
}

const ActionPath *ehc_path_tail(const ActionPath *path, uint32_t length)
{
    while (path->length > length)
        path = path->leap->length >= length ? path->leap : path->rest;
    return path;
}

/* The longest tail that both have. Once they are cut to one length, their leaps go equally far. */
const ActionPath *ehc_common_tail(const ActionPath *one, const ActionPath *other)
{
    one = ehc_path_tail(one, other->length);
    other = ehc_path_tail(other, one->length);
    while (one != other) {
        const bool can_leap = one->leap != other->leap;
        one = can_leap ? one->leap : one->rest;
        other = can_leap ? other->leap : other->rest;
    }
    return one;
}
