/* Branch relaxation: giving each jump the shortest form that reaches. A jump's size depends on the
 * distance to its target, and that on the sizes of the jumps between. So all else is encoded first,
 * and each jump is only noted. */
#ifndef EHC_CODEGEN_X86_RELAX_H
#define EHC_CODEGEN_X86_RELAX_H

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
} UnrelaxedCode;

void ehc_add_jump(UnrelaxedCode *code, const Instruction *jump);
void ehc_add_padding(UnrelaxedCode *code); /* aligns what comes next, if a few bytes will do */

/* Gives each jump its size, and appends the whole code. */
void ehc_relax_branches(UnrelaxedCode *code, Buffer *out);

static inline Mark here(const UnrelaxedCode *code)
{
    return (Mark){code->raw.count, code->jumps.count};
}

/* Only once the branches are relaxed. */
static inline uint32_t offset_of(const UnrelaxedCode *code, Mark mark)
{
    return mark.bytes + code->jump_bytes[mark.jumps];
}

#endif
