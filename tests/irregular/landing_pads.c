/* Irregular landing pads. Each pad stores its pair, and joins a chain of *links* that leads
 * outwards through the scopes: the cleanups, the tests, and the endcatch of each catch. */
#include <stdio.h>

#include "tests/irregular/generator.h"

static const char *selector_of(const Generator *generator, unsigned clause)
{
    static const char *const types[] = {"@int", "@unsigned.selector", "@long", "null"};
    static const char *const filters[] = {"@filter.1", "@filter.2", "@filter.3", "null"};
    return (generator->is_seh ? filters : types)[clause];
}

/* A try in a cleanup must not overwrite the pair of the exception that the cleanup runs for. */
static unsigned slot_of(const Scope *scope)
{
    unsigned slot = 0;
    for (; scope; scope = scope->parent)
        slot += scope->kind == SCOPE_UNWINDING;
    return slot < 2 ? slot : 2;
}

static Label load_field(Generator *generator, const Scope *scope, unsigned field)
{
    const Label value = new_label(generator);
    line(generator, "  %%pair%u = load { ptr, i32 }, ptr %%slot%u", value, slot_of(scope));
    line(generator, "  %%v%u = extractvalue { ptr, i32 } %%pair%u, %u", value, value, field);
    return value;
}

static Label compare_selector(Generator *generator, Label selector, unsigned clause)
{
    const Label test = new_label(generator);
    line(generator, "  %%id%u = call i32 @llvm.eh.typeid.for(ptr %s)", test,
         selector_of(generator, clause));
    line(generator, "  %%is%u = icmp eq i32 %%v%u, %%id%u", test, selector, test);
    return test;
}

static void say_outcome(Generator *generator, Label selector)
{
    const Label test = compare_selector(generator, selector, below(generator, KIND_COUNT));
    line(generator, "  %%v%u = zext i1 %%is%u to i32", test, test);
    say_value(generator, test);
}

static void say_code(Generator *generator, Label exception)
{
    const Label code = new_label(generator);
    line(generator, "  %%v%u = ptrtoint ptr %%v%u to i32", code, exception);
    say_value(generator, code);
}

/* An exception that gets past a try in a cleanup goes no further. */
static void go_outwards(Generator *generator, const Scope *scope)
{
    const Scope *outer = scope->parent;
    if (outer && outer->kind == SCOPE_UNWINDING && !generator->is_seh) {
        line(generator, "  unreachable");
    } else if (outer) {
        jump(generator, outer->link);
    } else {
        const Label value = new_label(generator);
        line(generator, "  %%v%u = load { ptr, i32 }, ptr %%slot0", value);
        line(generator, "  resume { ptr, i32 } %%v%u", value);
    }
}

static void write_cleanup_code(Generator *generator, Scope *scope)
{
    Scope *inside = add_scope(generator, SCOPE_UNWINDING, scope->parent);
    const Scope *outer = scope->parent;
    inside->pad = outer ? outer->pad : TO_CALLER;
    inside->link = outer ? outer->link : scope->link;
    say(generator);
    write_statements(generator, inside);
}

/* One copy of the code serves both ways out, and a flag tells them apart. */
static void write_shared_cleanup(Generator *generator, Scope *scope, Label end)
{
    const Label code = new_label(generator), onwards = new_label(generator);
    const Label normal = generator->block;
    jump(generator, code);
    start_block(generator, scope->link);
    jump(generator, code);
    start_block(generator, code);
    line(generator, "  %%flag%u = phi i1 [ 0, %%b%u ], [ 1, %%b%u ]", code, normal, scope->link);
    write_cleanup_code(generator, scope);
    line(generator, "  br i1 %%flag%u, label %%b%u, label %%b%u", code, onwards, end);
    start_block(generator, onwards);
}

static void write_cleanup(Generator *generator, Scope *scope)
{
    const Label end = new_label(generator);
    write_statements(generator, scope);
    if (breaks_rule(generator) && !is_unwinding(scope)) {
        write_shared_cleanup(generator, scope, end);
    } else {
        jump(generator, end);
        start_block(generator, scope->link);
        if (breaks_rule(generator))
            say_outcome(generator, load_field(generator, scope, 1));
        if (generator->is_seh && breaks_rule(generator))
            say_code(generator, load_field(generator, scope, 0));
        write_cleanup_code(generator, scope);
    }
    const Scope *outer = scope->parent;
    if (outer && outer->kind != SCOPE_TRY && outer->kind != SCOPE_UNWINDING &&
        breaks_rule(generator)) {
        const Label skipping = new_label(generator), onwards = new_label(generator);
        branch_on_variable(generator, skipping, onwards);
        start_block(generator, skipping);
        go_outwards(generator, outer);
        start_block(generator, onwards);
    }
    go_outwards(generator, scope);
    start_block(generator, end);
}

static void end_catch(Generator *generator)
{
    const unsigned count = breaks_rule(generator) ? 2 * one_in(generator, 3) : 1;
    for (unsigned i = 0; i < count && !generator->is_seh; i++)
        line(generator, "  call void @llvm.eh.endcatch()");
}

static void begin_catch(Generator *generator, const Scope *try, unsigned clause)
{
    const Label exception = load_field(generator, try, 0);
    if (generator->is_seh) {
        if (one_in(generator, 2))
            say_code(generator, exception);
        return;
    }
    const unsigned object = below(generator, VARIABLE_COUNT + 2);
    const bool has_object = clause != CATCH_ALL && object < VARIABLE_COUNT;
    char name[16] = "null";
    if (has_object)
        (void)snprintf(name, sizeof name, breaks_rule(generator) ? "%%x%u" : "%%object%u", object);
    line(generator, "  call void @llvm.eh.begincatch(ptr %%v%u, ptr %s)", exception, name);
    if (has_object) {
        const Label value = new_label(generator);
        line(generator, "  %%v%u = load i32, ptr %s", value, name);
        say_value(generator, value);
    }
}

static void write_catch(Generator *generator, Scope *try, unsigned clause, Label end)
{
    Scope *scope = add_scope(generator, SCOPE_CATCH, try->parent);
    const Label selector = load_field(generator, try, 1);
    if (breaks_rule(generator))
        say(generator);
    begin_catch(generator, try, clause);
    say(generator);
    if (one_in(generator, 8)) {
        line(generator, "  call void @quiet.step(i32 0) nounwind");
    } else {
        write_statements(generator, scope);
        write_rethrow(generator, scope);
    }
    end_catch(generator);
    if (breaks_rule(generator))
        say_outcome(generator, selector);
    if (!is_unwinding(try) && one_in(generator, 8))
        write_return(generator);
    else
        jump(generator, end);
    start_block(generator, scope->link);
    if (!breaks_rule(generator))
        end_catch(generator);
    go_outwards(generator, scope);
}

/* The tests come in any order, but for that of a catch-all, which is mostly left out. */
static void write_try(Generator *generator, Scope *scope)
{
    const Label end = new_label(generator);
    write_statements(generator, scope);
    jump(generator, end);
    start_block(generator, scope->link);
    const unsigned first = breaks_rule(generator) ? below(generator, scope->clause_count) : 0;
    for (unsigned i = 0; i < scope->clause_count; i++) {
        const unsigned clause = scope->clauses[(first + i) % scope->clause_count];
        const Label handler = new_label(generator), next = new_label(generator);
        if (i > 0 && breaks_rule(generator))
            say(generator);
        if (clause == CATCH_ALL && first == 0) {
            jump(generator, handler);
        } else {
            const Label test = compare_selector(generator, load_field(generator, scope, 1), clause);
            line(generator, "  br i1 %%is%u, label %%b%u, label %%b%u", test, handler, next);
        }
        start_block(generator, handler);
        write_catch(generator, scope, clause, end);
        start_block(generator, next);
    }
    go_outwards(generator, scope);
    start_block(generator, end);
}

/* A call whose pad ends the program. */
static void write_guarded_call(Generator *generator, Scope *around)
{
    (void)around;
    const Label pad = new_label(generator), next = new_label(generator);
    line(generator, "  invoke void @quiet.step(i32 %u) to label %%b%u unwind label %%b%u", next,
         next, pad);
    start_block(generator, pad);
    line(generator, "  landingpad { ptr, i32 } %s",
         one_in(generator, 2) ? "catch ptr null" : "filter [0 x ptr] zeroinitializer");
    line(generator, "  call void @exit(i32 9)\n  unreachable");
    start_block(generator, next);
}

typedef struct {
    unsigned items[MOST_SCOPES * MOST_CLAUSES], count;
    bool is_cleanup;
} Clauses;

static Clauses clauses_around(Generator *generator, const Scope *scope)
{
    Clauses clauses = {0};
    for (; scope && (scope->kind != SCOPE_UNWINDING || generator->is_seh); scope = scope->parent) {
        clauses.is_cleanup |= scope->kind == SCOPE_CLEANUP;
        for (unsigned i = 0; i < scope->clause_count; i++) {
            if (scope->clauses[i] == CATCH_ALL || !breaks_rule(generator))
                clauses.items[clauses.count++] = scope->clauses[i];
            if (scope->clauses[i] == CATCH_ALL)
                return clauses;
        }
    }
    return clauses;
}

static void write_pad(Generator *generator, const Scope *scope)
{
    Clauses clauses = clauses_around(generator, scope);
    clauses.is_cleanup ^= breaks_rule(generator);
    if (clauses.count > 1 && breaks_rule(generator)) {
        const unsigned other = below(generator, clauses.count), first = clauses.items[0];
        clauses.items[0] = clauses.items[other];
        clauses.items[other] = first;
    }
    const Label phi = start_pad(generator, scope->pad);
    line(generator, "  %%landed%u = landingpad { ptr, i32 }%s", scope->pad,
         clauses.is_cleanup ? " cleanup" : "");
    for (unsigned i = 0; i < clauses.count; i++)
        line(generator, "      catch ptr %s", selector_of(generator, clauses.items[i]));
    if (one_in(generator, 10) || (clauses.count == 0 && !clauses.is_cleanup))
        line(generator, "      filter [0 x ptr] zeroinitializer");
    line(generator, "  store { ptr, i32 } %%landed%u, ptr %%slot%u", scope->pad, slot_of(scope));
    const unsigned variable = below(generator, VARIABLE_COUNT);
    if (phi != 0)
        line(generator, "  store i32 %%v%u, ptr %%x%u", phi, variable);
    jump(generator, scope->link);
}

static void write_pads(Generator *generator)
{
    for (unsigned i = 0; i < generator->scope_count; i++)
        if (generator->scopes[i].kind != SCOPE_UNWINDING)
            write_pad(generator, &generator->scopes[i]);
}

const Form landing_pad_form = {write_cleanup, write_try, write_guarded_call, write_pads};
