/* Reading a FuncInfo4 and its maps back into a frame; fh4.c shows their layout. */
#include "inspect/read/decode.h"

typedef struct {
    Binary *binary;
    DecodedFh4 *table;
    Reference start; /* of the function or funclet */
} Reader;

uint32_t ehc_read_fh4_number(Cursor *cursor)
{
    const uint32_t first = ehc_read_integer(cursor, 1);
    const uint32_t size = 1 + MIN(lowest_bit(~first), 4);
    if (size == 5)
        return ehc_read_integer(cursor, 4);
    return (first | (size > 1 ? ehc_read_integer(cursor, size - 1) << 8 : 0)) >> size;
}

static uint32_t read_number(const Reader *reader, Cursor *cursor)
{
    const int32_t start = cursor->at.offset;
    const uint32_t number = ehc_read_fh4_number(cursor);
    if (cursor->at.offset - start == 5)
        reader->table->has_five_byte_number = true;
    return number;
}

static StateId read_state(const Reader *reader, Cursor *cursor, int64_t bias)
{
    return (StateId)sign_extend((uint64_t)(read_number(reader, cursor) + bias), 32);
}

static Cursor open_map(const Reader *reader, Reference address, const char *what, uint32_t *count)
{
    Cursor map = {reader->binary, address, what};
    *count = read_number(reader, &map);
    ehc_expect_records(&map, *count, 1);
    return map;
}

static void read_unwind_map(const Reader *reader, Reference address)
{
    Arena *arena = reader->binary->arena;
    Map states = {.arena = arena}; /* position -> state plus one */
    uint32_t count;
    Cursor map = open_map(reader, address, "UnwindMap", &count);
    const int64_t first = map.at.offset;
    for (uint32_t i = 0; i < count; i++) {
        const int64_t position = map.at.offset;
        const uint32_t number = read_number(reader, &map);
        const int64_t target = position - (number >> 2);
        const uint32_t known = target < first ? 0 : ehc_map_get(&states, (uint64_t)target);
        Fh4State state = {.parent = known ? (StateId)known - 1 : UNKNOWN_STATE,
                          .cleanup.kind = (CleanupKind)(number & 3)};
        if (target < first)
            state.parent = NO_STATE;
        if (state.cleanup.kind != CLEANUP_NONE)
            state.cleanup.code = ehc_read_address(&map);
        if (has_slot(state.cleanup))
            state.cleanup.offset = read_number(reader, &map);
        *ehc_map_slot(&states, (uint64_t)position) =
            1 + PUSH(arena, &reader->table->frame.states, state);
    }
}

static Fh4Handler read_handler(const Reader *reader, Cursor *map)
{
    const uint32_t header = ehc_read_integer(map, 1);
    Fh4Handler handler = {.continuation_count = header >> FH4_CONTINUATION_SHIFT & 3};
    if (handler.continuation_count > MOST_LISTED_CONTINUATIONS)
        ehc_fail_reading(map, "gives a handler three continuations");
    if (header & FH4_HAS_ADJECTIVES)
        handler.adjectives = read_number(reader, map);
    if (header & FH4_HAS_TYPE)
        handler.type = ehc_read_address(map);
    if (header & FH4_HAS_OBJECT)
        handler.object_offset = read_number(reader, map);
    handler.code = ehc_read_address(map);
    for (uint32_t i = 0; i < handler.continuation_count; i++)
        handler.continuations[i] =
            header & FH4_CONTINUATIONS_ARE_RVAS
                ? (uint32_t)ehc_read_address(map).offset - (uint32_t)reader->start.offset
                : read_number(reader, map);
    return handler;
}

static void read_try_map(const Reader *reader, Reference address)
{
    Arena *arena = reader->binary->arena;
    Fh4Frame *frame = &reader->table->frame;
    uint32_t count;
    Cursor map = open_map(reader, address, "TryMap", &count);
    for (uint32_t i = 0; i < count; i++) {
        EhTry entry = {.low = read_state(reader, &map, 0), .first_handler = frame->handlers.count};
        entry.high = read_state(reader, &map, 0);
        entry.catch_high = read_state(reader, &map, 0);
        Cursor handlers =
            open_map(reader, ehc_read_address(&map), "HandlerMap", &entry.handler_count);
        for (uint32_t j = 0; j < entry.handler_count; j++)
            PUSH(arena, &frame->handlers, read_handler(reader, &handlers));
        PUSH(arena, &frame->tries, entry);
    }
}

/* Code in several pieces has an IP map for each. */
static Reference find_own_ip_map(const Reader *reader, Reference address)
{
    uint32_t count;
    Cursor pieces = open_map(reader, address, "list of code pieces", &count);
    for (uint32_t i = 0; i < count; i++) {
        const Reference start = ehc_read_address(&pieces);
        const Reference map = ehc_read_address(&pieces);
        if (same_address(start, reader->start))
            return map;
    }
    return (Reference){0};
}

static void read_ip_map(const Reader *reader, Reference address)
{
    uint32_t count;
    uint32_t offset = 0;
    Cursor map = open_map(reader, address, "IP map", &count);
    for (uint32_t i = 0; i < count; i++) {
        offset += read_number(reader, &map);
        PUSH(reader->binary->arena, &reader->table->frame.points,
             (Fh4Point){offset, read_state(reader, &map, NO_STATE)});
    }
}

const DecodedFh4 *ehc_decode_fh4(Binary *binary, Reference address, Reference start)
{
    DecodedFh4 *table = NEW(binary->arena, DecodedFh4);
    const Reader reader = {binary, table, start};
    Cursor info = {binary, table->address = address, "FuncInfo4"};
    table->header = (uint8_t)ehc_read_integer(&info, 1);
    table->frame.is_catch = table->header & FH4_IS_CATCH;
    table->frame.catches_faults = !(table->header & FH4_ONLY_CXX);
    if (table->header & FH4_HAS_BBT_FLAGS)
        read_number(&reader, &info);
    if (table->header & FH4_HAS_UNWIND_MAP)
        read_unwind_map(&reader, ehc_read_address(&info));
    if (table->header & FH4_HAS_TRY_MAP)
        read_try_map(&reader, ehc_read_address(&info));
    Reference ip_map = ehc_read_address(&info);
    table->has_ip_map = !is_null_address(ip_map);
    if (table->has_ip_map && (table->header & FH4_IS_SEPARATED))
        ip_map = find_own_ip_map(&reader, ip_map);
    table->ip_map = ip_map;
    if (!is_null_address(ip_map))
        read_ip_map(&reader, ip_map);
    if (table->frame.is_catch)
        table->frame.parent_frame_slot = read_number(&reader, &info);
    return table;
}
