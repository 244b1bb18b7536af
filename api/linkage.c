/* The public interface: how the linker sees a global. */
#include "api/entry.h"

_Static_assert(LINKAGE_COUNT - 1 == EHC_LINKAGE_AVAILABLE_EXTERNALLY &&
                   SELECTION_COUNT - 1 == EHC_SELECT_SAME_SIZE,
               "the public lists follow those of module.h");

/* An alias can give a comdat its name, but has no contents to be a member with. */
static void make_comdat_key(Module *module, Global *global, Selection selection)
{
    ComdatId id = ehc_find_comdat(module, global->name);
    if (id == NO_COMDAT)
        id = ehc_add_comdat(module, global->name);
    module->comdats.items[id].selection = selection;
    if (global->kind != GLOBAL_ALIAS)
        global->comdat = id;
}

void ehc_check_flags(const Module *module, GlobalKind kind, Text name, unsigned flags)
{
    const unsigned storage = EHC_DLL_IMPORT | EHC_DLL_EXPORT;
    unsigned allowed = EHC_INTERNAL | storage;
    if (kind == GLOBAL_FUNCTION)
        allowed |= EHC_SHARED | EHC_NOUNWIND | EHC_NORETURN | EHC_RETURNS_TWICE;
    else if (kind == GLOBAL_VARIABLE)
        allowed |= EHC_SHARED | EHC_CONSTANT | EHC_EXTERNAL | EHC_THREAD_LOCAL;
    if ((flags & ~allowed) || (flags & storage) == storage)
        ehc_misuse(module, "these flags do not suit @%s", name.bytes);
}

GlobalId ehc_add_flagged_global(Module *module, GlobalKind kind, Text name, unsigned flags)
{
    ehc_check_not_compiled(module);
    ehc_check_flags(module, kind, name, flags);
    if (!(flags & EHC_INTERNAL) && ehc_find_global(module, name) != NO_GLOBAL)
        ehc_fail(module->context, NO_LOCATION, "@%s is already declared", name.bytes);
    const GlobalId id = ehc_add_global(module, kind, name, NO_LOCATION);
    Global *global = global_at(module, id);
    if (flags & (EHC_DLL_IMPORT | EHC_DLL_EXPORT))
        global->dll_storage = flags & EHC_DLL_IMPORT ? DLL_IMPORT : DLL_EXPORT;
    if (flags & EHC_INTERNAL) {
        global->linkage = LINKAGE_INTERNAL;
    } else if (flags & EHC_SHARED) {
        global->linkage = LINKAGE_LINKONCE_ODR;
        make_comdat_key(module, global, SELECT_ANY);
    }
    return id;
}

ehc_global ehc_global_find(ehc_module *module, const char *name)
{
    const GlobalId id = module && name ? ehc_find_global(module, text_of(name)) : NO_GLOBAL;
    const bool exists = id != NO_GLOBAL && global_at(module, id)->kind != GLOBAL_UNDEFINED;
    return HANDLE(ehc_global, module, exists ? id : NO_GLOBAL);
}

static Global *function_or_variable(const Module *module, ehc_global global)
{
    Global *found = global_at(module, ehc_check_any_global(module, global));
    if (found->kind != GLOBAL_FUNCTION && found->kind != GLOBAL_VARIABLE)
        ehc_misuse(module, "expected a function or a variable");
    return found;
}

static Global *named_global(const Module *module, ehc_global global)
{
    Global *found = global_at(module, ehc_check_any_global(module, global));
    return found->kind == GLOBAL_ALIAS ? found : function_or_variable(module, global);
}

static GlobalId add_alias(Module *module, Text name, ehc_global target, unsigned flags)
{
    const Global original = *named_global(module, target);
    const GlobalId id = ehc_add_flagged_global(module, GLOBAL_ALIAS, name, flags);
    Global *global = global_at(module, id);
    if (original.kind == GLOBAL_ALIAS)
        global->alias = original.alias;
    else if (original.kind == GLOBAL_FUNCTION)
        global->alias.signature = original.function.signature;
    else
        global->alias.type = original.variable.type;
    global->alias.target = (Address){(GlobalId)target.index, 0};
    return id;
}

ehc_global ehc_alias_add(ehc_module *module, const char *name, ehc_global target, unsigned flags)
{
    volatile GlobalId made = NO_GLOBAL;
    GUARDED (module)
        made = add_alias(module, ehc_check_name(module, name), target, flags);
    return HANDLE(ehc_global, module, made);
}

void ehc_alias_set_offset(ehc_module *module, ehc_global alias, int32_t bytes)
{
    GUARDED (module)
        global_at(module, ehc_check_global(module, alias, GLOBAL_ALIAS))->alias.target.offset =
            bytes;
}

void ehc_global_set_linkage(ehc_module *module, ehc_global global, ehc_linkage linkage)
{
    GUARDED (module)
        named_global(module, global)->linkage =
            (Linkage)ehc_check_choice(module, linkage, LINKAGE_COUNT - 1, "linkage");
}

void ehc_global_set_comdat(ehc_module *module, ehc_global key, ehc_selection selection)
{
    GUARDED (module)
        make_comdat_key(
            module, named_global(module, key),
            (Selection)ehc_check_choice(module, selection, SELECTION_COUNT - 1, "selection"));
}

void ehc_global_join_comdat(ehc_module *module, ehc_global global, volatile ehc_global key)
{
    GUARDED (module) {
        const ComdatId id = ehc_find_comdat(module, named_global(module, key)->name);
        if (id == NO_COMDAT)
            ehc_misuse(module, "@%s is not the key of a comdat",
                       global_name(module, (GlobalId)key.index));
        function_or_variable(module, global)->comdat = id;
    }
}

void ehc_module_add_linker_option(ehc_module *module, const char *option)
{
    GUARDED (module) {
        ehc_check_not_compiled(module);
        const Name name = ehc_intern(&module->names, ehc_check_name(module, option));
        PUSH(&module->arena, &module->linker_options, name);
    }
}

void ehc_global_set_section(ehc_module *module, ehc_global global, const char *section)
{
    GUARDED (module)
        function_or_variable(module, global)->section =
            ehc_intern(&module->names, ehc_check_name(module, section));
}

void ehc_global_set_alignment(ehc_module *module, ehc_global global, uint32_t bytes)
{
    GUARDED (module)
        function_or_variable(module, global)->alignment = ehc_check_alignment_bytes(module, bytes);
}
