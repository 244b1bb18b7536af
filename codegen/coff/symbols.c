/* The symbols of globals: what they are called, and how they bind. */
#include "codegen/coff/emitter_parts.h"

/* In the IR, this first byte asks for the rest of a name to be left as it is. */
#define VERBATIM "\1"

typedef struct {
    char digits[20];
} Digits;

static Text decimal(Digits *storage, uint64_t value)
{
    char *const end = storage->digits + sizeof storage->digits;
    char *first = end;
    do {
        *--first = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    return (Text){first, (size_t)(end - first)};
}

static Text join(Arena *arena, const Text *parts, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += parts[i].length;
    char *const bytes = NEW_UNSET(arena, char, length);
    char *next = bytes;
    for (size_t i = 0; i < count; i++) {
        memcpy(next, parts[i].bytes, parts[i].length);
        next += parts[i].length;
    }
    return (Text){bytes, length};
}

#define JOIN(emitter, ...)                                     \
    join((emitter)->object.arena, (const Text[]){__VA_ARGS__}, \
         COUNT_OF(((const Text[]){__VA_ARGS__})))

void ehc_refuse_global(const Emitter *emitter, GlobalId global, const char *complaint)
{
    const Module *module = emitter->module;
    ehc_fail(module->context, global_at(module, global)->location, "@%s %s",
             global_name(module, global), complaint);
}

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

static Text bare_name(const Module *module, GlobalId id)
{
    const Text name = name_text(&module->names, global_at(module, id)->name);
    return text_starts_with(name, VERBATIM) ? (Text){name.bytes + 1, name.length - 1} : name;
}

/* The signature of a function, or of the function behind an alias; else null. */
static const Signature *signature_behind(const Module *module, GlobalId id)
{
    const Global *global = global_at(module, ehc_resolve_alias(module, (Address){id, 0}).global);
    return global->kind == GLOBAL_FUNCTION ? signature_at(module, global->function.signature)
                                           : NULL;
}

/* The size of the arguments as the C source has them, so without a pointer to the result. */
static uint64_t argument_bytes(const Module *module, const Signature *signature)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < signature->fixed_count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        const bool is_copy =
            parameter->passing == PASS_BYVAL || parameter->passing == PASS_INALLOCA;
        if (parameter->passing != PASS_SRET)
            bytes += align_up(type_at(module, is_copy ? parameter->pointee : parameter->type)->size,
                              pointer_size(module));
    }
    return bytes;
}

/* On x86 a C name shows its convention: _f, _f@8 for stdcall, @f@8 for fastcall. For vectorcall it
 * is f@@8, on x64 too. */
static Text decorated_name(Emitter *emitter, GlobalId id)
{
    const Module *module = emitter->module;
    const Text name = bare_name(module, id);
    if (global_name(module, id)[0] == VERBATIM[0] || text_starts_with(name, "?"))
        return name;

    const Signature *signature = signature_behind(module, id);
    const Convention convention = signature ? signature->convention : CONVENTION_C;
    Digits digits;
    if (convention == CONVENTION_VECTORCALL)
        return JOIN(emitter, name, text_of("@@"),
                    decimal(&digits, argument_bytes(module, signature)));
    if (module->target == TARGET_X64)
        return name;
    const Text prefix = text_of(convention == CONVENTION_FASTCALL ? "@" : "_");
    if (convention != CONVENTION_STDCALL && convention != CONVENTION_FASTCALL)
        return JOIN(emitter, prefix, name);

    /* A function without a prototype is variadic in the IR, yet has a count: zero. */
    const uint64_t bytes = argument_bytes(module, signature);
    if (signature->is_variadic && bytes > 0)
        return JOIN(emitter, prefix, name);
    const Text count = decimal(&digits, bytes);
    return JOIN(emitter, prefix, name, text_of("@"), count);
}

/* Different names in the IR may decorate to the same one. They then share its symbol. */
static SymbolId named_symbol(Emitter *emitter, Text name)
{
    uint32_t *known = ehc_map_slot(&emitter->symbols, ehc_intern(&emitter->interned, name));
    if (!*known)
        *known = ehc_add_symbol(&emitter->object, (Symbol){.name = name, .is_external = true});
    return (SymbolId)*known;
}

static Text linker_name(Emitter *emitter, GlobalId id)
{
    const Text name = decorated_name(emitter, id);
    if (name.length == 0 || memchr(name.bytes, 0, name.length))
        ehc_refuse_global(emitter, id,
                          "cannot be a COFF symbol: its name is empty or holds a zero byte");
    return name;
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
    if (global->kind == GLOBAL_LABEL) {
        Digits digits;
        const Text number = decimal(&digits, id);
        return ehc_add_symbol(&emitter->object,
                              (Symbol){.name = JOIN(emitter, text_of("$label"), number)});
    }
    if (ehc_is_only_in_ir(emitter->module, global))
        ehc_refuse_global(emitter, id, "has no address: it exists only in the IR");

    /* A private name is only a comment, and can clash with no other. */
    const Text name = linker_name(emitter, id);
    const SymbolId symbol = global->linkage == LINKAGE_PRIVATE
                                ? ehc_add_symbol(&emitter->object, (Symbol){.name = name})
                                : named_symbol(emitter, name);
    symbol_at(&emitter->object, symbol)->is_function |=
        signature_behind(emitter->module, id) != NULL;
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

static bool is_imported(const Global *global)
{
    return global->dll_storage == DLL_IMPORT && !ehc_is_defined_here(global);
}

/* For an imported function the linker supplies a stub. For a variable it has nothing. */
SymbolId ehc_linked_symbol(Emitter *emitter, GlobalId global)
{
    const Global *target = global_at(emitter->module, global);
    if (target->kind == GLOBAL_VARIABLE && is_imported(target))
        ehc_refuse_global(emitter, global,
                          "is imported from a DLL, so constant data cannot hold its address");
    if (ehc_is_thread_local(emitter->module, global))
        ehc_refuse_global(emitter, global,
                          "is thread_local, so constant data cannot hold its address");
    return ehc_global_symbol(emitter, global);
}

/* Address 0 is out of the reach of code that may be loaded anywhere, but a pointer can hold it. */
static SymbolId new_pointer_slot(Emitter *emitter, GlobalId global)
{
    const Module *module = emitter->module;
    Section *section = ehc_plain_section(emitter, text_of(".rdata"), SECTION_READ_ONLY);
    const SymbolId slot = ehc_derived_symbol(emitter, "$pointer$", global);
    ehc_define_symbol(emitter, slot, section, ehc_align_section(section, pointer_size(module)));
    ehc_put_reference(&section->contents, pointer_relocation(module),
                      (Reference){ehc_global_symbol(emitter, global), 0});
    return slot;
}

SymbolId ehc_pointer_symbol(Emitter *emitter, GlobalId global)
{
    const Global *target = global_at(emitter->module, global);
    if (!is_imported(target) && target->linkage != LINKAGE_EXTERN_WEAK)
        return NO_SYMBOL;
    GlobalRecord *record = ehc_global_record(emitter, global);
    if (record->pointer)
        return record->pointer;
    if (is_imported(target)) {
        const Text name = linker_name(emitter, global);
        record->pointer = named_symbol(emitter, JOIN(emitter, text_of("__imp_"), name));
    } else {
        record->pointer = new_pointer_slot(emitter, global);
    }
    return record->pointer;
}

SymbolId ehc_runtime_symbol(Emitter *emitter, const char *name)
{
    const Module *module = emitter->module;
    const GlobalId global = ehc_find_global(module, text_of(name));
    if (global && global_at(module, global)->kind != GLOBAL_UNDEFINED)
        return ehc_global_symbol(emitter, global);
    const Text prefix = text_of(module->target == TARGET_X86 ? "_" : "");
    return named_symbol(emitter, JOIN(emitter, prefix, text_of(name)));
}

SymbolId ehc_derived_symbol(Emitter *emitter, const char *prefix, GlobalId global)
{
    const Text name = JOIN(emitter, text_of(prefix), bare_name(emitter->module, global));
    return ehc_add_symbol(&emitter->object, (Symbol){.name = name});
}

/* The name is that of a local variable of the function, as C++ mangles it, so debuggers show it.
 * An outlined handler keeps its own. */
void ehc_name_funclet(Emitter *emitter, GlobalId function, const CodePiece *piece)
{
    Digits digits;
    const Text number = decimal(&digits, piece->entry);
    const Text kind = text_of(piece->kind == PIECE_CATCH ? "?catch$" : "?dtor$");
    const GlobalRecord *parent = ehc_global_record(emitter, function);
    const Text name = piece->handler ? bare_name(emitter->module, piece->handler)
                                     : JOIN(emitter, kind, number, text_of("@?0?"),
                                            bare_name(emitter->module, function), text_of("@4HA"));
    ehc_add_symbol(&emitter->object, (Symbol){.name = name,
                                              .kind = SYMBOL_DEFINED,
                                              .section = parent->section,
                                              .value = parent->offset + piece->begin,
                                              .is_function = true});
}

void ehc_define_symbol(Emitter *emitter, SymbolId symbol, const Section *section, uint32_t offset)
{
    Symbol *defined = symbol_at(&emitter->object, symbol);
    defined->kind = SYMBOL_DEFINED;
    defined->section = section;
    defined->value = offset;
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
        ehc_refuse_global(emitter, global, "has the same symbol name as another definition");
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
    FOR_EACH_GLOBAL (id, module) {
        const Global *global = global_at(module, id);
        if (global->linkage == LINKAGE_EXTERNAL && global->name && !global->comdat &&
            ehc_is_defined_here(global)) {
            emitter->distinction = bare_name(module, id);
            break;
        }
    }
    return emitter->distinction;
}

/* Makes a symbol weak, and returns the external symbol that must be defined in its stead. */
static SymbolId add_fallback(Emitter *emitter, SymbolId id)
{
    const Text suffix = distinction(emitter);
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

void ehc_define_global(Emitter *emitter, GlobalId global, Section *section, uint32_t offset)
{
    GlobalRecord *record = ehc_global_record(emitter, global);
    record->section = section;
    record->offset = offset;
    record->is_placed = true;

    SymbolId symbol = claim_symbol(emitter, global);
    if (is_replaceable(global_at(emitter->module, global)->linkage) && !is_comdat(section))
        symbol = add_fallback(emitter, symbol);
    ehc_define_symbol(emitter, symbol, section, offset);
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
        ehc_refuse_global(emitter, alias,
                          "is an alias of something that has no place in this object");
    const int64_t offset = (int64_t)target.offset + address.offset;
    if (offset < 0 || offset > section_size(target.section))
        ehc_refuse_global(emitter, alias, "is an alias of an address outside its section");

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
