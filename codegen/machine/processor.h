/* The registers, and a processor as a description. One code generator reads that of x86 or x64. */
#ifndef EHC_CODEGEN_MACHINE_PROCESSOR_H
#define EHC_CODEGEN_MACHINE_PROCESSOR_H

#include "ir/module.h"

/* clang-format off */
/* The real registers in the processor's order, then any number of virtual ones. */
typedef enum {
    NO_REGISTER,
    RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    XMM0, XMM15 = XMM0 + 15,
    FIRST_VIRTUAL,
    REGISTER_LIMIT = INT32_MAX
} Register;
/* clang-format on */

typedef uint32_t RegisterSet; /* of real registers */

#define ONLY(reg) ((RegisterSet)1 << ((reg) - RAX))
#define GENERAL_REGISTERS ((RegisterSet)0x0000FFFF)
#define XMM_REGISTERS ((RegisterSet)0xFFFF0000)

typedef enum { CLASS_GENERAL, CLASS_XMM } RegisterClass;

typedef struct {
    bool is_64_bit;
    uint32_t word; /* in bytes */
    uint32_t stack_alignment;
    uint32_t home_space; /* what a caller reserves for the callee's register arguments */
    RegisterSet usable;
    RegisterSet clobbered; /* by a call */
    RegisterSet byte_registers;
    const char *stack_probe;
} Processor;

static inline RegisterSet registers_in(RegisterClass class)
{
    return class == CLASS_XMM ? XMM_REGISTERS : GENERAL_REGISTERS;
}

static inline bool is_virtual(Register reg)
{
    return reg >= FIRST_VIRTUAL;
}

static inline bool is_xmm(Register reg)
{
    return reg >= XMM0 && reg <= XMM15;
}

/* The number that instructions and unwind codes know a real register by. */
static inline uint32_t register_number(Register reg)
{
    return (uint32_t)(reg - RAX) & 15;
}

static inline Register first_register(RegisterSet set)
{
    return (Register)(RAX + lowest_bit(set));
}

/* The empty set for a virtual register, or none. */
static inline RegisterSet set_of(Register reg)
{
    return (uint32_t)(reg - RAX) < 32 ? ONLY(reg) : 0;
}

#endif
