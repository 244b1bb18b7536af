/* Loops against their definition: strongly connected components, split again without the header. */
#include "analysis/graph/loops.h"
#include "tests/analysis/graphs.h"

/* The blocks on a cycle through `header` that keeps to `allowed`. */
static BlockSet cycle_through(const Cfg *cfg, BlockId header, BlockSet allowed)
{
    BlockSet members = 0;
    const BlockSet reached = reached_from(cfg->function, header, allowed);
    FOR_EACH (const BlockId, block, &cfg->order)
        if ((reached & only(*block)) &&
            (reached_from(cfg->function, *block, allowed) & only(header)))
            members |= only(*block);
    return members;
}

static void compare_with_definition(const Cfg *cfg, const Loops *loops)
{
    BlockId header[MAX_RANDOM_BLOCKS + 1] = {NO_BLOCK};
    uint32_t depth[MAX_RANDOM_BLOCKS + 1] = {0};
    BlockSet later = UINT64_MAX;
    FOR_EACH (const BlockId, block, &cfg->order) {
        const BlockSet members = cycle_through(cfg, *block, later);
        assert_int_equal(loops->outer[*block], members ? header[*block] : NO_BLOCK);
        for (BlockSet rest = members; rest != 0; rest &= rest - 1) {
            header[lowest_bit(rest)] = *block;
            depth[lowest_bit(rest)]++;
        }
        later &= ~only(*block);
    }
    FOR_EACH_BLOCK (block, cfg->function) {
        assert_int_equal(loops->header[block], header[block]);
        assert_int_equal(loops->depth[block], depth[block]);
    }
}

static void random_graphs_agree_with_the_definition(Fixture *fixture)
{
    Random random = random_start(3);
    for (int round = 0; round < 2000; round++) {
        const Cfg cfg = ehc_build_cfg(random_graph(fixture, &random));
        const Loops loops = ehc_find_loops(&cfg);
        compare_with_definition(&cfg, &loops);
    }
}

/* Each block steps forwards and backwards, and the entry can also jump to any of them. */
static void cycles_with_many_entries_nest_deeply(Fixture *fixture)
{
    Function *function = start_graph(fixture, HUGE_GRAPH);
    BlockId *all = NEW_ARRAY(&fixture->arena, BlockId, HUGE_GRAPH);
    for (BlockId block = 2; block <= HUGE_GRAPH; block++) {
        all[HUGE_GRAPH - block] = block;
        add_edges(function, block, (BlockId[]){MAX(block - 1, 2), MIN(block + 1, HUGE_GRAPH)}, 2);
    }
    add_edges(function, ENTRY_BLOCK, all, HUGE_GRAPH - 1);
    const Cfg cfg = ehc_build_cfg(function);
    const Loops loops = ehc_find_loops(&cfg);
    assert_int_equal(loops.depth[ENTRY_BLOCK], 0);
    assert_int_equal(loops.depth[HUGE_GRAPH], HUGE_GRAPH - 1);
    assert_int_equal(loops.outer[HUGE_GRAPH], HUGE_GRAPH - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(random_graphs_agree_with_the_definition),
                                       TEST(cycles_with_many_entries_nest_deeply)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
