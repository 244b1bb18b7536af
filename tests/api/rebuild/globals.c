/* Copying all but the bodies of functions. */
#include "ir/attributes.h"
#include "tests/api/rebuild/rebuild.h"

static const char *name_or_null(const Copy *copy, Name name)
{
    return name == NO_NAME ? NULL : name_text(&copy->from->names, name).bytes;
}

static ehc_type copy_aggregate_type(const Copy *copy, const Type *type)
{
    const char *name = name_or_null(copy, type->name);
    if (type->shape == SHAPE_VECTOR)
        return ehc_type_vector(copy->to, copy->types[type->element], type->count);
    if (type->shape == SHAPE_ARRAY)
        return ehc_type_array(copy->to, copy->types[type->element], type->count);
    if (type->shape == SHAPE_OPAQUE)
        return ehc_type_opaque(copy->to, name);
    ehc_type *fields = NEW_UNSET(copy->arena, ehc_type, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        fields[i] = copy->types[type->fields[i].type];
    return type->shape == SHAPE_STRUCT
               ? ehc_type_struct(copy->to, name, fields, type->count)
               : ehc_type_packed_struct(copy->to, name, fields, type->count);
}

static void copy_types(Copy *copy)
{
    copy->types = NEW_ARRAY(copy->arena, ehc_type, type_limit(copy->from));
    copy->types[TYPE_VOID] = ehc_type_void();
    copy->types[TYPE_FLOAT] = ehc_type_float();
    copy->types[TYPE_DOUBLE] = ehc_type_double();
    copy->types[TYPE_POINTER] = ehc_type_pointer();
    copy->types[TYPE_TOKEN] = ehc_type_token();
    for (uint32_t bits = TYPE_I1; bits <= TYPE_WIDEST_INTEGER; bits++)
        copy->types[bits] = ehc_type_integer(bits);
    for (TypeId id = TYPE_FIRST_AGGREGATE; id < type_limit(copy->from); id++)
        copy->types[id] = copy_aggregate_type(copy, type_at(copy->from, id));
}

static ehc_signature copy_parameter(const Copy *copy, ehc_signature signature, int32_t index,
                                    const Parameter *parameter)
{
    signature =
        ehc_signature_with_passing(copy->to, signature, index, (ehc_passing)parameter->passing,
                                   copy->types[parameter->pointee]);
    if (parameter->alignment != 0)
        signature = ehc_signature_with_alignment(copy->to, signature, index, parameter->alignment);
    return ehc_signature_with_register(copy->to, signature, index, parameter->in_register);
}

ehc_signature copy_signature(const Copy *copy, SignatureId id)
{
    static const ehc_convention conventions[CONVENTION_COUNT] = {
        [CONVENTION_C] = EHC_CDECL,           [CONVENTION_FAST] = EHC_FASTCC,
        [CONVENTION_STDCALL] = EHC_STDCALL,   [CONVENTION_FASTCALL] = EHC_FASTCALL,
        [CONVENTION_THISCALL] = EHC_THISCALL, [CONVENTION_VECTORCALL] = EHC_VECTORCALL,
        [CONVENTION_TAIL] = EHC_TAILCC,       [CONVENTION_COLD] = EHC_COLDCC};
    const Signature *old = signature_at(copy->from, id);
    ehc_type *types = NEW_UNSET(copy->arena, ehc_type, old->count);
    for (uint32_t i = 0; i < old->count; i++)
        types[i] = copy->types[old->parameters[i].type];
    ehc_signature signature =
        ehc_signature_create(copy->to, conventions[old->convention], copy->types[old->result.type],
                             types, old->fixed_count, old->is_variadic);
    for (uint32_t i = old->fixed_count; i < old->count; i++)
        signature = ehc_signature_with_argument(copy->to, signature, types[i]);
    for (uint32_t i = 0; i < old->count; i++)
        signature = copy_parameter(copy, signature, (int32_t)i, &old->parameters[i]);
    return copy_parameter(copy, signature, EHC_RESULT, &old->result);
}

unsigned copy_attributes(unsigned attributes)
{
    return (attributes & ATTRIBUTE_NOUNWIND ? EHC_NOUNWIND : 0U) |
           (attributes & ATTRIBUTE_NORETURN ? EHC_NORETURN : 0U) |
           (attributes & ATTRIBUTE_RETURNS_TWICE ? EHC_RETURNS_TWICE : 0U);
}

static unsigned storage_flags(const Global *global)
{
    static const unsigned flags[] = {[DLL_IMPORT] = EHC_DLL_IMPORT, [DLL_EXPORT] = EHC_DLL_EXPORT};
    return flags[global->dll_storage];
}

/* The last of the list is the oldest. */
static void copy_kept_attributes(const Copy *copy, ehc_global function, const Attribute *list)
{
    if (!list)
        return;
    copy_kept_attributes(copy, function, list->next);
    ehc_function_set_attribute(copy->to, function, name_or_null(copy, list->key),
                               name_or_null(copy, list->value));
}

static ehc_global declare_function(const Copy *copy, const char *name, const Global *global)
{
    const ehc_global made =
        ehc_function_declare(copy->to, name, copy_signature(copy, global->function.signature),
                             storage_flags(global) | copy_attributes(global->function.attributes));
    copy_kept_attributes(copy, made, global->attributes);
    for (const Callback *each = global->function.callbacks; each; each = each->next) {
        int32_t *arguments = NEW_UNSET(copy->arena, int32_t, each->count);
        for (uint32_t i = 0; i < each->count; i++)
            arguments[i] = each->arguments[i] == UNKNOWN_ARGUMENT ? EHC_UNKNOWN_ARGUMENT
                                                                  : (int32_t)each->arguments[i];
        ehc_function_add_callback(copy->to, made, each->callee, arguments, each->count,
                                  each->passes_rest);
    }
    return made;
}

static ehc_global declare_variable(const Copy *copy, const char *name, const Global *global)
{
    const Variable *variable = &global->variable;
    return ehc_variable_add(copy->to, name, copy->types[variable->type],
                            storage_flags(global) | (variable->is_constant ? EHC_CONSTANT : 0U) |
                                (variable->is_defined ? 0U : EHC_EXTERNAL) |
                                (variable->is_thread_local ? EHC_THREAD_LOCAL : 0U));
}

static void declare(const Copy *copy, GlobalId id)
{
    const Global *global = global_at(copy->from, id);
    const char *name = global_name(copy->from, id);
    ehc_global *made = &copy->globals[id];
    if (made->index != 0 || global->kind == GLOBAL_LABEL)
        return;
    if (global->kind == GLOBAL_ALIAS) {
        declare(copy, global->alias.target.global);
        *made = ehc_alias_add(copy->to, name, copy->globals[global->alias.target.global],
                              storage_flags(global));
        ehc_alias_set_offset(copy->to, *made, global->alias.target.offset);
    } else {
        *made = global->kind == GLOBAL_FUNCTION ? declare_function(copy, name, global)
                                                : declare_variable(copy, name, global);
    }
    ehc_global_set_linkage(copy->to, *made, (ehc_linkage)global->linkage);
    if (global->section != NO_NAME)
        ehc_global_set_section(copy->to, *made, name_or_null(copy, global->section));
    if (global->alignment != 0)
        ehc_global_set_alignment(copy->to, *made, global->alignment);
}

static void copy_comdat(const Copy *copy, GlobalId id)
{
    const Comdat *comdat = &copy->from->comdats.items[global_at(copy->from, id)->comdat];
    const ehc_global key = ehc_global_find(copy->to, name_or_null(copy, comdat->name));
    ehc_global_set_comdat(copy->to, key, (ehc_selection)comdat->selection);
    ehc_global_join_comdat(copy->to, copy->globals[id], key);
}

static void copy_pointer(const Copy *copy, ehc_global made, const DataPointer *pointer)
{
    const ehc_global target = copy->globals[pointer->target];
    const ehc_global base = copy->globals[pointer->base];
    const ehc_reference_kind kind = is_difference(pointer)              ? EHC_FROM_VARIABLE
                                    : pointer->kind == POINTER_ABSOLUTE ? EHC_ABSOLUTE
                                                                        : EHC_FROM_IMAGE_BASE;
    if (is_difference(pointer) && base.index != made.index)
        ehc_variable_set_distance(copy->to, made, pointer->offset, target, pointer->addend, base);
    else
        ehc_variable_set_reference(copy->to, made, pointer->offset,
                                   (ehc_reference){target, pointer->addend, kind});
}

static void copy_contents(const Copy *copy, ehc_global made, const Variable *variable)
{
    if (variable->bytes)
        ehc_variable_set_bytes(copy->to, made, 0, variable->bytes,
                               type_at(copy->from, variable->type)->size);
    FOR_EACH (const DataPointer, pointer, &variable->pointers)
        copy_pointer(copy, made, pointer);
}

void copy_module(Copy *copy)
{
    const Module *from = copy->from;
    ehc_module_set_alignments(copy->to, from->alignments.of_i64, from->alignments.of_i128,
                              from->alignments.of_double);
    copy_types(copy);
    copy->globals = NEW_ARRAY(copy->arena, ehc_global, from->globals.count);
    copy->bodies = NEW_ARRAY(copy->arena, Body, from->globals.count);
    const GlobalList globals = ehc_globals_in_source_order(from, copy->arena);
    FOR_EACH (const GlobalId, id, &globals)
        if (global_at(from, *id)->kind != GLOBAL_ALIAS)
            declare(copy, *id);
    FOR_EACH_GLOBAL (id, from) {
        declare(copy, id);
        if (global_body(from, id))
            start_body(copy, global_body(from, id));
    }
    FOR_EACH_GLOBAL (id, from) {
        const Global *global = global_at(from, id);
        if (global->comdat != NO_COMDAT)
            copy_comdat(copy, id);
        if (global->kind == GLOBAL_VARIABLE)
            copy_contents(copy, copy->globals[id], &global->variable);
        if (global_body(from, id))
            copy_body(copy, global_body(from, id));
    }
    FOR_EACH (const Name, option, &from->linker_options)
        ehc_module_add_linker_option(copy->to, name_or_null(copy, *option));
    for (ModuleFlag flag = 0; flag < MODULE_FLAG_COUNT; flag++)
        ehc_module_set_flag(copy->to, ehc_module_flag_spellings[flag], from->flags[flag]);
    if (from->catches_faults)
        ehc_module_catch_faults(copy->to);
}
