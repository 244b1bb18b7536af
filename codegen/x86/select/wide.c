/* Integers wider than a register, worked on a word at a time as on paper. */
#include <assert.h>

#include "codegen/x86/select/selector.h"

enum { MAX_WORDS = 4 };

static uint32_t count_words(const Selector *selector, ValueId id)
{
    return count_parts(selector->module, value_of(selector, id)->type);
}

static bool is_zero_within(const Selector *selector, ValueId id, uint32_t word, uint32_t depth)
{
    const Value *value = value_of(selector, id);
    if (value->opcode == OP_INTEGER)
        return word > 0 ? value->bits <= UINT32_MAX
                        : zero_extend(value->bits, 8 * selector->word) == 0;
    if (value->opcode == OP_ZEXT)
        return word >= count_words(selector, value->operands[0]);
    if (value->opcode == OP_AND && depth > 0)
        return is_zero_within(selector, value->operands[1], word, depth - 1);
    if ((value->opcode != OP_SHL && value->opcode != OP_LSHR) ||
        opcode_of(selector->function, value->operands[1]) != OP_INTEGER)
        return false;
    const uint64_t moved = value_of(selector, value->operands[1])->bits / 8 / selector->word;
    return value->opcode == OP_SHL ? word < moved : word + moved >= count_words(selector, id);
}

bool ehc_is_zero_word(const Selector *selector, ValueId id, uint32_t word)
{
    return is_wide(selector, value_of(selector, id)->type) && is_zero_within(selector, id, word, 1);
}

/* With a word of all zeros or all ones, the answer is that or else the other side. */
static void select_logic(Selector *selector, const Value *value, Register result, uint32_t word)
{
    const bool swaps = ehc_is_zero_word(selector, value->operands[0], word);
    const ValueId left = value->operands[swaps];
    const Operand right = ehc_register_or_immediate(selector, value->operands[!swaps], word);
    const int32_t neutral = value->opcode == OP_AND ? -1 : 0;
    if (right.form == FORM_IMMEDIATE && right.immediate == neutral)
        ehc_copy_part(selector, result, left, word);
    else if (right.form == FORM_IMMEDIATE && right.immediate == 0)
        ehc_load_constant(selector, result, selector->word, 0);
    else
        operate(selector, ehc_integer_opcode((Opcode)value->opcode), selector->word, result,
                ehc_in_register(selector, left, word), right);
}

/* All operands are fetched first, since making a constant may change the carry. */
static void select_chain(Selector *selector, const Value *value, Register result, uint32_t count)
{
    Register left[MAX_WORDS];
    Operand right[MAX_WORDS];
    for (uint32_t i = 0; i < count; i++) {
        left[i] = ehc_in_register(selector, value->operands[0], i);
        right[i] = ehc_register_or_immediate(selector, value->operands[1], i);
    }
    const MachineOpcode carrying = value->opcode == OP_ADD ? X_ADC : X_SBB;
    for (uint32_t i = 0; i < count; i++)
        operate(selector, i == 0 ? ehc_integer_opcode((Opcode)value->opcode) : carrying,
                selector->word, nth(result, i), left[i], right[i]);
}

/* Adds the two words of a product to the sum, from word `first` up. */
static void accumulate(Selector *selector, Register *sum, uint32_t count, uint32_t first,
                       const Register *product)
{
    for (uint32_t i = first; i < count; i++)
        sum[i] = ehc_compute(selector, i == first ? X_ADD : X_ADC, selector->word, sum[i],
                             i - first < 2 ? in_register(product[i - first]) : immediate(0));
}

static void multiply_words(Selector *selector, Register *product, bool needs_high, Register left,
                           Register right)
{
    const uint32_t word = selector->word;
    if (!needs_high) {
        product[0] = ehc_compute(selector, X_IMUL, word, left, in_register(right));
        return;
    }
    ehc_multiply_rax(selector, X_MUL_RAX, word, in_register(left), in_register(right));
    move(selector, word, product[0] = temporary(selector, word), in_register(RAX));
    move(selector, word, product[1] = temporary(selector, word), in_register(RDX));
}

static void select_product(Selector *selector, const Value *value, Register result, uint32_t count)
{
    Register sum[MAX_WORDS] = {NO_REGISTER};
    for (uint32_t i = 2; i < count; i++)
        sum[i] = ehc_constant_register(selector, selector->word, 0);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; i + j < count; j++) {
            if (i + j > 0 && (ehc_is_zero_word(selector, value->operands[0], i) ||
                              ehc_is_zero_word(selector, value->operands[1], j)))
                continue;
            Register product[2] = {NO_REGISTER};
            const Register left = ehc_in_register(selector, value->operands[0], i);
            multiply_words(selector, i + j == 0 ? sum : product, i + j + 1 < count, left,
                           ehc_in_register(selector, value->operands[1], j));
            if (i + j > 0)
                accumulate(selector, sum, count, i + j, product);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        move(selector, selector->word, nth(result, i), in_register(sum[i]));
}

/* A shift seen from the end that bits move towards: word 0 is the highest for a shift left. */
typedef struct {
    Selector *selector;
    uint32_t count;
    MachineOpcode plain, funnel;
    Register words[MAX_WORDS];
    Register result[MAX_WORDS];
} Shift;

/* What is shifted in from beyond the last word. */
static Register filler(const Shift *shift)
{
    Selector *selector = shift->selector;
    if (shift->plain != X_SAR)
        return ehc_constant_register(selector, selector->word, 0);
    return ehc_compute(selector, X_SAR, selector->word, shift->words[shift->count - 1],
                       immediate(8 * selector->word - 1));
}

static void shift_by_constant(const Shift *shift, uint32_t amount)
{
    Selector *selector = shift->selector;
    const uint32_t word = selector->word;
    const uint32_t bits = amount % (8 * word);
    for (uint32_t i = 0; i < shift->count; i++) {
        const uint32_t from = i + amount / (8 * word);
        if (from >= shift->count)
            move(selector, word, shift->result[i], in_register(filler(shift)));
        else if (bits == 0)
            move(selector, word, shift->result[i], in_register(shift->words[from]));
        else if (from + 1 == shift->count)
            operate(selector, shift->plain, word, shift->result[i], shift->words[from],
                    immediate(bits));
        else
            operate(selector, shift->funnel, word, shift->result[i], shift->words[from],
                    in_register(shift->words[from + 1]))
                ->immediate = (int32_t)bits;
    }
}

/* Two words. The processor takes the amount modulo a word, and the next bit moves a whole word. */
static void shift_by_register(const Shift *shift, Register amount)
{
    Selector *selector = shift->selector;
    const uint32_t word = selector->word;
    const Register near = temporary(selector, word);
    const Register far = temporary(selector, word);
    ehc_shift(selector, shift->funnel, word, near, shift->words[0], in_register(amount))->right =
        shift->words[1];
    ehc_shift(selector, shift->plain, word, far, shift->words[1], in_register(amount));
    const Register beyond = filler(shift);
    operate(selector, X_TEST, 4, NO_REGISTER, amount, immediate(8 * (int64_t)word));
    ehc_move_if(selector, IF_NOT_EQUAL, shift->result[0], far, near);
    ehc_move_if(selector, IF_NOT_EQUAL, shift->result[1], beyond, far);
}

static void select_shift(Selector *selector, const Value *value, Register result, uint32_t count)
{
    const bool is_left = value->opcode == OP_SHL;
    const Extension extension = value->opcode == OP_ASHR ? SIGN_EXTEND : ZERO_EXTEND;
    Shift shift = {.selector = selector,
                   .count = count,
                   .plain = ehc_integer_opcode((Opcode)value->opcode),
                   .funnel = is_left ? X_SHLD : X_SHRD};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t part = is_left ? count - 1 - i : i;
        shift.result[i] = nth(result, part);
        shift.words[i] = is_left ? ehc_in_register(selector, value->operands[0], part)
                                 : ehc_extended_part(selector, value->operands[0], part, extension);
    }
    const Value *amount = value_of(selector, value->operands[1]);
    if (amount->opcode == OP_INTEGER)
        shift_by_constant(&shift, (uint32_t)(amount->bits % 256));
    else
        shift_by_register(&shift, ehc_in_register(selector, value->operands[1], 0));
}

void ehc_select_wide(Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    const Register result = ehc_result_register(selector, id);
    const uint32_t count = count_words(selector, id);
    assert(count >= 2 && count <= MAX_WORDS);
    if (value->opcode == OP_MUL)
        select_product(selector, value, result, count);
    else if (value->opcode == OP_SHL || value->opcode == OP_LSHR || value->opcode == OP_ASHR)
        select_shift(selector, value, result, count);
    else if (value->opcode == OP_ADD || value->opcode == OP_SUB)
        select_chain(selector, value, result, count);
    else
        for (uint32_t i = 0; i < count; i++)
            select_logic(selector, value, nth(result, i), i);
}

static void test_equality(Selector *selector, const Register *left, const Operand *right,
                          uint32_t count)
{
    Register differences = NO_REGISTER;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_zero = right[i].form == FORM_IMMEDIATE && right[i].immediate == 0;
        const Register difference =
            is_zero ? left[i] : ehc_compute(selector, X_XOR, selector->word, left[i], right[i]);
        differences = i == 0 ? difference
                             : ehc_compute(selector, X_OR, selector->word, differences,
                                           in_register(difference));
    }
}

/* A subtraction across all words leaves the flags right for < and >=, but not for the others. */
Condition ehc_compare_wide(Selector *selector, IntegerPredicate predicate, ValueId left,
                           ValueId right)
{
    if ((predicate == ICMP_SLT && is_integer_equal(selector->function, right, 0)) ||
        (predicate == ICMP_SGT && is_integer_equal(selector->function, right, UINT64_MAX))) {
        const Register top =
            ehc_extended_part(selector, left, count_words(selector, left) - 1, SIGN_EXTEND);
        operate(selector, X_CMP, selector->word, NO_REGISTER, top, immediate(0));
        return predicate == ICMP_SLT ? IF_SIGN : IF_NO_SIGN;
    }
    const bool swaps = predicate == ICMP_UGT || predicate == ICMP_ULE || predicate == ICMP_SGT ||
                       predicate == ICMP_SLE;
    const ValueId first = swaps ? right : left;
    const ValueId second = swaps ? left : right;
    predicate = swaps ? ehc_swap_predicate(predicate) : predicate;

    const uint32_t count = count_words(selector, left);
    Register words[MAX_WORDS] = {NO_REGISTER};
    Operand others[MAX_WORDS] = {0};
    for (uint32_t i = 0; i < count; i++) { /* sign extension keeps the unsigned order too */
        words[i] = ehc_extended_part(selector, first, i, SIGN_EXTEND);
        others[i] = value_of(selector, second)->opcode == OP_INTEGER
                        ? ehc_register_or_immediate(selector, second, i)
                        : in_register(ehc_extended_part(selector, second, i, SIGN_EXTEND));
    }
    if (predicate == ICMP_EQ || predicate == ICMP_NE) {
        test_equality(selector, words, others, count);
        return predicate == ICMP_EQ ? IF_EQUAL : IF_NOT_EQUAL;
    }
    operate(selector, X_CMP, selector->word, NO_REGISTER, words[0], others[0]);
    for (uint32_t i = 1; i < count; i++)
        ehc_compute(selector, X_SBB, selector->word, words[i], others[i]);
    const Condition less = is_signed_predicate(predicate) ? IF_LESS : IF_BELOW;
    return predicate == ICMP_ULT || predicate == ICMP_SLT ? less : opposite(less);
}
