/* Exception handling spelled with landing pads, as a front end for the Itanium ABI writes it. A pad
 * only saves the exception and its selector, and joins the one chain of cleanups and selector tests
 * that leads outwards through the scopes.
 *
 *   try { Guard g; work(); } catch (int n) { }
 *
 *       invoke void @work() to label %next unwind label %landing
 *   landing:
 *       %landed = landingpad { ptr, i32 } cleanup catch ptr @int.selector
 *       store { ptr, i32 } %landed, ptr %landed.slot
 *       br label %cleanup.g
 *   cleanup.g:
 *       call void @Guard.destructor(ptr %g)
 *       br label %try.dispatch
 *   try.dispatch:
 *       ... load %selector from %landed.slot ...
 *       %wanted = call i32 @llvm.eh.typeid.for(ptr @int.selector)
 *       %matches = icmp eq i32 %selector, %wanted
 *       br i1 %matches, label %handler, label %unmatched
 *   handler:
 *       ... load %exception likewise ...
 *       call void @llvm.eh.begincatch(ptr %exception, ptr %n)
 *       call void @llvm.eh.endcatch() */
#include "toy/lower/scopes.h"

/* The first scope, from this one outwards, that has a link in the chain. */
static Scope *next_link(Scope *scope)
{
    while (scope && scope->kind == SCOPE_TARGET)
        scope = scope->parent;
    return scope;
}

/* A catch must be ended as an exception leaves it, but that alone is worth no invoke. */
static ehc_block unwind_destination(Body *body)
{
    const Scope *acting = body->scope;
    while (acting && !has_pad(acting))
        acting = acting->parent;
    if (!acting)
        return (ehc_block){0};
    Label *pad = &next_link(body->scope)->pad;
    if (pad->block.index == 0)
        pad->block = ehc_block_add(body->builder, "landing");
    return pad->block;
}

/* Every pad inside a try lists its selectors again, so they are looked up only once. */
static ehc_global selector_of(const Body *body, Scope *scope, uint32_t index)
{
    const ehc_catch clause = scope->clauses[index];
    if (body->source->uses_seh || clause.selector.index == 0)
        return clause.selector;
    if (!scope->selectors)
        scope->selectors = NEW_ARRAY(body->lowering->arena, ehc_global, scope->clause_count);
    if (scope->selectors[index].index == 0)
        scope->selectors[index] =
            ehc_catch_selector(body->lowering->module, clause.selector, clause.adjectives);
    return scope->selectors[index];
}

/* Lists the catches of this scope and of those around it, up to one that takes everything. */
static ehc_value build_landingpad(const Body *body, Scope *scope)
{
    VECTOR(ehc_global) selectors = {0};
    bool is_cleanup = false, takes_all = false;
    for (; scope && !takes_all; scope = scope->outer_try) {
        for (uint32_t i = 0; i < scope->clause_count && !takes_all; i++) {
            PUSH(body->lowering->arena, &selectors, selector_of(body, scope, i));
            takes_all = scope->clauses[i].selector.index == 0;
        }
        is_cleanup |= !takes_all && scope->has_cleanup;
    }
    return ehc_build_landingpad(body->builder, selectors.items, selectors.count, is_cleanup);
}

/* The slot is never volatile, even where faults are caught: no fault can observe it. */
static void land(Body *body, Scope *scope)
{
    ehc_builder *builder = body->builder;
    ehc_toy_use_personality(body);
    if (!body->landed.owner)
        body->landed =
            ehc_toy_add_slot(body, "landed.slot", ehc_type_landing(body->lowering->module));
    ehc_set_block(builder, scope->pad.block);
    ehc_build_store(builder, ehc_named(builder, "landed", build_landingpad(body, scope)),
                    body->landed.address, false);
}

static ehc_value load_landed(const Body *body)
{
    return ehc_build_load(body->builder, ehc_type_landing(body->lowering->module),
                          body->landed.address, false);
}

static ehc_block link_of(const Body *body, Scope *scope)
{
    scope->link.name = scope->kind == SCOPE_HANDLER ? "catch.unwinding" : scope->pad.name;
    return ehc_toy_block_of(body, &scope->link);
}

static void go_outwards(const Body *body)
{
    Scope *outer = next_link(body->scope);
    if (outer)
        ehc_build_jump(body->builder, link_of(body, outer));
    else
        ehc_build_resume(body->builder, load_landed(body));
}

static void build_test(const Body *body, ehc_global selector, ehc_block handler)
{
    ehc_builder *builder = body->builder;
    const ehc_value matches = ehc_build_matches(builder, load_landed(body), selector);
    const ehc_block unmatched = ehc_block_add(builder, "unmatched");
    ehc_build_branch(builder, ehc_named(builder, "matches", matches), handler, unmatched);
    ehc_set_block(builder, unmatched);
}

static void build_tests(const Body *body, Scope *scope)
{
    ehc_toy_add_handlers(body, scope);
    for (uint32_t i = 0; i < scope->clause_count && is_reachable(body); i++) {
        const ehc_global selector = selector_of(body, scope, i);
        if (selector.index == 0)
            ehc_build_jump(body->builder, scope->handlers[i]);
        else
            build_test(body, selector, scope->handlers[i]);
    }
}

/* Nothing marks the start or the end of an __except block. */
static void enter_catch(Body *body, const Scope *try_scope, uint32_t clause)
{
    ehc_set_block(body->builder, try_scope->handlers[clause]);
    if (!body->source->uses_seh)
        ehc_build_begin_catch(body->builder, load_landed(body), try_scope->clauses[clause].object);
}

static void leave_catch(Body *body, const Scope *handler)
{
    (void)handler;
    if (!body->source->uses_seh)
        ehc_build_end_catch(body->builder);
}

/* A throw out of a destructor here ends the program, so its call names no pad. One that did could
 * be taken for a try inside the cleanup. A __finally block may throw to the scopes around it. */
static void run_cleanup(Body *body, const Scope *scope)
{
    if (scope->kind != SCOPE_FINALLY)
        ehc_toy_set_scope(body, NULL);
    ehc_toy_run_cleanup(body, scope, true);
    ehc_toy_set_scope(body, scope->parent);
}

static void build_pad(Body *body, Scope *scope)
{
    if (scope->pad.block.index != 0) {
        land(body, scope);
        ehc_build_jump(body->builder, link_of(body, scope));
    }
    ehc_set_block(body->builder, scope->link.block);
    if (scope->kind == SCOPE_TRY)
        build_tests(body, scope);
    else if (scope->kind == SCOPE_HANDLER)
        leave_catch(body, scope);
    else
        run_cleanup(body, scope);
    if (is_reachable(body))
        go_outwards(body);
}

const ExceptionForm *ehc_toy_landing_pad_form(void)
{
    static const ExceptionForm form = {unwind_destination, build_pad, enter_catch, leave_catch};
    return &form;
}
