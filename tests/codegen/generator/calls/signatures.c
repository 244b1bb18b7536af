/* Choosing a convention, and the types of a call's arguments and result. */
#include "tests/codegen/generator/calls/call.h"

typedef Shape ShapeSource(Program *program);

static Shape any_real(Program *program)
{
    return (Shape){REAL_LANE, below(program, 2) ? 32 : 64, 0};
}

static Shape any_word(Program *program)
{
    static const uint32_t widths[] = {8, 16, 32, 32, 64};
    return below(program, 6) ? integer_shape(ANY(program, widths)) : (Shape){POINTER_LANE, 64, 0};
}

static Shape any_c_scalar(Program *program)
{
    return below(program, 3) ? any_word(program) : any_real(program);
}

/* One that fills a register. */
static Shape any_full_vector(Program *program)
{
    const uint32_t width = any_real(program).width;
    return (Shape){below(program, 2) ? REAL_LANE : INTEGER_LANE, width, 128 / width};
}

static Shape any_c_shape(Program *program)
{
    return below(program, 4) ? any_c_scalar(program) : any_full_vector(program);
}

static Shape any_promoted_shape(Program *program)
{
    static const Shape scalars[] = {
        {INTEGER_LANE, 32, 0}, {INTEGER_LANE, 64, 0}, {REAL_LANE, 64, 0}};
    return below(program, 4) ? ANY(program, scalars) : any_full_vector(program);
}

static Shape any_scalar(Program *program)
{
    static const uint32_t widths[] = {1, 7, 24, 33, 65, 96, 127, 128, 128, 128, 129, 192, 256, 520};
    return below(program, 3) ? any_c_scalar(program) : integer_shape(ANY(program, widths));
}

static Shape any_shape(Program *program)
{
    static const LaneKind kinds[] = {INTEGER_LANE, INTEGER_LANE, INTEGER_LANE, INTEGER_LANE,
                                     REAL_LANE,    REAL_LANE,    POINTER_LANE};
    if (below(program, 3))
        return any_scalar(program);
    Shape shape = any_vector(program, ANY(program, kinds));
    const uint32_t most = below(program, 8) ? 16 : MOST_FIELD_LANES; /* to keep the test short */
    while (shape.lanes > most || (shape.lanes > 1 && bit_count(shape) > 1024))
        shape.lanes /= 2;
    return shape;
}

static Item any_item(Program *program, Passing passing, ShapeSource *source)
{
    Shape shapes[MOST_FIELDS];
    const uint32_t count = passing == DIRECT ? 1 : 1 + below(program, MOST_FIELDS);
    for (uint32_t i = 0; i < count; i++)
        shapes[i] = source(program);
    return new_item(program, passing, shapes, count);
}

/* Results of several floats are where conventions differ most. */
static Item any_result(Program *program, ShapeSource *source)
{
    if (below(program, 2))
        return any_item(program, DIRECT, source);
    return any_item(program, AGGREGATE, below(program, 3) ? source : any_real);
}

static Item any_parameter(Program *program, const Call *call, ShapeSource *source)
{
    const uint32_t choice = below(program, 12);
    const Passing passing = choice == 0 ? BY_VALUE : choice == 1 ? AGGREGATE : DIRECT;
    Item item = any_item(program, passing, source);
    const bool is_usual = call->convention == FASTCALL || call->convention == VECTORCALL;
    item.in_register =
        program->is_x86 && passing == DIRECT && below(program, is_usual ? 2 : 5) == 0;
    return item;
}

static bool takes_vector_register(const Item *item)
{
    return item->fields[0].shape.kind == REAL_LANE || item->fields[0].shape.lanes > 0;
}

static Item homogeneous_struct(Program *program, uint32_t count)
{
    const Shape member = below(program, 2) ? any_real(program) : any_full_vector(program);
    Item item = new_item(program, AGGREGATE, (Shape[]){member, member, member, member}, count);
    item.in_register = true;
    return item;
}

/* What clang makes of __vectorcall: structs of up to four floats or vectors take the six vector
 * registers that plain ones leave, and are passed in some other way if there are too few. */
static void choose_as_for_vectorcall(Program *program, Call *call)
{
    uint32_t free = 6;
    uint32_t words = program->is_x86 ? 2 : 0;
    for (uint32_t i = 0; i < call->count; i++) {
        Item *item = &call->parameters[i];
        *item = any_item(program, DIRECT, any_c_shape);
        free -= free > 0 && takes_vector_register(item) && (program->is_x86 || i < 6);
        item->in_register =
            words > 0 && !takes_vector_register(item) && item->fields[0].shape.width <= 32;
        words -= item->in_register;
    }
    for (uint32_t i = 0; i < call->count; i++) {
        const uint32_t count = 1 + below(program, 4);
        if (count <= free && !takes_vector_register(&call->parameters[i]) &&
            below(program, 3) == 0) {
            call->parameters[i] = homogeneous_struct(program, count);
            free -= count;
        }
    }
    call->result = below(program, 2) ? homogeneous_struct(program, 1 + below(program, 4))
                                     : any_item(program, DIRECT, any_c_shape);
    call->result.in_register = false;
}

static void choose_freely(Program *program, Call *call, ShapeSource *source)
{
    for (uint32_t i = 0; i < call->count; i++)
        call->parameters[i] = i < call->named_count ? any_parameter(program, call, source)
                                                    : any_item(program, DIRECT, any_promoted_shape);
    if (call->convention == THISCALL)
        call->parameters[0] = new_item(program, DIRECT, &(Shape){POINTER_LANE, 64, 0}, 1);
    call->result = any_result(program, source);
    call->result.in_register =
        program->is_x86 && call->result.passing == DIRECT && !call->result.fields[0].shape.lanes &&
        call->result.fields[0].shape.kind == REAL_LANE && below(program, 3) == 0;
}

static Call empty_call(Program *program, Convention convention)
{
    const uint32_t count = 1 + below(program, MOST_PARAMETERS);
    return (Call){convention, .count = count, .named_count = count, .prototype_count = count};
}

Call any_call(Program *program, bool is_shared)
{
    static const Convention favourites[] = {CDECL, CDECL, VECTORCALL};
    const uint32_t choices = program->is_x86 ? CONVENTIONS : STDCALL;
    Call call = empty_call(program, below(program, 3) ? (Convention)below(program, choices)
                                                      : ANY(program, favourites));
    call.lacks_sse = program->is_x86 && call.convention != VECTORCALL && below(program, 5) == 0;
    call.is_variadic = call.convention == CDECL && below(program, 2);
    if (call.is_variadic) {
        call.named_count = 1 + below(program, call.count);
        call.prototype_count = below(program, 2) ? call.named_count : 1;
    }
    if (call.convention == VECTORCALL && below(program, 2))
        choose_as_for_vectorcall(program, &call);
    else
        choose_freely(program, &call, below(program, 3) ? any_shape : any_c_shape);
    /* llc's caller forgets to fill a vector that it passes by reference, unless a later argument
     * goes on the stack. */
    if (is_shared && call.convention == VECTORCALL && program->is_x86) {
        call.count = call.named_count = call.prototype_count =
            call.count + (call.count < MOST_PARAMETERS);
        call.parameters[call.count - 1] = any_item(program, DIRECT, any_word);
    }
    /* llc's callee restores every register but RAX, even over its own result. */
    if (is_shared && call.convention == COLD && !program->is_x86)
        call.result = any_item(program, DIRECT, any_word);
    return call;
}

/* Nothing is passed by its address, since that would lie in a frame that the call gives up. */
Call any_tail_call(Program *program)
{
    Call call = empty_call(program, TAIL);
    for (uint32_t i = 0; i < call.count; i++)
        call.parameters[i] = any_item(program, DIRECT, program->is_x86 ? any_c_shape : any_scalar);
    call.result = any_item(program, DIRECT, any_c_shape);
    return call;
}
