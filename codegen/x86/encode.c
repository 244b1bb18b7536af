/* The encoder. An instruction is laid out as
 *
 *   [lock] [segment] [66, F2 or F3] [REX] opcode [ModRM [SIB] [displacement]] [immediate]
 *
 * ModRM names two things: a register or a digit that extends the opcode, and a register or memory
 * (the "r/m"). REX exists on x64 alone, and adds 64-bit operands and a fourth bit to registers. */
#include "codegen/x86/encode.h"

typedef enum {
    AS_MARKER,
    AS_MOVE,
    AS_MOVABS,
    AS_ZERO,
    AS_LEA,
    AS_EXTEND,
    AS_CLASSIC,
    AS_TEST,
    AS_MULTIPLY,
    AS_UNARY,
    AS_SOURCE,
    AS_PLAIN,
    AS_SHIFT,
    AS_FUNNEL,
    AS_IN_CODE,
    AS_PUSH,
    AS_LOAD,
    AS_BIT_TEST,
    AS_SET,
    AS_CMOV,
    AS_ATOMIC,
    AS_SCALAR,
    AS_PACKED,
    AS_VECTOR,
    AS_VECTOR_SHIFT,
    AS_TRANSFER,
    AS_TRANSFER_CONTROL,
    AS_RETURN,
    ENCODING_COUNT
} Encoding;

#define AS_RECIPE(id, name, encoding, bytes, digit, traits) \
    [X_##id] = {bytes, AS_##encoding, digit},
static const struct {
    uint32_t bytes;
    uint8_t encoding, digit;
} recipes[] = {EHC_MACHINE_OPCODES(AS_RECIPE)};

enum { LOCK = 0xF0, REX = 0x40, REX_W = 8, REX_R = 4, REX_X = 2, REX_B = 1 };
enum { MOD_NO_DISPLACEMENT = 0x00, MOD_BYTE = 0x40, MOD_LONG = 0x80, MOD_REGISTER = 0xC0 };
enum { RM_SIB = 4, RM_ABSOLUTE = 5, NO_INDEX = 4 };

/* What comes before the ModRM byte. */
typedef struct {
    uint32_t opcode; /* up to three bytes, the first highest */
    uint8_t prefix;
    uint8_t rex;
} Head;

static void put(Encoder *encoder, uint32_t byte)
{
    *encoder->next++ = (uint8_t)byte;
}

static void put_number(Encoder *encoder, int32_t value, uint32_t size)
{
    write_little_endian(encoder->next, (uint32_t)value, 4);
    encoder->next += MIN(size, 4);
}

static void put_field(Encoder *encoder, int32_t value, bool is_relative)
{
    encoder->field = encoder->next;
    encoder->is_relative = is_relative;
    put_number(encoder, value, 4);
}

static inline void put_head(Encoder *encoder, Head head)
{
    if (head.prefix)
        put(encoder, head.prefix);
    if (head.rex)
        put(encoder, REX | head.rex);
    if (head.opcode > 0xFFFF)
        put(encoder, head.opcode >> 16);
    if (head.opcode > 0xFF)
        put(encoder, head.opcode >> 8);
    put(encoder, head.opcode);
}

static uint8_t rex_bit(Register reg, uint8_t bit)
{
    return reg != NO_REGISTER && register_number(reg) >= 8 ? bit : 0;
}

/* Without a REX, the byte registers 4 to 7 would be AH to BH. */
static uint8_t rex_for_byte(Register reg)
{
    return reg >= RSP && reg <= RDI ? REX : 0;
}

static Head sized(uint32_t opcode, uint32_t size)
{
    return (Head){opcode, size == 2 ? 0x66 : 0, size == 8 ? REX_W : 0};
}

/* For the opcodes whose form for bytes is one less. */
static Head any_size(uint32_t opcode, const Instruction *instruction)
{
    if (instruction->size != 1)
        return sized(opcode, instruction->size);
    return (Head){opcode - 1, 0,
                  rex_for_byte(instruction->left) | rex_for_byte(instruction->right)};
}

static void put_with_register(Encoder *encoder, Head head, uint32_t field, Register reg)
{
    head.rex |= (field >= 8 ? REX_R : 0) | rex_bit(reg, REX_B);
    put_head(encoder, head);
    put(encoder, MOD_REGISTER | (field & 7) << 3 | (register_number(reg) & 7));
}

static uint32_t scaled_index(const Memory *memory)
{
    const uint32_t index = memory->index ? register_number(memory->index) & 7 : NO_INDEX;
    return (uint32_t)memory->scale_log2 << 6 | index << 3;
}

/* With no base, x64 reads the short form as relative to RIP, and needs a SIB to say otherwise. */
static void put_without_base(Encoder *encoder, uint32_t field, const Memory *memory)
{
    const bool is_anchored =
        memory->anchor_kind == ANCHOR_SYMBOL || memory->anchor_kind == ANCHOR_LABEL;
    if (memory->index || (encoder->is_64_bit && !is_anchored)) {
        put(encoder, field | RM_SIB);
        put(encoder, scaled_index(memory) | RM_ABSOLUTE);
    } else {
        put(encoder, field | RM_ABSOLUTE);
    }
    if (is_anchored)
        put_field(encoder, memory->displacement, encoder->is_64_bit);
    else
        put_number(encoder, memory->displacement, 4);
}

static void put_with_base(Encoder *encoder, uint32_t field, const Memory *memory)
{
    const uint32_t base = register_number(memory->base) & 7;
    const bool is_anchored = memory->anchor_kind != ANCHOR_NONE;
    uint32_t mode = MOD_LONG;
    if (!is_anchored && fits_signed(memory->displacement, 8))
        mode = memory->displacement == 0 && base != RM_ABSOLUTE ? MOD_NO_DISPLACEMENT : MOD_BYTE;
    const bool has_sib = memory->index || base == RM_SIB;
    put(encoder, mode | field | (has_sib ? RM_SIB : base));
    if (has_sib)
        put(encoder, scaled_index(memory) | base);
    if (is_anchored)
        put_field(encoder, memory->displacement, false);
    else if (mode != MOD_NO_DISPLACEMENT)
        put_number(encoder, memory->displacement, mode == MOD_BYTE ? 1 : 4);
}

static void put_with_memory(Encoder *encoder, Head head, uint32_t field, const Memory *memory)
{
    if (memory->anchor_kind == ANCHOR_THREAD)
        put(encoder, encoder->is_64_bit ? 0x65 : 0x64);
    head.rex |=
        (field >= 8 ? REX_R : 0) | rex_bit(memory->index, REX_X) | rex_bit(memory->base, REX_B);
    put_head(encoder, head);
    if (memory->base)
        put_with_base(encoder, (field & 7) << 3, memory);
    else
        put_without_base(encoder, (field & 7) << 3, memory);
}

/* The r/m is the right-hand operand. */
static void put_source(Encoder *encoder, Head head, uint32_t field, const Instruction *instruction)
{
    if (instruction->form == FORM_MEMORY)
        put_with_memory(encoder, head, field, &instruction->memory);
    else
        put_with_register(encoder, head, field, instruction->right);
}

/* The r/m is the left-hand operand. */
static void put_target(Encoder *encoder, Head head, uint32_t field, const Instruction *instruction)
{
    if (instruction->form >= FORM_UPDATE_REGISTER)
        put_with_memory(encoder, head, field, &instruction->memory);
    else
        put_with_register(encoder, head, field, instruction->left);
}

static void put_in_opcode(Encoder *encoder, Head head, Register reg)
{
    head.opcode += register_number(reg) & 7;
    head.rex |= rex_bit(reg, REX_B);
    put_head(encoder, head);
}

/* The register that the processor's two-operand form writes, or compares. */
static uint32_t first_operand(const Instruction *instruction)
{
    return register_number(instruction->result ? instruction->result : instruction->left);
}

static uint8_t scalar_prefix(uint32_t size)
{
    return size == 4 ? 0xF3 : 0xF2;
}

static void encode_xmm_move(Encoder *encoder, const Instruction *move)
{
    const uint8_t prefix = move->size == 16 ? 0 : scalar_prefix(move->size);
    if (move->form == FORM_REGISTER)
        put_source(encoder, (Head){.opcode = 0x0F28}, register_number(move->result), move);
    else if (move->form == FORM_MEMORY)
        put_source(encoder, (Head){0x0F10, prefix, 0}, register_number(move->result), move);
    else
        put_target(encoder, (Head){0x0F11, prefix, 0}, register_number(move->right), move);
}

static void encode_move(Encoder *encoder, const Instruction *move)
{
    if (is_xmm(move->result) || is_xmm(move->right)) {
        encode_xmm_move(encoder, move);
    } else if (move->form == FORM_REGISTER || move->form == FORM_MEMORY) {
        put_source(encoder, sized(0x8B, move->size), register_number(move->result), move);
    } else if (move->form == FORM_UPDATE_REGISTER) {
        put_target(encoder, any_size(0x89, move), register_number(move->right), move);
    } else {
        if (move->form == FORM_UPDATE_IMMEDIATE)
            put_target(encoder, any_size(0xC7, move), 0, move);
        else if (move->size == 8)
            put_with_register(encoder, sized(0xC7, 8), 0, move->result);
        else
            put_in_opcode(encoder, (Head){.opcode = 0xB8}, move->result);
        put_number(encoder, move->immediate, move->size);
    }
}

static void encode_movabs(Encoder *encoder, const Instruction *instruction)
{
    put_in_opcode(encoder, sized(recipes[X_MOVABS].bytes, 8), instruction->result);
    put_number(encoder, instruction->immediate, 4);
    put_number(encoder, instruction->memory.displacement, 4);
}

static void encode_zero(Encoder *encoder, const Instruction *zero)
{
    put_with_register(encoder, (Head){.opcode = is_xmm(zero->result) ? 0x0F57 : 0x31},
                      register_number(zero->result), zero->result);
}

static void encode_load(Encoder *encoder, const Instruction *instruction)
{
    put_source(encoder, sized(recipes[instruction->opcode].bytes, instruction->size),
               register_number(instruction->result), instruction);
}

static void encode_lea(Encoder *encoder, const Instruction *lea)
{
    const Memory *memory = &lea->memory;
    if (encoder->is_64_bit || memory->base || memory->index || memory->anchor_kind == ANCHOR_NONE) {
        encode_load(encoder, lea);
    } else { /* on x86 a plain address is an immediate */
        put_in_opcode(encoder, (Head){.opcode = 0xB8}, lea->result);
        put_field(encoder, memory->displacement, false);
    }
}

/* Writing 32 bits clears the upper half, so zero extension never needs REX.W. */
static void encode_extend(Encoder *encoder, const Instruction *instruction)
{
    const bool is_signed = instruction->opcode == X_MOVSX;
    Head head = sized(recipes[instruction->opcode].bytes + (instruction->variant == 2),
                      is_signed ? instruction->size : 4);
    if (instruction->variant == 4)
        head.opcode = is_signed ? 0x63 : 0x8B;
    if (instruction->variant == 1)
        head.rex |= rex_for_byte(instruction->right);
    put_source(encoder, head, register_number(instruction->result), instruction);
}

static void encode_classic(Encoder *encoder, const Instruction *instruction)
{
    const uint32_t opcode = recipes[instruction->opcode].bytes;
    if (compares_with_zero(instruction)) {
        put_target(encoder, any_size(recipes[X_TEST].bytes, instruction),
                   first_operand(instruction), instruction);
    } else if (has_immediate(instruction)) {
        const bool is_short = instruction->size > 1 && fits_signed(instruction->immediate, 8);
        put_target(encoder, any_size(is_short ? 0x83 : 0x81, instruction),
                   recipes[instruction->opcode].digit, instruction);
        put_number(encoder, instruction->immediate, is_short ? 1 : instruction->size);
    } else if (instruction->form == FORM_MEMORY) {
        put_source(encoder, any_size(opcode + 2, instruction), first_operand(instruction),
                   instruction);
    } else {
        put_target(encoder, any_size(opcode, instruction), register_number(instruction->right),
                   instruction);
    }
}

static void encode_test(Encoder *encoder, const Instruction *test)
{
    if (has_immediate(test)) {
        put_target(encoder, any_size(0xF7, test), 0, test);
        put_number(encoder, test->immediate, test->size);
    } else if (test->form == FORM_MEMORY) {
        put_source(encoder, any_size(recipes[X_TEST].bytes, test), first_operand(test), test);
    } else {
        put_target(encoder, any_size(recipes[X_TEST].bytes, test), register_number(test->right),
                   test);
    }
}

static void encode_multiply(Encoder *encoder, const Instruction *multiply)
{
    if (multiply->form != FORM_IMMEDIATE) {
        encode_load(encoder, multiply);
        return;
    }
    const bool is_short = fits_signed(multiply->immediate, 8);
    put_target(encoder, sized(is_short ? 0x6B : 0x69, multiply->size),
               register_number(multiply->result), multiply);
    put_number(encoder, multiply->immediate, is_short ? 1 : 4);
}

static void encode_unary(Encoder *encoder, const Instruction *instruction)
{
    put_target(encoder, sized(recipes[instruction->opcode].bytes, instruction->size),
               recipes[instruction->opcode].digit, instruction);
}

static void encode_source(Encoder *encoder, const Instruction *instruction)
{
    put_source(encoder, sized(recipes[instruction->opcode].bytes, instruction->size),
               recipes[instruction->opcode].digit, instruction);
}

static void encode_plain(Encoder *encoder, const Instruction *instruction)
{
    put_head(encoder, sized(recipes[instruction->opcode].bytes, instruction->size));
}

static void encode_shift(Encoder *encoder, const Instruction *shift)
{
    const bool is_by_one = shift->immediate == 1;
    const uint32_t by_constant = is_by_one ? 0xD1 : 0xC1;
    put_target(encoder, sized(has_immediate(shift) ? by_constant : 0xD3, shift->size),
               recipes[shift->opcode].digit, shift);
    if (has_immediate(shift) && !is_by_one)
        put_number(encoder, shift->immediate, 1);
}

static void encode_funnel(Encoder *encoder, const Instruction *shift)
{
    put_target(encoder, sized(recipes[shift->opcode].bytes + (shift->immediate == 0), shift->size),
               register_number(shift->right), shift);
    if (shift->immediate != 0)
        put_number(encoder, shift->immediate, 1);
}

static void encode_bit_test(Encoder *encoder, const Instruction *test)
{
    put_target(encoder, sized(recipes[X_BT].bytes, test->size), register_number(test->right), test);
}

static void encode_in_code(Encoder *encoder, const Instruction *instruction)
{
    put_in_opcode(encoder, sized(recipes[instruction->opcode].bytes, instruction->size),
                  instruction->result ? instruction->result : instruction->right);
}

static void encode_push(Encoder *encoder, const Instruction *push)
{
    const bool is_address = push->memory.anchor_kind != ANCHOR_NONE;
    const bool is_short = !is_address && fits_signed(push->immediate, 8);
    if (push->form == FORM_REGISTER) {
        put_in_opcode(encoder, (Head){.opcode = recipes[X_PUSH].bytes}, push->right);
    } else if (push->form == FORM_MEMORY) {
        encode_source(encoder, push);
    } else {
        put(encoder, is_short ? 0x6A : 0x68);
        if (is_address)
            put_field(encoder, push->memory.displacement, false);
        else
            put_number(encoder, push->immediate, is_short ? 1 : 4);
    }
}

static void encode_set(Encoder *encoder, const Instruction *set)
{
    const uint8_t rex = rex_for_byte(set->result);
    put_with_register(encoder, (Head){recipes[X_SET].bytes + set->variant, 0, rex}, 0, set->result);
}

static void encode_cmov(Encoder *encoder, const Instruction *move)
{
    put_source(encoder, sized(recipes[X_CMOV].bytes + move->variant, move->size),
               register_number(move->result), move);
}

/* xchg is locked without being told. */
static void encode_atomic(Encoder *encoder, const Instruction *instruction)
{
    const Register reg = instruction->right ? instruction->right : instruction->result;
    if (instruction->opcode != X_XCHG)
        put(encoder, LOCK);
    put_with_memory(encoder, any_size(recipes[instruction->opcode].bytes, instruction),
                    reg ? register_number(reg) : recipes[instruction->opcode].digit,
                    &instruction->memory);
}

static void encode_scalar(Encoder *encoder, const Instruction *instruction)
{
    const Head head = {recipes[instruction->opcode].bytes, scalar_prefix(instruction->size),
                       instruction->variant == 8 ? REX_W : 0};
    put_source(encoder, head, register_number(instruction->result), instruction);
}

static void encode_packed(Encoder *encoder, const Instruction *instruction)
{
    const Head head = {recipes[instruction->opcode].bytes, instruction->size == 8 ? 0x66 : 0, 0};
    put_source(encoder, head, first_operand(instruction), instruction);
}

/* Its prefix is the first of three opcode bytes. */
static void encode_vector(Encoder *encoder, const Instruction *instruction)
{
    const uint32_t bytes = recipes[instruction->opcode].bytes;
    put_source(encoder, (Head){bytes & 0xFFFF, (uint8_t)(bytes >> 16), 0},
               first_operand(instruction), instruction);
    if (ends_in_byte(instruction))
        put_number(encoder, instruction->immediate, 1);
}

/* With an immediate, two bits of the opcode still give the size of a lane. */
static void encode_vector_shift(Encoder *encoder, const Instruction *shift)
{
    if (shift->form != FORM_IMMEDIATE) {
        encode_vector(encoder, shift);
        return;
    }
    put_target(encoder, (Head){0x0F70 | (recipes[shift->opcode].bytes & 3), 0x66, 0},
               recipes[shift->opcode].digit, shift);
    put_number(encoder, shift->immediate, 1);
}

static void encode_transfer(Encoder *encoder, const Instruction *move)
{
    const Head head = {recipes[move->opcode].bytes, 0x66, move->size == 8 ? REX_W : 0};
    const bool to_xmm = move->opcode == X_TO_XMM;
    put_with_register(encoder, head, register_number(to_xmm ? move->result : move->right),
                      to_xmm ? move->right : move->result);
}

/* The x64 unwinder takes an indirect jump with REX.W for the end of an epilogue. */
static void encode_transfer_control(Encoder *encoder, const Instruction *instruction)
{
    if (instruction->form == FORM_IMMEDIATE) {
        put(encoder, recipes[instruction->opcode].bytes);
        put_field(encoder, instruction->memory.displacement, true);
        return;
    }
    const bool leaves = instruction->opcode == X_TAIL_CALL && encoder->is_64_bit;
    put_source(encoder, sized(0xFF, leaves ? 8 : 4), recipes[instruction->opcode].digit,
               instruction);
}

static void encode_return(Encoder *encoder, const Instruction *ret)
{
    put(encoder, recipes[X_RET].bytes - (ret->immediate != 0));
    if (ret->immediate != 0)
        put_number(encoder, ret->immediate, 2);
}

/* clang-format off */
static void (*const encoders[ENCODING_COUNT])(Encoder *, const Instruction *) = {
    [AS_MOVE] = encode_move, [AS_MOVABS] = encode_movabs, [AS_ZERO] = encode_zero,
    [AS_LEA] = encode_lea, [AS_EXTEND] = encode_extend, [AS_CLASSIC] = encode_classic,
    [AS_TEST] = encode_test, [AS_MULTIPLY] = encode_multiply, [AS_UNARY] = encode_unary,
    [AS_SOURCE] = encode_source, [AS_PLAIN] = encode_plain, [AS_SHIFT] = encode_shift,
    [AS_FUNNEL] = encode_funnel, [AS_IN_CODE] = encode_in_code, [AS_LOAD] = encode_load,
    [AS_BIT_TEST] = encode_bit_test, [AS_SET] = encode_set, [AS_CMOV] = encode_cmov, [AS_ATOMIC] = encode_atomic,
    [AS_PUSH] = encode_push, [AS_SCALAR] = encode_scalar, [AS_VECTOR] = encode_vector, [AS_VECTOR_SHIFT] = encode_vector_shift,
    [AS_PACKED] = encode_packed, [AS_TRANSFER] = encode_transfer,
    [AS_TRANSFER_CONTROL] = encode_transfer_control, [AS_RETURN] = encode_return};
/* clang-format on */

void ehc_encode_step(Encoder *encoder, const Instruction *step)
{
    if (recipes[step->opcode].encoding != AS_MARKER)
        encoders[recipes[step->opcode].encoding](encoder, step);
}

void ehc_encode(Encoder *encoder, const Instruction *instruction)
{
    encoder->field = NULL;
    if (instruction->opcode != X_SET && !clears_first(instruction) && !is_untied(instruction)) {
        ehc_encode_step(encoder, instruction);
        return;
    }
    Instruction steps[2];
    const uint32_t count = ehc_expand_instruction(instruction, steps);
    for (uint32_t i = 0; i < count; i++)
        ehc_encode_step(encoder, &steps[i]);
}
