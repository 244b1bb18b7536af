/* Landing pads and end pads, as written and after each pass. A thrown object's end says '~'. */
#include "tests/interp/running.h"

#define INTRINSICS                                 \
    "declare void @llvm.eh.begincatch(ptr, ptr)\n" \
    "declare void @llvm.eh.endcatch()\n"           \
    "declare i32 @llvm.eh.typeid.for(ptr)\n"

static void cases_print_their_output(Fixture *fixture)
{
    static const char *const names[] = {"landing-pad-cleanup-then-catch",
                                        "end-pad-chain-phis",
                                        "end-pad-cleanup-with-two-parents",
                                        "end-pad-cycle",
                                        "end-pad-except-with-two-parents",
                                        "end-pad-terminate",
                                        "end-pad-three-parents"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_file_runs(fixture, format_string(fixture, "cases/%s", names[i]));
}

/* A catch makes a call that throws, under a cleanup that says '1'. Then main catches, and says '2'.
 */
static const char *leaving_a_catch(Fixture *fixture, const char *call, const char *way_out)
{
    return format_string(fixture,
                         INTRINSICS
                         "define void @f() " CXX " {\n"
                         "  invoke void @throw(i32 1) to label %%never unwind label %%pad\n"
                         "pad: %%p = landingpad { ptr, i32 } cleanup catch ptr @int\n"
                         "  %%e = extractvalue { ptr, i32 } %%p, 0\n"
                         "  %%selector = extractvalue { ptr, i32 } %%p, 1\n"
                         "  %%id = call i32 @llvm.eh.typeid.for(ptr @int)\n"
                         "  %%is.int = icmp eq i32 %%selector, %%id\n"
                         "  br i1 %%is.int, label %%catch, label %%tidy\n"
                         "catch: call void @llvm.eh.begincatch(ptr %%e, ptr null)\n"
                         "  invoke void %s to label %%never unwind label %%inner\n"
                         "inner: %%q = landingpad { ptr, i32 } cleanup\n"
                         "  %s\n"
                         "  br label %%tidy\n"
                         "tidy: %%pair = phi { ptr, i32 } [ %%p, %%pad ], [ %%q, %%inner ]\n"
                         "  call void @say(i32 49)\n"
                         "  resume { ptr, i32 } %%pair\n"
                         "never: unreachable }\n"
                         "define i32 @main() " CXX " {\n"
                         "  invoke void @f() to label %%done unwind label %%pad\n"
                         "pad: %%p = landingpad { ptr, i32 } catch ptr null\n"
                         "  %%e = extractvalue { ptr, i32 } %%p, 0\n"
                         "  call void @llvm.eh.begincatch(ptr %%e, ptr null)\n"
                         "  call void @say(i32 50)\n"
                         "  call void @llvm.eh.endcatch()\n"
                         "  br label %%done\n"
                         "done: ret i32 0 }\n",
                         call, way_out);
}

static void left_catch_destroys_its_object_with_or_without_endcatch(Fixture *fixture)
{
    static const char *const ways_out[] = {"call void @llvm.eh.endcatch()", ""};
    for (size_t i = 0; i < COUNT_OF(ways_out); i++) {
        assert_runs(fixture, leaving_a_catch(fixture, "@throw(i32 2)", ways_out[i]), "~12~", 0);
        assert_runs(fixture, leaving_a_catch(fixture, "@rethrow()", ways_out[i]), "12~", 0);
    }
}

static void except_block_gets_the_code(Fixture *fixture)
{
    assert_runs(fixture,
                "define i32 @main() " SEH " {\n"
                "  invoke void @raise(i32 7) to label %done unwind label %pad\n"
                "pad: %p = landingpad { ptr, i32 } cleanup catch ptr null\n"
                "  %e = extractvalue { ptr, i32 } %p, 0\n"
                "  %code = ptrtoint ptr %e to i32\n"
                "  br label %done\n"
                "done: %status = phi i32 [ 0, %0 ], [ %code, %pad ]\n"
                "  ret i32 %status }\n",
                "", 7);
}

static void begincatch_needs_an_exception(Fixture *fixture)
{
    assert_run_fails(fixture,
                     "define i32 @main() " CXX " {\n"
                     "  call void @llvm.eh.begincatch(ptr null, ptr null)\n"
                     "  ret i32 0 }\n" INTRINSICS,
                     "", 2, "needs an exception");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(cases_print_their_output),
        TEST(left_catch_destroys_its_object_with_or_without_endcatch),
        TEST(except_block_gets_the_code),
        TEST(begincatch_needs_an_exception),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
