/* Shapes worth trying, and constants of them. */
#include <assert.h>
#include <math.h>

#include "tests/codegen/generator/shapes/terms.h"

enum { WORDS = MOST_BITS / 32, MOST_LANES = 70 };

const char *spelling(Program *program, Shape shape)
{
    if (shape.lanes)
        return text(program, "<%u x %s>", shape.lanes, spelling(program, lane_of(shape)));
    if (shape.kind == INTEGER_LANE)
        return text(program, "i%u", shape.width);
    return shape.kind == POINTER_LANE ? "ptr" : shape.width == 32 ? "float" : "double";
}

const char *suffix(Program *program, Shape shape)
{
    if (shape.lanes)
        return text(program, "v%u%s", shape.lanes, suffix(program, lane_of(shape)));
    if (shape.kind == POINTER_LANE)
        return "p0";
    return text(program, "%c%u", shape.kind == REAL_LANE ? 'f' : 'i', shape.width);
}

uint32_t any_length(Program *program, uint32_t width)
{
    static const uint32_t lengths[] = {1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 7, 8, 8, 9, 16, 16, 32, 64};
    const uint32_t length =
        below(program, 20) ? ANY(program, lengths) : 1 + below(program, MOST_LANES);
    const uint32_t most = width > 64 ? MOST_BITS / 4 / width : MOST_BITS / width;
    return length <= most || length == 1 ? length : 1 + below(program, most ? most : 1);
}

static uint32_t any_lane_width(Program *program, LaneKind kind)
{
    static const uint32_t usual[] = {1, 1, 8, 8, 16, 32, 32, 64, 64, 128};
    static const uint32_t odd[] = {2, 3, 4, 7, 9, 24, 31, 33, 48, 63, 65, 96, 127, 129, 200, 256};
    if (kind == INTEGER_LANE)
        return below(program, 3) ? ANY(program, usual) : ANY(program, odd);
    return kind == REAL_LANE && below(program, 2) ? 32 : 64;
}

Shape any_vector(Program *program, LaneKind kind)
{
    const uint32_t width = any_lane_width(program, kind);
    return (Shape){kind, width, any_length(program, width)};
}

Shape any_wide_integer(Program *program)
{
    static const uint32_t widths[] = {129, 130, 136, 160, 191, 192, 193, 255,
                                      256, 256, 256, 257, 320, 384, 512};
    if (below(program, 4))
        return integer_shape(ANY(program, widths));
    return integer_shape(129 + below(program, below(program, 6) ? 500 : 3000));
}

Shape any_lanes_like(Program *program, Shape shape, LaneKind kind)
{
    if (!shape.lanes && kind == INTEGER_LANE && below(program, 2))
        return any_wide_integer(program);
    Shape other = {kind, any_lane_width(program, kind), shape.lanes};
    while (kind == INTEGER_LANE && bit_count(other) > MOST_BITS)
        other.width /= 2;
    return other;
}

/* An integer, the lowest word first. */
typedef struct {
    uint32_t words[WORDS];
} Number;

static void keep_low_bits(Number *number, uint32_t count)
{
    for (uint32_t bit = count; bit < MOST_BITS; bit = (bit | 31) + 1)
        number->words[bit / 32] &= (1U << bit % 32) - 1;
}

static uint32_t divide_by_ten(Number *number, uint32_t word_count)
{
    uint64_t rest = 0;
    for (uint32_t i = word_count; i-- > 0;) {
        rest = rest << 32 | number->words[i];
        number->words[i] = (uint32_t)(rest / 10);
        rest %= 10;
    }
    return (uint32_t)rest;
}

static const char *decimal_literal(Program *program, Number magnitude, const char *sign)
{
    char digits[MOST_BITS / 3] = {0};
    char *first = digits + sizeof digits - 1;
    uint32_t word_count = WORDS;
    do {
        *--first = (char)('0' + divide_by_ten(&magnitude, word_count));
        while (word_count > 0 && magnitude.words[word_count - 1] == 0)
            word_count--;
    } while (word_count > 0);
    return text(program, "%s%s", sign, first);
}

static const char *hexadecimal_literal(Program *program, const Number *number, uint32_t width)
{
    assert(width > 0 && width <= MOST_BITS);
    const char *digits = text(program, "u0x%X", number->words[(width - 1) / 32]);
    for (uint32_t i = (width - 1) / 32; i-- > 0;)
        digits = text(program, "%s%08X", digits, number->words[i]);
    return digits;
}

static Number power_of_two(uint32_t exponent)
{
    assert(exponent < MOST_BITS);
    Number number = {{0}};
    number.words[exponent / 32] = 1U << exponent % 32;
    return number;
}

/* Runs of zeros and of ones make carries and borrows go far, and put roundings on their edge. */
static Number any_number(Program *program, uint32_t width)
{
    static const uint32_t edges[] = {0, 0, 0, UINT32_MAX, UINT32_MAX, 1, 1U << 31, INT32_MAX};
    if (below(program, 8) == 0)
        return power_of_two(below(program, 2) ? width - 1 : below(program, width));
    Number number = {{0}};
    const uint32_t style = below(program, 6);
    for (uint32_t i = 0; i * 32 < width; i++)
        number.words[i] = style == 0                  ? UINT32_MAX
                          : below(program, 3) < style ? (uint32_t)random_bits(&program->random)
                                                      : ANY(program, edges);
    const uint32_t lengths[] = {width, width, width - 1, below(program, width), width < 3 ? 0 : 2};
    keep_low_bits(&number, ANY(program, lengths));
    return number;
}

static const char *any_integer_literal(Program *program, uint32_t width)
{
    if (width == 1)
        return below(program, 2) ? "true" : "false";
    Number number = any_number(program, width);
    if (below(program, 8) == 0)
        return hexadecimal_literal(program, &number, width);
    if (below(program, 3))
        return decimal_literal(program, number, "");
    keep_low_bits(&number, width - 1);
    return decimal_literal(program, number, "-");
}

static const char *real_literal(Program *program, Shape shape, double real)
{
    const Value value = real_constant(shape.width == 32 ? FLOAT : DOUBLE, real);
    return text(program, "%s", value.name.text);
}

static const char *any_real_literal(Program *program, Shape shape)
{
    double real = real_value(any_constant(program, shape.width == 32 ? FLOAT : DOUBLE));
    if (below(program, 4) == 0)
        real = ((double)below(program, 81) - 40) / 4;
    else if (below(program, 4) == 0)
        real = ldexp(real, (int)below(program, shape.width == 32 ? 128 : 1024));
    return real_literal(program, shape, isnan(real) ? (double)NAN : real);
}

const char *any_lane_literal(Program *program, Shape shape)
{
    if (shape.kind == INTEGER_LANE)
        return any_integer_literal(program, shape.width);
    if (shape.kind == REAL_LANE)
        return any_real_literal(program, shape);
    const uint32_t offset = FIELD_SIZE / 2 + below(program, 6) * 7;
    return text(program, "getelementptr (i8, ptr @field, i32 %u)", offset);
}

Term vector_literal(Program *program, Shape shape, const char *const *lanes)
{
    if (!shape.lanes)
        return (Term){shape, lanes[0]};
    const char *lane_type = spelling(program, lane_of(shape));
    const char *list = "";
    for (uint32_t i = 0; i < shape.lanes; i++)
        list = text(program, "%s%s%s %s", list, i ? ", " : "", lane_type, lanes[i]);
    return (Term){shape, text(program, "<%s>", list)};
}

Term splat(Program *program, Shape shape, const char *lane)
{
    if (!shape.lanes)
        return (Term){shape, lane};
    return (Term){shape, text(program, "splat (%s %s)", spelling(program, lane_of(shape)), lane)};
}

Term number(Program *program, Shape shape, int64_t value)
{
    return splat(program, shape, text(program, "%lld", (long long)value));
}

Term real_splat(Program *program, Shape shape, double real)
{
    return splat(program, shape, real_literal(program, shape, real));
}

Term least_signed(Program *program, Shape shape)
{
    return splat(program, shape, decimal_literal(program, power_of_two(shape.width - 1), "-"));
}

Term any_literal(Program *program, Shape shape)
{
    if (shape.kind != POINTER_LANE && below(program, 24) == 0)
        return (Term){shape, "zeroinitializer"};
    if (below(program, 8) == 0)
        return splat(program, shape, any_lane_literal(program, shape));
    const char *lanes[MOST_BITS] = {0};
    for (uint32_t i = 0; i < lane_count(shape); i++)
        lanes[i] = any_lane_literal(program, shape);
    return vector_literal(program, shape, lanes);
}

static const char *any_number_below(Program *program, uint32_t limit)
{
    const uint32_t number = below(program, limit);
    const uint32_t choices[] = {number, number, number, number & ~31U, number & ~63U, limit - 1};
    return text(program, "%u", ANY(program, choices));
}

Term literal_below(Program *program, Shape shape, uint32_t limit)
{
    if (shape.width < 32 && limit > 1U << shape.width)
        limit = 1U << shape.width;
    if (below(program, 3) == 0)
        return splat(program, shape, any_number_below(program, limit));
    const char *lanes[MOST_BITS] = {0};
    for (uint32_t i = 0; i < lane_count(shape); i++)
        lanes[i] = any_number_below(program, limit);
    return vector_literal(program, shape, lanes);
}
