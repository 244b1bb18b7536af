/* From action lists to the state tree.
 *
 * Read from its outermost action inwards, each list is a path from the root, and lists that start
 * alike share their states. The catches of one try are one step of that path.
 *
 *   pad 1:  ~A                          ~A
 *   pad 2:  ~B, catch X, catch Y, ~A     └─ try { X, Y }
 *   pad 3:  catch X, catch Y, ~A             └─ ~B
 *
 * A handler shares its parent's frame, FuncInfo and IP map, which makes it a funclet in all but
 * name. So each step of the tree becomes a pad of the parent, with the handler's code behind it,
 * and one numbering and one code generator serve every form. The funclet keeps the handler's name.
 */
#ifndef EHC_TRANSFORMS_LANDING_ACTION_TREE_H
#define EHC_TRANSFORMS_LANDING_ACTION_TREE_H

#include "analysis/landing/action_paths.h"
#include "transforms/clone.h"
#include "transforms/funclets/parent_frame.h"

typedef struct Scope Scope;
typedef VECTOR(Scope *) ScopeList;

typedef struct {
    Function *parent;
    EscapedLocals escapes;
    ScopeList scopes; /* in the order they are filled in: an owner before what it owns */
    NameTable steps;  /* the bytes of a cleanup action, or of the catches of a try */
    ActionPaths paths;
    Map exits;         /* pad -> the next one out */
    Map try_starts;    /* the set of paths, by number, that start with the first catch of a try */
    Map noted;         /* the set of paths that have been searched for the starts of tries */
    ValueId code_slot; /* SEH: holds the latest exception code, if anything asks for it */
    uint64_t copied;   /* instructions, from all handlers */
} ActionTree;

/* The parent, or one copy of a handler. A handler at two places in the tree is copied twice. */
struct Scope {
    ActionTree *tree;
    Scope *owner;            /* the scope whose pads list this handler */
    const Function *source;  /* the parent or the handler */
    ValueId pad;             /* NO_VALUE for the parent */
    const ActionPath *outer; /* the actions that follow its try */
    BlockId exit;            /* the pad of the first of them, or NO_BLOCK */
    bool returns;            /* whether a `ret` has been met in its source */
    Cloner cloner;
    ValueId frame;    /* the parent's */
    Map children;     /* outer pad and step -> pad */
    Map surroundings; /* handler of a catch-all -> the pad around its try, plus one */
    Map followed;     /* pad around a list, and a tail of it -> the pad of that tail */
    Map destinations; /* landing pad of the source -> pad, plus one */
};

/* Whether a cleanup is a __finally that the front end outlined, `void (i8 abnormal, ptr frame)`.
 * Normal code calls it too, so it stays a function, and its pad calls it. */
bool ehc_is_finally(const Module *module, GlobalId handler);

/* Notes where the tries of a scope start. Where faults are caught, it also adds the pads that
 * llvm.seh.try.begin and its kin name, outermost first (see marked_scopes.c). */
void ehc_follow_markers(Scope *scope);

/* A scope with no pads yet. */
Scope ehc_start_scope(ActionTree *tree, const Function *source);

/* The pad that stands for a landing pad of the scope's source; NO_BLOCK unwinds to the caller. */
BlockId ehc_pad_for(Scope *scope, BlockId landing_pad);

/* The block of the parent that a label stands for, as seen from a scope. */
BlockId ehc_block_for_label(Scope *scope, GlobalId label, Location location);

#endif
