/* Lowering loads and stores.
 *
 * Address 0 is ordinary memory in WebAssembly, but following a null pointer must end the program.
 * So, as on Windows, the first 64 KiB are out of reach. An access adds its offset to the address
 * without wrapping, which lets one subtraction carry a low address past 4 GiB:
 *
 *   load %p         local.get p; i32.const 65536; i32.sub; i32.load offset=65536 */
#include "codegen/wasm/lower.h"

enum { NULL_RANGE = 1 << 16, MOST_STEPS_TO_BASE = 4 };

static bool may_be_null(const Function *function, ValueId id)
{
    for (int i = 0; i < MOST_STEPS_TO_BASE && opcode_of(function, id) == OP_PTRADD; i++)
        id = value_at(function, id)->operands[0];
    return opcode_of(function, id) != OP_ALLOCA && opcode_of(function, id) != OP_ADDRESS &&
           !is_aggregate_type(type_of(function, id));
}

/* Returns what the access must add to its offset. */
static uint32_t push_base(Lowering *lowering, ValueId address)
{
    ehc_wasm_push(lowering, address);
    if (!may_be_null(lowering->function, address))
        return 0;
    put_with(lowering, WASM_I32, W_SUB, NULL_RANGE);
    return NULL_RANGE;
}

/* Blocks are copied and filled without an offset, so a low address is exchanged for the highest. */
void ehc_wasm_push_block(Lowering *lowering, ValueId address, uint64_t size)
{
    if (size == 0) {
        put_i32(lowering, 0);
        return;
    }
    ehc_wasm_push(lowering, address);
    if (!may_be_null(lowering->function, address))
        return;
    put_i32(lowering, UINT32_MAX);
    ehc_wasm_push(lowering, address);
    put_with(lowering, WASM_I32, W_GE_U, NULL_RANGE);
    put(lowering, W_SELECT, 0);
}

static bool is_moved_whole(WasmType type, uint32_t size)
{
    return size == (type == WASM_I32 || type == WASM_F32 ? 4 : 8);
}

/* An integer of an odd size is moved in pieces of two bytes and one. */
void ehc_wasm_load(Lowering *lowering, ValueId id, ValueId address, uint32_t offset)
{
    const Value *value = value_at(lowering->function, id);
    const WasmType type = local_type(lowering, id);
    const uint32_t size = stored_size(lowering->module, value->type);
    const bool is_whole = is_moved_whole(type, size);
    for (uint32_t done = 0; done < size; done += is_whole ? size : 2) {
        const WasmOperation piece = size - done > 1 ? W_LOAD16 : W_LOAD8;
        const uint32_t start = push_base(lowering, address) + offset;
        put_typed(lowering, type, is_whole ? W_LOAD : piece, start + done);
        if (done > 0) {
            put_with(lowering, type, W_SHL, UINT64_C(8) * done);
            put_typed(lowering, type, W_OR, 0);
        }
    }
    if (bit_width(lowering->module, value->type) != 8 * size)
        ehc_wasm_narrow(lowering, value->type);
}

void ehc_wasm_store(Lowering *lowering, ValueId stored, ValueId address, uint32_t offset)
{
    const WasmType type = local_type(lowering, stored);
    const uint32_t size = stored_size(lowering->module, type_of(lowering->function, stored));
    if (is_aggregate_type(type_of(lowering->function, stored))) {
        ehc_wasm_push_block(lowering, address, size);
        if (offset != 0)
            put_with(lowering, WASM_I32, W_ADD, offset);
        ehc_wasm_store_aggregate(lowering, stored);
        return;
    }
    const bool is_whole = is_moved_whole(type, size);
    for (uint32_t done = 0; done < size; done += is_whole ? size : 2) {
        const WasmOperation piece = size - done > 1 ? W_STORE16 : W_STORE8;
        const uint32_t start = push_base(lowering, address) + offset;
        ehc_wasm_push(lowering, stored);
        if (done > 0)
            put_with(lowering, type, W_SHR_U, UINT64_C(8) * done);
        put_typed(lowering, type, is_whole ? W_STORE : piece, start + done);
    }
}
