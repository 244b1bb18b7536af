/* Sharing slots among locals, at -O2. A local lives from its llvm.lifetime.start, or any access
 * outside that, to its llvm.lifetime.end, along every path: those of exceptions too.
 *
 *   { char a[256]; f(a); }         one slot of 256 bytes
 *   { char b[100]; g(b); }
 *
 * These stay apart: a local with no start; one that a filter reaches through llvm.localescape; a
 * catch object, which the runtime builds before the cleanups have run; and all in a function that
 * calls setjmp, which may come back to any moment. */
#include "analysis/queries.h"
#include "codegen/machine/slots/sharing.h"

static bool is_lifetime_marker(Intrinsic intrinsic)
{
    return intrinsic == INTRINSIC_LIFETIME_START || intrinsic == INTRINSIC_LIFETIME_END;
}

static ValueId marked_pointer(const Value *marker)
{
    return marker->operands[marker->operand_count - 1];
}

/* By value, the slot of each local that may share; null if fewer than two may. */
static SlotId *find_candidates(const MachineFunction *machine)
{
    const Function *function = machine->function;
    bool *has_start = NEW_ARRAY(machine->arena, bool, function->values.count);
    FOR_EACH (const Value, value, &function->values) {
        const Intrinsic intrinsic =
            value->block ? ehc_called_intrinsic(function, value) : NOT_INTRINSIC;
        if (!is_lifetime_marker(intrinsic) || is_constant(function, marked_pointer(value)))
            continue;
        if (opcode_of(function, marked_pointer(value)) != OP_ALLOCA)
            return NULL; /* it could be about any local */
        has_start[marked_pointer(value)] |= intrinsic == INTRINSIC_LIFETIME_START;
    }
    FOR_EACH (const EhHandler, handler, &machine->model->handlers)
        has_start[handler->object] = false;
    const Value *escape = value_at(function, find_escape_call(function));
    for (uint32_t i = CALL_ARGUMENTS; i < escape->operand_count; i++)
        has_start[escape->operands[i]] = false;
    SlotId *slots = NEW_ARRAY(machine->arena, SlotId, function->values.count);
    uint32_t count = 0;
    for (SlotId slot = NO_SLOT + 1; slot < machine->slots.count; slot++) {
        if (has_start[machine->slots.items[slot].local]) {
            slots[machine->slots.items[slot].local] = slot;
            count++;
        }
    }
    return count > 1 ? slots : NULL;
}

static void add_events(LifeGraph *graph, const SlotId *slots, const Value *value)
{
    const Function *function = graph->machine->function;
    if (!is_call(value) && !is_load_or_store(value))
        return;
    const bool closes = ehc_called_intrinsic(function, value) == INTRINSIC_LIFETIME_END;
    for (uint32_t i = value->opcode == OP_STORE; i < value->operand_count; i++) {
        const SlotId slot = slots[strip_offsets(function, value->operands[i])];
        if (slot != NO_SLOT)
            ehc_add_life_event(graph, slot, !closes);
    }
}

static bool has_several_locals(const MachineFunction *machine)
{
    uint32_t count = 0;
    FOR_EACH (const Slot, slot, &machine->slots)
        count += opcode_of(machine->function, slot->local) == OP_ALLOCA;
    return count > 1;
}

void ehc_share_local_slots(MachineFunction *machine)
{
    const Function *function = machine->function;
    const EhModel *model = machine->model;
    const SlotId *slots =
        machine->returns_twice || !has_several_locals(machine) ? NULL : find_candidates(machine);
    if (!slots)
        return;
    LifeGraph graph = ehc_start_life_graph(machine, function->blocks.count);
    FOR_EACH_BLOCK (block, function) {
        ehc_start_life_node(&graph, (NodeId)block);
        FOR_EACH_INSTRUCTION (id, function, block)
            add_events(&graph, slots, value_at(function, id));
        const BlockSpan successors = successors_of(function, block);
        FOR_EACH (const BlockId, successor, &successors)
            ehc_add_life_edge(&graph, (NodeId)block, (NodeId)*successor);
        /* A fault, or a plain call in a funclet, reaches a pad along no edge of the IR. */
        const StateId state = model->of_block ? model->of_block[block].body : NO_STATE;
        if (state != NO_STATE)
            graph.nodes.items[block].side_exit = (NodeId)model->states.items[state].pad;
    }
    ehc_share_slots(&graph);
}
