/* The passes that turn landing pads into handler functions and then funclets, in the order they
 * run. After each, the function still does what it did. passes.h says what each does and needs. */
#ifndef EHC_TRANSFORMS_LANDING_LANDING_H
#define EHC_TRANSFORMS_LANDING_LANDING_H

#include "analysis/landing/action_lists.h"
#include "analysis/landing/stale_values.h"
#include "transforms/demotion.h"

bool ehc_end_catches(Function *function, Analyses *analyses);
bool ehc_promote_pad_values(Function *function, Analyses *analyses);
bool ehc_split_for_outlining(Function *function, Analyses *analyses); /* classify-blocks */
bool ehc_ask_for_exception_codes(Function *function, Analyses *analyses);
bool ehc_lift_from_tests(Function *function, Analyses *analyses);
bool ehc_demote_for_handlers(Function *function, Analyses *analyses);
bool ehc_outline_handlers(Function *function, Analyses *analyses);
bool ehc_replace_pads(Function *function, Analyses *analyses);
void ehc_adopt_handlers(Module *module, bool *changed);

/* The same for one C++ function that has just been outlined. The functions after the global
 * `last_before` must be its handlers. */
void ehc_adopt_new_handlers(Function *parent, GlobalId last_before);

/* Part of adopt-handlers: removes the handlers of pads that have since been removed. */
void ehc_drop_orphans(Module *module, bool *changed);

/* Another part: an adopted handler has no address left. `is_adopted` is by global. */
void ehc_refuse_uses_of_handlers(Module *module, const bool *is_adopted, uint32_t count);

/* Reduces a handler, or a link of a chain, to a declaration that nothing uses. */
void ehc_drop_definition(Module *module, GlobalId id);

/* Part of promote-pad-values: an alloca for each field of a pair that is kept in memory. */
bool ehc_split_pair_slots(Function *function, Analyses *analyses);

/* Parts of classify-blocks. The second is for all of a function's blocks, exceptional or not. */
bool ehc_stay_in_function(Function *function, Analyses *analyses, const Classes *classes);
bool ehc_lower_indirect_branches(Function *function, Analyses *analyses);

/* Another part: makes constant the conditions that are so on every path that can be taken. */
void ehc_fold_flags(Function *function, Analyses *analyses);

/* Makes ordinary values of the selectors that are stale where they are read or, if `selectors` is
 * null, of the exception codes. Refuses C++ code that reads the exception's address. */
bool ehc_keep_pad_values(Function *function, const Classes *classes, const Staleness *selectors);

/* The work of replace-pads, once each pad that is still needed has its list. */
void ehc_drop_outlined_code(Function *function, Analyses *analyses, const PadValues *values);

/* The constant that a pad value is, in `into`, when the clause with this selector has matched. */
ValueId ehc_known_pad_value(Function *into, const PadValues *values, ValueId id, GlobalId selector);

/* Ends a block that it is an error to reach. */
void ehc_emit_trap(const Builder *builder);

/* By block: its *anchor*, the earliest block ahead of the selector tests to which its code can
 * move. A block whose code cannot move is its own anchor. */
BlockId *ehc_find_anchors(const Classes *classes);

/* The instruction of an anchor before which moved code goes. */
ValueId ehc_anchor_point(const Function *function, BlockId anchor);

/* Whether an opcode computes its result from its operands alone. A division may still trap. */
static inline bool is_arithmetic(Opcode opcode)
{
    return opcode_has(opcode, IS_INTEGER_BINARY | IS_FLOAT_BINARY | IS_CAST) ||
           opcode == OP_PTRADD || opcode == OP_ICMP || opcode == OP_FCMP || opcode == OP_SELECT;
}

#endif
