/* freeze-for-setjmp: keep the selector from computing a value again after setjmp.
 *
 * It likes to fold an instruction into its users, which then read that instruction's operands. On
 * every edge those are still the same. But longjmp comes back by no edge, and a loop may have given
 * %i another value by then. The selector does not look behind a freeze.
 *
 *   before                                 after
 *   %k = add i32 %i, 2                     %k = add i32 %i, 2
 *                                          %1 = freeze i32 %k
 *   call @setjmp(...)                      call @setjmp(...)
 *   %p = getelementptr @table, %k          %p = getelementptr @table, %1 */
#include "analysis/queries.h"
#include "ir/builder.h"
#include "transforms/legalise/legalise.h"

static bool may_change(const Function *function, ValueId id)
{
    const Value *value = value_at(function, id);
    return value->block != NO_BLOCK && !ehc_is_static_alloca(function, value);
}

/* A load is never folded across a call, nor from another block. */
static bool may_be_folded(const Function *function, const Value *value)
{
    const Opcode opcode = (Opcode)value->opcode;
    if (is_call(value))
        return ehc_intrinsics[ehc_called_intrinsic(function, value)].kind == INTRINSIC_IS_PURE;
    return opcode != OP_PHI && opcode != OP_FREEZE && opcode != OP_LOAD && opcode != OP_ALLOCA &&
           !opcode_has(opcode, HAS_EFFECT | IS_TERMINATOR | IS_PAD);
}

static bool is_at_risk(const Function *function, const Value *value)
{
    if (value->block == NO_BLOCK || !may_be_folded(function, value))
        return false;
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (may_change(function, value->operands[i]))
            return true;
    return false;
}

static ValueId frozen(Function *function, ValueId id, ValueId *freezes)
{
    if (freezes[id] == NO_VALUE) {
        const Builder after = ehc_builder_before(function, value_at(function, id)->next);
        freezes[id] = ehc_emit_unary(&after, OP_FREEZE, type_of(function, id), id);
    }
    return freezes[id];
}

bool ehc_freeze_for_setjmp(Function *function, Analyses *analyses)
{
    (void)analyses;
    const uint32_t count = function->values.count;
    bool *has_setjmp = NEW_ARRAY(scratch_of(function), bool, function->blocks.count);
    FOR_EACH (const Value, value, &function->values)
        has_setjmp[value->block] |= returns_twice(function, value);
    ValueId *freezes = NEW_ARRAY(scratch_of(function), ValueId, count);
    for (ValueId id = FIRST_ARGUMENT; id < count; id++) {
        const Value user = *value_at(function, id);
        for (uint32_t i = 0; user.block != NO_BLOCK && i < user.operand_count; i++) {
            const Value *used = value_at(function, user.operands[i]);
            const bool may_cross =
                used->block != user.block || user.opcode == OP_PHI || has_setjmp[user.block];
            const bool is_frozen_here = user.opcode == OP_FREEZE && used->next == id;
            if (may_cross && !is_frozen_here && is_at_risk(function, used))
                user.operands[i] = frozen(function, user.operands[i], freezes);
        }
    }
    return function->values.count > count;
}
