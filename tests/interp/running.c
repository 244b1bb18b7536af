/* Running small programs in tests. They are for x86, whose tables hold plain pointers. */
#include "tests/interp/running.h"

#include "interp/interpreter.h"
#include "transforms/pipeline.h"

static const char triple[] = "target triple = \"i686-pc-windows-msvc\"";
static const char shared[] =
    "declare i32 @putchar(i32)\n"
    "declare i32 @__CxxFrameHandler3(...)\n"
    "declare i32 @_except_handler3(...)\n"
    "declare x86_stdcallcc void @_CxxThrowException(ptr, ptr)\n"
    "declare x86_stdcallcc void @RaiseException(i32, i32, i32, ptr)\n"
    "@int = global { ptr, ptr, [3 x i8] } { ptr null, ptr null, [3 x i8] c\".H\\00\" }\n"
    "@char = global { ptr, ptr, [3 x i8] } { ptr null, ptr null, [3 x i8] c\".D\\00\" }\n"
    "@catchable = constant { i32, ptr, i32, i32, i32, i32, ptr }"
    " { i32 0, ptr @int, i32 0, i32 -1, i32 0, i32 4, ptr @copy }\n"
    "@types = constant { i32, ptr } { i32 1, ptr @catchable }\n"
    "@info = constant { i32, ptr, ptr, ptr } { i32 0, ptr @destroy, ptr null, ptr @types }\n"
    "define void @say(i32 %c) { call i32 @putchar(i32 %c)\n ret void }\n"
    "define void @destroy(ptr %this) { call void @say(i32 126)\n ret void }\n"
    "define void @copy(ptr %to, ptr %from) { %v = load i32, ptr %from\n store i32 %v, ptr %to\n"
    " call void @say(i32 61)\n ret void }\n"
    "define void @throw(i32 %v) { %o = alloca i32\n store i32 %v, ptr %o\n"
    " call x86_stdcallcc void @_CxxThrowException(ptr %o, ptr @info)\n unreachable }\n"
    "define void @rethrow() {\n"
    " call x86_stdcallcc void @_CxxThrowException(ptr null, ptr null)\n unreachable }\n"
    "define void @raise(i32 %code) {\n"
    " call x86_stdcallcc void @RaiseException(i32 %code, i32 0, i32 0, ptr null)\n ret void }\n";

typedef struct {
    Buffer output;
    int status;
} Run;

static void collect(void *buffer, Stream stream, Text text)
{
    assert_int_equal(stream, STREAM_OUTPUT);
    ehc_put_bytes(buffer, text.bytes, text.length);
}

static void interpret(Fixture *fixture)
{
    Run *run = fixture->data;
    const RunOptions options = {
        .write = collect, .user = &run->output, .step_limit = 200000, .stack_limit = 1 << 20};
    run->status = ehc_interpret(&fixture->module, options);
}

static const char *with_shared(Fixture *fixture, const char *ir)
{
    return format_string(fixture, "%s %s\n%s", triple, ir, shared);
}

static Run *prepare(Fixture *fixture, const char *ir)
{
    parse_ir(fixture, ir);
    Run *run = NEW(&fixture->arena, Run);
    run->output.arena = &fixture->arena;
    fixture->data = run;
    return run;
}

static void assert_module_runs(Fixture *fixture, const char *ir, const char *output, int status)
{
    for (uint32_t count = 0, taken = 0; count <= taken; count++) {
        Run *run = prepare(fixture, ir);
        taken = 0;
        FOR_EACH_STEP (step, &fixture->module, LEVEL_O2)
            if (taken++ < count)
                ehc_run_step(step, &fixture->module);
        interpret(fixture);
        assert_string_equal(ehc_buffer_string(&run->output), output);
        assert_int_equal(run->status, status);
    }
}

void assert_runs(Fixture *fixture, const char *ir, const char *output, int status)
{
    assert_module_runs(fixture, with_shared(fixture, ir), output, status);
}

static const char *contents_of(Fixture *fixture, const char *name, const char *extension)
{
    const Source source = load_source(fixture, format_string(fixture, "%s.%s", name, extension));
    return format_string(fixture, "%.*s", TEXT_ARGUMENTS(source.text));
}

void assert_file_runs(Fixture *fixture, const char *name)
{
    assert_module_runs(fixture, contents_of(fixture, name, "ll"), contents_of(fixture, name, "out"),
                       0);
}

void assert_run_fails(Fixture *fixture, const char *ir, const char *output, uint32_t line,
                      const char *message)
{
    Run *run = prepare(fixture, with_shared(fixture, ir));
    assert_false(try_step(fixture, interpret));
    assert_contains(fixture->error.message, message);
    assert_string_equal(ehc_buffer_string(&run->output), output);
    if (line != 0)
        assert_int_equal(fixture->error.line, line);
    else
        assert_true(fixture->error.line > count_occurrences(ir, "\n") + 1);
}
