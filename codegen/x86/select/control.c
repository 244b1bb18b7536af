/* Jumps, branches, and the phis at their ends.
 *
 * A phi has one register, written on each edge to its block. The copies go after the conditional
 * jump, on the edge alone. Most of them vanish in the allocator, and the extra jump with them. */
#include "codegen/x86/select/selector.h"

Label ehc_local_label(Selector *selector)
{
    const LabelInfo block = selector->machine->labels.items[selector->block];
    return (Label)PUSH(selector->machine->arena, &selector->machine->labels,
                       (LabelInfo){block.frequency, block.inner_loop, false});
}

void ehc_mark(Selector *selector, MachineOpcode opcode, Label label)
{
    emit(selector, (Instruction){.opcode = (uint8_t)opcode,
                                 .memory = anchored(ANCHOR_LABEL, (uint32_t)label, 0)});
}

static void jump_if_last(Selector *selector, Condition condition, Label label)
{
    ehc_mark(selector, X_JUMP_IF, label);
    LAST(&selector->code).variant = (uint8_t)condition;
}

/* What follows a conditional jump is a new block to the allocator, so it gets a label. */
void ehc_jump_if(Selector *selector, Condition condition, Label label)
{
    jump_if_last(selector, condition, label);
    ehc_mark(selector, X_LABEL, ehc_local_label(selector));
}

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
        move(selector, selector->machine->virtuals.items[nth(to, i)].size, nth(to, i),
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
            emit(selector, (Instruction){.opcode = X_UNDEFINED, .result = nth(to, i)});
        else
            ehc_copy_part(selector, nth(to, i), value, i);
    }
}

/* All phis take their values at once, so one that another phi feeds is read before any is written.
 */
static void copy_phi_inputs(Selector *selector, BlockId target)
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

void ehc_take_edge(Selector *selector, BlockId target)
{
    copy_phi_inputs(selector, target);
    ehc_mark(selector, X_JUMP, (Label)target);
}

/* An edge runs no more often than either of its ends. */
static Label edge_label(Selector *selector, BlockId target)
{
    const Label edge = ehc_local_label(selector);
    LabelInfo *labels = selector->machine->labels.items;
    labels[edge].frequency = MIN(labels[edge].frequency, labels[target].frequency);
    return edge;
}

/* `left && right` or `left || right`, or neither if `left` is NO_VALUE. */
typedef struct {
    ValueId left, right;
    bool settling_answer; /* what the whole is, if `left` is that */
} Logic;

static Logic read_logic(const Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    if (!ehc_is_local_single_use(selector, id, (Opcode)value->opcode))
        return (Logic){0};
    if (value->opcode == OP_AND || value->opcode == OP_OR)
        return (Logic){value->operands[0], value->operands[1], value->opcode == OP_OR};
    for (uint32_t side = 1; value->opcode == OP_SELECT && side <= 2; side++) {
        const Value *fixed = value_of(selector, value->operands[side]);
        if (fixed->opcode == OP_INTEGER && (fixed->bits != 0) == (side == 1))
            return (Logic){value->operands[0], value->operands[3 - side], side == 1};
    }
    return (Logic){0};
}

/* Each comparison among && and || gets a jump of its own. */
static void jump_when(Selector *selector, ValueId condition, bool answer, Label label,
                      uint32_t depth)
{
    enum { DEEPEST_LOGIC = 3 };
    const Logic logic = read_logic(selector, condition);
    if (logic.left == NO_VALUE || depth == DEEPEST_LOGIC ||
        !(ehc_is_compared_again(selector, logic.left) ||
          ehc_is_compared_again(selector, logic.right))) {
        const Condition if_true = ehc_select_condition(selector, condition);
        jump_if_last(selector, answer ? if_true : opposite(if_true), label);
        return;
    }
    const Label settled = answer == logic.settling_answer ? label : ehc_local_label(selector);
    jump_when(selector, logic.left, logic.settling_answer, settled, depth + 1);
    ehc_mark(selector, X_LABEL, ehc_local_label(selector));
    jump_when(selector, logic.right, answer, label, depth + 1);
    if (settled != label) {
        ehc_mark(selector, X_LABEL, ehc_local_label(selector));
        ehc_mark(selector, X_LABEL, settled);
    }
}

/* The edge to the next block in the layout comes last, so that it can fall through. */
void ehc_select_branch(Selector *selector, const Value *branch)
{
    const bool true_is_next = targets_of(branch)[0] == selector->next_block[selector->block];
    const BlockId first = targets_of(branch)[true_is_next];
    const BlockId last = targets_of(branch)[!true_is_next];
    const Label last_edge = edge_label(selector, last);
    if (ehc_edge_has_copies(selector, first)) {
        jump_when(selector, branch->operands[0], true_is_next, last_edge, 0);
        ehc_mark(selector, X_LABEL, edge_label(selector, first));
        ehc_take_edge(selector, first);
        ehc_mark(selector, X_LABEL, last_edge);
    } else {
        jump_when(selector, branch->operands[0], !true_is_next, (Label)first, 0);
        if (ehc_edge_has_copies(selector, last))
            ehc_mark(selector, X_LABEL, last_edge);
    }
    ehc_take_edge(selector, last);
}

/* A target whose address is never taken cannot be reached. */
void ehc_select_indirect_branch(Selector *selector, const Value *branch)
{
    const Register address = ehc_in_register(selector, branch->operands[0], 0);
    for (uint32_t i = 0; i < branch->target_count; i++)
        if (block_at(selector->function, targets_of(branch)[i])->label != NO_GLOBAL)
            copy_phi_inputs(selector, targets_of(branch)[i]);
    for (uint32_t i = 0; i < branch->target_count; i++)
        if (block_at(selector->function, targets_of(branch)[i])->label != NO_GLOBAL)
            ehc_mark(selector, X_EDGE, (Label)targets_of(branch)[i]);
    operate(selector, X_JUMP_TO, selector->word, NO_REGISTER, NO_REGISTER, in_register(address));
}
