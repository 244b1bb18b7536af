/* Reading the initialiser of a variable, which becomes bytes and a list of pointers. */
#include "ir/text/parse.h"

/* Room for an initialiser's bytes is made only when one of them is not zero. */
static uint8_t *bytes_of(Parser *parser, GlobalId id)
{
    Module *module = parser->module;
    Variable *variable = &global_at(module, id)->variable;
    if (!variable->bytes)
        variable->bytes = NEW_ARRAY(&module->arena, uint8_t, type_at(module, variable->type)->size);
    return variable->bytes;
}

/* Only the lanes of a vector can start inside a byte. */
static void store_number(Parser *parser, GlobalId variable, uint64_t first_bit, const Value *number)
{
    const uint32_t width = bit_width(parser->module, number->type);
    for (uint32_t done = 0; done < width; done += 8) {
        const uint64_t word = ehc_integer_word(number, done / 64) >> done % 64;
        const uint64_t bits = zero_extend(word, MIN(width - done, 8)) << first_bit % 8;
        if (bits != 0)
            add_little_endian(bytes_of(parser, variable) + (first_bit + done) / 8, bits,
                              bits > UINT8_MAX ? 2 : 1);
    }
}

/* Recognises `a - b`, as wide as a pointer or cut to 32 bits. */
static bool read_difference(const Parser *parser, const Value *value, DataPointer *pointer)
{
    const Function *draft = &parser->draft;
    const TypeId type = value->type;
    if (value->opcode == OP_TRUNC && type == TYPE_I32)
        value = value_at(draft, value->operands[0]);
    if (value->opcode != OP_SUB || opcode_of(draft, value->operands[0]) != OP_ADDRESS ||
        opcode_of(draft, value->operands[1]) != OP_ADDRESS)
        return false;
    const Address target = value_at(draft, value->operands[0])->address;
    const Address base = value_at(draft, value->operands[1])->address;
    pointer->kind = type == TYPE_I32 ? POINTER_DIFFERENCE : POINTER_WIDE_DIFFERENCE;
    if (type == TYPE_I32 && !strcmp(global_name(parser->module, base.global), ehc_image_base_name))
        pointer->kind = POINTER_IMAGE_RELATIVE;
    pointer->target = target.global;
    pointer->base = base.global;
    pointer->addend = (int32_t)((int64_t)target.offset - base.offset);
    return true;
}

static void store_constant(Parser *parser, GlobalId variable, uint64_t first_bit,
                           const Value *value, Location location)
{
    DataPointer pointer = {.offset = (uint32_t)(first_bit / 8), .kind = POINTER_ABSOLUTE};
    if (value->opcode == OP_UNDEF || value->opcode == OP_AGGREGATE) { /* zeros, or a vector */
        for (uint64_t i = 0; i < value->operand_count; i++) {
            const Value *lane = value_at(&parser->draft, value->operands[i]);
            store_constant(parser, variable, first_bit + i * bit_width(parser->module, lane->type),
                           lane, location);
        }
        return;
    }
    if (value->opcode == OP_INTEGER || value->opcode == OP_WIDE_INTEGER ||
        value->opcode == OP_FLOAT) {
        store_number(parser, variable, first_bit, value);
        return;
    }
    if (value->opcode == OP_ADDRESS) {
        pointer.target = value->address.global;
        pointer.addend = value->address.offset;
    } else if (!read_difference(parser, value, &pointer)) {
        ehc_fail(parser->lexer.context, location,
                 "no relocation can express this initialiser; compute the value at run time");
    }
    PUSH(&parser->module->arena, &global_at(parser->module, variable)->variable.pointers, pointer);
}

static void parse_initialiser_at(Parser *parser, GlobalId variable, Field place)
{
    Lexer *lexer = &parser->lexer;
    const Type type = *type_at(parser->module, place.type);
    if (at_word(lexer, WORD_C)) {
        const Text text = ehc_parse_characters(parser, place.type);
        for (size_t i = 0; i < text.length; i++)
            if (text.bytes[i] != 0)
                bytes_of(parser, variable)[place.offset + i] = (uint8_t)text.bytes[i];
    } else if (type.shape != SHAPE_VECTOR && ehc_accept_opening(lexer, type.shape)) {
        for (uint32_t i = 0; i < type.count; i++) {
            const Field member = ehc_start_member(parser, place.type, i);
            parse_initialiser_at(parser, variable,
                                 (Field){member.type, place.offset + member.offset});
        }
        ehc_expect_closing(lexer, type.shape);
    } else {
        const Location location = token_location(lexer);
        store_constant(parser, variable, 8 * (uint64_t)place.offset,
                       ehc_parse_free_constant(parser, place.type), location);
    }
}

void ehc_parse_initialiser(Parser *parser, GlobalId variable)
{
    const Field whole = {global_at(parser->module, variable)->variable.type, 0};
    parse_initialiser_at(parser, variable, whole);
}
