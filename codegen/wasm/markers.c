/* Placing `block`, `loop` and `try`, with their ends.
 *
 * Before a node's code, a scope is opened for each of its children, the last outermost. Each is
 * closed where its child starts. Ends are instructions like any other here, so a scope that reaches
 * past the last node is closed after it, and needs no node to hold its end.
 *
 *   a: call f, unwinding to pad; br b         block c
 *   b: br c                                     try pad
 *   pad: ...; br c                                block b
 *   c: return                                       call f; br b
 *                                                 end; br c
 *                                               catch; ...; br c
 *                                               end
 *                                             end; return */
#include "codegen/wasm/flow.h"

typedef struct {
    NodeId node;
    uint32_t next_child;
} Cursor;

static void put_code(const Flow *flow, WasmCode *code, const Node *node)
{
    if (node->may_throw)
        append(flow->arena, code, W_RANGE, (uint64_t)node->unwind);
    FOR_EACH (const WasmInstruction, instruction, &node->code)
        PUSH(flow->arena, code, *instruction);
    if (node->may_throw)
        append(flow->arena, code, W_RANGE_END, 0);
}

/* The first child of a loop node is its header, whose label is that of the `loop`. */
static void open_node(const Flow *flow, WasmCode *code, const Node *node)
{
    for (uint32_t i = node->children.count; i > 0; i--) {
        const NodeId child = node->children.items[i - 1];
        if (node->kind == NODE_LOOP)
            append(flow->arena, code, W_LOOP, (uint64_t)child);
        else
            append(flow->arena, code, node_at(flow, child)->kind == NODE_LANDING ? W_TRY : W_BLOCK,
                   (uint64_t)child);
    }
    if (node->kind != NODE_LOOP)
        put_code(flow, code, node);
}

static void arrive_at(const Flow *flow, WasmCode *code, NodeId id)
{
    const Node *node = node_at(flow, id);
    if (node->kind == NODE_LANDING && node->takes_all) {
        append(flow->arena, code, W_CATCH_ALL, 0);
    } else if (node->kind == NODE_LANDING) {
        append(flow->arena, code, W_CATCH, EXCEPTION_TAG);
        append(flow->arena, code, W_LOCAL_SET, node->record);
    } else if (id != ENTRY_NODE && node_at(flow, node->parent)->kind != NODE_LOOP) {
        append(flow->arena, code, W_END, (uint64_t)id);
    }
    open_node(flow, code, node);
}

WasmCode ehc_wasm_place_markers(const Flow *flow)
{
    WasmCode code = {0};
    VECTOR(Cursor) path = {0};
    PUSH(flow->arena, &path, (Cursor){ENTRY_NODE, 0});
    arrive_at(flow, &code, ENTRY_NODE);
    while (path.count > 0) {
        const Node *node = node_at(flow, LAST(&path).node);
        if (LAST(&path).next_child < node->children.count) {
            const NodeId child = node->children.items[LAST(&path).next_child++];
            PUSH(flow->arena, &path, (Cursor){child, 0});
            arrive_at(flow, &code, child);
            continue;
        }
        path.count--;
        if (node->kind != NODE_CODE)
            append(flow->arena, &code, W_END, NO_NODE);
    }
    return code;
}
