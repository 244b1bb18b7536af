/* What -O2 does to calls, cleanups and empty blocks, and what it must leave alone. */
#include "analysis/call_sites.h"
#include "tests/transforms/pass_check.h"
#include "transforms/pipeline.h"

#define PRELUDE                                                                              \
    "declare i32 @__CxxFrameHandler3(...) declare i32 @__C_specific_handler(...)\n"          \
    "declare void @work() declare void @look(...) nounwind declare void @llvm.donothing()\n" \
    "@shared = global i32 0 @own = thread_local global i32 0\n"                              \
    "declare !callback !7 void @spawn(ptr, ptr) !7 = !{!8} !8 = !{i64 0, i64 1, i1 false}\n"
#define CXX " personality ptr @__CxxFrameHandler3 "
#define SEH " personality ptr @__C_specific_handler "
#define ASYNCHRONOUS "!llvm.module.flags = !{!0} !0 = !{i32 2, !\"eh-asynch\", i32 1}\n"

/* A module whose @f shows its argument, and whose @g holds the sites. */
static void parse_sites(Fixture *fixture, const char *parameter, const char *sites,
                        const char *more)
{
    parse_ir(fixture, format_string(fixture,
                                    PRELUDE "define internal void @f(%s %%x) {\n"
                                            " call void (...) @look(%.3s %%x)\n ret void\n}\n"
                                            "define void @g(ptr %%p) {\n%s\n ret void\n}\n%s",
                                    parameter, parameter, sites, more));
}

static const char *text_of_f(Fixture *fixture)
{
    return function_text(fixture, function_named(fixture, "f"));
}

static CallSites sites_of_f(Fixture *fixture, const char *sites, const char *more)
{
    parse_sites(fixture, "ptr", sites, more);
    return ehc_find_call_sites(&fixture->module)[function_named(fixture, "f")->global];
}

static void sites_are_found_through_casts_aliases_and_brokers(Fixture *fixture)
{
    const CallSites sites = sites_of_f(fixture,
                                       "%cast = bitcast ptr @f to ptr\n"
                                       "call void %cast(ptr null)\n call i32 %cast()\n"
                                       "%n = ptrtoint ptr @f to i64\n %q = inttoptr i64 %n to ptr\n"
                                       "call void %q(ptr null)\n call void %q(i8 1, i8 2)\n"
                                       "call void @other(ptr null)\n"
                                       "call void @spawn(ptr @f, ptr %p)",
                                       "@other = internal alias void (ptr), ptr @f");
    assert_false(sites.has_unknown);
    assert_int_equal(sites.known.count, 6);
    assert_non_null(LAST(&sites.known).callback);
}

static void an_address_that_gets_away_is_an_unknown_site(Fixture *fixture)
{
    static const char *const escapes[][2] = {
        {"store ptr @f, ptr %p", ""},
        {"store { ptr } { ptr @f }, ptr %p", ""},
        {"call void (...) @look(ptr @f)", ""},
        {"call void @spawn(ptr @f, ptr @f)", ""},
        {"%n = ptrtoint ptr @f to i32", ""},
        {"%n = ptrtoint ptr @f to i64\n store i64 %n, ptr %p", ""},
        {"call void getelementptr (i8, ptr @f, i64 1)()", ""},
        {"", "@table = internal global ptr @f"},
        {"", "@other = alias void (ptr), ptr @f"},
        {"", "@llvm.used = appending global [1 x ptr] [ptr @f], section \"llvm.metadata\""},
        {"", "define void @h() personality ptr @f { ret void }"},
        {"", "define void @h()" SEH "{ invoke void @work() to label %a unwind label %b\n"
             "a: ret void\n b: %s = catchswitch within none [label %c] unwind to caller\n"
             "c: %t = catchpad within %s [ptr @f]\n catchret from %t to label %a\n}"}};
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        assert_true(sites_of_f(fixture, escapes[i][0], escapes[i][1]).has_unknown);
    assert_true(
        ehc_find_call_sites(&fixture->module)[function_named(fixture, "g")->global].has_unknown);
}

static void assert_receives(Fixture *fixture, const char *sites, const char *more,
                            const char *constant)
{
    parse_sites(fixture, "ptr", sites, more);
    assert_true(run_checked(fixture, "propagate-arguments"));
    assert_contains(text_of_f(fixture), format_string(fixture, "@look(ptr %s)", constant));
}

static void constants_reach_the_callee(Fixture *fixture)
{
    assert_receives(fixture, "call void @f(ptr @own)\n call i32 @f(ptr @own, i8 1)", "", "@own");
    assert_receives(fixture, "call void @f(ptr undef)\n call void @f(ptr null)", "", "null");
    assert_receives(fixture, "call void @spawn(ptr @f, ptr @shared)", "", "@shared");
    assert_receives(fixture, "call void (ptr, ...) @fork(ptr @f, ptr @shared)",
                    "declare !callback !{!{i64 0, i1 true}} void @fork(ptr, ...)", "@shared");
    assert_receives(fixture, "call void @relay(ptr @shared)",
                    "define internal void @relay(ptr %y) {\n call void @relay(ptr %y)\n"
                    " musttail call void @f(ptr %y)\n ret void\n}",
                    "@shared");
}

static void other_arguments_stay(Fixture *fixture)
{
    static const char *const cases[][3] = {
        {"ptr", "call void @f(ptr null)\n call void @f(ptr @shared)", ""},
        {"ptr", "call void @f(ptr null)\n call void @f(ptr %p)", ""},
        {"ptr", "call void @f(ptr null)\n store ptr @f, ptr %p", ""},
        {"ptr", "call void @f(ptr null)\n call void @f()", ""},
        {"i32", "call void @f(i32 0)\n call void @f(i64 0)", ""},
        {"i32", "call [9 x i32] @f(i32 0)", ""},
        {"ptr byval(i32)", "call void @f(ptr byval(i32) @shared)", ""},
        {"ptr sret(i32)", "call void @f(ptr sret(i32) @shared)", ""},
        {"ptr", "call void @f(ptr byval(i32) @shared)", ""},
        {"ptr", "call void @f(ptr @part)",
         "$c = comdat any @part = internal global i8 0, comdat($c)"},
        {"ptr", "call void @spawn(ptr @f, ptr @own)", ""},
        {"i32", "call void @spawn(ptr @f, ptr null)", ""},
        {"ptr", "call void @f(ptr null)\n call void @hide(ptr @f, ptr null)",
         "declare !callback !{!{i64 0, i64 -1, i1 false}} void @hide(ptr, ptr)"},
        {"ptr", "call void @relay(ptr @own)",
         "define internal void @relay(ptr %y) {\n call void @spawn(ptr @f, ptr %y)\n ret void\n}"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parse_sites(fixture, cases[i][0], cases[i][1], cases[i][2]);
        run_checked(fixture, "propagate-arguments");
        assert_contains(text_of_f(fixture), format_string(fixture, "@look(%.3s %%x)", cases[i][0]));
    }
}

static void callbacks_read_back(Fixture *fixture)
{
    parse_ir(fixture, PRELUDE "define void @both(ptr %a, ptr %b, ...) !callback !1 { ret void }\n"
                              "!1 = !{!8, !{i64 1, i64 -1, i1 true}}");
    const char *text = module_text(fixture);
    assert_contains(text, "declare !callback !{!{i64 0, i64 1, i1 false}} void @spawn");
    assert_contains(text, "!callback !{!{i64 0, i64 1, i1 false}, !{i64 1, i64 -1, i1 true}} {");
    parse_ir(fixture, text);
    assert_text_equal(module_text(fixture), text);
    assert_ir_fails(fixture, "declare !callback !{!{i64 1, i1 false}} void @b(ptr)", NULL, 1,
                    "one of the broker's parameters");
    assert_ir_fails(fixture, "declare !callback !3 void @b(ptr)", NULL, 1, "metadata tuple");
}

#define FUNCLET_PAD                                                                \
    "%t = cleanuppad within none []\n call void @work() [\"funclet\"(token %t)]\n" \
    "cleanupret from %t unwind to caller\n"
#define LEAF "define void @leaf() { ret void }\n"

/* @f invokes @leaf. */
static void parse_invoke(Fixture *fixture, const char *personality, const char *pad,
                         const char *more)
{
    parse_ir(fixture,
             format_string(fixture,
                           PRELUDE "define void @f()%s{\n"
                                   "invoke void @leaf() to label %%done unwind label %%pad\n"
                                   "done: ret void\n pad: %s}\n%s",
                           personality, pad, more));
}

static void invokes_become_calls_in_every_form(Fixture *fixture)
{
    static const char *const pads[] = {
        FUNCLET_PAD, "%t = cleanuppad []\n call void @work()\n cleanupret %t unwind to caller\n",
        "%t = landingpad { ptr, i32 } cleanup\n call void @work()\n resume { ptr, i32 } %t\n"};
    for (size_t i = 0; i < COUNT_OF(pads); i++) {
        parse_invoke(fixture, CXX, pads[i],
                     "define void @leaf() { call void @f()\n call void (...) @look()\n ret void }");
        assert_true(run_checked(fixture, "infer-nounwind"));
        assert_contains(text_of_f(fixture), "define void @f() nounwind {\n  call void @leaf()");
        assert_false(ehc_has_pads(function_named(fixture, "f")));
    }
}

static void other_invokes_stay(Fixture *fixture)
{
    static const char *const cases[][2] = {
        {CXX, "declare void @leaf()"},
        {CXX, "define void @leaf() { call void @f()\n call void @work()\n ret void }"},
        {CXX, "define void @leaf() { %p = load ptr, ptr @shared\n call void %p()\n ret void }"},
        {CXX, "define weak void @leaf() { ret void }"},
        {CXX, "define linkonce_odr void @leaf() { ret void }"},
        {CXX, "$leaf = comdat any define void @leaf() comdat { ret void }"},
        {CXX, "declare void @longjmp() nounwind\n"
              "define void @leaf() { call void @longjmp()\n ret void }"},
        {CXX, LEAF ASYNCHRONOUS},
        {SEH, LEAF},
        {SEH, "declare void @leaf() nounwind"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parse_invoke(fixture, cases[i][0], FUNCLET_PAD, cases[i][1]);
        assert_false(run_checked(fixture, "infer-nounwind"));
    }
}

static void a_shared_pad_loses_only_its_dead_edges(Fixture *fixture)
{
    parse_ir(fixture, PRELUDE LEAF "define void @f()" CXX "{\n"
                                   "a: invoke void @leaf() to label %b unwind label %pad\n"
                                   "b: invoke void @work() to label %done unwind label %pad\n"
                                   "done: ret void\n"
                                   "pad: %n = phi i32 [1, %a], [2, %b]\n" FUNCLET_PAD "}");
    assert_true(run_checked(fixture, "infer-nounwind"));
    assert_contains(text_of_f(fixture), "phi i32 [ 2, %b ]\n");
    assert_lacks(text_of_f(fixture), "nounwind");
}

static void a_constant_argument_can_remove_a_pad(Fixture *fixture)
{
    parse_ir(fixture, PRELUDE "define internal void @leaf(i1 %c) { br i1 %c, label %a, label %b\n"
                              "a: call void @work()\n br label %b\n b: ret void\n}\n"
                              "define void @f()" CXX "{\n"
                              "invoke void @leaf(i1 false) to label %done unwind label %pad\n"
                              "done: ret void\n pad: " FUNCLET_PAD "}");
    ehc_prepare_module(&fixture->module, (PipelineOptions){.level = LEVEL_O2});
    assert_function_prints_as(fixture, function_named(fixture, "f"),
                              "define void @f() nounwind {\n  call void @leaf(i1 false)\n"
                              "  ret void\n}");
}

#define EMPTY_PAD \
    "%e = cleanuppad within none []\n call void @llvm.donothing()\n cleanupret from %e "

static void empty_cleanups_go(Fixture *fixture)
{
    static const char *const pads[] = {
        EMPTY_PAD "unwind to caller\n", "%t = cleanuppad []\n cleanupret %t unwind to caller\n",
        "%t = landingpad { ptr, i32 } cleanup\n resume { ptr, i32 } %t\n"};
    for (size_t i = 0; i < COUNT_OF(pads); i++) {
        parse_invoke(fixture, CXX, pads[i], LEAF);
        assert_true(run_checked(fixture, "simplify-cleanups"));
        assert_contains(text_of_f(fixture), "define void @f() {\n  call void @leaf()");
    }
    parse_invoke(fixture, SEH, EMPTY_PAD "unwind label %next\n next: " FUNCLET_PAD, LEAF);
    assert_true(run_checked(fixture, "simplify-cleanups"));
    assert_contains(text_of_f(fixture), "to label %done unwind label %next");
    parse_invoke(fixture, CXX, EMPTY_PAD "unwind to caller\n", LEAF ASYNCHRONOUS);
    assert_false(run_checked(fixture, "simplify-cleanups"));
}

#define THEN_NEXT "cleanupret from %e unwind label %next\n next: " FUNCLET_PAD
#define CHAIN "%e = cleanuppad within none []\n store i32 1, ptr @shared\n" THEN_NEXT

static void chained_cleanups_merge(Fixture *fixture)
{
    parse_invoke(fixture, CXX, CHAIN, LEAF);
    assert_true(run_checked(fixture, "simplify-cleanups"));
    assert_int_equal(count_opcode(function_named(fixture, "f"), OP_CLEANUPPAD), 1);
    assert_contains(text_of_f(fixture), "cleanupret from %e unwind to caller");
    parse_invoke(fixture, SEH, CHAIN, LEAF);
    assert_false(run_checked(fixture, "simplify-cleanups"));
    parse_invoke(fixture, CXX,
                 "%e = cleanuppad within none []\n"
                 "invoke void @work() [\"funclet\"(token %e)] to label %end unwind label %next\n"
                 "end: " THEN_NEXT,
                 LEAF);
    assert_false(run_checked(fixture, "simplify-cleanups"));
}

#define BRANCH_TO(tail)                                                                \
    "%e = cleanuppad within none []\n br i1 true, label %a, label %b\n a: " tail "\n " \
    "b: " THEN_NEXT

static void a_branch_in_a_cleanup_folds_if_the_exit_stays(Fixture *fixture)
{
    parse_invoke(fixture, CXX, BRANCH_TO("br label %b"), LEAF);
    assert_true(run_checked(fixture, "simplify"));
    assert_int_equal(count_opcode(function_named(fixture, "f"), OP_BRANCH), 0);
    parse_invoke(fixture, CXX, BRANCH_TO("unreachable"), LEAF);
    assert_false(run_checked(fixture, "simplify"));
}

static void a_dead_exit_is_kept_only_if_there_is_no_other(Fixture *fixture)
{
    parse_invoke(fixture, CXX, "%e = cleanuppad within none []\n unreachable\n dead: " THEN_NEXT,
                 LEAF);
    assert_true(run_checked(fixture, "remove-unreachable"));
    assert_contains(text_of_f(fixture), "%e = cleanuppad within none []\n  br i1 false");
    assert_contains(text_of_f(fixture), "cleanupret from %e unwind label %next");
    parse_invoke(fixture, CXX,
                 "%e = cleanuppad within none []\n"
                 "invoke void @work() [\"funclet\"(token %e)] to label %end unwind label %next\n"
                 "end: unreachable\n dead: " THEN_NEXT,
                 LEAF);
    assert_true(run_checked(fixture, "remove-unreachable"));
    assert_lacks(text_of_f(fixture), "cleanupret from %e");
}

static void optimise(Fixture *fixture)
{
    ehc_prepare_module(&fixture->module, (PipelineOptions){.level = LEVEL_O2});
}

static void code_behind_a_kept_exit_cannot_use_dead_values(Fixture *fixture)
{
    assert_ir_fails(fixture,
                    PRELUDE "define void @f()" CXX "{\n"
                            "invoke void @work() to label %done unwind label %pad done: ret void\n"
                            "pad: %e = cleanuppad within none [] unreachable\n"
                            "dead: %n = add i32 1, 2 cleanupret from %e unwind label %next\n"
                            "next: %t = cleanuppad within none []\n"
                            "store i32 %n, ptr @shared\n"
                            "cleanupret from %t unwind to caller\n}",
                    optimise, 10, "%n is used");
}

static void empty_blocks_are_skipped_where_phis_allow(Fixture *fixture)
{
    parse_ir(fixture, "define i32 @f(i1 %c) {\n entry: br i1 %c, label %a, label %b\n"
                      "a: br label %join\n b: br label %join\n"
                      "join: %n = phi i32 [1, %a], [2, %b]\n ret i32 %n\n}\n"
                      "define void @g(i1 %c) {\n entry: br i1 %c, label %a, label %b\n"
                      "a: br label %b\n b: br label %a\n}");
    assert_true(run_checked(fixture, "simplify"));
    assert_int_equal(count_opcode(function_named(fixture, "f"), OP_JUMP), 1);
    assert_contains(text_of_f(fixture), "phi i32 [ 1, %entry ], [ 2, %b ]");
}

static void a_loop_that_loses_its_way_in_goes(Fixture *fixture)
{
    parse_ir(fixture, "define i32 @f(i1 %c) {\n entry: br i1 false, label %loop, label %done\n"
                      "loop: %a = phi i32 [0, %entry], [%b, %loop]\n"
                      " %b = select i1 true, i32 %a, i32 1\n br i1 %c, label %loop, label %done\n"
                      "done: %r = phi i32 [7, %entry], [%b, %loop]\n ret i32 %r\n}");
    assert_true(run_checked(fixture, "simplify"));
    assert_contains(text_of_f(fixture), "entry:\n  ret i32 7\n}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(sites_are_found_through_casts_aliases_and_brokers),
                                       TEST(an_address_that_gets_away_is_an_unknown_site),
                                       TEST(constants_reach_the_callee),
                                       TEST(other_arguments_stay),
                                       TEST(callbacks_read_back),
                                       TEST(invokes_become_calls_in_every_form),
                                       TEST(other_invokes_stay),
                                       TEST(a_shared_pad_loses_only_its_dead_edges),
                                       TEST(a_constant_argument_can_remove_a_pad),
                                       TEST(empty_cleanups_go),
                                       TEST(chained_cleanups_merge),
                                       TEST(code_behind_a_kept_exit_cannot_use_dead_values),
                                       TEST(a_branch_in_a_cleanup_folds_if_the_exit_stays),
                                       TEST(a_dead_exit_is_kept_only_if_there_is_no_other),
                                       TEST(a_loop_that_loses_its_way_in_goes),
                                       TEST(empty_blocks_are_skipped_where_phis_allow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
