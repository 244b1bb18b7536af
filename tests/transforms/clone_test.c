/* The cloning engine in the hands of other directors than that of clone-funclets. */
#include "analysis/verify/verifier.h"
#include "tests/transforms/pass_check.h"
#include "transforms/clone.h"

static const char outlining_input[] =
    "declare i32 @selector() declare void @noise() declare void @end() declare void @use(i32)\n"
    "define void @f(i32 %n) {\n"
    "entry: br label %start\n"
    "start: %first = phi i32 [ %n, %entry ]\n"
    "  %selector = call i32 @selector()\n"
    "  %is_other = icmp eq i32 %selector, 1\n"
    "  br i1 %is_other, label %other, label %next\n"
    "other: call void @use(i32 0)\n br label %loop\n"
    "next: %scaled = mul i32 %selector, 10\n"
    "  switch i32 %scaled, label %other [ i32 20, label %loop ]\n"
    "loop: %i = phi i32 [ 0, %other ], [ %scaled, %next ], [ %j, %loop ]\n"
    "  call void @noise()\n"
    "  %j = add i32 %i, %first\n"
    "  %again = icmp slt i32 %j, %n\n"
    "  br i1 %again, label %loop, label %done\n"
    "done: call void @end()\n call void @use(i32 %j)\n br label %after\n"
    "after: ret void\n}\n"
    "define i32 @g(i32 %outer) {\nentry: unreachable\n}\n";

static bool calls(const Function *function, ValueId id, const char *name)
{
    const Value *value = value_at(function, id);
    return is_call(value) && ehc_global_of(function, value->operands[CALL_CALLEE]) ==
                                 ehc_find_global(function->module, text_of(name));
}

static Direction direct_outlining(Cloner *cloner, ValueId id)
{
    if (calls(cloner->from, id, "selector"))
        return (Direction){CLONE_REPLACE, ehc_integer(cloner->builder.function, TYPE_I32, 2)};
    if (calls(cloner->from, id, "noise"))
        return (Direction){CLONE_SKIP, NO_VALUE};
    if (!calls(cloner->from, id, "end"))
        return (Direction){CLONE_COPY, NO_VALUE};
    ehc_emit_unary(&cloner->builder, OP_RET, TYPE_VOID,
                   ehc_cloned_value(cloner, value_named(cloner->from, "j")));
    return (Direction){CLONE_STOP, NO_VALUE};
}

static ValueId import_as_argument(Cloner *cloner, ValueId value)
{
    assert_true(value == FIRST_ARGUMENT || value == value_named(cloner->from, "first"));
    return FIRST_ARGUMENT;
}

static void a_director_prunes_what_is_outlined(Fixture *fixture)
{
    parse_ir(fixture, outlining_input);
    const Function *from = function_named(fixture, "f");
    Function *into = function_named(fixture, "g");
    const char *before = function_text(fixture, from);
    ehc_remove(into, block_at(into, ENTRY_BLOCK)->first);

    const Director director = {
        .direct = direct_outlining, .import = import_as_argument, .folds = true};
    Cloner cloner = ehc_start_cloning(into, from, &director, NULL);
    cloner.builder.block = ENTRY_BLOCK;
    ehc_emit_jump(&cloner.builder, ehc_clone_edge(&cloner, block_named(from, "start")));
    ehc_finish_cloning(&cloner);

    ehc_verify_module(&fixture->module);
    assert_function_prints_as(fixture, from, before);
    assert_function_prints_as(fixture, into,
                              "define i32 @g(i32 %outer) {\n"
                              "entry:\n  br label %start\n"
                              "start:\n  %first = phi i32 [ %outer, %entry ]\n  br label %next\n"
                              "next:\n  br label %loop\n"
                              "loop:\n  %i = phi i32 [ %j, %loop ], [ 20, %next ]\n"
                              "  %j = add i32 %i, %first\n"
                              "  %again = icmp slt i32 %j, %outer\n"
                              "  br i1 %again, label %loop, label %done\n"
                              "done:\n  ret i32 %j\n}\n");
}

static const char funclet_input[] =
    "define void @f(i32 %a) personality ptr @__CxxFrameHandler3 {\n"
    "entry: invoke i32 @work(i32 1) to label %second unwind label %dispatch\n"
    "second: invoke i32 @work(i32 2) to label %done unwind label %dispatch\n"
    "dispatch: %x = phi i32 [ 10, %entry ], [ 20, %second ]\n"
    "  %switch = catchswitch within none [label %handler] unwind to caller\n"
    "handler: %catch = catchpad within %switch [ptr null, i32 64, ptr null]\n"
    "  %y = add i32 %x, 1\n"
    "  call i32 @look(i32 %y) [ \"funclet\"(token %catch) ]\n"
    "  catchret from %catch to label %caught\n"
    "caught: call i32 @look(i32 %y)\n br label %done\n"
    "done: ret void\n}";

static Version route_within_funclet(Cloner *cloner, BlockId target)
{
    return ehc_pad_of(cloner->from, target) != NO_VALUE ? ONLY_COPY : ORIGINAL;
}

static void a_whole_funclet_is_cloned(Fixture *fixture)
{
    enum { RUNS = 32 };
    Function *function = parse_in_world(fixture, funclet_input);
    const char *before = behaviour_of(fixture, RUNS);
    assert_contains(before, " b b ");
    assert_contains(before, " 15 15 ");

    const Director director = {.route = route_within_funclet};
    Cloner cloner = ehc_start_cloning(function, function, &director, NULL);
    ehc_redirect_edges(&cloner, block_named(function, "second"));
    ehc_finish_cloning(&cloner);
    ehc_repair_ssa(function, &(Analyses){.function = function}, &cloner.twins);

    ehc_verify_module(&fixture->module);
    assert_int_equal(count_opcode(function, OP_CATCHPAD), 2);
    assert_int_equal(count_opcode(function, OP_PHI), 3);
    assert_text_equal(behaviour_of(fixture, RUNS), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(a_director_prunes_what_is_outlined),
                                       TEST(a_whole_funclet_is_cloned)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
