/* A phi has one register, written on each edge to its block. The copies go after the conditional
 * jump, on the edge alone. Most of them vanish in the allocator, and the extra jump with them. */
#include "codegen/x86/select/selector.h"

static void add_phi_inputs(Selector *selector, ValueId id)
{
    const Value *phi = value_of(selector, id);
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        uint32_t *first =
            ehc_map_slot(&selector->inputs_by_edge,
                         pair_key((uint32_t)targets_of(phi)[i], (uint32_t)phi->block));
        if (*first == 0 || selector->phi_inputs.items[*first - 1].phi != id)
            *first = 1 + PUSH(selector->machine->arena, &selector->phi_inputs,
                              (PhiInput){id, phi->operands[i], *first, NO_REGISTER});
    }
}

/* An indirectbr cannot tell its edges apart, so it writes a second register for each phi of all its
 * targets, and the phi takes its value from there. */
void ehc_plan_phis(Selector *selector)
{
    const Function *function = selector->function;
    FOR_EACH (const BlockId, block, &selector->layout->order) {
        FOR_EACH_PHI (id, function, *block) {
            if (selector->facts[id].use_count == 0)
                continue;
            selector->current = id;
            ehc_result_register(selector, id);
            if (block_at(function, *block)->label != NO_GLOBAL)
                selector->facts[id].incoming = ehc_registers_for(selector, type_of(function, id));
            add_phi_inputs(selector, id);
        }
    }
}

static void copy_registers(Selector *selector, Register to, Register from, TypeId type)
{
    const uint32_t count = count_parts(selector->module, type);
    for (uint32_t i = 0; i < count; i++)
        move(selector, register_size(selector->machine, nth(to, i)), nth(to, i),
             in_register(nth(from, i)));
}

void ehc_select_phi(Selector *selector, ValueId id)
{
    const ValueFacts *facts = &selector->facts[id];
    if (facts->incoming != NO_REGISTER)
        copy_registers(selector, facts->reg, facts->incoming, value_of(selector, id)->type);
}

static uint32_t first_input(const Selector *selector, BlockId target)
{
    if (opcode_of(selector->function, block_at(selector->function, target)->first) != OP_PHI)
        return 0;
    return ehc_map_get(&selector->inputs_by_edge,
                       pair_key((uint32_t)selector->block, (uint32_t)target));
}

bool ehc_edge_has_copies(const Selector *selector, BlockId target)
{
    return first_input(selector, target) != 0;
}

static void copy_input(Selector *selector, Register to, ValueId value)
{
    const uint32_t count = count_parts(selector->module, value_of(selector, value)->type);
    for (uint32_t i = 0; i < count; i++) {
        if (value_of(selector, value)->opcode == OP_UNDEF)
            emit(selector, (Instruction){.opcode = M_UNDEFINED, .result = nth(to, i)});
        else
            ehc_copy_part(selector, nth(to, i), value, i);
    }
}

/* All phis change at once, so one that feeds another is read before any is written. */
void ehc_copy_phi_inputs(Selector *selector, BlockId target)
{
    const uint32_t first = first_input(selector, target);
    PhiInput *inputs = selector->phi_inputs.items;
    for (uint32_t i = first; i != 0; i = inputs[i - 1].next) {
        PhiInput *input = &inputs[i - 1];
        const ValueId source = ehc_skip_free_casts(selector, input->value);
        input->held = NO_REGISTER;
        if (value_of(selector, source)->opcode == OP_PHI &&
            value_of(selector, source)->block == target) {
            input->held = ehc_registers_for(selector, value_of(selector, input->phi)->type);
            copy_input(selector, input->held, input->value);
        }
    }
    for (uint32_t i = first; i != 0; i = inputs[i - 1].next) {
        const PhiInput *input = &inputs[i - 1];
        const ValueFacts *phi = &selector->facts[input->phi];
        const Register to = phi->incoming ? phi->incoming : phi->reg;
        if (input->held != NO_REGISTER)
            copy_registers(selector, to, input->held, value_of(selector, input->phi)->type);
        else
            copy_input(selector, to, input->value);
    }
}
