/* The families `vectors` and `wide`: which steps their cases are made of. */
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

/* The next step of the list that takes such a shape. Steps take turns, so that all get one. */
static Step *next_step(const Entry *steps, uint32_t count, uint32_t *turn, Shape shape)
{
    const uint32_t kind = shape.lanes ? 1U << shape.kind : WIDE;
    while (!(steps[*turn % count].shapes & kind))
        ++*turn;
    return steps[(*turn)++ % count].write;
}

static void write_cases(Program *program, Shape (*any_shape)(Program *program), uint32_t count)
{
    enum { STEPS = 4 };
    uint32_t straight_turns[LANE_KINDS] = {0};
    uint32_t last_turn = 0;
    define_field(program);
    define_show(program);
    if (!program->is_host) {
        define_throw(program);
        program->case_attributes = "personality ptr @__CxxFrameHandler3 ";
    }
    for (uint32_t i = 0; i < count; i++) {
        Scope scope = {.block = "entry", .bundle = ""};
        program->scope = &scope;
        begin_case(program);
        const Shape shape = any_shape(program);
        uint32_t *turn = &straight_turns[shape.kind];
        for (uint32_t step = 0; step < STEPS; step++)
            next_step(straight_steps, COUNT(straight_steps), turn, shape)(program, shape);
        next_step(last_steps, COUNT(last_steps), &last_turn, shape)(program, shape);
        show(program, scope.terms[below(program, scope.count)]);
        end_case(program);
        program->scope = NULL;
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

void write_wide(Program *program)
{
    write_cases(program, any_wide_integer, 40);
}
