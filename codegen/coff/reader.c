/* The headers, sections, symbols and relocations of a file; writer.c and image.c show the layouts.
 */
#include "codegen/coff/reader.h"

#include "support/sort.h"

enum { MACHINE_X86 = 0x14C, MACHINE_X64 = 0x8664, PE32_PLUS = 0x20B, MOST_IMAGE_SECTIONS = 96 };
enum {
    HEADER_SIZE = 20,
    BIG_HEADER_SIZE = 56,
    SECTION_SIZE = 40,
    RELOCATION_SIZE = 10,
    SYMBOL_SIZE = 18
};
enum {
    HAS_MANY_RELOCATIONS = 0x01000000,
    STORAGE_STATIC = 3,
    READS_PER_BYTE = 16,
    FREE_READS = 1000000
};

typedef struct {
    Binary *binary;
    Text file;
    uint64_t sections_offset, symbols_offset;
    uint32_t section_count, symbol_count, symbol_size;
    Text strings;
    const uint8_t *directories;
    uint32_t directory_count;
} Reader;

#define REFUSE(reader, ...) ehc_fail((reader)->binary->arena->context, NO_LOCATION, __VA_ARGS__)

static const uint8_t *part_of_file(const Reader *reader, uint64_t offset, uint64_t size,
                                   const char *what)
{
    if (offset > reader->file.length || size > reader->file.length - offset)
        REFUSE(reader,
               "the file ends at offset 0x%llX, but the %s at offset 0x%llX needs %llu bytes",
               (unsigned long long)reader->file.length, what, (unsigned long long)offset,
               (unsigned long long)size);
    return (const uint8_t *)reader->file.bytes + offset;
}

static uint32_t field(const uint8_t *record, uint32_t offset, uint32_t size)
{
    return (uint32_t)read_little_endian(record + offset, size);
}

static void set_machine(const Reader *reader, uint32_t machine)
{
    if (machine != MACHINE_X86 && machine != MACHINE_X64)
        REFUSE(
            reader,
            text_starts_with(reader->file, "!<arch>")
                ? "this is a library; take its objects out first (the machine field reads 0x%04X)"
                : "this is no COFF object or PE image for x86 or x64: its machine field is 0x%04X",
            machine);
    reader->binary->target = machine == MACHINE_X64 ? TARGET_X64 : TARGET_X86;
}

static void read_optional_header(Reader *reader, uint64_t offset, uint32_t size)
{
    const uint8_t *header = part_of_file(reader, offset, MAX(size, 2), "optional header");
    const bool is_wide = field(header, 0, 2) == PE32_PLUS;
    const uint32_t directories = is_wide ? 112 : 96;
    if (size < directories)
        REFUSE(reader, "the optional header at offset 0x%llX is too short",
               (unsigned long long)offset);
    reader->binary->image_base =
        is_wide ? read_little_endian(header + 24, 8) : field(header, 28, 4);
    reader->directories = header + directories;
    reader->directory_count = MIN(field(header, directories - 4, 4), (size - directories) / 8);
    if (reader->section_count > MOST_IMAGE_SECTIONS)
        REFUSE(reader, "the file header gives %u sections, but an image may have 96",
               reader->section_count);
}

static void read_plain_header(Reader *reader, uint64_t offset)
{
    const uint8_t *header = part_of_file(reader, offset, HEADER_SIZE, "file header");
    set_machine(reader, field(header, 0, 2));
    reader->section_count = field(header, 2, 2);
    reader->symbols_offset = field(header, 8, 4);
    reader->symbol_count = field(header, 12, 4);
    reader->symbol_size = SYMBOL_SIZE;
    reader->sections_offset = offset + HEADER_SIZE + field(header, 16, 2);
    if (reader->binary->is_image)
        read_optional_header(reader, offset + HEADER_SIZE, field(header, 16, 2));
}

static void read_header(Reader *reader)
{
    const uint8_t *start = part_of_file(reader, 0, HEADER_SIZE, "file header");
    if (text_starts_with(reader->file, "MZ")) {
        const uint64_t offset = field(part_of_file(reader, 0, 0x40, "DOS header"), 0x3C, 4);
        if (memcmp(part_of_file(reader, offset, 4, "PE signature"), "PE\0", 4) != 0)
            REFUSE(reader, "there is no PE signature at offset 0x%llX", (unsigned long long)offset);
        reader->binary->is_image = true;
        read_plain_header(reader, offset + 4);
    } else if (field(start, 0, 4) == 0xFFFF0000 && field(start, 4, 2) >= 2) {
        const uint8_t *header = part_of_file(reader, 0, BIG_HEADER_SIZE, "big object's header");
        set_machine(reader, field(header, 6, 2));
        reader->binary->is_big_object = true;
        reader->section_count = field(header, 44, 4);
        reader->symbols_offset = field(header, 48, 4);
        reader->symbol_count = field(header, 52, 4);
        reader->symbol_size = SYMBOL_SIZE + 2;
        reader->sections_offset = BIG_HEADER_SIZE;
    } else {
        read_plain_header(reader, 0);
    }
}

static Text up_to_zero(const char *bytes, size_t limit)
{
    const char *end = memchr(bytes, 0, limit);
    return (Text){bytes, end ? (size_t)(end - bytes) : limit};
}

static Text long_name(const Reader *reader, uint64_t offset)
{
    if (offset >= reader->strings.length)
        REFUSE(reader, "a name at offset 0x%llX of the string table lies past its end",
               (unsigned long long)offset);
    return up_to_zero(reader->strings.bytes + offset, reader->strings.length - (size_t)offset);
}

/* "/123" is an offset in the string table, and "//" starts one in base 64. */
static Text section_name(const Reader *reader, const uint8_t *header)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const Text name = up_to_zero((const char *)header, 8);
    if (!text_starts_with(name, "/") || reader->strings.length == 0)
        return name;
    const bool is_base_64 = text_starts_with(name, "//");
    uint64_t offset = 0;
    for (size_t i = 1 + is_base_64; i < name.length; i++) {
        const char *digit = strchr(digits, name.bytes[i]);
        const uint64_t value =
            is_base_64 ? (uint64_t)(digit ? digit - digits : 0) : (uint8_t)(name.bytes[i] - '0');
        offset = offset * (is_base_64 ? 64 : 10) + value;
    }
    return long_name(reader, offset);
}

/* Any kind that tables never use is kept as section-relative, which no decoder accepts. */
static RelocationKind relocation_kind(Target target, uint32_t type)
{
    const bool is_x64 = target == TARGET_X64;
    if (type == (is_x64 ? 3U : 7U))
        return RELOCATE_IMAGE_RELATIVE;
    if (type == (is_x64 ? 4U : 20U))
        return RELOCATE_PC_RELATIVE;
    if (type == (is_x64 ? 2U : 6U))
        return RELOCATE_ABSOLUTE_32;
    return is_x64 && type == 1 ? RELOCATE_ABSOLUTE_64 : RELOCATE_SECTION_RELATIVE;
}

static void read_relocations(const Reader *reader, const uint8_t *header, BinarySection *section)
{
    Binary *binary = reader->binary;
    uint64_t offset = field(header, 24, 4);
    uint32_t count = field(header, 32, 2);
    if ((section->flags & HAS_MANY_RELOCATIONS) && count == UINT16_MAX) {
        count =
            field(part_of_file(reader, offset, RELOCATION_SIZE, "count of relocations"), 0, 4) - 1;
        offset += RELOCATION_SIZE;
    }
    if (count == 0)
        return;
    const uint8_t *records =
        part_of_file(reader, offset, (uint64_t)count * RELOCATION_SIZE, "list of relocations");
    if (count > binary->reads_left)
        REFUSE(reader, "the relocations at offset 0x%llX are too many for a file of this size",
               (unsigned long long)offset);
    binary->reads_left -= count;
    uint64_t *order = NEW_UNSET(binary->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = pair_key(field(records + (size_t)i * RELOCATION_SIZE, 0, 4), i);
    ehc_sort_keys(binary->arena, order, count);
    RESERVE(binary->arena, &section->relocations, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *record = records + (size_t)(uint32_t)order[i] * RELOCATION_SIZE;
        const BinaryRelocation relocation = {field(record, 0, 4),
                                             relocation_kind(binary->target, field(record, 8, 2)),
                                             field(record, 4, 4)};
        if (relocation.symbol >= reader->symbol_count)
            REFUSE(reader, "the relocation at %.*s+0x%X names symbol %u, but there are only %u",
                   TEXT_ARGUMENTS(section->name), relocation.offset, relocation.symbol,
                   reader->symbol_count);
        PUSH(binary->arena, &section->relocations, relocation);
    }
}

static BinarySection read_section(const Reader *reader, const uint8_t *header)
{
    BinarySection section = {.name = section_name(reader, header),
                             .extent = field(header, 16, 4),
                             .flags = field(header, 36, 4)};
    if (field(header, 20, 4) != 0) {
        section.size = section.extent;
        section.bytes = part_of_file(reader, field(header, 20, 4), section.size, "section's data");
    }
    if (reader->binary->is_image) {
        section.rva = field(header, 12, 4);
        section.extent = field(header, 8, 4) ? field(header, 8, 4) : section.extent;
        section.size = MIN(section.size, section.extent);
    } else {
        read_relocations(reader, header, &section);
    }
    return section;
}

static BinarySymbol read_symbol(const Reader *reader, const uint8_t *record, uint32_t index)
{
    const uint32_t number_size = reader->symbol_size - 16;
    const uint32_t number = field(record, 12, number_size);
    const bool is_special = number_size == 4 || number >= 0xFF00;
    const BinarySymbol symbol = {
        .name = field(record, 0, 4)   ? up_to_zero((const char *)record, 8)
                : field(record, 4, 4) ? long_name(reader, field(record, 4, 4))
                                      : text_of(""),
        .value = field(record, 8, 4),
        .section = is_special ? (int32_t)sign_extend(number, 8 * number_size) : (int32_t)number,
        .type = (uint16_t)field(record, 12 + number_size, 2),
        .storage_class = record[reader->symbol_size - 2]};
    if (symbol.section > 0 && (uint32_t)symbol.section > reader->section_count)
        REFUSE(reader, "symbol %u is in section %d, but there are only %u", index,
               (int)symbol.section, reader->section_count);
    return symbol;
}

static void read_symbols(const Reader *reader, const uint8_t *records)
{
    Binary *binary = reader->binary;
    for (uint32_t i = 0; i < reader->symbol_count; i++) {
        const uint8_t *record = records + (size_t)i * reader->symbol_size;
        const uint32_t auxiliaries =
            MIN(record[reader->symbol_size - 1], reader->symbol_count - i - 1);
        BinarySymbol symbol = read_symbol(reader, record, i);
        symbol.names_section = symbol.storage_class == STORAGE_STATIC && symbol.type == 0 &&
                               auxiliaries > 0 && symbol.section > 0;
        if (symbol.names_section && !binary->is_image) {
            const uint8_t *auxiliary = record + reader->symbol_size;
            BinarySection *section = &binary->sections.items[symbol.section];
            section->associated = field(auxiliary, 12, 2) |
                                  (binary->is_big_object ? field(auxiliary, 16, 2) << 16 : 0);
            section->selection = auxiliary[14];
        }
        binary->declares_safe_handlers |= text_is(symbol.name, "@feat.00") && symbol.value % 2 != 0;
        PUSH(binary->arena, &binary->symbols, symbol);
        for (uint32_t j = 0; j < auxiliaries; j++, i++)
            PUSH(binary->arena, &binary->symbols,
                 (BinarySymbol){.name = text_of(""), .is_auxiliary = true});
    }
}

static void read_safe_handlers(const Reader *reader, const BinarySection *section)
{
    Binary *binary = reader->binary;
    for (uint32_t offset = 0; section->bytes && section->size - offset >= 4; offset += 4) {
        const uint32_t index = field(section->bytes, offset, 4);
        if (index >= binary->symbols.count)
            REFUSE(reader, ".sxdata+0x%X names symbol %u, but there are only %u", offset, index,
                   binary->symbols.count);
        PUSH(binary->arena, &binary->safe_handlers, ehc_address_of_symbol(binary, index));
    }
}

static const uint8_t *find_symbols(Reader *reader)
{
    if (reader->symbols_offset == 0) {
        reader->symbol_count = 0;
        return NULL;
    }
    const uint64_t size = (uint64_t)reader->symbol_count * reader->symbol_size;
    const uint8_t *symbols = part_of_file(reader, reader->symbols_offset, size, "symbol table");
    const uint32_t length =
        field(part_of_file(reader, reader->symbols_offset + size, 4, "string table"), 0, 4);
    reader->strings = (Text){
        (const char *)part_of_file(reader, reader->symbols_offset + size, length, "string table"),
        length};
    return symbols;
}

Binary *ehc_read_binary(Arena *arena, Text file)
{
    Binary *binary = NEW(arena, Binary);
    *binary =
        (Binary){.arena = arena, .reads_left = FREE_READS + (uint64_t)READS_PER_BYTE * file.length};
    Reader reader = {.binary = binary, .file = file};
    read_header(&reader);
    const uint8_t *headers =
        part_of_file(&reader, reader.sections_offset, (uint64_t)reader.section_count * SECTION_SIZE,
                     "section table");
    const uint8_t *symbols = find_symbols(&reader);
    PUSH(arena, &binary->sections, (BinarySection){.name = text_of("")});
    for (uint32_t i = 0; i < reader.section_count; i++)
        PUSH(arena, &binary->sections, read_section(&reader, headers + (size_t)i * SECTION_SIZE));
    if (symbols)
        read_symbols(&reader, symbols);
    if (binary->is_image)
        ehc_read_directories(binary, reader.directories, reader.directory_count);
    FOR_EACH (const BinarySection, section, &binary->sections)
        if (!binary->is_image && text_is(section->name, ".sxdata"))
            read_safe_handlers(&reader, section);
    ehc_index_symbols(binary);
    return binary;
}
