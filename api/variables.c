/* The public interface: variables and their initial contents. */
#include "api/entry.h"

ehc_global ehc_variable_add(ehc_module *module, const char *name, ehc_type type, unsigned flags)
{
    volatile GlobalId made = NO_GLOBAL;
    GUARDED (module) {
        const Text text = ehc_check_name(module, name);
        const bool is_defined = !(flags & (EHC_EXTERNAL | EHC_DLL_IMPORT));
        const Variable variable = {.type = is_defined ? ehc_check_sized_type(module, type)
                                                      : ehc_check_type(module, type),
                                   .is_constant = flags & EHC_CONSTANT,
                                   .is_defined = is_defined,
                                   .is_thread_local = flags & EHC_THREAD_LOCAL};
        const GlobalId id = ehc_add_flagged_global(module, GLOBAL_VARIABLE, text, flags);
        global_at(module, id)->variable = variable;
        made = id;
    }
    return HANDLE(ehc_global, module, made);
}

static Variable *check_room(const Module *module, ehc_global global, uint32_t offset,
                            uint32_t count)
{
    Variable *variable =
        &global_at(module, ehc_check_global(module, global, GLOBAL_VARIABLE))->variable;
    if (!variable->is_defined || (uint64_t)offset + count > type_at(module, variable->type)->size)
        ehc_misuse(module, "the variable has no room at offset %u", offset);
    return variable;
}

/* Contents are mostly set from front to back, so the search starts at the back. */
static bool overlaps_pointer(const Module *module, const Variable *variable, uint32_t offset,
                             uint32_t count)
{
    uint32_t before = variable->pointers.count;
    while (before > 0 && variable->pointers.items[before - 1].offset >= offset + count)
        before--;
    if (before == 0)
        return false;
    const DataPointer *nearest = &variable->pointers.items[before - 1];
    return offset < nearest->offset + data_pointer_size(module, nearest->kind);
}

void ehc_variable_set_bytes(ehc_module *module, ehc_global variable, uint32_t offset,
                            const void *bytes, uint32_t count)
{
    GUARDED (module) {
        Variable *contents = check_room(module, variable, offset, count);
        ehc_check_array(module, bytes, count);
        if (overlaps_pointer(module, contents, offset, count))
            ehc_misuse(module, "these bytes would overwrite an address");
        if (!contents->bytes)
            contents->bytes =
                NEW_ARRAY(&module->arena, uint8_t, type_at(module, contents->type)->size);
        if (count > 0)
            memcpy(contents->bytes + offset, bytes, count);
    }
}

/* The type of the scalar that starts at an offset, or void. */
static TypeId scalar_at(const Module *module, TypeId type, uint32_t offset)
{
    while (is_aggregate_type(type) && offset < type_at(module, type)->size) {
        const Type *outer = type_at(module, type);
        uint32_t index = outer->count - 1;
        if (outer->shape == SHAPE_ARRAY)
            index = offset / type_at(module, outer->element)->size;
        while (ehc_member(module, type, index).offset > offset)
            index--;
        offset -= ehc_member(module, type, index).offset;
        type = ehc_member(module, type, index).type;
    }
    return offset == 0 ? type : TYPE_VOID;
}

static void declare_image_base(Module *module)
{
    if (ehc_find_global(module, text_of(ehc_image_base_name)) != NO_GLOBAL)
        return;
    const GlobalId base =
        ehc_add_flagged_global(module, GLOBAL_VARIABLE, text_of(ehc_image_base_name), 0);
    global_at(module, base)->variable = (Variable){.type = TYPE_I8, .is_constant = true};
}

static TypeId member_at(const Module *module, ehc_global variable, uint32_t offset)
{
    return scalar_at(module, check_room(module, variable, offset, 1)->type, offset);
}

static void set_pointer(Module *module, ehc_global variable, DataPointer pointer)
{
    const TypeId type = member_at(module, variable, pointer.offset);
    if (pointer.kind == POINTER_DIFFERENCE && type == TYPE_I64 && module->target == TARGET_X64)
        pointer.kind = POINTER_WIDE_DIFFERENCE;
    const bool fits = pointer.kind == POINTER_ABSOLUTE
                          ? type == TYPE_POINTER || type == word_type(module)
                          : type == TYPE_I32 || pointer.kind == POINTER_WIDE_DIFFERENCE;
    if (!fits)
        ehc_misuse(module, "the member at offset %u cannot hold that kind of address",
                   pointer.offset);
    if (pointer.kind == POINTER_IMAGE_RELATIVE)
        declare_image_base(module);
    const uint32_t size = data_pointer_size(module, pointer.kind);
    Variable *contents = check_room(module, variable, pointer.offset, size);
    if (contents->pointers.count > 0 && LAST(&contents->pointers).offset >= pointer.offset)
        ehc_misuse(module, "addresses must be set in ascending order");
    if (contents->bytes)
        memset(contents->bytes + pointer.offset, 0, size);
    if (pointer.target != NO_GLOBAL)
        PUSH(&module->arena, &contents->pointers, pointer);
}

static void set_address(Module *module, ehc_global variable, uint32_t offset, GlobalId target)
{
    const bool is_short =
        module->target == TARGET_X64 && member_at(module, variable, offset) == TYPE_I32;
    set_pointer(module, variable,
                (DataPointer){offset, is_short ? POINTER_IMAGE_RELATIVE : POINTER_ABSOLUTE,
                              .target = target});
}

void ehc_variable_set_address(ehc_module *module, ehc_global variable, uint32_t offset,
                              ehc_global target)
{
    GUARDED (module)
        set_address(module, variable, offset, ehc_check_optional_global(module, target));
}

static void set_reference(Module *module, ehc_global variable, uint32_t offset,
                          const ehc_reference *reference)
{
    static const PointerKind kinds[] = {[EHC_ABSOLUTE] = POINTER_ABSOLUTE,
                                        [EHC_FROM_IMAGE_BASE] = POINTER_IMAGE_RELATIVE,
                                        [EHC_FROM_VARIABLE] = POINTER_DIFFERENCE};
    ehc_check_choice(module, reference->kind, EHC_FROM_VARIABLE, "kind of reference");
    set_pointer(module, variable,
                (DataPointer){offset, kinds[reference->kind],
                              ehc_check_any_global(module, reference->target), reference->addend,
                              (GlobalId)variable.index});
}

void ehc_variable_set_reference(ehc_module *module, ehc_global variable, uint32_t offset,
                                ehc_reference reference)
{
    GUARDED (module)
        set_reference(module, variable, offset, &reference);
}

void ehc_variable_set_distance(ehc_module *module, ehc_global variable, uint32_t offset,
                               ehc_global target, int32_t addend, ehc_global base)
{
    GUARDED (module)
        set_pointer(module, variable,
                    (DataPointer){offset, POINTER_DIFFERENCE, ehc_check_any_global(module, target),
                                  addend, ehc_check_any_global(module, base)});
}

static ehc_global add_string(Module *module, const char *name, const char *bytes, size_t length)
{
    ehc_check_array(module, bytes, length);
    const ehc_type type = ehc_type_array(module, ehc_type_integer(8), (uint64_t)length + 1);
    const ehc_global string = ehc_variable_add(module, name, type, EHC_INTERNAL | EHC_CONSTANT);
    ehc_variable_set_bytes(module, string, 0, bytes, (uint32_t)length);
    return string;
}

ehc_global ehc_string_add(ehc_module *module, const char *name, const char *bytes, size_t length)
{
    RETURN_GLOBAL(module, add_string(module, name, bytes, length));
}
