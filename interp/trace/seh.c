/* What the SEH routines do in one frame.
 *
 * __C_specific_handler goes through the scopes whose range holds the address, in the table's order.
 * _except_handler3 and 4 start from the scope that the node names, and follow the enclosing ones.
 */
#include "interp/trace/tracer.h"

#include "xdata/scope_table.h"

static const DecodedScopeTable *table_of(const Walk *walk)
{
    return walk->place.tables->scopes;
}

static StateId enclosing(const DecodedScope *scope)
{
    return MAX(scope->enclosing, NO_STATE); /* _except_handler4 writes -2 */
}

static StateId *node_of(const Tracer *tracer, const Walk *walk)
{
    return &record_of(tracer, walk->place.root)->node;
}

static void arrive(Tracer *tracer, Walk *walk)
{
    const Place *place = &walk->place;
    const Record *record = record_of(tracer, place->id);
    walk->has_arrived = true;
    walk->scope = record->is_held ? record->first_scope : 0;
    walk->state =
        is_x86(tracer) ? *node_of(tracer, walk) : tracer->frames.items[record->frame].state;
    const char *finding =
        is_x86(tracer)
            ? PHRASE(tracer, "its node holds state %d", (int)walk->state)
            : PHRASE(tracer, "offset 0x%X is looked up in its scope table",
                     (unsigned)(place->address.offset - place->compiled->listed->start.offset));
    ehc_tell(tracer, walk, (Topic){phase_kind(walk), place, .state = walk->state}, "%s %s: %s.",
             phase_name(walk), ehc_place_name(tracer, place), finding);
}

/* Steps to the next scope around the place, and describes it in the move. Null if there is none. */
static const DecodedScope *next_scope(const Tracer *tracer, Walk *walk, Move *move)
{
    const DecodedScopeTable *table = table_of(walk);
    const DecodedScope *scope = NULL;
    move->state = walk->state;
    if (!is_x86(tracer)) {
        while (!scope && walk->scope < table->scopes.count) {
            scope = &table->scopes.items[walk->scope++];
            scope = is_within(walk->place.address, scope->begin, scope->end) ? scope : NULL;
        }
    } else if (walk->state >= 0 && (uint32_t)walk->state < table->scopes.count &&
               enclosing(&table->scopes.items[walk->state]) < walk->state) {
        scope = &table->scopes.items[walk->state];
        walk->state = enclosing(scope);
    }
    if (scope) {
        move->row = (Row){ROW_SCOPE, .index = (uint32_t)(scope - table->scopes.items)};
        move->next_state = walk->state;
        move->call = (CleanupCall){CLEANUP_BY_FUNCLET, .code = scope->handler};
    }
    return scope;
}

/* On x86 the chain of scopes must end at the outermost state. */
static bool abort_if_broken(const Tracer *tracer, const Walk *walk, Move *move)
{
    if (!is_x86(tracer) || walk->state == NO_STATE)
        return false;
    move->kind = MOVE_ABORT;
    move->reason = "the scope table does not lead out of the state";
    return true;
}

/* x64 has the number 1 for it, and x86 a routine that is only `mov eax, 1` and `ret`. */
static bool takes_everything(const Tracer *tracer, Reference filter)
{
    const BinarySymbol *symbol = ehc_symbol_before(binary_of(tracer), filter);
    return filter.symbol == NO_SYMBOL || (symbol && text_is(symbol->name, ALWAYS_FILTER_NAME));
}

bool ehc_search_seh(Tracer *tracer, Walk *walk, Move *move)
{
    if (!walk->has_arrived)
        arrive(tracer, walk);
    for (const DecodedScope *scope; (scope = next_scope(tracer, walk, move)) != NULL;) {
        const bool is_certain = !scope->is_finally && takes_everything(tracer, scope->filter);
        const char *kind = is_certain ? "an __except that takes everything" : "an __except";
        ehc_tell(tracer, walk, (Topic){TRACE_TRY, &walk->place, move->state, .row = move->row},
                 "Scope %u applies: it has %s.", (unsigned)move->row.index,
                 scope->is_finally ? "a __finally, which waits for the unwind" : kind);
        if (scope->is_finally)
            continue;
        walk->chosen = *move;
        move->kind = is_certain ? MOVE_CHOOSE : MOVE_FILTER;
        move->call.code = is_certain ? scope->handler : scope->filter;
        return true;
    }
    return abort_if_broken(tracer, walk, move);
}

/* On x64, a scope that also holds the place to go to is not being left. */
static bool ends_unwinding(const Tracer *tracer, const Walk *walk, const DecodedScope *scope,
                           const Move *move)
{
    if (is_x86(tracer))
        return move->state == (is_long_jump(walk) ? ehc_setjmp_state(walk) : walk->chosen.state);
    const Reference goal = is_long_jump(walk)
                               ? ehc_address_in(&walk->place, walk->dispatch->setjmp_call)
                               : walk->chosen.call.code;
    return is_within(goal, scope->begin, scope->end) ||
           (!scope->is_finally && same_address(scope->handler, goal));
}

bool ehc_unwind_seh(Tracer *tracer, Walk *walk, Move *move)
{
    if (!walk->has_arrived)
        arrive(tracer, walk);
    if (is_x86(tracer)) /* it is read afresh after each __finally */
        walk->state = *node_of(tracer, walk);
    const bool is_target = walk->place.root == record_of(tracer, walk->target)->root;
    for (const DecodedScope *scope; (scope = next_scope(tracer, walk, move)) != NULL;) {
        if (is_target && ends_unwinding(tracer, walk, scope, move))
            break;
        Record *record = record_of(tracer, walk->place.id);
        record->is_held = true;
        record->first_scope = walk->scope;
        *node_of(tracer, walk) = walk->state;
        move->kind = MOVE_CLEANUP;
        if (scope->is_finally)
            return true;
        ehc_tell(tracer, walk, (Topic){TRACE_UNWIND, &walk->place, move->state, .row = move->row},
                 "Scope %u is left: an __except has nothing to clean up.",
                 (unsigned)move->row.index);
    }
    if (!is_target)
        return abort_if_broken(tracer, walk, move);
    if (!is_long_jump(walk)) {
        *move = walk->chosen;
        *node_of(tracer, walk) = move->next_state;
    }
    move->kind = is_long_jump(walk) ? MOVE_LAND : MOVE_ENTER;
    return true;
}
