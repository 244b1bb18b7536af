/* Switches. Neighbouring values with one target make a *run*. A binary search over the sorted runs
 * comes down to whichever of these suits those that are left:
 *
 *   a few runs                    a comparison for each
 *   few targets, within a word    a mask for each target, in which the value picks a bit
 *   dense runs                    a jump table */
#include "codegen/x86/select/selector.h"
#include "support/sort.h"

enum { MOST_COMPARED_RUNS = 3, FEWEST_TABLE_RUNS = 5, SPARSEST_TABLE = 8, MOST_MASKS = 3 };

typedef struct {
    uint64_t low, high; /* unsigned, and both are in it */
    Label label;
} Run;

typedef struct {
    const Run *items;
    uint32_t count;
} Runs;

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

static uint64_t spread_of(Runs runs)
{
    return LAST(&runs).high - runs.items[0].low;
}

/* The value less `lowest`, in a whole word. */
static Register count_from(const Switch *choice, uint64_t lowest)
{
    Selector *selector = choice->selector;
    const Register index = temporary(selector, selector->word);
    if (lowest == 0 && choice->has_garbage_above)
        extend(selector, ZERO_EXTEND, 8, index, in_register(choice->value), 4);
    else if (lowest == 0)
        move(selector, selector->word, index, in_register(choice->value));
    else
        operate(selector, X_SUM, choice->size, index, choice->value,
                ehc_constant_operand(selector, choice->size, 0 - lowest));
    return index;
}

/* The same, after leaving for the default unless the value lies from `lowest` to the last run. */
static Register checked_index(const Switch *choice, uint64_t lowest, Runs runs)
{
    const Register index = count_from(choice, lowest);
    if (!choice->is_exhaustive) {
        compare_with(choice, index, LAST(&runs).high - lowest);
        ehc_jump_if(choice->selector, IF_ABOVE, choice->otherwise);
    }
    return index;
}

static void emit_table(const Switch *choice, Runs runs)
{
    MachineFunction *machine = choice->selector->machine;
    const uint64_t lowest = runs.items[0].low <= 1 ? 0 : runs.items[0].low;
    const uint32_t length = (uint32_t)(LAST(&runs).high - lowest) + 1;
    Label *targets = NEW_UNSET(machine->arena, Label, length);
    const Run *run = runs.items;
    for (uint32_t i = 0; i < length; i++) {
        run += lowest + i > run->high;
        targets[i] = lowest + i >= run->low ? run->label : choice->otherwise;
    }
    const JumpTable table = {ehc_local_label(choice->selector), targets, length};
    PUSH(machine->arena, &machine->jump_tables, table);
    jump_through(choice->selector, table, checked_index(choice, lowest, runs));
}

/* Says whether the runs suit masks. Each costs about as much as comparing with two runs. */
static bool emit_masks(const Switch *choice, Runs runs)
{
    Selector *selector = choice->selector;
    if (spread_of(runs) / 8 >= selector->word)
        return false;
    const uint32_t size = spread_of(runs) < 32 ? 4 : 8;
    const uint64_t lowest = LAST(&runs).high / 8 < size ? 0 : runs.items[0].low;
    Label labels[MOST_MASKS] = {NO_LABEL};
    uint64_t masks[MOST_MASKS] = {0};
    FOR_EACH (const Run, run, &runs) {
        uint32_t i = 0;
        while (i < MOST_MASKS && labels[i] != NO_LABEL && labels[i] != run->label)
            i++;
        if (i == MOST_MASKS || 2 * (i + 1) >= runs.count)
            return false;
        labels[i] = run->label;
        masks[i] |= zero_extend(UINT64_MAX, (uint32_t)(run->high - run->low) + 1)
                    << (run->low - lowest);
    }
    const Register index = checked_index(choice, lowest, runs);
    for (uint32_t i = 0; i < MOST_MASKS && labels[i] != NO_LABEL; i++) {
        operate(selector, X_BT, size, NO_REGISTER, ehc_constant_register(selector, size, masks[i]),
                in_register(index));
        ehc_jump_if(selector, IF_BELOW, labels[i]);
    }
    ehc_mark(selector, M_JUMP, choice->otherwise);
    return true;
}

static void emit_comparisons(const Switch *choice, Runs runs)
{
    FOR_EACH (const Run, run, &runs) {
        if (choice->is_exhaustive && run == &LAST(&runs)) {
            ehc_mark(choice->selector, M_JUMP, run->label);
            return;
        }
        const bool is_single = run->low == run->high;
        if (is_single || run->low == 0)
            compare_with(choice, choice->value, run->high);
        else
            compare_with(choice, count_from(choice, run->low), run->high - run->low);
        ehc_jump_if(choice->selector, is_single ? IF_EQUAL : IF_NOT_ABOVE, run->label);
    }
    ehc_mark(choice->selector, M_JUMP, choice->otherwise);
}

static void emit_search(const Switch *choice, Runs runs)
{
    Selector *selector = choice->selector;
    if (runs.count > 0 && emit_masks(choice, runs))
        return;
    if (runs.count <= MOST_COMPARED_RUNS) {
        emit_comparisons(choice, runs);
    } else if (runs.count >= FEWEST_TABLE_RUNS &&
               !has_attribute(selector->machine, KEPT_NO_JUMP_TABLES) &&
               spread_of(runs) < (uint64_t)SPARSEST_TABLE * runs.count) {
        emit_table(choice, runs);
    } else {
        const uint32_t half = runs.count / 2;
        const Label upper = ehc_local_label(selector);
        compare_with(choice, choice->value, runs.items[half].low);
        ehc_jump_if(selector, IF_NOT_BELOW, upper);
        emit_search(choice, (Runs){runs.items, half});
        ehc_mark(selector, M_LABEL, upper);
        emit_search(choice, (Runs){runs.items + half, runs.count - half});
    }
}

/* Cases that go where the default does are left out. */
static Runs sorted_runs(Switch *choice, const Value *value)
{
    Arena *arena = choice->edges.arena;
    const uint32_t case_count = value->operand_count - 1;
    uint64_t *keys = NEW_UNSET(arena, uint64_t, case_count);
    Map labels = {.arena = arena};
    for (uint32_t i = 0; i < case_count; i++) {
        const Value *constant = value_of(choice->selector, value->operands[i + 1]);
        keys[i] = zero_extend(constant->bits, integer_width(constant->type));
        *ehc_map_slot(&labels, keys[i]) = (uint32_t)label_for(choice, targets_of(value)[i + 1]);
    }
    ehc_sort_keys(arena, keys, case_count);
    Run *runs = NEW_UNSET(arena, Run, case_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < case_count; i++) {
        const Label label = (Label)ehc_map_get(&labels, keys[i]);
        if (count > 0 && runs[count - 1].label == label && runs[count - 1].high + 1 == keys[i])
            runs[count - 1].high++;
        else if (label != choice->otherwise)
            runs[count++] = (Run){keys[i], keys[i], label};
    }
    return (Runs){runs, count};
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
        choice.value = ehc_extended(selector, value->operands[0], ZERO_EXTEND,
                                    is_narrower_than(type, 32) ? selector->word : choice.size);
        choice.has_garbage_above = type == TYPE_I32 && selector->is_64_bit;
        emit_search(&choice, sorted_runs(&choice, value));
    }
    FOR_EACH (const BlockId, target, &choice.targets) {
        ehc_mark(selector, M_LABEL, label_for(&choice, *target));
        ehc_take_edge(selector, *target);
    }
}
