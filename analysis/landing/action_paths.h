/* Lists of actions with their tails shared, so that equal lists are one object.
 *
 *   pad 1:  ~A                 1        2        3
 *   pad 2:  ~B, ~A             ~A  <──  ~B  <──  ~C
 *   pad 3:  ~C, ~B, ~A
 *
 * n nested scopes thus take n nodes, and two lists are compared by their addresses. */
#ifndef EHC_ANALYSIS_LANDING_ACTION_PATHS_H
#define EHC_ANALYSIS_LANDING_ACTION_PATHS_H

#include "analysis/landing/action_lists.h"

typedef struct ActionPath {
    Action first; /* never a chain */
    uint32_t length;
    uint32_t number;
    const struct ActionPath *rest;
    const struct ActionPath *leap; /* a tail further on, to find any tail in logarithmic time */
} ActionPath;

typedef struct {
    VECTOR(const ActionPath *) paths; /* by number */
    NameTable numbers;                /* the first action and the number of the rest */
    Map chains;                       /* link and number of what follows the chain -> number */
    Map of_call;                      /* function and call of llvm.eh.actions -> number */
} ActionPaths;

ActionPaths ehc_start_paths(Arena *arena);

/* The list that a call of llvm.eh.actions stands for. */
const ActionPath *ehc_read_path(ActionPaths *table, const Function *function, ValueId call);

/* The last `length` actions, or all if there are fewer. */
const ActionPath *ehc_path_tail(const ActionPath *path, uint32_t length);

const ActionPath *ehc_common_tail(const ActionPath *one, const ActionPath *other);

static inline const ActionPath *empty_path(const ActionPaths *table)
{
    return table->paths.items[0];
}

static inline Action last_action(const ActionPath *path)
{
    return ehc_path_tail(path, 1)->first;
}

#endif
