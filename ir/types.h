/* Types and call signatures. A module interns both, so equal ones have equal numbers. */
#ifndef EHC_IR_TYPES_H
#define EHC_IR_TYPES_H

#include "support/context.h"
#include "support/names.h"

typedef struct ehc_module Module;

/* The number of an integer type is its width. Structs and arrays follow the built-in types. */
typedef enum {
    TYPE_VOID = 0,
    TYPE_I1 = 1,
    TYPE_I8 = 8,
    TYPE_I16 = 16,
    TYPE_I32 = 32,
    TYPE_I64 = 64,
    TYPE_I128 = 128,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_POINTER,
    TYPE_TOKEN,
    TYPE_FIRST_AGGREGATE,
    TYPE_LIMIT = INT32_MAX
} TypeId;

enum { MAX_TYPE_SIZE = INT32_MAX, MAX_TYPE_DEPTH = 256 };

typedef enum {
    SHAPE_SCALAR,
    SHAPE_ARRAY,
    SHAPE_STRUCT,
    SHAPE_PACKED_STRUCT,
    SHAPE_OPAQUE
} TypeShape;

typedef struct {
    TypeId type;
    uint32_t offset;
} Field;

typedef struct {
    TypeShape shape;
    uint32_t size; /* with padding: the distance between array elements */
    uint32_t alignment;
    uint32_t depth;      /* 0 for a scalar; at most MAX_TYPE_DEPTH, which bounds all recursion */
    uint32_t count;      /* of elements or fields */
    TypeId element;      /* of an array */
    const Field *fields; /* of a struct */
    Name name;           /* of a struct that has one; it then differs from all other types */
} Type;

static inline bool is_integer_type(TypeId type)
{
    return type >= TYPE_I1 && type <= TYPE_I128;
}

static inline bool is_float_type(TypeId type)
{
    return type == TYPE_FLOAT || type == TYPE_DOUBLE;
}

static inline bool is_aggregate_type(TypeId type)
{
    return type >= TYPE_FIRST_AGGREGATE;
}

/* These fail, at `location`, on a type that is too large or deep or has a part with no size. */
TypeId ehc_array_type(Module *module, Location location, TypeId element, uint64_t count);
TypeId ehc_struct_type(Module *module, Location location, TypeShape shape, Name name,
                       const TypeId *fields, uint32_t count);

void ehc_add_scalar_types(Module *module);
bool ehc_is_sized(const Module *module, TypeId type);

/* A field of a struct or an element of an array. */
Field ehc_member(const Module *module, TypeId aggregate, uint32_t index);

typedef enum {
    CONVENTION_C,
    CONVENTION_FAST, /* fastcc: free for ehc to choose, as only one module uses it */
    CONVENTION_STDCALL,
    CONVENTION_FASTCALL,
    CONVENTION_THISCALL,
    CONVENTION_VECTORCALL,
    CONVENTION_COUNT
} Convention;

typedef enum {
    PASS_PLAIN,
    PASS_ZEROEXT,
    PASS_SIGNEXT,
    PASS_SRET,     /* points to where the result goes */
    PASS_BYVAL,    /* the callee gets a copy of what it points to */
    PASS_INALLOCA, /* points to the arguments, already built on top of the stack */
    PASSING_COUNT
} Passing;

typedef struct {
    TypeId type;
    Passing passing;
    TypeId pointee;       /* for sret, byval and inalloca */
    uint16_t alignment;   /* of a byval copy; 0 for the pointee's own */
    uint16_t in_register; /* `inreg`, 0 or 1; as wide as this so that the struct has no padding */
} Parameter;

/* How to call. That of a variadic call also describes the arguments after the fixed ones. */
typedef struct {
    Parameter result;
    Convention convention;
    bool is_variadic;
    uint32_t fixed_count, count;
    const Parameter *parameters;
} Signature;

typedef enum { NO_SIGNATURE, SIGNATURE_LIMIT = INT32_MAX } SignatureId;

/* Copies the signature and its parameters if they are new. */
SignatureId ehc_intern_signature(Module *module, const Signature *signature);

/* A C signature with no attributes. */
SignatureId ehc_plain_signature(Module *module, TypeId result, const TypeId *parameters,
                                uint32_t count);

extern const char *const ehc_convention_spellings[CONVENTION_COUNT];
extern const char *const ehc_passing_spellings[PASSING_COUNT];

#endif
