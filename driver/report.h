/* Showing an error to the user. */
#ifndef EHC_DRIVER_REPORT_H
#define EHC_DRIVER_REPORT_H

#include "support/context.h"

/* A context's `report` callback, whose user data is the FILE to print to:
 *
 *     prog.ll:3:13: error: @g is not declared
 *       call void @g()
 *                 ^
 *
 * It allocates nothing, since the error may be that memory ran out. */
void ehc_print_diagnostic(void *stream, const Diagnostic *diagnostic);

#endif
