/* The one repair that parsed IR gets before it is verified. */
#include "tests/harness/harness.h"

#include "analysis/verify/verifier.h"
#include "transforms/pipeline.h"

static void parse_with_stray(Fixture *fixture, const char *stray)
{
    const char *text =
        format_string(fixture,
                      "declare i32 @__CxxFrameHandler3(...)\n"
                      "define i32 @f(ptr %%g, i32 %%i) personality ptr @__CxxFrameHandler3 {\n"
                      "entry:\n"
                      "  invoke void %%g() to label %%done unwind label %%pad\n"
                      "done:\n"
                      "  ret i32 0\n"
                      "pad:\n"
                      "  %%n = %s\n"
                      "  %%s = catchswitch within none [label %%catch] unwind to caller\n"
                      "catch:\n"
                      "  %%c = catchpad within %%s [ptr null, i32 64, ptr null]\n"
                      "  catchret from %%c to label %%caught\n"
                      "caught:\n"
                      "  ret i32 %%n\n"
                      "}\n",
                      stray);
    parse_unverified(fixture, source_of(fixture, text), TARGET_X64);
}

static void mend_and_verify(Fixture *fixture)
{
    ehc_run_pass(&ehc_passes[PASS_MEND_DISPATCHES], &fixture->module);
    ehc_verify_module(&fixture->module);
}

static void arithmetic_moves_ahead_of_the_invoke(Fixture *fixture)
{
    parse_with_stray(fixture, "add i32 %i, 7");
    mend_and_verify(fixture);
    assert_contains(module_text(fixture), "entry:\n  %n = add i32 %i, 7\n  invoke");
}

static void what_may_trap_is_still_rejected(Fixture *fixture)
{
    parse_with_stray(fixture, "udiv i32 7, %i");
    assert_step_fails(fixture, mend_and_verify, 9, "only phis may come before catchswitch");
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(arithmetic_moves_ahead_of_the_invoke),
                                       TEST(what_may_trap_is_still_rejected)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
