/* Lowering calls, and the intrinsics that the passes leave.
 *
 * Calling conventions mean nothing here. The caller copies a byval argument into its own frame, and
 * likewise the further arguments of a variadic call, each into a slot of eight bytes. */
#include "codegen/wasm/lower.h"

enum { VARIADIC_SLOT = 8 };

static void push_swapped(Lowering *lowering, ValueId id)
{
    ehc_wasm_push(lowering, id);
    put_with(lowering, WASM_I32, W_AND, 0xFF00FF00);
    put_with(lowering, WASM_I32, W_ROTL, 8);
    ehc_wasm_push(lowering, id);
    put_with(lowering, WASM_I32, W_AND, 0x00FF00FF);
    put_with(lowering, WASM_I32, W_ROTR, 8);
    put_typed(lowering, WASM_I32, W_OR, 0);
}

/* A word of data that holds the offset of an escaped local. The function that recovers the local
 * may be compiled first, so the offset is stored when the local escapes. */
static void push_escape_word(Lowering *lowering, GlobalId owner, uint32_t index)
{
    uint32_t *word = ehc_map_slot(&lowering->program->escapes, pair_key((uint32_t)owner, index));
    if (*word == 0)
        *word = ehc_wasm_add_data(lowering->program, NULL, 4, 4);
    put_i32(lowering, *word);
}

static void escape_locals(Lowering *lowering, const Value *call)
{
    for (uint32_t i = CALL_ARGUMENTS; i < call->operand_count; i++) {
        push_escape_word(lowering, lowering->function->global, i - CALL_ARGUMENTS);
        put_i32(lowering, lowering->places[call->operands[i]]);
        put_typed(lowering, WASM_I32, W_STORE, 0);
    }
}

static void recover_local(Lowering *lowering, const ValueId *arguments)
{
    push_escape_word(lowering, ehc_global_of(lowering->function, arguments[0]),
                     (uint32_t)value_at(lowering->function, arguments[2])->bits);
    put_typed(lowering, WASM_I32, W_LOAD, 0);
    ehc_wasm_push(lowering, arguments[1]);
    put_typed(lowering, WASM_I32, W_ADD, 0);
}

static WasmOperation unary_operation(Intrinsic intrinsic)
{
    if (intrinsic == INTRINSIC_SQRT || intrinsic == INTRINSIC_FABS)
        return intrinsic == INTRINSIC_SQRT ? W_SQRT : W_ABS;
    return intrinsic == INTRINSIC_CTLZ ? W_CLZ : W_CTZ;
}

/* With a length of 0 any pointer will do in the IR, but WebAssembly checks the bounds first. */
static void push_block_pointer(Lowering *lowering, ValueId pointer, ValueId length)
{
    const Value *constant = value_at(lowering->function, length);
    const bool is_known = constant->opcode == OP_INTEGER;
    ehc_wasm_push_block(lowering, pointer, is_known ? constant->bits : UINT64_MAX);
    if (is_known)
        return;
    put_i32(lowering, 0);
    ehc_wasm_push_word(lowering, length);
    put(lowering, W_SELECT, 0);
}

static void fill_or_copy(Lowering *lowering, const ValueId *arguments, WasmOperation operation)
{
    push_block_pointer(lowering, arguments[0], arguments[2]);
    if (operation == W_MEMORY_FILL)
        ehc_wasm_push_word(lowering, arguments[1]);
    else
        push_block_pointer(lowering, arguments[1], arguments[2]);
    ehc_wasm_push_word(lowering, arguments[2]);
    put(lowering, operation, 0);
}

/* The passes leave only that of i32. Its pair is the 64-bit product, with the high half made a
 * flag. */
static void multiply_with_overflow(Lowering *lowering, ValueId id, const ValueId *arguments)
{
    enum { HIGH_HALF = 4 };
    ehc_wasm_push(lowering, id);
    for (int i = 0; i < 2; i++) {
        ehc_wasm_push(lowering, arguments[i]);
        put_typed(lowering, WASM_I64, W_EXTEND_U, 0);
    }
    put_typed(lowering, WASM_I64, W_MUL, 0);
    put_typed(lowering, WASM_I64, W_STORE, 0);
    ehc_wasm_push(lowering, id);
    ehc_wasm_push(lowering, id);
    put_typed(lowering, WASM_I32, W_LOAD, HIGH_HALF);
    put_with(lowering, WASM_I32, W_NE, 0);
    put_typed(lowering, WASM_I32, W_STORE, HIGH_HALF);
}

/* Only a function with pads has a frame that its callee can find. The function that
 * outline-cleanups makes of a cleanup is sure to have such a caller. */
static void push_given_frame(Lowering *lowering, ValueId id)
{
    if (lowering->function->global < lowering->program->first_helper)
        FAIL_AT(lowering->function, id, "@llvm.frameaddress cannot be compiled for wasm32");
    ehc_wasm_push_outer_frame(lowering);
}

static void lower_intrinsic(Lowering *lowering, ValueId id, Intrinsic intrinsic)
{
    const ValueId *arguments = value_at(lowering->function, id)->operands + CALL_ARGUMENTS;
    switch (intrinsic) {
    case INTRINSIC_MEMCPY:
    case INTRINSIC_MEMMOVE:
        fill_or_copy(lowering, arguments, W_MEMORY_COPY);
        break;
    case INTRINSIC_MEMSET:
        fill_or_copy(lowering, arguments, W_MEMORY_FILL);
        break;
    case INTRINSIC_UMUL_OVERFLOW:
        multiply_with_overflow(lowering, id, arguments);
        break;
    case INTRINSIC_FRAME_ADDRESS:
        push_given_frame(lowering, id);
        break;
    case INTRINSIC_STACK_SAVE:
        put(lowering, W_GLOBAL_GET, STACK_POINTER);
        break;
    case INTRINSIC_STACK_RESTORE:
        ehc_wasm_restore_stack(lowering, arguments[0]);
        break;
    case INTRINSIC_LOCAL_ADDRESS:
        ehc_wasm_push_slot(lowering, 0);
        break;
    case INTRINSIC_RECOVER_FRAME:
        ehc_wasm_push(lowering, arguments[1]);
        break;
    case INTRINSIC_LOCAL_ESCAPE:
        escape_locals(lowering, value_at(lowering->function, id));
        break;
    case INTRINSIC_LOCAL_RECOVER:
        recover_local(lowering, arguments);
        break;
    case INTRINSIC_TRAP:
    case INTRINSIC_CHECK_TRAP:
    case INTRINSIC_DEBUG_TRAP:
        put(lowering, W_UNREACHABLE, 0);
        break;
    case INTRINSIC_SQRT:
    case INTRINSIC_FABS:
    case INTRINSIC_CTLZ:
    case INTRINSIC_CTTZ:
        ehc_wasm_push(lowering, arguments[0]);
        put_typed(lowering, local_type(lowering, id), unary_operation(intrinsic), 0);
        break;
    case INTRINSIC_FSHL:
    case INTRINSIC_FSHR:
        ehc_wasm_push(lowering, arguments[0]);
        ehc_wasm_push(lowering, arguments[2]);
        put_typed(lowering, WASM_I32, intrinsic == INTRINSIC_FSHL ? W_ROTL : W_ROTR, 0);
        break;
    case INTRINSIC_BSWAP:
        push_swapped(lowering, arguments[0]);
        break;
    default:
        FAIL_AT(lowering->function, id, "@llvm.%s cannot be compiled for wasm32",
                ehc_intrinsics[intrinsic].name);
    }
}

static void push_argument(Lowering *lowering, ValueId call, ValueId argument, Parameter parameter)
{
    if (parameter.passing == PASS_SIGNEXT) {
        ehc_wasm_push_signed(lowering, argument);
    } else if (parameter.passing == PASS_BYVAL) {
        const Type *type = type_at(lowering->module, parameter.pointee);
        const uint32_t copy =
            ehc_wasm_reserve(lowering, call, type->size, MAX(type->alignment, parameter.alignment));
        ehc_wasm_push_slot(lowering, copy);
        ehc_wasm_push_block(lowering, argument, type->size);
        put_i32(lowering, type->size);
        put(lowering, W_MEMORY_COPY, 0);
        ehc_wasm_push_slot(lowering, copy);
    } else {
        ehc_wasm_push(lowering, argument);
    }
}

static void push_arguments(Lowering *lowering, ValueId id, const Signature *signature)
{
    const ValueId *arguments = value_at(lowering->function, id)->operands + CALL_ARGUMENTS;
    if (has_slot(lowering->function, id))
        ehc_wasm_push(lowering, id);
    for (uint32_t i = 0; i < signature->fixed_count; i++)
        push_argument(lowering, id, arguments[i], signature->parameters[i]);
    if (!signature->is_variadic)
        return;
    const uint64_t further = signature->count - signature->fixed_count;
    const uint32_t slots = ehc_wasm_reserve(lowering, id, further * VARIADIC_SLOT, VARIADIC_SLOT);
    for (uint32_t i = signature->fixed_count; i < signature->count; i++) {
        const Parameter parameter = signature->parameters[i];
        const WasmType type = ehc_wasm_type(lowering->module, parameter.type,
                                            value_at(lowering->function, id)->location);
        ehc_wasm_push_slot(lowering, 0);
        push_argument(lowering, id, arguments[i], parameter);
        put_typed(lowering, type, W_STORE, slots + (i - signature->fixed_count) * VARIADIC_SLOT);
    }
    ehc_wasm_push_slot(lowering, slots);
}

/* The runtime's way to write the one instruction that IR lacks. */
static bool is_raise(const Lowering *lowering, GlobalId callee)
{
    return lowering->module == lowering->program->runtime &&
           callee == ehc_wasm_runtime_symbol(lowering->program, "ehc.raise").id;
}

static void lower_call(Lowering *lowering, ValueId id)
{
    const Value *call = value_at(lowering->function, id);
    const Signature *signature = signature_at(lowering->module, call->signature);
    const uint32_t lowered =
        ehc_wasm_signature(lowering->program, lowering->module, signature, call->location);
    const GlobalId callee = ehc_global_of(lowering->function, call->operands[CALL_CALLEE]);
    if (call->flags & FLAG_MUST_TAIL)
        FAIL_AT(lowering->function, id, "musttail cannot be compiled for wasm32");
    ehc_wasm_expect_throw(lowering, call);
    push_arguments(lowering, id, signature);
    if (callee == NO_GLOBAL || global_at(lowering->module, callee)->kind != GLOBAL_FUNCTION) {
        ehc_wasm_push(lowering, call->operands[CALL_CALLEE]);
        put(lowering, W_CALL_INDIRECT, lowered);
    } else if (is_raise(lowering, callee)) {
        put(lowering, W_THROW, EXCEPTION_TAG);
    } else {
        const RoutineId routine =
            ehc_wasm_routine(lowering->program, (WasmSymbol){lowering->module, callee});
        if (routine_at(lowering->program, routine)->signature != lowered)
            FAIL_AT(lowering->function, id, "on wasm32 a call must have the signature of @%s",
                    global_name(lowering->module, callee));
        put(lowering, W_CALL, (uint64_t)routine);
    }
}

void ehc_wasm_call(Lowering *lowering, ValueId id)
{
    const Value *call = value_at(lowering->function, id);
    const Intrinsic intrinsic = ehc_called_intrinsic(lowering->function, call);
    if (intrinsic == NOT_INTRINSIC)
        lower_call(lowering, id);
    else if (!is_hint_intrinsic(intrinsic))
        lower_intrinsic(lowering, id, intrinsic);
    if (call->type != TYPE_VOID && !has_slot(lowering->function, id)) {
        ehc_wasm_narrow(lowering, call->type);
        put(lowering, W_LOCAL_SET, lowering->places[id]);
    }
}
