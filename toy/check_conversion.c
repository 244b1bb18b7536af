/* Fits expressions to the types that their places ask for, with a node for each implicit step. */
#include "toy/checker.h"

Expression *ehc_toy_wrap(Checker *checker, ExpressionKind kind, Expression *operand, Type *type)
{
    const Expression node = {.kind = kind,
                             .offset = operand->offset,
                             .height = operand->height + 1,
                             .type = type,
                             .left = operand};
    return ehc_toy_new_expression(checker->front, node);
}

bool ehc_toy_derives_from(const Type *derived, const Type *base)
{
    while (derived && derived != base)
        derived = derived->base;
    return derived != NULL;
}

Expression *ehc_toy_as_base(Checker *checker, Expression *place, const Type *base)
{
    while (place->type != base)
        place = ehc_toy_wrap(checker, EXPRESSION_BASE, place, place->type->base);
    return place;
}

Expression *ehc_toy_cast(Checker *checker, Expression *value, Type *type)
{
    if (value->type == type)
        return value;
    Expression *cast = ehc_toy_wrap(checker, EXPRESSION_CONVERT, value, type);
    if (value->kind == EXPRESSION_INTEGER)
        ehc_toy_fold(cast);
    return cast;
}

/* As in C, a pointer to void converts to and from any other, which makes malloc usable. */
static bool pointer_converts(const Type *from, const Type *to)
{
    return from->kind == TYPE_POINTER && to->kind == TYPE_POINTER &&
           (from->element->kind == TYPE_VOID || to->element->kind == TYPE_VOID ||
            ehc_toy_derives_from(from->element, to->element));
}

Expression *ehc_toy_convert(Checker *checker, Expression *value, Type *type)
{
    const Type *from = value->type;
    if (ehc_toy_derives_from(from, type))
        return ehc_toy_as_base(checker, value, type);
    if (is_number(from) && is_number(type) && (from->kind < type->kind || value->is_bit_pattern))
        return ehc_toy_cast(checker, value, type);
    if (value->kind == EXPRESSION_NULL &&
        (type->kind == TYPE_POINTER || type->kind == TYPE_STRING)) {
        value->type = type;
        return value;
    }
    if (pointer_converts(from, type))
        return ehc_toy_wrap(checker, EXPRESSION_UPCAST, value, type);

    const char *wanted = type_name(checker, type);
    const char *found = type_name(checker, from);
    if (is_number_or_bool(from) && is_number_or_bool(type))
        REJECT(checker->front, value->offset, "expected %s, found %s; convert it with %s(...)",
               wanted, found, wanted);
    const char *advice = "";
    if (type->kind == TYPE_POINTER && ehc_toy_derives_from(from, type->element))
        advice = "; take its address with '&'";
    else if (from->kind == TYPE_POINTER && ehc_toy_derives_from(from->element, type))
        advice = "; follow the pointer with '*'";
    if (type->kind == TYPE_POINTER && value->kind == EXPRESSION_INTEGER && value->integer == 0)
        advice = "; write 'null'";
    REJECT(checker->front, value->offset, "expected %s, found %s%s", wanted, found, advice);
}

/* Loads a scalar and decays an array. A struct stays a place. */
Expression *ehc_toy_check_value(Checker *checker, Expression *expression)
{
    Expression *checked = ehc_toy_check_expression(checker, expression);
    Type *type = checked->type;
    if (type->kind == TYPE_VOID)
        REJECT(checker->front, checked->offset, "'%s' returns no value", checked->name);
    if (type->kind == TYPE_ARRAY)
        return ehc_toy_wrap(checker, EXPRESSION_DECAY, checked,
                            ehc_toy_pointer_to(checker->front, type->element));
    if (is_place(checked) && type->kind != TYPE_STRUCT)
        return ehc_toy_wrap(checker, EXPRESSION_LOAD, checked, type);
    return checked;
}

Expression *ehc_toy_check_as(Checker *checker, Expression *expression, Type *type)
{
    return ehc_toy_convert(checker, ehc_toy_check_value(checker, expression), type);
}

Expression *ehc_toy_check_condition(Checker *checker, Expression *expression)
{
    Expression *value = ehc_toy_check_value(checker, expression);
    if (value->type->kind != TYPE_BOOL)
        REJECT(checker->front, value->offset, "a condition must be bool, not %s%s",
               type_name(checker, value->type),
               is_number(value->type)              ? "; compare it, as in 'x != 0'"
               : value->type->kind == TYPE_POINTER ? "; compare it, as in 'p != null'"
                                                   : "");
    return value;
}

/* ---- Initialisers ---- */

typedef struct {
    ExpressionList items;
    uint32_t used;
} Supply;

static void take_item(Checker *checker, Expression *aggregate, Supply *supply, Type *type)
{
    Expression *item =
        ehc_toy_check_initialiser(checker, supply->items.items[supply->used++], type);
    PUSH(checker->front->arena, &aggregate->items, item);
}

/* The values are written flat, the base's fields first, but the base gets an aggregate of its own.
 */
static Expression *fill(Checker *checker, Type *type, uint32_t offset, Supply *supply)
{
    Expression *aggregate = ehc_toy_new_expression(
        checker->front, (Expression){.kind = EXPRESSION_AGGREGATE, .offset = offset, .type = type});
    if (type->base && supply->items.count > 0) {
        Expression *base = fill(checker, type->base, offset, supply);
        PUSH(checker->front->arena, &aggregate->items, base);
    }
    const bool is_array = type->kind == TYPE_ARRAY;
    const uint32_t count = is_array ? type->length : type->fields.count;
    for (uint32_t i = 0; i < count && supply->used < supply->items.count; i++)
        take_item(checker, aggregate, supply,
                  is_array ? type->element : type->fields.items[i].type);
    return aggregate;
}

Expression *ehc_toy_check_initialiser(Checker *checker, Expression *expression, Type *type)
{
    Front *front = checker->front;
    if (expression->kind != EXPRESSION_AGGREGATE) {
        if (type->kind == TYPE_ARRAY)
            REJECT(front, expression->offset, "an array is initialised with a list, as in {1, 2}");
        return ehc_toy_check_as(checker, expression, type);
    }
    if (expression->type ? expression->type != type : !is_aggregate(type))
        REJECT(front, expression->offset, "expected %s, found %s", type_name(checker, type),
               expression->type ? expression->type->name : "a list in braces");
    Supply supply = {.items = expression->items};
    Expression *aggregate = fill(checker, type, expression->offset, &supply);
    if (supply.used < supply.items.count)
        REJECT(front, supply.items.items[supply.used]->offset, "too many values: %s takes %u",
               type_name(checker, type), (unsigned)supply.used);
    return aggregate;
}

Expression *ehc_toy_check_binding(Checker *checker, Expression *expression, const Variable *to)
{
    if (!to->is_reference)
        return to->kind == VARIABLE_PARAMETER
                   ? ehc_toy_check_as(checker, expression, to->type)
                   : ehc_toy_check_initialiser(checker, expression, to->type);
    Expression *place = ehc_toy_check_expression(checker, expression);
    if (!is_place(place))
        REJECT(checker->front, place->offset,
               "a reference needs something to refer to; put this value in a variable first");
    if (!ehc_toy_derives_from(place->type, to->type))
        REJECT(checker->front, place->offset, "a reference to %s cannot refer to %s",
               type_name(checker, to->type), type_name(checker, place->type));
    return ehc_toy_wrap(checker, EXPRESSION_ADDRESS, ehc_toy_as_base(checker, place, to->type),
                        ehc_toy_pointer_to(checker->front, to->type));
}
