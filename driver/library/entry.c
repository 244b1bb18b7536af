/* Entering the library, and checking what the caller hands in. */
#include "driver/library/entry.h"

bool ehc_enter(Entry *entry, Module *module)
{
    if (!module || library_module(module)->is_broken)
        return false;
    Context *context = module->context;
    library_module(module)->open_entries++;
    entry->module = module;
    entry->is_finished = false;
    entry->outer = context->recovery;
    entry->outer_source = context->source;
    entry->mark = ehc_arena_mark(&context->scratch);
    context->recovery = &entry->recovery;
    context->source = &module->source;
    return true;
}

void ehc_leave(Entry *entry)
{
    Context *context = entry->module->context;
    library_module(entry->module)->is_broken |= !entry->is_finished;
    ehc_arena_release(&context->scratch, entry->mark);
    context->recovery = entry->outer;
    context->source = entry->outer_source;
    if (--library_module(entry->module)->open_entries > 0 && !entry->is_finished)
        ehc_abandon(context);
}

TypeId ehc_check_type(const Module *module, ehc_type type)
{
    if (type.index >= module->types.count ||
        (is_aggregate_type((TypeId)type.index) && type.owner != stamp_of(module)))
        MISUSE(module, "this is not a type of the module");
    return (TypeId)type.index;
}

TypeId ehc_check_sized_type(const Module *module, ehc_type type)
{
    const TypeId id = ehc_check_type(module, type);
    if (!ehc_is_sized(module, id))
        MISUSE(module, "a type with a size is needed here");
    return id;
}

const TypeId *ehc_check_types(const Module *module, const ehc_type *types, uint32_t count)
{
    ehc_check_array(module, types, count);
    TypeId *checked = NEW_UNSET(&module->context->scratch, TypeId, count);
    for (uint32_t i = 0; i < count; i++)
        checked[i] = ehc_check_type(module, types[i]);
    return checked;
}

uint32_t ehc_check_member(const Module *module, TypeId aggregate, uint32_t member)
{
    if (member >= type_at(module, aggregate)->count)
        MISUSE(module, "the type has no member %u", member);
    return member;
}

SignatureId ehc_check_signature(const Module *module, ehc_signature signature)
{
    if (signature.index == NO_SIGNATURE || signature.index >= module->signatures.count ||
        signature.owner != stamp_of(module))
        MISUSE(module, "this is not a signature of the module");
    return (SignatureId)signature.index;
}

GlobalId ehc_check_any_global(const Module *module, ehc_global global)
{
    if (global.index == NO_GLOBAL || global.index >= module->globals.count ||
        global.owner != stamp_of(module))
        MISUSE(module, "this is not a global of the module");
    if (global_at(module, (GlobalId)global.index)->kind == GLOBAL_UNDEFINED)
        MISUSE(module, "a pass has removed this global");
    return (GlobalId)global.index;
}

GlobalId ehc_check_optional_global(const Module *module, ehc_global global)
{
    return global.index == NO_GLOBAL ? NO_GLOBAL : ehc_check_any_global(module, global);
}

GlobalId ehc_check_global(const Module *module, ehc_global global, GlobalKind kind)
{
    static const char *const kinds[] = {[GLOBAL_VARIABLE] = "a variable",
                                        [GLOBAL_FUNCTION] = "a function",
                                        [GLOBAL_ALIAS] = "an alias"};
    const GlobalId id = ehc_check_optional_global(module, global);
    if (global_at(module, id)->kind != kind)
        MISUSE(module, "expected %s", kinds[kind]);
    return id;
}

Text ehc_check_name(const Module *module, const char *name)
{
    if (!name || name[0] == '\0')
        MISUSE(module, "a name is needed here");
    return text_of(name);
}

void ehc_check_array(const Module *module, const void *items, size_t count)
{
    if (!items && count > 0)
        MISUSE(module, "an array that should have items is null");
}

uint32_t ehc_check_choice(const Module *module, uint32_t choice, uint32_t last, const char *what)
{
    if (choice > last)
        MISUSE(module, "there is no such %s", what);
    return choice;
}

uint32_t ehc_check_alignment_bytes(const Module *module, uint32_t bytes)
{
    if (!is_power_of_two(bytes) || bytes > MAX_ALIGNMENT)
        MISUSE(module, "an alignment must be a power of two, up to %d", MAX_ALIGNMENT);
    return bytes;
}
