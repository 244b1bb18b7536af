/* Whatever would crash a program is a located error. */
#include "tests/interp/running.h"

/* The body starts on line 2. */
static void assert_main_fails(Fixture *fixture, const char *body, uint32_t line,
                              const char *message)
{
    const char *ir = format_string(fixture,
                                   "define i32 @main() {\n%s\n ret i32 0 }\n"
                                   "declare void @mystery()\n"
                                   "declare ptr @malloc(i32)\n"
                                   "declare void @free(ptr)\n"
                                   "@elsewhere = external global i32\n"
                                   "define ptr @local() { %%a = alloca i32\n ret ptr %%a }",
                                   body);
    assert_run_fails(fixture, ir, "", line, message);
}

static void bad_accesses_are_explained(Fixture *fixture)
{
    assert_main_fails(fixture, "%p = inttoptr i32 123456 to ptr\n load i32, ptr %p", 3, "wild");
    assert_main_fails(fixture, "%p = alloca i32\n store i64 0, ptr %p", 3, "bounds");
    assert_main_fails(fixture, "%p = call ptr @local()\n load i32, ptr %p", 3, "life has ended");
    assert_main_fails(fixture, "store i32 0, ptr @info", 2, "constant");
    assert_main_fails(fixture,
                      "%p = call ptr @malloc(i32 4)\n call void @free(ptr %p)\n load i8, ptr %p", 4,
                      "freed");
}

static void bad_calls_are_explained(Fixture *fixture)
{
    assert_main_fails(fixture, "%p = alloca i32\n call void %p()", 3, "not the address of a");
    assert_main_fails(fixture, "call void @say()", 2, "too few arguments");
}

static void unknown_externals_are_named(Fixture *fixture)
{
    assert_main_fails(fixture, "call void @mystery()", 2, "unknown external function @mystery");
    assert_main_fails(fixture, "load i32, ptr @elsewhere", 2, "external variable @elsewhere");
}

static void runaway_programs_are_stopped(Fixture *fixture)
{
    assert_main_fails(fixture, "call i32 @main()", 2, "stack overflow");
    assert_main_fails(fixture, "alloca i64, i32 -1", 2, "stack overflow");
    assert_main_fails(fixture, "br label %l\nl: br label %l\nrest:", 3, "still running");
    assert_main_fails(fixture, "unreachable\nrest:", 2, "`unreachable` in @main");
}

static void unhandled_exceptions_are_described(Fixture *fixture)
{
    assert_main_fails(fixture, "load i32, ptr null", 2, "0xC0000005");
    assert_main_fails(fixture, "udiv i128 1, 0", 2, "0xC0000094");
    assert_main_fails(fixture, "srem i32 -2147483648, -1", 2, "0xC0000095");
    assert_main_fails(fixture, "call void @throw(i32 1)", 0, "type int is not caught");
    assert_main_fails(fixture, "call void @rethrow()", 0, "no exception to rethrow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(bad_accesses_are_explained),         TEST(bad_calls_are_explained),
        TEST(unknown_externals_are_named),        TEST(runaway_programs_are_stopped),
        TEST(unhandled_exceptions_are_described),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
