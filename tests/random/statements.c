/* Random statements and functions. Run time is bounded by construction: nothing recurses, loops
 * are counted, and a call is made only if the callee's cost fits the caller's budget. */
#include "tests/random/generator.h"

enum { DEEPEST = 5, MOST_REPEATS = 16, COST_BUDGET = 3000, ROUNDS = 32 };

typedef struct Label {
    uint32_t number;
    const struct Label *outer;
} Label;

/* A list of statements being written, and what surrounds it. */
typedef struct {
    const Statement **end;
    const Variable *visible;
    const Label *labels;
    uint32_t depth;
    uint32_t repeats; /* how often the loops around it can run it */
    bool can_break, can_continue, in_try, in_catch;
} Scope;

static Scope inside(const Scope *outer, const Statement **list)
{
    Scope scope = *outer;
    scope.end = list;
    scope.depth++;
    return scope;
}

static Statement *add(Generator *generator, Scope *scope, StatementKind kind,
                      const Expression *value)
{
    Statement *statement = NEW(generator->arena, Statement);
    *statement = (Statement){.kind = kind, .number = ++generator->last_number, .value = value};
    *scope->end = statement;
    scope->end = &statement->next;
    generator->function->cost += scope->repeats;
    return statement;
}

static Variable *new_variable(Generator *generator, Scope *scope, Type type, Storage storage)
{
    Variable *variable = NEW(generator->arena, Variable);
    *variable = (Variable){.number = ++generator->last_number,
                           .type = type,
                           .storage = storage,
                           .outer = scope->visible};
    scope->visible = variable;
    return variable;
}

static Variable *declare(Generator *generator, Scope *scope, Storage storage,
                         const Expression *value)
{
    Variable *variable = new_variable(generator, scope, value->type, storage);
    add(generator, scope, STATEMENT_DECLARE, value)->variable = variable;
    return variable;
}

/* Prints the variables that were declared after `end`. */
static void add_note(Generator *generator, Scope *scope, const Variable *end)
{
    add(generator, scope, STATEMENT_NOTE,
        scope->visible == end ? constant(generator, TYPE_INT, 0)
                              : summary(generator, scope->visible, end));
}

/* Printing every variable everywhere would keep them all alive, so most notes stop short. */
static void add_random_note(Generator *generator, Scope *scope)
{
    add_note(generator, scope, random_variable(generator, scope->visible)->outer);
}

static const Expression *random_bits_of(Generator *generator, const Scope *scope, uint32_t mask)
{
    return with_constant(generator, OP_AND, random_value(generator, scope->visible, TYPE_INT),
                         mask);
}

static void add_local(Generator *generator, Scope *scope)
{
    const Type type = random_type(generator);
    declare(generator, scope, STORAGE_LOCAL, random_value(generator, scope->visible, type));
}

static void add_assignment(Generator *generator, Scope *scope)
{
    const Variable *variable = random_variable(generator, scope->visible);
    if (variable->storage == STORAGE_READ_ONLY) {
        add_local(generator, scope);
        return;
    }
    const Expression *place = random_place(generator, scope->visible, variable);
    /* Constants and copies make the phis that are hardest to place. */
    const Variable *source = random_variable(generator, scope->visible);
    const Expression *value = NULL;
    if (one_in(generator, 8))
        value = constant(generator, place->type, below(generator, 100));
    else if (source->type == place->type && one_in(generator, 3))
        value = random_place(generator, scope->visible, source);
    else
        value = random_update(generator, scope->visible, place);
    add(generator, scope, STATEMENT_ASSIGN, value)->place = place;
}

static void add_array(Generator *generator, Scope *scope)
{
    Storage storage = STORAGE_ARRAY;
    if (!scope->in_catch || has(generator, FEATURE_ALLOCA_IN_CATCH)) {
        if (sometimes(generator, FEATURE_ALLOCA, 2))
            storage = STORAGE_ALLOCA;
        else if (sometimes(generator, FEATURE_VARIABLE_LENGTH, 3))
            storage = STORAGE_VARIABLE_LENGTH;
    }
    /* A few are larger than a page, and need the stack probed. */
    const int64_t least = one_in(generator, 12) ? 1100 : 1 + below(generator, 8);
    const Expression *length = constant(generator, TYPE_INT, least);
    if (storage != STORAGE_ARRAY && !one_in(generator, 6)) {
        length = with_constant(generator, OP_ADD, random_bits_of(generator, scope, 15), least);
        length = value_of(generator, declare(generator, scope, STORAGE_READ_ONLY, length));
    }
    Variable *array =
        declare(generator, scope, storage, random_value(generator, scope->visible, TYPE_INT));
    array->length = length;
    const bool aligned = storage == STORAGE_ARRAY && sometimes(generator, FEATURE_ALIGNED, 2);
    array->alignment = aligned ? 16U << below(generator, 4) : 4;
}

static void add_destructor(Generator *generator, Scope *scope)
{
    const Variable *variable = random_variable(generator, scope->visible);
    Statement *statement = NULL;
    /* Not a caught object: runtimes differ on whether it outlives the locals of its handler. */
    if (variable->storage == STORAGE_LOCAL && sometimes(generator, FEATURE_POINTERS, 2)) {
        statement = add(generator, scope, STATEMENT_WATCH, NULL);
        statement->variable = variable;
    } else {
        const Type type = random_type(generator);
        statement =
            add(generator, scope, STATEMENT_GUARD, random_value(generator, scope->visible, type));
    }
    statement->is_inline = one_in(generator, 2);
}

static void add_call_of(Generator *generator, Scope *scope, const Function *callee)
{
    generator->function->cost += scope->repeats * callee->cost;
    generator->function->thrown |= callee->thrown;
    const Expression *call = random_call(generator, scope->visible, callee);
    const Variable *variable = random_variable(generator, scope->visible);
    if (variable->type == call->type && variable->storage == STORAGE_LOCAL)
        add(generator, scope, STATEMENT_ASSIGN, call)->place = value_of(generator, variable);
    else
        declare(generator, scope, STORAGE_LOCAL, call);
}

static void add_call(Generator *generator, Scope *scope)
{
    const Function *functions = generator->program->functions;
    const Function *callee = &functions[below(generator, generator->function->number)];
    if (generator->function->cost + scope->repeats * callee->cost > COST_BUDGET)
        callee = &functions[0];
    add_call_of(generator, scope, callee);
}

static Type random_thrown_type(Generator *generator)
{
    if (!sometimes(generator, FEATURE_STRUCTS, 2))
        return random_type(generator);
    return (Type)(TYPE_BASE + below(generator, has(generator, FEATURE_COPIES) ? 3 : 2));
}

static Type held_in(Type thrown)
{
    return thrown >= TYPE_BASE ? TYPE_INT : thrown;
}

static void add_throw(Generator *generator, Scope *scope)
{
    const Type type = random_thrown_type(generator);
    const Expression *value = random_value(generator, scope->visible, held_in(type));
    add(generator, scope, STATEMENT_THROW, value)->type = type;
    generator->function->thrown |= 1U << type;
}

static void add_return(Generator *generator, Scope *scope)
{
    add(generator, scope, STATEMENT_RETURN,
        random_value(generator, scope->visible, generator->function->result));
}

static void add_exit(Generator *generator, Scope *scope)
{
    const Label *label = scope->labels;
    if (scope->in_catch && sometimes(generator, FEATURE_RETHROW, 3)) {
        add(generator, scope, STATEMENT_RETHROW, NULL);
    } else if (label && !one_in(generator, 3)) {
        while (label->outer && one_in(generator, 2))
            label = label->outer;
        add(generator, scope, STATEMENT_GOTO, NULL)->number = label->number;
    } else if (scope->can_continue && sometimes(generator, FEATURE_JUMPS, 2)) {
        add(generator, scope, STATEMENT_CONTINUE, NULL);
    } else if (scope->can_break && sometimes(generator, FEATURE_JUMPS, 2)) {
        add(generator, scope, STATEMENT_BREAK, NULL);
    } else if (sometimes(generator, FEATURE_JUMPS, scope->in_try ? 6 : 2)) {
        add_return(generator, scope);
    } else {
        add_throw(generator, scope);
    }
}

static void add_conditional_exit(Generator *generator, Scope *scope)
{
    Statement *test =
        add(generator, scope, STATEMENT_IF, random_condition(generator, scope->visible));
    Scope body = inside(scope, &test->body);
    if (one_in(generator, 2))
        add_random_note(generator, &body);
    add_exit(generator, &body);
}

/* NOLINTBEGIN(misc-no-recursion): the depth is DEEPEST at most */
static void add_statement(Generator *generator, Scope *scope);

/* Ends with a note even if it declared nothing, so that the output shows which way control went. */
static void fill(Generator *generator, Scope *scope)
{
    const Variable *outer = scope->visible;
    for (uint32_t count = 1 + below(generator, 3); count > 0; count--)
        add_statement(generator, scope);
    add_note(generator, scope, outer);
}

static void add_if(Generator *generator, Scope *scope)
{
    Statement *test =
        add(generator, scope, STATEMENT_IF, random_condition(generator, scope->visible));
    Scope body = inside(scope, &test->body);
    fill(generator, &body);
    if (one_in(generator, 2)) {
        body = inside(scope, &test->otherwise);
        fill(generator, &body);
    }
}

static Scope open_loop(Generator *generator, Scope *scope, StatementKind kind,
                       const Expression *limit, uint32_t most)
{
    Statement *loop = add(generator, scope, kind, limit);
    Scope body = inside(scope, &loop->body);
    loop->variable = new_variable(generator, &body, TYPE_INT, STORAGE_READ_ONLY);
    body.repeats *= most;
    body.can_break = body.can_continue = true;
    return body;
}

static void add_loop(Generator *generator, Scope *scope)
{
    const Expression *limit =
        one_in(generator, 3)
            ? constant(generator, TYPE_INT, 3)
            : with_constant(generator, OP_ADD, random_bits_of(generator, scope, 3), 1);
    const StatementKind kind = one_in(generator, 4) ? STATEMENT_DO : STATEMENT_FOR;
    Scope body = open_loop(generator, scope, kind, limit, 4);
    fill(generator, &body);
}

static void add_switch(Generator *generator, Scope *scope)
{
    Statement *choice =
        add(generator, scope, STATEMENT_SWITCH, random_bits_of(generator, scope, 7));
    Scope cases = *scope;
    cases.end = &choice->body;
    cases.can_break = true;
    /* The value after the last stands for the default. */
    for (uint32_t value = below(generator, 2); value <= 8; value += 1 + below(generator, 3)) {
        Statement *label = add(generator, &cases, STATEMENT_CASE,
                               value < 8 ? constant(generator, TYPE_INT, value) : NULL);
        Scope body = inside(&cases, &label->body);
        add_statement(generator, &body);
        add_note(generator, &body, scope->visible);
        if (!one_in(generator, 3))
            add(generator, &body, STATEMENT_BREAK, NULL);
    }
}

static void add_labelled_block(Generator *generator, Scope *scope)
{
    Statement *block = add(generator, scope, STATEMENT_BLOCK, NULL);
    const Label label = {block->number, scope->labels};
    Scope body = inside(scope, &block->body);
    body.labels = &label;
    fill(generator, &body);
}

static Scope open_catch(Generator *generator, Scope *catches, Type type)
{
    Statement *handler = add(generator, catches, STATEMENT_CATCH, NULL);
    handler->type = type;
    handler->by_reference = one_in(generator, 2);
    Scope body = inside(catches, &handler->body);
    body.in_catch = true;
    if (type != TYPE_ANY)
        handler->variable = new_variable(generator, &body, held_in(type),
                                         type >= TYPE_BASE ? STORAGE_CAUGHT_FIELD : STORAGE_CAUGHT);
    return body;
}

static void add_catch(Generator *generator, Scope *catches, Type type)
{
    Scope body = open_catch(generator, catches, type);
    add_random_note(generator, &body);
    if (!one_in(generator, 4))
        fill(generator, &body);
    if (one_in(generator, 5))
        add_exit(generator, &body);
}

/* Mostly one that can arrive, since a handler that never runs tests little. */
static Type random_caught_type(Generator *generator, uint32_t thrown)
{
    Type type = random_thrown_type(generator);
    for (int tries = 0; tries < 8 && !(thrown >> type & 1); tries++)
        type = random_thrown_type(generator);
    return type > TYPE_BASE && one_in(generator, 3) ? TYPE_BASE : type;
}

static void add_try(Generator *generator, Scope *scope)
{
    Statement *guarded = add(generator, scope, STATEMENT_TRY, NULL);
    Scope body = inside(scope, &guarded->body);
    body.in_try = true;
    const uint32_t thrown_before = generator->function->thrown;
    generator->function->thrown = 0;
    fill(generator, &body);
    if (one_in(generator, 2))
        add_call(generator, &body);
    else if (one_in(generator, 2))
        add_exit(generator, &body);
    else
        add_throw(generator, &body);
    const uint32_t thrown = generator->function->thrown;
    generator->function->thrown |= thrown_before;

    Scope catches = *scope;
    catches.end = &guarded->otherwise;
    uint32_t caught = 0;
    for (uint32_t count = below(generator, 4); count > 0; count--) {
        const Type type = random_caught_type(generator, thrown);
        if (!(caught >> type & 1))
            add_catch(generator, &catches, type);
        caught |= 1U << type;
    }
    if (!caught || !one_in(generator, scope->in_try ? 2 : 5))
        add_catch(generator, &catches, TYPE_ANY);
}

static void add_compound_statement(Generator *generator, Scope *scope)
{
    if (scope->repeats < MOST_REPEATS && sometimes(generator, FEATURE_LOOPS, 4))
        add_loop(generator, scope);
    else if (sometimes(generator, FEATURE_SWITCH, 12))
        add_switch(generator, scope);
    else if (sometimes(generator, FEATURE_GOTO, 7))
        add_labelled_block(generator, scope);
    else if (one_in(generator, 6) || (scope->in_catch && !has(generator, FEATURE_TRY_IN_CATCH)))
        add_if(generator, scope);
    else
        add_try(generator, scope);
}

static void add_statement(Generator *generator, Scope *scope)
{
    if (generator->statements_left > 0)
        generator->statements_left--;
    if (generator->statements_left > 0 && scope->depth < DEEPEST &&
        one_in(generator, scope->depth == 0 ? 2 : 3))
        add_compound_statement(generator, scope);
    else if (scope->depth > 0 && one_in(generator, scope->can_break || scope->labels ? 3 : 6))
        add_conditional_exit(generator, scope);
    else if (sometimes(generator, FEATURE_DESTRUCTORS, 5))
        add_destructor(generator, scope);
    else if (sometimes(generator, FEATURE_ARRAYS, 5))
        add_array(generator, scope);
    else if (one_in(generator, scope->in_try ? 3 : 6))
        add_call(generator, scope);
    else
        add_assignment(generator, scope);
}
/* NOLINTEND(misc-no-recursion) */

static Scope open_function(Generator *generator, uint32_t parameter_count)
{
    Program *program = generator->program;
    Function *function = &program->functions[program->function_count];
    generator->function = function;
    function->number = program->function_count++;
    function->result = random_type(generator);
    function->is_inline = one_in(generator, 4);
    function->is_exported = !function->is_inline && !one_in(generator, 3);
    function->parameter_count = parameter_count;
    Scope scope = {.end = &function->body, .repeats = 1};
    for (uint32_t i = 0; i < parameter_count; i++)
        function->parameters[i] = new_variable(
            generator, &scope, i == 0 ? TYPE_INT : random_type(generator), STORAGE_LOCAL);
    return scope;
}

/* The first function is cheap enough to call anywhere, and throws in three calls of eight. */
static void add_thrower(Generator *generator)
{
    Scope scope = open_function(generator, 1);
    generator->function->is_inline = false;
    const Expression *choice = with_constant(
        generator, OP_AND, value_of(generator, generator->function->parameters[0]), 7);
    add_note(generator, &scope, NULL);
    for (int64_t value = 1; value <= 3; value++) {
        Statement *test =
            add(generator, &scope, STATEMENT_IF, with_constant(generator, OP_EQUAL, choice, value));
        Scope body = inside(&scope, &test->body);
        add_throw(generator, &body);
    }
    add_return(generator, &scope);
}

static void add_function(Generator *generator)
{
    const bool many = sometimes(generator, FEATURE_MANY_VALUES, 2);
    Scope scope = open_function(generator, 1 + below(generator, many ? MOST_PARAMETERS : 3));
    for (uint32_t count = below(generator, many ? 12 : 3); count > 0; count--)
        add_local(generator, &scope);
    generator->statements_left = 6 + below(generator, 20);
    while (generator->statements_left > 0)
        add_statement(generator, &scope);
    add_note(generator, &scope, NULL);
    add_return(generator, &scope);
}

/* Calls each function with changing arguments, and prints what it returns or throws. */
static void add_entry(Generator *generator)
{
    Scope scope = open_function(generator, 0);
    generator->function->is_inline = false;
    const Variable *state =
        declare(generator, &scope, STORAGE_LOCAL, constant(generator, TYPE_INT, 1));
    const uint32_t callees = generator->function->number - 1;
    const uint32_t rounds = ROUNDS * callees;
    Scope round =
        open_loop(generator, &scope, STATEMENT_FOR, constant(generator, TYPE_INT, rounds), rounds);
    const Expression *turn =
        with_constant(generator, OP_REMAINDER, value_of(generator, round.visible), callees);
    /* A prime modulus stirs the low bits, which most conditions test. */
    const Expression *place = value_of(generator, state);
    add(generator, &round, STATEMENT_ASSIGN,
        with_constant(generator, OP_REMAINDER, with_constant(generator, OP_MULTIPLY, place, 1021),
                      1000003))
        ->place = place;

    Statement *guarded = add(generator, &round, STATEMENT_TRY, NULL);
    Scope calls = inside(&round, &guarded->body);
    for (uint32_t i = 0; i < callees; i++) {
        Statement *test =
            add(generator, &calls, STATEMENT_IF, with_constant(generator, OP_EQUAL, turn, i));
        Scope body = inside(&calls, &test->body);
        add(generator, &body, STATEMENT_NOTE,
            random_call(generator, body.visible, &generator->program->functions[i + 1]));
    }
    Scope catches = inside(&round, &guarded->otherwise);
    const bool thrown[] = {[TYPE_INT] = true,
                           [TYPE_INT64] = has(generator, FEATURE_INT64),
                           [TYPE_DOUBLE] = has(generator, FEATURE_DOUBLE),
                           [TYPE_BASE] = has(generator, FEATURE_STRUCTS)};
    for (Type type = TYPE_INT; type <= TYPE_BASE; type++) {
        if (!thrown[type])
            continue;
        Scope body = open_catch(generator, &catches, type);
        add_note(generator, &body, round.visible);
    }
    add_return(generator, &scope);
}

const Program *generate_program(Arena *arena, uint32_t seed, FeatureMask features)
{
    Generator generator = {
        .arena = arena, .random = {seed}, .features = features, .program = NEW(arena, Program)};
    generator.program->seed = seed;
    /* Each program lacks some features, so that one cannot always hide the faults of another. */
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (one_in(&generator, 8))
            generator.features &= ~(1U << feature);
    add_thrower(&generator);
    for (uint32_t count = 2 + below(&generator, 2); count > 0; count--)
        add_function(&generator);
    add_entry(&generator);
    return generator.program;
}
