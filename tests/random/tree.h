/* A random program as a tree, which says what the program does and leaves the spelling to a
 * printer.
 *
 * Every such program has one right output. Integers wrap; divisors, shift counts and indices are
 * forced into range by the tree itself; no double exceeds 2^20; and a call is only ever the whole
 * of a value, so the order of evaluation cannot matter. */
#ifndef EHC_TESTS_RANDOM_TREE_H
#define EHC_TESTS_RANDOM_TREE_H

#include "support/arena.h"

/* What a program may use beyond int, if, calls, throw and try. */
#define FEATURES(X)                       \
    X(INT64, "int64")                     \
    X(DOUBLE, "double")                   \
    X(DIVISION, "division")               \
    X(SHIFTS, "shifts")                   \
    X(UNSIGNED, "unsigned")               \
    X(NARROW, "narrow")                   \
    X(LOOPS, "loops")                     \
    X(SWITCH, "switch")                   \
    X(JUMPS, "jumps")                     \
    X(GOTO, "goto")                       \
    X(DESTRUCTORS, "destructors")         \
    X(POINTERS, "pointers")               \
    X(STRUCTS, "structs")                 \
    X(COPIES, "copies")                   \
    X(TRY_IN_CATCH, "try-in-catch")       \
    X(RETHROW, "rethrow")                 \
    X(ARRAYS, "arrays")                   \
    X(ALIGNED, "aligned")                 \
    X(ALLOCA, "alloca")                   \
    X(ALLOCA_IN_CATCH, "alloca-in-catch") \
    X(VARIABLE_LENGTH, "variable-length") \
    X(MANY_VALUES, "many-values")

#define AS_ENUM(id, name) FEATURE_##id,
typedef enum { FEATURES(AS_ENUM) FEATURE_COUNT } Feature;
#undef AS_ENUM

typedef uint32_t FeatureMask;
enum { ALL_FEATURES = (1 << FEATURE_COUNT) - 1 };

typedef enum {
    TYPE_INT,
    TYPE_INT64,
    TYPE_DOUBLE,
    /* The rest are only thrown and caught. Each struct holds one int. */
    TYPE_BASE,
    TYPE_DERIVED,
    TYPE_COUNTED, /* derives from Base too, and has a copy constructor and a destructor */
    TYPE_ANY,
} Type;

typedef enum {
    STORAGE_LOCAL,
    STORAGE_READ_ONLY,
    STORAGE_CAUGHT,
    STORAGE_CAUGHT_FIELD,
    /* Arrays of int. */
    STORAGE_ARRAY,
    STORAGE_ALLOCA,
    STORAGE_VARIABLE_LENGTH,
} Storage;

typedef struct Expression Expression;
typedef struct Function Function;
typedef struct Statement Statement;
typedef struct Variable Variable;

struct Variable {
    uint32_t number;
    Type type;
    Storage storage;
    const Expression *length; /* of an array */
    uint32_t alignment;       /* likewise */
    const Variable *outer;    /* the one declared before it that is still in scope */
};

typedef enum {
    OP_CONSTANT,
    OP_VARIABLE,
    OP_ELEMENT,
    OP_DIGEST, /* a hash of a whole array, and of whether it is aligned */
    OP_CALL,
    OP_SELECT,
    OP_CONVERT,
    OP_BITS,   /* a double as a 64-bit integer */
    OP_NARROW, /* to `integer` bits and back */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_LESS,
    OP_AT_LEAST,
    OP_GREATER,
    OP_AT_MOST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_BOTH,
    OP_EITHER,
} Operator;

enum { MOST_PARAMETERS = 10 };

struct Expression {
    Operator op;
    Type type;
    bool is_unsigned; /* how integer operands are read */
    int64_t integer;
    double real;
    const Variable *variable;
    const Function *callee;
    const Expression *operands[MOST_PARAMETERS];
};

typedef enum {
    STATEMENT_DECLARE, /* variable = value; an array is filled with numbers that follow from it */
    STATEMENT_ASSIGN,  /* place = value */
    STATEMENT_NOTE,    /* prints number and value */
    STATEMENT_GUARD,   /* an object whose destructor prints number and value */
    STATEMENT_WATCH,   /* an object whose destructor prints number and variable, and changes it */
    STATEMENT_IF,      /* value, body, otherwise */
    STATEMENT_FOR,     /* variable counts from 0 to below value */
    STATEMENT_DO,      /* likewise, tested after the body */
    STATEMENT_SWITCH,  /* value; the body is a list of cases */
    STATEMENT_CASE,    /* the default if it has no value; falls through */
    STATEMENT_TRY,     /* body; `otherwise` is a list of catches */
    STATEMENT_CATCH,   /* type, variable, body */
    STATEMENT_BLOCK,   /* a body with the label `number` after it */
    STATEMENT_THROW,   /* type, value */
    STATEMENT_RETHROW,
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
    STATEMENT_GOTO, /* to the label `number` */
} StatementKind;

struct Statement {
    StatementKind kind;
    uint32_t number;
    Type type;
    bool by_reference; /* of a catch */
    bool is_inline;    /* of a destructor */
    const Variable *variable;
    const Expression *place, *value;
    const Statement *body, *otherwise, *next;
};

struct Function {
    uint32_t number;
    Type result;
    uint32_t parameter_count;
    const Variable *parameters[MOST_PARAMETERS];
    bool is_exported, is_inline;
    uint32_t cost;   /* a bound on the statements that one call runs */
    uint32_t thrown; /* a bit for each type that it, or a function it calls, throws */
    const Statement *body;
};

enum { MOST_FUNCTIONS = 5 };

/* A function calls only those before it. The last takes no arguments, lets no exception out, and is
 * where the program starts. */
typedef struct {
    uint32_t seed;
    uint32_t function_count;
    Function functions[MOST_FUNCTIONS];
} Program;

static inline bool is_array(const Variable *variable)
{
    return variable->storage >= STORAGE_ARRAY;
}

const Program *generate_program(Arena *arena, uint32_t seed, FeatureMask features);

/* Prints one C++ file that runs the programs in turn. */
void print_cpp(const Program *const *programs, uint32_t count);

#endif
