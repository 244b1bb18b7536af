/* Writing an initialiser. It is kept as bytes and pointers, and is read back through its type. */
#include "ir/text/print.h"

typedef struct {
    const Printer *printer;
    GlobalId id;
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
    const GlobalId base = pointer.kind == POINTER_DIFFERENCE
                              ? reader->id
                              : ehc_find_global(printer->module, text_of(ehc_image_base_name));
    print(printer, word == TYPE_I64 ? "trunc (i64 sub (i64 " : "sub (i32 ");
    ehc_print_address(printer, word, target);
    print(printer, word == TYPE_I64 ? ", i64 " : ", i32 ");
    ehc_print_address(printer, word, (Address){base, 0});
    print(printer, word == TYPE_I64 ? ") to i32)" : ")");
}

static void print_stored_number(const Reader *reader, Field place)
{
    const uint32_t width = bit_width(reader->printer->module, place.type);
    uint8_t bytes[16] = {0};
    if (reader->variable->bytes)
        memcpy(bytes, reader->variable->bytes + place.offset, (width + 7) / 8);
    const uint64_t low = (uint64_t)sign_extend(read_little_endian(bytes, 8), width);
    const uint64_t high = width > 64
                              ? (uint64_t)sign_extend(read_little_endian(bytes + 8, 8), width - 64)
                              : 0 - (low >> 63);
    ehc_print_number(reader->printer, place.type, low, high);
}

static void print_stored(Reader *reader, Field place)
{
    const Printer *printer = reader->printer;
    const Type *type = type_at(printer->module, place.type);
    if (type->shape == SHAPE_SCALAR && has_pointer_before(reader, place.offset + type->size)) {
        print_pointer(reader, place.type);
    } else if (type->shape == SHAPE_SCALAR) {
        print_stored_number(reader, place);
    } else if (is_zero(reader, place.offset, type->size)) {
        print(printer, "zeroinitializer");
    } else if (type->element == TYPE_I8) {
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
            print_stored(reader, (Field){member.type, place.offset + member.offset});
        }
        ehc_print_closing(printer, type);
    }
}

void ehc_print_initialiser(const Printer *printer, GlobalId variable)
{
    Reader reader = {printer, variable, &global_at(printer->module, variable)->variable, 0};
    print_stored(&reader, (Field){reader.variable->type, 0});
}
