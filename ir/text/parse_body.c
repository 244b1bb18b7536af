/* Reading a function's body: at once, or later from where it was passed over. */
#include "ir/text/parse.h"

enum { BYTES_PER_VALUE = 24, BYTES_PER_BLOCK = 128 }; /* of text, in most bodies at least */

static void parse_into_draft(Parser *parser, GlobalId id, const ArgumentName *arguments)
{
    Function *draft = &parser->draft;
    draft->global = id;
    ehc_start_body(draft);
    parser->builder = (Builder){.function = draft};
    parser->next_number = parser->ordered_keys.count = parser->mentioned_blocks.count = 0;
    PUSH(parser->arena, &parser->mentioned_blocks, NO_BLOCK);
    for (uint32_t i = 0; i < draft->argument_count; i++) {
        const ArgumentName name = arguments[i];
        const ValueId argument = (ValueId)(FIRST_ARGUMENT + i);
        const Location location =
            name.location ? name.location : global_at(parser->module, id)->location;
        value_at(draft, argument)->location = location;
        ehc_define_value(parser, name.location ? name.key : ehc_next_local_key(parser), argument,
                         location);
    }
    ehc_parse_blocks(parser);
    if (parser->skips_bodies && parser->labels.count == 0)
        return;
    const LocalKey *keys =
        DUPLICATE(parser->arena, parser->ordered_keys.items, parser->ordered_keys.count);
    PUSH(parser->arena, &parser->block_keys, (BlockKeys){id, keys});
}

/* Front ends start no other line with a closing brace. */
static void skip_body(Parser *parser, GlobalId id, const ArgumentName *arguments)
{
    Lexer *lexer = &parser->lexer;
    const char *end = lexer->token.start;
    do
        end = memchr(end + 1, '}', (size_t)(lexer->end - end));
    while (end && end[-1] != '\n');
    if (!end)
        ehc_expected(lexer, "a body");
    PUSH(parser->arena, &parser->skipped, (SkippedBody){id, lexer->token.start, end, arguments});
    lexer->cursor = end + 1;
    next_token(lexer);
}

void ehc_parse_body(Parser *parser, GlobalId id, GlobalId personality,
                    const ArgumentName *arguments)
{
    Function *function = NEW(&parser->module->arena, Function);
    *function = (Function){.module = parser->module, .global = id, .personality = personality};
    global_at(parser->module, id)->function.body = function;
    if (parser->skips_bodies) {
        skip_body(parser, id, arguments);
    } else {
        parser->draft.personality = personality;
        parse_into_draft(parser, id, arguments);
        *function = parser->draft;
        ehc_fit_body(function);
        expect(&parser->lexer, '}');
    }
}

void ehc_finish_body(Function *function)
{
    ehc_call_hooks(function);
    ehc_notice_outlining(function);
    function->is_simplified = function->module->flags[MODULE_IS_OPTIMISED];
}

Function *ehc_read_next_body(Parser *parser, Arena *arena)
{
    if (parser->bodies_read == parser->skipped.count) {
        ehc_check_all_declared(parser);
        return NULL;
    }
    const SkippedBody body = parser->skipped.items[parser->bodies_read++];
    Function *function = global_body(parser->module, body.function);
    Function *draft = &parser->draft;
    *draft = *function;
    draft->arena = arena;
    RESERVE(arena, &draft->values, (size_t)(body.end - body.begin) / BYTES_PER_VALUE + 1);
    RESERVE(arena, &draft->blocks, (size_t)(body.end - body.begin) / BYTES_PER_BLOCK + 1);
    parser->lexer.cursor = body.begin;
    next_token(&parser->lexer);
    parse_into_draft(parser, body.function, body.arguments);
    if (parser->lexer.token.start != body.end)
        ehc_expected(&parser->lexer, "more of the body");
    *function = *draft;
    ehc_resolve_labels(parser);
    ehc_apply_attributes(parser);
    if (!parser->module->flags[MODULE_WANTS_CODEVIEW]) /* nothing else would use it */
        parser->debug_uses.count = 0;
    ehc_apply_debug_information(parser);
    ehc_finish_body(function);
    return function;
}
