/* Small questions about one value or type, which many analyses and passes ask. */
#ifndef EHC_ANALYSIS_QUERIES_H
#define EHC_ANALYSIS_QUERIES_H

#include "ir/function.h"

static inline bool is_null_pointer(const Function *function, ValueId id)
{
    const Value *value = value_at(function, id);
    return value->opcode == OP_INTEGER && value->type == TYPE_POINTER && value->bits == 0;
}

/* Whether a type is a struct of just these two fields. */
static inline bool is_pair_of(const Module *module, TypeId type, TypeId first, TypeId second)
{
    const Type *pair = type_at(module, type);
    return pair->fields && pair->count == 2 && pair->fields[0].type == first &&
           pair->fields[1].type == second;
}

static inline bool is_passed_in_memory(const Parameter *parameter)
{
    return parameter->passing == PASS_SRET || parameter->passing == PASS_BYVAL ||
           parameter->passing == PASS_INALLOCA;
}

/* The only arithmetic that can trap. */
static inline bool is_integer_division(Opcode opcode)
{
    return opcode == OP_UDIV || opcode == OP_SDIV || opcode == OP_UREM || opcode == OP_SREM;
}

static inline bool is_shift(Opcode opcode)
{
    return opcode == OP_SHL || opcode == OP_LSHR || opcode == OP_ASHR;
}

static inline bool is_load_or_store(const Value *value)
{
    return value->opcode == OP_LOAD || value->opcode == OP_STORE;
}

/* For a load or a store. */
static inline bool is_volatile_or_atomic(const Value *access)
{
    return (access->flags & FLAG_VOLATILE) | (access->variant != ORDER_NOT_ATOMIC);
}

/* What a load or store moves. Its address is its last operand. */
static inline TypeId accessed_type(const Function *function, const Value *access)
{
    return access->opcode == OP_LOAD ? access->type : type_of(function, access->operands[0]);
}

/* What a pointer was made from by a few additions, or the pointer itself. */
static inline ValueId strip_offsets(const Function *function, ValueId pointer)
{
    enum { MOST_ADDITIONS = 16 };
    for (int i = 0; i < MOST_ADDITIONS && opcode_of(function, pointer) == OP_PTRADD; i++)
        pointer = value_at(function, pointer)->operands[0];
    return pointer;
}

static inline bool calls_intrinsic(const Function *function, ValueId id, Intrinsic intrinsic)
{
    return ehc_called_intrinsic(function, value_at(function, id)) == intrinsic;
}

/* A call that may throw must also name the funclet that it runs in. */
static inline bool may_throw(const Function *function, const Value *value)
{
    return is_call(value) && ehc_called_intrinsic(function, value) == NOT_INTRINSIC &&
           !(ehc_call_attributes(function, value) & ATTRIBUTE_NOUNWIND);
}

static inline bool returns_twice(const Function *function, const Value *value)
{
    return is_call(value) && (ehc_call_attributes(function, value) & ATTRIBUTE_RETURNS_TWICE);
}

static inline ValueList find_calls(const Function *function, Intrinsic intrinsic)
{
    ValueList calls = {0};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (id, function, block)
            if (calls_intrinsic(function, id, intrinsic))
                PUSH(scratch_of(function), &calls, id);
    return calls;
}

/* The function's call of llvm.localescape, or NO_VALUE. */
static inline ValueId find_escape_call(const Function *function)
{
    FOR_EACH_INSTRUCTION (id, function, ENTRY_BLOCK)
        if (calls_intrinsic(function, id, INTRINSIC_LOCAL_ESCAPE))
            return id;
    return NO_VALUE;
}

/* Invokes of these mark where the scopes that catch faults begin and end. */
static inline bool is_begin_marker(Intrinsic intrinsic)
{
    return intrinsic == INTRINSIC_SEH_TRY_BEGIN || intrinsic == INTRINSIC_SEH_SCOPE_BEGIN;
}

static inline bool is_end_marker(Intrinsic intrinsic)
{
    return intrinsic == INTRINSIC_SEH_TRY_END || intrinsic == INTRINSIC_SEH_SCOPE_END;
}

static inline bool is_scope_marker(Intrinsic intrinsic)
{
    return is_begin_marker(intrinsic) || is_end_marker(intrinsic);
}

/* How many instructions cloning may add to one function. */
enum { MAX_CLONED_INSTRUCTIONS = 1000000 };

/* How many instructions a copy counts for, against that limit. A long switch or call
 * counts for several. The copies of a phi share its entries out. */
static inline uint32_t cost_of_copy(const Value *instruction)
{
    enum { OPERANDS_PER_INSTRUCTION = 8 };
    return instruction->opcode == OP_PHI
               ? 1
               : 1 + instruction->operand_count / OPERANDS_PER_INSTRUCTION;
}

#endif
