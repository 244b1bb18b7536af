/* Which funclets each block runs in. */
#include "analysis/colours.h"
#include "tests/harness/harness.h"

#define START                                \
    "declare i32 @__CxxFrameHandler3(...)\n" \
    "declare void @g()\n"                    \
    "define void @f() personality ptr @__CxxFrameHandler3 {\n"

static Colours colour_function(Fixture *fixture)
{
    const Cfg cfg = ehc_build_cfg(function_named(fixture, "f"));
    return ehc_colour_blocks(&cfg);
}

static void a_catchswitch_and_a_continuation_take_the_parents_colour(Fixture *fixture)
{
    static const char *const expected[][2] = {
        {"entry", "entry"},     {"dispatch", "entry"}, {"outer", "outer"},
        {"nested", "outer"},    {"inner", "inner"},    {"resumed", "outer"},
        {"cleanup", "cleanup"}, {"tail", "cleanup"},   {"done", "entry"}};
    parse_ir(fixture, START
             "entry:    invoke void @g() to label %done unwind label %dispatch\n"
             "dispatch: %s = catchswitch within none [label %outer] unwind label %cleanup\n"
             "outer:    %o = catchpad within %s [ptr null, i32 64, ptr null]\n"
             "  invoke void @g() [\"funclet\"(token %o)] to label %resumed unwind label %nested\n"
             "nested:   %t = catchswitch within %o [label %inner] unwind label %cleanup\n"
             "inner:    %i = catchpad within %t [ptr null, i32 64, ptr null]\n"
             "          catchret from %i to label %resumed\n"
             "resumed:  catchret from %o to label %done\n"
             "cleanup:  %c = cleanuppad within none []\n"
             "          br label %tail\n"
             "tail:     cleanupret from %c unwind to caller\n"
             "dead:     br label %tail\n"
             "done:     ret void\n"
             "}");
    const Function *function = function_named(fixture, "f");
    const Colours colours = colour_function(fixture);
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(colours.of_block[block_named(function, expected[i][0])],
                         block_named(function, expected[i][1]));
    assert_int_equal(colours.of_block[block_named(function, "dead")], NO_BLOCK);
    assert_null(colours.others);
    assert_int_equal(ehc_parent_colour(function, value_named(function, "i")),
                     block_named(function, "outer"));
}

/* The function and `pads` cleanups all run into a loop of `shared` blocks. */
static const char *sharing_program(Fixture *fixture, unsigned pads, unsigned shared)
{
    Buffer text = {.arena = &fixture->arena};
    ehc_put_string(&text, START);
    for (unsigned i = 0; i < pads; i++)
        ehc_put_format(&text,
                       "call%u: invoke void @g() to label %%call%u unwind label %%pad%u\n"
                       "pad%u: %%p%u = cleanuppad within none []\n br label %%shared0\n",
                       i, i + 1, i, i, i);
    ehc_put_format(&text, "call%u: br label %%shared0\n", pads);
    for (unsigned i = 0; i < shared; i++)
        ehc_put_format(&text, "shared%u: br label %%shared%u\n", i, (i + 1) % shared);
    ehc_put_string(&text, "}");
    return ehc_buffer_string(&text);
}

static void a_shared_block_has_each_colour_once(Fixture *fixture)
{
    parse_ir(fixture, sharing_program(fixture, 2, 2));
    const Function *function = function_named(fixture, "f");
    const Colours colours = colour_function(fixture);
    const BlockId shared = block_named(function, "shared1");
    uint32_t seen = 1U << colours.of_block[shared];
    FOR_EACH (const BlockId, colour, &colours.others[shared])
        seen |= 1U << *colour;
    assert_int_equal(colours.others[shared].count, 2);
    assert_int_equal(seen, 1U << ENTRY_BLOCK | 1U << block_named(function, "pad0") |
                               1U << block_named(function, "pad1"));
    assert_int_equal(colours.others[block_named(function, "pad0")].count, 0);
}

static void colour(Fixture *fixture)
{
    colour_function(fixture);
}

static void too_much_sharing_is_refused(Fixture *fixture)
{
    parse_ir(fixture, sharing_program(fixture, 1025, 1025));
    assert_false(try_step(fixture, colour));
    assert_contains(fixture->error.message, "the funclets of @f share too much code");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_catchswitch_and_a_continuation_take_the_parents_colour),
        TEST(a_shared_block_has_each_colour_once), TEST(too_much_sharing_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
