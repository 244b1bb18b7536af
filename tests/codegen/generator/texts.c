/* Strings of any length that last until the program is written, and text kept for its end. */
#include <stdlib.h>
#include <string.h>

#include "tests/codegen/generator/program.h"

static void add_text(Texts *texts, const char *string)
{
    if (texts->count == texts->capacity) {
        texts->capacity = 2 * texts->capacity + 64;
        const char **grown =
            (const char **)realloc((void *)texts->items, texts->capacity * sizeof *grown);
        if (!grown)
            abort();
        texts->items = grown;
    }
    texts->items[texts->count++] = string;
}

const char *text_of_list(Program *program, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *string = malloc(size);
    if (!string)
        abort();
    (void)vsnprintf(string, size, format, arguments);
    add_text(&program->strings, string);
    return string;
}

const char *text(Program *program, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *string = text_of_list(program, format, arguments);
    va_end(arguments);
    return string;
}

void put_at_end(Program *program, const char *string)
{
    add_text(&program->ending, string);
}

void put_at_end_once(Program *program, const char *string)
{
    for (size_t i = 0; i < program->ending.count; i++)
        if (strcmp(program->ending.items[i], string) == 0)
            return;
    put_at_end(program, string);
}

void free_texts(Program *program)
{
    for (size_t i = 0; i < program->strings.count; i++)
        free((void *)program->strings.items[i]);
    free((void *)program->strings.items);
    free((void *)program->ending.items);
}
