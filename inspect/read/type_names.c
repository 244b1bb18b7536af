/* A descriptor's name reads from the outside in:
 *
 *   .  PEA        PEB                V      error@ std@ @
 *      pointer to pointer to const   class  error in std
 *
 * A name may be that of a template, with types and numbers of its own: ?$array@H$02@ is
 * array<int, 3>. */
#include "inspect/read/type_names.h"

#include "support/phrase.h"
#include "inspect/read/decode.h"

enum { MOST_POINTERS = 16, MOST_NAMES = 16, REMEMBERED_NAMES = 10 };
enum { MOST_TEMPLATES = 12, LONGEST_NAME = 2048 };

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
static const Spelling pointers[] = {
    {"P", ""}, {"Q", "const "}, {"R", "volatile "}, {"S", "const volatile "}, {0}};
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

/* The letter gives the qualifiers of the pointer itself, and E marks one of 64 bits. */
static bool take_pointer(Text *rest, const char **own_qualifiers)
{
    const char *spelling = take_one_of(rest, pointers);
    if (!spelling)
        return false;
    if (*spelling)
        *own_qualifiers = spelling;
    take(rest, "E");
    return true;
}

/* A digit stands for 1 to 10. Any other number is hexadecimal, in the letters A to P, up to @. */
static bool put_number(Buffer *out, Text *rest)
{
    const char *sign = take(rest, "?") ? "-" : "";
    uint64_t value = 0;
    while (!take(rest, "@")) {
        if (rest->length == 0)
            return false;
        const char letter = rest->bytes[0];
        *rest = (Text){rest->bytes + 1, rest->length - 1};
        if (value == 0 && is_digit(letter)) {
            value = (uint64_t)(letter - '0') + 1;
            break;
        }
        if (letter < 'A' || letter > 'P' || value >> 60 != 0)
            return false;
        value = value << 4 | (uint64_t)(letter - 'A');
    }
    ehc_put_format(out, "%s%llu", sign, (unsigned long long)value);
    return true;
}

/* The type being read, in the descriptor or among the arguments of one template. */
typedef struct {
    Buffer text;
    uint32_t argument_count;
    const char *levels[1 + MOST_POINTERS]; /* the qualifiers of each */
    size_t pointer_count;
    bool is_in_name;
    Text names[MOST_NAMES]; /* the innermost first */
    size_t name_count;
    Text remembered[REMEMBERED_NAMES]; /* what a digit repeats; each template starts afresh */
    size_t remembered_count;
} Scope;

typedef struct {
    Text rest;
    Scope scopes[MOST_TEMPLATES + 1];
    Scope *top;
} Demangler;

static void end_type(Scope *scope)
{
    for (; scope->name_count > 0; scope->name_count--)
        ehc_put_format(&scope->text, "%.*s%s", TEXT_ARGUMENTS(scope->names[scope->name_count - 1]),
                       scope->name_count > 1 ? "::" : "");
    if (scope->pointer_count > 0)
        put_byte(&scope->text, ' ');
    while (scope->pointer_count > 0)
        ehc_put_format(&scope->text, "*%s", scope->levels[--scope->pointer_count]);
    if (LAST(&scope->text) == ' ')
        scope->text.count--;
    scope->is_in_name = false;
}

static bool begin_type(Scope *scope, Text *rest)
{
    const char **level = scope->levels;
    *level = take(rest, "?") || take(rest, "$$C") ? take_one_of(rest, qualifiers) : "";
    while (*level && scope->pointer_count < MOST_POINTERS && take_pointer(rest, level)) {
        level = &scope->levels[++scope->pointer_count];
        *level = take_one_of(rest, qualifiers);
    }
    const char *tag = take_one_of(rest, tags);
    const char *spelling = tag ? tag : take_one_of(rest, fundamentals);
    if (!*level || !spelling)
        return false;
    ehc_put_format(&scope->text, "%s%s", *level, spelling);
    scope->is_in_name = true;
    if (!tag)
        end_type(scope);
    return true;
}

/* The limit on length keeps repeated names from multiplying at each level. */
static bool add_name(Scope *scope, Text name, bool is_new)
{
    if (name.length == 0 || name.length > LONGEST_NAME || scope->name_count == MOST_NAMES)
        return false;
    if (is_new && scope->remembered_count < REMEMBERED_NAMES)
        scope->remembered[scope->remembered_count++] = name;
    scope->names[scope->name_count++] = name;
    return true;
}

static bool open_template(Demangler *demangler)
{
    const Text name = take_name(&demangler->rest);
    if (name.length == 0 || demangler->top == &demangler->scopes[MOST_TEMPLATES])
        return false;
    Scope *scope = ++demangler->top;
    *scope = (Scope){
        .text.arena = demangler->scopes->text.arena, .remembered = {name}, .remembered_count = 1};
    ehc_put_format(&scope->text, "%.*s<", TEXT_ARGUMENTS(name));
    return true;
}

static bool read_part_of_name(Demangler *demangler)
{
    Scope *scope = demangler->top;
    Text *rest = &demangler->rest;
    if (scope->name_count > 0 && take(rest, "@")) {
        end_type(scope);
        return true;
    }
    if (take(rest, "?$"))
        return open_template(demangler);
    const size_t digit = rest->length > 0 ? (size_t)(rest->bytes[0] - '0') : REMEMBERED_NAMES;
    if (digit >= REMEMBERED_NAMES)
        return add_name(scope, take_name(rest), true);
    *rest = (Text){rest->bytes + 1, rest->length - 1};
    return digit < scope->remembered_count && add_name(scope, scope->remembered[digit], false);
}

static bool read_argument(Demangler *demangler)
{
    Scope *scope = demangler->top;
    Text *rest = &demangler->rest;
    if (take(rest, "@")) {
        put_byte(&scope->text, '>');
        return add_name(--demangler->top, buffer_text(&scope->text), true);
    }
    if (take(rest, "$$V") || take(rest, "$S")) /* an empty pack */
        return true;
    if (scope->argument_count++ > 0)
        ehc_put_string(&scope->text, ", ");
    return scope->text.count <= LONGEST_NAME &&
           (take(rest, "$0") ? put_number(&scope->text, rest) : begin_type(scope, rest));
}

Text ehc_demangle_type(Arena *arena, Text mangled)
{
    Demangler demangler = {.rest = mangled, .scopes[0].text.arena = arena};
    Scope *outermost = demangler.top = demangler.scopes;
    bool is_readable = take(&demangler.rest, ".") && begin_type(outermost, &demangler.rest);
    while (is_readable && outermost->is_in_name)
        is_readable =
            demangler.top->is_in_name ? read_part_of_name(&demangler) : read_argument(&demangler);
    return is_readable && demangler.rest.length == 0 ? buffer_text(&outermost->text) : mangled;
}

Text ehc_type_of_descriptor_symbol(Arena *arena, Text symbol)
{
    Buffer name = {.arena = arena};
    if (text_starts_with(symbol, "??_R0") && symbol.length > strlen("??_R0@8")) {
        put_byte(&name, '.');
        ehc_put_bytes(&name, symbol.bytes + strlen("??_R0"), symbol.length - strlen("??_R0@8"));
    }
    return buffer_text(&name);
}

Text ehc_descriptor_name(const Binary *binary, Reference descriptor)
{
    return ehc_string_at(binary, moved(descriptor, descriptor_name_offset(binary->target)));
}

Text ehc_type_of_descriptor(const Binary *binary, Reference descriptor)
{
    if (is_null_address(descriptor))
        return text_of("...");
    const bool is_elsewhere = descriptor.symbol != NO_SYMBOL && !section_of(binary, descriptor);
    return ehc_demangle_type(binary->arena,
                             is_elsewhere
                                 ? ehc_type_of_descriptor_symbol(
                                       binary->arena, ehc_symbol_before(binary, descriptor)->name)
                                 : ehc_descriptor_name(binary, descriptor));
}

const char *ehc_describe_catch(Arena *arena, Text type, uint32_t adjectives)
{
    return ehc_phrase(arena, "catch (%s%s%.*s%s)", adjectives & ADJECTIVE_CONST ? "const " : "",
                      adjectives & ADJECTIVE_VOLATILE ? "volatile " : "", TEXT_ARGUMENTS(type),
                      adjectives & ADJECTIVE_REFERENCE ? " &" : "");
}
