/* Expanding integer arithmetic that compares, saturates or reports overflow.
 *
 * No expression here emits from two arguments of one call: C leaves their order open, and the
 * output must not depend on the compiler that built ehc.
 *
 *   %r = call @llvm.abs(%x)      %n = sub 0, %x
 *                                %c = icmp slt %x, 0
 *                                %r = select %c, %n, %x */
#include "analysis/queries.h"
#include "transforms/legalise/expansion.h"

typedef struct {
    ValueId value, overflows;
} Checked;

static ValueId magnitude(const Expansion *call, ValueId value)
{
    const ValueId negated = apply(call, OP_SUB, number(call, type_in(call, value), 0), value);
    return choose(call, test_zero(call, ICMP_SLT, value), negated, value);
}

static ValueId pick(const Expansion *call, IntegerPredicate predicate)
{
    const ValueId *pair = call->arguments;
    return choose(call, test(call, predicate, pair[0], pair[1]), pair[0], pair[1]);
}

/* A comparison gives a scalar 1, but a lane -1. */
static ValueId compare_three_ways(const Expansion *call, IntegerPredicate greater)
{
    const bool has_lanes = is_vector_type(call->builder.function->module, call->type);
    const ValueId *pair = call->arguments;
    ValueId sides[2];
    for (uint32_t i = 0; i < 2; i++)
        sides[i] = convert(call, has_lanes ? OP_SEXT : OP_ZEXT, call->type,
                           test(call, greater, pair[i], pair[1 - i]));
    return apply(call, OP_SUB, sides[has_lanes], sides[!has_lanes]);
}

/* The greatest signed value if `sign` is not negative, else the least. */
static ValueId signed_limit(const Expansion *call, ValueId sign)
{
    const uint32_t top = lane_width(call->builder.function, sign) - 1;
    const ValueId least = apply_number(call, OP_SHL, number(call, type_in(call, sign), 1), top);
    const ValueId greatest = apply_number(call, OP_XOR, least, -1);
    return apply(call, OP_XOR, apply_number(call, OP_ASHR, sign, top), greatest);
}

static Checked add_unsigned(const Expansion *call, Opcode opcode)
{
    const ValueId *pair = call->arguments;
    const ValueId value = apply(call, opcode, pair[0], pair[1]);
    return (Checked){value, opcode == OP_ADD ? test(call, ICMP_ULT, value, pair[0])
                                             : test(call, ICMP_ULT, pair[0], pair[1])};
}

/* The result must lie on the side of the left operand that the sign of the right one says. */
static Checked add_signed(const Expansion *call, Opcode opcode)
{
    const ValueId *pair = call->arguments;
    const ValueId value = apply(call, opcode, pair[0], pair[1]);
    const ValueId moved_back = test(call, opcode == OP_ADD ? ICMP_SLT : ICMP_SGT, value, pair[0]);
    return (Checked){value, apply(call, OP_XOR, moved_back, test_zero(call, ICMP_SLT, pair[1]))};
}

static ValueId saturate_unsigned(const Expansion *call, Opcode opcode)
{
    const Checked result = add_unsigned(call, opcode);
    return choose(call, result.overflows, number(call, call->type, opcode == OP_ADD ? -1 : 0),
                  result.value);
}

static ValueId saturate_signed(const Expansion *call, Opcode opcode)
{
    const Checked result = add_signed(call, opcode);
    return choose(call, result.overflows, signed_limit(call, call->arguments[0]), result.value);
}

/* No bit was lost if shifting back gives the operand again. */
static ValueId saturate_shift(const Expansion *call, Opcode back)
{
    const ValueId *pair = call->arguments;
    const ValueId shifted = apply(call, OP_SHL, pair[0], pair[1]);
    const ValueId is_whole = test(call, ICMP_EQ, apply(call, back, shifted, pair[1]), pair[0]);
    return choose(call, is_whole, shifted,
                  back == OP_ASHR ? signed_limit(call, pair[0]) : number(call, call->type, -1));
}

static ValueId has_bits_from(const Expansion *call, ValueId value, uint32_t position)
{
    return test_zero(call, ICMP_NE, apply_number(call, OP_LSHR, value, position));
}

/* Long multiplication in two digits. It overflows if both upper digits are set, or if the middle
 * column carries. */
static Checked multiply_by_halves(const Expansion *call, const ValueId pair[2])
{
    const TypeId type = type_in(call, pair[0]);
    const uint32_t half = type / 2;
    ValueId high[2];
    ValueId low[2];
    ValueId has_high[2];
    for (uint32_t i = 0; i < 2; i++) {
        high[i] = apply_number(call, OP_LSHR, pair[i], half);
        low[i] = resize(call, type, resize(call, (TypeId)half, pair[i]));
        has_high[i] = test_zero(call, ICMP_NE, high[i]);
    }
    ValueId middle = apply_number(call, OP_LSHR, apply(call, OP_MUL, low[0], low[1]), half);
    for (uint32_t i = 0; i < 2; i++)
        middle = apply(call, OP_ADD, middle, apply(call, OP_MUL, high[i], low[1 - i]));
    const ValueId carries = has_bits_from(call, middle, half);
    const ValueId overflows =
        apply(call, OP_OR, carries, apply(call, OP_AND, has_high[0], has_high[1]));
    return (Checked){apply(call, OP_MUL, pair[0], pair[1]), overflows};
}

static Checked multiply_natively(const Expansion *call, const ValueId pair[2])
{
    const TypeId type = type_in(call, pair[0]);
    const TypeId result = ehc_struct_type(call->builder.function->module, call->builder.location,
                                          SHAPE_STRUCT, NO_NAME, (TypeId[]){type, TYPE_I1}, 2);
    const ValueId both = ehc_call_intrinsic(call, INTRINSIC_UMUL_OVERFLOW, result, pair, 2);
    const ValueId value = ehc_emit_extract(&call->builder, both, 0);
    return (Checked){value, ehc_emit_extract(&call->builder, both, 1)};
}

static Checked multiply_unsigned(const Expansion *call, ValueId left, ValueId right)
{
    const TypeId type = type_in(call, left);
    const TypeId wide = (TypeId)next_power_of_two(MAX(type, TYPE_I32));
    ValueId pair[2];
    pair[0] = resize(call, wide, left);
    pair[1] = resize(call, wide, right);
    Checked product = fits_in_bits(wide, word_bits(call->builder.function->module))
                          ? multiply_natively(call, pair)
                          : multiply_by_halves(call, pair);
    if (wide != type) {
        product.overflows =
            apply(call, OP_OR, product.overflows, has_bits_from(call, product.value, type));
        product.value = resize(call, type, product.value);
    }
    return product;
}

/* Where the whole product fits a word, it must survive the way to the narrow type and back. */
static Checked multiply_widened(const Expansion *call, TypeId wide)
{
    const ValueId *pair = call->arguments;
    const ValueId left = convert(call, OP_SEXT, wide, pair[0]);
    const ValueId product = apply(call, OP_MUL, left, convert(call, OP_SEXT, wide, pair[1]));
    const ValueId value = resize(call, type_in(call, pair[0]), product);
    return (Checked){value, test(call, ICMP_NE, product, convert(call, OP_SEXT, wide, value))};
}

static Checked multiply_signed(const Expansion *call)
{
    const ValueId *pair = call->arguments;
    const TypeId word = word_type(call->builder.function->module);
    if (fits_in_bits(type_in(call, pair[0]), integer_width(word) / 2))
        return multiply_widened(call, word);
    const ValueId left = magnitude(call, pair[0]);
    const Checked size = multiply_unsigned(call, left, magnitude(call, pair[1]));
    /* Read as unsigned, each limit is its own magnitude. */
    const ValueId limit = signed_limit(call, apply(call, OP_XOR, pair[0], pair[1]));
    const ValueId overflows =
        apply(call, OP_OR, size.overflows, test(call, ICMP_UGT, size.value, limit));
    return (Checked){apply(call, OP_MUL, pair[0], pair[1]), overflows};
}

static ValueId report(const Expansion *call, Checked result)
{
    return ehc_result_pair(call, result.value, result.overflows);
}

/* Gives { i8 carry, the result }. In twice the width, a carry or borrow shows in the upper half. */
static ValueId add_with_carry(const Expansion *call, Opcode opcode)
{
    const ValueId *given = call->arguments;
    const TypeId type = type_in(call, given[1]);
    if (is_wider_than(type, 64) ||
        !is_pair_of(call->builder.function->module, call->type, TYPE_I8, type))
        return NO_VALUE;
    const TypeId wide = (TypeId)(2 * type);
    const ValueId carry = resize(call, wide, test_zero(call, ICMP_NE, given[0]));
    ValueId sum = resize(call, wide, given[1]);
    sum = apply(call, opcode, sum, resize(call, wide, given[2]));
    sum = apply(call, opcode, sum, carry);
    const ValueId carry_out = resize(call, TYPE_I8, has_bits_from(call, sum, type));
    return ehc_result_pair(call, carry_out, resize(call, type, sum));
}

ValueId ehc_expand_arithmetic(const Expansion *call)
{
    switch (call->intrinsic) {
    case INTRINSIC_ABS:
        return magnitude(call, call->arguments[0]);
    case INTRINSIC_SMIN:
        return pick(call, ICMP_SLT);
    case INTRINSIC_SMAX:
        return pick(call, ICMP_SGT);
    case INTRINSIC_UMIN:
        return pick(call, ICMP_ULT);
    case INTRINSIC_UMAX:
        return pick(call, ICMP_UGT);
    case INTRINSIC_UCMP:
        return compare_three_ways(call, ICMP_UGT);
    case INTRINSIC_SCMP:
        return compare_three_ways(call, ICMP_SGT);
    case INTRINSIC_UADD_SAT:
        return saturate_unsigned(call, OP_ADD);
    case INTRINSIC_USUB_SAT:
        return saturate_unsigned(call, OP_SUB);
    case INTRINSIC_SADD_SAT:
        return saturate_signed(call, OP_ADD);
    case INTRINSIC_SSUB_SAT:
        return saturate_signed(call, OP_SUB);
    case INTRINSIC_SSHL_SAT:
        return saturate_shift(call, OP_ASHR);
    case INTRINSIC_USHL_SAT:
        return saturate_shift(call, OP_LSHR);
    case INTRINSIC_UADD_OVERFLOW:
        return report(call, add_unsigned(call, OP_ADD));
    case INTRINSIC_USUB_OVERFLOW:
        return report(call, add_unsigned(call, OP_SUB));
    case INTRINSIC_SADD_OVERFLOW:
        return report(call, add_signed(call, OP_ADD));
    case INTRINSIC_SSUB_OVERFLOW:
        return report(call, add_signed(call, OP_SUB));
    case INTRINSIC_UMUL_OVERFLOW:
        return report(call, multiply_unsigned(call, call->arguments[0], call->arguments[1]));
    case INTRINSIC_ADD_CARRY:
        return add_with_carry(call, OP_ADD);
    case INTRINSIC_SUB_BORROW:
        return add_with_carry(call, OP_SUB);
    case INTRINSIC_SMUL_OVERFLOW:
        return report(call, multiply_signed(call));
    default:
        return NO_VALUE;
    }
}
