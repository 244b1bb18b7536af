/* The described fields must account for the sections that hold the tables: each byte lies in one
 * field, or is padding, and each relocation is at a field that says so. */
#include "tests/xdata/models/models.h"
#include "inspect/read/fields.h"

typedef struct {
    Fixture *fixture;
    const Binary *binary;
    uint32_t **owners; /* by section and byte: the offset of its field, plus one */
} Coverage;

static void cover_field(const Coverage *coverage, const TableField *field)
{
    const BinarySection *section = section_of(coverage->binary, field->address);
    const uint32_t start = (uint32_t)field->address.offset;
    assert_true(*field->name && *field->value && *field->meaning);
    assert_in_range(field->size, 1, 4);
    assert_non_null(ehc_bytes_at(coverage->binary, field->address, field->size));
    assert_int_equal(field->is_relocated, ehc_is_relocated(coverage->binary, field->address));
    uint32_t **owners = &coverage->owners[field->address.symbol];
    if (!*owners)
        *owners = NEW_ARRAY(&coverage->fixture->arena, uint32_t, section->size);
    for (uint32_t *owner = *owners + start; owner < *owners + start + field->size; owner++) {
        if (*owner != 0 && *owner != start + 1) /* equal tables are shared, and may come again */
            fail_test("%s overlaps another field at %u", field->name, (unsigned)start);
        *owner = start + 1;
    }
}

static void cover_tables(const Coverage *coverage, FieldTables tables)
{
    FOR_EACH (const FieldTable, table, &tables) {
        Reference next = table->address;
        assert_true(table->rows.count > 0);
        FOR_EACH (const TableRow, row, &table->rows) {
            FOR_EACH (const TableField, field, &row->fields) {
                assert_true(same_address(field->address, next));
                cover_field(coverage, field);
                next = moved(next, field->size);
            }
        }
    }
}

static void assert_section_is_covered(const BinarySection *section, const uint32_t *owners)
{
    for (uint32_t i = 0; i < section->size; i++) {
        const bool pads = section->bytes[i] == 0 && i % 4 != 0 &&
                          (i % 4 == 3 || i + 1 == section->size || owners[i + 1] == 0);
        if (owners[i] == 0 && !pads)
            fail_test("no field holds byte %u of %.*s", (unsigned)i, TEXT_ARGUMENTS(section->name));
    }
    FOR_EACH (const BinaryRelocation, relocation, &section->relocations)
        assert_int_equal(owners[relocation->offset], relocation->offset + 1);
}

void assert_fields_cover_tables(Fixture *fixture, const Decoded *decoded)
{
    const Binary *binary = decoded->binary;
    const Coverage coverage = {fixture, binary,
                               NEW_ARRAY(&fixture->arena, uint32_t *, binary->sections.count)};
    FOR_EACH (const DecodedFunction, function, &decoded->functions) {
        assert_true(function->fields.count > 0);
        cover_tables(&coverage, function->fields);
    }
    for (uint32_t i = 1; i < binary->sections.count; i++)
        if (coverage.owners[i])
            assert_section_is_covered(&binary->sections.items[i], coverage.owners[i]);

    /* These lie among other constants, so only their own bytes count. */
    FOR_EACH (const DecodedThrowInfo, info, &decoded->throw_infos) {
        assert_int_equal(info->fields.count, 2 + info->types.count);
        cover_tables(&coverage, info->fields);
    }
}
