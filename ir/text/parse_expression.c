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
           opcode == OP_FCMP || opcode == OP_SELECT || opcode == OP_PTRADD ||
           opcode == OP_EXTRACTELEMENT || opcode == OP_INSERTELEMENT || opcode == OP_SHUFFLEVECTOR;
}

void ehc_skip_promises(Lexer *lexer)
{
    while (means(lexer, MEANS_PROMISE)) {
        const bool has_arguments = *lexer->cursor == '(' && text_is(lexer->token.text, "inrange");
        next_token(lexer);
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
    const ValueId right = ehc_parse_value(parser, is_bracketed ? parse_type(parser) : type);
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

/* select, and the instructions on lanes. */
static ValueId parse_typed_list(Parser *parser, Opcode opcode)
{
    const Builder *builder = &parser->builder;
    const ValueId first = ehc_parse_typed_value(parser);
    expect(&parser->lexer, ',');
    const ValueId second = ehc_parse_typed_value(parser);
    if (opcode == OP_EXTRACTELEMENT)
        return ehc_emit_extract_lane(builder, first, second);
    expect(&parser->lexer, ',');
    const ValueId third = ehc_parse_typed_value(parser);
    if (opcode == OP_SELECT)
        return ehc_emit_select(builder, first, second, third);
    return opcode == OP_INSERTELEMENT ? ehc_emit_insert_lane(builder, first, second, third)
                                      : ehc_emit_shuffle(builder, first, second, third);
}

/* An address being worked out: a pointer, and the constant bytes still to be added to it. From the
 * first vector among the operands on, the pointer is a vector too. */
typedef struct {
    ValueId pointer;
    uint64_t offset;
} Walk;

static void add_bytes(Parser *parser, Walk *walk, ValueId bytes)
{
    const TypeId type = type_of(&parser->draft, walk->pointer);
    walk->pointer = ehc_emit_binary(&parser->builder, OP_PTRADD, walk->pointer,
                                    ehc_emit_broadcast(&parser->builder, type, bytes));
}

static void step_over_elements(Parser *parser, Walk *walk, ValueId index, TypeId element)
{
    const Builder *builder = &parser->builder;
    Function *draft = &parser->draft;
    const TypeId word = word_type(parser->module);
    const uint32_t size = type_at(parser->module, element)->size;
    if (opcode_of(draft, index) == OP_INTEGER) {
        walk->offset += value_at(draft, index)->bits * size;
        return;
    }
    const TypeId words = ehc_type_shaped_like(parser->module, type_of(draft, index), word);
    ValueId bytes = ehc_emit_resize(builder, OP_SEXT, words, index);
    if (size != 1)
        bytes = ehc_emit_binary(builder, OP_MUL, bytes,
                                ehc_splat(draft, words, ehc_integer(draft, word, size)));
    add_bytes(parser, walk, bytes);
}

/* The one number that a constant index is, or has in all its lanes; else UINT64_MAX. */
static uint64_t field_number(const Function *draft, ValueId index)
{
    const Value *value = value_at(draft, index);
    if (value->opcode != OP_AGGREGATE)
        return value->opcode == OP_INTEGER ? value->bits : UINT64_MAX;
    for (uint32_t i = 1; i < value->operand_count; i++)
        if (!ehc_same_value(draft, value->operands[0], value->operands[i]))
            return UINT64_MAX;
    return value->operand_count > 0 ? field_number(draft, value->operands[0]) : 0;
}

static TypeId step_into(Parser *parser, Walk *walk, ValueId index, TypeId outer)
{
    const Type type = *type_at(parser->module, outer);
    if (type.element != TYPE_VOID) {
        step_over_elements(parser, walk, index, type.element);
        return type.element;
    }
    const uint64_t number = field_number(&parser->draft, index);
    if (number >= type.count)
        FAIL_INSTRUCTION(parser, "an index of getelementptr names no field of %s",
                         ehc_describe_type(parser->module, outer));
    walk->offset += type.fields[number].offset;
    return type.fields[number].type;
}

static ValueId parse_element_pointer(Parser *parser)
{
    TypeId type = parse_type(parser);
    expect(&parser->lexer, ',');
    Walk walk = {.pointer = ehc_parse_typed_value(parser)};
    if (lane_type(parser->module, type_of(&parser->draft, walk.pointer)) != TYPE_POINTER)
        FAIL_INSTRUCTION(parser, "getelementptr needs a pointer");
    for (bool is_first = true; ehc_accept_comma(parser); is_first = false) {
        ehc_skip_promises(&parser->lexer);
        const TypeId index_type = parse_type(parser);
        const bool is_literal = at(&parser->lexer, TOKEN_INTEGER);
        const ValueId index = ehc_parse_value(parser, index_type);
        if (!is_integer_type(lane_type(parser->module, index_type)) ||
            !ehc_is_sized(parser->module, type))
            FAIL_INSTRUCTION(parser, "getelementptr needs a sized type and integer indices");
        if (!is_literal)
            walk.pointer = ehc_emit_broadcast(&parser->builder, index_type, walk.pointer);
        if (is_first)
            step_over_elements(parser, &walk, index, type);
        else
            type = step_into(parser, &walk, index, type);
        if (index + 1 == parser->draft.values.count &&
            opcode_of(&parser->draft, index) == OP_INTEGER && is_literal)
            parser->draft.values.count--; /* it has gone into the offset */
    }
    const TypeId word = word_type(parser->module);
    const int64_t offset = sign_extend(walk.offset, (uint32_t)word);
    if (offset == 0)
        return walk.pointer;
    const ValueId folded = fold_offset(parser, walk.pointer, offset, TYPE_POINTER);
    if (folded != NO_VALUE)
        return folded;
    add_bytes(parser, &walk, ehc_integer(&parser->draft, word, offset));
    return walk.pointer;
}

/* The optimiser writes `or disjoint` for `2 * i + 1`, but only a sum can be part of an address. */
static void turn_into_sum(const Parser *parser, ValueId disjoint)
{
    Value *value = value_at(&parser->draft, disjoint);
    if (value->type == word_type(parser->module) &&
        opcode_of(&parser->draft, value->operands[1]) == OP_INTEGER)
        value->opcode = OP_ADD;
}

static bool promises(const Lexer *lexer, const char *promise)
{
    return means(lexer, MEANS_PROMISE) && text_is(lexer->token.text, promise);
}

ValueId ehc_parse_expression(Parser *parser, Opcode opcode, bool is_bracketed)
{
    Lexer *lexer = &parser->lexer;
    uint8_t predicate = 0;
    const bool is_disjoint = opcode == OP_OR && promises(lexer, "disjoint");
    if (opcode == OP_UITOFP && promises(lexer, "nneg"))
        opcode = OP_SITOFP;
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
    else if (opcode_has(opcode, IS_CAST))
        result = parse_cast(parser, opcode);
    else if (opcode_has(opcode, IS_INTEGER_BINARY | IS_FLOAT_BINARY) || opcode == OP_ICMP ||
             opcode == OP_FCMP)
        result = parse_pair(parser, opcode, predicate, is_bracketed);
    else
        result = parse_typed_list(parser, opcode);

    if (is_disjoint)
        turn_into_sum(parser, result);
    if (is_bracketed)
        expect(lexer, ')');
    return result;
}
