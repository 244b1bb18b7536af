/* The public interface: the attributes of functions, and what holds for a whole module. */
#include "ir/attributes.h"

#include "api/entry.h"
#include "support/phrase.h"

static void refuse(const Module *module, const char *noun, Text name, Text value)
{
    ehc_misuse(module, "%s", ehc_attribute_refusal(&module->context->scratch, noun, name, value));
}

/* Lists share their tails, so the links before the one that goes are copied. */
static const Attribute *without(Module *module, const Attribute *list, Name key)
{
    if (!list)
        return NULL;
    Attribute link = *list;
    link.next = without(module, list->next, key);
    return link.key == key ? link.next : DUPLICATE(&module->arena, &link, 1);
}

static AttributeKind check_attribute(const Module *module, Text name, Text value)
{
    const AttributeKind kind = ehc_classify_attribute(module->target, name, value);
    if (kind == KEPT_REFUSED)
        refuse(module, "attribute", name, value);
    if (kind != NOT_KEPT && kind >= KEPT_ENTRY_HOOK)
        ehc_misuse(module,
                   "\"%s\" is only for IR text; build the call or name the section yourself",
                   name.bytes);
    if (kind < KEPT_STACK_ALIGNMENT && value.length > 0)
        ehc_misuse(module, "%s has no value", name.bytes);
    return kind;
}

static void set_attribute(Module *module, Global *function, Text name, Text value)
{
    const AttributeKind kind = check_attribute(module, name, value);
    const Attribute *list = without(module, function->attributes, ehc_intern(&module->names, name));
    /* The passes ask for the processor only where there are features. */
    if (kind == KEPT_PROCESSOR && !ehc_find_attribute(list, KEPT_FEATURES))
        list = ehc_add_attribute(module, list, KEPT_FEATURES, text_of("target-features"),
                                 text_of(""), NO_LOCATION);
    function->attributes = ehc_add_attribute(module, list, kind, name, value, NO_LOCATION);
    module->has_other_features |= ehc_feature_level(module, function->attributes) != HAS_SSE2;
}

void ehc_function_set_attribute(ehc_module *module, ehc_global function, const char *name,
                                const char *value)
{
    const volatile Text given = text_of(value ? value : "");
    GUARDED (module)
        set_attribute(module,
                      global_at(module, ehc_check_global(module, function, GLOBAL_FUNCTION)),
                      ehc_check_name(module, name), given);
}

static void set_flag(Module *module, Text name, uint32_t value)
{
    ehc_check_not_compiled(module);
    const Text number = text_of(ehc_phrase(&module->context->scratch, "%u", (unsigned)value));
    if (ehc_classify_module_flag(name, number) == KEPT_REFUSED)
        refuse(module, "module flag", name, number);
    if (text_is(name, "eh-asynch"))
        module->catches_faults = value != 0;
    for (ModuleFlag flag = 0; flag < MODULE_FLAG_COUNT; flag++)
        if (text_is(name, ehc_module_flag_spellings[flag]))
            module->flags[flag] = value;
}

void ehc_module_set_flag(ehc_module *module, const char *name, uint32_t value)
{
    GUARDED (module)
        set_flag(module, ehc_check_name(module, name), value);
}

void ehc_module_catch_faults(ehc_module *module)
{
    GUARDED (module)
        set_flag(module, text_of("eh-asynch"), 1);
}

static uint8_t check_alignment(const Module *module, uint32_t bytes, uint32_t size)
{
    if (!is_power_of_two(bytes) || bytes < 4 || bytes > size)
        ehc_misuse(module, "a type of %u bytes cannot be aligned to %u", size, bytes);
    return (uint8_t)bytes;
}

void ehc_module_set_alignments(ehc_module *module, uint32_t of_i64, uint32_t of_i128,
                               uint32_t of_double)
{
    GUARDED (module) {
        if (module->globals.count > 1 || type_limit(module) > TYPE_FIRST_AGGREGATE ||
            module->wide_types)
            ehc_misuse(module, "this must come before all types and globals");
        ehc_lay_out_scalars(module, (Alignments){check_alignment(module, of_i64, 8),
                                                 check_alignment(module, of_i128, 16),
                                                 check_alignment(module, of_double, 8)});
    }
}
