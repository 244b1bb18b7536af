/* Labels, jumps and branches. */
#include "codegen/x86/select/selector.h"

Label ehc_local_label(Selector *selector)
{
    const LabelInfo block = selector->machine->labels.items[selector->block];
    return (Label)PUSH(selector->machine->arena, &selector->machine->labels,
                       (LabelInfo){block.frequency, .inner_loop = block.inner_loop});
}

void ehc_mark(Selector *selector, GenericOpcode opcode, Label label)
{
    Memory *memory = &emit_bare(selector, (uint8_t)opcode)->memory;
    memory->anchor_kind = ANCHOR_LABEL;
    memory->anchor = label % ANCHOR_LIMIT;
}

static void jump_if_last(Selector *selector, Condition condition, Label label)
{
    ehc_mark(selector, M_JUMP_IF, label);
    LAST(&selector->code).variant = (uint8_t)condition;
}

/* What follows a conditional jump is a new block to the allocator, so it gets a label. */
void ehc_jump_if(Selector *selector, Condition condition, Label label)
{
    jump_if_last(selector, condition, label);
    ehc_mark(selector, M_LABEL, ehc_local_label(selector));
}

void ehc_take_edge(Selector *selector, BlockId target)
{
    ehc_copy_phi_inputs(selector, target);
    ehc_mark(selector, M_JUMP, (Label)target);
}

/* An edge runs no more often than either of its ends. */
static Label edge_label(Selector *selector, BlockId target)
{
    const Label edge = ehc_local_label(selector);
    LabelInfo *labels = selector->machine->labels.items;
    labels[edge].frequency = MIN(labels[edge].frequency, labels[target].frequency);
    return edge;
}

/* Jumps to the label if the condition gives that answer, and else goes on. Each comparison among
 * && and || gets a jump of its own:
 *
 *   when a && b is false:  jump to label if not a     when it is true:  jump to settled if not a
 *                          jump to label if not b                       jump to label if b
 *                                                                     settled:
 *
 * The allocator needs a label, which nothing jumps to, after each conditional jump. */
static void jump_when(Selector *selector, ValueId condition, bool answer, Label label,
                      uint32_t depth)
{
    enum { DEEPEST_LOGIC = 3 };
    const Logic logic = ehc_read_logic(selector, condition);
    if (logic.left == NO_VALUE ||
        !ehc_is_local_single_use(selector, condition, opcode_of(selector->function, condition)) ||
        depth == DEEPEST_LOGIC ||
        !(ehc_is_compared_again(selector, logic.left) ||
          ehc_is_compared_again(selector, logic.right))) {
        const Condition if_true = ehc_select_condition(selector, condition);
        jump_if_last(selector, answer ? if_true : opposite(if_true), label);
        return;
    }
    const Label settled = answer == logic.settling_answer ? label : ehc_local_label(selector);
    jump_when(selector, logic.left, logic.settling_answer, settled, depth + 1);
    ehc_mark(selector, M_LABEL, ehc_local_label(selector));
    jump_when(selector, logic.right, answer, label, depth + 1);
    if (settled != label) {
        ehc_mark(selector, M_LABEL, ehc_local_label(selector));
        ehc_mark(selector, M_LABEL, settled);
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
        ehc_mark(selector, M_LABEL, edge_label(selector, first));
        ehc_take_edge(selector, first);
        ehc_mark(selector, M_LABEL, last_edge);
    } else {
        jump_when(selector, branch->operands[0], !true_is_next, (Label)first, 0);
        if (ehc_edge_has_copies(selector, last))
            ehc_mark(selector, M_LABEL, last_edge);
    }
    ehc_take_edge(selector, last);
}

/* A target whose address is never taken cannot be reached. */
void ehc_select_indirect_branch(Selector *selector, const Value *branch)
{
    const Register address = ehc_in_register(selector, branch->operands[0], 0);
    for (uint32_t i = 0; i < branch->target_count; i++)
        if (block_at(selector->function, targets_of(branch)[i])->label != NO_GLOBAL)
            ehc_copy_phi_inputs(selector, targets_of(branch)[i]);
    for (uint32_t i = 0; i < branch->target_count; i++)
        if (block_at(selector->function, targets_of(branch)[i])->label != NO_GLOBAL)
            ehc_mark(selector, M_EDGE, (Label)targets_of(branch)[i]);
    operate(selector, X_JUMP_TO, selector->word, NO_REGISTER, NO_REGISTER, in_register(address));
}
