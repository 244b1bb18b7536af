/* Lowering the instructions that compute. */
#include "codegen/wasm/lower.h"

static uint32_t spare_bits(TypeId type)
{
    if (!is_integer_type(type) || is_wider_than(type, 64))
        return 0;
    return (fits_in_bits(type, 32) ? 32 : 64) - integer_width(type);
}

void ehc_wasm_narrow(Lowering *lowering, TypeId type)
{
    if (spare_bits(type) != 0)
        put_with(lowering, fits_in_bits(type, 32) ? WASM_I32 : WASM_I64, W_AND,
                 zero_extend(UINT64_MAX, integer_width(type)));
}

uint64_t ehc_wasm_constant_bits(Lowering *lowering, ValueId id)
{
    const Value *value = value_at(lowering->function, id);
    (void)local_type(lowering, id); /* refuses what no local could hold */
    if (value->opcode == OP_ADDRESS)
        return ehc_wasm_address(lowering->program, lowering->module, value->address);
    if (value->opcode == OP_UNDEF)
        return 0;
    return zero_extend(value->bits, bit_width(lowering->module, value->type));
}

void ehc_wasm_push(Lowering *lowering, ValueId id)
{
    const Value *value = value_at(lowering->function, id);
    const WasmType type = local_type(lowering, id);
    if (is_aggregate_type(value->type))
        ehc_wasm_push_aggregate(lowering, id);
    else if (is_constant(lowering->function, id))
        put_typed(lowering, type, W_CONST, ehc_wasm_constant_bits(lowering, id));
    else if (ehc_is_static_alloca(lowering->function, value))
        ehc_wasm_push_slot(lowering, lowering->places[id]);
    else
        put(lowering, W_LOCAL_GET, lowering->places[id]);
}

void ehc_wasm_push_signed(Lowering *lowering, ValueId id)
{
    const uint32_t spare = spare_bits(type_of(lowering->function, id));
    ehc_wasm_push(lowering, id);
    if (spare != 0) {
        put_with(lowering, local_type(lowering, id), W_SHL, spare);
        put_with(lowering, local_type(lowering, id), W_SHR_S, spare);
    }
}

static void push_extended(Lowering *lowering, ValueId id, bool is_signed)
{
    if (is_signed)
        ehc_wasm_push_signed(lowering, id);
    else
        ehc_wasm_push(lowering, id);
}

static void combine(Lowering *lowering, ValueId left, WasmOperation operation, ValueId right)
{
    const bool is_signed = operation == W_DIV_S || operation == W_REM_S || operation == W_LT_S ||
                           operation == W_GT_S || operation == W_LE_S || operation == W_GE_S;
    push_extended(lowering, left, is_signed || operation == W_SHR_S);
    push_extended(lowering, right, is_signed);
    put_typed(lowering, local_type(lowering, left), operation, 0);
}

/* W_UNREACHABLE, which is zero, for an opcode that is no such operation. */
static WasmOperation binary_operation(const Value *value)
{
    static const WasmOperation comparisons[ICMP_COUNT] = {
        [ICMP_EQ] = W_EQ,    [ICMP_NE] = W_NE,    [ICMP_ULT] = W_LT_U, [ICMP_UGE] = W_GE_U,
        [ICMP_UGT] = W_GT_U, [ICMP_ULE] = W_LE_U, [ICMP_SLT] = W_LT_S, [ICMP_SGE] = W_GE_S,
        [ICMP_SGT] = W_GT_S, [ICMP_SLE] = W_LE_S};
    static const WasmOperation operations[OPCODE_COUNT] = {
        [OP_ADD] = W_ADD,    [OP_SUB] = W_SUB,    [OP_MUL] = W_MUL,    [OP_UDIV] = W_DIV_U,
        [OP_SDIV] = W_DIV_S, [OP_UREM] = W_REM_U, [OP_SREM] = W_REM_S, [OP_AND] = W_AND,
        [OP_OR] = W_OR,      [OP_XOR] = W_XOR,    [OP_SHL] = W_SHL,    [OP_LSHR] = W_SHR_U,
        [OP_ASHR] = W_SHR_S, [OP_FADD] = W_ADD,   [OP_FSUB] = W_SUB,   [OP_FMUL] = W_MUL,
        [OP_FDIV] = W_DIV,   [OP_PTRADD] = W_ADD};
    return value->opcode == OP_ICMP ? comparisons[value->variant] : operations[value->opcode];
}

/* A predicate is a set of outcomes. One that holds "unordered" is the opposite of the rest. */
static void compare_floats(Lowering *lowering, const Value *value)
{
    static const WasmOperation outcomes[] = {W_EQ, W_GT, W_LT};
    const bool is_inverted = (value->variant & FCMP_UNO) != 0;
    put_i32(lowering, is_inverted);
    for (uint32_t i = 0; i < COUNT_OF(outcomes); i++) {
        if (((value->variant >> i & 1) != 0) == is_inverted)
            continue;
        combine(lowering, value->operands[0], outcomes[i], value->operands[1]);
        put_typed(lowering, WASM_I32, W_XOR, 0);
    }
}

static void resize(Lowering *lowering, WasmType from, WasmType to, bool is_signed)
{
    static const WasmOperation into[] = {[WASM_I32] = W_WRAP,
                                         [WASM_I64] = W_EXTEND_U,
                                         [WASM_F32] = W_DEMOTE,
                                         [WASM_F64] = W_PROMOTE};
    if (from != to)
        put_typed(lowering, to, is_signed && to == WASM_I64 ? W_EXTEND_S : into[to], 0);
}

void ehc_wasm_push_word(Lowering *lowering, ValueId id)
{
    ehc_wasm_push(lowering, id);
    resize(lowering, local_type(lowering, id), WASM_I32, false);
}

static void cast(Lowering *lowering, ValueId id)
{
    static const WasmOperation bits_of[] = {W_FROM_I32, W_FROM_I64, W_FROM_F32, W_FROM_F64};
    const Value *value = value_at(lowering->function, id);
    const Opcode opcode = (Opcode)value->opcode;
    const WasmType from = local_type(lowering, value->operands[0]);
    const WasmType to = local_type(lowering, id);
    const bool is_signed = opcode == OP_SEXT || opcode == OP_SITOFP || opcode == OP_FPTOSI;
    push_extended(lowering, value->operands[0], is_signed);
    if (opcode == OP_SITOFP || opcode == OP_UITOFP) {
        resize(lowering, from, WASM_I64, is_signed);
        put_typed(lowering, to, is_signed ? W_CONVERT_S : W_CONVERT_U, 0);
    } else if (opcode == OP_FPTOSI || opcode == OP_FPTOUI) {
        resize(lowering, from, WASM_F64, false);
        put_typed(lowering, to, is_signed ? W_TRUNCATE_S : W_TRUNCATE_U, 0);
    } else if (opcode == OP_BITCAST && from != to) {
        put_typed(lowering, to, bits_of[from], 0);
    } else {
        resize(lowering, from, to, is_signed);
    }
    ehc_wasm_narrow(lowering, value->type);
}

static void compute_other(Lowering *lowering, ValueId id)
{
    const Value *value = value_at(lowering->function, id);
    switch (value->opcode) {
    case OP_FCMP:
        compare_floats(lowering, value);
        break;
    case OP_FREEZE:
        ehc_wasm_push(lowering, value->operands[0]);
        break;
    case OP_FNEG:
        ehc_wasm_push(lowering, value->operands[0]);
        put_typed(lowering, local_type(lowering, id), W_NEG, 0);
        break;
    case OP_SELECT:
        ehc_wasm_push(lowering, value->operands[1]);
        ehc_wasm_push(lowering, value->operands[2]);
        ehc_wasm_push(lowering, value->operands[0]);
        put(lowering, W_SELECT, 0);
        break;
    case OP_FENCE: /* there is one thread */
        break;
    case OP_ALLOCA:
        ehc_wasm_allocate(lowering, id);
        break;
    case OP_LOAD:
        ehc_wasm_load(lowering, id, value->operands[0], 0);
        break;
    case OP_EXTRACTVALUE:
        ehc_wasm_load(lowering, id, value->operands[0], member_offset(lowering, value));
        break;
    case OP_STORE:
        ehc_wasm_store(lowering, value->operands[0], value->operands[1], 0);
        break;
    default:
        FAIL_AT(lowering->function, id, "%s cannot be compiled for wasm32",
                ehc_opcode_spellings[value->opcode]);
    }
}

void ehc_wasm_compute(Lowering *lowering, ValueId id)
{
    const Value *value = value_at(lowering->function, id);
    /* A constant has no place in the source at which to refuse its type. */
    for (uint32_t i = 0; i < value->operand_count; i++)
        ehc_wasm_type(lowering->module, type_of(lowering->function, value->operands[i]),
                      value->location);
    if (opcode_has((Opcode)value->opcode, IS_CAST)) {
        cast(lowering, id);
    } else if (binary_operation(value) != W_UNREACHABLE) {
        combine(lowering, value->operands[0], binary_operation(value), value->operands[1]);
        if (value->opcode != OP_ICMP)
            ehc_wasm_narrow(lowering, value->type);
    } else {
        compute_other(lowering, id);
    }
}
