/* Reading the labels and lines of a body. Most need no lexer, so a plain pointer leads the way:
 * each function here takes the start of a token, and returns that of the next one to be read. */
#include "ir/text/patterns.h"

static inline const char *read_label(Parser *parser, const char *first)
{
    Lexer *lexer = &parser->lexer;
    const Location location = location_of(lexer, first);
    const LocalName label = scan_local_name(parser, first);
    if (label.key != NO_KEY && *label.end == ':') {
        ehc_define_block(parser, label.key, location);
        return ehc_skip_blanks(lexer, label.end + 1);
    }
    scan_at(lexer, first);
    const LocalKey key =
        at(lexer, TOKEN_LABEL) ? ehc_take_local_key(parser) : ehc_next_local_key(parser);
    ehc_define_block(parser, key, location);
    return lexer->token.start;
}

/* Takes `%name = `. The key is NO_KEY if the line starts otherwise. */
static inline const char *read_result_name(Parser *parser, const char *first, LocalKey *key)
{
    *key = NO_KEY;
    if (*first != '%')
        return first;
    const LocalName name = scan_local_name(parser, first + 1);
    *key = name.key;
    if (name.key != NO_KEY && memcmp(name.end, " = ", strlen(" = ")) == 0)
        return name.end + strlen(" = ");
    scan_at(&parser->lexer, first);
    *key = ehc_take_local_key(parser);
    expect(&parser->lexer, '=');
    return parser->lexer.token.start;
}

static ValueId parse_line(Parser *parser, const char *first, bool is_named)
{
    Lexer *lexer = &parser->lexer;
    scan_at(lexer, ehc_skip_blanks(lexer, first));
    if (is_named)
        return ehc_parse_operation(parser);
    if (at(lexer, TOKEN_LABEL) || at(lexer, '}'))
        FAIL_HERE(lexer, "the block before this has no terminator, such as br or ret");
    if (!at(lexer, TOKEN_HASH) || !text_starts_with(lexer->token.text, "dbg_"))
        return ehc_parse_operation(parser);
    ehc_parse_debug_record(parser);
    return NO_VALUE;
}

/* `line` is null unless a pattern may be learnt from it. */
RARE static ValueId parse_and_learn(Parser *parser, const char *first, bool is_named,
                                    const Line *line)
{
    const LineStart start = {(ValueId)parser->draft.values.count, parser->attribute_uses.count};
    const ValueId result = parse_line(parser, first, is_named);
    if (at(&parser->lexer, ',') && ehc_accept_comma(parser))
        ehc_expected(&parser->lexer, "metadata");
    if (line && parser->last_tail_call == NO_VALUE)
        ehc_learn_pattern(parser, line, start, result);
    return result;
}

/* A tail call under tailcc bears on how the `ret` after it is read. */
static inline const char *read_operation(Parser *parser, const char *first, bool is_named,
                                         Line *line, ValueId *result)
{
    const bool is_plain = parser->last_tail_call == NO_VALUE && ehc_scan_line(parser, first, line);
    const Pattern *pattern = is_plain ? ehc_find_pattern(parser, line) : NULL;
    *result = pattern ? ehc_follow_pattern(parser, pattern, line) : NO_VALUE;
    if (*result != NO_VALUE)
        return line->next;
    *result = parse_and_learn(parser, first, is_named, is_plain && !pattern ? line : NULL);
    return parser->lexer.token.start;
}

static inline const char *read_instruction(Parser *parser, const char *first, Line *line)
{
    const Function *draft = &parser->draft;
    const Location location = parser->builder.location = location_of(&parser->lexer, first);
    const ValueId first_value = (ValueId)draft->values.count;
    LocalKey key;
    ValueId result;
    const char *next = read_result_name(parser, first, &key);
    parser->is_unfinished = false;
    next = read_operation(parser, next, key != NO_KEY, line, &result);
    if (parser->is_unfinished)
        PUSH(parser->arena, &parser->unfinished,
             (ValueSpan){first_value, (ValueId)draft->values.count});
    if (result != NO_VALUE && type_of(draft, result) != TYPE_VOID)
        ehc_define_value(parser, key == NO_KEY ? ehc_next_local_key(parser) : key, result,
                         location);
    else if (key != NO_KEY)
        ehc_fail(parser->lexer.context, location, "this instruction has no value to name");
    return next;
}

static bool block_is_ended(const Parser *parser)
{
    const Value *last = terminator_of(&parser->draft, parser->builder.block);
    return opcode_has((Opcode)last->opcode, IS_TERMINATOR);
}

void ehc_parse_blocks(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    expect(lexer, '{');
    if (!parser->patterns)
        ehc_start_patterns(parser);
    parser->one = ehc_integer(&parser->draft, TYPE_I32, 1);
    parser->last_tail_call = NO_VALUE;
    const char *next = lexer->token.start;
    Line line;
    do {
        next = read_label(parser, next);
        do
            next = read_instruction(parser, next, &line);
        while (!block_is_ended(parser));
    } while (*next != '}');
    scan_at(lexer, next);
    parser->builder.location = NO_LOCATION;
    ehc_resolve_forward_uses(parser);
    ehc_check_dispatches(parser);
}
