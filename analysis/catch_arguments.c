/* Checking and decoding the arguments of a catchpad. */
#include "analysis/catch_arguments.h"

#include "analysis/queries.h"
#include "analysis/rejection.h"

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
                   "a C++ catchpad takes a type descriptor, adjectives and an object, or nothing");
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

/* Some front ends give it the adjectives and the object of a C++ catch too. SEH has neither. */
static void check_seh_catch(const Function *function, ValueId id)
{
    const Value *pad = value_at(function, id);
    const bool has_no_more = pad->operand_count == CATCH_SELECTOR + 1 ||
                             (pad->operand_count == CATCH_OBJECT + 1 &&
                              opcode_of(function, pad->operands[CATCH_ADJECTIVES]) == OP_INTEGER &&
                              is_null_pointer(function, pad->operands[CATCH_OBJECT]));
    if (!has_no_more || !is_selector(function, pad->operands[CATCH_SELECTOR], GLOBAL_FUNCTION))
        ehc_reject(function, id, "an SEH catchpad takes one argument: a filter function or null");
}

CatchArguments ehc_read_catch(const Function *function, ValueId id)
{
    const Value *pad = value_at(function, id);
    const bool has_filter = is_seh(ehc_personality(function));
    if (pad->operand_count == CATCH_SELECTOR)
        return (CatchArguments){.adjectives =
                                    has_filter ? 0 : catch_all_adjectives(function->module)};
    CatchArguments arguments = {.selector = ehc_global_of(function, pad->operands[CATCH_SELECTOR])};
    if (has_filter) {
        check_seh_catch(function, id);
        return arguments;
    }
    check_cxx_catch(function, id);
    arguments.adjectives = (uint32_t)value_at(function, pad->operands[CATCH_ADJECTIVES])->bits;
    if (!is_constant(function, pad->operands[CATCH_OBJECT]))
        arguments.object = pad->operands[CATCH_OBJECT];
    return arguments;
}
