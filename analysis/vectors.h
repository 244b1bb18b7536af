/* The vectors that x86 keeps in xmm registers, here called *packed*.
 *
 *   <4 x i32>   one register
 *   <8 x i8>    the low half of one; the rest is garbage
 *   <8 x float> two
 *   <4 x i1>    a *mask*: its lanes grow to fill one register, and each is all ones or all zeros
 *
 * Any other vector is *odd*, and split-vectors makes scalars of it. */
#ifndef EHC_ANALYSIS_VECTORS_H
#define EHC_ANALYSIS_VECTORS_H

#include "ir/function.h"

enum { PACKED_SIZE = 16, MOST_PACKED_PARTS = 8 };

bool ehc_is_packed_type(const Module *module, TypeId type);

/* Whether it is a constant with one integer in every lane. If so, gives that, without a sign. */
bool ehc_is_splat(const Function *function, ValueId id, uint64_t *number);

/* Whether all its lanes are equal, though perhaps not known. */
bool ehc_is_uniform(const Function *function, ValueId id);

/* By value: whether it matters which lane holds what. It does not in a vector that is only ever
 * added to others, on the way to the total of all their lanes. */
const bool *ehc_find_vectors_with_lanes_in_use(Arena *arena, const Function *function);

/* What a llvm.vector.reduce.* does to two lanes. Both are zero for any other intrinsic. */
typedef struct {
    Opcode opcode;
    Intrinsic intrinsic; /* if no instruction does it */
} Reduction;

extern const Reduction ehc_reductions[INTRINSIC_COUNT];

static inline bool is_mask_type(const Module *module, TypeId type)
{
    return is_vector_type(module, type) && lane_type(module, type) == TYPE_I1;
}

static inline uint32_t lane_width(const Function *function, ValueId id)
{
    return bit_width(function->module, lane_type(function->module, type_of(function, id)));
}

/* In a register, in bytes. */
static inline uint32_t lane_size(const Module *module, TypeId packed)
{
    return is_mask_type(module, packed) ? PACKED_SIZE / type_at(module, packed)->count
                                        : bit_width(module, lane_type(module, packed)) / 8;
}

#endif
