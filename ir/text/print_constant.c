/* Writing types, operands and initialisers. */
#include "ir/builder.h"
#include "ir/text/print.h"
#include "support/floats.h"

static void print_opening(const Printer *printer, const Type *type)
{
    print(printer, type->shape == SHAPE_PACKED_STRUCT ? "<" : "");
    print(printer, type->shape == SHAPE_ARRAY ? "[" : "{ ");
}

static void print_closing(const Printer *printer, const Type *type)
{
    print(printer, type->shape == SHAPE_ARRAY ? "]" : " }");
    print(printer, type->shape == SHAPE_PACKED_STRUCT ? ">" : "");
}

void ehc_print_struct_body(const Printer *printer, const Type *type)
{
    if (type->shape == SHAPE_OPAQUE) {
        print(printer, "opaque");
        return;
    }
    print_opening(printer, type);
    for (uint32_t i = 0; i < type->count; i++) {
        print_separator(printer, i);
        ehc_print_type(printer, type->fields[i].type);
    }
    print_closing(printer, type);
}

void ehc_print_type(const Printer *printer, TypeId type)
{
    static const char *const others[] = {"float", "double", "ptr", "token"};
    const Type *described = type_at(printer->module, type);
    if (is_integer_type(type)) {
        ehc_put_format(printer->out, "i%u", (unsigned)type);
    } else if (!is_aggregate_type(type)) {
        print(printer, type == TYPE_VOID ? "void" : others[type - TYPE_FLOAT]);
    } else if (described->name != NO_NAME) {
        ehc_print_name(printer->out, "%", name_text(&printer->module->names, described->name));
    } else if (described->shape == SHAPE_ARRAY) {
        ehc_put_format(printer->out, "[%u x ", described->count);
        ehc_print_type(printer, described->element);
        print(printer, "]");
    } else {
        ehc_print_struct_body(printer, described);
    }
}

const char *ehc_describe_type(const Module *module, TypeId type)
{
    Buffer text = {.arena = &module->context->scratch};
    ehc_print_type(&(Printer){.out = &text, .module = module}, type);
    return ehc_buffer_string(&text);
}

/* In decimal if a few digits give the number exactly, else as the bits of a double. */
static void print_float(const Printer *printer, TypeId type, uint64_t bits)
{
    if (type == TYPE_FLOAT)
        bits = ehc_widen_float_bits((uint32_t)bits);
    const uint64_t unsigned_bits = zero_extend(bits, 63);
    const double size = double_of_bits(unsigned_bits);
    uint64_t scale = 10;
    for (int digits = 1; digits <= 6 && size < 1e9; digits++, scale *= 10) {
        const uint64_t scaled = (uint64_t)(size * (double)scale * 2 + 1) / 2;
        if (bits_of_double((double)scaled / (double)scale) == unsigned_bits) {
            ehc_put_format(printer->out, "%s%u.%0*u", bits >> 63 ? "-" : "",
                           (unsigned)(scaled / scale), digits, (unsigned)(scaled % scale));
            return;
        }
    }
    ehc_put_format(printer->out, "0x%016llX", (unsigned long long)bits);
}

/* `low` and `high` are sign-extended from the type's width. */
static void print_number(const Printer *printer, TypeId type, uint64_t low, uint64_t high)
{
    if (is_float_type(type))
        print_float(printer, type, low);
    else if (type == TYPE_I1)
        print(printer, low ? "true" : "false");
    else if (type == TYPE_POINTER && low == 0)
        print(printer, "null");
    else if (type == TYPE_POINTER)
        ehc_put_format(printer->out, "inttoptr (i%u %lld to ptr)",
                       (unsigned)word_type(printer->module), (long long)low);
    else if (high == 0 - (low >> 63))
        ehc_put_format(printer->out, "%lld", (long long)low);
    else
        ehc_put_format(printer->out, "u0x%llX%016llX",
                       (unsigned long long)zero_extend(high, (uint32_t)type - 64),
                       (unsigned long long)low);
}

static void print_label(const Printer *printer, const Global *label)
{
    const GlobalId function = label->label.function;
    if (label->label.block == NO_BLOCK) { /* removed: any address but null will do */
        print_number(printer, TYPE_POINTER, 1, 0);
        return;
    }
    if (!printer->label_names[function].blocks)
        printer->label_names[function] = ehc_name_locals(global_body(printer->module, function));
    print(printer, "blockaddress(");
    ehc_print_global_name(printer, function);
    ehc_print_local_name(printer, ", %", printer->label_names[function].blocks[label->label.block]);
    print(printer, ")");
}

void ehc_print_global_name(const Printer *printer, GlobalId global)
{
    const Global *found = global_at(printer->module, global);
    if (found->kind == GLOBAL_LABEL)
        print_label(printer, found);
    else
        ehc_print_name(printer->out, "@", name_text(&printer->module->names, found->name));
}

void ehc_print_address(const Printer *printer, TypeId type, Address address)
{
    const unsigned word = (unsigned)word_type(printer->module);
    print(printer, type == TYPE_POINTER ? "" : "ptrtoint (ptr ");
    print(printer, address.offset == 0 ? "" : "getelementptr (i8, ptr ");
    ehc_print_global_name(printer, address.global);
    if (address.offset != 0)
        ehc_put_format(printer->out, ", i%u %d)", word, (int)address.offset);
    if (type != TYPE_POINTER)
        ehc_put_format(printer->out, " to i%u)", word);
}

static void print_aggregate(const Printer *printer, const Value *aggregate)
{
    const Type *type = type_at(printer->module, aggregate->type);
    print_opening(printer, type);
    for (uint32_t i = 0; i < aggregate->operand_count; i++) {
        print_separator(printer, i);
        ehc_print_typed_value(printer, aggregate->operands[i]);
    }
    print_closing(printer, type);
}

void ehc_print_value(const Printer *printer, ValueId value)
{
    const Value *found = value_at(printer->function, value);
    if (!is_constant(printer->function, value))
        ehc_print_local_name(printer, "%", printer->names.values[value]);
    else if (found->opcode == OP_NONE || found->opcode == OP_UNDEF)
        print(printer, ehc_opcode_spellings[found->opcode]);
    else if (found->opcode == OP_ADDRESS)
        ehc_print_address(printer, found->type, found->address);
    else if (found->opcode != OP_AGGREGATE)
        print_number(printer, found->type, ehc_integer_word(found, 0), ehc_integer_word(found, 1));
    else if (found->operand_count == 0)
        print(printer, "zeroinitializer");
    else
        print_aggregate(printer, found);
}

void ehc_print_typed_value(const Printer *printer, ValueId value)
{
    ehc_print_type(printer, type_of(printer->function, value));
    print(printer, " ");
    ehc_print_value(printer, value);
}

/* An initialiser is kept as bytes and pointers, and is read back through its type. */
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
                              : ehc_find_global(printer->module, text_of("__ImageBase"));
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
    print_number(reader->printer, place.type, low, high);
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
        print_opening(printer, type);
        for (uint32_t i = 0; i < type->count; i++) {
            const Field member = ehc_member(printer->module, place.type, i);
            print_separator(printer, i);
            ehc_print_type(printer, member.type);
            print(printer, " ");
            print_stored(reader, (Field){member.type, place.offset + member.offset});
        }
        print_closing(printer, type);
    }
}

void ehc_print_initialiser(const Printer *printer, GlobalId variable)
{
    Reader reader = {printer, variable, &global_at(printer->module, variable)->variable, 0};
    print_stored(&reader, (Field){reader.variable->type, 0});
}
