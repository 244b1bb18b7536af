/* adopt-handlers: take each outlined handler back into its parent, as a funclet.
 *
 * action_tree.h merges the lists of actions into one tree, and makes a pad for each step of it.
 * This file copies the code of the handlers behind those pads.
 *
 *   @f.catch:                                   %p = catchpad within %try [@int, 0, %e]
 *     %e = llvm.localrecover(@f, %frame, 1)
 *     call @show(%e)                            call @show(%e) [ "funclet"(%p) ]
 *     ret blockaddress(@f, %after)              catchret from %p to %after */
#include "analysis/rejection.h"
#include "analysis/verify/verifier.h"
#include "transforms/funclets/cleanup_exits.h"
#include "transforms/landing/action_tree.h"
#include "transforms/landing/landing.h"
#include "transforms/optimise/optimise.h"

enum { MOST_COPIED_INSTRUCTIONS = 2000000, DEEPEST_SCOPE = 1024 };

static ValueId import_frame(Cloner *cloner, ValueId argument)
{
    (void)argument; /* the first means nothing, and the second is the frame */
    return ((const Scope *)cloner->user)->frame;
}

/* An outlined handler finds its parent's locals through llvm.localrecover and llvm.frameaddress.
 * Returns the parent's value that replaces such a call, or NO_VALUE for any other instruction. */
static ValueId frame_value(const Scope *scope, const Value *call)
{
    const Intrinsic intrinsic = ehc_called_intrinsic(scope->source, call);
    const ValueId *arguments = call->operands + (intrinsic ? CALL_ARGUMENTS : 0);
    if (intrinsic == INTRINSIC_FRAME_ADDRESS && value_at(scope->source, arguments[0])->bits == 1)
        return scope->frame;
    if (intrinsic == INTRINSIC_LOCAL_RECOVER &&
        ehc_global_of(scope->source, arguments[0]) == scope->tree->parent->global)
        return scope->tree->escapes.locals.items[value_at(scope->source, arguments[2])->bits];
    return NO_VALUE;
}

static void leave_funclet(Scope *scope, const Value *ret)
{
    const Builder *builder = &scope->cloner.builder;
    scope->returns = true;
    if (opcode_of(builder->function, scope->pad) == OP_CLEANUPPAD) {
        ehc_emit(builder, OP_CLEANUPRET, TYPE_VOID, &scope->pad, 1, &scope->exit,
                 scope->exit != NO_BLOCK);
        return;
    }
    const GlobalId label =
        ret->operand_count > 0 ? ehc_global_of(scope->source, ret->operands[0]) : NO_GLOBAL;
    const BlockId continuation = ehc_block_for_label(scope->owner, label, ret->location);
    ehc_emit(builder, OP_CATCHRET, TYPE_VOID, &scope->pad, 1, &continuation, 1);
}

static void check_instruction(const Scope *scope, ValueId id)
{
    const Function *source = scope->source;
    const Value *value = value_at(source, id);
    const Intrinsic intrinsic = ehc_called_intrinsic(source, value);
    if (value->opcode == OP_INDIRECTBR || intrinsic == INTRINSIC_LOCAL_ESCAPE ||
        (value->flags & FLAG_MUST_TAIL) ||
        (source->form != EH_ACTIONS && opcode_has((Opcode)value->opcode, IS_PAD)))
        ehc_reject(source, id, "a handler cannot hold this instruction");
    if (++scope->tree->copied > MOST_COPIED_INSTRUCTIONS)
        ehc_reject(source, id,
                   "the handlers of one function may have 2,000,000 instructions in all, counting "
                   "each use");
}

/* Steers the copying of a handler into its parent. A landing pad inside the handler is not copied,
 * as `connect` sends its invokes to a pad of the tree; but the blocks where its catches go on
 * are. */
static Direction direct(Cloner *cloner, ValueId id)
{
    Scope *scope = cloner->user;
    const Value *value = value_at(cloner->from, id);
    check_instruction(scope, id);
    if (value->opcode == OP_RET) {
        leave_funclet(scope, value);
    } else if (value->opcode == OP_LANDINGPAD) {
        const BlockSpan continuations = successors_of(cloner->from, value->block);
        FOR_EACH (const BlockId, continuation, &continuations)
            ehc_cloned_block(cloner, (BlockVersion){*continuation, ONLY_COPY});
        ehc_emit(&cloner->builder, OP_UNREACHABLE, TYPE_VOID, NULL, 0, NULL, 0);
    } else {
        const ValueId replacement = ehc_is_static_alloca(cloner->from, value)
                                        ? ehc_clone_slot(cloner, id)
                                        : frame_value(scope, value);
        return (Direction){replacement ? CLONE_REPLACE : CLONE_COPY, replacement};
    }
    return (Direction){CLONE_STOP, NO_VALUE};
}

/* Fits a block into the tree: its calls get the "funclet" bundle of the scope, and its invoke
 * unwinds to the pad that stands for the landing pad of `original`. */
static void connect(Scope *scope, BlockId original, BlockId block)
{
    Function *parent = scope->tree->parent;
    FOR_EACH_INSTRUCTION (id, parent, block)
        if (is_call(value_at(parent, id)))
            value_at(parent, id)->operands[CALL_FUNCLET] = scope->pad;
    const ValueId last = block_at(parent, block)->last;
    if (opcode_of(parent, last) != OP_INVOKE)
        return;
    const BlockId pad = ehc_pad_for(scope, unwind_target_of(scope->source, original));
    if (pad == NO_BLOCK)
        ehc_unwind_to_caller(parent, block);
    else
        targets_of(value_at(parent, last))[1] = pad;
}

static void adopt(Scope *scope)
{
    static const Director director = {.direct = direct, .import = import_frame};
    Function *parent = scope->tree->parent;
    uint32_t depth = 0;
    for (const Scope *outer = scope->owner; outer; outer = outer->owner)
        if (outer->source == scope->source || ++depth > DEEPEST_SCOPE)
            ehc_reject(parent, scope->pad,
                       "a handler cannot lie inside itself, or more than 1,024 deep");
    Cloner *cloner = &scope->cloner;
    *cloner = ehc_start_cloning(parent, scope->source, &director, scope);
    cloner->builder.block = value_at(parent, scope->pad)->block;
    cloner->builder.location = value_at(parent, scope->pad)->location;
    scope->frame = ehc_emit_local_address(&cloner->builder);
    ehc_emit_jump(&cloner->builder, ehc_clone_edge(cloner, ENTRY_BLOCK));
    ehc_finish_cloning(cloner);
    ehc_follow_markers(scope);
    for (uint32_t i = 0; i < cloner->copies.count; i++)
        connect(scope, cloner->copies.items[i].block,
                ehc_cloned_block(cloner, cloner->copies.items[i]));
    if (!scope->returns && scope->exit != NO_BLOCK &&
        opcode_of(parent, scope->pad) == OP_CLEANUPPAD)
        ehc_add_cleanup_exit(parent, scope->pad, scope->exit, NO_BLOCK);
}

/* Each __except stores its code in one slot, from which llvm.eh.exceptioncode() is then loaded. */
static void load_exception_codes(ActionTree *tree)
{
    Function *parent = tree->parent;
    const uint32_t count = parent->values.count;
    ValueId *replacements = NEW_ARRAY(scratch_of(parent), ValueId, count);
    const ValueList requests = find_calls(parent, INTRINSIC_EXCEPTION_CODE);
    if (requests.count > 0)
        tree->code_slot = ehc_add_slot(parent, TYPE_I32, NO_NAME);
    FOR_EACH (const ValueId, request, &requests) {
        const Builder builder = ehc_builder_before(parent, *request);
        replacements[*request] = ehc_emit_load(&builder, TYPE_I32, tree->code_slot);
        ehc_remove(parent, *request);
    }
    ehc_replace_uses(parent, replacements, count);
}

/* Returns the scopes, whose sources are the handlers that it has copied. */
static ScopeList adopt_all(Function *parent)
{
    Arena *scratch = scratch_of(parent);
    ActionTree tree = {.parent = parent,
                       .escapes = ehc_read_escapes(parent),
                       .steps.arena = scratch,
                       .paths = ehc_start_paths(scratch),
                       .exits.arena = scratch,
                       .try_starts.arena = scratch,
                       .noted.arena = scratch};
    Scope root = ehc_start_scope(&tree, parent);
    load_exception_codes(&tree);
    const uint32_t count = parent->blocks.count;
    ehc_follow_markers(&root);
    for (BlockId block = next_block(parent, NO_BLOCK); block != NO_BLOCK && block < count;
         block = next_block(parent, block))
        connect(&root, block, block);
    for (uint32_t i = 0; i < tree.scopes.count; i++)
        adopt(tree.scopes.items[i]);
    parent->form = EH_FUNCLETS;
    ehc_remove_unreachable(parent, &(Analyses){.function = parent});
    ehc_verify_function(parent);
    return tree.scopes;
}

static void mark_handlers(const Function *function, bool *is_handler)
{
    FOR_EACH_BLOCK (block, function) {
        const Value *call = value_at(function, ehc_actions_call(function, block));
        for (uint32_t i = CALL_ARGUMENTS; i < call->operand_count; i++)
            is_handler[ehc_global_of(function, call->operands[i])] =
                !ehc_is_finally(function->module, ehc_global_of(function, call->operands[i]));
    }
}

static Function *outlined_body(const Module *module, GlobalId id)
{
    Function *body = global_body(module, id);
    return body && body->form == EH_ACTIONS ? body : NULL;
}

/* By global: whether a list of actions or a chain names it as a handler. Any other function that
 * has lists of actions is a parent. */
static bool *find_handlers(const Module *module)
{
    bool *is_handler = NEW_ARRAY(&module->context->scratch, bool, module->globals.count);
    FOR_EACH_GLOBAL (id, module) {
        if (outlined_body(module, id))
            mark_handlers(outlined_body(module, id), is_handler);
        else if (ehc_is_link(module, id))
            FOR_EACH (const DataPointer, pointer, &global_at(module, id)->variable.pointers)
                is_handler[pointer->target] = !ehc_is_finally(module, pointer->target);
    }
    return is_handler;
}

static void forget_label_if_lost(const Module *module, Global *global)
{
    if (global->kind == GLOBAL_LABEL && !global_body(module, global->label.function))
        global->label.block = NO_BLOCK;
}

void ehc_adopt_new_handlers(Function *parent, GlobalId last_before)
{
    Module *module = parent->module;
    ehc_verify_bodies_after(module, last_before);
    adopt_all(parent);
    for (GlobalId id = last_before + 1; id < module->globals.count; id++) {
        if (global_body(module, id) || ehc_is_link(module, id))
            ehc_drop_definition(module, id);
        forget_label_if_lost(module, global_at(module, id));
    }
}

/* Outlining can leave IR that no handler may have, and lists written by hand can name any function.
 * So the verifier runs both before the handlers are adopted and after. */
void ehc_adopt_handlers(Module *module, bool *changed)
{
    bool has_actions = false;
    FOR_EACH_GLOBAL (id, module)
        has_actions |= outlined_body(module, id) != NULL;
    if (has_actions)
        ehc_verify_module(module);
    ehc_drop_orphans(module, changed);
    Arena *scratch = &module->context->scratch;
    const uint32_t count = module->globals.count;
    const bool *is_handler = find_handlers(module);
    bool *is_adopted = NEW_ARRAY(scratch, bool, count);
    for (GlobalId id = NO_GLOBAL + 1; id < count; id++) {
        const ArenaMark mark = ehc_arena_mark(scratch);
        if (outlined_body(module, id) && !is_handler[id]) {
            const ScopeList scopes = adopt_all(outlined_body(module, id));
            for (uint32_t i = 0; i < scopes.count; i++)
                is_adopted[scopes.items[i]->source->global] = true;
            changed[id] = true;
        }
        ehc_arena_release(scratch, mark);
    }
    for (GlobalId id = NO_GLOBAL + 1; id < count; id++) {
        if (is_adopted[id] || outlined_body(module, id) || ehc_is_link(module, id)) {
            ehc_drop_definition(module, id);
            changed[id] = true;
        }
    }
    FOR_EACH (Global, global, &module->globals)
        forget_label_if_lost(module, global);
    if (has_actions)
        ehc_refuse_uses_of_handlers(module, is_adopted, count);
}
