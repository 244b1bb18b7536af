/* Attempts, and the errors that end them. */
#include "support/context.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void ehc_context_init(Context *context, void (*report)(void *, const Diagnostic *), void *user)
{
    *context = (Context){.scratch = {.context = context, .is_reused = true},
                         .bodies = {.context = context, .is_reused = true},
                         .brief = {.context = context, .is_reused = true},
                         .report = report,
                         .user = user,
                         .allocate = malloc,
                         .reallocate = realloc};
}

void ehc_context_finish(Context *context)
{
    ehc_arena_free(&context->scratch);
    ehc_arena_free(&context->bodies);
    ehc_arena_free(&context->brief);
}

static bool run_until_failure(Context *context, void (*work)(void *), void *argument)
{
    if (setjmp(*context->recovery) != 0)
        return false;
    work(argument);
    return true;
}

bool ehc_attempt(Context *context, void (*work)(void *), void *argument)
{
    jmp_buf *const outer = context->recovery;
    const ArenaMark mark = ehc_arena_mark(&context->scratch);
    jmp_buf recovery;
    context->recovery = &recovery;
    const bool finished = run_until_failure(context, work, argument);
    ehc_arena_release(&context->scratch, mark);
    context->recovery = outer;
    return finished;
}

bool ehc_attempt_quietly(Context *context, void (*work)(void *), void *argument)
{
    void (*const report)(void *, const Diagnostic *) = context->report;
    context->report = NULL;
    const bool finished = ehc_attempt(context, work, argument);
    context->report = report;
    return finished;
}

Diagnostic ehc_locate(const Source *source, Location location)
{
    Diagnostic found = {.path = source ? source->path : NULL};
    if (!source || location == NO_LOCATION || location > source->text.length + 1)
        return found;
    const char *text = source->text.bytes;
    size_t start = 0;
    found.line = 1;
    for (size_t i = 0; i + 1 < location; i++) {
        if (ends_line(text + i)) {
            found.line++;
            start = i + 1;
        }
    }
    size_t end = start;
    while (end < source->text.length && text[end] != '\n' && text[end] != '\r')
        end++;
    found.column = (uint32_t)(location - start);
    found.source_line = (Text){text + start, end - start};
    return found;
}

void ehc_report_error(Context *context, Location location, const char *message)
{
    Diagnostic diagnostic = ehc_locate(context->source, location);
    diagnostic.message = message;
    context->last_error = location;
    if (context->report)
        context->report(context->user, &diagnostic);
}

void ehc_fail(Context *context, Location location, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    ehc_report_error(context, location, message);
    ehc_abandon(context);
}

void ehc_abandon(Context *context)
{
    assert(context->recovery);
    longjmp(*context->recovery, 1);
}

void ehc_fail_out_of_memory(Context *context)
{
    context->has_run_out = true;
    ehc_fail(context, NO_LOCATION, "out of memory");
}
