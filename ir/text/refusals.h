/* The messages with which constructs of LLVM's are refused. The first two are null if ehc has
 * nothing against the word or the name. */
#ifndef EHC_IR_TEXT_REFUSALS_H
#define EHC_IR_TEXT_REFUSALS_H

#include "support/arena.h"
#include "support/text.h"

#define NO_ASSEMBLER "ehc has no assembler; move the assembly to a file of its own"

const char *ehc_word_refusal(Arena *arena, Text word);
const char *ehc_intrinsic_refusal(Arena *arena, Text name);
const char *ehc_assembly_refusal(Arena *arena, Text code);
const char *ehc_bundle_refusal(Arena *arena, Text name);
const char *ehc_unknown_attribute_refusal(Arena *arena, Text word);

#endif
