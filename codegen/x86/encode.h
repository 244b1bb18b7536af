/* From one machine instruction to its bytes. */
#ifndef EHC_CODEGEN_X86_ENCODE_H
#define EHC_CODEGEN_X86_ENCODE_H

#include "codegen/x86/instruction.h"

/* One instruction may become two of the processor's: a move to the result, then the operation. */
enum { LONGEST_ENCODING = 32 };

typedef struct {
    uint8_t *next; /* where the bytes go; moved past them */
    bool is_64_bit;

    /* Set if the instruction names a symbol, a label or an escaped slot: the 32 bits that hold its
     * displacement, and whether the processor adds the address of the next instruction. */
    uint8_t *field;
    bool is_relative;
} Encoder;

/* The registers must be real, and no address anchored in the frame. Markers have no bytes. */
void ehc_encode(Encoder *encoder, const Instruction *instruction);

/* The same in two steps: the processor's own instructions, and the bytes of one of those. */
uint32_t ehc_expand_instruction(const Instruction *instruction, Instruction steps[2]);
void ehc_encode_step(Encoder *encoder, const Instruction *step);

static inline bool is_untied(const Instruction *instruction)
{
    return instruction->result != instruction->left && has_trait(instruction, IS_TIED) &&
           !(instruction->opcode == X_IMUL && instruction->form == FORM_IMMEDIATE);
}

/* It would wait for whatever last wrote the rest of its result's register. Clearing that first ends
 * the wait. */
static inline bool clears_first(const Instruction *instruction)
{
    return has_trait(instruction, KEEPS_REST) && instruction->result != instruction->right;
}

#endif
