/* One function for each type destroys a whole object, so that any cleanup is a single call. A
 * struct's runs the destructor as written, then those of the fields in reverse, then the base's. An
 * array's works from the last element down. None can throw, since destructors are noexcept. */
#include "toy/lower/lowering.h"

static bool has_parts_to_destroy(const Type *type)
{
    FOR_EACH (const Field, field, &type->fields)
        if (field->type->needs_destruction)
            return true;
    return type->base && type->base->needs_destruction;
}

static const char *destroyer_name(const Lowering *lowering, const Type *type)
{
    const char *suffix = type->kind == TYPE_ARRAY ? ".destroy_array" : ".destroy";
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return ehc_toy_join(lowering, type->name, suffix);
}

ehc_global ehc_toy_destroyer(Lowering *lowering, const Type *type)
{
    ehc_global *destroyer = &lowering->types[type->index].destroyer;
    if (destroyer->index != 0)
        return *destroyer;
    if (type->destructor && !has_parts_to_destroy(type))
        return *destroyer = lowering->functions[type->destructor->index];
    const ehc_type pointer = ehc_type_pointer();
    *destroyer = ehc_function_declare(
        lowering->module, destroyer_name(lowering, type),
        ehc_signature_create(lowering->module, EHC_THISCALL, ehc_type_void(), &pointer, 1, false),
        EHC_INTERNAL | EHC_NOUNWIND);
    if (destroyer->index != 0)
        PUSH(lowering->arena, &lowering->destroyed, type);
    return *destroyer;
}

void ehc_toy_destroy(Body *body, const Type *type, ehc_value address)
{
    ehc_toy_call_nounwind(body, ehc_toy_destroyer(body->lowering, type), &address, 1);
}

static void destroy_struct(Body *body, const Type *type, ehc_value object)
{
    Lowering *lowering = body->lowering;
    if (type->destructor)
        ehc_toy_call_nounwind(body, lowering->functions[type->destructor->index], &object, 1);
    for (uint32_t i = type->fields.count; i-- > 0;)
        if (type->fields.items[i].type->needs_destruction)
            ehc_toy_destroy(body, type->fields.items[i].type,
                            ehc_toy_offset(body, object, ehc_toy_field_offset(lowering, type, i)));
    if (type->base && type->base->needs_destruction)
        ehc_toy_destroy(body, type->base, object);
}

static void destroy_array(Body *body, const Type *type, ehc_value array)
{
    ehc_builder *builder = body->builder;
    const ehc_block entry = ehc_current_block(builder);
    const ehc_block loop = ehc_block_add(builder, "each"), done = ehc_block_add(builder, "done");
    const ehc_value end = ehc_toy_offset(body, array, ehc_toy_size(body->lowering, type));
    ehc_build_jump(builder, loop);

    ehc_set_block(builder, loop);
    const ehc_value past = ehc_named(builder, "past", ehc_build_phi(builder, ehc_type_pointer()));
    const int64_t stride = ehc_toy_size(body->lowering, type->element);
    const ehc_value element = ehc_named(builder, "element", ehc_toy_offset(body, past, -stride));
    ehc_toy_destroy(body, type->element, element);
    ehc_phi_add(builder, past, end, entry);
    ehc_phi_add(builder, past, element, loop);
    ehc_build_branch(builder, ehc_build_icmp(builder, EHC_EQ, element, array), done, loop);
    ehc_set_block(builder, done);
}

void ehc_toy_define_destroyers(Lowering *lowering)
{
    while (lowering->destroyed.count > 0) {
        const Type *type = POP(&lowering->destroyed);
        Body body = {.lowering = lowering, .function = lowering->types[type->index].destroyer};
        body.builder = ehc_function_define(lowering->module, body.function);
        const ehc_value object =
            ehc_named(body.builder, "this", ehc_function_argument(body.builder, 0));
        if (type->kind == TYPE_ARRAY)
            destroy_array(&body, type, object);
        else
            destroy_struct(&body, type, object);
        ehc_build_return(body.builder, (ehc_value){0});
    }
}
