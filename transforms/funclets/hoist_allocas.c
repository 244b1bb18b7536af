/* hoist-allocas: move to the entry block the allocas of constant size that lie behind a pad.
 *
 * In the IR an alloca lasts until its function returns. A funclet has a stack of its own, though,
 * which goes when the funclet ends.
 *
 *   before                          after
 *   catch: %a = alloca i32          entry: %a = alloca i32
 *          store 42, %a             catch: store 42, %a
 *          catchret to done                catchret to done
 *   done:  load %a                  done:  load %a
 *
 * One that can run again moves only if nothing can still hold the address that it gave before.
 * check-allocas refuses those that stay and are then used too late. */
#include "analysis/graph/loops.h"
#include "analysis/pointer_flow.h"
#include "analysis/rejection.h"
#include "ir/edit.h"
#include "transforms/funclets/funclets.h"

/* A larger one would deepen every call of the function, so it moves only if it may have to. */
enum { SMALL_ALLOCA = 4096 };

static ValueList find_late_allocas(const Function *function)
{
    ValueList allocas = {0};
    if (function->personality == NO_GLOBAL)
        return allocas;
    for (ValueId id = FIRST_ARGUMENT; id < function->values.count; id++) {
        const Value *value = value_at(function, id);
        if (value->opcode == OP_ALLOCA && value->block > ENTRY_BLOCK &&
            !(value->flags & FLAG_INALLOCA))
            PUSH(scratch_of(function), &allocas, id);
    }
    return allocas;
}

/* By block: whether one of a block's successors leads there with no exception on the way. */
static bool *reach_normally(const Function *function, BlockId start)
{
    bool *is_reached = NEW_ARRAY(scratch_of(function), bool, function->blocks.count);
    BlockList pending = {0};
    PUSH(scratch_of(function), &pending, start);
    while (pending.count > 0) {
        const BlockSpan successors = successors_of(function, POP(&pending));
        FOR_EACH (const BlockId, next, &successors) {
            if (is_reached[*next] || ehc_pad_of(function, *next) != NO_VALUE)
                continue;
            is_reached[*next] = true;
            PUSH(scratch_of(function), &pending, *next);
        }
    }
    return is_reached;
}

/* In the entry block an alloca has one address for all its runs. In a loop, that is right only if
 * no address from an earlier run can still be held. */
static bool should_move(const Function *function, const Loops *loops, ValueId id)
{
    const Value *alloca = value_at(function, id);
    const bool is_small = ehc_alloca_size(function, alloca) <= SMALL_ALLOCA;
    const bool runs_once = loops->header[alloca->block] == NO_BLOCK;
    if (is_small && runs_once)
        return true;
    const PointerFlow flow = ehc_follow_pointer(function, id);
    const bool is_kept = flow.is_copied || flow.leak != NO_VALUE;
    bool leaves_block = false, is_passed = false;
    FOR_EACH (const ValueId, user, &flow.users) {
        leaves_block |= value_at(function, *user)->block != alloca->block;
        is_passed |= is_call(value_at(function, *user));
    }
    if (runs_once)
        return is_kept || leaves_block;
    /* Within one run of the funclet, an unseen callee may collect the addresses. */
    return !is_kept && (is_small || leaves_block) &&
           !(is_passed && reach_normally(function, alloca->block)[alloca->block]);
}

bool ehc_hoist_allocas(Function *function, Analyses *analyses)
{
    const ValueList allocas = find_late_allocas(function);
    if (allocas.count == 0)
        return false;
    Arena *scratch = scratch_of(function);
    const Cfg *cfg = ehc_cfg_of(analyses);
    const Loops loops = ehc_find_loops(cfg);
    const bool *is_normal = reach_normally(function, ENTRY_BLOCK);
    bool changed = false;
    FOR_EACH (const ValueId, id, &allocas) {
        const Value *alloca = value_at(function, *id);
        const ArenaMark mark = ehc_arena_mark(scratch);
        if (!is_normal[alloca->block] && is_reachable(cfg, alloca->block) &&
            opcode_of(function, alloca->operands[0]) == OP_INTEGER &&
            should_move(function, &loops, *id)) {
            ehc_remove(function, *id);
            ehc_insert(function, *id, ENTRY_BLOCK, block_at(function, ENTRY_BLOCK)->first);
            changed = true;
        }
        ehc_arena_release(scratch, mark);
    }
    return changed;
}

static bool lies_within(const Function *function, BlockId colour, BlockId funclet)
{
    while (colour != funclet && colour != ENTRY_BLOCK)
        colour = ehc_parent_colour(function, ehc_pad_of(function, colour));
    return colour == funclet;
}

static void check_uses(const Function *function, const Colours *colours, ValueId alloca)
{
    const BlockId funclet = colours->of_block[value_at(function, alloca)->block];
    const PointerFlow flow = ehc_follow_pointer(function, alloca);
    bool outlives = flow.leak != NO_VALUE;
    FOR_EACH (const ValueId, user, &flow.users)
        outlives |=
            !lies_within(function, colours->of_block[value_at(function, *user)->block], funclet);
    if (outlives)
        ehc_reject(
            function, alloca,
            "this memory may be used after its catch or cleanup has ended, but Microsoft's "
            "runtime then takes that stack away; allocate it before the try, or on the heap");
}

/* An __except block runs on the function's own stack. */
bool ehc_check_allocas(Function *function, Analyses *analyses)
{
    const ValueList allocas = find_late_allocas(function);
    FOR_EACH (const ValueId, id, &allocas) {
        const Colours *colours = ehc_colours_of(analyses);
        const BlockId funclet = colours->of_block[value_at(function, *id)->block];
        const Opcode pad = opcode_of(function, ehc_pad_of(function, funclet));
        const ArenaMark mark = ehc_arena_mark(scratch_of(function));
        if (pad == OP_CLEANUPPAD || (pad == OP_CATCHPAD && !is_seh(ehc_personality(function))))
            check_uses(function, colours, *id);
        ehc_arena_release(scratch_of(function), mark);
    }
    return false;
}
