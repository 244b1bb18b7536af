/* Allocas in handlers: which move to the frame, which stay, and which are refused. */
#include "tests/transforms/pass_check.h"
#include "transforms/pipeline.h"
#include "transforms/landing/landing.h"

typedef struct {
    const char *enter, *leave;
} Form;

/* Each has a catch that goes on at %after. */
static const Form forms[] = {
    {"%s = catchswitch within none [label %catch] unwind to caller "
     "catch: %t = catchpad within %s [ptr null, i32 64, ptr null]",
     "catchret from %t to label %after"},
    {"%t = catchpad [] to label %catch unwind label %end end: catchendpad unwind to caller catch:",
     "catchret %t to label %after"},
    {"landingpad { ptr, i32 } catch ptr null call void @llvm.eh.begincatch(ptr null, ptr null)",
     "call void @llvm.eh.endcatch() br label %after"}};

typedef struct {
    const char *inside, *after; /* the code in the catch, and that which follows it */
    const char *next;           /* `try` makes a loop */
} Program;

/* The code in the catch is on line 3. */
static const char *text_in(Fixture *fixture, const Form *form, const Program *program)
{
    return format_string(
        fixture,
        "define void @f(i32 %%n) personality ptr @__CxxFrameHandler3 { entry: %%local = alloca ptr "
        "br label %%try try: invoke void @work() to label %%done unwind label %%pad\n"
        "pad: %s\n%s\n%s after: %s br label %%%s done: ret void }\n"
        "@global = global ptr null declare void @work() declare void @use(ptr) nounwind "
        "define void @keep(ptr %%p) nounwind { store ptr %%p, ptr @global ret void } "
        "declare i32 @__CxxFrameHandler3(...) declare void @llvm.eh.endcatch() "
        "declare void @llvm.eh.begincatch(ptr, ptr)",
        form->enter, program->inside, form->leave, program->after, program->next);
}

static void prepare(Fixture *fixture)
{
    FOR_EACH_STEP (step, &fixture->module, LEVEL_O0)
        ehc_run_step(step, &fixture->module);
}

static void assert_each_form(Fixture *fixture, const Program *program, bool moves)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        parse_ir(fixture, text_in(fixture, &forms[i], program));
        assert_int_equal(run_checked(fixture, "hoist-allocas"), moves);
        prepare(fixture);
    }
}

static void one_of_constant_size_moves_if_one_place_will_do(Fixture *fixture)
{
    static const Program programs[] = {
        {"%a = alloca i32 store ptr %a, ptr @global", "", "done"},
        {"%a = alloca i32", "call void @use(ptr %a)", "try"},
        {"%a = alloca [100000 x i8] call void @keep(ptr %a)", "", "done"}};
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        assert_each_form(fixture, &programs[i], true);
}

static void others_stay_if_they_end_with_the_catch(Fixture *fixture)
{
    static const Program programs[] = {
        {"%a = alloca i8, i32 %n call void @use(ptr %a)", "", "try"},
        {"%a = alloca [100000 x i8] call void @use(ptr %a)", "", "done"},
        {"%a = alloca i8, i32 %n store ptr %a, ptr %local %b = load ptr, ptr %local "
         "call void @use(ptr %b)",
         "store ptr null, ptr %local", "try"}};
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        assert_each_form(fixture, &programs[i], false);
}

static void the_rest_are_refused(Fixture *fixture)
{
    static const Program programs[] = {
        {"%a = alloca i8, i32 %n", "call void @use(ptr %a)", "done"},
        {"%a = alloca i8, i32 %n store ptr %a, ptr %local",
         "%b = load ptr, ptr %local call void @use(ptr %b)", "done"},
        {"%a = alloca i8, i32 %n call void @keep(ptr %a)", "", "done"},
        {"%a = alloca ptr %old = load ptr, ptr @global store ptr %old, ptr %a "
         "store ptr %a, ptr @global",
         "", "try"}};
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        for (size_t j = 0; j < COUNT_OF(forms); j++)
            assert_ir_fails(fixture, text_in(fixture, &forms[j], &programs[i]), prepare, 3,
                            "may be used after its catch or cleanup has ended");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(one_of_constant_size_moves_if_one_place_will_do),
        TEST(others_stay_if_they_end_with_the_catch),
        TEST(the_rest_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
