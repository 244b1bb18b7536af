/* Finding symbols by name, and filling the sections that the linker adds. */
#include "codegen/coff/link/linker.h"

#include <stdlib.h>

SymbolId ehc_find_external(Linker *linker, Text name)
{
    return (SymbolId)ehc_map_get(&linker->symbols, ehc_intern(&linker->names, name));
}

SymbolId ehc_mention(Linker *linker, Text name)
{
    uint32_t *known = ehc_map_slot(&linker->symbols, ehc_intern(&linker->names, name));
    if (!*known)
        *known = ehc_add_symbol(linker->object, (Symbol){.name = name, .is_external = true});
    return (SymbolId)*known;
}

Text ehc_c_name(const Linker *linker, const char *name)
{
    Buffer symbol = {.arena = linker->object->arena};
    ehc_put_format(&symbol, "%s%s", linker->object->target == TARGET_X86 ? "_" : "", name);
    return buffer_text(&symbol);
}

Section *ehc_add_constants(const Linker *linker, const char *name, uint32_t alignment)
{
    Section *section = ehc_add_section(linker->object, text_of(name), SECTION_READ_ONLY);
    section->alignment = alignment;
    return section;
}

void ehc_put_address(const Linker *linker, Section *section, Reference address)
{
    ehc_put_reference(&section->contents,
                      linker->word_size == 8 ? RELOCATE_ABSOLUTE_64 : RELOCATE_ABSOLUTE_32,
                      address);
}

static Reference address_named(Linker *linker, Text name)
{
    return (Reference){name.length > 0 ? ehc_mention(linker, name) : NO_SYMBOL, 0};
}

static void put_label(Linker *linker, Section *section, Text name)
{
    const SymbolId id = ehc_mention(linker, name);
    ehc_define_symbol(linker->object, id, section, ehc_align_section(section, section->alignment));
}

static void put_item(Linker *linker, Section *section, const char *item)
{
    const Text rest = {item + 1, strcspn(item + 1, " ")};
    Table *contents = &section->contents;
    if (*item == '<')
        ehc_put_reference(contents, RELOCATE_PC_RELATIVE, address_named(linker, rest));
    else if (*item == '^' && linker->object->target == TARGET_X64)
        put_rva(section, address_named(linker, rest));
    else if (*item == '=' || *item == '^')
        ehc_put_address(linker, section, address_named(linker, rest));
    else if (*item == ':')
        put_label(linker, section, rest);
    else if (*item == '#')
        put_field(contents, (uint32_t)strtoul(rest.bytes, NULL, 10));
    else if (*item == '\'')
        ehc_put_bytes(&contents->bytes, rest.bytes, rest.length);
    else
        put_byte(&contents->bytes, (uint32_t)strtoul(item, NULL, 16));
}

void ehc_put_listing(Linker *linker, Section *section, const char *listing)
{
    for (const char *item = listing; *item; item = strchr(item, ' ') + 1)
        put_item(linker, section, item);
}
