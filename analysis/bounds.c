/* Arithmetic on intervals. It is that of whole numbers, which never wrap around: a value has the
 * low bits of some number within its bounds. Only an instruction that cares about the sign checks
 * that the bounds fit the type. */
#include "analysis/bounds.h"

#include "analysis/vectors.h"

enum { DEEPEST_LOOK = 7 };

typedef struct {
    int64_t least, most;
} Bounds;

static const Bounds unbounded = {INT64_MIN, INT64_MAX};

static Bounds find_bounds(const Function *function, ValueId id, uint32_t depth);

static Bounds either(Bounds one, Bounds other)
{
    return (Bounds){MIN(one.least, other.least), MAX(one.most, other.most)};
}

static bool fits_with_sign(Bounds bounds, uint32_t width)
{
    return fits_signed(bounds.least, width) && fits_signed(bounds.most, width);
}

static Bounds with_sign(const Function *function, ValueId id, uint32_t depth)
{
    const uint32_t width = lane_width(function, id);
    const Bounds found = find_bounds(function, id, depth);
    if (width >= 64 || fits_with_sign(found, width))
        return found;
    const int64_t most = (int64_t)zero_extend(UINT64_MAX, width) / 2;
    return (Bounds){-most - 1, most};
}

/* Unbounded if the number may be too large for the bounds to hold. */
static Bounds without_sign(const Function *function, ValueId id, uint32_t depth)
{
    const uint32_t width = lane_width(function, id);
    const Bounds found = find_bounds(function, id, depth);
    if (width >= 64)
        return found.least >= 0 ? found : unbounded;
    const Bounds low = {(int64_t)zero_extend((uint64_t)found.least, width),
                        (int64_t)zero_extend((uint64_t)found.most, width)};
    const bool wraps = ((uint64_t)found.least ^ (uint64_t)found.most) >> width != 0;
    return wraps ? (Bounds){0, (int64_t)zero_extend(UINT64_MAX, width)} : low;
}

/* The extremes of a sum, a difference or a product are among those of its operands' extremes. */
static Bounds of_arithmetic(Opcode opcode, Bounds left, Bounds right)
{
    if (!fits_with_sign(either(left, right), 32))
        return unbounded;
    Bounds result = {INT64_MAX, INT64_MIN};
    for (uint32_t corner = 0; corner < 4; corner++) {
        const int64_t a = corner & 1 ? left.most : left.least;
        const int64_t b = corner & 2 ? right.most : right.least;
        const int64_t number = opcode == OP_ADD ? a + b : opcode == OP_SUB ? a - b : a * b;
        result = either(result, (Bounds){number, number});
    }
    return result;
}

static int64_t shifted_down(int64_t number, int64_t amount)
{
    return number < 0 ? ~(~number >> amount) : number >> amount;
}

static Bounds of_shift(const Function *function, const Value *shift, uint32_t depth)
{
    const ValueId source = shift->operands[0];
    const Bounds amounts = without_sign(function, shift->operands[1], depth);
    const int64_t amount = amounts.most;
    if (amounts.least != amount || amount == 0 || amount >= lane_width(function, source))
        return unbounded;
    if (shift->opcode == OP_SHL)
        return amount > 30 ? unbounded
                           : of_arithmetic(OP_MUL, find_bounds(function, source, depth),
                                           (Bounds){INT64_C(1) << amount, INT64_C(1) << amount});
    const Bounds given =
        (shift->opcode == OP_ASHR ? with_sign : without_sign)(function, source, depth);
    if (shift->opcode == OP_LSHR && given.least < 0)
        return (Bounds){0, (int64_t)(UINT64_MAX >> amount)};
    return (Bounds){shifted_down(given.least, amount), shifted_down(given.most, amount)};
}

static Bounds of_unsigned_pair(Opcode opcode, Bounds left, Bounds right)
{
    if (opcode == OP_AND && (left.least >= 0 || right.least >= 0))
        return (Bounds){0, MIN(left.most, right.most)};
    if (left.least < 0 || right.least < 0)
        return unbounded;
    if (opcode == OP_UDIV)
        return (Bounds){0, left.most / MAX(right.least, 1)};
    const uint32_t length = bit_length((uint64_t)(left.most | right.most));
    return (Bounds){0, (int64_t)zero_extend(UINT64_MAX, length)};
}

static Bounds of_extreme(const Function *function, const Value *call, uint32_t depth)
{
    const Intrinsic intrinsic = ehc_called_intrinsic(function, call);
    const bool is_signed = intrinsic == INTRINSIC_SMIN || intrinsic == INTRINSIC_SMAX;
    if (!is_signed && intrinsic != INTRINSIC_UMIN)
        return unbounded;
    const ValueId *sides = call->operands + CALL_ARGUMENTS;
    const Bounds left = (is_signed ? with_sign : without_sign)(function, sides[0], depth);
    const Bounds right = (is_signed ? with_sign : without_sign)(function, sides[1], depth);
    return intrinsic == INTRINSIC_SMAX
               ? (Bounds){MAX(left.least, right.least), MAX(left.most, right.most)}
               : (Bounds){MIN(left.least, right.least), MIN(left.most, right.most)};
}

static Bounds of_constants(const Function *function, const Value *vector)
{
    Bounds result = vector->operand_count ? (Bounds){INT64_MAX, INT64_MIN} : (Bounds){0, 0};
    for (uint32_t i = 0; i < vector->operand_count; i++)
        result = either(result, find_bounds(function, vector->operands[i], 0));
    return result;
}

/* Only a shuffle of its first operand alone. It may be copying one scalar to every lane. */
static Bounds of_shuffle(const Function *function, const Value *shuffle, uint32_t depth)
{
    const Value *first = value_at(function, shuffle->operands[0]);
    const Bounds lanes = find_bounds(function, shuffle->operands[2], 0);
    if (lanes.least < 0 || lanes.most >= lane_count(function->module, first->type))
        return unbounded;
    const bool is_scalar = lanes.most == 0 && first->opcode == OP_INSERTELEMENT &&
                           is_integer_equal(function, first->operands[2], 0);
    return find_bounds(function, is_scalar ? first->operands[1] : shuffle->operands[0], depth);
}

static bool is_zero_lane(const Function *function, ValueId id, uint64_t lane, uint32_t depth)
{
    const Value *value = value_at(function, id);
    const ValueId *operands = value->operands;
    if (value->opcode == OP_AGGREGATE)
        return value->operand_count == 0 || is_integer_equal(function, operands[lane], 0);
    if (depth > 0 && value->opcode == OP_AND)
        return is_zero_lane(function, operands[0], lane, depth - 1) ||
               is_zero_lane(function, operands[1], lane, depth - 1);
    if (depth == 0 || value->opcode != OP_SHUFFLEVECTOR)
        return false;
    const Value *indices = value_at(function, operands[2]);
    const Value *index =
        indices->operand_count ? value_at(function, indices->operands[lane]) : indices;
    const uint32_t count = lane_count(function->module, type_of(function, operands[0]));
    const bool is_second = index->bits >= count;
    return index->opcode == OP_INTEGER &&
           is_zero_lane(function, operands[is_second], index->bits - (is_second ? count : 0),
                        depth - 1);
}

/* Pairs of lanes are joined. That the upper one is zero is how _mm_mul_epu32 may be written. */
static Bounds of_bitcast(const Function *function, const Value *cast, uint32_t depth)
{
    const ValueId source = cast->operands[0];
    const uint32_t count = lane_count(function->module, type_of(function, source));
    if (count == 0 || count != 2 * lane_count(function->module, cast->type))
        return unbounded;
    for (uint32_t lane = 1; lane < count; lane += 2)
        if (!is_zero_lane(function, source, lane, depth))
            return unbounded;
    return (Bounds){0, (int64_t)zero_extend(UINT64_MAX, lane_width(function, source))};
}

static Bounds of_instruction(const Function *function, const Value *value, uint32_t depth)
{
    const Opcode opcode = (Opcode)value->opcode;
    const ValueId *operands = value->operands;
    switch (opcode) {
    case OP_ZEXT:
        return without_sign(function, operands[0], depth);
    case OP_SEXT:
        return with_sign(function, operands[0], depth);
    case OP_TRUNC:
        return find_bounds(function, operands[0], depth);
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
        return of_arithmetic(opcode, find_bounds(function, operands[0], depth),
                             find_bounds(function, operands[1], depth));
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        return of_shift(function, value, depth);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_UDIV:
        return of_unsigned_pair(opcode, without_sign(function, operands[0], depth),
                                without_sign(function, operands[1], depth));
    case OP_SELECT:
        return either(find_bounds(function, operands[1], depth),
                      find_bounds(function, operands[2], depth));
    case OP_SHUFFLEVECTOR:
        return of_shuffle(function, value, depth);
    case OP_BITCAST:
        return of_bitcast(function, value, depth);
    case OP_CALL:
        return of_extreme(function, value, depth);
    default:
        return unbounded;
    }
}

static Bounds find_bounds(const Function *function, ValueId id, uint32_t depth)
{
    const Value *value = value_at(function, id);
    if (lane_width(function, id) > 64)
        return unbounded;
    if (value->opcode == OP_INTEGER)
        return (Bounds){(int64_t)value->bits, (int64_t)value->bits};
    if (value->opcode == OP_AGGREGATE)
        return of_constants(function, value);
    return depth > 0 ? of_instruction(function, value, depth - 1) : unbounded;
}

uint32_t ehc_unsigned_bits(const Function *function, ValueId id)
{
    const Bounds bounds = without_sign(function, id, DEEPEST_LOOK);
    return bounds.least < 0 ? lane_width(function, id) : bit_length((uint64_t)bounds.most);
}

uint32_t ehc_signed_bits(const Function *function, ValueId id)
{
    const Bounds bounds = with_sign(function, id, DEEPEST_LOOK);
    return 1 + bit_length((uint64_t)MAX(bounds.most, ~bounds.least));
}
