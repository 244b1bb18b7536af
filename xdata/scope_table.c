/* Encoding the EH model for SEH. Each state is a *scope*: the body of a __try that has either an
 * __except or a __finally. Every field has four bytes.
 *
 * __C_specific_handler (x64) looks scopes up by address. A count comes first, then:
 *
 *   __except    | begin | end | filter, or 1 for "always" | handler block |
 *   __finally   | begin | end | funclet                   | 0             |
 *
 * _except_handler3 (x86) indexes its table with the state that the frame holds:
 *
 *   __except    | parent state | filter | handler block |
 *   __finally   | parent state | 0      | funclet       |
 *
 * _except_handler4 calls the outermost state -2, and puts a header before the same entries:
 *
 *   | GS cookie offset | its XOR offset | EH cookie offset | its XOR offset | */
#include "xdata/scope_table.h"

#include <assert.h>

typedef struct {
    Table *table;
    const EhModel *model;
    const Placement *placement;
    const HandlerPlacement **excepts; /* by state; null for a __finally */
} Encoder;

static void put_range(const Encoder *encoder, StateId scope, Reference begin, Reference end)
{
    Table *table = encoder->table;
    const Placement *placement = encoder->placement;
    const HandlerPlacement *except = encoder->excepts[scope];
    put_address(table, placement, begin);
    put_address(table, placement, end);
    if (except) {
        const Reference always = {NO_SYMBOL, ALWAYS_HANDLE};
        put_address(table, placement, except->selector.symbol ? except->selector : always);
        put_address(table, placement, except->code);
    } else {
        put_address(table, placement, placement->cleanups[scope]);
        put_field(table, 0);
    }
}

/* Follows the path between two states through the tree, on which a parent has the smaller number.
 * Scopes that it enters begin at `point`; those that it leaves end there, and are written. */
static void change_state(const Encoder *encoder, Reference *begins, StateId from, StatePoint point)
{
    const EhState *states = encoder->model->states.items;
    StateId to = point.state;
    while (from != to) {
        if (from > to) {
            put_range(encoder, from, begins[from], point.address);
            from = states[from].parent;
        } else {
            begins[to] = point.address;
            to = states[to].parent;
        }
    }
}

/* A scope stays one range across the scopes inside it. The runtime knows that it need not run a
 * __finally only if one range holds both the fault and the __except block that it is going to.
 * Writing each range as it ends puts inner scopes first, which is the order they are tried in. */
static void put_x64_table(const Encoder *encoder, Arena *scratch)
{
    Buffer *bytes = &encoder->table->bytes;
    put_field(encoder->table, 0);
    const uint32_t start = bytes->count;

    Reference *begins = NEW_UNSET(scratch, Reference, encoder->model->states.count);
    StateId state = NO_STATE;
    FOR_EACH (const StatePoint, point, &encoder->placement->points) {
        change_state(encoder, begins, state, *point);
        state = point->state;
    }
    change_state(encoder, begins, state, (StatePoint){encoder->placement->end, NO_STATE});
    write_little_endian(bytes->items + start - 4, (bytes->count - start) / X64_SCOPE_SIZE, 4);
}

/* The runtime demands that [EBP + offset] XOR (EBP + XOR offset) is the security cookie. */
static void put_cookie_header(const Encoder *encoder)
{
    put_field(encoder->table, NO_GS_COOKIE);
    put_field(encoder->table, 0);
    put_field(encoder->table, encoder->placement->cookie_offset);
    put_field(encoder->table, 0);
}

static void put_x86_entries(const Encoder *encoder, StateId outermost)
{
    const Placement *placement = encoder->placement;
    for (uint32_t scope = 0; scope < encoder->model->states.count; scope++) {
        const StateId parent = encoder->model->states.items[scope].parent;
        const HandlerPlacement *except = encoder->excepts[scope];
        assert(!except || except->selector.symbol);
        put_field(encoder->table, parent == NO_STATE ? outermost : parent);
        put_address(encoder->table, placement, except ? except->selector : (Reference){0});
        put_address(encoder->table, placement, except ? except->code : placement->cleanups[scope]);
    }
}

void ehc_put_scope_table(Table *table, const EhModel *model, const Placement *placement,
                         Arena *scratch)
{
    const Encoder encoder = {table, model, placement,
                             NEW_ARRAY(scratch, const HandlerPlacement *, model->states.count)};
    FOR_EACH (const EhTry, entry, &model->tries)
        encoder.excepts[entry->low] = &placement->handlers[entry->first_handler];

    if (model->personality == PERSONALITY_SEH_X64) {
        put_x64_table(&encoder, scratch);
    } else if (model->personality == PERSONALITY_SEH_HANDLER3) {
        put_x86_entries(&encoder, NO_STATE);
    } else {
        put_cookie_header(&encoder);
        put_x86_entries(&encoder, HANDLER4_NO_STATE);
    }
}
