/* What the lexer, the parser and the checker share: names, types, and the making of nodes. */
#ifndef EHC_TOY_FRONT_H
#define EHC_TOY_FRONT_H

#include "support/context.h"
#include "support/map.h"
#include "support/names.h"
#include "toy/ast.h"

typedef struct {
    Arena *arena;
    NameTable names;
    Map derived_types; /* element and length, 0 for a pointer -> the type's index */
    Program program;
} Front;

#define REJECT(front, offset, ...) \
    ehc_fail((front)->arena->context, (Location)((offset) + 1), __VA_ARGS__)

void ehc_toy_start(Front *front, Arena *arena);

/* The source must be followed by a zero byte. */
void ehc_toy_parse(Front *front, Text source);
void ehc_toy_check(Front *front);

Type *ehc_toy_new_type(Front *front, Type type);
Type *ehc_toy_pointer_to(Front *front, Type *element);
Type *ehc_toy_array_of(Front *front, Type *element, uint32_t length);
const char *ehc_toy_type_name(Front *front, const Type *type);
const char *ehc_toy_operator_symbol(Operator operation);

/* Sets an expression's height from those of its operands, and rejects it if above the limit. */
void ehc_toy_measure(Front *front, Expression *expression, uint32_t limit);
Expression *ehc_toy_new_expression(Front *front, Expression expression);

static inline Type *basic_type(const Front *front, TypeKind kind)
{
    return front->program.types.items[kind];
}

static inline bool is_integer(const Type *type)
{
    return type->kind == TYPE_INT || type->kind == TYPE_LONG;
}

static inline bool is_number(const Type *type)
{
    return is_integer(type) || type->kind == TYPE_DOUBLE;
}

static inline bool is_number_or_bool(const Type *type)
{
    return is_number(type) || type->kind == TYPE_BOOL;
}

#endif
