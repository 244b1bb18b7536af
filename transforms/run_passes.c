/* Running passes: one over a module, a list over a function, and the optimisations of -O2. */
#include "transforms/passes.h"
#include "transforms/optimise/simplify.h"

static bool suits(const Pass *pass, const Function *function)
{
    return (pass->forms >> function->form & 1) != 0;
}

/* Sets `is_touched`, unless that is null, for each function that the pass changes. */
static bool run_on_module(const Pass *pass, Module *module, PassWatcher watcher, bool *is_touched)
{
    Arena *scratch = &module->context->scratch;
    const ArenaMark mark = ehc_arena_mark(scratch);
    bool *changed = NEW_ARRAY(scratch, bool, module->globals.count);
    bool changed_any = false;
    pass->run_on_module(module, changed);
    FOR_EACH_GLOBAL (id, module) {
        if (changed[id] && is_touched)
            is_touched[id] = true;
        if (changed[id] && watcher.changed)
            watcher.changed(watcher.user, pass, global_body(module, id));
        changed_any |= changed[id];
    }
    ehc_arena_release(scratch, mark);
    return changed_any;
}

bool ehc_run_pass(const Pass *pass, Module *module)
{
    if (pass->run_on_module)
        return run_on_module(pass, module, (PassWatcher){0}, NULL);
    bool changed = false;
    FOR_EACH_GLOBAL (id, module) {
        Function *function = global_body(module, id);
        if (!function || !suits(pass, function) || ehc_personality(function) == PERSONALITY_FOREIGN)
            continue;
        const ArenaMark mark = ehc_arena_mark(scratch_of(function));
        changed |= pass->run(function, &(Analyses){.function = function});
        ehc_arena_release(scratch_of(function), mark);
    }
    return changed;
}

Analyses ehc_run_passes(PassList list, Function *function, PassWatcher watcher)
{
    Analyses analyses = {.function = function};
    if (ehc_personality(function) != PERSONALITY_FOREIGN)
        for (uint32_t i = 0; i < list.count; i++)
            if (suits(list.items[i], function) && list.items[i]->run(function, &analyses) &&
                watcher.changed)
                watcher.changed(watcher.user, list.items[i], function);
    return analyses;
}

/* `simplify` is run only if something has touched the function since it last ran. */
static void optimise_function(PassList list, Function *function, PassWatcher watcher,
                              bool *is_touched)
{
    const ArenaMark mark = ehc_arena_mark(scratch_of(function));
    Analyses analyses = {.function = function};
    for (uint32_t i = 0; i < list.count; i++) {
        const Pass *pass = list.items[i];
        const bool is_simplify = pass->run == ehc_simplify;
        if (!suits(pass, function) || (is_simplify && !*is_touched))
            continue;
        const bool changed = pass->run(function, &analyses);
        *is_touched = !is_simplify && (*is_touched || changed);
        if (changed && watcher.changed)
            watcher.changed(watcher.user, pass, function);
    }
    ehc_arena_release(scratch_of(function), mark);
}

/* Between two passes over the module, a function gets all its passes while it is in the cache. */
void ehc_optimise(Module *module, PassWatcher watcher)
{
    Arena *scratch = &module->context->scratch;
    const ArenaMark mark = ehc_arena_mark(scratch);
    bool *is_touched = NEW_ARRAY(scratch, bool, module->globals.count);
    FOR_EACH_GLOBAL (id, module)
        is_touched[id] = true;
    const PassList all = ehc_optimisations();
    for (uint32_t next = 0; next < all.count; next++) {
        PassList stretch = {all.items + next, 0};
        for (; next < all.count && !all.items[next]->run_on_module; next++)
            stretch.count++;
        FOR_EACH_GLOBAL (id, module) {
            Function *body = global_body(module, id);
            if (body && ehc_is_defined_here(global_at(module, id)) &&
                ehc_personality(body) != PERSONALITY_FOREIGN)
                optimise_function(stretch, body, watcher, &is_touched[id]);
        }
        if (next < all.count)
            run_on_module(all.items[next], module, watcher, is_touched);
    }
    ehc_arena_release(scratch, mark);
}
