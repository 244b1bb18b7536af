/* Resolves the names in expressions, and finds their types. */
#include "toy/checker.h"

/* Implicit steps deepen a tree: a few for each operator, and one for each base on the way. */
enum { CHECKED_HEIGHT_LIMIT = 4 * NESTING_LIMIT };

static Expression *dereference(Checker *checker, Expression *pointer)
{
    if (pointer->type->kind != TYPE_POINTER)
        REJECT(checker->front, pointer->offset, "expected a pointer or an array, found %s",
               type_name(checker, pointer->type));
    if (pointer->type->element->kind == TYPE_VOID)
        REJECT(checker->front, pointer->offset,
               "a pointer to void cannot be followed; assign it to a typed pointer first");
    return ehc_toy_wrap(checker, EXPRESSION_DEREFERENCE, pointer, pointer->type->element);
}

/* ---- Names ---- */

static Expression *use_variable(Checker *checker, Variable *variable, uint32_t offset)
{
    Type *type = variable->is_reference ? ehc_toy_pointer_to(checker->front, variable->type)
                                        : variable->type;
    Expression *place = ehc_toy_new_expression(
        checker->front,
        (Expression){
            .kind = EXPRESSION_VARIABLE, .offset = offset, .type = type, .variable = variable});
    if (!variable->is_reference)
        return place;
    return dereference(checker, ehc_toy_wrap(checker, EXPRESSION_LOAD, place, type));
}

/* Finds a field in `*owner` or its bases, and leaves there the struct that has it. */
static const Field *find_field(Checker *checker, const Type **owner, const char *name)
{
    const Name key = name_of(checker, name);
    for (; *owner; *owner = (*owner)->base) {
        const uint32_t number = ehc_map_get(&checker->fields, pair_key((*owner)->index, key));
        if (number)
            return &(*owner)->fields.items[number - 1];
    }
    return NULL;
}

static Expression *select_field(Checker *checker, Expression *place, const Expression *member)
{
    const Type *owner = place->type;
    const Field *field = find_field(checker, &owner, member->name);
    if (!field)
        REJECT(checker->front, member->offset, "%s has no field '%s'%s",
               type_name(checker, place->type), member->name,
               place->type->kind == TYPE_POINTER ? "; through a pointer, write '->'" : "");
    Expression *selected = ehc_toy_wrap(checker, EXPRESSION_FIELD,
                                        ehc_toy_as_base(checker, place, owner), field->type);
    selected->field = (uint32_t)(field - owner->fields.items);
    return selected;
}

static const Binding *find_binding(Checker *checker, const char *name)
{
    const uint32_t number = ehc_map_get(&checker->visible, name_of(checker, name));
    return number ? &checker->bindings.items[number - 1] : NULL;
}

Function *ehc_toy_find_function(Checker *checker, const char *name)
{
    const uint32_t number = ehc_map_get(&checker->functions, name_of(checker, name));
    return number ? checker->front->program.functions.items[number - 1] : NULL;
}

/* In a destructor, fields hide globals, and locals hide fields. */
static Expression *check_name(Checker *checker, const Expression *node)
{
    const Binding *binding = find_binding(checker, node->name);
    const Type *owner = checker->function ? checker->function->owner : NULL;
    const bool is_local = binding && binding->variable->kind != VARIABLE_GLOBAL;
    if (!is_local && find_field(checker, &owner, node->name)) {
        Variable *self = checker->function->parameters.items[0];
        Expression *pointer = use_variable(checker, self, node->offset);
        pointer = ehc_toy_wrap(checker, EXPRESSION_LOAD, pointer, pointer->type);
        return select_field(checker, dereference(checker, pointer), node);
    }
    if (binding)
        return use_variable(checker, binding->variable, node->offset);
    if (ehc_toy_find_function(checker, node->name))
        REJECT(checker->front, node->offset, "'%s' is a function; call it with %s(...)", node->name,
               node->name);
    const bool means_null = strcmp(node->name, "NULL") == 0 || strcmp(node->name, "nullptr") == 0;
    REJECT(checker->front, node->offset, "'%s' is not declared%s", node->name,
           means_null ? "; write 'null'" : "");
}

static Expression *check_arrow(Checker *checker, const Expression *node)
{
    Expression *pointer = ehc_toy_check_value(checker, node->left);
    if (pointer->type->kind == TYPE_STRUCT)
        REJECT(checker->front, node->offset, "%s is not a pointer; write '.' instead of '->'",
               pointer->type->name);
    return select_field(checker, dereference(checker, pointer), node);
}

/* ---- Calls ---- */

static Expression *check_variadic_argument(Checker *checker, Expression *argument)
{
    Expression *value = ehc_toy_check_value(checker, argument);
    if (value->type->kind == TYPE_STRUCT)
        REJECT(checker->front, value->offset,
               "a struct cannot be passed by value; pass its address");
    if (value->type->kind == TYPE_BOOL)
        return ehc_toy_cast(checker, value, basic_type(checker->front, TYPE_INT));
    return value;
}

static Expression *check_call(Checker *checker, Expression *call)
{
    const Binding *binding = find_binding(checker, call->name);
    Function *function = ehc_toy_find_function(checker, call->name);
    if (binding && !function)
        REJECT(checker->front, call->offset, "'%s' is a variable, not a function", call->name);
    if (!function)
        REJECT(checker->front, call->offset,
               "there is no function '%s'; define it, or declare a C function with 'extern'",
               call->name);
    const uint32_t wanted = function->parameters.count;
    if (function->is_variadic ? call->items.count < wanted : call->items.count != wanted)
        REJECT(checker->front, call->offset, "'%s' takes %s%u argument%s, not %u", call->name,
               function->is_variadic ? "at least " : "", (unsigned)wanted, wanted == 1 ? "" : "s",
               (unsigned)call->items.count);
    for (uint32_t i = 0; i < call->items.count; i++) {
        Expression **argument = &call->items.items[i];
        *argument = i < wanted
                        ? ehc_toy_check_binding(checker, *argument, function->parameters.items[i])
                        : check_variadic_argument(checker, *argument);
    }
    call->function = function;
    call->type = function->result;
    return call;
}

/* ---- Operators ---- */

static bool is_equality(Operator operation)
{
    return operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL;
}

static bool operator_takes(Operator operation, const Type *type)
{
    if (is_equality(operation))
        return is_number_or_bool(type) || type->kind == TYPE_POINTER;
    if (operation == OPERATOR_AND || operation == OPERATOR_OR || operation == OPERATOR_XOR)
        return is_integer(type) || type->kind == TYPE_BOOL;
    return operation == OPERATOR_REMAINDER || is_shift(operation) ? is_integer(type)
                                                                  : is_number(type);
}

void ehc_toy_check_operands(Checker *checker, Operator operation, uint32_t offset, const Type *left,
                            const Type *right)
{
    const bool are_alike = left->kind == right->kind || (is_number(left) && is_number(right));
    if (are_alike && operator_takes(operation, left) && operator_takes(operation, right))
        return;
    const char *advice = "";
    if (left->kind == TYPE_POINTER && is_integer(right))
        advice = is_equality(operation) ? "; compare it with 'null'"
                                        : "; to step a pointer, write &p[i]";
    else if (is_number_or_bool(left) && is_number_or_bool(right))
        advice = "; convert with int(...)";
    REJECT(checker->front, offset, "'%s' cannot take %s and %s%s",
           ehc_toy_operator_symbol(operation), type_name(checker, left), type_name(checker, right),
           advice);
}

/* Of two types, the one that the other converts to, if there is one. */
static Type *common_type(const Expression *left, const Expression *right)
{
    Type *first = left->type;
    Type *second = right->type;
    if (is_number(first) && is_number(second))
        return first->kind < second->kind ? second : first;
    const bool is_upcast = first->kind == TYPE_POINTER && second->kind == TYPE_POINTER &&
                           ehc_toy_derives_from(first->element, second->element);
    return is_upcast || left->kind == EXPRESSION_NULL ? second : first;
}

static void convert_operands(Checker *checker, Expression *node, Type *type)
{
    node->left = ehc_toy_convert(checker, node->left, type);
    node->right = ehc_toy_convert(checker, node->right, type);
    node->type = type;
}

static bool is_int_and_pattern(const Expression *first, const Expression *second)
{
    return first->type->kind == TYPE_INT && second->is_bit_pattern;
}

static Expression *check_binary(Checker *checker, Expression *node)
{
    Expression *left = node->left = ehc_toy_check_value(checker, node->left);
    Expression *right = node->right = ehc_toy_check_value(checker, node->right);
    ehc_toy_check_operands(checker, node->operation, node->offset, left->type, right->type);
    if (is_shift(node->operation))
        right = node->right = ehc_toy_cast(checker, right, left->type);
    /* As longs, `exception_code() == 0xC0000005` could never hold. */
    const bool compares_bits = is_equality(node->operation) &&
                               (is_int_and_pattern(left, right) || is_int_and_pattern(right, left));
    convert_operands(checker, node,
                     compares_bits ? basic_type(checker->front, TYPE_INT)
                                   : common_type(left, right));
    if (is_comparison(node->operation))
        node->type = basic_type(checker->front, TYPE_BOOL);
    return node;
}

static Expression *check_logical(Checker *checker, Expression *node)
{
    node->left = ehc_toy_check_condition(checker, node->left);
    if (node->right)
        node->right = ehc_toy_check_condition(checker, node->right);
    node->type = node->left->type;
    return node;
}

static Expression *check_conditional(Checker *checker, Expression *node)
{
    node->condition = ehc_toy_check_condition(checker, node->condition);
    node->left = ehc_toy_check_value(checker, node->left);
    node->right = ehc_toy_check_value(checker, node->right);
    if (node->left->type->kind == TYPE_STRUCT)
        REJECT(checker->front, node->offset, "'?:' cannot choose a struct; choose its address");
    convert_operands(checker, node, common_type(node->left, node->right));
    return node;
}

static Expression *check_sign(Checker *checker, Expression *node)
{
    const bool is_minus = node->kind == EXPRESSION_NEGATE;
    const Expression *operand = node->left = ehc_toy_check_value(checker, node->left);
    node->type = operand->type;
    if (is_minus ? !is_number(node->type) : !is_integer(node->type))
        REJECT(checker->front, node->offset, "'%c' cannot take %s", is_minus ? '-' : '~',
               type_name(checker, node->type));
    if (operand->kind == EXPRESSION_INTEGER || operand->kind == EXPRESSION_DOUBLE)
        ehc_toy_fold(node);
    return node;
}

static Expression *check_cast(Checker *checker, const Expression *node)
{
    Expression *value = ehc_toy_check_value(checker, node->left);
    if (!is_number_or_bool(value->type) || !is_number_or_bool(node->type))
        REJECT(checker->front, node->offset, "%s cannot be cast to %s",
               type_name(checker, value->type), node->type->name);
    value->is_bit_pattern = false;
    return ehc_toy_cast(checker, value, node->type);
}

static Expression *check_address(Checker *checker, Expression *node)
{
    node->left = ehc_toy_check_expression(checker, node->left);
    if (!is_place(node->left))
        REJECT(checker->front, node->offset,
               "this value has no address; put it in a variable first");
    node->type = ehc_toy_pointer_to(checker->front, node->left->type);
    return node;
}

static Expression *check_index(Checker *checker, Expression *node)
{
    node->left = ehc_toy_check_value(checker, node->left);
    node->type = dereference(checker, node->left)->type;
    node->right = ehc_toy_check_value(checker, node->right);
    if (!is_integer(node->right->type))
        REJECT(checker->front, node->right->offset, "an index must be int or long, not %s",
               type_name(checker, node->right->type));
    return node;
}

static Expression *check_seh_query(Checker *checker, Expression *node)
{
    const bool is_code = node->kind == EXPRESSION_EXCEPTION_CODE;
    if (is_code && !checker->around.has_exception_code)
        REJECT(checker->front, node->offset,
               "exception_code() works only in a filter or an __except block");
    if (!is_code && !checker->around.has_termination)
        REJECT(checker->front, node->offset,
               "abnormal_termination() works only in a __finally block");
    node->type = basic_type(checker->front, is_code ? TYPE_INT : TYPE_BOOL);
    return node;
}

static Expression *check_node(Checker *checker, Expression *node)
{
    switch (node->kind) {
    case EXPRESSION_NAME:
        return check_name(checker, node);
    case EXPRESSION_MEMBER:
        return select_field(checker, ehc_toy_check_expression(checker, node->left), node);
    case EXPRESSION_ARROW:
        return check_arrow(checker, node);
    case EXPRESSION_DEREFERENCE:
        return dereference(checker, ehc_toy_check_value(checker, node->left));
    case EXPRESSION_INDEX:
        return check_index(checker, node);
    case EXPRESSION_ADDRESS:
        return check_address(checker, node);
    case EXPRESSION_CONVERT:
        return check_cast(checker, node);
    case EXPRESSION_NEGATE:
    case EXPRESSION_COMPLEMENT:
        return check_sign(checker, node);
    case EXPRESSION_BINARY:
        return check_binary(checker, node);
    case EXPRESSION_NOT:
    case EXPRESSION_LOGICAL_AND:
    case EXPRESSION_LOGICAL_OR:
        return check_logical(checker, node);
    case EXPRESSION_CONDITIONAL:
        return check_conditional(checker, node);
    case EXPRESSION_CALL:
        return check_call(checker, node);
    case EXPRESSION_EXCEPTION_CODE:
    case EXPRESSION_ABNORMAL_TERMINATION:
        return check_seh_query(checker, node);
    case EXPRESSION_AGGREGATE:
        REJECT(checker->front, node->offset,
               "a literal in braces may stand only in an initialiser, in another literal, or "
               "after 'throw'; put it in a variable first");
    default:
        return node; /* a literal */
    }
}

Expression *ehc_toy_check_expression(Checker *checker, Expression *expression)
{
    Expression *checked = check_node(checker, expression);
    ehc_toy_measure(checker->front, checked, CHECKED_HEIGHT_LIMIT);
    return checked;
}
