/* Reading what `llvm-objdump -d -r -z -M intel --no-print-imm-hex` prints, and cutting it into
 * pieces. */
#include <stdlib.h>

#include "support/context.h"
#include "tests/codegen/streams/stream.h"

typedef struct {
    Stream *stream;
    uint32_t section;
    bool follows_label, is_in_table;
    int32_t table;          /* where the function's jump tables start, once one is used */
    int32_t loaded_address; /* x64: the last in this section that a `lea` took */
} Reader;

/* Ends `text` at the separator, and returns what followed. */
static char *cut(char *text, const char *separator)
{
    char *found = strstr(text, separator);
    if (!found)
        return text + strlen(text);
    *found = '\0';
    return found + strlen(separator);
}

static void start_section(Reader *reader)
{
    const Binary *binary = reader->stream->decoded.binary;
    *reader = (Reader){reader->stream, reader->section + 1, .table = INT32_MAX};
    for (; reader->section < binary->sections.count; reader->section++) {
        const BinarySection *section = &binary->sections.items[reader->section];
        if ((section->flags & SECTION_IS_EXECUTABLE) && section->size > 0)
            return;
    }
    ehc_fail(binary->arena->context, NO_LOCATION, "the listing has more sections than the object");
}

/* Jump tables follow a function's last piece, and the disassembler takes them for code. */
static void note_table(Reader *reader, const Line *line)
{
    const int32_t end = line->at.offset + (int32_t)line->size;
    Reference table = {0};
    if (is(line, "ret"))
        reader->loaded_address = 0;
    else if (is(line, "lea") && strstr(line->second, "[rip + ") && !*line->symbol)
        reader->loaded_address = end + (int32_t)strtol(strchr(line->second, '+') + 1, NULL, 10);
    else if (is(line, "movsxd") && strstr(line->second, " + 4*"))
        table.offset = reader->loaded_address;
    else if (is(line, "jmp") && strstr(line->first, "[4*") &&
             (!ehc_peek_address(reader->stream->decoded.binary,
                                (Reference){line->at.symbol, end - 4}, RELOCATE_ABSOLUTE_32,
                                &table) ||
              table.symbol != line->at.symbol))
        return;
    if (table.offset >= end)
        reader->table = MIN(reader->table, table.offset);
}

static void read_instruction(Reader *reader, int32_t offset, char *text)
{
    Stream *stream = reader->stream;
    if (stream->lines.count > 0 && !reader->follows_label)
        note_table(reader, &LAST(&stream->lines));
    if (reader->is_in_table && reader->follows_label)
        reader->table = INT32_MAX;
    reader->is_in_table = offset >= reader->table;
    char *mnemonic = cut(text, "\t");
    char *first = cut(mnemonic, "\t");
    cut(first, " #");
    cut(first, " <");
    for (size_t length = strlen(first); length > 0 && first[length - 1] == ' '; length--)
        first[length - 1] = '\0';
    char *second = cut(first, ", ");
    Line line = {.at = {(SymbolId)reader->section, offset},
                 .mnemonic = mnemonic,
                 .first = first,
                 .second = second,
                 .third = cut(second, ", "),
                 .symbol = "",
                 .has_label = reader->follows_label};
    for (char *rest = text;; text = rest, line.size++) {
        const uint8_t byte = (uint8_t)strtoul(text, &rest, 16);
        if (rest == text)
            break;
        if (line.size < sizeof line.opening)
            line.opening[line.size] = byte;
    }
    reader->follows_label = false;
    if (reader->is_in_table)
        return;
    *ehc_map_slot(&stream->line_numbers, address_key(line.at)) =
        1 + PUSH(stream->arena, &stream->lines, line);
    *ehc_map_slot(&stream->line_ends, address_key(moved(line.at, line.size))) = 1;
}

static void read_line(Reader *reader, char *text)
{
    char *rest;
    const int32_t offset = (int32_t)strtol(text, &rest, 16);
    if (text_starts_with(text_of(text), "Disassembly of section"))
        start_section(reader);
    else if (reader->section == 0 || rest == text)
        return;
    else if (*rest != ':')
        reader->follows_label = true;
    else if (*text != '\t')
        read_instruction(reader, offset, rest + 1);
    else if (!reader->is_in_table && reader->stream->lines.count > 0)
        LAST(&reader->stream->lines).symbol = cut(rest, "\t");
}

Line *line_at(const Stream *stream, Reference address)
{
    const uint32_t number = ehc_map_get(&stream->line_numbers, address_key(address));
    return number ? &stream->lines.items[number - 1] : NULL;
}

const Piece *piece_at(const Stream *stream, Reference address)
{
    const uint32_t number = ehc_map_get(&stream->piece_numbers, address_key(address));
    return number ? &stream->pieces.items[number - 1] : NULL;
}

/* A piece starts at each label, and at each end of a range in .pdata. */
static void find_pieces(Stream *stream)
{
    const Decoded *decoded = &stream->decoded;
    Map records = {.arena = stream->arena};
    for (uint32_t i = 0; decoded->binary->target == TARGET_X64 && i < decoded->functions.count; i++)
        *ehc_map_slot(&records, address_key(decoded->functions.items[i].range.begin)) = i + 1;
    Piece *piece = NULL;
    FOR_EACH (Line, line, &stream->lines) {
        const uint32_t record = ehc_map_get(&records, address_key(line->at));
        if (!piece || record || line->at.symbol != piece->begin->at.symbol ||
            (piece->record ? line->at.offset >= piece->record->range.end.offset
                           : line->has_label)) {
            *ehc_map_slot(&stream->piece_numbers, address_key(line->at)) =
                1 + PUSH(stream->arena, &stream->pieces, (Piece){.begin = line});
            piece = &LAST(&stream->pieces);
            piece->record = record ? &decoded->functions.items[record - 1] : NULL;
        }
        piece->end = line + 1;
    }
}

void read_listing(Stream *stream, char *text)
{
    Reader reader = {.stream = stream};
    stream->line_numbers = stream->line_ends = stream->piece_numbers =
        (Map){.arena = stream->arena};
    for (char *next; *text; text = next) {
        next = text + strcspn(text, "\n");
        if (*next)
            *next++ = '\0';
        read_line(&reader, text);
    }
    if (stream->lines.count == 0)
        ehc_fail(stream->arena->context, NO_LOCATION, "the listing has no instructions");
    find_pieces(stream);
    FOR_EACH (const Line, line, &stream->lines) {
        Reference address;
        if (is(line, "<unknown>"))
            complain(stream, line->at, "these bytes are no instruction");
        if (!local_target(line, &address))
            continue;
        Line *target = line_at(stream, address);
        if (target)
            target->is_jumped_to = true;
        else
            complain(stream, line->at, "a jump lands on no instruction");
    }
}
