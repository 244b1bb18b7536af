/* Giving values their locals. A value holds one from the first block in which it is live to the
 * last, in the graph's order, and another may have it after that. */
#include "analysis/graph/liveness.h"
#include "codegen/wasm/lower.h"

/* Tracing may visit this many blocks for each value. After that, values keep their locals. */
enum { VISITS_PER_VALUE = 16, FREE_VISITS = 200000 };

/* Indices into the graph's order. */
typedef struct {
    uint32_t first, last;
} Lifetime;

typedef VECTOR(uint32_t) LocalList;

typedef struct {
    Lowering *lowering;
    Liveness liveness;
    int64_t visits_left;
    ValueList *starting, *ending; /* by index in the graph's order */
} Sharing;

static bool needs_local(const Function *function, const Value *value)
{
    return value->type != TYPE_VOID && !is_aggregate_type(value->type) &&
           !opcode_has((Opcode)value->opcode, IS_PAD) && !ehc_is_static_alloca(function, value);
}

static void cover(Lifetime *lifetime, const Cfg *cfg, BlockId block)
{
    if (!is_reachable(cfg, block))
        return;
    lifetime->first = MIN(lifetime->first, cfg->position[block] - 1);
    lifetime->last = MAX(lifetime->last, cfg->position[block] - 1);
}

/* A value is live at the end of all that leads to a block it is live into. A phi is written there.
 */
static void cover_with_predecessors(Sharing *sharing, Lifetime *lifetime, BlockId block)
{
    const Cfg *cfg = sharing->lowering->cfg;
    const BlockSpan predecessors = predecessors_of(cfg, block);
    sharing->visits_left -= predecessors.count;
    cover(lifetime, cfg, block);
    FOR_EACH (const BlockId, predecessor, &predecessors)
        cover(lifetime, cfg, *predecessor);
}

/* Any call in a funclet may lead to a pad, with no edge in the graph to show it. So a value that is
 * live into a pad shares with none. */
static Lifetime lifetime_of(Sharing *sharing, ValueId id)
{
    const Cfg *cfg = sharing->lowering->cfg;
    const Value *value = value_at(cfg->function, id);
    const Lifetime whole = {0, cfg->order.count - 1};
    if (sharing->visits_left < 0)
        return whole;
    ehc_trace_value(&sharing->liveness, id);
    Lifetime lifetime = {UINT32_MAX, 0};
    cover(&lifetime, cfg, value->block);
    if (value->opcode == OP_PHI)
        cover_with_predecessors(sharing, &lifetime, value->block);
    FOR_EACH (const BlockId, block, &sharing->liveness.live_in)
        cover_with_predecessors(sharing, &lifetime, *block);
    return sharing->liveness.crossings.count > 0 ? whole : lifetime;
}

static void find_lifetimes(Sharing *sharing)
{
    const Function *function = sharing->lowering->function;
    FOR_EACH (const BlockId, block, &sharing->lowering->cfg->order) {
        FOR_EACH_INSTRUCTION (id, function, *block) {
            if (!needs_local(function, value_at(function, id)))
                continue;
            const Lifetime lifetime = lifetime_of(sharing, id);
            PUSH(scratch_of(function), &sharing->starting[lifetime.first], id);
            PUSH(scratch_of(function), &sharing->ending[lifetime.last], id);
        }
    }
}

static void hand_out_locals(const Sharing *sharing)
{
    Lowering *lowering = sharing->lowering;
    LocalList unused[WASM_VOID] = {{0}};
    for (uint32_t i = 0; i < lowering->cfg->order.count; i++) {
        FOR_EACH (const ValueId, id, &sharing->starting[i]) {
            const WasmType type = local_type(lowering, *id);
            lowering->places[*id] =
                unused[type].count > 0 ? POP(&unused[type]) : add_local(&lowering->flow, type);
        }
        FOR_EACH (const ValueId, id, &sharing->ending[i]) {
            LocalList *list = &unused[local_type(lowering, *id)];
            PUSH(lowering->flow.arena, list, lowering->places[*id]);
        }
    }
}

void ehc_wasm_give_locals(Lowering *lowering)
{
    const Function *function = lowering->function;
    Flow *flow = &lowering->flow;
    if (is_aggregate_type(signature_of(function)->result.type))
        add_local(flow, WASM_I32); /* RESULT_ADDRESS */
    for (ValueId id = FIRST_ARGUMENT; id < FIRST_ARGUMENT + function->argument_count; id++)
        lowering->places[id] = add_local(flow, local_type(lowering, id));
    if (signature_of(function)->is_variadic)
        add_local(flow, WASM_I32);

    const uint32_t block_count = lowering->cfg->order.count;
    Sharing sharing = {lowering, ehc_build_liveness(lowering->cfg),
                       FREE_VISITS + (int64_t)function->values.count * VISITS_PER_VALUE,
                       NEW_ARRAY(flow->arena, ValueList, block_count),
                       NEW_ARRAY(flow->arena, ValueList, block_count)};
    find_lifetimes(&sharing);
    hand_out_locals(&sharing);
}
