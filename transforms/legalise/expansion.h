/* What the parts of expand-intrinsics share. The helpers at the end take vectors too, so an
 * expansion that is written with them alone serves all lanes at once. */
#ifndef EHC_TRANSFORMS_LEGALISE_EXPANSION_H
#define EHC_TRANSFORMS_LEGALISE_EXPANSION_H

#include "analysis/vectors.h"
#include "ir/builder.h"
#include "support/floats.h"

enum { MAX_HELPER_ARGUMENTS = 6 };

/* One call that is being replaced. New code goes before it. */
typedef struct {
    Builder builder;
    Intrinsic intrinsic; /* NOT_INTRINSIC for an frem */
    TypeId type;         /* of the result */
    const ValueId *arguments;
    uint32_t argument_count;
    ValueId funclet;
} Expansion;

/* Each gives the result, or NO_VALUE for an intrinsic that is not of its kind. */
ValueId ehc_expand_bits(const Expansion *call);
ValueId ehc_expand_arithmetic(const Expansion *call);
ValueId ehc_expand_float(const Expansion *call);

/* These also take an atomic load or store. */
bool ehc_is_native_atomic(const Function *function, const Value *value);
ValueId ehc_expand_atomic(Expansion *call);

Expansion ehc_start_expansion(Function *function, ValueId id);

/* A loop of one block in the middle of an expansion.
 *
 *   before:  ...                  before:  ...
 *            the instruction      loop:    variables, as phis
 *                                          ...
 *                                          br %is_done, after, loop
 *                                 after:   the instruction */
typedef struct {
    Expansion inside; /* emits into the loop */
    BlockId before, after;
} ExpansionLoop;

/* From then on, `call` emits after the loop. The variables are made before anything else in it. */
ExpansionLoop ehc_open_loop(Expansion *call);
ValueId ehc_loop_variable(const ExpansionLoop *loop, ValueId first);
ValueId ehc_advance(const ExpansionLoop *loop, ValueId variable, ValueId next); /* returns `next` */
void ehc_close_loop(const ExpansionLoop *loop, ValueId is_done);

/* Takes back an instruction just emitted if it folds, and gives what stands for it. */
ValueId ehc_simplified(const Expansion *call, ValueId instruction);

/* A struct of two fields, of the type that the call returns. */
ValueId ehc_result_pair(const Expansion *call, ValueId first, ValueId second);

/* Calls a function that cannot throw, declaring it if need be. */
ValueId ehc_call_helper(const Expansion *call, const char *name, TypeId result,
                        const ValueId *arguments, uint32_t count);

/* Calls the form of an intrinsic for these types, declaring it if need be. */
ValueId ehc_call_intrinsic(const Expansion *call, Intrinsic intrinsic, TypeId result,
                           const ValueId *arguments, uint32_t count);

static inline TypeId type_in(const Expansion *call, ValueId value)
{
    return type_of(call->builder.function, value);
}

static inline ValueId number(const Expansion *call, TypeId type, int64_t value)
{
    Function *function = call->builder.function;
    return ehc_splat(function, type,
                     ehc_integer(function, lane_type(function->module, type), value));
}

static inline ValueId real(const Expansion *call, double value)
{
    return ehc_float_bits(call->builder.function, TYPE_DOUBLE, bits_of_double(value));
}

/* These emit one instruction each, unless it folds. */
static inline ValueId apply(const Expansion *call, Opcode opcode, ValueId left, ValueId right)
{
    return ehc_simplified(call, ehc_emit_binary(&call->builder, opcode, left, right));
}

static inline ValueId apply_number(const Expansion *call, Opcode opcode, ValueId left,
                                   int64_t right)
{
    const bool is_identity = right == 0 && opcode != OP_AND && opcode != OP_MUL;
    return is_identity ? left : apply(call, opcode, left, number(call, type_in(call, left), right));
}

static inline ValueId test(const Expansion *call, IntegerPredicate predicate, ValueId left,
                           ValueId right)
{
    return ehc_simplified(call, ehc_emit_icmp(&call->builder, predicate, left, right));
}

static inline ValueId test_zero(const Expansion *call, IntegerPredicate predicate, ValueId value)
{
    return test(call, predicate, value, number(call, type_in(call, value), 0));
}

static inline ValueId choose(const Expansion *call, ValueId condition, ValueId if_true,
                             ValueId if_false)
{
    return ehc_simplified(call, ehc_emit_select(&call->builder, condition, if_true, if_false));
}

static inline ValueId convert(const Expansion *call, Opcode opcode, TypeId type, ValueId value)
{
    return type_in(call, value) == type
               ? value
               : ehc_simplified(call, ehc_emit_unary(&call->builder, opcode, type, value));
}

/* Truncates, or extends with zeros. */
static inline ValueId resize(const Expansion *call, TypeId type, ValueId value)
{
    const Module *module = call->builder.function->module;
    const bool narrows = lane_type(module, type) < lane_type(module, type_in(call, value));
    return convert(call, narrows ? OP_TRUNC : OP_ZEXT, type, value);
}

#endif
