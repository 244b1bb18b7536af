/* promote-pad-values: take the exception and the selector out of the allocas in which unoptimised
 * code keeps them, so that selector tests can be recognised.
 *
 *   before                                 after
 *   %s = extractvalue %pair, 1             %s = extractvalue %pair, 1
 *   store %s, %selector.slot               ...
 *   ...                                    icmp eq %s, %id
 *   %seen = load %selector.slot
 *   icmp eq %seen, %id */
#include "transforms/landing/landing.h"
#include "transforms/simplify.h"

/* By value: whether a pad's value is stored at that address. Null if none is stored anywhere. */
static bool *find_holders(const Cfg *cfg)
{
    const Function *function = cfg->function;
    const PadValues values = ehc_find_pad_values(cfg);
    bool *holds = NULL;
    FOR_EACH (const Value, value, &function->values) {
        if (value->opcode != OP_STORE || value->block == NO_BLOCK ||
            pad_kind(&values, value->operands[0]) == PAD_UNRELATED)
            continue;
        if (!holds)
            holds = NEW_ARRAY(scratch_of(function), bool, function->values.count);
        holds[value->operands[1]] = true;
    }
    return holds;
}

static bool promote_holders(Function *function, Analyses *analyses)
{
    const bool *holds = find_holders(ehc_cfg_of(analyses));
    return holds && (ehc_promote_chosen(function, analyses, holds) ||
                     ehc_split_pair_slots(function, analyses));
}

/* A value may be copied from one alloca to the next, so this goes round until none is left. */
bool ehc_promote_pad_values(Function *function, Analyses *analyses)
{
    if (analyses->landing_stage >= LANDING_PROMOTED)
        return false;
    bool changed = ehc_remove_unreachable(function, analyses);
    while (promote_holders(function, analyses))
        changed = true;
    analyses->landing_stage = LANDING_PROMOTED;
    return changed;
}
