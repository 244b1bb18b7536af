/* Calling conventions: where each argument and result travels. Caller and callee both ask here. */
#ifndef EHC_CODEGEN_X86_SELECT_CONVENTION_H
#define EHC_CODEGEN_X86_SELECT_CONVENTION_H

#include "analysis/parts.h"
#include "codegen/x86/x86.h"

/* A register, or else a place among the arguments on the stack. */
typedef struct {
    Register reg;
    Register twin; /* x64: a variadic callee looks for a float here too */
    uint32_t offset;
    bool is_indirect; /* of a vector: what is there is a pointer to a copy */
} Place;

/* Hands out places to the parts of a signature's arguments, one after another. */
typedef struct {
    const Module *module;
    const Signature *signature;
    uint32_t registers_used;
    RegisterSet floats_placed;    /* by vectorcall, and on x86 */
    const Parameter *homogeneous; /* vectorcall: the last struct of floats that was placed */
    uint64_t stack_size; /* so far; on x64 it counts the home space of register arguments */
} Placer;

enum { LARGEST_ARGUMENT_AREA = 1 << 28 };

/* The hidden first argument, which points to room for a result that is too large for registers. */
extern const Parameter ehc_hidden_result;

/* Places one part. On x86 a byval or inalloca argument is one part: its bytes. */
Place ehc_place_argument(Placer *placer, const Parameter *parameter, uint32_t index);

/* The registers that could hold further arguments. */
RegisterSet ehc_unplaced_registers(const Placer *placer);

/* How many bytes of the arguments placed the callee removes from the stack. */
uint32_t ehc_popped_bytes(const Placer *placer);

/* NO_REGISTER for a part on the x87 stack. */
Register ehc_result_place(const ResultPlaces *places, uint32_t part);

/* Whether the argument's bytes are on the stack, rather than a pointer to them. */
static inline bool is_passed_in_place(const Module *module, const Parameter *parameter)
{
    return module->target == TARGET_X86 &&
           (parameter->passing == PASS_BYVAL || parameter->passing == PASS_INALLOCA);
}

#endif
