/* Compiling one function at a time gives the bytes that the whole module gives, or gives up. */
#include <glob.h>

#include "codegen/compile.h"
#include "ir/parser.h"
#include "tests/harness/harness.h"

/* Returns whether it could be streamed. */
static bool compare_ways(Fixture *fixture, Source source, OptimisationLevel level)
{
    const CompileOptions options = {.level = level};
    Buffer streamed = {.arena = &fixture->arena};
    Buffer whole = {.arena = &fixture->arena};
    fixture->context.source = &source;
    ehc_module_finish(&fixture->module);
    ehc_module_init(&fixture->module, &fixture->context);
    if (!ehc_stream_module(&fixture->module, source, TARGET_UNSPECIFIED, options, &streamed))
        return false;
    ehc_compile_module(parse_unverified(fixture, source, TARGET_UNSPECIFIED), options, &whole);
    if (streamed.count != whole.count || memcmp(streamed.items, whole.items, whole.count) != 0)
        fail_test("%s compiles in two ways", source.path);
    return true;
}

static void both_ways_agree(Fixture *fixture)
{
    const char *pattern = path_in_tests(fixture, "cases/*.ll");
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    uint32_t streamed[2] = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const Source source = load_source(fixture, found.gl_pathv[i]);
        const char *optimised =
            format_string(fixture, "%.*s\ndeclare void @mark() local_unnamed_addr\n",
                          TEXT_ARGUMENTS(source.text));
        streamed[0] += compare_ways(fixture, source, LEVEL_O0);
        streamed[1] += compare_ways(fixture, source_of(fixture, optimised), LEVEL_O2);
    }
    globfree(&found);
    assert_true(streamed[0] >= 8 && streamed[1] >= 8);
}

static void ignore_change(void *user, const Pass *pass, const Function *function)
{
    (void)user, (void)pass, (void)function;
}

/* Whoever watches the passes is shown all handlers outlined before any is taken back. */
static void landing_pads_come_out_the_same_in_every_order(Fixture *fixture)
{
    const char *ir = "declare i32 @__CxxFrameHandler3(...)\n"
                     "declare void @work(i128)\n"
                     "declare void @llvm.eh.begincatch(ptr, ptr)\n"
                     "declare void @llvm.eh.endcatch()\n";
    for (int i = 0; i < 2; i++)
        ir = format_string(
            fixture,
            "%sdefine i32 @f%d(i32 %%n) personality ptr @__CxxFrameHandler3 {\n"
            "entry:\n  invoke void @work(i128 1) to label %%done unwind label %%pad\n"
            "pad:\n  %%pair = landingpad { ptr, i32 } catch ptr null\n"
            "  call void @llvm.eh.begincatch(ptr null, ptr null)\n"
            "  call void @work(i128 %d0000000000000000000000)\n"
            "  call void @llvm.eh.endcatch()\n  br label %%done\n"
            "done:\n  %%result = phi i32 [0, %%entry], [%%n, %%pad]\n  ret i32 %%result\n}\n",
            ir, i, i + 1);
    assert_true(compare_ways(fixture, source_of(fixture, ir), LEVEL_O0));
    Buffer objects[2] = {{.arena = &fixture->arena}, {.arena = &fixture->arena}};
    for (int is_watched = 0; is_watched < 2; is_watched++)
        ehc_compile_module(
            parse_unverified(fixture, source_of(fixture, ir), TARGET_X64),
            (CompileOptions){LEVEL_O2, .watcher.passes.changed = is_watched ? ignore_change : NULL},
            &objects[is_watched]);
    assert_int_equal(objects[0].count, objects[1].count);
    assert_memory_equal(objects[0].items, objects[1].items, objects[0].count);
}

static void rare_text_is_read_the_same(Fixture *fixture)
{
    static const char *const texts[] = {
        "!0 = !{i32 1} @on.the.same.line = global { i32 } { i32 1 }\n",
        "declare void @use(ptr)\n"
        "define void @f() {\n  %named = alloca i32\n  call void @use(ptr %named)\n  ret void\n}\n"
        "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"CodeView\", i32 1}\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_true(compare_ways(fixture, source_of(fixture, texts[i]), LEVEL_O0));
}

static void a_type_id_as_a_number_is_left_to_the_whole_module(Fixture *fixture)
{
    const char *ir = "declare i32 @__CxxFrameHandler3(...)\ndeclare void @work()\n"
                     "define i32 @f() personality ptr @__CxxFrameHandler3 {\n"
                     "  invoke void @work() to label %done unwind label %pad\n"
                     "pad:\n  %p = landingpad { ptr, i32 } cleanup\n  resume { ptr, i32 } %p\n"
                     "done:\n  %id = call i32 @llvm.eh.typeid.for(ptr @int)\n  ret i32 %id\n}\n"
                     "declare i32 @llvm.eh.typeid.for(ptr)\n@int = external global i8\n";
    assert_false(compare_ways(fixture, source_of(fixture, ir), LEVEL_O0));
}

static void an_error_is_left_to_the_whole_module(Fixture *fixture)
{
    const char *ir = "define void @f() {\n  ret void\n}\ndefine i32 @g() {\n  ret i32 %none\n}\n";
    assert_false(compare_ways(fixture, source_of(fixture, ir), LEVEL_O0));
    assert_false(compare_ways(fixture, source_of(fixture, "!0 = !{[}\n"), LEVEL_O0));
    assert_string_equal(fixture->error.message, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(both_ways_agree), TEST(rare_text_is_read_the_same),
                                       TEST(landing_pads_come_out_the_same_in_every_order),
                                       TEST(a_type_id_as_a_number_is_left_to_the_whole_module),
                                       TEST(an_error_is_left_to_the_whole_module)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
