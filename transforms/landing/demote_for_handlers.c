/* demote-for-handlers: pass through the frame each value that may end up in another function than
 * its definition: from normal code to a handler, back, or from one handler to another.
 *
 * A value is stored once, where it is defined, and loaded once in each segment that uses it.
 *
 *   before                                 after
 *   a:     invoke @f() unwind pad          a:     store 1, %x.slot
 *                                                 invoke @f() unwind pad
 *   pad:   %x = phi [1, a], ...            pad:   %x = load %x.slot
 *          %y = call @drop(%x)                    %y = call @drop(%x)
 *                                                 store %y, %y.slot
 *   catch: call @use(%y, %y)               catch: %y.1 = load %y.slot
 *                                                 call @use(%y.1, %y.1) */
#include "transforms/landing/landing.h"
#include "transforms/ssa.h"

typedef struct {
    Function *function;
    Classes classes;
    const BlockId *anchors;
    Demotion demotion; /* whose regions are the segments */
} Demoter;

/* Stores each input of a phi at the end of the block that it comes from. If that block lies among
 * selector tests, the store goes ahead of the tests instead. Left among them it would be a cleanup,
 * and could overwrite what a pad inside one of their catches has stored. */
static void store_inputs(const Demoter *demoter, ValueId id, ValueId slot)
{
    Function *function = demoter->function;
    const Value phi = *value_at(function, id);
    for (uint32_t i = 0; i < phi.operand_count; i++) {
        const BlockId from = targets_of(&phi)[i];
        const bool can_go_ahead =
            pad_kind(&demoter->classes.values, phi.operands[i]) == PAD_UNRELATED;
        const Builder builder = ehc_builder_before(
            function, ehc_anchor_point(function, can_go_ahead ? demoter->anchors[from] : from));
        if (opcode_of(function, phi.operands[i]) != OP_UNDEF)
            ehc_emit_store(&builder, phi.operands[i], slot);
    }
}

/* Whether a phi's slot may be written again while its value is still wanted. */
static bool is_in_loop(const Demoter *demoter, const Value *phi)
{
    for (uint32_t i = 0; i < phi->operand_count; i++)
        if (dominates(demoter->classes.dominators, phi->block, targets_of(phi)[i]))
            return true;
    return false;
}

/* Removes a phi. Its uses still name it, and demote_operands turns each into a load from its slot.
 * In a loop the slot may be overwritten first, so there the phi becomes a load at once; that load
 * is demoted like any other value if another segment uses it. */
static void demote_phi(Demoter *demoter, ValueId id)
{
    Function *function = demoter->function;
    const BlockId block = value_at(function, id)->block;
    const bool is_loaded_at_once = is_in_loop(demoter, value_at(function, id));
    const ValueId slot = ehc_add_slot_for(function, id);
    store_inputs(demoter, id, slot);
    ehc_remove(function, id);
    if (!is_loaded_at_once) {
        *ehc_map_slot(&demoter->demotion.slots, id) = (uint32_t)slot;
        return;
    }
    ehc_resize(function, id, 1, 0);
    Value *load = value_at(function, id);
    load->opcode = OP_LOAD;
    load->operands[0] = slot;
    load->alignment_log2 = value_at(function, slot)->alignment_log2;
    ehc_insert(function, id, block, ehc_builder_at_top(function, block).before);
}

static bool demote_phis(Demoter *demoter)
{
    const Classes *classes = &demoter->classes;
    ValueList phis = {0};
    FOR_EACH (const BlockId, block, &classes->cfg->order)
        FOR_EACH_PHI (id, demoter->function, *block)
            if (classes->segment[*block] == *block &&
                pad_kind(&classes->values, id) == PAD_UNRELATED)
                PUSH(scratch_of(demoter->function), &phis, id);
    FOR_EACH (const ValueId, id, &phis)
        demote_phi(demoter, *id);
    return phis.count > 0;
}

/* A segment loads a value once, at its top. Normal code has no top, so each block loads its own. */
static void demote_operands(Demoter *demoter, ValueId id)
{
    Function *function = demoter->function;
    for (uint32_t i = 0; i < value_at(function, id)->operand_count; i++) {
        const SsaUse use = use_of_operand(value_at(function, id), i);
        if (!ehc_crosses_regions(&demoter->demotion, *use.answer, use.block) ||
            pad_kind(&demoter->classes.values, *use.answer) != PAD_UNRELATED)
            continue;
        const BlockId segment = demoter->classes.segment[use.block];
        const Builder top =
            ehc_builder_at_top(function, segment == ENTRY_BLOCK ? use.block : segment);
        *use.answer = ehc_reload(&demoter->demotion, &top, *use.answer);
    }
}

/* Replaces by undef the operands that are removed phis. This is for pad values and begincatch,
 * which no handler keeps, so their operands need not be loaded. */
static void forget_demoted_phis(Function *function, ValueId id)
{
    for (uint32_t i = 0; i < value_at(function, id)->operand_count; i++) {
        const Value *operand = value_at(function, value_at(function, id)->operands[i]);
        if (operand->opcode == OP_PHI && operand->block == NO_BLOCK) {
            const ValueId undefined = ehc_undef(function, operand->type);
            value_at(function, id)->operands[i] = undefined;
        }
    }
}

bool ehc_demote_for_handlers(Function *function, Analyses *analyses)
{
    Demoter demoter = {.function = function, .classes = *ehc_classes_of(analyses)};
    demoter.demotion = ehc_start_demotion(function, demoter.classes.segment);
    demoter.anchors = ehc_find_anchors(&demoter.classes);
    const bool had_phis = demote_phis(&demoter);
    const uint32_t count = function->values.count;
    for (ValueId id = NO_VALUE; id < count; id++) {
        const Value *value = value_at(function, id);
        if (value->block == NO_BLOCK)
            continue;
        if (pad_kind(&demoter.classes.values, id) == PAD_UNRELATED &&
            ehc_called_intrinsic(function, value) != INTRINSIC_BEGIN_CATCH) {
            demote_operands(&demoter, id);
        } else {
            forget_demoted_phis(function, id);
        }
    }
    ehc_finish_demotion(&demoter.demotion, analyses);
    return had_phis || demoter.demotion.copies.count > 0;
}
