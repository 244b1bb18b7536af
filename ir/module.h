/* A module: globals, and the types and names they share. */
#ifndef EHC_IR_MODULE_H
#define EHC_IR_MODULE_H

#include "ir/intrinsics.h"
#include "ir/types.h"
#include "support/map.h"

typedef struct ehc_function Function;
typedef struct Attribute Attribute;     /* see attributes.h */
typedef struct DebugTables DebugTables; /* see debug.h */

/* Indices are enums so that the compiler objects when one kind is used for another. */
typedef enum { NO_GLOBAL, GLOBAL_LIMIT = INT32_MAX } GlobalId;
typedef enum { NO_COMDAT, COMDAT_LIMIT = INT32_MAX } ComdatId;
typedef enum { NO_BLOCK, ENTRY_BLOCK, BLOCK_LIMIT = INT32_MAX } BlockId;

/* wasm32 has no triple of its own: a module is read as IR for x86, whose layout of data it shares.
 */
typedef enum { TARGET_UNSPECIFIED, TARGET_X64, TARGET_X86, TARGET_WASM32 } Target;

static inline const char *target_name(Target target)
{
    return target == TARGET_X64 ? "x64" : target == TARGET_X86 ? "x86" : "wasm32";
}

typedef enum {
    GLOBAL_UNDEFINED, /* mentioned but not yet declared, or removed */
    GLOBAL_VARIABLE,
    GLOBAL_FUNCTION,
    GLOBAL_ALIAS,
    GLOBAL_LABEL /* a `blockaddress`; it has no name */
} GlobalKind;

/* clang-format off */
#define EHC_LINKAGES(X) \
    X(EXTERNAL, "external") X(INTERNAL, "internal") X(PRIVATE, "private") \
    X(LINKONCE, "linkonce") X(LINKONCE_ODR, "linkonce_odr") X(WEAK, "weak") \
    X(WEAK_ODR, "weak_odr") X(COMMON, "common") X(APPENDING, "appending") \
    X(EXTERN_WEAK, "extern_weak") X(AVAILABLE_EXTERNALLY, "available_externally")

#define EHC_SELECTIONS(X) \
    X(ANY, "any") X(EXACT_MATCH, "exactmatch") X(LARGEST, "largest") \
    X(NO_DUPLICATES, "nodeduplicate") X(SAME_SIZE, "samesize")

#define AS_LINKAGE(id, spelling) LINKAGE_##id,
#define AS_SELECTION(id, spelling) SELECT_##id,
typedef enum { EHC_LINKAGES(AS_LINKAGE) LINKAGE_COUNT } Linkage;
typedef enum { EHC_SELECTIONS(AS_SELECTION) SELECTION_COUNT } Selection;
/* clang-format on */

extern const char
    ehc_image_base_name[]; /* of the symbol that the linker puts at the image's start */
extern const char *const ehc_linkage_spellings[LINKAGE_COUNT];
extern const char *const ehc_selection_spellings[SELECTION_COUNT];

/* Globals that the linker keeps or drops together. The global of the same name is the key. */
typedef struct {
    Name name;
    Selection selection;
} Comdat;

typedef enum { DLL_NONE, DLL_IMPORT, DLL_EXPORT } DllStorage;

/* What is known of a function, or of one call. */
typedef enum {
    ATTRIBUTE_NOUNWIND = 1 << 0,
    ATTRIBUTE_NORETURN = 1 << 1,
    ATTRIBUTE_RETURNS_TWICE = 1 << 2,
} FunctionAttribute;

typedef enum {
    POINTER_ABSOLUTE,       /* as wide as a pointer */
    POINTER_IMAGE_RELATIVE, /* 32 bits: the distance from __ImageBase */
    POINTER_DIFFERENCE,     /* 32 bits: the distance from another global, the base */
    POINTER_WIDE_DIFFERENCE /* the same in 64 bits */
} PointerKind;

/* An address inside an initialiser. The bytes under it are zero. */
typedef struct {
    uint32_t offset;
    PointerKind kind;
    GlobalId target;
    int32_t addend;
    GlobalId base;
} DataPointer;

typedef struct {
    TypeId type;
    bool is_constant;
    bool is_defined;
    bool is_thread_local;
    uint8_t *bytes;               /* null if all are zero */
    VECTOR(DataPointer) pointers; /* by ascending offset */
} Variable;

typedef struct {
    GlobalId global;
    int32_t offset;
} Address;

enum { MAX_ALIGNMENT = 8192 }; /* that of a COFF section */
enum { UNKNOWN_ARGUMENT = INT32_MAX };

/* One entry of `!callback`: a function, the broker, calls one of its arguments with others. */
typedef struct Callback {
    struct Callback *next;
    uint32_t callee; /* the index of an argument of the broker */
    uint32_t count;
    const uint32_t *arguments; /* such indices, or UNKNOWN_ARGUMENT */
    bool passes_rest;          /* the broker's variadic arguments follow them */
} Callback;

typedef struct {
    GlobalKind kind;
    Name name;
    Location location;
    Linkage linkage;
    DllStorage dll_storage;
    ComdatId comdat;
    Name section;
    uint32_t alignment; /* 0 if not given */
    const Attribute *attributes;
    union {
        Variable variable;
        struct {
            SignatureId signature;
            Intrinsic intrinsic;
            uint8_t attributes; /* FunctionAttribute bits */
            Function *body;     /* null for a declaration */
            Callback *callbacks;
        } function;
        struct {
            Address target;
            Address end; /* of the chain that it starts, once ehc_resolve_alias has followed that */
            SignatureId signature; /* if it stands for a function */
            TypeId type;           /* if it does not */
        } alias;
        struct {
            GlobalId function;
            BlockId block; /* NO_BLOCK once the block has been removed */
        } label;
    };
} Global;

/* The module flags that are kept by their value, which is 0 if they are absent. */
typedef enum {
    MODULE_GUARDS_CALLS, /* 1 for the tables alone, or GUARD_WITH_CHECKS */
    MODULE_GUARDS_CONTINUATIONS,
    MODULE_IS_FOR_KERNEL,
    MODULE_HAS_SYNCHRONOUS_CXX, /* limits `catches_faults` to SEH, as /EHs does */
    MODULE_WANTS_CODEVIEW,
    MODULE_IS_OPTIMISED, /* by LLVM, which did all that ehc's own optimising passes would */
    MODULE_FLAG_COUNT
} ModuleFlag;

enum { GUARD_WITH_CHECKS = 2 };

extern const char *const ehc_module_flag_spellings[MODULE_FLAG_COUNT];

struct ehc_module {
    Context *context;
    Arena arena;
    Source source;
    Target target;
    bool catches_faults; /* the "eh-asynch" flag: any instruction may raise an exception */
    uint32_t flags[MODULE_FLAG_COUNT];
    const Attribute *refused_flags;
    DebugTables *debug; /* null until there is something to hold */
    NameTable names;
    Alignments alignments;
    VECTOR(Type) types;     /* see place_of_type */
    const Type *wide_types; /* a layout for each 32 bits of width; null until one is needed */
    bool has_vectors;
    bool shows_global_ids;   /* its code holds a type id, which is made from a GlobalId */
    bool has_other_features; /* than SSE2, in some function's attributes */
    VECTOR(Signature) signatures;
    VECTOR(Global) globals;
    VECTOR(Comdat) comdats;
    VECTOR(Name) linker_options;
    NameTable shapes;  /* the bytes that describe each type and signature, for interning */
    DenseMap interned; /* a name in `shapes` -> its type or signature */
    DenseMap globals_by_name, comdats_by_name;
    Map last_suffixes; /* a name -> the number last put after it to make another */
};

/* Whether C++ cleanups and catch (...) see structured exceptions, as under /EHa. */
static inline bool cxx_catches_faults(const Module *module)
{
    return module->catches_faults && !module->flags[MODULE_HAS_SYNCHRONOUS_CXX];
}

/* Initialising cannot fail. Set the target before adding anything: it fixes the size of types. */
void ehc_module_init(Module *module, Context *context);
void ehc_set_target(Module *module, Target target);
void ehc_module_finish(Module *module);

const char *ehc_triple_of(Target target);
Target ehc_target_of_triple(Text triple); /* TARGET_UNSPECIFIED unless it is one of MSVC's two */

GlobalId ehc_find_global(const Module *module, Text name);

/* The global of that name, entered as GLOBAL_UNDEFINED if new. Adding a global moves the others. */
GlobalId ehc_mention_global(Module *module, Text name, Location location);

/* A new global named `name`, with a numeric suffix if that is taken. */
GlobalId ehc_add_global(Module *module, GlobalKind kind, Text name, Location location);

ComdatId ehc_find_comdat(const Module *module, Name name);
ComdatId ehc_add_comdat(Module *module, Name name); /* the name must be new */

/* A new global that stands for the address of a block. */
GlobalId ehc_add_label(Module *module, GlobalId function, BlockId block, Location location);

/* The global of that name, declared as an external function if there is none. */
GlobalId ehc_declare_function(Module *module, Text name, SignatureId signature);

/* Appends a callback to a function's list, unless its callee has one there. */
bool ehc_add_callback(Module *module, Global *broker, Callback callback);

bool ehc_is_all_zeros(const Module *module, const Variable *variable);

/* Whether this module holds the global's contents and must emit them. */
bool ehc_is_defined_here(const Global *global);

/* Follows aliases to the variable or function behind them. */
Address ehc_resolve_alias(const Module *module, Address address);

/* Whether the global, or the variable behind it, has another address in each thread. */
bool ehc_is_thread_local(const Module *module, GlobalId global);

typedef VECTOR(GlobalId) GlobalList;

/* All globals as the source defines them, then those that passes added. */
GlobalList ehc_globals_in_source_order(const Module *module, Arena *arena);

#define FOR_EACH_GLOBAL(id, module) \
    for (GlobalId id = NO_GLOBAL + 1; id < (module)->globals.count; id++)

static inline Global *global_at(const Module *module, GlobalId id)
{
    return &module->globals.items[id];
}

static inline const char *global_name(const Module *module, GlobalId id)
{
    return name_text(&module->names, global_at(module, id)->name).bytes;
}

/* The body of a global, or null if it is no function or has none. */
static inline Function *global_body(const Module *module, GlobalId id)
{
    const Global *global = global_at(module, id);
    return global->kind == GLOBAL_FUNCTION ? global->function.body : NULL;
}

static inline bool is_comdat_key(const Module *module, const Global *global)
{
    return global->comdat && module->comdats.items[global->comdat].name == global->name;
}

static inline bool is_local_linkage(Linkage linkage)
{
    return linkage == LINKAGE_INTERNAL || linkage == LINKAGE_PRIVATE;
}

static inline const Type *type_at(const Module *module, TypeId type)
{
    if (type > TYPE_I128 && type <= TYPE_WIDEST_INTEGER)
        return &module->wide_types[(type - 1) / TYPE_I32];
    return &module->types.items[place_of_type(type)];
}

/* One more than the number of the last type. */
static inline TypeId type_limit(const Module *module)
{
    return type_in_place(module->types.count);
}

/* 0 for a type that is no vector. */
static inline uint32_t lane_count(const Module *module, TypeId type)
{
    const bool is_vector = is_aggregate_type(type) && type_at(module, type)->shape == SHAPE_VECTOR;
    return is_vector ? type_at(module, type)->count : 0;
}

static inline bool is_vector_type(const Module *module, TypeId type)
{
    return lane_count(module, type) > 0;
}

/* What each lane of a vector is. Any other type stands for itself. */
static inline TypeId lane_type(const Module *module, TypeId type)
{
    return is_vector_type(module, type) ? type_at(module, type)->element : type;
}

static inline const Signature *signature_at(const Module *module, SignatureId signature)
{
    return &module->signatures.items[signature];
}

static inline uint32_t pointer_size(const Module *module)
{
    return module->target == TARGET_X64 ? 8 : 4;
}

static inline uint32_t data_pointer_size(const Module *module, PointerKind kind)
{
    return kind == POINTER_ABSOLUTE || kind == POINTER_WIDE_DIFFERENCE ? pointer_size(module) : 4;
}

static inline bool is_difference(const DataPointer *pointer)
{
    return pointer->kind == POINTER_DIFFERENCE || pointer->kind == POINTER_WIDE_DIFFERENCE;
}

/* The integer type that is as wide as a pointer. */
static inline TypeId word_type(const Module *module)
{
    return module->target == TARGET_X64 ? TYPE_I64 : TYPE_I32;
}

/* That the target computes with; split-integers sees to wider ones. */
static inline TypeId widest_integer(const Module *module)
{
    return module->target == TARGET_WASM32 ? TYPE_I64 : TYPE_I128;
}

static inline uint32_t word_bits(const Module *module)
{
    return module->target == TARGET_X64 ? 64 : 32;
}

/* The width of an integer, float, pointer or vector. */
static inline uint32_t bit_width(const Module *module, TypeId type)
{
    if (is_integer_type(type))
        return (uint32_t)type;
    const Type *described = type_at(module, type);
    return described->shape == SHAPE_VECTOR
               ? described->count * bit_width(module, described->element)
               : 8 * described->size;
}

/* The bytes that a load or store touches: an i24 has three, though its size is four. */
static inline uint32_t stored_size(const Module *module, TypeId type)
{
    return is_integer_type(type) || is_vector_type(module, type) ? (bit_width(module, type) + 7) / 8
                                                                 : type_at(module, type)->size;
}

#endif
