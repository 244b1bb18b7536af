/* How a value is spread over registers: an aggregate, or an integer wider than a word, takes one
 * register for each of its *parts*, lowest first. */
#ifndef EHC_CODEGEN_X86_SELECT_PARTS_H
#define EHC_CODEGEN_X86_SELECT_PARTS_H

#include "ir/module.h"

enum { MAX_PARTS = 1024 };

/* Stops counting somewhere above MAX_PARTS. */
uint32_t ehc_count_aggregate_parts(const Module *module, TypeId type);

/* A part's type, which fits a register, and where it lies in the value's bytes. */
Field ehc_part(const Module *module, TypeId type, uint32_t index);

/* How many parts come before those of a member. This too stops counting above MAX_PARTS. */
uint32_t ehc_parts_before(const Module *module, TypeId aggregate, uint32_t member);

static inline uint32_t count_parts(const Module *module, TypeId type)
{
    if (is_aggregate_type(type))
        return ehc_count_aggregate_parts(module, type);
    if (is_integer_type(type))
        return ((uint32_t)type - 1) / (module->target == TARGET_X64 ? 64U : 32U) + 1;
    return type != TYPE_VOID && type != TYPE_TOKEN;
}

#endif
