/* Reading types. Every pointer type becomes `ptr`. A named type is read when first needed, since it
 * may be defined after its uses. */
#include <stdlib.h>

#include "ir/printer.h"
#include "ir/text/parse.h"

void ehc_enter_nesting(Parser *parser)
{
    if (++parser->nesting > MAX_TYPE_DEPTH)
        FAIL_HERE(&parser->lexer, "types or constants nest more than %d deep", MAX_TYPE_DEPTH);
}

/* What follows the '[' of an array, or the '<' of a vector. */
static TypeId parse_sequence(Parser *parser, Location location, TypeShape shape)
{
    Lexer *lexer = &parser->lexer;
    const uint64_t count = expect_number(lexer);
    expect_word(lexer, WORD_TIMES);
    const TypeId element = parse_type(parser);
    ehc_expect_closing(lexer, shape);
    return shape == SHAPE_ARRAY ? ehc_array_type(parser->module, location, element, count)
                                : ehc_vector_type(parser->module, location, element, count);
}

static TypeId parse_struct_or_vector(Parser *parser, Name name)
{
    Lexer *lexer = &parser->lexer;
    const Location location = token_location(lexer);
    const bool is_packed = accept(lexer, '<');
    if (is_packed && !at(lexer, '{'))
        return parse_sequence(parser, location, SHAPE_VECTOR);
    expect(lexer, '{');
    const uint32_t first = parser->type_stack.count;
    RESERVE(parser->arena, &parser->type_stack, 1);
    while (!accept(lexer, '}')) {
        if (parser->type_stack.count > first)
            expect(lexer, ',');
        const TypeId field = parse_type(parser);
        PUSH(parser->arena, &parser->type_stack, field);
    }
    if (is_packed)
        expect(lexer, '>');
    const uint32_t count = parser->type_stack.count - first;
    parser->type_stack.count = first;
    return ehc_struct_type(parser->module, location, is_packed ? SHAPE_PACKED_STRUCT : SHAPE_STRUCT,
                           name, parser->type_stack.items + first, count);
}

/* The vocabulary holds the widths up to 128. */
static TypeId parse_wide_integer_type(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const Text word = lexer->token.text;
    if (!at(lexer, TOKEN_WORD) || word.bytes[0] != 'i' || word.length == 1 ||
        strspn(word.bytes + 1, "0123456789") != word.length - 1)
        ehc_expected(lexer, "a type");
    const TypeId type =
        ehc_integer_type(parser->module, token_location(lexer), strtoull(word.bytes + 1, NULL, 10));
    next_token(lexer);
    return type;
}

/* If `%name = type` stands here, notes where, moves past it and returns its number. */
static uint32_t note_definition(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const Location location = token_location(lexer);
    const Name name = ehc_token_name(parser);
    next_token(lexer);
    if (!accept(lexer, '=') || !at_word(lexer, WORD_TYPE))
        return 0;
    uint32_t *number = ehc_dense_slot(&parser->named_type_numbers, name);
    if (*number == 0)
        *number =
            1 + PUSH(parser->arena, &parser->named_types, (NamedType){.definition = lexer->cursor});
    if (parser->named_types.items[*number - 1].definition != lexer->cursor)
        ehc_fail(lexer->context, location, "this type is defined twice");
    next_token(lexer);
    return *number;
}

/* Looks ahead, line by line, until the definition has been seen. */
static uint32_t find_definition(Parser *parser, Name name)
{
    uint32_t number = dense_get(&parser->named_type_numbers, name);
    if (number != 0)
        return number;
    Lexer *lexer = &parser->lexer;
    const Lexer saved = *lexer;
    lexer->cursor = MAX(parser->types_scanned, lexer->cursor);
    while (number == 0 && !at(lexer, TOKEN_END)) {
        ehc_skip_line(lexer);
        const char *line = lexer->cursor;
        if (at(lexer, TOKEN_LOCAL) && note_definition(parser))
            number = dense_get(&parser->named_type_numbers, name);
        lexer->cursor = parser->types_scanned = line;
    }
    *lexer = saved;
    return number;
}

static TypeId parse_definition_body(Parser *parser, Name name, uint32_t number)
{
    Lexer *lexer = &parser->lexer;
    TypeId type;
    parser->named_types.items[number - 1].is_being_read = true;
    if (accept_word(lexer, WORD_OPAQUE))
        type = ehc_struct_type(parser->module, NO_LOCATION, SHAPE_OPAQUE, name, NULL, 0);
    else if (at(lexer, '{') || at(lexer, '<'))
        type = parse_struct_or_vector(parser, name);
    else
        type = ehc_parse_sized_type(parser);
    parser->named_types.items[number - 1].type = type;
    return type;
}

/* A type that is met inside its own definition is void for now: only a pointer can follow. Nor is
 * it read just to be pointed to, unless `is_needed`. */
static TypeId parse_named_type(Parser *parser, bool is_needed)
{
    Lexer *lexer = &parser->lexer;
    const Location location = token_location(lexer);
    const Name name = ehc_token_name(parser);
    const uint32_t number = find_definition(parser, name);
    next_token(lexer);
    if (number == 0)
        ehc_fail(lexer->context, location, "expected a type, but %%%s is not defined as one",
                 name_text(&parser->module->names, name).bytes);
    const NamedType named = parser->named_types.items[number - 1];
    if (named.is_being_read || (!is_needed && (at(lexer, '*') || at_word(lexer, WORD_ADDRSPACE))))
        return named.type;

    const Lexer saved = *lexer;
    lexer->cursor = named.definition;
    next_token(lexer);
    const TypeId type = parse_definition_body(parser, name, number);
    *lexer = saved;
    return type;
}

void ehc_parse_type_definition(Parser *parser)
{
    const Name name = ehc_token_name(parser);
    const uint32_t number = note_definition(parser);
    if (number == 0)
        ehc_expected(&parser->lexer, "'= type'");
    parse_definition_body(parser, name, number);
}

static TypeId parse_base_type(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const Location location = token_location(lexer);
    if (means(lexer, MEANS_TYPE))
        return type_in_place(expect_meaning(lexer, MEANS_TYPE, "a type"));
    if (at(lexer, TOKEN_LOCAL))
        return parse_named_type(parser, false);
    if (accept(lexer, '['))
        return parse_sequence(parser, location, SHAPE_ARRAY);
    if (at(lexer, '{') || at(lexer, '<'))
        return parse_struct_or_vector(parser, NO_NAME);
    return parse_wide_integer_type(parser);
}

static void parse_parameter_types(Parser *parser, Signature *signature)
{
    Lexer *lexer = &parser->lexer;
    signature->fixed_count = 0;
    signature->is_variadic = false;
    expect(lexer, '(');
    while (!signature->is_variadic && !at(lexer, ')')) {
        if (signature->fixed_count > 0)
            expect(lexer, ',');
        signature->is_variadic = accept(lexer, TOKEN_ELLIPSIS);
        if (!signature->is_variadic) {
            const Parameter parameter = {.type = parse_type(parser)};
            PUSH(parser->arena, &parser->parameters, parameter);
            signature->fixed_count++;
        }
    }
    expect(lexer, ')');
}

TypeId ehc_pointee_of_last_type(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const Lexer saved = *lexer;
    TypeId pointee = TYPE_VOID;
    if (parser->last_type != NO_LOCATION) {
        lexer->cursor = lexer->begin + parser->last_type - 1;
        next_token(lexer);
        pointee = at(lexer, TOKEN_LOCAL) ? parse_named_type(parser, true) : parse_base_type(parser);
        if (!at(lexer, '*') || *lexer->cursor == '*')
            pointee = at(lexer, '*') || at(lexer, '(') ? TYPE_POINTER : TYPE_VOID;
    }
    *lexer = saved;
    if (!ehc_is_sized(parser->module, pointee))
        ehc_expected(lexer, "the type of the argument, in brackets");
    return pointee;
}

bool ehc_at_thread_segment(const Lexer *lexer, Target target)
{
    return strncmp(lexer->cursor, target == TARGET_X64 ? "(256)" : "(257)", strlen("(256)")) == 0;
}

TypeId ehc_parse_type_or_function(Parser *parser, Signature *signature, bool *is_function)
{
    Lexer *lexer = &parser->lexer;
    const uint32_t parameter_count = parser->parameters.count;
    const Location start = token_location(lexer);
    ehc_enter_nesting(parser);
    TypeId type = parse_base_type(parser);
    *is_function = false;
    for (bool is_in_segment = false;;) {
        if (at_word(lexer, WORD_ADDRSPACE) &&
            ehc_at_thread_segment(lexer, parser->module->target)) {
            next_token(lexer);
            ehc_skip_brackets(lexer);
            accept(lexer, '*');
            type = TYPE_POINTER;
            is_in_segment = true;
        } else if (accept(lexer, '*')) {
            is_in_segment = false;
            type = TYPE_POINTER;
            *is_function = false;
            parser->parameters.count = parameter_count;
        } else if (at(lexer, '(') && !*is_function) {
            parse_parameter_types(parser, signature);
            *is_function = true;
        } else {
            parser->nesting--;
            parser->last_type = start;
            parser->is_in_segment = is_in_segment;
            return type;
        }
    }
}

TypeId ehc_parse_longer_type(Parser *parser)
{
    const Lexer *lexer = &parser->lexer;
    const Location location = token_location(lexer);
    Signature signature;
    bool is_function;
    const TypeId type = ehc_parse_type_or_function(parser, &signature, &is_function);
    if (is_function)
        ehc_fail(lexer->context, location, "a function type cannot stand here; use ptr");
    return type;
}

TypeId ehc_parse_sized_type(Parser *parser)
{
    const Location location = token_location(&parser->lexer);
    const TypeId type = parse_type(parser);
    if (!ehc_is_sized(parser->module, type))
        ehc_fail(parser->lexer.context, location, "the type %s has no size",
                 ehc_describe_type(parser->module, type));
    return type;
}
