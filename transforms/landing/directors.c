/* The two directors, which steer the cloning engine as it copies an action into its handler.
 *
 *                      catch                              cleanup
 *   a selector test    true for its own type only         ends the handler
 *   begincatch         dropped                            ends the handler
 *   endcatch           ret blockaddress(continuation)     dropped
 *   resume                                                ends the handler
 *   invoke             kept, with its pad                 becomes a call */
#include "transforms/landing/outliner.h"

static const Direction copy = {CLONE_COPY, NO_VALUE};
static const Direction skip = {CLONE_SKIP, NO_VALUE};
static const Direction stop = {CLONE_STOP, NO_VALUE};

static const PadValues *pad_values_of(const Handler *handler)
{
    return &handler->outliner->map->classes.values;
}

static ValueId parent_frame(Handler *handler)
{
    if (handler->frame == NO_VALUE) {
        const Builder entry = builder_in_entry(handler->function);
        handler->frame = ehc_emit_given_frame(&entry);
        if (handler->function->module->target == TARGET_X86)
            handler->frame =
                ehc_emit_parent_frame(&entry, handler->outliner->parent->global, handler->frame);
    }
    return handler->frame;
}

/* After demotion, all that a handler can want from outside is a local, or a value from a pad. */
static ValueId import(Cloner *cloner, ValueId id)
{
    Handler *handler = cloner->user;
    Outliner *outliner = handler->outliner;
    const PadValueKind kind = pad_kind(pad_values_of(handler), id);
    if (kind == PAD_TEST && handler->step.catch)
        return ehc_integer(
            handler->function, TYPE_I1,
            ehc_test_outcome(pad_values_of(handler), id, handler->step.catch->selector));
    if (kind != PAD_UNRELATED)
        ehc_refuse_shape(
            outliner->map, cloner->current.block,
            "a handler is given neither the exception nor the selector, so they may serve only "
            "selector tests, begincatch and resume");
    const ValueId frame = parent_frame(handler);
    const Builder entry = builder_in_entry(handler->function);
    const ValueId local = ehc_emit_recover(&entry, outliner->parent->global, frame,
                                           ehc_escape_index(&outliner->escapes, id));
    value_at(handler->function, local)->name = value_at(cloner->from, id)->name;
    return local;
}

static Direction direct_any(Cloner *cloner, ValueId id)
{
    Handler *handler = cloner->user;
    const Intrinsic intrinsic = ehc_called_intrinsic(cloner->from, value_at(cloner->from, id));
    if (opcode_of(cloner->from, id) == OP_INDIRECTBR || intrinsic == INTRINSIC_VA_START)
        ehc_refuse_shape(
            handler->outliner->map, cloner->current.block,
            "a handler is a function of its own, so it cannot use indirectbr or llvm.va_start");
    if (intrinsic == INTRINSIC_EXCEPTION_CODE)
        ehc_refuse_shape(
            handler->outliner->map, cloner->current.block,
            "only an __except block can ask for the exception code; move the call there");
    if (intrinsic == INTRINSIC_LOCAL_ADDRESS)
        return (Direction){CLONE_REPLACE, parent_frame(handler)};
    const bool is_dropped =
        pad_kind(pad_values_of(handler), id) != PAD_UNRELATED ||
        intrinsic == INTRINSIC_BEGIN_CATCH || intrinsic == INTRINSIC_END_CATCH ||
        (is_hint_intrinsic(intrinsic) && type_of(cloner->from, id) == TYPE_VOID);
    return is_dropped ? skip : copy;
}

/* The continuation is a block of the parent, or the copy of it in the catch that holds the try. */
static Direction return_continuation(Cloner *cloner)
{
    const Handler *handler = cloner->user;
    const Handler *owner = handler->owner;
    const BlockId after = successors_of(cloner->from, cloner->current.block).items[0];
    const GlobalId label =
        owner ? ehc_block_label(owner->function,
                                ehc_cloned_block(owner->cloner, (BlockVersion){after, ONLY_COPY}))
              : ehc_block_label(handler->outliner->parent, after);
    ehc_emit_unary(&cloner->builder, OP_RET, TYPE_VOID, ehc_address(handler->function, label, 0));
    return stop;
}

static Direction carry_pad(Cloner *cloner, ValueId pad)
{
    const Handler *handler = cloner->user;
    BlockList continuations = {0};
    handler->function->personality = cloner->from->personality;
    handler->function->form = EH_ACTIONS;
    ehc_copy_instruction(cloner, pad);
    const ValueId actions = ehc_emit_actions(&cloner->builder, handler->outliner, handler,
                                             cloner->current.block, &continuations);
    FOR_EACH (BlockId, continuation, &continuations)
        *continuation = ehc_clone_edge(cloner, *continuation);
    ehc_emit(&cloner->builder, OP_INDIRECTBR, TYPE_VOID, &actions, 1, continuations.items,
             continuations.count);
    return stop;
}

static Direction direct_catch(Cloner *cloner, ValueId id)
{
    const Handler *handler = cloner->user;
    if (opcode_of(cloner->from, id) == OP_LANDINGPAD &&
        cloner->current.block != handler->step.catch->start)
        return carry_pad(cloner, id);
    /* An inner catch may lead anywhere, so each block is checked as it is copied. */
    if (id == block_at(cloner->from, cloner->current.block)->first)
        ehc_check_catch_block(handler->outliner->map, cloner->current.block);
    return calls_intrinsic(cloner->from, id, INTRINSIC_END_CATCH) ? return_continuation(cloner)
                                                                  : direct_any(cloner, id);
}

/* An intrinsic is invoked only to mark a scope, which means nothing in a cleanup. */
static Direction call_instead(Cloner *cloner, ValueId id)
{
    const Value *invoke = value_at(cloner->from, id);
    if (ehc_called_intrinsic(cloner->from, invoke) == NOT_INTRINSIC)
        return (Direction){CLONE_REPLACE, ehc_clone_as_call(cloner, id)};
    ehc_emit_jump(&cloner->builder, ehc_clone_edge(cloner, targets_of(invoke)[0]));
    return stop;
}

static Direction direct_cleanup(Cloner *cloner, ValueId id)
{
    const Handler *handler = cloner->user;
    if (cloner->current.block == handler->step.cleanup->next ||
        opcode_of(cloner->from, id) == OP_RESUME) {
        ehc_emit(&cloner->builder, OP_RET, TYPE_VOID, NULL, 0, NULL, 0);
        return stop;
    }
    return opcode_of(cloner->from, id) == OP_INVOKE ? call_instead(cloner, id)
                                                    : direct_any(cloner, id);
}

const Director ehc_catch_director = {.direct = direct_catch, .import = import, .folds = true};
const Director ehc_cleanup_director = {.direct = direct_cleanup, .import = import, .folds = true};
