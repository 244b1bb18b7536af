/* What a function holds, of the things that only some passes care about. One walk finds them all,
 * so that those passes need not each look through a function that has nothing for them. */
#ifndef EHC_ANALYSIS_CONTENTS_H
#define EHC_ANALYSIS_CONTENTS_H

#include "ir/function.h"

typedef enum {
    HOLDS_PAD = 1 << 0,
    HOLDS_LATE_ALLOCA = 1 << 1, /* outside the entry block */
    HOLDS_VECTOR = 1 << 2,
    HOLDS_INTRINSIC = 1 << 3,       /* one that may need expanding, an atomic operation or frem */
    HOLDS_HARD_ARITHMETIC = 1 << 4, /* on integers wider than a word, or between those and floats */
    HOLDS_SETJMP = 1 << 5,
    HOLDS_CODE = 1 << 6 /* always, so that 0 can mean "not known" */
} Contents;

/* It may count what has been removed. */
unsigned ehc_find_contents(const Function *function);

#endif
