/* The pipeline: every pass between verified IR and the numbering of states, in order. */
#include "transforms/pipeline.h"

const PipelineStep ehc_pipeline[] = {
    /* The optimiser goes by edges, so first give one to each way that an exception can take.
     * These six stand again below, where they run at -O0. */
    {PASS_END_CATCHES, AT_O2},
    {PASS_LOWER_TERMINATE_PADS, AT_O2},
    {PASS_READ_CODES_EARLY, AT_O2},
    {PASS_SEPARATE_PARENTS, AT_O2},
    {PASS_WRITE_PARENTS, AT_O2},
    {PASS_INVOKE_IN_FUNCLETS, AT_O2},
    {PASS_MEM2REG, AT_O2 | IF_CHANGED},
    {PASS_SIMPLIFY, AT_O2 | IF_CHANGED},
    {PASS_PROPAGATE_ARGUMENTS, AT_O2 | UNLESS_OPTIMISED},
    {PASS_SIMPLIFY, AT_O2 | IF_CHANGED},
    {PASS_INFER_NOUNWIND, AT_O2 | UNLESS_OPTIMISED},
    {PASS_SIMPLIFY_CLEANUPS, AT_O2},
    {PASS_SIMPLIFY, AT_O2 | IF_CHANGED},

    /* Landing pads become handler functions, and those become funclets. */
    {PASS_REMOVE_UNREACHABLE, IF_LANDING_PADS},
    {PASS_HOIST_ALLOCAS, IF_LANDING_PADS},
    {PASS_SPLIT_VECTORS, IF_LANDING_PADS},
    {PASS_EXPAND_INTRINSICS, IF_LANDING_PADS},
    {PASS_SPLIT_INTEGERS, IF_LANDING_PADS},
    {PASS_END_CATCHES, ALWAYS},
    {PASS_PROMOTE_PAD_VALUES, ALWAYS},
    {PASS_CLASSIFY_BLOCKS, ALWAYS},
    {PASS_ASK_FOR_CODES, ALWAYS},
    {PASS_LIFT_FROM_TESTS, ALWAYS},
    {PASS_DEMOTE_FOR_HANDLERS, ALWAYS},
    {PASS_OUTLINE_HANDLERS, ALWAYS},
    {PASS_REPLACE_PADS, ALWAYS},
    {PASS_ADOPT_HANDLERS, ALWAYS},
    {PASS_MEM2REG, AT_O2 | IF_CHANGED | IF_PERSONALITY}, /* takes back what outlining demoted */
    {PASS_SIMPLIFY, AT_O2 | IF_CHANGED | IF_PERSONALITY},

    /* What a target needs of the whole module. In wasm a call must know its callee's signature,
     * which splitting changes. */
    {PASS_SPLIT_VECTORS, FOR_WASM},
    {PASS_EXPAND_INTRINSICS, FOR_WASM},
    {PASS_SPLIT_INTEGERS, FOR_WASM},
    {PASS_ADD_LONGJMP_UNWINDER, FOR_WINDOWS},

    /* No later pass needs the whole module, so a function gets the rest as it is compiled. */
    {PASS_REMOVE_UNREACHABLE, ALWAYS},
    {PASS_HOIST_ALLOCAS, ALWAYS},
    {PASS_SPLIT_VECTORS, ALWAYS},
    {PASS_EXPAND_INTRINSICS, ALWAYS},
    {PASS_SPLIT_INTEGERS, ALWAYS},

    /* End pads become funclets. */
    {PASS_LOWER_TERMINATE_PADS, ALWAYS},
    {PASS_READ_CODES_EARLY, ALWAYS},
    {PASS_SEPARATE_PARENTS, ALWAYS},
    {PASS_WRITE_PARENTS, ALWAYS},

    /* Funclets come to share neither blocks nor registers. LLVM does this in WinEHPrepare. */
    {PASS_SPELL_OUT_CATCHES, ALWAYS},
    {PASS_INVOKE_IN_FUNCLETS, ALWAYS},
    {PASS_SAVE_EXCEPTION_CODES, ALWAYS},
    {PASS_SPLIT_SCOPE_EXITS, ALWAYS},
    {PASS_CLONE_FUNCLETS, ALWAYS},
    {PASS_CUT_EXITS, ALWAYS},
    {PASS_CHECK_ALLOCAS, ALWAYS},
    {PASS_OUTLINE_CLEANUPS, ALWAYS},
    {PASS_ISOLATE_CONTINUATIONS, ALWAYS},
    {PASS_CONFINE_PHIS, ALWAYS},
    {PASS_DEMOTE_PAD_PHIS, ALWAYS},
    {PASS_DEMOTE, ALWAYS},

    /* What is left for the x86 code generator's sake. */
    {PASS_LEGALISE, FOR_WINDOWS},
    {PASS_FREEZE_FOR_SETJMP, FOR_WINDOWS},
    {PASS_ISOLATE_INVOKES, FOR_WINDOWS},
    {NO_PASS, ALWAYS},
};

const PipelineStep *const ehc_pipeline_end = &ehc_pipeline[COUNT_OF(ehc_pipeline) - 1];
