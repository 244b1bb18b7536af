/* WebAssembly instructions: the one list that both the binary and the text format expand. */
#ifndef EHC_CODEGEN_WASM_CODE_H
#define EHC_CODEGEN_WASM_CODE_H

#include "support/vector.h"

typedef enum { WASM_I32, WASM_I64, WASM_F32, WASM_F64, WASM_VOID } WasmType;

/* What an instruction's operand means. */
typedef enum {
    TAKES_NOTHING,
    TAKES_RESULT,    /* it opens a scope: the operand is its label, and its type is the scope's */
    TAKES_LABEL,     /* a label, until ehc_wasm_number_depths makes it a depth */
    TAKES_INDEX,     /* of a local, a global or the tag; for br_table, the number of cases */
    TAKES_ROUTINE,   /* a RoutineId */
    TAKES_SIGNATURE, /* an index into the program's signatures */
    TAKES_BITS,      /* of a constant */
    TAKES_OFFSET,    /* from an address */
    TAKES_MEMORY,
    TAKES_MEMORIES
} WasmImmediate;

/* The codes are those for i32, i64, f32 and f64. An instruction with no type has one code.
 * CASE is one label of the br_table before it. The two RANGE marks are never written: they
 * enclose code that may throw, and the first names the landing at which it must arrive. */
/* clang-format off */
#define EHC_WASM_OPERATIONS(X) \
    X(UNREACHABLE,   "unreachable",     NOTHING,   0x00) \
    X(BLOCK,         "block",           RESULT,    0x02) \
    X(LOOP,          "loop",            RESULT,    0x03) \
    X(TRY,           "try",             RESULT,    0x06) \
    X(CATCH,         "catch",           INDEX,     0x07) \
    X(THROW,         "throw",           INDEX,     0x08) \
    X(RETHROW,       "rethrow",         LABEL,     0x09) \
    X(END,           "end",             NOTHING,   0x0B) \
    X(BR,            "br",              LABEL,     0x0C) \
    X(BR_IF,         "br_if",           LABEL,     0x0D) \
    X(BR_TABLE,      "br_table",        INDEX,     0x0E) \
    X(CASE,          "",                LABEL,     0) \
    X(RANGE,         "",                NOTHING,   0) \
    X(RANGE_END,     "",                NOTHING,   0) \
    X(RETURN,        "return",          NOTHING,   0x0F) \
    X(CALL,          "call",            ROUTINE,   0x10) \
    X(CALL_INDIRECT, "call_indirect",   SIGNATURE, 0x11) \
    X(DELEGATE,      "delegate",        LABEL,     0x18) \
    X(CATCH_ALL,     "catch_all",       NOTHING,   0x19) \
    X(SELECT,        "select",          NOTHING,   0x1B) \
    X(LOCAL_GET,     "local.get",       INDEX,     0x20) \
    X(LOCAL_SET,     "local.set",       INDEX,     0x21) \
    X(GLOBAL_GET,    "global.get",      INDEX,     0x23) \
    X(GLOBAL_SET,    "global.set",      INDEX,     0x24) \
    X(MEMORY_COPY,   "memory.copy",     MEMORIES,  0xFC0A) \
    X(MEMORY_FILL,   "memory.fill",     MEMORY,    0xFC0B) \
    X(LOAD,          "load",            OFFSET,    0x28, 0x29, 0x2A, 0x2B) \
    X(LOAD8,         "load8_u",         OFFSET,    0x2D, 0x31) \
    X(LOAD16,        "load16_u",        OFFSET,    0x2F, 0x33) \
    X(STORE,         "store",           OFFSET,    0x36, 0x37, 0x38, 0x39) \
    X(STORE8,        "store8",          OFFSET,    0x3A, 0x3C) \
    X(STORE16,       "store16",         OFFSET,    0x3B, 0x3D) \
    X(CONST,         "const",           BITS,      0x41, 0x42, 0x43, 0x44) \
    X(EQZ,           "eqz",             NOTHING,   0x45, 0x50) \
    X(EQ,            "eq",              NOTHING,   0x46, 0x51, 0x5B, 0x61) \
    X(NE,            "ne",              NOTHING,   0x47, 0x52, 0x5C, 0x62) \
    X(LT_S,          "lt_s",            NOTHING,   0x48, 0x53) \
    X(LT_U,          "lt_u",            NOTHING,   0x49, 0x54) \
    X(GT_S,          "gt_s",            NOTHING,   0x4A, 0x55) \
    X(GT_U,          "gt_u",            NOTHING,   0x4B, 0x56) \
    X(LE_S,          "le_s",            NOTHING,   0x4C, 0x57) \
    X(LE_U,          "le_u",            NOTHING,   0x4D, 0x58) \
    X(GE_S,          "ge_s",            NOTHING,   0x4E, 0x59) \
    X(GE_U,          "ge_u",            NOTHING,   0x4F, 0x5A) \
    X(LT,            "lt",              NOTHING,   0,    0,    0x5D, 0x63) \
    X(GT,            "gt",              NOTHING,   0,    0,    0x5E, 0x64) \
    X(CLZ,           "clz",             NOTHING,   0x67, 0x79) \
    X(CTZ,           "ctz",             NOTHING,   0x68, 0x7A) \
    X(ADD,           "add",             NOTHING,   0x6A, 0x7C, 0x92, 0xA0) \
    X(SUB,           "sub",             NOTHING,   0x6B, 0x7D, 0x93, 0xA1) \
    X(MUL,           "mul",             NOTHING,   0x6C, 0x7E, 0x94, 0xA2) \
    X(DIV,           "div",             NOTHING,   0,    0,    0x95, 0xA3) \
    X(DIV_S,         "div_s",           NOTHING,   0x6D, 0x7F) \
    X(DIV_U,         "div_u",           NOTHING,   0x6E, 0x80) \
    X(REM_S,         "rem_s",           NOTHING,   0x6F, 0x81) \
    X(REM_U,         "rem_u",           NOTHING,   0x70, 0x82) \
    X(AND,           "and",             NOTHING,   0x71, 0x83) \
    X(OR,            "or",              NOTHING,   0x72, 0x84) \
    X(XOR,           "xor",             NOTHING,   0x73, 0x85) \
    X(SHL,           "shl",             NOTHING,   0x74, 0x86) \
    X(SHR_S,         "shr_s",           NOTHING,   0x75, 0x87) \
    X(SHR_U,         "shr_u",           NOTHING,   0x76, 0x88) \
    X(ROTL,          "rotl",            NOTHING,   0x77, 0x89) \
    X(ROTR,          "rotr",            NOTHING,   0x78, 0x8A) \
    X(ABS,           "abs",             NOTHING,   0,    0,    0x8B, 0x99) \
    X(NEG,           "neg",             NOTHING,   0,    0,    0x8C, 0x9A) \
    X(SQRT,          "sqrt",            NOTHING,   0,    0,    0x91, 0x9F) \
    X(WRAP,          "wrap_i64",        NOTHING,   0xA7) \
    X(EXTEND_S,      "extend_i32_s",    NOTHING,   0,    0xAC) \
    X(EXTEND_U,      "extend_i32_u",    NOTHING,   0,    0xAD) \
    X(CONVERT_S,     "convert_i64_s",   NOTHING,   0,    0,    0xB4, 0xB9) \
    X(CONVERT_U,     "convert_i64_u",   NOTHING,   0,    0,    0xB5, 0xBA) \
    X(DEMOTE,        "demote_f64",      NOTHING,   0,    0,    0xB6) \
    X(PROMOTE,       "promote_f32",     NOTHING,   0,    0,    0,    0xBB) \
    X(TRUNCATE_S,    "trunc_sat_f64_s", NOTHING,   0xFC02, 0xFC06) \
    X(TRUNCATE_U,    "trunc_sat_f64_u", NOTHING,   0xFC03, 0xFC07) \
    X(FROM_F32,      "reinterpret_f32", NOTHING,   0xBC) \
    X(FROM_F64,      "reinterpret_f64", NOTHING,   0,    0xBD) \
    X(FROM_I32,      "reinterpret_i32", NOTHING,   0,    0,    0xBE) \
    X(FROM_I64,      "reinterpret_i64", NOTHING,   0,    0,    0,    0xBF)

#define AS_WASM_OPERATION(id, ...) W_##id,
typedef enum { EHC_WASM_OPERATIONS(AS_WASM_OPERATION) WASM_OPERATION_COUNT } WasmOperation;
/* clang-format on */

typedef struct {
    const char *name;
    WasmImmediate immediate;
    uint16_t codes[WASM_VOID];
} WasmOperationInfo;

extern const WasmOperationInfo ehc_wasm_operations[WASM_OPERATION_COUNT];

typedef struct {
    WasmOperation operation;
    WasmType type;
    uint64_t operand;
} WasmInstruction;

typedef VECTOR(WasmInstruction) WasmCode;

enum { EXCEPTION_TAG = 0, STACK_POINTER = 0 }; /* the first tag, and the first global */

static inline void append(Arena *arena, WasmCode *code, WasmOperation operation, uint64_t operand)
{
    PUSH(arena, code, (WasmInstruction){operation, WASM_VOID, operand});
}

static inline bool opens_scope(WasmOperation operation)
{
    return ehc_wasm_operations[operation].immediate == TAKES_RESULT;
}

static inline bool closes_scope(WasmOperation operation)
{
    return operation == W_END || operation == W_DELEGATE;
}

static inline bool starts_handler(WasmOperation operation)
{
    return operation == W_CATCH || operation == W_CATCH_ALL;
}

static inline bool is_branch(WasmOperation operation)
{
    return operation == W_BR || operation == W_BR_IF || operation == W_CASE;
}

#endif
