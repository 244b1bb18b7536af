/* The public interface: calls and branches. */
#include "driver/library/building.h"

ValueId ehc_emit_with_targets(ehc_builder *builder, Opcode opcode, ValueId operand,
                              const ehc_block *blocks, uint32_t count, ehc_block last)
{
    ehc_check_array(module_of(builder), blocks, count);
    BlockId *targets = NEW_UNSET(scratch_of(builder->at.function), BlockId, (size_t)count + 1);
    for (uint32_t i = 0; i < count; i++)
        targets[i] = ehc_check_block(builder, blocks[i]);
    if (last.index != NO_BLOCK)
        targets[count++] = ehc_check_block(builder, last);
    return ehc_emit(ehc_place(builder), opcode, opcode == OP_CATCHSWITCH ? TYPE_TOKEN : TYPE_VOID,
                    &operand, 1, targets, count);
}

static ValueId emit_call(ehc_builder *builder, const ehc_call *call)
{
    Function *function = builder->at.function;
    const Module *module = function->module;
    ehc_check_array(module, call, 1);
    ehc_check_array(module, call->arguments, call->count);
    const bool is_direct = call->function.index != NO_GLOBAL;
    const Signature signature = *signature_at(
        module, is_direct
                    ? global_at(module, ehc_check_global(module, call->function, GLOBAL_FUNCTION))
                          ->function.signature
                    : ehc_check_signature(module, call->signature));
    if (call->count < signature.fixed_count ||
        (call->count > signature.fixed_count && !signature.is_variadic))
        FAIL_BUILDING(builder, "this call has %u arguments, but its callee takes %u", call->count,
                      signature.fixed_count);
    ValueId *arguments = NEW_UNSET(scratch_of(function), ValueId, call->count);
    for (uint32_t i = 0; i < call->count; i++)
        arguments[i] = ehc_check_value(builder, call->arguments[i]);
    const ValueId callee = is_direct ? ehc_address_or_null(builder, call->function)
                                     : ehc_check_value(builder, call->pointer);

    const ValueId id =
        ehc_emit_open_call(ehc_place(builder), signature, callee, arguments, call->count);
    Value *made = value_at(function, id);
    made->operands[CALL_FUNCLET] = builder->funclet;
    made->flags = call->must_tail ? FLAG_MUST_TAIL : 0;
    if (call->normal.index != NO_BLOCK || call->unwind.index != NO_BLOCK) {
        if (call->must_tail)
            FAIL_BUILDING(builder, "an invoke cannot be a tail call");
        made->opcode = OP_INVOKE;
        ehc_resize(function, id, made->operand_count, 2);
        targets_of(made)[0] = ehc_check_block(builder, call->normal);
        targets_of(made)[1] = ehc_check_block(builder, call->unwind);
    }
    return id;
}

ehc_value ehc_build_call(ehc_builder *builder, const ehc_call *call)
{
    RETURN_BUILT(builder, emit_call(builder, call));
}

void ehc_build_return(ehc_builder *builder, ehc_value value)
{
    BUILD(builder, ehc_emit(ehc_place(builder), OP_RET, TYPE_VOID,
                            (const ValueId[]){ehc_check_value(builder, value)},
                            value.index != NO_VALUE, NULL, 0));
}

void ehc_build_jump(ehc_builder *builder, ehc_block target)
{
    BUILD(builder, ehc_emit_jump(ehc_place(builder), ehc_check_block(builder, target)));
}

void ehc_build_branch(ehc_builder *builder, ehc_value condition, ehc_block if_true,
                      ehc_block if_false)
{
    const ehc_block targets[] = {if_true, if_false};
    BUILD(builder, ehc_emit_with_targets(builder, OP_BRANCH, ehc_check_value(builder, condition),
                                         targets, 2, (ehc_block){0}));
}

static void emit_switch(ehc_builder *builder, ValueId value, BlockId otherwise,
                        const int64_t *cases, const ehc_block *blocks, uint32_t count)
{
    Function *function = builder->at.function;
    const TypeId type = type_of(function, value);
    ehc_check_array(function->module, cases, count);
    ehc_check_array(function->module, blocks, count);
    if (!is_integer_type(type))
        FAIL_BUILDING(builder, "a switch needs an integer");
    ValueId *operands = NEW_UNSET(scratch_of(function), ValueId, (size_t)count + 1);
    BlockId *targets = NEW_UNSET(scratch_of(function), BlockId, (size_t)count + 1);
    operands[0] = value;
    targets[0] = otherwise;
    for (uint32_t i = 0; i < count; i++) {
        operands[i + 1] = ehc_integer(function, type, cases[i]);
        targets[i + 1] = ehc_check_block(builder, blocks[i]);
    }
    ehc_emit(ehc_place(builder), OP_SWITCH, TYPE_VOID, operands, count + 1, targets, count + 1);
}

void ehc_build_switch(ehc_builder *builder, ehc_value value, ehc_block otherwise,
                      const int64_t *cases, const ehc_block *targets, uint32_t count)
{
    BUILD(builder, emit_switch(builder, ehc_check_value(builder, value),
                               ehc_check_block(builder, otherwise), cases, targets, count));
}

void ehc_build_indirect_branch(ehc_builder *builder, ehc_value address, const ehc_block *targets,
                               uint32_t count)
{
    BUILD(builder, ehc_emit_with_targets(builder, OP_INDIRECTBR, ehc_check_value(builder, address),
                                         targets, count, (ehc_block){0}));
}

void ehc_build_unreachable(ehc_builder *builder)
{
    BUILD(builder, ehc_emit(ehc_place(builder), OP_UNREACHABLE, TYPE_VOID, NULL, 0, NULL, 0));
}
