/* The frame of a generated program: its cases, how they report, and main. */
#include "tests/codegen/generator/program.h"

#include <math.h>

void emit(Program *program, const char *format, ...)
{
    if (program->is_silent)
        return;
    for (const char *letter = format; *letter; letter++)
        program->line += *letter == '\n';
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(program->file, format, arguments); /* main asks for errors at the end */
    va_end(arguments);
}

Name name_of(const char *format, ...)
{
    Name name;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name.text, sizeof name.text, format, arguments);
    va_end(arguments);
    return name;
}

const char *type_name(Type type)
{
    static Name names[DOUBLE + 1] = {[FLOAT] = {"float"}, [DOUBLE] = {"double"}};
    if (!names[type].text[0])
        names[type] = name_of("i%u", type);
    return names[type].text;
}

Value fresh(Program *program, Type type, Bits bits)
{
    return (Value){type, bits & ones(width_of(type)), name_of("%%v%u", program->names++)};
}

uint32_t begin_case(Program *program)
{
    emit(program, "define void @case%u() %s{\nentry:\n", program->cases, program->case_attributes);
    return program->cases++;
}

void end_case(Program *program)
{
    emit(program, "  ret void\n}\n");
}

static void expect_word(Program *program, Value value)
{
    const Value word = resize(program, ZEXT, value, 64);
    emit(program, "  call void @expect(i64 %s, i64 %lld, i32 %u)\n", word.name.text,
         (long long)word.bits, program->line + 1);
}

void expect(Program *program, Value value)
{
    enum { UNORDERED = 8 };
    if (is_real(value.type))
        value = isnan(real_value(value)) ? compare(program, UNORDERED, value, value)
                                         : cast(program, BITCAST, value, width_of(value.type));
    expect_word(program, value);
    if (value.type > 64)
        expect_word(program, binary(program, LSHR, value, constant(value.type, 64)));
}

void begin_program(Program *program)
{
    emit(program,
         "@wrong = constant [33 x i8] c\"line %%d: %%016I64x, not %%016I64x\\0A\\00\"\n"
         "@starting = constant [9 x i8] c\"@case%%d\\0A\\00\"\n"
         "@finished = constant [10 x i8] c\"finished\\0A\\00\"\n"
         "declare i32 @printf(ptr, ...)\n"
         "declare i32 @fflush(ptr)\n"
         "define void @expect(i64 %%actual, i64 %%expected, i32 %%line) {\n"
         "  %%same = icmp eq i64 %%actual, %%expected\n"
         "  br i1 %%same, label %%done, label %%report\n"
         "report:\n"
         "  call i32 (ptr, ...) @printf(ptr @wrong, i32 %%line, i64 %%actual, i64 %%expected)\n"
         "  br label %%done\n"
         "done:\n"
         "  ret void\n"
         "}\n");
}

/* Given any argument, the program names each case as it starts, to show which one crashes. */
void end_program(Program *program)
{
    for (size_t i = 0; i < program->ending.count; i++)
        emit(program, "%s", program->ending.items[i]);
    emit(program, "@data = global [%u x i8] c\"", program->data_size);
    for (uint32_t i = 0; i < program->data_size; i++)
        emit(program, "\\%02X", program->data[i]);
    emit(program, "\", align 16\n@cases = constant [%u x ptr] [", program->cases);
    for (uint32_t i = 0; i < program->cases; i++)
        emit(program, "%sptr @case%u", i ? ", " : "", i);
    emit(program,
         "]\n"
         "define i32 @main(i32 %%count, ptr %%arguments) {\n"
         "entry:\n"
         "  %%traces = icmp sgt i32 %%count, 1\n"
         "  br label %%loop\n"
         "loop:\n"
         "  %%number = phi i32 [0, %%entry], [%%next, %%run]\n"
         "  br i1 %%traces, label %%trace, label %%run\n"
         "trace:\n"
         "  call i32 (ptr, ...) @printf(ptr @starting, i32 %%number)\n"
         "  call i32 @fflush(ptr null)\n"
         "  br label %%run\n"
         "run:\n"
         "  %%slot = getelementptr ptr, ptr @cases, i32 %%number\n"
         "  %%case = load ptr, ptr %%slot\n"
         "  call void %%case()\n"
         "  %%next = add i32 %%number, 1\n"
         "  %%more = icmp ult i32 %%next, %u\n"
         "  br i1 %%more, label %%loop, label %%done\n"
         "done:\n"
         "  call i32 (ptr, ...) @printf(ptr @finished)\n"
         "  ret i32 0\n"
         "}\n",
         program->cases);
}
