/* Writes IR on vectors and on integers of any width. Unlike program.h, nothing here knows what an
 * instruction computes. The program prints its values, and lli says what they should be:
 *
 *     show(program, term(program, shape, "add %s, %s", typed(program, left), right.name));
 *
 *     %v3 = add <2 x i8> %v1, <i8 5, i8 -1>
 *     store <2 x i8> %v3, ptr @shown
 *     call void @show(i32 3, i32 2)              ; prints "v3 0c7f", the lowest byte first
 *
 * So no output may depend on the target, or on a choice that LLVM leaves open: operands are first
 * brought into range, every NaN is replaced by one NaN, and pointers print as offsets. */
#ifndef EHC_TESTS_CODEGEN_GENERATOR_SHAPES_TERMS_H
#define EHC_TESTS_CODEGEN_GENERATOR_SHAPES_TERMS_H

#include "tests/codegen/generator/program.h"

/* No value has more than MOST_BITS. Pointers point into @field, which has FIELD_SIZE bytes. */
enum { MOST_BITS = 4096, FIELD_SIZE = 1 << 16 };

typedef enum { INTEGER_LANE, REAL_LANE, POINTER_LANE, LANE_KINDS } LaneKind;

typedef struct {
    LaneKind kind;
    uint32_t width; /* of a lane; 64 for a pointer, whatever the target */
    uint32_t lanes; /* 0 for a scalar */
} Shape;

typedef struct {
    Shape shape;
    const char *name; /* or the text of a constant */
} Term;

/* The values of the current case that may be used at this point. */
typedef struct Scope {
    Term terms[256];
    uint32_t count;
    const char *block;
    bool is_in_definition; /* see for_lli.c */
    uint32_t definition_names;
    const char *bundle; /* what a call here must end in */
} Scope;

static inline uint32_t lane_count(Shape shape)
{
    return shape.lanes ? shape.lanes : 1;
}

static inline uint32_t bit_count(Shape shape)
{
    return lane_count(shape) * shape.width;
}

static inline Shape lane_of(Shape shape)
{
    return (Shape){shape.kind, shape.width, 0};
}

static inline Shape with_lanes(Shape shape, uint32_t lanes)
{
    return (Shape){shape.kind, shape.width, lanes};
}

static inline Shape integers_like(Shape shape, uint32_t width)
{
    return (Shape){INTEGER_LANE, width, shape.lanes};
}

static inline Shape integer_shape(uint32_t width)
{
    return (Shape){INTEGER_LANE, width, 0};
}

/* constants.c */
const char *spelling(Program *program, Shape shape); /* <4 x i32> */
const char *suffix(Program *program, Shape shape);   /* v4i32 */
uint32_t any_length(Program *program, uint32_t width);
Shape any_vector(Program *program, LaneKind kind);
Shape any_wide_integer(Program *program);
Shape any_lanes_like(Program *program, Shape shape, LaneKind kind); /* as many, of another type */
const char *any_lane_literal(Program *program, Shape shape);
Term vector_literal(Program *program, Shape shape, const char *const *lanes);
Term any_literal(Program *program, Shape shape);
Term literal_below(Program *program, Shape shape, uint32_t limit);
Term splat(Program *program, Shape shape, const char *lane);
Term number(Program *program, Shape shape, int64_t value);
Term real_splat(Program *program, Shape shape, double real);
Term least_signed(Program *program, Shape shape);

/* terms.c */
const char *typed(Program *program, Term value); /* <4 x i32> %v1 */
const char *new_name(Program *program);
Term term(Program *program, Shape shape, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
Term apply(Program *program, const char *opcode, Term left, Term right);
Term test(Program *program, const char *comparison, Term left, Term right);
Term pick(Program *program, Term condition, Term if_true, Term if_false);
Term convert(Program *program, const char *opcode, Term value, Shape shape);
Term copy_of(Program *program, Term value);
Term lane_at(Program *program, Term vector, uint32_t lane);
Term with_lane(Program *program, Term vector, Term lane, Term index);
Term hidden(Program *program, Term literal); /* loaded, so that no compiler knows it */
Term unknown(Program *program, Shape shape);
Term anywhere(Program *program, Term literal);
Term operand(Program *program, Shape shape);
void show(Program *program, Term value);
Term keep(Program *program, Term value); /* shows it, and lets later steps use it */
void define_field(Program *program);
void define_show(Program *program);

/* for_lli.c. Each gives one instruction, or for lli what LLVM's reference defines it as. */
bool is_hard_for_lli(const Program *program, Shape shape); /* to load, store or pass */
Term bit_cast(Program *program, Term value, Shape shape);
Term integer_to_real(Program *program, bool is_signed, Term value, Shape reals);
Term saturate_by_hand(Program *program, bool is_signed, Term real, Shape shape);
Term funnel_by_hand(Program *program, bool is_left, Term high, Term low, Term amount);

/* A step writes a few instructions on values of one shape, and shows what they give. */
typedef void Step(Program *program, Shape shape);

/* arithmetic.c. An operation is a step that gives a value of the same shape. */
Term any_operation(Program *program, Term left);
Term within(Program *program, Term real, double limit); /* 0 where its magnitude is not below */
Step step_arithmetic, step_division, step_comparison, step_cast, step_bit_cast;
Step step_every_operation, step_every_comparison, step_every_cast, step_widening;

Step step_idioms; /* idioms.c */
Step step_bounds; /* bounds.c */

/* intrinsics.c */
Term call_on_pair(Program *program, const char *name, Term left, Term right);
Step step_integer_intrinsic, step_real_intrinsic, step_reduction;
Step step_every_intrinsic, step_every_reduction;

/* lanes.c */
Term shuffle(Program *program, Term left, Term right, Term mask);
Term broadcast(Program *program, Term lane, Shape shape); /* to every lane */
Step step_regular_shuffles;
Step step_element, step_unused_poison, step_shuffle, step_addresses, step_memory, step_struct;

/* control.c */
Step step_loop, step_switch, step_exceptions;
void define_throw(Program *program);

#endif
