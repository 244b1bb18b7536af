/* Intrinsics on wide integers and on each lane of a vector, and those that reduce a vector. */
#include <math.h>
#include <string.h>

#include "tests/codegen/generator/shapes/terms.h"

typedef struct {
    Term terms[3];
    uint32_t count;
} Arguments;

#define ARGUMENTS(...) ((Arguments){{__VA_ARGS__}, COUNT(((Term[]){__VA_ARGS__}))})

static const Term no = {{INTEGER_LANE, 1, 0}, "false"};

static const char *call_named(Program *program, const char *type, const char *name,
                              Arguments arguments)
{
    const char *types = "";
    const char *values = "";
    for (uint32_t i = 0; i < arguments.count; i++) {
        const char *comma = i ? ", " : "";
        types = text(program, "%s%s%s", types, comma, spelling(program, arguments.terms[i].shape));
        values = text(program, "%s%s%s", values, comma, typed(program, arguments.terms[i]));
    }
    put_at_end_once(program, text(program, "declare %s @llvm.%s(%s)\n", type, name, types));
    const char *result = new_name(program);
    emit(program, "  %s = call %s @llvm.%s(%s)\n", result, type, name, values);
    return result;
}

static const char *overload(Program *program, const char *name, Shape shape)
{
    return text(program, "%s.%s", name, suffix(program, shape));
}

/* The name gets the type of the last argument that has a part in it. */
static Term call_on(Program *program, Shape result, const char *name, Shape last,
                    Arguments arguments)
{
    name = overload(program, name, last);
    return (Term){result, call_named(program, spelling(program, result), name, arguments)};
}

static Term call(Program *program, const char *name, Arguments arguments)
{
    return call_on(program, arguments.terms[0].shape, name, arguments.terms[0].shape, arguments);
}

Term call_on_pair(Program *program, const char *name, Term left, Term right)
{
    return call(program, name, ARGUMENTS(left, right));
}

static Term call_converting(Program *program, Shape result, const char *name, Arguments arguments)
{
    return call_on(program, result, overload(program, name, result), arguments.terms[0].shape,
                   arguments);
}

static void keep_pair(Program *program, const char *name, Shape second, Arguments arguments)
{
    const Shape first = arguments.terms[0].shape;
    const char *type =
        text(program, "{%s, %s}", spelling(program, first), spelling(program, second));
    const char *pair = call_named(program, type, name, arguments);
    keep(program, term(program, first, "extractvalue %s %s, 0", type, pair));
    keep(program, term(program, second, "extractvalue %s %s, 1", type, pair));
}

typedef void Writer(Program *program, const char *name, Term first);

static void unary(Program *program, const char *name, Term first)
{
    keep(program, call(program, name, ARGUMENTS(first)));
}

static void binary_call(Program *program, const char *name, Term first)
{
    const Term second = operand(program, first.shape);
    keep(program, call(program, name, ARGUMENTS(first, second)));
}

static void ternary(Program *program, const char *name, Term first)
{
    const Term second = operand(program, first.shape);
    const Term third = operand(program, first.shape);
    keep(program, call(program, name, ARGUMENTS(first, second, third)));
}

static void expecting(Program *program, const char *name, Term first)
{
    const Term likely = splat(program, first.shape, "1");
    keep(program, program->is_host ? copy_of(program, first)
                                   : call(program, name, ARGUMENTS(first, likely)));
}

static void with_flag(Program *program, const char *name, Term first)
{
    keep(program, call(program, name, ARGUMENTS(first, no)));
}

static void of_whole_halfwords(Program *program, const char *name, Term first)
{
    if (first.shape.width % 16 == 0)
        unary(program, name, first);
}

static void with_amount(Program *program, const char *name, Term first)
{
    const Term amount = anywhere(program, literal_below(program, first.shape, first.shape.width));
    keep(program, call(program, name, ARGUMENTS(first, amount)));
}

static void with_overflow(Program *program, const char *name, Term first)
{
    const Term second = operand(program, first.shape);
    keep_pair(program, overload(program, text(program, "%s.with.overflow", name), first.shape),
              integers_like(first.shape, 1), ARGUMENTS(first, second));
}

static void three_way(Program *program, const char *name, Term first)
{
    const Term second = below(program, 4) ? operand(program, first.shape) : first;
    Shape result = any_lanes_like(program, first.shape, INTEGER_LANE);
    result.width += result.width == 1;
    keep(program, call_converting(program, result, name, ARGUMENTS(first, second)));
}

static void saturating(Program *program, const char *name, Term first)
{
    const Term real = operand(program, any_lanes_like(program, first.shape, REAL_LANE));
    if (program->is_host && first.shape.width > 128)
        keep(program,
             saturate_by_hand(program, strcmp(name, "fptosi.sat") == 0, real, first.shape));
    else
        keep(program, call_converting(program, first.shape, name, ARGUMENTS(real)));
}

static void funnel(Program *program, const char *name, Term high)
{
    const Term low = below(program, 3) ? operand(program, high.shape) : high;
    const Term amount = operand(program, high.shape);
    if (program->is_host && high.shape.width > 128)
        keep(program, funnel_by_hand(program, strcmp(name, "fshl") == 0, high, low, amount));
    else
        keep(program, call(program, name, ARGUMENTS(high, low, amount)));
}

/* Which of two zeros these give is left open. Adding 0 makes either positive. */
static void keep_unsigned_zero(Program *program, Term real)
{
    keep(program,
         apply(program, "fadd", real, hidden(program, real_splat(program, real.shape, 0))));
}

/* With a constant on one side, a compiler need not look out for everything. */
static void exact_extreme(Program *program, const char *name, Term first)
{
    static const double pairs[][2] = {{0.0, -0.0}, {-0.0, 0.0}, {1, NAN}, {NAN, 1}};
    binary_call(program, name, first);
    for (uint32_t i = 0; i < COUNT(pairs); i++) {
        Term sides[] = {real_splat(program, first.shape, pairs[i][0]),
                        real_splat(program, first.shape, pairs[i][1])};
        const uint32_t variable = below(program, 2);
        sides[variable] = hidden(program, sides[variable]);
        show(program, call(program, name, ARGUMENTS(sides[0], sides[1])));
    }
}

static void extreme(Program *program, const char *name, Term first)
{
    const Term second = operand(program, first.shape);
    keep_unsigned_zero(program, call(program, name, ARGUMENTS(first, second)));
}

/* A product of small whole numbers is exact, so it does not matter whether it is rounded. */
static void maybe_fused(Program *program, const char *name, Term first)
{
    const Term bytes = operand(program, integers_like(first.shape, 8));
    const Term factor = convert(program, "sitofp", bytes, first.shape);
    for (uint32_t negated = 0; negated < 8; negated++) {
        Arguments arguments = ARGUMENTS(factor, factor, first);
        for (uint32_t i = 0; i < arguments.count; i++)
            if (negated >> i & 1)
                arguments.terms[i] =
                    term(program, first.shape, "fneg %s", typed(program, arguments.terms[i]));
        keep(program, call(program, name, arguments));
    }
}

static void classifying(Program *program, const char *name, Term first)
{
    const Term classes = literal_below(program, integer_shape(32), 1024);
    keep(program, call_on(program, integers_like(first.shape, 1), name, first.shape,
                          ARGUMENTS(first, classes)));
}

/* A long has 32 bits on Windows and 64 on the host, and the result must fit both. */
static void rounding(Program *program, const char *name, Term first)
{
    const bool is_long_long = strncmp(name, "ll", 2) == 0;
    const Term real = within(program, first, ldexp(1, is_long_long ? 62 : 30));
    const Shape result = integers_like(first.shape, is_long_long ? 64 : 32);
    keep(program, call_converting(program, result, name, ARGUMENTS(real)));
}

static void scaling(Program *program, const char *name, Term first)
{
    const Shape words = integers_like(first.shape, 32);
    const Term exponent =
        convert(program, "sext", operand(program, integers_like(words, 9)), words);
    keep(program, call_on(program, first.shape, overload(program, name, first.shape), words,
                          ARGUMENTS(first, exponent)));
}

static void with_exponent(Program *program, const char *name, Term first)
{
    const Shape words = integers_like(first.shape, 32);
    const Term finite = within(program, first, (double)INFINITY);
    keep_pair(program, overload(program, overload(program, name, first.shape), words), words,
              ARGUMENTS(finite));
}

static void in_two_parts(Program *program, const char *name, Term first)
{
    keep_pair(program, overload(program, name, first.shape), first.shape, ARGUMENTS(first));
}

/* Small powers of small whole numbers are exact, in whatever order they are multiplied. */
static void raising(Program *program, const char *name, Term first)
{
    const Term base =
        convert(program, "sitofp", operand(program, integers_like(first.shape, 4)), first.shape);
    const Term exponent = anywhere(program, literal_below(program, integer_shape(32), 8));
    keep(program, call_on(program, base.shape, overload(program, name, base.shape), exponent.shape,
                          ARGUMENTS(base, exponent)));
}

/* C libraries round these differently, so one lane is held against the scalar function. */
static void inexact(Program *program, const char *name, Term first)
{
    const uint32_t count = strcmp(name, "pow") == 0 || strcmp(name, "atan2") == 0 ? 2 : 1;
    const uint32_t lane = below(program, first.shape.lanes);
    Arguments vectors = {.count = count};
    Arguments scalars = {.count = count};
    for (uint32_t i = 0; i < count; i++) {
        vectors.terms[i] = hidden(program, any_literal(program, first.shape));
        scalars.terms[i] = lane_at(program, vectors.terms[i], lane);
    }
    const Term got = lane_at(program, call(program, name, vectors), lane);
    const Term wanted = call(program, name, scalars);
    show(program, test(program, "fcmp ueq", got, wanted));
}

typedef struct {
    Writer *write;
    const char *name;
} Intrinsic;

/* clang-format off */
static const Intrinsic of_integers[] = {
    {unary, "ctpop"}, {unary, "bitreverse"}, {of_whole_halfwords, "bswap"},
    {with_flag, "abs"}, {with_flag, "ctlz"}, {with_flag, "cttz"},
    {binary_call, "smin"}, {binary_call, "smax"}, {binary_call, "umin"}, {binary_call, "umax"},
    {binary_call, "uadd.sat"}, {binary_call, "sadd.sat"},
    {binary_call, "usub.sat"}, {binary_call, "ssub.sat"},
    {with_amount, "sshl.sat"}, {with_amount, "ushl.sat"}, {funnel, "fshl"}, {funnel, "fshr"},
    {with_overflow, "uadd"}, {with_overflow, "sadd"}, {with_overflow, "usub"},
    {with_overflow, "ssub"}, {with_overflow, "umul"}, {with_overflow, "smul"},
    {three_way, "ucmp"}, {three_way, "scmp"}, {expecting, "expect"},
    {saturating, "fptosi.sat"}, {saturating, "fptoui.sat"},
};

static const Intrinsic of_reals[] = {
    {unary, "sqrt"}, {unary, "fabs"}, {unary, "floor"}, {unary, "ceil"}, {unary, "trunc"},
    {unary, "round"}, {unary, "roundeven"}, {unary, "rint"}, {unary, "nearbyint"},
    {unary, "canonicalize"}, {unary, "arithmetic.fence"},
    {binary_call, "copysign"}, {exact_extreme, "minimum"}, {exact_extreme, "maximum"},
    {exact_extreme, "minimumnum"}, {exact_extreme, "maximumnum"},
    {extreme, "minnum"}, {extreme, "maxnum"}, {ternary, "fma"}, {maybe_fused, "fmuladd"},
    {classifying, "is.fpclass"}, {rounding, "lround"}, {rounding, "lrint"}, {rounding, "llrint"},
    {raising, "powi"},
    {scaling, "ldexp"}, {with_exponent, "frexp"}, {in_two_parts, "modf"},
    {inexact, "sin"}, {inexact, "cos"}, {inexact, "tan"}, {inexact, "asin"}, {inexact, "acos"},
    {inexact, "atan"}, {inexact, "atan2"}, {inexact, "sinh"}, {inexact, "cosh"}, {inexact, "tanh"},
    {inexact, "exp"}, {inexact, "exp2"}, {inexact, "exp10"}, {inexact, "log"}, {inexact, "log2"},
    {inexact, "log10"}, {inexact, "pow"},
};
/* clang-format on */

/* Intrinsics take turns, so that even a short program has them all. */
void step_integer_intrinsic(Program *program, Shape shape)
{
    static uint32_t turn;
    const Intrinsic *intrinsic = &of_integers[turn++ % COUNT(of_integers)];
    intrinsic->write(program, intrinsic->name, operand(program, shape));
}

void step_real_intrinsic(Program *program, Shape shape)
{
    static uint32_t turn;
    const Intrinsic *intrinsic = &of_reals[turn++ % COUNT(of_reals)];
    intrinsic->write(program, intrinsic->name, operand(program, shape));
}

/* The library's inexact functions take one lane at a time, whatever the shape. */
void step_every_intrinsic(Program *program, Shape shape)
{
    const bool is_of_reals = shape.kind == REAL_LANE;
    const Intrinsic *list = is_of_reals ? of_reals : of_integers;
    for (uint32_t i = 0; i < (is_of_reals ? COUNT(of_reals) : COUNT(of_integers)); i++)
        if (list[i].write != inexact)
            list[i].write(program, list[i].name, hidden(program, any_literal(program, shape)));
}

static Term reduce(Program *program, const char *name, Arguments arguments)
{
    const Shape shape = arguments.terms[arguments.count - 1].shape;
    return call_on(program, lane_of(shape), text(program, "vector.reduce.%s", name), shape,
                   arguments);
}

static void reduce_reals(Program *program, Term vector)
{
    const Term start = operand(program, lane_of(vector.shape));
    keep(program, reduce(program, below(program, 2) ? "fadd" : "fmul", ARGUMENTS(start, vector)));
    keep(program, reduce(program, below(program, 2) ? "fminimum" : "fmaximum", ARGUMENTS(vector)));
    keep_unsigned_zero(program,
                       reduce(program, below(program, 2) ? "fmin" : "fmax", ARGUMENTS(vector)));
}

/* Three masks are combined, so that the first lane that is set may be a late one, or none. */
static void count_trailing_lanes(Program *program, Shape shape)
{
    const Shape masks = integers_like(shape, 1);
    Term mask = operand(program, masks);
    for (uint32_t i = 0; i < 2; i++)
        mask = apply(program, "and", mask, operand(program, masks));
    const Shape result = integer_shape(8U << below(program, 4));
    keep(program, call_converting(program, result, "experimental.cttz.elts", ARGUMENTS(mask, no)));
}

static const char *const reductions[] = {"add",  "mul",  "and",  "or",  "xor",
                                         "smin", "smax", "umin", "umax"};

/* Those of a mask ask whether any lane or every lane passed a test. */
void step_every_reduction(Program *program, Shape shape)
{
    for (uint32_t i = 0; i < COUNT(reductions); i++) {
        const Term vector = hidden(program, any_literal(program, shape));
        if (shape.kind == REAL_LANE) {
            reduce_reals(program, vector);
            continue;
        }
        keep(program, reduce(program, reductions[i], ARGUMENTS(vector)));
        const Term mask = test(program, "icmp sgt", vector, operand(program, shape));
        keep(program, reduce(program, reductions[i], ARGUMENTS(mask)));
    }
}

void step_reduction(Program *program, Shape shape)
{
    static uint32_t turn;
    const Term vector = operand(program, shape);
    if (shape.kind == REAL_LANE) {
        reduce_reals(program, vector);
        return;
    }
    keep(program, reduce(program, reductions[turn++ % COUNT(reductions)], ARGUMENTS(vector)));
    count_trailing_lanes(program, shape);
}
