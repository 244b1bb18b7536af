/* The public interface: constants. */
#include "api/building.h"

#include "ir/printer.h"
#include "support/floats.h"

static TypeId constant_type(const ehc_builder *builder, ehc_type type, bool (*suits)(TypeId))
{
    const TypeId id = ehc_check_type(module_of(builder), type);
    if (!ehc_is_sized(module_of(builder), id) || (suits && !suits(id)))
        ehc_misuse(module_of(builder), "this constant cannot have that type");
    return id;
}

static bool is_integer_or_pointer(TypeId type)
{
    return is_integer_type(type) || type == TYPE_POINTER;
}

/* The type of a scalar constant: the one given, or else its lane. */
static TypeId scalar_type(const ehc_builder *builder, ehc_type type, bool (*suits)(TypeId))
{
    const TypeId lane = lane_type(module_of(builder), ehc_check_type(module_of(builder), type));
    return constant_type(builder, HANDLE(ehc_type, module_of(builder), lane), suits);
}

/* The type has been checked by then, in making the scalar. */
static ValueId in_every_lane(const ehc_builder *builder, ehc_type type, ValueId scalar)
{
    return ehc_splat(builder->at.function, (TypeId)type.index, scalar);
}

ehc_value ehc_const_integer(ehc_builder *builder, volatile ehc_type type, int64_t value)
{
    RETURN_BUILT(
        builder,
        in_every_lane(builder, type,
                      ehc_integer(builder->at.function,
                                  scalar_type(builder, type, is_integer_or_pointer), value)));
}

static ValueId integer_of_words(const ehc_builder *builder, ehc_type type, const uint64_t *words,
                                uint32_t count)
{
    const TypeId lane = scalar_type(builder, type, is_integer_type);
    ehc_check_array(module_of(builder), words, count);
    const uint32_t needed = count_integer_words(lane);
    uint64_t *all = NEW_ARRAY(scratch_of(builder->at.function), uint64_t, needed);
    if (count > 0)
        memcpy(all, words, MIN(count, needed) * sizeof *all);
    return in_every_lane(builder, type, ehc_wide_integer(builder->at.function, lane, all));
}

ehc_value ehc_const_integer_words(ehc_builder *builder, ehc_type type, const uint64_t *words,
                                  uint32_t count)
{
    RETURN_BUILT(builder, integer_of_words(builder, type, words, count));
}

ehc_value ehc_const_wide_integer(ehc_builder *builder, ehc_type type, uint64_t low, uint64_t high)
{
    RETURN_BUILT(
        builder,
        (ValueId)ehc_const_integer_words(builder, type, (const uint64_t[]){low, high}, 2).index);
}

static ValueId real(const ehc_builder *builder, ehc_type type, uint64_t bits)
{
    const TypeId lane = scalar_type(builder, type, is_float_type);
    return in_every_lane(builder, type,
                         ehc_float_bits(builder->at.function, lane,
                                        zero_extend(bits, bit_width(module_of(builder), lane))));
}

ehc_value ehc_const_real_bits(ehc_builder *builder, ehc_type type, uint64_t bits)
{
    RETURN_BUILT(builder, real(builder, type, bits));
}

static ValueId rounded(const ehc_builder *builder, ehc_type type, double value)
{
    return real(builder, type, bits_of_real(scalar_type(builder, type, is_float_type), value));
}

ehc_value ehc_const_real(ehc_builder *builder, ehc_type type, double value)
{
    RETURN_BUILT(builder, rounded(builder, type, value));
}

static ValueId aggregate(const ehc_builder *builder, TypeId type, const ValueId *members,
                         uint32_t count)
{
    Function *function = builder->at.function;
    const Module *module = function->module;
    if (count != type_at(module, type)->count)
        ehc_misuse(module_of(builder), "%s does not have %u members",
                   ehc_describe_type(module, type), count);
    const ValueId id = ehc_add_value(function, OP_AGGREGATE, type, count, 0);
    for (uint32_t i = 0; i < count; i++) {
        const TypeId wanted = ehc_member(module, type, i).type;
        if (!is_constant(function, members[i]) || type_of(function, members[i]) != wanted)
            ehc_misuse(module_of(builder), "member %u must be a constant of type %s", i,
                       ehc_describe_type(module, wanted));
        value_at(function, id)->operands[i] = members[i];
    }
    return id;
}

ehc_value ehc_const_aggregate(ehc_builder *builder, ehc_type type, const ehc_value *members,
                              uint32_t count)
{
    RETURN_BUILT(builder, aggregate(builder, constant_type(builder, type, is_aggregate_type),
                                    ehc_check_values(builder, members, count), count));
}

ehc_value ehc_const_zero(ehc_builder *builder, ehc_type type)
{
    RETURN_BUILT(builder, ehc_zero(builder->at.function, constant_type(builder, type, NULL)));
}

ehc_value ehc_const_undef(ehc_builder *builder, ehc_type type)
{
    RETURN_BUILT(builder, ehc_undef(builder->at.function, constant_type(builder, type, NULL)));
}

ValueId ehc_address_or_null(const ehc_builder *builder, ehc_global global)
{
    const GlobalId id = ehc_check_optional_global(module_of(builder), global);
    return id ? ehc_address(builder->at.function, id, 0)
              : ehc_zero(builder->at.function, TYPE_POINTER);
}

ehc_value ehc_const_address(ehc_builder *builder, ehc_global global)
{
    RETURN_BUILT(builder, ehc_address_or_null(builder, global));
}

static ValueId moved_address(const ehc_builder *builder, TypeId type, GlobalId global,
                             int32_t bytes)
{
    if (type != TYPE_POINTER && type != word_type(module_of(builder)))
        ehc_misuse(module_of(builder), "an address is a pointer, or an integer as wide");
    const ValueId id = ehc_address(builder->at.function, global, bytes);
    value_at(builder->at.function, id)->type = type;
    return id;
}

ehc_value ehc_const_offset(ehc_builder *builder, ehc_type type, ehc_global global, int32_t bytes)
{
    RETURN_BUILT(builder, moved_address(builder, ehc_check_type(module_of(builder), type),
                                        ehc_check_any_global(module_of(builder), global), bytes));
}

ehc_global ehc_block_as_global(ehc_builder *builder, ehc_block block)
{
    volatile GlobalId label = NO_GLOBAL;
    BUILD(builder, label = ehc_block_label(builder->at.function, ehc_check_block(builder, block)));
    return HANDLE(ehc_global, module_of(builder), label);
}

ehc_value ehc_const_block_address(ehc_builder *builder, ehc_block block)
{
    RETURN_BUILT(builder, ehc_address_or_null(builder, ehc_block_as_global(builder, block)));
}
