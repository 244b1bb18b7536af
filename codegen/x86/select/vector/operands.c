/* Vectors as operands, single instructions on them, and their way to and from memory. */
#include "codegen/x86/select/vector/vector.h"

static Register new_xmm(Selector *selector)
{
    return ehc_new_virtual(selector->machine, PACKED_SIZE, CLASS_XMM);
}

static void copy_xmm(Selector *selector, Register to, Operand from)
{
    if (is_zeros(from))
        emit_bare(selector, X_ZERO)->result = to;
    else
        move(selector, PACKED_SIZE, to, from);
}

Register ehc_xmm(Selector *selector, Operand operand)
{
    if (operand.form == FORM_REGISTER)
        return operand.reg;
    const Register reg = new_xmm(selector);
    copy_xmm(selector, reg, operand);
    return reg;
}

static Operand constant_of(Selector *selector, uint64_t low, uint64_t high)
{
    const Referent constant = {REFERS_TO_CONSTANT, .size = PACKED_SIZE, .bits = low,
                               .high_bits = high};
    return (low | high) == 0 ? immediate(0)
                             : in_memory(ehc_refer_to(selector->machine, constant, 0));
}

/* Only for an operand that is in no register. */
static Referent constant_in(const Selector *selector, Operand operand)
{
    return is_zeros(operand) ? (Referent){0}
                             : selector->machine->referents.items[operand.memory.anchor];
}

Operand ehc_xmm_constant(Selector *selector, const uint8_t bytes[PACKED_SIZE])
{
    return constant_of(selector, read_little_endian(bytes, 8), read_little_endian(bytes + 8, 8));
}

Operand ehc_xmm_splat(Selector *selector, uint32_t lane, uint64_t bits)
{
    const uint64_t half =
        zero_extend(bits, 8 * lane) * (UINT64_MAX / zero_extend(UINT64_MAX, 8 * lane));
    return constant_of(selector, half, half);
}

Operand ehc_sse_with(Selector *selector, MachineOpcode opcode, Operand left, Operand right,
                     uint32_t byte)
{
    if (left.form != FORM_REGISTER && right.form == FORM_REGISTER &&
        (ehc_machine_traits[opcode] & COMMUTES))
        return ehc_sse_with(selector, opcode, right, left, byte);
    const Register result = new_xmm(selector);
    const Register first = ehc_xmm(selector, left);
    if (is_zeros(right))
        right = in_register(ehc_zero_vector(selector));
    else if (right.form == FORM_MEMORY)
        right = ehc_vector_constant_operand(selector, right.memory);
    operate(selector, opcode, PACKED_SIZE, result, first, right)->immediate = (int32_t)byte;
    return in_register(result);
}

Operand ehc_sse(Selector *selector, MachineOpcode opcode, Operand left, Operand right)
{
    if (opcode == X_POR && (is_zeros(left) || is_zeros(right)))
        return is_zeros(left) ? right : left;
    if (opcode == X_PANDN && left.form != FORM_REGISTER)
        return ehc_sse(selector, X_PAND, right,
                       ehc_sse(selector, X_PXOR, left, ehc_xmm_splat(selector, 1, UINT8_MAX)));
    if ((opcode != X_PXOR && opcode != X_PAND) || left.form == FORM_REGISTER ||
        right.form == FORM_REGISTER)
        return ehc_sse_with(selector, opcode, left, right, 0);
    const Referent one = constant_in(selector, left);
    const Referent other = constant_in(selector, right);
    return opcode == X_PXOR
               ? constant_of(selector, one.bits ^ other.bits, one.high_bits ^ other.high_bits)
               : constant_of(selector, one.bits & other.bits, one.high_bits & other.high_bits);
}

Vector ehc_sse_on_parts(Selector *selector, MachineOpcode opcode, Vector left, Vector right)
{
    FOR_EACH_PART (i, left)
        left.parts[i] = ehc_sse(selector, opcode, left.parts[i], right.parts[i]);
    return left;
}

Operand ehc_sse_unary(Selector *selector, MachineOpcode opcode, Operand source, uint32_t byte)
{
    if (opcode == X_PSHUFD && source.form != FORM_REGISTER) {
        const Referent constant = constant_in(selector, source);
        if (constant.bits == constant.high_bits && constant.bits >> 32 == (uint32_t)constant.bits)
            return source;
    }
    const Register result = new_xmm(selector);
    operate(selector, opcode, PACKED_SIZE, result, NO_REGISTER,
            in_register(ehc_xmm(selector, source)))
        ->immediate = (int32_t)byte;
    return in_register(result);
}

Operand ehc_sse_shift(Selector *selector, MachineOpcode opcode, Operand source, uint32_t amount)
{
    if (amount == 0 || is_zeros(source))
        return source;
    return in_register(ehc_compute(selector, opcode, PACKED_SIZE, ehc_xmm(selector, source),
                                   immediate(MIN(amount, UINT8_MAX))));
}

Operand ehc_to_xmm(Selector *selector, Register general, uint32_t size)
{
    const Register result = new_xmm(selector);
    operate(selector, X_TO_XMM, size, result, NO_REGISTER, in_register(general));
    return in_register(result);
}

Register ehc_to_general(Selector *selector, MachineOpcode opcode, Operand source, uint32_t byte)
{
    const Register result = temporary(selector, 4);
    operate(selector, opcode, 4, result, NO_REGISTER, in_register(ehc_xmm(selector, source)))
        ->immediate = (int32_t)byte;
    return result;
}

/* `true` is kept as -1, so it fills a mask's lane of any size. */
Vector ehc_constant_vector(Selector *selector, ValueId id, uint32_t lane)
{
    const Value *constant = value_of(selector, id);
    Vector vector = empty_vector(lane, lane_count(selector->module, constant->type));
    uint8_t bytes[MOST_PACKED_PARTS * PACKED_SIZE] = {0};
    for (uint32_t i = 0; i < constant->operand_count; i++) {
        const Value *each = value_of(selector, constant->operands[i]);
        if (each->opcode == OP_ADDRESS)
            return ehc_fill_lanes(selector, vector, false, constant->operands);
        write_little_endian(bytes + (size_t)i * lane, each->bits, lane);
    }
    FOR_EACH_PART (i, vector)
        vector.parts[i] = ehc_xmm_constant(selector, bytes + (size_t)i * PACKED_SIZE);
    return vector;
}

Vector ehc_vector_of(Selector *selector, ValueId id)
{
    Vector vector = shaped_as(selector, value_of(selector, id)->type);
    if (is_constant(selector->function, id))
        return ehc_constant_vector(selector, id, vector.lane);
    FOR_EACH_PART (i, vector)
        vector.parts[i] = in_register(ehc_in_register(selector, id, i));
    return vector;
}

void ehc_give_vector(Selector *selector, Register first, const Vector *vector)
{
    selector->machine->has_wide_vectors |= part_count(vector) > 1;
    FOR_EACH_PART (i, *vector)
        copy_xmm(selector, nth(first, i), vector->parts[i]);
}

void ehc_copy_vector_part(Selector *selector, Register to, ValueId constant, uint32_t part)
{
    copy_xmm(selector, to, ehc_vector_of(selector, constant).parts[part]);
}

/* In memory a mask has a bit for each lane. */
void ehc_load_vector(Selector *selector, Register first, TypeId type, Memory memory)
{
    const uint32_t size = stored_size(selector->module, type);
    Vector vector = shaped_as(selector, type);
    if (size >= 4) {
        FOR_EACH_PART (i, vector)
            move(selector, MIN(size, PACKED_SIZE), nth(first, i),
                 in_memory(displaced(memory, i * PACKED_SIZE)));
        return;
    }
    const Register bits = temporary(selector, 4);
    ehc_load_integer(selector, bits, size, memory);
    if (is_mask_type(selector->module, type))
        vector = ehc_bits_to_mask(selector, bits, vector.count);
    else
        vector.parts[0] = ehc_to_xmm(selector, bits, 4);
    ehc_give_vector(selector, first, &vector);
}

void ehc_store_vector(Selector *selector, Memory memory, ValueId id)
{
    const TypeId type = value_of(selector, id)->type;
    const uint32_t size = stored_size(selector->module, type);
    if (is_mask_type(selector->module, type)) {
        emit(selector, store_instruction(size, memory, ehc_mask_to_bits(selector, id)));
        return;
    }
    const Vector vector = ehc_vector_of(selector, id);
    FOR_EACH_PART (i, vector) {
        const Register part = size < 4 ? ehc_to_general(selector, X_FROM_XMM, vector.parts[i], 0)
                                       : ehc_xmm(selector, vector.parts[i]);
        emit(selector,
             store_instruction(MIN(size, PACKED_SIZE), displaced(memory, i * PACKED_SIZE), part));
    }
}
