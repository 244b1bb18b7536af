/* A descriptor's name reads from the outside in:
 *
 *   .  PEA        PEB                V      error@ std@ @
 *      pointer to pointer to const   class  error in std */
#include "xdata/read/type_names.h"

enum { MOST_POINTERS = 16, MOST_NAMES = 16, REMEMBERED_NAMES = 10 };

typedef struct {
    const char *code, *spelling;
} Spelling;

static const Spelling fundamentals[] = {{"C", "signed char"},
                                        {"D", "char"},
                                        {"E", "unsigned char"},
                                        {"F", "short"},
                                        {"G", "unsigned short"},
                                        {"H", "int"},
                                        {"I", "unsigned int"},
                                        {"J", "long"},
                                        {"K", "unsigned long"},
                                        {"M", "float"},
                                        {"N", "double"},
                                        {"O", "long double"},
                                        {"X", "void"},
                                        {"_J", "long long"},
                                        {"_K", "unsigned long long"},
                                        {"_L", "__int128"},
                                        {"_M", "unsigned __int128"},
                                        {"_N", "bool"},
                                        {"_Q", "char8_t"},
                                        {"_S", "char16_t"},
                                        {"_U", "char32_t"},
                                        {"_W", "wchar_t"},
                                        {"$$T", "std::nullptr_t"},
                                        {0}};
static const Spelling tags[] = {
    {"T", "union "}, {"U", "struct "}, {"V", "class "}, {"W4", "enum "}, {0}};
static const Spelling qualifiers[] = {
    {"A", ""}, {"B", "const "}, {"C", "volatile "}, {"D", "const volatile "}, {0}};

static bool take(Text *rest, const char *prefix)
{
    if (!text_starts_with(*rest, prefix))
        return false;
    *rest = (Text){rest->bytes + strlen(prefix), rest->length - strlen(prefix)};
    return true;
}

static const char *take_one_of(Text *rest, const Spelling *choice)
{
    while (choice->code && !take(rest, choice->code))
        choice++;
    return choice->spelling;
}

/* Empty for any name but a plain one or an anonymous namespace. */
static Text take_name(Text *rest)
{
    const char *end = memchr(rest->bytes, '@', rest->length);
    if (!end)
        return text_of("");
    const Text name = {rest->bytes, (size_t)(end - rest->bytes)};
    *rest = (Text){end + 1, rest->length - name.length - 1};
    if (text_starts_with(name, "?"))
        return text_of(text_starts_with(name, "?A") ? "(anonymous namespace)" : "");
    return name;
}

/* The innermost name comes first, and a digit repeats an earlier one. */
static bool put_qualified_name(Buffer *out, Text *rest)
{
    Text names[MOST_NAMES];
    Text remembered[REMEMBERED_NAMES];
    size_t count = 0;
    size_t remembered_count = 0;
    while (!take(rest, "@")) {
        if (rest->length == 0 || count == MOST_NAMES)
            return false;
        const size_t digit = (size_t)(rest->bytes[0] - '0');
        const Text name = digit < remembered_count    ? remembered[digit]
                          : digit >= REMEMBERED_NAMES ? take_name(rest)
                                                      : text_of("");
        if (name.length == 0)
            return false;
        if (digit < REMEMBERED_NAMES)
            *rest = (Text){rest->bytes + 1, rest->length - 1};
        else if (remembered_count < REMEMBERED_NAMES)
            remembered[remembered_count++] = name;
        names[count++] = name;
    }
    for (size_t i = count; i > 0; i--)
        ehc_put_format(out, "%.*s%s", TEXT_ARGUMENTS(names[i - 1]), i > 1 ? "::" : "");
    return count > 0;
}

static bool put_base_type(Buffer *out, Text *rest)
{
    const char *tag = take_one_of(rest, tags);
    const char *spelling = tag ? tag : take_one_of(rest, fundamentals);
    if (!spelling)
        return false;
    ehc_put_string(out, spelling);
    return !tag || put_qualified_name(out, rest);
}

/* The letter repeats the pointer's own qualifiers, and E marks one of 64 bits. */
static bool take_pointer(Text *rest)
{
    if (!take(rest, "P") && !take(rest, "Q") && !take(rest, "R") && !take(rest, "S"))
        return false;
    take(rest, "E");
    return true;
}

Text ehc_demangle_type(Arena *arena, Text mangled)
{
    Text rest = mangled;
    if (!take(&rest, "."))
        return mangled;
    const char *levels[1 + MOST_POINTERS]; /* the qualifiers of each */
    size_t depth = 0;
    levels[0] = take(&rest, "?") ? take_one_of(&rest, qualifiers) : "";
    while (levels[depth] && depth < MOST_POINTERS && take_pointer(&rest))
        levels[++depth] = take_one_of(&rest, qualifiers);
    if (!levels[depth])
        return mangled;

    Buffer out = {.arena = arena};
    ehc_put_string(&out, levels[depth]);
    if (!put_base_type(&out, &rest) || rest.length > 0)
        return mangled;
    if (depth > 0)
        put_byte(&out, ' ');
    while (depth > 0)
        ehc_put_format(&out, "*%s", levels[--depth]);
    return buffer_text(&out);
}
