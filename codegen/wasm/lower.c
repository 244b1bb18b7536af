/* Lowering the blocks of a function, and the edges between them. */
#include "codegen/wasm/lower.h"

enum { MIN_TABLE_CASES = 4, MAX_TABLE_SPREAD = 4 };

static void note_phi_inputs(Lowering *lowering, BlockId block)
{
    FOR_EACH_PHI (id, lowering->function, block) {
        const Value *phi = value_at(lowering->function, id);
        for (uint32_t i = 0; i < phi->operand_count; i++)
            *ehc_map_slot(&lowering->phi_inputs,
                          pair_key((uint32_t)id, (uint32_t)targets_of(phi)[i])) =
                (uint32_t)phi->operands[i];
    }
}

/* The operand stack makes a parallel copy: all values are pushed before any is set. */
static void copy_to_phis(Lowering *lowering, BlockId target)
{
    const Function *function = lowering->function;
    ValueList phis = {0};
    FOR_EACH_PHI (id, function, target) {
        const uint64_t edge = pair_key((uint32_t)id, (uint32_t)lowering->block);
        const ValueId input = (ValueId)ehc_map_get(&lowering->phi_inputs, edge);
        if (has_slot(function, id)) {
            ehc_wasm_push_phi_input(lowering, id);
            ehc_wasm_store_aggregate(lowering, input);
        } else {
            ehc_wasm_push(lowering, input);
            PUSH(lowering->flow.arena, &phis, id);
        }
    }
    while (phis.count > 0)
        put(lowering, W_LOCAL_SET, lowering->places[POP(&phis)]);
}

static void jump(Lowering *lowering, BlockId target)
{
    copy_to_phis(lowering, target);
    put(lowering, W_BR, (uint64_t)lowering->blocks[target].node);
}

/* The node that one of several branches goes to: the block's, unless there are phis to set. */
static uint64_t edge_to(Lowering *lowering, BlockId target)
{
    if (!has_phis(lowering->function, target))
        return (uint64_t)lowering->blocks[target].node;
    const NodeId from = lowering->node;
    const NodeId edge =
        ehc_wasm_add_node(&lowering->flow, NODE_CODE, node_at(&lowering->flow, from)->handler);
    lowering->node = edge;
    jump(lowering, target);
    lowering->node = from;
    return (uint64_t)edge;
}

static uint64_t case_value(const Lowering *lowering, const Value *choice, uint32_t index)
{
    const Value *constant = value_at(lowering->function, choice->operands[index]);
    return zero_extend(constant->bits, bit_width(lowering->module, constant->type));
}

static bool lower_as_table(Lowering *lowering, const Value *choice)
{
    const uint32_t cases = choice->operand_count - 1;
    if (cases < MIN_TABLE_CASES || local_type(lowering, choice->operands[0]) != WASM_I32)
        return false;
    uint64_t least = UINT64_MAX;
    uint64_t greatest = 0;
    for (uint32_t i = 1; i <= cases; i++) {
        least = MIN(least, case_value(lowering, choice, i));
        greatest = MAX(greatest, case_value(lowering, choice, i));
    }
    const uint64_t size = greatest - least + 1;
    if (size > (uint64_t)cases * MAX_TABLE_SPREAD || size > INT16_MAX)
        return false;
    uint64_t *labels = NEW_ARRAY(lowering->flow.arena, uint64_t, (size_t)size + 1);
    for (uint32_t i = 1; i <= cases; i++)
        labels[case_value(lowering, choice, i) - least] = edge_to(lowering, targets_of(choice)[i]);
    const uint64_t otherwise = edge_to(lowering, targets_of(choice)[0]);
    ehc_wasm_push(lowering, choice->operands[0]);
    put_with(lowering, WASM_I32, W_SUB, least);
    put(lowering, W_BR_TABLE, size);
    for (uint64_t i = 0; i <= size; i++)
        put(lowering, W_CASE, labels[i] ? labels[i] : otherwise);
    return true;
}

static void lower_switch(Lowering *lowering, const Value *choice)
{
    if (lower_as_table(lowering, choice))
        return;
    for (uint32_t i = 1; i < choice->operand_count; i++) {
        ehc_wasm_push(lowering, choice->operands[0]);
        ehc_wasm_push(lowering, choice->operands[i]);
        put_typed(lowering, local_type(lowering, choice->operands[0]), W_EQ, 0);
        put(lowering, W_BR_IF, edge_to(lowering, targets_of(choice)[i]));
    }
    jump(lowering, targets_of(choice)[0]);
}

/* The caller may be the host, which knows nothing of narrow integers. */
static void lower_return(Lowering *lowering, const Value *ret)
{
    const Parameter result = signature_of(lowering->function)->result;
    ehc_wasm_leave_frame(lowering);
    if (is_aggregate_type(result.type)) {
        put(lowering, W_LOCAL_GET, RESULT_ADDRESS);
        ehc_wasm_store_aggregate(lowering, ret->operands[0]);
    } else if (result.passing == PASS_SIGNEXT) {
        ehc_wasm_push_signed(lowering, ret->operands[0]);
    } else if (ret->operand_count > 0) {
        ehc_wasm_push(lowering, ret->operands[0]);
    }
    put(lowering, W_RETURN, 0);
}

static void lower_terminator(Lowering *lowering, ValueId id)
{
    const Value *value = value_at(lowering->function, id);
    switch (value->opcode) {
    case OP_RET:
        lower_return(lowering, value);
        break;
    case OP_INVOKE:
        ehc_wasm_call(lowering, id);
        jump(lowering, targets_of(value)[0]);
        break;
    case OP_JUMP:
        jump(lowering, targets_of(value)[0]);
        break;
    case OP_BRANCH:
        ehc_wasm_push(lowering, value->operands[0]);
        put(lowering, W_BR_IF, edge_to(lowering, targets_of(value)[0]));
        jump(lowering, targets_of(value)[1]);
        break;
    case OP_SWITCH:
        lower_switch(lowering, value);
        break;
    case OP_UNREACHABLE:
        put(lowering, W_UNREACHABLE, 0);
        break;
    case OP_CATCHRET:
    case OP_CLEANUPRET:
        ehc_wasm_lower_pad(lowering, id);
        break;
    default:
        FAIL_AT(lowering->function, id, "%s cannot be compiled for wasm32",
                ehc_opcode_spellings[value->opcode]);
    }
}

static void lower_instruction(Lowering *lowering, ValueId id)
{
    const Value *value = value_at(lowering->function, id);
    if (opcode_has((Opcode)value->opcode, IS_PAD)) {
        ehc_wasm_lower_pad(lowering, id);
    } else if (opcode_has((Opcode)value->opcode, IS_TERMINATOR)) {
        lower_terminator(lowering, id);
    } else if (value->opcode == OP_CALL) {
        ehc_wasm_call(lowering, id);
    } else if (is_aggregate_type(value->type)) {
        ehc_wasm_compute_aggregate(lowering, id);
    } else if (value->opcode != OP_PHI && !ehc_is_static_alloca(lowering->function, value)) {
        ehc_wasm_compute(lowering, id);
        if (value->type != TYPE_VOID)
            put(lowering, W_LOCAL_SET, lowering->places[id]);
    }
}

/* A caller need not keep narrow integers zero-extended: it may be the host. */
static void narrow_arguments(Lowering *lowering)
{
    const Function *function = lowering->function;
    for (ValueId id = FIRST_ARGUMENT; id < FIRST_ARGUMENT + function->argument_count; id++) {
        const TypeId type = type_of(function, id);
        if (!is_narrower_than(type, 64) || type == TYPE_I32)
            continue;
        ehc_wasm_push(lowering, id);
        ehc_wasm_narrow(lowering, type);
        put(lowering, W_LOCAL_SET, lowering->places[id]);
    }
}

Flow ehc_wasm_lower(WasmProgram *program, const Cfg *cfg, const Colours *colours)
{
    const Function *function = cfg->function;
    Arena *arena = scratch_of(function);
    Lowering lowering = {.program = program,
                         .function = function,
                         .module = function->module,
                         .cfg = cfg,
                         .colours = colours,
                         .model = ehc_number_states(cfg, colours),
                         .flow.arena = arena,
                         .phi_inputs.arena = arena,
                         .blocks = NEW_ARRAY(arena, LoweredBlock, function->blocks.count),
                         .places = NEW_ARRAY(arena, uint32_t, function->values.count)};
    const NodeId prologue = ehc_wasm_add_node(&lowering.flow, NODE_CODE, NO_NODE);
    FOR_EACH (const BlockId, block, &cfg->order) {
        lowering.blocks[*block].node = ehc_wasm_add_node(&lowering.flow, NODE_CODE, NO_NODE);
        note_phi_inputs(&lowering, *block);
    }
    ehc_wasm_give_locals(&lowering);
    ehc_wasm_plan_frame(&lowering);
    ehc_wasm_plan_pads(&lowering);
    FOR_EACH (const BlockId, block, &cfg->order) {
        lowering.block = *block;
        lowering.node = lowering.blocks[*block].node;
        FOR_EACH_INSTRUCTION (id, function, *block)
            lower_instruction(&lowering, id);
    }
    /* Only now is the size of the frame known. */
    lowering.block = ENTRY_BLOCK;
    lowering.node = prologue;
    narrow_arguments(&lowering);
    ehc_wasm_enter_frame(&lowering);
    jump(&lowering, ENTRY_BLOCK);
    return lowering.flow;
}
