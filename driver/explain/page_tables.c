/* Tables for the page: each field beside its bytes, and what each row is about. */
#include "driver/explain/page.h"

#include "support/phrase.h"
#include "inspect/read/fields.h"

void ehc_write_page_address(const Page *page, const char *key, Reference address)
{
    write_string(
        page->json, key,
        ehc_phrase(page->listing->arena, "%u:%d", (unsigned)address.symbol, (int)address.offset));
}

void ehc_write_page_bytes(const Page *page, Reference address, uint32_t size)
{
    const uint8_t *bytes = ehc_bytes_at(page->listing->decoded.binary, address, size);
    write_string(page->json, "bytes", ehc_bytes_in_hex(page->listing->arena, bytes, size));
}

static void write_fields(const Page *page, const TableRow *row)
{
    TreeWriter *json = page->json;
    ehc_open_group(json, GROUP_LIST, "fields");
    FOR_EACH (const TableField, field, &row->fields) {
        ehc_open_group(json, GROUP_ROW, NULL);
        ehc_write_page_address(page, "address", field->address);
        ehc_write_page_bytes(page, field->address, field->size);
        ehc_write_flag(json, "isRelocated", field->is_relocated);
        write_string(json, "name", field->name);
        write_string(json, "value", field->value);
        write_string(json, "meaning", field->meaning);
        ehc_close_group(json);
    }
    ehc_close_group(json);
}

static void write_links(TreeWriter *json, const ListedFunction *listed, const TableRow *row)
{
    ehc_write_number(json, "firstState", row->first_state);
    ehc_write_number(json, "lastState", row->last_state);
    if (row->code.symbol == listed->start.symbol)
        ehc_write_number(json, "code", row->code.offset - listed->start.offset);
}

/* `listed` and `piece` are null for tables that belong to no function. */
static void write_tables(const Page *page, FieldTables tables, const ListedFunction *listed,
                         const ListedPiece *piece)
{
    TreeWriter *json = page->json;
    FOR_EACH (const FieldTable, table, &tables) {
        ehc_open_group(json, GROUP_RECORD, NULL);
        write_string(json, "title", table->title);
        write_string(json, "purpose", table->purpose);
        if (piece)
            ehc_write_number(json, "piece", piece - listed->pieces.items);
        ehc_open_group(json, GROUP_LIST, "rows");
        FOR_EACH (const TableRow, row, &table->rows) {
            ehc_open_group(json, GROUP_RECORD, NULL);
            write_string(json, "label", row->label);
            if (piece)
                write_links(json, listed, row);
            write_fields(page, row);
            ehc_close_group(json);
        }
        ehc_close_group(json);
        ehc_close_group(json);
    }
}

void ehc_write_page_tables(const Page *page, const ListedFunction *listed)
{
    ehc_open_group(page->json, GROUP_LIST, "tables");
    FOR_EACH (const ListedPiece, piece, &listed->pieces)
        if (piece->tables)
            write_tables(page, piece->tables->fields, listed, piece);
    ehc_close_group(page->json);
}

void ehc_write_page_throw_infos(const Page *page)
{
    const Decoded *decoded = &page->listing->decoded;
    ehc_open_group(page->json, GROUP_LIST, "thrown");
    FOR_EACH (const DecodedThrowInfo, info, &decoded->throw_infos)
        write_tables(page, info->fields, NULL, NULL);
    ehc_close_group(page->json);
}
