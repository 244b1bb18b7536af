/* Instructions, the places that their operands come from, and printing what they give. */
#include <math.h>
#include <stdlib.h>

#include "tests/codegen/generator/shapes/terms.h"

const char *typed(Program *program, Term value)
{
    return text(program, "%s %s", spelling(program, value.shape), value.name);
}

const char *new_name(Program *program)
{
    Scope *scope = program->scope;
    if (scope && scope->is_in_definition)
        return text(program, "%%d%u", scope->definition_names++);
    return text(program, "%%v%u", program->names++);
}

Term term(Program *program, Shape shape, const char *format, ...)
{
    const Term result = {shape, new_name(program)};
    va_list arguments;
    va_start(arguments, format);
    emit(program, "  %s = %s\n", result.name, text_of_list(program, format, arguments));
    va_end(arguments);
    return result;
}

Term apply(Program *program, const char *opcode, Term left, Term right)
{
    return term(program, left.shape, "%s %s, %s", opcode, typed(program, left), right.name);
}

Term test(Program *program, const char *comparison, Term left, Term right)
{
    return (Term){integers_like(left.shape, 1), apply(program, comparison, left, right).name};
}

Term pick(Program *program, Term condition, Term if_true, Term if_false)
{
    return term(program, if_true.shape, "select %s, %s, %s", typed(program, condition),
                typed(program, if_true), typed(program, if_false));
}

Term convert(Program *program, const char *opcode, Term value, Shape shape)
{
    return term(program, shape, "%s %s to %s", opcode, typed(program, value),
                spelling(program, shape));
}

Term copy_of(Program *program, Term value)
{
    return term(program, value.shape, "freeze %s", typed(program, value));
}

Term with_lane(Program *program, Term vector, Term lane, Term index)
{
    return term(program, vector.shape, "insertelement %s, %s, %s", typed(program, vector),
                typed(program, lane), typed(program, index));
}

Term lane_at(Program *program, Term vector, uint32_t lane)
{
    return term(program, lane_of(vector.shape), "extractelement %s, i32 %u", typed(program, vector),
                lane);
}

static Term load_global(Program *program, Term literal, const char *manner, const char *alignment)
{
    if (is_hard_for_lli(program, literal.shape))
        return copy_of(program, literal);
    const uint32_t number = program->names;
    put_at_end(program,
               text(program, "@g%u = global %s%s\n", number, typed(program, literal), alignment));
    return term(program, literal.shape, "load %s%s, ptr @g%u%s", manner,
                spelling(program, literal.shape), number, alignment);
}

Term hidden(Program *program, Term literal)
{
    return load_global(program, literal, "volatile ", "");
}

Term unknown(Program *program, Shape shape)
{
    return hidden(program, any_literal(program, shape));
}

Term anywhere(Program *program, Term literal)
{
    const uint32_t choice = below(program, 4);
    if (choice == 0)
        return literal;
    return choice == 1 ? load_global(program, literal, "", ", align 1") : hidden(program, literal);
}

static bool is_same_shape(Shape a, Shape b)
{
    return a.kind == b.kind && a.width == b.width && a.lanes == b.lanes;
}

Term operand(Program *program, Shape shape)
{
    const Scope *scope = program->scope;
    for (uint32_t i = scope->count; i-- > 0;)
        if (is_same_shape(scope->terms[i].shape, shape) && below(program, 5) == 0)
            return scope->terms[i];
    return anywhere(program, any_literal(program, shape));
}

/* LLVM leaves the sign and the payload of a computed NaN open. */
static Term with_one_nan(Program *program, Term value)
{
    if (value.shape.kind != REAL_LANE)
        return value;
    const Term is_nan = test(program, "fcmp uno", value, value);
    return pick(program, is_nan, real_splat(program, value.shape, (double)NAN), value);
}

static Term offset_in_field(Program *program, Term pointer)
{
    const Shape offsets = integers_like(pointer.shape, 32);
    const Term start =
        convert(program, "ptrtoint", splat(program, pointer.shape, "@field"), offsets);
    return apply(program, "sub", convert(program, "ptrtoint", pointer, offsets), start);
}

static void show_settled(Program *program, Term value, const char *label)
{
    if (value.shape.kind == POINTER_LANE)
        value = offset_in_field(program, value);
    uint32_t width = (value.shape.width + 7) & ~7U;
    while (value.shape.lanes && (width & (width - 1)))
        width += 8;
    if (width != value.shape.width)
        value = convert(program, below(program, 2) ? "zext" : "sext", value,
                        integers_like(value.shape, width));
    const unsigned long number = label[0] == '%' ? strtoul(label + 2, NULL, 10) : 0;
    emit(program, "  store %s, ptr @shown, align 1\n  call void @show(i32 %lu, i32 %u)%s\n",
         typed(program, value), number, bit_count(value.shape) / 8, program->scope->bundle);
}

void show(Program *program, Term value)
{
    show_settled(program, with_one_nan(program, value), value.name);
}

Term keep(Program *program, Term value)
{
    const Term settled = with_one_nan(program, value);
    show_settled(program, settled, value.name);
    Scope *scope = program->scope;
    if (scope->count < COUNT(scope->terms))
        scope->terms[scope->count++] = settled;
    return settled;
}

void define_field(Program *program)
{
    emit(program, "@field = global [%u x i8] zeroinitializer, align 64\n", FIELD_SIZE);
}

void define_show(Program *program)
{
    emit(program,
         "@shown = global [%u x i8] zeroinitializer\n"
         "@line = global [%u x i8] zeroinitializer\n"
         "@digits = constant [16 x i8] c\"0123456789abcdef\"\n"
         "@format = constant [8 x i8] c\"v%%d %%s\\0A\\00\"\n"
         "define void @show(i32 %%number, i32 %%size) nounwind {\n"
         "entry:\n"
         "  %%length = shl i32 %%size, 1\n"
         "  br label %%loop\n"
         "loop:\n"
         "  %%at = phi i32 [0, %%entry], [%%next, %%loop]\n"
         "  %%offset = lshr i32 %%at, 1\n"
         "  %%from = getelementptr i8, ptr @shown, i32 %%offset\n"
         "  %%byte = load i8, ptr %%from\n"
         "  %%is.second = trunc i32 %%at to i1\n"
         "  %%low = and i8 %%byte, 15\n"
         "  %%high = lshr i8 %%byte, 4\n"
         "  %%half = select i1 %%is.second, i8 %%low, i8 %%high\n"
         "  %%place = getelementptr i8, ptr @digits, i8 %%half\n"
         "  %%digit = load i8, ptr %%place\n"
         "  %%to = getelementptr i8, ptr @line, i32 %%at\n"
         "  store i8 %%digit, ptr %%to\n"
         "  %%next = add i32 %%at, 1\n"
         "  %%more = icmp ult i32 %%next, %%length\n"
         "  br i1 %%more, label %%loop, label %%done\n"
         "done:\n"
         "  %%end = getelementptr i8, ptr @line, i32 %%length\n"
         "  store i8 0, ptr %%end\n"
         "  call i32 (ptr, ...) @printf(ptr @format, i32 %%number, ptr @line)\n"
         "  ret void\n"
         "}\n",
         MOST_BITS, 2 * MOST_BITS + 1);
}
