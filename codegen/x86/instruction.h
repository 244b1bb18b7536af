/* The instructions of x86, and how each is encoded. */
#ifndef EHC_CODEGEN_X86_INSTRUCTION_H
#define EHC_CODEGEN_X86_INSTRUCTION_H

#include "codegen/machine/instruction.h"
#include "codegen/x86/sse2.h"

/* clang-format off */
/* id, mnemonic, encoding, opcode bytes, digit in the ModRM byte, traits.
 * In a mnemonic, # is the condition, ? is s or d by the size, and ! is the other of those two. */
#define EHC_MACHINE_OPCODES(X) \
    X(JUMP,      "jmp",       MARKER,   0,      0, PARTS_BLOCKS | IS_BARRIER) /* these two get their size last */ \
    X(JUMP_IF,   "j#",        MARKER,   0,      0, PARTS_BLOCKS) /* .variant is a Condition */ \
    X(MOV,       "mov",       MOVE,     0,      0, READS_MEMORY) \
    X(ZERO,      "xor",       ZERO,     0,      0, 0)          /* changes the flags, unlike a move of 0 */ \
    X(CALL,      "call",      TRANSFER_CONTROL, 0xE8, 2, READS_MEMORY) /* FORM_IMMEDIATE: to the anchor; .variant: to setjmp */ \
    \
    X(ALIGN,     "nop",       MARKER,   0,      0, 0)          /* padding before a loop */ \
    X(MOVABS,    "movabs",    MOVABS,   0xB8,   0, 0)          /* the high half is in memory.displacement */ \
    X(LEA,       "lea",       LEA,      0x8D,   0, 0) \
    X(MOVZX,     "movzx",     EXTEND,   0x0FB6, 0, READS_MEMORY | CONVERTS) /* .variant is the size of the source */ \
    X(MOVSX,     "movsx",     EXTEND,   0x0FBE, 0, READS_MEMORY | CONVERTS) \
    X(ADD,       "add",       CLASSIC,  0x01,   0, ARITHMETIC | COMMUTES) \
    X(OR,        "or",        CLASSIC,  0x09,   1, ARITHMETIC | COMMUTES) \
    X(ADC,       "adc",       CLASSIC,  0x11,   2, ARITHMETIC | COMMUTES) \
    X(SBB,       "sbb",       CLASSIC,  0x19,   3, ARITHMETIC) \
    X(AND,       "and",       CLASSIC,  0x21,   4, ARITHMETIC | COMMUTES) \
    X(SUB,       "sub",       CLASSIC,  0x29,   5, ARITHMETIC) \
    X(XOR,       "xor",       CLASSIC,  0x31,   6, ARITHMETIC | COMMUTES) \
    X(CMP,       "cmp",       CLASSIC,  0x39,   7, READS_MEMORY | UPDATES_MEMORY) \
    X(SUM,       "add",       CLASSIC,  0x01,   0, ARITHMETIC | COMMUTES) /* add, or lea: no flags promised */ \
    X(TEST,      "test",      TEST,     0x85,   0, READS_MEMORY | UPDATES_MEMORY) \
    X(IMUL,      "imul",      MULTIPLY, 0x0FAF, 0, INTO_REGISTER | COMMUTES) \
    X(NOT,       "not",       UNARY,    0xF7,   2, IN_PLACE) \
    X(NEG,       "neg",       UNARY,    0xF7,   3, IN_PLACE) \
    X(INC,       "inc",       UNARY,    0xFF,   0, IN_PLACE) \
    X(DEC,       "dec",       UNARY,    0xFF,   1, IN_PLACE) \
    X(MUL_RAX,   "mul",       SOURCE,   0xF7,   4, READS_MEMORY) /* these four work on RDX:RAX */ \
    X(IMUL_RAX,  "imul",      SOURCE,   0xF7,   5, READS_MEMORY) \
    X(DIV,       "div",       SOURCE,   0xF7,   6, READS_MEMORY) \
    X(IDIV,      "idiv",      SOURCE,   0xF7,   7, READS_MEMORY) \
    X(CDQ,       "cdq",       PLAIN,    0x99,   0, 0) \
    X(ROL,       "rol",       SHIFT,    0,      0, IN_PLACE)   /* by an immediate, or else by CL */ \
    X(ROR,       "ror",       SHIFT,    0,      1, IN_PLACE) \
    X(SHL,       "shl",       SHIFT,    0,      4, IN_PLACE) \
    X(SHR,       "shr",       SHIFT,    0,      5, IN_PLACE) \
    X(SAR,       "sar",       SHIFT,    0,      7, IN_PLACE) \
    X(SHLD,      "shld",      FUNNEL,   0x0FA4, 0, IS_TIED)    /* by `immediate`, or by CL if that is 0 */ \
    X(SHRD,      "shrd",      FUNNEL,   0x0FAC, 0, IS_TIED) \
    X(BSWAP,     "bswap",     IN_CODE,  0x0FC8, 0, IS_TIED) \
    X(BSF,       "bsf",       LOAD,     0x0FBC, 0, READS_MEMORY) \
    X(BSR,       "bsr",       LOAD,     0x0FBD, 0, READS_MEMORY) \
    X(BT,        "bt",        BIT_TEST, 0x0FA3, 0, 0)          /* the carry becomes bit `right` of `left` */ \
    X(SET,       "set#",      SET,      0x0F90, 0, 0)          /* the whole register becomes 0 or 1 */ \
    X(CMOV,      "cmov#",     CMOV,     0x0F40, 0, INTO_REGISTER | COMMUTES | HAS_CONDITION) /* condition ? right : left */ \
    \
    X(XCHG,      "xchg",      ATOMIC,   0x87,   0, IS_TIED) /* these two write `memory` as well */ \
    X(XADD,      "lock xadd", ATOMIC,   0x0FC1, 0, IS_TIED) \
    X(CMPXCHG,   "lock cmpxchg", ATOMIC, 0x0FB1, 0, 0) \
    X(CMPXCHG_PAIR, "lock cmpxchg8b", ATOMIC, 0x0FC7, 1, 0) /* .size is that of each half */ \
    \
    X(FADD,      "adds?",     SCALAR,   0x0F58, 0, INTO_REGISTER | COMMUTES) \
    X(FMUL,      "muls?",     SCALAR,   0x0F59, 0, INTO_REGISTER | COMMUTES) \
    X(FSUB,      "subs?",     SCALAR,   0x0F5C, 0, INTO_REGISTER) \
    X(FMIN,      "mins?",     SCALAR,   0x0F5D, 0, INTO_REGISTER) \
    X(FDIV,      "divs?",     SCALAR,   0x0F5E, 0, INTO_REGISTER) \
    X(FMAX,      "maxs?",     SCALAR,   0x0F5F, 0, INTO_REGISTER) \
    X(FSQRT,     "sqrts?",    SCALAR,   0x0F51, 0, READS_MEMORY | KEEPS_REST) \
    X(FRESIZE,   "cvts?2s!",  SCALAR,   0x0F5A, 0, READS_MEMORY | KEEPS_REST) /* .size is that of the source */ \
    X(FROM_INT,  "cvtsi2s?",  SCALAR,   0x0F2A, 0, READS_MEMORY | KEEPS_REST | CONVERTS) /* .variant is the size of the integer */ \
    X(TO_INT,    "cvtts?2si", SCALAR,   0x0F2C, 0, READS_MEMORY) \
    X(ROUND_TO_INT, "cvts?2si", SCALAR, 0x0F2D, 0, READS_MEMORY) \
    X(FCMP,      "ucomis?",   PACKED,   0x0F2E, 0, READS_MEMORY) \
    X(FCMP_LOUDLY, "comis?",  PACKED,   0x0F2F, 0, READS_MEMORY) /* any NaN raises a flag */ \
    X(FAND,      "andps",     PACKED,   0x0F54, 0, IS_TIED | COMMUTES) /* these read 16 aligned bytes */ \
    X(FXOR,      "xorps",     PACKED,   0x0F57, 0, IS_TIED | COMMUTES) \
    X(UNPACK,    "unpcklps",  PACKED,   0x0F14, 0, IS_TIED) \
    X(TO_XMM,    "movd",      TRANSFER, 0x0F6E, 0, 0) \
    X(FROM_XMM,  "movd",      TRANSFER, 0x0F7E, 0, 0) \
    \
    /* The x87 unit, for what x86 cannot do without it. Each takes memory. */ \
    X(FLD32,     "fld",       SOURCE,   0xD9,   0, 0) \
    X(FLD64,     "fld",       SOURCE,   0xDD,   0, 0) \
    X(FSTP32,    "fstp",      SOURCE,   0xD9,   3, 0) \
    X(FSTP64,    "fstp",      SOURCE,   0xDD,   3, 0) \
    X(FILD64,    "fild",      SOURCE,   0xDF,   5, 0) \
    X(FISTP64,   "fistp",     SOURCE,   0xDF,   7, 0) \
    X(FLDCW,     "fldcw",     SOURCE,   0xD9,   5, 0) \
    X(FNSTCW,    "fnstcw",    SOURCE,   0xD9,   7, 0) \
    \
    X(PUSH,      "push",      IN_CODE,  0x50,   0, 0) \
    X(POP,       "pop",       IN_CODE,  0x58,   0, 0) \
    X(PUSH_ARGUMENT, "push",  PUSH,     0xFF,   6, READS_MEMORY) /* x86; FORM_IMMEDIATE may be the anchor's address */ \
    X(PUSH_FROM, "push",      SOURCE,   0xFF,   6, 0)          /* these two take memory */ \
    X(POP_TO,    "pop",       SOURCE,   0x8F,   0, 0) \
    X(JUMP_TO,   "jmp",       TRANSFER_CONTROL, 0xE9, 4, READS_MEMORY | IS_BARRIER) \
    X(TAIL_CALL, "jmp",       TRANSFER_CONTROL, 0xE9, 4, IS_BARRIER) \
    X(RET,       "ret",       RETURN,   0xC3,   0, IS_BARRIER) /* pops `immediate` bytes */ \
    X(NOP,       "nop",       PLAIN,    0x90,   0, 0) \
    X(INT3,      "int3",      PLAIN,    0xCC,   0, 0) \
    X(UNREACHABLE, "int3",      PLAIN,  0xCC,   0, IS_BARRIER) \
    X(UD2,       "ud2",       PLAIN,    0x0F0B, 0, 0) \
    X(PAUSE,     "pause",     PLAIN,    0xF390, 0, 0) \
    X(RDTSC,     "rdtsc",     PLAIN,    0x0F31, 0, 0) \
    X(RDTSCP,    "rdtscp",    PLAIN,    0x0F01F9, 0, 0) \
    X(XGETBV,    "xgetbv",    PLAIN,    0x0F01D0, 0, 0) \
    X(CPUID,     "cpuid",     PLAIN,    0x0FA2, 0, 0) \
    X(STMXCSR,   "stmxcsr",   SOURCE,   0x0FAE, 3, 0) \
    X(LDMXCSR,   "ldmxcsr",   SOURCE,   0x0FAE, 2, 0) \
    X(CLFLUSH,   "clflush",   SOURCE,   0x0FAE, 7, 0) \
    X(INT_29,    "int 41",    PLAIN,    0xCD29, 0, 0)          /* __fastfail */ \
    X(INT_2C,    "int 44",    PLAIN,    0xCD2C, 0, 0)          /* a failed assertion */ \
    X(HLT,       "hlt",       PLAIN,    0xF4,   0, 0) \
    X(MOVSB,     "rep movsb", PLAIN,    0xF3A4, 0, 0)          /* RCX times, from RSI to RDI */ \
    X(MOVSW,     "rep movsw", PLAIN,    0xF366A5, 0, 0) \
    X(MOVSD,     "rep movsd", PLAIN,    0xF3A5, 0, 0) \
    X(MOVSQ,     "rep movsq", PLAIN,    0xF348A5, 0, 0) \
    X(STOSB,     "rep stosb", PLAIN,    0xF3AA, 0, 0)          /* RCX times, from RAX to RDI */ \
    X(STOSW,     "rep stosw", PLAIN,    0xF366AB, 0, 0) \
    X(STOSD,     "rep stosd", PLAIN,    0xF3AB, 0, 0) \
    X(STOSQ,     "rep stosq", PLAIN,    0xF348AB, 0, 0) \
    X(LFENCE,    "lfence",    PLAIN,    0x0FAEE8, 0, 0) \
    X(MFENCE,    "mfence",    PLAIN,    0x0FAEF0, 0, 0) \
    EHC_SSE2_OPCODES(X)

#define AS_MACHINE_OPCODE(id, name, encoding, bytes, digit, traits) X_##id,
typedef enum {
    X_NONE,
    X_LAST_MARKER = M_JUMP - 1,
    EHC_MACHINE_OPCODES(AS_MACHINE_OPCODE) MACHINE_OPCODE_COUNT
} MachineOpcode;
_Static_assert((uint8_t)X_MOV == (uint8_t)M_MOV && (uint8_t)X_CALL == (uint8_t)M_CALL, "the first five are the generic ones");

/* In the processor's order, where each is followed by its opposite. */
typedef enum {
    IF_OVERFLOW, IF_NO_OVERFLOW, IF_BELOW, IF_NOT_BELOW, IF_EQUAL, IF_NOT_EQUAL, IF_NOT_ABOVE,
    IF_ABOVE, IF_SIGN, IF_NO_SIGN, IF_PARITY, IF_NO_PARITY, IF_LESS, IF_NOT_LESS, IF_NOT_GREATER,
    IF_GREATER
} Condition;
/* clang-format on */

static inline bool is_extension(const Instruction *instruction)
{
    return instruction->opcode == X_MOVZX || instruction->opcode == X_MOVSX;
}

static inline bool ends_in_byte(const Instruction *instruction)
{
    return instruction->opcode >= X_PSHUFD;
}

static inline bool has_immediate(const Instruction *instruction)
{
    return instruction->form == FORM_IMMEDIATE || instruction->form == FORM_UPDATE_IMMEDIATE;
}

static inline bool compares_with_zero(const Instruction *instruction)
{
    return instruction->opcode == X_CMP && instruction->form == FORM_IMMEDIATE &&
           instruction->immediate == 0;
}

static inline Condition opposite(Condition condition)
{
    return (Condition)(condition ^ 1);
}

/* A load, or with X_LEA the address itself. */
static inline Instruction load_instruction(MachineOpcode opcode, uint32_t size, Register to,
                                           Memory from)
{
    return (Instruction){(uint8_t)opcode, FORM_MEMORY, (uint8_t)size, .result = to, .memory = from};
}

#endif
