/* Reading attributes. Those that cannot change behaviour are skipped. A word that ehc does not know
 * ends the list, and so is refused by name; for those in quotes, see ir/attributes.h. */
#include "ir/attributes.h"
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

static bool at_in_memory(const Lexer *lexer)
{
    return at(lexer, TOKEN_STRING) && text_is(lexer->token.text, "in-memory");
}

bool ehc_skip_harmless_attribute(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    if (!means(lexer, MEANS_HARMLESS) && (!at(lexer, TOKEN_STRING) || at_in_memory(lexer)))
        return false;
    if (at_word(lexer, WORD_LOCAL_UNNAMED_ADDR)) /* no front end writes it, only the optimiser */
        parser->module->flags[MODULE_IS_OPTIMISED] = true;
    next_token(lexer);
    if (accept(lexer, '=') || at(lexer, '('))
        ehc_skip_value(lexer);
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
        if (!accept(lexer, '(')) { /* the old spelling again */
            parameter->pointee = ehc_pointee_of_last_type(parser);
            return;
        }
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
            parameter->in_register = true;
        else if (at_in_memory(lexer))
            parameter->in_memory = accept(lexer, TOKEN_STRING);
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

/* word, word=N, word(N), "key" or "key"="value" */
static void parse_kept_attribute(Parser *parser, AttributeGroup *group)
{
    Lexer *lexer = &parser->lexer;
    const Location location = token_location(lexer);
    const Text key = token_string(lexer, parser->arena);
    Text value = text_of("");
    next_token(lexer);
    const bool is_bracketed = accept(lexer, '(');
    if (is_bracketed || accept(lexer, '=')) {
        value = token_string(lexer, parser->arena);
        if (!accept(lexer, TOKEN_INTEGER))
            expect(lexer, TOKEN_STRING);
    }
    if (is_bracketed)
        expect(lexer, ')');
    group->kept = ehc_add_attribute(parser->module, group->kept,
                                    ehc_classify_attribute(parser->module->target, key, value), key,
                                    value, location);
}

static bool accept_attribute(Parser *parser, AttributeGroup *group)
{
    Lexer *lexer = &parser->lexer;
    if (accept_word(lexer, WORD_NOUNWIND))
        group->bits |= ATTRIBUTE_NOUNWIND;
    else if (accept_word(lexer, WORD_NORETURN))
        group->bits |= ATTRIBUTE_NORETURN;
    else if (accept_word(lexer, WORD_RETURNS_TWICE))
        group->bits |= ATTRIBUTE_RETURNS_TWICE;
    else if (means(lexer, MEANS_KEPT) || at(lexer, TOKEN_STRING))
        parse_kept_attribute(parser, group);
    else
        return ehc_skip_harmless_attribute(parser);
    return true;
}

/* Nearly every function names its processor and features, and they seldom matter. */
static const Attribute *digest_features(Module *module, const Attribute *list)
{
    const FeatureLevel level = ehc_feature_level(module, list);
    const Attribute *digested = NULL;
    module->has_other_features |= level != HAS_SSE2;
    for (const Attribute *each = list; each; each = each->next)
        if (each->kind != KEPT_FEATURES && each->kind != KEPT_PROCESSOR)
            digested = ehc_add_attribute(module, digested, each->kind,
                                         name_text(&module->names, each->key),
                                         name_text(&module->names, each->value), each->location);
    return !list || level == HAS_SSE2
               ? digested
               : ehc_add_attribute(module, digested, KEPT_FEATURES, text_of("target-features"),
                                   text_of(ehc_feature_level_spellings[level]), list->location);
}

/* Says whether there was any. */
static bool accept_attribute_list(Parser *parser, AttributeGroup *group)
{
    bool found = false;
    while (accept_attribute(parser, group))
        found = true;
    if (group->kept)
        group->kept = digest_features(parser->module, group->kept);
    return found;
}

bool ehc_accept_attributes(Parser *parser, GlobalId global, ValueId call)
{
    Lexer *lexer = &parser->lexer;
    AttributeUse use = {global, call, .group = NO_GROUP};
    if (at(lexer, TOKEN_HASH) && lexer->token.is_number) {
        use.group = (uint32_t)lexer->token.number;
        next_token(lexer);
    } else if (!accept_attribute_list(parser, &use.in_place)) {
        return false;
    }
    PUSH(parser->arena, &parser->attribute_uses, use);
    return true;
}

void ehc_parse_attribute_group(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const uint32_t number = (uint32_t)lexer->token.number;
    AttributeGroup group = {0};
    if (!lexer->token.is_number || !accept(lexer, TOKEN_HASH))
        ehc_expected(lexer, "a group such as #0");
    expect(lexer, '=');
    expect(lexer, '{');
    accept_attribute_list(parser, &group);
    if (at(lexer, TOKEN_WORD))
        FAIL_HERE(lexer, "%s", ehc_unknown_attribute_refusal(parser->arena, lexer->token.text));
    if (!accept(lexer, '}'))
        ehc_expected(lexer, "an attribute");
    *ehc_map_slot(&parser->group_numbers, number) = 1 + PUSH(parser->arena, &parser->groups, group);
}
