/* Wording the errors that the analyses find. */
#include "analysis/rejection.h"

#include <stdarg.h>
#include <stdio.h>

#include "ir/printer.h"

enum { MAX_CAUSE_LENGTH = 512 };

void ehc_reject(const Function *function, ValueId instruction, const char *format, ...)
{
    char cause[MAX_CAUSE_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    FAIL_AT(function, instruction, "%s (in block %s of @%s)", cause,
            ehc_describe_block(function, value_at(function, instruction)->block),
            global_name(function->module, function->global));
}

void ehc_reject_global(const Module *module, GlobalId global, const char *complaint)
{
    ehc_fail(module->context, global_at(module, global)->location, "@%s %s",
             global_name(module, global), complaint);
}
