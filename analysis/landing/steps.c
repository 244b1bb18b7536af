/* Following an exception through the code of a pad, and listing the steps that it takes.
 *
 * The list from a place on depends on nothing else, so each is made once. Pads whose code joins
 * then share their tails, and n nested scopes cost n steps. */
#include <assert.h>

#include "analysis/landing/action_lists.h"
#include "analysis/landing/plan.h"

/* The steps from one place on. To come back to a PENDING place is to have gone round a cycle. */
typedef struct {
    Step *steps;
    enum { UNASKED, PENDING, KNOWN } progress;
} Answer;

typedef enum {
    MOVE_PAST,  /* nothing to do here */
    MOVE_SHARE, /* a cleanup for all the clauses that are left */
    MOVE_CATCH, /* a catch for the first of them */
    MOVE_LEAVE, /* on in the code around the catch */
    MOVE_FINISH /* no clause is left: the rest is one cleanup */
} MoveKind;

typedef struct {
    MoveKind kind;
    Place from, to;
    Answer *answer; /* for `from` */
} Move;

static Step *steps_from(Plan *plan, Place place);

void *ehc_intern_item(Interned *table, const uint32_t *key, size_t key_size, size_t item_size)
{
    Arena *arena = table->numbers.arena;
    const uint32_t found =
        (uint32_t)ehc_intern(&table->numbers, (Text){(const char *)key, key_size});
    if (found > table->items.count)
        PUSH(arena, &table->items, NEW_ARRAY(arena, uint8_t, item_size));
    return table->items.items[found - 1];
}

static const ClauseList *prepend_clause(Plan *plan, GlobalId selector, const ClauseList *rest)
{
    const bool takes_all = ehc_takes_everything(plan->classes.function, selector);
    if (takes_all)
        rest = NULL;
    const uint32_t key[] = {(uint32_t)selector, rest ? rest->number : 0};
    ClauseList *list = ehc_intern_item(&plan->clauses, key, sizeof key, sizeof *list);
    if (list->number == 0)
        *list = (ClauseList){selector, rest ? rest->ends_in_catch_all : takes_all,
                             plan->clauses.items.count, rest};
    return list;
}

/* The catch clauses of a pad. Its `filter` clauses are left out, as they never match. */
static const ClauseList *clauses_of(Plan *plan, BlockId block)
{
    const Function *function = plan->classes.function;
    const uint32_t known = ehc_map_get(&plan->clauses_of_pad, block);
    if (known != 0)
        return plan->clauses.items.items[known - 1];
    const Value *pad = value_at(function, ehc_pad_of(function, block));
    const ClauseList *list = NULL;
    for (uint32_t i = pad->operand_count; i-- > 0;)
        if (type_of(function, pad->operands[i]) == TYPE_POINTER)
            list = prepend_clause(plan, ehc_global_of(function, pad->operands[i]), list);
    *ehc_map_slot(&plan->clauses_of_pad, block) = list ? list->number : 0;
    return list;
}

static Step *add_step(Plan *plan, Step wanted)
{
    const bool goes_by_code = wanted.kind == STEP_CLEANUP && !wanted.has_exits;
    const uint32_t key[] = {wanted.kind,
                            wanted.level->number,
                            goes_by_code ? (uint32_t)wanted.identity : 0,
                            !goes_by_code && wanted.body ? wanted.body->number : 0,
                            number_of_step(wanted.rest),
                            number_of_step(wanted.outside)};
    Step *step = ehc_intern_item(&plan->steps, key, sizeof key, sizeof *step);
    if (step->number != 0)
        return step;
    *step = wanted;
    step->number = plan->steps.items.count;
    step->has_catch = step->kind == STEP_CATCH || (step->rest && step->rest->has_catch);
    step->may_fall_out = step->rest && step->rest->may_fall_out;
    for (uint32_t i = 0; step->body && i < step->body->exits.count; i++)
        step->may_fall_out |= step->body->exits.items[i]->may_fall_out;
    return step;
}

static Step *add_leave(Plan *plan, Level *level, Step *outside)
{
    ehc_steps_to_caller(plan, level); /* which may be the same list */
    return add_step(plan, (Step){.kind = STEP_LEAVE, .level = level, .outside = outside});
}

/* The runtime itself ends the program if an exception leaves a cleanup. Where a cleanup's code has
 * become part of a catch, that takes a step. */
Step *ehc_steps_to_caller(Plan *plan, Level *level)
{
    if (level->to_caller)
        return level->to_caller;
    Step step = {.kind = STEP_LEAVE, .level = level};
    if (level->body->kind == BODY_CATCH && level->is_unwinding)
        step.kind = STEP_TERMINATE;
    else if (level->body->kind == BODY_CATCH)
        step.outside = ehc_steps_to_caller(plan, level->body->owner);
    level->to_caller = add_step(plan, step);
    level->to_caller->may_fall_out = true;
    return level->to_caller;
}

/* Whether `to` comes later in reverse postorder. An exception is followed only along such edges, so
 * following it cannot go round a loop. */
static bool leads_forwards(const Plan *plan, BlockId from, BlockId to)
{
    return plan->classes.cfg->position[to] > plan->classes.cfg->position[from];
}

static bool can_be_passed(const Plan *plan, BlockId block)
{
    return has_class(&plan->classes, block, BLOCK_IS_EXCEPTIONAL) &&
           !begins_catch(plan->classes.function, block);
}

/* The first block at which an exception with this selector does something. Tests in different
 * places may lead to one catch, which then has one start. */
static BlockId skip_tests(Plan *plan, BlockId block, GlobalId selector)
{
    const PadValues *values = &plan->classes.values;
    while (can_be_passed(plan, block)) {
        if (ends_in_test(values, block)) {
            block = side_taken(values, block, selector);
            continue;
        }
        const Region *region = ehc_find_region(plan, block);
        if (!region->is_simple || region->has_effect || region->ends_catch ||
            region->next == NO_BLOCK || !leads_forwards(plan, block, region->next))
            break;
        block = region->next;
    }
    return block;
}

/* Whether a catch can be left out because the catch-all behind it starts at the same block. The
 * code must not be able to tell which clause matched: it reads no selector, and fills no object. */
static bool is_merged(const Plan *plan, const Body *body, const Step *rest)
{
    if (body->kind != BODY_CATCH || !rest || rest->kind != STEP_CATCH ||
        rest->body->selector != NO_GLOBAL || rest->body->start != body->start ||
        body->reads_selector || body->may_not_begin)
        return false;
    FOR_EACH (const BlockId, beginning, &body->beginnings)
        if (ehc_object_of(plan->classes.function, body, *beginning) != NO_VALUE)
            return false;
    return true;
}

static Step *add_catch(Plan *plan, Place place, Step *rest)
{
    const GlobalId selector = place.clauses->selector;
    Body *body = ehc_find_body(plan, (Body){.kind = plan->classes.is_seh ? BODY_EXCEPT : BODY_CATCH,
                                            .owner = place.level,
                                            .start = skip_tests(plan, place.block, selector),
                                            .selector = selector});
    if (is_merged(plan, body, rest))
        return rest;
    return add_step(plan,
                    (Step){.kind = STEP_CATCH, .level = place.level, .body = body, .rest = rest});
}

Step *ehc_steps_without_sharing(Plan *plan, Place place)
{
    assert(place.clauses);
    VECTOR(const ClauseList *) clauses = {0};
    for (const ClauseList *list = place.clauses; list; list = list->rest)
        PUSH(plan->arena, &clauses, list);
    Step *steps = NULL;
    if (!place.clauses->ends_in_catch_all)
        steps = steps_from(plan, (Place){place.level, place.block, NULL, place.always_lands});
    while (clauses.count > 0) {
        place.clauses = POP(&clauses);
        steps = add_catch(plan, place, steps);
    }
    return steps;
}

static Body *find_cleanup(Plan *plan, Place place, BlockId stop)
{
    return ehc_find_body(plan, (Body){.kind = BODY_CLEANUP,
                                      .owner = place.level,
                                      .start = place.block,
                                      .stop = stop,
                                      .selector = NO_MATCH});
}

/* Under SEH a cleanup may itself throw. If the new exception goes on with other actions than
 * `rest`, the cleanup is not shared by the clauses that are left. Each gets its own copy of the
 * code, as part of its __except block, which runs once unwinding is over. */
static Step *add_cleanup(Plan *plan, Place place, Body *body, Step *rest)
{
    Step step = {
        .kind = STEP_CLEANUP, .level = place.level, .body = body, .rest = rest, .place = place};
    for (uint32_t i = 0; i < body->exits.count; i++)
        step.has_exits |= body->exits.items[i] != rest;
    if (step.has_exits && place.clauses)
        return ehc_steps_without_sharing(plan, place);
    ehc_identify_cleanup(plan, &step);
    return add_step(plan, step);
}

static Step *share_region(Plan *plan, Place place, Step *rest)
{
    const Region *region = ehc_find_region(plan, place.block);
    if (!region->has_effect ||
        (!region->is_visible && rest == ehc_steps_to_caller(plan, place.level)))
        return rest;
    return add_cleanup(plan, place, find_cleanup(plan, place, region->next), rest);
}

/* The steps once no clause is left: one cleanup for the rest of the code, if the pad is entered. */
static Step *finish(Plan *plan, Place place)
{
    Step *to_caller = ehc_steps_to_caller(plan, place.level);
    if (!place.always_lands || !can_be_passed(plan, place.block))
        return to_caller;
    Body *body = find_cleanup(plan, place, NO_BLOCK);
    const bool may_end_catch = !plan->classes.is_seh && body->exits.count > 0;
    return add_cleanup(plan, place, body, may_end_catch ? body->exits.items[0] : to_caller);
}

static Move move_to(MoveKind kind, Place from, BlockId block)
{
    Move move = {.kind = kind, .from = from, .to = from};
    move.to.block = block;
    if (kind == MOVE_CATCH)
        move.to.clauses = from.clauses->rest;
    else if (kind == MOVE_LEAVE)
        move.to.level = from.level->body->owner;
    return move;
}

/* At a selector test, the clauses that are left may all go the way of an unmatched exception, and
 * then nothing happens here. Otherwise the first clause becomes a catch. If the test is one
 * comparison that this clause passes, all the others fail it, and go on past it; if not, they come
 * to the same test again. */
static Move move_at_test(const Plan *plan, Place place)
{
    const PadValues *values = &plan->classes.values;
    const BlockId onwards = side_taken(values, place.block, NO_MATCH);
    const ClauseList *parting = place.clauses;
    while (parting && side_taken(values, place.block, parting->selector) == onwards)
        parting = parting->rest;
    if (!parting)
        return move_to(MOVE_PAST, place, onwards);
    const ValueId test = terminator_of(values->function, place.block)->operands[0];
    const bool is_done = parting == place.clauses && opcode_of(values->function, test) == OP_ICMP;
    return move_to(MOVE_CATCH, place, is_done ? onwards : place.block);
}

/* Whether a region can be one cleanup for all the clauses that are left.
 *   - The runtime runs a cleanup for every exception. If the pad is entered only for some, the
 *     region must have no effect that outlasts the frame.
 *   - A region that leads nowhere would hide the clauses behind it, so none may be left. Under C++
 *     one that resumes is fine: a clause that only leads to a resume may as well not match. */
static bool can_share(const Plan *plan, Place place, const Region *region)
{
    if (!region->is_simple || (region->is_visible && !place.always_lands))
        return false;
    if (region->next == NO_BLOCK)
        return !place.clauses || (region->resumes && !plan->classes.is_seh);
    const bool only_catches_all =
        plan->classes.is_seh && place.clauses && place.clauses->selector == NO_GLOBAL;
    return leads_forwards(plan, place.block, region->next) &&
           !(only_catches_all && region->has_effect);
}

static void check_can_leave(const Plan *plan, const Level *level, BlockId block)
{
    if (!level->body->owner)
        refuse(plan, block,
               "this ends a catch that began with no exception; only a pad may lead to "
               "llvm.eh.begincatch");
    if (level->is_unwinding)
        refuse(plan, block,
               "a try inside a cleanup cannot end the catch around that cleanup; call "
               "llvm.eh.endcatch after the try");
}

static Move next_move(Plan *plan, Place place)
{
    const bool is_landing = place.clauses || place.always_lands;
    if (is_landing && can_be_passed(plan, place.block)) {
        if (ends_in_test(&plan->classes.values, place.block))
            return move_at_test(plan, place);
        const Region *region = ehc_find_region(plan, place.block);
        if (can_share(plan, place, region) && region->ends_catch)
            check_can_leave(plan, place.level, place.block);
        if (can_share(plan, place, region))
            return move_to(region->ends_catch ? MOVE_LEAVE : MOVE_SHARE, place, region->next);
    }
    return place.clauses ? move_to(MOVE_CATCH, place, place.block)
                         : move_to(MOVE_FINISH, place, NO_BLOCK);
}

/* `rest` is the list from where the move leads. */
static Step *steps_of_move(Plan *plan, const Move *move, Step *rest)
{
    Level *level = move->from.level;
    switch (move->kind) {
    case MOVE_SHARE:
        return share_region(plan, move->from,
                            move->to.block ? rest : ehc_steps_to_caller(plan, level));
    case MOVE_LEAVE:
        return share_region(plan, move->from, add_leave(plan, level, rest));
    case MOVE_CATCH:
        return add_catch(plan, move->from, rest);
    case MOVE_FINISH:
        return finish(plan, move->from);
    default:
        return rest;
    }
}

static bool is_last(const Move *move)
{
    return move->to.block == NO_BLOCK ||
           (move->kind == MOVE_CATCH && !move->to.clauses && move->from.clauses->ends_in_catch_all);
}

/* Settles `always_lands`. A pad with a catch-all is entered for every exception, unless the module
 * may longjmp, which unwinds without matching any clause. A pad inside a cleanup is entered only
 * for its clauses, since any other exception ends the program first. */
static Place normalised(const Plan *plan, Place place)
{
    if (place.clauses && place.clauses->ends_in_catch_all && !plan->may_long_jump)
        place.always_lands = true;
    else if (place.level->is_unwinding)
        place.always_lands = false;
    return place;
}

/* Returns the steps from a place on. Follows the exception until it comes to a place whose steps
 * are known, or to its end, and then builds the lists from back to front. */
static Step *steps_from(Plan *plan, Place place)
{
    VECTOR(Move) moves = {0};
    Step *steps = NULL;
    do {
        place = normalised(plan, place);
        const uint32_t key[] = {place.level->number, (uint32_t)place.block,
                                place.clauses ? place.clauses->number : 0, place.always_lands};
        Answer *answer = ehc_intern_item(&plan->places, key, sizeof key, sizeof *answer);
        if (answer->progress == PENDING)
            refuse(plan, place.block, ehc_rule_against_cycles);
        if (answer->progress == KNOWN) {
            steps = answer->steps;
            break;
        }
        answer->progress = PENDING;
        PUSH(plan->arena, &moves, next_move(plan, place));
        LAST(&moves).answer = answer;
        place = LAST(&moves).to;
    } while (!is_last(&LAST(&moves)));
    while (moves.count > 0) {
        const Move move = POP(&moves);
        steps = steps_of_move(plan, &move, steps);
        *move.answer = (Answer){steps, KNOWN};
    }
    return steps;
}

Step *ehc_steps_of_pad(Plan *plan, Level *level, BlockId pad)
{
    const Function *function = plan->classes.function;
    const bool is_cleanup = value_at(function, ehc_pad_of(function, pad))->flags & FLAG_CLEANUP;
    const ClauseList *clauses = clauses_of(plan, pad);
    if (is_cleanup && !clauses && begins_catch(function, skip_tests(plan, pad, NO_MATCH)))
        refuse(plan, pad, "a pad that leads into a catch needs a clause for it");
    return steps_from(plan, (Place){level, pad, clauses, is_cleanup});
}

/* The steps that follow when a handler comes to a resume or an endcatch while its exception is
 * still on its way. A catch that does so has not passed its begincatch, so it rethrows, to be
 * caught again further out. */
Step *ehc_steps_at_end(Plan *plan, Body *body, BlockId block)
{
    const Function *function = plan->classes.function;
    Level *owner = body->owner;
    Step *steps = ehc_steps_to_caller(plan, owner);
    if (ends_catch(function, block)) {
        check_can_leave(plan, owner, block);
        const bool is_catch = body->kind == BODY_CATCH;
        const Place after = {owner->body->owner, successors_of(function, block).items[0],
                             is_catch ? prepend_clause(plan, body->selector, NULL) : NULL,
                             !is_catch};
        steps = add_leave(plan, owner, steps_from(plan, after));
    }
    return body->kind == BODY_CATCH ? add_leave(plan, &body->levels[true], steps) : steps;
}
