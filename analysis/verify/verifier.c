/* The verifier's order of work, and the rules that make blocks into a graph at all. */
#include "analysis/verify/verifier.h"

#include "analysis/verify/verifier_parts.h"

uint32_t ehc_find_cycle(Arena *scratch, const uint32_t *links, uint32_t count)
{
    uint32_t *walked_from = NEW_ARRAY(scratch, uint32_t, count);
    for (uint32_t start = 1; start < count; start++) {
        uint32_t at = start;
        for (; at != 0 && walked_from[at] == 0; at = links[at])
            walked_from[at] = start;
        if (walked_from[at] == start)
            return at;
    }
    return 0;
}

static void check_terminator(const Function *function, BlockId block)
{
    const ValueId last = block_at(function, block)->last;
    if (!opcode_has(opcode_of(function, last), IS_TERMINATOR))
        ehc_reject(function, last, "a block must end in a terminator, such as br or ret");
    const BlockSpan successors = successors_of(function, block);
    FOR_EACH (const BlockId, target, &successors) {
        if (*target == ENTRY_BLOCK)
            ehc_reject(function, last, "nothing may branch to the entry block");
        if (block_at(function, *target)->first == NO_VALUE)
            ehc_reject(function, last, "the target %s has no instructions",
                       ehc_describe_block(function, *target));
    }
}

static Cfg verify_body(const Function *function, EscapeCount *escapes)
{
    if (next_block(function, NO_BLOCK) != ENTRY_BLOCK)
        ehc_reject_global(function->module, function->global, "has no entry block");
    FOR_EACH_BLOCK (block, function)
        check_terminator(function, block);

    const Cfg cfg = ehc_build_cfg(function);
    const ArenaMark mark = ehc_arena_mark(scratch_of(function));
    ehc_verify_instructions(&cfg, escapes);
    if (function->form == EH_FUNCLETS || function->form == EH_END_PADS)
        ehc_verify_no_resume(&cfg);
    if (function->form == EH_LANDING_PADS || function->form == EH_ACTIONS)
        ehc_verify_landing_pads(function);
    else if (function->form == EH_END_PADS)
        ehc_verify_end_pads(function);
    else
        ehc_verify_funclet_pads(function);
    ehc_arena_release(scratch_of(function), mark);
    return cfg;
}

Cfg ehc_verify_function(const Function *function)
{
    EscapeCount escapes = {NO_GLOBAL, 0};
    return verify_body(function, &escapes);
}

void ehc_verify_module(const Module *module)
{
    ehc_verify_globals(module);
    ehc_verify_bodies_after(module, NO_GLOBAL);
}

void ehc_verify_bodies_after(const Module *module, GlobalId last)
{
    EscapeCount escapes = {NO_GLOBAL, 0};
    FOR_EACH_BODY_AFTER (body, module, last) {
        const ArenaMark mark = ehc_arena_mark(scratch_of(body));
        verify_body(body, &escapes);
        ehc_arena_release(scratch_of(body), mark);
    }
}
