/* The public interface: declaring functions. */
#include "api/entry.h"

uint8_t ehc_attributes_in(unsigned flags)
{
    return (uint8_t)((flags & EHC_NOUNWIND ? ATTRIBUTE_NOUNWIND : 0) |
                     (flags & EHC_NORETURN ? ATTRIBUTE_NORETURN : 0) |
                     (flags & EHC_RETURNS_TWICE ? ATTRIBUTE_RETURNS_TWICE : 0));
}

/* Flags that only promise something may be dropped, but not those that change how it links. */
static void check_redeclared(const Module *module, GlobalId id, SignatureId signature,
                             unsigned flags)
{
    const Global *found = global_at(module, id);
    if (found->kind != GLOBAL_FUNCTION || found->function.signature != signature ||
        (flags & EHC_SHARED && found->comdat == NO_COMDAT) ||
        (flags & EHC_DLL_IMPORT && found->dll_storage != DLL_IMPORT) ||
        (flags & EHC_DLL_EXPORT && found->dll_storage != DLL_EXPORT))
        ehc_fail(module->context, NO_LOCATION, "@%s is already declared differently",
                 global_name(module, id));
}

static GlobalId declare_function(Module *module, Text name, SignatureId signature, unsigned flags)
{
    if (signature_at(module, signature)->count != signature_at(module, signature)->fixed_count)
        ehc_misuse(module, "a signature with further arguments suits only a call");
    GlobalId id = flags & EHC_INTERNAL ? NO_GLOBAL : ehc_find_global(module, name);
    if (id != NO_GLOBAL) {
        ehc_check_flags(module, GLOBAL_FUNCTION, name, flags);
        check_redeclared(module, id, signature, flags);
        return id;
    }
    const Intrinsic intrinsic = ehc_find_intrinsic(name);
    if (intrinsic == NOT_INTRINSIC && text_starts_with(name, "llvm."))
        ehc_fail(module->context, NO_LOCATION, "the intrinsic @%s is not supported", name.bytes);
    id = ehc_add_flagged_global(module, GLOBAL_FUNCTION, name, flags);
    Global *global = global_at(module, id);
    global->function.signature = signature;
    global->function.intrinsic = intrinsic;
    global->function.attributes = ehc_attributes_in(flags);
    return id;
}

ehc_global ehc_function_declare(ehc_module *module, const char *name, ehc_signature signature,
                                unsigned flags)
{
    volatile GlobalId id = NO_GLOBAL;
    GUARDED (module)
        id = declare_function(module, ehc_check_name(module, name),
                              ehc_check_signature(module, signature), flags);
    return HANDLE(ehc_global, module, id);
}

static uint32_t check_argument_number(const Module *module, const Global *broker, uint32_t number)
{
    if (number >= signature_at(module, broker->function.signature)->count)
        ehc_misuse(module, "the function has no argument %u", number);
    return number;
}

static void add_callback(Module *module, Global *broker, Callback callback, const int32_t *numbers)
{
    check_argument_number(module, broker, callback.callee);
    ehc_check_array(module, numbers, callback.count);
    uint32_t *arguments = NEW_UNSET(&module->arena, uint32_t, callback.count);
    for (uint32_t i = 0; i < callback.count; i++)
        arguments[i] = numbers[i] == EHC_UNKNOWN_ARGUMENT
                           ? UNKNOWN_ARGUMENT
                           : check_argument_number(module, broker, (uint32_t)numbers[i]);
    callback.arguments = arguments;
    if (!ehc_add_callback(module, broker, callback))
        ehc_misuse(module, "this parameter already has a callback");
}

void ehc_function_add_callback(ehc_module *module, ehc_global function, uint32_t callee,
                               const int32_t *arguments, uint32_t count, bool passes_rest)
{
    GUARDED (module)
        add_callback(module, global_at(module, ehc_check_global(module, function, GLOBAL_FUNCTION)),
                     (Callback){.callee = callee, .count = count, .passes_rest = passes_rest},
                     arguments);
}
