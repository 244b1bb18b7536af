/* The table of passes, made from the list in passes.h. */
#include "transforms/passes.h"

#include "analysis/contents.h"
#include "transforms/end_pads/end_pads.h"
#include "transforms/funclets/funclets.h"
#include "transforms/landing/landing.h"
#include "transforms/legalise/legalise.h"
#include "transforms/optimise/optimise.h"

enum {
    FUNCLETS = 1 << EH_FUNCLETS,
    END_PADS = 1 << EH_END_PADS,
    LANDING_PADS = 1 << EH_LANDING_PADS,
    UNTIL_OUTLINED = FUNCLETS | END_PADS | LANDING_PADS,
    ANY_FORM = UNTIL_OUTLINED | 1 << EH_ACTIONS
};

static bool is_not_outlined(const Function *function)
{
    return !ehc_has_action_lists(function);
}

#define AS_PASS(id, its_name, its_purpose, its_reason, ...) \
    [PASS_##                                                \
        id] = {.name = (its_name), .purpose = (its_purpose), .reason = (its_reason), __VA_ARGS__},
#define AS_POINTER(id, ...) &ehc_passes[PASS_##id],

const Pass ehc_passes[PASS_COUNT] = {PASSES(AS_PASS)};

PassList ehc_all_passes(void)
{
    static const Pass *const all[] = {PASSES(AS_POINTER)};
    return (PassList){all, COUNT_OF(all)};
}

const Pass *ehc_find_pass(Text name)
{
    for (PassId id = NO_PASS + 1; id < PASS_COUNT; id++)
        if (text_is(name, ehc_passes[id].name))
            return &ehc_passes[id];
    return NULL;
}
