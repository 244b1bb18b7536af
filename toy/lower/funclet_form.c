/* Exception handling spelled with funclet pads. Each scope has one pad, which every invoke in it
 * shares, and which unwinds to the pad of the scope around it.
 *
 *   try { Guard g; work(); } catch (int n) { }
 *
 *       invoke void @work() to label %next unwind label %cleanup.g
 *   cleanup.g:
 *       %cleanup = cleanuppad within none []
 *       call void @Guard.destructor(ptr %g) [ "funclet"(token %cleanup) ]
 *       cleanupret from %cleanup unwind label %try.dispatch
 *   try.dispatch:
 *       %dispatch = catchswitch within none [label %handler] unwind to caller
 *   handler:
 *       %catch = catchpad within %dispatch [ptr @"??_R0H@8", i32 0, ptr %n]
 *       catchret from %catch to label %handled */
#include "toy/lower/scopes.h"

static ehc_block unwind_destination(Body *body)
{
    for (Scope *scope = body->scope; scope; scope = scope->parent)
        if (has_pad(scope))
            return ehc_toy_block_of(body, &scope->pad);
    return (ehc_block){0};
}

static void build_dispatch(Body *body, Scope *scope)
{
    ehc_builder *builder = body->builder;
    ehc_toy_add_handlers(body, scope);
    scope->token = ehc_named(builder, "dispatch",
                             ehc_build_catchswitch(builder, scope->funclet, scope->handlers,
                                                   scope->clause_count, unwind_destination(body)));
}

static void build_cleanup(Body *body, const Scope *scope)
{
    ehc_builder *builder = body->builder;
    const ehc_value pad =
        ehc_named(builder, "cleanup", ehc_build_cleanuppad(builder, scope->funclet));
    ehc_toy_enter_scope(body, (Scope){.kind = SCOPE_HANDLER, .funclet = pad});
    ehc_toy_run_cleanup(body, scope, true);
    ehc_toy_set_scope(body, scope->parent);
    if (is_reachable(body))
        ehc_build_cleanupret(builder, pad, unwind_destination(body));
}

static void build_pad(Body *body, Scope *scope)
{
    ehc_toy_use_personality(body);
    ehc_set_block(body->builder, scope->pad.block);
    if (scope->kind == SCOPE_TRY)
        build_dispatch(body, scope);
    else
        build_cleanup(body, scope);
}

static void enter_catch(Body *body, const Scope *try_scope, uint32_t clause)
{
    ehc_builder *builder = body->builder;
    ehc_set_block(builder, try_scope->handlers[clause]);
    body->scope->funclet = body->scope->token =
        ehc_named(builder, "catch",
                  ehc_build_catchpad(builder, try_scope->token, try_scope->clauses[clause]));
    ehc_toy_set_scope(body, body->scope);
}

const ExceptionForm *ehc_toy_funclet_form(void)
{
    static const ExceptionForm form = {unwind_destination, build_pad, enter_catch,
                                       ehc_toy_return_from_catch};
    return &form;
}
