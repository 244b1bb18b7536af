/* Reading the operations that may be instructions or constant expressions. Here pointer casts
 * vanish and getelementptr becomes byte arithmetic:
 *
 *   %p = getelementptr {i32, [4 x i16]}, ptr %s, i64 0, i32 1, i64 %i
 *
 * is read as
 *
 *   %1 = mul i64 %i, 2
 *   %2 = getelementptr i8, ptr %s, i64 %1
 *   %p = getelementptr i8, ptr %2, i64 4 */
#include "ir/printer.h"
#include "ir/text/parse.h"

bool ehc_is_expression(Opcode opcode)
{
    return opcode_has(opcode, IS_INTEGER_BINARY | IS_FLOAT_BINARY | IS_CAST) || opcode == OP_ICMP ||
           opcode == OP_FCMP || opcode == OP_SELECT || opcode == OP_PTRADD;
}

void ehc_skip_promises(Lexer *lexer)
{
    while (means(lexer, MEANS_PROMISE)) {
        const bool has_arguments = *lexer->cursor == '(' && text_is(lexer->token.text, "inrange");
        ehc_next_token(lexer);
        if (has_arguments)
            ehc_skip_brackets(lexer);
    }
}

/* A constant integer or address, moved by `amount` and given a new type; or NO_VALUE. */
static ValueId fold_offset(Parser *parser, ValueId base, int64_t amount, TypeId type)
{
    Function *draft = &parser->draft;
    const Value value = *value_at(draft, base);
    const uint32_t width = bit_width(parser->module, type);
    if (parser->constant_depth == 0 || width > 64)
        return NO_VALUE;
    if (value.opcode == OP_INTEGER)
        return ehc_integer(draft, type, (int64_t)(value.bits + (uint64_t)amount));
    if (value.opcode != OP_ADDRESS || width != 8 * pointer_size(parser->module))
        return NO_VALUE;
    const int64_t offset = sign_extend((uint64_t)value.address.offset + (uint64_t)amount, width);
    if (!fits_signed(offset, 32))
        return NO_VALUE;
    const ValueId moved = ehc_address(draft, value.address.global, (int32_t)offset);
    value_at(draft, moved)->type = type;
    return moved;
}

static ValueId parse_cast(Parser *parser, Opcode opcode)
{
    const Function *draft = &parser->draft;
    const ValueId value = ehc_parse_typed_value(parser);
    expect_word(&parser->lexer, WORD_TO);
    const TypeId from = type_of(draft, value);
    const TypeId to = ehc_parse_sized_type(parser);
    if (opcode == OP_BITCAST && from == to)
        return value;
    const bool keeps_bits =
        (opcode == OP_PTRTOINT && from == TYPE_POINTER && is_integer_type(to)) ||
        (opcode == OP_INTTOPTR && is_integer_type(from) && to == TYPE_POINTER);
    if (keeps_bits && bit_width(parser->module, to) <= bit_width(parser->module, from)) {
        const ValueId folded = fold_offset(parser, value, 0, to);
        if (folded != NO_VALUE)
            return folded;
    }
    if (keeps_bits && parser->constant_depth > 0 && opcode_of(draft, value) == OP_INTEGER &&
        bit_width(parser->module, from) < 64) {
        const uint32_t width = bit_width(parser->module, from);
        return ehc_integer(&parser->draft, to,
                           (int64_t)zero_extend(value_at(draft, value)->bits, width));
    }
    return ehc_emit_unary(&parser->builder, opcode, to, value);
}

static ValueId parse_pair(Parser *parser, Opcode opcode, uint8_t predicate, bool is_bracketed)
{
    const Function *draft = &parser->draft;
    const ValueId left = ehc_parse_typed_value(parser);
    const TypeId type = type_of(draft, left);
    expect(&parser->lexer, ',');
    const ValueId right = ehc_parse_value(parser, is_bracketed ? ehc_parse_type(parser) : type);
    if (opcode == OP_ICMP)
        return ehc_emit_icmp(&parser->builder, (IntegerPredicate)predicate, left, right);
    if (opcode == OP_FCMP)
        return ehc_emit_fcmp(&parser->builder, (FloatPredicate)predicate, left, right);
    if (is_bracketed && (opcode == OP_ADD || opcode == OP_SUB) && is_integer_type(type) &&
        opcode_of(draft, right) == OP_INTEGER) {
        const uint64_t bits = value_at(draft, right)->bits;
        const ValueId folded =
            fold_offset(parser, left, (int64_t)(opcode == OP_ADD ? bits : 0 - bits), type);
        if (folded != NO_VALUE)
            return folded;
    }
    return ehc_emit_binary(&parser->builder, opcode, left, right);
}

static ValueId parse_select(Parser *parser)
{
    const ValueId condition = ehc_parse_typed_value(parser);
    expect(&parser->lexer, ',');
    const ValueId if_true = ehc_parse_typed_value(parser);
    expect(&parser->lexer, ',');
    return ehc_emit_select(&parser->builder, condition, if_true, ehc_parse_typed_value(parser));
}

/* An address being worked out: a pointer, and the constant bytes still to be added to it. */
typedef struct {
    ValueId pointer;
    uint64_t offset;
} Walk;

static void step_over_elements(Parser *parser, Walk *walk, ValueId index, TypeId element)
{
    const Builder *builder = &parser->builder;
    const TypeId word = word_type(parser->module);
    const uint32_t size = type_at(parser->module, element)->size;
    if (opcode_of(&parser->draft, index) == OP_INTEGER) {
        walk->offset += value_at(&parser->draft, index)->bits * size;
        return;
    }
    ValueId bytes = ehc_emit_resize(builder, OP_SEXT, word, index);
    if (size != 1)
        bytes = ehc_emit_binary(builder, OP_MUL, bytes, ehc_integer(&parser->draft, word, size));
    walk->pointer = ehc_emit_binary(builder, OP_PTRADD, walk->pointer, bytes);
}

static TypeId step_into(Parser *parser, Walk *walk, ValueId index, TypeId outer)
{
    const Type *type = type_at(parser->module, outer);
    const Value *number = value_at(&parser->draft, index);
    if (type->shape == SHAPE_ARRAY) {
        step_over_elements(parser, walk, index, type->element);
        return type->element;
    }
    if (number->opcode != OP_INTEGER || number->bits >= type->count)
        FAIL_INSTRUCTION(parser, "an index of getelementptr names no field of %s",
                         ehc_describe_type(parser->module, outer));
    walk->offset += type->fields[number->bits].offset;
    return type->fields[number->bits].type;
}

static ValueId parse_element_pointer(Parser *parser)
{
    TypeId type = ehc_parse_type(parser);
    expect(&parser->lexer, ',');
    Walk walk = {.pointer = ehc_parse_typed_value(parser)};
    if (type_of(&parser->draft, walk.pointer) != TYPE_POINTER)
        FAIL_INSTRUCTION(parser, "getelementptr needs a pointer");
    for (bool is_first = true; ehc_accept_comma(parser); is_first = false) {
        ehc_skip_promises(&parser->lexer);
        const ValueId index = ehc_parse_typed_value(parser);
        if (!is_integer_type(type_of(&parser->draft, index)) || !ehc_is_sized(parser->module, type))
            FAIL_INSTRUCTION(parser, "getelementptr needs a sized type and integer indices");
        if (is_first)
            step_over_elements(parser, &walk, index, type);
        else
            type = step_into(parser, &walk, index, type);
    }
    const TypeId word = word_type(parser->module);
    const int64_t offset = sign_extend(walk.offset, (uint32_t)word);
    if (offset == 0)
        return walk.pointer;
    const ValueId folded = fold_offset(parser, walk.pointer, offset, TYPE_POINTER);
    if (folded != NO_VALUE)
        return folded;
    return ehc_emit_binary(&parser->builder, OP_PTRADD, walk.pointer,
                           ehc_integer(&parser->draft, word, offset));
}

ValueId ehc_parse_expression(Parser *parser, Opcode opcode, bool is_bracketed)
{
    Lexer *lexer = &parser->lexer;
    uint8_t predicate = 0;
    ehc_skip_promises(lexer);
    if (opcode == OP_ICMP)
        predicate = expect_meaning(lexer, MEANS_INTEGER_PREDICATE, "a predicate such as eq");
    else if (opcode == OP_FCMP)
        predicate = expect_meaning(lexer, MEANS_FLOAT_PREDICATE, "a predicate such as oeq");
    if (is_bracketed)
        expect(lexer, '(');

    ValueId result;
    if (opcode == OP_PTRADD)
        result = parse_element_pointer(parser);
    else if (opcode == OP_SELECT)
        result = parse_select(parser);
    else if (opcode_has(opcode, IS_CAST))
        result = parse_cast(parser, opcode);
    else
        result = parse_pair(parser, opcode, predicate, is_bracketed);

    if (is_bracketed)
        expect(lexer, ')');
    return result;
}
