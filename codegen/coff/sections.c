/* Which section a definition goes to.
 *
 * Most share a plain section with the others of their kind. In the IR a comdat is a group of
 * globals; in COFF a COMDAT is one section, with a key symbol. So the member that the group is
 * named after gets such a section, and the others get sections that are associated with it. */
#include "codegen/coff/emitter_parts.h"

Section *ehc_plain_section(Emitter *emitter, Text name, SectionKind kind)
{
    const uint64_t key = pair_key(ehc_intern(&emitter->interned, name), kind);
    uint32_t *number = ehc_map_slot(&emitter->plain_sections, key);
    if (!*number)
        *number = ehc_add_section(&emitter->object, name, kind)->number;
    return emitter->object.sections.items[*number - 1];
}

Section *ehc_dependent_section(Emitter *emitter, Text name, const Section *owner)
{
    Section *section = ehc_add_section(&emitter->object, name, SECTION_READ_ONLY);
    if (owner)
        section->leader = owner->key ? owner : owner->leader; /* link.exe follows no chains */
    return section;
}

/* See distances.c. */
static bool may_be_finished_at_start(const Variable *variable)
{
    FOR_EACH (const DataPointer, pointer, &variable->pointers)
        if (pointer->kind == POINTER_WIDE_DIFFERENCE)
            return true;
    return false;
}

static SectionKind section_kind(const Module *module, const Global *global)
{
    if (global->kind == GLOBAL_FUNCTION)
        return SECTION_CODE;
    const Text name = name_text(&module->names, global->section);
    if (text_is(name, ".text") && global->variable.is_constant) /* machine code, given as bytes */
        return SECTION_CODE;
    if (text_is(name, ".drectve"))
        return SECTION_DIRECTIVES;
    if (text_is(name, ".llvmbc") || text_is(name, ".llvmcmd")) /* embedded bitcode */
        return SECTION_REMOVED;
    if (global->variable.is_thread_local || may_be_finished_at_start(&global->variable))
        return SECTION_WRITABLE;
    if (global->variable.is_constant)
        return SECTION_READ_ONLY;
    return !global->section && ehc_is_all_zeros(module, &global->variable) ? SECTION_ZEROED
                                                                           : SECTION_WRITABLE;
}

static Text section_name(const Emitter *emitter, GlobalId id, SectionKind kind)
{
    static const char *const usual[SECTION_KIND_COUNT] = {[SECTION_CODE] = ".text",
                                                          [SECTION_READ_ONLY] = ".rdata",
                                                          [SECTION_WRITABLE] = ".data",
                                                          [SECTION_ZEROED] = ".bss"};
    const Text name = name_text(&emitter->module->names, global_at(emitter->module, id)->section);
    if (memchr(name.bytes, 0, name.length))
        ehc_reject_global(emitter->module, id, "is in a section whose name holds a zero byte");
    const bool is_thread_local = ehc_is_thread_local(emitter->module, id);
    /* A plain .tls could sort ahead of the runtime's mark for the start of each thread's copy. */
    if (name.length == 0 || (is_thread_local && text_is(name, ".tls")))
        return text_of(is_thread_local ? ".tls$" : usual[kind]);
    if (is_thread_local && !text_starts_with(name, ".tls$"))
        ehc_reject_global(emitter->module, id,
                          "is thread_local, so its section must be a part of .tls");
    return name;
}

static Section *own_section(Emitter *emitter, GlobalId id)
{
    const SectionKind kind = section_kind(emitter->module, global_at(emitter->module, id));
    return ehc_add_section(&emitter->object, section_name(emitter, id, kind), kind);
}

/* The section is made on first demand, so that it comes before all that are associated with it. */
static Section *keyed_section(Emitter *emitter, GlobalId owner, GlobalId key, Selection selection)
{
    GlobalRecord *record = ehc_global_record(emitter, owner);
    if (!record->section) {
        record->section = own_section(emitter, owner);
        record->section->key = ehc_global_symbol(emitter, key);
        record->section->selection = selection;
    }
    return record->section;
}

static Section *comdat_section(Emitter *emitter, GlobalId id)
{
    const Module *module = emitter->module;
    const Global *member = global_at(module, id);
    const Comdat *comdat = &module->comdats.items[member->comdat];

    /* The key may be an alias: that of a virtual table points just past the table's first word. */
    const GlobalId key = (GlobalId)dense_get(&module->globals_by_name, comdat->name);
    const GlobalId owner = key ? ehc_resolve_alias(module, (Address){key, 0}).global : NO_GLOBAL;
    if (!owner || !ehc_is_defined_here(global_at(module, owner)) ||
        global_at(module, owner)->comdat != member->comdat)
        ehc_reject_global(emitter->module, id,
                          "is in a comdat without a key: COFF needs a member of the comdat's name");

    Section *leader = keyed_section(emitter, owner, key, comdat->selection);
    if (id == owner)
        return leader;
    Section *section = own_section(emitter, id);
    section->leader = leader;
    return section;
}

static Section *choose_section(Emitter *emitter, GlobalId id)
{
    const Global *global = global_at(emitter->module, id);
    const SectionKind kind = section_kind(emitter->module, global);
    const bool may_stand_alone = kind != SECTION_DIRECTIVES; /* linkers read only one .drectve */
    const bool is_separated =
        kind == SECTION_CODE ? emitter->separation.of_functions : emitter->separation.of_variables;
    if (global->comdat && may_stand_alone)
        return comdat_section(emitter, id);
    if (ehc_is_loose_duplicate(global) && may_stand_alone)
        return keyed_section(emitter, id, id, SELECT_ANY);
    if (is_separated && !global->section && global->linkage != LINKAGE_WEAK)
        return keyed_section(emitter, id, id, SELECT_NO_DUPLICATES);
    return ehc_plain_section(emitter, section_name(emitter, id, kind), kind);
}

Section *ehc_place_global(Emitter *emitter, GlobalId global, uint32_t alignment)
{
    if (alignment > MAX_ALIGNMENT)
        ehc_reject_global(emitter->module, global,
                          "is aligned to more than 8192 bytes, the limit of COFF");
    Section *section = choose_section(emitter, global);
    ehc_define_global(emitter, global, section, ehc_align_section(section, alignment));
    return section;
}
