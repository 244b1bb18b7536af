/* outline-cleanups: move a C++ cleanup that holds a try into a function of its own.
 *
 * The tables give a cleanup no states, so nothing in it can be caught. A function that it calls has
 * tables of its own, and reaches the parent's locals through llvm.localrecover.
 *
 *   before                                     after
 *   %c = cleanuppad within none                %c = cleanuppad within none
 *   invoke @close(%file) unwind %try           call @f.cleanup(llvm.localaddress())
 *   %try = catchswitch within %c ...           cleanupret from %c
 *   cleanupret from %c
 *                                              @f.cleanup:
 *                                                invoke @close(localrecover 0) unwind %try
 *                                                %try = catchswitch within none ... */
#include "analysis/pad_exits.h"
#include "analysis/rejection.h"
#include "transforms/clone.h"
#include "transforms/funclets/funclets.h"
#include "transforms/funclets/parent_frame.h"
#include "transforms/optimise/optimise.h"

typedef struct {
    Function *parent;
    EscapedLocals escapes;
    BlockId *cleanup_of; /* by block: the outermost cleanup around it */
    BlockId *user_of;    /* by alloca: the one such cleanup that uses it, else ENTRY_BLOCK */
    bool *is_caught;     /* by alloca: whether it is a catch object */
    BlockId cleanup;     /* the one being moved */
    ValueId frame;       /* the parent's, as its new function sees it */
} Mover;

static bool is_try_in_cleanup(const Function *function, const Value *last)
{
    return last->opcode == OP_CATCHSWITCH &&
           opcode_of(function, last->operands[0]) == OP_CLEANUPPAD;
}

bool ehc_has_try_in_cleanup(const Function *function)
{
    if (ehc_personality(function) != PERSONALITY_CXX)
        return false;
    FOR_EACH_BLOCK (block, function)
        if (is_try_in_cleanup(function, terminator_of(function, block)))
            return true;
    return false;
}

/* `cleanup` is the outermost one around the user, if there is one. */
static void note_uses(const Mover *mover, const Value *user, BlockId cleanup)
{
    if (user->opcode == OP_CATCHPAD && user->operand_count > CATCH_OBJECT)
        mover->is_caught[user->operands[CATCH_OBJECT]] = true;
    if (is_hint_intrinsic(ehc_called_intrinsic(mover->parent, user)))
        return;
    for (uint32_t i = 0; i < user->operand_count; i++) {
        BlockId *known = &mover->user_of[user->operands[i]];
        const bool is_alone = cleanup != NO_BLOCK && (*known == NO_BLOCK || *known == cleanup);
        *known = is_alone ? cleanup : ENTRY_BLOCK;
    }
}

static void find_cleanups_and_users(Mover *mover, Analyses *analyses)
{
    const Function *function = mover->parent;
    const Colours *colours = ehc_colours_of(analyses);
    FOR_EACH (const BlockId, block, &ehc_cfg_of(analyses)->order) {
        const ValueId pad = ehc_pad_of(function, *block);
        BlockId around =
            mover->cleanup_of[pad ? ehc_parent_colour(function, pad) : colours->of_block[*block]];
        if (around == NO_BLOCK && opcode_of(function, pad) == OP_CLEANUPPAD)
            around = *block;
        mover->cleanup_of[*block] = around;
        FOR_EACH_INSTRUCTION (id, function, *block)
            note_uses(mover, value_at(function, id), around);
    }
}

/* The cleanup's own token becomes `none`. After demotion all else is a local of the parent. A catch
 * object must be in the frame of the function that has the try, so it moves. */
static ValueId import(Cloner *cloner, ValueId id)
{
    Mover *mover = cloner->user;
    if (type_of(cloner->from, id) == TYPE_TOKEN)
        return NO_VALUE;
    if (mover->is_caught[id] && mover->user_of[id] == mover->cleanup)
        return ehc_clone_slot(cloner, id);
    if (!ehc_is_static_alloca(cloner->from, value_at(cloner->from, id)))
        ehc_reject(cloner->from, id, "a catch object needs a fixed place in the frame");
    const Builder entry = builder_in_entry(cloner->builder.function);
    return ehc_emit_recover(&entry, mover->parent->global, mover->frame,
                            ehc_escape_index(&mover->escapes, id));
}

/* An object that the parent sees too is caught into a copy, and stored from there. */
static Direction copy_catchpad(Cloner *cloner, ValueId id)
{
    const Mover *mover = cloner->user;
    const Value pad = *value_at(cloner->from, id);
    const ValueId object = pad.operands[CATCH_OBJECT];
    if (is_constant(cloner->from, object) || mover->user_of[object] == mover->cleanup)
        return (Direction){CLONE_COPY, NO_VALUE};
    const Value *slot = value_at(cloner->from, object);
    const TypeId type = slot->allocated;
    if (is_aggregate_type(type) || value_at(cloner->from, slot->operands[0])->bits != 1)
        ehc_reject(
            cloner->from, id,
            "a struct that is caught inside a cleanup needs an alloca that only that cleanup uses");
    ValueId operands[CATCH_OBJECT + 1];
    for (uint32_t i = 0; i < CATCH_OBJECT; i++)
        operands[i] = ehc_cloned_value(cloner, pad.operands[i]);
    operands[CATCH_OBJECT] = ehc_clone_slot(cloner, object);
    const ValueId copy =
        ehc_emit(&cloner->builder, OP_CATCHPAD, TYPE_TOKEN, operands, COUNT_OF(operands), NULL, 0);
    const ValueId caught = ehc_emit_load(&cloner->builder, type, operands[CATCH_OBJECT]);
    ehc_emit_store(&cloner->builder, caught, ehc_cloned_value(cloner, object));
    return (Direction){CLONE_REPLACE, copy};
}

/* An edge that leaves the cleanup now unwinds to the new function's caller. */
static Direction copy_without_unwind_edge(Cloner *cloner, ValueId id)
{
    if (opcode_of(cloner->from, id) == OP_INVOKE)
        return (Direction){CLONE_REPLACE, ehc_clone_as_call(cloner, id)};
    const ValueId copy = ehc_copy_instruction(cloner, id);
    ehc_unwind_to_caller(cloner->builder.function, cloner->builder.block);
    const Value *last = value_at(cloner->builder.function, copy);
    for (uint32_t i = 0; i < last->target_count; i++)
        targets_of(last)[i] = ehc_clone_edge(cloner, targets_of(last)[i]);
    return (Direction){CLONE_REPLACE, copy};
}

static Direction direct(Cloner *cloner, ValueId id)
{
    const Mover *mover = cloner->user;
    const Value *value = value_at(cloner->from, id);
    const ValueId pad = ehc_pad_of(cloner->from, mover->cleanup);
    const Intrinsic intrinsic = ehc_called_intrinsic(cloner->from, value);
    if (id == pad || (is_hint_intrinsic(intrinsic) && value->type == TYPE_VOID))
        return (Direction){CLONE_SKIP, NO_VALUE};
    if (intrinsic == INTRINSIC_LOCAL_ADDRESS)
        return (Direction){CLONE_REPLACE, mover->frame};
    if (value->opcode == OP_INDIRECTBR || intrinsic == INTRINSIC_VA_START)
        ehc_reject(cloner->from, id,
                   "a cleanup that holds a try cannot also use indirectbr or llvm.va_start");
    if (value->opcode == OP_CATCHPAD && value->operand_count == CATCH_OBJECT + 1 &&
        opcode_of(cloner->from, value->operands[CATCH_OBJECT]) == OP_ALLOCA)
        return copy_catchpad(cloner, id);
    if (value->opcode == OP_CLEANUPRET && value->operands[0] == pad) {
        ehc_emit(&cloner->builder, OP_RET, TYPE_VOID, NULL, 0, NULL, 0);
        return (Direction){CLONE_STOP, NO_VALUE};
    }
    const BlockId exit =
        value->next == NO_VALUE ? ehc_unwind_target(cloner->from, value) : NO_BLOCK;
    if (exit == mover->cleanup)
        ehc_reject(cloner->from, id, "a cleanup cannot unwind to itself");
    if (exit != NO_BLOCK && mover->cleanup_of[exit] != mover->cleanup)
        return copy_without_unwind_edge(cloner, id);
    return (Direction){CLONE_COPY, NO_VALUE};
}

static GlobalId copy_to_helper(Mover *mover)
{
    static const Director director = {.direct = direct, .import = import};
    Function *helper =
        ehc_add_helper(mover->parent, "cleanup", TYPE_VOID, &mover->parent->module->arena);
    helper->personality = mover->parent->personality;
    Cloner cloner = ehc_start_cloning(helper, mover->parent, &director, mover);
    cloner.builder.block = ehc_add_block(helper, NO_NAME);
    mover->frame = ehc_emit_given_frame(&cloner.builder);
    ehc_emit_jump(&cloner.builder, ehc_clone_edge(&cloner, mover->cleanup));
    ehc_finish_cloning(&cloner);
    return helper->global;
}

static void move_cleanup(Mover *mover, BlockId exit)
{
    Function *parent = mover->parent;
    const GlobalId helper = copy_to_helper(mover);
    const ValueId pad = ehc_pad_of(parent, mover->cleanup);
    ehc_cut_at(parent, value_at(parent, pad)->next);
    ehc_remove(parent, block_at(parent, mover->cleanup)->last);

    const Builder end = {parent, mover->cleanup, NO_VALUE, value_at(parent, pad)->location};
    ValueId arguments[2] = {ehc_zero(parent, TYPE_POINTER)};
    arguments[1] = ehc_emit_local_address(&end);
    ehc_emit_call(&end, global_at(parent->module, helper)->function.signature,
                  ehc_address(parent, helper, 0), pad, arguments);
    ehc_emit(&end, OP_CLEANUPRET, TYPE_VOID, &pad, 1, &exit,
             exit != NO_BLOCK && exit != EXIT_TO_CALLER);
}

bool ehc_outline_cleanups(Function *function, Analyses *analyses)
{
    Arena *scratch = scratch_of(function);
    Mover mover = {.parent = function,
                   .escapes = ehc_read_escapes(function),
                   .cleanup_of = NEW_ARRAY(scratch, BlockId, function->blocks.count),
                   .user_of = NEW_ARRAY(scratch, BlockId, function->values.count),
                   .is_caught = NEW_ARRAY(scratch, bool, function->values.count)};
    find_cleanups_and_users(&mover, analyses);
    const BlockId *exits = ehc_find_pad_exits(function);
    bool *is_moved = NEW_ARRAY(scratch, bool, function->blocks.count);
    FOR_EACH_BLOCK (block, function) {
        mover.cleanup = mover.cleanup_of[block];
        if (is_try_in_cleanup(function, terminator_of(function, block)) &&
            !is_moved[mover.cleanup]) {
            is_moved[mover.cleanup] = true;
            move_cleanup(&mover, exits[mover.cleanup]);
        }
    }
    ehc_write_escapes(&mover.escapes);
    forget_analyses(analyses);
    ehc_remove_unreachable(function, analyses);
    return true;
}
