/* The stack frame, and the prologues and epilogues that make and remove it.
 *
 *   x64                                   x86
 *   incoming arguments, home space        incoming arguments
 *   return address                        return address
 *   pushed RBP                            pushed EBP              <- EBP, the establisher frame
 *   other pushed registers                registration node
 *   slots                    <- RBP       other pushed registers
 *   saved xmm registers                   slots
 *   outgoing arguments       <- RSP,      outgoing arguments      <- ESP
 *                 the establisher frame
 *
 * The *establisher frame* is the address by which the runtime knows this frame. The *home space* is
 * 32 bytes that a caller leaves for the callee. A *piece* is the parent or one funclet.
 *
 * A dynamic alloca goes below all this, and the outgoing arguments move down beneath it. A funclet
 * has a small frame of its own, with no slots, and uses its parent's through RBP. */
#ifndef EHC_CODEGEN_X86_FRAME_H
#define EHC_CODEGEN_X86_FRAME_H

#include "codegen/x86/x86.h"

enum { LONGEST_SEQUENCE = 48 };

/* A prologue or an epilogue. */
typedef struct {
    Instruction items[LONGEST_SEQUENCE];
    uint32_t count;
    Prologue unwind; /* each step's `end` is, for now, a count of instructions */
} Sequence;

void ehc_lay_out_frame(MachineFunction *machine);

/* Gives an address that is anchored in the frame its base register. */
void ehc_resolve_memory(const MachineFunction *machine, const Piece *piece, Memory *memory);

static inline Memory resolved(const MachineFunction *machine, const Piece *piece, Memory memory)
{
    ehc_resolve_memory(machine, piece, &memory);
    return memory;
}

/* A slot's offset, as the runtime's tables count it. */
int32_t ehc_offset_from_establisher(const MachineFunction *machine, SlotId slot);

/* dispFrame: where an x64 catch keeps its parent's frame, as an offset from its stack pointer. */
uint32_t ehc_parent_frame_slot(const MachineFunction *machine, const Piece *piece);

void ehc_make_prologue(MachineFunction *machine, const Piece *piece, Sequence *out);

/* It ends by moving the return address up by `lifted` bytes, over arguments that are done with. */
void ehc_make_epilogue(const MachineFunction *machine, const Piece *piece, uint32_t lifted,
                       Sequence *out);

/* The whole of the piece that aligns the stack, calls the label `body`, and returns. */
void ehc_make_aligner(const MachineFunction *machine, Label body, Sequence *out);

/* Where a piece's saved xmm registers start, from its stack pointer. */
static inline uint32_t outgoing_end(const MachineFunction *machine, const Piece *piece)
{
    return (uint32_t)align_up(piece->outgoing_size, machine->processor->stack_alignment);
}

static inline uint32_t saved_xmm_size(const Piece *piece)
{
    return XMM_SIZE * count_bits(piece->saved & XMM_REGISTERS);
}

/* From the incoming arguments down to the last push. */
uint32_t ehc_pushed_depth(const MachineFunction *machine, const Piece *piece);

#endif
