/* Comparisons, the masks that they give, and choosing by a mask.
 *
 * A comparison gives lanes as wide as those that it compares. Its user asks for the width that it
 * needs, and if it is the only one, the mask goes there directly. */
#include "codegen/x86/select/vector/vector.h"

enum { DEEPEST_FOLD = 6 };
enum { LOW_HALVES = 0xA0, HIGH_HALVES = 0xF5, SWAPPED_HALVES = 0xB1 }; /* for pshufd */

/* SSE2 has no `not`, and a select can do without one. */
typedef struct {
    Vector lanes;
    bool is_inverted;
} Mask;

static Operand is_equal(Selector *selector, uint32_t lane, Operand left, Operand right)
{
    const Operand equal = ehc_sse(selector, for_lanes(X_PCMPEQB, 1, MIN(lane, 4)), left, right);
    return lane < 8 ? equal
                    : ehc_sse(selector, X_PAND, equal,
                              ehc_sse_unary(selector, X_PSHUFD, equal, SWAPPED_HALVES));
}

/* SSE2 compares with sign, and flipping the sign bits makes that the order without. A lane of 64
 * bits is compared in halves, of which the low one has no sign. */
Operand ehc_is_greater(Selector *selector, bool is_signed, uint32_t lane, Operand left,
                       Operand right)
{
    const uint64_t flipped =
        (is_signed ? 0 : sign_of_lane(lane)) | (lane == 8 ? sign_of_lane(4) : 0);
    if (flipped != 0) {
        left = ehc_sse(selector, X_PXOR, left, ehc_xmm_splat(selector, lane, flipped));
        right = ehc_sse(selector, X_PXOR, right, ehc_xmm_splat(selector, lane, flipped));
    }
    const Operand greater = ehc_sse(selector, for_lanes(X_PCMPGTB, 1, MIN(lane, 4)), left, right);
    if (lane < 8)
        return greater;
    const Operand equal = is_equal(selector, 4, left, right);
    const Operand by_low =
        ehc_sse(selector, X_PAND, equal, ehc_sse_unary(selector, X_PSHUFD, greater, LOW_HALVES));
    return ehc_sse_unary(selector, X_PSHUFD, ehc_sse(selector, X_POR, by_low, greater),
                         HIGH_HALVES);
}

static Mask compare_integers(Selector *selector, IntegerPredicate predicate, Vector left,
                             Vector right)
{
    static const struct {
        bool is_signed, swaps, inverts;
    } plans[ICMP_COUNT] = {[ICMP_NE] = {.inverts = true},    [ICMP_ULT] = {.swaps = true},
                           [ICMP_ULE] = {.inverts = true},   [ICMP_UGE] = {false, true, true},
                           [ICMP_SGT] = {.is_signed = true}, [ICMP_SLT] = {true, true, false},
                           [ICMP_SLE] = {true, false, true}, [ICMP_SGE] = {true, true, true}};
    const bool swaps = plans[predicate].swaps;
    FOR_EACH_PART (i, left) {
        const Operand sides[] = {left.parts[i], right.parts[i]};
        left.parts[i] = predicate == ICMP_EQ || predicate == ICMP_NE
                            ? is_equal(selector, left.lane, sides[0], sides[1])
                            : ehc_is_greater(selector, plans[predicate].is_signed, left.lane,
                                             sides[swaps], sides[!swaps]);
    }
    return (Mask){left, plans[predicate].inverts};
}

static Mask compare_floats(Selector *selector, FloatPredicate predicate, Vector left, Vector right)
{
    enum { EQUAL, LESS, AT_MOST, UNORDERED, UNEQUAL, NOT_LESS, NOT_AT_MOST, ORDERED };
    static const struct {
        uint8_t test;
        bool swaps;
    } plans[FCMP_COUNT] = {[FCMP_OLT] = {LESS, false},        [FCMP_OGT] = {LESS, true},
                           [FCMP_OLE] = {AT_MOST, false},     [FCMP_OGE] = {AT_MOST, true},
                           [FCMP_UGE] = {NOT_LESS, false},    [FCMP_ULE] = {NOT_LESS, true},
                           [FCMP_UGT] = {NOT_AT_MOST, false}, [FCMP_ULT] = {NOT_AT_MOST, true},
                           [FCMP_UNO] = {UNORDERED, false},   [FCMP_ORD] = {ORDERED, false},
                           [FCMP_UNE] = {UNEQUAL, false}};
    if (predicate == FCMP_FALSE || predicate == FCMP_TRUE)
        return (Mask){empty_vector(left.lane, left.count), predicate == FCMP_TRUE};
    const MachineOpcode opcode = for_lanes(left.count == 1 ? X_CMPSS : X_CMPPS, 4, left.lane);
    const bool swaps = plans[predicate].swaps;
    FOR_EACH_PART (i, left) {
        const Operand sides[] = {left.parts[i], right.parts[i]};
        left.parts[i] =
            ehc_sse_with(selector, opcode, sides[swaps], sides[!swaps], plans[predicate].test);
        if (predicate == FCMP_UEQ || predicate == FCMP_ONE)
            left.parts[i] = ehc_sse(selector, X_POR, left.parts[i],
                                    ehc_sse_with(selector, opcode, sides[0], sides[1], UNORDERED));
    }
    return (Mask){left, predicate == FCMP_ONE};
}

/* Every byte of a lane is alike, so any unpacking or packing will do. */
Vector ehc_resize_mask(Selector *selector, Vector mask, uint32_t lane)
{
    while (mask.lane < lane)
        mask = ehc_unpack_lanes(selector, &mask, &mask);
    while (mask.lane > lane)
        mask = ehc_pack_lanes(selector, X_PACKSSWB, &mask);
    return mask;
}

static Vector upright(Selector *selector, Mask mask)
{
    FOR_EACH_PART (i, mask.lanes)
        if (mask.is_inverted)
            mask.lanes.parts[i] = ehc_sse(selector, X_PXOR, mask.lanes.parts[i],
                                          ehc_xmm_splat(selector, 1, UINT8_MAX));
    return mask.lanes;
}

static Mask find_mask(Selector *selector, ValueId id, uint32_t lane, uint32_t depth);

/* The width of the lanes that a comparison gives; for anything else, `otherwise`. */
static uint32_t compared_lane(const Selector *selector, ValueId id, uint32_t otherwise)
{
    const Value *value = value_of(selector, id);
    return value->opcode == OP_ICMP || value->opcode == OP_FCMP
               ? lane_size(selector->module, value_of(selector, value->operands[0])->type)
               : otherwise;
}

static Mask make_mask(Selector *selector, const Value *value, uint32_t lane, uint32_t depth)
{
    const ValueId *sides = value->operands;
    if (value->opcode == OP_ICMP || value->opcode == OP_FCMP) {
        const Vector left = ehc_vector_of(selector, sides[0]);
        const Vector right = ehc_vector_of(selector, sides[1]);
        const Mask mask =
            value->opcode == OP_ICMP
                ? compare_integers(selector, (IntegerPredicate)value->variant, left, right)
                : compare_floats(selector, (FloatPredicate)value->variant, left, right);
        return (Mask){ehc_resize_mask(selector, mask.lanes, lane), mask.is_inverted};
    }
    const uint32_t compared =
        MAX(compared_lane(selector, sides[0], lane), compared_lane(selector, sides[1], lane));
    const uint32_t narrow = MIN(compared, lane); /* so that only the result has to grow */
    Vector left = upright(selector, find_mask(selector, sides[0], narrow, depth));
    const Vector right = upright(selector, find_mask(selector, sides[1], narrow, depth));
    FOR_EACH_PART (i, left)
        left.parts[i] = ehc_compute_lanes(selector, (Opcode)value->opcode, narrow, left.parts[i],
                                          right.parts[i]);
    return (Mask){ehc_resize_mask(selector, left, lane), false};
}

static Mask find_mask(Selector *selector, ValueId id, uint32_t lane, uint32_t depth)
{
    const Opcode opcode = opcode_of(selector->function, id);
    const bool can_fold = opcode == OP_ICMP || opcode == OP_FCMP || opcode == OP_AND ||
                          opcode == OP_OR || opcode == OP_XOR;
    if (is_constant(selector->function, id))
        return (Mask){ehc_constant_vector(selector, id, lane), false};
    if (can_fold && depth > 0 && ehc_is_local_single_use(selector, id, opcode))
        return make_mask(selector, value_of(selector, id), lane, depth - 1);
    return (Mask){ehc_resize_mask(selector, ehc_vector_of(selector, id), lane), false};
}

Vector ehc_mask_of(Selector *selector, ValueId id, uint32_t lane)
{
    return upright(selector, find_mask(selector, id, lane, DEEPEST_FOLD));
}

Vector ehc_compute_mask(Selector *selector, const Value *value)
{
    return upright(selector, make_mask(selector, value, lane_size(selector->module, value->type),
                                       DEEPEST_FOLD));
}

Operand ehc_blend(Selector *selector, Operand mask, Operand if_set, Operand if_clear)
{
    if (is_zeros(if_clear))
        return ehc_sse(selector, X_PAND, if_set, mask);
    if (is_zeros(if_set))
        return ehc_sse(selector, X_PANDN, mask, if_clear);
    const Operand kept = ehc_sse(selector, X_PAND, if_set, mask);
    return ehc_sse(selector, X_POR, kept, ehc_sse(selector, X_PANDN, mask, if_clear));
}

/* `c ? x + y : x` is `x + (c ? y : 0)`, which needs no blending. */
static bool choose_operand(Selector *selector, const Value *choice, Vector *result)
{
    for (uint32_t side = 0; side < 2; side++) {
        const ValueId plain = choice->operands[2 - side];
        const Value *changed = value_of(selector, choice->operands[1 + side]);
        const Opcode opcode = (Opcode)changed->opcode;
        if ((opcode != OP_ADD && opcode != OP_SUB && opcode != OP_OR && opcode != OP_XOR) ||
            !ehc_is_local_single_use(selector, choice->operands[1 + side], opcode) ||
            changed->operands[0] != plain)
            continue;
        *result = ehc_vector_of(selector, plain);
        const Vector change = ehc_vector_of(selector, changed->operands[1]);
        const Mask mask = find_mask(selector, choice->operands[0], result->lane, DEEPEST_FOLD);
        FOR_EACH_PART (i, change) {
            const Operand chosen = ehc_sse(selector, mask.is_inverted == side ? X_PAND : X_PANDN,
                                           mask.lanes.parts[i], change.parts[i]);
            result->parts[i] =
                ehc_compute_lanes(selector, opcode, change.lane, result->parts[i], chosen);
        }
        return true;
    }
    return false;
}

Vector ehc_choose_lanes(Selector *selector, const Value *choice)
{
    Vector result;
    if (choose_operand(selector, choice, &result))
        return result;
    const MachineOpcode extreme = ehc_extreme_of(selector, choice);
    const Vector sides[] = {ehc_vector_of(selector, choice->operands[1]),
                            ehc_vector_of(selector, choice->operands[2])};
    result = sides[0];
    if (extreme != X_NONE)
        return ehc_sse_on_parts(selector,
                                for_lanes(extreme == X_FMIN ? X_MINPS : X_MAXPS, 4, result.lane),
                                sides[0], sides[1]);
    const Mask mask = find_mask(selector, choice->operands[0], result.lane, DEEPEST_FOLD);
    FOR_EACH_PART (i, result)
        result.parts[i] = ehc_blend(selector, mask.lanes.parts[i], sides[mask.is_inverted].parts[i],
                                    sides[!mask.is_inverted].parts[i]);
    return result;
}

static Vector as_one_lane(Selector *selector, ValueId real)
{
    return (Vector){
        width_of(selector, real) / 8, 1, {in_register(ehc_in_register(selector, real, 0))}};
}

void ehc_choose_float(Selector *selector, const Value *choice, Register result)
{
    const Value *test = value_of(selector, choice->operands[0]);
    const Vector left = as_one_lane(selector, test->operands[0]);
    const Mask mask = compare_floats(selector, (FloatPredicate)test->variant, left,
                                     as_one_lane(selector, test->operands[1]));
    Operand sides[2];
    for (uint32_t i = 0; i < 2; i++) {
        const Value *side = value_of(selector, choice->operands[1 + i]);
        sides[i] = side->opcode == OP_FLOAT
                       ? ehc_xmm_splat(selector, left.lane, side->bits)
                       : as_one_lane(selector, choice->operands[1 + i]).parts[0];
    }
    const Operand chosen =
        ehc_blend(selector, mask.lanes.parts[0], sides[mask.is_inverted], sides[!mask.is_inverted]);
    move(selector, left.lane, result, in_register(ehc_xmm(selector, chosen)));
}

/* The bits above those of the lanes are zeros. */
Register ehc_mask_to_bits(Selector *selector, ValueId mask)
{
    const uint32_t lane = lane_size(selector->module, value_of(selector, mask)->type);
    Operand signs = ehc_mask_of(selector, mask, lane).parts[0];
    if (lane == 2)
        signs = ehc_sse(selector, X_PACKSSWB, signs, immediate(0));
    return ehc_to_general(selector, lane <= 2 ? X_PMOVMSKB : for_lanes(X_MOVMSKPS, 4, lane), signs,
                          0);
}

/* Each byte gets a copy of the byte with its lane's bit, and tests that bit. */
Vector ehc_bits_to_mask(Selector *selector, Register bits, uint32_t count)
{
    Vector mask = empty_vector(PACKED_SIZE / count, count);
    ByteChoice choice;
    uint8_t tested[PACKED_SIZE];
    for (uint32_t i = 0; i < PACKED_SIZE; i++) {
        choice.from[i] = (int16_t)(i / mask.lane / 8);
        tested[i] = (uint8_t)(1U << (i / mask.lane % 8));
    }
    const Operand source = ehc_to_xmm(selector, bits, 4);
    const Operand wanted = ehc_xmm_constant(selector, tested);
    const Operand found =
        ehc_sse(selector, X_PAND, ehc_shuffle_bytes(selector, &source, choice), wanted);
    mask.parts[0] = ehc_sse(selector, X_PCMPEQB, found, wanted);
    return mask;
}
