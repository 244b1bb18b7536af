/* The rules for signatures and calls. A call is held to its own signature, which may differ from
 * its callee's, as it does when C calls a function that has no prototype. */
#include "analysis/verify/verifier_parts.h"

static const char *extension_fault(const Module *module, const Parameter *parameter)
{
    return parameter->passing == PASS_PLAIN || is_integer_type(lane_type(module, parameter->type))
               ? NULL
               : "has zeroext or signext on something other than an integer";
}

static const char *parameter_fault(const Module *module, const Signature *signature, uint32_t index)
{
    const Parameter *parameter = &signature->parameters[index];
    if (!is_data_type(module, parameter->type))
        return "has a parameter whose type has no size";
    if (!is_passed_in_memory(parameter))
        return extension_fault(module, parameter);

    if (parameter->type != TYPE_POINTER || !is_data_type(module, parameter->pointee))
        return "needs a pointer to a type with a size for sret, byval and inalloca";
    if (parameter->passing == PASS_INALLOCA && index + 1 != signature->count)
        return "has inalloca on a parameter other than the last";
    if (parameter->passing != PASS_SRET)
        return parameter->in_register ? "has inreg together with byval or inalloca" : NULL;
    if (index >= MIN(2, signature->fixed_count) ||
        (index == 1 && signature->parameters[0].passing == PASS_SRET))
        return "may have sret only once, on its first or second parameter";
    return signature->result.type == TYPE_VOID ? NULL : "has sret, and so must return void";
}

const char *ehc_signature_fault(const Module *module, const Signature *signature)
{
    if (signature->result.type != TYPE_VOID && !is_data_type(module, signature->result.type))
        return "has a result whose type has no size";
    if (is_passed_in_memory(&signature->result))
        return "has sret, byval or inalloca on its result";
    if (signature->is_variadic && (is_fast(signature) || signature->convention == CONVENTION_COLD))
        return "cannot be both variadic and fastcc, tailcc or coldcc";
    const char *fault = extension_fault(module, &signature->result);
    for (uint32_t i = 0; i < signature->count && !fault; i++)
        fault = parameter_fault(module, signature, i);
    return fault;
}

static bool is_passed_alike(const Parameter *left, const Parameter *right)
{
    if (left->type != right->type || left->in_register != right->in_register)
        return false;
    if (!is_passed_in_memory(left) && !is_passed_in_memory(right))
        return true;
    return left->passing == right->passing && left->pointee == right->pointee &&
           left->alignment == right->alignment;
}

/* Whether the callee can take over the caller's arguments where they lie. Under tailcc they may be
 * others, but for those whose memory it takes over too. */
static bool can_tail_call(const Signature *caller, const Signature *callee)
{
    const bool may_differ = callee->convention == CONVENTION_TAIL;
    if (caller->convention != callee->convention || caller->is_variadic != callee->is_variadic ||
        caller->result.type != callee->result.type ||
        caller->result.in_memory != callee->result.in_memory ||
        (!may_differ &&
         (caller->count != callee->count || caller->fixed_count != callee->fixed_count)))
        return false;
    for (uint32_t i = 0; i < callee->count; i++)
        if ((!may_differ || is_passed_in_memory(&callee->parameters[i])) &&
            (i >= caller->count ||
             !is_passed_alike(&caller->parameters[i], &callee->parameters[i])))
            return false;
    return true;
}

static void check_must_tail(const Function *function, ValueId id, const Signature *signature)
{
    const Value *call = value_at(function, id);
    const Value *next = value_at(function, call->next);
    if (next->opcode != OP_RET || (next->operand_count > 0 && next->operands[0] != id &&
                                   opcode_of(function, next->operands[0]) != OP_UNDEF))
        ehc_reject(function, id, "a musttail call must be followed by a ret of its result");
    if (call->operands[CALL_FUNCLET] != NO_VALUE)
        ehc_reject(function, id, "a musttail call cannot be in a funclet");
    if (!can_tail_call(signature_of(function), signature))
        ehc_reject(function, id, "a musttail call must have the signature of its caller");
}

static void check_arguments(const Function *function, ValueId id, const Signature *signature)
{
    const Value *call = value_at(function, id);
    if (call->operand_count != CALL_ARGUMENTS + signature->count)
        ehc_reject(function, id, "the call has %u arguments, but its signature has %u",
                   (unsigned)(call->operand_count - CALL_ARGUMENTS), (unsigned)signature->count);
    for (uint32_t i = 0; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        const Value *argument = value_at(function, call->operands[CALL_ARGUMENTS + i]);
        require_type(function, id, "an argument", parameter->type, argument->type);
        if (parameter->passing == PASS_INALLOCA && argument->opcode == OP_ALLOCA &&
            !(argument->flags & FLAG_INALLOCA))
            ehc_reject(function, id, "an inalloca argument must come from `alloca inalloca`");
    }
}

void ehc_verify_call(const Function *function, ValueId id, EscapeCount *escapes)
{
    const Value *call = value_at(function, id);
    const Signature *signature = signature_at(function->module, call->signature);
    const ValueId funclet = call->operands[CALL_FUNCLET];
    require_type(function, id, "the callee", TYPE_POINTER,
                 type_of(function, call->operands[CALL_CALLEE]));
    require_type(function, id, "the result", signature->result.type, call->type);
    if (funclet != NO_VALUE && !is_funclet_pad(function, funclet))
        ehc_reject(function, id, "a funclet bundle must name a catchpad or a cleanuppad");
    check_arguments(function, id, signature);
    if (call->flags & FLAG_MUST_TAIL)
        check_must_tail(function, id, signature);

    if (ehc_called_intrinsic(function, call) != NOT_INTRINSIC) {
        ehc_verify_intrinsic_call(function, id, escapes);
        return;
    }
    const char *fault = ehc_signature_fault(function->module, signature);
    if (fault)
        ehc_reject(function, id, "the call %s", fault);
}
