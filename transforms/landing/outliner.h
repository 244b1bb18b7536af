/* What outline-handlers shares with its two directors. */
#ifndef EHC_TRANSFORMS_LANDING_OUTLINER_H
#define EHC_TRANSFORMS_LANDING_OUTLINER_H

#include "analysis/landing/action_lists.h"
#include "analysis/landing/actions.h"
#include "transforms/clone.h"
#include "transforms/parent_frame.h"

typedef struct Handler Handler;

typedef struct {
    Function *parent;
    ActionMap *map;
    Escapes escapes;
    VECTOR(Handler *) handlers; /* in the order they are filled in: an owner before what it owns */
    Map cleanups;               /* identity -> function */
    Map links;                  /* start of a cleanup -> the chain of its run */
    Map catches;                /* owner and catch -> function */
} Outliner;

struct Handler {
    Outliner *outliner;
    Step step;
    const Handler *owner; /* the catch that its try is written in, or null for the parent */
    Function *function;
    Cloner *cloner;
    ValueId frame; /* the parent's */
};

/* Calls llvm.eh.actions with the actions of one of the parent's pads, as seen from inside a catch
 * or, for null, from the parent. Adds the places where control can go on in that function. */
ValueId ehc_emit_actions(const Builder *builder, Outliner *outliner, const Handler *within,
                         BlockId pad, BlockList *continuations);

extern const Director ehc_catch_director;
extern const Director ehc_cleanup_director;

#endif
