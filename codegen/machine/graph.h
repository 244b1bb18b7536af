/* The control-flow graph of machine code, read off its labels and jumps.
 *
 * It has no edges for exceptions. A funclet or a continuation is a block with no predecessor, which
 * is just how the runtime enters it: with nothing in any register. */
#ifndef EHC_CODEGEN_MACHINE_GRAPH_H
#define EHC_CODEGEN_MACHINE_GRAPH_H

#include "codegen/machine/function.h"

typedef struct {
    Label from, to;
    uint32_t next_in, next_out; /* the next edge with the same end, or 0 */
} Edge;

typedef struct {
    uint32_t begin, end; /* its instructions, starting with the label */
    uint32_t first_in, first_out;
} MachineBlock;

typedef struct {
    MachineBlock *blocks; /* by label */
    VECTOR(Edge) edges;   /* element 0 is unused */
} MachineGraph;

MachineGraph ehc_build_machine_graph(const MachineFunction *machine);

#endif
