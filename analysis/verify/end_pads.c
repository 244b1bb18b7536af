/* The rules for end-pad form. No pad names its parent, so they concern single edges and chains;
 * how pads nest is found out later, by ancestry.h. */
#include "analysis/ancestry.h"
#include "analysis/verify/verifier_parts.h"

typedef struct {
    const Function *function;
    Personality personality;
    ValueId *pads;       /* by block: the pad that starts it, or NO_VALUE */
    ValueId *first_exit; /* by the block of a cleanuppad: a cleanupret or cleanupendpad of it */
} EndPadCheck;

static void check_terminate(const Function *function, ValueId id)
{
    const Value *pad = value_at(function, id);
    if (pad->operand_count < TERMINATE_ARGUMENTS ||
        type_of(function, pad->operands[TERMINATE_CALLEE]) != TYPE_POINTER)
        ehc_reject(function, id, "terminatepad takes a function to call, and its arguments");
    const Global *callee =
        global_at(function->module, ehc_global_of(function, pad->operands[TERMINATE_CALLEE]));
    if (callee->kind != GLOBAL_FUNCTION)
        return;
    const Signature *signature = signature_at(function->module, callee->function.signature);
    if (signature->count != pad->operand_count - TERMINATE_ARGUMENTS)
        ehc_reject(function, id, "terminatepad needs one argument for each parameter");
    for (uint32_t i = 0; i < signature->count; i++)
        require_type(function, id, "an argument", signature->parameters[i].type,
                     type_of(function, pad->operands[TERMINATE_ARGUMENTS + i]));
}

static void check_pad(const EndPadCheck *check, ValueId id)
{
    const Function *function = check->function;
    ehc_verify_pad_place(function, check->personality, id);
    ehc_verify_sized_arguments(function, id);
    if (opcode_of(function, id) == OP_TERMINATEPAD && check->personality != PERSONALITY_FOREIGN)
        check_terminate(function, id);
}

static void check_cleanup_exit(const EndPadCheck *check, ValueId id)
{
    const Function *function = check->function;
    const Value *exit = value_at(function, id);
    const Value *pad = value_at(function, exit->operands[0]);
    if (pad->opcode != OP_CLEANUPPAD)
        ehc_reject(function, id, "%s must name a cleanuppad", ehc_opcode_spellings[exit->opcode]);
    ValueId *first = &check->first_exit[pad->block];
    if (*first == NO_VALUE)
        *first = id;
    if (ehc_unwind_target(function, exit) !=
        ehc_unwind_target(function, value_at(function, *first)))
        ehc_reject(function, id, "all exits of the cleanup in %s must unwind to one place",
                   ehc_describe_block(function, pad->block));
}

static void check_terminator(const EndPadCheck *check, BlockId block)
{
    const Function *function = check->function;
    const ValueId id = block_at(function, block)->last;
    const Value *last = value_at(function, id);
    const BlockId unwind = ehc_unwind_target(function, last);
    const Opcode next = opcode_of(function, check->pads[unwind]);
    if (unwind != NO_BLOCK && next == OP_NONE)
        ehc_reject(function, id, "cannot unwind to %s, which starts with no pad",
                   ehc_describe_block(function, unwind));
    const uint32_t normal_count = last->target_count - (unwind != NO_BLOCK);
    for (uint32_t i = 0; i < normal_count; i++)
        if (check->pads[targets_of(last)[i]] != NO_VALUE)
            ehc_reject_branch_to_pad(function, id, targets_of(last)[i]);

    if (last->opcode == OP_CATCHTEST && next != OP_CATCHTEST && next != OP_CATCHENDPAD)
        ehc_reject(function, id, "a chain of catchpads must end in a catchendpad");
    if (last->opcode == OP_CATCHRET && opcode_of(function, last->operands[0]) != OP_CATCHTEST)
        ehc_reject(function, id, "catchret must name a catchpad");
    if (last->opcode == OP_CLEANUPRET || last->opcode == OP_CLEANUPENDPAD)
        check_cleanup_exit(check, id);
}

/* The next pad of the same parent that an exception meets. An edge to an end pad leads outwards,
 * and so cannot be part of a circle, unless it is the edge that ends a chain. */
static BlockId next_sibling(const EndPadCheck *check, BlockId block)
{
    const Function *function = check->function;
    const Opcode opcode = opcode_of(function, check->pads[block]);
    const ValueId exit = opcode == OP_CLEANUPPAD ? check->first_exit[block] : check->pads[block];
    const BlockId next =
        exit == NO_VALUE ? NO_BLOCK : ehc_unwind_target(function, value_at(function, exit));
    const bool leads_outwards =
        opcode != OP_CATCHTEST && is_end_pad(opcode_of(function, check->pads[next]));
    return leads_outwards ? NO_BLOCK : next;
}

void ehc_verify_end_pads(const Function *function)
{
    Arena *scratch = scratch_of(function);
    const uint32_t count = function->blocks.count;
    const EndPadCheck check = {function, ehc_personality(function),
                               NEW_ARRAY(scratch, ValueId, count),
                               NEW_ARRAY(scratch, ValueId, count)};
    FOR_EACH_BLOCK (block, function) {
        check.pads[block] = ehc_pad_of(function, block);
        if (check.pads[block] != NO_VALUE)
            check_pad(&check, check.pads[block]);
        FOR_EACH_INSTRUCTION (id, function, block)
            if (is_call(value_at(function, id)) && value_at(function, id)->operands[CALL_FUNCLET])
                ehc_reject(function, id, "calls have no \"funclet\" bundle in end-pad form");
    }
    FOR_EACH_BLOCK (block, function)
        check_terminator(&check, block);

    uint32_t *links = NEW_ARRAY(scratch, uint32_t, count);
    FOR_EACH_BLOCK (block, function)
        links[block] = next_sibling(&check, block);
    const uint32_t culprit = ehc_find_cycle(scratch, links, count);
    if (culprit != NO_BLOCK)
        ehc_reject(function, check.pads[culprit], "unwinding from this pad leads back to it");
}
