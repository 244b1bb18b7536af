/* Ordering the nodes, so that each loop and each handler is in one piece.
 *
 * The order is that of a tree: a node, then each of its children with all that is below it. A node
 * hangs below the nearest one that has all its predecessors below it, as in a dominator tree, and
 * after the siblings that lead to it. So a scope can start at its parent, end just before it, and
 * enclose every edge to it. A node that this would put inside a loop or a handler to which it does
 * not belong is moved up until it is outside.
 *
 *   entry -> loop -> head -> body -> head        entry
 *                    head -> done                  loop
 *                                                    head
 *                                                      body
 *                                                  done */
#include <assert.h>

#include "codegen/wasm/flow.h"

typedef struct {
    uint32_t position; /* in reverse postorder, from 1; a parent's is less than its child's */
    NodeId scope;      /* the nearest loop or landing that it is, or is below */
    NodeId leap;       /* an ancestor, chosen so that any other is a few leaps and steps away */
    uint32_t depth;
} Place;

/* An ancestor of `id` that is no ancestor of what comes at `position`, or else its parent. */
static NodeId climb(const Flow *flow, const Place *places, NodeId id, uint32_t position)
{
    const NodeId leap = places[id].leap;
    return places[leap].position > position ? leap : node_at(flow, id)->parent;
}

static NodeId common_ancestor(const Flow *flow, const Place *places, NodeId left, NodeId right)
{
    while (left != right) {
        if (places[left].position > places[right].position)
            left = climb(flow, places, left, places[right].position);
        else
            right = climb(flow, places, right, places[left].position);
    }
    return left;
}

/* Two leaps of equal length, and the step to them, make one leap. */
static void choose_leap(Place *places, NodeId id, NodeId parent)
{
    const Place *first = &places[parent];
    const Place *second = &places[first->leap];
    const bool are_equal =
        first->depth - second->depth == second->depth - places[second->leap].depth;
    places[id].leap = are_equal ? second->leap : parent;
    places[id].depth = first->depth + 1;
}

static bool belongs_to(const Flow *flow, NodeId id, NodeId scope)
{
    const bool is_loop = node_at(flow, scope)->kind == NODE_LOOP;
    while (id != NO_NODE && id != scope)
        id = is_loop ? node_at(flow, id)->loop : node_at(flow, id)->handler;
    return id == scope;
}

/* Lifts the node out of each scope that it does not belong to, from the innermost outwards. It
 * stops at the first that it does belong to, even if that is a loop inside a foreign handler. */
static void hang(Flow *flow, Place *places, NodeId id)
{
    Node *node = node_at(flow, id);
    for (NodeId scope = places[node->parent].scope; scope && !belongs_to(flow, id, scope);
         scope = places[node->parent].scope)
        node->parent = node_at(flow, scope)->parent;
    places[id].scope = node->kind == NODE_CODE ? places[node->parent].scope : id;
    choose_leap(places, id, node->parent);
    PUSH(flow->arena, &node_at(flow, node->parent)->children, id);
}

/* What a landing does not take leaves from its whole `try`, which starts at the parent. */
static void claim_successors(Flow *flow, const Place *places, NodeId id)
{
    const Node *node = node_at(flow, id);
    const NodeList successors = ehc_wasm_successors(flow, id);
    FOR_EACH (const NodeId, target, &successors) {
        if (places[*target].position <= places[id].position)
            continue;
        const NodeId from =
            node->kind == NODE_LANDING && *target == node->unwind ? node->parent : id;
        NodeId *parent = &node_at(flow, *target)->parent;
        *parent = *parent ? common_ancestor(flow, places, *parent, from) : from;
    }
}

/* `rethrow` is valid only inside its `catch`. Elsewhere the record is thrown anew. */
static void settle_rethrow(Flow *flow, const Place *places, NodeId id)
{
    WasmCode *code = &node_at(flow, id)->code;
    if (LAST(code).operation != W_RETHROW)
        return;
    const NodeId landing = (NodeId)LAST(code).operand;
    NodeId scope = places[id].scope;
    while (scope != NO_NODE && scope != landing)
        scope = places[node_at(flow, scope)->parent].scope;
    if (scope == landing)
        return;
    assert(!node_at(flow, landing)->takes_all); /* loops.c keeps a cleanup in one piece */
    code->count--;
    append(flow->arena, code, W_LOCAL_GET, node_at(flow, landing)->record);
    append(flow->arena, code, W_THROW, EXCEPTION_TAG);
}

void ehc_wasm_order_nodes(Flow *flow)
{
    const NodeList order = ehc_wasm_reachable_nodes(flow);
    Place *places = NEW_ARRAY(flow->arena, Place, flow->nodes.count);
    for (uint32_t i = 0; i < order.count; i++)
        places[order.items[i]].position = i + 1;
    FOR_EACH (const NodeId, id, &order) {
        hang(flow, places, *id);
        claim_successors(flow, places, *id);
        settle_rethrow(flow, places, *id);
    }
}
