/* Reading inline assembly that is empty. Programs write it to hold an optimiser back, so it becomes
 * a fence that needs no code, and each result is the argument that is tied to it.
 *
 *   %y = call i32 asm "", "=r,0"(i32 %x)       fence acq_rel
 *   ret i32 %y                                 ret i32 %x */
#include "ir/text/parse.h"

typedef struct {
    Text text;
    ValueId value;   /* of an output: what is tied to it */
    ValueId pointer; /* of an output that goes to memory */
} Constraint;

typedef VECTOR(Constraint) Constraints;

static _Noreturn void refuse(const Parser *parser, const char *what)
{
    FAIL_INSTRUCTION(
        parser, "%s is not supported: ehc has no assembler; move the assembly to a file of its own",
        what);
}

Text ehc_parse_empty_assembly(Parser *parser, Opcode opcode)
{
    Lexer *lexer = &parser->lexer;
    while (at(lexer, TOKEN_WORD))
        ehc_next_token(lexer);
    const Text code =
        at(lexer, TOKEN_STRING) ? ehc_token_string(lexer, parser->arena) : text_of("");
    for (size_t i = 0; i < code.length; i++)
        if ((uint8_t)code.bytes[i] > ' ')
            refuse(parser, "inline 'asm' that is not empty");
    if (opcode != OP_CALL)
        refuse(parser, "inline 'asm' that may unwind");
    expect(lexer, TOKEN_STRING);
    expect(lexer, ',');
    const Text constraints = lexer->token.text;
    expect(lexer, TOKEN_STRING);
    return constraints;
}

static bool has_mark(Text constraint, char mark)
{
    return memchr(constraint.bytes, mark, constraint.length) != NULL;
}

static Constraints split_constraints(const Parser *parser, Text list)
{
    Constraints constraints = {0};
    for (size_t start = 0, end = 0; start < list.length; start = ++end) {
        while (end < list.length && list.bytes[end] != ',')
            end++;
        if (end > start && list.bytes[start] != '~') /* what does nothing clobbers nothing */
            PUSH(parser->arena, &constraints,
                 (Constraint){.text = {list.bytes + start, end - start}});
    }
    return constraints;
}

/* An input that is a number shares the register of that output. */
static void tie(const Parser *parser, const Constraints *constraints, Text input, ValueId argument)
{
    size_t output = 0;
    if (!is_digit(input.bytes[0]))
        return;
    for (size_t i = 0; i < input.length && is_digit(input.bytes[i]); i++)
        output = MIN(10 * output + digit_value(input.bytes[i]), constraints->count);
    if (output == constraints->count)
        refuse(parser, "an 'asm' input that is tied to no output");
    constraints->items[output].value = argument;
}

static void hand_out_arguments(Parser *parser, const Constraints *constraints)
{
    uint32_t next = CALL_ARGUMENTS;
    FOR_EACH (Constraint, constraint, constraints) {
        const bool is_output = constraint->text.bytes[0] == '=';
        if (is_output && !has_mark(constraint->text, '*'))
            continue;
        if (next == parser->operands.count)
            refuse(parser, "an 'asm' with fewer arguments than constraints");
        const ValueId argument = parser->operands.items[next++];
        if (is_output)
            constraint->pointer = argument;
        else
            tie(parser, constraints, constraint->text, argument);
    }
    parser->operands.count = 0;
}

/* The bits stay in their register, whatever type they are taken for. */
static ValueId reinterpret(const Parser *parser, ValueId value, TypeId type)
{
    const Builder *builder = &parser->builder;
    const TypeId from = type_of(builder->function, value);
    if (from == type)
        return value;
    if (is_integer_type(from) && is_integer_type(type))
        return ehc_emit_resize(builder, OP_ZEXT, type, value);
    if (from == TYPE_POINTER || type == TYPE_POINTER)
        return ehc_emit_unary(builder, from == TYPE_POINTER ? OP_PTRTOINT : OP_INTTOPTR, type,
                              value);
    return ehc_emit_unary(builder, OP_BITCAST, type, value);
}

static ValueId take_output(Parser *parser, const Constraint *output, TypeId type)
{
    if (output->value != NO_VALUE)
        return reinterpret(parser, output->value, type);
    if (has_mark(output->text, '{'))
        refuse(parser, "an 'asm' that reads a named register");
    return ehc_undef(&parser->draft, type);
}

ValueId ehc_pass_through_assembly(Parser *parser, Text list, TypeId type)
{
    const Constraints constraints = split_constraints(parser, list);
    hand_out_arguments(parser, &constraints);
    const uint32_t field_count = is_aggregate_type(type) ? type_at(parser->module, type)->count : 0;
    ValueId result =
        ehc_is_sized(parser->module, type) ? ehc_undef(&parser->draft, type) : NO_VALUE;
    uint32_t field = 0;
    FOR_EACH (const Constraint, output, &constraints) {
        if (output->pointer != NO_VALUE && output->value != NO_VALUE)
            ehc_emit_store(&parser->builder, output->value, output->pointer);
        if (output->text.bytes[0] != '=' || output->pointer != NO_VALUE)
            continue;
        if (result == NO_VALUE || field >= MAX(field_count, !is_aggregate_type(type)))
            refuse(parser, "an 'asm' with more outputs than results");
        result = field_count == 0
                     ? take_output(parser, output, type)
                     : ehc_emit_insert(&parser->builder, result, field,
                                       take_output(parser, output,
                                                   ehc_member(parser->module, type, field).type));
        field++;
    }
    return result;
}
