/* simplify: fold constants, drop dead code, and straighten the graph.
 *
 *   before                             after
 *   a: %c = icmp eq i32 1, 1           a: call @f(i32 7)
 *      %dead = add %x, 1
 *      br %c, %b, %other
 *   b: %n = phi [7, %a]
 *      call @f(i32 %n)
 *
 * Pads stay where they are, so it suits every exception form. */
#include "transforms/optimise/optimise.h"

#include "analysis/lingering.h"
#include "ir/builder.h"
#include "transforms/optimise/fold.h"

enum { MOST_ROUNDS = 8 };

/* The one value that a phi can have. It must be defined above the phi: in a loop that has just lost
 * its way in, a value could otherwise come to stand for itself. */
static ValueId only_input(const Cfg *cfg, ValueId id)
{
    const Function *function = cfg->function;
    const Value *phi = value_at(function, id);
    ValueId only = NO_VALUE;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        if (phi->operands[i] == id)
            continue;
        if (only != NO_VALUE && !ehc_same_value(function, only, phi->operands[i]))
            return NO_VALUE;
        only = phi->operands[i];
    }
    const BlockId home = value_at(function, only)->block;
    return cfg->position[home] < cfg->position[phi->block] ? only : NO_VALUE;
}

/* `may_linger` is filled in when first needed, which is before any edge is cut. */
static bool fold_terminator(Function *function, const Cfg *cfg, const bool **may_linger,
                            BlockId block)
{
    const ValueId id = block_at(function, block)->last;
    const Value last = *value_at(function, id);
    const BlockId taken = ehc_fold_branch(function, &last);
    if (taken == NO_BLOCK)
        return false;
    if (!*may_linger)
        *may_linger = ehc_find_lingering_blocks(cfg);
    if ((*may_linger)[taken])
        return false;
    bool is_kept = false; /* one edge to `taken` */
    for (uint32_t i = 0; i < last.target_count; i++) {
        if (targets_of(&last)[i] != taken || is_kept)
            ehc_remove_incoming(function, targets_of(&last)[i], block);
        is_kept |= targets_of(&last)[i] == taken;
    }
    ehc_remove(function, id);
    ehc_emit_jump(&(Builder){function, block, NO_VALUE, last.location}, taken);
    return true;
}

static bool fold_values(Function *function, Analyses *analyses)
{
    const uint32_t count = function->values.count;
    ValueId *replacements = NEW_ARRAY(scratch_of(function), ValueId, count);
    bool changed = false;
    bool cut_edges = false;
    const bool *may_linger = NULL;
    const Cfg *cfg = ehc_cfg_of(analyses);
    FOR_EACH (const BlockId, block, &cfg->order) {
        FOR_EACH_INSTRUCTION (id, function, *block) {
            ValueId *operands = value_at(function, id)->operands;
            for (uint32_t i = 0; i < value_at(function, id)->operand_count; i++)
                while ((uint32_t)operands[i] < count && replacements[operands[i]] != NO_VALUE)
                    operands[i] = replacements[operands[i]];
            replacements[id] =
                opcode_of(function, id) == OP_PHI ? only_input(cfg, id) : ehc_fold(function, id);
            if (replacements[id] != NO_VALUE) {
                ehc_remove(function, id);
                changed = true;
            }
        }
        cut_edges |= fold_terminator(function, cfg, &may_linger, *block);
    }
    ehc_replace_uses(function, replacements, count);
    if (cut_edges)
        forget_analyses(analyses);
    return changed || cut_edges;
}

static bool must_stay(const Function *function, const Value *value)
{
    if (value->opcode == OP_LOAD)
        return is_volatile_or_atomic(value);
    if (value->opcode == OP_CALL)
        return ehc_intrinsics[ehc_called_intrinsic(function, value)].kind != INTRINSIC_IS_PURE;
    return opcode_has((Opcode)value->opcode, HAS_EFFECT | IS_TERMINATOR | IS_PAD);
}

static bool drop_dead_code(Function *function)
{
    Arena *scratch = scratch_of(function);
    bool *is_needed = NEW_ARRAY(scratch, bool, function->values.count);
    ValueList pending = {0};
    for (ValueId id = NO_VALUE; id < function->values.count; id++)
        if (value_at(function, id)->block != NO_BLOCK &&
            must_stay(function, value_at(function, id)))
            PUSH(scratch, &pending, id);
    while (pending.count > 0) {
        const ValueId id = POP(&pending);
        const Value *value = value_at(function, id);
        for (uint32_t i = 0; !is_needed[id] && i < value->operand_count; i++)
            PUSH(scratch, &pending, value->operands[i]);
        is_needed[id] = true;
    }
    bool changed = false;
    for (ValueId id = NO_VALUE; id < function->values.count; id++) {
        if (value_at(function, id)->block != NO_BLOCK && !is_needed[id]) {
            ehc_remove(function, id);
            changed = true;
        }
    }
    return changed;
}

static bool can_absorb_successor(const Function *function, const Cfg *cfg, BlockId block)
{
    const Value *last = terminator_of(function, block);
    if (last->opcode != OP_JUMP)
        return false;
    const BlockId next = targets_of(last)[0];
    return next != block && predecessors_of(cfg, next).count == 1 &&
           block_at(function, next)->label == NO_GLOBAL && !has_phis(function, next);
}

static bool merge_blocks(Function *function, Analyses *analyses)
{
    const Cfg *cfg = ehc_cfg_of(analyses);
    BlockId *absorbed_by = NEW_ARRAY(scratch_of(function), BlockId, function->blocks.count);
    bool changed = false;
    FOR_EACH (const BlockId, block, &cfg->order) {
        while (can_absorb_successor(function, cfg, *block)) {
            const BlockId next = successors_of(function, *block).items[0];
            ehc_remove(function, block_at(function, *block)->last);
            while (block_at(function, next)->first != NO_VALUE) {
                const ValueId id = block_at(function, next)->first;
                ehc_remove(function, id);
                ehc_insert(function, id, *block, NO_VALUE);
            }
            absorbed_by[next] = *block;
            changed = true;
        }
    }
    FOR_EACH (const Value, phi, &function->values)
        for (uint32_t i = 0; phi->opcode == OP_PHI && i < phi->target_count; i++)
            if (phi->block != NO_BLOCK && absorbed_by[targets_of(phi)[i]] != NO_BLOCK)
                targets_of(phi)[i] = absorbed_by[targets_of(phi)[i]];
    if (changed)
        forget_analyses(analyses);
    return changed;
}

static bool only_forwards(const Cfg *cfg, BlockId block)
{
    const Function *function = cfg->function;
    if (opcode_of(function, block_at(function, block)->first) != OP_JUMP || block == ENTRY_BLOCK ||
        block_at(function, block)->label != NO_GLOBAL)
        return false;
    const BlockSpan sources = predecessors_of(cfg, block);
    FOR_EACH (const BlockId, source, &sources) { /* an invoke or a catchret needs its own target */
        const Opcode opcode = (Opcode)terminator_of(function, *source)->opcode;
        if (opcode != OP_JUMP && opcode != OP_BRANCH && opcode != OP_SWITCH)
            return false;
    }
    return true;
}

static bool skip_empty_blocks(Function *function, Analyses *analyses)
{
    const Cfg *cfg = ehc_cfg_of(analyses);
    bool *is_empty = NEW_ARRAY(scratch_of(function), bool, function->blocks.count);
    bool found = false;
    FOR_EACH (const BlockId, block, &cfg->order) {
        is_empty[*block] = only_forwards(cfg, *block);
        found |= is_empty[*block];
    }
    return found && ehc_bypass_empty_blocks(function, analyses, is_empty);
}

/* Where faults are caught, any instruction may be the point of the code, and its block says which
 * scope it is in. Such a function is left as it is. */
bool ehc_simplify(Function *function, Analyses *analyses)
{
    bool changed = false;
    for (int round = 0; round < MOST_ROUNDS && !function->module->catches_faults; round++) {
        bool goes_on = fold_values(function, analyses);
        goes_on |= ehc_remove_unreachable(function, analyses);
        goes_on |= drop_dead_code(function);
        goes_on |= merge_blocks(function, analyses);
        goes_on |= skip_empty_blocks(function, analyses);
        if (!goes_on)
            break;
        changed = true;
    }
    return changed;
}
