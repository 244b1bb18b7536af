/* The walk that finds what a function holds. */
#include "analysis/contents.h"

#include "analysis/queries.h"

enum { DEPENDS = 1 << 7 }; /* on more than the opcode and the type */

/* clang-format off */
static const uint8_t by_opcode[OPCODE_COUNT] = {
    [OP_CALL] = DEPENDS, [OP_INVOKE] = DEPENDS, [OP_ALLOCA] = DEPENDS,
    [OP_FREM] = HOLDS_INTRINSIC, [OP_ATOMICRMW] = HOLDS_INTRINSIC, [OP_CMPXCHG] = HOLDS_INTRINSIC,
    [OP_FPTOUI] = HOLDS_HARD_ARITHMETIC, [OP_FPTOSI] = HOLDS_HARD_ARITHMETIC,
    [OP_UITOFP] = HOLDS_HARD_ARITHMETIC, [OP_SITOFP] = HOLDS_HARD_ARITHMETIC,
    [OP_CATCHSWITCH] = HOLDS_PAD, [OP_CATCHPAD] = HOLDS_PAD, [OP_CLEANUPPAD] = HOLDS_PAD,
    [OP_CATCHTEST] = HOLDS_PAD, [OP_CATCHENDPAD] = HOLDS_PAD, [OP_CLEANUPENDPAD] = HOLDS_PAD,
    [OP_TERMINATEPAD] = HOLDS_PAD, [OP_LANDINGPAD] = HOLDS_PAD};
/* clang-format on */

static unsigned contents_of_type(const Module *module, TypeId type)
{
    if (is_aggregate_type(type))
        return type_at(module, type)->holds_vector ? HOLDS_VECTOR : 0;
    return is_wider_than(type, word_bits(module)) ? HOLDS_HARD_ARITHMETIC : 0;
}

static unsigned look_closer(const Function *function, const Value *value)
{
    if (value->opcode == OP_ALLOCA)
        return value->block > ENTRY_BLOCK ? HOLDS_LATE_ALLOCA : 0;
    if (!is_call(value))
        return is_load_or_store(value) ? HOLDS_INTRINSIC : 0; /* its variant is an ordering */
    const Intrinsic intrinsic = ehc_called_intrinsic(function, value);
    if (intrinsic == NOT_INTRINSIC)
        return returns_twice(function, value) ? HOLDS_SETJMP : 0;
    return value->opcode == OP_CALL && is_always_native(intrinsic) ? 0 : HOLDS_INTRINSIC;
}

/* With other features than SSE2, any function may have to pass its values in another way. */
unsigned ehc_find_contents(const Function *function)
{
    const Module *module = function->module;
    unsigned contents = HOLDS_CODE;
    if (module->has_other_features ||
        type_at(module, signature_of(function)->result.type)->holds_vector)
        contents |= HOLDS_VECTOR;
    const TypeId word = word_type(module);
    FOR_EACH (const Value, value, &function->values) {
        contents |= by_opcode[value->opcode];
        if (value->type > word && value->type != TYPE_POINTER)
            contents |= contents_of_type(module, value->type);
        if ((by_opcode[value->opcode] & DEPENDS) || value->variant != 0)
            contents |= look_closer(function, value);
    }
    return contents;
}
