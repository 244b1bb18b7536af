/* Reading constants, which become values. */
#include "ir/printer.h"
#include "ir/text/parse.h"
#include "support/phrase.h"

static _Noreturn void expected_constant(const Parser *parser, TypeId type)
{
    ehc_expected(&parser->lexer, ehc_phrase(parser->arena, "a value of type %s",
                                            ehc_describe_type(parser->module, type)));
}

GlobalId ehc_parse_global_name(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    if (!at(lexer, TOKEN_GLOBAL))
        ehc_expected(lexer, "a name that starts with '@'");
    const Text name = token_string(lexer, emptied(&lexer->context->brief));
    if (name.bytes != lexer->token.text.bytes && memchr(name.bytes, 0, name.length))
        FAIL_HERE(lexer, "a name cannot hold a zero byte");
    const GlobalId global = ehc_mention_global(parser->module, name, token_location(lexer));
    next_token(lexer);
    return global;
}

bool ehc_accept_opening(Lexer *lexer, TypeShape shape)
{
    if (shape == SHAPE_VECTOR)
        return accept(lexer, '<');
    if (shape == SHAPE_PACKED_STRUCT && !accept(lexer, '<'))
        return false;
    return shape != SHAPE_SCALAR && accept(lexer, shape == SHAPE_ARRAY ? '[' : '{');
}

void ehc_expect_closing(Lexer *lexer, TypeShape shape)
{
    if (shape != SHAPE_VECTOR)
        expect(lexer, shape == SHAPE_ARRAY ? ']' : '}');
    if (shape == SHAPE_VECTOR || shape == SHAPE_PACKED_STRUCT)
        expect(lexer, '>');
}

Field ehc_start_member(Parser *parser, TypeId aggregate, uint32_t index)
{
    if (index > 0)
        expect(&parser->lexer, ',');
    const Field member = ehc_member(parser->module, aggregate, index);
    const Location location = token_location(&parser->lexer);
    if (parse_type(parser) != member.type)
        ehc_fail(parser->lexer.context, location, "this member must have type %s",
                 ehc_describe_type(parser->module, member.type));
    return member;
}

Text ehc_parse_characters(Parser *parser, TypeId type)
{
    Lexer *lexer = &parser->lexer;
    const Type *array = type_at(parser->module, type);
    expect_word(lexer, WORD_C);
    if (!at(lexer, TOKEN_STRING))
        ehc_expected(lexer, "a string");
    const Text text = token_string(lexer, emptied(&lexer->context->brief));
    if (array->shape != SHAPE_ARRAY || array->element != TYPE_I8 || array->count != text.length)
        FAIL_HERE(lexer, "this string is a [%u x i8], not a %s", (unsigned)text.length,
                  ehc_describe_type(parser->module, type));
    next_token(lexer);
    return text;
}

static void push_members(Parser *parser, TypeId type)
{
    Lexer *lexer = &parser->lexer;
    const Type aggregate = *type_at(parser->module, type);
    if (at_word(lexer, WORD_C)) {
        const Text text = ehc_parse_characters(parser, type);
        for (size_t i = 0; i < text.length; i++)
            push_operand(parser, ehc_integer(&parser->draft, TYPE_I8, (uint8_t)text.bytes[i]));
        return;
    }
    if (aggregate.shape == SHAPE_VECTOR && accept_word(lexer, WORD_SPLAT)) {
        expect(lexer, '(');
        const ValueId lane = ehc_parse_constant(parser, ehc_start_member(parser, type, 0).type);
        for (uint32_t i = 0; i < aggregate.count; i++)
            push_operand(parser, lane);
        expect(lexer, ')');
        return;
    }
    if (!ehc_accept_opening(lexer, aggregate.shape))
        expected_constant(parser, type);
    for (uint32_t i = 0; i < aggregate.count; i++)
        push_operand(parser, ehc_parse_constant(parser, ehc_start_member(parser, type, i).type));
    ehc_expect_closing(lexer, aggregate.shape);
}

static ValueId insert_member(Parser *parser, ValueId aggregate, uint32_t index, ValueId member)
{
    if (!is_vector_type(parser->module, type_of(&parser->draft, aggregate)))
        return ehc_emit_insert(&parser->builder, aggregate, index, member);
    return ehc_emit_insert_lane(&parser->builder, aggregate, member,
                                ehc_integer(&parser->draft, TYPE_I32, index));
}

/* A member that has to be computed is inserted into the constant that the others make. */
static ValueId parse_aggregate(Parser *parser, TypeId type)
{
    Function *draft = &parser->draft;
    const uint32_t first = parser->operands.count;
    push_members(parser, type);
    ValueId whole = ehc_add_value(draft, OP_AGGREGATE, type, parser->operands.count - first, 0);
    ValueId *members = value_at(draft, whole)->operands;
    while (parser->operands.count > first) {
        const ValueId member = POP(&parser->operands);
        const uint32_t index = parser->operands.count - first;
        members[index] = member;
        if (!is_constant(draft, member)) {
            members[index] = ehc_undef(draft, type_of(draft, member));
            whole = insert_member(parser, whole, index, member);
        }
    }
    return whole;
}

/* An expression or an aggregate. What cannot be folded is computed at the start of the function,
 * where it reaches every use. */
static ValueId parse_compound(Parser *parser, TypeId type)
{
    Function *draft = &parser->draft;
    const Builder outer = parser->builder;
    const Location location = token_location(&parser->lexer);
    const uint8_t opcode = meaning_of(&parser->lexer, MEANS_OPCODE);
    const bool is_expression = opcode != NOT_MEANT && ehc_is_expression((Opcode)opcode);
    if (!is_expression && !is_aggregate_type(type))
        expected_constant(parser, type);
    if (parser->constant_depth++ == 0)
        parser->builder =
            (Builder){draft, ENTRY_BLOCK, block_at(draft, ENTRY_BLOCK)->first, location};
    if (is_expression)
        next_token(&parser->lexer);
    const ValueId value = is_expression ? ehc_parse_expression(parser, (Opcode)opcode, true)
                                        : parse_aggregate(parser, type);
    if (type_of(draft, value) != type)
        ehc_fail(parser->lexer.context, location, "this expression is not of type %s",
                 ehc_describe_type(parser->module, type));
    parser->constant_depth--;
    parser->builder = outer;
    return value;
}

RARE static ValueId parse_worded_constant(Parser *parser, TypeId type)
{
    Lexer *lexer = &parser->lexer;
    Function *draft = &parser->draft;
    if (type == TYPE_TOKEN && accept_word(lexer, WORD_NONE))
        return NO_VALUE;
    if (!ehc_is_sized(parser->module, type))
        expected_constant(parser, type);
    if (accept_word(lexer, WORD_ZEROINITIALIZER) ||
        (type == TYPE_POINTER && accept_word(lexer, WORD_NULL)) ||
        (type == TYPE_I1 && accept_word(lexer, WORD_FALSE)))
        return ehc_zero(draft, type);
    if (type == TYPE_I1 && accept_word(lexer, WORD_TRUE))
        return ehc_integer(draft, type, 1);
    if (accept_word(lexer, WORD_UNDEF) || accept_word(lexer, WORD_POISON))
        return ehc_undef(draft, type);
    if (type == TYPE_POINTER && at_word(lexer, WORD_BLOCKADDRESS))
        return ehc_address(draft, ehc_parse_block_address(parser), 0);
    return parse_compound(parser, type);
}

ValueId ehc_parse_constant(Parser *parser, TypeId type)
{
    const Lexer *lexer = &parser->lexer;
    if (at(lexer, TOKEN_INTEGER) && is_integer_type(type))
        return ehc_parse_integer(parser, type);
    if (at(lexer, TOKEN_GLOBAL) && type == TYPE_POINTER)
        return ehc_address(&parser->draft, ehc_parse_global_name(parser), 0);
    if (at(lexer, TOKEN_FLOAT) && is_float_type(type))
        return ehc_parse_float(parser, type);
    ehc_enter_nesting(parser);
    const ValueId constant = parse_worded_constant(parser, type);
    parser->nesting--;
    return constant;
}

const Value *ehc_parse_free_constant(Parser *parser, TypeId type)
{
    Function *draft = &parser->draft;
    draft->global = NO_GLOBAL;
    ehc_start_body(draft);
    ehc_add_block(draft, NO_NAME);
    return value_at(draft, ehc_parse_constant(parser, type));
}

Address ehc_parse_address(Parser *parser, TypeId type)
{
    const Location location = token_location(&parser->lexer);
    const Value *value = ehc_parse_free_constant(parser, type);
    if (value->opcode != OP_ADDRESS)
        ehc_fail(parser->lexer.context, location, "expected the address of a global");
    return value->address;
}
