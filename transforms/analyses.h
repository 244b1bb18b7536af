/* The analyses that passes share. Each is built when first asked for and kept until a pass changes
 * an edge, so a pipeline that finds nothing to do builds each of them once. */
#ifndef EHC_TRANSFORMS_ANALYSES_H
#define EHC_TRANSFORMS_ANALYSES_H

#include "analysis/colours.h"
#include "analysis/graph/dominators.h"
#include "analysis/landing/classes.h"

/* Start with only `function` set. The rest lives in scratch memory. */
typedef struct {
    const Function *function;
    const Cfg *cfg;
    const Colours *colours;
    const Dominators *dominators;

    /* These depend on the instructions too, so the runner forgets them when a pass changes those.
     */
    unsigned contents; /* Contents bits */
    const Classes *classes;
} Analyses;

const Cfg *ehc_cfg_of(Analyses *analyses);
const Colours *ehc_colours_of(Analyses *analyses);
const Dominators *ehc_dominators_of(Analyses *analyses);
const Classes *ehc_classes_of(Analyses *analyses);

/* Whoever adds, removes or moves a block or an edge must call this. */
static inline void forget_analyses(Analyses *analyses)
{
    *analyses = (Analyses){.function = analyses->function};
}

#endif
