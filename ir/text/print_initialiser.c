/* Writing an initialiser. It is kept as bytes and pointers, and is read back through its type. */
#include "ir/text/print.h"

typedef struct {
    const Printer *printer;
    const Variable *variable;
    uint32_t pointers_done;
} Reader;

static bool has_pointer_before(const Reader *reader, uint32_t end)
{
    return reader->pointers_done < reader->variable->pointers.count &&
           reader->variable->pointers.items[reader->pointers_done].offset < end;
}

static bool is_zero(const Reader *reader, uint32_t offset, uint32_t size)
{
    for (uint32_t i = 0; reader->variable->bytes && i < size; i++)
        if (reader->variable->bytes[offset + i] != 0)
            return false;
    return !has_pointer_before(reader, offset + size);
}

static void print_pointer(Reader *reader, TypeId type)
{
    const Printer *printer = reader->printer;
    const DataPointer pointer = reader->variable->pointers.items[reader->pointers_done++];
    const Address target = {pointer.target, pointer.addend};
    if (pointer.kind == POINTER_ABSOLUTE) {
        ehc_print_address(printer, type, target);
        return;
    }
    const TypeId word = word_type(printer->module);
    const GlobalId base = is_difference(&pointer)
                              ? pointer.base
                              : ehc_find_global(printer->module, text_of(ehc_image_base_name));
    ehc_put_format(printer->out, "%ssub (i%u ", type == word ? "" : "trunc (i64 ", (unsigned)word);
    ehc_print_address(printer, word, target);
    ehc_put_format(printer->out, ", i%u ", (unsigned)word);
    ehc_print_address(printer, word, (Address){base, 0});
    print(printer, type == word ? ")" : ") to i32)");
}

/* Only the lanes of a vector can start inside a byte. */
static void print_scalar(Reader *reader, TypeId type, uint64_t first_bit)
{
    const uint32_t width = bit_width(reader->printer->module, type);
    if (has_pointer_before(reader, (uint32_t)((first_bit + width) / 8))) {
        print_pointer(reader, type);
        return;
    }
    const uint8_t *bytes = reader->variable->bytes;
    uint64_t words[TYPE_WIDEST_INTEGER / 64];
    memset(words, 0, (width + 63) / 64 * sizeof *words);
    for (uint64_t i = 0, bit = first_bit; bytes && i < width; i++, bit++)
        words[i / 64] |= (uint64_t)(bytes[bit / 8] >> bit % 8 & 1) << i % 64;
    ehc_print_number(reader->printer, type, words);
}

static void print_stored(Reader *reader, Field place)
{
    const Printer *printer = reader->printer;
    const Type *type = type_at(printer->module, place.type);
    const uint64_t first_bit = 8 * (uint64_t)place.offset;
    if (type->shape == SHAPE_SCALAR) {
        print_scalar(reader, place.type, first_bit);
    } else if (is_zero(reader, place.offset, type->size)) {
        print(printer, "zeroinitializer");
    } else if (type->shape == SHAPE_ARRAY && type->element == TYPE_I8) {
        print(printer, "c");
        ehc_print_string(printer->out,
                         (Text){(const char *)reader->variable->bytes + place.offset, type->size});
    } else {
        ehc_print_opening(printer, type);
        for (uint32_t i = 0; i < type->count; i++) {
            const Field member = ehc_member(printer->module, place.type, i);
            print_separator(printer, i);
            ehc_print_type(printer, member.type);
            print(printer, " ");
            if (type->shape == SHAPE_VECTOR)
                print_scalar(reader, member.type,
                             first_bit + (uint64_t)i * bit_width(printer->module, member.type));
            else
                print_stored(reader, (Field){member.type, place.offset + member.offset});
        }
        ehc_print_closing(printer, type);
    }
}

void ehc_print_initialiser(const Printer *printer, GlobalId variable)
{
    Reader reader = {printer, &global_at(printer->module, variable)->variable, 0};
    print_stored(&reader, (Field){reader.variable->type, 0});
}
