/* The two phases as Windows goes through them: each frame is handed to the routine that its tables
 * name, first to search and then to unwind. */
#include "interp/trace/tracer.h"

static void go_to(Tracer *tracer, Walk *walk, ActivationId id)
{
    walk->place = ehc_place_of(tracer, id);
    walk->has_arrived = false;
}

void ehc_start_unwinding(Tracer *tracer, Walk *walk, ActivationId target)
{
    walk->is_unwinding = true;
    walk->target = target;
    go_to(tracer, walk, top_of(tracer->machine)->outer);
}

/* On x86, a function with __try has one node for itself and its __finally funclets. */
static void leave_place(Tracer *tracer, Walk *walk)
{
    const Machine *machine = tracer->machine;
    const Place *place = &walk->place;
    ActivationId id = place->id;
    for (;; id = activation_at(machine, id)->outer) {
        if (walk->is_unwinding && place->compiled)
            tracer->frames.items[record_of(tracer, id)->frame].is_unwound = true;
        const bool shares_node = is_x86(tracer) && place->tables && !has_cxx_tables(place);
        if (id == place->root || !(shares_node || ehc_is_except_block(tracer, id)))
            break;
    }
    go_to(tracer, walk, activation_at(machine, id)->outer);
}

static bool heeds_exception(const Walk *walk)
{
    const DecodedFunction *tables = walk->place.tables;
    return !has_cxx_tables(&walk->place) || walk->dispatch->exception->throw_info != 0 ||
           is_long_jump(walk) ||
           (tables->fh4 ? tables->fh4->frame.catches_faults
                        : tables->fh3->placement.catches_faults);
}

/* Why the runtime has nothing to do in the walk's place, or null. */
static const char *reason_to_pass(const Tracer *tracer, const Walk *walk)
{
    const Place *place = &walk->place;
    if (!place->tables)
        return is_x86(tracer) ? "has no registration node" : "has no handler";
    if (is_x86(tracer) && has_cxx_tables(place) &&
        activation_at(tracer->machine, place->id)->kind == ACTIVATION_CLEANUP)
        return "has no node of its own";
    return heeds_exception(walk) ? NULL : "heeds only C++ exceptions";
}

/* Says whether the walk's place has another move, and if so gives it. */
static bool visit(Tracer *tracer, Walk *walk, Move *move)
{
    const Place *place = &walk->place;
    const Activation *activation = activation_at(tracer->machine, place->id);
    if (!place->compiled) {
        if (activation->kind == ACTIVATION_FUNCTION &&
            activation->frame.code->personality != PERSONALITY_NONE)
            FAIL(tracer->machine, "cannot trace through @%s, whose tables are in another object",
                 global_name(tracer->machine->module, activation->frame.code->function->global));
        return false;
    }
    const char *reason = reason_to_pass(tracer, walk);
    if (reason) {
        const bool stays = walk->is_unwinding && place->id == walk->target;
        if (!stays)
            ehc_tell(tracer, walk, (Topic){phase_kind(walk), place, .state = NO_STATE},
                     "%s %s: it %s.", phase_name(walk), ehc_place_name(tracer, place), reason);
        move->kind = MOVE_LAND;
        return stays;
    }
    if (has_cxx_tables(place))
        return (walk->is_unwinding ? ehc_unwind_cxx : ehc_search_cxx)(tracer, walk, move);
    return (walk->is_unwinding ? ehc_unwind_seh : ehc_search_seh)(tracer, walk, move);
}

Move ehc_next_move(Tracer *tracer, Walk *walk)
{
    if (walk->is_accepted) {
        walk->is_accepted = false;
        walk->chosen.kind = MOVE_CHOOSE;
        return walk->chosen;
    }
    for (;; leave_place(tracer, walk)) {
        Move move = {.place = walk->place, .state = NO_STATE};
        if (walk->place.id == NO_ACTIVATION) {
            move.kind = walk->is_unwinding ? MOVE_ABORT : MOVE_TERMINATE;
            move.reason = "is not caught";
            return move;
        }
        if (visit(tracer, walk, &move))
            return move;
        move.kind = MOVE_TERMINATE;
        move.reason = ehc_reason_to_terminate(walk->dispatch->exception,
                                              activation_at(tracer->machine, walk->place.id));
        if (move.reason && !walk->is_unwinding)
            return move;
    }
}
