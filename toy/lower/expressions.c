/* Expressions: the addresses of places, the values of scalars, and the filling of objects. */
#include <assert.h>

#include "toy/lower/scopes.h"

static ehc_value resize_bool(const Body *body, const Type *type, ehc_cast cast, ehc_value value,
                             uint32_t bits)
{
    return type->kind == TYPE_BOOL
               ? ehc_build_cast(body->builder, cast, value, ehc_type_integer(bits))
               : value;
}

ehc_value ehc_toy_to_passed(const Body *body, const Type *type, ehc_value value)
{
    return resize_bool(body, type, EHC_ZEXT, value, 32);
}

ehc_value ehc_toy_from_passed(const Body *body, const Type *type, ehc_value value)
{
    return resize_bool(body, type, EHC_TRUNC, value, 1);
}

ehc_value ehc_toy_load(const Body *body, const Type *type, ehc_value address)
{
    const ehc_value stored = ehc_toy_read(body, ehc_toy_stored_type(body->lowering, type), address);
    return resize_bool(body, type, EHC_TRUNC, stored, 1);
}

void ehc_toy_store(const Body *body, const Type *type, ehc_value value, ehc_value address)
{
    ehc_toy_write(body, resize_bool(body, type, EHC_ZEXT, value, 8), address);
}

/* Calls llvm.memmove or llvm.memset on a whole object. An empty struct is left alone, since as a
 * base it shares its byte with a field. */
static void fill(const Body *body, const char *intrinsic, const Type *type, ehc_value address,
                 ehc_value source)
{
    Lowering *lowering = body->lowering;
    if (ehc_toy_is_empty(lowering, type))
        return;
    const bool is_x64 = ehc_module_target(lowering->module) == EHC_TARGET_X64;
    const ehc_value arguments[] = {
        address, source, word_constant(body, ehc_toy_size(lowering, type)),
        ehc_const_integer(body->builder, ehc_type_integer(1), catches_faults(lowering))};
    ehc_toy_intrinsic(body, ehc_toy_join(lowering, intrinsic, is_x64 ? ".i64" : ".i32"),
                      ehc_type_void(), arguments, 4);
}

void ehc_toy_copy(const Body *body, const Type *type, ehc_value from, ehc_value to)
{
    fill(body, "llvm.memmove.p0.p0", type, to, from);
}

static void clear(const Body *body, const Type *type, ehc_value address)
{
    if (is_aggregate(type))
        fill(body, "llvm.memset.p0", type, address,
             ehc_const_zero(body->builder, ehc_type_integer(8)));
    else
        ehc_toy_write(body,
                      ehc_const_zero(body->builder, ehc_toy_stored_type(body->lowering, type)),
                      address);
}

static uint32_t item_count(const Type *type)
{
    return type->kind == TYPE_ARRAY ? type->length : type->fields.count + (type->base ? 1 : 0);
}

static bool may_unwind(const Lowering *lowering, const Expression *expression)
{
    if (!expression)
        return false;
    const ExpressionKind kind = expression->kind;
    if (kind == EXPRESSION_CALL && !never_unwinds(lowering, expression->function))
        return true;
    if (catches_faults(lowering) &&
        (kind == EXPRESSION_DEREFERENCE || kind == EXPRESSION_INDEX || kind == EXPRESSION_BINARY))
        return true;
    for (uint32_t i = 0; i < expression->items.count; i++)
        if (may_unwind(lowering, expression->items.items[i]))
            return true;
    return may_unwind(lowering, expression->condition) || may_unwind(lowering, expression->left) ||
           may_unwind(lowering, expression->right);
}

/* Until the whole object exists, an exception destroys each member that is already made. */
static void initialise_members(Body *body, const Type *type, const ExpressionList *items,
                               ehc_value address)
{
    if (items->count < item_count(type))
        clear(body, type, address);
    uint32_t risky_count = type->needs_destruction ? items->count : 0;
    while (risky_count > 0 && !may_unwind(body->lowering, items->items[risky_count - 1]))
        risky_count--;
    const Scope *outer = body->scope;
    for (uint32_t i = 0; i < items->count; i++) {
        const Expression *item = items->items[i];
        const ehc_value member =
            ehc_toy_offset(body, address, ehc_toy_item_offset(body->lowering, type, i));
        ehc_toy_initialise(body, item->type, item, member);
        if (i + 1 < risky_count && item->type->needs_destruction)
            ehc_toy_enter_scope(body, (Scope){.kind = SCOPE_PART,
                                              .object_type = item->type,
                                              .object = member,
                                              .pad.name = "cleanup.member"});
    }
    ehc_toy_close_scopes(body, outer);
}

void ehc_toy_initialise(Body *body, const Type *type, const Expression *initialiser,
                        ehc_value address)
{
    if (!initialiser) {
        clear(body, type, address);
    } else if (!is_aggregate(type)) {
        ehc_toy_store(body, type, ehc_toy_value(body, initialiser), address);
    } else if (is_place(initialiser)) {
        ehc_toy_copy(body, type, ehc_toy_address(body, initialiser), address);
    } else {
        initialise_members(body, type, &initialiser->items, address);
    }
}

static ehc_value element_address(Body *body, const Expression *place)
{
    ehc_builder *builder = body->builder;
    const ehc_value first = ehc_toy_value(body, place->left);
    const int64_t stride = ehc_toy_size(body->lowering, place->type);
    ehc_value index = ehc_toy_value(body, place->right);
    const ehc_type word = ehc_type_word(body->lowering->module);
    if (ehc_value_type(builder, index).index != word.index)
        index = ehc_build_cast(builder, place->right->type->kind == TYPE_INT ? EHC_SEXT : EHC_TRUNC,
                               index, word);
    const ehc_value bytes = ehc_build_binary(builder, EHC_MUL, index, word_constant(body, stride));
    return ehc_named(builder, "element", ehc_build_offset(builder, first, bytes));
}

static ehc_value field_address(Body *body, const Expression *place)
{
    const Type *owner = place->left->type;
    const ehc_value object = ehc_toy_address(body, place->left);
    const uint32_t offset = ehc_toy_field_offset(body->lowering, owner, place->field);
    return offset == 0 ? object
                       : ehc_named(body->builder, owner->fields.items[place->field].name,
                                   ehc_toy_offset(body, object, offset));
}

ehc_value ehc_toy_address(Body *body, const Expression *place)
{
    switch (place->kind) {
    case EXPRESSION_VARIABLE:
        return place->variable->kind == VARIABLE_GLOBAL
                   ? ehc_const_address(body->builder,
                                       body->lowering->globals[place->variable->index])
                   : ehc_toy_slot_address(body, &body->variables[place->variable->index]);
    case EXPRESSION_DEREFERENCE:
        return ehc_toy_value(body, place->left);
    case EXPRESSION_INDEX:
        return element_address(body, place);
    case EXPRESSION_FIELD:
        return field_address(body, place);
    default:
        assert(place->kind == EXPRESSION_BASE);
        return ehc_toy_address(body, place->left);
    }
}

/* ?:, && and ||. A missing arm yields the condition itself. */
static ehc_value choose(Body *body, const Expression *condition, const Expression *if_true,
                        const Expression *if_false)
{
    ehc_builder *builder = body->builder;
    const Expression *arms[] = {if_true, if_false};
    const ehc_value test = ehc_toy_value(body, condition);
    const ehc_block join = ehc_block_add(builder, "chosen");
    const ehc_block starts[] = {if_true ? ehc_block_add(builder, "when.true") : join,
                                if_false ? ehc_block_add(builder, "when.false") : join};
    ehc_value values[] = {test, test};
    ehc_block ends[] = {ehc_current_block(builder), ehc_current_block(builder)};
    ehc_build_branch(builder, test, starts[0], starts[1]);
    for (int i = 0; i < 2; i++) {
        if (!arms[i])
            continue;
        ehc_set_block(builder, starts[i]);
        values[i] = ehc_toy_value(body, arms[i]);
        ends[i] = ehc_current_block(builder);
        ehc_build_jump(builder, join);
    }
    ehc_set_block(builder, join);
    const ehc_value phi = ehc_build_phi(builder, ehc_value_type(builder, values[0]));
    for (int i = 0; i < 2; i++)
        ehc_phi_add(builder, phi, values[i], ends[i]);
    return phi;
}

static ehc_value call(Body *body, const Expression *expression)
{
    const Function *callee = expression->function;
    const uint32_t count = expression->items.count;
    ehc_value *arguments = NEW_UNSET(body->lowering->arena, ehc_value, count);
    for (uint32_t i = 0; i < count; i++) {
        const Expression *item = expression->items.items[i];
        arguments[i] = ehc_toy_to_passed(body, item->type, ehc_toy_value(body, item));
    }
    const ehc_global function = body->lowering->functions[callee->index];
    set_location(body, expression->offset);
    const ehc_value result = never_unwinds(body->lowering, callee)
                                 ? ehc_toy_call_nounwind(body, function, arguments, count)
                                 : ehc_toy_call(body, function, arguments, count);
    return ehc_toy_from_passed(body, callee->result, result);
}

static ehc_value unary(Body *body, const Expression *expression)
{
    ehc_builder *builder = body->builder;
    const ehc_value operand = ehc_toy_value(body, expression->left);
    const ehc_type type = ehc_value_type(builder, operand);
    if (expression->kind != EXPRESSION_NEGATE)
        return ehc_build_binary(builder, EHC_XOR, operand, ehc_const_integer(builder, type, -1));
    return expression->type->kind == TYPE_DOUBLE
               ? ehc_build_fneg(builder, operand)
               : ehc_build_binary(builder, EHC_SUB, ehc_const_zero(builder, type), operand);
}

static ehc_value binary(Body *body, const Expression *expression)
{
    const ehc_value left = ehc_toy_value(body, expression->left);
    const ehc_value right = ehc_toy_value(body, expression->right);
    return ehc_toy_operate(body, expression->operation, left, right, expression->right);
}

ehc_value ehc_toy_value(Body *body, const Expression *expression)
{
    ehc_builder *builder = body->builder;
    const Type *type = expression->type;
    const Expression *left = expression->left;
    switch (expression->kind) {
    case EXPRESSION_INTEGER:
        return ehc_const_integer(builder, ehc_toy_value_type(body->lowering, type),
                                 expression->integer);
    case EXPRESSION_DOUBLE:
        return ehc_const_real(builder, ehc_type_double(), expression->real);
    case EXPRESSION_STRING:
        return ehc_const_address(builder, add_string(body->lowering, expression->text));
    case EXPRESSION_NULL:
        return ehc_const_zero(builder, ehc_type_pointer());
    case EXPRESSION_LOAD:
        return ehc_toy_load(body, type, ehc_toy_address(body, left));
    case EXPRESSION_ADDRESS:
    case EXPRESSION_DECAY:
        return ehc_toy_address(body, left);
    case EXPRESSION_UPCAST:
        return ehc_toy_value(body, left);
    case EXPRESSION_CONVERT:
        return ehc_toy_convert_value(body, ehc_toy_value(body, left), left->type, type);
    case EXPRESSION_NEGATE:
    case EXPRESSION_NOT:
    case EXPRESSION_COMPLEMENT:
        return unary(body, expression);
    case EXPRESSION_BINARY:
        return binary(body, expression);
    case EXPRESSION_LOGICAL_AND:
        return choose(body, left, expression->right, NULL);
    case EXPRESSION_LOGICAL_OR:
        return choose(body, left, NULL, expression->right);
    case EXPRESSION_CONDITIONAL:
        return choose(body, expression->condition, left, expression->right);
    case EXPRESSION_CALL:
        return call(body, expression);
    case EXPRESSION_EXCEPTION_CODE:
        return ehc_toy_load(body, type, ehc_toy_slot_address(body, body->exception_code));
    default:
        assert(expression->kind == EXPRESSION_ABNORMAL_TERMINATION);
        return ehc_toy_load(body, type, ehc_toy_slot_address(body, body->is_abnormal));
    }
}
