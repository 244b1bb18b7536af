/* Reading attributes. Those that cannot change behaviour are skipped; a word that is not known to
 * be harmless ends the list, and so is refused by name. */
#include "ir/text/parse.h"

uint32_t ehc_parse_alignment(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    expect_word(lexer, WORD_ALIGN);
    accept(lexer, '=');
    const Location location = token_location(lexer);
    const uint64_t alignment = expect_number(lexer);
    if (!is_power_of_two(alignment))
        ehc_fail(lexer->context, location, "an alignment must be a power of two");
    return (uint32_t)MIN(alignment, 1U << 31);
}

bool ehc_skip_harmless_attribute(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    if (!means(lexer, MEANS_HARMLESS) && !at(lexer, TOKEN_STRING))
        return false;
    ehc_next_token(lexer);
    if (accept(lexer, '='))
        ehc_next_token(lexer);
    else if (at(lexer, '('))
        ehc_skip_brackets(lexer);
    return true;
}

static void parse_passing(Parser *parser, Parameter *parameter)
{
    Lexer *lexer = &parser->lexer;
    if (parameter->passing != PASS_PLAIN)
        FAIL_HERE(lexer, "this cannot be combined with %s",
                  ehc_passing_spellings[parameter->passing]);
    parameter->passing = (Passing)expect_meaning(lexer, MEANS_PASSING, "an attribute");
    if (parameter->passing == PASS_SRET && !at(lexer, '(')) {
        parameter->pointee = TYPE_I8; /* the old spelling; no convention depends on the type */
    } else if (parameter->passing != PASS_ZEROEXT && parameter->passing != PASS_SIGNEXT) {
        expect(lexer, '(');
        parameter->pointee = ehc_parse_sized_type(parser);
        expect(lexer, ')');
    }
}

void ehc_parse_parameter_attributes(Parser *parser, Parameter *parameter)
{
    Lexer *lexer = &parser->lexer;
    uint32_t alignment = 0;
    while (at(lexer, TOKEN_WORD) || at(lexer, TOKEN_STRING)) {
        if (at_word(lexer, WORD_ALIGN))
            alignment = ehc_parse_alignment(parser);
        else if (means(lexer, MEANS_PASSING))
            parse_passing(parser, parameter);
        else if (accept_word(lexer, WORD_INREG))
            parameter->in_register = 1;
        else if (!ehc_skip_harmless_attribute(parser))
            break;
    }
    if (parameter->passing != PASS_BYVAL)
        return;
    if (alignment > MAX_ALIGNMENT)
        FAIL_HERE(lexer, "a byval argument can be aligned to at most %d", MAX_ALIGNMENT);
    parameter->alignment = (uint16_t)alignment;
}

Convention ehc_parse_convention(Parser *parser)
{
    if (!means(&parser->lexer, MEANS_CONVENTION))
        return CONVENTION_C;
    return (Convention)expect_meaning(&parser->lexer, MEANS_CONVENTION, "a convention");
}

static bool accept_named_attribute(Parser *parser, uint8_t *attributes)
{
    Lexer *lexer = &parser->lexer;
    if (accept_word(lexer, WORD_NOUNWIND))
        *attributes |= ATTRIBUTE_NOUNWIND;
    else if (accept_word(lexer, WORD_NORETURN))
        *attributes |= ATTRIBUTE_NORETURN;
    else if (accept_word(lexer, WORD_RETURNS_TWICE))
        *attributes |= ATTRIBUTE_RETURNS_TWICE;
    else
        return ehc_skip_harmless_attribute(parser);
    return true;
}

bool ehc_accept_function_attribute(Parser *parser, GlobalId function, ValueId call,
                                   uint8_t *attributes)
{
    Lexer *lexer = &parser->lexer;
    if (!at(lexer, TOKEN_HASH) || !lexer->token.is_number)
        return accept_named_attribute(parser, attributes);
    PUSH(parser->arena, &parser->group_uses,
         (GroupUse){function, call, (uint32_t)lexer->token.number});
    ehc_next_token(lexer);
    return true;
}

void ehc_parse_attribute_group(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const uint32_t number = (uint32_t)lexer->token.number;
    uint8_t attributes = 0;
    if (!lexer->token.is_number || !accept(lexer, TOKEN_HASH))
        ehc_expected(lexer, "a group such as #0");
    expect(lexer, '=');
    expect(lexer, '{');
    while (!accept(lexer, '}'))
        if (!accept_named_attribute(parser, &attributes))
            ehc_expected(lexer, "an attribute");
    *ehc_map_slot(&parser->groups, number) = attributes;
}

/* As in LLVM, a group that is never defined is empty. */
void ehc_apply_attribute_groups(Parser *parser)
{
    FOR_EACH (const GroupUse, use, &parser->group_uses) {
        const uint8_t attributes = (uint8_t)ehc_map_get(&parser->groups, use->group);
        Global *global = global_at(parser->module, use->function);
        if (use->call == NO_VALUE)
            global->function.attributes |= attributes;
        else if (attributes != 0)
            value_at(global->function.body, use->call)->flags |= attributes;
    }
}
