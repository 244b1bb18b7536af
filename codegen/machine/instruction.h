/* Machine instructions, with virtual registers and a separate result.
 *
 * The processor's `sub a, b` overwrites a. Here it is `result = left - right`, and the encoder puts
 * a move first unless the allocator gave `result` and `left` one register, as it tries to.
 *
 * This folder knows only the few opcodes below. Of the target's others it knows their traits. */
#ifndef EHC_CODEGEN_MACHINE_INSTRUCTION_H
#define EHC_CODEGEN_MACHINE_INSTRUCTION_H

#include "codegen/machine/processor.h"
#include "ir/function.h"

typedef enum {
    /* Markers, which are not encoded as they stand. */
    M_DELETED,
    M_LABEL,
    M_BEGIN,     /* the prologue of piece `immediate` */
    M_RESUME,    /* the runtime comes back into a piece here */
    M_LEAVE,     /* an epilogue; it lifts the return address by `immediate` */
    M_END,       /* of a piece */
    M_STATE,     /* the EH state is now `immediate` */
    M_EDGE,      /* the indirect jump ahead may reach this label */
    M_UNDEFINED, /* the result is whatever it happens to be */
    M_JUMP,      /* these two get their size last */
    M_JUMP_IF,

    M_MOV,
    M_ZERO, /* changes the flags, unlike a move of 0 */
    M_CALL
} GenericOpcode;

typedef enum {
    IS_TIED = 1 << 0, /* the processor writes the result over `left` */
    COMMUTES = 1 << 1,
    READS_MEMORY = 1 << 2,   /* `right` may be in memory */
    UPDATES_MEMORY = 1 << 3, /* `left`, and with it any result, may be in memory */
    IS_BARRIER = 1 << 4,     /* control does not go on to the next instruction */
    KEEPS_REST = 1 << 5,     /* it has no `left`, yet writes only the low part of its result */
    CONVERTS = 1 << 6,       /* `variant` is the size of `right` */
    HAS_CONDITION = 1 << 7,  /* it commutes only by asking the opposite */

    PARTS_BLOCKS = 1 << 8, /* a label, or what may lead to one */
    ARITHMETIC = IS_TIED | READS_MEMORY | UPDATES_MEMORY,
    IN_PLACE = IS_TIED | UPDATES_MEMORY,
    INTO_REGISTER = IS_TIED | READS_MEMORY,
} MachineTrait;

typedef enum { NO_LABEL, LABEL_LIMIT = INT32_MAX } Label;
typedef enum { NO_SLOT, SLOT_LIMIT = INT32_MAX } SlotId;

/* What an address counts from, besides its registers. */
typedef enum {
    ANCHOR_NONE,
    ANCHOR_SYMBOL, /* one of the function's referents */
    ANCHOR_LABEL,
    ANCHOR_THREAD,  /* the thread's own block */
    ANCHOR_SECTION, /* a symbol's distance from the start of its section */
    ANCHOR_ESCAPED, /* a slot in another function's frame; it too is a referent */

    /* These become a base register once the frame is laid out. */
    ANCHOR_SLOT,
    ANCHOR_INCOMING,    /* just above the return address */
    ANCHOR_ESTABLISHER, /* what the runtime knows the frame by */
    ANCHOR_OUTGOING_END /* just above the arguments of this piece's calls */
} AnchorKind;

/* In 16 bytes, it travels in two registers. */
enum { ANCHOR_BITS = 26, ANCHOR_LIMIT = 1 << ANCHOR_BITS };
typedef struct {
    Register base, index;
    int32_t displacement;
    unsigned anchor_kind : 4; /* an AnchorKind */
    unsigned scale_log2 : 2;
    unsigned anchor : ANCHOR_BITS; /* the referent, label or slot */
} Memory;

typedef enum {
    FORM_REGISTER,        /* result = left op right */
    FORM_IMMEDIATE,       /* result = left op immediate */
    FORM_MEMORY,          /* result = left op [memory] */
    FORM_UPDATE_REGISTER, /* [memory] = [memory] op right; for a move, a store */
    FORM_UPDATE_IMMEDIATE /* [memory] = [memory] op immediate */
} OperandForm;

typedef struct {
    uint8_t opcode;  /* a GenericOpcode, or one of the target's */
    uint8_t form;    /* a OperandForm */
    uint8_t size;    /* of the operands, in bytes */
    uint8_t variant; /* a condition, or the size of the source of an extension or a conversion */
    Register result, left, right; /* a move's source is on the right */
    Memory memory;
    int32_t immediate;
    RegisterSet reads, writes; /* real registers that no operand names */
    ValueId origin;            /* the IR instruction that it was selected for, if any */
} Instruction;

extern const uint16_t ehc_machine_traits[]; /* by opcode; the target defines it */

static inline bool has_trait(const Instruction *instruction, unsigned traits)
{
    return (ehc_machine_traits[instruction->opcode] & traits) != 0;
}

static inline bool reads_besides_left(const Instruction *instruction, Register reg)
{
    return instruction->right == reg || instruction->memory.base == reg ||
           instruction->memory.index == reg;
}

static inline bool reads_register(const Instruction *instruction, Register reg)
{
    return instruction->left == reg || reads_besides_left(instruction, reg);
}

static inline bool is_marker(const Instruction *instruction)
{
    return instruction->opcode < M_MOV;
}

/* The size of `right`, which in a conversion is not that of the result. */
static inline uint32_t source_size(const Instruction *instruction)
{
    return has_trait(instruction, CONVERTS) ? instruction->variant : instruction->size;
}

static inline bool is_copy(const Instruction *instruction)
{
    return instruction->opcode == M_MOV && instruction->form == FORM_REGISTER;
}

static inline bool is_jump(const Instruction *instruction)
{
    return instruction->opcode == M_JUMP || instruction->opcode == M_JUMP_IF;
}

/* Conditions are numbered in pairs of opposites. */
static inline void invert_condition(Instruction *instruction)
{
    instruction->variant ^= 1;
}

/* For one that commutes. */
static inline void swap_operands(Instruction *instruction)
{
    const Register left = instruction->left;
    instruction->left = instruction->right;
    instruction->right = left;
    if (has_trait(instruction, HAS_CONDITION))
        invert_condition(instruction);
}

static inline Memory anchored(AnchorKind kind, uint32_t anchor, int32_t displacement)
{
    return (Memory){.anchor_kind = kind & 15,
                    .anchor = anchor & (ANCHOR_LIMIT - 1),
                    .displacement = displacement};
}

static inline Memory at_label(Label label)
{
    return anchored(ANCHOR_LABEL, (uint32_t)label, 0);
}

static inline Memory indexed(Register base, Register index, uint32_t scale_log2)
{
    return (Memory){.base = base, .index = index, .scale_log2 = scale_log2 & 3};
}

static inline Memory based(Register base, int32_t displacement)
{
    return (Memory){.base = base, .displacement = displacement};
}

static inline Memory in_slot(SlotId slot)
{
    return anchored(ANCHOR_SLOT, (uint32_t)slot, 0);
}

static inline Memory displaced(Memory memory, uint32_t bytes)
{
    memory.displacement = (int32_t)((uint32_t)memory.displacement + bytes);
    return memory;
}

static inline Label label_of(const Instruction *instruction)
{
    return (Label)instruction->memory.anchor;
}

static inline Instruction copy_instruction(uint32_t size, Register to, Register from)
{
    return (Instruction){.opcode = M_MOV, .size = (uint8_t)size, .result = to, .right = from};
}

static inline Instruction store_instruction(uint32_t size, Memory to, Register from)
{
    return (Instruction){M_MOV, FORM_UPDATE_REGISTER, (uint8_t)size, .right = from, .memory = to};
}

static inline Instruction reload_instruction(uint32_t size, Register to, Memory from)
{
    return (Instruction){M_MOV, FORM_MEMORY, (uint8_t)size, .result = to, .memory = from};
}

#endif
