/* Encoding a frame for __CxxFrameHandler4. Nothing is aligned. A field is a byte, an RVA, or a
 * compressed number; one in brackets is there only if a bit of the header says so.
 *
 *   FuncInfo4:  header | [UnwindMap] | [TryMap] | IP map | [parent frame]
 *   UnwindMap:  count, then by state:    distance back to its parent, and kind | [code] | [offset]
 *   TryMap:     count, then by try:      low | high | catch high | HandlerMap
 *   HandlerMap: count, then by handler:  header | [adjectives] | [type] | [object] | code |
 *                                        [continuations]
 *   IP map:     count, then by point:    distance from the last | state + 1 */
#include "xdata/fh4.h"

typedef struct {
    const Fh4Frame *frame;
    TableStore store;
    Arena *scratch;
} Encoder;

/* Each byte holds seven bits. The ones at the bottom of the first count the bytes that follow. */
static void put_number(Table *table, uint64_t number)
{
    if (number >= FH4_NUMBER_LIMIT)
        ehc_fail(table->bytes.arena->context, NO_LOCATION,
                 "a function or its frame is too large for FH4 tables: the limit is 256 MiB");
    uint32_t size = 1;
    while (number >> 7 * size != 0)
        size++;
    ehc_put_integer(&table->bytes, number << size | ((1U << (size - 1)) - 1), size);
}

static void put_rva(Table *table, Reference address)
{
    ehc_put_reference(table, RELOCATE_IMAGE_RELATIVE, address);
}

static Table start_map(const Encoder *encoder, uint32_t count)
{
    Table table = {.bytes.arena = encoder->scratch};
    put_number(&table, count);
    return table;
}

static Reference store(const Encoder *encoder, const Table *table)
{
    return encoder->store.store(encoder->store.user, table);
}

/* Entries differ in size, so a parent is named by its distance in bytes. "No state" lies one byte
 * before the first entry. */
static Reference store_unwind_map(const Encoder *encoder)
{
    const Fh4Frame *frame = encoder->frame;
    Table table = start_map(encoder, frame->states.count);
    const uint32_t first = table.bytes.count;
    uint32_t *positions = NEW_UNSET(encoder->scratch, uint32_t, frame->states.count);
    for (uint32_t i = 0; i < frame->states.count; i++) {
        const Fh4State *state = &frame->states.items[i];
        positions[i] = table.bytes.count;
        const uint64_t back =
            positions[i] - (state->parent == NO_STATE ? first - 1 : positions[state->parent]);
        put_number(&table, back << 2 | (uint64_t)state->cleanup.kind);
        if (state->cleanup.kind != CLEANUP_NONE)
            put_rva(&table, state->cleanup.code);
        if (has_slot(state->cleanup))
            put_number(&table, state->cleanup.offset);
    }
    return store(encoder, &table);
}

static void put_handler(Table *table, const Fh4Handler *handler)
{
    put_byte(&table->bytes, (handler->adjectives ? FH4_HAS_ADJECTIVES : 0U) |
                                (handler->type.symbol ? FH4_HAS_TYPE : 0U) |
                                (handler->object_offset ? FH4_HAS_OBJECT : 0U) |
                                handler->continuation_count << FH4_CONTINUATION_SHIFT);
    if (handler->adjectives)
        put_number(table, handler->adjectives);
    if (handler->type.symbol)
        put_rva(table, handler->type);
    if (handler->object_offset)
        put_number(table, handler->object_offset);
    put_rva(table, handler->code);
    for (uint32_t i = 0; i < handler->continuation_count; i++)
        put_number(table, handler->continuations[i]);
}

static Reference store_try_map(const Encoder *encoder)
{
    Table table = start_map(encoder, encoder->frame->tries.count);
    FOR_EACH (const EhTry, entry, &encoder->frame->tries) {
        Table handlers = start_map(encoder, entry->handler_count);
        for (uint32_t i = 0; i < entry->handler_count; i++)
            put_handler(&handlers, &encoder->frame->handlers.items[entry->first_handler + i]);
        put_number(&table, (uint32_t)entry->low);
        put_number(&table, (uint32_t)entry->high);
        put_number(&table, (uint32_t)entry->catch_high);
        put_rva(&table, store(encoder, &handlers));
    }
    return store(encoder, &table);
}

static Reference store_ip_map(const Encoder *encoder)
{
    Table table = start_map(encoder, encoder->frame->points.count);
    uint32_t last = 0;
    FOR_EACH (const Fh4Point, point, &encoder->frame->points) {
        put_number(&table, point->offset - last);
        put_number(&table, (uint32_t)(point->state - NO_STATE));
        last = point->offset;
    }
    return store(encoder, &table);
}

Reference ehc_store_fh4(const Fh4Frame *frame, TableStore table_store, Arena *scratch)
{
    const Encoder encoder = {frame, table_store, scratch};
    Table info = {.bytes.arena = scratch};
    put_byte(&info.bytes, (frame->is_catch ? FH4_IS_CATCH : 0U) |
                              (frame->states.count ? FH4_HAS_UNWIND_MAP : 0U) |
                              (frame->tries.count ? FH4_HAS_TRY_MAP : 0U) |
                              (frame->catches_faults ? 0U : FH4_ONLY_CXX));
    if (frame->states.count > 0)
        put_rva(&info, store_unwind_map(&encoder));
    if (frame->tries.count > 0)
        put_rva(&info, store_try_map(&encoder));
    put_rva(&info, store_ip_map(&encoder));
    if (frame->is_catch)
        put_number(&info, frame->parent_frame_slot);
    return store(&encoder, &info);
}
