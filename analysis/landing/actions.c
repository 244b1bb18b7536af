/* Reading a pad's actions: follow its code as if no clause had matched, and at each test note the
 * clauses that would have gone the other way. */
#include "analysis/landing/actions.h"

#include "ir/printer.h"

/* A longer run is one step. Shorter ones are spelled out, as that is easier to read. */
enum { LONGEST_LISTED_RUN = 16, MOST_STEPS = 4000000 };

static const char has_loop[] = "its selector tests must not form a loop";

typedef struct {
    GlobalId selector;
    bool is_tested;
} Clause;

typedef struct {
    ActionMap *map;
    BlockId pad;
    VECTOR(Clause) clauses; /* without filters and repeats, and up to the catch-all */
    StepList steps;
} Walk;

void ehc_refuse_block(const Function *function, BlockId block, const char *rule)
{
    FAIL_AT(function, block_at(function, block)->first,
            "Microsoft's tables cannot express block %s of @%s: %s",
            ehc_describe_block(function, block), global_name(function->module, function->global),
            rule);
}

void ehc_refuse_shape(const ActionMap *map, BlockId block, const char *rule)
{
    ehc_refuse_block(map->classes.function, block, rule);
}

static uint32_t clause_index(const Walk *walk, GlobalId selector)
{
    uint32_t index = 0;
    while (index < walk->clauses.count && walk->clauses.items[index].selector != selector)
        index++;
    return index;
}

static void read_clauses(Walk *walk)
{
    const Function *function = walk->map->classes.function;
    const Value *pad = value_at(function, ehc_pad_of(function, walk->pad));
    for (uint32_t i = 0; i < pad->operand_count; i++) {
        const GlobalId selector = ehc_global_of(function, pad->operands[i]);
        if (type_of(function, pad->operands[i]) != TYPE_POINTER ||
            clause_index(walk, selector) < walk->clauses.count)
            continue;
        PUSH(scratch_of(function), &walk->clauses, (Clause){selector, false});
        if (selector == NO_GLOBAL)
            break;
    }
}

void ehc_count_step(ActionMap *map, BlockId block)
{
    const Function *function = map->classes.function;
    if (++map->step_count > MOST_STEPS)
        FAIL_AT(function, block_at(function, block)->first,
                "the lists of actions in one function may have 4,000,000 entries in all");
}

static void add_step(Walk *walk, Step step)
{
    ehc_count_step(walk->map, walk->pad);
    PUSH(scratch_of(walk->map->classes.function), &walk->steps, step);
}

static bool is_first_of_its_type(const Walk *walk, uint32_t index)
{
    for (uint32_t i = 0; i < index; i++)
        if (walk->steps.items[i].catch &&
            walk->steps.items[i].catch->selector == walk->steps.items[index].catch->selector)
            return false;
    return true;
}

/* The clauses decide which catch gets an exception, whatever the order of the tests. */
static void follow_clause_order(Walk *walk)
{
    Step *steps = walk->steps.items;
    uint32_t place = walk->steps.count - 1;
    const uint32_t rank = clause_index(walk, steps[place].catch->selector);
    for (uint32_t i = place; i-- > 0;) {
        if (!steps[i].catch || clause_index(walk, steps[i].catch->selector) <= rank ||
            !is_first_of_its_type(walk, i))
            continue;
        if (i + 1 != place)
            ehc_refuse_shape(
                walk->map, walk->pad,
                "tests with a cleanup between them must come in the order of the clauses");
        const Step later = steps[place];
        steps[place] = steps[i];
        steps[i] = later;
        place = i;
    }
}

static void add_catch(Walk *walk, Clause *clause, BlockId start)
{
    CatchBody *body = ehc_find_catch(walk->map, start, clause->selector);
    add_step(walk, (Step){.catch = body});
    if (!clause->is_tested) {
        body->can_match = clause->is_tested = true;
        follow_clause_order(walk);
    }
}

/* The clauses that no test has taken all end up at `start`. A catch-all there does for them all,
 * unless its code tells them apart later, or takes their object. */
static void add_remaining_catches(Walk *walk, BlockId start)
{
    const bool has_catch_all =
        walk->clauses.count > 0 && LAST(&walk->clauses).selector == NO_GLOBAL;
    const CatchBody *all = has_catch_all && !walk->map->classes.is_seh
                               ? ehc_find_catch(walk->map, start, NO_GLOBAL)
                               : NULL;
    const bool is_merged = all && !all->has_tests && !all->names_object;
    FOR_EACH (Clause, clause, &walk->clauses)
        if (!clause->is_tested && (!is_merged || clause->selector == NO_GLOBAL))
            add_catch(walk, clause, start);
}

static bool has_untested_clause(const Walk *walk)
{
    FOR_EACH (const Clause, clause, &walk->clauses)
        if (!clause->is_tested)
            return true;
    return false;
}

static BlockId pass_test(Walk *walk, BlockId block)
{
    const PadValues *values = &walk->map->classes.values;
    const BlockId onwards = side_taken(values, block, NO_MATCH);
    FOR_EACH (Clause, clause, &walk->clauses)
        if (side_taken(values, block, clause->selector) != onwards)
            add_catch(walk, clause, side_taken(values, block, clause->selector));
    if (ends_in_catch_all(walk->steps) && has_untested_clause(walk))
        ehc_refuse_shape(walk->map, walk->pad,
                         "a test for the catch-all must follow those for the other clauses");
    return onwards;
}

static bool reaches_catch(const Classes *classes, BlockId block)
{
    return begins_catch(classes->function, block) ||
           !has_class(classes, block, BLOCK_IS_EXCEPTIONAL);
}

/* The cleanup at a block, if it can be part of a run. Under SEH none can, since each must be
 * compared with the actions of the pads inside others. */
static Cleanup *run_member_at(ActionMap *map, BlockId block)
{
    const Classes *classes = &map->classes;
    if (block == NO_BLOCK || classes->is_seh || reaches_catch(classes, block) ||
        ends_in_test(&classes->values, block))
        return NULL;
    Cleanup *cleanup = ehc_find_cleanup(map, block);
    return cleanup->has_exit && !cleanup->ends_catch ? cleanup : NULL;
}

/* Goes only as far as a part that another pad has measured. */
static void measure_run(const Walk *walk, Cleanup *first)
{
    const Function *function = walk->map->classes.function;
    VECTOR(Cleanup *) unmeasured = {0};
    Cleanup *next = first;
    for (; next && !next->run.last; next = run_member_at(walk->map, next->next)) {
        if (unmeasured.count > function->blocks.count)
            ehc_refuse_shape(walk->map, walk->pad, has_loop);
        PUSH(scratch_of(function), &unmeasured, next);
    }
    while (unmeasured.count > 0) {
        Cleanup *cleanup = POP(&unmeasured);
        cleanup->run = next ? next->run : (Run){.last = cleanup};
        cleanup->run.length += cleanup->has_effect;
        if (next && next->has_effect)
            cleanup->run.following = next;
        next = cleanup;
    }
}

static BlockId pass_run(Walk *walk, Cleanup *first)
{
    measure_run(walk, first);
    const Cleanup *cleanup = first->has_effect ? first : first->run.following;
    if (first->run.length > LONGEST_LISTED_RUN)
        add_step(walk, (Step){.cleanup = cleanup, .is_run = true});
    else
        for (; cleanup; cleanup = cleanup->run.following)
            add_step(walk, (Step){.cleanup = cleanup});
    return first->run.last->next;
}

/* Code that never goes on, such as a call to terminate, also serves the clauses that are left. */
static BlockId pass_cleanup(Walk *walk, BlockId block)
{
    Cleanup *member = run_member_at(walk->map, block);
    if (member)
        return pass_run(walk, member);
    const Cleanup *cleanup = ehc_find_cleanup(walk->map, block);
    if (cleanup->has_effect && !cleanup->has_exit) {
        if (walk->map->classes.is_seh && has_untested_clause(walk))
            ehc_refuse_shape(
                walk->map, block,
                "under SEH, code that never goes on must follow a test for each clause");
        add_remaining_catches(walk, block);
    }
    if (ends_in_catch_all(walk->steps))
        return NO_BLOCK;
    if (cleanup->has_effect)
        add_step(walk, (Step){.cleanup = cleanup});
    if (cleanup->ends_catch)
        add_step(walk, (Step){.cleanup = NULL, .catch = NULL});
    return cleanup->next;
}

/* A pad that is not marked `cleanup` is entered only if a clause matches. So the code after its
 * last catch never runs. */
static void drop_last_cleanups(StepList *steps)
{
    uint32_t kept = steps->count;
    while (kept > 0 && !steps->items[kept - 1].catch)
        kept--;
    for (uint32_t i = kept; i < steps->count; i++)
        if (!steps->items[i].cleanup)
            steps->items[kept++] = steps->items[i];
    steps->count = kept;
}

static StepList read_steps(ActionMap *map, BlockId pad)
{
    const Classes *classes = &map->classes;
    Walk walk = {.map = map, .pad = pad};
    read_clauses(&walk);
    BlockId block = pad;
    for (uint32_t passed = 0; block != NO_BLOCK; passed++) {
        if (passed > classes->function->blocks.count)
            ehc_refuse_shape(map, pad, has_loop);
        if (ends_in_catch_all(walk.steps))
            break;
        if (reaches_catch(classes, block)) {
            if (walk.clauses.count == 0)
                ehc_refuse_shape(map, pad, "a pad that leads into a catch needs a clause for it");
            add_remaining_catches(&walk, block);
            break;
        }
        block = ends_in_test(&classes->values, block) ? pass_test(&walk, block)
                                                      : pass_cleanup(&walk, block);
    }
    if (!(value_at(classes->function, ehc_pad_of(classes->function, pad))->flags & FLAG_CLEANUP))
        drop_last_cleanups(&walk.steps);
    return walk.steps;
}

/* A repeated test stays only if its catch matters elsewhere, so that all lists agree on it. */
static void drop_repeated_tests(StepList *steps)
{
    uint32_t kept = 0;
    FOR_EACH (const Step, step, steps)
        if (!step->catch || step->catch->can_match)
            steps->items[kept++] = *step;
    steps->count = kept;
}

/* Whether a list has that step after `index`. */
static bool follows(const ActionMap *map, Step step, StepList steps, uint32_t index)
{
    for (uint32_t i = index + 1; i < steps.count; i++)
        if (same_step(step, steps.items[i]) ||
            (map->classes.is_seh && step.catch && steps.items[i].catch &&
             step.catch->selector == steps.items[i].catch->selector))
            return true;
    return false;
}

/* A cleanup's invokes become calls. An exception from one then ends a C++ program, and under SEH
 * goes on with the next action. Its pad must ask for no more than that. Says if it asks at all. */
static bool check_invokes(const ActionMap *map, const Cleanup *cleanup, StepList steps,
                          uint32_t index)
{
    bool asks = false;
    FOR_EACH (const BlockId, pad, &cleanup->pads)
        FOR_EACH (const Step, step, &map->of_pad[*pad]) {
            if (!map->classes.is_seh && !(step->catch && step->catch->continuations.count > 0))
                continue;
            asks = true;
            if (!follows(map, *step, steps, index))
                ehc_refuse_shape(map, cleanup->start,
                                 "a cleanup cannot hold a try; move it into a function of its own");
        }
    return asks;
}

/* `is_settled` marks, by its start, each run that asks for nothing and so suits every list. */
static void check_invokes_in_run(ActionMap *map, StepList steps, uint32_t index, bool *is_settled)
{
    const Cleanup *unsettled = steps.items[index].cleanup;
    const Cleanup *cleanup = unsettled;
    for (; cleanup && !is_settled[cleanup->start]; cleanup = cleanup->run.following) {
        ehc_count_step(map, cleanup->start);
        if (check_invokes(map, cleanup, steps, index))
            unsettled = cleanup->run.following;
    }
    for (; unsettled != cleanup; unsettled = unsettled->run.following)
        is_settled[unsettled->start] = true;
}

static void check_invokes_in_cleanups(ActionMap *map, StepList steps, bool *is_settled)
{
    for (uint32_t i = 0; i < steps.count; i++)
        if (steps.items[i].is_run)
            check_invokes_in_run(map, steps, i, is_settled);
        else if (steps.items[i].cleanup)
            check_invokes(map, steps.items[i].cleanup, steps, i);
}

ActionMap *ehc_map_actions(Classes classes)
{
    const Function *function = classes.function;
    Arena *scratch = scratch_of(function);
    ActionMap *map = NEW(scratch, ActionMap);
    *map = (ActionMap){.classes = classes,
                       .cleanups = NEW_ARRAY(scratch, Cleanup *, function->blocks.count),
                       .of_pad = NEW_ARRAY(scratch, StepList, function->blocks.count),
                       .catch_numbers.arena = scratch,
                       .in_body.arena = scratch,
                       .identities.arena = scratch};
    FOR_EACH (const BlockId, block, &classes.cfg->order)
        if (ehc_pad_of(function, *block) != NO_VALUE)
            map->of_pad[*block] = read_steps(map, *block);
    FOR_EACH (const BlockId, block, &classes.cfg->order)
        drop_repeated_tests(&map->of_pad[*block]);
    bool *is_settled = NEW_ARRAY(scratch, bool, function->blocks.count);
    FOR_EACH (const BlockId, block, &classes.cfg->order)
        check_invokes_in_cleanups(map, map->of_pad[*block], is_settled);
    return map;
}
