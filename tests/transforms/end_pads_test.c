/* End-pad form: what its programs do once converted, what is refused, and random graphs of pads. */
#include "tests/transforms/pass_check.h"
#include "transforms/pipeline.h"

#define DEFINE_F                                                                         \
    "declare i32 @__CxxFrameHandler3(...) declare void @work() declare void @look(i32) " \
    "define void @f(i32 %n) personality ptr @__CxxFrameHandler3 { entry: "
#define START DEFINE_F "invoke void @work() to label %exit unwind label %a exit: ret void\n"
#define CATCH "catchpad [ptr null, i32 64, ptr null] "

static void convert(Fixture *fixture)
{
    run_checked(fixture, "lower-terminate-pads");
    run_checked(fixture, "read-codes-early");
    run_checked(fixture, "separate-parents");
    run_checked(fixture, "write-parents");
}

static void converted_cases_print_their_output(Fixture *fixture)
{
    static const char *const names[] = {
        "cleanup-with-two-parents", "three-parents", "chain-phis", "cycle", "terminate",
        "except-with-two-parents"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        parse_ir_file(fixture, format_string(fixture, "cases/end-pad-%s.ll", names[i]));
        convert(fixture);
        const char *path = format_string(fixture, "cases/end-pad-%s.out", names[i]);
        assert_text_equal(interpreted_output(fixture), load_source(fixture, path).text.bytes);
    }
}

static void passes_do_not_ask_what_arguments_mean(Fixture *fixture)
{
    const PassList passes = ehc_all_passes();
    for (uint32_t i = 0; i < 2 * passes.count; i++) {
        parse_ir(fixture, START "dead: resume { ptr, i32 } undef "
                                "a: %t = cleanuppad [i32 0] "
                                "   invoke void @work() to label %z unwind label %b "
                                "b: %u = catchpad [i32 1] to label %x unwind label %c "
                                "c: %v = catchpad [i32 2, i8 3] to label %y unwind label %d "
                                "d: catchendpad unwind to caller "
                                "x: catchret %u to label %z  y: catchret %v to label %z "
                                "z: cleanupret %t unwind to caller }");
        if (i % 2)
            convert(fixture);
        run_checked(fixture, passes.items[i / 2]->name);
        assert_contains(module_text(fixture), "[i32 2, i8 3]");
    }
}

static void each_parent_gets_a_copy(Fixture *fixture)
{
    parse_ir_file(fixture, "cases/end-pad-three-parents.ll");
    assert_true(run_checked(fixture, "separate-parents"));
    const Function *function = function_named(fixture, "subject");
    assert_int_equal(count_opcode(function, OP_CATCHTEST), 2 + 3);
    assert_int_equal(count_opcode(function, OP_CATCHENDPAD), 2 + 3);
    assert_int_equal(count_opcode(function, OP_CLEANUPPAD), 3 * 3);
    assert_int_equal(count_opcode(function, OP_CLEANUPENDPAD), 3);
    assert_int_equal(count_opcode(function, OP_RET), 1);
}

static void a_nested_cleanup_leaves_by_its_parents_exit(Fixture *fixture)
{
    parse_ir(fixture,
             START "a: %a.t = cleanuppad [] invoke void @work() to label %a.done unwind label %b "
                   "a.done: %m = add i32 %n, 1 cleanupret %a.t unwind label %c "
                   "b: %b.t = cleanuppad [] cleanupret %b.t unwind to caller "
                   "c: %c.t = cleanuppad [] call void @look(i32 %m) unreachable }");
    convert(fixture);
    assert_contains(module_text(fixture), "cleanupret from %b.t unwind label %c");
}

static void scope_markers_survive(Fixture *fixture)
{
    parse_ir(fixture,
             "declare void @llvm.seh.scope.begin() declare void @llvm.seh.scope.end() " DEFINE_F
             "invoke void @llvm.seh.scope.begin() to label %in unwind label %a "
             "in: invoke void @llvm.seh.scope.end() to label %exit unwind label %a "
             "a: %t = cleanuppad [] cleanupret %t unwind to caller exit: ret void }");
    convert(fixture);
    assert_int_equal(count_occurrences(module_text(fixture), "invoke void @llvm.seh.scope"), 2);
}

static void broken_rules_are_refused(Fixture *fixture)
{
    static const struct {
        const char *pads, *message;
    } faults[] = {
        {"a: " CATCH "to label %exit unwind label %b b: cleanuppad [] unreachable",
         "must end in a catchendpad"},
        {"a: " CATCH "to label %exit unwind label %a", "leads back to it"},
        {"a: " CATCH "to label %exit unwind label %b b: catchendpad unwind label %a",
         "leads back to it"},
        {"a: " CATCH "to label %b unwind label %b b: catchendpad unwind to caller",
         "only unwinding may enter"},
        {"a: cleanuppad [] resume { ptr, i32 } undef", "so here it must be unreachable"},
        {"a: catchendpad unwind label %exit", "starts with no pad"},
        {"a: %t = cleanuppad [] catchret %t to label %exit", "must name a catchpad"},
        {"a: cleanupendpad none unwind to caller", "must name a cleanuppad"},
        {"a: %t = cleanuppad [] invoke void @work() to label %b unwind label %c b: cleanupret %t "
         "unwind to caller c: cleanupendpad %t unwind label %d d: cleanuppad [] unreachable",
         "must unwind to one place"},
        {"a: %t = cleanuppad [] call void @work() [\"funclet\"(token %t)] unreachable",
         "no \"funclet\" bundle"},
        {"a: terminatepad [] unwind to caller", "takes a function to call"},
        {"a: terminatepad [ptr @look] unwind to caller", "one argument for each parameter"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_ir_fails(fixture, format_string(fixture, "%s%s }", START, faults[i].pads), NULL, 2,
                        faults[i].message);
}

static void an_end_pad_cannot_be_skipped(Fixture *fixture)
{
    assert_ir_fails(fixture,
                    START "a: " CATCH "to label %a.body unwind label %a.end "
                          "a.body: invoke void @work() to label %exit unwind label %b "
                          "a.end: catchendpad unwind to caller "
                          "b: " CATCH "to label %b.body unwind label %b.end\n"
                          "b.body: invoke void @work() to label %exit unwind label %a.end\n"
                          "b.end: catchendpad unwind label %c c: cleanuppad [] unreachable }",
                    convert, 3, "skips the end of a funclet");
}

/* Both cleanups of each level are parents of both of the next. */
static void growth_is_limited(Fixture *fixture)
{
    enum { LEVELS = 40 };
    Buffer text = {.arena = &fixture->arena};
    ehc_put_format(&text, "%s", DEFINE_F "br label %body0 ");
    for (int i = 0; i < LEVELS; i++)
        ehc_put_format(
            &text,
            "body%d: invoke void @work() to label %%more%d unwind label %%left%d "
            "more%d: invoke void @work() to label %%never unwind label %%right%d "
            "left%d: cleanuppad [] br label %%body%d right%d: cleanuppad [] br label %%body%d ",
            i, i, i, i, i, i, i + 1, i, i + 1);
    ehc_put_format(&text, "body%d: br label %%never never: unreachable }", LEVELS);
    assert_ir_fails(fixture, ehc_buffer_string(&text), convert, 1,
                    "more than 1000000 instructions");
}

enum { PADS = 5, GRAPHS = 400 };

/* An edge to a pad or an end pad numbered `first` or higher; past the last, to the caller. */
static const char *random_edge(Fixture *fixture, Random *random, uint32_t first)
{
    const uint32_t pad = first + random_below(random, PADS + 1 - first);
    if (pad == PADS)
        return "to caller";
    return random_below(random, 4) == 0 && pad % 2 == 0
               ? format_string(fixture, "label %%end%u", pad)
               : format_string(fixture, "label %%pad%u", pad);
}

static void write_invoke(Buffer *text, uint32_t id, const char *next, const char *edge)
{
    ehc_put_format(
        text,
        "%%old%u = load i32, ptr %%v %%new%u = add i32 %%old%u, %u store i32 %%new%u, ptr %%v\n",
        id, id, id, id, id);
    if (strcmp(edge, "to caller") == 0)
        ehc_put_format(text, "br label %%%s\n", next);
    else
        ehc_put_format(text, "invoke void @look(i32 %%new%u) to label %%%s unwind %s\n", id, next,
                       edge);
}

/* Even pads are catches and odd ones cleanups. mem2reg turns the variable into phis on them all. */
static const char *random_graph(Fixture *fixture, Random *random)
{
    Buffer text = {.arena = &fixture->arena};
    ehc_put_format(&text, "%s", DEFINE_F "%v = alloca i32 store i32 %n, ptr %v ");
    write_invoke(&text, 2 * PADS, "second", "label %pad0");
    ehc_put_format(&text, "second: ");
    write_invoke(&text, 2 * PADS + 1, "exit", random_edge(fixture, random, 0));
    for (uint32_t i = 0; i < PADS; i++) {
        const char *exit = random_edge(fixture, random, i + 1);
        const bool is_chained = i + 2 < PADS && random_below(random, 3) == 0;
        if (i % 2 == 0)
            ehc_put_format(&text,
                           "end%u: catchendpad unwind %s\npad%u: %%t%u = " CATCH
                           "to label %%body%u unwind label %%%s%u\n"
                           "done%u: catchret %%t%u to label %%%s\nbody%u: ",
                           i, exit, i, i, i, is_chained ? "pad" : "end", is_chained ? i + 2 : i, i,
                           i, random_below(random, 2) ? "exit" : "second", i);
        else
            ehc_put_format(
                &text,
                "end%u: cleanupendpad %%t%u unwind %s\ndone%u: cleanupret %%t%u unwind %s\n"
                "pad%u: %%t%u = cleanuppad [] ",
                i, i, exit, i, i, exit, i, i);
        write_invoke(&text, i, format_string(fixture, "more%u", i),
                     random_edge(fixture, random, 0));
        ehc_put_format(&text, "more%u: ", i);
        write_invoke(&text, PADS + i, format_string(fixture, "done%u", i),
                     format_string(fixture, "label %%end%u", i));
    }
    ehc_put_format(&text, "exit: ret void }");
    return ehc_buffer_string(&text);
}

static void promote_and_prepare(Fixture *fixture)
{
    run_checked(fixture, "mem2reg");
    run_checked(fixture, "simplify");
    convert(fixture);
    run_checked(fixture, "prepare-funclets");
    assert_is_prepared(function_named(fixture, "f"));
}

static void random_graphs_stay_valid(Fixture *fixture)
{
    Random random = random_start(5);
    uint32_t converted = 0;
    for (uint32_t i = 0; i < GRAPHS; i++) {
        parse_ir(fixture, random_graph(fixture, &random));
        if (try_step(fixture, promote_and_prepare))
            converted++;
        else
            assert_contains(fixture->error.message, "skips the end of a funclet");
    }
    assert_true(converted > GRAPHS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(converted_cases_print_their_output),
        TEST(passes_do_not_ask_what_arguments_mean),
        TEST(each_parent_gets_a_copy),
        TEST(a_nested_cleanup_leaves_by_its_parents_exit),
        TEST(scope_markers_survive),
        TEST(broken_rules_are_refused),
        TEST(an_end_pad_cannot_be_skipped),
        TEST(growth_is_limited),
        TEST(random_graphs_stay_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
