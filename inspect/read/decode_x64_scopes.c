/* Reading the scope table of __C_specific_handler; scope_table.c shows its layout. */
#include "inspect/read/decode.h"

static bool lies_in(RuntimeFunction range, Reference address)
{
    return address.symbol == range.begin.symbol && address.offset >= range.begin.offset &&
           address.offset <= range.end.offset;
}

bool ehc_looks_like_x64_scopes(const Binary *binary, const DecodedFunction *function)
{
    const Reference table = function->unwind.handler_data;
    const uint8_t *count = ehc_bytes_at(binary, table, 4 + X64_SCOPE_SIZE);
    Reference begin;
    Reference end;
    return count && read_little_endian(count, 4) - 1 < UINT8_MAX &&
           ehc_peek_address(binary, moved(table, 4), RELOCATE_IMAGE_RELATIVE, &begin) &&
           lies_in(function->range, begin) &&
           ehc_peek_address(binary, moved(table, 8), RELOCATE_IMAGE_RELATIVE, &end) &&
           lies_in(function->range, end);
}

const DecodedScopeTable *ehc_decode_x64_scopes(Binary *binary, Reference address)
{
    DecodedScopeTable *table = NEW(binary->arena, DecodedScopeTable);
    Cursor cursor = {binary, table->address = address, "scope table"};
    const uint32_t count = ehc_read_integer(&cursor, 4);
    ehc_expect_records(&cursor, count, X64_SCOPE_SIZE);
    for (uint32_t i = 0; i < count; i++) {
        DecodedScope scope = {.begin = ehc_read_address(&cursor)};
        scope.end = ehc_read_address(&cursor);
        const Reference third = ehc_read_address(&cursor);
        const Reference fourth = ehc_read_address(&cursor);
        scope.is_finally = is_null_address(fourth);
        scope.filter = scope.is_finally ? fourth : third;
        scope.handler = scope.is_finally ? third : fourth;
        PUSH(binary->arena, &table->scopes, scope);
    }
    return table;
}
