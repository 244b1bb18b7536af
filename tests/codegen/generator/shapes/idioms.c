/* Groups of instructions that SSE2 has a short way for, and that chance hardly ever writes. */
#include "tests/codegen/generator/shapes/terms.h"

static Term widened(Program *program, const char *opcode, Shape shape, uint32_t width)
{
    return convert(program, opcode, unknown(program, shape), integers_like(shape, width));
}

static void by_constants(Program *program, Shape shape)
{
    static const char *const opcodes[] = {"udiv", "urem", "sdiv", "srem", "mul"};
    const uint32_t bits = 2 + below(program, (shape.width < 32 ? shape.width : 32) - 2);
    for (uint32_t i = 0; i < COUNT(opcodes); i++) {
        const int64_t numbers[] = {3,
                                   7,
                                   10,
                                   (INT64_C(1) << bits) - 1,
                                   INT64_C(1) << (bits - 1),
                                   (INT64_C(1) << (bits - 1)) + 1,
                                   2 + below(program, (1U << bits) - 2)};
        for (uint32_t k = 0; k < 2; k++)
            show(program, apply(program, opcodes[i], unknown(program, shape),
                                number(program, shape, ANY(program, numbers))));
    }
}

static void average_and_distance(Program *program, Shape shape)
{
    const uint32_t width = 2 * shape.width;
    const Term one = number(program, integers_like(shape, width), 1);
    const Term left = widened(program, "zext", shape, width);
    const Term right = widened(program, "zext", shape, width);
    const Term sum = below(program, 2)
                         ? apply(program, "add", apply(program, "add", left, one), right)
                         : apply(program, "add", one, apply(program, "add", left, right));
    show(program, convert(program, "trunc", apply(program, "lshr", sum, one), shape));
    show(program, convert(program, "trunc", apply(program, "add", left, right), shape));
    const char *function =
        text(program, "%s @llvm.abs.%s", spelling(program, one.shape), suffix(program, one.shape));
    put_at_end_once(program,
                    text(program, "declare %s(%s, i1)\n", function, spelling(program, one.shape)));
    const Term difference = apply(program, "sub", left, right);
    show(program,
         term(program, one.shape, "call %s(%s, i1 false)", function, typed(program, difference)));
}

static void short_products(Program *program, Shape shape)
{
    const uint32_t width = shape.width <= 16 ? 32 : 64;
    const Shape wide = integers_like(shape, width);
    const Term sides[] = {
        widened(program, "sext", shape, width),
        widened(program, "zext", shape, width),
        apply(program, "and", unknown(program, wide),
              number(program, wide, width == 32 ? INT16_MAX : UINT32_MAX)),
        apply(program, "lshr", unknown(program, wide), number(program, wide, width / 2)),
        number(program, wide, INT16_MIN),
        number(program, wide, 23170)};
    for (uint32_t i = 0; i < 4; i++)
        for (uint32_t k = 0; k < 2; k++)
            show(program, apply(program, "mul", sides[i], k == 0 ? sides[i] : ANY(program, sides)));
}

/* Each comparison has one user, which wants lanes of another width. */
static void mixed_masks(Program *program, Shape shape)
{
    static const uint32_t widths[] = {8, 16, 32, 64};
    static const char *const logic[] = {"and", "or", "xor"};
    const Shape other = integers_like(shape, ANY(program, widths));
    const Shape chosen = integers_like(shape, ANY(program, widths));
    const Term first = test(program, "icmp sle", unknown(program, shape), unknown(program, shape));
    const Term second = test(program, "icmp ugt", unknown(program, other), unknown(program, other));
    const Term both = apply(program, ANY(program, logic), first, second);
    show(program, pick(program, both, unknown(program, chosen), unknown(program, chosen)));
    const Term counted =
        convert(program, "zext",
                test(program, "icmp ne", unknown(program, shape), unknown(program, shape)), chosen);
    show(program, apply(program, "add", unknown(program, chosen), counted));
    const Term inverted =
        test(program, "icmp uge", unknown(program, shape), unknown(program, shape));
    show(program,
         pick(program, inverted, unknown(program, other), (Term){other, "zeroinitializer"}));
}

/* One side of the choice is the other with something done to it. */
static void conditional_steps(Program *program, Shape shape)
{
    static const char *const opcodes[] = {"add", "sub", "or", "xor", "and"};
    static const char *const comparisons[] = {"icmp slt", "icmp uge", "icmp eq"};
    for (uint32_t i = 0; i < COUNT(opcodes); i++) {
        const Term plain = unknown(program, shape);
        const Term sides[] = {plain, apply(program, opcodes[i], plain,
                                           anywhere(program, any_literal(program, shape)))};
        const Term holds = test(program, ANY(program, comparisons), plain, unknown(program, shape));
        const uint32_t first = below(program, 2);
        show(program, pick(program, holds, sides[first], sides[1 - first]));
    }
}

/* Every second or fourth lane, from any start, made that much wider. */
static void strides(Program *program, Shape shape)
{
    for (uint32_t step = 2; step <= 4 && step < shape.lanes; step *= 2) {
        for (uint32_t start = 0; start <= step; start++) {
            const Shape indices = {INTEGER_LANE, 32, shape.lanes / step};
            const char *lanes[MOST_BITS];
            for (uint32_t i = 0; i < indices.lanes; i++)
                lanes[i] = text(program, "%u", start + i * step);
            const Term taken = shuffle(program, unknown(program, shape), unknown(program, shape),
                                       vector_literal(program, indices, lanes));
            show(program, convert(program, below(program, 2) ? "zext" : "sext", taken,
                                  integers_like(indices, step * shape.width)));
        }
    }
}

/* Half of these are too large for a conversion with sign. A float holds each exactly. */
static void through_reals(Program *program, Shape shape)
{
    const Term rounded =
        apply(program, "and", unknown(program, shape), number(program, shape, -256));
    for (uint32_t width = 32; width <= 64; width *= 2) {
        const Shape reals = {REAL_LANE, width, shape.lanes};
        show(program,
             convert(program, "fptoui", convert(program, "uitofp", rounded, reals), shape));
    }
}

void step_idioms(Program *program, Shape shape)
{
    static const char *const shifts[] = {"shl", "lshr", "ashr"};
    if (shape.width < 8 || shape.width > 64 || shape.lanes * 64 > MOST_BITS)
        return;
    by_constants(program, shape);
    mixed_masks(program, shape);
    conditional_steps(program, shape);
    const Term amount = hidden(program, literal_below(program, lane_of(shape), shape.width));
    for (uint32_t i = 0; i < COUNT(shifts); i++)
        show(program,
             apply(program, shifts[i], unknown(program, shape), broadcast(program, amount, shape)));
    if (shape.width > 32)
        return;
    average_and_distance(program, shape);
    short_products(program, shape);
    strides(program, shape);
    if (shape.width == 32)
        through_reals(program, shape);
}
