/* Tracing the lives of slots, and giving each the first place that is free throughout its life. */
#include "codegen/machine/slots/sharing.h"

#include "support/sort.h"

/* All the work has a budget in proportion to the graph. A slot that would go past it keeps a place
 * of its own: it is one that lives long, and would have had little to share. */
enum { STEPS_PER_EVENT = 64, FREE_STEPS = 1 << 20, PLACES_PER_ROUND = 64 };

typedef struct {
    uint32_t begin, end; /* events */
} Interval;

typedef VECTOR(Interval) Life;

/* At an event, a bit for each place of the round. */
typedef struct {
    uint64_t live, opened;
} Places;

/* What the slot being traced does in a node. */
typedef struct {
    SlotId has_events, is_live_in; /* each holds if it is that slot */
    uint32_t first_event;
} Visit;

typedef struct {
    const LifeGraph *graph;
    Arena *arena;
    uint32_t *first_event, *next_event; /* by slot, and by event: those of one slot, in order */
    Visit *visits;                      /* by node */
    VECTOR(NodeId) pending;
    int64_t steps_left;
} Tracer;

LifeGraph ehc_start_life_graph(MachineFunction *machine, uint32_t node_limit)
{
    LifeGraph graph = {machine,
                       {NEW_ARRAY(machine->arena, LifeNode, node_limit), node_limit, node_limit},
                       .edges = {0}};
    PUSH(machine->arena, &graph.edges, (LifeEdge){0});
    return graph;
}

void ehc_start_life_node(LifeGraph *graph, NodeId node)
{
    graph->nodes.items[node].begin =
        PUSH(graph->machine->arena, &graph->events, (LifeEvent){.node = node});
    graph->nodes.items[node].end = graph->events.count;
}

void ehc_add_life_event(LifeGraph *graph, SlotId slot, bool opens)
{
    const NodeId node = LAST(&graph->events).node;
    PUSH(graph->machine->arena, &graph->events, (LifeEvent){slot, node, opens});
    graph->nodes.items[node].end = graph->events.count;
}

void ehc_add_life_edge(LifeGraph *graph, NodeId from, NodeId to)
{
    const LifeEdge edge = {to, graph->nodes.items[from].first_edge};
    graph->nodes.items[from].first_edge = PUSH(graph->machine->arena, &graph->edges, edge);
}

/* The slot lives from `begin` up to its next event in the node, or for 0 out of the node. Says
 * whether the budget lasts. */
static bool live_on(Tracer *tracer, Life *life, NodeId id, uint32_t begin, uint32_t next)
{
    const LifeGraph *graph = tracer->graph;
    const LifeNode *node = &graph->nodes.items[id];
    const Interval interval = {begin, next ? next : node->end};
    PUSH(tracer->arena, life, interval);
    tracer->steps_left -= interval.end - begin + 1;
    if (node->side_exit != NO_NODE)
        PUSH(tracer->arena, &tracer->pending, node->side_exit);
    for (uint32_t i = next ? 0 : node->first_edge; i != 0;
         i = graph->edges.items[i].next, tracer->steps_left--)
        PUSH(tracer->arena, &tracer->pending, graph->edges.items[i].to);
    return tracer->steps_left > 0;
}

static bool trace(Tracer *tracer, SlotId slot, Life *life)
{
    const LifeEvent *events = tracer->graph->events.items;
    tracer->pending.count = 0;
    for (uint32_t i = tracer->first_event[slot]; i != 0; i = tracer->next_event[i]) {
        const NodeId node = events[i].node;
        const uint32_t next = tracer->next_event[i];
        if (tracer->visits[node].has_events != slot)
            tracer->visits[node] = (Visit){.has_events = slot, .first_event = i};
        if (events[i].opens &&
            !live_on(tracer, life, node, i, events[next].node == node ? next : 0))
            return false;
    }
    while (tracer->pending.count > 0) {
        const NodeId node = POP(&tracer->pending);
        Visit *visit = &tracer->visits[node];
        if (visit->is_live_in == slot)
            continue;
        visit->is_live_in = slot;
        if (!live_on(tracer, life, node, tracer->graph->nodes.items[node].begin,
                     visit->has_events == slot ? visit->first_event : 0))
            return false;
    }
    return true;
}

static void move_in(Slot *slots, SlotId guest, SlotId host)
{
    slots[guest].host = host;
    slots[host].alignment = MAX(slots[host].alignment, slots[guest].alignment);
    slots[host].rank = MAX(slots[host].rank, slots[guest].rank);
}

/* Two slots clash if one is opened during the other's life. That both may be live at some point is
 * not enough: a cleanup that many scopes share is reached with only one of them open. */
static uint64_t find_clashes(Tracer *tracer, SlotId slot, const Life *life, const Places *places)
{
    const LifeEvent *events = tracer->graph->events.items;
    uint64_t clashes = 0;
    FOR_EACH (const Interval, interval, life) {
        for (uint32_t at = interval->begin; at < interval->end; at++)
            clashes |= events[at].slot == slot ? places[at].live : places[at].opened;
        tracer->steps_left -= interval->end - interval->begin;
    }
    return clashes;
}

static void take_place(const Tracer *tracer, SlotId slot, const Life *life, Places *places,
                       uint64_t place)
{
    FOR_EACH (const Interval, interval, life) {
        for (uint32_t at = interval->begin; at < interval->end; at++) {
            places[at].live |= place;
            if (tracer->graph->events.items[at].slot == slot)
                places[at].opened = place;
        }
    }
}

/* Fills a few places. The slots that fit none stay in the list, for the next round. */
static uint32_t fill_places(Tracer *tracer, const Life *lives, uint64_t *waiting, uint32_t count,
                            Places *places)
{
    SlotId hosts[PLACES_PER_ROUND] = {NO_SLOT};
    uint32_t left = 0;
    memset(places, 0, tracer->graph->events.count * sizeof *places);
    tracer->steps_left -= tracer->graph->events.count;
    for (uint32_t i = 0; i < count && tracer->steps_left > 0; i++) {
        const SlotId slot = (SlotId)(uint32_t)waiting[i];
        const uint64_t clashes = find_clashes(tracer, slot, &lives[slot], places);
        if (clashes == UINT64_MAX) {
            waiting[left++] = waiting[i];
            continue;
        }
        const uint32_t place = lowest_bit(~clashes);
        take_place(tracer, slot, &lives[slot], places, UINT64_C(1) << place);
        if (hosts[place] == NO_SLOT)
            hosts[place] = slot;
        else
            move_in(tracer->graph->machine->slots.items, slot, hosts[place]);
    }
    return left;
}

/* The largest go first, so that a host has room for all its guests. */
void ehc_share_slots(const LifeGraph *graph)
{
    const MachineFunction *machine = graph->machine;
    Arena *arena = machine->arena;
    const int64_t budget = FREE_STEPS + STEPS_PER_EVENT * (int64_t)graph->events.count;
    Tracer tracer = {graph,
                     arena,
                     NEW_ARRAY(arena, uint32_t, machine->slots.count),
                     NEW_UNSET(arena, uint32_t, graph->events.count),
                     NEW_ARRAY(arena, Visit, graph->nodes.count),
                     .steps_left = budget};
    for (uint32_t i = graph->events.count; i-- > 0;) {
        tracer.next_event[i] = tracer.first_event[graph->events.items[i].slot];
        tracer.first_event[graph->events.items[i].slot] = i;
    }
    Life *lives = NEW_ARRAY(arena, Life, machine->slots.count);
    uint64_t *waiting = NEW_UNSET(arena, uint64_t, machine->slots.count);
    uint32_t count = 0;
    for (SlotId slot = NO_SLOT + 1; slot < machine->slots.count; slot++)
        if (tracer.first_event[slot] != 0 && trace(&tracer, slot, &lives[slot]))
            waiting[count++] =
                pair_key(UINT32_MAX - machine->slots.items[slot].size, (uint32_t)slot);
    ehc_sort_keys(arena, waiting, count);
    Places *places = NEW_UNSET(arena, Places, graph->events.count);
    for (tracer.steps_left = 2 * budget; count > 1 && tracer.steps_left > 0;)
        count = fill_places(&tracer, lives, waiting, count, places);
}
