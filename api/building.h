/* What the public functions that build instructions share. They check handles and the shape of
 * lists; types and all else are left to the verifier. */
#ifndef EHC_API_BUILDING_H
#define EHC_API_BUILDING_H

#include "api/entry.h"

static inline Module *module_of(const ehc_builder *builder)
{
    return builder ? builder->at.function->module : NULL;
}

static inline uint32_t function_stamp(const ehc_builder *builder)
{
    return builder ? stamp_of(module_of(builder)) + (uint32_t)builder->at.function->global : 0;
}

/* A handle of that kind to something that the builder's function owns. */
#define LOCAL_HANDLE(Kind, builder, id) ((Kind){(uint32_t)(id), function_stamp(builder)})

/* The body of a function that returns the value of `expression`, or zero if that fails. */
#define RETURN_BUILT(builder, expression) \
    volatile ValueId built = NO_VALUE;    \
    GUARDED (module_of(builder)) {        \
        ehc_check_open(builder);          \
        built = (expression);             \
    }                                     \
    return LOCAL_HANDLE(ehc_value, builder, built)

/* The same for one that returns nothing. */
#define BUILD(builder, expression) \
    GUARDED (module_of(builder))   \
    (ehc_check_open(builder), (void)(expression))

/* Fails if the function has been completed by verifying, printing or compiling its module.
 * Otherwise, misuse is from now on reported at the builder's location. */
void ehc_check_open(const ehc_builder *builder);

/* Where the next instruction goes. Fails if the current block is ended. */
const Builder *ehc_place(ehc_builder *builder);

/* Each fails on a handle that is not the function's. */
ValueId ehc_check_value(const ehc_builder *builder, ehc_value value);
ValueId ehc_check_optional_value(const ehc_builder *builder, ehc_value value);
ValueId ehc_check_data(const ehc_builder *builder, ehc_value value); /* one that has a size */
BlockId ehc_check_block(const ehc_builder *builder, ehc_block block);
ValueId ehc_address_or_null(const ehc_builder *builder, ehc_global global);

/* The checked values, in scratch memory. */
ValueId *ehc_check_values(const ehc_builder *builder, const ehc_value *values, uint32_t count);

/* The steps of ehc_complete_function. */
void ehc_complete_phis(const ehc_builder *builder);
void ehc_complete_escapes(const ehc_builder *builder);

/* A call, whose arguments may go beyond those that the signature describes. */
ValueId ehc_emit_open_call(const Builder *place, Signature signature, ValueId callee,
                           const ValueId *arguments, uint32_t count);

/* An instruction with one operand, whose targets are `blocks` and then `last` unless it is zero. */
ValueId ehc_emit_with_targets(ehc_builder *builder, Opcode opcode, ValueId operand,
                              const ehc_block *blocks, uint32_t count, ehc_block last);

#endif
