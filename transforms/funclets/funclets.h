/* Preparing funclets. The runtime calls each catch and cleanup as a function of its own that shares
 * only the frame with its parent. These passes make the IR say so. passes.h says what each
 * does and needs. */
#ifndef EHC_TRANSFORMS_FUNCLETS_FUNCLETS_H
#define EHC_TRANSFORMS_FUNCLETS_FUNCLETS_H

#include "transforms/analyses.h"

bool ehc_hoist_allocas(Function *function, Analyses *analyses); /* for any form */
bool ehc_check_allocas(Function *function, Analyses *analyses);
bool ehc_spell_out_catches(Function *function, Analyses *analyses);
bool ehc_invoke_in_funclets(Function *function, Analyses *analyses);
bool ehc_clone_funclets(Function *function, Analyses *analyses);
bool ehc_cut_exits(Function *function, Analyses *analyses);
bool ehc_isolate_continuations(Function *function, Analyses *analyses);
bool ehc_confine_phis(Function *function, Analyses *analyses);
bool ehc_demote_pad_phis(Function *function, Analyses *analyses);
bool ehc_demote(Function *function, Analyses *analyses);

bool ehc_outline_cleanups(Function *function, Analyses *analyses);

#define LONGJMP_UNWINDER "longjmp.unwind.catch"
void ehc_add_longjmp_unwinder(Module *module, bool *changed);
void ehc_mend_dispatches(Module *module, bool *changed);
bool ehc_mend_dispatches_in(Function *function);

/* Whether no exception gets past a catchpad. */
bool ehc_is_catch_all(const Function *function, ValueId pad);

bool ehc_has_pad_phis(const Function *function);
bool ehc_has_try_in_cleanup(const Function *function);

/* Whether an instruction can run in the funclet of that colour. */
bool ehc_can_run_in(const Function *function, const Value *instruction, BlockId colour);

/* Whether it can run in some funclet that reaches its block. Fails for a call that may throw and
 * cannot, as its "funclet" bundle is then wrong. */
bool ehc_check_can_run(const Function *function, const Colours *colours, ValueId instruction);

/* Makes each of these `unreachable`, and drops what that cuts off. No two may share a block.
 * Says whether there were any. */
bool ehc_cut_all(Function *function, Analyses *analyses, const ValueList *instructions);

bool ehc_save_exception_codes(Function *function, Analyses *analyses);
bool ehc_split_scope_exits(Function *function, Analyses *analyses);

/* Whether the function's code must be sorted by state; see isolate_invokes.c. */
bool ehc_needs_whole_scopes(const Function *function);
bool ehc_isolate_invokes(Function *function, Analyses *analyses);

#endif
