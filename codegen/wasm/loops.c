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
 * No branch can go to a landing, so one that is an entry is first copied for each node that unwinds
 * to it. The copies branch to the pad's code, which becomes the entry instead. */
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

/* A copy does not enclose the pad's code, so that code needs the record to throw it again. */
static bool copy_entry_landings(Search *search)
{
    Flow *flow = search->flow;
    NodeList nodes = {0};
    bool has_copied = false;
    FOR_EACH (const NodeId, id, &search->region.nodes) {
        if (node_at(flow, *id)->kind == NODE_LANDING && is_entry(search, *id))
            continue;
        PUSH(flow->arena, &nodes, *id);
        for (NodeId from = *id; is_entry(search, node_at(flow, from)->unwind);) {
            Node copy = *node_at(flow, node_at(flow, from)->unwind);
            copy.takes_all = false;
            copy.code.items = DUPLICATE(flow->arena, copy.code.items, copy.code.count);
            copy.code.capacity = copy.code.count;
            const NodeId added = (NodeId)PUSH(flow->arena, &flow->nodes, copy);
            PUSH(flow->arena, &nodes, added);
            node_at(flow, from)->unwind = added;
            from = added;
            has_copied = true;
        }
    }
    search->region.nodes = nodes;
    return has_copied;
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
    do {
        find_components(search);
        find_entries(search);
    } while (copy_entry_landings(search));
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
