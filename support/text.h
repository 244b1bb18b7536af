/* A run of characters that someone else owns. It need not end in a zero byte. */
#ifndef EHC_SUPPORT_TEXT_H
#define EHC_SUPPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#else
#define PRINTF_LIKE(pattern, first)
#endif

typedef struct {
    const char *bytes;
    size_t length;
} Text;

/* The arguments of "%.*s". */
#define TEXT_ARGUMENTS(text) (int)(text).length, (text).bytes

static inline Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

static inline bool text_equals(Text left, Text right)
{
    return left.length == right.length &&
           (left.length == 0 || memcmp(left.bytes, right.bytes, left.length) == 0);
}

static inline bool text_is(Text text, const char *string)
{
    return text_equals(text, text_of(string));
}

/* Whether a byte is the last of an LF, a CRLF or a CR. The byte after it must be readable. */
static inline bool ends_line(const char *byte)
{
    return byte[0] == '\n' || (byte[0] == '\r' && byte[1] != '\n');
}

static inline bool text_starts_with(Text text, const char *prefix)
{
    const size_t length = strlen(prefix);
    return text.length >= length && text_is((Text){text.bytes, length}, prefix);
}

#endif
