/* What the interpreter tells the tracer. Only the first needs the run to have one.
 *
 * With all but the first, the dispatch on top announces what the IR's edges make it do next, and
 * the tracer holds that against the tables. */
#ifndef EHC_INTERP_TRACE_HOOKS_H
#define EHC_INTERP_TRACE_HOOKS_H

#include "interp/exceptions.h"

typedef enum {
    MOVE_FILTER,    /* calls a filter */
    MOVE_CHOOSE,    /* ends the search at a handler */
    MOVE_CLEANUP,   /* calls a cleanup */
    MOVE_ENTER,     /* ends the unwind in that handler */
    MOVE_LAND,      /* ends the unwind of a longjmp */
    MOVE_TERMINATE, /* gives up the search */
    MOVE_ABORT      /* only tables make this one: they cannot be followed */
} MoveKind;

void ehc_trace_instruction(Machine *machine); /* the activation on top is about to run one */
void ehc_trace_destruction(Machine *machine, const Exception *exception);

/* The move concerns the activation at the dispatch's cursor. The last three have no action. */
void ehc_trace_move(Machine *machine, MoveKind kind, const Action *action);
void ehc_trace_verdict(Machine *machine, int64_t verdict);
void ehc_trace_continuation(Machine *machine);

/* interpreter.c: runs a module whose intrinsics have been expanded. The tracer may be null. */
int ehc_run_machine(Module *module, RunOptions options, Tracer *tracer);

#endif
