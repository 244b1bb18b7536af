/* Scalars on their way into lanes, and out of them. */
#include "codegen/x86/select/vector/vector.h"

/* One of a mask is all ones or all zeros. */
static Register in_general(Selector *selector, ValueId id)
{
    return value_of(selector, id)->type == TYPE_I1 ? ehc_extended(selector, id, SIGN_EXTEND, 4)
                                                   : ehc_in_register(selector, id, 0);
}

/* Sets side by side the first lanes of registers, of which there are a power of two. */
static Operand join(Selector *selector, const Operand *items, uint32_t count, uint32_t lane)
{
    if (count == 1)
        return items[0];
    const Operand low = join(selector, items, count / 2, lane);
    const Operand high = join(selector, items + count / 2, count / 2, lane);
    return is_zeros(high)
               ? low
               : ehc_sse(selector, for_lanes(X_PUNPCKLBW, 1, lane * count / 2), low, high);
}

/* In the first `size` bytes of an xmm register. */
static Operand in_first_lane(Selector *selector, ValueId id, uint32_t size)
{
    const TypeId type = value_of(selector, id)->type;
    if (size >= 4 && ehc_can_fold_load(selector, id, size)) {
        const Register loaded = ehc_new_virtual(selector->machine, PACKED_SIZE, CLASS_XMM);
        move(selector, size, loaded, ehc_register_or_memory(selector, id, size));
        return in_register(loaded);
    }
    if (is_float_type(type))
        return in_register(ehc_in_register(selector, id, 0));
    if (type == TYPE_I1) {
        const Operand word = ehc_to_xmm(selector, in_general(selector, id), 4);
        return size == 8 ? ehc_sse(selector, X_PUNPCKLDQ, word, word) : word;
    }
    Operand words[PACKED_SIZE / 4];
    const uint32_t count = count_parts(selector->module, type);
    for (uint32_t i = 0; i < count; i++)
        words[i] =
            ehc_to_xmm(selector, ehc_in_register(selector, id, i), size > 4 ? selector->word : 4);
    return join(selector, words, count, selector->word);
}

static Operand insert_word(Selector *selector, Operand into, Register word, uint32_t index)
{
    const Register result = ehc_new_virtual(selector->machine, PACKED_SIZE, CLASS_XMM);
    operate(selector, X_PINSRW, 4, result, ehc_xmm(selector, into), in_register(word))->immediate =
        (int32_t)index;
    return in_register(result);
}

static Register join_bytes(Selector *selector, ValueId low, ValueId high)
{
    if (high == NO_VALUE)
        return in_general(selector, low);
    const Register raised =
        ehc_compute(selector, X_SHL, 4, in_general(selector, high), immediate(8));
    if (low == NO_VALUE)
        return raised;
    const Register below = temporary(selector, 4);
    extend(selector, ZERO_EXTEND, 4, below, in_register(in_general(selector, low)), 1);
    return ehc_compute(selector, X_OR, 4, raised, in_register(below));
}

/* A register from scalars alone. */
static Operand gather(Selector *selector, const ValueId *lanes, uint32_t count, uint32_t lane)
{
    Operand items[PACKED_SIZE / 4];
    if (lane >= 4) {
        for (uint32_t i = 0; i < count; i++)
            items[i] = lanes[i] ? in_first_lane(selector, lanes[i], lane) : immediate(0);
        return join(selector, items, count, lane);
    }
    Operand result = immediate(0);
    for (uint32_t i = 0; i < count; i += 2 / lane) {
        const ValueId second = lane == 1 ? lanes[i + 1] : NO_VALUE;
        if (lanes[i] == NO_VALUE && second == NO_VALUE)
            continue;
        const Register word = join_bytes(selector, lanes[i], second);
        result = i == 0 ? ehc_to_xmm(selector, word, 4)
                        : insert_word(selector, result, word, i * lane / 2);
    }
    return result;
}

static Operand insert(Selector *selector, Operand into, ValueId id, uint32_t index, uint32_t lane)
{
    if (lane == 2)
        return insert_word(selector, into, in_general(selector, id), index);
    ByteChoice choice;
    for (uint32_t i = 0; i < PACKED_SIZE; i++)
        choice.from[i] = (int16_t)(i / lane == index ? PACKED_SIZE + i % lane : i);
    return ehc_shuffle_bytes(selector, (Operand[]){into, in_first_lane(selector, id, lane)},
                             choice);
}

Vector ehc_fill_lanes(Selector *selector, Vector base, bool has_base, const ValueId *lanes)
{
    const uint32_t count = MIN(base.count, PACKED_SIZE / base.lane);
    FOR_EACH_PART (i, base) {
        const ValueId *own = lanes + (size_t)i * count;
        uint32_t given = 0;
        for (uint32_t k = 0; k < count; k++)
            given += own[k] != NO_VALUE;
        if (!has_base || given == count)
            base.parts[i] = gather(selector, own, count, base.lane);
        else
            for (uint32_t k = 0; k < count; k++)
                if (own[k] != NO_VALUE)
                    base.parts[i] = insert(selector, base.parts[i], own[k], k, base.lane);
    }
    return base;
}

/* A chain of insertelements is selected as one, from its end. */
Vector ehc_insert_lanes(Selector *selector, ValueId id)
{
    ValueId lanes[MOST_PACKED_PARTS * PACKED_SIZE] = {NO_VALUE};
    do {
        const ValueId *operands = value_of(selector, id)->operands;
        const Value *index = value_of(selector, operands[2]);
        ValueId *lane = &lanes[zero_extend(index->bits, index->type)];
        *lane = *lane ? *lane : operands[1];
        id = operands[0];
    } while (ehc_is_local_single_use(selector, id, OP_INSERTELEMENT));
    return ehc_fill_lanes(selector, ehc_vector_of(selector, id),
                          value_of(selector, id)->opcode != OP_UNDEF, lanes);
}

Vector ehc_scalar_as_vector(Selector *selector, const Value *bitcast)
{
    Vector result = shaped_as(selector, bitcast->type);
    if (is_mask_type(selector->module, bitcast->type))
        return ehc_bits_to_mask(selector, ehc_in_register(selector, bitcast->operands[0], 0),
                                result.count);
    result.parts[0] = in_first_lane(selector, bitcast->operands[0], result.lane * result.count);
    return result;
}

/* Brings the four bytes at that offset, and those after them, to the front. */
static Operand from_offset(Selector *selector, Operand source, uint32_t offset)
{
    static const uint8_t rotations[] = {0xE4, 0x39, 0x4E, 0x93};
    return offset == 0 ? source
                       : ehc_sse_unary(selector, X_PSHUFD, source, rotations[offset / 4 % 4]);
}

bool ehc_store_lane(Selector *selector, Memory memory, ValueId id)
{
    const ValueId *operands = value_of(selector, id)->operands;
    const uint32_t size = width_of(selector, id) / 8;
    if (size < 4)
        return false;
    const Value *index = value_of(selector, operands[1]);
    const uint32_t offset = size * (uint32_t)zero_extend(index->bits, index->type);
    const Operand part = ehc_vector_of(selector, operands[0]).parts[offset / PACKED_SIZE];
    const Register front = ehc_xmm(selector, from_offset(selector, part, offset % PACKED_SIZE));
    emit(selector, store_instruction(size, memory, front));
    return true;
}

void ehc_extract_lane(Selector *selector, ValueId result, const Vector *vector, uint32_t index)
{
    const TypeId type = value_of(selector, result)->type;
    const Register first = ehc_result_register(selector, result);
    const Operand part = vector->parts[index * vector->lane / PACKED_SIZE];
    const uint32_t offset = index * vector->lane % PACKED_SIZE;
    const uint32_t size = is_wide(selector, type) ? selector->word : operating_size(selector, type);
    if (is_float_type(type)) {
        move(selector, size, first,
             in_register(ehc_xmm(selector, from_offset(selector, part, offset))));
    } else if (vector->lane < 4 && offset > 0) {
        const Register word = ehc_to_general(selector, X_PEXTRW, part, offset / 2);
        move(selector, 4, first,
             in_register(offset % 2 ? ehc_compute(selector, X_SHR, 4, word, immediate(8)) : word));
    } else {
        for (uint32_t i = 0; i < count_parts(selector->module, type); i++)
            operate(selector, X_FROM_XMM, size, nth(first, i), NO_REGISTER,
                    in_register(ehc_xmm(selector, from_offset(selector, part, offset + i * size))));
    }
}
