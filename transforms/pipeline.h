/* The pipeline, and the ways to run it. Afterwards a function is what the code generator expects:
 *   - it is in funclet form, and every block is reachable and has one colour;
 *   - no pad has a phi, and no value is used outside the funclet that defines it, other than
 *     constants, static allocas and tokens;
 *   - the target of a catchret has no other predecessor and no phi;
 *   - only the intrinsics that legalise.h names are left. */
#ifndef EHC_TRANSFORMS_PIPELINE_H
#define EHC_TRANSFORMS_PIPELINE_H

#include "transforms/passes.h"

typedef enum { LEVEL_O0, LEVEL_O2 } OptimisationLevel;

/* A step is taken if all its conditions hold, on the functions that its pass works on. */
enum {
    ALWAYS = 0,
    AT_O2 = 1 << 0,
    FOR_WINDOWS = 1 << 1,
    FOR_WASM = 1 << 2,
    IF_LANDING_PADS = 1 << 3,
    IF_PERSONALITY = 1 << 4,
    IF_CHANGED = 1 << 5,      /* since `simplify`, or LLVM's optimiser, last ran on the function */
    UNLESS_OPTIMISED = 1 << 6 /* the module, by LLVM */
};

typedef struct {
    PassId pass;
    unsigned conditions;
} PipelineStep;

extern const PipelineStep ehc_pipeline[];          /* ends with NO_PASS */
extern const PipelineStep *const ehc_pipeline_end; /* that last one */

/* Is told of each pass that changed a function. */
typedef struct {
    void (*changed)(void *user, const Pass *pass, const Function *function);
    void *user;
} PassWatcher;

typedef struct {
    OptimisationLevel level;
    PassWatcher watcher;
} PipelineOptions;

/* Runs mend-dispatches, and then the verifier. All else takes only a module that has passed. */
void ehc_admit_module(Module *module, PassWatcher watcher);

/* Runs the pipeline up to the last pass that needs the whole module. */
void ehc_prepare_module(Module *module, PipelineOptions options);

/* Runs the rest on one function, and returns the analyses that still hold. The caller releases the
 * scratch memory. Passes may add functions, which moves the module's globals. */
Analyses ehc_prepare_function(Function *function, PipelineOptions options);

/* For a module whose bodies are in memory one at a time. The first says whether it can do without
 * the passes that need them all, and runs those that need none. The second then admits a function,
 * and runs all the other steps on it. */
bool ehc_prepare_without_bodies(Module *module, PipelineOptions options);
Analyses ehc_prepare_alone(Function *function, PipelineOptions options);

/* The same, one step at a time over the whole module, for those who look in between. */
#define FOR_EACH_STEP(step, module, level)                                      \
    for (const PipelineStep *step = ehc_step_from(ehc_pipeline, module, level); \
         (step)->pass != NO_PASS; (step) = ehc_step_from((step) + 1, module, level))
const PipelineStep *ehc_step_from(const PipelineStep *step, const Module *module,
                                  OptimisationLevel level);
bool ehc_run_step(const PipelineStep *step, Module *module);

/* Runs a pass by itself, after all that it needs. Each says whether anything changed. */
bool ehc_run_pass(const Pass *pass, Module *module);
bool ehc_run_pass_on(const Pass *pass, Function *function);

#endif
