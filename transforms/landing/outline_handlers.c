/* outline-handlers: copy each action into a function that the runtime can call, and list them in
 * the pads. analysis/landing/plan.h says which actions a pad has. The pads keep their old code
 * until replace-pads.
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
#include <assert.h>

#include "transforms/landing/landing.h"
#include "transforms/landing/outliner.h"

enum { MOST_HANDLERS = 100000, MOST_ENTRIES = 4000000 };

/* A longer run of cleanups is one chain. Shorter ones are spelled out, to be easier to read. */
enum { LONGEST_LISTED_RUN = 16 };

Function *ehc_add_handler_function(Outliner *outliner, const char *suffix, TypeId result)
{
    if (++outliner->function_count > MOST_HANDLERS)
        FAIL_AT(outliner->parent, block_at(outliner->parent, ENTRY_BLOCK)->first,
                "one function may have 100,000 handlers");
    return ehc_add_helper(outliner->parent, suffix, result, outliner->parent->arena);
}

/* Cleanups, catches and links share one table. Their keys differ in length, so they cannot
 * clash. */
GlobalId *ehc_made_for(Outliner *outliner, const uint32_t *key, size_t key_size)
{
    return ehc_intern_item(&outliner->globals, key, key_size, sizeof(GlobalId));
}

static Handler *add_handler(Outliner *outliner, const Entry *entry, Handler *owner,
                            Function *function)
{
    Arena *scratch = scratch_of(function);
    Handler *handler = NEW(scratch, Handler);
    *handler = (Handler){.outliner = outliner,
                         .body = entry->step->body,
                         .entry = entry,
                         .owner = owner,
                         .function = function,
                         .pads.arena = scratch};
    PUSH(scratch, &outliner->handlers, handler);
    return handler;
}

/* Cleanups with the same code share one function. One on a route (see analysis/landing/layout.c)
 * gets its own, since it stores which action comes after it. */
static GlobalId cleanup_for(Outliner *outliner, const Entry *entry)
{
    const Step *step = entry->step;
    if (step->finally != NO_GLOBAL && !entry->is_routed)
        return step->finally;
    const uint32_t key[] = {(uint32_t)step->identity, entry->is_routed ? step->number : 0,
                            entry->is_guarded};
    GlobalId *made = ehc_made_for(outliner, key, sizeof key);
    if (*made == NO_GLOBAL) {
        Function *function = ehc_add_handler_function(outliner, "cleanup", TYPE_VOID);
        *made = add_handler(outliner, entry, NULL, function)->function->global;
    }
    return *made;
}

/* An __except block is not outlined. Code on the way to it is copied within the parent. */
static GlobalId add_except(Outliner *outliner, const Entry *entry)
{
    Function *parent = outliner->parent;
    const BlockId start = entry->step->body->start;
    if (!entry->is_guarded && !has_class(&outliner->plan->classes, start, BLOCK_IS_EXCEPTIONAL))
        return ehc_block_label(parent, start);
    Handler *handler = add_handler(outliner, entry, outliner->root, parent);
    handler->start = ehc_add_block(parent, name_in(parent, "except"));
    return ehc_block_label(parent, handler->start);
}

/* A catch returns a block of the function that holds its try, and its own pads list the actions
 * after that try. So it is outlined once for each pair of such a function and such a list. */
static GlobalId catch_for(Handler *owner, const Entry *entry)
{
    Outliner *outliner = owner->outliner;
    const Body *body = entry->step->body;
    const bool is_except = body->kind == BODY_EXCEPT;
    const uint32_t key[] = {(uint32_t)owner->function->global, body->number,
                            is_except ? 0 : number_of_entry(entry->outside), entry->is_routed,
                            entry->is_guarded ? entry->step->number : 0};
    GlobalId *made = ehc_made_for(outliner, key, sizeof key);
    if (*made == NO_GLOBAL && is_except) {
        *made = add_except(outliner, entry);
    } else if (*made == NO_GLOBAL) {
        Function *function = ehc_add_handler_function(outliner, "catch", TYPE_POINTER);
        *made = add_handler(outliner, entry, owner, function)->function->global;
    }
    return *made;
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

    const GlobalId id = ehc_add_global_for(parent, GLOBAL_VARIABLE, "chain");
    Global *global = global_at(module, id);
    global->section = name_in(parent, CHAIN_SECTION);
    global->variable = link;
    return id;
}

static GlobalId *link_of(Outliner *outliner, const Entry *entry)
{
    return ehc_made_for(outliner, &entry->number, sizeof entry->number);
}

/* Returns the chain for the run of cleanups that starts at `first`. Runs that end alike share their
 * links, so only the cleanups in front of the shared part get new ones. */
static GlobalId chain_for(Outliner *outliner, const Entry *first)
{
    VECTOR(const Entry *) unlinked = {0};
    const Entry *end = first->after_run;
    for (; first != end && *link_of(outliner, first) == NO_GLOBAL; first = first->rest)
        PUSH(scratch_of(outliner->parent), &unlinked, first);
    GlobalId chain = first != end ? *link_of(outliner, first) : NO_GLOBAL;
    while (unlinked.count > 0) {
        const Entry *entry = POP(&unlinked);
        chain = add_link(outliner->parent, entry->run_length, cleanup_for(outliner, entry), chain);
        *link_of(outliner, entry) = chain;
    }
    return chain;
}

static void list_cleanup(Listing *listing, ActionKind kind, GlobalId handler)
{
    Function *function = listing->function;
    PUSH(scratch_of(function), &listing->arguments, ehc_integer(function, TYPE_I32, kind));
    PUSH(scratch_of(function), &listing->arguments, ehc_address(function, handler, 0));
}

void ehc_list_catch(Listing *listing, GlobalId selector, int32_t object, GlobalId handler)
{
    Function *function = listing->function;
    Arena *scratch = scratch_of(function);
    PUSH(scratch, &listing->arguments, ehc_integer(function, TYPE_I32, ACTION_CATCH));
    PUSH(scratch, &listing->arguments, address_or_null(function, selector));
    PUSH(scratch, &listing->arguments, ehc_integer(function, TYPE_I32, object));
    PUSH(scratch, &listing->arguments, ehc_address(function, handler, 0));
}

/* A pad's indirectbr names each block where one of its catches goes on. This collects them for a
 * pad inside a handler; replace-pads does so for the pads of the parent. */
static void list_continuations(Listing *listing, Handler *owner, const Body *body)
{
    Arena *scratch = scratch_of(listing->function);
    if (owner->function != listing->function || owner == owner->outliner->root)
        return;
    FOR_EACH (const BlockId, block, &body->continuations)
        PUSH(scratch, &listing->continuations, ehc_continuation_in(owner, *block));
    if (body->returns)
        PUSH(scratch, &listing->continuations, ehc_return_block_in(owner));
}

static void list_catch_entry(Listing *listing, Handler *owner, const Entry *entry)
{
    Outliner *outliner = owner->outliner;
    const Body *body = entry->step->body;
    const bool has_guarded_filter = entry->is_guarded && body->kind == BODY_EXCEPT;
    const ValueId slot = entry->is_guarded ? NO_VALUE : ehc_early_object(outliner->plan, body);
    const int32_t object =
        slot ? (int32_t)ehc_escape_index(&outliner->escapes, slot) : NO_CATCH_OBJECT;
    const GlobalId selector =
        has_guarded_filter ? ehc_guarded_filter(outliner, entry->step) : body->selector;
    ehc_list_catch(listing, selector, object, catch_for(owner, entry));
    list_continuations(listing, owner, body);
}

static void list_entry(Listing *listing, Handler *owner, const Entry *entry)
{
    Outliner *outliner = owner->outliner;
    const Step *step = entry->step;
    if (entry->kind == ENTRY_START_ROUTE) {
        list_cleanup(listing, ACTION_CLEANUP, ehc_route_setter(outliner, NULL, step));
    } else if (entry->kind == ENTRY_PASS_CATCH) {
        list_cleanup(listing, ACTION_CLEANUP, ehc_route_setter(outliner, step, step->rest));
    } else if (step->kind == STEP_CATCH) {
        list_catch_entry(listing, owner, entry);
    } else if (step->kind == STEP_CLEANUP) {
        if (step->body->reads_code)
            ehc_list_code_recorder(listing, outliner);
        list_cleanup(listing, ACTION_CLEANUP, cleanup_for(outliner, entry));
    } else if (step->kind == STEP_TERMINATE) {
        ehc_list_terminate(listing, owner);
    } else if (step->outside && owner->entry->is_routed) {
        list_cleanup(listing, ACTION_CLEANUP,
                     ehc_route_setter(outliner, entry->is_guarded ? step : NULL, step->outside));
    }
}

static const Entry *next_listed(const Entry *entry)
{
    return entry->run_length > LONGEST_LISTED_RUN ? entry->after_run : entry->rest;
}

static void count_entries(Outliner *outliner, const Entry *entry)
{
    for (; entry; entry = next_listed(entry))
        if (++outliner->entry_count > MOST_ENTRIES)
            FAIL_AT(outliner->parent, block_at(outliner->parent, ENTRY_BLOCK)->first,
                    "the lists of actions in one function may have 4,000,000 entries in all");
}

/* Lists the entries that lie within one handler, or within the parent. Says whether an exception
 * may get past them all, to the actions outside. */
static bool list_level(Listing *listing, Handler *owner, const Entry *entry)
{
    Outliner *outliner = owner->outliner;
    bool goes_on = true;
    if (listing->function != outliner->parent)
        count_entries(outliner, entry);
    for (; entry; entry = next_listed(entry)) {
        const bool is_chain = entry->run_length > LONGEST_LISTED_RUN;
        if (is_chain)
            list_cleanup(listing, ACTION_CHAIN, chain_for(outliner, entry));
        else
            list_entry(listing, owner, entry);
        goes_on = is_chain || entry->is_guarded || entry->step->kind == STEP_LEAVE;
    }
    return goes_on;
}

void ehc_list_entries(Listing *listing, Handler *handler, const Entry *entries)
{
    while (list_level(listing, handler, entries) && handler->body->kind == BODY_CATCH &&
           (handler->body->exits.count > 0 || handler->entry->is_guarded)) {
        entries = handler->entry->outside;
        handler = handler->owner;
        assert(handler);
    }
}

static const Entry *entries_in_parent(Plan *plan, BlockId pad)
{
    return ehc_lay_out(plan, ehc_steps_of_pad(plan, &plan->root->levels[false], pad));
}

/* Returns the pad's call of llvm.eh.actions, which is in no block yet: a handler may start at the
 * pad's own block, and must not get a copy of the call. */
static ValueId list_pad_of_parent(Outliner *outliner, BlockId pad)
{
    Function *parent = outliner->parent;
    Listing listing = {.function = parent};
    ehc_list_entries(&listing, outliner->root, entries_in_parent(outliner->plan, pad));
    const Value *landing = value_at(parent, ehc_pad_of(parent, pad));
    const Builder after = {parent, pad, landing->next, landing->location};
    const ValueId call =
        ehc_emit_variadic_intrinsic(&after, "llvm.eh.actions", TYPE_POINTER, &listing.arguments);
    ehc_remove(parent, call);
    return call;
}

static void outline(Function *function, Plan *plan)
{
    Arena *scratch = scratch_of(function);
    Handler root = {.body = plan->root, .entry = &(Entry){0}, .function = function};
    Outliner outliner = {.parent = function,
                         .plan = plan,
                         .escapes = ehc_read_escapes(function),
                         .root = &root,
                         .globals.numbers.arena = scratch,
                         .filters.numbers.arena = scratch};
    root.outliner = &outliner;
    FOR_EACH (const BlockId, pad, &plan->pads) /* before any memory is spent on them */
        count_entries(&outliner, entries_in_parent(plan, *pad));
    ValueId *calls = NEW_ARRAY(scratch, ValueId, plan->pads.count);
    for (uint32_t i = 0; i < plan->pads.count; i++)
        calls[i] = list_pad_of_parent(&outliner, plan->pads.items[i]);
    for (uint32_t i = 0; i < outliner.handlers.count; i++)
        ehc_fill_handler(outliner.handlers.items[i]);
    ehc_finish_routes(&outliner);
    for (uint32_t i = 0; i < plan->pads.count; i++) {
        const Value *pad = value_at(function, ehc_pad_of(function, plan->pads.items[i]));
        ehc_insert(function, calls[i], pad->block, pad->next);
    }
    ehc_write_escapes(&outliner.escapes);
}

/* Outlining may add blocks to the parent at which only a catch goes on. No edge leads to them until
 * replace-pads has written each indirectbr, so a pass in between would drop them as unreachable. If
 * there are any, the pads are replaced at once. */
bool ehc_outline_handlers(Function *function, Analyses *analyses)
{
    if (!ehc_has_pads(function))
        return false;
    const uint32_t block_count = function->blocks.count;
    Plan *plan = ehc_plan_actions(*ehc_classes_of(analyses));
    outline(function, plan);
    if (function->blocks.count != block_count || plan->pads.count == 0)
        ehc_drop_outlined_code(function, analyses, &plan->classes.values);
    return true;
}
