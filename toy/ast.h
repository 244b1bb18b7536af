/* The tree of a toy program. The parser builds it, and the checker completes it in place. The
 * comments describe a checked tree, in which every name is resolved and nothing is implicit.
 *
 * Names end in a zero byte. Offsets count bytes from the start of the source. */
#ifndef EHC_TOY_AST_H
#define EHC_TOY_AST_H

#include "support/text.h"
#include "support/vector.h"

/* How deep statements, expressions and types may each nest, as written. Every operator of a chain,
 * every `else if` and every base counts as a level, so a walk of the tree may recurse. */
enum { NESTING_LIMIT = 200 };

typedef struct Type Type;
typedef struct Variable Variable;
typedef struct Function Function;
typedef struct Expression Expression;
typedef struct Statement Statement;

typedef VECTOR(Type *) TypeList;
typedef VECTOR(Variable *) VariableList;
typedef VECTOR(Function *) FunctionList;
typedef VECTOR(Expression *) ExpressionList;
typedef VECTOR(Statement *) StatementList;

/* ---- Types ---- */

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_LONG,
    TYPE_DOUBLE,
    TYPE_STRING,
    TYPE_POINTER, /* `null` by itself is a pointer to void */
    TYPE_ARRAY,
    TYPE_STRUCT,
} TypeKind;

typedef struct {
    const char *name;
    Type *type;
    uint32_t offset; /* in the source */
} Field;

/* Equal types are the same object. A reference is not a type but a kind of variable. */
struct Type {
    TypeKind kind;
    uint32_t index;         /* in Program.types, for side tables */
    Type *element;          /* of a pointer or an array */
    uint32_t length;        /* of an array; at least 1 */
    bool needs_destruction; /* it, its base, a field or its element has a destructor */

    /* Structs. */
    const char *name;
    uint32_t offset;
    Type *base;           /* may be null */
    VECTOR(Field) fields; /* its own; there may be none */
    Function *destructor; /* as written, so without those of fields and base; may be null */
};

static inline bool is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

/* ---- Variables and functions ---- */

typedef enum {
    VARIABLE_LOCAL,
    VARIABLE_PARAMETER,
    VARIABLE_CAUGHT,
    VARIABLE_GLOBAL,
} VariableKind;

struct Variable {
    VariableKind kind;
    const char *name; /* null for a parameter or a catch that gives none */
    uint32_t offset;
    uint32_t index;    /* in Function.variables or Program.globals */
    Type *type;        /* of a reference, the type it refers to */
    bool is_reference; /* it holds a pointer to `type` */
    bool is_extern;

    /* Null means zero. A reference's is a pointer. A global's is made of nothing but
     * EXPRESSION_INTEGER, _DOUBLE, _STRING, _NULL and _AGGREGATE. */
    Expression *initialiser;
};

struct Function {
    const char *name; /* a destructor has its struct's */
    uint32_t offset;
    uint32_t index; /* in Program.functions */
    Type *result;   /* never a struct or an array */
    VariableList parameters;
    VariableList variables; /* the parameters, then every local and caught variable */
    Statement *body;        /* a block; null if extern */
    Type *owner;            /* the struct of a destructor, whose one parameter is `this` */
    bool is_extern, is_variadic, is_noexcept;
    bool uses_try, uses_seh;
    bool has_cleanups; /* some local or caught variable needs destruction */
};

static inline bool is_main(const Function *function)
{
    return !function->owner && strcmp(function->name, "main") == 0;
}

/* ---- Expressions ---- */

typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_XOR,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
} Operator;

static inline bool is_comparison(Operator operation)
{
    return operation >= OPERATOR_EQUAL;
}

typedef enum {
    /* Places, which stand for an address. An expression of struct or array type is a place or an
     * EXPRESSION_AGGREGATE, and using such a place as a value copies its bytes. */
    EXPRESSION_VARIABLE,    /* `variable`; that of a reference has pointer type */
    EXPRESSION_DEREFERENCE, /* *left */
    EXPRESSION_INDEX,       /* left[right]: a pointer, and an int or a long */
    EXPRESSION_FIELD,       /* own field number `field` of the place `left` */
    EXPRESSION_BASE,        /* the direct base of the place `left`, at the same address */

    /* Values. */
    EXPRESSION_INTEGER, /* `integer`, as a bool, an int or a long */
    EXPRESSION_DOUBLE,  /* `real` */
    EXPRESSION_STRING,  /* `text`, without the final zero byte */
    EXPRESSION_NULL,
    EXPRESSION_LOAD,    /* the scalar in the place `left` */
    EXPRESSION_ADDRESS, /* of the place `left` */
    EXPRESSION_DECAY,   /* the address of the first element of the place `left` */
    EXPRESSION_UPCAST,  /* the pointer `left` as one to a base, or to void; the same address */
    EXPRESSION_CONVERT, /* `left` from one of bool, int, long and double to another */
    EXPRESSION_NEGATE,
    EXPRESSION_NOT,
    EXPRESSION_COMPLEMENT,
    EXPRESSION_BINARY, /* left `operation` right, both of one type, even in a shift */
    EXPRESSION_LOGICAL_AND,
    EXPRESSION_LOGICAL_OR,
    EXPRESSION_CONDITIONAL, /* condition ? left : right, of scalars */
    EXPRESSION_CALL, /* function(items): a pointer for a reference, and no bool among the `...` */

    /* `items` are an array's first elements, or a struct's base, if it has one, and then its first
     * own fields. The rest is zero. Stands only in an initialiser, an aggregate or a throw. */
    EXPRESSION_AGGREGATE,
    EXPRESSION_EXCEPTION_CODE,       /* an int */
    EXPRESSION_ABNORMAL_TERMINATION, /* a bool */

    /* The checker replaces these. */
    EXPRESSION_NAME,   /* `name` */
    EXPRESSION_MEMBER, /* left.name */
    EXPRESSION_ARROW,  /* left->name */
} ExpressionKind;

struct Expression {
    ExpressionKind kind;
    Operator operation;
    uint32_t offset;
    uint32_t height;     /* of the tree below it */
    bool is_bit_pattern; /* a long literal such as 0xC0000005, which may also serve as an int */
    Type *type;
    Expression *condition, *left, *right;
    ExpressionList items;
    const char *name;
    union {
        int64_t integer;
        double real;
        Text text;
        uint32_t field;
        Variable *variable;
        Function *function;
    };
};

static inline bool is_place(const Expression *expression)
{
    return expression->kind <= EXPRESSION_BASE;
}

/* ---- Statements ---- */

/* Every `body` and `otherwise` is a block, so declarations stand only in blocks and in `start`. */
typedef enum {
    STATEMENT_BLOCK,       /* statements */
    STATEMENT_DECLARATION, /* variable */
    STATEMENT_EXPRESSION,  /* value, which is a call */
    STATEMENT_ASSIGN,      /* target = value, of one type, which may be a struct */
    STATEMENT_UPDATE,      /* target operation= value, of one type; also ++ and -- */
    STATEMENT_IF,          /* value, body, and perhaps otherwise */
    STATEMENT_WHILE,       /* value, body */
    STATEMENT_DO,          /* body, value */
    STATEMENT_FOR,         /* body, and perhaps start, value and step; a scope of its own */
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,      /* perhaps value */
    STATEMENT_THROW,       /* value, or none to rethrow */
    STATEMENT_TRY,         /* body, catches */
    STATEMENT_TRY_EXCEPT,  /* body, the filter `value` as an int, and the handler `otherwise` */
    STATEMENT_TRY_FINALLY, /* body, and the __finally block `otherwise` */
    STATEMENT_LEAVE,
    STATEMENT_RAISE, /* value, an int */
    STATEMENT_PRINT, /* arguments: bools, ints, longs, doubles and strings */
} StatementKind;

typedef struct {
    uint32_t offset;
    Variable *variable; /* null in catch (...) */
    Statement *body;
} Catch;

struct Statement {
    StatementKind kind;
    Operator operation;
    uint32_t offset;
    uint32_t end_offset; /* of a block's closing brace */
    Variable *variable;
    Expression *target, *value;
    Statement *body, *otherwise, *start, *step;
    StatementList statements;
    ExpressionList arguments;
    VECTOR(Catch) catches;
};

/* Only `main` and void functions can reach the end of their bodies. */
typedef struct {
    TypeList types; /* all of them; the first six are void to string, in the order of TypeKind */
    VariableList globals;
    FunctionList functions; /* with the destructors; each name is there once */
    bool uses_seh;
} Program;

#endif
