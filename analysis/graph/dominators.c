/* Dominators by the method of Lengauer and Tarjan, in O(edges log blocks) for any graph.
 *
 * Blocks are numbered as the depth-first search met them. The *semidominator* of B is the earliest
 * block with a path to B whose inner blocks all come later than B. It is B's immediate dominator
 * unless some block between the two in the search tree has an earlier semidominator still; then B
 * shares its immediate dominator with the block that has the earliest. */
#include "analysis/graph/dominators.h"

/* Vertices are named by their number. 0, the entry, also ends lists: it is never on one. */
typedef struct {
    uint32_t semi;
    uint32_t dominator; /* or, if that differs from `semi`, at first a vertex that shares it */
    uint32_t ancestor;  /* in the search tree; shortened as paths are compressed */
    uint32_t best;      /* the vertex of least `semi` from here up to, but without, `ancestor` */
    uint32_t first_waiting, next_waiting; /* the vertices whose semidominator this one is */
} Vertex;

/* The vertex of least `semi` among `start` and those of its ancestors that are `done` or later.
 * The path is reversed on the way up, so that the way down needs no stack. */
static uint32_t best_above(Vertex *vertices, uint32_t start, uint32_t done)
{
    uint32_t below = 0;
    uint32_t top = start;
    while (vertices[top].ancestor >= done) {
        const uint32_t above = vertices[top].ancestor;
        vertices[top].ancestor = below;
        below = top;
        top = above;
    }
    while (below != 0) {
        Vertex *vertex = &vertices[below];
        const uint32_t next = vertex->ancestor;
        vertex->ancestor = vertices[top].ancestor;
        if (vertices[vertices[top].best].semi < vertices[vertex->best].semi)
            vertex->best = vertices[top].best;
        top = below;
        below = next;
    }
    return vertices[start].best;
}

static uint32_t semidominator(const Cfg *cfg, Vertex *vertices, uint32_t number)
{
    const BlockSpan predecessors = predecessors_of(cfg, cfg->discovered[number]);
    uint32_t semi = cfg->search_parent[number];
    for (uint32_t i = 0; i < predecessors.count; i++) {
        if (!is_reachable(cfg, predecessors.items[i]))
            continue;
        uint32_t candidate = cfg->discovery[predecessors.items[i]];
        if (candidate > number)
            candidate = vertices[best_above(vertices, candidate, number + 1)].semi;
        semi = MIN(semi, candidate);
    }
    return semi;
}

/* Every vertex later than `semi` is done, so those that wait for it can be decided. */
static void decide_waiting(Vertex *vertices, uint32_t semi)
{
    for (uint32_t at = vertices[semi].first_waiting; at != 0; at = vertices[at].next_waiting) {
        const uint32_t best = best_above(vertices, at, semi + 1);
        vertices[at].dominator = vertices[best].semi < semi ? best : semi;
    }
}

static void find_parents(const Cfg *cfg, DominatorNode *nodes)
{
    const uint32_t count = cfg->order.count;
    Vertex *vertices = NEW_ARRAY(scratch_of(cfg->function), Vertex, count);
    for (uint32_t number = count - 1; number > 0; number--) {
        Vertex *vertex = &vertices[number];
        decide_waiting(vertices, number);
        vertex->semi = vertex->dominator = semidominator(cfg, vertices, number);
        vertex->ancestor = cfg->search_parent[number];
        vertex->best = number;
        if (vertex->semi != vertex->ancestor) {
            vertex->next_waiting = vertices[vertex->semi].first_waiting;
            vertices[vertex->semi].first_waiting = number;
        }
    }
    decide_waiting(vertices, 0);

    for (uint32_t number = 1; number < count; number++) {
        Vertex *vertex = &vertices[number];
        if (vertex->dominator != vertex->semi)
            vertex->dominator = vertices[vertex->dominator].dominator;
        nodes[cfg->discovered[number]].parent = cfg->discovered[vertex->dominator];
    }
}

/* A parent precedes its children in the graph's order, so one sweep backwards counts descendants
 * (in `leave`), and one forwards gives each child the next free stretch of its parent's range. */
static void number_subtrees(BlockSpan order, DominatorNode *nodes, BlockId *preorder)
{
    for (uint32_t i = order.count - 1; i > 0; i--) {
        const DominatorNode *node = &nodes[order.items[i]];
        nodes[node->parent].leave += node->leave + 1;
    }
    nodes[ENTRY_BLOCK].leave = 1;
    preorder[0] = ENTRY_BLOCK;
    for (uint32_t i = 1; i < order.count; i++) {
        DominatorNode *node = &nodes[order.items[i]];
        DominatorNode *parent = &nodes[node->parent];
        node->depth = parent->depth + 1;
        node->enter = parent->leave;
        parent->leave += node->leave + 1;
        node->leave = node->enter + 1;
        preorder[node->enter] = order.items[i];
    }
}

Dominators ehc_build_dominators(const Cfg *cfg)
{
    Arena *scratch = scratch_of(cfg->function);
    DominatorNode *nodes = NEW_ARRAY(scratch, DominatorNode, cfg->function->blocks.count);
    BlockId *preorder = NEW_UNSET(scratch, BlockId, cfg->order.count);
    const ArenaMark mark = ehc_arena_mark(scratch);
    find_parents(cfg, nodes);
    ehc_arena_release(scratch, mark);
    number_subtrees(cfg->order, nodes, preorder);
    return (Dominators){nodes, {preorder, cfg->order.count}};
}
