/* The passes for landing pads: IR in and IR out, and the shapes that they refuse. */
#include "analysis/states.h"
#include "ir/edit.h"
#include "tests/transforms/pass_check.h"
#include "transforms/landing/landing.h"
#include "transforms/passes.h"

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

/* The module's definitions, without its declarations. */
static const char *definitions(Fixture *fixture)
{
    const char *all = "";
    for (const char *start = module_text(fixture); (start = strstr(start, "\ndefine "));) {
        const char *end = strstr(start, "\n}\n");
        assert_non_null(end);
        all = format_string(fixture, "%s%.*s\n}\n", all, (int)(end - start - 1), start + 1);
        start = end;
    }
    return all;
}

static void assert_rewrites(Fixture *fixture, const char *pass, const char *name)
{
    parse_ir(fixture, with_declarations(fixture, name));
    assert_true(run_checked(fixture, pass));
    assert_text_equal(definitions(fixture),
                      read_input(fixture, format_string(fixture, "%s.after", name)));
}

static const char *const passes[] = {
    "promote-pad-values",  "classify-blocks",  "ask-for-codes", "lift-from-tests",
    "demote-for-handlers", "outline-handlers", "replace-pads"};

static void each_pass_rewrites_its_example(Fixture *fixture)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        assert_rewrites(fixture, passes[i], passes[i]);
}

static void passes_in_turn_do_what_the_last_does_alone(Fixture *fixture)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        parse_ir(fixture, with_declarations(fixture, passes[i]));
        run_checked(fixture, "replace-pads");
        const char *at_once = definitions(fixture);
        parse_ir(fixture, with_declarations(fixture, passes[i]));
        for (size_t j = 0; j < COUNT_OF(passes); j++)
            run_checked(fixture, passes[j]);
        assert_text_equal(definitions(fixture), at_once);
    }
}

static void demoted_phi_may_feed_the_exception(Fixture *fixture)
{
    parse_ir(fixture, with_declarations(fixture, "exception-meets-phi"));
    assert_true(run_checked(fixture, "demote-for-handlers"));
    assert_contains(definitions(fixture), "[ undef, %join ]");
}

static void only_private_loads_go_ahead_of_an_endcatch(Fixture *fixture)
{
    parse_ir(fixture, with_declarations(fixture, "loads-after-endcatch"));
    assert_true(run_checked(fixture, "lift-from-tests"));
    assert_contains(definitions(fixture), "ptr %private, align 4\n  call void @llvm.eh.endcatch()");
    assert_contains(definitions(fixture), "first.more:\n  %stays = load");
    assert_contains(definitions(fixture), "second.more:\n  %stays.too = load");
}

static void outlined_finally_is_used_as_it_is(Fixture *fixture)
{
    assert_rewrites(fixture, "replace-pads", "finally-as-it-is");
}

static void outline_and_adopt(Fixture *fixture)
{
    ehc_run_pass(ehc_find_pass(text_of("replace-pads")), &fixture->module);
    ehc_adopt_handlers(&fixture->module);
}

static void refusals_name_the_block_and_the_rule(Fixture *fixture)
{
    static const struct {
        const char *name, *block;
        uint32_t line;
        const char *rule;
    } refusals[] = {
        {"catch-all-tested-early", "pad", 6, "must follow those for the other clauses"},
        {"catch-inside-itself", "catch", 11, "a catch cannot lie inside itself"},
        {"catch-resumes", "catch", 13, "once a catch has been chosen it cannot resume"},
        {"catch-skips-outer-cleanup", "catch", 13, "must meet the same actions"},
        {"catch-unwinds-to-its-start", "pad", 6, "cannot unwind to the pad that it starts at"},
        {"catch-without-clause", "pad", 6, "needs a clause for it"},
        {"catch-without-endcatch", "catch", 11, "must call llvm.eh.endcatch before it returns"},
        {"catches-inside-each-other", "catch", 16, "a catch cannot lie inside itself"},
        {"cleanup-chooses-actions", "pad", 6, "must not depend on what it computes"},
        {"cleanup-returns", "pad", 6, "but this one can return"},
        {"code-in-cleanup", "landed", 7, "only an __except block can ask for the exception code"},
        {"exception-as-value", "catch", 11, "a handler is given neither the exception nor"},
        {"indirectbr-in-catch", "catch", 11, "cannot use indirectbr"},
        {"inner-catch-leaves-outer-open", "catch.end", 41, "must call llvm.eh.endcatch"},
        {"pads-in-catch-disagree", "catch", 11, "all the pads inside a catch must agree"},
        {"selector-in-normal-code", "after", 13, "normal code is given neither the exception nor"},
        {"tests-in-a-loop", "pad", 6, "must not form a loop"},
        {"tests-out-of-order", "pad", 6, "must come in the order of the clauses"},
        {"try-in-cleanup", "pad", 6, "a cleanup cannot hold a try"},
        {"two-catch-objects", "first", 18, "a catch has one object"},
        {"outer-test-in-inner-catch", "catch.begin.1", 17, "of the latest exception"},
        {"inner-test-in-outer-catch", "catch.end", 19, "of the latest exception"},
        {"selector-meets-other-value", "test", 24, "of the latest exception"},
        {"code-after-later-exception", "join", 21, "of the latest exception"},
        {"code-in-pad-phi", "landed.1", 17, "of the latest exception"},
        {"endcatch-after-test", "on", 21, "must end before the next is chosen"},
        {"object-on-one-path", "with", 20, "a catch has one object"},
        {"try-in-two-catches", "catch.begin", 26, "must lie in that catch alone"},
        {"clause-behind-endless-code", "pad", 6, "must follow a test for each clause"},
        {"catch-unwinds-to-empty-pad", "on", 13, "must meet the same actions"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const char *name = format_string(fixture, "refused/%s", refusals[i].name);
        assert_ir_fails(fixture, with_declarations(fixture, name), outline_and_adopt,
                        refusals[i].line, refusals[i].rule);
        assert_contains(fixture->error.message,
                        format_string(fixture, "block %%%s of @test", refusals[i].block));
    }
}

static void invoke_in_a_catch_keeps_its_empty_pad(Fixture *fixture)
{
    parse_ir(fixture, with_declarations(fixture, "refused/catch-unwinds-to-empty-pad"));
    assert_false(run_checked(fixture, "simplify-cleanups"));
}

static void throw_cannot_pass_over_outer_actions(Fixture *fixture)
{
    assert_ir_fails(fixture, with_declarations(fixture, "refused/throw-by-plain-call"),
                    outline_and_adopt, 15, "so it must be an invoke");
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
        TEST(each_pass_rewrites_its_example),
        TEST(passes_in_turn_do_what_the_last_does_alone),
        TEST(demoted_phi_may_feed_the_exception),
        TEST(only_private_loads_go_ahead_of_an_endcatch),
        TEST(outlined_finally_is_used_as_it_is),
        TEST(tables_do_not_depend_on_block_order),
        TEST(refusals_name_the_block_and_the_rule),
        TEST(invoke_in_a_catch_keeps_its_empty_pad),
        TEST(throw_cannot_pass_over_outer_actions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
