/* Reading the actions that outlining has left in a pad:
 *
 *   pad:
 *     landingpad { ptr, i32 } cleanup catch ptr @int
 *     %r = call @llvm.eh.actions(i32 0, ptr @f.cleanup, i32 1, ptr @int, i32 0, ptr @f.catch)
 *     indirectbr ptr %r, [label %continuation] */
#ifndef EHC_ANALYSIS_LANDING_ACTION_LISTS_H
#define EHC_ANALYSIS_LANDING_ACTION_LISTS_H

#include "ir/function.h"

typedef enum { ACTION_CLEANUP, ACTION_CATCH } ActionKind; /* as the list numbers them */

enum { NO_CATCH_OBJECT = -1 };

/* It has no padding, so equal actions are equal bytes. */
typedef struct {
    ActionKind kind;
    GlobalId selector;
    int32_t object;   /* its index in llvm.localescape */
    GlobalId handler; /* a function; for an __except block, a label */
} Action;

typedef VECTOR(Action) ActionList;

/* What a C++ selector stands for: it is `{ i32 adjectives, ptr descriptor }`, or just a descriptor.
 */
typedef struct {
    GlobalId descriptor;
    uint32_t adjectives;
} CaughtType;

/* The call of llvm.eh.actions that follows a block's landingpad, or NO_VALUE. */
ValueId ehc_actions_call(const Function *function, BlockId pad);

/* Fails on a list that is not well formed. */
ActionList ehc_read_actions(const Function *function, ValueId call);

CaughtType ehc_caught_type(const Module *module, GlobalId selector);

#endif
