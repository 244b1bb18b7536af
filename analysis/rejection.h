/* Errors that say where in the IR they are. */
#ifndef EHC_ANALYSIS_REJECTION_H
#define EHC_ANALYSIS_REJECTION_H

#include "ir/function.h"

/* Like FAIL_AT, but also names the instruction's block and function, for what a pass or the builder
 * has made may have no place in any source. */
_Noreturn void ehc_reject(const Function *function, ValueId instruction, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Fails at a global, with a message that goes on from its name: "@g " "is not defined". */
_Noreturn void ehc_reject_global(const Module *module, GlobalId global, const char *complaint);

#endif
