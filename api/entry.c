/* Entering the library, and checking what the caller hands in. */
#include "api/entry.h"

#include <stdarg.h>
#include <stdio.h>

static Module *swap_entered(Context *context, Module *module)
{
    LibraryContext *library = ehc_library_context(context);
    if (!library)
        return NULL;
    Module *outer = library->entered;
    library->entered = module;
    return outer;
}

bool ehc_enter(Entry *entry, Module *module, const char *called)
{
    if (!module || library_module(module)->is_broken)
        return false;
    Context *context = module->context;
    if (library_module(module)->open_entries++ == 0) {
        library_module(module)->called = called;
        library_module(module)->location = NO_LOCATION;
    }
    entry->outer_module = swap_entered(context, module);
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
    swap_entered(context, entry->outer_module);
    if (--library_module(entry->module)->open_entries > 0 && !entry->is_finished)
        ehc_abandon(context);
}

void ehc_misuse(const Module *module, const char *format, ...)
{
    const LibraryModule *library = (const LibraryModule *)module;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    ehc_fail(module->context, library->location, "%s: %s", library->called, message);
}

void ehc_check_not_compiled(const Module *module)
{
    if (((const LibraryModule *)module)->is_compiled)
        ehc_misuse(module, "the module has been compiled, which used it up");
}

TypeId ehc_check_type(Module *module, ehc_type type)
{
    if (type.index == BAD_WIDTH)
        ehc_misuse(module, "an integer type has 1 to %d bits", TYPE_WIDEST_INTEGER);
    if (type.index > TYPE_I128 && type.index <= TYPE_WIDEST_INTEGER)
        return ehc_integer_type(module, NO_LOCATION, type.index);
    if (type.index >= (uint32_t)type_limit(module) ||
        (is_aggregate_type((TypeId)type.index) && type.owner != stamp_of(module)))
        ehc_misuse(module, "this is not a type of the module");
    return (TypeId)type.index;
}

TypeId ehc_check_sized_type(Module *module, ehc_type type)
{
    const TypeId id = ehc_check_type(module, type);
    if (!ehc_is_sized(module, id))
        ehc_misuse(module, "a type with a size is needed here");
    return id;
}

const TypeId *ehc_check_types(Module *module, const ehc_type *types, uint32_t count)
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
        ehc_misuse(module, "the type has no member %u", member);
    return member;
}

SignatureId ehc_check_signature(const Module *module, ehc_signature signature)
{
    if (signature.index == NO_SIGNATURE || signature.index >= module->signatures.count ||
        signature.owner != stamp_of(module))
        ehc_misuse(module, "this is not a signature of the module");
    return (SignatureId)signature.index;
}

GlobalId ehc_check_any_global(const Module *module, ehc_global global)
{
    ehc_check_not_compiled(module);
    if (global.index == NO_GLOBAL)
        ehc_misuse(module, "a global is needed here, but the handle is zero");
    if (global.index >= module->globals.count || global.owner != stamp_of(module))
        ehc_misuse(module, "this is not a global of the module");
    if (global_at(module, (GlobalId)global.index)->kind == GLOBAL_UNDEFINED)
        ehc_misuse(module, "a pass has removed this global");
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
    const GlobalId id = ehc_check_any_global(module, global);
    if (global_at(module, id)->kind != kind)
        ehc_misuse(module, "expected %s, not @%s", kinds[kind], global_name(module, id));
    return id;
}

/* A descriptor has two pointers, and then a name. */
GlobalId ehc_check_descriptor(const Module *module, ehc_global descriptor)
{
    const GlobalId id = ehc_check_global(module, descriptor, GLOBAL_VARIABLE);
    const Variable *variable = &global_at(module, id)->variable;
    if (variable->is_defined && type_at(module, variable->type)->size <= 2 * pointer_size(module))
        ehc_misuse(module, "expected a type descriptor, not @%s", global_name(module, id));
    return id;
}

Text ehc_check_name(const Module *module, const char *name)
{
    if (!name || name[0] == '\0')
        ehc_misuse(module, "a name is needed here");
    return text_of(name);
}

void ehc_check_array(const Module *module, const void *items, size_t count)
{
    if (!items && count > 0)
        ehc_misuse(module, "an array that should have items is null");
    if (count > INT32_MAX)
        ehc_misuse(module, "a count or a length is negative, or too large");
}

uint32_t ehc_check_choice(const Module *module, uint32_t choice, uint32_t last, const char *what)
{
    if (choice > last)
        ehc_misuse(module, "there is no such %s", what);
    return choice;
}

uint32_t ehc_check_alignment_bytes(const Module *module, uint32_t bytes)
{
    if (!is_power_of_two(bytes) || bytes > MAX_ALIGNMENT)
        ehc_misuse(module, "an alignment must be a power of two, up to %d", MAX_ALIGNMENT);
    return bytes;
}
