/* Irregular end pads. A funclet that other scopes unwind to gets several parents, and an edge that
 * skips an end pad leaves its funclet by another way. */
#include <stdio.h>

#include "tests/irregular/generator.h"

static void end_with_unwind(Generator *generator, const char *instruction, Label token, Label pad)
{
    char exit[32] = "to caller", name[16] = "";
    if (pad != TO_CALLER)
        (void)snprintf(exit, sizeof exit, "label %%b%u", pad);
    if (token != 0)
        (void)snprintf(name, sizeof name, " %%t%u", token);
    add_edge(generator, pad, 0);
    line(generator, "  %s%s unwind %s", instruction, name, exit);
}

/* Exits only ever skip scopes. One that led inwards would mostly make a circle. */
static Label exit_of(Generator *generator, const Scope *scope)
{
    const Scope *outer = scope->parent;
    if (outer && !is_unwinding(outer) && breaks_rule(generator))
        outer = outer->parent;
    return outer ? outer->pad : TO_CALLER;
}

static void write_cleanup(Generator *generator, Scope *scope)
{
    const Label end = new_label(generator), exit = exit_of(generator, scope);
    Scope *inside = add_scope(generator, SCOPE_UNWINDING, scope->parent);
    write_statements(generator, scope);
    jump(generator, end);
    const Label phi = start_pad(generator, scope->pad);
    line(generator, "  %%t%u = cleanuppad []", scope->pad);
    say_value(generator, phi);
    say(generator);
    write_statements(generator, inside);
    end_with_unwind(generator, "cleanupret", scope->pad, exit);
    start_pad(generator, inside->pad);
    end_with_unwind(generator, "cleanupendpad", scope->pad, exit);
    start_block(generator, end);
}

static void write_test(Generator *generator, unsigned clause, Label body, Label next)
{
    static const char *const typed[] = {
        "ptr @int, i32 0, ptr %object0", "ptr @unsigned, i32 0, ptr null",
        "ptr @long, i32 0, ptr %object1", "ptr null, i32 64, ptr null"};
    static const char *const filters[] = {"ptr @filter.1", "ptr @filter.2, i32 0, ptr null",
                                          "ptr @filter.3", "ptr null"};
    const bool is_bare = clause == CATCH_ALL && one_in(generator, 2);
    add_edge(generator, next, 0);
    line(generator, "  %%t%u = catchpad [%s] to label %%b%u unwind label %%b%u", body,
         is_bare ? "" : (generator->is_seh ? filters : typed)[clause], body, next);
}

static void write_try(Generator *generator, Scope *scope)
{
    const Label end = new_label(generator), exit = exit_of(generator, scope);
    Scope *inside = add_scope(generator, SCOPE_CATCH, scope->parent);
    write_statements(generator, scope);
    jump(generator, end);
    const Label phi = start_pad(generator, scope->pad);
    for (unsigned i = 0; i < MIN(scope->clause_count, MOST_CLAUSES); i++) {
        const Label body = new_label(generator);
        const Label next = i + 1 < scope->clause_count ? new_label(generator) : inside->pad;
        write_test(generator, scope->clauses[i], body, next);
        start_block(generator, body);
        say_value(generator, phi);
        say(generator);
        write_statements(generator, inside);
        write_rethrow(generator, inside);
        line(generator, "  catchret %%t%u to label %%b%u", body, end);
        start_pad(generator, next);
    }
    end_with_unwind(generator, "catchendpad", 0, exit);
    start_block(generator, end);
}

/* Under SEH the function of a terminatepad may raise an exception instead of ending the program. */
static void write_terminate(Generator *generator, Scope *around)
{
    Scope *scope = add_scope(generator, SCOPE_TERMINATE, around);
    const Label end = new_label(generator), value = load_variable(generator);
    add_edge(generator, scope->pad, value);
    line(generator, "  invoke void @step.in.cleanup(i32 %u) to label %%b%u unwind label %%b%u", end,
         end, scope->pad);
    start_pad(generator, scope->pad);
    end_with_unwind(generator, "terminatepad [ptr @give.up]", 0, exit_of(generator, scope));
    start_block(generator, end);
}

static void finish(Generator *generator)
{
    (void)generator;
}

const Form end_pad_form = {write_cleanup, write_try, write_terminate, finish};
