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
    if (type.index >= module->types.count)
        MISUSE(module, "this is not a type of the module");
    return (TypeId)type.index;
}

SignatureId ehc_check_signature(const Module *module, ehc_signature signature)
{
    if (signature.index == NO_SIGNATURE || signature.index >= module->signatures.count)
        MISUSE(module, "this is not a signature of the module");
    return (SignatureId)signature.index;
}

GlobalId ehc_check_optional_global(const Module *module, ehc_global global)
{
    if (global.index >= module->globals.count)
        MISUSE(module, "this is not a global of the module");
    return (GlobalId)global.index;
}

GlobalId ehc_check_global(const Module *module, ehc_global global, GlobalKind kind)
{
    const GlobalId id = ehc_check_optional_global(module, global);
    if (global_at(module, id)->kind != kind)
        MISUSE(module, "expected a %s", kind == GLOBAL_FUNCTION ? "function" : "variable");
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

ehc_output ehc_output_of(Buffer *buffer)
{
    return (ehc_output){(const uint8_t *)ehc_buffer_string(buffer), buffer->count};
}
