/* What is done to a whole module before any function of it is compiled. */
#include "analysis/verify/verifier.h"
#include "codegen/compile.h"
#include "ir/attributes.h"
#include "transforms/landing/landing.h"

static const Pass adoption = {
    .name = "adopt-handlers",
    .purpose = "Merge the lists of actions into one tree, and take each handler back as a funclet.",
    .reason = "States, frames and tables are then made in one way for every form."};

static bool outline_landing_pads(Module *module, CompileOptions options)
{
    Arena *scratch = &module->context->scratch;
    bool has_actions = false;
    FOR_EACH_GLOBAL (id, module) {
        Function *function = global_body(module, id);
        const ArenaMark mark = ehc_arena_mark(scratch);
        if (function && function->form == EH_LANDING_PADS &&
            ehc_is_defined_here(global_at(module, id)))
            ehc_run_passes(ehc_pipeline(LEVEL_O0), function, options.watcher.passes);
        has_actions |= function && function->form == EH_ACTIONS;
        ehc_arena_release(scratch, mark);
    }
    return has_actions;
}

/* Outlining sent values through the frame that can now come back out of it. */
static void optimise_again(Function *function, CompileOptions options)
{
    const ArenaMark mark = ehc_arena_mark(scratch_of(function));
    ehc_run_passes(ehc_local_optimisations(), function, options.watcher.passes);
    ehc_arena_release(scratch_of(function), mark);
}

/* A handler belongs to its parent's code and tables, so this is done before anything is compiled.
 * Landing pads can spell shapes that no handler has. The verifier refuses what those leave behind.
 */
static void settle_landing_pads(Module *module, CompileOptions options)
{
    const bool has_actions = outline_landing_pads(module, options);
    if (has_actions)
        ehc_verify_module(module);
    ehc_adopt_handlers(module);
    FOR_EACH_GLOBAL (id, module)
        if (has_actions && global_body(module, id) && global_body(module, id)->personality)
            ehc_verify_function(global_body(module, id));
    FOR_EACH_GLOBAL (id, module)
        if (options.watcher.passes.changed && global_body(module, id))
            options.watcher.passes.changed(options.watcher.passes.user, &adoption,
                                           global_body(module, id));
    FOR_EACH_GLOBAL (id, module)
        if (has_actions && options.level == LEVEL_O2 && global_body(module, id) &&
            global_body(module, id)->personality)
            optimise_again(global_body(module, id), options);
}

void ehc_prepare_module(Module *module, CompileOptions options)
{
    ehc_refuse_attributes(module);
    if (options.level == LEVEL_O2)
        ehc_optimise(module, options.watcher.passes);
    settle_landing_pads(module, options);
}
