/* The one list of opcodes. The enum, parser, printer and verifier all expand it.
 *
 * Beside each entry are its operands and, after a bar, the blocks it names. An unwind label is
 * always the last block, and is left out for "unwind to caller". */
#ifndef EHC_IR_OPCODES_H
#define EHC_IR_OPCODES_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    IS_CONSTANT = 1 << 0, /* belongs to no block */
    IS_INTEGER_BINARY = 1 << 1,
    IS_FLOAT_BINARY = 1 << 2,
    IS_COMMUTATIVE = 1 << 3,
    IS_CAST = 1 << 4,
    IS_PAD = 1 << 5, /* first in its block, after the phis; entered only by unwinding */
    IS_TERMINATOR = 1 << 6,
    HAS_EFFECT = 1 << 7, /* must stay even if its value is unused */
} OpcodeTrait;

/* clang-format off */
#define EHC_OPCODES(X) \
    X(NONE,          "none",           IS_CONSTANT) /* the token `none` */ \
    X(INTEGER,       "<integer>",      IS_CONSTANT) /* .bits; of pointer type too, such as null */ \
    X(WIDE_INTEGER,  "<wide integer>", IS_CONSTANT) /* .words; one that .bits cannot hold */ \
    X(FLOAT,         "<float>",        IS_CONSTANT) /* .bits, as stored in memory */ \
    X(ADDRESS,       "<address>",      IS_CONSTANT) /* .address; a pointer or an integer as wide */ \
    X(AGGREGATE,     "<aggregate>",    IS_CONSTANT) /* one constant per member; none if all zero */ \
    X(UNDEF,         "undef",          IS_CONSTANT) \
    X(ARGUMENT,      "<argument>",     0)           /* belongs to no block */ \
    /* left, right */ \
    X(ADD,           "add",            IS_INTEGER_BINARY | IS_COMMUTATIVE) \
    X(SUB,           "sub",            IS_INTEGER_BINARY) \
    X(MUL,           "mul",            IS_INTEGER_BINARY | IS_COMMUTATIVE) \
    X(UDIV,          "udiv",           IS_INTEGER_BINARY) \
    X(SDIV,          "sdiv",           IS_INTEGER_BINARY) \
    X(UREM,          "urem",           IS_INTEGER_BINARY) \
    X(SREM,          "srem",           IS_INTEGER_BINARY) \
    X(AND,           "and",            IS_INTEGER_BINARY | IS_COMMUTATIVE) \
    X(OR,            "or",             IS_INTEGER_BINARY | IS_COMMUTATIVE) \
    X(XOR,           "xor",            IS_INTEGER_BINARY | IS_COMMUTATIVE) \
    X(SHL,           "shl",            IS_INTEGER_BINARY) \
    X(LSHR,          "lshr",           IS_INTEGER_BINARY) \
    X(ASHR,          "ashr",           IS_INTEGER_BINARY) \
    X(FADD,          "fadd",           IS_FLOAT_BINARY | IS_COMMUTATIVE) \
    X(FSUB,          "fsub",           IS_FLOAT_BINARY) \
    X(FMUL,          "fmul",           IS_FLOAT_BINARY | IS_COMMUTATIVE) \
    X(FDIV,          "fdiv",           IS_FLOAT_BINARY) \
    X(FREM,          "frem",           IS_FLOAT_BINARY) \
    X(ICMP,          "icmp",           0)           /* .variant is an IntegerPredicate */ \
    X(FCMP,          "fcmp",           0)           /* .variant is a FloatPredicate */ \
    /* value */ \
    X(FNEG,          "fneg",           0) \
    X(FREEZE,        "freeze",         0) \
    X(TRUNC,         "trunc",          IS_CAST) \
    X(ZEXT,          "zext",           IS_CAST) \
    X(SEXT,          "sext",           IS_CAST) \
    X(FPTRUNC,       "fptrunc",        IS_CAST) \
    X(FPEXT,         "fpext",          IS_CAST) \
    X(FPTOUI,        "fptoui",         IS_CAST) \
    X(FPTOSI,        "fptosi",         IS_CAST) \
    X(UITOFP,        "uitofp",         IS_CAST) \
    X(SITOFP,        "sitofp",         IS_CAST) \
    X(PTRTOINT,      "ptrtoint",       IS_CAST) \
    X(INTTOPTR,      "inttoptr",       IS_CAST) \
    X(BITCAST,       "bitcast",        IS_CAST)     /* among integers, floats and vectors */ \
    \
    X(SELECT,        "select",         0)           /* condition, if true, if false */ \
    X(PHI,           "phi",            0)           /* values | the block of each, one per edge */ \
    X(EXTRACTVALUE,  "extractvalue",   0)           /* aggregate; .field */ \
    X(INSERTVALUE,   "insertvalue",    0)           /* aggregate, value; .field */ \
    X(EXTRACTELEMENT, "extractelement", 0)          /* vector, index */ \
    X(INSERTELEMENT, "insertelement",  0)           /* vector, value, index */ \
    X(SHUFFLEVECTOR, "shufflevector",  0)           /* left, right, constant indices into both */ \
    X(ALLOCA,        "alloca",         0)           /* count; .allocated */ \
    X(PTRADD,        "getelementptr",  0)           /* pointer, bytes (as wide as a pointer) */ \
    X(LOAD,          "load",           0)           /* pointer; .variant is an Ordering */ \
    X(STORE,         "store",          HAS_EFFECT)  /* value, pointer; .variant likewise */ \
    X(ATOMICRMW,     "atomicrmw",      HAS_EFFECT)  /* pointer, value; .variant is an AtomicOperation */ \
    X(CMPXCHG,       "cmpxchg",        HAS_EFFECT)  /* pointer, expected, new; gives { old, i1 } */ \
    X(FENCE,         "fence",          HAS_EFFECT)  /* .variant is an Ordering */ \
    X(CALL,          "call",           HAS_EFFECT)  /* see CallOperand; .signature */ \
    \
    X(RET,           "ret",            IS_TERMINATOR) /* value, if any */ \
    X(JUMP,          "br",             IS_TERMINATOR) /* | target */ \
    X(BRANCH,        "br",             IS_TERMINATOR) /* condition | if true, if false */ \
    X(SWITCH,        "switch",         IS_TERMINATOR) /* value, cases | default, one per case */ \
    X(INDIRECTBR,    "indirectbr",     IS_TERMINATOR) /* address | possible targets */ \
    X(UNREACHABLE,   "unreachable",    IS_TERMINATOR) \
    X(INVOKE,        "invoke",         IS_TERMINATOR) /* as a call | normal, unwind */ \
    \
    X(CATCHSWITCH,   "catchswitch",    IS_PAD | IS_TERMINATOR) /* parent | handlers, unwind */ \
    X(CATCHPAD,      "catchpad",       IS_PAD)        /* catchswitch, arguments */ \
    X(CLEANUPPAD,    "cleanuppad",     IS_PAD)        /* parent, arguments */ \
    X(CATCHRET,      "catchret",       IS_TERMINATOR) /* catchpad | continuation */ \
    X(CLEANUPRET,    "cleanupret",     IS_TERMINATOR) /* cleanuppad | unwind */ \
    \
    /* End-pad form. It shares cleanuppad, catchret and cleanupret, and no pad names a parent. */ \
    X(CATCHTEST,     "catchpad",       IS_PAD | IS_TERMINATOR) /* none, arguments | body, unwind */ \
    X(CATCHENDPAD,   "catchendpad",    IS_PAD | IS_TERMINATOR) /* | unwind */ \
    X(CLEANUPENDPAD, "cleanupendpad",  IS_PAD | IS_TERMINATOR) /* cleanuppad | unwind */ \
    X(TERMINATEPAD,  "terminatepad",   IS_PAD | IS_TERMINATOR) /* none, callee, arguments | unwind */ \
    \
    /* Landing-pad form. */ \
    X(LANDINGPAD,    "landingpad",     IS_PAD)        /* clauses: a pointer catches, an array filters */ \
    X(RESUME,        "resume",         IS_TERMINATOR) /* what a landingpad gave */

/* Equality, then each order in its unsigned and its signed form. */
#define EHC_INTEGER_PREDICATES(X) \
    X(EQ, "eq") X(NE, "ne") \
    X(ULT, "ult") X(UGE, "uge") X(UGT, "ugt") X(ULE, "ule") \
    X(SLT, "slt") X(SGE, "sge") X(SGT, "sgt") X(SLE, "sle")

/* In this order each is a set of outcomes: 1 equal, 2 greater, 4 less, 8 unordered. */
#define EHC_FLOAT_PREDICATES(X) \
    X(FALSE, "false") X(OEQ, "oeq") X(OGT, "ogt") X(OGE, "oge") \
    X(OLT, "olt") X(OLE, "ole") X(ONE, "one") X(ORD, "ord") \
    X(UNO, "uno") X(UEQ, "ueq") X(UGT, "ugt") X(UGE, "uge") \
    X(ULT, "ult") X(ULE, "ule") X(UNE, "une") X(TRUE, "true")

#define EHC_ORDERINGS(X) \
    X(NOT_ATOMIC, "") X(UNORDERED, "unordered") X(MONOTONIC, "monotonic") X(ACQUIRE, "acquire") \
    X(RELEASE, "release") X(ACQ_REL, "acq_rel") X(SEQ_CST, "seq_cst")

/* Those from FADD on work on floats. */
#define EHC_ATOMIC_OPERATIONS(X) \
    X(XCHG, "xchg") X(ADD, "add") X(SUB, "sub") X(AND, "and") X(NAND, "nand") X(OR, "or") \
    X(XOR, "xor") X(MAX, "max") X(MIN, "min") X(UMAX, "umax") X(UMIN, "umin") \
    X(UINC_WRAP, "uinc_wrap") X(UDEC_WRAP, "udec_wrap") X(USUB_COND, "usub_cond") \
    X(USUB_SAT, "usub_sat") X(FADD, "fadd") X(FSUB, "fsub") X(FMAX, "fmax") X(FMIN, "fmin") \
    X(FMAXIMUM, "fmaximum") X(FMINIMUM, "fminimum")

#define AS_ATOMIC_OPERATION(id, spelling) ATOMIC_##id,
#define AS_OPCODE(id, spelling, traits) OP_##id,
#define AS_INTEGER_PREDICATE(id, spelling) ICMP_##id,
#define AS_FLOAT_PREDICATE(id, spelling) FCMP_##id,
#define AS_ORDERING(id, spelling) ORDER_##id,
typedef enum { EHC_OPCODES(AS_OPCODE) OPCODE_COUNT } Opcode;
typedef enum { EHC_INTEGER_PREDICATES(AS_INTEGER_PREDICATE) ICMP_COUNT } IntegerPredicate;
typedef enum { EHC_FLOAT_PREDICATES(AS_FLOAT_PREDICATE) FCMP_COUNT } FloatPredicate;
typedef enum { EHC_ORDERINGS(AS_ORDERING) ORDERING_COUNT } Ordering;
typedef enum { EHC_ATOMIC_OPERATIONS(AS_ATOMIC_OPERATION) ATOMIC_OPERATION_COUNT } AtomicOperation;
/* clang-format on */

/* The operands of a call or an invoke. */
typedef enum {
    CALL_CALLEE,
    CALL_FUNCLET, /* the pad in its "funclet" bundle, or NO_VALUE */
    CALL_ARGUMENTS
} CallOperand;

/* The operands of a catchpad. SEH has only the first two. */
typedef enum {
    CATCH_SWITCH,
    CATCH_SELECTOR, /* type descriptor or filter; null takes everything */
    CATCH_ADJECTIVES,
    CATCH_OBJECT
} CatchOperand;

extern const char *const ehc_opcode_spellings[OPCODE_COUNT];
extern const uint16_t ehc_opcode_traits[OPCODE_COUNT];
extern const char *const ehc_integer_predicate_spellings[ICMP_COUNT];
extern const char *const ehc_float_predicate_spellings[FCMP_COUNT];
extern const char *const ehc_ordering_spellings[ORDERING_COUNT];
extern const char *const ehc_atomic_operation_spellings[ATOMIC_OPERATION_COUNT];

static inline bool opcode_has(Opcode opcode, unsigned traits)
{
    return (ehc_opcode_traits[opcode] & traits) != 0;
}

static inline bool is_signed_predicate(IntegerPredicate predicate)
{
    return predicate >= ICMP_SLT;
}

/* The predicate that gives the same answer with the operands exchanged. */
IntegerPredicate ehc_swap_predicate(IntegerPredicate predicate);

#endif
