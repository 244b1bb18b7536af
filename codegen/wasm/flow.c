/* Building and walking the graph of a function. */
#include "codegen/wasm/flow.h"

NodeId ehc_wasm_add_node(Flow *flow, NodeKind kind, NodeId handler)
{
    if (flow->nodes.count == 0)
        PUSH(flow->arena, &flow->nodes, (Node){0});
    return (NodeId)PUSH(flow->arena, &flow->nodes, (Node){.kind = kind, .handler = handler});
}

NodeList ehc_wasm_successors(const Flow *flow, NodeId id)
{
    const Node *node = node_at(flow, id);
    NodeList successors = {0};
    FOR_EACH (const WasmInstruction, instruction, &node->code)
        if (is_branch(instruction->operation))
            PUSH(flow->arena, &successors, (NodeId)instruction->operand);
    if (node->unwind != NO_NODE)
        PUSH(flow->arena, &successors, node->unwind);
    return successors;
}

/* The search takes the last successor first, so that the first comes first and handlers last. */
NodeList ehc_wasm_reachable_nodes(const Flow *flow)
{
    const uint32_t count = flow->nodes.count;
    NodeList *untried = NEW_ARRAY(flow->arena, NodeList, count);
    bool *is_met = NEW_ARRAY(flow->arena, bool, count);
    NodeId *order = NEW_ARRAY(flow->arena, NodeId, count);
    uint32_t first = count;
    NodeList path = {0};
    PUSH(flow->arena, &path, ENTRY_NODE);
    while (path.count > 0) {
        const NodeId id = LAST(&path);
        if (!is_met[id])
            untried[id] = ehc_wasm_successors(flow, id);
        is_met[id] = true;
        if (untried[id].count == 0) {
            order[--first] = POP(&path);
            continue;
        }
        const NodeId next = POP(&untried[id]);
        if (!is_met[next])
            PUSH(flow->arena, &path, next);
    }
    return (NodeList){order + first, count - first, count - first};
}
