/* Branch relaxation. Each jump starts in its long form, and gets the short one if that reaches. */
#include "codegen/x86/relax.h"

enum { SHORT_JUMP = 2, LONG_JUMP = 5, LONG_CONDITIONAL_JUMP = 6, SHORTENING_ROUNDS = 4 };
enum { LOOP_ALIGNMENT = 16, LONGEST_PADDING = 9 };

void ehc_add_jump(UnrelaxedCode *code, const Instruction *jump)
{
    const bool is_conditional = jump->opcode == M_JUMP_IF;
    PUSH(code->raw.arena, &code->jumps,
         (Jump){code->raw.count, label_of(jump), is_conditional, (Condition)jump->variant,
                is_conditional ? LONG_CONDITIONAL_JUMP : LONG_JUMP});
}

void ehc_add_padding(UnrelaxedCode *code)
{
    PUSH(code->raw.arena, &code->jumps, (Jump){code->raw.count, .size = LONGEST_PADDING});
}

static void add_up_jumps(UnrelaxedCode *code)
{
    for (uint32_t i = 0; i < code->jumps.count; i++)
        code->jump_bytes[i + 1] = code->jump_bytes[i] + code->jumps.items[i].size;
}

/* From the end of a jump to its target. */
static int64_t reach_of(const UnrelaxedCode *code, uint32_t index)
{
    const Jump *jump = &code->jumps.items[index];
    return (int64_t)offset_of(code, code->labels[jump->target]) -
           offset_of(code, (Mark){jump->bytes, index + 1});
}

/* Shortening one jump only brings the ends of others closer, so every round leaves all valid. */
static void shorten_jumps(UnrelaxedCode *code)
{
    code->jump_bytes = NEW_ARRAY(code->raw.arena, uint32_t, code->jumps.count + 1);
    add_up_jumps(code);
    bool changed = true;
    for (int round = 0; round < SHORTENING_ROUNDS && changed; round++) {
        changed = false;
        for (uint32_t i = 0; i < code->jumps.count; i++) {
            Jump *jump = &code->jumps.items[i];
            const int64_t reach = reach_of(code, i);
            if (jump->target != NO_LABEL && jump->size != SHORT_JUMP &&
                fits_signed(reach < 0 ? reach + jump->size - SHORT_JUMP : reach, 8)) {
                jump->size = SHORT_JUMP;
                changed = true;
            }
        }
        add_up_jumps(code);
    }
}

/* The jumps were sized for the longest padding. A loop that would need more goes without. */
static void size_paddings(UnrelaxedCode *code)
{
    for (uint32_t i = 0; i < code->jumps.count; i++) {
        Jump *jump = &code->jumps.items[i];
        const uint32_t missing = (0 - offset_of(code, (Mark){jump->bytes, i})) % LOOP_ALIGNMENT;
        if (jump->target == NO_LABEL)
            jump->size = missing <= LONGEST_PADDING ? missing : 0;
        code->jump_bytes[i + 1] = code->jump_bytes[i] + jump->size;
    }
}

static void put_padding(Buffer *out, uint32_t size)
{
    static const uint8_t nops[LONGEST_PADDING + 1][LONGEST_PADDING] = {{0},
                                                                       {0x90},
                                                                       {0x66, 0x90},
                                                                       {0x0F, 0x1F},
                                                                       {0x0F, 0x1F, 0x40},
                                                                       {0x0F, 0x1F, 0x44},
                                                                       {0x66, 0x0F, 0x1F, 0x44},
                                                                       {0x0F, 0x1F, 0x80},
                                                                       {0x0F, 0x1F, 0x84},
                                                                       {0x66, 0x0F, 0x1F, 0x84}};
    ehc_put_bytes(out, nops[size], size);
}

static void put_jump(Buffer *out, const Jump *jump, int64_t reach)
{
    const uint32_t condition = (uint32_t)jump->condition;
    if (jump->size == SHORT_JUMP)
        put_byte(out, jump->is_conditional ? 0x70 + condition : 0xEB);
    else if (jump->is_conditional)
        ehc_put_integer(out, 0x0F | (0x80 + condition) << 8, 2);
    else
        put_byte(out, 0xE9);
    ehc_put_integer(out, (uint64_t)reach, jump->size == SHORT_JUMP ? 1 : 4);
}

static void copy_with_jumps(const UnrelaxedCode *code, Buffer *out)
{
    uint32_t copied = 0;
    RESERVE(out->arena, out, offset_of(code, here(code)));
    for (uint32_t i = 0; i < code->jumps.count; i++) {
        const Jump *jump = &code->jumps.items[i];
        ehc_put_bytes(out, code->raw.items + copied, jump->bytes - copied);
        if (jump->target == NO_LABEL)
            put_padding(out, jump->size);
        else
            put_jump(out, jump, reach_of(code, i));
        copied = jump->bytes;
    }
    ehc_put_bytes(out, code->raw.items + copied, code->raw.count - copied);
}

void ehc_relax_branches(UnrelaxedCode *code, Buffer *out)
{
    shorten_jumps(code);
    size_paddings(code);
    copy_with_jumps(code, out);
}
