/* The rules that pads of several forms share: where one may stand, and what it takes. */
#include "analysis/verifier_parts.h"

static bool is_selector(const Function *function, ValueId id, GlobalKind kind)
{
    const GlobalId global = ehc_global_of(function, id);
    if (global == NO_GLOBAL || type_of(function, id) != TYPE_POINTER)
        return is_null_pointer(function, id);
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
    if (opcode_of(function, object) != OP_ALLOCA && !is_null_pointer(function, object))
        ehc_reject(function, id, "the object of a catchpad must be an alloca or null");
    if (!is_null_pointer(function, object) &&
        !ehc_is_static_alloca(function, value_at(function, object)))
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

void ehc_reject_branch_to_pad(const Function *function, ValueId terminator, BlockId pad)
{
    ehc_reject(function, terminator, "%s is a pad, which only unwinding may enter",
               ehc_describe_block(function, pad));
}
