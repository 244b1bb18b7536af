/* Reading a line by the pattern of an earlier one.
 *
 * Nine lines in ten repeat an earlier line but for their names. So the names are taken out, which
 * leaves the line's *shape*, with a *hole* for each:
 *
 *   %7 = load i32, ptr %p, align 4, !tbaa !9        shape: load i32, ptr %, align 4       hole: p
 *
 * The first line of a shape goes through the parser, and the values that it made are kept as a
 * *pattern*. A later line gets a copy of those values, with its own names filled in. Nothing here
 * knows the syntax of any instruction. */
#ifndef EHC_IR_TEXT_PATTERNS_H
#define EHC_IR_TEXT_PATTERNS_H

#include "ir/text/parse.h"

enum { MOST_HOLES = 16, MOST_SHAPE_WORDS = 96 };

typedef struct {
    const char *sigil;
    uint32_t name; /* a LocalKey or a GlobalId */
    bool is_in_shape;
} Hole;

typedef struct {
    /* The shape: each stretch of text starts a new word, and ends with its sigil. A name that bears
     * on how the line is read, that of a type or an intrinsic, follows in a word of its own. */
    uint64_t words[MOST_SHAPE_WORDS];
    uint32_t word_count;
    uint64_t hash;
    Hole holes[MOST_HOLES];
    uint32_t hole_count;
    Location debug_node; /* of its `!dbg` */
    const char *next;    /* the first token after the line */
} Line;

/* Such a word starts with a zero byte, as no text does. */
static inline uint64_t name_word(uint32_t name)
{
    return pair_key(name, 0);
}

static inline bool is_name_word(uint64_t word)
{
    return (word & 0xFF) == 0;
}

static inline const char *scan_any_name(const Lexer *lexer, const char *first, Token *name)
{
    if (*first != '"')
        return scan_name(name, first);
    const char *close = memchr(first + 1, '"', (size_t)(lexer->end - first - 1));
    name->text = (Text){first + 1, close ? (size_t)(close - first - 1) : 0};
    name->is_number = false;
    return name->text.bytes + name->text.length + 1;
}

/* A local's name, read without the lexer. */
typedef struct {
    const char *end;
    LocalKey key; /* NO_KEY if there was none */
} LocalName;

LocalName ehc_scan_any_local(Parser *parser, const char *first);

/* Most are short numbers. */
static inline LocalName scan_local_name(Parser *parser, const char *first)
{
    enum { FEW_DIGITS = 5 };
    uint32_t number = 0;
    const char *cursor = first;
    for (uint32_t digit;
         cursor < first + FEW_DIGITS && (digit = (uint8_t)*cursor - (uint32_t)'0') <= 9; cursor++)
        number = 10 * number + digit;
    if (cursor == first || ehc_is_name_character[(uint8_t)*cursor])
        return ehc_scan_any_local(parser, first);
    return (LocalName){cursor, key_of_number(number)};
}

/* shapes.c. Says whether the line is a plain one, which a pattern could stand for. */
bool ehc_scan_line(Parser *parser, const char *first, Line *line);

/* How the parser stood before a line. */
typedef struct {
    ValueId first_value;
    uint32_t attribute_uses;
} LineStart;

/* patterns.c */
void ehc_start_patterns(Parser *parser);
const Pattern *ehc_find_pattern(const Parser *parser, const Line *line);
/* Gives what ehc_parse_operation would, or NO_VALUE if the line needs that after all. */
ValueId ehc_follow_pattern(Parser *parser, const Pattern *pattern, const Line *line);
/* For a line that the parser has just read, and that has no pattern yet. */
void ehc_learn_pattern(Parser *parser, const Line *line, LineStart start, ValueId result);

#endif
