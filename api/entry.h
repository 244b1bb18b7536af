/* What every function of the public interface does on the way in and out. */
#ifndef EHC_API_ENTRY_H
#define EHC_API_ENTRY_H

#include "ehc.h"
#include "ir/builder.h"
#include "support/buffer.h"

/* The lists of phis and of llvm.localescape grow one item at a time, so they are kept aside until
 * the function is complete. */
typedef struct {
    ValueId phi, value;
    BlockId from;
} Incoming;

typedef struct {
    ValueList locals;
    Map numbers; /* local -> its index in `locals`, plus one */
    GlobalId intrinsic;
    Location location;
} EscapedLocals;

struct ehc_builder {
    Builder at; /* its block is NO_BLOCK once the function is complete */
    ValueId funclet;
    bool has_bundles;   /* some call names a funclet */
    bool has_form;      /* a pad has settled Function.form */
    ValueId last_local; /* the allocas of locals stay together at the top, in order */
    BlockList order;    /* in which the blocks were first built in */
    VECTOR(Incoming) incoming;
    EscapedLocals escapes;
    ehc_builder *older;
};

/* A public context. The internal one comes first, so that each pointer converts to the other. */
typedef struct {
    Context context;
    ehc_diagnostic_callback *callback;
    void *user;
    uint32_t modules_made;
    Module *entered; /* the one that an error now would be about */
} LibraryContext;

/* Null for the context that the driver brings, which is its own and serves one module. */
LibraryContext *ehc_library_context(Context *context);

/* Likewise a public module. */
typedef struct {
    Module module;
    uint32_t stamp; /* the owner in its handles */
    bool is_broken;
    bool is_compiled;
    bool has_function_sections, has_data_sections;
    Map named_types;
    ehc_builder *builders; /* of the functions built since it was last used whole */
    uint32_t open_entries; /* more than one while a public function calls another */
    const char *called;    /* the outermost of those functions */
    Location location;     /* of the builder that it was given, if any */
} LibraryModule;

static inline LibraryModule *library_module(Module *module)
{
    return (LibraryModule *)module;
}

static inline uint32_t stamp_of(const Module *module)
{
    return module ? ((const LibraryModule *)module)->stamp : 0;
}

/* The index of an integer type whose width is out of range. It is refused where it is used. */
enum { BAD_WIDTH = INT32_MAX };

/* A handle of that kind to something that a module owns. */
#define HANDLE(Kind, module, id) ((Kind){(uint32_t)(id), stamp_of(module)})

/* An attempt that spans the body of one function. */
typedef struct {
    Module *module;
    jmp_buf recovery;
    jmp_buf *outer;
    const Source *outer_source;
    Module *outer_module;
    ArenaMark mark;
    volatile bool is_finished;
} Entry;

/* False if the module is null or broken. */
bool ehc_enter(Entry *entry, Module *module, const char *called);
void ehc_leave(Entry *entry);

/* Runs the statement that follows, unless the module is broken. If that fails, the module breaks,
 * and control goes on after the outermost such statement, so that there is only one error. Results
 * must be assigned last, and be volatile. */
#define GUARDED(module)                                                                  \
    for (Entry entry, *once = ehc_enter(&entry, module, __func__) ? &entry : NULL; once; \
         ehc_leave(&entry), once = NULL)                                                 \
        if (setjmp(entry.recovery) == 0)                                                 \
            for (; !entry.is_finished; entry.is_finished = true)

/* The body of a function that makes a global by calling other public functions. */
#define RETURN_GLOBAL(module, expression) \
    volatile uint32_t made = NO_GLOBAL;   \
    GUARDED (module)                      \
        made = (expression).index;        \
    return HANDLE(ehc_global, module, made)

/* Fails with a message that names the public function at fault. */
_Noreturn void ehc_misuse(const Module *module, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fails if compiling has used the module up. */
void ehc_check_not_compiled(const Module *module);

/* Each fails on a handle that is not the module's. */
TypeId ehc_check_type(Module *module, ehc_type type);
TypeId ehc_check_sized_type(Module *module, ehc_type type);
const TypeId *ehc_check_types(Module *module, const ehc_type *types, uint32_t count);
SignatureId ehc_check_signature(const Module *module, ehc_signature signature);
GlobalId ehc_check_global(const Module *module, ehc_global global, GlobalKind kind);
GlobalId ehc_check_any_global(const Module *module, ehc_global global);
GlobalId ehc_check_optional_global(const Module *module, ehc_global global);
uint32_t ehc_check_member(const Module *module, TypeId aggregate, uint32_t member);

/* Fails on a variable that cannot be a type descriptor, such as a selector. */
GlobalId ehc_check_descriptor(const Module *module, ehc_global descriptor);

/* Each fails on a null pointer, unless it is to no items. */
Text ehc_check_name(const Module *module, const char *name);
void ehc_check_array(const Module *module, const void *items, size_t count);

/* Each returns its number, if that is among the choices of an enum, or a possible alignment. */
uint32_t ehc_check_choice(const Module *module, uint32_t choice, uint32_t last, const char *what);
uint32_t ehc_check_alignment_bytes(const Module *module, uint32_t bytes);

/* Fails on flags that make no sense for that kind of global. */
void ehc_check_flags(const Module *module, GlobalKind kind, Text name, unsigned flags);

/* A new global with the linkage and storage that the flags ask for. */
GlobalId ehc_add_flagged_global(Module *module, GlobalKind kind, Text name, unsigned flags);

/* The FunctionAttribute bits among public flags. */
uint8_t ehc_attributes_in(unsigned flags);

/* Makes the lists that were kept aside, puts the blocks in order, and ends the builder. */
void ehc_complete_function(ehc_builder *builder);

/* Fails on a call that names a funclet in which it never runs. The function must be verified. */
void ehc_check_funclets(const ehc_builder *builder);

static inline Location location_of_offset(size_t offset)
{
    return offset < LOCATION_LIMIT ? (Location)(offset + 1) : NO_LOCATION;
}

#endif
