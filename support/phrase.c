/* Formatting into an arena: once to measure, and once to write. */
#include "support/phrase.h"

#include <stdio.h>

const char *ehc_phrase_from_list(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length <= 0)
        return "";
    char *phrase = NEW_UNSET(arena, char, (size_t)length + 1);
    (void)vsnprintf(phrase, (size_t)length + 1, format, arguments);
    return phrase;
}

const char *ehc_phrase(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *phrase = ehc_phrase_from_list(arena, format, arguments);
    va_end(arguments);
    return phrase;
}
