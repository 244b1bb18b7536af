/* The public interface: contexts, and the way of an error to the caller. */
#include <stdlib.h>

#include "api/entry.h"

static void forward_diagnostic(void *user, const Diagnostic *found)
{
    const LibraryContext *context = user;
    const ehc_diagnostic diagnostic = {found->path,
                                       found->line,
                                       found->column,
                                       found->source_line.bytes,
                                       found->source_line.length,
                                       found->message};
    /* The callback may use the module, so it must be broken by then. */
    if (context->entered)
        library_module(context->entered)->is_broken = true;
    if (context->callback)
        context->callback(context->user, &diagnostic);
}

LibraryContext *ehc_library_context(Context *context)
{
    return context->report == forward_diagnostic ? (LibraryContext *)context : NULL;
}

ehc_context *ehc_context_create(ehc_diagnostic_callback *callback, void *user)
{
    LibraryContext *made = malloc(sizeof *made);
    if (!made)
        return NULL;
    *made = (LibraryContext){.callback = callback, .user = user};
    ehc_context_init(&made->context, forward_diagnostic, made);
    return &made->context;
}

void ehc_context_destroy(ehc_context *context)
{
    if (context)
        ehc_context_finish(context);
    free(context);
}
