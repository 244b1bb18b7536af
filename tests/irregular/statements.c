/* What both forms share: steps, variables, branches, loops, and the edges to pads. */
#include <stdarg.h>
#include <stdio.h>

#include "tests/irregular/generator.h"

void line(const Generator *generator, const char *format, ...)
{
    if (!generator->is_writing)
        return;
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
}

unsigned below(Generator *generator, unsigned limit)
{
    return random_below(&generator->random, limit);
}

bool one_in(Generator *generator, unsigned count)
{
    return below(generator, count) == 0;
}

bool breaks_rule(Generator *generator)
{
    return below(generator, 100) < generator->disorder;
}

Label new_label(Generator *generator)
{
    return ++generator->last_label;
}

void start_block(Generator *generator, Label block)
{
    generator->block = block;
    line(generator, "b%u:", block);
}

void jump(const Generator *generator, Label block)
{
    line(generator, "  br label %%b%u", block);
}

Label load_variable(Generator *generator)
{
    const Label value = new_label(generator);
    line(generator, "  %%v%u = load i32, ptr %%x%u", value, below(generator, VARIABLE_COUNT));
    return value;
}

void branch_on_variable(Generator *generator, Label if_odd, Label if_even)
{
    const Label value = load_variable(generator);
    line(generator, "  %%odd%u = trunc i32 %%v%u to i1", value, value);
    line(generator, "  br i1 %%odd%u, label %%b%u, label %%b%u", value, if_odd, if_even);
}

void say_value(const Generator *generator, Label value)
{
    if (value != 0)
        line(generator, "  call void @say(i32 %%v%u)", value);
}

void say(Generator *generator)
{
    line(generator, "  call void @say(i32 %u)", new_label(generator));
}

void write_return(Generator *generator)
{
    line(generator, "  ret i32 %%v%u", load_variable(generator));
}

Scope *add_scope(Generator *generator, ScopeKind kind, Scope *parent)
{
    Scope *scope = &generator->scopes[generator->scope_count++];
    *scope = (Scope){.kind = kind, .parent = parent, .pad = new_label(generator)};
    scope->link = new_label(generator);
    return scope;
}

bool is_unwinding(const Scope *scope)
{
    while (scope && scope->kind != SCOPE_UNWINDING)
        scope = scope->parent;
    return scope != NULL;
}

/* Whether whatever is thrown here is caught before it leaves a cleanup. */
static bool may_throw_freely(const Scope *scope)
{
    for (; scope && scope->kind != SCOPE_UNWINDING; scope = scope->parent)
        if (scope->kind == SCOPE_TRY && scope->clauses[scope->clause_count - 1] == CATCH_ALL)
            return true;
    return scope == NULL;
}

Label pad_for(Generator *generator, const Scope *scope)
{
    if (generator->scope_count > 0 && !is_unwinding(scope) && breaks_rule(generator)) {
        if (one_in(generator, 2))
            return TO_CALLER;
        if (scope && !one_in(generator, 3))
            return scope->parent ? scope->parent->pad : TO_CALLER;
        const Scope *other = &generator->scopes[below(generator, generator->scope_count)];
        if (!is_unwinding(other))
            return other->pad;
    }
    return scope ? scope->pad : TO_CALLER;
}

/* Both runs add the same edges. */
void add_edge(Generator *generator, Label to, Label value)
{
    if (to != TO_CALLER)
        generator->edges[generator->edge_count++] = (Edge){generator->block, to, value};
}

bool has_edges(const Generator *generator, Label pad)
{
    for (unsigned i = 0; i < generator->known_edges; i++)
        if (generator->edges[i].to == pad)
            return true;
    return false;
}

Label start_pad(Generator *generator, Label pad)
{
    start_block(generator, pad);
    if (!one_in(generator, 3) || !has_edges(generator, pad))
        return 0;
    printf("  %%v%u = phi i32", pad);
    const char *separator = " ";
    for (unsigned i = 0; i < generator->known_edges; i++) {
        const Edge *edge = &generator->edges[i];
        if (edge->to != pad)
            continue;
        printf(edge->value ? "%s[ %%v%u, %%b%u ]" : "%s[ %u, %%b%u ]", separator,
               edge->value ? edge->value : edge->from, edge->from);
        separator = ", ";
    }
    putchar('\n');
    return pad;
}

static void write_call(Generator *generator, Label pad, const char *callee)
{
    const Label value = load_variable(generator), next = new_label(generator);
    if (pad == TO_CALLER) {
        line(generator, "  call void @%s(i32 %u)", callee, next);
        return;
    }
    add_edge(generator, pad, value);
    line(generator, "  invoke void @%s(i32 %u) to label %%b%u unwind label %%b%u", callee, next,
         next, pad);
    start_block(generator, next);
}

/* An exception that leaves a C++ cleanup would end the program, and with it the other seeds. */
static void write_step(Generator *generator, const Scope *scope)
{
    const bool is_plain = scope && scope->kind == SCOPE_UNWINDING && breaks_rule(generator);
    const Label pad = is_plain ? TO_CALLER : pad_for(generator, scope);
    write_call(generator, pad, may_throw_freely(scope) ? "step" : "step.in.cleanup");
}

void write_rethrow(Generator *generator, const Scope *scope)
{
    if (!generator->is_seh && !is_unwinding(scope) && one_in(generator, 4))
        write_call(generator, pad_for(generator, scope), "may.rethrow");
}

static void write_assignment(Generator *generator)
{
    const Label old = load_variable(generator), sum = new_label(generator);
    say_value(generator, old);
    line(generator, "  %%v%u = add i32 %%v%u, %u", sum, old, 1 + below(generator, 9));
    line(generator, "  store i32 %%v%u, ptr %%x%u", sum, below(generator, VARIABLE_COUNT));
}

static void write_branch(Generator *generator, Scope *scope)
{
    const Label taken = new_label(generator), join = new_label(generator);
    branch_on_variable(generator, taken, join);
    start_block(generator, taken);
    write_statements(generator, scope);
    jump(generator, join);
    start_block(generator, join);
}

/* The count is the prelude's, so a loop ends however it is entered. */
static void write_loop(Generator *generator, Scope *scope)
{
    const Label top = new_label(generator), end = new_label(generator);
    jump(generator, top);
    start_block(generator, top);
    write_statements(generator, scope);
    line(generator, "  %%again%u = call i1 @again()", top);
    line(generator, "  br i1 %%again%u, label %%b%u, label %%b%u", top, top, end);
    start_block(generator, end);
}

/* Under SEH a try has one clause. */
static void write_try(Generator *generator, Scope *around)
{
    Scope *scope = add_scope(generator, SCOPE_TRY, around);
    const unsigned count = generator->is_seh ? 1 : 1 + below(generator, MOST_CLAUSES);
    unsigned clause = below(generator, KIND_COUNT);
    while (scope->clause_count < count) {
        const bool is_last = scope->clause_count + 1 == count;
        clause = (clause + 1) % KIND_COUNT;
        scope->clauses[scope->clause_count++] =
            is_last && (is_unwinding(around) || one_in(generator, 4)) ? CATCH_ALL : clause;
    }
    generator->form->write_try(generator, scope);
}

/* The tables of SEH have no room for a scope inside a cleanup, so few are tried. */
static void write_statement(Generator *generator, Scope *scope)
{
    enum { SIMPLE_KINDS = 4, KINDS = 13 };
    const bool may_nest = generator->statements_left > 0 &&
                          (!is_unwinding(scope) || one_in(generator, generator->is_seh ? 40 : 4));
    const unsigned kind = below(generator, may_nest ? KINDS : SIMPLE_KINDS);
    const bool may_branch = kind == 3 && generator->statements_left > 0;
    generator->statements_left -= kind >= SIMPLE_KINDS || may_branch;
    if (kind < 2)
        write_step(generator, scope);
    else if (kind == 2)
        write_assignment(generator);
    else if (may_branch)
        (one_in(generator, 2) ? write_loop : write_branch)(generator, scope);
    else if (kind == 3)
        say(generator);
    else if (kind < 7)
        generator->form->write_cleanup(generator, add_scope(generator, SCOPE_CLEANUP, scope));
    else if (kind < 12)
        write_try(generator, scope);
    else
        generator->form->write_other(generator, scope);
}

void write_statements(Generator *generator, Scope *scope)
{
    for (unsigned count = 1 + below(generator, 2); count > 0; count--)
        write_statement(generator, scope);
    if (scope && scope->kind != SCOPE_UNWINDING &&
        (scope->kind != SCOPE_CATCH || one_in(generator, 2)))
        write_step(generator, scope);
}
