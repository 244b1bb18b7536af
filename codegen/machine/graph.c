/* Building the graph of machine code. */
#include "codegen/machine/function.h"

MachineGraph ehc_start_graph(const MachineFunction *machine, Arena *arena)
{
    MachineGraph graph = {.arena = arena,
                          .blocks = NEW_ARRAY(arena, MachineBlock, machine->labels.count),
                          .code_length = machine->code.count};
    RESERVE(arena, &graph.edges, 2 * (size_t)machine->labels.count);
    PUSH(arena, &graph.edges, (Edge){0});
    return graph;
}

OFTEN void ehc_add_to_graph(MachineGraph *graph, const Instruction *marker, uint32_t index)
{
    MachineBlock *from = &graph->blocks[graph->last_block];
    MachineBlock *to = &graph->blocks[label_of(marker)];
    if (marker->opcode != M_LABEL || (index > 0 && !has_trait(marker - 1, IS_BARRIER))) {
        const Edge edge = {graph->last_block, label_of(marker), to->first_in, from->first_out};
        to->first_in = from->first_out = PUSH(graph->arena, &graph->edges, edge);
    }
    if (marker->opcode == M_LABEL) {
        from->end = to->begin = index;
        to->end = graph->code_length;
        graph->last_block = label_of(marker);
    }
}
