/* Splitting x86 and x64 code into instructions, and those into their fields. */
#ifndef EHC_XDATA_READ_MACHINE_CODE_H
#define EHC_XDATA_READ_MACHINE_CODE_H

#include "xdata/read/binary.h"

enum { REGISTER_AX, REGISTER_CX, REGISTER_DX, REGISTER_BX, REGISTER_SP, REGISTER_BP };
enum { REX_B = 1, REX_X = 2, REX_R = 4, REX_W = 8 };

/* An opcode after 0F, 0F 38 or 0F 3A counts from 1, 2 or 3 times this. */
enum { OPCODE_MAP = 0x100 };
enum { CODE_RETURN = 0xC3, CODE_CALL = 0xE8, CODE_JUMP = 0xE9, CODE_SHORT_JUMP = 0xEB };

typedef enum {
    FORM_NONE,
    FORM_REGISTER, /* base */
    FORM_BASED,    /* [base + displacement] */
    FORM_ABSOLUTE, /* [displacement], which on x64 may count from RIP */
    FORM_INDEXED
} OperandForm;

typedef struct {
    Reference next;
    uint32_t opcode, rex;
    bool has_prefix; /* other than REX and FS */
    bool is_in_thread_block;
    OperandForm form;
    uint32_t subject; /* ModRM's other register, or the rest of the opcode */
    uint32_t base;
    int64_t displacement, immediate;
    Reference displacement_field, immediate_field;
} DecodedInstruction;

/* False for bytes that are cut short or invalid, and for AVX-512 and 16-bit addressing. */
bool ehc_decode_instruction(const Binary *binary, Reference at, DecodedInstruction *instruction);

/* Where a relative call or jump goes, if no relocation changes that. */
static inline Reference branch_target(const DecodedInstruction *instruction)
{
    return moved(instruction->next, instruction->immediate);
}

static inline bool is_jump(const DecodedInstruction *instruction)
{
    return instruction->opcode == CODE_JUMP || instruction->opcode == CODE_SHORT_JUMP;
}

static inline bool is_conditional_jump(const DecodedInstruction *instruction)
{
    return instruction->opcode >> 4 == 0x7 || instruction->opcode >> 4 == (OPCODE_MAP + 0x80) >> 4;
}

static inline bool is_any_call(const DecodedInstruction *instruction)
{
    return instruction->opcode == CODE_CALL ||
           (instruction->opcode == 0xFF && instruction->subject == 2);
}

#endif
