/* The symbols of globals: how they bind, and where they are defined. */
#include "codegen/coff/emitter_parts.h"

GlobalRecord *ehc_global_record(Emitter *emitter, GlobalId global)
{
    if (global >= emitter->globals.count) {
        const uint32_t missing = emitter->module->globals.count - emitter->globals.count;
        RESERVE(emitter->object.arena, &emitter->globals, missing);
        memset(emitter->globals.items + emitter->globals.count, 0, missing * sizeof(GlobalRecord));
        emitter->globals.count += missing;
    }
    return &emitter->globals.items[global];
}

/* Different names in the IR may decorate to the same one. They then share its symbol. */
static SymbolId shared_symbol(Emitter *emitter, Text name, bool is_beside_local)
{
    const uint32_t key = 2 * ehc_intern_lasting(&emitter->interned, name) + is_beside_local;
    uint32_t *known = ehc_dense_slot(&emitter->symbols, key);
    if (!*known)
        *known = ehc_add_symbol(&emitter->object, (Symbol){.name = name, .is_external = true});
    return (SymbolId)*known;
}

static SymbolId named_symbol(Emitter *emitter, Text name)
{
    return shared_symbol(emitter, name, false);
}

static void make_weak(Emitter *emitter, SymbolId id, SymbolId fallback)
{
    Symbol *symbol = symbol_at(&emitter->object, id);
    symbol->kind = SYMBOL_WEAK;
    symbol->fallback = fallback;
}

/* Linkers refuse a weak symbol with two fallbacks, but accept an absolute symbol that many objects
 * define alike. So all objects give this one the same name. */
static SymbolId null_fallback(Emitter *emitter)
{
    const SymbolId id = named_symbol(emitter, text_of(".weak.null"));
    symbol_at(&emitter->object, id)->kind = SYMBOL_ABSOLUTE;
    return id;
}

bool ehc_is_only_in_ir(const Module *module, const Global *global)
{
    return text_starts_with(name_text(&module->names, global->name), "llvm.") ||
           text_is(name_text(&module->names, global->section), "llvm.metadata");
}

static SymbolId new_global_symbol(Emitter *emitter, GlobalId id)
{
    const Global *global = global_at(emitter->module, id);
    if (global->kind == GLOBAL_LABEL)
        return ehc_add_symbol(&emitter->object, (Symbol){.name = ehc_label_name(emitter)});
    if (ehc_is_only_in_ir(emitter->module, global))
        ehc_reject_global(emitter->module, id, "has no address: it exists only in the IR");

    /* A private name is only a comment, and can clash with no other. */
    const Text name = ehc_linker_name(emitter, id);
    const SymbolId symbol = global->linkage == LINKAGE_PRIVATE
                                ? ehc_add_symbol(&emitter->object, (Symbol){.name = name})
                                : named_symbol(emitter, name);
    symbol_at(&emitter->object, symbol)->is_function |=
        ehc_signature_behind(emitter->module, id) != NULL;
    if (global->linkage == LINKAGE_EXTERN_WEAK &&
        symbol_at(&emitter->object, symbol)->kind == SYMBOL_UNDEFINED)
        make_weak(emitter, symbol, null_fallback(emitter));
    return symbol;
}

SymbolId ehc_global_symbol(Emitter *emitter, GlobalId global)
{
    GlobalRecord *record = ehc_global_record(emitter, global);
    if (!record->symbol)
        record->symbol = new_global_symbol(emitter, global);
    return record->symbol;
}

/* For an imported function the linker supplies a stub. For a variable it has nothing. The address
 * of a thread_local is that of the first value, from which each thread's copy is made. */
SymbolId ehc_linked_symbol(Emitter *emitter, GlobalId global)
{
    const Global *target = global_at(emitter->module, global);
    if (target->kind == GLOBAL_VARIABLE && target->dll_storage == DLL_IMPORT)
        ehc_reject_global(emitter->module, global,
                          "is imported from a DLL, so constant data cannot hold its address");
    return ehc_global_symbol(emitter, global);
}

/* Address 0 is out of the reach of code that may be loaded anywhere, but a pointer can hold it. */
static SymbolId new_pointer_slot(Emitter *emitter, GlobalId global)
{
    const Module *module = emitter->module;
    Section *section = ehc_plain_section(emitter, text_of(".rdata"), SECTION_READ_ONLY);
    const SymbolId slot = ehc_derived_symbol(emitter, "$pointer$", global);
    ehc_define_symbol(&emitter->object, slot, section,
                      ehc_align_section(section, pointer_size(module)));
    ehc_put_reference(&section->contents, pointer_relocation(module),
                      (Reference){ehc_global_symbol(emitter, global), 0});
    return slot;
}

SymbolId ehc_pointer_symbol(Emitter *emitter, GlobalId global)
{
    const Global *target = global_at(emitter->module, global);
    GlobalRecord *record = ehc_global_record(emitter, global);
    if (record->pointer)
        return record->pointer;
    if (target->dll_storage == DLL_IMPORT) {
        const Text name = ehc_linker_name(emitter, global);
        record->pointer = named_symbol(emitter, JOIN(emitter, text_of("__imp_"), name));
    } else {
        record->pointer = new_pointer_slot(emitter, global);
    }
    return record->pointer;
}

/* An internal global of the same name has nothing to do with the runtime's. */
SymbolId ehc_runtime_symbol(Emitter *emitter, const char *name)
{
    const Module *module = emitter->module;
    const GlobalId id = ehc_find_global(module, text_of(name));
    const bool is_taken = id && global_at(module, id)->kind != GLOBAL_UNDEFINED;
    if (is_taken && !is_local_linkage(global_at(module, id)->linkage))
        return ehc_global_symbol(emitter, id);
    const bool is_decorated = module->target == TARGET_X86 && name[0] != '@';
    return shared_symbol(emitter,
                         is_decorated ? JOIN(emitter, text_of("_"), text_of(name)) : text_of(name),
                         is_taken);
}

SymbolId ehc_derived_symbol(Emitter *emitter, const char *prefix, GlobalId global)
{
    const Text name = JOIN(emitter, text_of(prefix), ehc_bare_name(emitter->module, global));
    return ehc_add_symbol(&emitter->object, (Symbol){.name = name});
}

void ehc_name_funclet(Emitter *emitter, GlobalId function, const CodePiece *piece)
{
    const GlobalRecord *parent = ehc_global_record(emitter, function);
    const Text name = ehc_funclet_name(emitter, function, piece);
    ehc_add_symbol(&emitter->object, (Symbol){.name = name,
                                              .kind = SYMBOL_DEFINED,
                                              .section = parent->section,
                                              .value = parent->offset + piece->begin,
                                              .is_function = true});
}

/* The symbol of a global that is about to be defined. */
static SymbolId claim_symbol(Emitter *emitter, GlobalId global)
{
    const SymbolId id = ehc_global_symbol(emitter, global);
    Symbol *symbol = symbol_at(&emitter->object, id);
    const bool is_weak_reference =
        symbol->kind == SYMBOL_WEAK &&
        symbol_at(&emitter->object, symbol->fallback)->kind == SYMBOL_ABSOLUTE;
    if (symbol->kind != SYMBOL_UNDEFINED && !is_weak_reference)
        ehc_reject_global(emitter->module, global,
                          "has the same symbol name as another definition");
    symbol->is_external &= !is_local_linkage(global_at(emitter->module, global)->linkage);
    return id;
}

/* The name of some plain external definition, which no other object of a program can have. */
static Text distinction(Emitter *emitter)
{
    const Module *module = emitter->module;
    if (emitter->distinction.bytes)
        return emitter->distinction;
    emitter->distinction = text_of("");
    FOR_EACH (const GlobalId, id, &emitter->in_order) {
        const Global *global = global_at(module, *id);
        if (global->linkage == LINKAGE_EXTERNAL && global->name && !global->comdat &&
            ehc_is_defined_here(global)) {
            emitter->distinction = ehc_bare_name(module, *id);
            break;
        }
    }
    return emitter->distinction;
}

/* Makes a symbol weak, and returns the external symbol that must be defined in its stead. */
static SymbolId add_fallback(Emitter *emitter, SymbolId id, Text suffix)
{
    Symbol fallback = *symbol_at(&emitter->object, id);
    fallback.name = JOIN(emitter, text_of(".weak."), fallback.name, text_of(".default."), suffix);
    const SymbolId added = ehc_add_symbol(&emitter->object, fallback);
    make_weak(emitter, id, added);
    return added;
}

static bool is_replaceable(Linkage linkage)
{
    return linkage == LINKAGE_WEAK || linkage == LINKAGE_WEAK_ODR || linkage == LINKAGE_LINKONCE ||
           linkage == LINKAGE_LINKONCE_ODR;
}

bool ehc_is_loose_duplicate(const Global *global)
{
    return !global->comdat && global->kind != GLOBAL_ALIAS && global->linkage != LINKAGE_WEAK &&
           is_replaceable(global->linkage);
}

/* A COMDAT gives way to other COMDATs, but only a weak symbol gives way to a plain definition. A
 * loose duplicate must do both, so it is a weak symbol that falls back on a COMDAT. */
void ehc_define_global(Emitter *emitter, GlobalId global, Section *section, uint32_t offset)
{
    GlobalRecord *record = ehc_global_record(emitter, global);
    record->section = section;
    record->offset = offset;
    record->is_placed = true;

    SymbolId symbol = claim_symbol(emitter, global);
    const Global *defined = global_at(emitter->module, global);
    const bool is_always_kept =
        !is_comdat(section) || (section->selection == SELECT_NO_DUPLICATES && !defined->comdat);
    if (ehc_is_loose_duplicate(defined) && section->key)
        symbol = section->key = add_fallback(emitter, symbol, text_of("any"));
    else if (is_replaceable(defined->linkage) && is_always_kept && section->key != symbol)
        symbol = add_fallback(emitter, symbol, distinction(emitter));
    ehc_define_symbol(&emitter->object, symbol, section, offset);
}

void ehc_define_common(Emitter *emitter, GlobalId global, uint32_t size)
{
    const SymbolId id = claim_symbol(emitter, global);
    Symbol *symbol = symbol_at(&emitter->object, id);
    symbol->kind = SYMBOL_COMMON;
    symbol->value = size;
}

void ehc_define_alias(Emitter *emitter, GlobalId alias)
{
    const Address address = ehc_resolve_alias(emitter->module, (Address){alias, 0});
    const GlobalRecord target = *ehc_global_record(emitter, address.global);
    if (!target.is_placed)
        ehc_reject_global(emitter->module, alias,
                          "is an alias of something that has no place in this object");
    const int64_t offset = (int64_t)target.offset + address.offset;
    if (offset < 0 || offset > section_size(target.section))
        ehc_reject_global(emitter->module, alias, "is an alias of an address outside its section");

    /* Where it can, a weak alias falls back on the target's own symbol, on which all objects that
     * hold the alias agree. */
    const Symbol *symbol = symbol_at(&emitter->object, target.symbol);
    const bool names_external =
        address.offset == 0 && symbol->is_external && symbol->kind == SYMBOL_DEFINED;
    if (names_external && is_replaceable(global_at(emitter->module, alias)->linkage) &&
        target.section->key != ehc_global_symbol(emitter, alias))
        make_weak(emitter, claim_symbol(emitter, alias), target.symbol);
    else
        ehc_define_global(emitter, alias, target.section, (uint32_t)offset);
}
