/* Pads inside catches: which of their actions are the catch's own, and what follows its try.
 *
 *   try { f(); } catch (A) { X x; g(); } catch (B) {}        inside a scope with a cleanup ~Y
 *
 *   pad of f:   catch A, catch B, ~Y
 *   pad of g:   ~X, endcatch, ~Y          ~X is A's own. B is passed over, so it is in A's try.
 *
 * A catch-all hides all that lies outside it, so there only the pads inside can show the tail. */
#include "analysis/landing/actions.h"

enum { DEEPEST_CATCH = 256 };

static const char too_deep[] = "a catch cannot lie inside itself, or more than 256 deep";
static const char disagreement[] =
    "an exception that leaves a catch must meet the same actions as one that its try does not take";

static bool is_end_of_catch(Step step)
{
    return !step.cleanup && !step.catch;
}

static StepList tail_of(StepList steps, uint32_t first)
{
    return (StepList){first < steps.count ? steps.items + first : NULL, steps.count - first, 0};
}

static uint64_t length_of(StepList steps)
{
    uint64_t length = 0;
    FOR_EACH (const Step, step, &steps)
        length += step->is_run ? step->cleanup->run.length : 1;
    return length;
}

typedef struct {
    StepList rest;
    Step step;
} Cursor;

/* Moves on to the next action, if there is one. */
static bool advance(Cursor *cursor)
{
    if (cursor->step.is_run && cursor->step.cleanup->run.following) {
        cursor->step.cleanup = cursor->step.cleanup->run.following;
        return true;
    }
    while (cursor->rest.count > 0) {
        cursor->step = cursor->rest.items[0];
        cursor->rest = tail_of(cursor->rest, 1);
        if (!is_end_of_catch(cursor->step))
            return true;
    }
    return false;
}

/* Whether two lists do the same, as far as both can see. */
static bool agree(StepList one_list, StepList other_list)
{
    for (Cursor one = {.rest = one_list}, other = {.rest = other_list};;) {
        const bool one_goes_on = advance(&one), other_goes_on = advance(&other);
        if (!one_goes_on || !other_goes_on)
            return one_goes_on == other_goes_on;
        if (!same_step(one.step, other.step))
            return false;
        if (is_catch_all(one.step) && (one.rest.count == 0 || other.rest.count == 0))
            return true;
        if (one.step.is_run && other.step.is_run && one.step.cleanup == other.step.cleanup)
            one.step.is_run = other.step.is_run = false; /* the rest of the run is the same too */
    }
}

/* A catch that followed its own try would make the list grow without end. */
static void check_no_cycle(const ActionMap *map, const CatchBody *body, StepList inner)
{
    FOR_EACH (const Step, step, &body->outer)
        for (uint32_t i = 0; step->catch && i < inner.count; i++)
            if (inner.items[i].catch == step->catch)
                ehc_refuse_shape(map, step->catch->start, too_deep);
}

/* Finds the end of the try of the catch at `index`, and makes the list go on as that catch says. */
static uint32_t attach_outer(const ActionMap *map, StepList *steps, uint32_t index)
{
    const CatchBody *body = steps->items[index].catch;
    uint32_t end = index + 1;
    while (!agree(tail_of(*steps, end), body->outer) &&
           !(end == steps->count && ends_in_catch_all(*steps))) {
        if (end == steps->count || !steps->items[end].catch || is_catch_all(steps->items[end - 1]))
            ehc_refuse_shape(map, body->start, disagreement);
        end++;
    }
    if (length_of(body->outer) > length_of(tail_of(*steps, end))) {
        StepList longer = {.items = steps->items, .count = end, .capacity = end};
        check_no_cycle(map, body, longer);
        Arena *scratch = scratch_of(map->classes.function);
        longer.items = DUPLICATE(scratch, steps->items, end);
        FOR_EACH (const Step, step, &body->outer)
            PUSH(scratch, &longer, *step);
        *steps = longer;
    }
    return end;
}

static void learn_outer(const ActionMap *map, CatchBody *body, StepList outer)
{
    if (body->has_outer && !agree(body->outer, outer))
        ehc_refuse_shape(map, body->start,
                         "all the pads inside a catch must agree on the actions outside it");
    if (!body->has_outer || length_of(outer) > length_of(body->outer))
        body->outer = outer;
    body->has_outer = true;
}

/* What follows a catch nested in this one is part of this one's body too. */
static void explore_nesting(ActionMap *map, CatchBody *body)
{
    if (body->nesting == NESTING_KNOWN)
        return;
    if (body->nesting == NESTING_UNDER_WAY || ++map->depth > DEEPEST_CATCH)
        ehc_refuse_shape(map, body->start, too_deep);
    body->nesting = NESTING_UNDER_WAY;
    for (uint32_t i = 0; i < body->pads.count; i++) {
        const SplitActions split = ehc_split_actions(map, map->of_pad[body->pads.items[i]], body);
        if (!split.is_open)
            learn_outer(map, body, split.outer);
        FOR_EACH (const Step, step, &split.own)
            for (uint32_t j = 0; step->catch && j < step->catch->continuations.count; j++)
                ehc_extend_catch(map, body, step->catch->continuations.items[j]);
    }
    body->nesting = NESTING_KNOWN;
    map->depth--;
}

static bool rejoins_normal_code(const ActionMap *map, const CatchBody *body)
{
    FOR_EACH (const BlockId, continuation, &body->continuations)
        if (!has_class(&map->classes, *continuation, BLOCK_IS_EXCEPTIONAL))
            return true;
    return false;
}

/* Not every front end calls endcatch as an exception leaves a catch. Without it, an action is
 * outside if it can be reached without entering the catch, or if it goes on in normal code. */
static bool starts_outer_part(const ActionMap *map, StepList rest, const CatchBody *within)
{
    for (uint32_t i = 0; i < rest.count; i++)
        if (is_end_of_catch(rest.items[i]))
            return i == 0;
    const Step step = rest.items[0];
    return !dominates(map->classes.dominators, within->start,
                      step.catch ? step.catch->start : step.cleanup->start) ||
           (step.catch && rejoins_normal_code(map, step.catch));
}

/* Without an endcatch, a run may start in a catch and end outside. Spells out the part inside. */
static void part_run(ActionMap *map, StepList *steps, uint32_t index, const CatchBody *within)
{
    const Dominators *dominators = map->classes.dominators;
    const Cleanup *cleanup = steps->items[index].cleanup;
    if (dominates(dominators, within->start, cleanup->run.last->start) ||
        !dominates(dominators, within->start, cleanup->start))
        return;
    Arena *scratch = scratch_of(map->classes.function);
    StepList parted = {DUPLICATE(scratch, steps->items, index + 1), index, index + 1};
    for (; cleanup && dominates(dominators, within->start, cleanup->start);
         cleanup = cleanup->run.following) {
        ehc_count_step(map, cleanup->start);
        PUSH(scratch, &parted, (Step){.cleanup = cleanup});
    }
    if (cleanup)
        PUSH(scratch, &parted, (Step){.cleanup = cleanup, .is_run = true});
    for (uint32_t i = index + 1; i < steps->count; i++)
        PUSH(scratch, &parted, steps->items[i]);
    *steps = parted;
}

/* A try in code that two catches share is in neither alone, and would be taken to lie outside. */
static void check_outermost(const ActionMap *map, const CatchBody *body)
{
    FOR_EACH (const BlockId, continuation, &body->continuations)
        if (!has_class(&map->classes, *continuation, BLOCK_IS_NORMAL))
            ehc_refuse_shape(map, body->start, "a try inside a catch must lie in that catch alone");
}

SplitActions ehc_split_actions(ActionMap *map, StepList steps, const CatchBody *within)
{
    uint32_t index = 0;
    uint32_t try_end = 0;
    for (; index < steps.count; index++) {
        if (within && starts_outer_part(map, tail_of(steps, index), within))
            break;
        if (within && steps.items[index].is_run)
            part_run(map, &steps, index, within);
        CatchBody *body = steps.items[index].catch;
        if (!body)
            continue;
        explore_nesting(map, body);
        if (!within)
            check_outermost(map, body);
        const uint32_t end = body->has_outer ? attach_outer(map, &steps, index) : try_end;
        if (index < try_end && end != try_end)
            ehc_refuse_shape(map, body->start, disagreement);
        try_end = end;
    }
    const bool is_marked = index < steps.count && is_end_of_catch(steps.items[index]);
    return (SplitActions){.own = {steps.items, index, 0},
                          .outer = tail_of(steps, index + is_marked),
                          .is_open =
                              index == steps.count && ends_in_catch_all(steps) && try_end != index};
}
