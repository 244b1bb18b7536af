/* The rules for end-pad form. No pad names its parent, so they concern single edges and chains;
 * how pads nest is found out later, by ancestry.h. */
#include "analysis/ancestry.h"
#include "analysis/verifier_parts.h"

typedef struct {
    const Function *function;
    Personality personality;
    ValueId *pads;       /* by block: the pad that starts it, or NO_VALUE */
    ValueId *first_exit; /* by the block of a cleanuppad: a cleanupret or cleanupendpad of it */
} EndPadCheck;

static bool is_null_pointer(const Value *value)
{
    return value->opcode == OP_INTEGER && value->type == TYPE_POINTER && value->bits == 0;
}

static bool names_or_is_null(const Function *function, ValueId id, GlobalKind kind)
{
    const Address address = {ehc_global_of(function, id), 0};
    if (address.global == NO_GLOBAL || type_of(function, id) != TYPE_POINTER)
        return is_null_pointer(value_at(function, id));
    return global_at(function->module, ehc_resolve_alias(function->module, address).global)->kind ==
           kind;
}

static bool has_cxx_arguments(const Function *function, const Value *pad)
{
    if (pad->operand_count != CATCH_OBJECT + 1)
        return false;
    const Value *adjectives = value_at(function, pad->operands[CATCH_ADJECTIVES]);
    const Value *object = value_at(function, pad->operands[CATCH_OBJECT]);
    return names_or_is_null(function, pad->operands[CATCH_SELECTOR], GLOBAL_VARIABLE) &&
           adjectives->opcode == OP_INTEGER && adjectives->type == TYPE_I32 &&
           (object->opcode == OP_ALLOCA || is_null_pointer(object));
}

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
    const Value *pad = value_at(function, id);
    const char *spelling = ehc_opcode_spellings[pad->opcode];
    if (check->personality == PERSONALITY_NONE)
        ehc_reject(function, id, "%s needs a function with a personality", spelling);
    if (pad->block == ENTRY_BLOCK)
        ehc_reject(function, id, "%s cannot be in the entry block", spelling);
    for (uint32_t i = 1; i < pad->operand_count; i++)
        if (!is_data_type(function->module, type_of(function, pad->operands[i])))
            ehc_reject(function, id, "the arguments of %s must have a size", spelling);
    if (check->personality == PERSONALITY_FOREIGN)
        return;

    if (pad->opcode == OP_TERMINATEPAD)
        check_terminate(function, id);
    if (pad->opcode == OP_CLEANUPPAD && pad->operand_count != 1)
        ehc_reject(function, id, "a cleanuppad takes no arguments under this personality");
    if (pad->opcode != OP_CATCHTEST)
        return;
    if (check->personality == PERSONALITY_CXX && !has_cxx_arguments(function, pad))
        ehc_reject(function, id,
                   "a C++ catchpad takes a type descriptor or null, constant i32 adjectives, and "
                   "an alloca or null");
    if (is_seh(check->personality) &&
        (pad->operand_count != CATCH_SELECTOR + 1 ||
         !names_or_is_null(function, pad->operands[CATCH_SELECTOR], GLOBAL_FUNCTION)))
        ehc_reject(function, id, "an SEH catchpad takes one argument: a filter function or null");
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
    for (uint32_t i = 0; i + (unwind != NO_BLOCK) < last->target_count; i++)
        if (check->pads[targets_of(last)[i]] != NO_VALUE)
            ehc_reject(function, id, "%s is a pad, which only unwinding may enter",
                       ehc_describe_block(function, targets_of(last)[i]));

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
    return opcode != OP_CATCHTEST && is_end_pad(opcode_of(function, check->pads[next])) ? NO_BLOCK
                                                                                        : next;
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
