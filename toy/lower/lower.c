/* The program as a whole: its globals, and the start and end of each function. */
#include "support/bits.h"
#include "support/floats.h"
#include "toy/lower/scopes.h"

static void set_contents(Lowering *lowering, ehc_global global, uint32_t offset,
                         const Expression *value)
{
    if (value->kind == EXPRESSION_AGGREGATE) {
        for (uint32_t i = 0; i < value->items.count; i++)
            set_contents(lowering, global, offset + ehc_toy_item_offset(lowering, value->type, i),
                         value->items.items[i]);
    } else if (value->kind == EXPRESSION_STRING) {
        ehc_variable_set_address(lowering->module, global, offset,
                                 add_string(lowering, value->text));
    } else if (value->kind != EXPRESSION_NULL) {
        const uint64_t bits = value->kind == EXPRESSION_DOUBLE ? bits_of_double(value->real)
                                                               : (uint64_t)value->integer;
        uint8_t bytes[sizeof bits];
        write_little_endian(bytes, bits, sizeof bytes);
        ehc_variable_set_bytes(lowering->module, global, offset, bytes,
                               ehc_toy_size(lowering, value->type));
    }
}

static ehc_global add_global(Lowering *lowering, const Variable *variable)
{
    const ehc_global global = ehc_variable_add(lowering->module, variable->name,
                                               ehc_toy_stored_type(lowering, variable->type),
                                               variable->is_extern ? EHC_EXTERNAL : 0);
    if (variable->initialiser)
        set_contents(lowering, global, 0, variable->initialiser);
    return global;
}

/* `void main()` returns 0 to the system. */
static ehc_type result_type(Lowering *lowering, const Function *function)
{
    return is_main(function) ? int_type() : ehc_toy_passed_type(lowering, function->result);
}

/* The runtime calls the destructor of a thrown object as it would a C++ one. */
static ehc_global declare_function(Lowering *lowering, const Function *function)
{
    const uint32_t count = function->parameters.count;
    ehc_type *parameters = NEW_UNSET(lowering->arena, ehc_type, count);
    for (uint32_t i = 0; i < count; i++) {
        const Variable *parameter = function->parameters.items[i];
        parameters[i] = parameter->is_reference ? ehc_type_pointer()
                                                : ehc_toy_passed_type(lowering, parameter->type);
    }
    const ehc_signature signature = ehc_signature_create(
        lowering->module, function->owner ? EHC_THISCALL : EHC_CDECL,
        result_type(lowering, function), parameters, count, function->is_variadic);
    const unsigned flags = never_unwinds(lowering, function) ? EHC_NOUNWIND : 0;
    if (!function->owner)
        return ehc_function_declare(lowering->module, function->name, signature, flags);
    return ehc_function_declare(lowering->module,
                                ehc_toy_join(lowering, function->name, ".destructor"), signature,
                                flags | EHC_INTERNAL);
}

static void receive(Body *body, const Variable *parameter, ehc_value argument)
{
    const ehc_value address = ehc_toy_add_variable(body, parameter);
    ehc_named(body->builder,
              ehc_toy_join(body->lowering, body->variables[parameter->index].name, ".given"),
              argument);
    if (parameter->is_reference)
        ehc_toy_write(body, argument, address);
    else
        ehc_toy_store(body, parameter->type, ehc_toy_from_passed(body, parameter->type, argument),
                      address);
}

static void fall_off_end(const Body *body)
{
    if (is_main(body->source))
        ehc_build_return(body->builder, int_constant(body, 0));
    else if (body->source->result->kind == TYPE_VOID)
        ehc_build_return(body->builder, (ehc_value){0});
    else
        ehc_build_unreachable(body->builder);
}

static void define_function(Lowering *lowering, const Function *function)
{
    Body body = {.lowering = lowering,
                 .source = function,
                 .function = lowering->functions[function->index],
                 .variables = NEW_ARRAY(lowering->arena, Slot, function->variables.count)};
    ehc_builder *builder = body.builder = ehc_function_define(lowering->module, body.function);
    set_location(&body, function->offset);
    for (uint32_t i = 0; i < function->parameters.count; i++)
        receive(&body, function->parameters.items[i], ehc_function_argument(builder, i));

    Label returned = {.name = "return"};
    ehc_toy_enter_scope(&body, (Scope){.kind = SCOPE_TARGET, .targets[JUMP_RETURN] = &returned});
    if (never_unwinds(lowering, function))
        ehc_toy_enter_scope(&body, (Scope){.kind = SCOPE_NOEXCEPT, .pad.name = "terminate"});
    ehc_toy_lower_statement(&body, function->body);
    ehc_toy_close_scopes(&body, NULL);
    if (is_reachable(&body))
        fall_off_end(&body);

    ehc_toy_place(&body, &returned);
    if (is_reachable(&body))
        ehc_build_return(
            builder, body.result.owner
                         ? ehc_toy_read(&body, result_type(lowering, function), body.result.address)
                         : (ehc_value){0});
}

static const ExceptionForm *exception_form(ehc_form form)
{
    if (form == EHC_LANDING_PADS)
        return ehc_toy_landing_pad_form();
    return form == EHC_END_PADS ? ehc_toy_end_pad_form() : ehc_toy_funclet_form();
}

void ehc_toy_lower(ehc_module *module, const Program *program, ehc_form form, Arena *arena)
{
    Lowering lowering = {.module = module,
                         .program = program,
                         .arena = arena,
                         .form = exception_form(form),
                         .types = NEW_ARRAY(arena, LoweredType, program->types.count),
                         .globals = NEW_UNSET(arena, ehc_global, program->globals.count),
                         .functions = NEW_UNSET(arena, ehc_global, program->functions.count)};
    if (catches_faults(&lowering))
        ehc_module_catch_faults(module);
    for (uint32_t i = 0; i < program->globals.count; i++)
        lowering.globals[i] = add_global(&lowering, program->globals.items[i]);
    for (uint32_t i = 0; i < program->functions.count; i++)
        lowering.functions[i] = declare_function(&lowering, program->functions.items[i]);
    for (uint32_t i = 0; i < program->functions.count; i++)
        if (program->functions.items[i]->body)
            define_function(&lowering, program->functions.items[i]);
    ehc_toy_define_destroyers(&lowering);
}
