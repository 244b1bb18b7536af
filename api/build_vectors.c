/* The public interface: instructions that move the lanes of vectors. */
#include "api/building.h"

static ValueId check_vector(const ehc_builder *builder, ehc_value vector)
{
    const ValueId id = ehc_check_value(builder, vector);
    if (!is_vector_type(module_of(builder), type_of(builder->at.function, id)))
        ehc_misuse(module_of(builder), "a vector is needed here");
    return id;
}

ehc_value ehc_build_extract_lane(ehc_builder *builder, ehc_value vector, ehc_value index)
{
    RETURN_BUILT(builder, ehc_emit_extract_lane(ehc_place(builder), check_vector(builder, vector),
                                                ehc_check_value(builder, index)));
}

ehc_value ehc_build_insert_lane(ehc_builder *builder, ehc_value vector, ehc_value index,
                                ehc_value value)
{
    RETURN_BUILT(builder, ehc_emit_insert_lane(ehc_place(builder), check_vector(builder, vector),
                                               ehc_check_value(builder, value),
                                               ehc_check_value(builder, index)));
}

static ValueId shuffle(ehc_builder *builder, ValueId left, ValueId right, const int32_t *lanes,
                       uint32_t count)
{
    Function *function = builder->at.function;
    Module *module = function->module;
    ehc_check_array(module, lanes, count);
    const TypeId type = ehc_vector_type(module, builder->at.location, TYPE_I32, count);
    const uint32_t choices = 2 * lane_count(module, type_of(function, left));
    const ValueId indices = ehc_add_value(function, OP_AGGREGATE, type, count, 0);
    bool is_all_zero = true;
    for (uint32_t i = 0; i < count; i++) {
        is_all_zero &= lanes[i] == 0;
        if (lanes[i] != EHC_ANY_LANE && (uint32_t)lanes[i] >= choices)
            ehc_misuse(module, "the two vectors have no lane %d", (int)lanes[i]);
        const ValueId index = lanes[i] == EHC_ANY_LANE ? ehc_undef(function, TYPE_I32)
                                                       : ehc_integer(function, TYPE_I32, lanes[i]);
        value_at(function, indices)->operands[i] = index;
    }
    return ehc_emit_shuffle(ehc_place(builder), left, right,
                            is_all_zero ? ehc_zero(function, type) : indices);
}

ehc_value ehc_build_shuffle(ehc_builder *builder, ehc_value left, ehc_value right,
                            const int32_t *lanes, uint32_t count)
{
    RETURN_BUILT(builder, shuffle(builder, check_vector(builder, left),
                                  check_vector(builder, right), lanes, count));
}

static ValueId splat(ehc_builder *builder, ValueId value, uint32_t count)
{
    Function *function = builder->at.function;
    const TypeId type =
        ehc_vector_type(function->module, builder->at.location, type_of(function, value), count);
    return is_constant(function, value) ? ehc_splat(function, type, value)
                                        : ehc_emit_broadcast(ehc_place(builder), type, value);
}

ehc_value ehc_build_splat(ehc_builder *builder, ehc_value value, uint32_t count)
{
    RETURN_BUILT(builder, splat(builder, ehc_check_value(builder, value), count));
}
