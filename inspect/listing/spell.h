/* Machine instructions in Intel syntax. */
#ifndef EHC_INSPECT_LISTING_SPELL_H
#define EHC_INSPECT_LISTING_SPELL_H

#include "codegen/x86/instruction.h"
#include "support/buffer.h"

typedef struct {
    Buffer *out;
    uint32_t word;
    Text anchor; /* the name of the symbol or label in the address, if there is one */
} Speller;

/* `step` is a jump, or comes from ehc_expand_instruction. */
void ehc_spell_instruction(const Speller *speller, const Instruction *step);
void ehc_spell_address(const Speller *speller, Memory memory); /* without brackets */
void ehc_spell_register(Buffer *out, Register reg, uint32_t size);

#endif
