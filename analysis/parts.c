/* Finding the parts of a type. */
#include "analysis/parts.h"

#include <stdlib.h>

#include "ir/attributes.h"

uint32_t ehc_parts_before(const Module *module, TypeId aggregate, uint32_t member)
{
    const Type *type = type_at(module, aggregate);
    if (type->size == 0)
        return 0;
    if (type->shape == SHAPE_ARRAY)
        return MIN(member, MAX_PARTS + 1) * MIN(count_parts(module, type->element), MAX_PARTS + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < member && count <= MAX_PARTS; i++)
        count += count_parts(module, type->fields[i].type);
    return count;
}

/* The scalar that holds a part, and the part's index in it. */
static inline Field find_scalar(const Module *module, TypeId type, uint32_t index, uint32_t *within)
{
    uint32_t offset = 0;
    for (uint32_t next = 0; has_several_members(module, type);) {
        const Field member = ehc_member(module, type, next++);
        const uint32_t count = count_parts(module, member.type);
        if (index >= count && count > 0 && type_at(module, type)->shape == SHAPE_ARRAY) {
            next = index / count;
            index %= count;
        } else if (index >= count) {
            index -= count;
        } else {
            type = member.type;
            offset += member.offset;
            next = 0;
        }
    }
    *within = index;
    return (Field){type, offset};
}

RARE Field ehc_part_among_several(const Module *module, TypeId type, uint32_t index)
{
    const Field scalar = find_scalar(module, type, index, &index);
    if (!is_integer_type(scalar.type))
        return scalar;
    const uint32_t word = word_bits(module);
    return (Field){(TypeId)MIN(integer_width(scalar.type) - index * word, word),
                   scalar.offset + index * (word / 8)};
}

TypeId ehc_scalar_of_part(const Module *module, TypeId type, uint32_t index)
{
    return find_scalar(module, type, index, &index).type;
}

uint64_t ehc_argument_bytes(const Module *module, const Global *function)
{
    const Attribute *stated = ehc_find_attribute(function->attributes, KEPT_ARGUMENT_BYTES);
    if (stated)
        return strtoul(attribute_value(module, stated), NULL, 10);
    const Signature *signature = signature_at(module, function->function.signature);
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < signature->fixed_count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        const bool is_copy =
            parameter->passing == PASS_BYVAL || parameter->passing == PASS_INALLOCA;
        if (parameter->passing != PASS_SRET)
            bytes += align_up(type_at(module, is_copy ? parameter->pointee : parameter->type)->size,
                              pointer_size(module));
    }
    return bytes;
}

/* A float comes back in one of this many xmm registers, or else on the x87 stack. */
static uint32_t xmm_registers_for_floats(const Module *module, const Signature *signature)
{
    if (signature->convention == CONVENTION_VECTORCALL)
        return 4;
    if (signature->avoids_xmm)
        return 0;
    if (is_fast(signature))
        return 3;
    if (module->target == TARGET_X64)
        return 2;
    return signature->result.in_register ? 3 : 0;
}

ResultPlaces ehc_place_result(const Module *module, const Signature *signature)
{
    static const uint8_t limits[BANK_COUNT] = {[BANK_GENERAL] = 3, [BANK_XMM] = 4, [BANK_X87] = 2};
    static const ResultPlaces indirect = {.is_indirect = true};
    static const ResultPlaces usual[] = {{0}, {.count = 1}}; /* none, and one general register */
    const TypeId whole = signature->result.type;
    if (!signature->result.in_memory && (whole <= word_type(module) || whole == TYPE_POINTER))
        return usual[whole != TYPE_VOID];
    ResultPlaces places = {.count = count_parts(module, signature->result.type)};
    if (places.count > MAX_RESULT_PARTS || signature->result.in_memory)
        return indirect;
    uint8_t taken[BANK_COUNT] = {0};
    for (uint32_t i = 0; i < places.count; i++) {
        const TypeId type = part_of(module, signature->result.type, i).type;
        RegisterBank bank = is_xmm_type(type) ? BANK_XMM : BANK_GENERAL;
        if (is_float_type(type) && taken[BANK_XMM] >= xmm_registers_for_floats(module, signature))
            bank = BANK_X87;
        if (taken[bank] == limits[bank])
            return indirect;
        places.parts[i].bank = (uint8_t)bank;
        places.parts[i].number = taken[bank]++;
    }
    return places;
}
