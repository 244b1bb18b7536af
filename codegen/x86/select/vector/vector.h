/* Selecting SSE2 for packed vectors: what its files share. Nothing here concerns exceptions.
 *
 * An operation is a function from operands to an operand, which emits what it needs. Such an
 * operand is an xmm register, a constant in memory, or zero, which is written as an immediate. */
#ifndef EHC_CODEGEN_X86_SELECT_VECTOR_VECTOR_H
#define EHC_CODEGEN_X86_SELECT_VECTOR_VECTOR_H

#include "analysis/bounds.h"
#include "analysis/vectors.h"
#include "codegen/x86/select/selector.h"

typedef struct {
    uint32_t lane, count; /* the size of a lane in bytes, and how many there are */
    Operand parts[MOST_PACKED_PARTS];
} Vector;

/* For each byte of a result, its place in a row of registers. */
enum { ANY_BYTE = -1 };
typedef struct {
    int16_t from[PACKED_SIZE];
} ByteChoice;

static inline uint32_t part_count(const Vector *vector)
{
    return (vector->lane * vector->count + PACKED_SIZE - 1) / PACKED_SIZE;
}

#define FOR_EACH_PART(i, vector) for (uint32_t i = 0; i < part_count(&(vector)); i++)

/* All zeros. */
static inline Vector empty_vector(uint32_t lane, uint32_t count)
{
    Vector vector = {lane, count, {{0}}};
    FOR_EACH_PART (i, vector)
        vector.parts[i] = immediate(0);
    return vector;
}

static inline Vector shaped_as(const Selector *selector, TypeId type)
{
    return empty_vector(lane_size(selector->module, type), lane_count(selector->module, type));
}

static inline bool is_zeros(Operand operand)
{
    return operand.form == FORM_IMMEDIATE;
}

/* The form of an operation for lanes of that size, given the one for lanes of `least`. */
static inline MachineOpcode for_lanes(MachineOpcode first, uint32_t least, uint32_t lane)
{
    return (MachineOpcode)(first + lowest_bit(lane / least));
}

static inline uint64_t sign_of_lane(uint32_t lane)
{
    return UINT64_C(1) << (8 * lane - 1);
}

/* operands.c */
Register ehc_xmm(Selector *selector, Operand operand);
Operand ehc_xmm_constant(Selector *selector, const uint8_t bytes[PACKED_SIZE]);
Operand ehc_xmm_splat(Selector *selector, uint32_t lane, uint64_t bits);
Operand ehc_sse(Selector *selector, MachineOpcode opcode, Operand left, Operand right);
Operand ehc_sse_with(Selector *selector, MachineOpcode opcode, Operand left, Operand right,
                     uint32_t byte);
Vector ehc_sse_on_parts(Selector *selector, MachineOpcode opcode, Vector left, Vector right);
Operand ehc_sse_unary(Selector *selector, MachineOpcode opcode, Operand source, uint32_t byte);
Operand ehc_sse_shift(Selector *selector, MachineOpcode opcode, Operand source, uint32_t amount);
Operand ehc_to_xmm(Selector *selector, Register general, uint32_t size);
Register ehc_to_general(Selector *selector, MachineOpcode opcode, Operand source, uint32_t byte);
Vector ehc_vector_of(Selector *selector, ValueId id);
Vector ehc_constant_vector(Selector *selector, ValueId id, uint32_t lane);
void ehc_give_vector(Selector *selector, Register first, const Vector *vector);

/* arithmetic.c */
Operand ehc_compute_lanes(Selector *selector, Opcode opcode, uint32_t lane, Operand left,
                          Operand right);
Operand ehc_shift_lanes(Selector *selector, Opcode opcode, uint32_t lane, Operand source,
                        uint32_t amount);
Vector ehc_shift_vector(Selector *selector, Opcode opcode, Vector vector, uint32_t amount);
Vector ehc_vector_arithmetic(Selector *selector, const Value *value);

/* products.c. The last two say whether they found a short way. */
Operand ehc_multiply_lanes(Selector *selector, uint32_t lane, Operand left, Operand right);
bool ehc_multiply_high_words(Selector *selector, const Value *product, Vector *result);
bool ehc_multiply_cheaply(Selector *selector, const Value *product, Vector *result);

/* division.c: by a constant. */
Vector ehc_divide_vector(Selector *selector, const Value *division);

/* masks.c */
Vector ehc_mask_of(Selector *selector, ValueId id, uint32_t lane);
Vector ehc_compute_mask(Selector *selector, const Value *value);
Vector ehc_resize_mask(Selector *selector, Vector mask, uint32_t lane);
Operand ehc_is_greater(Selector *selector, bool is_signed, uint32_t lane, Operand left,
                       Operand right);
Operand ehc_blend(Selector *selector, Operand mask, Operand if_set, Operand if_clear);
Vector ehc_choose_lanes(Selector *selector, const Value *choice);
Register ehc_mask_to_bits(Selector *selector, ValueId mask);
Vector ehc_bits_to_mask(Selector *selector, Register bits, uint32_t count);

/* resize.c, casts.c */
Vector ehc_unpack_lanes(Selector *selector, const Vector *low,
                        const Vector *high); /* twice as wide */
Vector ehc_pack_lanes(Selector *selector, MachineOpcode opcode,
                      const Vector *source); /* half as wide */
Vector ehc_extend_lanes(Selector *selector, Vector source, Extension extension, uint32_t lane);
Vector ehc_truncate_lanes(Selector *selector, Vector source, uint32_t lane, uint32_t bits);
Vector ehc_saturate_lanes(Selector *selector, Vector source, uint32_t lane, bool is_signed);
Vector ehc_resize_vector(Selector *selector, ValueId id, Extension extension, uint32_t lane);
Vector ehc_cast_vector(Selector *selector, const Value *cast);

/* shuffle.c */
Operand ehc_shuffle_bytes(Selector *selector, const Operand *sources, ByteChoice choice);
Vector ehc_shuffle_vector(Selector *selector, const Value *shuffle);

/* lanes.c. A lane that is NO_VALUE is taken from the base, or is anything if there is none. */
Vector ehc_fill_lanes(Selector *selector, Vector base, bool has_base, const ValueId *lanes);
Vector ehc_insert_lanes(Selector *selector, ValueId id);
Vector ehc_scalar_as_vector(Selector *selector, const Value *bitcast);
void ehc_extract_lane(Selector *selector, ValueId result, const Vector *vector, uint32_t index);

/* sse.c: the llvm.x86.sse* and llvm.x86.sse2* intrinsics. */
void ehc_select_sse_intrinsic(Selector *selector, ValueId id);

#endif
