/* Letting slots share their place in the frame if they never hold something at the same time.
 *
 * A *life* is traced through a graph, from each event that opens it to the next that closes it. */
#ifndef EHC_CODEGEN_MACHINE_SLOTS_SHARING_H
#define EHC_CODEGEN_MACHINE_SLOTS_SHARING_H

#include "codegen/machine/function.h"

typedef enum { NO_NODE, NODE_LIMIT = INT32_MAX } NodeId;

/* A straight run of code. Its events follow one another in the graph's list. */
typedef struct {
    uint32_t begin, end;
    uint32_t first_edge; /* or 0 */
    NodeId side_exit;    /* where control may go from anywhere in it, besides along its edges */
} LifeNode;

typedef struct {
    NodeId to;
    uint32_t next;
} LifeEdge;

typedef struct {
    SlotId slot; /* NO_SLOT for the one that starts each node */
    NodeId node;
    bool opens;
} LifeEvent;

typedef struct {
    MachineFunction *machine;
    VECTOR(LifeNode) nodes;
    VECTOR(LifeEdge) edges;
    VECTOR(LifeEvent) events;
} LifeGraph;

/* The nodes are numbered from 1 up to `node_limit`, and may be started in any order. */
LifeGraph ehc_start_life_graph(MachineFunction *machine, uint32_t node_limit);
void ehc_start_life_node(LifeGraph *graph, NodeId node);
void ehc_add_life_event(LifeGraph *graph, SlotId slot, bool opens); /* to the node last started */
void ehc_add_life_edge(LifeGraph *graph, NodeId from, NodeId to);

/* Sets `host` in the slots that can move in with a larger one. */
void ehc_share_slots(const LifeGraph *graph);

#endif
