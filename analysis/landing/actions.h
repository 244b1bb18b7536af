/* Mapping each landing pad to its *actions*: what the runtime must do there, innermost first.
 *
 *   pad:   landingpad cleanup catch @int
 *          call @drop(%b)                        cleanup, from %pad
 *          br %is.int, %on.int, %outer           catch @int, at %on.int
 *   outer: call @drop(%a)                        cleanup, from %outer
 *          resume
 *
 * The tables have one more rule: an exception that leaves a catch goes on with the actions that
 * follow its try. So the list of a pad inside a catch has two parts, the catch's *own* actions and
 * the *outer* ones, and the outer ones must be the tail of every list that has that catch. */
#ifndef EHC_ANALYSIS_LANDING_ACTIONS_H
#define EHC_ANALYSIS_LANDING_ACTIONS_H

#include "analysis/landing/classes.h"

typedef struct CatchBody CatchBody;
typedef struct Cleanup Cleanup;

/* Cleanups that follow one another, with no test or endcatch between them. */
typedef struct {
    const Cleanup *last;      /* null until the run has been measured */
    const Cleanup *following; /* the next one that has an effect */
    uint32_t length;          /* counting those that have an effect */
} Run;

/* The code from `start` up to `next`, or up to a resume. */
struct Cleanup {
    BlockId start, next;
    bool has_effect;  /* without one, it needs no handler */
    bool has_exit;    /* it can get to `next`, or to a resume */
    bool ends_catch;  /* it ends in an endcatch, as the exception leaves that catch */
    Name identity;    /* equal for cleanups that do the same */
    GlobalId finally; /* x64 SEH: all it does is to call this outlined __finally */
    BlockList pads;   /* that its invokes unwind to */
    Run run;          /* from this one on */
};

/* One of the two is set; or neither, where the exception leaves a catch. */
typedef struct {
    const Cleanup *cleanup;
    CatchBody *catch;
    bool is_run; /* it stands for the cleanup's whole run */
} Step;

typedef VECTOR(Step) StepList;

struct CatchBody {
    uint32_t number;
    BlockId start;
    GlobalId selector;
    ValueId object;                /* the slot that begincatch names, or NO_VALUE */
    BlockList continuations;       /* under SEH, just `start` */
    BlockList pads;                /* that its invokes unwind to */
    bool names_object, names_none; /* in some begincatch */
    bool has_tests;                /* its code asks which clause matched */
    bool can_match;                /* in some list, no earlier catch has its selector */
    bool has_outer;                /* a pad inside it shows what follows its try */
    StepList outer;
    enum { NESTING_UNSEEN, NESTING_UNDER_WAY, NESTING_KNOWN } nesting;
};

typedef struct {
    Classes classes;
    Cleanup **cleanups; /* by start */
    StepList *of_pad;   /* by block: the actions as the pad's own code shows them */
    VECTOR(CatchBody *) catches;
    Map catch_numbers;    /* start and selector -> index in `catches`, plus one */
    Map in_body;          /* the set of catch and block */
    NameTable identities; /* the code of each cleanup */
    uint32_t depth;       /* of the catches whose nesting is being explored */
    uint64_t step_count;  /* of all lists together, which is limited */
} ActionMap;

typedef struct {
    StepList own;
    StepList outer;
    bool is_open; /* it ends in a catch-all of its own, and says nothing of what lies outside */
} SplitActions;

/* Values must have been demoted. Fails, naming the block and the rule, on what no table can say. */
ActionMap *ehc_map_actions(Classes classes);

/* Completes a list with what pads inside its catches show, and parts it. `within` is the catch
 * that the list's pad lies in; for null, all the actions are its own. */
SplitActions ehc_split_actions(ActionMap *map, StepList steps, const CatchBody *within);

/* For the files of this folder. */
void ehc_count_step(ActionMap *map, BlockId block);
Cleanup *ehc_find_cleanup(ActionMap *map, BlockId start);
CatchBody *ehc_find_catch(ActionMap *map, BlockId start, GlobalId selector);
void ehc_extend_catch(ActionMap *map, CatchBody *body, BlockId from);

/* Refuses a block that cannot be part of a catch. */
void ehc_check_catch_block(const ActionMap *map, BlockId block);
_Noreturn void ehc_refuse_block(const Function *function, BlockId block, const char *rule);
_Noreturn void ehc_refuse_shape(const ActionMap *map, BlockId block, const char *rule);

static inline bool is_catch_all(Step step)
{
    return step.catch && step.catch->selector == NO_GLOBAL;
}

static inline bool ends_in_catch_all(StepList steps)
{
    return steps.count > 0 && is_catch_all(LAST(&steps));
}

static inline bool same_step(Step one, Step other)
{
    return one.cleanup && other.cleanup ? one.cleanup->identity == other.cleanup->identity
                                        : one.cleanup == other.cleanup && one.catch == other.catch;
}

#endif
