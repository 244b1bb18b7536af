/* Switches: a binary search over the sorted cases, down to a jump table where they are dense, or a
 * few comparisons where they are not. */
#include "codegen/x86/select/selector.h"
#include "support/sort.h"

enum { MOST_COMPARED_CASES = 3, FEWEST_TABLE_CASES = 5, SPARSEST_TABLE = 8 };

typedef struct {
    uint64_t value; /* unsigned */
    Label label;
} Case;

typedef struct {
    Selector *selector;
    Register value;
    uint32_t size;
    bool has_garbage_above; /* in the rest of a word */
    Label otherwise;
    bool is_exhaustive; /* the default is unreachable */
    Map edges;          /* target block -> the label of the edge to it */
    BlockList targets;  /* those whose edges have copies */
} Switch;

static Label label_for(Switch *choice, BlockId target)
{
    if (!ehc_edge_has_copies(choice->selector, target))
        return (Label)target;
    uint32_t *label = ehc_map_slot(&choice->edges, target);
    if (*label == NO_LABEL) {
        *label = (uint32_t)ehc_local_label(choice->selector);
        PUSH(choice->edges.arena, &choice->targets, target);
    }
    return (Label)*label;
}

static void compare_with(const Switch *choice, Register value, uint64_t constant)
{
    operate(choice->selector, X_CMP, choice->size, NO_REGISTER, value,
            ehc_constant_operand(choice->selector, choice->size, constant));
}

/* On x64 the entries are distances from the table, which need no relocations. */
static void jump_through(Selector *selector, JumpTable table, Register index)
{
    Memory entry = at_label(table.label);
    const Register base =
        selector->is_64_bit ? ehc_through_register(selector, entry).base : NO_REGISTER;
    entry = base ? based(base, 0) : entry;
    entry.index = index;
    entry.scale_log2 = 2;
    Operand target = in_memory(entry);
    if (selector->is_64_bit) {
        const Register distance = temporary(selector, 8);
        extend(selector, SIGN_EXTEND, 8, distance, target, 4);
        target = in_register(ehc_compute(selector, X_SUM, 8, distance, in_register(base)));
    }
    for (uint32_t i = 0; i < table.count; i++)
        if (i == 0 || table.targets[i] != table.targets[i - 1])
            ehc_mark(selector, M_EDGE, table.targets[i]);
    operate(selector, X_JUMP_TO, selector->word, NO_REGISTER, NO_REGISTER, target);
}

static void emit_table(const Switch *choice, const Case *cases, uint32_t count)
{
    Selector *selector = choice->selector;
    MachineFunction *machine = selector->machine;
    const uint64_t lowest = cases[0].value <= SPARSEST_TABLE ? 0 : cases[0].value;
    const uint32_t length = (uint32_t)(cases[count - 1].value - lowest) + 1;
    Label *targets = NEW_UNSET(machine->arena, Label, length);
    for (uint32_t i = 0; i < length; i++)
        targets[i] = choice->otherwise;
    for (uint32_t i = 0; i < count; i++)
        targets[cases[i].value - lowest] = cases[i].label;
    const JumpTable table = {ehc_local_label(selector), targets, length};
    PUSH(machine->arena, &machine->jump_tables, table);

    const Register index = temporary(selector, selector->word);
    if (lowest == 0 && choice->has_garbage_above)
        extend(selector, ZERO_EXTEND, 8, index, in_register(choice->value), 4);
    else if (lowest == 0)
        move(selector, selector->word, index, in_register(choice->value));
    else
        operate(selector, X_SUM, choice->size, index, choice->value,
                ehc_constant_operand(selector, choice->size, 0 - lowest));
    if (!choice->is_exhaustive) {
        compare_with(choice, index, length);
        ehc_jump_if(selector, IF_NOT_BELOW, choice->otherwise);
    }
    jump_through(selector, table, index);
}

static void emit_search(const Switch *choice, const Case *cases, uint32_t count)
{
    Selector *selector = choice->selector;
    if (count >= FEWEST_TABLE_CASES && !has_attribute(selector->machine, KEPT_NO_JUMP_TABLES) &&
        cases[count - 1].value - cases[0].value < (uint64_t)SPARSEST_TABLE * count) {
        emit_table(choice, cases, count);
    } else if (count > MOST_COMPARED_CASES) {
        const Label upper = ehc_local_label(selector);
        compare_with(choice, choice->value, cases[count / 2].value);
        ehc_jump_if(selector, IF_NOT_BELOW, upper);
        emit_search(choice, cases, count / 2);
        ehc_mark(selector, M_LABEL, upper);
        emit_search(choice, cases + count / 2, count - count / 2);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            compare_with(choice, choice->value, cases[i].value);
            ehc_jump_if(selector, IF_EQUAL, cases[i].label);
        }
        ehc_mark(selector, M_JUMP, choice->otherwise);
    }
}

static Case *sorted_cases(Switch *choice, const Value *value, uint32_t count)
{
    Arena *arena = choice->edges.arena;
    uint64_t *keys = NEW_UNSET(arena, uint64_t, count);
    Map labels = {.arena = arena};
    for (uint32_t i = 0; i < count; i++) {
        const Value *constant = value_of(choice->selector, value->operands[i + 1]);
        keys[i] = zero_extend(constant->bits, integer_width(constant->type));
        *ehc_map_slot(&labels, keys[i]) = (uint32_t)label_for(choice, targets_of(value)[i + 1]);
    }
    ehc_sort_keys(arena, keys, count);
    Case *cases = NEW_UNSET(arena, Case, count);
    for (uint32_t i = 0; i < count; i++)
        cases[i] = (Case){keys[i], (Label)ehc_map_get(&labels, keys[i])};
    return cases;
}

static void compare_one_by_one(Switch *choice, const Value *value)
{
    Selector *selector = choice->selector;
    for (uint32_t i = 1; i < value->operand_count; i++) {
        const Condition is_equal =
            ehc_compare_wide(selector, ICMP_EQ, value->operands[0], value->operands[i]);
        ehc_jump_if(selector, is_equal, label_for(choice, targets_of(value)[i]));
    }
    ehc_mark(selector, M_JUMP, choice->otherwise);
}

void ehc_select_switch(Selector *selector, const Value *value)
{
    const Function *function = selector->function;
    const TypeId type = type_of(function, value->operands[0]);
    const BlockId otherwise = targets_of(value)[0];
    Switch choice = {.selector = selector,
                     .size = operating_size(selector, type),
                     .is_exhaustive = opcode_of(function, block_at(function, otherwise)->first) ==
                                      OP_UNREACHABLE,
                     .edges.arena = selector->machine->arena};
    choice.otherwise = label_for(&choice, otherwise);
    if (is_wide(selector, type)) {
        compare_one_by_one(&choice, value);
    } else {
        const uint32_t count = value->operand_count - 1;
        choice.value = ehc_extended(selector, value->operands[0], ZERO_EXTEND,
                                    is_narrower_than(type, 32) ? selector->word : choice.size);
        choice.has_garbage_above = type == TYPE_I32 && selector->is_64_bit;
        emit_search(&choice, sorted_cases(&choice, value, count), count);
    }
    FOR_EACH (const BlockId, target, &choice.targets) {
        ehc_mark(selector, M_LABEL, label_for(&choice, *target));
        ehc_take_edge(selector, *target);
    }
}
