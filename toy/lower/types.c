/* Toy types as IR types, laid out as MSVC would, and as the runtime knows them in a throw. */
#include "toy/lower/lowering.h"

bool ehc_toy_is_empty(Lowering *lowering, const Type *type)
{
    ehc_toy_stored_type(lowering, type);
    return lowering->types[type->index].is_empty;
}

static uint32_t members_before_fields(Lowering *lowering, const Type *type)
{
    return type->base && !ehc_toy_is_empty(lowering, type->base) ? 1 : 0;
}

static ehc_type make_struct(Lowering *lowering, const Type *type)
{
    ehc_type *members = NEW_UNSET(lowering->arena, ehc_type, type->fields.count + 1);
    uint32_t count = members_before_fields(lowering, type);
    if (count > 0)
        members[0] = ehc_toy_stored_type(lowering, type->base);
    FOR_EACH (const Field, field, &type->fields)
        members[count++] = ehc_toy_stored_type(lowering, field->type);
    if (count == 0) { /* every object has an address of its own */
        lowering->types[type->index].is_empty = true;
        members[count++] = ehc_type_integer(8);
    }
    return ehc_type_struct(lowering->module, type->name, members, count);
}

ehc_type ehc_toy_stored_type(Lowering *lowering, const Type *type)
{
    if (!is_aggregate(type))
        return type->kind == TYPE_BOOL ? ehc_type_integer(8) : ehc_toy_value_type(lowering, type);
    ehc_type *stored = &lowering->types[type->index].stored;
    if (stored->index == 0)
        *stored = type->kind == TYPE_STRUCT
                      ? make_struct(lowering, type)
                      : ehc_type_array(lowering->module,
                                       ehc_toy_stored_type(lowering, type->element), type->length);
    return *stored;
}

ehc_type ehc_toy_value_type(Lowering *lowering, const Type *type)
{
    switch (type->kind) {
    case TYPE_VOID:
        return ehc_type_void();
    case TYPE_BOOL:
        return ehc_type_integer(1);
    case TYPE_INT:
        return int_type();
    case TYPE_LONG:
        return ehc_type_integer(64);
    case TYPE_DOUBLE:
        return ehc_type_double();
    case TYPE_STRING:
    case TYPE_POINTER:
        return ehc_type_pointer();
    default:
        return ehc_toy_stored_type(lowering, type);
    }
}

ehc_type ehc_toy_passed_type(Lowering *lowering, const Type *type)
{
    return type->kind == TYPE_BOOL ? int_type() : ehc_toy_value_type(lowering, type);
}

uint32_t ehc_toy_size(Lowering *lowering, const Type *type)
{
    return ehc_type_size(lowering->module, ehc_toy_stored_type(lowering, type));
}

uint32_t ehc_toy_field_offset(Lowering *lowering, const Type *type, uint32_t field)
{
    return ehc_type_offset(lowering->module, ehc_toy_stored_type(lowering, type),
                           members_before_fields(lowering, type) + field);
}

uint32_t ehc_toy_item_offset(Lowering *lowering, const Type *type, uint32_t item)
{
    if (type->kind == TYPE_ARRAY)
        return item * ehc_toy_size(lowering, type->element);
    if (!type->base)
        return ehc_toy_field_offset(lowering, type, item);
    return item == 0 ? 0 : ehc_toy_field_offset(lowering, type, item - 1);
}

/* The scalars that can be thrown. */
static const struct {
    const char *name, *mangled;
} scalars[] = {[TYPE_BOOL] = {"bool", "._N"},
               [TYPE_INT] = {"int", ".H"},
               [TYPE_LONG] = {"long", "._J"},
               [TYPE_DOUBLE] = {"double", ".N"}};

ehc_global ehc_toy_descriptor(Lowering *lowering, const Type *type)
{
    const char *mangled =
        type->kind == TYPE_STRUCT
            ? ehc_toy_join(lowering, ehc_toy_join(lowering, ".?AU", type->name), "@@")
            : scalars[type->kind].mangled;
    return ehc_type_descriptor(lowering->module, mangled);
}

ehc_global ehc_toy_throw_info(Lowering *lowering, const Type *type)
{
    ehc_global *info = &lowering->types[type->index].throw_info;
    if (info->index != 0)
        return *info;
    const bool is_scalar = type->kind != TYPE_STRUCT;
    VECTOR(ehc_catchable) catchables = {0};
    for (const Type *view = type; view; view = view->base) {
        const ehc_catchable catchable = {.descriptor = ehc_toy_descriptor(lowering, view),
                                         .size = ehc_toy_size(lowering, view),
                                         .is_scalar = is_scalar};
        PUSH(lowering->arena, &catchables, catchable);
    }
    *info = ehc_throw_info(lowering->module, is_scalar ? scalars[type->kind].name : type->name,
                           catchables.items, catchables.count,
                           type->needs_destruction ? ehc_toy_destroyer(lowering, type)
                                                   : (ehc_global){0});
    return *info;
}
