/* The inline assembly that front ends write for intrinsics such as __cpuid. ehc has no assembler:
 * it knows these strings by heart, and reads each as a call of an intrinsic of its own. */
#ifndef EHC_IR_ASSEMBLY_H
#define EHC_IR_ASSEMBLY_H

#include "ir/builder.h"

/* A register is named by one of these letters, as in a constraint. They are in the processor's
 * order, with dashes for the stack and frame pointers. */
#define ASSEMBLY_REGISTERS "acdb--SD"

extern const char *const ehc_assembly_register_names[sizeof ASSEMBLY_REGISTERS - 1];

static inline uint32_t assembly_register_number(char letter)
{
    static const char letters[] = ASSEMBLY_REGISTERS;
    return (uint32_t)(strchr(letters, letter) - letters);
}

typedef struct {
    Intrinsic intrinsic;
    const char *text;             /* as ehc prints it */
    const char *outputs, *inputs; /* a register each; the intrinsic has a word for each */
    Target only_on;
    char any_register; /* what the constraint "r" comes to, in a text that exchanges it */
} Assembly;

/* Null if it is not known. Blanks do not count. */
const Assembly *ehc_find_assembly(Target target, Text text);

/* Null if the intrinsic is one of LLVM's own. */
const Assembly *ehc_assembly_of(Target target, Intrinsic intrinsic);

/* Several outputs make a struct. */
SignatureId ehc_assembly_signature(Module *module, const Assembly *assembly);

/* Those with which ehc prints it. */
const char *ehc_assembly_constraints(Arena *arena, const Assembly *assembly);

/* A call of the intrinsic, which is declared if need be. */
ValueId ehc_emit_assembly(const Builder *builder, Intrinsic intrinsic, const ValueId *words);

/* The bit tests need no intrinsic, as plain instructions say all that they do. */
typedef struct {
    bool is_known, is_atomic;
    Opcode opcode; /* that sets, resets or complements the bit; OP_NONE if it is only read */
    AtomicOperation operation;
} BitTest;

BitTest ehc_find_bit_test(Text text);

#endif
