/* The constant folder. It computes in 128 bits, and the builder cuts each result to its type.
 * Wider integers are folded only once they have been split. */
#include "transforms/optimise/fold.h"

#include "ir/builder.h"

typedef struct {
    uint64_t low, high;
} Wide;

static bool is_integer_constant(const Function *function, ValueId value)
{
    const Opcode opcode = opcode_of(function, value);
    return (opcode == OP_INTEGER || opcode == OP_WIDE_INTEGER) &&
           bit_width(function->module, type_of(function, value)) <= 128;
}

static Wide signed_value(const Function *function, ValueId constant)
{
    const Value *value = value_at(function, constant);
    return (Wide){ehc_integer_word(value, 0), ehc_integer_word(value, 1)};
}

static Wide unsigned_value(const Function *function, ValueId constant)
{
    const uint32_t width = bit_width(function->module, type_of(function, constant));
    const Wide value = signed_value(function, constant);
    return (Wide){zero_extend(value.low, width),
                  width > 64 ? zero_extend(value.high, width - 64) : 0};
}

static bool is_negative(Wide value)
{
    return value.high >> 63 != 0;
}

static bool is_below(Wide value, Wide limit)
{
    return value.high != limit.high ? value.high < limit.high : value.low < limit.low;
}

static Wide add(Wide value, Wide addend)
{
    const uint64_t low = value.low + addend.low;
    return (Wide){low, value.high + addend.high + (low < value.low)};
}

static Wide invert_if(bool condition, Wide value)
{
    return condition ? (Wide){~value.low, ~value.high} : value;
}

static Wide negate_if(bool condition, Wide value)
{
    return add(invert_if(condition, value), (Wide){condition, 0});
}

static Wide shift_left(Wide value, uint64_t count)
{
    if (count >= 64)
        return (Wide){0, value.low << (count - 64)};
    return (Wide){value.low << count, value.high << count | value.low >> 1 >> (63 - count)};
}

static Wide shift_right(Wide value, uint64_t count)
{
    if (count >= 64)
        return (Wide){value.high >> (count - 64), 0};
    return (Wide){value.low >> count | value.high << 1 << (63 - count), value.high >> count};
}

static Wide multiply(Wide addend, Wide times)
{
    Wide product = {0, 0};
    for (; times.low || times.high; addend = shift_left(addend, 1), times = shift_right(times, 1))
        if (times.low & 1)
            product = add(product, addend);
    return product;
}

typedef struct {
    Wide quotient, remainder;
} Division;

/* Long division, a bit at a time. */
static Division divide(Wide dividend, Wide divisor)
{
    Wide quotient = {0, 0};
    for (uint32_t bit = 128; bit-- > 0;) {
        quotient = shift_left(quotient, 1);
        if (!is_below(shift_right(dividend, bit), divisor)) {
            dividend = add(dividend, negate_if(true, shift_left(divisor, bit)));
            quotient.low |= 1;
        }
    }
    return (Division){quotient, dividend};
}

static Division divide_signed(Wide dividend, Wide divisor)
{
    const Division sizes = divide(negate_if(is_negative(dividend), dividend),
                                  negate_if(is_negative(divisor), divisor));
    return (Division){negate_if(is_negative(dividend) != is_negative(divisor), sizes.quotient),
                      negate_if(is_negative(dividend), sizes.remainder)};
}

static Wide compute(const Function *function, const Value *binary)
{
    const Wide left = unsigned_value(function, binary->operands[0]);
    const Wide right = unsigned_value(function, binary->operands[1]);
    const Wide signed_left = signed_value(function, binary->operands[0]);
    const Wide signed_right = signed_value(function, binary->operands[1]);
    switch (binary->opcode) {
    case OP_ADD:
    case OP_SUB:
        return add(left, negate_if(binary->opcode == OP_SUB, right));
    case OP_MUL:
        return multiply(left, right);
    case OP_UDIV:
        return divide(left, right).quotient;
    case OP_UREM:
        return divide(left, right).remainder;
    case OP_SDIV:
        return divide_signed(signed_left, signed_right).quotient;
    case OP_SREM:
        return divide_signed(signed_left, signed_right).remainder;
    case OP_AND:
        return (Wide){left.low & right.low, left.high & right.high};
    case OP_OR:
        return (Wide){left.low | right.low, left.high | right.high};
    case OP_XOR:
        return (Wide){left.low ^ right.low, left.high ^ right.high};
    case OP_SHL:
        return shift_left(left, right.low);
    case OP_LSHR:
        return shift_right(left, right.low);
    default: { /* ashr */
        const bool fills = is_negative(signed_left);
        return invert_if(fills, shift_right(invert_if(fills, signed_left), right.low));
    }
    }
}

static bool has_defined_result(const Function *function, const Value *binary)
{
    const Wide right = unsigned_value(function, binary->operands[1]);
    switch (binary->opcode) {
    case OP_UDIV:
    case OP_UREM:
    case OP_SDIV:
    case OP_SREM:
        return right.low || right.high;
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        return is_below(right, (Wide){binary->type, 0});
    default:
        return true;
    }
}

static bool compare(const Function *function, const Value *comparison)
{
    /* Sign extension keeps the unsigned order too; differing signs reverse the signed one. */
    const Wide left = signed_value(function, comparison->operands[0]);
    const Wide right = signed_value(function, comparison->operands[1]);
    const bool reverses = is_signed_predicate((IntegerPredicate)comparison->variant) &&
                          is_negative(left) != is_negative(right);
    const bool less = is_below(left, right) != reverses;
    const bool greater = !less && (left.low != right.low || left.high != right.high);
    switch (comparison->variant) {
    case ICMP_EQ:
        return !less && !greater;
    case ICMP_NE:
        return less || greater;
    case ICMP_ULT:
    case ICMP_SLT:
        return less;
    case ICMP_UGE:
    case ICMP_SGE:
        return !less;
    case ICMP_UGT:
    case ICMP_SGT:
        return greater;
    default:
        return !greater;
    }
}

static ValueId constant_of(Function *function, TypeId type, Wide value)
{
    return ehc_wide_integer(function, type, (const uint64_t[]){value.low, value.high});
}

static ValueId fold_constants(Function *function, const Value *value)
{
    const ValueId operand = value->operands[0];
    if (opcode_has((Opcode)value->opcode, IS_INTEGER_BINARY))
        return has_defined_result(function, value)
                   ? constant_of(function, value->type, compute(function, value))
                   : NO_VALUE;
    switch (value->opcode) {
    case OP_ICMP:
        return ehc_integer(function, TYPE_I1, compare(function, value));
    case OP_FREEZE:
        return operand;
    case OP_SEXT:
        return constant_of(function, value->type, signed_value(function, operand));
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_PTRTOINT:
    case OP_INTTOPTR:
        return constant_of(function, value->type, unsigned_value(function, operand));
    default:
        return NO_VALUE;
    }
}

/* Finds a field among the last few that were inserted, or in the constant beneath them. */
static ValueId fold_extraction(Function *function, const Value *extraction)
{
    enum { MAX_INSERTIONS = 16 };
    const Value *aggregate = value_at(function, extraction->operands[0]);
    for (uint32_t i = 0; i < MAX_INSERTIONS && aggregate->opcode == OP_INSERTVALUE; i++) {
        if (aggregate->field == extraction->field)
            return aggregate->operands[1];
        aggregate = value_at(function, aggregate->operands[0]);
    }
    if (aggregate->opcode != OP_AGGREGATE)
        return NO_VALUE;
    return aggregate->operand_count > 0 ? aggregate->operands[extraction->field]
                                        : ehc_zero(function, extraction->type);
}

ValueId ehc_fold(Function *function, ValueId instruction)
{
    const Value *value = value_at(function, instruction);
    if (value->opcode == OP_EXTRACTVALUE)
        return fold_extraction(function, value);
    if (value->operand_count == 0 || !is_integer_constant(function, value->operands[0]))
        return NO_VALUE;
    if (value->opcode == OP_SELECT)
        return value->operands[value_at(function, value->operands[0])->bits ? 1 : 2];
    return is_integer_constant(function, value->operands[value->operand_count - 1]) &&
                   bit_width(function->module, value->type) <= 128
               ? fold_constants(function, value)
               : NO_VALUE;
}

BlockId ehc_fold_branch(const Function *function, const Value *terminator)
{
    if ((terminator->opcode != OP_BRANCH && terminator->opcode != OP_SWITCH) ||
        !is_integer_constant(function, terminator->operands[0]))
        return NO_BLOCK;
    const BlockId *targets = targets_of(terminator);
    if (terminator->opcode == OP_BRANCH)
        return targets[value_at(function, terminator->operands[0])->bits ? 0 : 1];
    for (uint32_t i = 1; i < terminator->operand_count; i++)
        if (ehc_same_value(function, terminator->operands[0], terminator->operands[i]))
            return targets[i];
    return targets[0];
}
