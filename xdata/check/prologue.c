/* Comparing an x64 prologue's bytes with what the tables say of it.
 *
 * Only the instructions that prologues are made of are decoded. At any other the comparison stops,
 * and says nothing of the rest. */
#include "xdata/check/checker.h"

typedef enum {
    EFFECT_UNKNOWN,
    EFFECT_NONE,
    EFFECT_PUSH,      /* push subject */
    EFFECT_ALLOCATE,  /* sub rsp, amount */
    EFFECT_POINT,     /* lea subject, [base + amount] */
    EFFECT_STORE,     /* mov [base + amount], subject */
    EFFECT_STORE_XMM, /* movaps [base + amount], subject */
} EffectKind;

typedef struct {
    EffectKind kind;
    uint32_t subject, base;
    int64_t amount;
} Effect;

typedef struct {
    const uint8_t *bytes;
    uint32_t size, offset; /* `offset` passes `size` if an instruction is cut short */
    uint32_t rex;
    int64_t probed; /* what `mov eax, size` gave to __chkstk */
    int64_t depth;  /* pushed and allocated so far */
} Prologue;

static Prologue prologue_of(const Checker *checker, const DecodedFunction *function)
{
    const uint32_t size = function->unwind.prologue_size;
    const uint8_t *bytes = ehc_bytes_at(checker->binary, function->range.begin, size);
    return (Prologue){.bytes = bytes, .size = bytes ? size : 0};
}

static int64_t take_signed(Prologue *prologue, uint32_t size)
{
    prologue->offset += size;
    if (prologue->offset > prologue->size)
        return 0;
    return sign_extend(read_little_endian(prologue->bytes + prologue->offset - size, size),
                       8 * size);
}

static uint32_t take_byte(Prologue *prologue)
{
    return (uint8_t)take_signed(prologue, 1);
}

/* Reads a ModRM byte and what follows, which must be [base + displacement] or two registers. */
static Effect take_operands(Prologue *prologue, EffectKind with_memory, EffectKind with_register)
{
    const uint32_t modrm = take_byte(prologue);
    const uint32_t mode = modrm >> 6;
    Effect effect = {.kind = mode == 3 ? with_register : with_memory,
                     .subject = (modrm >> 3 & 7) + (prologue->rex & REX_R ? 8 : 0),
                     .base = (modrm & 7) + (prologue->rex & REX_B ? 8 : 0)};
    if (mode == 3)
        return effect;
    if ((prologue->rex & REX_X) || (mode == 0 && effect.base % 8 == REGISTER_BP) ||
        (effect.base % 8 == REGISTER_SP && take_byte(prologue) != 0x24))
        return (Effect){0};
    if (mode != 0)
        effect.amount = take_signed(prologue, mode == 1 ? 1 : 4);
    return effect;
}

/* mov, in the direction that stores. */
static Effect take_move(Prologue *prologue)
{
    if (!(prologue->rex & REX_W))
        return take_operands(prologue, EFFECT_NONE, EFFECT_UNKNOWN);
    const Effect effect = take_operands(prologue, EFFECT_STORE, EFFECT_POINT);
    return effect.kind == EFFECT_POINT ? (Effect){EFFECT_POINT, effect.base, effect.subject, 0}
                                       : effect;
}

static Effect take_stack_change(Prologue *prologue, uint32_t opcode)
{
    const uint32_t modrm = take_byte(prologue);
    if (prologue->rex != (0x40 | REX_W))
        return (Effect){0};
    if ((opcode == 0x29 && modrm == 0xC4) || (opcode == 0x2B && modrm == 0xE0)) /* sub rsp, rax */
        return (Effect){.kind = prologue->probed ? EFFECT_ALLOCATE : EFFECT_UNKNOWN,
                        .amount = prologue->probed};
    if (opcode < 0x81 || (modrm != 0xEC && modrm != 0xC4))
        return (Effect){0};
    const int64_t immediate = take_signed(prologue, opcode == 0x83 ? 1 : 4);
    const int64_t size = modrm == 0xEC ? immediate : -immediate;
    return (Effect){.kind = size > 0 ? EFFECT_ALLOCATE : EFFECT_UNKNOWN, .amount = size};
}

static Effect take_instruction(Prologue *prologue)
{
    uint32_t opcode = take_byte(prologue);
    prologue->rex = opcode >> 4 == 4 ? opcode : 0;
    if (prologue->rex)
        opcode = take_byte(prologue);
    if (opcode >> 3 == 0x50 >> 3)
        return (Effect){EFFECT_PUSH, (opcode & 7) + (prologue->rex & REX_B ? 8 : 0), 0, 8};
    switch (opcode) {
    case 0x29:
    case 0x2B:
    case 0x81:
    case 0x83:
        return take_stack_change(prologue, opcode);
    case 0x89:
        return take_move(prologue);
    case 0x8B:
        return take_operands(prologue, EFFECT_UNKNOWN,
                             prologue->rex & REX_W ? EFFECT_POINT : EFFECT_UNKNOWN);
    case 0x8D:
        return take_operands(prologue, prologue->rex & REX_W ? EFFECT_POINT : EFFECT_UNKNOWN,
                             EFFECT_UNKNOWN);
    case 0x0F: /* movups or movaps */
        opcode = take_byte(prologue);
        return take_operands(prologue,
                             opcode == 0x11 || opcode == 0x29 ? EFFECT_STORE_XMM : EFFECT_UNKNOWN,
                             EFFECT_UNKNOWN);
    case 0xB8 + REGISTER_AX:
        prologue->probed = take_signed(prologue, 4);
        return (Effect){.kind = prologue->rex ? EFFECT_UNKNOWN : EFFECT_NONE};
    case 0xE8: /* call __chkstk */
        take_signed(prologue, 4);
        return (Effect){.kind = EFFECT_NONE};
    default:
        return (Effect){0};
    }
}

static bool moves_stack(Effect effect)
{
    return effect.kind == EFFECT_PUSH || effect.kind == EFFECT_ALLOCATE;
}

/* False at the end of the prologue, and at an instruction that is not understood. */
static bool step(Prologue *prologue, Effect *effect)
{
    const uint32_t start = prologue->offset;
    *effect = take_instruction(prologue);
    if (effect->kind == EFFECT_UNKNOWN || prologue->offset > prologue->size ||
        (effect->kind == EFFECT_POINT && effect->subject == REGISTER_SP)) {
        prologue->offset = start;
        return false;
    }
    if (moves_stack(*effect))
        prologue->depth += effect->amount;
    return true;
}

static uint32_t stack_use(const UnwindCode *code)
{
    if (code->operation == CODE_ALLOCATE_SMALL || code->operation == CODE_ALLOCATE_LARGE)
        return code->amount;
    return code->operation == CODE_PUSH ? 8 : 0;
}

int64_t ehc_frame_size(const DecodedUnwindInfo *info)
{
    int64_t size = 0;
    FOR_EACH (const UnwindCode, code, &info->codes)
        size += stack_use(code);
    return size;
}

/* The offset counts from the establisher frame, so it is compared only where that is in sight. */
static bool save_agrees(const DecodedUnwindInfo *info, const UnwindCode *code, Effect effect,
                        int64_t depth)
{
    if (code->info != effect.subject)
        return false;
    if (info->frame_register != 0)
        return effect.base != info->frame_register ||
               code->amount == effect.amount + info->frame_offset;
    return effect.base != REGISTER_SP || depth != ehc_frame_size(info) ||
           code->amount == effect.amount;
}

static bool agrees(const DecodedUnwindInfo *info, const UnwindCode *code, Effect effect,
                   int64_t depth)
{
    switch (code->operation) {
    case CODE_PUSH:
        return effect.kind == EFFECT_PUSH && effect.subject == code->info;
    case CODE_ALLOCATE_SMALL:
    case CODE_ALLOCATE_LARGE:
        return moves_stack(effect) && effect.amount == code->amount;
    case CODE_SET_FRAME:
        return effect.kind == EFFECT_POINT && effect.subject == info->frame_register &&
               (effect.base != REGISTER_SP || effect.amount == info->frame_offset);
    case CODE_SAVE: /* A save to the home space comes first, and has its code later. */
    case CODE_SAVE_FAR:
        return effect.kind != EFFECT_STORE || save_agrees(info, code, effect, depth);
    case CODE_SAVE_XMM:
    case CODE_SAVE_XMM_FAR:
        return effect.kind != EFFECT_STORE_XMM || save_agrees(info, code, effect, depth);
    default:
        return true;
    }
}

/* Judges the instruction from `start` to the prologue's offset by the codes that fall in it. */
static bool is_described(const DecodedUnwindInfo *info, const Prologue *prologue, uint32_t start,
                         Effect effect)
{
    int64_t described = 0;
    bool has_frame = false;
    FOR_EACH (const UnwindCode, code, &info->codes) {
        has_frame |= code->operation == CODE_SET_FRAME && code->end <= start;
        if (code->operation == CODE_EPILOGUE || code->end <= start || code->end > prologue->offset)
            continue;
        if (code->end != prologue->offset || !agrees(info, code, effect, prologue->depth))
            return false;
        described += stack_use(code);
    }
    /* Once there is a frame register, the unwinder has no need to follow RSP. */
    return !moves_stack(effect) || described == effect.amount || (has_frame && described == 0);
}

void ehc_check_prologue(Checker *checker, const DecodedFunction *function)
{
    Prologue prologue = prologue_of(checker, function);
    Effect effect;
    for (uint32_t start = 0; step(&prologue, &effect); start = prologue.offset)
        if (!is_described(&function->unwind, &prologue, start, effect))
            ehc_report(checker, RULE_PROLOGUE,
                       "the unwind codes do not describe the instruction at offset %u", start);
}

void ehc_check_parent_frame(Checker *checker, const DecodedFunction *funclet, uint32_t slot)
{
    Prologue prologue = prologue_of(checker, funclet);
    Effect effect;
    while (funclet->unwind.frame_register == 0 && step(&prologue, &effect)) {
        if (effect.kind != EFFECT_STORE || effect.subject != REGISTER_DX ||
            effect.base != REGISTER_SP)
            continue;
        const int64_t stored = effect.amount + ehc_frame_size(&funclet->unwind) - prologue.depth;
        if (stored != slot)
            ehc_report(checker, RULE_PARENT_FRAME,
                       "dispFrame is %u, but the catch at %s keeps its parent's frame at %lld",
                       slot, describe(checker, funclet->range.begin), (long long)stored);
        return;
    }
}
