/* Instructions and calls that clang's output for the cases rarely holds. */
#include "tests/interp/running.h"

static void tail_calls_do_not_grow_the_stack(Fixture *fixture)
{
    assert_runs(fixture,
                "define i32 @down(i32 %n) { %end = icmp eq i32 %n, 0\n"
                "  br i1 %end, label %done, label %more\n"
                "more: %m = sub i32 %n, 1\n %r = musttail call i32 @down(i32 %m)\n ret i32 %r\n"
                "done: ret i32 5 }\n"
                "define i32 @main() { %r = call i32 @down(i32 30000)\n ret i32 %r }",
                "", 5);
}

static void wide_integers_pass_through_aggregates_and_floats(Fixture *fixture)
{
    assert_runs(fixture,
                "define i32 @main() { %big = shl i128 -21, 100\n"
                "  %pair = insertvalue { i8, i128 } undef, i128 %big, 1\n"
                "  %back = extractvalue { i8, i128 } %pair, 1\n"
                "  %real = sitofp i128 %back to double\n %again = fptosi double %real to i128\n"
                "  %third = sdiv i128 %again, -3\n %small = lshr i128 %third, 100\n"
                "  %r = trunc i128 %small to i32\n ret i32 %r }",
                "", 7);
}

static void byval_argument_is_a_copy(Fixture *fixture)
{
    assert_runs(fixture,
                "define void @spoil(ptr byval(i32) %p) { %c = load i32, ptr %p\n"
                "  call void @say(i32 %c)\n store i32 0, ptr %p\n ret void }\n"
                "define i32 @main() { %p = alloca i32\n store i32 65, ptr %p\n"
                "  call void @spoil(ptr byval(i32) %p)\n %r = load i32, ptr %p\n ret i32 %r }",
                "A", 65);
}

static void constructors_run_by_priority(Fixture *fixture)
{
    assert_runs(
        fixture,
        "@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] ["
        "{ i32, ptr, ptr } { i32 9, ptr @b, ptr null },"
        "{ i32, ptr, ptr } { i32 1, ptr @other, ptr null }]\n"
        "@other = alias void (), ptr @a\n"
        "define void @a() { call void @say(i32 97)\n ret void }\n"
        "define void @b() { call void @say(i32 98)\n ret void }\n"
        "define i32 @main() { indirectbr ptr blockaddress(@main, %y), [label %x, label %y]\n"
        "x: ret i32 1\ny: ret i32 2 }",
        "ab", 2);
}

static void decorated_name_is_the_same_library_function(Fixture *fixture)
{
    assert_runs(fixture,
                "@format = constant [3 x i8] c\"%d\\00\"\n"
                "declare i32 @\"\\01_vprintf\"(ptr, ptr)\n"
                "define i32 @main() { %list = alloca i32\n store i32 42, ptr %list\n"
                "  %r = call i32 @\"\\01_vprintf\"(ptr @format, ptr %list)\n ret i32 %r }",
                "42", 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(tail_calls_do_not_grow_the_stack),
        TEST(wide_integers_pass_through_aggregates_and_floats),
        TEST(byval_argument_is_a_copy),
        TEST(constructors_run_by_priority),
        TEST(decorated_name_is_the_same_library_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
