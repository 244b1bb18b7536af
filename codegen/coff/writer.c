/* The layout of a COFF file:
 *
 *   file header | section headers | each section's bytes, then its relocations | symbols | strings
 *
 * All sizes are known beforehand, so the file is filled in place and each byte is copied once. */
#include "codegen/coff/object.h"

#include <assert.h>
#include <stdio.h>

#include "codegen/coff/format.h"

enum { STRING_TABLE_HEADER_SIZE = 4, MAX_DECIMAL_NAME_OFFSET = 9999999 };

typedef struct {
    Object *object;
    bool is_big;
    uint32_t symbol_size;
    VECTOR(SymbolId) order; /* of the symbols in the file */
    uint32_t *index_of;     /* by symbol: its index in the file, where auxiliary records count */
    uint32_t record_count;
    uint32_t *name_offsets; /* by symbol: its name's place among the strings; 0 if it is short */
    uint32_t (*crc_of_byte)[256]; /* with 0 to 7 zero bytes after it; made when first needed */
    uint8_t *next;
} Writer;

static void put(Writer *writer, uint64_t value, uint32_t size)
{
    write_little_endian(writer->next, value, size);
    writer->next += size;
}

/* The file starts out as zeros, which pad the field. */
static void put_text(Writer *writer, Text text, size_t field_size)
{
    if (text.length > 0)
        memcpy(writer->next, text.bytes, text.length);
    writer->next += field_size;
}

static bool has_auxiliary_record(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_SECTION || symbol->kind == SYMBOL_WEAK;
}

static void append_symbol(Writer *writer, SymbolId id)
{
    writer->order.items[writer->order.count++] = id;
    writer->index_of[id] = writer->record_count;
    writer->record_count += has_auxiliary_record(symbol_at(writer->object, id)) ? 2 : 1;
}

/* A linker takes the first symbol after that of a COMDAT section for its key. */
static void order_symbols(Writer *writer, Arena *scratch)
{
    const Object *object = writer->object;
    writer->order.items = NEW_UNSET(scratch, SymbolId, object->symbols.count);
    writer->index_of = NEW_UNSET(scratch, uint32_t, object->symbols.count);
    for (uint32_t i = 0; i < object->sections.count; i++) {
        const Section *section = object->sections.items[i];
        append_symbol(writer, section->symbol);
        if (section->key) {
            assert(symbol_at(object, section->key)->section == section);
            append_symbol(writer, section->key);
        }
    }
    for (SymbolId id = NO_SYMBOL + 1; id < object->symbols.count; id++) {
        const Section *section = symbol_at(object, id)->section;
        if (!section || (id != section->symbol && id != section->key))
            append_symbol(writer, id);
    }
}

/* Gives each long name a place in the string table, and returns the size of that table. A section
 * header would take a name that starts with a slash for such a place. */
static uint64_t place_names(Writer *writer, Arena *scratch)
{
    const Object *object = writer->object;
    writer->name_offsets = NEW_ARRAY(scratch, uint32_t, object->symbols.count);
    uint64_t size = STRING_TABLE_HEADER_SIZE;
    for (SymbolId id = NO_SYMBOL + 1; id < object->symbols.count; id++) {
        const Text name = symbol_at(object, id)->name;
        if (name.length > COFF_SHORT_NAME_SIZE || text_starts_with(name, "/")) {
            writer->name_offsets[id] = (uint32_t)size;
            size += name.length + 1;
        }
    }
    return size;
}

/* An object names its part of each list in a section, by the symbols' indices. It says with
 * @feat.00 which lists are complete, even if absent. */
static void declare_lists(Object *object, Section *sections[LIST_COUNT])
{
    static const char *const names[LIST_COUNT] = {".sxdata", ".gfids$y", ".giats$y", ".gljmp$y",
                                                  ".gehcont$y"};
    if (object->features == 0)
        return;
    ehc_add_symbol(
        object,
        (Symbol){.name = text_of("@feat.00"), .kind = SYMBOL_ABSOLUTE, .value = object->features});
    unsigned needed = 0;
    FOR_EACH (const Symbol, symbol, &object->symbols)
        needed |= symbol->lists;
    for (SymbolList list = 0; list < LIST_COUNT; list++)
        if (needed >> list & 1)
            sections[list] = ehc_add_section(object, text_of(names[list]),
                                             list == LIST_SAFE_HANDLERS ? SECTION_SAFE_HANDLERS
                                                                        : SECTION_READ_ONLY);
}

static void fill_list(const Writer *writer, SymbolList list, Section *section)
{
    ehc_align_section(section, 4);
    FOR_EACH (const SymbolId, id, &writer->order)
        if (is_listed(symbol_at(writer->object, *id), list))
            put_field(&section->contents, writer->index_of[*id]);
}

static void prepare_checksums(Writer *writer)
{
    uint32_t (*tables)[256] = writer->crc_of_byte =
        ehc_allocate(&writer->object->arena->context->scratch, 8, sizeof *writer->crc_of_byte);
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? UINT32_C(0xEDB88320) : 0);
        tables[0][byte] = crc;
    }
    for (uint32_t zeros = 1; zeros < 8; zeros++)
        for (uint32_t byte = 0; byte < 256; byte++)
            tables[zeros][byte] =
                tables[zeros - 1][byte] >> 8 ^ tables[0][tables[zeros - 1][byte] & 0xFF];
}

/* CRC-32, but started from 0 and not inverted at the end. It takes eight bytes at a step. */
static uint32_t checksum(Writer *writer, const Buffer *bytes)
{
    if (!writer->crc_of_byte)
        prepare_checksums(writer);
    uint32_t crc = 0;
    uint32_t done = 0;
    for (; bytes->count - done >= 8; done += 8) {
        const uint64_t word = read_eight((const char *)bytes->items + done) ^ crc;
        crc = 0;
        for (uint32_t i = 0; i < 8; i++)
            crc ^= writer->crc_of_byte[7 - i][word >> 8 * i & 0xFF];
    }
    for (; done < bytes->count; done++)
        crc = crc >> 8 ^ writer->crc_of_byte[0][(crc ^ bytes->items[done]) & 0xFF];
    return crc;
}

/* When the count does not fit its field, an extra first relocation holds it. */
static bool has_many_relocations(const Section *section)
{
    return section->contents.relocations.count >= COFF_MANY_RELOCATIONS;
}

static uint32_t short_relocation_count(const Section *section)
{
    return MIN(section->contents.relocations.count, COFF_MANY_RELOCATIONS);
}

static uint64_t size_in_file(const Section *section)
{
    const uint64_t relocations =
        section->contents.relocations.count + (has_many_relocations(section) ? 1U : 0U);
    return section->contents.bytes.count + relocations * COFF_RELOCATION_SIZE;
}

static void put_file_header(Writer *writer, uint64_t symbols_offset)
{
    const Object *object = writer->object;
    const uint32_t machine = object->target == TARGET_X64 ? COFF_MACHINE_X64 : COFF_MACHINE_X86;
    if (writer->is_big) {
        put(writer, COFF_BIG_SIGNATURE, 4);
        put(writer, COFF_BIG_VERSION, 2);
        put(writer, machine, 2);
        put(writer, 0, 4); /* time stamp */
        put_text(writer, text_of(COFF_BIG_CLASS_ID), 32);
        put(writer, object->sections.count, 4);
    } else {
        put(writer, machine, 2);
        put(writer, object->sections.count, 2);
        put(writer, 0, 4); /* time stamp */
    }
    put(writer, symbols_offset, 4);
    put(writer, writer->record_count, 4);
    if (!writer->is_big)
        put(writer, 0, 4); /* no optional header, and no flags */
}

static void put_section_name(Writer *writer, const Section *section)
{
    const uint32_t offset = writer->name_offsets[section->symbol];
    if (offset == 0) {
        put_text(writer, section->name, COFF_SHORT_NAME_SIZE);
        return;
    }
    char field[COFF_SHORT_NAME_SIZE + 1] = "//";
    if (offset <= MAX_DECIMAL_NAME_OFFSET)
        (void)snprintf(field, sizeof field, "/%u", (unsigned)offset);
    else
        for (uint32_t i = 0; i < 6; i++)
            field[COFF_SHORT_NAME_SIZE - 1 - i] = ehc_name_offset_digits[offset >> 6 * i & 63];
    put_text(writer, text_of(field), COFF_SHORT_NAME_SIZE);
}

const uint32_t ehc_section_kind_flags[SECTION_KIND_COUNT] = {
    [SECTION_CODE] = COFF_HOLDS_CODE | COFF_READABLE | COFF_EXECUTABLE,
    [SECTION_READ_ONLY] = COFF_HOLDS_DATA | COFF_READABLE,
    [SECTION_WRITABLE] = COFF_HOLDS_DATA | COFF_READABLE | COFF_WRITABLE,
    [SECTION_ZEROED] = COFF_HOLDS_ZEROS | COFF_READABLE | COFF_WRITABLE,
    [SECTION_DIRECTIVES] = COFF_LINKER_INFO | COFF_LINKER_REMOVES,
    [SECTION_SAFE_HANDLERS] = COFF_LINKER_INFO,
    [SECTION_DEBUG] = COFF_HOLDS_DATA | COFF_READABLE | COFF_DISCARDABLE,
    [SECTION_REMOVED] = COFF_LINKER_REMOVES | COFF_READABLE,
};

static uint32_t section_flags(const Section *section)
{
    return ehc_section_kind_flags[section->kind] | alignment_flags(section->alignment) |
           (is_comdat(section) ? COFF_COMDAT : 0) |
           (has_many_relocations(section) ? COFF_RELOCATIONS_OVERFLOW : 0);
}

static void put_section_header(Writer *writer, const Section *section, uint64_t offset)
{
    const Table *contents = &section->contents;
    put_section_name(writer, section);
    put(writer, 0, 8); /* size and address in an image */
    put(writer, section_size(section), 4);
    put(writer, contents->bytes.count ? offset : 0, 4);
    put(writer, contents->relocations.count ? offset + contents->bytes.count : 0, 4);
    put(writer, 0, 4); /* line numbers */
    put(writer, short_relocation_count(section), 2);
    put(writer, 0, 2); /* their count */
    put(writer, section_flags(section), 4);
}

static void put_relocation(Writer *writer, uint32_t offset, uint32_t symbol_index, uint32_t type)
{
    put(writer, offset, 4);
    put(writer, symbol_index, 4);
    put(writer, type, 2);
}

static void put_section_contents(Writer *writer, const Section *section)
{
    const Table *contents = &section->contents;
    put_text(writer, buffer_text(&contents->bytes), contents->bytes.count);
    if (has_many_relocations(section))
        put_relocation(writer, contents->relocations.count + 1, 0, 0);
    FOR_EACH (const Relocation, relocation, &contents->relocations) {
        const uint32_t type = ehc_relocation_type(writer->object->target, relocation->kind);
        assert(type != 0 && relocation->symbol != NO_SYMBOL);
        put_relocation(writer, relocation->offset, writer->index_of[relocation->symbol], type);
    }
}

static uint32_t selection_code(const Section *section)
{
    static const uint8_t codes[SELECTION_COUNT] = {
        [SELECT_ANY] = COFF_SELECT_ANY,
        [SELECT_EXACT_MATCH] = COFF_SELECT_EXACT_MATCH,
        [SELECT_LARGEST] = COFF_SELECT_LARGEST,
        [SELECT_NO_DUPLICATES] = COFF_SELECT_NO_DUPLICATES,
        [SELECT_SAME_SIZE] = COFF_SELECT_SAME_SIZE,
    };
    if (section->leader)
        return COFF_SELECT_ASSOCIATIVE;
    return section->key ? codes[section->selection] : 0;
}

static void put_section_definition(Writer *writer, const Section *section)
{
    const uint32_t leader = section->leader ? section->leader->number : 0;
    assert(leader < section->number);
    put(writer, section_size(section), 4);
    put(writer, short_relocation_count(section), 2);
    put(writer, 0, 2); /* line numbers */
    put(writer, is_comdat(section) ? checksum(writer, &section->contents.bytes) : 0, 4);
    put(writer, leader, 2);
    put(writer, selection_code(section), 2);
    put(writer, leader >> 16, 2);
}

static uint32_t storage_class(const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_WEAK)
        return COFF_CLASS_WEAK_EXTERNAL;
    assert(symbol->is_external || symbol->kind != SYMBOL_UNDEFINED);
    return symbol->is_external ? COFF_CLASS_EXTERNAL : COFF_CLASS_STATIC;
}

static uint32_t section_number(const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_ABSOLUTE)
        return (uint32_t)COFF_ABSOLUTE_SECTION;
    return symbol->section ? symbol->section->number : 0;
}

static void put_symbol(Writer *writer, SymbolId id)
{
    const Symbol *symbol = symbol_at(writer->object, id);
    if (writer->name_offsets[id])
        put(writer, (uint64_t)writer->name_offsets[id] << 32, COFF_SHORT_NAME_SIZE);
    else
        put_text(writer, symbol->name, COFF_SHORT_NAME_SIZE);
    put(writer, symbol->value, 4);
    put(writer, section_number(symbol), writer->is_big ? 4 : 2);
    put(writer, symbol->is_function ? COFF_TYPE_FUNCTION : 0, 2);
    put(writer, storage_class(symbol), 1);
    put(writer, has_auxiliary_record(symbol), 1);
    if (!has_auxiliary_record(symbol))
        return;

    uint8_t *end = writer->next + writer->symbol_size;
    if (symbol->kind == SYMBOL_SECTION) {
        put_section_definition(writer, symbol->section);
    } else {
        put(writer, writer->index_of[symbol->fallback], 4);
        put(writer, COFF_WEAK_ALIAS, 4);
    }
    writer->next = end;
}

static void put_strings(Writer *writer, uint64_t size)
{
    put(writer, size, STRING_TABLE_HEADER_SIZE);
    for (SymbolId id = NO_SYMBOL + 1; id < writer->object->symbols.count; id++) {
        const Text name = symbol_at(writer->object, id)->name;
        if (writer->name_offsets[id])
            put_text(writer, name, name.length + 1);
    }
}

static void put_file(Writer *writer, uint64_t strings_size, Buffer *out)
{
    const Object *object = writer->object;
    Section *const *sections = object->sections.items;
    uint64_t offset = (writer->is_big ? COFF_BIG_HEADER_SIZE : COFF_HEADER_SIZE) +
                      (uint64_t)object->sections.count * COFF_SECTION_HEADER_SIZE;
    uint64_t symbols_offset = offset;
    for (uint32_t i = 0; i < object->sections.count; i++)
        symbols_offset += size_in_file(sections[i]);
    const uint64_t size =
        symbols_offset + (uint64_t)writer->record_count * writer->symbol_size + strings_size;
    if (size > INT32_MAX)
        ehc_fail(object->arena->context, NO_LOCATION, "the object file would exceed 2 GiB");
    ehc_put_repeated(out, 0, (size_t)size);
    writer->next = out->items + out->count - size;

    put_file_header(writer, symbols_offset);
    for (uint32_t i = 0; i < object->sections.count; i++) {
        put_section_header(writer, sections[i], offset);
        offset += size_in_file(sections[i]);
    }
    for (uint32_t i = 0; i < object->sections.count; i++)
        put_section_contents(writer, sections[i]);
    FOR_EACH (const SymbolId, id, &writer->order)
        put_symbol(writer, *id);
    put_strings(writer, strings_size);
    assert(writer->next == out->items + out->count);
}

void ehc_write_coff(Object *object, Buffer *out)
{
    Arena *scratch = &object->arena->context->scratch;
    const ArenaMark mark = ehc_arena_mark(scratch);
    Section *lists[LIST_COUNT] = {0};
    declare_lists(object, lists);

    Writer writer = {.object = object, .is_big = object->sections.count > COFF_MAX_SECTIONS};
    writer.symbol_size = writer.is_big ? COFF_BIG_SYMBOL_SIZE : COFF_SYMBOL_SIZE;
    order_symbols(&writer, scratch);
    for (SymbolList list = 0; list < LIST_COUNT; list++)
        if (lists[list])
            fill_list(&writer, list, lists[list]);
    put_file(&writer, place_names(&writer, scratch), out);
    ehc_arena_release(scratch, mark);
}
