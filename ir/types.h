/* Types and call signatures. A module interns both, so equal ones have equal numbers. */
#ifndef EHC_IR_TYPES_H
#define EHC_IR_TYPES_H

#include "support/context.h"
#include "support/floats.h"
#include "support/names.h"

typedef struct ehc_module Module;

/* The number of an integer type is its width. Vectors, arrays and structs, the *aggregates*, follow
 * the built-in types. */
typedef enum {
    TYPE_VOID = 0,
    TYPE_I1 = 1,
    TYPE_I8 = 8,
    TYPE_I16 = 16,
    TYPE_I32 = 32,
    TYPE_I64 = 64,
    TYPE_I128 = 128,
    TYPE_WIDEST_INTEGER = 1 << 16,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_POINTER,
    TYPE_TOKEN,
    TYPE_FIRST_AGGREGATE,
    TYPE_LIMIT = INT32_MAX
} TypeId;

enum { MAX_TYPE_SIZE = INT32_MAX, MAX_TYPE_DEPTH = 256, MAX_LANES = 1 << 16 };

typedef enum {
    SHAPE_SCALAR,
    SHAPE_VECTOR,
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
    uint32_t count;      /* of lanes, elements or fields */
    TypeId element;      /* of a vector or an array */
    const Field *fields; /* of a struct */
    bool holds_vector;   /* or is one */
    Name name;           /* of a struct that has one; it then differs from all other types */
} Type;

/* The alignments in which the data layouts of front ends differ. */
typedef struct {
    uint8_t of_i64, of_i128, of_double; /* wider integers follow i128 */
} Alignments;

#define USUAL_ALIGNMENTS ((Alignments){8, 16, 8})

static inline bool is_integer_type(TypeId type)
{
    return type >= TYPE_I1 && type <= TYPE_WIDEST_INTEGER;
}

/* 0 for any other type. */
static inline uint32_t integer_width(TypeId type)
{
    return is_integer_type(type) ? (uint32_t)type : 0;
}

static inline bool is_wider_than(TypeId type, uint32_t bits)
{
    return integer_width(type) > bits;
}

static inline bool fits_in_bits(TypeId type, uint32_t bits)
{
    return is_integer_type(type) && integer_width(type) <= bits;
}

static inline bool is_narrower_than(TypeId type, uint32_t bits)
{
    return is_integer_type(type) && integer_width(type) < bits;
}

/* A module's table of types leaves out the many integers that are wider than i128. */
static inline uint32_t place_of_type(TypeId type)
{
    return type <= TYPE_I128 ? (uint32_t)type : (uint32_t)type - (TYPE_WIDEST_INTEGER - TYPE_I128);
}

static inline TypeId type_in_place(uint32_t place)
{
    return (TypeId)(place <= TYPE_I128 ? place : place + (TYPE_WIDEST_INTEGER - TYPE_I128));
}

static inline bool is_float_type(TypeId type)
{
    return type == TYPE_FLOAT || type == TYPE_DOUBLE;
}

/* A float or a double, from its bits and back. */
static inline double real_of(TypeId type, uint64_t bits)
{
    return type == TYPE_FLOAT ? (double)float_of_bits((uint32_t)bits) : double_of_bits(bits);
}

static inline uint64_t bits_of_real(TypeId type, double real)
{
    return type == TYPE_FLOAT ? bits_of_float((float)real) : bits_of_double(real);
}

static inline bool is_aggregate_type(TypeId type)
{
    return type >= TYPE_FIRST_AGGREGATE;
}

/* These fail, at `location`, on a type that is too large or deep or has a part with no size. */
TypeId ehc_integer_type(Module *module, Location location, uint64_t width);
TypeId ehc_vector_type(Module *module, Location location, TypeId lane, uint64_t count);
TypeId ehc_array_type(Module *module, Location location, TypeId element, uint64_t count);
TypeId ehc_struct_type(Module *module, Location location, TypeShape shape, Name name,
                       const TypeId *fields, uint32_t count);

/* `lane` itself if `model` is no vector, else a vector of as many of them. */
TypeId ehc_type_shaped_like(Module *module, TypeId model, TypeId lane);

/* Starts the table of types afresh, so it comes before any other type is made. */
void ehc_lay_out_scalars(Module *module, Alignments alignments);
bool ehc_is_sized(const Module *module, TypeId type);

/* A field of a struct, an element of an array, or a lane. Lanes are packed bit by bit, so the
 * offset of one is right only if they are whole bytes. */
Field ehc_member(const Module *module, TypeId aggregate, uint32_t index);

typedef enum {
    CONVENTION_C,
    CONVENTION_FAST,
    CONVENTION_STDCALL,
    CONVENTION_FASTCALL,
    CONVENTION_THISCALL,
    CONVENTION_VECTORCALL,
    CONVENTION_TAIL, /* fastcc, but the callee pops, so a tail call may pass other arguments */
    CONVENTION_COLD, /* on x64 the callee keeps every register, and gets no home space */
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
    TypeId pointee;     /* for sret, byval and inalloca */
    uint16_t alignment; /* of a byval copy; 0 for the pointee's own */
    bool in_register;   /* `inreg` */
    bool in_memory;     /* "in-memory": a result goes through a hidden pointer, however small */
} Parameter;

/* How to call. That of a variadic call also describes the arguments after the fixed ones. */
typedef struct {
    Parameter result;
    Convention convention;
    bool is_variadic;
    bool avoids_xmm; /* as x86 code does that is compiled for a processor without SSE2 */
    uint32_t fixed_count, count;
    const Parameter *parameters;
} Signature;

static inline bool is_fast(const Signature *signature)
{
    return signature->convention == CONVENTION_FAST || signature->convention == CONVENTION_TAIL;
}

typedef enum { NO_SIGNATURE, SIGNATURE_LIMIT = INT32_MAX } SignatureId;

/* Copies the signature and its parameters if they are new. */
SignatureId ehc_intern_signature(Module *module, const Signature *signature);

/* A C signature with no attributes. */
SignatureId ehc_plain_signature(Module *module, TypeId result, const TypeId *parameters,
                                uint32_t count);

extern const char *const ehc_convention_spellings[CONVENTION_COUNT];
extern const char *const ehc_passing_spellings[PASSING_COUNT];

#endif
