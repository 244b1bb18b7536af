/* Adding sections and symbols to an object. */
#include "codegen/coff/object.h"

#include "codegen/compiled_function.h"
#include "codegen/coff/format.h"

Object ehc_new_object(Arena *arena, Target target)
{
    Object object = {.arena = arena,
                     .target = target,
                     .features = target == TARGET_X86 ? COFF_FEATURE_SAFE_SEH : 0};
    ehc_add_symbol(&object, (Symbol){0});
    return object;
}

SymbolId ehc_add_symbol(Object *object, Symbol symbol)
{
    return (SymbolId)PUSH(object->arena, &object->symbols, symbol);
}

Section *ehc_add_section(Object *object, Text name, SectionKind kind)
{
    Section *section = NEW(object->arena, Section);
    section->name = name;
    section->kind = kind;
    section->alignment = 1;
    section->contents.bytes.arena = object->arena;
    section->number = PUSH(object->arena, &object->sections, section) + 1;
    section->symbol =
        ehc_add_symbol(object, (Symbol){.name = name, .kind = SYMBOL_SECTION, .section = section});
    return section;
}

void ehc_define_symbol(const Object *object, SymbolId id, const Section *section, uint32_t offset)
{
    Symbol *symbol = symbol_at(object, id);
    symbol->kind = SYMBOL_DEFINED;
    symbol->section = section;
    symbol->value = offset;
}

uint32_t ehc_align_section(Section *section, uint32_t alignment)
{
    section->alignment = MAX(section->alignment, alignment);
    if (section->kind == SECTION_ZEROED)
        section->zeroed_size = (uint32_t)align_up(section->zeroed_size, alignment);
    else
        ehc_pad_to(&section->contents.bytes, alignment,
                   section->kind == SECTION_CODE ? CODE_PADDING : 0);
    return section_size(section);
}
