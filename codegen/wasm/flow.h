/* A function's code as a graph, and the steps that turn the graph into nested scopes.
 *
 * WebAssembly has no jump to an address and no table of handlers. A branch may only leave a `block`
 * or restart a `loop` that encloses it, and an exception goes to the `try` that encloses the call.
 * The steps below are run in the order in which they stand. */
#ifndef EHC_CODEGEN_WASM_FLOW_H
#define EHC_CODEGEN_WASM_FLOW_H

#include "codegen/wasm/code.h"

/* Nodes are also labels. As the place that an exception goes to, NO_NODE is the caller. */
typedef enum { NO_NODE, ENTRY_NODE, NODE_LIMIT = INT32_MAX } NodeId;
typedef VECTOR(NodeId) NodeList;

typedef enum {
    NODE_CODE,
    NODE_LANDING, /* entered only by exceptions; it becomes a `try` with its `catch` */
    NODE_LOOP     /* the only way into a loop; its one branch is to the header */
} NodeKind;

typedef struct {
    NodeKind kind;
    WasmCode code;   /* it has no scopes, and control never runs off its end */
    bool may_throw;  /* for code */
    bool takes_all;  /* for a landing: it is a `catch_all`, which is not told what it caught */
    uint32_t record; /* for any other landing: the local that receives the exception */
    NodeId unwind;   /* where its exceptions go; for a landing, those that it does not take */
    NodeId handler;  /* the innermost landing whose funclet holds it; for a landing, the next out */
    NodeId loop;     /* likewise, the innermost loop node */
    NodeId parent;   /* in the tree that decides the order */
    NodeList children;
} Node;

typedef VECTOR(WasmType) WasmTypeList;

typedef struct {
    Arena *arena;
    VECTOR(Node) nodes;  /* element 0 is unused */
    WasmTypeList locals; /* the parameters come first */
} Flow;

/* Adding a node moves the others. */
NodeId ehc_wasm_add_node(Flow *flow, NodeKind kind, NodeId handler);

/* The targets of a node's branches, and its landing if it has one. */
NodeList ehc_wasm_successors(const Flow *flow, NodeId id);

/* The nodes that can be reached, in reverse postorder. */
NodeList ehc_wasm_reachable_nodes(const Flow *flow);

bool ehc_wasm_find_loops(Flow *flow);              /* loops.c; false if they nest too deeply */
void ehc_wasm_order_nodes(Flow *flow);             /* order.c */
WasmCode ehc_wasm_place_markers(const Flow *flow); /* markers.c */
WasmCode ehc_wasm_mend_mismatches(const Flow *flow, WasmCode code); /* mismatches.c */

/* tidy.c */
void ehc_wasm_drop_needless(const Flow *flow, WasmCode *code);
void ehc_wasm_type_last_scopes(const Flow *flow, WasmCode code, WasmType result);
void ehc_wasm_number_depths(const Flow *flow, WasmCode code);

static inline Node *node_at(const Flow *flow, NodeId id)
{
    return &flow->nodes.items[id];
}

static inline uint32_t add_local(Flow *flow, WasmType type)
{
    return PUSH(flow->arena, &flow->locals, type);
}

#endif
