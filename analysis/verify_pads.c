/* The rules for funclet pads: what they take, how they nest, and which edges may enter them. */
#include "analysis/pad_exits.h"
#include "analysis/verifier_parts.h"
#include "ir/printer.h"

typedef struct {
    const Function *function;
    Personality personality;
    ValueId *pads; /* by block: the pad that starts it, or NO_VALUE */
} PadCheck;

static bool is_null(const Function *function, ValueId id)
{
    const Value *value = value_at(function, id);
    return value->opcode == OP_INTEGER && value->type == TYPE_POINTER && value->bits == 0;
}

static bool is_selector(const Function *function, ValueId id, GlobalKind kind)
{
    const GlobalId global = ehc_global_of(function, id);
    if (global == NO_GLOBAL || type_of(function, id) != TYPE_POINTER)
        return is_null(function, id);
    const Address target = ehc_resolve_alias(function->module, (Address){global, 0});
    return global_at(function->module, target.global)->kind == kind;
}

static void check_cxx_catch(const Function *function, ValueId id)
{
    const Value *pad = value_at(function, id);
    if (pad->operand_count != CATCH_OBJECT + 1)
        ehc_reject(function, id,
                   "a C++ catchpad takes a type descriptor, adjectives and an object");
    if (!is_selector(function, pad->operands[CATCH_SELECTOR], GLOBAL_VARIABLE))
        ehc_reject(function, id, "the type descriptor of a catchpad must be a variable or null");
    const Value *adjectives = value_at(function, pad->operands[CATCH_ADJECTIVES]);
    if (adjectives->opcode != OP_INTEGER || adjectives->type != TYPE_I32)
        ehc_reject(function, id, "the adjectives of a catchpad must be an i32 constant");
    const ValueId object = pad->operands[CATCH_OBJECT];
    if (opcode_of(function, object) != OP_ALLOCA && !is_null(function, object))
        ehc_reject(function, id, "the object of a catchpad must be an alloca or null");
    if (!is_null(function, object) && !ehc_is_static_alloca(function, value_at(function, object)))
        ehc_reject(function, id,
                   "a catch object needs a fixed place in the frame: an alloca of constant size "
                   "in the entry block");
}

void ehc_verify_sized_arguments(const Function *function, ValueId id)
{
    const Value *pad = value_at(function, id);
    for (uint32_t i = 1; i < pad->operand_count; i++)
        if (!is_data_type(function->module, type_of(function, pad->operands[i])))
            ehc_reject_type(function, id, "an argument", "a type with a size",
                            type_of(function, pad->operands[i]));
}

void ehc_verify_pad_arguments(const Function *function, Personality personality, ValueId id)
{
    const Value *pad = value_at(function, id);
    if (personality == PERSONALITY_FOREIGN) {
        ehc_verify_sized_arguments(function, id);
    } else if (pad->opcode != OP_CATCHPAD && pad->opcode != OP_CATCHTEST) {
        if (pad->operand_count != 1)
            ehc_reject(function, id, "a cleanuppad takes no arguments under this personality");
    } else if (personality == PERSONALITY_CXX) {
        check_cxx_catch(function, id);
    } else if (pad->operand_count != CATCH_SELECTOR + 1 ||
               !is_selector(function, pad->operands[CATCH_SELECTOR], GLOBAL_FUNCTION)) {
        ehc_reject(function, id, "an SEH catchpad takes one argument: a filter function or null");
    }
}

void ehc_verify_pad_place(const Function *function, Personality personality, ValueId id)
{
    const char *spelling = ehc_opcode_spellings[opcode_of(function, id)];
    if (personality == PERSONALITY_NONE)
        ehc_reject(function, id, "%s needs a function with a personality", spelling);
    if (value_at(function, id)->block == ENTRY_BLOCK)
        ehc_reject(function, id, "%s cannot be in the entry block", spelling);
}

static void check_pad(const PadCheck *check, ValueId id)
{
    const Function *function = check->function;
    const char *spelling = ehc_opcode_spellings[opcode_of(function, id)];
    const ValueId parent = parent_pad(function, id);
    ehc_verify_pad_place(function, check->personality, id);
    if (opcode_of(function, id) == OP_CATCHPAD) {
        if (opcode_of(function, parent) != OP_CATCHSWITCH)
            ehc_reject(function, id, "catchpad must be within a catchswitch");
    } else if (parent != NO_VALUE && !is_funclet_pad(function, parent)) {
        ehc_reject(function, id, "%s must be within none, a catchpad or a cleanuppad", spelling);
    }
    ehc_verify_pad_arguments(function, check->personality, id);
}

static void check_unwind_edge(const PadCheck *check, ValueId terminator, BlockId target)
{
    const Function *function = check->function;
    const Opcode pad = opcode_of(function, check->pads[target]);
    if (pad != OP_CLEANUPPAD && pad != OP_CATCHSWITCH)
        ehc_reject(function, terminator,
                   "cannot unwind to %s, which starts with no cleanuppad or catchswitch",
                   ehc_describe_block(function, target));
}

static void check_normal_edges(const PadCheck *check, ValueId terminator, BlockSpan targets)
{
    FOR_EACH (const BlockId, target, &targets)
        if (check->pads[*target] != NO_VALUE)
            ehc_reject(check->function, terminator, "%s is a pad, which only unwinding may enter",
                       ehc_describe_block(check->function, *target));
}

/* The last target is the unwind edge, unless it is a catchpad. */
static void check_dispatch(const PadCheck *check, ValueId id, BlockSpan targets)
{
    const Function *function = check->function;
    if (targets.count > 0 &&
        opcode_of(function, check->pads[targets.items[targets.count - 1]]) != OP_CATCHPAD)
        check_unwind_edge(check, id, targets.items[--targets.count]);
    if (targets.count == 0)
        ehc_reject(function, id, "catchswitch needs at least one catchpad as its handler");
    FOR_EACH (const BlockId, handler, &targets) {
        const ValueId pad = check->pads[*handler];
        if (opcode_of(function, pad) != OP_CATCHPAD || parent_pad(function, pad) != id)
            ehc_reject(function, id,
                       "the handler %s must start with a catchpad within this catchswitch",
                       ehc_describe_block(function, *handler));
    }
}

static void check_left_pad(const Function *function, ValueId terminator, Opcode expected)
{
    const Value *value = value_at(function, terminator);
    if (opcode_of(function, value->operands[0]) != expected)
        ehc_reject(function, terminator, "%s must name a %s", ehc_opcode_spellings[value->opcode],
                   ehc_opcode_spellings[expected]);
}

static void check_edges(const PadCheck *check, BlockId block)
{
    const Function *function = check->function;
    const ValueId id = block_at(function, block)->last;
    const BlockSpan targets = successors_of(function, block);
    switch (opcode_of(function, id)) {
    case OP_INVOKE:
        check_normal_edges(check, id, (BlockSpan){targets.items, 1});
        check_unwind_edge(check, id, targets.items[1]);
        break;
    case OP_CATCHSWITCH:
        check_dispatch(check, id, targets);
        break;
    case OP_CLEANUPRET:
        check_left_pad(function, id, OP_CLEANUPPAD);
        if (targets.count > 0)
            check_unwind_edge(check, id, targets.items[0]);
        break;
    case OP_CATCHRET:
        check_left_pad(function, id, OP_CATCHPAD);
        check_normal_edges(check, id, targets);
        break;
    default:
        check_normal_edges(check, id, targets);
    }
}

/* Neither nesting nor unwinding may lead round in a circle. */
static void check_cycles(const PadCheck *check)
{
    const Function *function = check->function;
    const uint32_t count = function->blocks.count;
    uint32_t *links = NEW_ARRAY(scratch_of(function), uint32_t, count);
    for (BlockId block = ENTRY_BLOCK; block < count; block++)
        if (check->pads[block] != NO_VALUE)
            links[block] = value_at(function, parent_pad(function, check->pads[block]))->block;
    uint32_t culprit = ehc_find_cycle(scratch_of(function), links, count);
    if (culprit != NO_BLOCK)
        ehc_reject(function, check->pads[culprit], "this pad is nested within itself");

    const BlockId *exits = ehc_find_pad_exits(function);
    for (BlockId block = ENTRY_BLOCK; block < count; block++)
        links[block] = exits[block];
    culprit = ehc_find_cycle(scratch_of(function), links, count);
    if (culprit != NO_BLOCK)
        ehc_reject(function, check->pads[culprit], "unwinding from this pad leads back to it");
}

void ehc_verify_pads(const Function *function)
{
    const PadCheck check = {function, ehc_personality(function),
                            NEW_ARRAY(scratch_of(function), ValueId, function->blocks.count)};
    bool has_pads = false;
    FOR_EACH_BLOCK (block, function) {
        check.pads[block] = ehc_pad_of(function, block);
        if (check.pads[block] != NO_VALUE) {
            check_pad(&check, check.pads[block]);
            has_pads = true;
        }
    }
    FOR_EACH_BLOCK (block, function)
        check_edges(&check, block);
    if (has_pads)
        check_cycles(&check);
}
