/* Encoding the EH model for __CxxFrameHandler3. Every field has four bytes; * marks those that only
 * x64 has.
 *
 *   FuncInfo
 *     magic
 *     state count
 *     UnwindMap -------> by state:  | parent state | cleanup |
 *     try count
 *     TryBlockMap -----> by try:    | low | high | catch high | handler count | handlers |
 *     IP entry count                                                               |
 *     IP map ----------> by point*: | address | state |                            |
 *     UnwindHelp*                                                                  v
 *     exception spec     by handler: | adjectives | type | object | funclet | parent frame* |
 *     flags
 *
 * They are written without gaps: FuncInfo, UnwindMap, TryBlockMap, handlers, IP map. */
#include "xdata/fh3.h"

#include <assert.h>

#include "support/sort.h"

typedef struct {
    Table *table;
    SymbolId base;
    const EhModel *model;
    const Placement *placement;
    bool is_x64;
    uint32_t handler_size;
    uint32_t unwind_map, try_map, handlers, ip_map; /* where each will start */
} Encoder;

static void lay_out(Encoder *encoder)
{
    const EhModel *model = encoder->model;
    encoder->handler_size = encoder->is_x64 ? FH3_HANDLER_SIZE_X64 : FH3_HANDLER_SIZE_X86;
    encoder->unwind_map = encoder->table->bytes.count +
                          (encoder->is_x64 ? FH3_FUNC_INFO_SIZE_X64 : FH3_FUNC_INFO_SIZE_X86);
    encoder->try_map = encoder->unwind_map + model->states.count * FH3_UNWIND_ENTRY_SIZE;
    encoder->handlers = encoder->try_map + model->tries.count * FH3_TRY_ENTRY_SIZE;
    encoder->ip_map = encoder->handlers + model->handlers.count * encoder->handler_size;
}

/* An array is named by its length and its address, which is null if it is empty. */
static void put_array(const Encoder *encoder, uint32_t count, uint32_t start)
{
    const Reference address = {encoder->base, (int32_t)start};
    put_field(encoder->table, count);
    put_address(encoder->table, encoder->placement, count ? address : (Reference){0});
}

static void put_func_info(const Encoder *encoder)
{
    const Placement *placement = encoder->placement;
    put_field(encoder->table, FH3_MAGIC_WITH_FLAGS);
    put_array(encoder, encoder->model->states.count, encoder->unwind_map);
    put_array(encoder, encoder->model->tries.count, encoder->try_map);
    put_array(encoder, placement->points.count, encoder->ip_map);
    if (encoder->is_x64)
        put_field(encoder->table, placement->unwind_help_offset);
    put_field(encoder->table, 0); /* no exception specification */
    put_field(encoder->table, placement->catches_faults ? 0 : FH3_ONLY_CXX);
}

static void put_unwind_entry(const Encoder *encoder, uint32_t state)
{
    put_field(encoder->table, encoder->model->states.items[state].parent);
    put_address(encoder->table, encoder->placement, encoder->placement->cleanups[state]);
}

static void put_try_entry(const Encoder *encoder, const EhTry *entry)
{
    put_field(encoder->table, entry->low);
    put_field(encoder->table, entry->high);
    put_field(encoder->table, entry->catch_high);
    put_array(encoder, entry->handler_count,
              encoder->handlers + entry->first_handler * encoder->handler_size);
}

/* The runtime takes the first try that fits, so one in a try's body comes before that try. One in a
 * catch comes after the catch's own try on x64, and before it on x86, as the two runtimes find the
 * running catch in different ways. So x64 orders by the end of the body, and x86 by the end of the
 * catches. Of two that end together, the inner one started later. */
static void put_try_map(const Encoder *encoder, Arena *scratch)
{
    const EhTry *tries = encoder->model->tries.items;
    const uint32_t count = encoder->model->tries.count;
    uint64_t *order = NEW_UNSET(scratch, uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = pair_key((uint32_t)(encoder->is_x64 ? tries[i].high : tries[i].catch_high), ~i);
    ehc_sort_keys(scratch, order, count);
    for (uint32_t i = 0; i < count; i++)
        put_try_entry(encoder, &tries[~(uint32_t)order[i]]);
}

static void put_handler(const Encoder *encoder, uint32_t index)
{
    const HandlerPlacement *handler = &encoder->placement->handlers[index];
    put_field(encoder->table, encoder->model->handlers.items[index].adjectives);
    put_address(encoder->table, encoder->placement, handler->selector);
    put_field(encoder->table, handler->object_offset);
    put_address(encoder->table, encoder->placement, handler->code);
    if (encoder->is_x64)
        put_field(encoder->table, handler->parent_frame_slot);
}

static void put_ip_entry(const Encoder *encoder, const StatePoint *point)
{
    put_address(encoder->table, encoder->placement, point->address);
    put_field(encoder->table, point->state);
}

void ehc_put_fh3(Table *table, SymbolId base, const EhModel *model, const Placement *placement,
                 Arena *scratch)
{
    Encoder encoder = {.table = table,
                       .base = base,
                       .model = model,
                       .placement = placement,
                       .is_x64 = placement->target == TARGET_X64};
    lay_out(&encoder);
    put_func_info(&encoder);
    for (uint32_t state = 0; state < model->states.count; state++)
        put_unwind_entry(&encoder, state);
    put_try_map(&encoder, scratch);
    for (uint32_t handler = 0; handler < model->handlers.count; handler++)
        put_handler(&encoder, handler);
    assert(table->bytes.count == encoder.ip_map);
    FOR_EACH (const StatePoint, point, &placement->points)
        put_ip_entry(&encoder, point);
}
