/* Reading a FuncInfo4 and its maps back into a frame; fh4.c shows their layout. */
#include "inspect/read/decoders.h"

static FieldReader open_map(const FieldReader *from, const char *what, Reference address,
                            uint32_t *count)
{
    FieldReader map = ehc_open_table(from, what, address);
    *count = (uint32_t)ehc_number_field(&map, "count");
    FIELD_MEANS(&map, "%u %s", (unsigned)*count, *count == 1 ? "entry follows" : "entries follow");
    ehc_expect_records(&map.cursor, *count, 1);
    return map;
}

/* An entry names its parent by the distance back to it. `states` maps the position of each earlier
 * entry to its state plus one, and `first` is the position of the first. */
static Fh4State read_state(FieldReader *map, StateId id, const Map *states, int64_t first)
{
    static const char *const kinds[] = {[CLEANUP_NONE] = "nothing runs",
                                        [CLEANUP_OF_OBJECT] = "destroy an object",
                                        [CLEANUP_OF_POINTER] = "destroy through a pointer",
                                        [CLEANUP_BY_FUNCLET] = "run a funclet"};
    BEGIN_ROW(map, "state %d", (int)id);
    const int64_t position = map->cursor.at.offset;
    const uint32_t number = (uint32_t)ehc_number_field(map, "nextOffset, type");
    const unsigned distance = number >> 2;
    const CleanupKind kind = (CleanupKind)(number & 3);
    Fh4State state = {.parent = NO_STATE, .cleanup.kind = kind};
    if (position - distance >= first) {
        const uint32_t known = ehc_map_get(states, (uint64_t)(position - distance));
        state.parent = known ? (StateId)known - 1 : UNKNOWN_STATE;
    }
    FIELD_SHOWS(map, "4 * %u + %d", distance, (int)kind);
    FIELD_MEANS(map, "%s, then go %u byte%s back to %s", kinds[kind], distance, plural(distance),
                ehc_state_words(map, state.parent));
    if (kind != CLEANUP_NONE)
        state.cleanup.code =
            ehc_read_cleanup(map, id, kind == CLEANUP_BY_FUNCLET ? "runs" : "calls");
    if (has_slot(state.cleanup)) {
        const int32_t offset = ehc_number_field(map, "object");
        FIELD_MEANS(map, "with the %s %s",
                    kind == CLEANUP_OF_OBJECT ? "address" : "pointer that is kept at",
                    ehc_frame_words(map, offset));
        state.cleanup.offset = (uint32_t)offset;
    }
    ROW_IS_ABOUT(map, state.cleanup.code, id, id);
    return state;
}

static void read_unwind_map(FieldReader *info, Fh4Frame *frame)
{
    Map states = {.arena = reader_arena(info)};
    uint32_t count;
    const Reference address = ehc_read_map_address(info, "dispUnwindMap", "UnwindMap");
    FieldReader map = open_map(info, "UnwindMap", address, &count);
    NAME_TABLE(&map, "UnwindMap", UNWIND_MAP_PURPOSE);
    const int64_t first = map.cursor.at.offset;
    for (uint32_t i = 0; i < count; i++) {
        const int64_t position = map.cursor.at.offset;
        const Fh4State state = read_state(&map, (StateId)i, &states, first);
        *ehc_map_slot(&states, (uint64_t)position) = 1 + PUSH(states.arena, &frame->states, state);
    }
}

/* `start`, here and below, is that of the function or funclet. */
static Fh4Handler read_handler(FieldReader *map, const EhTry *entry, Reference start)
{
    BEGIN_ROW(map, "catch");
    const uint32_t header = ehc_bits_field(map, "header", 1);
    const uint32_t count = header >> FH4_CONTINUATION_SHIFT & 3;
    if (count > MOST_LISTED_CONTINUATIONS)
        ehc_fail_reading(&map->cursor, "gives a handler three continuations");
    FIELD_MEANS(map, "it has %s%s%sa funclet and %u continuation%s",
                header & FH4_HAS_ADJECTIVES ? "adjectives, " : "",
                header & FH4_HAS_TYPE ? "a type, " : "",
                header & FH4_HAS_OBJECT ? "an object, " : "", (unsigned)count, plural(count));
    Fh4Handler handler = ehc_read_catch_fields(map, entry, header);
    handler.continuation_count = count;
    for (uint32_t i = 0; i < count; i++) {
        handler.continuations[i] =
            header & FH4_CONTINUATIONS_ARE_RVAS
                ? (uint32_t)ehc_address_field(map, "continuation").offset - (uint32_t)start.offset
                : (uint32_t)ehc_number_field(map, "continuation");
        FIELD_MEANS(map, "if it returns %u, go on at %s", (unsigned)i,
                    ehc_place_words(map, moved(start, handler.continuations[i])));
    }
    return handler;
}

static void read_try_map(FieldReader *info, Fh4Frame *frame, Reference start)
{
    Arena *arena = reader_arena(info);
    uint32_t count;
    const Reference address = ehc_read_map_address(info, "dispTryBlockMap", "TryMap");
    FieldReader map = open_map(info, "TryMap", address, &count);
    NAME_TABLE(&map, "TryMap", TRY_MAP_PURPOSE);
    for (uint32_t i = 0; i < count; i++) {
        EhTry entry = ehc_read_try_states(&map, i);
        entry.first_handler = frame->handlers.count;
        const Reference first = ehc_read_map_address(&map, "dispHandlerArray", "HandlerMap");
        FieldReader handlers = open_map(&map, "HandlerMap", first, &entry.handler_count);
        NAME_TABLE(&handlers, "HandlerMap", HANDLERS_PURPOSE, (unsigned)i);
        for (uint32_t j = 0; j < entry.handler_count; j++)
            PUSH(arena, &frame->handlers, read_handler(&handlers, &entry, start));
        PUSH(arena, &frame->tries, entry);
    }
}

/* Code in several pieces has an IP map for each. Their list is of no one piece, so it is not
 * recorded among this one's tables. */
static Reference find_own_ip_map(const FieldReader *info, Reference address, Reference start)
{
    const FieldReader from = without_recording(*info);
    uint32_t count;
    FieldReader pieces = open_map(&from, "list of code pieces", address, &count);
    for (uint32_t i = 0; i < count; i++) {
        const Reference piece = ehc_read_address(&pieces.cursor);
        const Reference map = ehc_read_address(&pieces.cursor);
        if (same_address(piece, start))
            return map;
    }
    return (Reference){0};
}

static void read_ip_map(FieldReader *info, DecodedFh4 *table, Reference start)
{
    const bool is_separated = table->header & FH4_IS_SEPARATED;
    Reference address = ehc_read_map_address(info, "dispIPtoStateMap",
                                             is_separated ? "list of IP maps" : "IPtoStateMap");
    table->has_ip_map = !is_null_address(address);
    if (table->has_ip_map && is_separated)
        address = find_own_ip_map(info, address, start);
    if (is_null_address(address))
        return;
    uint32_t count;
    FieldReader map = open_map(info, "IP map", address, &count);
    NAME_TABLE(&map, "IPtoStateMap", IP_MAP_PURPOSE);
    Fh4Point point = {0};
    for (uint32_t i = 0; i < count; i++) {
        BEGIN_ROW(&map, "entry %u", (unsigned)i);
        point.offset += (uint32_t)ehc_number_field(&map, "distance");
        FIELD_MEANS(&map, "from %s on", ehc_place_words(&map, moved(start, point.offset)));
        point.state = (StateId)sign_extend((uint32_t)ehc_number_field(&map, "State + 1") - 1, 32);
        FIELD_MEANS(&map, "the frame is in %s", ehc_state_words(&map, point.state));
        ROW_IS_ABOUT(&map, moved(start, point.offset), point.state, point.state);
        PUSH(reader_arena(info), &table->frame.points, point);
    }
}

void ehc_decode_fh4(const Decoded *decoded, DecodedFunction *function, Reference address)
{
    DecodedFh4 *table = NEW(decoded->binary->arena, DecodedFh4);
    Fh4Frame *frame = &table->frame;
    table->address = address;
    FieldReader info = ehc_open_first_table(decoded, &function->fields, "FuncInfo4", address);
    info.is_compressed = true;
    info.has_five_byte_number = &table->has_five_byte_number;
    NAME_TABLE(&info, "FuncInfo4", "where the C++ handler starts, for this frame alone");
    const uint32_t header = ehc_bits_field(&info, "header", 1);
    table->header = (uint8_t)header;
    frame->is_catch = header & FH4_IS_CATCH;
    frame->catches_faults = !(header & FH4_ONLY_CXX);
    FIELD_MEANS(&info, "a %s with %s UnwindMap and %s TryMap; %s%s",
                frame->is_catch ? "catch" : "function", header & FH4_HAS_UNWIND_MAP ? "an" : "no",
                header & FH4_HAS_TRY_MAP ? "a" : "no", ehc_fault_words(frame->catches_faults),
                header & FH4_NOEXCEPT ? "; noexcept" : "");
    if (header & FH4_HAS_BBT_FLAGS) {
        ehc_number_field(&info, "bbtFlags");
        FIELD_MEANS(&info, "for a tool that reorders code");
    }
    if (header & FH4_HAS_UNWIND_MAP)
        read_unwind_map(&info, frame);
    if (header & FH4_HAS_TRY_MAP)
        read_try_map(&info, frame, function->range.begin);
    read_ip_map(&info, table, function->range.begin);
    if (frame->is_catch)
        frame->parent_frame_slot = ehc_read_parent_frame_slot(&info);
    function->fh4 = table;
}
