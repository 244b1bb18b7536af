/* The pad values that may belong to an earlier exception.
 *
 * Outlining answers each selector test, and each request for an SEH code, for the exception that
 * landed last. That is right only while no other can have landed since the value was made:
 *
 *   outer: %first = landingpad ...
 *          invoke @f() to next unwind inner
 *   inner: %second = landingpad ...          from here on %first is stale
 *
 * An *era* is a stretch of code with one such last exception. It is named by its first block. */
#ifndef EHC_ANALYSIS_LANDING_STALE_VALUES_H
#define EHC_ANALYSIS_LANDING_STALE_VALUES_H

#include "analysis/landing/classes.h"

/* Normal code that shares blocks with a pad brings other values into its phis. It never gets as far
 * as a selector test with them, but may go on to read them as an exception's code. */
typedef enum { JUDGE_EXCEPTIONAL_EDGES, JUDGE_ALL_EDGES } EdgeRule;

typedef struct {
    const Classes *classes;
    BlockId *eras;  /* by block */
    bool *is_mixed; /* by value: it is made from a stale one, or from one that no pad gave */
} Staleness;

Staleness ehc_find_stale_values(const Classes *classes, EdgeRule rule);

/* Refuses a pad value that is stale in the block. */
void ehc_require_fresh(const Staleness *staleness, ValueId id, BlockId block);

/* Refuses a function that acts on a stale selector test. */
void ehc_require_fresh_tests(const Classes *classes);

#endif
