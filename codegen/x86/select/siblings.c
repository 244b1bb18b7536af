/* Sibling calls, at -O2: a `tail call` whose result is returned at once becomes a jump, if its
 * arguments fit where the function's own were. Calls in a chain then share one frame.
 *
 *   %r = tail call i32 @g(i32 %x)          mov ecx, x
 *   ret i32 %r                             leave
 *                                          jmp g */
#include "analysis/queries.h"
#include "codegen/x86/select/selector.h"

static bool is_hint(const Selector *selector, ValueId id)
{
    return is_hint_intrinsic(ehc_called_intrinsic(selector->function, value_of(selector, id)));
}

/* Whether the block goes on to return nothing or `result`, perhaps by way of a shared block. */
static bool returns(const Selector *selector, BlockId block, ValueId result)
{
    const Function *function = selector->function;
    const Value *exit = terminator_of(function, block);
    if (exit->opcode == OP_JUMP) {
        ValueId id = block_at(function, targets_of(exit)[0])->first;
        exit = terminator_of(function, targets_of(exit)[0]);
        for (; opcode_of(function, id) == OP_PHI || is_hint(selector, id);
             id = value_at(function, id)->next) {
            const Value *phi = value_at(function, id);
            for (uint32_t i = 0; phi->opcode == OP_PHI && i < phi->operand_count; i++)
                if (targets_of(phi)[i] == block && phi->operands[i] == result)
                    result = id;
        }
        if (value_at(function, id) != exit)
            return false;
    }
    return exit->opcode == OP_RET && (exit->operand_count == 0 || exit->operands[0] == result);
}

static bool has_plain_arguments(const Selector *selector, const Signature *signature)
{
    for (uint32_t i = 0; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        if (parameter->passing == PASS_BYVAL || parameter->passing == PASS_INALLOCA ||
            parameter->passing == PASS_SRET || is_aggregate_type(parameter->type))
            return false;
    }
    return !ehc_place_result(selector->module, signature).is_indirect;
}

/* A result that nobody wants must not be left on the x87 stack. */
static bool has_same_result(const Selector *selector, const Signature *own, const Signature *called)
{
    if (own->result.type == TYPE_VOID)
        return selector->is_64_bit ? !is_aggregate_type(called->result.type)
                                   : !is_xmm_type(called->result.type);
    return own->convention == called->convention && own->avoids_xmm == called->avoids_xmm &&
           own->result.type == called->result.type &&
           own->result.passing == called->result.passing &&
           own->result.in_register == called->result.in_register;
}

static bool fits(const Selector *selector, const Signature *called)
{
    enum { X86_SCRATCH_REGISTERS = 3 };
    const Signature *own = signature_of(selector->function);
    if (!has_plain_arguments(selector, own) || !has_plain_arguments(selector, called) ||
        !has_same_result(selector, own, called) || own->is_variadic ||
        own->convention == CONVENTION_TAIL || called->convention == CONVENTION_TAIL)
        return false;
    const Placer given = ehc_place_all(selector, own);
    const Placer needed = ehc_place_all(selector, called);
    const uint32_t home_space = selector->machine->processor->home_space;
    return needed.stack_size <= MAX(given.stack_size, home_space) &&
           ehc_popped_bytes(&needed) == ehc_popped_bytes(&given) &&
           (selector->is_64_bit || needed.registers_used < X86_SCRATCH_REGISTERS);
}

static bool may_leave_early(const Selector *selector)
{
    const MachineFunction *machine = selector->machine;
    return machine->is_optimising && personality_of(selector) == PERSONALITY_NONE &&
           !machine->returns_twice && machine->frame->forced_alignment == 0 &&
           !selector->recovers_locals && !has_attribute(machine, KEPT_NO_TAIL_CALLS) &&
           !has_attribute(machine, KEPT_KEEPS_REGISTERS) &&
           !has_attribute(machine, KEPT_ZEROES_REGISTERS) &&
           signature_of(selector->function)->convention != CONVENTION_COLD;
}

void ehc_find_sibling_calls(Selector *selector)
{
    const Function *function = selector->function;
    if (!may_leave_early(selector))
        return;
    FOR_EACH (const BlockId, block, &selector->layout->order) {
        ValueId id = terminator_of(function, *block)->previous;
        while (id != NO_VALUE && is_hint(selector, id))
            id = value_at(function, id)->previous;
        const Value *call = value_at(function, id);
        selector->current = id;
        if (call->opcode != OP_CALL || call->variant != CALL_MAY_TAIL ||
            (call->flags & FLAG_MUST_TAIL) ||
            ehc_called_intrinsic(function, call) != NOT_INTRINSIC || !returns(selector, *block, id))
            continue;
        const Signature *called = signature_at(selector->module, call->signature);
        if (!fits(selector, called))
            continue;
        selector->makes_tail_calls |=
            ehc_place_all(selector, called).stack_size > selector->machine->processor->home_space;
        if (!selector->sibling_calls)
            selector->sibling_calls =
                NEW_ARRAY(selector->machine->arena, ValueId, function->blocks.count);
        selector->sibling_calls[*block] = id;
    }
}
