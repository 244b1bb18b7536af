/* Finding the loops, and giving each just one way in.
 *
 * A loop is a set of nodes that can all reach each other. The loops inside it are found by looking
 * again without the edges to its header. A loop with several entries is irreducible: it gets a new
 * header, which branches on a local that every edge to an entry sets.
 *
 *   before                        after
 *   entry: br_if a; br b          entry: br_if (way = 0; br head); way = 1; br head
 *   a:     ...; br b              head:  br_table way, a, b
 *   b:     ...; br a              a:     ...; way = 1; br head
 *                                 b:     ...; way = 0; br head
 *
 * No branch can go to a landing, so one that is an entry is first copied, for the exceptions from
 * outside the loop. The copy of a catch branches to the pad's code, which becomes the entry
 * instead. A cleanup must stay inside its `catch_all`, which alone holds the exception, so its code
 * is copied too, and its exceptions go on to a copy of the next landing. */
#include "codegen/wasm/flow.h"

#include "support/bits.h"

/* Each level of loops is searched anew, so very deep ones draw on a budget. */
enum { FREE_DEPTH = 16, MOST_DEEP_VISITS = 2000000 };

typedef struct {
    NodeId loop, header; /* both NO_NODE for the function itself */
    uint32_t depth;
    NodeList nodes;
} Region;

typedef struct {
    NodeList entries;
    Region region;
    bool is_cycle;
    uint32_t way; /* the local that picks an entry, if there are several */
} Component;

/* What Tarjan's search knows of a node. */
typedef struct {
    NodeList successors;
    uint32_t tried;
    uint32_t number, lowest;
    uint32_t component; /* an index; 0 until it is known */
    NodeId copy;        /* outside its loop */
    uint32_t entry;     /* its index among the entries, plus one; 0 if it is none */
} Visit;

typedef struct {
    Flow *flow;
    Region region;
    VECTOR(Visit) visits; /* by node */
    VECTOR(Component) components;
    VECTOR(Region) work;
    NodeList unassigned;
    uint32_t clock;
} Search;

static Visit *visit_of(const Search *search, NodeId id)
{
    return &search->visits.items[id];
}

static Component *component_of(const Search *search, NodeId id)
{
    return &search->components.items[visit_of(search, id)->component];
}

static bool stays_in_region(const Search *search, NodeId target)
{
    return node_at(search->flow, target)->loop == search->region.loop &&
           target != search->region.header;
}

static void close_component(Search *search, NodeId root)
{
    Arena *arena = search->flow->arena;
    Component component = {0};
    NodeId member = NO_NODE;
    while (member != root) {
        member = POP(&search->unassigned);
        visit_of(search, member)->component = search->components.count;
        PUSH(arena, &component.region.nodes, member);
    }
    FOR_EACH (const NodeId, target, &visit_of(search, root)->successors)
        component.is_cycle |= stays_in_region(search, *target) &&
                              visit_of(search, *target)->component == search->components.count;
    PUSH(arena, &search->components, component);
}

static void search_from(Search *search, NodeId root)
{
    Arena *arena = search->flow->arena;
    NodeList path = {0};
    PUSH(arena, &path, root);
    while (path.count > 0) {
        Visit *visit = visit_of(search, LAST(&path));
        if (visit->number == 0) {
            visit->number = visit->lowest = ++search->clock;
            PUSH(arena, &search->unassigned, LAST(&path));
        }
        if (visit->tried == visit->successors.count) {
            const NodeId finished = POP(&path);
            if (visit->lowest == visit->number)
                close_component(search, finished);
            continue;
        }
        const NodeId target = visit->successors.items[visit->tried];
        const Visit *next = stays_in_region(search, target) ? visit_of(search, target) : NULL;
        if (next && next->number == 0) {
            PUSH(arena, &path, target);
            continue;
        }
        if (next && next->component == 0)
            visit->lowest = MIN(visit->lowest, next->lowest);
        visit->tried++;
    }
}

static void find_components(Search *search)
{
    Flow *flow = search->flow;
    while (search->visits.count < flow->nodes.count)
        PUSH(flow->arena, &search->visits, (Visit){0});
    search->components.count = 0;
    PUSH(flow->arena, &search->components, (Component){0});
    FOR_EACH (const NodeId, id, &search->region.nodes)
        *visit_of(search, *id) = (Visit){.successors = ehc_wasm_successors(flow, *id)};
    FOR_EACH (const NodeId, id, &search->region.nodes)
        if (visit_of(search, *id)->number == 0)
            search_from(search, *id);
}

static void find_entries(Search *search)
{
    FOR_EACH (const NodeId, id, &search->region.nodes) {
        FOR_EACH (const NodeId, target, &visit_of(search, *id)->successors) {
            if (!stays_in_region(search, *target) || visit_of(search, *target)->entry != 0)
                continue;
            Component *entered = component_of(search, *target);
            if (entered->is_cycle && entered != component_of(search, *id))
                visit_of(search, *target)->entry =
                    PUSH(search->flow->arena, &entered->entries, *target) + 1;
        }
    }
}

static bool is_entry(const Search *search, NodeId id)
{
    return id != NO_NODE && stays_in_region(search, id) && visit_of(search, id)->entry != 0;
}

/* Copies stand outside every loop of the region, and have no Visit yet. */
static bool enters_loop(const Search *search, NodeId from, NodeId target)
{
    return target != NO_NODE && stays_in_region(search, target) &&
           component_of(search, target)->is_cycle &&
           (from >= search->visits.count ||
            component_of(search, from) != component_of(search, target));
}

static NodeId copy_of(Search *search, NodeId id)
{
    Flow *flow = search->flow;
    if (visit_of(search, id)->copy == NO_NODE) {
        Node copy = *node_at(flow, id);
        copy.code.items = DUPLICATE(flow->arena, copy.code.items, copy.code.count);
        copy.code.capacity = copy.code.count;
        visit_of(search, id)->copy = (NodeId)PUSH(flow->arena, &flow->nodes, copy);
        PUSH(flow->arena, &search->region.nodes, visit_of(search, id)->copy);
    }
    return visit_of(search, id)->copy;
}

static bool is_cleanup(const Flow *flow, NodeId landing)
{
    return landing != NO_NODE && node_at(flow, landing)->takes_all;
}

/* Makes the copy of a cleanup, or of a part of one, refer to the copies of the other parts. Any
 * part that is outside the loop never throws the exception again, and so can be shared. */
static void join_copied_cleanup(Search *search, NodeId id)
{
    Flow *flow = search->flow;
    const NodeId handler = node_at(flow, id)->handler;
    if (is_cleanup(flow, handler) && visit_of(search, handler)->copy != NO_NODE)
        node_at(flow, id)->handler = visit_of(search, handler)->copy;
    const WasmCode code = node_at(flow, id)->code;
    FOR_EACH (WasmInstruction, instruction, &code) {
        const NodeId target = (NodeId)instruction->operand;
        if ((is_branch(instruction->operation) || instruction->operation == W_RETHROW) &&
            enters_loop(search, id, target))
            instruction->operand = (uint64_t)copy_of(search, target);
    }
}

/* Each copy joins the end of the region's list, and gets its turn. */
static bool copy_entry_landings(Search *search)
{
    Flow *flow = search->flow;
    const uint32_t originals = search->region.nodes.count;
    for (uint32_t i = 0; i < search->region.nodes.count; i++) {
        const NodeId id = search->region.nodes.items[i];
        const Node node = *node_at(flow, id);
        if (enters_loop(search, id, node.unwind)) {
            const NodeId copy = copy_of(search, node.unwind);
            node_at(flow, id)->unwind = copy;
        }
        if (i >= originals && (node.kind == NODE_CODE || node.takes_all))
            join_copied_cleanup(search, id);
    }
    return search->region.nodes.count > originals;
}

static NodeId add_dispatch(Flow *flow, Component *component, NodeId handler)
{
    const NodeId dispatch = ehc_wasm_add_node(flow, NODE_CODE, handler);
    WasmCode *code = &node_at(flow, dispatch)->code;
    component->way = add_local(flow, WASM_I32);
    append(flow->arena, code, W_LOCAL_GET, component->way);
    append(flow->arena, code, W_BR_TABLE, component->entries.count - 1);
    FOR_EACH (const NodeId, entry, &component->entries)
        append(flow->arena, code, W_CASE, (uint64_t)*entry);
    PUSH(flow->arena, &component->region.nodes, dispatch);
    return dispatch;
}

static void add_loop(Search *search, Component *component)
{
    Flow *flow = search->flow;
    Region *region = &component->region;
    const NodeId first = component->entries.items[0];
    const NodeId handler = node_at(flow, first)->handler;
    region->header = component->entries.count == 1 ? first : add_dispatch(flow, component, handler);
    region->loop = ehc_wasm_add_node(flow, NODE_LOOP, handler);
    region->depth = search->region.depth + 1;
    node_at(flow, region->loop)->loop = search->region.loop;
    append(flow->arena, &node_at(flow, region->loop)->code, W_BR, (uint64_t)region->header);
}

/* Where a branch to an entry must go instead. */
static NodeId way_in(Search *search, NodeId from, NodeId entry)
{
    Flow *flow = search->flow;
    Component *component = component_of(search, entry);
    Component *source = component_of(search, from);
    const NodeId target = source == component ? component->region.header : component->region.loop;
    if (component->entries.count == 1)
        return target;
    const NodeId setter = ehc_wasm_add_node(flow, NODE_CODE, node_at(flow, from)->handler);
    Node *node = node_at(flow, setter);
    node->loop = search->region.loop;
    PUSH(flow->arena, &node->code,
         (WasmInstruction){W_CONST, WASM_I32, visit_of(search, entry)->entry - 1});
    append(flow->arena, &node->code, W_LOCAL_SET, component->way);
    append(flow->arena, &node->code, W_BR, (uint64_t)target);
    if (source == component)
        PUSH(flow->arena, &component->region.nodes, setter);
    return setter;
}

static void redirect_branches(Search *search, NodeId id)
{
    const WasmCode code = node_at(search->flow, id)->code;
    FOR_EACH (WasmInstruction, branch, &code)
        if (is_branch(branch->operation) && is_entry(search, (NodeId)branch->operand))
            branch->operand = (uint64_t)way_in(search, id, (NodeId)branch->operand);
}

static void find_loops_in_region(Search *search)
{
    do
        find_components(search);
    while (copy_entry_landings(search));
    find_entries(search);
    FOR_EACH (Component, component, &search->components)
        if (component->entries.count > 0)
            add_loop(search, component);
    FOR_EACH (const NodeId, id, &search->region.nodes)
        redirect_branches(search, *id);
    FOR_EACH (const Component, component, &search->components) {
        if (component->entries.count == 0)
            continue;
        FOR_EACH (const NodeId, id, &component->region.nodes)
            node_at(search->flow, *id)->loop = component->region.loop;
        PUSH(search->flow->arena, &search->work, component->region);
    }
}

bool ehc_wasm_find_loops(Flow *flow)
{
    Search search = {.flow = flow, .region.nodes = ehc_wasm_reachable_nodes(flow)};
    uint64_t deep_visits = 0;
    find_loops_in_region(&search);
    while (search.work.count > 0) {
        search.region = POP(&search.work);
        deep_visits += search.region.depth > FREE_DEPTH ? search.region.nodes.count : 0;
        if (deep_visits > MOST_DEEP_VISITS)
            return false;
        find_loops_in_region(&search);
    }
    return true;
}
