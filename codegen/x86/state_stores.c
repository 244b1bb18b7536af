/* x86 keeps the current state in the registration node. Each state marker becomes a store to it,
 * unless on every path the node holds that state already.
 *
 *   before           after
 *   state 1          mov [ebp - 4], 1
 *   call f           call f
 *   state 1          call g
 *   call g */
#include "codegen/x86/x86.h"

#include "analysis/queries.h"

enum { VARIES = UNKNOWN_STATE, NOT_REACHED };

static StateId state_after(const MachineFunction *machine, const Instruction *instruction,
                           StateId before)
{
    if (instruction->opcode == M_STATE)
        return instruction->immediate;
    if (instruction->opcode == M_BEGIN) /* set by the prologue, or by the runtime for a funclet */
        return machine->pieces.items[instruction->immediate].state;
    if (instruction->opcode == X_CALL && machine->returns_twice &&
        returns_twice(machine->function, value_at(machine->function, instruction->origin)))
        return VARIES; /* when setjmp returns again, the node may hold any state */
    return instruction->opcode == M_RESUME ? VARIES : before;
}

static StateId *find_states_on_entry(const MachineFunction *machine, const MachineGraph *graph)
{
    StateId *on_entry = NEW_UNSET(machine->arena, StateId, machine->labels.count);
    VECTOR(Label) pending = {0};
    for (Label label = NO_LABEL; label < machine->labels.count; label++) {
        const bool is_start = graph->blocks[label].first_in == 0;
        on_entry[label] = is_start ? VARIES : NOT_REACHED;
        if (is_start)
            PUSH(machine->arena, &pending, label);
    }
    while (pending.count > 0) {
        const Label label = POP(&pending);
        const MachineBlock *block = &graph->blocks[label];
        StateId state = on_entry[label];
        for (uint32_t i = block->begin; i < block->end; i++)
            state = state_after(machine, &machine->code.items[i], state);
        for (uint32_t edge = block->first_out; edge; edge = graph->edges.items[edge].next_out) {
            const Label next = graph->edges.items[edge].to;
            if (on_entry[next] == state || on_entry[next] == VARIES)
                continue;
            on_entry[next] = on_entry[next] == NOT_REACHED ? state : VARIES;
            PUSH(machine->arena, &pending, next);
        }
    }
    return on_entry;
}

void ehc_store_states(MachineFunction *machine)
{
    MachineGraph graph = ehc_start_graph(machine, machine->arena);
    for (uint32_t i = 0; i < machine->code.count; i++)
        if (has_trait(&machine->code.items[i], PARTS_BLOCKS))
            ehc_add_to_graph(&graph, &machine->code.items[i], i);
    const StateId *on_entry = machine->registered_states = find_states_on_entry(machine, &graph);
    StateId held = VARIES;
    FOR_EACH (Instruction, instruction, &machine->code) {
        const StateId before =
            instruction->opcode == M_LABEL ? on_entry[label_of(instruction)] : held;
        held = state_after(machine, instruction, before);
        if (instruction->opcode != M_STATE)
            continue;
        *instruction = held == before
                           ? (Instruction){.opcode = M_DELETED}
                           : (Instruction){X_MOV,
                                           FORM_UPDATE_IMMEDIATE,
                                           4,
                                           .memory = based(RBP, REGISTRATION_STATE),
                                           .immediate = registered_state(machine->model, held),
                                           .origin = instruction->origin};
    }
}
