/* The public interface: instructions that compute, and places in the frame. */
#include "driver/library/building.h"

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

static void add_incoming(const ehc_builder *builder, ValueId id, ValueId value, BlockId from)
{
    Function *function = builder->at.function;
    if (opcode_of(function, id) != OP_PHI)
        FAIL_BUILDING(builder, "only a phi has incoming values");
    const uint32_t count = value_at(function, id)->operand_count;
    ehc_resize(function, id, count + 1, count + 1);
    value_at(function, id)->operands[count] = value;
    targets_of(value_at(function, id))[count] = from;
}

void ehc_phi_add(ehc_builder *builder, ehc_value phi, ehc_value value, ehc_block from)
{
    BUILD(builder, add_incoming(builder, ehc_check_value(builder, phi),
                                ehc_check_value(builder, value), ehc_check_block(builder, from)));
}

static Builder after_locals(const ehc_builder *builder)
{
    Function *function = builder->at.function;
    const ValueId next = builder->last_local ? value_at(function, builder->last_local)->next
                                             : block_at(function, ENTRY_BLOCK)->first;
    return (Builder){function, ENTRY_BLOCK, next, builder->at.location};
}

static ValueId emit_alloca(const Builder *place, ehc_type type, ValueId count)
{
    const Module *module = place->function->module;
    const TypeId allocated = ehc_check_sized_type(module, type);
    const ValueId id = ehc_emit_unary(place, OP_ALLOCA, TYPE_POINTER, count);
    value_at(place->function, id)->allocated = allocated;
    value_at(place->function, id)->alignment_log2 =
        (uint8_t)lowest_bit(type_at(module, allocated)->alignment);
    return id;
}

static ValueId add_local(ehc_builder *builder, ehc_type type)
{
    const Builder top = after_locals(builder);
    builder->last_local = emit_alloca(&top, type, ehc_integer(top.function, TYPE_I32, 1));
    return builder->last_local;
}

ehc_value ehc_build_local(ehc_builder *builder, ehc_type type)
{
    RETURN_BUILT(builder, add_local(builder, type));
}

ehc_value ehc_build_alloca(ehc_builder *builder, ehc_type type, ehc_value count)
{
    RETURN_BUILT(builder, emit_alloca(ehc_place(builder), type, ehc_check_value(builder, count)));
}

static ValueId emit_inalloca(const Builder *place, ehc_type type)
{
    const ValueId id = emit_alloca(place, type, ehc_integer(place->function, TYPE_I32, 1));
    value_at(place->function, id)->flags = FLAG_INALLOCA;
    return id;
}

ehc_value ehc_build_inalloca(ehc_builder *builder, ehc_type type)
{
    RETURN_BUILT(builder, emit_inalloca(ehc_place(builder), type));
}

ValueId ehc_emit_open_call(const Builder *place, Signature signature, ValueId callee,
                           const ValueId *arguments, uint32_t count)
{
    Function *function = place->function;
    Parameter *parameters = NEW_ARRAY(scratch_of(function), Parameter, count);
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = i < signature.fixed_count
                            ? signature.parameters[i]
                            : (Parameter){.type = type_of(function, arguments[i])};
    signature.parameters = parameters;
    signature.count = count;
    return ehc_emit_call(place, ehc_intern_signature(function->module, &signature), callee,
                         NO_VALUE, arguments);
}

/* The function's one call of llvm.localescape is made again with the longer list. */
static uint32_t escape(ehc_builder *builder, ValueId local)
{
    Function *function = builder->at.function;
    const Value old = *value_at(function, builder->escape);
    ValueList locals = {0};
    for (uint32_t i = CALL_ARGUMENTS; i < old.operand_count; i++) {
        if (old.operands[i] == local)
            return i - CALL_ARGUMENTS;
        PUSH(scratch_of(function), &locals, old.operands[i]);
    }
    PUSH(scratch_of(function), &locals, local);
    if (builder->escape != NO_VALUE)
        ehc_remove(function, builder->escape);
    const Signature variadic = {.is_variadic = true};
    const GlobalId callee = ehc_declare_function(function->module, text_of("llvm.localescape"),
                                                 ehc_intern_signature(function->module, &variadic));
    const Builder top = after_locals(builder);
    builder->escape = ehc_emit_open_call(&top, variadic, ehc_address(function, callee, 0),
                                         locals.items, locals.count);
    return locals.count - 1;
}

uint32_t ehc_escape_local(ehc_builder *builder, ehc_value local)
{
    volatile uint32_t index = 0;
    BUILD(builder, index = escape(builder, ehc_check_value(builder, local)));
    return index;
}

ehc_value ehc_build_offset(ehc_builder *builder, ehc_value pointer, ehc_value bytes)
{
    RETURN_BUILT(builder, binary(builder, OP_PTRADD, pointer, bytes));
}
