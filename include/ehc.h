/* ehc: a compiler back end for Windows exception handling.
 *
 * Make a context, then parse a module or build one; verify it, run passes on it, print it, or
 * compile it. The library never prints and never exits. A function that fails reports one
 * diagnostic through the context's callback and returns false, null or a zero handle.
 *
 * After a failure the module is broken, and every later call on it does nothing. So a front end can
 * build a whole module without checking, and test only the result of ehc_module_verify.
 *
 * There is no global state. A context and its modules must be used by one thread at a time. */
#ifndef EHC_H
#define EHC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks what the shared library exports. */
#if defined(_WIN32) && defined(EHC_BUILDING_SHARED)
#define EHC_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define EHC_API __attribute__((visibility("default")))
#else
#define EHC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ehc_context ehc_context;
typedef struct ehc_module ehc_module;
typedef struct ehc_builder ehc_builder;

/* Handles. Types, signatures and globals belong to a module; blocks and values to a function. */
typedef struct {
    uint32_t index;
} ehc_type;
typedef struct {
    uint32_t index;
} ehc_signature;
typedef struct {
    uint32_t index;
} ehc_global; /* zero: none */
typedef struct {
    uint32_t index;
} ehc_block; /* zero: none, or "unwind to caller" */
typedef struct {
    uint32_t index;
} ehc_value; /* zero: none */

/* ---- Contexts and modules ---- */

typedef struct {
    const char *path;        /* null if the error concerns no file */
    uint32_t line, column;   /* from 1; 0 if it concerns no one place */
    const char *source_line; /* not terminated */
    size_t source_line_length;
    const char *message;
} ehc_diagnostic;

/* The diagnostic lasts only for the call. */
typedef void ehc_diagnostic_callback(void *user, const ehc_diagnostic *diagnostic);

EHC_API ehc_context *ehc_context_create(ehc_diagnostic_callback *callback, void *user);
EHC_API void ehc_context_destroy(ehc_context *context); /* after its modules */

/* The default is a parsed module's triple, and otherwise x64. */
typedef enum { EHC_TARGET_DEFAULT, EHC_TARGET_X64, EHC_TARGET_X86 } ehc_target;

EHC_API ehc_module *ehc_module_create(ehc_context *context, ehc_target target);

/* Reads IR text in UTF-8 or UTF-16, which is copied. `path` is only for diagnostics. */
EHC_API ehc_module *ehc_module_parse(ehc_context *context, ehc_target target, const char *path,
                                     const char *text, size_t length);
EHC_API void ehc_module_destroy(ehc_module *module);

EHC_API ehc_target ehc_module_target(const ehc_module *module);

/* Gives a built module the text that ehc_set_location refers to. It is copied. */
EHC_API void ehc_module_set_source(ehc_module *module, const char *path, const char *text,
                                   size_t length);

/* Lets handlers see hardware faults as well as throws, as MSVC's /EHa does. The front end then
 * marks where scopes begin and end, by invoking llvm.seh.try.begin and its kin. */
EHC_API void ehc_module_catch_faults(ehc_module *module);

/* Reports a front end's own error, at a byte offset in the source, and breaks the module. */
EHC_API void ehc_module_report(ehc_module *module, size_t offset, const char *message);

EHC_API bool ehc_module_verify(ehc_module *module);

/* Runs one pass, by the name that `ehc opt --list-passes` gives it. */
EHC_API bool ehc_module_run_pass(ehc_module *module, const char *name);

/* Bytes that the module owns. A zero byte follows them. */
typedef struct {
    const uint8_t *bytes; /* null after a failure */
    size_t size;
} ehc_output;

EHC_API ehc_output ehc_module_print(ehc_module *module);

/* The format of C++ tables. FH4 is smaller, and exists only on x64. */
typedef enum { EHC_TABLES_FH3, EHC_TABLES_FH4 } ehc_tables;

/* Zero is the default for every field. */
typedef struct {
    int level;          /* 0 or 2 */
    bool is_executable; /* a console program that starts at main, instead of an object */
    ehc_tables tables;
} ehc_compile_options;

/* Makes a COFF object or an .exe. It runs the preparation passes, which change the module. */
EHC_API ehc_output ehc_module_compile(ehc_module *module, const ehc_compile_options *options);

/* ---- Types ---- */

EHC_API ehc_type ehc_type_void(void);
EHC_API ehc_type ehc_type_integer(uint32_t bits); /* from 1 to 128 */
EHC_API ehc_type ehc_type_float(void);
EHC_API ehc_type ehc_type_double(void);
EHC_API ehc_type ehc_type_pointer(void);
EHC_API ehc_type ehc_type_word(const ehc_module *module); /* the integer as wide as a pointer */
EHC_API ehc_type ehc_type_array(ehc_module *module, ehc_type element, uint64_t count);

/* `name` may be null. The fields are laid out as in C. */
EHC_API ehc_type ehc_type_struct(ehc_module *module, const char *name, const ehc_type *fields,
                                 uint32_t count);

EHC_API uint32_t ehc_type_size(ehc_module *module, ehc_type type);
EHC_API uint32_t ehc_type_offset(ehc_module *module, ehc_type aggregate, uint32_t member);

/* On x64 they are all the same. */
typedef enum { EHC_CDECL, EHC_STDCALL, EHC_FASTCALL, EHC_THISCALL } ehc_convention;

EHC_API ehc_signature ehc_signature_create(ehc_module *module, ehc_convention convention,
                                           ehc_type result, const ehc_type *parameters,
                                           uint32_t count, bool is_variadic);

/* ---- Globals ---- */

typedef enum {
    EHC_INTERNAL = 1 << 0, /* not seen by other objects; a taken name gets a suffix */
    EHC_SHARED = 1 << 1,   /* other objects may define it too, and the linker keeps one */
    EHC_CONSTANT = 1 << 2, /* a variable that is never written */
    EHC_EXTERNAL = 1 << 3, /* a variable that another object defines */
    EHC_NOUNWIND = 1 << 4, /* a function that never throws */
    EHC_NORETURN = 1 << 5
} ehc_global_flag;

/* Declares a function, or finds the one already declared. An intrinsic is declared by its name. */
EHC_API ehc_global ehc_function_declare(ehc_module *module, const char *name,
                                        ehc_signature signature, unsigned flags);

/* Adds a variable that holds zeros. */
EHC_API ehc_global ehc_variable_add(ehc_module *module, const char *name, ehc_type type,
                                    unsigned flags);
EHC_API void ehc_variable_set_bytes(ehc_module *module, ehc_global variable, uint32_t offset,
                                    const void *bytes, uint32_t count);

/* Stores an address in a member of pointer type or, on x64, its distance from the image's base in
 * one of type i32. Offsets must ascend from call to call. */
EHC_API void ehc_variable_set_address(ehc_module *module, ehc_global variable, uint32_t offset,
                                      ehc_global target);

/* An internal constant that holds the bytes and a zero. */
EHC_API ehc_global ehc_string_add(ehc_module *module, const char *name, const char *bytes,
                                  size_t length);

/* ---- What Microsoft's runtime needs for a throw ---- */

typedef enum { EHC_PERSONALITY_CXX, EHC_PERSONALITY_SEH } ehc_personality_kind;

/* The target's handler for that kind of try. */
EHC_API ehc_global ehc_personality_declare(ehc_module *module, ehc_personality_kind kind);

/* What a catch names. `name` is the type as MSVC mangles it: ".H" for int, "._J" for long long,
 * ".?AUPoint@@" for struct Point. */
EHC_API ehc_global ehc_type_descriptor(ehc_module *module, const char *name);

/* One type that a thrown object can be caught as. */
typedef struct {
    ehc_global descriptor;
    uint32_t size;
    uint32_t offset; /* of that base in the object */
    bool is_scalar;
    ehc_global copy_constructor; /* thiscall; zero copies the bytes */
} ehc_catchable;

/* What a throw passes: the object's own type first, then its bases. The destructor is thiscall, and
 * may be zero. `name` is for the reader. */
EHC_API ehc_global ehc_throw_info(ehc_module *module, const char *name, const ehc_catchable *types,
                                  uint32_t count, ehc_global destructor);

/* _CxxThrowException(object, throw info). Two nulls rethrow. */
EHC_API ehc_global ehc_throw_function(ehc_module *module);

/* How a catchpad takes its object. */
enum { EHC_CATCH_BY_VALUE = 0, EHC_CATCH_BY_REFERENCE = 8, EHC_CATCH_ONLY_CXX = 0x40 };

/* What a landingpad names instead: the one constant { i32 adjectives, ptr descriptor }. */
EHC_API ehc_global ehc_catch_selector(ehc_module *module, ehc_global descriptor,
                                      uint32_t adjectives);

/* ---- Building a function ---- */

/* Gives a declared function a body, and starts building in its entry block. The module owns the
 * builder. Several functions may be under way at once. */
EHC_API ehc_builder *ehc_function_define(ehc_module *module, ehc_global function);

EHC_API void ehc_set_personality(ehc_builder *builder, ehc_global personality);

/* Blocks are printed in the order they are first built in. One that stays empty does not exist. */
EHC_API ehc_block ehc_block_add(ehc_builder *builder, const char *name);
EHC_API ehc_block ehc_current_block(const ehc_builder *builder);
EHC_API bool
ehc_block_is_ended(const ehc_builder *builder); /* whether the current one has a terminator */

/* These three hold for the instructions built from now on. */
EHC_API void ehc_set_block(ehc_builder *builder, ehc_block block);
EHC_API void ehc_set_location(ehc_builder *builder, size_t offset);
EHC_API void ehc_set_funclet(ehc_builder *builder,
                             ehc_value pad); /* for calls in that form; or zero */

/* Returns the value. Names are for the reader, and need not be unique. */
EHC_API ehc_value ehc_named(ehc_builder *builder, const char *name, ehc_value value);
EHC_API ehc_type ehc_value_type(ehc_builder *builder, ehc_value value);

EHC_API ehc_value ehc_function_argument(ehc_builder *builder, uint32_t index);
EHC_API ehc_value ehc_const_integer(ehc_builder *builder, ehc_type type, int64_t value);
EHC_API ehc_value ehc_const_real(ehc_builder *builder, ehc_type type, double value);
EHC_API ehc_value ehc_const_zero(ehc_builder *builder, ehc_type type); /* null, for a pointer */
EHC_API ehc_value ehc_const_undef(ehc_builder *builder, ehc_type type);
EHC_API ehc_value ehc_const_address(ehc_builder *builder, ehc_global global); /* null for zero */
EHC_API ehc_value ehc_const_block_address(ehc_builder *builder, ehc_block block);

/* clang-format off */
typedef enum {
    EHC_ADD, EHC_SUB, EHC_MUL, EHC_UDIV, EHC_SDIV, EHC_UREM, EHC_SREM, EHC_AND, EHC_OR, EHC_XOR,
    EHC_SHL, EHC_LSHR, EHC_ASHR, EHC_FADD, EHC_FSUB, EHC_FMUL, EHC_FDIV, EHC_FREM
} ehc_binary;

typedef enum {
    EHC_TRUNC, EHC_ZEXT, EHC_SEXT, EHC_FPTRUNC, EHC_FPEXT, EHC_FPTOUI, EHC_FPTOSI, EHC_UITOFP,
    EHC_SITOFP, EHC_PTRTOINT, EHC_INTTOPTR, EHC_BITCAST
} ehc_cast;

typedef enum {
    EHC_EQ, EHC_NE, EHC_ULT, EHC_UGE, EHC_UGT, EHC_ULE, EHC_SLT, EHC_SGE, EHC_SGT, EHC_SLE
} ehc_relation;

/* A comparison of floats is the set of outcomes for which it is true. */
enum { EHC_EQUAL = 1, EHC_GREATER = 2, EHC_LESS = 4, EHC_UNORDERED = 8 };
/* clang-format on */

EHC_API ehc_value ehc_build_binary(ehc_builder *builder, ehc_binary operation, ehc_value left,
                                   ehc_value right);
EHC_API ehc_value ehc_build_fneg(ehc_builder *builder, ehc_value value);
EHC_API ehc_value ehc_build_freeze(ehc_builder *builder, ehc_value value);
EHC_API ehc_value ehc_build_cast(ehc_builder *builder, ehc_cast cast, ehc_value value,
                                 ehc_type type);
EHC_API ehc_value ehc_build_icmp(ehc_builder *builder, ehc_relation relation, ehc_value left,
                                 ehc_value right);
EHC_API ehc_value ehc_build_fcmp(ehc_builder *builder, unsigned outcomes, ehc_value left,
                                 ehc_value right);
EHC_API ehc_value ehc_build_select(ehc_builder *builder, ehc_value condition, ehc_value if_true,
                                   ehc_value if_false);
EHC_API ehc_value ehc_build_extract(ehc_builder *builder, ehc_value aggregate, uint32_t member);
EHC_API ehc_value ehc_build_insert(ehc_builder *builder, ehc_value aggregate, uint32_t member,
                                   ehc_value value);

/* A phi needs one incoming value for each edge to its block. */
EHC_API ehc_value ehc_build_phi(ehc_builder *builder, ehc_type type);
EHC_API void ehc_phi_add(ehc_builder *builder, ehc_value phi, ehc_value value, ehc_block from);

/* A place in the frame. Its alloca goes in the entry block, wherever the builder is. */
EHC_API ehc_value ehc_build_local(ehc_builder *builder, ehc_type type);
EHC_API ehc_value ehc_build_alloca(ehc_builder *builder, ehc_type type, ehc_value count);

/* Lets filters and other functions reach a local, and returns the index for llvm.localrecover. */
EHC_API uint32_t ehc_escape_local(ehc_builder *builder, ehc_value local);

EHC_API ehc_value ehc_build_offset(ehc_builder *builder, ehc_value pointer,
                                   ehc_value bytes); /* a word */
EHC_API ehc_value ehc_build_load(ehc_builder *builder, ehc_type type, ehc_value pointer,
                                 bool is_volatile);
EHC_API void ehc_build_store(ehc_builder *builder, ehc_value value, ehc_value pointer,
                             bool is_volatile);

typedef struct {
    ehc_global function;     /* the callee, or else */
    ehc_value pointer;       /* its address */
    ehc_signature signature; /* and its signature */
    const ehc_value *arguments;
    uint32_t count;
    ehc_block normal, unwind; /* with these it is an invoke, which ends the block */
} ehc_call;

EHC_API ehc_value ehc_build_call(ehc_builder *builder, const ehc_call *call);

EHC_API void ehc_build_return(ehc_builder *builder, ehc_value value); /* zero in a void function */
EHC_API void ehc_build_jump(ehc_builder *builder, ehc_block target);
EHC_API void ehc_build_branch(ehc_builder *builder, ehc_value condition, ehc_block if_true,
                              ehc_block if_false);
EHC_API void ehc_build_switch(ehc_builder *builder, ehc_value value, ehc_block otherwise,
                              const int64_t *cases, const ehc_block *targets, uint32_t count);
EHC_API void ehc_build_indirect_branch(ehc_builder *builder, ehc_value address,
                                       const ehc_block *targets, uint32_t count);
EHC_API void ehc_build_unreachable(ehc_builder *builder);

/* What one handler takes. Under SEH only `selector`, the filter, counts. */
typedef struct {
    ehc_global selector; /* a type descriptor; zero takes everything */
    uint32_t adjectives;
    ehc_value object; /* a local that receives the object, or its address; or zero */
} ehc_catch;

/* The three ways to write pads. A function keeps to the form of its first. */
typedef enum { EHC_FUNCLET_PADS, EHC_END_PADS, EHC_LANDING_PADS } ehc_form;

/* Funclet pads. `parent` is the pad that this one lies within, or zero. */
EHC_API ehc_value ehc_build_catchswitch(ehc_builder *builder, ehc_value parent,
                                        const ehc_block *handlers, uint32_t count,
                                        ehc_block unwind);
EHC_API ehc_value ehc_build_catchpad(ehc_builder *builder, ehc_value catchswitch, ehc_catch clause);
EHC_API ehc_value ehc_build_cleanuppad(ehc_builder *builder, ehc_value parent);
EHC_API void ehc_build_catchret(ehc_builder *builder, ehc_value catchpad, ehc_block continuation);
EHC_API void ehc_build_cleanupret(ehc_builder *builder, ehc_value cleanuppad, ehc_block unwind);

/* End pads, whose parents are inferred. They are left by ehc_build_catchret and
 * ehc_build_cleanupret too. `next` holds the try's next catchpad, or else its catchendpad, to which
 * the calls in its handlers also unwind. A terminatepad calls a function that never returns. */
EHC_API ehc_value ehc_build_chained_catchpad(ehc_builder *builder, ehc_catch clause,
                                             ehc_block handler, ehc_block next);
EHC_API ehc_value ehc_build_parentless_cleanuppad(ehc_builder *builder);
EHC_API void ehc_build_catchendpad(ehc_builder *builder, ehc_block unwind);
EHC_API void ehc_build_cleanupendpad(ehc_builder *builder, ehc_value cleanuppad, ehc_block unwind);
EHC_API void ehc_build_terminatepad(ehc_builder *builder, ehc_global function, ehc_block unwind);

/* Landing pads. Each lists the selectors of all the catches around it, innermost first: the result
 * of ehc_catch_selector, an SEH filter, or zero for everything. The code after it calls
 * llvm.eh.typeid.for, llvm.eh.begincatch and llvm.eh.endcatch. */
EHC_API ehc_type ehc_type_landing(ehc_module *module); /* { ptr exception, i32 selector } */
EHC_API ehc_value ehc_build_landingpad(ehc_builder *builder, const ehc_global *selectors,
                                       uint32_t count, bool is_cleanup);
EHC_API void ehc_build_resume(ehc_builder *builder, ehc_value landing);

#ifdef __cplusplus
}
#endif

#endif
