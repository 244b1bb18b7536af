/* The families `vectors`, `registers` and `wide`: which steps their cases are made of. */
#include "tests/codegen/generator/shapes/terms.h"

/* A set of kinds of shape. */
enum {
    INTEGERS = 1 << INTEGER_LANE,
    REALS = 1 << REAL_LANE,
    POINTERS = 1 << POINTER_LANE,
    WIDE = 1 << LANE_KINDS, /* a scalar */
    VECTORS = INTEGERS | REALS | POINTERS
};

typedef struct {
    Step *write;
    uint32_t shapes;
} Entry;

/* A step that is listed twice is taken twice as often. */
static const Entry straight_steps[] = {
    {step_arithmetic, VECTORS | WIDE},
    {step_integer_intrinsic, INTEGERS | WIDE},
    {step_real_intrinsic, REALS},
    {step_division, INTEGERS | WIDE},
    {step_comparison, VECTORS | WIDE},
    {step_cast, INTEGERS | REALS | WIDE},
    {step_bit_cast, INTEGERS | REALS | WIDE},
    {step_real_intrinsic, REALS},
    {step_reduction, INTEGERS | REALS},
    {step_arithmetic, INTEGERS | REALS | WIDE},
    {step_integer_intrinsic, INTEGERS | WIDE},
    {step_element, VECTORS},
    {step_shuffle, VECTORS},
    {step_real_intrinsic, REALS},
    {step_addresses, POINTERS},
    {step_unused_poison, VECTORS | WIDE},
    {step_memory, VECTORS | WIDE},
    {step_struct, VECTORS | WIDE},
};

static const Entry last_steps[] = {
    {step_exceptions, VECTORS | WIDE},
    {step_loop, VECTORS | WIDE},
    {step_switch, WIDE},
};

/* For vectors that fill registers, where a compiler has other code for each operation and type. */
static const Entry register_steps[] = {
    {step_every_operation, INTEGERS | REALS},
    {step_every_comparison, INTEGERS | REALS},
    {step_every_cast, INTEGERS | REALS},
    {step_every_intrinsic, INTEGERS | REALS},
    {step_every_reduction, INTEGERS | REALS},
    {step_widening, INTEGERS},
    {step_idioms, INTEGERS},
    {step_bounds, INTEGERS},
    {step_regular_shuffles, INTEGERS | REALS},
    {step_shuffle, INTEGERS | REALS},
    {step_element, INTEGERS | REALS},
    {step_bit_cast, INTEGERS | REALS},
    {step_memory, INTEGERS | REALS},
    {step_struct, INTEGERS | REALS},
    {step_loop, INTEGERS | REALS},
    {step_exceptions, INTEGERS | REALS},
};

/* The next step of the list that takes such a shape. Steps take turns, so that all get one. */
static Step *next_step(const Entry *steps, uint32_t count, uint32_t *turn, Shape shape)
{
    const uint32_t kind = shape.lanes ? 1U << shape.kind : WIDE;
    while (!(steps[*turn % count].shapes & kind))
        ++*turn;
    return steps[(*turn)++ % count].write;
}

static void begin_family(Program *program)
{
    define_field(program);
    define_show(program);
    if (!program->is_host) {
        define_throw(program);
        program->case_attributes = "personality ptr @__CxxFrameHandler3 ";
    }
}

static void open_case(Program *program, Scope *scope)
{
    *scope = (Scope){.block = "entry", .bundle = ""};
    program->scope = scope;
    begin_case(program);
}

/* One of its values is shown again, and so has lived through all that came after it. */
static void close_case(Program *program)
{
    show(program, program->scope->terms[below(program, program->scope->count)]);
    end_case(program);
    program->scope = NULL;
}

static void write_cases(Program *program, Shape (*any_shape)(Program *program), uint32_t count)
{
    enum { STEPS = 4 };
    uint32_t straight_turns[LANE_KINDS] = {0};
    uint32_t last_turn = 0;
    begin_family(program);
    for (uint32_t i = 0; i < count; i++) {
        Scope scope;
        open_case(program, &scope);
        const Shape shape = any_shape(program);
        uint32_t *turn = &straight_turns[shape.kind];
        for (uint32_t step = 0; step < STEPS; step++)
            next_step(straight_steps, COUNT(straight_steps), turn, shape)(program, shape);
        next_step(last_steps, COUNT(last_steps), &last_turn, shape)(program, shape);
        close_case(program);
    }
}

static Shape any_vector_shape(Program *program)
{
    static const LaneKind kinds[] = {INTEGER_LANE, INTEGER_LANE, INTEGER_LANE, INTEGER_LANE,
                                     REAL_LANE,    REAL_LANE,    REAL_LANE,    POINTER_LANE};
    return any_vector(program, kinds[program->cases % COUNT(kinds)]);
}

void write_vectors(Program *program)
{
    write_cases(program, any_vector_shape, 144);
}

static void write_every_step(Program *program, Shape shape)
{
    Scope scope;
    open_case(program, &scope);
    for (uint32_t i = 0; i < COUNT(register_steps); i++)
        if (register_steps[i].shapes & 1U << shape.kind)
            register_steps[i].write(program, shape);
    close_case(program);
}

/* Each type of lane in 64, 128, 256 and 512 bits, and in one size that is no power of two. */
void write_registers(Program *program)
{
    static const Shape lanes[] = {{INTEGER_LANE, 8, 0},  {INTEGER_LANE, 16, 0},
                                  {INTEGER_LANE, 32, 0}, {INTEGER_LANE, 64, 0},
                                  {REAL_LANE, 32, 0},    {REAL_LANE, 64, 0}};
    static const uint32_t odd_lengths[] = {3, 5, 6, 12};
    begin_family(program);
    for (uint32_t i = 0; i < COUNT(lanes); i++) {
        for (uint32_t bits = 64; bits <= 512; bits *= 2)
            write_every_step(program, with_lanes(lanes[i], bits / lanes[i].width));
        write_every_step(program, with_lanes(lanes[i], ANY(program, odd_lengths)));
    }
}

void write_wide(Program *program)
{
    write_cases(program, any_wide_integer, 40);
}
