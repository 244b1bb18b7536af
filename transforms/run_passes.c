/* The runner: it gives each pass what it needs, and takes a module through the pipeline. */
#include "ir/attributes.h"
#include "analysis/contents.h"
#include "analysis/verify/verifier.h"
#include "transforms/funclets/funclets.h"
#include "transforms/landing/landing.h"
#include "transforms/pipeline.h"

/* A run of passes on one function. */
typedef struct {
    Function *function;
    Analyses analyses;
    PassWatcher watcher;
    bool has_run[PASS_COUNT];
    bool changed;
} PassRun;

static void note_change(const Pass *pass, Function *function, PassWatcher watcher)
{
    function->is_simplified = false;
    if (watcher.changed)
        watcher.changed(watcher.user, pass, function);
}

static bool suits(const Pass *pass, const Function *function)
{
    return (pass->forms >> function->form & 1) != 0;
}

static inline bool may_have_work(PassRun *run, const Pass *pass)
{
    if (!suits(pass, run->function))
        return false;
    if (pass->wants && !run->analyses.contents)
        run->analyses.contents = ehc_find_contents(run->function);
    return !pass->wants || (pass->wants & run->analyses.contents);
}

/* What a pass needs may change the function's form, and so leave it nothing to do. Any pass may cut
 * blocks off, so one that needs none to be looks again. */
static void run_with_needs(PassRun *run, PassId id)
{
    const Pass *pass = &ehc_passes[id];
    Function *function = run->function;
    run->has_run[id] = true;
    if (!may_have_work(run, pass) || (pass->applies && !pass->applies(function)))
        return;
    for (size_t i = 0; i < COUNT_OF(pass->needs) && pass->needs[i] != NO_PASS; i++)
        if (!run->has_run[pass->needs[i]] || pass->needs[i] == PASS_REMOVE_UNREACHABLE)
            run_with_needs(run, pass->needs[i]);
    const unsigned contents = run->analyses.contents;
    if (pass->run && suits(pass, function) && pass->run(function, &run->analyses)) {
        run->changed = true;
        /* A pass for pads brings in nothing that a later one wants. */
        run->analyses.contents = pass->wants == HOLDS_PAD ? contents : 0;
        if (id != PASS_CLASSIFY_BLOCKS) /* which ends with a look at them */
            run->analyses.classes = NULL;
        note_change(pass, function, run->watcher);
    }
    function->is_simplified |= id == PASS_SIMPLIFY;
}

/* No pass can tell what the pads of an unknown personality mean. */
static bool is_understood(const Function *function)
{
    return function && ehc_personality(function) != PERSONALITY_FOREIGN;
}

static bool run_on_module(const Pass *pass, Module *module, PassWatcher watcher)
{
    Arena *scratch = &module->context->scratch;
    const ArenaMark mark = ehc_arena_mark(scratch);
    const uint32_t count = module->globals.count;
    bool *changed = NEW_ARRAY(scratch, bool, count);
    bool changed_any = false;
    pass->run_on_module(module, changed);
    FOR_EACH_GLOBAL (id, module) {
        if (id < count && !changed[id])
            continue;
        changed_any = true;
        if (global_body(module, id))
            note_change(pass, global_body(module, id), watcher);
    }
    ehc_arena_release(scratch, mark);
    return changed_any;
}

bool ehc_run_pass_on(const Pass *pass, Function *function)
{
    if (!is_understood(function))
        return false;
    const ArenaMark mark = ehc_arena_mark(scratch_of(function));
    PassRun run = {.function = function, .analyses.function = function};
    run_with_needs(&run, (PassId)(pass - ehc_passes));
    ehc_arena_release(scratch_of(function), mark);
    return run.changed;
}

bool ehc_run_pass(const Pass *pass, Module *module)
{
    if (pass->run_on_module)
        return run_on_module(pass, module, (PassWatcher){0});
    bool changed = false;
    FOR_EACH_GLOBAL (id, module)
        changed |= ehc_run_pass_on(pass, global_body(module, id));
    return changed;
}

void ehc_admit_module(Module *module, PassWatcher watcher)
{
    run_on_module(&ehc_passes[PASS_MEND_DISPATCHES], module, watcher);
    ehc_verify_module(module);
}

static unsigned unmet_by_module(const Module *module, OptimisationLevel level)
{
    return (level == LEVEL_O2 ? 0 : AT_O2) |
           (module->flags[MODULE_IS_OPTIMISED] ? UNLESS_OPTIMISED : 0) |
           (module->target == TARGET_WASM32 ? FOR_WINDOWS : FOR_WASM);
}

static bool is_chosen(const PipelineStep *step, const Module *module, OptimisationLevel level)
{
    return !(step->conditions & unmet_by_module(module, level));
}

static unsigned unmet_by_function(const Function *function)
{
    return (function->form == EH_LANDING_PADS ? 0 : IF_LANDING_PADS) |
           (function->personality != NO_GLOBAL ? 0 : IF_PERSONALITY) |
           (function->is_simplified ? IF_CHANGED : 0);
}

/* A body that another object defines is not compiled, but wasm reads its signature.
 * The steps before `first` count as run. */
static PassRun run_steps(const PipelineStep *first, const PipelineStep *end, Function *function,
                         const Cfg *cfg, PipelineOptions options)
{
    PassRun run = {.function = function,
                   .analyses = {.function = function, .cfg = cfg},
                   .watcher = options.watcher};
    if (!is_understood(function))
        return run;
    const bool is_here = ehc_is_defined_here(global_at(function->module, function->global));
    for (const PipelineStep *step = ehc_pipeline; step < first; step++)
        run.has_run[step->pass] = true;
    const unsigned unmet_always = unmet_by_module(function->module, options.level);
    unsigned unmet = unmet_always | unmet_by_function(function);
    for (const PipelineStep *step = first; step < end; step++) {
        if ((step->conditions & unmet_always) || !(is_here || (step->conditions & FOR_WASM)))
            continue;
        if (!(step->conditions & unmet) && may_have_work(&run, &ehc_passes[step->pass])) {
            run_with_needs(&run, step->pass);
            unmet = unmet_always | unmet_by_function(function);
        }
        run.has_run[step->pass] = true;
    }
    return run;
}

/* A group is the steps between two that need the whole module. */
static const PipelineStep *start_of_group(const PipelineStep *step)
{
    while (step > ehc_pipeline && !ehc_passes[step[-1].pass].run_on_module)
        step--;
    return step;
}

static const PipelineStep *end_of_group(const PipelineStep *step)
{
    while (step->pass != NO_PASS && !ehc_passes[step->pass].run_on_module)
        step++;
    return step;
}

static bool run_and_release(const PipelineStep *first, const PipelineStep *end, Function *function,
                            PipelineOptions options)
{
    const ArenaMark mark = ehc_arena_mark(scratch_of(function));
    const bool changed = run_steps(first, end, function, NULL, options).changed;
    ehc_arena_release(scratch_of(function), mark);
    return changed;
}

/* Each function gets all these steps while it is in the cache. One that they add catches up from
 * the start of the group. */
static bool run_on_each(const PipelineStep *first, const PipelineStep *end, Module *module,
                        PipelineOptions options)
{
    const uint32_t count = module->globals.count;
    bool changed = false;
    FOR_EACH_BODY (body, module)
        changed |= run_and_release(body->global < count ? first : start_of_group(first), end, body,
                                   options);
    return changed;
}

/* These tie handlers and filters to their parents. */
static bool declares_outlining(const Module *module)
{
    FOR_EACH (const Global, global, &module->globals) {
        const Intrinsic intrinsic =
            global->kind == GLOBAL_FUNCTION ? global->function.intrinsic : NOT_INTRINSIC;
        if ((intrinsic >= INTRINSIC_LOCAL_ESCAPE && intrinsic <= INTRINSIC_EXCEPTION_CODE) ||
            intrinsic == INTRINSIC_ACTIONS)
            return true;
    }
    return false;
}

static const PipelineStep *step_of(PassId pass)
{
    const PipelineStep *step = ehc_pipeline;
    while (step->pass != pass)
        step++;
    return step;
}

/* All that outlining adds for it is handlers, so it need not wait for the rest of the module to
 * take those back. An SEH function may also get filters, which stay. */
static bool can_adopt_alone(const Function *function)
{
    return function->form == EH_LANDING_PADS && ehc_personality(function) == PERSONALITY_CXX;
}

/* The steps from `first` up to adopt-handlers, and that too. */
static void outline_and_adopt(const PipelineStep *first, Function *parent, PipelineOptions options)
{
    const PipelineStep *adoption = step_of(PASS_ADOPT_HANDLERS);
    const GlobalId last_before = (GlobalId)(parent->module->globals.count - 1);
    run_and_release(first, adoption, parent, options);
    if (parent->form == EH_LANDING_PADS)
        return; /* another object defines it */
    FOR_EACH_BODY_AFTER (handler, parent->module, last_before)
        run_and_release(start_of_group(adoption), adoption, handler, options);
    const ArenaMark mark = ehc_arena_mark(scratch_of(parent));
    ehc_adopt_new_handlers(parent, last_before);
    ehc_arena_release(scratch_of(parent), mark);
    parent->is_simplified = false;
}

/* Most of what outlining makes is soon garbage, so each function does it in the same memory. */
static void outline_one_by_one(const PipelineStep *first, const PipelineStep *adoption,
                               Module *module, PipelineOptions options)
{
    FOR_EACH_BODY (body, module) {
        if (!can_adopt_alone(body)) {
            run_and_release(first, adoption, body, options);
            continue;
        }
        body->arena = emptied(&module->context->bodies);
        outline_and_adopt(first, body, options);
        ehc_compact_body(body, &module->arena);
    }
}

void ehc_prepare_module(Module *module, PipelineOptions options)
{
    ehc_refuse_attributes(module);
    const bool needs_handlers_apart = options.watcher.changed || declares_outlining(module);
    const PipelineStep *first = ehc_pipeline;
    for (const PipelineStep *end; (end = end_of_group(first))->pass != NO_PASS; first = end + 1) {
        while (first < end && !is_chosen(first, module, options.level))
            first++;
        if (end->pass == PASS_ADOPT_HANDLERS && !needs_handlers_apart)
            outline_one_by_one(first, end, module, options);
        else if (first < end)
            run_on_each(first, end, module, options);
        if (is_chosen(end, module, options.level))
            run_on_module(&ehc_passes[end->pass], module, options.watcher);
    }
}

Analyses ehc_prepare_function(Function *function, PipelineOptions options)
{
    return run_steps(start_of_group(ehc_pipeline_end), ehc_pipeline_end, function, NULL, options)
        .analyses;
}

bool ehc_prepare_without_bodies(Module *module, PipelineOptions options)
{
    if ((options.level == LEVEL_O2 && !module->flags[MODULE_IS_OPTIMISED]) ||
        declares_outlining(module))
        return false;
    ehc_verify_globals(module);
    ehc_run_pass(&ehc_passes[PASS_ADD_LONGJMP_UNWINDER], module);
    return true;
}

Analyses ehc_prepare_alone(Function *function, PipelineOptions options)
{
    ehc_mend_dispatches_in(function);
    const Cfg cfg = ehc_verify_function(function);
    if (function->form != EH_LANDING_PADS)
        return run_steps(ehc_pipeline, ehc_pipeline_end, function,
                         DUPLICATE(scratch_of(function), &cfg, 1), options)
            .analyses;
    if (!can_adopt_alone(function))
        ehc_abandon(function->module->context);
    outline_and_adopt(ehc_pipeline, function, options);
    return run_steps(step_of(PASS_ADOPT_HANDLERS), ehc_pipeline_end, function, NULL, options)
        .analyses;
}

const PipelineStep *ehc_step_from(const PipelineStep *step, const Module *module,
                                  OptimisationLevel level)
{
    while (!is_chosen(step, module, level))
        step++;
    return step;
}

bool ehc_run_step(const PipelineStep *step, Module *module)
{
    if (ehc_passes[step->pass].run_on_module)
        return ehc_run_pass(&ehc_passes[step->pass], module);
    const OptimisationLevel level = step->conditions & AT_O2 ? LEVEL_O2 : LEVEL_O0;
    return run_on_each(step, step + 1, module, (PipelineOptions){.level = level});
}
