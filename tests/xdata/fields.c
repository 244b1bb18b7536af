/* Tables as text. */
#include "tests/xdata/fields.h"

static const char *squeeze(Fixture *fixture, const char *text)
{
    Buffer squeezed = {.arena = &fixture->arena};
    for (const char *next = text; *next; next++)
        if (*next != ' ' || (next[1] != ' ' && next[1] != '\0'))
            put_byte(&squeezed, (uint8_t)*next);
    return ehc_buffer_string(&squeezed);
}

void assert_fields(Fixture *fixture, const Table *table, const char *expected)
{
    Buffer text = {.arena = &fixture->arena};
    uint32_t relocated = 0;
    assert_int_equal(table->bytes.count % 4, 0);
    for (uint32_t offset = 0; offset < table->bytes.count; offset += 4) {
        if (relocated < table->relocations.count &&
            table->relocations.items[relocated].offset == offset) {
            const Relocation *relocation = &table->relocations.items[relocated++];
            const bool is_rva = relocation->kind == RELOCATE_IMAGE_RELATIVE;
            assert_true(is_rva || relocation->kind == RELOCATE_ABSOLUTE_32);
            ehc_put_format(&text, "%c%d+", is_rva ? '^' : '@', (int)relocation->symbol);
        }
        const uint64_t field = read_little_endian(table->bytes.items + offset, 4);
        ehc_put_format(&text, "%d ", (int)sign_extend(field, 32));
    }
    assert_int_equal(relocated, table->relocations.count);
    assert_string_equal(squeeze(fixture, ehc_buffer_string(&text)), squeeze(fixture, expected));
}

const char *hex_of(Fixture *fixture, const uint8_t *bytes, size_t count)
{
    Buffer text = {.arena = &fixture->arena};
    for (size_t i = 0; i < count; i++)
        ehc_put_format(&text, "%s%02X", i > 0 ? " " : "", bytes[i]);
    return ehc_buffer_string(&text);
}
