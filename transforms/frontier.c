/* Searching for dominance frontiers, in time proportional to the edges that lead into them. */
#include "transforms/frontier.h"

typedef struct {
    uint32_t least, most;
} DepthRange;

struct Frontiers {
    Arena *scratch;
    const Dominators *dominators;
    BlockList targets;    /* of the edges that are not in the dominator tree, by source */
    uint32_t *first_edge; /* by place in preorder, and one more */
    DepthRange *tree;     /* node n covers 2n and 2n + 1; edge e is node targets.count + e */
    VECTOR(uint32_t) open, taken;
};

static const DepthRange no_depths = {UINT32_MAX, 0};

static DepthRange depth_of_edge(const Frontiers *frontiers, uint32_t edge)
{
    const uint32_t depth = frontiers->dominators->nodes[frontiers->targets.items[edge]].depth;
    return (DepthRange){depth, depth};
}

static void summarise(DepthRange *tree, size_t node)
{
    const DepthRange left = tree[2 * node];
    const DepthRange right = tree[2 * node + 1];
    tree[node] = (DepthRange){MIN(left.least, right.least), MAX(left.most, right.most)};
}

static void set_edge(Frontiers *frontiers, uint32_t edge, DepthRange depths)
{
    uint32_t node = frontiers->targets.count + edge;
    frontiers->tree[node] = depths;
    for (node /= 2; node > 0; node /= 2)
        summarise(frontiers->tree, node);
}

Frontiers *ehc_index_frontiers(const Function *function, const Dominators *dominators)
{
    Arena *scratch = scratch_of(function);
    Frontiers *frontiers = NEW(scratch, Frontiers);
    frontiers->scratch = scratch;
    frontiers->dominators = dominators;
    frontiers->first_edge = NEW_ARRAY(scratch, uint32_t, dominators->preorder.count + 1);
    for (uint32_t place = 0; place < dominators->preorder.count; place++) {
        const BlockId block = dominators->preorder.items[place];
        const BlockSpan successors = successors_of(function, block);
        FOR_EACH (const BlockId, target, &successors)
            if (dominators->nodes[*target].parent != block)
                PUSH(scratch, &frontiers->targets, *target);
        frontiers->first_edge[place + 1] = frontiers->targets.count;
    }
    const uint32_t count = frontiers->targets.count;
    frontiers->tree = NEW_UNSET(scratch, DepthRange, 2 * (size_t)count);
    for (uint32_t edge = 0; edge < count; edge++)
        frontiers->tree[count + edge] = depth_of_edge(frontiers, edge);
    for (uint32_t node = count; node-- > 1;)
        summarise(frontiers->tree, node);
    return frontiers;
}

/* Opens the few nodes that together cover the edges out of a subtree. */
static void open_subtree(Frontiers *frontiers, const DominatorNode *root)
{
    uint32_t low = frontiers->targets.count + frontiers->first_edge[root->enter];
    uint32_t high = frontiers->targets.count + frontiers->first_edge[root->leave];
    for (; low < high; low = (low + 1) / 2, high /= 2) {
        if (low % 2)
            PUSH(frontiers->scratch, &frontiers->open, low);
        if (high % 2)
            PUSH(frontiers->scratch, &frontiers->open, high - 1);
    }
}

/* An edge that is found is taken out of the tree, so that no later search finds it again. */
static void take_edges(Frontiers *frontiers, BlockList *blocks, DepthRange wanted)
{
    while (frontiers->open.count > 0) {
        const uint32_t node = POP(&frontiers->open);
        if (frontiers->tree[node].least > wanted.most || frontiers->tree[node].most < wanted.least)
            continue;
        if (node < frontiers->targets.count) {
            PUSH(frontiers->scratch, &frontiers->open, 2 * node);
            PUSH(frontiers->scratch, &frontiers->open, 2 * node + 1);
            continue;
        }
        const uint32_t edge = node - frontiers->targets.count;
        set_edge(frontiers, edge, no_depths);
        PUSH(frontiers->scratch, &frontiers->taken, edge);
        PUSH(frontiers->scratch, blocks, frontiers->targets.items[edge]);
    }
}

void ehc_append_frontier(Frontiers *frontiers, BlockList *blocks, uint32_t floor)
{
    for (uint32_t i = 0; i < blocks->count; i++) {
        const DominatorNode *node = &frontiers->dominators->nodes[blocks->items[i]];
        if (node->depth <= floor)
            continue;
        open_subtree(frontiers, node);
        take_edges(frontiers, blocks, (DepthRange){floor + 1, node->depth});
    }
    while (frontiers->taken.count > 0) {
        const uint32_t edge = POP(&frontiers->taken);
        set_edge(frontiers, edge, depth_of_edge(frontiers, edge));
    }
}
