/* Division. By a constant it is a multiplication. */
#include "codegen/x86/select/selector.h"
#include "support/reciprocal.h"

typedef struct {
    Selector *selector;
    uint32_t size;
    Register dividend;
    uint64_t divisor;            /* its magnitude, at least 2 */
    ValueId quotient, remainder; /* those that are wanted */
} Division;

static Register apply(const Division *division, MachineOpcode opcode, Register left, Operand right)
{
    return ehc_compute(division->selector, opcode, division->size, left, right);
}

static Register shifted(const Division *division, MachineOpcode opcode, Register value, uint32_t by)
{
    return by == 0 ? value : apply(division, opcode, value, immediate(by));
}

/* The high half of the product, shifted further. x64 can multiply 32-bit numbers whole. */
static Register high_product(const Division *division, Extension extension, uint64_t multiplier,
                             uint32_t shift)
{
    Selector *selector = division->selector;
    const bool is_signed = extension == SIGN_EXTEND;
    const MachineOpcode shift_right = is_signed ? X_SAR : X_SHR;
    const Register high = temporary(selector, selector->word);
    if (division->size < selector->word) {
        extend(selector, extension, 8, high, in_register(division->dividend), 4);
        const uint64_t factor = is_signed ? (uint64_t)sign_extend(multiplier, 32) : multiplier;
        const Register product =
            ehc_compute(selector, X_IMUL, 8, high, ehc_constant_operand(selector, 8, factor));
        return ehc_compute(selector, shift_right, 8, product, immediate(32 + shift));
    }
    ehc_multiply_rax(selector, is_signed ? X_IMUL_RAX : X_MUL_RAX, division->size,
                     in_register(ehc_constant_register(selector, division->size, multiplier)),
                     in_register(division->dividend));
    move(selector, division->size, high, in_register(RDX));
    return shifted(division, shift_right, high, shift);
}

static Register unsigned_quotient(const Division *division)
{
    const uint32_t width = 8 * division->size;
    if (is_power_of_two(division->divisor))
        return shifted(division, X_SHR, division->dividend, lowest_bit(division->divisor));
    const Reciprocal reciprocal = find_reciprocal(division->divisor, width, width);
    if (!reciprocal.overflowed)
        return high_product(division, ZERO_EXTEND, reciprocal.multiplier, reciprocal.shift);

    /* The missing top bit adds the dividend once more. Halving first avoids a carry. */
    const Operand high = in_register(high_product(division, ZERO_EXTEND, reciprocal.multiplier, 0));
    const Register half =
        shifted(division, X_SHR, apply(division, X_SUB, division->dividend, high), 1);
    return shifted(division, X_SHR, apply(division, X_SUM, half, high), reciprocal.shift - 1);
}

/* Shifts round down, but division rounds towards zero, so a negative dividend is corrected. */
static Register signed_quotient(const Division *division)
{
    const uint32_t width = 8 * division->size;
    const Register sign = shifted(division, X_SAR, division->dividend, width - 1);
    if (is_power_of_two(division->divisor)) {
        const uint32_t shift = lowest_bit(division->divisor);
        const Register bias = shifted(division, X_SHR, sign, width - shift);
        return shifted(division, X_SAR,
                       apply(division, X_SUM, bias, in_register(division->dividend)), shift);
    }
    const Reciprocal reciprocal = find_reciprocal(division->divisor, width, width - 1);
    const bool looks_negative = reciprocal.multiplier >> (width - 1) != 0;
    Register quotient = high_product(division, SIGN_EXTEND, reciprocal.multiplier,
                                     looks_negative ? 0 : reciprocal.shift);
    if (looks_negative)
        quotient = shifted(division, X_SAR,
                           apply(division, X_SUM, quotient, in_register(division->dividend)),
                           reciprocal.shift);
    return apply(division, X_SUB, quotient, in_register(sign));
}

static void give(const Division *division, ValueId id, Register answer)
{
    Selector *selector = division->selector;
    if (id != NO_VALUE)
        move(selector, division->size, ehc_result_register(selector, id), in_register(answer));
}

static void divide_by_constant(const Division *division, Extension extension, bool is_negative)
{
    Selector *selector = division->selector;
    const bool is_shift = is_power_of_two(division->divisor);
    if (division->quotient == NO_VALUE && extension == ZERO_EXTEND && is_shift) {
        give(division, division->remainder,
             apply(division, X_AND, division->dividend,
                   ehc_constant_operand(selector, division->size, division->divisor - 1)));
        return;
    }
    const Register quotient =
        extension == SIGN_EXTEND ? signed_quotient(division) : unsigned_quotient(division);
    if (division->remainder != NO_VALUE) {
        const Register multiple =
            is_shift ? shifted(division, X_SHL, quotient, lowest_bit(division->divisor))
                     : apply(division, X_IMUL, quotient,
                             ehc_constant_operand(selector, division->size, division->divisor));
        give(division, division->remainder,
             apply(division, X_SUB, division->dividend, in_register(multiple)));
    }
    if (division->quotient != NO_VALUE)
        give(division, division->quotient,
             is_negative ? apply(division, X_NEG, quotient, no_operand()) : quotient);
}

static void divide_in_hardware(const Division *division, const Value *value, Extension extension)
{
    Selector *selector = division->selector;
    const uint32_t size = division->size;
    const Register divisor = ehc_extended(selector, value->operands[1], extension, size);
    move(selector, size, RAX, in_register(division->dividend));
    if (extension == SIGN_EXTEND)
        emit(selector,
             (Instruction){
                 .opcode = X_CDQ, .size = (uint8_t)size, .reads = ONLY(RAX), .writes = ONLY(RDX)});
    else
        ehc_load_constant(selector, RDX, size, 0);
    Instruction *divide = operate(selector, extension == SIGN_EXTEND ? X_IDIV : X_DIV, size,
                                  NO_REGISTER, NO_REGISTER, in_register(divisor));
    divide->reads = divide->writes = ONLY(RAX) | ONLY(RDX);
    give(division, division->quotient, RAX);
    give(division, division->remainder, RDX);
}

/* `a / b` and `a % b` are one division. The later is selected first, and leaves it to the other. */
static bool leave_to_twin(Selector *selector, ValueId id)
{
    static const Opcode twins[OPCODE_COUNT] = {
        [OP_UDIV] = OP_UREM, [OP_UREM] = OP_UDIV, [OP_SDIV] = OP_SREM, [OP_SREM] = OP_SDIV};
    const ValueId twin = ehc_earlier_twin(selector, id, twins[opcode_of(selector->function, id)]);
    if (twin == NO_VALUE || selector->facts[id].twin || selector->facts[twin].twin)
        return false;
    ehc_result_register(selector, twin);
    selector->facts[twin].twin = id;
    return true;
}

void ehc_select_division(Selector *selector, ValueId id)
{
    static const char *const routines[OPCODE_COUNT] = {[OP_UDIV] = "_aulldiv",
                                                       [OP_SDIV] = "_alldiv",
                                                       [OP_UREM] = "_aullrem",
                                                       [OP_SREM] = "_allrem"};
    const Value *value = value_of(selector, id);
    const Opcode opcode = (Opcode)value->opcode;
    if (is_wide(selector, value->type)) {
        Register words[4];
        for (uint32_t i = 0; i < 4; i++)
            words[i] = ehc_in_register(selector, value->operands[i / 2], i % 2);
        ehc_call_routine(selector, routines[opcode], CONVENTION_STDCALL, id, words, 4);
        return;
    }
    if (leave_to_twin(selector, id))
        return;
    const Extension extension = opcode == OP_SDIV || opcode == OP_SREM ? SIGN_EXTEND : ZERO_EXTEND;
    const Value *divisor = value_of(selector, value->operands[1]);
    const bool is_negative = extension == SIGN_EXTEND && (int64_t)divisor->bits < 0;
    const bool is_quotient = opcode == OP_UDIV || opcode == OP_SDIV;
    Division division = {.selector = selector,
                         .size = operating_size(selector, value->type),
                         .quotient = is_quotient ? id : selector->facts[id].twin,
                         .remainder = is_quotient ? selector->facts[id].twin : id};
    division.dividend = ehc_extended(selector, value->operands[0], extension, division.size);
    if (divisor->opcode == OP_INTEGER)
        division.divisor = zero_extend(is_negative ? 0 - divisor->bits : divisor->bits,
                                       integer_width(value->type));
    if (division.divisor >= 2)
        divide_by_constant(&division, extension, is_negative);
    else
        divide_in_hardware(&division, value, extension);
}
