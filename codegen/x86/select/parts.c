/* Finding the parts of a type. */
#include "codegen/x86/select/parts.h"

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

uint32_t ehc_count_aggregate_parts(const Module *module, TypeId type)
{
    return ehc_parts_before(module, type, type_at(module, type)->count);
}

Field ehc_part(const Module *module, TypeId type, uint32_t index)
{
    uint32_t offset = 0;
    for (uint32_t next = 0; is_aggregate_type(type);) {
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
    const uint32_t word = (uint32_t)word_type(module);
    if (is_integer_type(type))
        type = (TypeId)MIN((uint32_t)type - index * word, word);
    return (Field){type, offset + index * (word / 8)};
}
