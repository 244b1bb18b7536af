/* Learning the pattern of a line from what the parser made of it, and following it. See patterns.h.
 *
 * A pattern is learnt only if each operand of the line's values, and each hole, can be accounted
 * for in one way alone. Any other line is left to the parser every time. */
#include "ir/text/patterns.h"

enum { MOST_VALUES = 24, MOST_OPERANDS = 64 };
enum { BYTES_PER_LIST = 512, FEWEST_LIST_BITS = 6, MOST_LIST_BITS = 14, LONGEST_SEARCH = 8 };
enum { MOST_PATTERNS = 2 << MOST_LIST_BITS };

/* A pattern names values, blocks and globals by their *places* in a table, made for each line. */
typedef uint8_t Place;
enum {
    PLACE_OF_NONE,
    PLACE_OF_ONE,
    FIRST_HOLE,
    FIRST_MADE = FIRST_HOLE + MOST_HOLES,
    NO_PLACE = FIRST_MADE + MOST_VALUES
};

typedef enum { HOLDS_VALUE, HOLDS_BLOCK, HOLDS_GLOBAL } HoleKind;

#define TYPE_OF_BLOCK TYPE_LIMIT

struct Pattern {
    const Pattern *next;
    const TypeId *holes;   /* that of a value; TYPE_OF_BLOCK; or void, for a type or a global */
    const Value *values;   /* an address has the place of its global */
    const Place *operands; /* of one value after another, each with its targets */
    const AttributeUse *attributes; /* of the last value, if it has any */
    uint8_t word_count, value_count, operand_count;
    Place result;
    bool shows_form;
    EhForm form;
    uint64_t words[];
};

void ehc_start_patterns(Parser *parser)
{
    const uint32_t bits = bit_length(parser->module->source.text.length / BYTES_PER_LIST);
    parser->pattern_bits = MIN(MAX(bits, FEWEST_LIST_BITS), MOST_LIST_BITS);
    parser->patterns = NEW_ARRAY(parser->arena, const Pattern *, (size_t)1 << parser->pattern_bits);
}

static inline const Pattern **list_for(const Parser *parser, const Line *line)
{
    return &parser->patterns[line->hash >> (64 - parser->pattern_bits)];
}

static inline bool has_shape(const Pattern *pattern, const Line *line)
{
    return pattern->word_count == line->word_count &&
           memcmp(pattern->words, line->words, line->word_count * sizeof *line->words) == 0;
}

OFTEN const Pattern *ehc_find_pattern(const Parser *parser, const Line *line)
{
    const Pattern *pattern = *list_for(parser, line);
    for (int i = 0; pattern && i < LONGEST_SEARCH; i++, pattern = pattern->next)
        if (has_shape(pattern, line))
            return pattern;
    return NULL;
}

/* The parser folds some operations on constants, so a name for a constant is left to it. */
static inline bool fill_holes(Parser *parser, const Pattern *pattern, const Line *line,
                              uint32_t *places)
{
    for (uint32_t i = 0; i < line->hole_count; i++) {
        const Hole *hole = &line->holes[i];
        const LocalKey key = (LocalKey)hole->name;
        const TypeId type = pattern->holes[i];
        if (type == TYPE_VOID) {
            places[i] = hole->name;
        } else if (type == TYPE_OF_BLOCK) {
            places[i] = ehc_use_block(parser, key, location_of(&parser->lexer, hole->sigil));
        } else if ((places[i] = settled_value(parser, key, type)) == NO_VALUE) {
            places[i] =
                ehc_use_unsettled(parser, key, type, location_of(&parser->lexer, hole->sigil));
            if (is_constant(&parser->draft, (ValueId)places[i]))
                return false;
        }
    }
    return true;
}

static inline void copy_values(Parser *parser, const Pattern *pattern, uint32_t *places)
{
    Function *draft = &parser->draft;
    ValueId *list = NEW_UNSET(draft->arena, ValueId, pattern->operand_count);
    RESERVE(draft->arena, &draft->values, pattern->value_count);
    const Place *operand = pattern->operands;
    const Builder builder = parser->builder;
    Value *values = draft->values.items;
    Block *block = block_at(draft, builder.block);
    ValueId id = (ValueId)draft->values.count;
    draft->values.count += pattern->value_count;
    uint32_t *made = places + FIRST_MADE;
    for (const Value *model = pattern->values; id < draft->values.count; model++, id++) {
        Value *value = &values[ *made++ = id];
        *value = *model;
        value->operands = list;
        uint32_t length = model->operand_count;
        if (model->block != NO_BLOCK) {
            length += model->target_count;
            value->location = builder.location;
            value->block = builder.block;
            value->previous = block->last;
            *(block->last ? &values[block->last].next : &block->first) = id;
            block->last = id;
        } else if (model->opcode == OP_ADDRESS) {
            value->address.global = (GlobalId)places[model->address.global];
        }
        for (; length > 0; length--)
            *list++ = (ValueId)places[*operand++];
    }
}

OFTEN ValueId ehc_follow_pattern(Parser *parser, const Pattern *pattern, const Line *line)
{
    uint32_t places[NO_PLACE];
    places[PLACE_OF_NONE] = NO_VALUE;
    places[PLACE_OF_ONE] = parser->one;
    if (pattern->shows_form)
        ehc_note_form(parser, pattern->form);
    if (!fill_holes(parser, pattern, line, places + FIRST_HOLE))
        return NO_VALUE;
    copy_values(parser, pattern, places);
    if (pattern->attributes) {
        AttributeUse use = *pattern->attributes;
        use.global = parser->draft.global;
        use.call = (ValueId)(parser->draft.values.count - 1);
        PUSH(parser->arena, &parser->attribute_uses, use);
    }
    if (line->debug_node != NO_LOCATION)
        ehc_note_debug_use(parser, parser->builder.location, line->debug_node);
    return (ValueId)places[pattern->result];
}

typedef struct {
    Parser *parser;
    const Line *line;
    TypeId holes[MOST_HOLES];
    bool is_explained[MOST_HOLES];
    ValueId made[MOST_VALUES];
    Value values[MOST_VALUES];
    Place operands[MOST_OPERANDS];
    uint32_t value_count, operand_count;
} Lesson;

static bool is_global(const Lesson *lesson, uint32_t hole)
{
    return *lesson->line->holes[hole].sigil == '@';
}

static bool hole_holds(const Lesson *lesson, uint32_t hole, HoleKind kind, uint32_t id)
{
    const uint32_t name = lesson->line->holes[hole].name;
    if (is_global(lesson, hole))
        return kind == HOLDS_GLOBAL && name == id;
    if (kind == HOLDS_GLOBAL || name >= lesson->parser->locals.count)
        return false;
    const Local *local = ehc_find_local(lesson->parser, (LocalKey)name);
    return local->value == id && local->is_block == (kind == HOLDS_BLOCK);
}

/* The one hole that holds a value, a block or a global; else NO_PLACE. */
static Place place_of_hole(Lesson *lesson, HoleKind kind, uint32_t id)
{
    Place found = NO_PLACE;
    for (uint32_t i = 0; i < lesson->line->hole_count; i++) {
        if (!hole_holds(lesson, i, kind, id))
            continue;
        if (found != NO_PLACE)
            return NO_PLACE;
        found = (Place)(FIRST_HOLE + i);
        lesson->is_explained[i] = true;
        if (kind != HOLDS_GLOBAL)
            lesson->holes[i] =
                kind == HOLDS_BLOCK ? TYPE_OF_BLOCK : type_of(&lesson->parser->draft, (ValueId)id);
    }
    return found;
}

static Place place_of_value(Lesson *lesson, ValueId id)
{
    if (id == NO_VALUE || id == lesson->parser->one)
        return id == NO_VALUE ? PLACE_OF_NONE : PLACE_OF_ONE;
    for (uint32_t i = 0; i < lesson->value_count; i++)
        if (lesson->made[i] == id)
            return (Place)(FIRST_MADE + i);
    return is_constant(&lesson->parser->draft, id) ? NO_PLACE
                                                   : place_of_hole(lesson, HOLDS_VALUE, id);
}

static bool add_operand(Lesson *lesson, Place place)
{
    if (place == NO_PLACE || lesson->operand_count == MOST_OPERANDS)
        return false;
    lesson->operands[lesson->operand_count++] = place;
    return true;
}

/* Some leave a note in the parser, or point to more than their operands. A constant expression may
 * become an instruction of the entry block, which has a location of its own. */
static bool can_copy(const Parser *parser, const Value *value)
{
    return value->opcode != OP_CATCHSWITCH && value->opcode != OP_RESUME &&
           value->opcode != OP_WIDE_INTEGER &&
           (value->block == NO_BLOCK || value->location == parser->builder.location);
}

static bool learn_value(Lesson *lesson, ValueId id)
{
    Value value = *value_at(&lesson->parser->draft, id);
    if (lesson->value_count == MOST_VALUES || !can_copy(lesson->parser, &value))
        return false;
    for (uint32_t i = 0; i < value.operand_count; i++)
        if (!add_operand(lesson, place_of_value(lesson, value.operands[i])))
            return false;
    for (uint32_t i = 0; value.block != NO_BLOCK && i < value.target_count; i++)
        if (!add_operand(lesson, place_of_hole(lesson, HOLDS_BLOCK, targets_of(&value)[i])))
            return false;
    if (value.opcode == OP_ADDRESS) {
        value.address.global = (GlobalId)place_of_hole(lesson, HOLDS_GLOBAL, value.address.global);
        if (value.address.global == (GlobalId)NO_PLACE)
            return false;
    }
    value.name = NO_NAME;
    value.next = NO_VALUE;
    lesson->made[lesson->value_count] = id;
    lesson->values[lesson->value_count++] = value;
    return true;
}

/* A hole that nothing was made from must have been a type. Inside a string, a sigil or a semicolon
 * does not mean what the shape takes it for. */
static bool is_understood(const Lesson *lesson)
{
    const Line *line = lesson->line;
    for (uint32_t i = 0; i < line->hole_count; i++)
        if (!lesson->is_explained[i] && (is_global(lesson, i) || !line->holes[i].is_in_shape))
            return false;
    bool is_in_string = false;
    const bool has_string = memchr(line->words, '"', line->word_count * sizeof *line->words);
    for (uint32_t i = 0; has_string && i < line->word_count; i++) {
        for (uint64_t bytes = is_name_word(line->words[i]) ? 0 : line->words[i]; bytes;
             bytes >>= 8) {
            const char character = (char)(bytes & 0xFF);
            if (is_in_string && (character == '%' || character == '@'))
                return false;
            is_in_string ^= character == '"';
        }
    }
    return !is_in_string;
}

static Pattern *keep_pattern(const Lesson *lesson, Place result, bool has_attributes)
{
    Parser *parser = lesson->parser;
    Arena *arena = parser->arena;
    const Line *line = lesson->line;
    const size_t size = line->word_count * sizeof *line->words;
    Pattern *pattern = ehc_allocate_zeroed(arena, 1, sizeof(Pattern) + size);
    memcpy(pattern->words, line->words, size);
    pattern->holes = DUPLICATE(arena, lesson->holes, line->hole_count);
    pattern->operands = DUPLICATE(arena, lesson->operands, lesson->operand_count);
    pattern->values = DUPLICATE(arena, lesson->values, lesson->value_count);
    if (has_attributes)
        pattern->attributes = DUPLICATE(arena, &LAST(&parser->attribute_uses), 1);
    pattern->word_count = (uint8_t)line->word_count;
    pattern->value_count = (uint8_t)lesson->value_count;
    pattern->operand_count = (uint8_t)lesson->operand_count;
    pattern->result = result;
    pattern->shows_form =
        lesson->value_count > 0 && lesson->values[lesson->value_count - 1].opcode >= OP_CATCHSWITCH;
    pattern->form = parser->draft.form;
    return pattern;
}

void ehc_learn_pattern(Parser *parser, const Line *line, LineStart start, ValueId result)
{
    const Function *draft = &parser->draft;
    const uint32_t attribute_count = parser->attribute_uses.count - start.attribute_uses;
    if (parser->lexer.token.start != line->next || parser->pattern_count == MOST_PATTERNS ||
        attribute_count > 1 ||
        (attribute_count == 1 && LAST(&parser->attribute_uses).call + 1 != draft->values.count))
        return;
    Lesson lesson; /* not cleared, since it is large */
    lesson.parser = parser;
    lesson.line = line;
    lesson.value_count = lesson.operand_count = 0;
    memset(lesson.holes, 0, sizeof lesson.holes);
    memset(lesson.is_explained, 0, sizeof lesson.is_explained);
    for (ValueId id = start.first_value; id < draft->values.count; id++)
        if (opcode_of(draft, id) != OP_ARGUMENT && !learn_value(&lesson, id)) /* no stand-in */
            return;
    const Place place = place_of_value(&lesson, result);
    if (result == NO_VALUE || place == NO_PLACE || !is_understood(&lesson))
        return;
    Pattern *pattern = keep_pattern(&lesson, place, attribute_count > 0);
    pattern->next = *list_for(parser, line);
    *list_for(parser, line) = pattern;
    parser->pattern_count++;
}
