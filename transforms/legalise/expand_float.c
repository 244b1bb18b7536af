/* Expanding floating-point intrinsics: into work on their bits, or into calls to the C library. */
#include <math.h>

#include "transforms/legalise/expansion.h"

static ValueId bits_of(const Expansion *call, ValueId value)
{
    Function *function = call->builder.function;
    const TypeId lane = (TypeId)lane_width(function, value);
    return convert(call, OP_BITCAST,
                   ehc_type_shaped_like(function->module, type_in(call, value), lane), value);
}

static int64_t magnitude_mask(TypeId type)
{
    return type == TYPE_FLOAT ? INT32_MAX : INT64_MAX;
}

static ValueId copy_sign(const Expansion *call)
{
    const int64_t mask = magnitude_mask(lane_type(call->builder.function->module, call->type));
    const ValueId size = apply_number(call, OP_AND, bits_of(call, call->arguments[0]), mask);
    const ValueId sign = apply_number(call, OP_AND, bits_of(call, call->arguments[1]), ~mask);
    return convert(call, OP_BITCAST, call->type, apply(call, OP_OR, size, sign));
}

typedef enum { NAN_LOSES, NAN_WINS } NanRule;

/* Only a constant, or a vector of constants, is known not to be. */
static bool may_be(const Function *function, ValueId id, double special)
{
    const Value *value = value_at(function, id);
    if (value->opcode == OP_FLOAT) {
        const double given = real_of(value->type, value->bits);
        return isnan(special) ? isnan(given) : given == special;
    }
    if (value->opcode != OP_AGGREGATE)
        return true;
    bool may = value->operand_count == 0 && special == 0;
    for (uint32_t i = 0; i < value->operand_count; i++)
        may |= may_be(function, value->operands[i], special);
    return may;
}

/* The lesser or greater operand. The two zeros compare equal, so their sign bits decide. */
static ValueId pick(const Expansion *call, FloatPredicate order, NanRule rule)
{
    const Builder *builder = &call->builder;
    const ValueId left = call->arguments[0];
    const ValueId right = call->arguments[1];
    ValueId result = choose(call, ehc_emit_fcmp(builder, order, left, right), left, right);
    if (may_be(builder->function, right, 0)) {
        const ValueId left_bits = bits_of(call, left);
        const ValueId merged =
            apply(call, order == FCMP_OLT ? OP_OR : OP_AND, left_bits, bits_of(call, right));
        const ValueId if_equal = convert(call, OP_BITCAST, call->type, merged);
        result = choose(call, ehc_emit_fcmp(builder, FCMP_OEQ, left, right), if_equal, result);
    }
    /* So far, any NaN has given `right`. */
    const ValueId suspect = rule == NAN_WINS ? left : right;
    return may_be(builder->function, suspect, (double)NAN)
               ? choose(call, ehc_emit_fcmp(builder, FCMP_UNO, suspect, suspect), left, result)
               : result;
}

/* The bits in the mask of llvm.is.fpclass. */
enum {
    IS_SIGNALLING_NAN = 1 << 0,
    IS_QUIET_NAN = 1 << 1,
    IS_NEGATIVE_INFINITY = 1 << 2,
    IS_NEGATIVE_NORMAL = 1 << 3,
    IS_NEGATIVE_SUBNORMAL = 1 << 4,
    IS_NEGATIVE_ZERO = 1 << 5,
    IS_POSITIVE_ZERO = 1 << 6,
    IS_POSITIVE_SUBNORMAL = 1 << 7,
    IS_POSITIVE_NORMAL = 1 << 8,
    IS_POSITIVE_INFINITY = 1 << 9
};

/* Without its sign, each class of number is one range of bit patterns. */
typedef struct {
    uint64_t first, last;
    uint32_t negative, positive; /* its bits in the mask */
} FloatClass;

static ValueId is_in_class(const Expansion *call, ValueId bits, FloatClass class, uint64_t mask)
{
    const uint64_t size_mask = (uint64_t)magnitude_mask(type_in(call, call->arguments[0]));
    uint64_t first = class.first;
    if (!(mask & class.positive))
        first |= ~size_mask;
    else if (mask & class.negative)
        bits = apply_number(call, OP_AND, bits, (int64_t)size_mask);
    const ValueId span = number(call, type_in(call, bits), (int64_t)(class.last - class.first));
    return test(call, ICMP_ULE, apply_number(call, OP_SUB, bits, (int64_t)first), span);
}

static ValueId classify(const Expansion *call)
{
    const Value mask = *value_at(call->builder.function, call->arguments[1]);
    if (mask.opcode != OP_INTEGER)
        return NO_VALUE;
    const TypeId type = type_in(call, call->arguments[0]);
    const uint64_t all = (uint64_t)magnitude_mask(type);
    const uint64_t normal = UINT64_C(1)
                            << (type == TYPE_FLOAT ? FLOAT_FRACTION_BITS : DOUBLE_FRACTION_BITS);
    const uint64_t infinity = all - normal + 1;
    const uint64_t quiet = infinity + normal / 2;
    const FloatClass classes[] = {
        {0, 0, IS_NEGATIVE_ZERO, IS_POSITIVE_ZERO},
        {1, normal - 1, IS_NEGATIVE_SUBNORMAL, IS_POSITIVE_SUBNORMAL},
        {normal, infinity - 1, IS_NEGATIVE_NORMAL, IS_POSITIVE_NORMAL},
        {infinity, infinity, IS_NEGATIVE_INFINITY, IS_POSITIVE_INFINITY},
        {infinity + 1, quiet - 1, IS_SIGNALLING_NAN, IS_SIGNALLING_NAN},
        {quiet, all, IS_QUIET_NAN, IS_QUIET_NAN},
    };
    const ValueId bits = bits_of(call, call->arguments[0]);
    ValueId result = NO_VALUE;
    for (const FloatClass *class = classes; class < classes + COUNT_OF(classes); class++) {
        if (mask.bits & (class->negative | class->positive)) {
            const ValueId member = is_in_class(call, bits, *class, mask.bits);
            result = result == NO_VALUE ? member : apply(call, OP_OR, result, member);
        }
    }
    return result == NO_VALUE ? number(call, TYPE_I1, 0) : result;
}

typedef struct {
    const char *name;
    const char *float_name; /* null if Microsoft's library has none that is worth calling */
} LibraryFunction;

/* An frem goes under NOT_INTRINSIC. */
/* clang-format off */
#define BOTH(name) {name, name "f"}
static const LibraryFunction library[INTRINSIC_COUNT] = {
    [NOT_INTRINSIC] = {"fmod", NULL},      [INTRINSIC_LDEXP] = {"ldexp", NULL},
    [INTRINSIC_FLOOR] = BOTH("floor"),     [INTRINSIC_CEIL] = BOTH("ceil"),
    [INTRINSIC_TRUNC] = BOTH("trunc"),     [INTRINSIC_ROUND] = BOTH("round"),
    [INTRINSIC_RINT] = BOTH("rint"),       [INTRINSIC_NEARBYINT] = BOTH("rint"),
    [INTRINSIC_ROUNDEVEN] = BOTH("rint"), /* IR assumes the default mode, and sees no flags */
    [INTRINSIC_LROUND] = {"llround", NULL}, [INTRINSIC_LLROUND] = {"llround", NULL},
    [INTRINSIC_LRINT] = {"llrint", NULL},  [INTRINSIC_LLRINT] = {"llrint", NULL},
    [INTRINSIC_SIN] = BOTH("sin"),         [INTRINSIC_COS] = BOTH("cos"),
    [INTRINSIC_TAN] = BOTH("tan"),         [INTRINSIC_ASIN] = BOTH("asin"),
    [INTRINSIC_ACOS] = BOTH("acos"),       [INTRINSIC_ATAN] = BOTH("atan"),
    [INTRINSIC_ATAN2] = BOTH("atan2"),     [INTRINSIC_SINH] = BOTH("sinh"),
    [INTRINSIC_COSH] = BOTH("cosh"),       [INTRINSIC_TANH] = BOTH("tanh"),
    [INTRINSIC_EXP] = BOTH("exp"),         [INTRINSIC_EXP2] = BOTH("exp2"),
    [INTRINSIC_LOG] = BOTH("log"),         [INTRINSIC_LOG2] = BOTH("log2"),
    [INTRINSIC_LOG10] = BOTH("log10"),     [INTRINSIC_POW] = BOTH("pow"),
    [INTRINSIC_FMA] = BOTH("fma"),
};
/* clang-format on */

static ValueId to_double(const Expansion *call, ValueId value)
{
    return type_in(call, value) == TYPE_FLOAT ? convert(call, OP_FPEXT, TYPE_DOUBLE, value) : value;
}

static ValueId call_in_double(const Expansion *call, const char *name, const ValueId *given,
                              uint32_t count)
{
    ValueId arguments[3];
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = to_double(call, given[i]);
    if (is_integer_type(call->type)) {
        const ValueId result = ehc_call_helper(call, name, TYPE_I64, arguments, count);
        return ehc_emit_resize(&call->builder, OP_SEXT, call->type, result);
    }
    return convert(call, OP_FPTRUNC, call->type,
                   ehc_call_helper(call, name, TYPE_DOUBLE, arguments, count));
}

/* The 32-bit library lacks most float variants. Only fma would suffer from rounding twice. */
static ValueId call_library(const Expansion *call, LibraryFunction callee)
{
    const bool is_x64 = call->builder.function->module->target == TARGET_X64;
    if (call->type == TYPE_FLOAT && callee.float_name &&
        (is_x64 || call->intrinsic == INTRINSIC_FMA))
        return ehc_call_helper(call, callee.float_name, TYPE_FLOAT, call->arguments,
                               call->argument_count);
    return call_in_double(call, callee.name, call->arguments, call->argument_count);
}

static ValueId power(const Expansion *call, ValueId base, ValueId exponent)
{
    return call_in_double(call, "pow", (ValueId[]){base, exponent}, 2);
}

static bool returns_pair(const Expansion *call, const TypeId fields[2])
{
    return call->type == ehc_struct_type(call->builder.function->module, call->builder.location,
                                         SHAPE_STRUCT, NO_NAME, fields, 2);
}

static ValueId sine_and_cosine(const Expansion *call)
{
    Expansion single = *call;
    single.type = type_in(call, call->arguments[0]);
    if (!returns_pair(call, (TypeId[]){single.type, single.type}))
        return NO_VALUE;
    const ValueId sine = call_library(&single, library[INTRINSIC_SIN]);
    return ehc_result_pair(call, sine, call_library(&single, library[INTRINSIC_COS]));
}

static ValueId compare_with(const Expansion *call, FloatPredicate predicate, ValueId value,
                            double limit)
{
    return ehc_emit_fcmp(&call->builder, predicate, value, real(call, limit));
}

/* What is out of range gives the nearest end, and a NaN gives 0. */
static ValueId convert_saturating(const Expansion *call, bool is_signed)
{
    const ValueId value = to_double(call, call->arguments[0]);
    const double limit = ldexp(1, (int)call->type - is_signed);
    const ValueId least =
        apply_number(call, OP_SHL, number(call, call->type, is_signed), call->type - 1);
    const ValueId greatest = apply_number(call, OP_XOR, least, -1);
    ValueId result = convert(call, is_signed ? OP_FPTOSI : OP_FPTOUI, call->type, value);
    result =
        choose(call, compare_with(call, FCMP_OLE, value, is_signed ? -limit : 0), least, result);
    result = choose(call, compare_with(call, FCMP_OGE, value, limit), greatest, result);
    const ValueId zero = number(call, call->type, 0);
    return choose(call, compare_with(call, FCMP_UNO, value, 0), zero, result);
}

/* For a library function that returns one part of a number and stores the other. */
static ValueId split_number(const Expansion *call, const char *name, TypeId stored)
{
    Function *function = call->builder.function;
    const TypeId type = type_in(call, call->arguments[0]);
    const TypeId fields[] = {type, stored == TYPE_DOUBLE ? type : stored};
    if (!returns_pair(call, fields))
        return NO_VALUE;
    const ValueId slot = ehc_add_slot(function, stored, NO_NAME);
    const ValueId arguments[] = {to_double(call, call->arguments[0]), slot};
    const ValueId first =
        convert(call, OP_FPTRUNC, type, ehc_call_helper(call, name, TYPE_DOUBLE, arguments, 2));
    const ValueId second = ehc_emit_load(&call->builder, stored, slot);
    return ehc_result_pair(call, first, convert(call, OP_FPTRUNC, fields[1], second));
}

/* llvm.fmuladd can only add, so front ends negate an argument in order to subtract. */
static ValueId multiply_and_add(const Expansion *call)
{
    const ValueId *given = call->arguments;
    const Value factor = *value_at(call->builder.function, given[0]);
    const Value term = *value_at(call->builder.function, given[2]);
    if (factor.opcode == OP_FNEG)
        return apply(call, OP_FSUB, given[2], apply(call, OP_FMUL, factor.operands[0], given[1]));
    const ValueId product = apply(call, OP_FMUL, given[0], given[1]);
    return term.opcode == OP_FNEG ? apply(call, OP_FSUB, product, term.operands[0])
                                  : apply(call, OP_FADD, product, given[2]);
}

ValueId ehc_expand_float(const Expansion *call)
{
    const ValueId *arguments = call->arguments;
    if (library[call->intrinsic].name)
        return call_library(call, library[call->intrinsic]);
    switch (call->intrinsic) {
    case INTRINSIC_FMULADD:
        return multiply_and_add(call);
    case INTRINSIC_COPYSIGN:
        return copy_sign(call);
    case INTRINSIC_MINNUM:
    case INTRINSIC_MINIMUMNUM:
        return pick(call, FCMP_OLT, NAN_LOSES);
    case INTRINSIC_MAXNUM:
    case INTRINSIC_MAXIMUMNUM:
        return pick(call, FCMP_OGT, NAN_LOSES);
    case INTRINSIC_MINIMUM:
        return pick(call, FCMP_OLT, NAN_WINS);
    case INTRINSIC_MAXIMUM:
        return pick(call, FCMP_OGT, NAN_WINS);
    case INTRINSIC_IS_FPCLASS:
        return classify(call);
    case INTRINSIC_POWI:
        return power(call, arguments[0], convert(call, OP_SITOFP, TYPE_DOUBLE, arguments[1]));
    case INTRINSIC_EXP10:
        return power(call, real(call, 10), arguments[0]);
    case INTRINSIC_SINCOS:
        return sine_and_cosine(call);
    case INTRINSIC_FPTOSI_SAT:
    case INTRINSIC_FPTOUI_SAT:
        return convert_saturating(call, call->intrinsic == INTRINSIC_FPTOSI_SAT);
    case INTRINSIC_CANONICALIZE: /* any arithmetic makes a NaN quiet */
        return ehc_emit_binary(&call->builder, OP_FSUB, arguments[0],
                               ehc_zero(call->builder.function, call->type));
    case INTRINSIC_FREXP:
        return split_number(call, "frexp", TYPE_I32);
    case INTRINSIC_MODF:
        return split_number(call, "modf", TYPE_DOUBLE);
    default:
        return NO_VALUE;
    }
}
