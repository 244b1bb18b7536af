/* Metadata is skipped, but for the module flags, the linker options and callbacks. parse_debug.c
 * comes back to the debug information. */
#include "ir/attributes.h"
#include "ir/text/parse.h"

/* Skips `!0`, `!{...}`, `!"text"` or `!DIThing(...)`. */
static void skip_node(Lexer *lexer)
{
    accept_word(lexer, WORD_DISTINCT);
    if (!at(lexer, TOKEN_METADATA))
        ehc_expected(lexer, "metadata");
    const bool is_bare = lexer->token.text.length == 0;
    const bool is_numbered = lexer->token.is_number;
    next_token(lexer);
    if (!is_numbered && !(is_bare && accept(lexer, TOKEN_STRING)))
        ehc_skip_brackets(lexer);
}

/* Returns where its node is. */
static Location parse_attachment(Parser *parser, Location user)
{
    Lexer *lexer = &parser->lexer;
    const bool is_debug = text_is(lexer->token.text, "dbg");
    next_token(lexer);
    const Location node = token_location(lexer);
    if (is_debug && user != NO_LOCATION)
        ehc_note_debug_use(parser, user);
    skip_node(lexer);
    return node;
}

Location ehc_parse_function_attachments(Parser *parser, Location function)
{
    Lexer *lexer = &parser->lexer;
    Location callbacks = NO_LOCATION;
    while (at(lexer, TOKEN_METADATA)) {
        const bool is_callback = text_is(lexer->token.text, "callback");
        const Location node = parse_attachment(parser, function);
        if (is_callback)
            callbacks = node;
    }
    return callbacks;
}

bool ehc_accept_comma(Parser *parser)
{
    if (at(&parser->lexer, ',') && parser->lexer.cursor[1] == '!')
        ehc_skip_plain_attachments(&parser->lexer);
    while (accept(&parser->lexer, ',')) {
        if (!at(&parser->lexer, TOKEN_METADATA))
            return true;
        parse_attachment(parser, parser->builder.location);
    }
    return false;
}

static bool is_far(const Parser *parser, uint64_t number)
{
    return number > parser->module->source.text.length / 8;
}

Location ehc_find_node(const Parser *parser, uint64_t number)
{
    return (Location)(is_far(parser, number) ? ehc_map_get(&parser->far_metadata, number)
                                             : dense_get(&parser->metadata, (uint32_t)number));
}

static void note_node(Parser *parser, uint64_t number)
{
    *(is_far(parser, number) ? ehc_map_slot(&parser->far_metadata, number)
                             : ehc_dense_slot(&parser->metadata, (uint32_t)number)) =
        (uint32_t)token_location(&parser->lexer);
}

void ehc_parse_metadata_definition(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const Token name = lexer->token;
    next_token(lexer);
    expect(lexer, '=');
    accept_word(lexer, WORD_DISTINCT);
    if (text_is(name.text, "llvm.module.flags"))
        parser->module_flags = token_location(lexer);
    else if (text_is(name.text, "llvm.linker.options"))
        parser->linker_options = token_location(lexer);
    else if (name.is_number)
        note_node(parser, name.number);
    skip_node(lexer);
}

Lexer ehc_lexer_at(const Parser *parser, Location location)
{
    Lexer lexer = parser->lexer;
    lexer.cursor = lexer.begin + location - 1;
    next_token(&lexer);
    return lexer;
}

/* A lexer at the first element of the tuple that starts at `location`. */
static Lexer open_tuple(const Parser *parser, Location location)
{
    Lexer lexer = ehc_lexer_at(parser, location);
    next_token(&lexer);
    expect(&lexer, '{');
    return lexer;
}

/* Reads `!0` or `!{...}`, and opens that tuple. */
static Lexer parse_tuple(Parser *parser, Lexer *lexer)
{
    Location location = NO_LOCATION;
    if (at(lexer, TOKEN_METADATA) && lexer->token.is_number)
        location = ehc_find_node(parser, lexer->token.number);
    else if (at(lexer, TOKEN_METADATA) && lexer->token.text.length == 0)
        location = token_location(lexer);
    if (location == NO_LOCATION)
        ehc_expected(lexer, "the number of a metadata tuple");
    skip_node(lexer);
    return open_tuple(parser, location);
}

static void read_each_tuple(Parser *parser, Location list, void (*read)(Parser *, Lexer *))
{
    if (list == NO_LOCATION)
        return;
    for (Lexer lexer = open_tuple(parser, list); !at(&lexer, '}'); accept(&lexer, ',')) {
        Lexer tuple = parse_tuple(parser, &lexer);
        read(parser, &tuple);
    }
}

static Text parse_metadata_string(Parser *parser, Lexer *lexer)
{
    if (!accept(lexer, TOKEN_METADATA) || !at(lexer, TOKEN_STRING))
        ehc_expected(lexer, "a metadata string");
    const Text text = token_string(lexer, parser->arena);
    next_token(lexer);
    return text;
}

/* !{i32 behaviour, !"name", value} */
static void read_module_flag(Parser *parser, Lexer *lexer)
{
    expect_meaning(lexer, MEANS_TYPE, "i32");
    expect_number(lexer);
    expect(lexer, ',');
    const Location location = (Location)(token_location(lexer) + 1);
    const Text name = parse_metadata_string(parser, lexer);
    expect(lexer, ',');
    next_token(lexer); /* the type of a number, or the ! of anything else */
    Module *module = parser->module;
    const Text value = lexer->token.text;
    const uint32_t number = lexer->token.is_number ? (uint32_t)lexer->token.number : 1;
    if (text_is(name, "eh-asynch"))
        module->catches_faults = number != 0;
    for (ModuleFlag flag = 0; flag < MODULE_FLAG_COUNT; flag++)
        if (text_is(name, ehc_module_flag_spellings[flag]))
            module->flags[flag] = number;
    module->refused_flags =
        ehc_add_attribute(module, module->refused_flags, ehc_classify_module_flag(name, value),
                          name, value, location);
}

static void read_linker_option(Parser *parser, Lexer *lexer)
{
    Module *module = parser->module;
    for (; !at(lexer, '}'); accept(lexer, ',')) {
        const Name option = ehc_intern(&module->names, parse_metadata_string(parser, lexer));
        PUSH(&module->arena, &module->linker_options, option);
    }
}

static uint32_t parse_argument_index(Lexer *lexer, const Signature *broker, bool may_be_unknown)
{
    expect_meaning(lexer, MEANS_TYPE, "i64");
    const Token token = lexer->token;
    const bool is_unknown = may_be_unknown && text_is(token.text, "-1");
    if (!at(lexer, TOKEN_INTEGER) ||
        !(is_unknown || (token.is_number && token.number < broker->count)))
        ehc_expected(lexer, "the index of one of the broker's parameters");
    next_token(lexer);
    expect(lexer, ',');
    return is_unknown ? UNKNOWN_ARGUMENT : (uint32_t)token.number;
}

/* !{i64 callee, i64 argument, ..., i1 passes_rest} */
static Callback read_callback(Module *module, Lexer *lexer, const Signature *broker)
{
    Callback callback = {.callee = parse_argument_index(lexer, broker, false)};
    VECTOR(uint32_t) arguments = {0};
    while (!text_is(lexer->token.text, "i1")) {
        const uint32_t index = parse_argument_index(lexer, broker, true);
        PUSH(&module->arena, &arguments, index);
    }
    next_token(lexer);
    callback.count = arguments.count;
    callback.arguments = arguments.items;
    callback.passes_rest = accept_word(lexer, WORD_TRUE);
    if (!callback.passes_rest)
        expect_word(lexer, WORD_FALSE);
    expect(lexer, '}');
    return callback;
}

static void read_callbacks(Parser *parser, const Broker *broker)
{
    Global *global = global_at(parser->module, broker->function);
    const Signature *signature = signature_at(parser->module, global->function.signature);
    Lexer node = ehc_lexer_at(parser, broker->node);
    for (Lexer list = parse_tuple(parser, &node); !at(&list, '}'); accept(&list, ',')) {
        Lexer tuple = parse_tuple(parser, &list);
        const Location location = token_location(&tuple);
        const Callback callback = read_callback(parser->module, &tuple, signature);
        if (!ehc_add_callback(parser->module, global, callback))
            ehc_fail(tuple.context, location, "this parameter already has a callback");
    }
}

void ehc_apply_metadata(Parser *parser)
{
    FOR_EACH (const Broker, broker, &parser->brokers)
        read_callbacks(parser, broker);
    read_each_tuple(parser, parser->module_flags, read_module_flag);
    read_each_tuple(parser, parser->linker_options, read_linker_option);
}
