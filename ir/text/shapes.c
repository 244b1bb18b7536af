/* Taking a line apart into its shape and its holes, eight bytes at a time. See patterns.h. */
#include "ir/text/patterns.h"

/* A line that is indented this far goes on with the last, as the `to label` of an invoke does. */
#define CONTINUATION "\n       "

RARE LocalName ehc_scan_any_local(Parser *parser, const char *first)
{
    Token name;
    const char *end = scan_any_name(&parser->lexer, first, &name);
    return (LocalName){end, ehc_local_key(parser, &name)};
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
    const LocalName name = scan_local_name(parser, first);
    hole->name = name.key;
    hole->is_in_shape = name.key < parser->locals.count && parser->locals.items[name.key].is_type;
    return name.key == NO_KEY ? NULL : name.end;
}

RARE static const char *take_global(Parser *parser, const char *first, Hole *hole)
{
    Token token;
    const char *after = scan_any_name(&parser->lexer, first, &token);
    const Text name = unescaped(token.text, emptied(&parser->lexer.context->brief));
    hole->name = ehc_find_global(parser->module, name);
    hole->is_in_shape = text_starts_with(name, "llvm.");
    return hole->name == NO_GLOBAL ? NULL : after;
}

/* Marks each of '%', '@', '!', ';' and the control characters. To keep the tests few it also marks
 * "$&'<=>?" and some beyond ASCII. The marks after the first mean nothing. */
static inline uint64_t find_stops(uint64_t bytes)
{
    const uint64_t swapped = bytes ^ each_byte(' ' ^ '%'); /* now a space is just above them */
    const uint64_t is_between = (bytes + each_byte(0x80 - ';')) ^ (bytes + each_byte(0x7F - '@'));
    return ((swapped - each_byte('%')) | is_between) & each_byte(0x80);
}

/* Adds the text up to the next stop and with it, and returns that; null if there is no room. */
static inline const char *take_stretch(const char *cursor, Shape *shape, const uint64_t *limit)
{
    for (; shape->end < limit; cursor += 8) {
        const uint64_t bytes = read_eight(cursor);
        const uint64_t stops = find_stops(bytes);
        if (stops) {
            add_word(shape, bytes & (stops ^ (stops - 1)));
            return cursor + lowest_bit(stops) / 8;
        }
        add_word(shape, bytes);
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
            hole->sigil = stop;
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
