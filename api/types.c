/* The public interface: types. */
#include "api/entry.h"

ehc_type ehc_type_void(void)
{
    return (ehc_type){.index = TYPE_VOID};
}

ehc_type ehc_type_integer(uint32_t bits)
{
    return (ehc_type){.index = bits >= TYPE_I1 && bits <= TYPE_WIDEST_INTEGER ? bits : BAD_WIDTH};
}

ehc_type ehc_type_float(void)
{
    return (ehc_type){.index = TYPE_FLOAT};
}

ehc_type ehc_type_double(void)
{
    return (ehc_type){.index = TYPE_DOUBLE};
}

ehc_type ehc_type_pointer(void)
{
    return (ehc_type){.index = TYPE_POINTER};
}

ehc_type ehc_type_token(void)
{
    return (ehc_type){.index = TYPE_TOKEN};
}

ehc_type ehc_type_word(const ehc_module *module)
{
    return (ehc_type){.index = module ? (uint32_t)word_type(module) : TYPE_VOID};
}

ehc_type ehc_type_vector(ehc_module *module, ehc_type lane, uint32_t count)
{
    volatile TypeId type = TYPE_VOID;
    GUARDED (module)
        type = ehc_vector_type(module, NO_LOCATION, ehc_check_type(module, lane), count);
    return HANDLE(ehc_type, module, type);
}

ehc_type ehc_type_array(ehc_module *module, ehc_type element, uint64_t count)
{
    volatile TypeId type = TYPE_VOID;
    GUARDED (module)
        type = ehc_array_type(module, NO_LOCATION, ehc_check_type(module, element), count);
    return HANDLE(ehc_type, module, type);
}

static TypeId make_struct(Module *module, TypeShape shape, const char *name, const ehc_type *types,
                          uint32_t count)
{
    const TypeId *fields = ehc_check_types(module, types, count);
    const Name interned = name ? ehc_intern(&module->names, text_of(name)) : NO_NAME;
    const TypeId type = ehc_struct_type(module, NO_LOCATION, shape, interned, fields, count);
    if (interned == NO_NAME)
        return type;
    uint32_t *first = ehc_map_slot(&library_module(module)->named_types, interned);
    if (*first != TYPE_VOID && *first != (uint32_t)type)
        ehc_misuse(module, "two different structs are named %s", name);
    *first = (uint32_t)type;
    return type;
}

ehc_type ehc_type_struct(ehc_module *module, const char *name, const ehc_type *fields,
                         uint32_t count)
{
    volatile TypeId type = TYPE_VOID;
    GUARDED (module)
        type = make_struct(module, SHAPE_STRUCT, name, fields, count);
    return HANDLE(ehc_type, module, type);
}

ehc_type ehc_type_packed_struct(ehc_module *module, const char *name, const ehc_type *fields,
                                uint32_t count)
{
    volatile TypeId type = TYPE_VOID;
    GUARDED (module)
        type = make_struct(module, SHAPE_PACKED_STRUCT, name, fields, count);
    return HANDLE(ehc_type, module, type);
}

ehc_type ehc_type_opaque(ehc_module *module, const char *name)
{
    volatile TypeId type = TYPE_VOID;
    GUARDED (module)
        type = make_struct(module, SHAPE_OPAQUE, ehc_check_name(module, name).bytes, NULL, 0);
    return HANDLE(ehc_type, module, type);
}

uint32_t ehc_type_size(ehc_module *module, ehc_type type)
{
    volatile uint32_t size = 0;
    GUARDED (module)
        size = type_at(module, ehc_check_type(module, type))->size;
    return size;
}

uint32_t ehc_type_offset(ehc_module *module, ehc_type aggregate, uint32_t member)
{
    volatile uint32_t offset = 0;
    GUARDED (module) {
        const TypeId type = ehc_check_type(module, aggregate);
        if (is_vector_type(module, type) && bit_width(module, lane_type(module, type)) % 8 != 0)
            ehc_misuse(module, "the lanes of this vector are not whole bytes");
        offset = ehc_member(module, type, ehc_check_member(module, type, member)).offset;
    }
    return offset;
}
