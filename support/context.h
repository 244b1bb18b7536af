/* The context: scratch memory and the way out when something is wrong.
 *
 * Work runs under ehc_attempt. Code that meets bad input, or runs out of memory, calls ehc_fail,
 * which reports one located error and returns from that attempt. Arenas own all memory, so nothing
 * leaks on the way. `assert` is for ehc's own bugs. */
#ifndef EHC_SUPPORT_CONTEXT_H
#define EHC_SUPPORT_CONTEXT_H

#include <setjmp.h>

#include "support/arena.h"
#include "support/bits.h"
#include "support/text.h"

/* A place in the source: its byte offset plus one. */
typedef enum { NO_LOCATION, LOCATION_LIMIT = INT32_MAX } Location;

typedef struct {
    const char *path;
    Text text; /* followed by SOURCE_PADDING zero bytes, so that a lexer can look ahead freely */
} Source;

enum { SOURCE_PADDING = 16 };

typedef struct {
    const char *path;      /* null if the error concerns no file */
    uint32_t line, column; /* from 1; 0 if it concerns no one place */
    Text source_line;
    const char *message;
} Diagnostic;

struct ehc_context {
    Arena bodies;         /* for a function that is forgotten or moved once it has been lowered */
    Arena brief;          /* for a step that repeats, and empties it each time */
    Arena scratch;        /* side tables; whoever starts a piece of work marks and releases it */
    const Source *source; /* what locations refer to; may be null */
    void (*report)(void *user, const Diagnostic *diagnostic);
    void *user;
    void *(*allocate)(size_t size);                 /* malloc, unless a test wants it to fail */
    void *(*reallocate)(void *memory, size_t size); /* realloc, likewise */
    jmp_buf *recovery;
    Location last_error;
    bool has_run_out; /* of memory, at any time */
};

void ehc_context_init(Context *context, void (*report)(void *, const Diagnostic *), void *user);
void ehc_context_finish(Context *context);

/* Runs work(argument) and says whether it got to its end. Releases the scratch memory it used. */
bool ehc_attempt(Context *context, void (*work)(void *argument), void *argument);
bool ehc_attempt_quietly(Context *context, void (*work)(void *argument), void *argument);

_Noreturn void ehc_fail(Context *context, Location location, const char *format, ...)
    PRINTF_LIKE(3, 4);
_Noreturn void ehc_fail_out_of_memory(Context *context);

/* Reports one of several errors, and goes on. ehc_abandon follows the last. */
void ehc_report_error(Context *context, Location location, const char *message);

/* Ends the current attempt for an error that an inner one has already reported. */
_Noreturn void ehc_abandon(Context *context);

/* The line and column of a location, in a diagnostic without a message. */
Diagnostic ehc_locate(const Source *source, Location location);

#endif
