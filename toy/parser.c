/* Parses types and declarations: structs, functions and globals. */
#include "toy/parser.h"

#include "support/buffer.h"

enum { QUOTED_LENGTH_LIMIT = 40 };

static _Noreturn void expected_at(Parser *parser, uint32_t offset, const char *what)
{
    const Text found = parser->token->spelling;
    if (parser->token->kind == TOKEN_END)
        REJECT(parser->front, offset, "expected %s, but the file ends", what);
    REJECT(parser->front, offset, "expected %s before '%.*s'", what,
           (int)MIN(found.length, QUOTED_LENGTH_LIMIT), found.bytes);
}

void ehc_toy_expected(Parser *parser, const char *what)
{
    expected_at(parser, parser->token->offset, what);
}

void ehc_toy_expect(Parser *parser, const char *symbol)
{
    if (accept(parser, symbol))
        return;
    if (is_at(parser, "=") && strcmp(symbol, ")") == 0)
        REJECT(parser->front, parser->token->offset,
               "assignment is a statement, not a value; to compare, write '=='");
    if (is_at(parser, "++") || is_at(parser, "--"))
        REJECT(parser->front, parser->token->offset,
               "'%.*s' is a statement, not a value; give it a line of its own",
               TEXT_ARGUMENTS(parser->token->spelling));
    Buffer quoted = {.arena = parser->front->arena};
    ehc_put_format(&quoted, "'%s'", symbol);
    const Token *previous = parser->token - 1; /* the symbol belongs at its end */
    expected_at(parser, previous->offset + (uint32_t)previous->spelling.length,
                ehc_buffer_string(&quoted));
}

const char *ehc_toy_parse_name(Parser *parser)
{
    const Token *token = parser->token;
    if (token->kind == TOKEN_SYMBOL && token->name != NO_NAME)
        REJECT(parser->front, token->offset, "expected a name, but '%.*s' is a keyword",
               TEXT_ARGUMENTS(token->spelling));
    if (token->kind != TOKEN_NAME)
        ehc_toy_expected(parser, "a name");
    parser->token++;
    return name_text(&parser->front->names, token->name).bytes;
}

/* ---- Types and variables ---- */

Type *ehc_toy_peek_type(const Parser *parser)
{
    Type **types = parser->front->program.types.items;
    if (parser->token->kind == TOKEN_NAME) {
        const uint32_t index = ehc_map_get(&parser->structs, parser->token->name);
        return index ? types[index] : NULL;
    }
    for (uint32_t kind = TYPE_VOID; kind <= TYPE_STRING; kind++)
        if (is_at(parser, types[kind]->name))
            return types[kind];
    return NULL;
}

Type *ehc_toy_parse_type_name(Parser *parser)
{
    Type *type = ehc_toy_peek_type(parser);
    if (!type && parser->token->kind == TOKEN_NAME)
        REJECT(parser->front, parser->token->offset,
               "'%.*s' is not a type; there are bool, int, long, double, string and structs",
               TEXT_ARGUMENTS(parser->token->spelling));
    if (!type)
        ehc_toy_expected(parser, "a type");
    parser->token++;
    return type;
}

static void limit_type_depth(Parser *parser, uint32_t depth)
{
    if (depth >= NESTING_LIMIT)
        REJECT(parser->front, parser->token->offset, "this type nests more than %d deep",
               NESTING_LIMIT);
}

static Type *parse_dimensions(Parser *parser, Type *element, uint32_t depth)
{
    if (!accept(parser, "["))
        return element;
    limit_type_depth(parser, depth);
    const Expression *length = parser->token->literal;
    if (!length || length->type->kind != TYPE_INT || length->integer == 0)
        ehc_toy_expected(parser, "the array's length, a positive number,");
    parser->token++;
    ehc_toy_expect(parser, "]");
    Type *array = ehc_toy_array_of(parser->front, parse_dimensions(parser, element, depth + 1),
                                   (uint32_t)length->integer);
    array->offset = length->offset;
    return array;
}

/* As in C, a parameter `int a[]` or `int a[3]` is a pointer. */
static Type *parse_parameter_dimensions(Parser *parser, Type *element)
{
    if (is_at(parser, "[") && token_is(parser->token + 1, "]")) {
        parser->token += 2;
        return ehc_toy_pointer_to(parser->front, parse_dimensions(parser, element, 1));
    }
    Type *type = parse_dimensions(parser, element, 0);
    return type->kind == TYPE_ARRAY ? ehc_toy_pointer_to(parser->front, type->element) : type;
}

Variable *ehc_toy_parse_declarator(Parser *parser, Type *type, VariableKind kind)
{
    for (uint32_t depth = 0; accept(parser, "*"); depth++) {
        limit_type_depth(parser, depth);
        type = ehc_toy_pointer_to(parser->front, type);
    }
    Variable *variable = NEW(parser->front->arena, Variable);
    variable->kind = kind;
    variable->is_reference = accept(parser, "&");
    variable->offset = parser->token->offset;
    const bool may_be_unnamed = kind == VARIABLE_PARAMETER || kind == VARIABLE_CAUGHT;
    if (!may_be_unnamed || parser->token->name != NO_NAME)
        variable->name = ehc_toy_parse_name(parser);
    if (variable->is_reference && is_at(parser, "["))
        REJECT(parser->front, variable->offset, "there are no arrays of references; use pointers");
    if (type->kind == TYPE_VOID && !(kind == VARIABLE_GLOBAL && is_at(parser, "(")))
        REJECT(parser->front, variable->offset, "only a function's result can be void");
    variable->type = kind == VARIABLE_PARAMETER ? parse_parameter_dimensions(parser, type)
                                                : parse_dimensions(parser, type, 0);
    return variable;
}

void ehc_toy_parse_initialiser(Parser *parser, Variable *variable)
{
    if (is_at(parser, "("))
        REJECT(parser->front, parser->token->offset,
               "there are no constructors or local functions; initialise with '=' or '{ }'");
    if (accept(parser, "=") || is_at(parser, "{"))
        variable->initialiser = ehc_toy_parse_expression(parser);
}

/* ---- Functions and globals ---- */

static Function *add_function(Parser *parser, const char *name, uint32_t offset, Type *result)
{
    Function *function = NEW(parser->front->arena, Function);
    *function = (Function){.name = name, .offset = offset, .result = result};
    function->index = PUSH(parser->front->arena, &parser->front->program.functions, function);
    return function;
}

static void parse_parameters(Parser *parser, Function *function)
{
    if (is_at(parser, "void") && token_is(parser->token + 1, ")"))
        parser->token++;
    if (accept(parser, ")"))
        return;
    do {
        function->is_variadic = accept(parser, "...");
        if (function->is_variadic)
            break;
        Type *type = ehc_toy_parse_type_name(parser);
        Variable *parameter = ehc_toy_parse_declarator(parser, type, VARIABLE_PARAMETER);
        PUSH(parser->front->arena, &function->parameters, parameter);
    } while (accept(parser, ","));
    ehc_toy_expect(parser, ")");
}

static void parse_function(Parser *parser, const Variable *head, bool is_extern)
{
    if (head->is_reference)
        REJECT(parser->front, head->offset, "a function cannot return a reference; use a pointer");
    Function *function = add_function(parser, head->name, head->offset, head->type);
    function->is_extern = is_extern;
    parse_parameters(parser, function);
    function->is_noexcept = accept(parser, "noexcept");
    if (is_extern && is_at(parser, "{"))
        REJECT(parser->front, head->offset, "an extern function has no body; remove 'extern'");
    if (!is_extern && is_at(parser, ";"))
        REJECT(parser->front, head->offset,
               "'%s' has no body; a function may be used before it is defined, and one defined "
               "in another file is declared with 'extern'",
               head->name);
    if (is_extern)
        ehc_toy_expect(parser, ";");
    else
        function->body = ehc_toy_parse_block(parser);
}

static void parse_function_or_globals(Parser *parser)
{
    const bool is_extern = accept(parser, "extern");
    Type *type = ehc_toy_parse_type_name(parser);
    Variable *variable = ehc_toy_parse_declarator(parser, type, VARIABLE_GLOBAL);
    if (accept(parser, "(")) {
        parse_function(parser, variable, is_extern);
        return;
    }
    for (;;) {
        variable->is_extern = is_extern;
        variable->index = PUSH(parser->front->arena, &parser->front->program.globals, variable);
        ehc_toy_parse_initialiser(parser, variable);
        if (!accept(parser, ","))
            break;
        variable = ehc_toy_parse_declarator(parser, type, VARIABLE_GLOBAL);
    }
    ehc_toy_expect(parser, ";");
}

/* ---- Structs ---- */

static void parse_destructor(Parser *parser, Type *owner)
{
    Front *front = parser->front;
    const uint32_t offset = parser->token->offset;
    if (strcmp(ehc_toy_parse_name(parser), owner->name) != 0)
        REJECT(front, offset, "the destructor of this struct must be named '~%s'", owner->name);
    if (owner->destructor)
        REJECT(front, offset, "'%s' already has a destructor", owner->name);
    ehc_toy_expect(parser, "(");
    ehc_toy_expect(parser, ")");
    accept(parser, "noexcept");

    const Variable self = {.kind = VARIABLE_PARAMETER,
                           .name = "this",
                           .offset = offset,
                           .type = ehc_toy_pointer_to(front, owner)};
    Function *function = add_function(parser, owner->name, offset, basic_type(front, TYPE_VOID));
    PUSH(front->arena, &function->parameters, DUPLICATE(front->arena, &self, 1));
    function->owner = owner;
    function->is_noexcept = true;
    function->body = ehc_toy_parse_block(parser);
    owner->destructor = function;
    accept(parser, ";");
}

static void parse_fields(Parser *parser, Type *owner)
{
    Front *front = parser->front;
    Type *type = ehc_toy_parse_type_name(parser);
    do {
        if (is_at(parser, "("))
            REJECT(front, parser->token->offset,
                   "there are no constructors; give the fields in order, as in %s{1, 2}",
                   owner->name);
        const Variable *field = ehc_toy_parse_declarator(parser, type, VARIABLE_GLOBAL);
        if (is_at(parser, "("))
            REJECT(front, field->offset, "there are no methods; write a function that takes '%s &'",
                   owner->name);
        if (field->is_reference)
            REJECT(front, field->offset, "a field cannot be a reference; use a pointer");
        PUSH(front->arena, &owner->fields, (Field){field->name, field->type, field->offset});
    } while (accept(parser, ","));
    ehc_toy_expect(parser, ";");
}

static void parse_struct(Parser *parser)
{
    const uint32_t offset = parser->token->offset;
    Type *type = ehc_toy_peek_type(parser);
    const char *name = ehc_toy_parse_name(parser);
    if (type->offset != offset)
        REJECT(parser->front, offset, "struct '%s' is already defined", name);
    if (accept(parser, ":")) {
        type->base = ehc_toy_parse_type_name(parser);
        if (type->base->kind != TYPE_STRUCT)
            REJECT(parser->front, offset, "the base of '%s' must be a struct", name);
    }
    ehc_toy_expect(parser, "{");
    while (!accept(parser, "}")) {
        if (accept(parser, "~"))
            parse_destructor(parser, type);
        else
            parse_fields(parser, type);
    }
    accept(parser, ";");
}

/* Knowing every struct's name first tells `A * b;` from a product, wherever A is defined. */
static void declare_structs(Parser *parser)
{
    for (const Token *token = parser->token; token->kind != TOKEN_END; token++) {
        const Token *name = token + 1;
        if (!token_is(token, "struct") || name->kind != TOKEN_NAME)
            continue;
        const Type type = {.kind = TYPE_STRUCT,
                           .offset = name->offset,
                           .name = name_text(&parser->front->names, name->name).bytes};
        uint32_t *index = ehc_map_slot(&parser->structs, name->name);
        if (*index == 0)
            *index = ehc_toy_new_type(parser->front, type)->index;
    }
}

void ehc_toy_parse(Front *front, Text source)
{
    Parser parser = {
        .front = front, .token = ehc_toy_tokenise(front, source), .structs.arena = front->arena};
    declare_structs(&parser);
    while (parser.token->kind != TOKEN_END) {
        if (accept(&parser, "struct"))
            parse_struct(&parser);
        else
            parse_function_or_globals(&parser);
    }
}
