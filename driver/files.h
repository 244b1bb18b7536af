/* Reading the input, and writing the output so that a failure damages nothing. */
#ifndef EHC_DRIVER_FILES_H
#define EHC_DRIVER_FILES_H

#include <stdio.h>

#include "support/buffer.h"
#include "support/context.h"

typedef struct {
    Source source;
    FILE *file;
    Text mapping; /* the file, if it is mapped; the source's text may come to lie elsewhere */
    char *copy;   /* the text, if it is not mapped */
} Input;

/* The input starts out zeroed, and must be closed whether or not reading succeeds. */
void ehc_read_input(Context *context, Input *input, const char *path);
void ehc_close_input(Input *input);

/* A file is written under another name, and renamed only once it is complete. */
void ehc_write_output(Context *context, const char *path, Text contents);

/* Writes to stdout or stderr, and flushes it. */
void ehc_write_now(Context *context, FILE *stream, Text text);

/* `extension` is in lower case. Windows ignores case in file names, and so does this. */
bool ehc_has_extension(const char *path, const char *extension);

static inline bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

#endif
