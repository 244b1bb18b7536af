/* The statements that throw and catch. How their pads are spelled is left to the form. */
#include "toy/lower/scopes.h"

/* The object stays in the thrower's frame, which lasts until the catch has ended. */
void ehc_toy_lower_throw(Body *body, const Statement *statement)
{
    Lowering *lowering = body->lowering;
    const ehc_value null = ehc_const_zero(body->builder, ehc_type_pointer());
    ehc_value arguments[] = {null, null};
    if (statement->value) {
        const Type *type = statement->value->type;
        arguments[0] =
            ehc_toy_add_slot(body, "thrown", ehc_toy_stored_type(lowering, type)).address;
        ehc_toy_initialise(body, type, statement->value, arguments[0]);
        arguments[1] = ehc_const_address(body->builder, ehc_toy_throw_info(lowering, type));
    }
    ehc_toy_call(body, ehc_throw_function(lowering->module), arguments, 2);
    ehc_build_unreachable(body->builder);
}

void ehc_toy_lower_raise(Body *body, const Statement *statement)
{
    const ehc_value arguments[] = {ehc_toy_value(body, statement->value), int_constant(body, 0),
                                   int_constant(body, 0),
                                   ehc_const_zero(body->builder, ehc_type_pointer())};
    const ehc_global function =
        ehc_toy_declare_for(body, "RaiseException", EHC_STDCALL, ehc_type_void(), arguments, 4);
    ehc_toy_call(body, function, arguments, 4);
}

static ehc_catch clause_for(Body *body, const Variable *variable)
{
    if (!variable)
        return (ehc_catch){.adjectives = catches_faults(body->lowering) ? 0 : EHC_CATCH_ONLY_CXX};
    return (ehc_catch){.selector = ehc_toy_descriptor(body->lowering, variable->type),
                       .adjectives =
                           variable->is_reference ? EHC_CATCH_BY_REFERENCE : EHC_CATCH_BY_VALUE,
                       .object = ehc_toy_add_variable(body, variable)};
}

/* Lowers the block of a try or a __try, in a scope made from the description. */
static const Scope *lower_guarded(Body *body, Scope description, const Statement *statement)
{
    const Scope *scope = ehc_toy_enter_scope(body, description);
    Label end = {.name = "leave"};
    if (statement->kind != STATEMENT_TRY)
        ehc_toy_enter_scope(body, (Scope){.kind = SCOPE_TARGET, .targets[JUMP_LEAVE] = &end});
    ehc_toy_lower_statement(body, statement->body);
    ehc_toy_close_scopes(body, scope);
    ehc_toy_place(body, &end);
    ehc_toy_close_scopes(body, scope->parent);
    return scope;
}

static Scope try_with(const ehc_catch *clauses, uint32_t count)
{
    return (Scope){
        .kind = SCOPE_TRY, .clauses = clauses, .clause_count = count, .pad.name = "try.dispatch"};
}

static void open_handler(Body *body, const Scope *try_scope, uint32_t clause)
{
    ehc_toy_enter_scope(body, (Scope){.kind = SCOPE_HANDLER});
    body->lowering->form->enter_catch(body, try_scope, clause);
}

void ehc_toy_lower_try(Body *body, const Statement *statement)
{
    const uint32_t count = statement->catches.count;
    ehc_catch *clauses = NEW_UNSET(body->lowering->arena, ehc_catch, count);
    for (uint32_t i = 0; i < count; i++)
        clauses[i] = clause_for(body, statement->catches.items[i].variable);
    const Scope *scope = lower_guarded(body, try_with(clauses, count), statement);
    if (!is_unwound_to(scope)) /* nothing in the block can throw */
        return;

    Label end = {.name = "try.end"};
    for (uint32_t i = 0; i < count; i++) {
        const Catch *handler = &statement->catches.items[i];
        ehc_toy_go_to(body, &end);
        set_location(body, handler->offset);
        open_handler(body, scope, i);
        if (handler->variable)
            ehc_toy_enter_object_scope(body, handler->variable);
        ehc_toy_lower_statement(body, handler->body);
        ehc_toy_close_scopes(body, scope->parent);
    }
    ehc_toy_place(body, &end);
}

/* An __except block is no funclet: it runs after the stack has been unwound. */
void ehc_toy_lower_try_except(Body *body, const Statement *statement)
{
    Slot code = ehc_toy_add_slot(body, "exception.code", int_type());
    ehc_catch *clause = NEW(body->lowering->arena, ehc_catch);
    clause->selector = ehc_toy_outline_filter(body, statement->value, &code);
    const Scope *scope = lower_guarded(body, try_with(clause, 1), statement);
    if (!is_unwound_to(scope))
        return;

    Label end = {.name = "try.end"};
    ehc_toy_go_to(body, &end);
    open_handler(body, scope, 0);
    ehc_toy_close_scopes(body, scope->parent);
    Slot *outer_code = body->exception_code;
    body->exception_code = &code;
    ehc_toy_lower_statement(body, statement->otherwise);
    body->exception_code = outer_code;
    ehc_toy_place(body, &end);
}

void ehc_toy_lower_try_finally(Body *body, const Statement *statement)
{
    const ehc_global finally = ehc_toy_outline_finally(body, statement->otherwise);
    lower_guarded(body, (Scope){.kind = SCOPE_FINALLY, .finally = finally, .pad.name = "finally"},
                  statement);
}
