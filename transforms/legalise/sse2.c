/* What the x86 selector does to whole vectors, with SSE2. split-vectors leaves that alone. */
#include "analysis/queries.h"
#include "analysis/vectors.h"
#include "transforms/legalise/legalise.h"

static bool names_a_lane(const Function *function, const Value *access)
{
    const Value *index = value_at(function, access->operands[access->operand_count - 1]);
    return index->opcode == OP_INTEGER &&
           zero_extend(index->bits, index->type) <
               lane_count(function->module, type_of(function, access->operands[0]));
}

/* A mask shares its bits only with an integer. */
static bool has_bitcast(const Module *module, TypeId from, TypeId to)
{
    if (is_vector_type(module, from) && is_vector_type(module, to))
        return !is_mask_type(module, from) && !is_mask_type(module, to);
    return bit_width(module, to) <= 8 * PACKED_SIZE;
}

static bool has_shift(const Function *function, const Value *shift, uint32_t width)
{
    uint64_t amount;
    return width > 1 && (shift->opcode != OP_ASHR || width < 64 ||
                         ehc_is_splat(function, shift->operands[1], &amount));
}

static bool has_intrinsic(const Function *function, const Value *call)
{
    const ValueId *arguments = call->operands + CALL_ARGUMENTS;
    const uint32_t width = lane_width(function, arguments[0]);
    const uint32_t result = bit_width(function->module, lane_type(function->module, call->type));
    const TypeId first = type_of(function, arguments[0]);
    uint64_t amount;
    switch (ehc_called_intrinsic(function, call)) {
    case INTRINSIC_SSE:
    case INTRINSIC_MASKED_STORE:
        return true;
    case INTRINSIC_SIGN_MASK:
    case INTRINSIC_ROUND_LANE_32:
    case INTRINSIC_ROUND_LANE_64:
        return bit_width(function->module, first) == 8 * PACKED_SIZE &&
               result <= word_bits(function->module);
    case INTRINSIC_SQRT:
    case INTRINSIC_FABS:
    case INTRINSIC_ABS:
    case INTRINSIC_BSWAP:
    case INTRINSIC_BITREVERSE:
    case INTRINSIC_CTPOP:
    case INTRINSIC_CTLZ:
    case INTRINSIC_CTTZ:
        return width > 1 && first == call->type;
    case INTRINSIC_REDUCE_ADD:
    case INTRINSIC_REDUCE_MUL:
    case INTRINSIC_REDUCE_AND:
    case INTRINSIC_REDUCE_OR:
    case INTRINSIC_REDUCE_XOR:
    case INTRINSIC_REDUCE_SMIN:
    case INTRINSIC_REDUCE_SMAX:
    case INTRINSIC_REDUCE_UMIN:
    case INTRINSIC_REDUCE_UMAX:
        return width > 1 && is_vector_type(function->module, first);
    case INTRINSIC_SMIN:
    case INTRINSIC_SMAX:
    case INTRINSIC_UMIN:
    case INTRINSIC_UMAX:
        return width > 1 && first == call->type && type_of(function, arguments[1]) == first;
    case INTRINSIC_UADD_SAT:
    case INTRINSIC_SADD_SAT:
    case INTRINSIC_USUB_SAT:
    case INTRINSIC_SSUB_SAT:
        return (width == 8 || width == 16) && first == call->type &&
               type_of(function, arguments[1]) == first;
    case INTRINSIC_FSHL:
    case INTRINSIC_FSHR:
        return width > 1 && first == call->type && type_of(function, arguments[1]) == first &&
               ehc_is_splat(function, arguments[2], &amount);
    case INTRINSIC_FPTOSI_SAT:
    case INTRINSIC_FPTOUI_SAT:
        return is_vector_type(function->module, first) && width == 32 &&
               (result == 8 || result == 16);
    default:
        return false;
    }
}

bool ehc_is_expanded_whole(const Function *function, const Value *call)
{
    const Module *module = function->module;
    const TypeId type = type_of(function, call->operands[CALL_ARGUMENTS]);
    for (uint32_t i = CALL_ARGUMENTS; i < call->operand_count; i++)
        if (type_of(function, call->operands[i]) != type)
            return false;
    if (lane_count(module, call->type) != lane_count(module, type) || is_mask_type(module, type) ||
        is_mask_type(module, call->type))
        return false;
    switch (ehc_called_intrinsic(function, call)) {
    case INTRINSIC_FMULADD:
    case INTRINSIC_COPYSIGN:
        return true;
    case INTRINSIC_MINNUM:
    case INTRINSIC_MAXNUM:
    case INTRINSIC_MINIMUM:
    case INTRINSIC_MAXIMUM:
    case INTRINSIC_MINIMUMNUM:
    case INTRINSIC_MAXIMUMNUM:
    case INTRINSIC_UCMP:
    case INTRINSIC_SCMP:
    case INTRINSIC_UADD_SAT:
    case INTRINSIC_SADD_SAT:
    case INTRINSIC_USUB_SAT:
    case INTRINSIC_SSUB_SAT:
    case INTRINSIC_FSHL:
    case INTRINSIC_FSHR: /* most of these compare, and a mask has no more lanes than that */
        return lane_count(module, type) <= PACKED_SIZE && !has_intrinsic(function, call);
    default:
        return false;
    }
}

bool ehc_sse2_computes(const Function *function, const Value *value)
{
    const Module *module = function->module;
    const TypeId source = type_of(function, value->operands[0]);
    const uint32_t from = lane_width(function, value->operands[0]);
    const uint32_t to = bit_width(module, lane_type(module, value->type));
    uint64_t divisor;
    switch ((Opcode)value->opcode) {
    case OP_CALL:
        return value->operand_count > CALL_ARGUMENTS &&
               (has_intrinsic(function, value) || ehc_is_expanded_whole(function, value));
    case OP_EXTRACTELEMENT:
    case OP_INSERTELEMENT:
        return names_a_lane(function, value);
    case OP_BITCAST:
        return has_bitcast(module, source, value->type);
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_ICMP:
        return from > 1;
    case OP_UDIV:
    case OP_UREM:
    case OP_SDIV:
    case OP_SREM:
        return from > 1 && from < 64 &&
               lane_count(module, source) <= MOST_PACKED_PARTS * PACKED_SIZE / 2 &&
               ehc_is_splat(function, value->operands[1], &divisor) && divisor > 1 &&
               divisor < UINT64_C(1) << (from - 1);
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        return has_shift(function, value, from);
    case OP_PTRADD:
        return source == value->type &&
               is_vector_type(module, type_of(function, value->operands[1])) &&
               lane_width(function, value->operands[1]) == from;
    case OP_SITOFP:
    case OP_UITOFP:
        return from <= 32;
    case OP_FPTOSI:
    case OP_FPTOUI:
        return to > 1 && to <= 32;
    default:
        return value->opcode != OP_FREM && value->opcode != OP_INVOKE &&
               value->opcode != OP_ATOMICRMW && value->opcode != OP_CMPXCHG;
    }
}
