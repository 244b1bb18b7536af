/* A function's frame on the shadow stack.
 *
 * Unwinding runs no epilogue, so it leaves the stack pointer where the throw had it. As on Windows,
 * cleanups and the catch run below the thrown object, and the catchret restores the pointer. */
#include "codegen/wasm/lower.h"

#include "analysis/queries.h"

uint32_t ehc_wasm_reserve(Lowering *lowering, ValueId user, uint64_t size, uint32_t alignment)
{
    const uint64_t offset = align_up(lowering->frame_size, alignment);
    if (offset + size > SHADOW_STACK_SIZE)
        FAIL_AT(lowering->function, user, "a wasm32 frame must fit its stack of 8 MiB");
    lowering->frame_size = (uint32_t)(offset + size);
    lowering->frame_alignment = MAX(lowering->frame_alignment, alignment);
    return (uint32_t)offset;
}

static bool needs_frame(const Lowering *lowering, const Value *value)
{
    if (!is_call(value))
        return value->opcode == OP_ALLOCA;
    const Signature *signature = signature_at(lowering->module, value->signature);
    for (uint32_t i = 0; i < signature->count; i++)
        if (signature->parameters[i].passing == PASS_BYVAL)
            return true;
    const Intrinsic intrinsic = ehc_called_intrinsic(lowering->function, value);
    return signature->is_variadic || intrinsic == INTRINSIC_STACK_RESTORE ||
           intrinsic == INTRINSIC_LOCAL_ADDRESS;
}

static void place_alloca(Lowering *lowering, ValueId id)
{
    const Value *value = value_at(lowering->function, id);
    const uint64_t size = ehc_alloca_size(lowering->function, value);
    lowering->places[id] = ehc_wasm_reserve(lowering, id, MAX(size, 1), alignment_of(value));
}

uint32_t ehc_wasm_stack_level(Lowering *lowering, uint32_t depth)
{
    while (lowering->stack_levels.count <= depth) {
        const uint32_t local = add_local(&lowering->flow, WASM_I32);
        PUSH(lowering->flow.arena, &lowering->stack_levels, local);
    }
    return lowering->stack_levels.items[depth];
}

static void plan_restoring(Lowering *lowering, BlockId block)
{
    LoweredBlock *funclet = funclet_of(lowering, block);
    if (lowering->colours->of_block[block] == ENTRY_BLOCK || funclet->restores_stack)
        return;
    funclet->restores_stack = true;
    funclet->stack_top = add_local(&lowering->flow, WASM_I32);
}

void ehc_wasm_plan_frame(Lowering *lowering)
{
    const Function *function = lowering->function;
    lowering->has_frame = has_landings(lowering);
    lowering->frame_size = has_landings(lowering) ? FRAME_HEADER_SIZE : 0;
    lowering->frame_alignment = STACK_ALIGNMENT;
    FOR_EACH (const BlockId, block, &lowering->cfg->order) {
        FOR_EACH_INSTRUCTION (id, function, *block) {
            lowering->has_frame |= needs_frame(lowering, value_at(function, id));
            if (ehc_is_static_alloca(function, value_at(function, id)))
                place_alloca(lowering, id);
            if (calls_intrinsic(function, id, INTRINSIC_STACK_RESTORE))
                plan_restoring(lowering, *block);
        }
    }
    ehc_wasm_place_aggregates(lowering);
    if (!lowering->has_frame)
        return;
    lowering->stack_at_entry = add_local(&lowering->flow, WASM_I32);
    lowering->frame = add_local(&lowering->flow, WASM_I32);
    lowering->blocks[ENTRY_BLOCK].stack_level = ehc_wasm_stack_level(lowering, 0);
}

void ehc_wasm_push_slot(Lowering *lowering, uint32_t offset)
{
    put(lowering, W_LOCAL_GET, lowering->frame);
    if (offset != 0)
        put_with(lowering, WASM_I32, W_ADD, offset);
}

void ehc_wasm_set_stack(Lowering *lowering)
{
    const uint32_t level = funclet_of(lowering, lowering->block)->stack_level;
    put(lowering, W_LOCAL_SET, level);
    put(lowering, W_LOCAL_GET, level);
    put(lowering, W_GLOBAL_SET, STACK_POINTER);
}

void ehc_wasm_note_stack_top(Lowering *lowering)
{
    const LoweredBlock *funclet = funclet_of(lowering, lowering->block);
    if (funclet->restores_stack) {
        put(lowering, W_GLOBAL_GET, STACK_POINTER);
        put(lowering, W_LOCAL_SET, funclet->stack_top);
    }
}

/* A funclet ignores a level that was saved outside it, which would free the thrown object. */
void ehc_wasm_restore_stack(Lowering *lowering, ValueId level)
{
    const LoweredBlock *funclet = funclet_of(lowering, lowering->block);
    ehc_wasm_push(lowering, level);
    if (funclet->restores_stack) {
        put(lowering, W_GLOBAL_GET, STACK_POINTER);
        ehc_wasm_push(lowering, level);
        put(lowering, W_LOCAL_GET, funclet->stack_top);
        put_typed(lowering, WASM_I32, W_LE_U, 0);
        put(lowering, W_SELECT, 0);
    }
    ehc_wasm_set_stack(lowering);
}

void ehc_wasm_allocate(Lowering *lowering, ValueId id)
{
    const Value *value = value_at(lowering->function, id);
    put(lowering, W_GLOBAL_GET, STACK_POINTER);
    ehc_wasm_push_word(lowering, value->operands[0]);
    put_with(lowering, WASM_I32, W_MUL, type_at(lowering->module, value->allocated)->size);
    put_typed(lowering, WASM_I32, W_SUB, 0);
    put_with(lowering, WASM_I32, W_AND, 0 - MAX(alignment_of(value), STACK_ALIGNMENT));
    ehc_wasm_set_stack(lowering);
    put(lowering, W_GLOBAL_GET, STACK_POINTER);
}

void ehc_wasm_enter_frame(Lowering *lowering)
{
    if (!lowering->has_frame)
        return;
    put(lowering, W_GLOBAL_GET, STACK_POINTER);
    put(lowering, W_LOCAL_SET, lowering->stack_at_entry);
    put(lowering, W_GLOBAL_GET, STACK_POINTER);
    put_with(lowering, WASM_I32, W_SUB, lowering->frame_size);
    put_with(lowering, WASM_I32, W_AND, 0 - lowering->frame_alignment);
    ehc_wasm_set_stack(lowering);
    put(lowering, W_GLOBAL_GET, STACK_POINTER);
    put(lowering, W_LOCAL_SET, lowering->frame);
    if (has_landings(lowering))
        ehc_wasm_link_frame(lowering);
}

void ehc_wasm_leave_frame(Lowering *lowering)
{
    if (has_landings(lowering))
        ehc_wasm_unlink_frame(lowering);
    if (lowering->has_frame) {
        put(lowering, W_LOCAL_GET, lowering->stack_at_entry);
        put(lowering, W_GLOBAL_SET, STACK_POINTER);
    }
}
