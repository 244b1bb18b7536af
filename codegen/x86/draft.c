/* Sizing jumps. Each starts in its long form, and gets the short one if that reaches. */
#include "codegen/x86/draft.h"

enum { SHORT_JUMP = 2, LONG_JUMP = 5, LONG_CONDITIONAL_JUMP = 6, SHORTENING_ROUNDS = 4 };
enum { LOOP_ALIGNMENT = 16, LONGEST_PADDING = 9 };

void ehc_draft_jump(Draft *draft, const Instruction *jump)
{
    const bool is_conditional = jump->opcode == X_JUMP_IF;
    PUSH(draft->raw.arena, &draft->jumps,
         (Jump){draft->raw.count, label_of(jump), is_conditional, (Condition)jump->variant,
                is_conditional ? LONG_CONDITIONAL_JUMP : LONG_JUMP});
}

void ehc_draft_padding(Draft *draft)
{
    PUSH(draft->raw.arena, &draft->jumps, (Jump){draft->raw.count, .size = LONGEST_PADDING});
}

static void add_up_jumps(Draft *draft)
{
    for (uint32_t i = 0; i < draft->jumps.count; i++)
        draft->jump_bytes[i + 1] = draft->jump_bytes[i] + draft->jumps.items[i].size;
}

/* From the end of a jump to its target. */
static int64_t reach_of(const Draft *draft, uint32_t index)
{
    const Jump *jump = &draft->jumps.items[index];
    return (int64_t)offset_of(draft, draft->labels[jump->target]) -
           offset_of(draft, (Mark){jump->bytes, index + 1});
}

/* Shortening one jump only brings the ends of others closer, so every round leaves all valid. */
static void shorten_jumps(Draft *draft)
{
    draft->jump_bytes = NEW_ARRAY(draft->raw.arena, uint32_t, draft->jumps.count + 1);
    add_up_jumps(draft);
    bool changed = true;
    for (int round = 0; round < SHORTENING_ROUNDS && changed; round++) {
        changed = false;
        for (uint32_t i = 0; i < draft->jumps.count; i++) {
            Jump *jump = &draft->jumps.items[i];
            const int64_t reach = reach_of(draft, i);
            if (jump->target != NO_LABEL && jump->size != SHORT_JUMP &&
                fits_signed(reach < 0 ? reach + jump->size - SHORT_JUMP : reach, 8)) {
                jump->size = SHORT_JUMP;
                changed = true;
            }
        }
        add_up_jumps(draft);
    }
}

/* The jumps were sized for the longest padding. A loop that would need more goes without. */
static void size_paddings(Draft *draft)
{
    for (uint32_t i = 0; i < draft->jumps.count; i++) {
        Jump *jump = &draft->jumps.items[i];
        const uint32_t missing = (0 - offset_of(draft, (Mark){jump->bytes, i})) % LOOP_ALIGNMENT;
        if (jump->target == NO_LABEL)
            jump->size = missing <= LONGEST_PADDING ? missing : 0;
        draft->jump_bytes[i + 1] = draft->jump_bytes[i] + jump->size;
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

static void copy_with_jumps(const Draft *draft, Buffer *out)
{
    uint32_t copied = 0;
    RESERVE(out->arena, out, offset_of(draft, here(draft)));
    for (uint32_t i = 0; i < draft->jumps.count; i++) {
        const Jump *jump = &draft->jumps.items[i];
        ehc_put_bytes(out, draft->raw.items + copied, jump->bytes - copied);
        if (jump->target == NO_LABEL)
            put_padding(out, jump->size);
        else
            put_jump(out, jump, reach_of(draft, i));
        copied = jump->bytes;
    }
    ehc_put_bytes(out, draft->raw.items + copied, draft->raw.count - copied);
}

void ehc_finish_draft(Draft *draft, Buffer *out)
{
    shorten_jumps(draft);
    size_paddings(draft);
    copy_with_jumps(draft, out);
}
