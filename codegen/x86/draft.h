/* Code before the sizes of its jumps are known. All else is encoded once; a jump is only noted. */
#ifndef EHC_CODEGEN_X86_DRAFT_H
#define EHC_CODEGEN_X86_DRAFT_H

#include "codegen/x86/instruction.h"
#include "support/buffer.h"

/* A place in the code, before the sizes of jumps are known. */
typedef struct {
    uint32_t bytes, jumps; /* how many of each come before it */
} Mark;

typedef struct {
    uint32_t bytes;
    Label target; /* NO_LABEL for the padding before a loop, whose size is also settled last */
    bool is_conditional;
    Condition condition;
    uint32_t size;
} Jump;

typedef struct {
    Buffer raw; /* without the jumps */
    VECTOR(Jump) jumps;
    Mark *labels;
    uint32_t *jump_bytes; /* by jump, and one more: the size of all those before it */
} Draft;

void ehc_draft_jump(Draft *draft, const Instruction *jump);
void ehc_draft_padding(Draft *draft); /* aligns what comes next, if a few bytes will do */

/* Gives each jump its size, and appends the whole code. */
void ehc_finish_draft(Draft *draft, Buffer *out);

static inline Mark here(const Draft *draft)
{
    return (Mark){draft->raw.count, draft->jumps.count};
}

/* Only for a finished draft. */
static inline uint32_t offset_of(const Draft *draft, Mark mark)
{
    return mark.bytes + draft->jump_bytes[mark.jumps];
}

#endif
