/* The dominator tree against its definition. */
#include "analysis/graph/dominators.h"
#include "tests/analysis/graphs.h"

/* A block dominates what cannot be reached without it. */
static bool dominates_by_definition(const Function *function, BlockId above, BlockId below)
{
    const BlockSet without = reached_from(function, ENTRY_BLOCK, ~only(above)) | only(ENTRY_BLOCK);
    return above == ENTRY_BLOCK || !(without & only(below));
}

static void check_block(const Cfg *cfg, const Dominators *tree, BlockId block)
{
    const DominatorNode *node = &tree->nodes[block];
    uint32_t depth = 0;
    BlockId nearest = NO_BLOCK;
    FOR_EACH (const BlockId, above, &cfg->order) {
        const bool expected = dominates_by_definition(cfg->function, *above, block);
        assert_int_equal(dominates(tree, *above, block), expected);
        if (expected && *above != block) {
            depth++;
            nearest = *above;
        }
    }
    assert_int_equal(node->parent, nearest);
    assert_int_equal(node->depth, depth);
    assert_int_equal(tree->preorder.items[node->enter], block);
}

static void random_graphs_agree_with_the_definition(Fixture *fixture)
{
    Random random = random_start(2);
    for (int round = 0; round < 2000; round++) {
        const Cfg cfg = ehc_build_cfg(random_graph(fixture, &random));
        const Dominators tree = ehc_build_dominators(&cfg);
        FOR_EACH_BLOCK (block, cfg.function) {
            if (is_reachable(&cfg, block))
                check_block(&cfg, &tree, block);
            else
                assert_int_equal(tree.nodes[block].enter, tree.nodes[block].leave);
        }
    }
}

/* Like a long run of invokes with one pad. */
static void a_deep_chain_may_share_one_successor(Fixture *fixture)
{
    const BlockId shared = HUGE_GRAPH;
    Function *function = start_graph(fixture, HUGE_GRAPH);
    for (BlockId block = ENTRY_BLOCK; block < shared; block++)
        add_edges(function, block, (BlockId[]){shared, block + 1}, 2);
    add_edges(function, shared, NULL, 0);
    const Cfg cfg = ehc_build_cfg(function);
    const Dominators tree = ehc_build_dominators(&cfg);
    assert_int_equal(tree.nodes[shared].parent, ENTRY_BLOCK);
    assert_int_equal(tree.nodes[shared - 1].depth, HUGE_GRAPH - 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(random_graphs_agree_with_the_definition),
                                       TEST(a_deep_chain_may_share_one_successor)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
