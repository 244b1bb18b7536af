/* Exception handling spelled with end pads. No pad names its parent, and no call its funclet.
 * Instead, whatever unwinds out of a catch or a cleanup passes through that funclet's end pad.
 *
 *   try { work(); } catch (int n) { more(); }
 *
 *       invoke void @work() to label %next unwind label %try.dispatch
 *   try.dispatch:
 *       %catch = catchpad [ptr @"??_R0H@8", i32 0, ptr %n]
 *           to label %handler unwind label %catch.end
 *   catch.end:
 *       catchendpad unwind to caller
 *   handler:
 *       invoke void @more() to label %next.1 unwind label %catch.end
 *   next.1:
 *       catchret %catch to label %handled */
#include "toy/lower/scopes.h"

static ehc_block unwind_destination(Body *body)
{
    for (Scope *scope = body->scope; scope; scope = scope->parent)
        if (scope->kind != SCOPE_TARGET)
            return ehc_toy_block_of(body, has_pad(scope) ? &scope->pad : &scope->end_pad);
    return (ehc_block){0};
}

static void build_catchpads(Body *body, Scope *scope)
{
    ehc_builder *builder = body->builder;
    ehc_toy_add_handlers(body, scope);
    scope->catchpads = NEW_UNSET(body->lowering->arena, ehc_value, scope->clause_count);
    for (uint32_t i = 0; i < scope->clause_count; i++) {
        const ehc_block next =
            ehc_block_add(builder, i + 1 < scope->clause_count ? "unmatched" : "catch.end");
        scope->catchpads[i] = ehc_named(
            builder, "catch",
            ehc_build_chained_catchpad(builder, scope->clauses[i], scope->handlers[i], next));
        ehc_set_block(builder, next);
    }
    scope->end_pad.block = ehc_current_block(builder);
    ehc_build_catchendpad(builder, unwind_destination(body));
}

static void build_cleanup(Body *body, const Scope *scope)
{
    ehc_builder *builder = body->builder;
    const ehc_value pad = ehc_named(builder, "cleanup", ehc_build_parentless_cleanuppad(builder));
    const Scope *inside =
        ehc_toy_enter_scope(body, (Scope){.kind = SCOPE_HANDLER, .end_pad.name = "cleanup.end"});
    ehc_toy_run_cleanup(body, scope, true);
    ehc_toy_set_scope(body, scope->parent);
    ehc_build_cleanupret(builder, pad, unwind_destination(body));
    if (inside->end_pad.block.index == 0)
        return;
    ehc_set_block(builder, inside->end_pad.block);
    ehc_build_cleanupendpad(builder, pad, unwind_destination(body));
}

static void build_pad(Body *body, Scope *scope)
{
    ehc_toy_use_personality(body);
    ehc_set_block(body->builder, scope->pad.block);
    if (scope->kind == SCOPE_TRY)
        build_catchpads(body, scope);
    else if (scope->kind == SCOPE_NOEXCEPT)
        ehc_build_terminatepad(body->builder, ehc_toy_terminate_function(body->lowering),
                               unwind_destination(body));
    else
        build_cleanup(body, scope);
}

static void enter_catch(Body *body, const Scope *try_scope, uint32_t clause)
{
    ehc_set_block(body->builder, try_scope->handlers[clause]);
    body->scope->token = try_scope->catchpads[clause];
    body->scope->end_pad = try_scope->end_pad;
}

const ExceptionForm *ehc_toy_end_pad_form(void)
{
    static const ExceptionForm form = {unwind_destination, build_pad, enter_catch,
                                       ehc_toy_return_from_catch};
    return &form;
}
