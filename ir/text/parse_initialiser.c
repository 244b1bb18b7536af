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

static void store_number(Parser *parser, GlobalId variable, uint32_t offset, const Value *number)
{
    const uint32_t width = bit_width(parser->module, number->type);
    for (uint32_t done = 0; done < width; done += 64) {
        const uint64_t word = zero_extend(ehc_integer_word(number, done / 64), width - done);
        if (word != 0)
            write_little_endian(bytes_of(parser, variable) + offset + done / 8, word,
                                MIN(8, (width - done + 7) / 8));
    }
}

/* Recognises `a - b` cut to 32 bits, where b is __ImageBase or lies in the variable itself. */
static bool read_difference(const Parser *parser, GlobalId variable, const Value *value,
                            DataPointer *pointer)
{
    const Function *draft = &parser->draft;
    if (value->type != TYPE_I32)
        return false;
    if (value->opcode == OP_TRUNC)
        value = value_at(draft, value->operands[0]);
    if (value->opcode != OP_SUB || opcode_of(draft, value->operands[0]) != OP_ADDRESS ||
        opcode_of(draft, value->operands[1]) != OP_ADDRESS)
        return false;
    const Address target = value_at(draft, value->operands[0])->address;
    const Address base = value_at(draft, value->operands[1])->address;
    pointer->kind = base.global == variable ? POINTER_DIFFERENCE : POINTER_IMAGE_RELATIVE;
    pointer->target = target.global;
    pointer->addend = (int32_t)((int64_t)target.offset - base.offset);
    return base.global == variable ||
           strcmp(global_name(parser->module, base.global), ehc_image_base_name) == 0;
}

static void parse_scalar_initialiser(Parser *parser, GlobalId variable, Field place)
{
    const Location location = token_location(&parser->lexer);
    const Value *value = ehc_parse_free_constant(parser, place.type);
    DataPointer pointer = {.offset = place.offset, .kind = POINTER_ABSOLUTE};
    if (value->opcode == OP_UNDEF || value->opcode == OP_AGGREGATE)
        return;
    if (value->opcode == OP_INTEGER || value->opcode == OP_WIDE_INTEGER ||
        value->opcode == OP_FLOAT) {
        store_number(parser, variable, place.offset, value);
        return;
    }
    if (value->opcode == OP_ADDRESS) {
        pointer.target = value->address.global;
        pointer.addend = value->address.offset;
    } else if (!read_difference(parser, variable, value, &pointer)) {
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
    } else if (ehc_accept_opening(lexer, type.shape)) {
        for (uint32_t i = 0; i < type.count; i++) {
            const Field member = ehc_start_member(parser, place.type, i);
            parse_initialiser_at(parser, variable,
                                 (Field){member.type, place.offset + member.offset});
        }
        ehc_expect_closing(lexer, type.shape);
    } else {
        parse_scalar_initialiser(parser, variable, place);
    }
}

void ehc_parse_initialiser(Parser *parser, GlobalId variable)
{
    const Field whole = {global_at(parser->module, variable)->variable.type, 0};
    parse_initialiser_at(parser, variable, whole);
}
