/* Finding loops from the inside out.
 *
 * The loop of a header H holds the blocks below H in the search tree that can get back to H without
 * leaving that subtree. Headers are taken last to first. Each walks backwards from its back edges
 * and merges what it meets into itself, so that an outer loop passes an inner one in a single step.
 *
 * An edge comes into play only at the root of the smallest subtree that holds both its ends. So a
 * walk never strays out through a second entry to a cycle, and follows each edge once. */
#include "analysis/graph/loops.h"

#include "support/bisect.h"

typedef struct Edge {
    BlockId from, to;
    struct Edge *next;
} Edge;

typedef struct {
    Edge *dormant;  /* the edges that come into play here */
    Edge *incoming; /* those in play that enter this block, or the loop it stands for */
    BlockId merged_into;
} Node;

static bool is_search_ancestor(const Cfg *cfg, BlockId above, BlockId below)
{
    return cfg->discovery[above] <= cfg->discovery[below] &&
           cfg->position[above] <= cfg->position[below];
}

static bool has_cycle(const Cfg *cfg)
{
    for (uint32_t i = 0; i < cfg->order.count; i++) {
        const BlockSpan successors = successors_of(cfg->function, cfg->order.items[i]);
        for (uint32_t k = 0; k < successors.count; k++)
            if (cfg->position[successors.items[k]] <= i + 1)
                return true;
    }
    return false;
}

/* The last block of a path from the entry that is an ancestor of `block`. */
static BlockId common_ancestor(const Cfg *cfg, BlockSpan path, BlockId block)
{
    Bisection search = start_bisection(path.count);
    while (is_bisecting(search))
        bisect(&search, is_search_ancestor(cfg, path.items[search.at], block));
    return path.items[search.at - 1];
}

static void link_edge(Edge **list, Edge *edge)
{
    edge->next = *list;
    *list = edge;
}

static void file_edges(const Cfg *cfg, Node *nodes)
{
    Arena *scratch = scratch_of(cfg->function);
    Edge *edge = NEW_UNSET(scratch, Edge, cfg->first_predecessor[cfg->function->blocks.count]);
    BlockId *path = NEW_UNSET(scratch, BlockId, cfg->order.count);
    uint32_t length = 0;
    for (uint32_t number = 0; number < cfg->order.count; number++) {
        const BlockId from = cfg->discovered[number];
        while (length > 0 && !is_search_ancestor(cfg, path[length - 1], from))
            length--;
        path[length++] = from;
        const BlockSpan successors = successors_of(cfg->function, from);
        for (uint32_t i = 0; i < successors.count; i++) {
            const BlockId to = successors.items[i];
            const BlockId root = is_search_ancestor(cfg, from, to)
                                     ? from
                                     : common_ancestor(cfg, (BlockSpan){path, length}, to);
            *edge = (Edge){.from = from, .to = to};
            link_edge(&nodes[root].dormant, edge++);
        }
    }
}

/* The header of the outermost loop found so far around a block, or the block itself. */
static BlockId representative(Node *nodes, BlockId block)
{
    while (nodes[block].merged_into != NO_BLOCK) {
        const BlockId above = nodes[block].merged_into;
        if (nodes[above].merged_into != NO_BLOCK)
            nodes[block].merged_into = nodes[above].merged_into;
        block = nodes[block].merged_into;
    }
    return block;
}

static Edge *take_edge(Edge **list)
{
    Edge *edge = *list;
    *list = edge->next;
    return edge;
}

/* The edges in play that enter `header` are its back edges. Their list is the work list. */
static void collect_loop(const Loops *loops, Node *nodes, BlockId header)
{
    Edge **work = &nodes[header].incoming;
    loops->header[header] = header;
    while (*work) {
        const BlockId member = representative(nodes, take_edge(work)->from);
        if (member == header)
            continue;
        nodes[member].merged_into = header;
        if (loops->header[member] == member)
            loops->outer[member] = header;
        else
            loops->header[member] = header;
        while (nodes[member].incoming)
            link_edge(work, take_edge(&nodes[member].incoming));
    }
}

static void measure_depths(const Cfg *cfg, const Loops *loops)
{
    FOR_EACH (const BlockId, block, &cfg->order) {
        const BlockId header = loops->header[*block];
        loops->depth[*block] =
            header == *block ? loops->depth[loops->outer[header]] + 1 : loops->depth[header];
    }
}

Loops ehc_find_loops(const Cfg *cfg)
{
    Arena *scratch = scratch_of(cfg->function);
    const uint32_t block_count = cfg->function->blocks.count;
    const Loops loops = {NEW_ARRAY(scratch, BlockId, block_count),
                         NEW_ARRAY(scratch, BlockId, block_count),
                         NEW_ARRAY(scratch, uint32_t, block_count)};
    if (!has_cycle(cfg))
        return loops;

    const ArenaMark mark = ehc_arena_mark(scratch);
    Node *nodes = NEW_ARRAY(scratch, Node, block_count);
    file_edges(cfg, nodes);
    for (uint32_t number = cfg->order.count; number-- > 0;) {
        const BlockId block = cfg->discovered[number];
        while (nodes[block].dormant) {
            Edge *edge = take_edge(&nodes[block].dormant);
            link_edge(&nodes[representative(nodes, edge->to)].incoming, edge);
        }
        if (nodes[block].incoming)
            collect_loop(&loops, nodes, block);
    }
    ehc_arena_release(scratch, mark);
    measure_depths(cfg, &loops);
    return loops;
}
