/* The public interface: types, signatures, functions and variables. */
#include "driver/library/entry.h"

ehc_type ehc_type_void(void)
{
    return (ehc_type){.index = TYPE_VOID};
}

/* A width out of range gives a handle that is refused where it is used. */
ehc_type ehc_type_integer(uint32_t bits)
{
    return (ehc_type){.index = bits >= TYPE_I1 && bits <= TYPE_I128 ? bits : UINT32_MAX};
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

ehc_type ehc_type_word(const ehc_module *module)
{
    return (ehc_type){.index = module ? (uint32_t)word_type(module) : TYPE_VOID};
}

ehc_type ehc_type_array(ehc_module *module, ehc_type element, uint64_t count)
{
    volatile TypeId type = TYPE_VOID;
    GUARDED (module)
        type = ehc_array_type(module, NO_LOCATION, ehc_check_type(module, element), count);
    return HANDLE(ehc_type, module, type);
}

static const TypeId *check_types(const Module *module, const ehc_type *types, uint32_t count)
{
    ehc_check_array(module, types, count);
    TypeId *checked = NEW_UNSET(&module->context->scratch, TypeId, count);
    for (uint32_t i = 0; i < count; i++)
        checked[i] = ehc_check_type(module, types[i]);
    return checked;
}

static TypeId make_struct(Module *module, TypeShape shape, const char *name, const TypeId *fields,
                          uint32_t count)
{
    const Name interned = name ? ehc_intern(&module->names, text_of(name)) : NO_NAME;
    const TypeId type = ehc_struct_type(module, NO_LOCATION, shape, interned, fields, count);
    if (interned == NO_NAME)
        return type;
    uint32_t *first = ehc_map_slot(&library_module(module)->named_types, interned);
    if (*first != TYPE_VOID && *first != (uint32_t)type)
        MISUSE(module, "two different structs are named %s", name);
    *first = (uint32_t)type;
    return type;
}

ehc_type ehc_type_struct(ehc_module *module, const char *name, const ehc_type *fields,
                         uint32_t count)
{
    volatile TypeId type = TYPE_VOID;
    GUARDED (module)
        type = make_struct(module, SHAPE_STRUCT, name, check_types(module, fields, count), count);
    return HANDLE(ehc_type, module, type);
}

ehc_type ehc_type_packed_struct(ehc_module *module, const char *name, const ehc_type *fields,
                                uint32_t count)
{
    volatile TypeId type = TYPE_VOID;
    GUARDED (module)
        type = make_struct(module, SHAPE_PACKED_STRUCT, name, check_types(module, fields, count),
                           count);
    return HANDLE(ehc_type, module, type);
}

uint32_t ehc_type_size(ehc_module *module, ehc_type type)
{
    volatile uint32_t size = 0;
    GUARDED (module)
        size = type_at(module, ehc_check_type(module, type))->size;
    return size;
}

uint32_t ehc_check_member(const Module *module, TypeId aggregate, uint32_t member)
{
    if (member >= type_at(module, aggregate)->count)
        MISUSE(module, "the type has no member %u", member);
    return member;
}

uint32_t ehc_type_offset(ehc_module *module, ehc_type aggregate, uint32_t member)
{
    volatile uint32_t offset = 0;
    GUARDED (module) {
        const TypeId type = ehc_check_type(module, aggregate);
        offset = ehc_member(module, type, ehc_check_member(module, type, member)).offset;
    }
    return offset;
}

ehc_signature ehc_signature_create(ehc_module *module, ehc_convention convention, ehc_type result,
                                   const ehc_type *parameters, uint32_t count, bool is_variadic)
{
    static const Convention conventions[] = {[EHC_CDECL] = CONVENTION_C,
                                             [EHC_STDCALL] = CONVENTION_STDCALL,
                                             [EHC_FASTCALL] = CONVENTION_FASTCALL,
                                             [EHC_THISCALL] = CONVENTION_THISCALL,
                                             [EHC_VECTORCALL] = CONVENTION_VECTORCALL};
    volatile SignatureId made = NO_SIGNATURE;
    GUARDED (module) {
        ehc_check_choice(module, convention, EHC_VECTORCALL, "calling convention");
        Signature signature = *signature_at(
            module, ehc_plain_signature(module, ehc_check_type(module, result),
                                        check_types(module, parameters, count), count));
        Parameter *adjusted = DUPLICATE(&module->context->scratch, signature.parameters, count);
        signature.convention = module->target == TARGET_X86 || convention == EHC_VECTORCALL
                                   ? conventions[convention]
                                   : CONVENTION_C;
        signature.is_variadic = is_variadic;
        signature.parameters = adjusted;
        const bool uses_registers = module->target == TARGET_X86 &&
                                    (convention == EHC_FASTCALL || convention == EHC_VECTORCALL);
        for (uint32_t i = 0; i < count && uses_registers; i++)
            adjusted[i].in_register =
                !is_float_type(adjusted[i].type) && type_at(module, adjusted[i].type)->size <= 4;
        made = ehc_intern_signature(module, &signature);
    }
    return HANDLE(ehc_signature, module, made);
}

static SignatureId with_passing(Module *module, Signature signature, int32_t index, Passing passing,
                                TypeId pointee)
{
    if (index != EHC_RESULT && (uint32_t)index >= signature.count)
        MISUSE(module, "the signature has no parameter %d", (int)index);
    Parameter *parameters =
        DUPLICATE(&module->context->scratch, signature.parameters, signature.count);
    Parameter *changed = index == EHC_RESULT ? &signature.result : &parameters[index];
    changed->passing = passing;
    changed->pointee = passing >= PASS_SRET ? pointee : TYPE_VOID;
    if (passing == PASS_BYVAL || passing == PASS_INALLOCA)
        changed->in_register = false;
    signature.parameters = parameters;
    return ehc_intern_signature(module, &signature);
}

ehc_signature ehc_signature_with_passing(ehc_module *module, ehc_signature signature,
                                         int32_t parameter, ehc_passing passing, ehc_type pointee)
{
    _Static_assert(PASSING_COUNT - 1 == EHC_INALLOCA, "the public list follows that of types.h");
    volatile SignatureId made = NO_SIGNATURE;
    GUARDED (module)
        made = with_passing(
            module, *signature_at(module, ehc_check_signature(module, signature)), parameter,
            (Passing)ehc_check_choice(module, passing, EHC_INALLOCA, "way of passing"),
            ehc_check_type(module, pointee));
    return HANDLE(ehc_signature, module, made);
}

static GlobalId declare_function(Module *module, Text name, SignatureId signature, unsigned flags)
{
    GlobalId id = flags & EHC_INTERNAL ? NO_GLOBAL : ehc_find_global(module, name);
    if (id != NO_GLOBAL) {
        const Global *found = global_at(module, id);
        if (found->kind != GLOBAL_FUNCTION || found->function.signature != signature)
            MISUSE(module, "@%s is already declared differently", name.bytes);
        return id;
    }
    const Intrinsic intrinsic = ehc_find_intrinsic(name);
    if (intrinsic == NOT_INTRINSIC && text_starts_with(name, "llvm."))
        MISUSE(module, "the intrinsic @%s is not supported", name.bytes);
    id = ehc_add_flagged_global(module, GLOBAL_FUNCTION, name, flags);
    Global *global = global_at(module, id);
    global->function.signature = signature;
    global->function.intrinsic = intrinsic;
    global->function.attributes =
        (uint8_t)((flags & EHC_NOUNWIND ? ATTRIBUTE_NOUNWIND : 0) |
                  (flags & EHC_RETURNS_TWICE ? ATTRIBUTE_RETURNS_TWICE : 0) |
                  (flags & EHC_NORETURN ? ATTRIBUTE_NORETURN : 0));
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

ehc_global ehc_variable_add(ehc_module *module, const char *name, ehc_type type, unsigned flags)
{
    volatile GlobalId made = NO_GLOBAL;
    GUARDED (module) {
        const Text text = ehc_check_name(module, name);
        const GlobalId id = ehc_add_flagged_global(module, GLOBAL_VARIABLE, text, flags);
        global_at(module, id)->variable =
            (Variable){.type = ehc_check_sized_type(module, type),
                       .is_thread_local = flags & EHC_THREAD_LOCAL,
                       .is_constant = flags & EHC_CONSTANT,
                       .is_defined = !(flags & (EHC_EXTERNAL | EHC_DLL_IMPORT))};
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
        MISUSE(module, "the variable has no room at offset %u", offset);
    return variable;
}

void ehc_variable_set_bytes(ehc_module *module, ehc_global variable, uint32_t offset,
                            const void *bytes, uint32_t count)
{
    GUARDED (module) {
        Variable *contents = check_room(module, variable, offset, count);
        ehc_check_array(module, bytes, count);
        FOR_EACH (const DataPointer, pointer, &contents->pointers)
            if (pointer->offset < offset + count &&
                offset < pointer->offset +
                             (pointer->kind == POINTER_ABSOLUTE ? pointer_size(module) : 4))
                MISUSE(module, "these bytes would overwrite an address");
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

void ehc_variable_set_address(ehc_module *module, ehc_global variable, uint32_t offset,
                              ehc_global target)
{
    GUARDED (module) {
        const TypeId type =
            scalar_at(module, check_room(module, variable, offset, 4)->type, offset);
        if (type != TYPE_POINTER && (type != TYPE_I32 || module->target != TARGET_X64))
            MISUSE(module, "the member at offset %u cannot hold an address", offset);
        if (type == TYPE_I32 && ehc_find_global(module, text_of("__ImageBase")) == NO_GLOBAL) {
            const GlobalId base =
                ehc_add_flagged_global(module, GLOBAL_VARIABLE, text_of("__ImageBase"), 0);
            global_at(module, base)->variable = (Variable){.type = TYPE_I8, .is_constant = true};
        }
        Variable *contents = check_room(module, variable, offset, 4);
        if (contents->pointers.count > 0 && LAST(&contents->pointers).offset >= offset)
            MISUSE(module, "addresses must be set in ascending order");
        if (contents->bytes)
            memset(contents->bytes + offset, 0, type_at(module, type)->size);
        const DataPointer pointer = {offset,
                                     type == TYPE_I32 ? POINTER_IMAGE_RELATIVE : POINTER_ABSOLUTE,
                                     ehc_check_optional_global(module, target), 0};
        if (pointer.target != NO_GLOBAL)
            PUSH(&module->arena, &contents->pointers, pointer);
    }
}

ehc_global ehc_string_add(ehc_module *module, const char *name, const char *bytes, size_t length)
{
    const ehc_type type = ehc_type_array(module, ehc_type_integer(8), (uint64_t)length + 1);
    const ehc_global string = ehc_variable_add(module, name, type, EHC_INTERNAL | EHC_CONSTANT);
    ehc_variable_set_bytes(module, string, 0, bytes, (uint32_t)length);
    return string;
}
