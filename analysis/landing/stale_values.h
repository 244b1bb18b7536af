/* The pad values that may belong to an earlier exception, or to none.
 *
 * A handler knows the selector of the exception that it runs for, and an __except block can ask
 * for the code of the latest. That serves for a value only until the next exception lands:
 *
 *   outer: %first = landingpad ...
 *          invoke @f() to next unwind inner
 *   inner: %second = landingpad ...          from here on %first is stale
 *
 * An *era* is a stretch of code with one such last exception. It is named by its first block. */
#ifndef EHC_ANALYSIS_LANDING_STALE_VALUES_H
#define EHC_ANALYSIS_LANDING_STALE_VALUES_H

#include "analysis/landing/classes.h"

/* A selector is known only inside its handler. A code can still be asked for in normal code. */
typedef enum { ERAS_OF_SELECTORS, ERAS_OF_CODES } EraRule;

typedef struct {
    const Classes *classes;
    EraRule rule;
    BlockId *eras;  /* by block */
    bool *is_mixed; /* by value: it is made from a stale one, or from one that no pad gave */
} Staleness;

Staleness ehc_find_stale_values(const Classes *classes, EraRule rule);

bool ehc_is_stale_in(const Staleness *staleness, ValueId id, BlockId block);

#endif
