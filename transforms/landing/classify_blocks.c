/* classify-blocks: split blocks until each is wholly normal or wholly exceptional, and until every
 * place where an action may start or end is the edge of a block.
 *
 *   before                          after
 *   pad:  landingpad                pad:   landingpad
 *         call @drop()                     call @drop()
 *         br %test, %on, %on.not           br %ask
 *   on:   begincatch                ask:   br %test, %on, %on.not
 *         endcatch                  on:    begincatch
 *         call @next()                     endcatch
 *                                          br %after
 *                                   after: call @next()
 *
 * A block that both kinds of code reach is left shared, and outlining copies it. If it branches on
 * which way it was entered, it is copied here, so that the branch folds. */
#include "transforms/clone.h"
#include "transforms/landing/landing.h"
#include "transforms/optimise/optimise.h"

/* What unwinding may still share with normal code, and so may still need a copy of. */
typedef enum { SHARES_ANYTHING, SHARES_TRIES, SHARES_NOTHING } Sharing;

/* Makes the target of an edge a block that has no other way in, and no phi. */
static void own_edge(Function *function, const Cfg *cfg, BlockId from, uint32_t index,
                     const char *name)
{
    const BlockId target = successors_of(function, from).items[index];
    if (predecessors_of(cfg, target).count != 1 || has_phis(function, target))
        ehc_split_edge(function, from, index, name_in(function, name));
}

static void split_instructions(Function *function, Analyses *analyses, PadValues values)
{
    for (ValueId id = NO_VALUE; id < values.count; id++) {
        const Value value = *value_at(function, id);
        if (value.block == NO_BLOCK)
            continue;
        const Intrinsic intrinsic = ehc_called_intrinsic(function, &value);
        const bool goes_on = opcode_of(function, value.next) != OP_JUMP;
        if (intrinsic == INTRINSIC_BEGIN_CATCH) {
            if (value.previous != NO_VALUE)
                ehc_split_block(function, id, name_in(function, "catch.begin"));
        } else if (intrinsic == INTRINSIC_END_CATCH && goes_on) {
            ehc_split_block(function, value.next, name_in(function, "catch.end"));
        } else if (value.next == NO_VALUE && value.previous != NO_VALUE &&
                   ends_in_test(&values, value.block)) {
            ehc_split_block(function, id, name_in(function, "test"));
        }
    }
    forget_analyses(analyses);
}

/* Makes room for the stores that demotion will add: a block of its own ahead of each selector test
 * and on both its sides, after an endcatch, and after an invoke that has a result. */
static void split_edges(Function *function, Analyses *analyses, PadValues values)
{
    const Cfg *cfg = ehc_cfg_of(analyses);
    BlockList joined_tests = {0};
    FOR_EACH (const BlockId, block, &cfg->order) {
        const Value last = *terminator_of(function, *block);
        const BlockSpan predecessors = predecessors_of(cfg, *block);
        if (ends_catch(function, *block)) {
            own_edge(function, cfg, *block, 0, "catch.end");
        } else if (ends_in_test(&values, *block)) {
            own_edge(function, cfg, *block, 0, "test.true");
            own_edge(function, cfg, *block, 1, "test.false");
            if (predecessors.count != 1 ||
                terminator_of(function, predecessors.items[0])->opcode != OP_JUMP ||
                ends_catch(function, predecessors.items[0]))
                PUSH(scratch_of(function), &joined_tests, *block);
        } else if (last.opcode == OP_INVOKE && last.type != TYPE_VOID) {
            if (begins_catch(function, targets_of(&last)[0]))
                ehc_split_edge(function, *block, 0, name_in(function, "returned"));
            else
                own_edge(function, cfg, *block, 0, "returned");
        }
    }
    FOR_EACH (const BlockId, block, &joined_tests)
        ehc_split_block(function, block_at(function, *block)->last, name_in(function, "test"));
    forget_analyses(analyses);
}

/* The runtime jumps to an __except block, so it can have no phi. */
static void split_except_entries(Function *function, Analyses *analyses, const Classes *classes)
{
    FOR_EACH (const BlockId, block, &classes->cfg->order) {
        if (!has_class(classes, *block, BLOCK_IS_EXCEPTIONAL))
            continue;
        const BlockSpan successors = normal_successors(function, *block);
        for (uint32_t i = 0; i < successors.count; i++)
            if (!has_class(classes, successors.items[i], BLOCK_IS_EXCEPTIONAL))
                own_edge(function, classes->cfg, *block, i, "except");
    }
    forget_analyses(analyses);
}

/* Normal code, a matched SEH pad and unwinding may all reach one block. The first of these that
 * does keeps the original. Each other gets a copy, whose version is its class. */
static BlockClass owner_of(const Classes *classes, BlockId block)
{
    if (has_class(classes, block, BLOCK_IS_SETTLED))
        return BLOCK_IS_SETTLED;
    return has_class(classes, block, BLOCK_IS_MATCHED) ? BLOCK_IS_MATCHED : BLOCK_IS_UNWINDING;
}

static bool needs_copy(const Classes *classes, BlockId block, BlockClass way)
{
    return has_class(classes, block, way) && owner_of(classes, block) != way;
}

static bool shares_a_return(const Classes *classes)
{
    FOR_EACH (const BlockId, block, &classes->cfg->order)
        if (needs_copy(classes, *block, BLOCK_IS_UNWINDING) &&
            terminator_of(classes->function, *block)->opcode == OP_RET)
            return true;
    return false;
}

static Version route_to_copy(Cloner *cloner, BlockId target)
{
    const Classes *classes = cloner->user;
    const BlockVersion source = cloner->current;
    const BlockClass way =
        source.version == ORIGINAL ? owner_of(classes, source.block) : (BlockClass)source.version;
    return needs_copy(classes, target, way) ? way : ORIGINAL;
}

/* Whether an invoke in a cleanup shares its pad with normal code, so that the catch behind that pad
 * could go on outside the cleanup. */
static bool shares_its_try(const Classes *classes, BlockId block)
{
    if (owner_of(classes, block) != BLOCK_IS_UNWINDING || !ehc_tries_in_cleanup(classes, block))
        return false;
    const BlockId pad = successors_of(classes->function, block).items[1];
    const BlockSpan invokes = predecessors_of(classes->cfg, pad);
    FOR_EACH (const BlockId, invoke, &invokes)
        if ((classes->outlook[pad] & AHEAD_RETURN) &&
            !has_class(classes, *invoke, BLOCK_IS_UNWINDING))
            return true;
    return false;
}

static bool shares_a_try(const Classes *classes)
{
    FOR_EACH (const BlockId, block, &classes->cfg->order)
        if (shares_its_try(classes, *block))
            return true;
    return false;
}

/* The cleanup gets its own copy of such a try. Up to the end of its catches, the copy's version is
 * INNER_TRY plus the number of catches open around it. The rest of the cleanup is ONLY_COPY. */
enum { INNER_TRY = ONLY_COPY + 1 };

static Version route_past_try(Cloner *cloner, BlockId target)
{
    const Classes *classes = cloner->user;
    const Function *function = classes->function;
    const BlockVersion source = cloner->current;
    const uint32_t depth = classes->depths[target];
    if (ehc_pad_of(function, target) == NO_VALUE) {
        if (source.version < INNER_TRY)
            return begins_catch(function, target) ? ORIGINAL : source.version;
        const bool is_over =
            ends_catch(function, source.block) && INNER_TRY + depth <= source.version;
        return is_over ? ONLY_COPY : source.version;
    }
    if (source.version >= INNER_TRY && INNER_TRY + depth > source.version)
        return source.version;
    const bool is_inner = source.version == ORIGINAL ? shares_its_try(classes, source.block)
                                                     : ehc_tries_in_cleanup(classes, source.block);
    return is_inner ? INNER_TRY + depth : ORIGINAL;
}

/* Gives unwinding its own copy of the shared blocks. The flag that told the two ways apart
 * is then a constant in each. */
static void unshare(Function *function, Analyses *analyses, Classes *classes,
                    Version (*route)(Cloner *, BlockId))
{
    const Director director = {.route = route};
    Cloner cloner = ehc_start_cloning(function, function, &director, classes);
    FOR_EACH (const BlockId, block, &classes->cfg->order)
        if (!has_class(classes, *block, BLOCK_IS_SETTLED))
            ehc_redirect_edges(&cloner, *block);
    ehc_finish_cloning(&cloner);
    forget_analyses(analyses);
    ehc_remove_unreachable(function, analyses);
    ehc_repair_ssa(function, analyses, &cloner.twins);
    ehc_promote_allocas(function, analyses);
    ehc_fold_flags(function, analyses);
    ehc_simplify(function, analyses);
}

/* One round of splitting. Says whether it also copied or rewrote code, which may change the classes
 * of blocks, so that another round is needed. */
static bool take_turn(Function *function, Analyses *analyses, Sharing *sharing)
{
    const PadValues values = ehc_find_pad_values(ehc_cfg_of(analyses));
    split_instructions(function, analyses, values);
    split_edges(function, analyses, values);
    Classes classes = *ehc_classes_of(analyses);
    if (ehc_stay_in_function(function, analyses, &classes))
        return true;
    if (*sharing == SHARES_ANYTHING && shares_a_return(&classes)) {
        unshare(function, analyses, &classes, route_to_copy);
        *sharing = SHARES_TRIES;
        return true;
    }
    if (*sharing == SHARES_TRIES && shares_a_try(&classes)) {
        unshare(function, analyses, &classes, route_past_try);
        *sharing = SHARES_NOTHING;
        return true;
    }
    if (classes.is_seh) {
        split_except_entries(function, analyses, &classes);
        classes = *ehc_classes_of(analyses);
    }
    const Staleness selectors = ehc_find_stale_values(&classes, UNTIL_HANDLER_ENDS);
    const bool has_kept = ehc_keep_pad_values(function, &classes, &selectors);
    if (has_kept)
        *sharing = SHARES_ANYTHING;
    return has_kept;
}

bool ehc_split_for_outlining(Function *function, Analyses *analyses)
{
    const uint32_t block_count = function->blocks.count;
    Sharing sharing = SHARES_ANYTHING;
    bool changed = false;
    while (take_turn(function, analyses, &sharing))
        changed = true;
    return changed || function->blocks.count != block_count;
}
