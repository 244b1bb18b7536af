/* Reading a whole module: its target, then definitions of every kind in any order. */
#include "ir/text/parse.h"

static void parse_triple(Parser *parser)
{
    const Lexer *lexer = &parser->lexer;
    Module *module = parser->module;
    const Target target = ehc_target_of_triple(lexer->token.text);
    if (target == TARGET_UNSPECIFIED)
        FAIL_HERE(lexer,
                  "the triple \"%.*s\" is not supported; compile with "
                  "--target=x86_64-pc-windows-msvc or --target=i686-pc-windows-msvc",
                  TEXT_ARGUMENTS(lexer->token.text));
    if (parser->requested != TARGET_UNSPECIFIED && parser->requested != target)
        FAIL_HERE(lexer, "this triple contradicts the target, which needs IR for %s",
                  ehc_triple_of(parser->requested));
    if (module->target == TARGET_UNSPECIFIED)
        ehc_set_target(module, target);
    if (module->target != target)
        FAIL_HERE(lexer, "the triple must come once, before all definitions");
}

/* The layout usually comes before the triple, but means nothing without it. */
static void obey_layout(Parser *parser)
{
    if (parser->layout.token.text.length > 0)
        ehc_obey_layout(parser->module, &parser->layout);
    parser->layout = (Lexer){0};
}

static bool accept_heading(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    bool is_triple = false;
    const bool is_target = accept_word(lexer, WORD_TARGET);
    if (is_target) {
        is_triple = accept_word(lexer, WORD_TRIPLE);
        if (!is_triple)
            expect_word(lexer, WORD_DATALAYOUT);
    } else if (!accept_word(lexer, WORD_SOURCE_FILENAME)) {
        return false;
    }
    expect(lexer, '=');
    if (is_triple && at(lexer, TOKEN_STRING))
        parse_triple(parser);
    else if (is_target)
        parser->layout = *lexer;
    expect(lexer, TOKEN_STRING);
    return true;
}

static void parse_definition(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    if (accept_word(lexer, WORD_DEFINE))
        ehc_parse_function(parser, true);
    else if (accept_word(lexer, WORD_DECLARE))
        ehc_parse_function(parser, false);
    else if (at(lexer, TOKEN_GLOBAL))
        ehc_parse_variable_or_alias(parser);
    else if (at(lexer, TOKEN_LOCAL))
        ehc_parse_type_definition(parser);
    else if (at(lexer, TOKEN_COMDAT))
        ehc_parse_comdat_definition(parser);
    else if (at(lexer, TOKEN_METADATA))
        ehc_parse_metadata_definition(parser);
    else if (accept_word(lexer, WORD_ATTRIBUTES))
        ehc_parse_attribute_group(parser);
    else if (accept_word(lexer, WORD_MODULE))
        ehc_parse_module_assembly(parser);
    else if (at(lexer, '^')) /* a summary for link-time optimisation */
        ehc_skip_line(lexer);
    else
        ehc_expected(lexer, "IR, such as define or declare");
}

void ehc_check_all_declared(const Parser *parser)
{
    const Module *module = parser->module;
    FOR_EACH_GLOBAL (id, module)
        if (global_at(module, id)->kind == GLOBAL_UNDEFINED)
            ehc_fail(module->context, global_at(module, id)->location, "@%s is never declared",
                     global_name(module, id));
    for (ComdatId id = NO_COMDAT + 1; id < module->comdats.count; id++) {
        const Location use = (Location)dense_get(&parser->undeclared_comdats, id);
        if (use != NO_LOCATION)
            ehc_fail(module->context, use, "this comdat is never declared");
    }
}

static void parse_all(void *argument)
{
    Parser *parser = argument;
    Module *module = parser->module;
    if (module->source.text.length >= LOCATION_LIMIT)
        ehc_fail(module->context, NO_LOCATION, "the file is too large: the limit is 2 GiB");
    parser->lexer = ehc_start_lexer(module->context, parser->arena, module->source.text);
    parser->types_scanned = parser->lexer.begin;
    while (accept_heading(parser))
        continue;
    if (module->target == TARGET_UNSPECIFIED)
        ehc_set_target(module,
                       parser->requested == TARGET_UNSPECIFIED ? TARGET_X64 : parser->requested);
    for (obey_layout(parser); !at(&parser->lexer, TOKEN_END); obey_layout(parser))
        if (!accept_heading(parser))
            parse_definition(parser);
    ehc_check_all_declared(parser);
    ehc_apply_attributes(parser);
    ehc_resolve_labels(parser);
    ehc_apply_metadata(parser);
    if (parser->skips_bodies)
        return;
    ehc_apply_debug_information(parser);
    FOR_EACH_BODY (body, module)
        ehc_finish_body(body);
}

static Parser start_parser(Module *module, Source source, Target target, Arena *arena)
{
    const Map empty = {.arena = arena};
    module->source = source;
    module->context->source = &module->source;
    return (Parser){.module = module,
                    .requested = target,
                    .arena = arena,
                    .named_type_numbers.arena = arena,
                    .undeclared_comdats.arena = arena,
                    .local_names = &module->names,
                    .short_names = empty,
                    .group_numbers = empty,
                    .labels = empty,
                    .metadata.arena = arena,
                    .far_metadata = empty,
                    .files = empty,
                    .draft = {.module = module, .arena = &module->arena}};
}

Parser *ehc_skim_module(Module *module, Source source, Target target, Arena *arena)
{
    Parser *parser = NEW(arena, Parser);
    *parser = start_parser(module, source, target, arena);
    parser->skips_bodies = true;
    parser->local_names = DUPLICATE(arena, &(NameTable){.arena = arena}, 1);
    parse_all(parser);
    return parser;
}

void ehc_parse_module(Module *module, Source source, Target target)
{
    Context *context = module->context;
    Arena arena = {.context = context};
    Parser parser = start_parser(module, source, target, &arena);
    const bool finished = ehc_attempt(context, parse_all, &parser);
    if (!finished && module->target != TARGET_UNSPECIFIED && !context->has_run_out)
        ehc_report_other_refusals(module, &arena);
    ehc_arena_free(&arena);
    if (!finished)
        ehc_abandon(context);
}
