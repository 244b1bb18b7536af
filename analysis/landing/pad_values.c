/* Following what a landingpad gives through extracts, phis and comparisons. */
#include "analysis/landing/pad_values.h"

#include "analysis/queries.h"

enum { LARGEST_TEST = 200 }; /* which bounds the recursion of ehc_test_outcome */

static PadValue of_kind(PadValueKind kind)
{
    return (PadValue){(uint8_t)kind, 1};
}

/* Only a filter clause gives a negative selector, and those never match. */
static bool tests_for_filter(const PadValues *values, const Value *compare)
{
    const Value *bound = value_at(values->function, compare->operands[1]);
    return pad_kind(values, compare->operands[0]) == PAD_SELECTOR && bound->opcode == OP_INTEGER &&
           ((compare->variant == ICMP_SLT && bound->bits == 0) ||
            (compare->variant == ICMP_SGT && (int32_t)bound->bits == -1));
}

static PadValue classify_comparison(const PadValues *values, const Value *compare)
{
    if (tests_for_filter(values, compare))
        return of_kind(PAD_TEST);
    const PadValueKind left = pad_kind(values, compare->operands[0]);
    const PadValueKind right = pad_kind(values, compare->operands[1]);
    const bool is_test = (left == PAD_SELECTOR && right == PAD_TYPE_ID) ||
                         (left == PAD_TYPE_ID && right == PAD_SELECTOR);
    return of_kind(is_test && (compare->variant == ICMP_EQ || compare->variant == ICMP_NE)
                       ? PAD_TEST
                       : PAD_UNRELATED);
}

/* Optimisers join the tests of catches that share a body. */
static PadValue classify_logic(const PadValues *values, const Value *value)
{
    uint32_t size = 1;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        if (pad_kind(values, value->operands[i]) == PAD_TEST)
            size += values->items[value->operands[i]].size;
        else if (opcode_of(values->function, value->operands[i]) != OP_INTEGER)
            return of_kind(PAD_UNRELATED);
    }
    const bool is_test = value->type == TYPE_I1 && size > 1 && size <= LARGEST_TEST;
    return is_test ? (PadValue){PAD_TEST, (uint8_t)size} : of_kind(PAD_UNRELATED);
}

/* That of the first operand that is a pair or a part of one. */
static PadValueKind carried_kind(const PadValues *values, const Value *value)
{
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const PadValueKind kind = pad_kind(values, value->operands[i]);
        if (kind == PAD_PAIR || kind == PAD_EXCEPTION || kind == PAD_SELECTOR)
            return kind;
    }
    return PAD_UNRELATED;
}

static bool rebuilds_pair(const PadValues *values, const Value *insert)
{
    const PadValueKind field = pad_kind(values, insert->operands[1]);
    return is_pair_of(values->function->module, insert->type, TYPE_POINTER, TYPE_I32) &&
           carried_kind(values, insert) != PAD_UNRELATED &&
           (field == PAD_UNRELATED || field == (insert->field == 0 ? PAD_EXCEPTION : PAD_SELECTOR));
}

static PadValue classify(const PadValues *values, const Value *value)
{
    switch ((Opcode)value->opcode) {
    case OP_LANDINGPAD:
        return of_kind(PAD_PAIR);
    case OP_EXTRACTVALUE:
        if (carried_kind(values, value) != PAD_PAIR)
            return of_kind(PAD_UNRELATED);
        return of_kind(value->field == 0 ? PAD_EXCEPTION : PAD_SELECTOR);
    case OP_INSERTVALUE:
        return of_kind(rebuilds_pair(values, value) ? PAD_PAIR : PAD_UNRELATED);
    case OP_PHI:
        return of_kind(carried_kind(values, value));
    case OP_PTRTOINT:
    case OP_TRUNC:
        return of_kind(carried_kind(values, value) == PAD_EXCEPTION ? PAD_EXCEPTION
                                                                    : PAD_UNRELATED);
    case OP_CALL:
        return of_kind(ehc_called_intrinsic(values->function, value) == INTRINSIC_TYPE_ID
                           ? PAD_TYPE_ID
                           : PAD_UNRELATED);
    case OP_ICMP:
        return classify_comparison(values, value);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SELECT:
        return classify_logic(values, value);
    default:
        return of_kind(PAD_UNRELATED);
    }
}

/* The second sweep is for phis whose only such input comes round a loop. */
PadValues ehc_find_pad_values(const Cfg *cfg)
{
    const Function *function = cfg->function;
    const PadValues values = {function,
                              NEW_ARRAY(scratch_of(function), PadValue, function->values.count),
                              function->values.count};
    for (int sweep = 0; sweep < 2; sweep++)
        FOR_EACH (const BlockId, block, &cfg->order)
            FOR_EACH_INSTRUCTION (id, function, *block)
                values.items[id] = classify(&values, value_at(function, id));
    return values;
}

bool ehc_reads_pad_value(const PadValues *values, ValueId user, uint32_t index)
{
    const Value *value = value_at(values->function, user);
    const PadValueKind kind = pad_kind(values, value->operands[index]);
    return kind != PAD_UNRELATED && kind != PAD_TYPE_ID &&
           pad_kind(values, user) == PAD_UNRELATED && value->opcode != OP_RESUME &&
           !(index == CALL_ARGUMENTS &&
             calls_intrinsic(values->function, user, INTRINSIC_BEGIN_CATCH));
}

bool ehc_test_outcome(const PadValues *values, ValueId test, GlobalId selector)
{
    const Function *function = values->function;
    const Value *value = value_at(function, test);
    if (value->opcode == OP_INTEGER)
        return value->bits != 0;
    if (value->opcode == OP_ICMP && tests_for_filter(values, value))
        return value->variant == ICMP_SGT;
    if (value->opcode == OP_ICMP) {
        const ValueId right = value->operands[1];
        const ValueId type_id = pad_kind(values, right) == PAD_TYPE_ID ? right : value->operands[0];
        const GlobalId tested =
            ehc_global_of(function, value_at(function, type_id)->operands[CALL_ARGUMENTS]);
        return (tested == selector) == (value->variant == ICMP_EQ);
    }
    const bool first = ehc_test_outcome(values, value->operands[0], selector);
    if (value->opcode == OP_SELECT)
        return ehc_test_outcome(values, value->operands[first ? 1 : 2], selector);
    const bool second = ehc_test_outcome(values, value->operands[1], selector);
    if (value->opcode == OP_AND)
        return first && second;
    return value->opcode == OP_OR ? first || second : first != second;
}
