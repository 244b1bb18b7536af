/* The public interface: the data that Microsoft's runtime reads to match a throw with a catch.
 *
 *   ThrowInfo ──> CatchableTypeArray ──> CatchableType ──> TypeDescriptor <── a catch
 *   destructor    count                  offset, size,     ".H"
 *                                        copy constructor
 *
 * The arrows are addresses on x86, and 32-bit distances from the image's base on x64. */
#include "driver/library/entry.h"

enum { CATCHABLE_IS_SCALAR = 1, NO_VIRTUAL_BASE = -1 };

static const char type_info_table[] = "??_7type_info@@6B@";

/* A string that lasts as long as the module; null after a failure. */
static const char *joined(Module *module, const char *prefix, const char *name, const char *suffix)
{
    const char *volatile result = NULL;
    GUARDED (module) {
        Buffer text = {.arena = &module->arena};
        ehc_put_format(&text, "%s%s%s", prefix, ehc_check_name(module, name).bytes, suffix);
        result = ehc_buffer_string(&text);
    }
    return result;
}

ehc_global ehc_personality_declare(ehc_module *module, ehc_personality_kind kind)
{
    GUARDED (module)
        ehc_check_choice(module, kind, EHC_PERSONALITY_SEH, "personality");
    const char *seh =
        ehc_module_target(module) == EHC_TARGET_X64 ? "__C_specific_handler" : "_except_handler3";
    return ehc_function_declare(
        module, kind == EHC_PERSONALITY_SEH ? seh : "__CxxFrameHandler3",
        ehc_signature_create(module, EHC_CDECL, ehc_type_integer(32), NULL, 0, true), 0);
}

ehc_global ehc_throw_function(ehc_module *module)
{
    const ehc_type parameters[] = {ehc_type_pointer(), ehc_type_pointer()};
    return ehc_function_declare(
        module, "_CxxThrowException",
        ehc_signature_create(module, EHC_STDCALL, ehc_type_void(), parameters, 2, false),
        EHC_NORETURN);
}

ehc_global ehc_type_descriptor(ehc_module *module, const char *name)
{
    const char *symbol = joined(module, "??_R0", name && name[0] == '.' ? name + 1 : name, "@8");
    ehc_global descriptor = ehc_global_find(module, symbol);
    if (!symbol || !name || descriptor.index != NO_GLOBAL)
        return descriptor;
    ehc_global table = ehc_global_find(module, type_info_table);
    if (table.index == NO_GLOBAL)
        table = ehc_variable_add(module, type_info_table, ehc_type_pointer(),
                                 EHC_EXTERNAL | EHC_CONSTANT);

    const uint32_t length = (uint32_t)strlen(name);
    const ehc_type fields[] = {ehc_type_pointer(), ehc_type_pointer(),
                               ehc_type_array(module, ehc_type_integer(8), (uint64_t)length + 1)};
    const ehc_type type = ehc_type_struct(module, NULL, fields, COUNT_OF(fields));
    descriptor = ehc_variable_add(module, symbol, type, EHC_SHARED);
    ehc_variable_set_address(module, descriptor, 0, table);
    ehc_variable_set_bytes(module, descriptor, ehc_type_offset(module, type, 2), name, length);
    return descriptor;
}

ehc_global ehc_catch_selector(ehc_module *module, ehc_global descriptor, uint32_t adjectives)
{
    const char *volatile name = NULL;
    GUARDED (module) {
        Buffer text = {.arena = &module->arena};
        ehc_put_format(&text, "%s.selector.%u",
                       global_name(module, ehc_check_global(module, descriptor, GLOBAL_VARIABLE)),
                       adjectives);
        name = ehc_buffer_string(&text);
    }
    ehc_global selector = ehc_global_find(module, name);
    if (selector.index != NO_GLOBAL)
        return selector;
    const ehc_type fields[] = {ehc_type_integer(32), ehc_type_pointer()};
    const ehc_type type = ehc_type_struct(module, NULL, fields, COUNT_OF(fields));
    uint8_t bytes[4];
    write_little_endian(bytes, adjectives, sizeof bytes);
    selector = ehc_variable_add(module, name, type, EHC_INTERNAL | EHC_CONSTANT);
    ehc_variable_set_bytes(module, selector, 0, bytes, sizeof bytes);
    ehc_variable_set_address(module, selector, ehc_type_offset(module, type, 1), descriptor);
    return selector;
}

/* Every field of the tables has four bytes, and is a number or an arrow. */
typedef struct {
    bool is_arrow;
    ehc_global target;
    uint32_t number;
} TableField;

static TableField arrow(ehc_global target)
{
    return (TableField){.is_arrow = true, .target = target};
}

static TableField number(uint32_t value)
{
    return (TableField){.number = value};
}

static ehc_global add_table(Module *module, const char *name, const TableField *fields,
                            uint32_t count)
{
    ehc_type *volatile types = NULL;
    GUARDED (module)
        types = NEW_UNSET(&module->arena, ehc_type, count);
    for (uint32_t i = 0; types && i < count; i++)
        types[i] = fields[i].is_arrow && module->target == TARGET_X86 ? ehc_type_pointer()
                                                                      : ehc_type_integer(32);
    const ehc_global table = ehc_variable_add(
        module, name, ehc_type_struct(module, NULL, types, count), EHC_INTERNAL | EHC_CONSTANT);
    for (uint32_t i = 0; i < count; i++) {
        uint8_t bytes[4];
        write_little_endian(bytes, fields[i].number, 4);
        if (fields[i].is_arrow)
            ehc_variable_set_address(module, table, 4 * i, fields[i].target);
        else
            ehc_variable_set_bytes(module, table, 4 * i, bytes, 4);
    }
    return table;
}

static ehc_global add_catchable(Module *module, const char *name, const ehc_catchable *type)
{
    const TableField fields[] = {number(type->is_scalar ? CATCHABLE_IS_SCALAR : 0),
                                 arrow(type->descriptor),
                                 number(type->offset),
                                 number((uint32_t)NO_VIRTUAL_BASE),
                                 number(0),
                                 number(type->size),
                                 arrow(type->copy_constructor)};
    return add_table(module, joined(module, "", name, ".catchable"), fields, COUNT_OF(fields));
}

static void check_thrown(const Module *module, const ehc_catchable *types, uint32_t count,
                         ehc_global destructor)
{
    ehc_check_array(module, types, count);
    if (count == 0)
        MISUSE(module, "a thrown object needs at least one type");
    ehc_check_optional_global(module, destructor);
    for (uint32_t i = 0; i < count; i++)
        ehc_check_global(module, types[i].descriptor, GLOBAL_VARIABLE);
}

ehc_global ehc_throw_info(ehc_module *module, const char *name, const ehc_catchable *types,
                          uint32_t count, ehc_global destructor)
{
    TableField *volatile list = NULL;
    GUARDED (module) {
        check_thrown(module, types, count, destructor);
        list = NEW_UNSET(&module->arena, TableField, (size_t)count + 1);
    }
    if (!list)
        return (ehc_global){0};
    list[0] = number(count);
    for (uint32_t i = 0; i < count; i++)
        list[i + 1] = arrow(add_catchable(module, name, &types[i]));
    const ehc_global catchables =
        add_table(module, joined(module, "", name, ".catchables"), list, count + 1);
    const TableField fields[] = {number(0), arrow(destructor), number(0), arrow(catchables)};
    return add_table(module, joined(module, "", name, ".throwinfo"), fields, COUNT_OF(fields));
}
