/* Moving lanes about, and moving whole values through memory and through structs. */
#include "tests/codegen/generator/shapes/terms.h"

static Term any_index(Program *program, uint32_t limit)
{
    static const uint32_t widths[] = {8, 16, 32, 32, 64, 64};
    const Term index = literal_below(program, integer_shape(ANY(program, widths)), limit);
    return below(program, 2) ? index : hidden(program, index);
}

static Term insert_at(Program *program, Term vector, uint32_t lane)
{
    const Term index = {integer_shape(32), text(program, "%u", lane)};
    return with_lane(program, vector, operand(program, lane_of(vector.shape)), index);
}

void step_element(Program *program, Shape shape)
{
    const Term vector = operand(program, shape);
    const Term from = any_index(program, shape.lanes);
    keep(program, term(program, lane_of(shape), "extractelement %s, %s", typed(program, vector),
                       typed(program, from)));
    const Term to = any_index(program, shape.lanes);
    keep(program, with_lane(program, vector, operand(program, lane_of(shape)), to));
    if (shape.lanes > 8)
        return;
    Term built = {shape, "poison"};
    for (uint32_t i = 0; i < shape.lanes; i++)
        built = insert_at(program, built, i);
    keep(program, built);
}

/* An index or a shift that is out of range gives poison, which does no harm unless it is used. */
void step_unused_poison(Program *program, Shape shape)
{
    const Term value = operand(program, shape);
    const Term far = hidden(program, any_literal(program, shape.lanes ? integer_shape(64) : shape));
    Term poison;
    if (shape.lanes) {
        const Term lane = term(program, lane_of(shape), "extractelement %s, %s",
                               typed(program, value), typed(program, far));
        poison = with_lane(program, value, lane, far);
    } else {
        poison = apply(program, "shl",
                       apply(program, below(program, 2) ? "lshr" : "ashr", value, far), far);
    }
    keep(program, pick(program, hidden(program, (Term){integer_shape(1), "false"}), poison, value));
}

Term shuffle(Program *program, Term left, Term right, Term mask)
{
    return term(program, with_lanes(left.shape, mask.shape.lanes), "shufflevector %s, %s, %s",
                typed(program, left), typed(program, right), typed(program, mask));
}

/* One lane of the mask may be poison. That lane of the result is then filled in. */
static Term any_shuffle(Program *program, Term left, Term right, uint32_t choices)
{
    const Shape masks = {INTEGER_LANE, 32, any_length(program, left.shape.width)};
    const char *lanes[MOST_BITS];
    for (uint32_t i = 0; i < masks.lanes; i++)
        lanes[i] = text(program, "%u", below(program, choices));
    const uint32_t hole = below(program, 3 * masks.lanes);
    lanes[hole] = "poison";
    const Term result = shuffle(program, left, right, vector_literal(program, masks, lanes));
    return hole < masks.lanes ? insert_at(program, result, hole) : result;
}

Term broadcast(Program *program, Term lane, Shape shape)
{
    const Term nothing = {shape, "poison"};
    const Term first = with_lane(program, nothing, lane, (Term){integer_shape(32), "0"});
    return shuffle(program, first, nothing, (Term){integers_like(shape, 32), "zeroinitializer"});
}

void step_shuffle(Program *program, Shape shape)
{
    const Term nothing = {shape, "poison"};
    const Term left = operand(program, shape);
    keep(program, any_shuffle(program, left, operand(program, shape), 2 * shape.lanes));
    keep(program, any_shuffle(program, left, nothing, shape.lanes));
    keep(program, broadcast(program, operand(program, lane_of(shape)), shape));
}

/* The shuffles that machines have instructions for, and that random masks hardly ever are. */
typedef enum {
    IN_A_ROW, /* a part of one operand, a rotation, or both operands joined */
    REVERSED,
    INTERLEAVED,
    EVERY_SECOND,
    BLENDED,
    ONE_LANE,
    NEIGHBOURS_SWAPPED,
    WITHIN_FOURS,
    PATTERNS
} Pattern;

/* The source of lane i, from two operands of `count` lanes each. */
static uint32_t source_lane(Program *program, Pattern pattern, uint32_t start, uint32_t i,
                            uint32_t count)
{
    switch (pattern) {
    case IN_A_ROW:
        return start + i;
    case REVERSED:
        return 3 * count - 1 - i;
    case INTERLEAVED:
        return start + i / 2 + i % 2 * count;
    case EVERY_SECOND:
        return start % 2 + 2 * i;
    case BLENDED:
        return i + below(program, 2) * count;
    case ONE_LANE:
        return start;
    case NEIGHBOURS_SWAPPED:
        return i ^ 1;
    default:
        return (i & ~3U) + below(program, 4);
    }
}

static void shuffle_by(Program *program, Pattern pattern, Shape shape, uint32_t length)
{
    const uint32_t starts[] = {0, shape.lanes / 2, below(program, shape.lanes)};
    const uint32_t start = ANY(program, starts);
    const char *lanes[MOST_BITS];
    for (uint32_t i = 0; i < length; i++)
        lanes[i] = text(program, "%u",
                        source_lane(program, pattern, start, i, shape.lanes) % (2 * shape.lanes));
    const Term mask = vector_literal(program, (Shape){INTEGER_LANE, 32, length}, lanes);
    const Term left = hidden(program, any_literal(program, shape));
    const Term right =
        below(program, 4) ? operand(program, shape) : (Term){shape, "zeroinitializer"};
    keep(program, shuffle(program, left, right, mask));
}

void step_regular_shuffles(Program *program, Shape shape)
{
    for (Pattern pattern = IN_A_ROW; pattern < PATTERNS; pattern++) {
        shuffle_by(program, pattern, shape, shape.lanes);
        shuffle_by(program, pattern, shape,
                   below(program, 2) ? 2 * shape.lanes : (shape.lanes + 1) / 2);
    }
}

static Term any_offsets(Program *program, Shape shape)
{
    static const uint32_t widths[] = {8, 16, 32, 64};
    const Term small = operand(program, integers_like(shape, 5));
    return convert(program, "sext", small, integers_like(shape, ANY(program, widths)));
}

/* The base or any index may be a vector, and a scalar then stands for each lane. */
void step_addresses(Program *program, Shape shape)
{
    const uint32_t vectors = 1 + below(program, 7);
    const Term base = operand(program, vectors & 1 ? shape : lane_of(shape));
    const Term outer = any_offsets(program, vectors & 2 ? shape : lane_of(shape));
    const Term inner = any_offsets(program, vectors & 4 ? shape : lane_of(shape));
    const Term field =
        splat(program, integers_like(below(program, 2) ? shape : lane_of(shape), 32), "1");
    const Term addresses =
        keep(program, term(program, shape, "getelementptr {i8, [3 x <3 x i16>]}, %s, %s, %s, %s",
                           typed(program, base), typed(program, outer), typed(program, field),
                           typed(program, inner)));
    const Shape words = integers_like(shape, program->is_x86 ? 32 : 64);
    const char *types = text(program, "%s @llvm.ptrmask.%s.%s", spelling(program, shape),
                             suffix(program, shape), suffix(program, words));
    put_at_end_once(program, text(program, "declare %s(%s, %s)\n", types, spelling(program, shape),
                                  spelling(program, words)));
    keep(program, term(program, shape, "call %s(%s, %s)", types, typed(program, addresses),
                       typed(program, splat(program, words, "-16"))));
}

/* A store writes the bytes that hold the value's bits, lane 0 lowest, and no others. */
static void store_among_bytes(Program *program, Term value)
{
    const Term bits = bit_cast(program, value, integer_shape(bit_count(value.shape)));
    const Shape around = integer_shape(bit_count(value.shape) + 16);
    emit(program, "  store %s, ptr @field, align 1\n",
         typed(program, splat(program, around, "-2")));
    emit(program, "  store %s, ptr getelementptr (i8, ptr @field, i32 1), align 1\n",
         typed(program, is_hard_for_lli(program, value.shape) ? bits : value));
    show(program, term(program, around, "load volatile %s, ptr @field", spelling(program, around)));
}

void step_memory(Program *program, Shape shape)
{
    const char *type = spelling(program, shape);
    const char *manner = below(program, 2) ? "volatile " : "";
    const char *local = new_name(program);
    Term value = operand(program, shape);
    if (is_hard_for_lli(program, shape)) {
        value = copy_of(program, value);
    } else {
        emit(program, "  %s = alloca %s\n  store %s%s, ptr %s\n", local, type, manner,
             typed(program, value), local);
        value = term(program, shape, "load %s%s, ptr %s", manner, type, local);
    }
    value = keep(program, value);
    if (shape.kind != POINTER_LANE && bit_count(shape) % 8 == 0)
        store_among_bytes(program, value);
}

/* { A, [2 x B], A }, as a value, as a constant and in memory. */
void step_struct(Program *program, Shape shape)
{
    const Shape other = any_vector(program, (LaneKind)below(program, LANE_KINDS));
    const Shape shapes[] = {shape, other, other, shape};
    static const char *const paths[] = {"0", "1, 0", "1, 1", "2"};
    const char *parts[COUNT(paths)];
    for (uint32_t i = 0; i < COUNT(paths); i++)
        parts[i] = typed(program, any_literal(program, shapes[i]));
    const char *array = text(program, "[2 x %s]", spelling(program, other));
    const char *outer = spelling(program, shape);
    const char *type = text(program, "{%s, %s, %s}", outer, array, outer);
    Term whole = {shape, text(program, "{%s, %s [%s, %s], %s}", parts[0], array, parts[1], parts[2],
                              parts[3])};
    const char *global = text(program, "@g%u", program->names++);
    const bool avoids_memory = is_hard_for_lli(program, shape) || is_hard_for_lli(program, other);
    put_at_end(program, text(program, "%s = global %s %s\n", global, type, whole.name));
    if (below(program, 2))
        whole = avoids_memory ? term(program, shape, "freeze %s %s", type, whole.name)
                              : term(program, shape, "load %s, ptr %s", type, global);
    const uint32_t changed = below(program, COUNT(paths));
    const Term part = operand(program, shapes[changed]);
    whole = term(program, shape, "insertvalue %s %s, %s, %s", type, whole.name,
                 typed(program, part), paths[changed]);
    for (uint32_t i = 0; i < COUNT(paths); i++)
        keep(program,
             term(program, shapes[i], "extractvalue %s %s, %s", type, whole.name, paths[i]));
    if (avoids_memory) {
        keep(program, term(program, shape, "extractvalue %s %s, 2", type, whole.name));
        return;
    }
    emit(program, "  store %s %s, ptr %s\n", type, whole.name, global);
    keep(program, term(program, shape, "load %s, ptr getelementptr (%s, ptr %s, i32 0, i32 2)",
                       outer, type, global));
}
