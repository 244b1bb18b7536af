/* Growing the tree of pads from action lists. */
#include "transforms/landing/action_tree.h"

#include "analysis/rejection.h"

typedef struct {
    Scope *scope;
    ValueId call; /* in the scope's source */
    ActionList actions;
} Path;

static ActionList part_of(ActionList actions, uint32_t first, uint32_t end)
{
    return (ActionList){first < end ? actions.items + first : NULL, end - first, 0};
}

static uint32_t common_tail(ActionList one, ActionList other)
{
    uint32_t length = 0;
    while (length < MIN(one.count, other.count) &&
           memcmp(&one.items[one.count - 1 - length], &other.items[other.count - 1 - length],
                  sizeof(Action)) == 0)
        length++;
    return length;
}

static bool takes_everything(Action action)
{
    return action.kind == ACTION_CATCH && action.selector == NO_GLOBAL;
}

static _Noreturn void reject_disagreement(const Function *function, ValueId call)
{
    ehc_reject(function, call,
               "Microsoft's tables cannot express this: the actions of a pad inside a catch must "
               "end with those that follow its try");
}

static const Function *body_of(const Path *path, Action action)
{
    const Function *body = global_body(path->scope->source->module, action.handler);
    if (!body)
        ehc_reject(path->scope->source, path->call,
                   "the handler @%s must be defined in this module",
                   global_name(path->scope->source->module, action.handler));
    return body;
}

/* Where the pads inside a catch show that its try ends, or 0 if they do not. */
static uint32_t end_shown_by(const Path *path, uint32_t index)
{
    const Function *handler = body_of(path, path->actions.items[index]);
    const ActionList following = part_of(path->actions, index + 1, path->actions.count);
    FOR_EACH_BLOCK (block, handler) {
        const ValueId call = ehc_actions_call(handler, block);
        if (call == NO_VALUE)
            continue;
        const ActionList inner = ehc_read_actions(handler, call);
        const uint32_t shared = common_tail(inner, following);
        if (shared > 0 || inner.count == 0 || !takes_everything(LAST(&inner)))
            return path->actions.count - shared;
    }
    return 0;
}

/* Catches in a row are one try, unless a pad inside one of them has the later ones outside it.
 * Markers for faults count tries, so there one also ends where another pad's list starts. */
static uint32_t end_of_step(const Path *path, uint32_t first, uint32_t own_count)
{
    const Function *parent = path->scope->tree->parent;
    const Action *actions = path->actions.items;
    if (actions[first].kind == ACTION_CLEANUP || is_seh(ehc_personality(parent)))
        return first + 1;
    uint32_t shown = 0;
    for (uint32_t next = first + 1;; next++) {
        shown = shown ? shown : end_shown_by(path, next - 1);
        const bool must_end = next == own_count || actions[next].kind == ACTION_CLEANUP ||
                              takes_everything(actions[next - 1]);
        if (must_end || next == shown ||
            (shown == 0 &&
             ehc_find_name(&path->scope->tree->whole_lists,
                           bytes_of(part_of(path->actions, next, path->actions.count)))))
            return next;
    }
}

static Builder start_block(const Path *path)
{
    Function *parent = path->scope->tree->parent;
    return (Builder){parent, ehc_add_block(parent, NO_NAME), NO_VALUE,
                     value_at(path->scope->source, path->call)->location};
}

static void add_scope(const Path *path, Action action, ValueId pad, ActionList outer, BlockId exit)
{
    ActionTree *tree = path->scope->tree;
    Arena *scratch = scratch_of(tree->parent);
    Scope *scope = NEW(scratch, Scope);
    *scope = (Scope){.tree = tree,
                     .owner = path->scope,
                     .source = body_of(path, action),
                     .pad = pad,
                     .outer = outer,
                     .exit = exit,
                     .children.arena = scratch,
                     .surroundings.arena = scratch,
                     .destinations.arena = scratch};
    value_at(tree->parent, pad)->handler = action.handler;
    PUSH(scratch, &tree->scopes, scope);
}

bool ehc_is_finally(const Module *module, GlobalId handler)
{
    const Global *global = global_at(module, handler);
    const Signature *signature = signature_at(
        module, global->kind == GLOBAL_FUNCTION ? global->function.signature : NO_SIGNATURE);
    return signature->count == 2 && is_integer_type(signature->parameters[0].type) &&
           signature->parameters[1].type == TYPE_POINTER;
}
static BlockId add_cleanup(const Path *path, Action action, BlockId exit)
{
    const Builder builder = start_block(path);
    Function *parent = builder.function;
    const ValueId pad = ehc_emit_unary(&builder, OP_CLEANUPPAD, TYPE_TOKEN, path->scope->pad);
    const SignatureId id = global_at(parent->module, action.handler)->function.signature;
    const Signature signature = *signature_at(parent->module, id);
    if (!ehc_is_finally(parent->module, action.handler)) {
        add_scope(path, action, pad, (ActionList){0}, exit);
        return builder.block;
    }
    ValueId arguments[2] = {ehc_integer(parent, signature.parameters[0].type, 1)};
    arguments[1] = ehc_emit_intrinsic(&builder, "llvm.localaddress", TYPE_POINTER, NULL, 0, false);
    ehc_emit_call(&builder, id, ehc_address(parent, action.handler, 0), pad, arguments);
    ehc_emit(&builder, OP_CLEANUPRET, TYPE_VOID, &pad, 1, &exit, exit != NO_BLOCK);
    return builder.block;
}

static ValueId address_or_null(Function *function, GlobalId global)
{
    return global ? ehc_address(function, global, 0) : ehc_zero(function, TYPE_POINTER);
}

static void add_except(const Path *path, const Builder *builder, ValueId dispatch, Action action)
{
    Function *parent = builder->function;
    const ValueId operands[] = {dispatch, address_or_null(parent, action.selector)};
    const ValueId pad =
        ehc_emit(builder, OP_CATCHPAD, TYPE_TOKEN, operands, COUNT_OF(operands), NULL, 0);
    const Builder after = start_block(path);
    ehc_emit(builder, OP_CATCHRET, TYPE_VOID, &pad, 1, &after.block, 1);
    if (path->scope->tree->code_slot != NO_VALUE)
        ehc_emit_store(
            &after, ehc_emit_intrinsic(&after, "llvm.eh.exceptioncode", TYPE_I32, &pad, 1, false),
            path->scope->tree->code_slot);
    ehc_emit_jump(&after, ehc_block_for_label(path->scope, action.handler, builder->location));
}

static ValueId add_catch(const Path *path, const Builder *builder, ValueId dispatch, Action action)
{
    Function *parent = builder->function;
    const ValueList *locals = &path->scope->tree->escapes.locals;
    const CaughtType type = ehc_caught_type(parent->module, action.selector);
    if (action.object != NO_CATCH_OBJECT && (uint32_t)action.object >= locals->count)
        ehc_reject(path->scope->source, path->call, "no local escapes under the index %d",
                   (int)action.object);
    ValueId operands[CATCH_OBJECT + 1] = {dispatch, address_or_null(parent, type.descriptor)};
    operands[CATCH_ADJECTIVES] = ehc_integer(parent, TYPE_I32, type.adjectives);
    operands[CATCH_OBJECT] = action.object == NO_CATCH_OBJECT ? ehc_zero(parent, TYPE_POINTER)
                                                              : locals->items[action.object];
    return ehc_emit(builder, OP_CATCHPAD, TYPE_TOKEN, operands, COUNT_OF(operands), NULL, 0);
}

static BlockId add_try(const Path *path, uint32_t first, uint32_t end, BlockId exit)
{
    const Builder builder = start_block(path);
    const uint32_t count = end - first;
    const ValueId dispatch = ehc_emit(&builder, OP_CATCHSWITCH, TYPE_TOKEN, &path->scope->pad, 1,
                                      NULL, count + (exit != NO_BLOCK));
    BlockId *targets = targets_of(value_at(builder.function, dispatch));
    if (exit != NO_BLOCK)
        targets[count] = exit;
    for (uint32_t i = 0; i < count; i++) {
        const Action action = path->actions.items[first + i];
        const Builder handler = start_block(path);
        targets[i] = handler.block;
        if (is_seh(ehc_personality(builder.function)))
            add_except(path, &handler, dispatch, action);
        else
            add_scope(path, action, add_catch(path, &handler, dispatch, action),
                      part_of(path->actions, end, path->actions.count), exit);
    }
    return builder.block;
}

/* A list that ends in a catch-all of its own need not go on to the outer actions. */
static uint32_t count_own_actions(const Path *path)
{
    const ActionList outer = path->scope->outer;
    if (common_tail(path->actions, outer) == outer.count)
        return path->actions.count - outer.count;
    if (path->actions.count == 0 || !takes_everything(LAST(&path->actions)))
        reject_disagreement(path->scope->source, path->call);
    return path->actions.count;
}

static BlockId follow_path(const Path *path)
{
    Scope *scope = path->scope;
    Arena *scratch = scratch_of(scope->source);
    const uint32_t own_count = count_own_actions(path);
    VECTOR(uint32_t) starts = {0};
    for (uint32_t first = 0; first < own_count; first = end_of_step(path, first, own_count))
        PUSH(scratch, &starts, first);

    const bool is_open =
        own_count > 0 && own_count == path->actions.count && takes_everything(LAST(&path->actions));
    const uint32_t around =
        is_open ? ehc_map_get(&scope->surroundings, LAST(&path->actions).handler) : 0;
    BlockId pad = around ? (BlockId)(around - 1) : scope->exit;
    for (uint32_t end = own_count; starts.count > 0;) {
        const uint32_t first = POP(&starts);
        const Name step =
            ehc_intern(&scope->tree->steps, bytes_of(part_of(path->actions, first, end)));
        uint32_t *child = ehc_map_slot(&scope->children, pair_key((uint32_t)pad, (uint32_t)step));
        if (*child == NO_BLOCK)
            *child = (uint32_t)(path->actions.items[first].kind == ACTION_CLEANUP
                                    ? add_cleanup(path, path->actions.items[first], pad)
                                    : add_try(path, first, end, pad));
        pad = (BlockId)*child;
        end = first;
    }
    return pad;
}

BlockId ehc_pad_for(Scope *scope, BlockId landing_pad)
{
    uint32_t *known = ehc_map_slot(&scope->destinations, landing_pad);
    if (*known == 0) {
        const ValueId call = ehc_actions_call(scope->source, landing_pad);
        *known =
            1 + (uint32_t)follow_path(&(Path){scope, call, ehc_read_actions(scope->source, call)});
    }
    return (BlockId)(*known - 1);
}

BlockId ehc_block_for_label(Scope *scope, GlobalId label, Location location)
{
    const Module *module = scope->source->module;
    const Global *found = global_at(module, label);
    const bool is_there = found->kind == GLOBAL_LABEL &&
                          found->label.function == scope->source->global &&
                          found->label.block != NO_BLOCK;
    const Opcode first =
        is_there ? opcode_of(scope->source, block_at(scope->source, found->label.block)->first)
                 : OP_PHI;
    if (first == OP_PHI || first == OP_LANDINGPAD)
        ehc_fail(module->context, location,
                 "a catch must go on at a block of @%s, which holds its try, and one with no phi",
                 global_name(module, scope->source->global));
    if (!scope->owner)
        return found->label.block;
    const uint32_t copied = scope->cloner.copies.count;
    const BlockId block =
        ehc_cloned_block(&scope->cloner, (BlockVersion){found->label.block, ORIGINAL + 1});
    if (scope->cloner.copies.count != copied)
        ehc_fail(module->context, location,
                 "the indirectbr of a pad must list each block at which its catches go on");
    return block;
}
