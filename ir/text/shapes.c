/* Taking a line apart into its shape and its holes, eight bytes at a time. See patterns.h. */
#include "ir/text/patterns.h"

/* A line that is indented this far goes on with the last, as the `to label` of an invoke does. */
#define CONTINUATION "\n       "

static inline const char *scan_any_name(const Lexer *lexer, const char *first, Token *name)
{
    if (*first != '"')
        return scan_name(name, first);
    const char *close = memchr(first + 1, '"', (size_t)(lexer->end - first - 1));
    name->text = (Text){first + 1, close ? (size_t)(close - first - 1) : 0};
    name->is_number = false;
    return name->text.bytes + name->text.length + 1;
}

OFTEN const char *ehc_scan_local(Parser *parser, const char *first, LocalKey *key)
{
    Token name;
    const char *after = scan_any_name(&parser->lexer, first, &name);
    *key = ehc_local_key(parser, &name);
    return *key == NO_KEY ? NULL : after;
}

/* The words so far. It is apart from the Line so that it can stay in registers. */
typedef struct {
    uint64_t *end;
    uint64_t hash;
} Shape;

static inline void add_word(Shape *shape, uint64_t word)
{
    *shape->end++ = word;
    shape->hash = (shape->hash + word) * HASH_MULTIPLIER;
}

static inline const char *take_local(Parser *parser, const char *first, Hole *hole)
{
    LocalKey key;
    const char *after = ehc_scan_local(parser, first, &key);
    hole->name = key;
    hole->is_in_shape = key < parser->locals.count && parser->locals.items[key].is_type;
    return after;
}

RARE static const char *take_global(Parser *parser, const char *first, Hole *hole)
{
    Arena *scratch = scratch_of(&parser->draft);
    const ArenaMark mark = ehc_arena_mark(scratch);
    Token token;
    const char *after = scan_any_name(&parser->lexer, first, &token);
    const Text name = unescaped(token.text, scratch);
    hole->name = ehc_find_global(parser->module, name);
    hole->is_in_shape = text_starts_with(name, "llvm.");
    if (name.bytes != token.text.bytes)
        ehc_arena_release(scratch, mark);
    return hole->name == NO_GLOBAL ? NULL : after;
}

/* Marks each of '%', '@', '!', ';', the control characters and all beyond ASCII. To keep the tests
 * few it also marks "$&'<=>?". The marks after the first mean nothing. */
static inline uint64_t find_stops(uint64_t bytes)
{
    const uint64_t swapped = bytes ^ each_byte(' ' ^ '%'); /* now a space is just above them */
    const uint64_t is_low = ~(swapped + each_byte(0x80 - '%'));
    return (is_low | bytes_between(bytes, ';', '@') | bytes) & each_byte(0x80);
}

/* Adds the text up to the next stop and with it, and returns that; null if there is no room. */
static inline const char *take_stretch(const char *cursor, Shape *shape, const uint64_t *limit)
{
    for (; shape->end < limit; cursor += 8) {
        const uint64_t bytes = read_eight(cursor);
        const uint64_t stops = find_stops(bytes);
        add_word(shape, bytes & (stops ^ (stops - 1)));
        if (stops)
            return cursor + lowest_bit(stops) / 8;
    }
    return NULL;
}

/* Adds a stretch that ends just before `end`, as if the line did. */
static inline void add_last_stretch(Shape *shape, const char *first, const char *end)
{
    for (; end - first >= 8; first += 8)
        add_word(shape, read_eight(first));
    const uint32_t bits = 8 * (uint32_t)(end - first);
    add_word(shape, zero_extend(read_eight(first), bits) | (uint64_t)'\n' << bits);
}

/* Passes over each `, !name !0`, and returns where they end; null at any other form. */
static const char *skip_attachments(const Lexer *lexer, const char *cursor, Line *line)
{
    while (cursor[0] == ',' && cursor[1] == ' ' && cursor[2] == '!') {
        Token name, node;
        cursor = scan_name(&name, cursor + strlen(", !"));
        if (name.text.length == 0 || cursor[0] != ' ' || cursor[1] != '!')
            return NULL;
        if (text_is(name.text, "dbg"))
            line->debug_node = location_of(lexer, cursor + 1);
        cursor = scan_name(&node, cursor + strlen(" !"));
        if (!node.is_number)
            return NULL;
    }
    return cursor;
}

/* An instruction may go on in the next line, with a comma, a bracket or an attribute. */
static inline bool starts_afresh(const Lexer *lexer, const char *next)
{
    if (*next == '%' || is_digit(*next) || *next == '}')
        return true;
    const Word *word = known_word_at(lexer, next);
    if (word->meanings[MEANS_OPCODE] != NOT_MEANT || word->meanings[MEANS_KEYWORD] == WORD_TAIL)
        return true;
    Token label;
    return *next == '#' ? next[1] == 'd'
                        : *scan_any_name(lexer, next, &label) == ':' && label.text.length > 0;
}

static inline bool find_next(const Lexer *lexer, const char *after, Line *line)
{
    const bool is_indented = memcmp(after, "\n  ", strlen("\n  ")) == 0 && after[3] > ';';
    const bool is_named = memcmp(after, "\n  %", strlen("\n  %")) == 0;
    line->next = is_named || is_indented ? after + strlen("\n  ") : ehc_skip_blanks(lexer, after);
    return is_named || starts_afresh(lexer, line->next);
}

/* What is left of a stretch without the comment or the attachments at `stop`. Moves `stop` past the
 * latter, or makes it null. */
static inline const char *end_before(const Lexer *lexer, const char *first, const char **stop,
                                     Line *line)
{
    const char *end = *stop;
    while (end - first >= 8 && read_eight(end - 8) == each_byte(' '))
        end -= 8;
    while (end > first && end[-1] == ' ')
        end--;
    if (**stop == '!') {
        const bool is_attached = *stop - first >= 2 && end == *stop - 1 && end[-1] == ',';
        *stop = is_attached ? skip_attachments(lexer, --end, line) : NULL;
    }
    return end;
}

OFTEN bool ehc_scan_line(Parser *parser, const char *first, Line *line)
{
    Shape shape = {line->words, 0};
    Hole *hole = line->holes;
    const char *stop = NULL;
    line->debug_node = NO_LOCATION;
    for (;;) {
        const Shape before = shape;
        stop = first ? take_stretch(first, &shape, line->words + MOST_SHAPE_WORDS - 1) : NULL;
        if (!stop || *stop == '\0' || hole == line->holes + MOST_HOLES)
            return false;
        if (*stop == '%' || *stop == '@') {
            hole->location = location_of(&parser->lexer, stop);
            first = *stop == '%' ? take_local(parser, stop + 1, hole)
                                 : take_global(parser, stop + 1, hole);
            if (hole->is_in_shape)
                add_word(&shape, name_word(hole->name));
            hole++;
        } else if (*stop == '\n' && read_eight(stop) != read_eight(CONTINUATION)) {
            break;
        } else if (*stop == ';' || *stop == '!' || *stop == '\r') {
            shape = before;
            add_last_stretch(&shape, first, end_before(&parser->lexer, first, &stop, line));
            break;
        } else {
            first = stop + 1;
        }
    }
    line->word_count = (uint32_t)(shape.end - line->words);
    line->hash = shape.hash;
    line->hole_count = (uint32_t)(hole - line->holes);
    return stop && find_next(&parser->lexer, stop, line);
}
