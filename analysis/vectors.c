/* Telling packed vectors from odd ones, and those whose lanes are all alike. */
#include "analysis/vectors.h"

bool ehc_is_packed_type(const Module *module, TypeId type)
{
    const uint32_t count = lane_count(module, type);
    if (count < 2 || !is_power_of_two(count))
        return false;
    const uint32_t width = bit_width(module, lane_type(module, type));
    if (width == 1)
        return count <= PACKED_SIZE;
    return is_power_of_two(width) && width >= 8 && width <= 64 &&
           type_at(module, type)->size <= MOST_PACKED_PARTS * PACKED_SIZE;
}

bool ehc_is_splat(const Function *function, ValueId id, uint64_t *number)
{
    const Value *value = value_at(function, id);
    if (value->opcode != OP_AGGREGATE)
        return false;
    const uint64_t first = value->operand_count ? value_at(function, value->operands[0])->bits : 0;
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!is_integer_equal(function, value->operands[i], first))
            return false;
    *number =
        zero_extend(first, bit_width(function->module, lane_type(function->module, value->type)));
    return true;
}

bool ehc_is_uniform(const Function *function, ValueId id)
{
    const Value *value = value_at(function, id);
    uint64_t number;
    return ehc_is_splat(function, value->opcode == OP_SHUFFLEVECTOR ? value->operands[2] : id,
                        &number);
}

/* clang-format off */
const Reduction ehc_reductions[INTRINSIC_COUNT] = {
    [INTRINSIC_REDUCE_ADD] = {.opcode = OP_ADD},   [INTRINSIC_REDUCE_MUL] = {.opcode = OP_MUL},
    [INTRINSIC_REDUCE_AND] = {.opcode = OP_AND},   [INTRINSIC_REDUCE_OR] = {.opcode = OP_OR},
    [INTRINSIC_REDUCE_XOR] = {.opcode = OP_XOR},
    [INTRINSIC_REDUCE_FADD] = {.opcode = OP_FADD}, [INTRINSIC_REDUCE_FMUL] = {.opcode = OP_FMUL},
    [INTRINSIC_REDUCE_SMIN] = {.intrinsic = INTRINSIC_SMIN},
    [INTRINSIC_REDUCE_SMAX] = {.intrinsic = INTRINSIC_SMAX},
    [INTRINSIC_REDUCE_UMIN] = {.intrinsic = INTRINSIC_UMIN},
    [INTRINSIC_REDUCE_UMAX] = {.intrinsic = INTRINSIC_UMAX},
    [INTRINSIC_REDUCE_FMIN] = {.intrinsic = INTRINSIC_MINNUM},
    [INTRINSIC_REDUCE_FMAX] = {.intrinsic = INTRINSIC_MAXNUM},
    [INTRINSIC_REDUCE_FMINIMUM] = {.intrinsic = INTRINSIC_MINIMUM},
    [INTRINSIC_REDUCE_FMAXIMUM] = {.intrinsic = INTRINSIC_MAXIMUM}};
/* clang-format on */

static bool passes_lanes_on(const Value *value)
{
    return value->opcode == OP_ADD || value->opcode == OP_PHI;
}

const bool *ehc_find_vectors_with_lanes_in_use(Arena *arena, const Function *function)
{
    bool *is_in_use = NEW_ARRAY(arena, bool, function->values.count);
    VECTOR(const Value *) users = {0};
    FOR_EACH (const Value, value, &function->values)
        if (value->block != NO_BLOCK && !passes_lanes_on(value) &&
            ehc_reductions[ehc_called_intrinsic(function, value)].opcode != OP_ADD)
            PUSH(arena, &users, value);
    while (users.count > 0) {
        const Value *user = POP(&users);
        for (uint32_t i = 0; i < user->operand_count; i++) {
            const ValueId operand = user->operands[i];
            if (!is_in_use[operand] && passes_lanes_on(value_at(function, operand)))
                PUSH(arena, &users, value_at(function, operand));
            is_in_use[operand] = true;
        }
    }
    return is_in_use;
}
