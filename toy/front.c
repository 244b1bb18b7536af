/* Makes types and expressions, for the parser and the checker. */
#include "toy/front.h"

#include "support/buffer.h"

void ehc_toy_start(Front *front, Arena *arena)
{
    static const char *const names[] = {"void", "bool", "int", "long", "double", "string"};
    *front = (Front){.arena = arena, .names.arena = arena, .derived_types.arena = arena};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ehc_toy_new_type(front, (Type){.kind = (TypeKind)i, .name = names[i]});
}

Type *ehc_toy_new_type(Front *front, Type type)
{
    Type *made = DUPLICATE(front->arena, &type, 1);
    made->index = PUSH(front->arena, &front->program.types, made);
    return made;
}

static Type *derive(Front *front, TypeKind kind, Type *element, uint32_t length)
{
    uint32_t *index = ehc_map_slot(&front->derived_types, pair_key(element->index, length));
    if (*index == 0) {
        const Type type = {.kind = kind, .element = element, .length = length};
        *index = ehc_toy_new_type(front, type)->index;
    }
    return front->program.types.items[*index];
}

Type *ehc_toy_pointer_to(Front *front, Type *element)
{
    return derive(front, TYPE_POINTER, element, 0);
}

Type *ehc_toy_array_of(Front *front, Type *element, uint32_t length)
{
    return derive(front, TYPE_ARRAY, element, length);
}

static void put_type(Buffer *out, const Type *type)
{
    const Type *inner = type;
    while (inner->kind == TYPE_ARRAY)
        inner = inner->element;
    if (inner->kind == TYPE_POINTER) {
        put_type(out, inner->element);
        ehc_put_string(out, inner->element->kind == TYPE_POINTER ? "*" : " *");
    } else {
        ehc_put_string(out, inner->name);
    }
    for (; type != inner; type = type->element)
        ehc_put_format(out, "[%u]", (unsigned)type->length);
}

const char *ehc_toy_type_name(Front *front, const Type *type)
{
    Buffer name = {.arena = front->arena};
    put_type(&name, type);
    return ehc_buffer_string(&name);
}

static uint32_t height_of(const Expression *expression)
{
    return expression ? expression->height : 0;
}

void ehc_toy_measure(Front *front, Expression *expression, uint32_t limit)
{
    uint32_t below = MAX(height_of(expression->left), height_of(expression->right));
    below = MAX(below, height_of(expression->condition));
    for (uint32_t i = 0; i < expression->items.count; i++)
        below = MAX(below, expression->items.items[i]->height);
    expression->height = below + 1;
    if (expression->height > limit)
        REJECT(front, expression->offset,
               "this expression is more than %d operations deep; split it with a variable",
               NESTING_LIMIT);
}

Expression *ehc_toy_new_expression(Front *front, Expression expression)
{
    return DUPLICATE(front->arena, &expression, 1);
}
