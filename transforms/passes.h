/* Every pass: its name, what it does and why, and what it needs. pipeline.c has their order. */
#ifndef EHC_TRANSFORMS_PASSES_H
#define EHC_TRANSFORMS_PASSES_H

#include "transforms/analyses.h"

/* clang-format off */
#define PASSES(X) \
    X(REMOVE_UNREACHABLE, "remove-unreachable", \
      "Drop the blocks that cannot be reached.", \
      "Later passes assume that every block has a path from the entry.", \
      .run = ehc_remove_unreachable, .forms = ANY_FORM) \
    X(MEM2REG, "mem2reg", \
      "Turn allocas that are only loaded and stored into SSA values.", \
      "A value can stay in a register; an alloca always takes a slot in the frame.", \
      .run = ehc_promote_allocas, .forms = UNTIL_OUTLINED, .needs = {PASS_REMOVE_UNREACHABLE}) \
    X(SIMPLIFY, "simplify", \
      "Fold constants, drop dead code and merge blocks.", \
      "Front ends leave work that is known to be needless, and it would cost code.", \
      .run = ehc_simplify, .forms = UNTIL_OUTLINED, .needs = {PASS_REMOVE_UNREACHABLE}) \
    X(SIMPLIFY_CLEANUPS, "simplify-cleanups", \
      "Drop the cleanups that do nothing, and merge those that always run together.", \
      "Each cleanup costs a funclet, a state and a call from the runtime.", \
      .run = ehc_simplify_cleanups, .forms = UNTIL_OUTLINED, .wants = HOLDS_PAD, \
      .needs = {PASS_REMOVE_UNREACHABLE}) \
    X(SPLIT_VECTORS, "split-vectors", \
      "Compute lane by lane whatever the target cannot do to a whole vector.", \
      "SSE2 has only some operations, on some types; for WebAssembly ehc uses none.", \
      .run = ehc_split_vectors, .forms = ANY_FORM, .wants = HOLDS_VECTOR, \
      .needs = {PASS_REMOVE_UNREACHABLE}) \
    X(SCALARISE, "scalarise", \
      "Compute each lane of every vector by itself.", \
      "The interpreter can move a vector, but computes only with scalars.", \
      .run = ehc_scalarise, .forms = ANY_FORM, .wants = HOLDS_VECTOR, \
      .needs = {PASS_REMOVE_UNREACHABLE}) \
    X(SPLIT_INTEGERS, "split-integers", \
      "Compute each integer that is too wide for the target a word at a time.", \
      "No target has integers of more than 128 bits.", \
      .run = ehc_split_integers, .forms = ANY_FORM, .applies = ehc_may_have_wide_integers, \
      .needs = {PASS_REMOVE_UNREACHABLE, PASS_EXPAND_INTRINSICS}) \
    X(EXPAND_INTRINSICS, "expand-intrinsics", \
      "Rewrite most intrinsics as plain instructions or calls to the C library.", \
      "The code generator then has far fewer operations to know.", \
      .run = ehc_expand_intrinsics, .forms = ANY_FORM, .wants = HOLDS_INTRINSIC, \
      .needs = {PASS_SPLIT_VECTORS}) \
    X(HOIST_ALLOCAS, "hoist-allocas", \
      "Move the allocas of constant size in handlers to the entry block.", \
      "An alloca lasts until the function returns, but a funclet's stack goes when it ends.", \
      .run = ehc_hoist_allocas, .forms = UNTIL_OUTLINED, .wants = HOLDS_LATE_ALLOCA) \
    X(END_CATCHES, "end-catches", \
      "Call llvm.eh.endcatch wherever a catch ends without one.", \
      "Each block then lies in the same number of catches on every path.", \
      .run = ehc_end_catches, .forms = LANDING_PADS, .applies = is_not_outlined) \
    X(PROMOTE_PAD_VALUES, "promote-pad-values", \
      "Take a landing pad's exception and selector out of their allocas.", \
      "Selector tests can be found only once they use the pad's own result.", \
      .run = ehc_promote_pad_values, .forms = LANDING_PADS, \
      .needs = {PASS_END_CATCHES, PASS_REMOVE_UNREACHABLE}) \
    X(CLASSIFY_BLOCKS, "classify-blocks", \
      "Split blocks where normal code, cleanups, selector tests and catches meet.", \
      "Outlining moves whole blocks, so each must have just one role.", \
      .run = ehc_split_for_outlining, .forms = LANDING_PADS, .applies = is_not_outlined, \
      .needs = {PASS_PROMOTE_PAD_VALUES}) \
    X(ASK_FOR_CODES, "ask-for-codes", \
      "Have __except blocks ask for the exception code, not take it from the pad.", \
      "The runtime never enters the pad, so the pad has no code to give.", \
      .run = ehc_ask_for_exception_codes, .forms = LANDING_PADS, .applies = is_not_outlined, \
      .needs = {PASS_CLASSIFY_BLOCKS}) \
    X(LIFT_FROM_TESTS, "lift-from-tests", \
      "Move harmless instructions out from among the selector tests.", \
      "The runtime compares the types itself, so code among the tests would never run.", \
      .run = ehc_lift_from_tests, .forms = LANDING_PADS, .applies = is_not_outlined, \
      .needs = {PASS_ASK_FOR_CODES}) \
    X(DEMOTE_FOR_HANDLERS, "demote-for-handlers", \
      "Pass through the frame every value that goes into or out of a handler.", \
      "A handler will be another function, which shares only the frame with this one.", \
      .run = ehc_demote_for_handlers, .forms = LANDING_PADS, .applies = is_not_outlined, \
      .needs = {PASS_LIFT_FROM_TESTS}) \
    X(OUTLINE_HANDLERS, "outline-handlers", \
      "Copy each cleanup and catch into a function, and list them in the pads.", \
      "Microsoft's runtime calls handlers; it never jumps to a landing pad.", \
      .run = ehc_outline_handlers, .forms = LANDING_PADS, .applies = is_not_outlined, \
      .needs = {PASS_DEMOTE_FOR_HANDLERS}) \
    X(REPLACE_PADS, "replace-pads", \
      "Drop the outlined code, leaving each pad its actions and an indirectbr.", \
      "What is left says which handlers to call, and where each may continue.", \
      .run = ehc_replace_pads, .forms = LANDING_PADS, .needs = {PASS_OUTLINE_HANDLERS}) \
    X(LOWER_TERMINATE_PADS, "lower-terminate-pads", \
      "Make each terminatepad a cleanup that calls its function.", \
      "The tables can end a program only by way of a cleanup.", \
      .run = ehc_lower_terminate_pads, .forms = END_PADS) \
    X(READ_CODES_EARLY, "read-codes-early", \
      "Ask for an exception code as soon as its catchpad is entered.", \
      "Copies of a catch may share a continuation, where it is too late to ask.", \
      .run = ehc_read_codes_early, .forms = END_PADS) \
    X(SEPARATE_PARENTS, "separate-parents", \
      "Copy funclets until each has one parent, and cut the edges that cannot be taken.", \
      "States form a tree, so a funclet can have only one place in it.", \
      .run = ehc_separate_parents, .forms = END_PADS, \
      .needs = {PASS_LOWER_TERMINATE_PADS, PASS_READ_CODES_EARLY, PASS_REMOVE_UNREACHABLE}) \
    X(WRITE_PARENTS, "write-parents", \
      "Rewrite end pads as catchswitches, parents and funclet bundles.", \
      "State numbering reads nesting from parents, which end pads only imply.", \
      .run = ehc_write_parents, .forms = END_PADS, .needs = {PASS_SEPARATE_PARENTS}) \
    X(SPELL_OUT_CATCHES, "spell-out-catches", \
      "Give each catchpad its usual arguments, and drop the handlers behind a catch-all.", \
      "In the tables a catch-all must be the last handler of its try.", \
      .run = ehc_spell_out_catches, .forms = FUNCLETS, .wants = HOLDS_PAD) \
    X(INVOKE_IN_FUNCLETS, "invoke-in-funclets", \
      "Give an edge to each exception that leaves a funclet for a pad without one.", \
      "Other passes go by the edges, and would lose what the funclet has stored.", \
      .run = ehc_invoke_in_funclets, .forms = FUNCLETS, .wants = HOLDS_PAD) \
    X(SAVE_EXCEPTION_CODES, "save-exception-codes", \
      "Have filters store the exception codes that __except blocks ask for.", \
      "Only the filter is shown the exception; the block runs after unwinding.", \
      .run = ehc_save_exception_codes, .forms = FUNCLETS, .wants = HOLDS_PAD) \
    X(SPLIT_SCOPE_EXITS, "split-scope-exits", \
      "End a block where it may leave a scope that catches hardware faults.", \
      "A fault can come at any instruction, and a block has only one state.", \
      .run = ehc_split_scope_exits, .forms = FUNCLETS, .wants = HOLDS_PAD) \
    X(CLONE_FUNCLETS, "clone-funclets", \
      "Give each funclet its own copy of the blocks that it shares.", \
      "A funclet is compiled as a function, and two cannot share code.", \
      .run = ehc_clone_funclets, .forms = FUNCLETS, .wants = HOLDS_PAD, \
      .needs = {PASS_REMOVE_UNREACHABLE}) \
    X(CUT_EXITS, "cut-exits", \
      "Make unreachable the exits and calls that belong to another funclet.", \
      "A copied block may keep a way out that only its original could take.", \
      .run = ehc_cut_exits, .forms = FUNCLETS, .wants = HOLDS_PAD, \
      .needs = {PASS_CLONE_FUNCLETS}) \
    X(CHECK_ALLOCAS, "check-allocas", \
      "Refuse an alloca in a funclet that may be used after the funclet has ended.", \
      "Its memory is on the funclet's own stack, which is gone by then.", \
      .run = ehc_check_allocas, .forms = FUNCLETS, .wants = HOLDS_LATE_ALLOCA, \
      .needs = {PASS_CLONE_FUNCLETS}) \
    X(ISOLATE_CONTINUATIONS, "isolate-continuations", \
      "Give each catchret a target of its own, without phis.", \
      "The runtime makes this jump, so the edge has no place for copies.", \
      .run = ehc_isolate_continuations, .forms = FUNCLETS, .wants = HOLDS_PAD) \
    X(CONFINE_PHIS, "confine-phis", \
      "Let the phis of a catchswitch be used only by phis of its successors.", \
      "A catchswitch has no code of its own in which to load a value.", \
      .run = ehc_confine_phis, .forms = FUNCLETS, .wants = HOLDS_PAD, \
      .applies = ehc_has_pad_phis, .needs = {PASS_REMOVE_UNREACHABLE}) \
    X(DEMOTE_PAD_PHIS, "demote-pad-phis", \
      "Carry the phis of pads through frame slots.", \
      "The runtime enters a pad, so its incoming edges have no place for copies.", \
      .run = ehc_demote_pad_phis, .forms = FUNCLETS, .wants = HOLDS_PAD, \
      .applies = ehc_has_pad_phis, .needs = {PASS_CONFINE_PHIS}) \
    X(DEMOTE, "demote", \
      "Pass through the frame every value that crosses the edge of a funclet.", \
      "No register survives the trip through the runtime.", \
      .run = ehc_demote, .forms = FUNCLETS, .wants = HOLDS_PAD, \
      .needs = {PASS_CLONE_FUNCLETS, PASS_ISOLATE_CONTINUATIONS, PASS_DEMOTE_PAD_PHIS}) \
    X(OUTLINE_CLEANUPS, "outline-cleanups", \
      "Move each C++ cleanup that holds a try into a function of its own.", \
      "The tables give a cleanup no states, so it cannot hold a try.", \
      .run = ehc_outline_cleanups, .forms = FUNCLETS, .wants = HOLDS_PAD, \
      .applies = ehc_has_try_in_cleanup, .needs = {PASS_PREPARE_FUNCLETS}) \
    X(PREPARE_FUNCLETS, "prepare-funclets", \
      "Run everything from clone-funclets to demote.", \
      "The code generator needs funclets that share neither blocks nor registers.", \
      .forms = FUNCLETS, .needs = {PASS_CUT_EXITS, PASS_DEMOTE}) \
    X(LEGALISE, "legalise", \
      "Rewrite what the processor has no instructions for.", \
      "Selection can then turn each operation into code by itself.", \
      .run = ehc_legalise, .forms = ANY_FORM, .wants = HOLDS_HARD_ARITHMETIC, \
      .needs = {PASS_SPLIT_INTEGERS}) \
    X(FREEZE_FOR_SETJMP, "freeze-for-setjmp", \
      "Freeze each computed value that may be used after a setjmp.", \
      "Computed again after a longjmp, it could get the operands of a later round of a loop.", \
      .run = ehc_freeze_for_setjmp, .forms = ANY_FORM, .wants = HOLDS_SETJMP) \
    X(ISOLATE_INVOKES, "isolate-invokes", \
      "Give each invoke a block of its own, where code must be sorted by state.", \
      "A block can be sorted only if it has one state.", \
      .run = ehc_isolate_invokes, .forms = FUNCLETS, .wants = HOLDS_PAD, \
      .applies = ehc_needs_whole_scopes) \
    X(PROPAGATE_ARGUMENTS, "propagate-arguments", \
      "Replace an argument by the constant that every call site passes.", \
      "A constant can be folded, and may show that a throw is never reached.", \
      .run_on_module = ehc_propagate_arguments) \
    X(INFER_NOUNWIND, "infer-nounwind", \
      "Find the functions that cannot throw, and turn their invokes into calls.", \
      "A pad that nothing unwinds to needs neither code nor tables.", \
      .run_on_module = ehc_infer_nounwind) \
    X(ADOPT_HANDLERS, "adopt-handlers", \
      "Merge the lists of actions into one tree, and take each handler back as a funclet.", \
      "States, frames and tables are then made in one way for every form.", \
      .run_on_module = ehc_adopt_handlers) \
    X(ADD_LONGJMP_UNWINDER, "add-longjmp-unwinder", \
      "Add the routine that an x86 setjmp needs if it is called in a catch.", \
      "There the newest registration node is the runtime's own, not the function's.", \
      .run_on_module = ehc_add_longjmp_unwinder) \
    X(MEND_DISPATCHES, "mend-dispatches", \
      "Move arithmetic out of the block of a catchswitch, as the IR is read.", \
      "No code can run there, but clang sometimes leaves some.", \
      .run_on_module = ehc_mend_dispatches)

#define AS_PASS_ID(id, ...) PASS_##id,
typedef enum { NO_PASS, PASSES(AS_PASS_ID) PASS_COUNT } PassId;
/* clang-format on */

typedef struct {
    const char *name, *purpose, *reason;
    bool (*run)(Function *function, Analyses *analyses); /* says whether it changed anything */
    unsigned forms; /* a bit for each EhForm that it works on; it leaves the others alone */
    unsigned wants; /* Contents bits; if given, it leaves alone a function with none of them */
    bool (*applies)(const Function *function); /* if given, it leaves alone those that fail this */
    PassId needs[3]; /* the runner runs these first, unless they have run already */
    void (*run_on_module)(Module *module, bool *changed); /* instead of the five above; by global */
} Pass;

typedef struct {
    const Pass *const *items;
    uint32_t count;
} PassList;

extern const Pass ehc_passes[PASS_COUNT];
PassList ehc_all_passes(void);
const Pass *ehc_find_pass(Text name); /* null if there is none */

#endif
