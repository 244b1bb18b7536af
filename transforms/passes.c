/* The list of passes, and the pipelines made of them. */
#include "transforms/passes.h"

#include "transforms/end_pads/end_pads.h"
#include "transforms/legalise/expand_intrinsics.h"
#include "transforms/funclets/funclets.h"
#include "transforms/landing/landing.h"
#include "transforms/legalise/legalise.h"
#include "transforms/funclets/seh.h"
#include "transforms/optimise/simplify.h"
#include "transforms/optimise/whole_module.h"

enum {
    FUNCLETS = 1 << EH_FUNCLETS,
    END_PADS = 1 << EH_END_PADS,
    LANDING_PADS = 1 << EH_LANDING_PADS,
    UNTIL_OUTLINED = FUNCLETS | END_PADS | LANDING_PADS,
    ANY_FORM = UNTIL_OUTLINED | 1 << EH_ACTIONS
};

static bool prepare_funclets(Function *function, Analyses *analyses)
{
    const bool changed = ehc_cut_exits(function, analyses);
    return ehc_demote(function, analyses) || changed;
}

/* clang-format off */
#define PASSES(X) \
    X(REMOVE_UNREACHABLE, "remove-unreachable", ehc_remove_unreachable, ANY_FORM, \
      "Drop the blocks that cannot be reached.", \
      "Later passes assume that every block has a path from the entry.") \
    X(MEM2REG, "mem2reg", ehc_promote_allocas, UNTIL_OUTLINED, \
      "Turn allocas that are only loaded and stored into SSA values.", \
      "A value can stay in a register; an alloca always takes a slot in the frame.") \
    X(SIMPLIFY, "simplify", ehc_simplify, UNTIL_OUTLINED, \
      "Fold constants, drop dead code and merge blocks.", \
      "Front ends leave work that is known to be needless, and it would cost code.") \
    X(SIMPLIFY_CLEANUPS, "simplify-cleanups", ehc_simplify_cleanups, UNTIL_OUTLINED, \
      "Drop the cleanups that do nothing, and merge those that always run together.", \
      "Each cleanup costs a funclet, a state and a call from the runtime.") \
    X(SPLIT_VECTORS, "split-vectors", ehc_split_vectors, ANY_FORM, \
      "Compute each lane of a vector by itself.", \
      "The targets can move a vector, but compute only with scalars.") \
    X(SPLIT_INTEGERS, "split-integers", ehc_split_integers, ANY_FORM, \
      "Compute each integer that is too wide for the target a word at a time.", \
      "No target has integers of more than 128 bits.") \
    X(EXPAND_INTRINSICS, "expand-intrinsics", ehc_expand_intrinsics, ANY_FORM, \
      "Rewrite most intrinsics as plain instructions or calls to the C library.", \
      "The code generator then has far fewer operations to know.") \
    X(HOIST_ALLOCAS, "hoist-allocas", ehc_hoist_allocas, UNTIL_OUTLINED, \
      "Move the allocas of constant size in handlers to the entry block.", \
      "An alloca lasts until the function returns, but a funclet's stack goes when it ends.") \
    X(END_CATCHES, "end-catches", ehc_end_catches, LANDING_PADS, \
      "Call llvm.eh.endcatch wherever a catch ends without one.", \
      "Each block then lies in the same number of catches on every path.") \
    X(PROMOTE_PAD_VALUES, "promote-pad-values", ehc_promote_pad_values, LANDING_PADS, \
      "Take a landing pad's exception and selector out of their allocas.", \
      "Selector tests can be found only once they use the pad's own result.") \
    X(CLASSIFY_BLOCKS, "classify-blocks", ehc_split_for_outlining, LANDING_PADS, \
      "Split blocks where normal code, cleanups, selector tests and catches meet.", \
      "Outlining moves whole blocks, so each must have just one role.") \
    X(ASK_FOR_CODES, "ask-for-codes", ehc_ask_for_exception_codes, LANDING_PADS, \
      "Have __except blocks ask for the exception code, not take it from the pad.", \
      "The runtime never enters the pad, so the pad has no code to give.") \
    X(LIFT_FROM_TESTS, "lift-from-tests", ehc_lift_from_tests, LANDING_PADS, \
      "Move harmless instructions out from among the selector tests.", \
      "The runtime compares the types itself, so code among the tests would never run.") \
    X(DEMOTE_FOR_HANDLERS, "demote-for-handlers", ehc_demote_for_handlers, LANDING_PADS, \
      "Pass through the frame every value that goes into or out of a handler.", \
      "A handler will be another function, which shares only the frame with this one.") \
    X(OUTLINE_HANDLERS, "outline-handlers", ehc_outline_handlers, LANDING_PADS, \
      "Copy each cleanup and catch into a function, and list them in the pads.", \
      "Microsoft's runtime calls handlers; it never jumps to a landing pad.") \
    X(REPLACE_PADS, "replace-pads", ehc_replace_pads, LANDING_PADS, \
      "Drop the outlined code, leaving each pad its actions and an indirectbr.", \
      "What is left says which handlers to call, and where each may continue.") \
    X(LOWER_TERMINATE_PADS, "lower-terminate-pads", ehc_lower_terminate_pads, END_PADS, \
      "Make each terminatepad a cleanup that calls its function.", \
      "The tables can end a program only by way of a cleanup.") \
    X(READ_CODES_EARLY, "read-codes-early", ehc_read_codes_early, END_PADS, \
      "Ask for an exception code as soon as its catchpad is entered.", \
      "Copies of a catch may share a continuation, where it is too late to ask.") \
    X(SEPARATE_PARENTS, "separate-parents", ehc_separate_parents, END_PADS, \
      "Copy funclets until each has one parent, and cut the edges that cannot be taken.", \
      "States form a tree, so a funclet can have only one place in it.") \
    X(WRITE_PARENTS, "write-parents", ehc_write_parents, END_PADS, \
      "Rewrite end pads as catchswitches, parents and funclet bundles.", \
      "State numbering reads nesting from parents, which end pads only imply.") \
    X(SPELL_OUT_CATCHES, "spell-out-catches", ehc_spell_out_catches, FUNCLETS, \
      "Give each catchpad its usual arguments, and drop the handlers behind a catch-all.", \
      "In the tables a catch-all must be the last handler of its try.") \
    X(INVOKE_IN_FUNCLETS, "invoke-in-funclets", ehc_invoke_in_funclets, FUNCLETS, \
      "Give an edge to each exception that leaves a funclet for a pad without one.", \
      "Other passes go by the edges, and would lose what the funclet has stored.") \
    X(SAVE_EXCEPTION_CODES, "save-exception-codes", ehc_save_exception_codes, FUNCLETS, \
      "Have filters store the exception codes that __except blocks ask for.", \
      "Only the filter is shown the exception; the block runs after unwinding.") \
    X(SPLIT_SCOPE_EXITS, "split-scope-exits", ehc_split_scope_exits, FUNCLETS, \
      "End a block where it may leave a scope that catches hardware faults.", \
      "A fault can come at any instruction, and a block has only one state.") \
    X(CLONE_FUNCLETS, "clone-funclets", ehc_clone_funclets, FUNCLETS, \
      "Give each funclet its own copy of the blocks that it shares.", \
      "A funclet is compiled as a function, and two cannot share code.") \
    X(CUT_EXITS, "cut-exits", ehc_cut_exits, FUNCLETS, \
      "Make unreachable the exits and calls that belong to another funclet.", \
      "A copied block may keep a way out that only its original could take.") \
    X(CHECK_ALLOCAS, "check-allocas", ehc_check_allocas, FUNCLETS, \
      "Refuse an alloca in a funclet that may be used after the funclet has ended.", \
      "Its memory is on the funclet's own stack, which is gone by then.") \
    X(ISOLATE_CONTINUATIONS, "isolate-continuations", ehc_isolate_continuations, FUNCLETS, \
      "Give each catchret a target of its own, without phis.", \
      "The runtime makes this jump, so the edge has no place for copies.") \
    X(CONFINE_PHIS, "confine-phis", ehc_confine_phis, FUNCLETS, \
      "Let the phis of a catchswitch be used only by phis of its successors.", \
      "A catchswitch has no code of its own in which to load a value.") \
    X(DEMOTE_PAD_PHIS, "demote-pad-phis", ehc_demote_pad_phis, FUNCLETS, \
      "Carry the phis of pads through frame slots.", \
      "The runtime enters a pad, so its incoming edges have no place for copies.") \
    X(DEMOTE, "demote", ehc_demote, FUNCLETS, \
      "Pass through the frame every value that crosses the edge of a funclet.", \
      "No register survives the trip through the runtime.") \
    X(OUTLINE_CLEANUPS, "outline-cleanups", ehc_outline_cleanups, FUNCLETS, \
      "Move each C++ cleanup that holds a try into a function of its own.", \
      "The tables give a cleanup no states, so it cannot hold a try.") \
    X(PREPARE_FUNCLETS, "prepare-funclets", prepare_funclets, FUNCLETS, \
      "Run everything from clone-funclets to demote.", \
      "The code generator needs funclets that share neither blocks nor registers.")

#define MODULE_PASSES(X) \
    X(PROPAGATE_ARGUMENTS, "propagate-arguments", ehc_propagate_arguments, 0, \
      "Replace an argument by the constant that every call site passes.", \
      "A constant can be folded, and may show that a throw is never reached.") \
    X(INFER_NOUNWIND, "infer-nounwind", ehc_infer_nounwind, 0, \
      "Find the functions that cannot throw, and turn their invokes into calls.", \
      "A pad that nothing unwinds to needs neither code nor tables.")

#define AS_ID(id, name, run, forms, purpose, reason) PASS_##id,
#define AS_PASS(id, name, run, forms, purpose, reason) {name, purpose, reason, run, forms, NULL},
#define AS_MODULE_PASS(id, name, run, forms, purpose, reason) {name, purpose, reason, NULL, forms, run},
#define AS_POINTER(id, name, run, forms, purpose, reason) &passes[PASS_##id],
enum { PASSES(AS_ID) MODULE_PASSES(AS_ID) PASS_COUNT };
static const Pass passes[PASS_COUNT] = {PASSES(AS_PASS) MODULE_PASSES(AS_MODULE_PASS)};
/* clang-format on */

PassList ehc_all_passes(void)
{
    static const Pass *const all[] = {PASSES(AS_POINTER) MODULE_PASSES(AS_POINTER)};
    return (PassList){all, PASS_COUNT};
}

const Pass *ehc_find_pass(Text name)
{
    for (const Pass *pass = passes; pass < passes + PASS_COUNT; pass++)
        if (text_is(name, pass->name))
            return pass;
    return NULL;
}

/* Where the lists below lie in the pipeline. The optimisations start by making all edges plain. */
enum { FIRST_LOCAL_OPTIMISATION = 3, LOCAL_OPTIMISATIONS = 2, OPTIMISATIONS = 10 };

PassList ehc_pipeline(OptimisationLevel level)
{
    static const Pass *const pipeline[] = {
        &passes[PASS_END_CATCHES],
        &passes[PASS_WRITE_PARENTS],
        &passes[PASS_INVOKE_IN_FUNCLETS],
        &passes[PASS_MEM2REG],
        &passes[PASS_SIMPLIFY],
        &passes[PASS_PROPAGATE_ARGUMENTS],
        &passes[PASS_SIMPLIFY],
        &passes[PASS_INFER_NOUNWIND],
        &passes[PASS_SIMPLIFY_CLEANUPS],
        &passes[PASS_SIMPLIFY],

        &passes[PASS_REMOVE_UNREACHABLE],
        &passes[PASS_HOIST_ALLOCAS],
        &passes[PASS_SPLIT_VECTORS],
        &passes[PASS_EXPAND_INTRINSICS],
        &passes[PASS_SPLIT_INTEGERS],

        &passes[PASS_END_CATCHES],
        &passes[PASS_PROMOTE_PAD_VALUES],
        &passes[PASS_CLASSIFY_BLOCKS],
        &passes[PASS_ASK_FOR_CODES],
        &passes[PASS_LIFT_FROM_TESTS],
        &passes[PASS_DEMOTE_FOR_HANDLERS],
        &passes[PASS_OUTLINE_HANDLERS],
        &passes[PASS_REPLACE_PADS],

        &passes[PASS_LOWER_TERMINATE_PADS],
        &passes[PASS_READ_CODES_EARLY],
        &passes[PASS_SEPARATE_PARENTS],
        &passes[PASS_WRITE_PARENTS],

        &passes[PASS_SPELL_OUT_CATCHES],
        &passes[PASS_INVOKE_IN_FUNCLETS],
        &passes[PASS_SAVE_EXCEPTION_CODES],
        &passes[PASS_SPLIT_SCOPE_EXITS],
        &passes[PASS_CLONE_FUNCLETS],
        &passes[PASS_CUT_EXITS],
        &passes[PASS_CHECK_ALLOCAS],
        &passes[PASS_OUTLINE_CLEANUPS],
        &passes[PASS_DEMOTE],
    };
    const uint32_t skipped = level == LEVEL_O0 ? OPTIMISATIONS : 0;
    return (PassList){pipeline + skipped, (uint32_t)COUNT_OF(pipeline) - skipped};
}

PassList ehc_optimisations(void)
{
    return (PassList){ehc_pipeline(LEVEL_O2).items, OPTIMISATIONS};
}

PassList ehc_local_optimisations(void)
{
    return (PassList){ehc_pipeline(LEVEL_O2).items + FIRST_LOCAL_OPTIMISATION, LOCAL_OPTIMISATIONS};
}
