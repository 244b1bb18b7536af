/* Each undefined symbol is looked for among ehc's own routines, then in the system's DLLs. What is
 * added for one may mention others, which join the end of the symbol table and get their turn.
 *
 * A call to a DLL goes through a pointer that the loader fills in:
 *
 *   call puts  -->  puts: jmp [__imp_puts]
 *
 *   .idata$2  for each DLL: its name, and where its part of the next two starts
 *   .idata$4  for each function: where its name is; a zero ends each DLL's part
 *   .idata$5  the same again, until the loader overwrites it; these are the __imp_ pointers
 *   .idata$6  the names */
#include "codegen/coff/link/program.h"

#include <stdlib.h>

#include "codegen/coff/format.h"
#include "codegen/coff/link/known_imports.h"
#include "codegen/coff/link/routines.h"

#define IMPORT_PREFIX "__imp_"

enum { IMPORT_DESCRIPTOR_SIZE = 20 };

typedef struct {
    SymbolId pointer;
    Export export;
} Import;

typedef struct {
    Object *object;
    uint32_t word_size;
    NameTable names;
    Map symbols; /* name -> external symbol */
    Section *code;
    VECTOR(Import) imports;
} Linker;

static uint32_t *symbol_slot(Linker *linker, Text name)
{
    return ehc_map_slot(&linker->symbols, ehc_intern(&linker->names, name));
}

static SymbolId mention(Linker *linker, Text name)
{
    uint32_t *known = symbol_slot(linker, name);
    if (!*known)
        *known = ehc_add_symbol(linker->object, (Symbol){.name = name, .is_external = true});
    return (SymbolId)*known;
}

static Section *add_data(const Linker *linker, const char *name, uint32_t alignment)
{
    Section *section = ehc_add_section(linker->object, text_of(name), SECTION_READ_ONLY);
    section->alignment = alignment;
    return section;
}

static void put_rva(Section *section, Reference reference)
{
    ehc_put_reference(&section->contents, RELOCATE_IMAGE_RELATIVE, reference);
}

static Reference end_of(const Section *section)
{
    return address_in(section, section_size(section));
}

static void put_listing(Linker *linker, Section *section, const char *listing)
{
    for (const char *item = listing; *item; item = strchr(item, ' ') + 1) {
        if (*item == '<' || *item == '=')
            ehc_put_reference(
                &section->contents, *item == '<' ? RELOCATE_PC_RELATIVE : RELOCATE_ABSOLUTE_32,
                (Reference){mention(linker, (Text){item + 1, strcspn(item + 1, " ")}), 0});
        else
            put_byte(&section->contents.bytes, (uint32_t)strtoul(item, NULL, 16));
    }
}

static void add_routine(Linker *linker, SymbolId id, const char *listing)
{
    ehc_define_symbol(linker->object, id, linker->code, ehc_align_section(linker->code, 8));
    put_listing(linker, linker->code, listing);
    if (!text_starts_with(text_of(listing), X64_ROUTINE_PROLOGUE))
        return;
    Section *xdata = add_data(linker, ".xdata", 4);
    put_listing(linker, xdata, X64_ROUTINE_UNWIND_INFO);
    Section *pdata = add_data(linker, ".pdata", 4);
    put_rva(pdata, (Reference){id, 0});
    put_rva(pdata, end_of(linker->code));
    put_rva(pdata, address_in(xdata, 0));
}

static const char *thunk_listing(const Linker *linker, Text name)
{
    Buffer listing = {.arena = linker->object->arena};
    ehc_put_format(&listing, "FF 25 %c" IMPORT_PREFIX "%.*s ",
                   linker->object->target == TARGET_X64 ? '<' : '=', TEXT_ARGUMENTS(name));
    return ehc_buffer_string(&listing);
}

static bool provide_import(Linker *linker, SymbolId id, Text name)
{
    const size_t prefix = text_starts_with(name, IMPORT_PREFIX) ? strlen(IMPORT_PREFIX) : 0;
    const Export export =
        ehc_find_export(linker->object->target, (Text){name.bytes + prefix, name.length - prefix});
    if (export.name.length == 0)
        return false;
    if (prefix > 0)
        PUSH(linker->object->arena, &linker->imports, (Import){id, export});
    else
        add_routine(linker, id, thunk_listing(linker, name));
    return true;
}

static void add_zeros(const Linker *linker, SymbolId id, uint32_t size)
{
    Section *section = ehc_add_section(linker->object, text_of(".bss"), SECTION_ZEROED);
    section->alignment = COFF_MAX_COMMON_ALIGNMENT;
    section->zeroed_size = size;
    ehc_define_symbol(linker->object, id, section, 0);
}

/* Whether the symbol is the one that C code on the target has for that name. */
static bool is_c_name(const Linker *linker, Text symbol, const char *name)
{
    const size_t prefix = linker->object->target == TARGET_X86;
    return symbol.length > prefix && (prefix == 0 || symbol.bytes[0] == '_') &&
           text_is((Text){symbol.bytes + prefix, symbol.length - prefix}, name);
}

static void add_epoch(Linker *linker, SymbolId id)
{
    Section *section = ehc_add_section(linker->object, text_of(".tls$"), SECTION_WRITABLE);
    section->alignment = 4;
    put_listing(linker, section, STATIC_IS_READY);
    ehc_define_symbol(linker->object, id, section, 0);
}

static bool provide(Linker *linker, SymbolId id)
{
    Object *object = linker->object;
    const Text name = symbol_at(object, id)->name;
    const char *listing = ehc_find_routine(object->arena, object->target, name);
    if (listing)
        add_routine(linker, id, listing);
    else if (text_starts_with(name, ".CRT$")) /* an empty section, to mark one end of a list */
        ehc_define_symbol(linker->object, id, ehc_add_section(object, name, SECTION_READ_ONLY), 0);
    else if (is_c_name(linker, name, ehc_image_base_name))
        ehc_define_symbol(linker->object, id, NULL, 0);
    else if (is_c_name(linker, name, "_tls_index")) /* the loader sets it */
        add_zeros(linker, id, 4);
    else if (is_c_name(linker, name, "_Init_thread_epoch"))
        add_epoch(linker, id);
    else if (text_is(name, "??_7type_info@@6B@")) /* type descriptors name it; nothing reads it */
        add_zeros(linker, id, linker->word_size);
    else
        return provide_import(linker, id, name);
    return true;
}

static void put_name(Section *names, Text name)
{
    ehc_put_bytes(&names->contents.bytes, name.bytes, name.length);
    put_byte(&names->contents.bytes, 0);
    ehc_align_section(names, 2);
}

static void put_import_entry(const Linker *linker, Section *section, Reference name)
{
    put_rva(section, name);
    ehc_align_section(section, linker->word_size);
}

static void add_import_tables(const Linker *linker, Program *program)
{
    Section *directory = add_data(linker, ".idata$2", 4);
    Section *lookups = add_data(linker, ".idata$4", linker->word_size);
    Section *addresses = add_data(linker, ".idata$5", linker->word_size);
    Section *names = add_data(linker, ".idata$6", 2);
    for (SystemDll dll = 0; dll < SYSTEM_DLL_COUNT; dll++) {
        const uint32_t start = section_size(addresses);
        FOR_EACH (const Import, import, &linker->imports) {
            if (import->export.dll != dll)
                continue;
            ehc_define_symbol(linker->object, import->pointer, addresses, section_size(addresses));
            put_import_entry(linker, lookups, end_of(names));
            put_import_entry(linker, addresses, end_of(names));
            ehc_put_integer(&names->contents.bytes, 0, 2); /* no hint of its place in the DLL */
            put_name(names, import->export.name);
        }
        if (section_size(addresses) == start)
            continue;
        put_import_entry(linker, lookups, (Reference){0});
        put_import_entry(linker, addresses, (Reference){0});
        put_rva(directory, address_in(lookups, start));
        ehc_put_repeated(&directory->contents.bytes, 0, 8); /* time stamp and forwarders */
        put_rva(directory, end_of(names));
        put_rva(directory, address_in(addresses, start));
        put_name(names, text_of(ehc_system_dll_names[dll]));
    }
    ehc_put_repeated(&directory->contents.bytes, 0, IMPORT_DESCRIPTOR_SIZE);
    program->import_directory = directory;
    program->import_addresses = addresses;
}

static void add_safe_handlers(const Linker *linker, Program *program)
{
    Section *table = add_data(linker, ".rdata", 4);
    for (SymbolId id = NO_SYMBOL + 1; id < linker->object->symbols.count; id++)
        if (is_listed(symbol_at(linker->object, id), LIST_SAFE_HANDLERS))
            put_rva(table, (Reference){id, 0});
    if (section_size(table) == 0)
        return;
    Section *configuration = add_data(linker, ".rdata", 4);
    put_field(&configuration->contents, PE_LOAD_CONFIGURATION_SIZE);
    ehc_put_repeated(&configuration->contents.bytes, 0,
                     PE_SAFE_HANDLERS_AT - section_size(configuration));
    ehc_put_reference(&configuration->contents, RELOCATE_ABSOLUTE_32, address_in(table, 0));
    put_field(&configuration->contents, table->contents.relocations.count);
    program->load_configuration = configuration;
    program->safe_handlers = table;
}

/* The greatest alignment among the sections whose names start so, or 0 if there are none. */
static uint32_t alignment_of_sections(const Object *object, const char *prefix)
{
    uint32_t alignment = 0;
    for (uint32_t i = 0; i < object->sections.count; i++)
        if (text_starts_with(object->sections.items[i]->name, prefix))
            alignment = MAX(alignment, MAX(object->sections.items[i]->alignment, 1));
    return alignment;
}

/* It tells the loader to give each thread a copy of .tls, and to call the functions in .CRT$XL* as
 * threads start and end. The sections added here sort around those of the object. */
static const Section *add_tls_directory(Linker *linker, SymbolId index)
{
    const uint32_t alignment = alignment_of_sections(linker->object, ".tls");
    Section *last_variable = add_data(linker, ".tls$~", 1);
    put_byte(&last_variable->contents.bytes, 0);
    Section *last_callback = add_data(linker, ".CRT$XLZ", linker->word_size);
    ehc_put_integer(&last_callback->contents.bytes, 0, linker->word_size);
    const Reference fields[] = {address_in(add_data(linker, ".tls", 1), 0),
                                address_in(last_variable, 0),
                                {index, 0},
                                address_in(add_data(linker, ".CRT$XLA", linker->word_size), 0)};
    Section *directory = add_data(linker, ".rdata", linker->word_size);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        ehc_put_reference(&directory->contents,
                          linker->word_size == 8 ? RELOCATE_ABSOLUTE_64 : RELOCATE_ABSOLUTE_32,
                          fields[i]);
    put_field(&directory->contents, 0); /* no zeros follow the copy */
    put_field(&directory->contents, alignment_flags(MAX(alignment, 1)));
    return directory;
}

/* Mentions what the object's sections need, though its code may not name it. Returns _tls_index if
 * there must be a TLS directory. */
static SymbolId mention_thread_support(Linker *linker)
{
    const Object *object = linker->object;
    const bool is_x64 = object->target == TARGET_X64;
    if (alignment_of_sections(object, ".CRT$XD")) /* constructors to run in each thread */
        mention(linker, text_of(is_x64 ? "__dyn_tls_init" : "___dyn_tls_init@12"));
    const Text index = text_of(is_x64 ? "_tls_index" : "__tls_index");
    if (alignment_of_sections(object, ".tls") || alignment_of_sections(object, ".CRT$XL"))
        return mention(linker, index);
    return (SymbolId)*symbol_slot(linker, index);
}

Program ehc_complete_program(Object *object)
{
    Linker linker = {.object = object,
                     .word_size = object->target == TARGET_X64 ? 8 : 4,
                     .names.arena = object->arena,
                     .symbols.arena = object->arena,
                     .code = ehc_add_section(object, text_of(".text"), SECTION_CODE)};
    for (SymbolId id = NO_SYMBOL + 1; id < object->symbols.count; id++)
        if (symbol_at(object, id)->is_external)
            *symbol_slot(&linker, symbol_at(object, id)->name) = id;

    Program program = {.object = object, .entry = mention(&linker, text_of(ENTRY_ROUTINE))};
    const SymbolId tls_index = mention_thread_support(&linker);
    for (SymbolId id = NO_SYMBOL + 1; id < object->symbols.count; id++) {
        const Symbol symbol = *symbol_at(object, id);
        if (symbol.kind == SYMBOL_COMMON)
            add_zeros(&linker, id, symbol.value);
        else if (symbol.kind == SYMBOL_UNDEFINED && !provide(&linker, id))
            return (Program){.missing = id};
    }
    add_import_tables(&linker, &program);
    if (tls_index)
        program.tls_directory = add_tls_directory(&linker, tls_index);
    if (object->target == TARGET_X86)
        add_safe_handlers(&linker, &program);
    return program;
}
