/* Matching a word against a list of patterns. */
#include "support/text.h"

static bool matches(Text pattern, Text word)
{
    size_t i = 0;
    for (; i < pattern.length && pattern.bytes[i] != '*'; i++)
        if (i == word.length || (pattern.bytes[i] != word.bytes[i] && pattern.bytes[i] != '?'))
            return false;
    return i < pattern.length || i == word.length;
}

bool ehc_is_listed(const char *patterns, Text word)
{
    for (Text rest = text_of(patterns); rest.length > 0;)
        if (matches(take_field(&rest, ' '), word))
            return true;
    return false;
}
