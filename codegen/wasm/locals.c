/* Giving values their locals. Those that stay in one block share locals with other blocks. */
#include "codegen/wasm/lower.h"

typedef VECTOR(uint32_t) LocalList;

static bool *find_values_that_leave_their_block(const Lowering *lowering)
{
    const Function *function = lowering->function;
    bool *leaves = NEW_ARRAY(lowering->flow.arena, bool, function->values.count);
    FOR_EACH (const BlockId, block, &lowering->cfg->order) {
        FOR_EACH_INSTRUCTION (id, function, *block) {
            const Value *user = value_at(function, id);
            const bool is_phi = user->opcode == OP_PHI;
            leaves[id] |= is_phi;
            for (uint32_t i = 0; i < user->operand_count; i++)
                leaves[user->operands[i]] |=
                    is_phi || value_at(function, user->operands[i])->block != *block;
        }
    }
    return leaves;
}

static bool needs_local(const Function *function, const Value *value)
{
    return value->type != TYPE_VOID && !opcode_has((Opcode)value->opcode, IS_PAD) &&
           !ehc_is_static_alloca(function, value);
}

static uint32_t shared_local(Flow *flow, LocalList *shared, uint32_t index, WasmType type)
{
    if (index < shared->count)
        return shared->items[index];
    const uint32_t local = add_local(flow, type);
    PUSH(flow->arena, shared, local);
    return local;
}

void ehc_wasm_give_locals(Lowering *lowering)
{
    const Function *function = lowering->function;
    Flow *flow = &lowering->flow;
    for (ValueId id = FIRST_ARGUMENT; id < FIRST_ARGUMENT + function->argument_count; id++)
        lowering->homes[id] = add_local(flow, local_type(lowering, id));
    if (signature_of(function)->is_variadic)
        add_local(flow, WASM_I32);

    const bool *leaves = find_values_that_leave_their_block(lowering);
    LocalList shared[WASM_VOID] = {{0}};
    FOR_EACH (const BlockId, block, &lowering->cfg->order) {
        uint32_t taken[WASM_VOID] = {0};
        FOR_EACH_INSTRUCTION (id, function, *block) {
            if (!needs_local(function, value_at(function, id)))
                continue;
            const WasmType type = local_type(lowering, id);
            lowering->homes[id] = leaves[id]
                                      ? add_local(flow, type)
                                      : shared_local(flow, &shared[type], taken[type]++, type);
        }
    }
}
