/* A WebAssembly module in the making: its functions, its table and its memory.
 *
 * It is made of two IR modules, the user's and the exception runtime. A global gets its place when
 * it is first mentioned, so only what is used is taken from the runtime or asked of the host.
 *
 * Memory starts with the shadow stack, which grows down, so that overflowing it traps. The data
 * follows, and the rest is the host's. A function's address is its index in the table. */
#ifndef EHC_CODEGEN_WASM_PROGRAM_H
#define EHC_CODEGEN_WASM_PROGRAM_H

#include "codegen/wasm/flow.h"
#include "ir/function.h"
#include "support/buffer.h"

enum { SHADOW_STACK_SIZE = 8 << 20, STACK_ALIGNMENT = 16, WASM_PAGE_SIZE = 1 << 16 };

typedef enum { NO_ROUTINE, ROUTINE_LIMIT = INT32_MAX } RoutineId;

typedef struct {
    Module *module;
    GlobalId id;
} WasmSymbol;

typedef struct {
    WasmTypeList parameters;
    WasmType result;
} WasmSignature;

typedef struct {
    WasmSymbol symbol;
    Text name;
    uint32_t signature;
    bool is_import, is_export;
    bool is_wrapper;     /* exported in place of the routine whose name it has */
    uint32_t address;    /* 0 unless it is taken */
    uint32_t index;      /* among the functions, where imports come first */
    WasmTypeList locals; /* without the parameters */
    WasmCode code;
} Routine;

typedef struct {
    uint32_t address;
    Buffer bytes;
} Segment;

/* Where a variable's bytes are, while the addresses among them have yet to be filled in. */
typedef struct {
    WasmSymbol symbol;
    uint32_t segment, address;
} Unfilled;

typedef struct {
    Arena *arena;
    Module *module, *runtime;
    VECTOR(Routine) routines;         /* element 0 is unused */
    VECTOR(RoutineId) order;          /* by index, once all are known */
    VECTOR(RoutineId) table;          /* from address 1 */
    VECTOR(WasmSignature) signatures; /* the first is the tag's */
    NameTable signature_names;        /* a name is its signature's index, plus one */
    VECTOR(Segment) segments;
    VECTOR(Unfilled) unfilled;
    uint32_t data_end;
    uint32_t zeros, zeros_size; /* data that serves every constant aggregate of zeros */
    GlobalId first_helper;      /* the globals from this one on were added by passes */
    bool has_pads;              /* whether any function does */
    Map places;                 /* a symbol -> its routine or its address */
    Map escapes;                /* a function and the index of an escaped local -> a word of data */
} WasmProgram;

/* Fails on what a module may hold for Windows, but has no meaning in WebAssembly. */
void ehc_wasm_check_module(const Module *module);

WasmProgram ehc_wasm_start_program(Arena *arena, Module *module, Module *runtime);

/* These fail, at `location`, on what WebAssembly cannot hold. An aggregate goes by its address. */
WasmType ehc_wasm_type(const Module *module, TypeId type, Location location);
uint32_t ehc_wasm_signature(WasmProgram *program, const Module *module, const Signature *signature,
                            Location location);

WasmSymbol ehc_wasm_runtime_symbol(const WasmProgram *program, const char *name);
RoutineId ehc_wasm_routine(WasmProgram *program, WasmSymbol symbol);
uint32_t ehc_wasm_address(WasmProgram *program, Module *module, Address address);

/* Where the runtime keeps the innermost frame of a function with pads. */
uint32_t ehc_wasm_chain_address(WasmProgram *program);

/* Returns the address. `bytes` is null for zeros. */
uint32_t ehc_wasm_add_data(WasmProgram *program, const uint8_t *bytes, uint32_t size,
                           uint32_t alignment);

/* Fills in the addresses in the variables placed so far, which may mention more routines. */
void ehc_wasm_fill_variables(WasmProgram *program);
void ehc_wasm_wrap_exports(WasmProgram *program); /* exports.c; once all routines are known */
void ehc_wasm_number_routines(WasmProgram *program);

void ehc_wasm_write_binary(const WasmProgram *program, Buffer *out);
void ehc_wasm_write_text(const WasmProgram *program, Buffer *out);

static inline Routine *routine_at(const WasmProgram *program, RoutineId id)
{
    return &program->routines.items[id];
}

static inline uint32_t heap_base(const WasmProgram *program)
{
    return (uint32_t)align_up(program->data_end, STACK_ALIGNMENT);
}

static inline uint32_t page_count(const WasmProgram *program)
{
    return program->data_end / WASM_PAGE_SIZE + 1;
}

#endif
