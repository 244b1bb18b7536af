/* The rules that pads of several forms share: where one may stand, and what it takes. What
 * the arguments mean is left to catch_arguments.h. */
#include "analysis/verify/verifier_parts.h"

void ehc_verify_sized_arguments(const Function *function, ValueId id)
{
    const Value *pad = value_at(function, id);
    for (uint32_t i = 1; i < pad->operand_count; i++)
        if (!is_data_type(function->module, type_of(function, pad->operands[i])))
            ehc_reject_type(function, id, "an argument", "a type with a size",
                            type_of(function, pad->operands[i]));
}

void ehc_verify_pad_place(const Function *function, Personality personality, ValueId id)
{
    const char *spelling = ehc_opcode_spellings[opcode_of(function, id)];
    if (personality == PERSONALITY_NONE)
        ehc_reject(function, id, "%s needs a function with a personality", spelling);
    if (value_at(function, id)->block == ENTRY_BLOCK)
        ehc_reject(function, id, "%s cannot be in the entry block", spelling);
}

/* Front ends that moved on from landing pads still wrote the block that those had resumed in. */
void ehc_verify_no_resume(const Cfg *cfg)
{
    const Function *function = cfg->function;
    FOR_EACH (const BlockId, block, &cfg->order)
        if (terminator_of(function, *block)->opcode == OP_RESUME)
            ehc_reject(function, block_at(function, *block)->last,
                       "resume belongs to landing-pad form, so here it must be unreachable");
}

void ehc_reject_branch_to_pad(const Function *function, ValueId terminator, BlockId pad)
{
    ehc_reject(function, terminator, "%s is a pad, which only unwinding may enter",
               ehc_describe_block(function, pad));
}
