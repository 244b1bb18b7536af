/* The passes for landing pads: how they work together, and the shapes that they refuse. */
#include "analysis/eh_model.h"
#include "ir/edit.h"
#include "tests/transforms/pass_check.h"
#include "transforms/landing/landing.h"
#include "transforms/pipeline.h"

static const char *read_input(Fixture *fixture, const char *name)
{
    const Text text =
        load_source(fixture, format_string(fixture, "transforms/inputs/landing/%s.ll", name)).text;
    return format_string(fixture, "%.*s", (int)text.length, text.bytes);
}

static const char *with_declarations(Fixture *fixture, const char *name)
{
    return format_string(fixture, "%s%s", read_input(fixture, name),
                         read_input(fixture, "declarations"));
}

static void passes_in_turn_do_what_the_last_does_alone(Fixture *fixture)
{
    static const char *const pairs[] = {"end-catches/shared-pad",
                                        "promote-pad-values/exception-and-selector",
                                        "classify-blocks/mixed-blocks",
                                        "ask-for-codes/code-from-pad",
                                        "lift-from-tests/among-tests",
                                        "demote-for-handlers/in-and-out",
                                        "outline-handlers/cleanup-and-catch",
                                        "replace-pads/actions"};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *path = format_string(fixture, "transforms/passes/%s.ll", pairs[i]);
        parse_ir_file(fixture, path);
        run_checked(fixture, "replace-pads");
        const char *at_once = module_text(fixture);
        parse_ir_file(fixture, path);
        for (size_t j = 0; j < COUNT_OF(pairs); j++)
            run_checked(fixture,
                        format_string(fixture, "%.*s", (int)strcspn(pairs[j], "/"), pairs[j]));
        assert_text_equal(module_text(fixture), at_once);
    }
}

static void outline_and_adopt(Fixture *fixture)
{
    ehc_run_pass(ehc_find_pass(text_of("replace-pads")), &fixture->module);
    ehc_run_pass(&ehc_passes[PASS_ADOPT_HANDLERS], &fixture->module);
}

static void refusals_name_the_block_and_the_rule(Fixture *fixture)
{
    static const struct {
        const char *name, *block;
        uint32_t line;
        const char *rule;
    } refusals[] = {
        {"catch-begun-in-normal-code", "pad.1", 7, "began with no exception"},
        {"catch-inside-itself", "catch.end.1", 7, "cannot come to that handler again"},
        {"catches-inside-each-other", "landed", 12, "cannot come to that handler again"},
        {"catch-without-clause", "pad", 6, "needs a clause for it"},
        {"cleanup-returns", "pad", 6, "a cleanup cannot return"},
        {"exception-as-value", "catch", 11, "is not given the address of the exception"},
        {"filter-would-see-rethrow", "on.long", 14, "an SEH filter would see the others"},
        {"inner-try-ends-outer-catch", "inner", 13, "cannot end the catch around that cleanup"},
        {"marked-scope-skips-outer", "pad", 10, "must end with those of the scope around it"},
        {"tail-call-in-catch", "catch", 9, "cannot make a musttail call"},
        {"object-not-in-frame", "catch", 9, "needs a fixed place in the frame"},
        {"rethrow-after-own-catch", "pad", 6, "would rethrow the new exception"},
        {"rethrow-ahead-of-catch", "pad", 6, "would rethrow the new exception"},
        {"try-in-finally", "pad", 6, "an SEH cleanup cannot hold a try"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const char *name = format_string(fixture, "refused/%s", refusals[i].name);
        assert_ir_fails(fixture, with_declarations(fixture, name), outline_and_adopt,
                        refusals[i].line, refusals[i].rule);
        assert_contains(fixture->error.message,
                        format_string(fixture, "block %%%s of @test", refusals[i].block));
    }
}

static void a_callee_may_rethrow_its_own_exception(Fixture *fixture)
{
    parse_ir(fixture, with_declarations(fixture, "rethrow-in-a-catch-of-the-callee"));
    ehc_prepare_module(&fixture->module, (PipelineOptions){.level = LEVEL_O0});
    assert_int_equal(function_named(fixture, "test")->form, EH_FUNCLETS);
}

static void a_handler_has_no_other_use(Fixture *fixture)
{
    const Text text =
        load_source(fixture, "transforms/passes/adopt-handlers/catch-and-cleanup.ll").text;
    const char *ir =
        format_string(fixture, "%.*s@kept = global ptr @test.cleanup\n", TEXT_ARGUMENTS(text));
    assert_ir_fails(fixture, ir, outline_and_adopt, 33, "only a list of actions may name it");
}

static void selectors_of_other_shapes_are_refused(Fixture *fixture)
{
    static const char *const selectors[] = {
        "external constant { i32, ptr }",
        "constant { i32, ptr } { i32 0, ptr @say }",
        "constant { i32, ptr } { i32 0, ptr getelementptr (i8, ptr @int, i64 4) }",
        "constant { i32, i32 } { i32 0, i32 4096 }",
        "constant { i32, i32, ptr } { i32 0, i32 0, ptr @int }",
        "constant ptr @int"};
    for (size_t i = 0; i < COUNT_OF(selectors); i++)
        assert_ir_fails(fixture,
                        format_string(fixture, "%s@selector = %s\n",
                                      with_declarations(fixture, "any-selector"), selectors[i]),
                        outline_and_adopt, 6, "the selector @selector must be a type descriptor");
}

/* Each try lies in the next, and has a call of its own. */
static void nested_tries_share_their_catches(Fixture *fixture)
{
    enum { DEPTH = 20 };
    Buffer text = {.arena = &fixture->arena};
    ehc_put_format(&text, "define void @test() personality ptr @__CxxFrameHandler3 {\n"
                          "%%slot = alloca { ptr, i32 }\nbr label %%in0\n");
    for (int i = 0; i < DEPTH; i++) {
        ehc_put_format(&text,
                       "in%d: invoke void @throw(i32 0) to label %%in%d unwind label %%pad%d\n"
                       "pad%d: %%p%d = landingpad { ptr, i32 }",
                       i, i + 1, i, i, i);
        for (int j = i; j < DEPTH; j++)
            ehc_put_format(&text, " catch ptr @type%d", j);
        ehc_put_format(&text,
                       "\nstore { ptr, i32 } %%p%d, ptr %%slot\nbr label %%test%d\n"
                       "test%d: %%q%d = load { ptr, i32 }, ptr %%slot\n"
                       "%%s%d = extractvalue { ptr, i32 } %%q%d, 1\n",
                       i, i, i, i, i, i);
        ehc_put_format(&text,
                       "%%id%d = call i32 @llvm.eh.typeid.for.p0(ptr @type%d)\n"
                       "%%is%d = icmp eq i32 %%s%d, %%id%d\n"
                       "br i1 %%is%d, label %%on%d, label %%test%d\n"
                       "on%d: call void @llvm.eh.begincatch(ptr null, ptr null)\n"
                       "call void @llvm.eh.endcatch()\nbr label %%in%d\n",
                       i, i, i, i, i, i, i, i + 1, i, i + 1);
    }
    ehc_put_format(&text, "in%d: ret void\ntest%d: unreachable\n}\n", DEPTH, DEPTH);
    for (int i = 0; i < DEPTH; i++)
        ehc_put_format(&text, "@type%d = external global i8\n", i);
    ehc_put_format(&text, "%s", read_input(fixture, "declarations"));
    parse_ir(fixture, ehc_buffer_string(&text));
    outline_and_adopt(fixture);
    assert_int_equal(count_opcode(function_named(fixture, "test"), OP_CATCHPAD), DEPTH);
}

static void turn_blocks(Fixture *fixture, Function *function, uint32_t turn)
{
    const uint32_t count = function->blocks.count - ENTRY_BLOCK;
    BlockId *order = NEW_ARRAY(&fixture->arena, BlockId, count);
    order[0] = ENTRY_BLOCK;
    for (uint32_t i = 1; i < count; i++)
        order[i] =
            (BlockId)(ENTRY_BLOCK + 1 + ((turn % 2 ? count - i : i) + turn / 2) % (count - 1));
    ehc_reorder_blocks(function, order, count);
}

/* The states as kind>parent, then the tries as (low,high,catch_high). */
static const char *tables_after_turn(Fixture *fixture, uint32_t turn)
{
    static const char *const kinds[] = {"cleanup", "try", "catch"};
    parse_ir(fixture, with_declarations(fixture, "nested"));
    Function *function = function_named(fixture, "test");
    turn_blocks(fixture, function, turn);
    outline_and_adopt(fixture);
    ehc_run_pass(ehc_find_pass(text_of("prepare-funclets")), &fixture->module);
    const Cfg cfg = ehc_build_cfg(function);
    const Colours colours = ehc_colour_blocks(&cfg);
    const EhModel model = ehc_number_states(&cfg, &colours);
    Buffer text = {.arena = &fixture->arena};
    FOR_EACH (const EhState, state, &model.states)
        ehc_put_format(&text, "%s>%d ", kinds[state->kind], state->parent);
    for (uint32_t i = 0; i < model.tries.count; i++)
        ehc_put_format(&text, "(%d,%d,%d)", model.tries.items[i].low, model.tries.items[i].high,
                       model.tries.items[i].catch_high);
    return ehc_buffer_string(&text);
}

/* Every rotation of the blocks, forwards and backwards. */
static void tables_do_not_depend_on_block_order(Fixture *fixture)
{
    for (uint32_t turn = 0; turn < 24; turn++)
        assert_text_equal(
            tables_after_turn(fixture, turn),
            "cleanup>-1 try>0 cleanup>1 catch>0 cleanup>3 try>4 catch>4 (1,2,6)(5,5,6)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(passes_in_turn_do_what_the_last_does_alone),
        TEST(tables_do_not_depend_on_block_order),
        TEST(refusals_name_the_block_and_the_rule),
        TEST(a_callee_may_rethrow_its_own_exception),
        TEST(a_handler_has_no_other_use),
        TEST(selectors_of_other_shapes_are_refused),
        TEST(nested_tries_share_their_catches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
