/* A small evaluator, to show that a function behaves the same after a pass. Each value is held as a
 * constant of the function, and the constant folder does the integer arithmetic. */
#include <math.h>

#include "ir/builder.h"
#include "tests/transforms/pass_check.h"
#include "transforms/optimise/fold.h"
#include "support/floats.h"

enum { MAX_CALLS = 200 };

typedef struct {
    Function *function;
    Map values, memory; /* by value, and by alloca */
    Random oracle;
    uint32_t calls;
    Outcome outcome;
} Machine;

static ValueId read_value(const Machine *machine, ValueId id)
{
    if (is_constant(machine->function, id) || opcode_of(machine->function, id) == OP_ALLOCA)
        return id;
    return (ValueId)ehc_map_get(&machine->values, id);
}

static uint64_t bits_of(const Machine *machine, ValueId constant)
{
    const Value *value = value_at(machine->function, constant);
    assert_true(value->opcode == OP_INTEGER || value->opcode == OP_FLOAT);
    return zero_extend(value->bits, bit_width(machine->function->module, value->type));
}

static double number_of(const Machine *machine, ValueId constant)
{
    const uint64_t bits = bits_of(machine, constant);
    return type_of(machine->function, constant) == TYPE_FLOAT ? float_of_bits((uint32_t)bits)
                                                              : double_of_bits(bits);
}

static ValueId compare_floats(const Machine *machine, const Value *comparison)
{
    const double left = number_of(machine, comparison->operands[0]);
    const double right = number_of(machine, comparison->operands[1]);
    const int outcome = (left == right) + 2 * (left > right) + 4 * (left < right) +
                        8 * (isnan(left) || isnan(right));
    return ehc_integer(machine->function, TYPE_I1, (comparison->variant & outcome) != 0);
}

static ValueId multiply_checked(const Machine *machine, const Value *call, TypeId type)
{
    Function *function = machine->function;
    const uint64_t left = bits_of(machine, call->operands[CALL_ARGUMENTS]);
    const uint64_t right = bits_of(machine, call->operands[CALL_ARGUMENTS + 1]);
    const ValueId pair = ehc_add_value(function, OP_AGGREGATE, call->type, 2, 0);
    ValueId *fields = value_at(function, pair)->operands;
    fields[0] = ehc_integer(function, type, (int64_t)(left * right));
    fields[1] = ehc_integer(function, TYPE_I1, left && right > zero_extend(~0ULL, type) / left);
    return pair;
}

/* Only what expand_intrinsics.h leaves to the code generator. */
static ValueId run_intrinsic(const Machine *machine, const Value *call, Intrinsic intrinsic)
{
    const TypeId type = type_of(machine->function, call->operands[CALL_ARGUMENTS]);
    assert_true(type == TYPE_I32 || type == word_type(machine->function->module));
    if (intrinsic == INTRINSIC_UMUL_OVERFLOW)
        return multiply_checked(machine, call, type);
    const uint64_t bits = bits_of(machine, call->operands[CALL_ARGUMENTS]);
    uint64_t result = 0;
    if (intrinsic == INTRINSIC_BSWAP) {
        for (uint32_t i = 0; i < type; i += 8)
            result = result << 8 | (bits >> i & 0xFF);
    } else {
        assert_true(intrinsic == INTRINSIC_CTLZ || intrinsic == INTRINSIC_CTTZ);
        while (result < type &&
               !(bits >> (intrinsic == INTRINSIC_CTTZ ? result : type - 1 - result) & 1))
            result++;
    }
    return ehc_integer(machine->function, type, (int64_t)result);
}

static ValueId run_call(Machine *machine, const Value *call)
{
    const Intrinsic intrinsic = ehc_called_intrinsic(machine->function, call);
    if (intrinsic != NOT_INTRINSIC)
        return run_intrinsic(machine, call, intrinsic);
    machine->calls++;
    for (uint32_t i = CALL_ARGUMENTS; i < call->operand_count; i++)
        machine->outcome.trace =
            machine->outcome.trace * 1000003 + bits_of(machine, call->operands[i]) + 1;
    const int64_t answer = (int64_t)random_bits(&machine->oracle);
    return call->type == TYPE_VOID ? NO_VALUE : ehc_integer(machine->function, call->type, answer);
}

/* `bound` is a copy of an instruction, whose operands have been replaced by their values. */
static ValueId execute(Machine *machine, ValueId bound)
{
    Function *function = machine->function;
    const Value value = *value_at(function, bound);
    switch (value.opcode) {
    case OP_CALL:
    case OP_INVOKE:
        return run_call(machine, &value);
    case OP_LOAD:
        return (ValueId)ehc_map_get(&machine->memory, value.operands[0]);
    case OP_STORE:
        *ehc_map_slot(&machine->memory, value.operands[1]) = value.operands[0];
        return NO_VALUE;
    case OP_RET:
        machine->outcome.result = value.operand_count > 0 ? value.operands[0] : NO_VALUE;
        return NO_VALUE;
    case OP_FCMP:
        return compare_floats(machine, &value);
    case OP_BITCAST: {
        const uint64_t bits = bits_of(machine, value.operands[0]);
        return is_float_type(value.type) ? ehc_float_bits(function, value.type, bits)
                                         : ehc_integer(function, value.type, (int64_t)bits);
    }
    case OP_INSERTVALUE:
        return bound;
    default:
        return ehc_fold(function, bound);
    }
}

static BlockId follow(Machine *machine, const Value *end)
{
    if (end->target_count == 0 || machine->calls > MAX_CALLS)
        return NO_BLOCK;
    if (end->opcode == OP_BRANCH || end->opcode == OP_SWITCH) {
        const BlockId taken = ehc_fold_branch(machine->function, end);
        assert_int_not_equal(taken, NO_BLOCK);
        return taken;
    }
    if (end->opcode == OP_INVOKE &&
        ehc_call_attributes(machine->function, end) & ATTRIBUTE_NORETURN)
        return targets_of(end)[1];
    const uint32_t choice =
        end->target_count > 1 ? random_below(&machine->oracle, end->target_count) : 0;
    return targets_of(end)[choice];
}

/* All phis read before any is written. */
static void enter(Machine *machine, BlockId from, BlockId to)
{
    const Function *function = machine->function;
    ValueList taken = {0};
    FOR_EACH_PHI (id, function, to) {
        const Value *phi = value_at(function, id);
        uint32_t entry = 0;
        while (targets_of(phi)[entry] != from)
            entry++;
        PUSH(scratch_of(function), &taken, read_value(machine, phi->operands[entry]));
    }
    ValueId phi = block_at(function, to)->first;
    FOR_EACH (const ValueId, value, &taken) {
        *ehc_map_slot(&machine->values, phi) = *value;
        phi = value_at(function, phi)->next;
    }
}

static BlockId run_block(Machine *machine, BlockId block)
{
    Function *function = machine->function;
    ValueId bound = NO_VALUE;
    for (ValueId id = ehc_first_non_phi(function, block); id; id = value_at(function, id)->next) {
        bound = ehc_copy_value(function, function, id);
        const Value *copy = value_at(function, bound);
        for (uint32_t i = 0; i < copy->operand_count; i++)
            copy->operands[i] = read_value(machine, copy->operands[i]);
        const ValueId result = execute(machine, bound);
        *ehc_map_slot(&machine->values, id) = result;
    }
    return follow(machine, value_at(function, bound));
}

Outcome evaluate(Function *function, const ValueId *arguments, uint64_t seed)
{
    const Map empty = {.arena = scratch_of(function)};
    Machine machine = {.function = function, .values = empty, .memory = empty, .oracle = {seed}};
    for (uint32_t i = 0; i < function->argument_count; i++)
        *ehc_map_slot(&machine.values, FIRST_ARGUMENT + i) = arguments[i];
    for (BlockId block = ENTRY_BLOCK; block != NO_BLOCK;) {
        const BlockId next = run_block(&machine, block);
        if (next != NO_BLOCK)
            enter(&machine, block, next);
        block = next;
    }
    return machine.outcome;
}
