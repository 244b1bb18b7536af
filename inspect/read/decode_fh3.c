/* Reading a FuncInfo and its maps back into an EH model; fh3.c shows their layout. */
#include "inspect/read/decode.h"

enum { MAGIC_BITS = 29 };

bool ehc_is_func_info(const Binary *binary, Reference address)
{
    const uint8_t *magic = ehc_bytes_at(binary, address, 4);
    return magic && zero_extend(read_little_endian(magic, 4), MAGIC_BITS) - FH3_FIRST_MAGIC <=
                        FH3_MAGIC_WITH_FLAGS - FH3_FIRST_MAGIC;
}

/* Reads a count and an address, and returns a cursor on that array. */
static Cursor read_array(Cursor *cursor, const char *what, uint32_t record_size, uint32_t *count)
{
    *count = ehc_read_integer(cursor, 4);
    const Cursor array = {cursor->binary, ehc_read_address(cursor), what};
    ehc_expect_records(&array, *count, record_size);
    return array;
}

static void read_unwind_map(Cursor *info, DecodedFh3 *table)
{
    Arena *arena = info->binary->arena;
    uint32_t count;
    Cursor map = read_array(info, "UnwindMap", FH3_UNWIND_ENTRY_SIZE, &count);
    table->placement.cleanups = NEW_ARRAY(arena, Reference, count);
    for (uint32_t i = 0; i < count; i++) {
        PUSH(arena, &table->model.states,
             (EhState){.kind = STATE_CLEANUP, .parent = ehc_read_signed(&map)});
        table->placement.cleanups[i] = ehc_read_address(&map);
    }
}

static HandlerPlacement read_handler(Cursor *cursor, EhModel *model)
{
    PUSH(cursor->binary->arena, &model->handlers,
         (EhHandler){.adjectives = ehc_read_integer(cursor, 4)});
    HandlerPlacement handler = {.selector = ehc_read_address(cursor)};
    handler.object_offset = ehc_read_signed(cursor);
    handler.code = ehc_read_address(cursor);
    if (cursor->binary->target == TARGET_X64)
        handler.parent_frame_slot = ehc_read_integer(cursor, 4);
    return handler;
}

static void mark_state(EhModel *model, int64_t state, StateKind kind)
{
    if (state >= 0 && state < model->states.count)
        model->states.items[state].kind = kind;
}

static void read_try_map(Cursor *info, DecodedFh3 *table)
{
    Arena *arena = info->binary->arena;
    EhModel *model = &table->model;
    const uint32_t handler_size =
        info->binary->target == TARGET_X64 ? FH3_HANDLER_SIZE_X64 : FH3_HANDLER_SIZE_X86;
    VECTOR(HandlerPlacement) placed = {0};
    uint32_t count;
    Cursor map = read_array(info, "TryBlockMap", FH3_TRY_ENTRY_SIZE, &count);
    for (uint32_t i = 0; i < count; i++) {
        EhTry entry = {.low = ehc_read_signed(&map), .first_handler = placed.count};
        entry.high = ehc_read_signed(&map);
        entry.catch_high = ehc_read_signed(&map);
        Cursor handlers = read_array(&map, "handler array", handler_size, &entry.handler_count);
        for (uint32_t j = 0; j < entry.handler_count; j++)
            PUSH(arena, &placed, read_handler(&handlers, model));
        mark_state(model, entry.low, STATE_TRY);
        mark_state(model, (int64_t)entry.high + 1, STATE_CATCH);
        PUSH(arena, &model->tries, entry);
    }
    table->placement.handlers = placed.items;
}

static void read_ip_map(Cursor *info, Placement *placement)
{
    uint32_t count;
    Cursor map = read_array(info, "IP map", FH3_IP_ENTRY_SIZE, &count);
    for (uint32_t i = 0; i < count; i++) {
        StatePoint point = {.address = ehc_read_address(&map)};
        point.state = ehc_read_signed(&map);
        PUSH(info->binary->arena, &placement->points, point);
    }
}

const DecodedFh3 *ehc_decode_fh3(Decoded *decoded, Reference address)
{
    Binary *binary = decoded->binary;
    uint32_t *number = ehc_map_slot(&decoded->fh3_numbers, address_key(address));
    if (*number != 0)
        return decoded->fh3_tables.items[*number - 1];
    DecodedFh3 *table = NEW(binary->arena, DecodedFh3);
    *number = 1 + PUSH(binary->arena, &decoded->fh3_tables, table);
    *table = (DecodedFh3){.address = address,
                          .model.personality = PERSONALITY_CXX,
                          .placement.target = binary->target};

    Cursor info = {binary, address, "FuncInfo"};
    table->magic = (uint32_t)zero_extend(ehc_read_integer(&info, 4), MAGIC_BITS);
    read_unwind_map(&info, table);
    read_try_map(&info, table);
    read_ip_map(&info, &table->placement);
    if (binary->target == TARGET_X64)
        table->placement.unwind_help_offset = ehc_read_signed(&info);
    if (table->magic >= FH3_MAGIC_WITH_SPECIFICATION)
        table->exception_specification = ehc_read_address(&info);
    if (table->magic >= FH3_MAGIC_WITH_FLAGS)
        table->flags = ehc_read_integer(&info, 4);
    table->placement.catches_faults = !(table->flags & FH3_ONLY_CXX);
    return table;
}

Map ehc_find_fh3_catches(const Decoded *decoded)
{
    Map catches = {.arena = decoded->binary->arena};
    for (uint32_t i = 0; i < decoded->fh3_tables.count; i++) {
        const DecodedFh3 *table = decoded->fh3_tables.items[i];
        for (uint32_t j = 0; j < table->model.handlers.count; j++)
            add_key(&catches, address_key(table->placement.handlers[j].code));
    }
    return catches;
}
