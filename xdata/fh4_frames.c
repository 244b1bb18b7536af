/* Dealing the states of an EH model out to the frames of FH4.
 *
 *   model                        parent         catch
 *   0 try
 *   1   cleanup ~B               0 try
 *   2 catch                      1   ~B
 *   3   cleanup ~C               2 catch        0 ~C, whose parent is "no state"
 *
 * The catch state stays with its try: the runtime searches the parent from there when an exception
 * leaves the catch. */
#include "support/sort.h"
#include "xdata/fh4.h"

typedef struct {
    const EhModel *model;
    const Placement *placement;
    Arena *scratch;
    Fh4Frame *frames;
    StateId *local; /* by state: its number in its frame */
} Dealer;

static StateId state_in(const Dealer *dealer, uint32_t frame, StateId state)
{
    return state != NO_STATE && dealer->placement->frame_of_state[state] == frame
               ? dealer->local[state]
               : NO_STATE;
}

static int32_t start_of(const Dealer *dealer, uint32_t frame)
{
    const Placement *placement = dealer->placement;
    return frame == 0 ? placement->points.items[0].address.offset
                      : placement->handlers[frame - 1].code.offset;
}

static void deal_states(const Dealer *dealer)
{
    for (uint32_t i = 0; i < dealer->model->states.count; i++) {
        const uint32_t frame = dealer->placement->frame_of_state[i];
        const Fh4State state = {state_in(dealer, frame, dealer->model->states.items[i].parent),
                                dealer->placement->cleanup_calls[i]};
        dealer->local[i] = (StateId)PUSH(dealer->scratch, &dealer->frames[frame].states, state);
    }
}

static Fh4Handler handler_in(const Dealer *dealer, uint32_t frame, uint32_t index)
{
    const HandlerPlacement *placed = &dealer->placement->handlers[index];
    Fh4Handler handler = {.adjectives = dealer->model->handlers.items[index].adjectives,
                          .type = placed->selector,
                          .code = placed->code,
                          .object_offset = (uint32_t)placed->object_offset,
                          .continuation_count = placed->continuation_count};
    for (uint32_t i = 0; i < placed->continuation_count; i++)
        handler.continuations[i] =
            (uint32_t)(placed->continuations[i].offset - start_of(dealer, frame));
    return handler;
}

/* A try inside another ends first, so by ascending `high` the inner ones come first. */
static void deal_tries(const Dealer *dealer)
{
    const EhModel *model = dealer->model;
    uint64_t *order = NEW_UNSET(dealer->scratch, uint64_t, model->tries.count);
    for (uint32_t i = 0; i < model->tries.count; i++)
        order[i] = pair_key((uint32_t)model->tries.items[i].high, i);
    ehc_sort_keys(dealer->scratch, order, model->tries.count);
    for (uint32_t i = 0; i < model->tries.count; i++) {
        const EhTry *whole = &model->tries.items[(uint32_t)order[i]];
        const uint32_t owner = dealer->placement->frame_of_state[whole->low];
        Fh4Frame *frame = &dealer->frames[owner];
        const StateId catch_state = dealer->local[whole->high + 1];
        PUSH(dealer->scratch, &frame->tries,
             (EhTry){dealer->local[whole->low], catch_state - 1, catch_state, frame->handlers.count,
                     whole->handler_count});
        for (uint32_t j = 0; j < whole->handler_count; j++)
            PUSH(dealer->scratch, &frame->handlers,
                 handler_in(dealer, owner, whole->first_handler + j));
    }
}

static void deal_points(const Dealer *dealer)
{
    Map frames_by_start = {.arena = dealer->scratch};
    for (uint32_t frame = 1; frame <= dealer->model->handlers.count; frame++)
        *ehc_map_slot(&frames_by_start, (uint32_t)start_of(dealer, frame)) = frame;
    uint32_t current = 0;
    FOR_EACH (const StatePoint, point, &dealer->placement->points) {
        const uint32_t starting = ehc_map_get(&frames_by_start, (uint32_t)point->address.offset);
        current = starting ? starting : current;
        Fh4Frame *frame = &dealer->frames[current];
        const StateId state = state_in(dealer, current, point->state);
        if (state != (frame->points.count > 0 ? LAST(&frame->points).state : NO_STATE))
            PUSH(dealer->scratch, &frame->points,
                 (Fh4Point){(uint32_t)(point->address.offset - start_of(dealer, current)), state});
    }
}

Fh4Frame *ehc_split_into_frames(const EhModel *model, const Placement *placement, Arena *scratch)
{
    const Dealer dealer = {model, placement, scratch,
                           NEW_UNSET(scratch, Fh4Frame, 1 + model->handlers.count),
                           NEW_UNSET(scratch, StateId, model->states.count)};
    for (uint32_t i = 0; i <= model->handlers.count; i++)
        dealer.frames[i] = (Fh4Frame){.is_catch = i > 0,
                                      .catches_faults = placement->catches_faults,
                                      .parent_frame_slot =
                                          i > 0 ? placement->handlers[i - 1].parent_frame_slot : 0};
    deal_states(&dealer);
    deal_tries(&dealer);
    deal_points(&dealer);
    return dealer.frames;
}
