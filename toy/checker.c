/* Checks a program's declarations, and keeps the scopes. */
#include "toy/checker.h"

enum { SIZE_LIMIT = 1 << 30, LARGEST_SCALAR = 8 };

/* ---- Scopes ---- */

uint32_t ehc_toy_open_scope(Checker *checker)
{
    const uint32_t outer = checker->scope;
    checker->scope = checker->bindings.count;
    return outer;
}

void ehc_toy_close_scope(Checker *checker, uint32_t outer)
{
    while (checker->bindings.count > checker->scope) {
        const Binding binding = POP(&checker->bindings);
        *ehc_map_slot(&checker->visible, binding.name) = binding.hidden;
    }
    checker->scope = outer;
}

/* Lowering, or the back end, declares these itself. */
static void refuse_runtime_name(Checker *checker, const char *name, uint32_t offset)
{
    static const char *const names[] = {
        "_CxxThrowException", "__CxxFrameHandler3", "__CxxFrameHandler4", "__C_specific_handler",
        "_except_handler3",   "__std_terminate",    "__ImageBase"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            REJECT(checker->front, offset, "the name '%s' belongs to the exception runtime", name);
}

void ehc_toy_declare(Checker *checker, Variable *variable)
{
    Arena *arena = checker->front->arena;
    if (checker->function)
        variable->index = PUSH(arena, &checker->function->variables, variable);
    if (!variable->name)
        return;
    if (variable->kind == VARIABLE_GLOBAL)
        refuse_runtime_name(checker, variable->name, variable->offset);
    const Name name = name_of(checker, variable->name);
    uint32_t *innermost = ehc_map_slot(&checker->visible, name);
    if (*innermost > checker->scope)
        REJECT(checker->front, variable->offset, "'%s' is already declared in this scope",
               variable->name);
    PUSH(arena, &checker->bindings, (Binding){variable, name, *innermost});
    *innermost = checker->bindings.count;
}

/* ---- Types ---- */

typedef struct {
    uint64_t size; /* an upper bound, for either target */
    uint32_t height;
    enum { EXTENT_UNKNOWN, EXTENT_STARTED, EXTENT_KNOWN } state;
} Extent;

static Extent complete_type(Checker *checker, Extent *extents, Type *type, uint32_t depth);

static void add_part(Checker *checker, Extent *extents, Type *whole, Type *part, uint32_t depth)
{
    const Extent inner = complete_type(checker, extents, part, depth + 1);
    Extent *extent = &extents[whole->index];
    extent->size += whole->kind == TYPE_ARRAY ? inner.size * whole->length
                                              : align_up(inner.size, LARGEST_SCALAR);
    extent->height = MAX(extent->height, inner.height);
    whole->needs_destruction |= part->needs_destruction;
}

static void complete_struct(Checker *checker, Extent *extents, Type *type, uint32_t depth)
{
    type->needs_destruction = type->destructor != NULL;
    if (type->base)
        add_part(checker, extents, type, type->base, depth);
    for (uint32_t i = 0; i < type->fields.count; i++) {
        const Field *field = &type->fields.items[i];
        add_part(checker, extents, type, field->type, depth);
        uint32_t *slot =
            ehc_map_slot(&checker->fields, pair_key(type->index, name_of(checker, field->name)));
        if (*slot)
            REJECT(checker->front, field->offset, "'%s' already has a field '%s'", type->name,
                   field->name);
        *slot = i + 1;
    }
}

/* Finds what needs destruction, and rejects types that are endless, too deep or too large. */
static Extent complete_type(Checker *checker, Extent *extents, Type *type, uint32_t depth)
{
    Extent *extent = &extents[type->index];
    if (!is_aggregate(type)) {
        const bool is_small = type->kind == TYPE_BOOL || type->kind == TYPE_INT;
        return (Extent){.size = is_small ? 4 : LARGEST_SCALAR};
    }
    if (extent->state == EXTENT_STARTED)
        REJECT(checker->front, type->offset, "'%s' contains itself; use a pointer",
               type_name(checker, type));
    if (extent->state == EXTENT_UNKNOWN && depth < NESTING_LIMIT) {
        extent->state = EXTENT_STARTED;
        if (type->kind == TYPE_ARRAY)
            add_part(checker, extents, type, type->element, depth);
        else
            complete_struct(checker, extents, type, depth);
        *extent = (Extent){MAX(extent->size, 1), extent->height + 1, EXTENT_KNOWN};
    }
    if (extent->state == EXTENT_UNKNOWN || extent->height > NESTING_LIMIT)
        REJECT(checker->front, type->offset, "types nest more than %d deep here", NESTING_LIMIT);
    if (extent->size > SIZE_LIMIT)
        REJECT(checker->front, type->offset, "'%s' is too large: the limit is about 1 GiB",
               type_name(checker, type));
    return *extent;
}

static void complete_types(Checker *checker)
{
    const TypeList types = checker->front->program.types;
    Extent *extents = NEW_ARRAY(checker->front->arena, Extent, types.count);
    for (uint32_t i = 0; i < types.count; i++)
        complete_type(checker, extents, types.items[i], 0);
}

/* ---- Globals and functions ---- */

static void make_constant(Checker *checker, Expression *expression)
{
    if (expression->kind == EXPRESSION_AGGREGATE) {
        for (uint32_t i = 0; i < expression->items.count; i++)
            make_constant(checker, expression->items.items[i]);
    } else if (!ehc_toy_fold(expression)) {
        REJECT(checker->front, expression->offset,
               "a global's initialiser must be a constant; assign this value in main");
    }
}

static void check_global(Checker *checker, Variable *global)
{
    if (global->is_reference)
        REJECT(checker->front, global->offset, "a global cannot be a reference; use a pointer");
    if (global->type->needs_destruction && !global->is_extern)
        REJECT(checker->front, global->offset,
               "a global cannot have a destructor; make '%s' a local of main", global->name);
    if (!global->initialiser)
        return;
    if (global->is_extern)
        REJECT(checker->front, global->offset, "an extern variable cannot have an initialiser");
    global->initialiser = ehc_toy_check_initialiser(checker, global->initialiser, global->type);
    make_constant(checker, global->initialiser);
}

static void declare_function(Checker *checker, const Function *function)
{
    Front *front = checker->front;
    refuse_runtime_name(checker, function->name, function->offset);
    const Name name = name_of(checker, function->name);
    uint32_t *slot = ehc_map_slot(&checker->functions, name);
    if (*slot || ehc_map_get(&checker->visible, name))
        REJECT(front, function->offset, "'%s' is declared twice; there is no overloading",
               function->name);
    *slot = function->index + 1;

    if (is_aggregate(function->result))
        REJECT(front, function->offset,
               "'%s' cannot be returned by value; fill in a reference or pointer parameter",
               type_name(checker, function->result));
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        if (parameter->type->kind == TYPE_STRUCT && !parameter->is_reference)
            REJECT(front, parameter->offset, "a struct cannot be passed by value; write '%s &'",
                   parameter->type->name);
    }
    if (function->is_variadic && !function->is_extern)
        REJECT(front, function->offset, "only an extern function can take '...'");
    const TypeKind result = function->result->kind;
    if (is_main(function) &&
        (function->parameters.count > 0 || (result != TYPE_INT && result != TYPE_VOID)))
        REJECT(front, function->offset, "main must be 'int main()' or 'void main()'");
}

static bool is_like_printf(const Function *function)
{
    if (!function->is_variadic || function->parameters.count != 1)
        return false;
    const Variable *format = function->parameters.items[0];
    return (function->result->kind == TYPE_INT || function->result->kind == TYPE_BOOL) &&
           (format->is_reference || format->type->kind == TYPE_STRING ||
            format->type->kind == TYPE_POINTER);
}

void ehc_toy_check_library_name(Checker *checker, const Statement *statement)
{
    const bool is_print = statement->kind == STATEMENT_PRINT;
    const char *name = is_print ? "printf" : "RaiseException";
    const Function *function = ehc_toy_find_function(checker, name);
    uint32_t outermost = ehc_map_get(&checker->visible, name_of(checker, name));
    while (outermost && checker->bindings.items[outermost - 1].hidden)
        outermost = checker->bindings.items[outermost - 1].hidden;
    const bool is_global =
        outermost && checker->bindings.items[outermost - 1].variable->kind == VARIABLE_GLOBAL;
    if (is_global || (function && !(is_print && is_like_printf(function))))
        REJECT(checker->front, statement->offset,
               "'%s' calls the library's %s, which this program declares differently",
               is_print ? "print" : "raise", name);
}

static void check_function(Checker *checker, Function *function)
{
    checker->function = function;
    const uint32_t outer = ehc_toy_open_scope(checker);
    for (uint32_t i = 0; i < function->parameters.count; i++)
        ehc_toy_declare(checker, function->parameters.items[i]);
    const bool reaches_end = function->body && ehc_toy_check_statements(checker, function->body);
    if (reaches_end && function->result->kind != TYPE_VOID && !is_main(function))
        REJECT(checker->front, function->body->end_offset,
               "'%s' can reach its end without returning a value; add a return or a throw",
               function->name);
    ehc_toy_close_scope(checker, outer);
    checker->front->program.uses_seh |= function->uses_seh;
}

void ehc_toy_check(Front *front)
{
    Arena *arena = front->arena;
    const VariableList globals = front->program.globals;
    const FunctionList functions = front->program.functions;
    Checker checker = {
        .front = front, .functions.arena = arena, .fields.arena = arena, .visible.arena = arena};
    complete_types(&checker);
    for (uint32_t i = 0; i < globals.count; i++)
        ehc_toy_declare(&checker, globals.items[i]);
    for (uint32_t i = 0; i < functions.count; i++)
        if (!functions.items[i]->owner)
            declare_function(&checker, functions.items[i]);
    for (uint32_t i = 0; i < globals.count; i++)
        check_global(&checker, globals.items[i]);
    for (uint32_t i = 0; i < functions.count; i++)
        check_function(&checker, functions.items[i]);
}
