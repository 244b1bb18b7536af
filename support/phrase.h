/* Strings made as printf makes them, in an arena. */
#ifndef EHC_SUPPORT_PHRASE_H
#define EHC_SUPPORT_PHRASE_H

#include <stdarg.h>

#include "support/arena.h"
#include "support/text.h"

const char *ehc_phrase(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *ehc_phrase_from_list(Arena *arena, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);

/* The ending of a noun that follows `count`. */
static inline const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

#endif
