/* Comparisons and selects. A comparison is made again next to each branch or select that uses it,
 * so the flags never have to be kept, and an i1 reaches a register only when it is needed there. */
#include "codegen/x86/select/selector.h"

static const Condition integer_conditions[ICMP_COUNT] = {
    [ICMP_EQ] = IF_EQUAL,       [ICMP_NE] = IF_NOT_EQUAL, [ICMP_ULT] = IF_BELOW,
    [ICMP_UGE] = IF_NOT_BELOW,  [ICMP_UGT] = IF_ABOVE,    [ICMP_ULE] = IF_NOT_ABOVE,
    [ICMP_SLT] = IF_LESS,       [ICMP_SGE] = IF_NOT_LESS, [ICMP_SGT] = IF_GREATER,
    [ICMP_SLE] = IF_NOT_GREATER};

void ehc_set_if(Selector *selector, Condition condition, Register result)
{
    emit(
        selector,
        (Instruction){.opcode = X_SET, .size = 1, .variant = (uint8_t)condition, .result = result});
}

void ehc_move_if(Selector *selector, Condition condition, Register result, Register if_true,
                 Register if_false)
{
    const uint32_t size = register_size(selector->machine, result);
    operate(selector, X_CMOV, size, result, if_false, in_register(if_true))->variant =
        (uint8_t)condition;
}

/* cmp or test, with either side in memory. */
static void set_flags(Selector *selector, MachineOpcode opcode, uint32_t size, ValueId left,
                      ValueId right)
{
    if (ehc_can_fold_load(selector, left, size)) {
        const Operand second = ehc_register_or_immediate(selector, right, 0);
        ehc_update(selector, opcode, size, ehc_register_or_memory(selector, left, size).memory,
                   second);
        return;
    }
    const Register first = ehc_in_register(selector, left, 0);
    operate(selector, opcode, size, NO_REGISTER, first, ehc_any_operand(selector, right, size));
}

static Condition compare_integers(Selector *selector, const Value *compare)
{
    const bool swaps = is_constant(selector->function, compare->operands[0]);
    const ValueId left = compare->operands[swaps];
    const ValueId right = compare->operands[!swaps];
    const IntegerPredicate written = (IntegerPredicate)compare->variant;
    const IntegerPredicate predicate = swaps ? ehc_swap_predicate(written) : written;
    const Value *first = value_of(selector, left);
    const uint32_t width = width_of(selector, left);
    if (is_wide(selector, first->type))
        return ehc_compare_wide(selector, predicate, left, right);

    if (width < 8 || !is_power_of_two(width)) { /* sign extension keeps the unsigned order too */
        const uint32_t size = operating_size(selector, first->type);
        const Register extended = ehc_extended(selector, left, SIGN_EXTEND, size);
        operate(selector, X_CMP, size, NO_REGISTER, extended,
                in_register(ehc_extended(selector, right, SIGN_EXTEND, size)));
    } else if (is_integer_equal(selector->function, right, 0) &&
               ehc_is_local_single_use(selector, left, OP_AND)) {
        set_flags(selector, X_TEST, width / 8, first->operands[0], first->operands[1]);
    } else {
        set_flags(selector, X_CMP, width / 8, left, right);
    }
    return integer_conditions[predicate];
}

/* After ucomisd an unordered pair looks both below and equal, and sets the parity flag. */
static const struct {
    Condition condition;
    bool swaps;
} float_plans[FCMP_COUNT] = {
    [FCMP_OGT] = {IF_ABOVE, false},      [FCMP_OLT] = {IF_ABOVE, true},
    [FCMP_OGE] = {IF_NOT_BELOW, false},  [FCMP_OLE] = {IF_NOT_BELOW, true},
    [FCMP_ULT] = {IF_BELOW, false},      [FCMP_UGT] = {IF_BELOW, true},
    [FCMP_ULE] = {IF_NOT_ABOVE, false},  [FCMP_UGE] = {IF_NOT_ABOVE, true},
    [FCMP_ONE] = {IF_NOT_EQUAL, false},  [FCMP_UEQ] = {IF_EQUAL, false},
    [FCMP_ORD] = {IF_NO_PARITY, false},  [FCMP_UNO] = {IF_PARITY, false},
    [FCMP_FALSE] = {IF_OVERFLOW, false}, [FCMP_TRUE] = {IF_NO_OVERFLOW, false}};

bool ehc_compares_swapped(FloatPredicate predicate)
{
    return float_plans[predicate].swaps;
}

Condition ehc_float_condition(Selector *selector, FloatPredicate predicate)
{
    if (predicate != FCMP_OEQ && predicate != FCMP_UNE)
        return float_plans[predicate].condition;
    const Register equal = temporary(selector, 4);
    const Register ordered = temporary(selector, 4);
    ehc_set_if(selector, IF_EQUAL, equal);
    ehc_set_if(selector, IF_NO_PARITY, ordered);
    operate(selector, X_TEST, 4, NO_REGISTER, equal, in_register(ordered));
    return predicate == FCMP_OEQ ? IF_NOT_EQUAL : IF_EQUAL;
}

static Condition compare_floats(Selector *selector, const Value *compare)
{
    const FloatPredicate predicate = (FloatPredicate)compare->variant;
    const bool swaps = ehc_compares_swapped(predicate);
    const uint32_t size = width_of(selector, compare->operands[0]) / 8;
    const Register left = ehc_in_register(selector, compare->operands[swaps], 0);
    operate(selector, X_FCMP, size, NO_REGISTER, left,
            ehc_register_or_memory(selector, compare->operands[!swaps], size));
    return ehc_float_condition(selector, predicate);
}

static Condition compare(Selector *selector, const Value *value)
{
    return value->opcode == OP_ICMP ? compare_integers(selector, value)
                                    : compare_floats(selector, value);
}

/* Doing so in another block keeps an operand in a register instead of the answer. */
bool ehc_is_compared_again(const Selector *selector, ValueId condition)
{
    const Value *value = value_of(selector, condition);
    if (value->block == selector->block)
        return value->opcode == OP_ICMP || value->opcode == OP_FCMP;
    return value->opcode == OP_ICMP &&
           opcode_of(selector->function, value->operands[1]) == OP_INTEGER &&
           !is_wide(selector, type_of(selector->function, value->operands[1]));
}

Condition ehc_select_condition(Selector *selector, ValueId condition)
{
    if (ehc_is_compared_again(selector, condition))
        return compare(selector, value_of(selector, condition));
    operate(selector, X_TEST, selector->is_64_bit ? 1 : 4, NO_REGISTER,
            ehc_in_register(selector, condition, 0), immediate(1));
    return IF_NOT_EQUAL;
}

void ehc_select_comparison(Selector *selector, ValueId id)
{
    const Condition condition = compare(selector, value_of(selector, id));
    ehc_set_if(selector, condition, ehc_result_register(selector, id));
}

/* `a < b ? a : b` is exactly minsd, NaNs and zeros included. */
MachineOpcode ehc_extreme_of(const Selector *selector, const Value *choice)
{
    const Value *test = value_of(selector, choice->operands[0]);
    if (test->opcode != OP_FCMP || (test->variant != FCMP_OLT && test->variant != FCMP_OGT))
        return X_NONE;
    for (int swapped = 0; swapped < 2; swapped++)
        if (ehc_same_value(selector->function, test->operands[swapped], choice->operands[1]) &&
            ehc_same_value(selector->function, test->operands[!swapped], choice->operands[2]))
            return (test->variant == FCMP_OLT) != swapped ? X_FMIN : X_FMAX;
    return X_NONE;
}

static bool select_extreme(Selector *selector, const Value *choice, Register result)
{
    const MachineOpcode opcode = ehc_extreme_of(selector, choice);
    if (opcode == X_NONE)
        return false;
    const uint32_t size = operating_size(selector, choice->type);
    const Register left = ehc_in_register(selector, choice->operands[1], 0);
    operate(selector, opcode, size, result, left,
            ehc_register_or_memory(selector, choice->operands[2], size));
    return true;
}

/* There is no conditional move for floats, but comparing two of their kind can give a mask. */
static bool can_choose_by_mask(const Selector *selector, const Value *choice)
{
    const Value *test = value_of(selector, choice->operands[0]);
    return test->opcode == OP_FCMP && test->block == selector->block &&
           value_of(selector, test->operands[0])->type == choice->type;
}

static void choose_by_jumping(Selector *selector, const Value *choice, Register result,
                              uint32_t count)
{
    const Label done = ehc_local_label(selector);
    for (uint32_t i = 0; i < count; i++)
        ehc_copy_part(selector, nth(result, i), choice->operands[1], i);
    ehc_jump_if(selector, ehc_select_condition(selector, choice->operands[0]), done);
    for (uint32_t i = 0; i < count; i++)
        ehc_copy_part(selector, nth(result, i), choice->operands[2], i);
    ehc_mark(selector, M_LABEL, done);
}

/* `a ? b : false` and `a ? true : b` are how && and || are written once they need no branch. */
Logic ehc_read_logic(const Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    if (value->opcode == OP_AND || value->opcode == OP_OR)
        return (Logic){value->operands[0], value->operands[1], value->opcode == OP_OR};
    for (uint32_t side = 1; value->opcode == OP_SELECT && side <= 2; side++) {
        const Value *fixed = value_of(selector, value->operands[side]);
        if (fixed->opcode == OP_INTEGER && (fixed->bits != 0) == (side == 1))
            return (Logic){value->operands[0], value->operands[3 - side], side == 1};
    }
    return (Logic){0};
}

static bool select_logic(Selector *selector, ValueId choice, Register result)
{
    const Logic logic = ehc_read_logic(selector, choice);
    if (logic.left == NO_VALUE)
        return false;
    const Register left = ehc_in_register(selector, logic.left, 0);
    operate(selector, logic.settling_answer ? X_OR : X_AND, 4, result, left,
            ehc_register_or_immediate(selector, logic.right, 0));
    return true;
}

void ehc_select_choice(Selector *selector, ValueId id)
{
    enum { MOST_MOVES = 4 };
    const Value *choice = value_of(selector, id);
    const Register result = ehc_result_register(selector, id);
    const uint32_t count = count_parts(selector->module, choice->type);
    if (choice->type == TYPE_I1 && select_logic(selector, id, result))
        return;
    if (is_float_type(choice->type) || is_aggregate_type(choice->type)) {
        if (select_extreme(selector, choice, result))
            return;
        if (can_choose_by_mask(selector, choice))
            ehc_choose_float(selector, choice, result);
        else
            choose_by_jumping(selector, choice, result, count);
        return;
    }
    Register if_true[MOST_MOVES];
    Register if_false[MOST_MOVES];
    for (uint32_t i = 0; i < count; i++) {
        if_true[i] = ehc_in_register(selector, choice->operands[1], i);
        if_false[i] = ehc_in_register(selector, choice->operands[2], i);
    }
    const Condition condition = ehc_select_condition(selector, choice->operands[0]);
    for (uint32_t i = 0; i < count; i++)
        ehc_move_if(selector, condition, nth(result, i), if_true[i], if_false[i]);
}
