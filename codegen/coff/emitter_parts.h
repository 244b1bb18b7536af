/* What the files of the emitter share. */
#ifndef EHC_CODEGEN_COFF_EMITTER_PARTS_H
#define EHC_CODEGEN_COFF_EMITTER_PARTS_H

#include "xdata/placement.h"
#include "analysis/rejection.h"
#include "codegen/coff/emitter.h"
#include "codegen/coff/object.h"

/* What the object holds for one global. Each part is made when first needed. */
typedef struct {
    SymbolId symbol;
    SymbolId pointer;      /* see ehc_pointer_symbol */
    SymbolId table, thunk; /* of a function */
    Section *section;
    uint32_t offset;
    bool has_address_taken; /* known only under Control Flow Guard */
    bool is_placed;         /* its contents are in `section`, at `offset` */
} GlobalRecord;

/* A field that awaits the frame offset of a local, as a filter may come before its parent. */
typedef struct {
    GlobalId function;
    uint32_t offset;
    uint64_t local; /* its key in `escaped_offsets` */
} Recovery;

typedef struct {
    Section *symbols; /* the .debug$S that is always kept */
    NameTable types;  /* their records, in order */
    Table files, paths;
    VECTOR(uint32_t) file_offsets; /* by FileId, less one: in `files` */
} CodeView;

struct Emitter {
    const Module *module;
    Object object;
    Separation separation;
    VECTOR(GlobalRecord) globals;
    GlobalList in_order;     /* as the source has them; their numbers depend on how it was read */
    NameTable interned;      /* the names and bytes that the maps below are keyed by */
    DenseMap symbols;        /* name -> symbol */
    Map plain_sections;      /* name and kind -> section number */
    DenseMap pdata_sections; /* number of a code section -> that of its .pdata */
    Map constants;           /* bytes -> offset in the plain .rdata, plus one */
    Map unwind_infos;        /* bytes and owner -> offset in the owner's .xdata, plus one */
    Map fh4_tables;          /* contents and section -> offset, plus one */
    Map escaped_offsets;     /* function and index in llvm.localescape -> frame offset */
    VECTOR(Recovery) recoveries;
    CodeView codeview;
    Text distinction;       /* a name that no other object defines, once one was needed */
    SymbolId always_filter; /* x86: the SEH filter that accepts every exception */
};

/* emitter.c: adds the variables, aliases and linker directives, once all functions are there. */
void ehc_emit_data(Emitter *emitter);

/* symbols.c */

/* The pointer holds until a record is asked for after a global has been added. */
GlobalRecord *ehc_global_record(Emitter *emitter, GlobalId global);

/* Intrinsics and some variables speak to the compiler, and are no part of the program. */
bool ehc_is_only_in_ir(const Module *module, const Global *global);

/* The symbol of a global of any kind, made when first asked for. */
SymbolId ehc_global_symbol(Emitter *emitter, GlobalId global);

/* For a global that is_reached_by_pointer, the symbol of that pointer. */
SymbolId ehc_pointer_symbol(Emitter *emitter, GlobalId global);

/* A routine or variable of the runtime, by its name in C. If the module has a global of that name,
 * this is its symbol. On x86 an underscore is added, unless it starts with fastcall's @. */
SymbolId ehc_runtime_symbol(Emitter *emitter, const char *name);

/* The symbol of a global whose address a table or an initialiser holds. */
SymbolId ehc_linked_symbol(Emitter *emitter, GlobalId global);

/* A static symbol named after a global, not yet defined. */
SymbolId ehc_derived_symbol(Emitter *emitter, const char *prefix, GlobalId global);

/* Defines a static symbol that marks the start of a funclet. */
void ehc_name_funclet(Emitter *emitter, GlobalId function, const CodePiece *piece);

/* Whether it has no comdat, and yet many objects may define it. */
bool ehc_is_loose_duplicate(const Global *global);

void ehc_define_global(Emitter *emitter, GlobalId global, Section *section, uint32_t offset);
void ehc_define_common(Emitter *emitter, GlobalId global, uint32_t size);
void ehc_define_alias(Emitter *emitter, GlobalId alias);

/* sections.c */

Section *ehc_plain_section(Emitter *emitter, Text name, SectionKind kind);

/* A new read-only section that the linker drops if it drops `owner`. */
Section *ehc_dependent_section(Emitter *emitter, Text name, const Section *owner);

/* Chooses the section for a function or variable, aligns it, and defines the global at its end. */
Section *ehc_place_global(Emitter *emitter, GlobalId global, uint32_t alignment);

/* eh_tables.c */

/* x86: a function's FuncInfo or scope table, and the handler that its registration node names. For
 * C++ that is a thunk, which the emitter writes; for SEH it is the personality itself. */
Reference ehc_table_reference(Emitter *emitter, const Function *function);
SymbolId ehc_thunk_symbol(Emitter *emitter, const Function *function);

/* Adds what the unwinder and the personality need to know of a function just placed. */
void ehc_emit_eh_tables(Emitter *emitter, const CompiledFunction *compiled);

/* codeview.c */

void ehc_emit_codeview(Emitter *emitter, const CompiledFunction *compiled);
void ehc_finish_codeview(Emitter *emitter);

/* guard_lists.c */

void ehc_list_guarded_targets(Emitter *emitter, const CompiledFunction *compiled);
void ehc_finish_guard_lists(Emitter *emitter);

/* variables.c, distances.c and directives.c */

/* Read-only bytes, aligned to their size, which is a power of two. Equal constants are shared. */
Reference ehc_constant_data(Emitter *emitter, const uint8_t *bytes, uint32_t size);

void ehc_emit_variable(Emitter *emitter, GlobalId variable);
void ehc_emit_distances(Emitter *emitter, GlobalId variable); /* once all globals have a place */
void ehc_emit_initialiser_lists(Emitter *emitter);
void ehc_emit_directives(Emitter *emitter);

static inline Arena *emitter_scratch(const Emitter *emitter)
{
    return &emitter->module->context->scratch;
}

static inline RelocationKind pointer_relocation(const Module *module)
{
    return module->target == TARGET_X64 ? RELOCATE_ABSOLUTE_64 : RELOCATE_ABSOLUTE_32;
}

/* names.c */
/* As in the IR, less the byte that forbids decoration. */
Text ehc_bare_name(const Module *module, GlobalId id);

/* Decorated as its convention asks. Fails on a name that COFF cannot hold. */
Text ehc_linker_name(Emitter *emitter, GlobalId id);

Text ehc_label_name(Emitter *emitter);
Text ehc_funclet_name(Emitter *emitter, GlobalId function, const CodePiece *piece);

/* The signature of a function, or of the function behind an alias; else null. */
const Signature *ehc_signature_behind(const Module *module, GlobalId id);

Text ehc_join(Arena *arena, const Text *parts, size_t count);

#define JOIN(emitter, ...)                                         \
    ehc_join((emitter)->object.arena, (const Text[]){__VA_ARGS__}, \
             COUNT_OF(((const Text[]){__VA_ARGS__})))

/* What the files that place one function's tables share. */
typedef struct {
    Emitter *emitter;
    const CompiledFunction *compiled;
    Arena *scratch;
    Section *code;
    uint32_t start;     /* of the function in `code` */
    Section *xdata;     /* for what only this function uses; null if it has no personality */
    Table handler_data; /* x64: what follows the personality in an UNWIND_INFO */
    const Reference *fh4_infos; /* by piece, in its stead under FH4; a null one needs no handler */
} Tables;

Reference *ehc_place_fh4_tables(Tables *tables, Placement *placement);

static inline Reference code_address(const Tables *tables, uint32_t offset)
{
    return address_in(tables->code, tables->start + offset);
}

static inline Reference block_address(const Tables *tables, BlockId block)
{
    return code_address(tables, tables->compiled->block_offsets[block]);
}

#endif
