/* Reading a table's bytes in order, so that each falls in exactly one field. */
#include "inspect/read/field_reader.h"

void ehc_start_fields(FieldReader *reader, const Decoded *decoded)
{
    *reader = (FieldReader){.arena = decoded->binary->arena, .binary = *decoded->binary};
    reader->binary.reads_left = UINT64_MAX;
}

void ehc_begin_table(FieldReader *reader, const char *title, const char *purpose, Reference address)
{
    reader->cursor = (Cursor){&reader->binary, address, title};
    PUSH(reader->arena, &reader->tables,
         (FieldTable){.title = title, .purpose = purpose, .address = address});
}

TableRow *ehc_begin_row(FieldReader *reader, const char *label)
{
    FieldTable *table = &LAST(&reader->tables);
    PUSH(reader->arena, &table->rows, (TableRow){.label = label, .last_state = NO_STATE});
    return &LAST(&table->rows);
}

static TableRow *last_row(const FieldReader *reader)
{
    const FieldTable *table = &LAST(&reader->tables);
    return &LAST(&table->rows);
}

/* The field runs from `start` to the cursor. */
static void add_field(FieldReader *reader, Reference start, const char *name, const char *value)
{
    TableRow *row = last_row(reader);
    PUSH(reader->arena, &row->fields,
         (TableField){.address = start,
                      .size = (uint32_t)(reader->cursor.at.offset - start.offset),
                      .is_relocated = ehc_is_relocated(&reader->binary, start),
                      .name = name,
                      .value = value});
}

int32_t ehc_number_field(FieldReader *reader, const char *name)
{
    const Reference start = reader->cursor.at;
    const int32_t number = reader->is_compressed
                               ? (int32_t)sign_extend(ehc_read_fh4_number(&reader->cursor), 32)
                               : ehc_read_signed(&reader->cursor);
    add_field(reader, start, name, ehc_phrase(reader->arena, "%d", (int)number));
    return number;
}

uint32_t ehc_bits_field(FieldReader *reader, const char *name, uint32_t size)
{
    const Reference start = reader->cursor.at;
    const uint32_t bits = ehc_read_integer(&reader->cursor, size);
    add_field(reader, start, name, ehc_phrase(reader->arena, "0x%X", (unsigned)bits));
    return bits;
}

Reference ehc_address_field(FieldReader *reader, const char *name)
{
    const Reference start = reader->cursor.at;
    const Reference address = ehc_read_address(&reader->cursor);
    add_field(reader, start, name, ehc_place_words(reader, address));
    return address;
}

void ehc_field_shows(FieldReader *reader, const char *format, ...)
{
    const TableRow *row = last_row(reader);
    va_list arguments;
    va_start(arguments, format);
    LAST(&row->fields).value = ehc_phrase_from_list(reader->arena, format, arguments);
    va_end(arguments);
}

void ehc_field_means(FieldReader *reader, const char *format, ...)
{
    const TableRow *row = last_row(reader);
    va_list arguments;
    va_start(arguments, format);
    LAST(&row->fields).meaning = ehc_phrase_from_list(reader->arena, format, arguments);
    va_end(arguments);
}

/* Tables follow one another under one symbol, so a place among them is named by its section. */
const char *ehc_place_words(const FieldReader *reader, Reference address)
{
    const Binary *binary = &reader->binary;
    const BinarySection *section = section_of(binary, address);
    if (!section || is_in_code(binary, address))
        return ehc_describe_address(binary, address);
    const BinarySymbol *symbol = ehc_symbol_before(binary, address);
    if (symbol && symbol->value == (uint32_t)address.offset)
        return ehc_describe_address(binary, address);
    return ehc_phrase(reader->arena, "%.*s+0x%X", TEXT_ARGUMENTS(section->name),
                      (unsigned)address.offset);
}

const char *ehc_state_words(const FieldReader *reader, StateId state)
{
    return state < 0 ? ehc_phrase(reader->arena, "state %d, outside every scope", (int)state)
                     : ehc_phrase(reader->arena, "state %d", (int)state);
}
