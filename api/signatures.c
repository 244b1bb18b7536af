/* The public interface: signatures. They are interned, so each change gives a new one. */
#include "api/entry.h"

_Static_assert(PASSING_COUNT - 1 == EHC_INALLOCA, "the public list follows that of types.h");

static Convention internal_convention(const Module *module, ehc_convention convention)
{
    static const Convention conventions[] = {[EHC_CDECL] = CONVENTION_C,
                                             [EHC_STDCALL] = CONVENTION_STDCALL,
                                             [EHC_FASTCALL] = CONVENTION_FASTCALL,
                                             [EHC_THISCALL] = CONVENTION_THISCALL,
                                             [EHC_VECTORCALL] = CONVENTION_VECTORCALL,
                                             [EHC_FASTCC] = CONVENTION_FAST,
                                             [EHC_TAILCC] = CONVENTION_TAIL,
                                             [EHC_COLDCC] = CONVENTION_COLD};
    ehc_check_choice(module, convention, EHC_COLDCC, "calling convention");
    return module->target == TARGET_X64 && convention <= EHC_THISCALL ? CONVENTION_C
                                                                      : conventions[convention];
}

static bool suits_register(const Module *module, Convention convention, TypeId type)
{
    return module->target == TARGET_X86 &&
           (convention == CONVENTION_FASTCALL || convention == CONVENTION_VECTORCALL) &&
           !is_float_type(type) && !is_vector_type(module, type) &&
           type_at(module, type)->size <= pointer_size(module);
}

static SignatureId create(Module *module, Signature signature, const ehc_type *public_types)
{
    const TypeId *types = ehc_check_types(module, public_types, signature.count);
    Parameter *parameters = NEW_UNSET(&module->context->scratch, Parameter, signature.count);
    for (uint32_t i = 0; i < signature.count; i++)
        parameters[i] =
            (Parameter){.type = types[i],
                        .in_register = suits_register(module, signature.convention, types[i])};
    signature.parameters = parameters;
    return ehc_intern_signature(module, &signature);
}

ehc_signature ehc_signature_create(ehc_module *module, ehc_convention convention, ehc_type result,
                                   const ehc_type *parameters, uint32_t count, bool is_variadic)
{
    volatile SignatureId made = NO_SIGNATURE;
    GUARDED (module)
        made = create(module,
                      (Signature){.result.type = ehc_check_type(module, result),
                                  .convention = internal_convention(module, convention),
                                  .is_variadic = is_variadic,
                                  .fixed_count = count,
                                  .count = count},
                      parameters);
    return HANDLE(ehc_signature, module, made);
}

/* A copy of a signature that can be changed, with room for one more parameter. */
typedef struct {
    Signature signature;
    Parameter *parameters;
} Draft;

static Draft start_draft(const Module *module, ehc_signature original)
{
    Draft draft = {.signature = *signature_at(module, ehc_check_signature(module, original))};
    draft.parameters =
        NEW_ARRAY(&module->context->scratch, Parameter, (size_t)draft.signature.count + 1);
    for (uint32_t i = 0; i < draft.signature.count; i++)
        draft.parameters[i] = draft.signature.parameters[i];
    draft.signature.parameters = draft.parameters;
    return draft;
}

static Parameter *parameter_of(const Module *module, Draft *draft, int32_t index)
{
    if (index == EHC_RESULT)
        return &draft->signature.result;
    if ((uint32_t)index >= draft->signature.count)
        ehc_misuse(module, "the signature has no parameter %d", (int)index);
    return &draft->parameters[index];
}

ehc_signature ehc_signature_with_passing(ehc_module *module, ehc_signature signature,
                                         int32_t parameter, ehc_passing passing, ehc_type pointee)
{
    volatile SignatureId made = NO_SIGNATURE;
    GUARDED (module) {
        Draft draft = start_draft(module, signature);
        Parameter *changed = parameter_of(module, &draft, parameter);
        const TypeId pointed_to = ehc_check_type(module, pointee);
        const bool is_on_stack = passing == EHC_BYVAL || passing == EHC_INALLOCA;
        *changed = (Parameter){
            .type = changed->type,
            .passing = (Passing)ehc_check_choice(module, passing, EHC_INALLOCA, "way of passing"),
            .pointee = is_on_stack || passing == EHC_SRET ? pointed_to : TYPE_VOID,
            .in_register = changed->in_register && !is_on_stack};
        made = ehc_intern_signature(module, &draft.signature);
    }
    return HANDLE(ehc_signature, module, made);
}

ehc_signature ehc_signature_with_alignment(ehc_module *module, ehc_signature signature,
                                           int32_t parameter, uint32_t bytes)
{
    volatile SignatureId made = NO_SIGNATURE;
    GUARDED (module) {
        Draft draft = start_draft(module, signature);
        Parameter *changed = parameter_of(module, &draft, parameter);
        if (changed->passing != PASS_BYVAL)
            ehc_misuse(module, "only a parameter that is passed byval has an alignment");
        changed->alignment = (uint16_t)ehc_check_alignment_bytes(module, bytes);
        made = ehc_intern_signature(module, &draft.signature);
    }
    return HANDLE(ehc_signature, module, made);
}

ehc_signature ehc_signature_with_register(ehc_module *module, ehc_signature signature,
                                          int32_t parameter, bool is_in_register)
{
    volatile SignatureId made = NO_SIGNATURE;
    GUARDED (module) {
        Draft draft = start_draft(module, signature);
        parameter_of(module, &draft, parameter)->in_register = is_in_register;
        made = ehc_intern_signature(module, &draft.signature);
    }
    return HANDLE(ehc_signature, module, made);
}

ehc_signature ehc_signature_with_argument(ehc_module *module, ehc_signature signature,
                                          ehc_type type)
{
    volatile SignatureId made = NO_SIGNATURE;
    GUARDED (module) {
        Draft draft = start_draft(module, signature);
        if (!draft.signature.is_variadic)
            ehc_misuse(module, "only a variadic signature takes further arguments");
        draft.parameters[draft.signature.count++].type = ehc_check_type(module, type);
        made = ehc_intern_signature(module, &draft.signature);
    }
    return HANDLE(ehc_signature, module, made);
}
