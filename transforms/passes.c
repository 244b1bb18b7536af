/* The list of passes, and the pipelines made of them. */
#include "transforms/passes.h"

#include "transforms/expand_intrinsics.h"
#include "transforms/funclets.h"
#include "transforms/seh.h"
#include "transforms/simplify.h"

static bool prepare_funclets(Function *function, Analyses *analyses)
{
    const bool changed = ehc_cut_exits(function, analyses);
    return ehc_demote(function, analyses) || changed;
}

/* clang-format off */
#define PASSES(X) \
    X(REMOVE_UNREACHABLE, "remove-unreachable", ehc_remove_unreachable, \
      "Drop the blocks that cannot be reached.") \
    X(MEM2REG, "mem2reg", ehc_promote_allocas, \
      "Turn allocas that are only loaded and stored into SSA values.") \
    X(EXPAND_INTRINSICS, "expand-intrinsics", ehc_expand_intrinsics, \
      "Rewrite most intrinsics as plain instructions or calls to the C library.") \
    X(SAVE_EXCEPTION_CODES, "save-exception-codes", ehc_save_exception_codes, \
      "Have filters store the exception codes that __except blocks ask for.") \
    X(SPLIT_SCOPE_EXITS, "split-scope-exits", ehc_split_scope_exits, \
      "End a block where it may leave a scope that catches hardware faults.") \
    X(CLONE_FUNCLETS, "clone-funclets", ehc_clone_funclets, \
      "Give each funclet its own copy of the blocks that it shares.") \
    X(CUT_EXITS, "cut-exits", ehc_cut_exits, \
      "Make unreachable the exits and calls that belong to another funclet.") \
    X(ISOLATE_CONTINUATIONS, "isolate-continuations", ehc_isolate_continuations, \
      "Give each catchret a target of its own, without phis.") \
    X(CONFINE_PHIS, "confine-phis", ehc_confine_phis, \
      "Let the phis of a catchswitch be used only by phis of its successors.") \
    X(DEMOTE_PAD_PHIS, "demote-pad-phis", ehc_demote_pad_phis, \
      "Carry the phis of pads through frame slots.") \
    X(DEMOTE, "demote", ehc_demote, \
      "Pass through the frame every value that crosses the edge of a funclet.") \
    X(PREPARE_FUNCLETS, "prepare-funclets", prepare_funclets, \
      "Run everything from clone-funclets to demote.")

#define AS_ID(id, name, run, purpose) PASS_##id,
#define AS_PASS(id, name, run, purpose) {name, purpose, run},
#define AS_POINTER(id, name, run, purpose) &passes[PASS_##id],
enum { PASSES(AS_ID) PASS_COUNT };
static const Pass passes[PASS_COUNT] = {PASSES(AS_PASS)};
/* clang-format on */

PassList ehc_all_passes(void)
{
    static const Pass *const all[] = {PASSES(AS_POINTER)};
    return (PassList){all, PASS_COUNT};
}

const Pass *ehc_find_pass(Text name)
{
    for (const Pass *pass = passes; pass < passes + PASS_COUNT; pass++)
        if (text_is(name, pass->name))
            return pass;
    return NULL;
}

PassList ehc_pipeline(OptimisationLevel level)
{
    static const Pass *const pipeline[] = {
        &passes[PASS_MEM2REG], /* only when optimising */
        &passes[PASS_REMOVE_UNREACHABLE],
        &passes[PASS_EXPAND_INTRINSICS],
        &passes[PASS_SAVE_EXCEPTION_CODES],
        &passes[PASS_SPLIT_SCOPE_EXITS],
        &passes[PASS_CLONE_FUNCLETS],
        &passes[PASS_CUT_EXITS],
        &passes[PASS_DEMOTE],
    };
    const uint32_t skipped = level == LEVEL_O0 ? 1 : 0;
    return (PassList){pipeline + skipped, (uint32_t)COUNT_OF(pipeline) - skipped};
}

static bool run(const Pass *pass, Function *function, Analyses *analyses)
{
    return ehc_personality(function) != PERSONALITY_FOREIGN && pass->run(function, analyses);
}

bool ehc_run_pass(const Pass *pass, Module *module)
{
    bool changed = false;
    FOR_EACH_GLOBAL (id, module) {
        Function *function = global_body(module, id);
        if (!function)
            continue;
        const ArenaMark mark = ehc_arena_mark(scratch_of(function));
        changed |= run(pass, function, &(Analyses){.function = function});
        ehc_arena_release(scratch_of(function), mark);
    }
    return changed;
}

Analyses ehc_run_passes(PassList list, Function *function)
{
    Analyses analyses = {.function = function};
    if (ehc_personality(function) != PERSONALITY_FOREIGN)
        for (uint32_t i = 0; i < list.count; i++)
            list.items[i]->run(function, &analyses);
    return analyses;
}
