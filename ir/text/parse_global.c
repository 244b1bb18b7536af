/* Reading functions, variables, aliases and COMDATs. */
#include "ir/text/parse.h"

typedef VECTOR(ArgumentName) ArgumentNames;

static ComdatId mention_comdat(Parser *parser, Name name)
{
    ComdatId id = ehc_find_comdat(parser->module, name);
    if (id == NO_COMDAT) {
        id = ehc_add_comdat(parser->module, name);
        *ehc_dense_slot(&parser->undeclared_comdats, id) = (uint32_t)token_location(&parser->lexer);
    }
    return id;
}

static ComdatId parse_comdat_name(Parser *parser)
{
    if (!at(&parser->lexer, TOKEN_COMDAT))
        ehc_expected(&parser->lexer, "a name that starts with '$'");
    const ComdatId id = mention_comdat(parser, ehc_token_name(parser));
    next_token(&parser->lexer);
    return id;
}

void ehc_parse_comdat_definition(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const ComdatId id = parse_comdat_name(parser);
    *ehc_dense_slot(&parser->undeclared_comdats, id) = NO_LOCATION;
    expect(lexer, '=');
    expect_word(lexer, WORD_COMDAT);
    parser->module->comdats.items[id].selection =
        (Selection)expect_meaning(lexer, MEANS_SELECTION, "a selection such as any");
}

/* Windows has one model of thread-local storage, whichever is named. */
static bool accept_thread_local(Lexer *lexer)
{
    const bool found = accept_word(lexer, WORD_THREAD_LOCAL);
    if (found && at(lexer, '('))
        ehc_skip_brackets(lexer);
    return found;
}

/* The words before a global's kind or type. Says whether a linkage was among them. */
static bool parse_prefix(Parser *parser, Global *global)
{
    Lexer *lexer = &parser->lexer;
    const bool has_linkage = means(lexer, MEANS_LINKAGE);
    if (has_linkage)
        global->linkage = (Linkage)expect_meaning(lexer, MEANS_LINKAGE, "a linkage");
    for (;;) {
        if (accept_word(lexer, WORD_DLLIMPORT))
            global->dll_storage = DLL_IMPORT;
        else if (accept_word(lexer, WORD_DLLEXPORT))
            global->dll_storage = DLL_EXPORT;
        else if (global->kind == GLOBAL_VARIABLE && accept_thread_local(lexer))
            global->variable.is_thread_local = true;
        else if (!ehc_skip_harmless_attribute(parser))
            return has_linkage;
    }
}

/* A section, COMDAT or alignment. */
static bool accept_placement(Parser *parser, GlobalId id)
{
    Lexer *lexer = &parser->lexer;
    Global *global = global_at(parser->module, id);
    if (at_word(lexer, WORD_ALIGN)) {
        global->alignment = ehc_parse_alignment(parser);
    } else if (accept_word(lexer, WORD_SECTION)) {
        if (at(lexer, TOKEN_STRING))
            global->section = ehc_token_name(parser);
        expect(lexer, TOKEN_STRING);
    } else if (at_word(lexer, WORD_COMDAT) && *lexer->cursor != '(') {
        global->comdat = mention_comdat(parser, global->name);
        next_token(lexer);
    } else if (accept_word(lexer, WORD_COMDAT)) {
        expect(lexer, '(');
        global->comdat = parse_comdat_name(parser);
        expect(lexer, ')');
    } else {
        return false;
    }
    return true;
}

static void define_global(Parser *parser, GlobalId id, Global header)
{
    Global *global = global_at(parser->module, id);
    if (global->kind != GLOBAL_UNDEFINED)
        ehc_fail(parser->lexer.context, header.location, "@%s is defined twice",
                 global_name(parser->module, id));
    header.name = global->name;
    *global = header;
}

static SignatureId intern_pushed(Parser *parser, Signature *signature)
{
    signature->count = signature->fixed_count;
    signature->parameters = parser->parameters.items;
    parser->parameters.count = 0;
    return ehc_intern_signature(parser->module, signature);
}

static void parse_alias(Parser *parser, GlobalId id, Global header)
{
    Lexer *lexer = &parser->lexer;
    Signature signature = {0};
    bool is_function;
    header.kind = GLOBAL_ALIAS;
    header.variable.is_thread_local = false; /* that is up to its target */
    signature.result.type = ehc_parse_type_or_function(parser, &signature, &is_function);
    if (is_function)
        header.alias.signature = intern_pushed(parser, &signature);
    else
        header.alias.type = signature.result.type;
    expect(lexer, ',');
    const TypeId type = means(lexer, MEANS_OPCODE) ? TYPE_POINTER : parse_type(parser);
    header.alias.target = ehc_parse_address(parser, type);
    define_global(parser, id, header);
}

void ehc_parse_variable_or_alias(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    Global header = {.kind = GLOBAL_VARIABLE, .location = token_location(lexer)};
    const GlobalId id = ehc_parse_global_name(parser);
    expect(lexer, '=');
    const bool has_linkage = parse_prefix(parser, &header);
    if (accept_word(lexer, WORD_ALIAS)) {
        parse_alias(parser, id, header);
        return;
    }
    header.variable.is_constant = accept_word(lexer, WORD_CONSTANT);
    if (!header.variable.is_constant && !accept_word(lexer, WORD_GLOBAL))
        ehc_expected(lexer, "global, constant or alias");
    header.variable.is_defined = !has_linkage || (header.linkage != LINKAGE_EXTERNAL &&
                                                  header.linkage != LINKAGE_EXTERN_WEAK);
    header.variable.type =
        header.variable.is_defined ? ehc_parse_sized_type(parser) : parse_type(parser);
    define_global(parser, id, header);
    if (header.variable.is_defined)
        ehc_parse_initialiser(parser, id);
    while (ehc_accept_comma(parser))
        if (!accept_placement(parser, id))
            ehc_expected(lexer, "section, comdat or align");
    if (at(lexer, TOKEN_HASH) || at(lexer, TOKEN_STRING))
        ehc_accept_attributes(parser, id, NO_VALUE);
}

static SignatureId parse_parameters(Parser *parser, Signature *signature, ArgumentNames *names)
{
    Lexer *lexer = &parser->lexer;
    expect(lexer, '(');
    while (!at(lexer, ')')) {
        if (signature->fixed_count > 0)
            expect(lexer, ',');
        if (accept(lexer, TOKEN_ELLIPSIS)) {
            signature->is_variadic = true;
            break;
        }
        Parameter parameter = {.type = parse_type(parser)};
        ehc_parse_parameter_attributes(parser, &parameter);
        PUSH(parser->arena, &parser->parameters, parameter);
        ArgumentName name = {0};
        if (at(lexer, TOKEN_LOCAL)) {
            name.location = token_location(lexer);
            name.key = ehc_take_local_key(parser);
        }
        PUSH(parser->arena, names, name);
        signature->fixed_count++;
    }
    expect(lexer, ')');
    return intern_pushed(parser, signature);
}

static void note_broker(Parser *parser, GlobalId id, Location node)
{
    if (node != NO_LOCATION)
        PUSH(parser->arena, &parser->brokers, (Broker){id, node});
}

/* Reads what follows the parameters, and returns the personality. */
static GlobalId parse_function_suffix(Parser *parser, GlobalId id, bool has_body)
{
    Lexer *lexer = &parser->lexer;
    GlobalId personality = NO_GLOBAL;
    for (;;) {
        if (has_body && accept_word(lexer, WORD_PERSONALITY))
            personality = ehc_parse_address(parser, parse_type(parser)).global;
        else if (has_body && at(lexer, TOKEN_METADATA))
            note_broker(
                parser, id,
                ehc_parse_function_attachments(parser, global_at(parser->module, id)->location));
        else if (!accept_placement(parser, id) && !ehc_accept_attributes(parser, id, NO_VALUE))
            return personality;
    }
}

Intrinsic ehc_identify_intrinsic(const Parser *parser, GlobalId id)
{
    const Text name = text_of(global_name(parser->module, id));
    const char *refusal = ehc_intrinsic_refusal(parser->arena, name);
    if (refusal)
        ehc_fail(parser->lexer.context, global_at(parser->module, id)->location, "%s", refusal);
    return ehc_find_intrinsic(name);
}

void ehc_parse_function(Parser *parser, bool has_body)
{
    Lexer *lexer = &parser->lexer;
    const Location callbacks = ehc_parse_function_attachments(parser, NO_LOCATION);
    Global header = {.kind = GLOBAL_FUNCTION};
    parse_prefix(parser, &header);
    Signature signature = {.convention = ehc_parse_convention(parser)};
    ehc_parse_parameter_attributes(parser, &signature.result);
    signature.result.type = parse_type(parser);
    if (!has_body && at(lexer, TOKEN_GLOBAL) && ehc_is_annotation(lexer->token.text)) {
        ehc_skip_line(lexer);
        return;
    }
    header.location = token_location(lexer);
    const GlobalId id = ehc_parse_global_name(parser);
    ArgumentNames names = {0};
    header.function.signature = parse_parameters(parser, &signature, &names);
    header.function.intrinsic = ehc_identify_intrinsic(parser, id);
    define_global(parser, id, header);
    note_broker(parser, id, callbacks);
    const GlobalId personality = parse_function_suffix(parser, id, has_body);
    if (has_body)
        ehc_parse_body(parser, id, personality, names.items);
}
