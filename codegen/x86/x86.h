/* The code generator for x86 and x64. Its steps, of which x86.c has the order, turn one function
 * into bytes. They read the module, and change nothing outside their own function. */
#ifndef EHC_CODEGEN_X86_X86_H
#define EHC_CODEGEN_X86_X86_H

#include "codegen/machine/function.h"
#include "codegen/x86/instruction.h"

enum { XMM_SIZE = 16, LARGEST_RET_OPERAND = UINT16_MAX };
enum { PAGE_SIZE = 4096 }; /* the stack grows through one guard page of this size */

/* The x86 registration node, as distances from EBP. The runtime enters funclets with EBP at the end
 * of the node, so with the node here it hands back the function's own frame pointer.
 *
 *            C++                 SEH
 *   EBP - 4  state               state
 *       - 8  handler             scope table
 *       -12  previous node       handler
 *       -16  saved ESP           previous node
 *       -20                      EXCEPTION_POINTERS
 *       -24                      saved ESP */
enum {
    REGISTRATION_STATE = -4,
    REGISTRATION_SCOPE_TABLE = -8,
    CXX_REGISTRATION_LINK = -12,
    CXX_REGISTRATION_STACK = -16,
    SEH_REGISTRATION_LINK = -16,
    SEH_REGISTRATION_STACK = -24
};

/* On x64, RBP is the parent's in every funclet, so one with a dynamic alloca keeps its own here. */
#define FUNCLET_FRAME_POINTER RBX

struct Frame {
    bool has_frame_pointer;
    uint32_t registration_size; /* x86: of the registration node, if there is one */

    /* If not 0, a small outer piece aligns the whole frame: an attribute asks for that, or a catch
     * object, which the runtime builds at a fixed offset, needs more alignment than the stack has.
     */
    uint32_t forced_alignment;
    uint32_t call_alignment; /* of the stack pointer at the calls that the parent makes */
    RegisterSet kept;        /* what the function must hand back as it found it */

    uint32_t popped_bytes; /* of arguments, on return */

    /* Under tailcc a function may hand on more arguments than it was given. It makes room for them
     * on entry, by moving its return address down this far. */
    uint32_t tail_call_room;

    bool keeps_rax;         /* an argument arrives there */
    uint32_t depth;         /* from the incoming arguments down to the stack pointer */
    uint32_t pointer_depth; /* and down to where the frame pointer points */
    SlotId unwind_help, cookie;
    SlotId *cleanup_objects; /* FH4, by state */
    SlotId *catch_objects;   /* by handler of the model */
    VECTOR(SlotId) escaped;
};

const Processor *ehc_processor_of(Target target);

/* `machine` comes with its function, its model and the options; this fills in the rest. */
CompiledFunction ehc_generate_code(MachineFunction *machine, const Cfg *cfg,
                                   const Colours *colours);

void ehc_select_instructions(MachineFunction *machine, const Cfg *cfg, const Layout *layout);
void ehc_store_states(MachineFunction *machine);      /* state_stores.c, for x86 */
void ehc_reorder_vectors(MachineFunction *machine);   /* reorder_vectors.c, at -O2 */
void ehc_sink_steps(MachineFunction *machine);        /* peephole.c, at -O2 */
void ehc_drop_unread_parts(MachineFunction *machine); /* likewise */
void ehc_polish_code(MachineFunction *machine);       /* peephole.c, at -O2 */
void ehc_merge_tails(MachineFunction *machine);       /* merge_tails.c, at -O2 */
void ehc_describe_for_debugger(const MachineFunction *machine, CompiledFunction *compiled);
CompiledFunction ehc_assemble(MachineFunction *machine); /* once the frame is laid out */

static inline bool has_own_frame_pointer(const MachineFunction *machine, const Piece *piece)
{
    return machine->processor->is_64_bit && piece->kind != PIECE_PARENT && piece->moves_stack;
}

/* The number that the registration node holds for a state. */
static inline int32_t registered_state(const EhModel *model, StateId state)
{
    return state == NO_STATE && model->personality == PERSONALITY_SEH_HANDLER4 ? -2 : state;
}

#endif
