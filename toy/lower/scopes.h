/* The stack of scopes around the code being lowered, and the ways out of them.
 *
 * A scope can be left by reaching its end, by each kind of jump, and by unwinding. Each way is
 * built once, when the scope is closed, and leads on to the same way out of the scope around it.
 * So the IR grows with the source, however many jumps and calls cross however many scopes. */
#ifndef EHC_TOY_LOWER_SCOPES_H
#define EHC_TOY_LOWER_SCOPES_H

#include "toy/lower/lowering.h"

typedef enum {
    SCOPE_TARGET,  /* where jumps arrive: a function, a loop, or the block of a __try */
    SCOPE_HANDLER, /* the inside of a catch, or of a cleanup */

    /* These have pads. */
    SCOPE_TRY,      /* with catches, or with an __except */
    SCOPE_OBJECT,   /* the life of a local that needs destruction */
    SCOPE_PART,     /* the rest of making an object, after a part that needs destruction */
    SCOPE_FINALLY,  /* a __try with a __finally */
    SCOPE_NOEXCEPT, /* a function that terminates the program rather than throw */
} ScopeKind;

typedef enum { JUMP_RETURN, JUMP_BREAK, JUMP_CONTINUE, JUMP_LEAVE, JUMP_KINDS } Jump;

struct Scope {
    ScopeKind kind;
    Scope *parent;
    Scope *outer_try; /* the nearest SCOPE_TRY around it */
    bool has_cleanup; /* it, or one within `outer_try`, has work to do when unwound */
    size_t offset;    /* where its pad is said to be: where it opens, or at the word __finally */
    Label *targets[JUMP_KINDS]; /* of a SCOPE_TARGET; null for jumps that pass through */
    Label exits[JUMP_KINDS];    /* of the others: where a jump starts to leave them */

    Object object; /* of a SCOPE_OBJECT or SCOPE_PART */
    ehc_global finally;
    const ehc_catch *clauses; /* of a SCOPE_TRY */
    uint32_t clause_count;
    ehc_global *selectors; /* with landing pads: those of the clauses, once one is asked for */

    /* What the ExceptionForm keeps. */
    Label pad;            /* has a block only if something unwinds to it */
    ehc_value token;      /* the catchswitch of a try, or the catchpad of a handler */
    ehc_block *handlers;  /* by clause */
    ehc_value funclet;    /* the pad that calls in this scope name; inherited */
    ehc_value *catchpads; /* end pads: by clause */
    Label end_pad;        /* end pads: where unwinding leaves a handler */
    Label link; /* landing pads: its part of the chain that its pad and those within it join */
};

/* Everything that depends on how the IR spells exception handling. */
struct ExceptionForm {
    /* Where a call in the current scope unwinds to; zero for the caller. */
    ehc_block (*unwind_destination)(Body *body);

    /* Builds the pad of a scope that has just been closed, if it is unwound to. That of a try
     * dispatches to the handlers; any other calls ehc_toy_run_cleanup. */
    void (*build_pad)(Body *body, Scope *scope);

    /* Starts a handler of a try that has a pad. The current scope is the new SCOPE_HANDLER. */
    void (*enter_catch)(Body *body, const Scope *try_scope, uint32_t clause);

    /* Ends a handler, and goes on in the code around it. */
    void (*leave_catch)(Body *body, const Scope *handler);
};

const ExceptionForm *ehc_toy_funclet_form(void);
const ExceptionForm *ehc_toy_end_pad_form(void);
const ExceptionForm *ehc_toy_landing_pad_form(void);

static inline bool has_pad(const Scope *scope)
{
    return scope->kind >= SCOPE_TRY;
}

static inline bool is_unwound_to(const Scope *scope)
{
    return scope->pad.block.index != 0 || scope->link.block.index != 0;
}

/* Enters a scope made from the description. */
Scope *ehc_toy_enter_scope(Body *body, Scope description);
void ehc_toy_enter_object_scope(Body *body, const Variable *variable); /* if it needs one */
void ehc_toy_enter_part_scope(Body *body, Object part);                /* likewise */
void ehc_toy_enter_noexcept_scope(Body *body);

/* Closes every scope within `outer`. */
void ehc_toy_close_scopes(Body *body, const Scope *outer);

void ehc_toy_jump(Body *body, Jump jump);
bool ehc_toy_returns_at_once(const Body *body); /* no scope has anything to do on the way */

/* For the forms. */
void ehc_toy_set_scope(Body *body, Scope *scope);
void ehc_toy_use_personality(const Body *body);
void ehc_toy_add_handlers(const Body *body, Scope *try_scope);
void ehc_toy_return_from_catch(Body *body, const Scope *handler);
ehc_global ehc_toy_terminate_function(const Lowering *lowering);

/* What a scope does when it is left. That of a SCOPE_NOEXCEPT ends the block. */
void ehc_toy_run_cleanup(Body *body, const Scope *scope, bool is_abnormal);

#endif
