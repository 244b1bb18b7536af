/* The load configuration tells the loader where the security cookie is, and lists the places that
 * control may reach through a pointer: exception handlers on x86 (SafeSEH) and, under Control Flow
 * Guard, the targets of indirect calls, of longjmp, and of returns from a catch. */
#include "codegen/coff/format.h"
#include "codegen/coff/link/linker.h"

/* The bits of the field GuardFlags. */
enum {
    CALLS_ARE_CHECKED = 0x100,
    HAS_CALL_TARGETS = 0x400,
    HAS_LONGJMP_TARGETS = 0x10000,
    HAS_CONTINUATIONS = 0x400000
};

/* Where the fields lie. That of a table is its address, which its length follows. */
typedef struct {
    uint32_t size;
    uint32_t cookie, check_pointer, dispatch_pointer, flags;
    uint32_t tables[LIST_COUNT];
} Fields;

static const Fields x64_fields = {320, 88, 112, 120, 144, {96, 128, 160, 176, 264}};
static const Fields x86_fields = {192, 60, 72, 76, 88, {PE_SAFE_HANDLERS_AT, 80, 104, 112, 164}};

/* As with lld-link, continuations cannot be guarded unless calls are. */
static uint32_t guard_flags(const Object *object)
{
    uint32_t flags = 0;
    if (object->features & COFF_FEATURE_GUARD_CALLS)
        flags |= CALLS_ARE_CHECKED | HAS_CALL_TARGETS | HAS_LONGJMP_TARGETS;
    if (object->features & COFF_FEATURE_GUARD_CONTINUATIONS)
        flags |= CALLS_ARE_CHECKED | HAS_CALL_TARGETS | HAS_CONTINUATIONS;
    return flags;
}

static bool wants_table(const Object *object, SymbolList list)
{
    static const uint32_t flag_of[LIST_COUNT] = {[LIST_CALL_TARGETS] = HAS_CALL_TARGETS,
                                                 [LIST_IMPORTS] = HAS_CALL_TARGETS,
                                                 [LIST_LONGJMP_TARGETS] = HAS_LONGJMP_TARGETS,
                                                 [LIST_CONTINUATIONS] = HAS_CONTINUATIONS};
    return list == LIST_SAFE_HANDLERS ? object->target == TARGET_X86
                                      : (guard_flags(object) & flag_of[list]) != 0;
}

void ehc_mention_guard_pointers(Linker *linker)
{
    if (!guard_flags(linker->object))
        return;
    ehc_mention(linker, ehc_c_name(linker, "__guard_check_icall_fptr"));
    if (linker->object->target == TARGET_X64)
        ehc_mention(linker, text_of("__guard_dispatch_icall_fptr"));
}

/* Whether a field may take a function's address, and is not just the end of a call or jump. */
static bool may_take_address(const Section *section, const Relocation *relocation)
{
    enum { CALL = 0xE8, JUMP = 0xE9 };
    if (relocation->kind != RELOCATE_PC_RELATIVE || section->kind != SECTION_CODE ||
        relocation->offset == 0)
        return !text_starts_with(section->name, ".pdata");
    const uint8_t opcode = section->contents.bytes.items[relocation->offset - 1];
    return opcode != CALL && opcode != JUMP;
}

/* Finds the call targets of the sections for which no compiler listed them. */
static void list_other_call_targets(const Linker *linker)
{
    const Object *object = linker->object;
    const bool is_module_listed = (object->features & COFF_FEATURE_GUARD_CALLS) != 0;
    for (uint32_t i = is_module_listed ? linker->module_sections : 0; i < object->sections.count;
         i++) {
        const Section *section = object->sections.items[i];
        FOR_EACH (const Relocation, relocation, &section->contents.relocations)
            if (symbol_at(object, relocation->symbol)->is_function &&
                may_take_address(section, relocation))
                add_to_list(object, relocation->symbol, LIST_CALL_TARGETS);
    }
    add_to_list(object, linker->program->entry, LIST_CALL_TARGETS);
}

/* Each place is listed once, however many symbols name it. Null if there is none. */
static const Section *add_table(const Linker *linker, SymbolList list)
{
    const Object *object = linker->object;
    Section *table = NULL;
    Map places = {.arena = object->arena};
    for (SymbolId id = NO_SYMBOL + 1; id < object->symbols.count; id++) {
        const Symbol *symbol = resolved_symbol(object, id);
        if (!is_listed(symbol_at(object, id), list) || !symbol->section)
            continue;
        uint32_t *is_known =
            ehc_map_slot(&places, pair_key(symbol->section->number, symbol->value));
        if (*is_known)
            continue;
        *is_known = true;
        table = table ? table : ehc_add_constants(linker, ".rdata", 4);
        put_rva(table, (Reference){id, 0});
    }
    return table;
}

static void skip_to(Section *configuration, uint32_t offset)
{
    ehc_put_repeated(&configuration->contents.bytes, 0, offset - section_size(configuration));
}

static void put_variable(Linker *linker, Section *configuration, uint32_t offset, const char *name)
{
    skip_to(configuration, offset);
    ehc_put_address(linker, configuration,
                    (Reference){ehc_find_external(linker, ehc_c_name(linker, name)), 0});
}

static void put_table(const Linker *linker, Section *configuration, const Fields *fields,
                      SymbolList list)
{
    const Section *table = linker->program->tables[list];
    skip_to(configuration, fields->tables[list]);
    ehc_put_address(linker, configuration, table ? address_in(table, 0) : (Reference){0});
    ehc_put_integer(&configuration->contents.bytes, table ? table->contents.relocations.count : 0,
                    linker->word_size);
}

static const Section *add_configuration(Linker *linker)
{
    const Fields *fields = linker->object->target == TARGET_X64 ? &x64_fields : &x86_fields;
    Section *configuration = ehc_add_constants(linker, ".rdata", linker->word_size);
    put_field(&configuration->contents, fields->size);
    put_variable(linker, configuration, fields->cookie, "__security_cookie");
    put_table(linker, configuration, fields, LIST_SAFE_HANDLERS);
    put_variable(linker, configuration, fields->check_pointer, "__guard_check_icall_fptr");
    put_variable(linker, configuration, fields->dispatch_pointer, "__guard_dispatch_icall_fptr");
    put_table(linker, configuration, fields, LIST_CALL_TARGETS);
    skip_to(configuration, fields->flags);
    put_field(&configuration->contents, guard_flags(linker->object));
    put_table(linker, configuration, fields, LIST_IMPORTS);
    put_table(linker, configuration, fields, LIST_LONGJMP_TARGETS);
    put_table(linker, configuration, fields, LIST_CONTINUATIONS);
    skip_to(configuration, fields->size);
    return configuration;
}

void ehc_add_load_configuration(Linker *linker)
{
    Program *program = linker->program;
    program->is_guarded = guard_flags(linker->object) != 0;
    if (program->is_guarded)
        list_other_call_targets(linker);
    for (SymbolList list = 0; list < LIST_COUNT; list++)
        if (wants_table(linker->object, list))
            program->tables[list] = add_table(linker, list);
    if (program->is_guarded || program->tables[LIST_SAFE_HANDLERS] ||
        ehc_find_external(linker, ehc_c_name(linker, "__security_cookie")))
        program->load_configuration = add_configuration(linker);
}
