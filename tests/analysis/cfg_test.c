/* The order of blocks, and their predecessors. */
#include "tests/analysis/graphs.h"

static const char *names_of(Fixture *fixture, const Function *function, BlockSpan blocks)
{
    const char *text = "";
    FOR_EACH (const BlockId, block, &blocks) {
        const Text name = name_text(&fixture->module.names, block_at(function, *block)->name);
        text = format_string(fixture, "%s%s ", text, name.bytes);
    }
    return text;
}

static void the_first_successor_comes_first_and_pads_last(Fixture *fixture)
{
    parse_ir(fixture, "declare i32 @__CxxFrameHandler3(...)\n"
                      "define void @f(i1 %c, ptr %g) personality ptr @__CxxFrameHandler3 {\n"
                      "entry: invoke void %g() to label %test unwind label %pad\n"
                      "pad:   %p = cleanuppad within none []\n"
                      "       cleanupret from %p unwind to caller\n"
                      "done:  ret void\n"
                      "dead:  br i1 %c, label %test, label %test\n"
                      "else:  br label %test\n"
                      "then:  br label %test\n"
                      "body:  br i1 %c, label %then, label %else\n"
                      "test:  br i1 %c, label %body, label %done\n"
                      "}");
    const Function *function = function_named(fixture, "f");
    const Cfg cfg = ehc_build_cfg(function);
    assert_string_equal(names_of(fixture, function, cfg.order),
                        "entry test body then else done pad ");
    assert_false(is_reachable(&cfg, block_named(function, "dead")));
    const BlockSpan predecessors = predecessors_of(&cfg, block_named(function, "test"));
    assert_string_equal(names_of(fixture, function, predecessors), "entry dead dead else then ");
}

static void only_edges_on_cycles_lead_backwards(Fixture *fixture)
{
    Random random = random_start(1);
    for (int round = 0; round < 500; round++) {
        const Function *function = random_graph(fixture, &random);
        const Cfg cfg = ehc_build_cfg(function);
        BlockSet ordered = 0;
        FOR_EACH (const BlockId, block, &cfg.order) {
            ordered |= only(*block);
            const BlockSpan successors = successors_of(function, *block);
            FOR_EACH (const BlockId, successor, &successors)
                if (cfg.position[*successor] <= cfg.position[*block])
                    assert_true(reached_from(function, *successor, UINT64_MAX) & only(*block));
        }
        assert_int_equal(ordered,
                         reached_from(function, ENTRY_BLOCK, UINT64_MAX) | only(ENTRY_BLOCK));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_first_successor_comes_first_and_pads_last),
                                       TEST(only_edges_on_cycles_lead_backwards)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
