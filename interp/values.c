/* The instructions that only compute. Where the IR leaves a result open, any will do, but the host
 * must never meet undefined behaviour of its own. */
#include "interp/machine.h"

#include "ir/builder.h"
#include "transforms/optimise/fold.h"

#define TWO_TO_THE_64 18446744073709551616.0

void ehc_normalise(const Module *module, TypeId type, uint64_t *words)
{
    if (is_wide(type))
        words[1] = zero_extend(words[1], integer_width(type) - 64);
    else if (!is_aggregate_type(type))
        words[0] = zero_extend(words[0], bit_width(module, type));
}

void ehc_pack(const Module *module, TypeId type, const uint64_t *words, uint8_t *bytes)
{
    const uint32_t size = stored_size(module, type);
    if (is_aggregate_type(type)) {
        memcpy(bytes, words, size);
        return;
    }
    write_little_endian(bytes, words[0], MIN(size, 8));
    if (size > 8)
        write_little_endian(bytes + 8, words[1], size - 8);
}

void ehc_unpack(const Module *module, TypeId type, const uint8_t *bytes, uint64_t *words)
{
    const uint32_t size = stored_size(module, type);
    if (is_aggregate_type(type)) {
        memcpy(words, bytes, size);
        return;
    }
    words[0] = read_little_endian(bytes, MIN(size, 8));
    if (size > 8)
        words[1] = read_little_endian(bytes + 8, size - 8);
    ehc_normalise(module, type, words);
}

/* The constant folder knows integers of more than 64 bits, so it is given the instruction. */
static void compute_wide(Machine *machine, const CallFrame *frame, const Value *value,
                         uint64_t *result)
{
    Function *calculator = &machine->calculator;
    const ArenaMark mark = ehc_arena_mark(&machine->module->arena);
    ValueId *operands = NEW_UNSET(&machine->module->arena, ValueId, value->operand_count);
    calculator->values.count = FIRST_ARGUMENT;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const TypeId type = type_of(frame->code->function, value->operands[i]);
        const uint64_t *words = words_of(frame, value->operands[i]);
        operands[i] = ehc_wide_integer(calculator, type, words);
    }
    const ValueId copy = (ValueId)calculator->values.count++;
    *value_at(calculator, copy) = *value;
    value_at(calculator, copy)->operands = operands;
    const Value *folded = value_at(calculator, ehc_fold(calculator, copy));
    for (uint32_t i = 0; i < word_count(machine->module, value->type); i++)
        result[i] = ehc_integer_word(folded, i);
    ehc_arena_release(&machine->module->arena, mark);
}

/* The divisor is not zero. */
static uint64_t compute_integer(Opcode opcode, uint32_t width, uint64_t left, uint64_t right)
{
    const int64_t signed_left = sign_extend(left, width), signed_right = sign_extend(right, width);
    const uint64_t shift = right & (width > 32 ? 63 : 31);
    switch (opcode) {
    case OP_SUB:
        return left - right;
    case OP_MUL:
        return left * right;
    case OP_UDIV:
        return left / right;
    case OP_UREM:
        return left % right;
    case OP_SDIV:
        return signed_right == -1 ? 0 - left : (uint64_t)(signed_left / signed_right);
    case OP_SREM:
        return signed_right == -1 ? 0 : (uint64_t)(signed_left % signed_right);
    case OP_AND:
        return left & right;
    case OP_OR:
        return left | right;
    case OP_XOR:
        return left ^ right;
    case OP_SHL:
        return left << shift;
    case OP_LSHR:
        return left >> shift;
    case OP_ASHR:
        return signed_left < 0 ? ~(~(uint64_t)signed_left >> shift) : left >> shift;
    default: /* add and ptradd */
        return left + right;
    }
}

static bool compare_integers(IntegerPredicate predicate, uint32_t width, uint64_t left,
                             uint64_t right)
{
    enum { EQUAL = 1, GREATER = 2, LESS = 4 };
    static const uint8_t outcomes[ICMP_COUNT] = {[ICMP_EQ] = EQUAL,    [ICMP_NE] = LESS | GREATER,
                                                 [ICMP_ULT] = LESS,    [ICMP_UGE] = GREATER | EQUAL,
                                                 [ICMP_UGT] = GREATER, [ICMP_ULE] = LESS | EQUAL,
                                                 [ICMP_SLT] = LESS,    [ICMP_SGE] = GREATER | EQUAL,
                                                 [ICMP_SGT] = GREATER, [ICMP_SLE] = LESS | EQUAL};
    const bool is_less = is_signed_predicate(predicate)
                             ? sign_extend(left, width) < sign_extend(right, width)
                             : left < right;
    const unsigned order = is_less ? LESS : GREATER;
    return (outcomes[predicate] & (left == right ? EQUAL : order)) != 0;
}

/* A double has enough digits that rounding the result again gives the right float. */
static double compute_real(Opcode opcode, double left, double right)
{
    switch (opcode) {
    case OP_FADD:
        return left + right;
    case OP_FSUB:
        return left - right;
    case OP_FMUL:
        return left * right;
    default:
        return left / right;
    }
}

static bool compare_reals(unsigned predicate, double left, double right)
{
    const unsigned outcome = (left == right ? FCMP_OEQ : 0U) | (left > right ? FCMP_OGT : 0U) |
                             (left < right ? FCMP_OLT : 0U);
    return (predicate & (outcome ? outcome : FCMP_UNO)) != 0;
}

static void negate(uint64_t words[2])
{
    words[0] = 0 - words[0];
    words[1] = ~words[1] + (words[0] == 0);
}

static void real_to_integer(double real, TypeId type, uint64_t *result)
{
    const double magnitude = real < 0 ? -real : real;
    uint64_t words[2] = {0, 0};
    if (magnitude < TWO_TO_THE_64 * TWO_TO_THE_64) {
        words[1] = (uint64_t)(magnitude / TWO_TO_THE_64);
        words[0] = (uint64_t)(magnitude - (double)words[1] * TWO_TO_THE_64);
    }
    if (real < 0)
        negate(words);
    memcpy(result, words, is_wide(type) ? 16 : 8);
}

static uint64_t integer_to_real(const Value *cast, TypeId source, const uint64_t *operand)
{
    uint64_t words[2] = {operand[0], is_wide(source) ? operand[1] : 0};
    const uint32_t last = is_wide(source) ? 1 : 0;
    const int64_t top = sign_extend(words[last], (uint32_t)source - 64 * last);
    double scale = 1;
    if (cast->opcode == OP_SITOFP && top < 0) {
        words[1] = UINT64_MAX;
        words[last] = (uint64_t)top;
        negate(words);
        scale = -1;
    }
    /* The lowest bit remembers whether any was dropped, so that there is only one rounding. */
    for (; words[1] != 0; words[1] >>= 1) {
        words[0] = words[1] << 63 | words[0] >> 1 | (words[0] & 1);
        scale *= 2;
    }
    const double rounded = cast->type == TYPE_FLOAT ? (double)(float)words[0] : (double)words[0];
    return bits_of_real(cast->type, rounded * scale);
}

static uint64_t compute_word(const Module *module, const Value *value, TypeId source, uint64_t left,
                             uint64_t right)
{
    const Opcode opcode = (Opcode)value->opcode;
    const uint32_t width = bit_width(module, source);
    if (opcode == OP_PTRADD || opcode_has(opcode, IS_INTEGER_BINARY))
        return compute_integer(opcode, width, left, right);
    if (opcode_has(opcode, IS_FLOAT_BINARY))
        return bits_of_real(source,
                            compute_real(opcode, real_of(source, left), real_of(source, right)));
    switch (opcode) {
    case OP_ICMP:
        return compare_integers((IntegerPredicate)value->variant, width, left, right);
    case OP_FCMP:
        return compare_reals(value->variant, real_of(source, left), real_of(source, right));
    case OP_FNEG:
        return left ^ UINT64_C(1) << (width - 1);
    case OP_SEXT:
        return (uint64_t)sign_extend(left, width);
    case OP_FPTRUNC:
    case OP_FPEXT:
        return bits_of_real(value->type, real_of(source, left));
    default: /* the other casts keep the bits, which the caller cuts to size */
        return left;
    }
}

void ehc_evaluate(Machine *machine, const CallFrame *frame, const Value *value, uint64_t *result)
{
    const Module *module = machine->module;
    const TypeId source = type_of(frame->code->function, value->operands[0]);
    const uint64_t *first = words_of(frame, value->operands[0]);
    const uint64_t *last = words_of(frame, value->operands[value->operand_count - 1]);
    switch (value->opcode) {
    case OP_SELECT:
    case OP_FREEZE: {
        const bool takes_second = value->opcode == OP_SELECT && *first;
        memmove(result, takes_second ? words_of(frame, value->operands[1]) : last,
                sizeof *result * word_count(module, value->type));
        return;
    }
    case OP_EXTRACTVALUE:
        ehc_unpack(module, value->type,
                   (const uint8_t *)first + ehc_member(module, source, value->field).offset,
                   result);
        return;
    case OP_INSERTVALUE: {
        const Field field = ehc_member(module, source, value->field);
        memmove(result, first, type_at(module, source)->size);
        ehc_pack(module, field.type, last, (uint8_t *)result + field.offset);
        return;
    }
    case OP_FPTOUI:
    case OP_FPTOSI:
        real_to_integer(real_of(source, *first), value->type, result);
        break;
    case OP_UITOFP:
    case OP_SITOFP:
        *result = integer_to_real(value, source, first);
        break;
    default:
        if (is_wide(source) || is_wide(value->type))
            compute_wide(machine, frame, value, result);
        else
            *result = compute_word(module, value, source, *first, *last);
    }
    ehc_normalise(module, value->type, result);
}
