/* LLVM passes values by the features of the processor that a function is compiled for. ehc always
 * computes with SSE2, but must pass values as other objects expect. Without SSE, vectors travel as
 * scalars and floats never in xmm registers. With AVX, or SSE alone, some vectors travel in ways
 * that ehc does not have, and may pass only between the module's own functions. */
#include "ir/attributes.h"
#include "transforms/legalise/legalise.h"

static FeatureLevel level_of(const Module *module, GlobalId function)
{
    return ehc_feature_level(module, global_at(module, function)->attributes);
}

/* The recursion visits no more fields than a value that can be passed has. */
static bool travels_otherwise(const Module *module, TypeId type, FeatureLevel level,
                              uint32_t *budget)
{
    const Type *described = type_at(module, type);
    if (described->shape == SHAPE_VECTOR)
        return level == HAS_SSE_ALONE || described->size > 16 || described->element == TYPE_I1;
    if (described->shape == SHAPE_ARRAY)
        return travels_otherwise(module, described->element, level, budget);
    for (uint32_t i = 0; i < described->count && *budget > 0; i++) {
        --*budget;
        if (travels_otherwise(module, described->fields[i].type, level, budget))
            return true;
    }
    return false;
}

static void refuse_other_vectors(const Module *module, const Signature *signature,
                                 FeatureLevel level, Location location)
{
    uint32_t budget = MAX_LANES;
    bool differs = travels_otherwise(module, signature->result.type, level, &budget);
    for (uint32_t i = 0; i < signature->count; i++)
        differs |= travels_otherwise(module, signature->parameters[i].type, level, &budget);
    if (differs)
        ehc_fail(module->context, location,
                 "with %s, other objects pass this vector in a way that ehc cannot; pass a pointer "
                 "to it, or compile for plain SSE2",
                 level == HAS_AVX ? "AVX" : "SSE but no SSE2");
}

static bool may_use_xmm(const Signature *signature)
{
    bool may = is_fast(signature) || signature->result.in_register ||
               is_aggregate_type(signature->result.type);
    for (uint32_t i = 0; i < signature->count; i++)
        may |=
            is_aggregate_type(signature->parameters[i].type) ||
            (signature->parameters[i].in_register && is_float_type(signature->parameters[i].type));
    return may;
}

/* `judge` is the function whose features decide. */
static SignatureId follow(Module *module, SignatureId id, GlobalId judge, bool is_private,
                          Location location)
{
    if (!ehc_find_attribute(global_at(module, judge)->attributes, KEPT_FEATURES) ||
        !may_use_xmm(signature_at(module, id)))
        return id;
    const FeatureLevel level = level_of(module, judge);
    Signature signature = *signature_at(module, id);
    if (!is_private && (level == HAS_AVX || level == HAS_SSE_ALONE))
        refuse_other_vectors(module, &signature, level, location);
    signature.avoids_xmm = module->target != TARGET_X64 && level != HAS_SSE2 && level != HAS_AVX &&
                           signature.convention != CONVENTION_VECTORCALL;
    return ehc_intern_signature(module, &signature);
}

/* A call goes by its caller's features, unless the callee is here to say. */
void ehc_follow_features(Function *function)
{
    Module *module = function->module;
    if (!module->has_other_features)
        return;
    Global *own = global_at(module, function->global);
    own->function.signature = follow(module, own->function.signature, function->global,
                                     is_local_linkage(own->linkage), own->location);
    FOR_EACH (Value, call, &function->values) {
        if (!is_call(call) || call->block == NO_BLOCK || ehc_called_intrinsic(function, call))
            continue;
        const GlobalId callee = ehc_global_of(function, call->operands[CALL_CALLEE]);
        const bool is_here = global_body(module, callee) != NULL;
        call->signature =
            follow(module, call->signature, is_here ? callee : function->global,
                   is_here && ehc_is_defined_here(global_at(module, callee)), call->location);
    }
}
