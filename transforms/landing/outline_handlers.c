/* outline-handlers: copy each action into a function that the runtime can call, and list them in
 * the pads. The pads keep their old code until replace-pads.
 *
 *   before                             after
 *   pad: landingpad                    entry: llvm.localescape(%a, %e)
 *        call @drop(%a)                pad:   landingpad
 *        br %is.int, %on, ...                 llvm.eh.actions(0, @f.cleanup, 1, @int, 1, @f.catch)
 *   on:  begincatch(%e)                       ...
 *        call @show(%e)
 *        endcatch                      @f.cleanup: call @drop(localrecover 0)
 *        br %after                     @f.catch:   call @show(localrecover 1)
 *                                                  ret blockaddress(@f, %after) */
#include "support/phrase.h"
#include "transforms/landing/landing.h"
#include "transforms/landing/outliner.h"

enum { MOST_HANDLERS = 100000 };

static GlobalId add_handler(Outliner *outliner, Step step, const Handler *owner)
{
    Arena *scratch = scratch_of(outliner->parent);
    if (outliner->handlers.count == MOST_HANDLERS)
        FAIL_AT(outliner->parent, block_at(outliner->parent, ENTRY_BLOCK)->first,
                "one function may have 100,000 handlers");
    Handler *handler = NEW(scratch, Handler);
    *handler = (Handler){.outliner = outliner, .step = step, .owner = owner};
    handler->function = step.catch ? ehc_add_helper(outliner->parent, "catch", TYPE_POINTER)
                                   : ehc_add_helper(outliner->parent, "cleanup", TYPE_VOID);
    PUSH(scratch, &outliner->handlers, handler);
    return handler->function->global;
}

/* Each action is outlined once: a catch, once for each function that it can continue in. */
static GlobalId handler_for(Outliner *outliner, Step step, const Handler *owner)
{
    if (!step.catch && step.cleanup->finally != NO_GLOBAL)
        return step.cleanup->finally;
    if (step.catch && outliner->map->classes.is_seh)
        return ehc_block_label(outliner->parent, step.catch->start);
    const uint32_t owner_id = owner ? (uint32_t)owner->function->global : 0;
    uint32_t *function =
        step.catch ? ehc_map_slot(&outliner->catches, pair_key(owner_id, step.catch->number))
                   : ehc_map_slot(&outliner->cleanups, step.cleanup->identity);
    if (*function == NO_GLOBAL)
        *function = (uint32_t)add_handler(outliner, step, owner);
    return (GlobalId)*function;
}

static GlobalId add_link(const Function *parent, uint32_t length, GlobalId cleanup, GlobalId rest)
{
    static const TypeId fields[] = {TYPE_I32, TYPE_POINTER, TYPE_POINTER};
    Module *module = parent->module;
    const TypeId type =
        ehc_struct_type(module, NO_LOCATION, SHAPE_STRUCT, NO_NAME, fields, COUNT_OF(fields));
    const Type *layout = type_at(module, type);
    Variable link = {.type = type,
                     .is_constant = true,
                     .is_defined = true,
                     .bytes = NEW_ARRAY(&module->arena, uint8_t, layout->size)};
    write_little_endian(link.bytes, length, 4);
    PUSH(&module->arena, &link.pointers,
         (DataPointer){.offset = layout->fields[1].offset, .target = cleanup});
    if (rest != NO_GLOBAL)
        PUSH(&module->arena, &link.pointers,
             (DataPointer){.offset = layout->fields[2].offset, .target = rest});

    const char *name =
        ehc_phrase(scratch_of(parent), "%s.chain", global_name(module, parent->global));
    const GlobalId id = ehc_add_global(module, GLOBAL_VARIABLE, text_of(name), NO_LOCATION);
    Global *global = global_at(module, id);
    global->linkage = LINKAGE_INTERNAL;
    global->section = ehc_intern(&module->names, text_of(CHAIN_SECTION));
    global->variable = link;
    return id;
}

/* Adds links only up to the first cleanup of the run that has one. */
static GlobalId chain_for(Outliner *outliner, const Cleanup *first)
{
    VECTOR(const Cleanup *) unlinked = {0};
    for (; first && !ehc_map_get(&outliner->links, first->start); first = first->run.following)
        PUSH(outliner->links.arena, &unlinked, first);
    GlobalId chain = first ? (GlobalId)ehc_map_get(&outliner->links, first->start) : NO_GLOBAL;
    while (unlinked.count > 0) {
        const Cleanup *cleanup = POP(&unlinked);
        const GlobalId handler = handler_for(outliner, (Step){.cleanup = cleanup}, NULL);
        chain = add_link(outliner->parent, cleanup->run.length, handler, chain);
        *ehc_map_slot(&outliner->links, cleanup->start) = (uint32_t)chain;
    }
    return chain;
}

static void push_action(const Builder *builder, Outliner *outliner, Step step, const Handler *owner,
                        ValueList *arguments)
{
    Function *function = builder->function;
    Arena *scratch = scratch_of(function);
    const ActionKind kind = step.catch ? ACTION_CATCH : step.is_run ? ACTION_CHAIN : ACTION_CLEANUP;
    PUSH(scratch, arguments, ehc_integer(function, TYPE_I32, kind));
    if (step.catch) {
        const CatchBody *body = step.catch;
        const int64_t object = body->object
                                   ? (int64_t)ehc_escape_index(&outliner->escapes, body->object)
                                   : NO_CATCH_OBJECT;
        PUSH(scratch, arguments, address_or_null(function, body->selector));
        PUSH(scratch, arguments, ehc_integer(function, TYPE_I32, object));
    }
    const GlobalId handler =
        step.is_run ? chain_for(outliner, step.cleanup) : handler_for(outliner, step, owner);
    PUSH(scratch, arguments, ehc_address(function, handler, 0));
}

static void add_continuations(Arena *scratch, StepList steps, BlockList *continuations)
{
    Map seen = {.arena = scratch};
    FOR_EACH (const Step, step, &steps)
        for (uint32_t i = 0; step->catch && i < step->catch->continuations.count; i++)
            if (add_key(&seen, step->catch->continuations.items[i]))
                PUSH(scratch, continuations, step->catch->continuations.items[i]);
}

/* The list has the pad's own actions, then those of each catch further out, then the parent's. */
ValueId ehc_emit_actions(const Builder *builder, Outliner *outliner, const Handler *within,
                         BlockId pad, BlockList *continuations)
{
    ValueList arguments = {0};
    StepList steps = outliner->map->of_pad[pad];
    for (const Handler *owner = within;; owner = owner->owner) {
        const SplitActions split =
            ehc_split_actions(outliner->map, steps, owner ? owner->step.catch : NULL);
        FOR_EACH (const Step, step, &split.own)
            if (step->catch || step->cleanup)
                push_action(builder, outliner, *step, owner, &arguments);
        if (owner == within)
            add_continuations(scratch_of(outliner->parent), split.own, continuations);
        if (!owner || split.is_open)
            break;
        steps = owner->step.catch->outer;
    }
    return ehc_emit_variadic_intrinsic(builder, "llvm.eh.actions", TYPE_POINTER, &arguments);
}

static void fill_in(Handler *handler)
{
    const Function *parent = handler->outliner->parent;
    Function *function = handler->function;
    NameTable *names = &function->module->names;
    const BlockId start =
        handler->step.catch ? handler->step.catch->start : handler->step.cleanup->start;
    Cloner *cloner = handler->cloner = NEW(scratch_of(parent), Cloner);
    *cloner = ehc_start_cloning(function, parent,
                                handler->step.catch ? &ehc_catch_director : &ehc_cleanup_director,
                                handler);
    if (function->argument_count > 0)
        value_at(function, FIRST_ARGUMENT + 1)->name = ehc_intern(names, text_of("parent.frame"));
    cloner->builder.block = ehc_add_block(function, ehc_intern(names, text_of("entry")));
    cloner->builder.location = value_at(parent, block_at(parent, start)->first)->location;
    ehc_emit_jump(&cloner->builder, ehc_clone_edge(cloner, start));
    ehc_finish_cloning(cloner);
}

typedef struct {
    ValueId pad;
    ValueId actions; /* the call, not yet linked in: a pad's code may be the start of a handler */
} KeptPad;

typedef VECTOR(KeptPad) KeptPadList;

/* The parent keeps the pads that its normal code, continuations included, unwinds to. */
static KeptPadList list_parents_pads(Outliner *outliner)
{
    Function *parent = outliner->parent;
    Arena *scratch = scratch_of(parent);
    bool *is_seen = NEW_ARRAY(scratch, bool, parent->blocks.count);
    BlockList pending = {0};
    KeptPadList kept_pads = {0};
    PUSH(scratch, &pending, ENTRY_BLOCK);
    for (uint32_t i = 0; i < pending.count; i++) {
        const BlockId block = pending.items[i];
        const ValueId pad = ehc_pad_of(parent, block);
        const BlockSpan successors = successors_of(parent, block);
        if (is_seen[block])
            continue;
        is_seen[block] = true;
        if (pad == NO_VALUE) {
            FOR_EACH (const BlockId, next, &successors)
                PUSH(scratch, &pending, *next);
            continue;
        }
        const Builder after = ehc_builder_before(parent, value_at(parent, pad)->next);
        const ValueId call = ehc_emit_actions(&after, outliner, NULL, block, &pending);
        ehc_remove(parent, call);
        PUSH(scratch, &kept_pads, (KeptPad){pad, call});
    }
    return kept_pads;
}

bool ehc_outline_handlers(Function *function, Analyses *analyses)
{
    const bool changed = ehc_demote_for_handlers(function, analyses);
    if (!ehc_has_pads(function) || ehc_has_action_lists(function))
        return changed;
    const Map empty = {.arena = scratch_of(function)};
    Outliner outliner = {.parent = function,
                         .map = ehc_map_actions(classes_of(analyses)),
                         .escapes = ehc_read_escapes(function),
                         .cleanups = empty,
                         .links = empty,
                         .catches = empty};
    const KeptPadList kept_pads = list_parents_pads(&outliner);
    for (uint32_t i = 0; i < outliner.handlers.count; i++)
        fill_in(outliner.handlers.items[i]);
    FOR_EACH (const KeptPad, kept, &kept_pads) {
        const Value *pad = value_at(function, kept->pad);
        ehc_insert(function, kept->actions, pad->block, pad->next);
    }
    ehc_write_escapes(&outliner.escapes);
    return true;
}
