/* Fitting lists of steps to the tables.
 *
 * An exception that leaves a catch goes on with the actions after its try. Mostly the IR asks for
 * just that, and the entries are the steps. But each call in a catch names its own pad, or none:
 *
 *   pad of f:          catch A, ~X          an exception from f that is no A runs ~X
 *   pad of g, in A:    leave, ~Y            one from g runs ~Y
 *   plain call in A:   leave                one from there runs neither
 *
 * Then the try is followed by all the steps that any of them needs, and a variable in the frame,
 * the *route*, holds the number of the step that comes next. Each is *guarded* by a test of it:
 *
 *   pad of f:          route = ~X, catch A, ~Y if routed, ~X if routed
 *   pad of g:          route = ~Y,          ~Y if routed, ~X if routed
 *
 * A guarded cleanup returns at once if it is not meant, and a guarded filter declines. A C++ catch
 * is chosen by the runtime alone, so a guarded one has to rethrow. To need few of those, the later
 * clauses of the pad join the try, each with its own copy of the cleanups ahead of it. */
#include "analysis/landing/plan.h"

/* Steps that become entries together. */
typedef struct {
    StepList steps; /* one step, or the catches of a try */
    Step *next;
    bool is_routed;
} StepGroup;

static Entry *add_entry(Plan *plan, Entry wanted)
{
    const uint32_t key[] = {
        wanted.kind,       wanted.step->number, number_of_entry(wanted.rest),
        wanted.is_guarded, wanted.is_routed,    number_of_entry(wanted.outside)};
    Entry *entry = ehc_intern_item(&plan->entries, key, sizeof key, sizeof *entry);
    if (entry->number != 0)
        return entry;
    *entry = wanted;
    entry->number = plan->entries.items.count;
    if (entry->kind == ENTRY_STEP && entry->step->kind == STEP_CLEANUP &&
        !entry->step->body->reads_code) {
        const bool goes_on = entry->rest && entry->rest->run_length > 0;
        entry->run_length = goes_on ? entry->rest->run_length + 1 : 1;
        entry->after_run = goes_on ? entry->rest->after_run : entry->rest;
    }
    return entry;
}

static bool has_filter(const Function *function)
{
    FOR_EACH_BLOCK (block, function) {
        const Value *pad = value_at(function, ehc_pad_of(function, block));
        for (uint32_t i = 0; i < pad->operand_count && pad->opcode != OP_TERMINATEPAD; i++)
            if (ehc_global_of(function, pad->operands[i]) != NO_GLOBAL)
                return true;
    }
    return false;
}

/* A guarded catch rethrows the exceptions that are not meant for it. By then the callees are
 * unwound, which an SEH filter further out could notice. So a module with a filter is refused. */
static void check_may_rethrow(Plan *plan, const Step *catch)
{
    const Module *module = plan->classes.function->module;
    for (GlobalId id = NO_GLOBAL + 1; id < module->globals.count && !plan->may_rethrow; id++) {
        const Function *body = global_body(module, id);
        if (body && is_seh(ehc_personality(body)) && has_filter(ehc_other_body(module, id)))
            refuse(plan, catch->body->start,
                   "only some of the exceptions that leave an inner try or catch may come here, "
                   "and an SEH filter would see the others rethrown; invoke the calls in that "
                   "catch with the clauses that follow its try");
    }
    plan->may_rethrow = true;
}

static Entry *add_guarded(Plan *plan, Step *step, Entry *rest)
{
    const bool is_catch = step->kind == STEP_CATCH;
    if (is_catch && !plan->classes.is_seh)
        check_may_rethrow(plan, step);
    if (is_catch && step->rest)
        rest = add_entry(plan, (Entry){.kind = ENTRY_PASS_CATCH, .step = step, .rest = rest});
    return add_entry(plan, (Entry){.step = step,
                                   .rest = rest,
                                   .outside = is_catch ? rest : NULL,
                                   .is_guarded = step->kind != STEP_TERMINATE,
                                   .is_routed = true});
}

/* Adds a step to those that are still to be guarded, which are sorted by number. The step that
 * leaves for the caller is not added, since it comes last in any case. */
static void add_wanted(Plan *plan, StepList *wanted, Step *step)
{
    if (!step || step == step->level->to_caller)
        return;
    uint32_t place = wanted->count;
    while (place > 0 && wanted->items[place - 1]->number > step->number)
        place--;
    if (place > 0 && wanted->items[place - 1] == step)
        return;
    PUSH(plan->arena, wanted, step);
    for (uint32_t i = wanted->count - 1; i > place; i--)
        wanted->items[i] = wanted->items[i - 1];
    wanted->items[place] = step;
}

static void add_exits(Plan *plan, StepList *wanted, const Step *step)
{
    for (uint32_t i = 0;
         (step->kind == STEP_CATCH || step->has_exits) && i < step->body->exits.count; i++)
        add_wanted(plan, wanted, step->body->exits.items[i]);
}

typedef struct {
    Step *step;
    bool is_alone; /* no other step was waiting, so the entries from here on can be reused */
} Guarded;

/* Lists, each behind a test of the route, every step that an exception may take after this group or
 * on leaving one of its handlers. A step comes before the steps that it leads to, so that every
 * route is a part of this one list, in order. */
static Entry *guard_what_follows(Plan *plan, const StepGroup *group)
{
    StepList wanted = {0};
    bool falls_out = group->next && group->next->may_fall_out;
    add_wanted(plan, &wanted, group->next);
    for (uint32_t i = 0; i < group->steps.count; i++) {
        const Step *step = group->steps.items[i];
        add_exits(plan, &wanted, step);
        for (uint32_t j = 0; j < step->body->exits.count; j++)
            falls_out |= step->body->exits.items[j]->may_fall_out;
    }
    VECTOR(Guarded) order = {0};
    uint32_t known = 0;
    while (wanted.count > 0 && known == 0) {
        Step *step = POP(&wanted);
        const bool is_alone = wanted.count == 0;
        known = is_alone ? ehc_map_get(&plan->guarded, pair_key(step->number, falls_out)) : 0;
        if (known == 0)
            PUSH(plan->arena, &order, (Guarded){step, is_alone});
        add_wanted(plan, &wanted, step->rest);
        add_exits(plan, &wanted, step);
    }
    Entry *entries = known ? plan->entries.items.items[known - 1] : NULL;
    if (!known && falls_out)
        entries = add_guarded(plan, group->steps.items[0]->level->to_caller, NULL);
    while (order.count > 0) {
        const Guarded guarded = POP(&order);
        entries = add_guarded(plan, guarded.step, entries);
        if (guarded.is_alone)
            *ehc_map_slot(&plan->guarded, pair_key(guarded.step->number, falls_out)) =
                entries->number;
    }
    return entries;
}

static void add_catches(Plan *plan, StepGroup *try, const Step *end)
{
    for (; try->next && try->next != end && try->next->kind == STEP_CATCH;
         try->next = try->next->rest)
        PUSH(plan->arena, &try->steps, try->next);
}

/* Whether every exception that gets past the try, or leaves a catch of it, goes on with `exit`. */
static bool goes_on_with(const StepGroup *try, const Step *exit)
{
    for (uint32_t i = 0; i < try->steps.count; i++) {
        const StepList *exits = &try->steps.items[i]->body->exits;
        if (exits->count > 1 || (exits->count == 1 && exits->items[0] != exit))
            return false;
    }
    return !try->next || try->next == exit;
}

/* Groups catches into one try, which should end where exceptions from the first catch go on. If its
 * catches disagree on that place, it takes in all the clauses that are left, and gets a route if
 * they still do. */
static StepGroup find_try(Plan *plan, Step *first)
{
    Step *exit = first->body->exits.items[0];
    StepGroup try = {.next = first};
    add_catches(plan, &try, exit);
    if (!goes_on_with(&try, exit)) {
        add_catches(plan, &try, NULL);
        if (try.next && try.next->has_catch)
            try.next = ehc_steps_without_sharing(plan, try.next->place);
        add_catches(plan, &try, NULL);
        try.is_routed = !goes_on_with(&try, exit);
    }
    if (!try.is_routed)
        try.next = exit;
    return try;
}

static StepGroup find_group(Plan *plan, Step *first)
{
    if (first->kind == STEP_CATCH && first->body->exits.count > 0)
        return find_try(plan, first);
    StepGroup group = {.next = first->rest, .is_routed = first->has_exits};
    PUSH(plan->arena, &group.steps, first);
    return group;
}

static Entry *add_group(Plan *plan, const StepGroup *group, Entry *after)
{
    Entry *entries = after;
    for (uint32_t i = group->steps.count; i-- > 0;) {
        Step *step = group->steps.items[i];
        const bool is_left = step->kind == STEP_CATCH && step->body->exits.count > 0;
        entries = add_entry(plan, (Entry){.step = step,
                                          .rest = entries,
                                          .outside = is_left ? after : NULL,
                                          .is_routed = group->is_routed});
    }
    if (group->is_routed && group->next && entries->step->kind == STEP_CATCH)
        return add_entry(plan,
                         (Entry){.kind = ENTRY_START_ROUTE, .step = group->next, .rest = entries});
    return entries;
}

/* Turns steps into entries. Cuts the list into groups, up to a tail that has its entries already or
 * a group that needs a route, and then makes the entries from back to front. */
Entry *ehc_lay_out(Plan *plan, Step *steps)
{
    VECTOR(StepGroup) groups = {0};
    while (steps && !steps->laid_out) {
        PUSH(plan->arena, &groups, find_group(plan, steps));
        steps = LAST(&groups).is_routed ? NULL : LAST(&groups).next;
    }
    Entry *entries = steps ? steps->laid_out : NULL;
    while (groups.count > 0) {
        const StepGroup group = POP(&groups);
        if (group.is_routed)
            entries = guard_what_follows(plan, &group);
        entries = group.steps.items[0]->laid_out = add_group(plan, &group, entries);
    }
    return entries;
}
