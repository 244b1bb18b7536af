/* The list of passes, and the pipeline that readies a module for code generation. */
#ifndef EHC_TRANSFORMS_PASSES_H
#define EHC_TRANSFORMS_PASSES_H

#include "transforms/analyses.h"

typedef enum { LEVEL_O0, LEVEL_O2 } OptimisationLevel;

typedef struct {
    const char *name;
    const char *purpose;                                 /* one sentence, for --list-passes */
    const char *reason;                                  /* one more, on why it is needed */
    bool (*run)(Function *function, Analyses *analyses); /* says whether it changed anything */
    unsigned forms; /* a bit for each EhForm that it works on; it leaves the others alone */
    void (*run_on_module)(Module *module, bool *changed); /* instead of `run` and `forms` */
} Pass;

typedef struct {
    const Pass *const *items;
    uint32_t count;
} PassList;

PassList ehc_all_passes(void);
const Pass *ehc_find_pass(Text name); /* null if there is none */

/* After these passes a verified function is what the code generator expects:
 *   - every block is reachable and has one colour;
 *   - no pad has a phi, and no value is used outside the funclet that defines it, other than
 *     constants, static allocas and tokens;
 *   - the target of a catchret has no other predecessor and no phi;
 *   - only the intrinsics that expand_intrinsics.h names are left. */
PassList ehc_pipeline(OptimisationLevel level);

/* The passes that -O2 adds at the start of the pipeline. */
PassList ehc_optimisations(void);

/* The first of them, mem2reg and simplify, for a function that has been rebuilt since. */
PassList ehc_local_optimisations(void);

/* Runs a pass on every function, and releases the scratch memory that it used. */
bool ehc_run_pass(const Pass *pass, Module *module);

/* Is told of each pass that changed a function. */
typedef struct {
    void (*changed)(void *user, const Pass *pass, const Function *function);
    void *user;
} PassWatcher;

/* Runs ehc_optimisations. The passes of -O0 remain to be run. */
void ehc_optimise(Module *module, PassWatcher watcher);

/* Runs a list on one function, skipping the passes that need the whole module.
 * Returns the analyses that still hold, for ehc_cfg_of and its kin. The caller releases the scratch
 * memory. Passes may add functions, which moves the module's globals. */
Analyses ehc_run_passes(PassList list, Function *function, PassWatcher watcher);

#endif
