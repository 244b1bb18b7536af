/* Sums, products and clamps whose range a compiler can work out, and what it may then do more
 * cheaply. The constants lie on and beside the edges of bytes and words. */
#include "tests/codegen/generator/shapes/terms.h"

enum { DEEPEST = 4, ROUNDS = 24 };

static Term edge(Program *program, Shape shape)
{
    static const int64_t edges[] = {0, 1, 127, 255, -128, 32767, 65535, -32768};
    const int64_t beside = below(program, 4) ? 0 : (int64_t)below(program, 3) - 1;
    const uint64_t bits = (uint64_t)(ANY(program, edges) + beside);
    return number(program, shape, shape.width == 16 ? (int16_t)bits : (int64_t)bits);
}

/* Pairs of lanes, of which the upper is zero in all or nearly all. */
static Term joined_halves(Program *program, Shape shape)
{
    const Shape halves = {INTEGER_LANE, shape.width / 2, 2 * shape.lanes};
    const char *mask[MOST_BITS];
    const char *indices[MOST_BITS];
    for (uint32_t i = 0; i < halves.lanes; i++) {
        const bool is_cleared = i % 2 == 1 && below(program, 4 * shape.lanes) > 0;
        mask[i] = i % 2 ? "-1" : "0";
        indices[i] = text(program, "%u", 2 * below(program, halves.lanes) + !is_cleared);
    }
    const Term masked =
        apply(program, "and", unknown(program, halves), vector_literal(program, halves, mask));
    const Term moved = shuffle(program, masked, (Term){halves, "zeroinitializer"},
                               vector_literal(program, integers_like(halves, 32), indices));
    return bit_cast(program, moved, shape);
}

static Term any_leaf(Program *program, Shape shape)
{
    if (shape.lanes && below(program, 6) == 0)
        return joined_halves(program, shape);
    const uint32_t width = 8U << below(program, 3);
    if (width >= shape.width)
        return unknown(program, shape);
    return convert(program, below(program, 2) ? "zext" : "sext",
                   unknown(program, integers_like(shape, width)), shape);
}

static Term any_tree(Program *program, Shape shape, uint32_t depth)
{
    static const char *const pairs[] = {"add", "sub", "mul", "and", "or", "xor"};
    static const char *const shifts[] = {"shl", "lshr", "ashr", "lshr", "ashr"};
    static const char *const extremes[] = {"smin", "smax", "umin", "umax"};
    if (depth == 0)
        return any_leaf(program, shape);
    const Term left = any_tree(program, shape, depth - 1);
    const uint32_t kind = below(program, 10);
    if (kind < 2)
        return apply(program, ANY(program, shifts), left,
                     number(program, shape, below(program, 2) ? below(program, shape.width) : 8));
    if (kind == 2)
        return apply(program, "udiv", left, number(program, shape, 254 + below(program, 4)));
    if (kind == 3 && shape.lanes)
        return broadcast(program, any_tree(program, lane_of(shape), depth - 1), shape);
    const Term right =
        below(program, 2) ? edge(program, shape) : any_tree(program, shape, below(program, depth));
    if (kind == 4)
        return pick(program, test(program, "icmp slt", left, unknown(program, shape)), left, right);
    return kind < 7 ? call_on_pair(program, ANY(program, extremes), left, right)
                    : apply(program, ANY(program, pairs), left, right);
}

static Term clamped(Program *program, Shape shape)
{
    static const int64_t ranges[][2] = {{0, 255}, {-128, 127}, {-32768, 32767}, {0, 254}, {1, 255}};
    const int64_t *range = ANY(program, ranges);
    const Term raised = call_on_pair(program, "smax", any_tree(program, shape, 1),
                                     number(program, shape, range[0]));
    return call_on_pair(program, below(program, 2) ? "smin" : "umin", raised,
                        number(program, shape, range[1]));
}

static void high_words(Program *program, Term left, Term right)
{
    const Term product = apply(program, "mul", left, right);
    const Term high = apply(program, below(program, 2) ? "lshr" : "ashr", product,
                            number(program, left.shape, below(program, 8) ? 16 : 15));
    show(program, product);
    show(program, convert(program, "trunc", high, integers_like(left.shape, 16)));
}

void step_bounds(Program *program, Shape shape)
{
    if (shape.width < 16 || shape.width > 64 || shape.lanes * 64 > MOST_BITS)
        return;
    for (uint32_t i = 0; i < ROUNDS; i++) {
        const Term value = i % 6 == 0 ? clamped(program, shape)
                                      : any_tree(program, shape, 1 + below(program, DEEPEST));
        for (uint32_t width = 8; width < shape.width; width *= 2)
            show(program, convert(program, "trunc", value, integers_like(shape, width)));
        const Term other =
            below(program, 4) ? any_tree(program, shape, below(program, 2)) : edge(program, shape);
        show(program, apply(program, "mul", value, other));
        if (shape.width > 16)
            high_words(program, i % 2 ? value : any_leaf(program, shape), other);
        if (shape.width == 32)
            show(program, convert(program, "uitofp", value, (Shape){REAL_LANE, 32, shape.lanes}));
    }
}
