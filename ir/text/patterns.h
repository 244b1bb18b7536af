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
    uint32_t name; /* a LocalKey or a GlobalId */
    Location location;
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

/* shapes.c. The first reads what follows a sigil, and returns its end; null if it is no name. The
 * second says whether the line is a plain one, which a pattern could stand for. */
const char *ehc_scan_local(Parser *parser, const char *first, LocalKey *key);
bool ehc_scan_line(Parser *parser, const char *first, Line *line);

/* How the parser stood before a line. */
typedef struct {
    ValueId first_value;
    uint32_t attribute_uses;
} LineStart;

/* patterns.c */
void ehc_start_patterns(Parser *parser);
const Pattern *ehc_find_pattern(const Parser *parser, const Line *line);
/* Says whether it could, and gives what ehc_parse_operation would. */
bool ehc_follow_pattern(Parser *parser, const Pattern *pattern, const Line *line, ValueId *result);
/* For a line that the parser has just read, and that has no pattern yet. */
void ehc_learn_pattern(Parser *parser, const Line *line, LineStart start, ValueId result);

#endif
