/* Finding the eras, and following staleness from value to value. */
#include "analysis/landing/stale_values.h"

#include "analysis/landing/actions.h"

/* When an inner catch ends, the catch around it goes on, with its own exception. */
static bool returns_to_outer_catch(const Classes *classes, BlockId from, BlockId to)
{
    return ends_catch(classes->function, from) && has_class(classes, to, BLOCK_IS_EXCEPTIONAL) &&
           !has_class(classes, to, BLOCK_IS_UNWINDING);
}

static BlockId era_for(const Classes *classes, const BlockId *eras, BlockId block)
{
    if (block == ENTRY_BLOCK || eras[block] == block ||
        ehc_pad_of(classes->function, block) != NO_VALUE)
        return block;
    BlockId era = NO_BLOCK;
    const BlockSpan predecessors = predecessors_of(classes->cfg, block);
    FOR_EACH (const BlockId, previous, &predecessors) {
        if (eras[*previous] == NO_BLOCK)
            continue;
        if ((era != NO_BLOCK && era != eras[*previous]) ||
            returns_to_outer_catch(classes, *previous, block))
            return block;
        era = eras[*previous];
    }
    return era;
}

static BlockId *find_eras(const Classes *classes)
{
    const Function *function = classes->function;
    BlockId *eras = NEW_ARRAY(scratch_of(function), BlockId, function->blocks.count);
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH (const BlockId, block, &classes->cfg->order) {
            const BlockId era = era_for(classes, eras, *block);
            changed |= eras[*block] != era;
            eras[*block] = era;
        }
    }
    return eras;
}

static bool comes_from_pad(const Classes *classes, ValueId id)
{
    const PadValueKind kind = pad_kind(&classes->values, id);
    return kind != PAD_UNRELATED && kind != PAD_TYPE_ID;
}

static bool is_stale_in(const Staleness *staleness, ValueId id, BlockId block)
{
    const BlockId origin = value_at(staleness->classes->function, id)->block;
    return staleness->is_mixed[id] || staleness->eras[origin] != staleness->eras[block];
}

static bool is_mixed_in(const Staleness *staleness, const Value *value, uint32_t index,
                        EdgeRule rule)
{
    const Classes *classes = staleness->classes;
    const ValueId operand = value->operands[index];
    const bool is_phi = value->opcode == OP_PHI;
    const BlockId block = is_phi ? targets_of(value)[index] : value->block;
    if (is_phi && ehc_pad_of(classes->function, value->block) != NO_VALUE)
        return true;
    if (is_phi && rule == JUDGE_EXCEPTIONAL_EDGES &&
        !has_class(classes, block, BLOCK_IS_EXCEPTIONAL))
        return false;
    if (comes_from_pad(classes, operand))
        return is_stale_in(staleness, operand, block);
    return (is_phi || value->opcode == OP_INSERTVALUE) &&
           opcode_of(classes->function, operand) != OP_UNDEF;
}

static ValueList list_pad_values(const Classes *classes)
{
    ValueList list = {0};
    FOR_EACH (const BlockId, block, &classes->cfg->order)
        FOR_EACH_INSTRUCTION (id, classes->function, *block)
            if (comes_from_pad(classes, id))
                PUSH(scratch_of(classes->function), &list, id);
    return list;
}

Staleness ehc_find_stale_values(const Classes *classes, EdgeRule rule)
{
    const Function *function = classes->function;
    const Staleness staleness = {classes, find_eras(classes),
                                 NEW_ARRAY(scratch_of(function), bool, classes->values.count)};
    const ValueList values = list_pad_values(classes);
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH (const ValueId, id, &values) {
            const Value *value = value_at(function, *id);
            for (uint32_t i = 0; i < value->operand_count && !staleness.is_mixed[*id]; i++)
                changed |= staleness.is_mixed[*id] = is_mixed_in(&staleness, value, i, rule);
        }
    }
    return staleness;
}

void ehc_require_fresh(const Staleness *staleness, ValueId id, BlockId block)
{
    if (is_stale_in(staleness, id, block))
        ehc_refuse_block(staleness->classes->function, block,
                         "only the selector and the code of the latest exception can be read");
}

void ehc_require_fresh_tests(const Classes *classes)
{
    const Function *function = classes->function;
    const Staleness staleness = ehc_find_stale_values(classes, JUDGE_EXCEPTIONAL_EDGES);
    FOR_EACH (const BlockId, block, &classes->cfg->order) {
        FOR_EACH_INSTRUCTION (id, function, *block) {
            const Value *user = value_at(function, id);
            for (uint32_t i = 0; i < user->operand_count && !comes_from_pad(classes, id); i++)
                if (pad_kind(&classes->values, user->operands[i]) == PAD_TEST)
                    ehc_require_fresh(&staleness, user->operands[i],
                                      user->opcode == OP_PHI ? targets_of(user)[i] : *block);
        }
    }
}
