/* The public interface: instructions that compute. */
#include "api/building.h"

_Static_assert(OP_FREM - OP_ADD == EHC_FREM && OP_BITCAST - OP_TRUNC == EHC_BITCAST &&
                   ICMP_SLE - ICMP_EQ == EHC_SLE,
               "the public lists follow those of opcodes.h");

static uint32_t within(const ehc_builder *builder, uint32_t choice, uint32_t last)
{
    return ehc_check_choice(module_of(builder), choice, last, "operation");
}

static ValueId unary(ehc_builder *builder, Opcode opcode, ehc_value value)
{
    const ValueId operand = ehc_check_value(builder, value);
    return ehc_emit_unary(ehc_place(builder), opcode, type_of(builder->at.function, operand),
                          operand);
}

static ValueId binary(ehc_builder *builder, Opcode opcode, ehc_value left, ehc_value right)
{
    return ehc_emit_binary(ehc_place(builder), opcode, ehc_check_value(builder, left),
                           ehc_check_value(builder, right));
}

ehc_value ehc_build_binary(ehc_builder *builder, ehc_binary operation, ehc_value left,
                           ehc_value right)
{
    RETURN_BUILT(builder, binary(builder, (Opcode)(OP_ADD + within(builder, operation, EHC_FREM)),
                                 left, right));
}

ehc_value ehc_build_fneg(ehc_builder *builder, ehc_value value)
{
    RETURN_BUILT(builder, unary(builder, OP_FNEG, value));
}

ehc_value ehc_build_freeze(ehc_builder *builder, ehc_value value)
{
    RETURN_BUILT(builder, unary(builder, OP_FREEZE, value));
}

ehc_value ehc_build_cast(ehc_builder *builder, ehc_cast cast, ehc_value value, ehc_type type)
{
    RETURN_BUILT(builder, ehc_emit_unary(ehc_place(builder),
                                         (Opcode)(OP_TRUNC + within(builder, cast, EHC_BITCAST)),
                                         ehc_check_type(module_of(builder), type),
                                         ehc_check_value(builder, value)));
}

ehc_value ehc_build_icmp(ehc_builder *builder, ehc_relation relation, ehc_value left,
                         ehc_value right)
{
    RETURN_BUILT(builder,
                 ehc_emit_icmp(ehc_place(builder),
                               (IntegerPredicate)within(builder, relation, EHC_SLE),
                               ehc_check_value(builder, left), ehc_check_value(builder, right)));
}

ehc_value ehc_build_fcmp(ehc_builder *builder, unsigned outcomes, ehc_value left, ehc_value right)
{
    RETURN_BUILT(builder,
                 ehc_emit_fcmp(ehc_place(builder),
                               (FloatPredicate)within(builder, outcomes, FCMP_TRUE),
                               ehc_check_value(builder, left), ehc_check_value(builder, right)));
}

ehc_value ehc_build_select(ehc_builder *builder, ehc_value condition, ehc_value if_true,
                           ehc_value if_false)
{
    RETURN_BUILT(builder, ehc_emit_select(ehc_place(builder), ehc_check_value(builder, condition),
                                          ehc_check_value(builder, if_true),
                                          ehc_check_value(builder, if_false)));
}

static ValueId with_member(const ehc_builder *builder, ehc_value aggregate, uint32_t member)
{
    const ValueId id = ehc_check_value(builder, aggregate);
    ehc_check_member(module_of(builder), type_of(builder->at.function, id), member);
    return id;
}

ehc_value ehc_build_extract(ehc_builder *builder, ehc_value aggregate, uint32_t member)
{
    RETURN_BUILT(builder, ehc_emit_extract(ehc_place(builder),
                                           with_member(builder, aggregate, member), member));
}

ehc_value ehc_build_insert(ehc_builder *builder, ehc_value aggregate, uint32_t member,
                           ehc_value value)
{
    RETURN_BUILT(builder,
                 ehc_emit_insert(ehc_place(builder), with_member(builder, aggregate, member),
                                 member, ehc_check_value(builder, value)));
}

ehc_value ehc_build_phi(ehc_builder *builder, ehc_type type)
{
    RETURN_BUILT(builder, ehc_emit(ehc_place(builder), OP_PHI,
                                   ehc_check_type(module_of(builder), type), NULL, 0, NULL, 0));
}

static void add_incoming(ehc_builder *builder, Incoming incoming)
{
    if (opcode_of(builder->at.function, incoming.phi) != OP_PHI)
        ehc_misuse(module_of(builder), "only a phi has incoming values");
    PUSH(&module_of(builder)->arena, &builder->incoming, incoming);
}

void ehc_phi_add(ehc_builder *builder, ehc_value phi, ehc_value value, ehc_block from)
{
    BUILD(builder, add_incoming(builder, (Incoming){ehc_check_value(builder, phi),
                                                    ehc_check_value(builder, value),
                                                    ehc_check_block(builder, from)}));
}

void ehc_complete_phis(const ehc_builder *builder)
{
    Function *function = builder->at.function;
    uint32_t *missing = NEW_ARRAY(scratch_of(function), uint32_t, function->values.count);
    FOR_EACH (const Incoming, incoming, &builder->incoming)
        missing[incoming->phi]++;
    FOR_EACH (const Incoming, incoming, &builder->incoming) {
        const Value *phi = value_at(function, incoming->phi);
        if (phi->operand_count == 0)
            ehc_resize(function, incoming->phi, missing[incoming->phi], missing[incoming->phi]);
        const uint32_t index = phi->operand_count - missing[incoming->phi]--;
        phi->operands[index] = incoming->value;
        targets_of(phi)[index] = incoming->from;
    }
}

static ValueId moved_pointer(ehc_builder *builder, ValueId pointer, ValueId bytes)
{
    const Builder *place = ehc_place(builder);
    pointer = ehc_emit_broadcast(place, type_of(place->function, bytes), pointer);
    bytes = ehc_emit_broadcast(place, type_of(place->function, pointer), bytes);
    return ehc_emit_binary(place, OP_PTRADD, pointer, bytes);
}

ehc_value ehc_build_offset(ehc_builder *builder, ehc_value pointer, ehc_value bytes)
{
    RETURN_BUILT(builder, moved_pointer(builder, ehc_check_value(builder, pointer),
                                        ehc_check_value(builder, bytes)));
}
