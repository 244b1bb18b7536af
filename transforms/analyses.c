/* Building the shared analyses on demand. */
#include "transforms/analyses.h"

const Cfg *ehc_cfg_of(Analyses *analyses)
{
    if (!analyses->cfg) {
        const Cfg cfg = ehc_build_cfg(analyses->function);
        analyses->cfg = DUPLICATE(scratch_of(analyses->function), &cfg, 1);
    }
    return analyses->cfg;
}

const Colours *ehc_colours_of(Analyses *analyses)
{
    if (!analyses->colours) {
        const Colours colours = ehc_colour_blocks(ehc_cfg_of(analyses));
        analyses->colours = DUPLICATE(scratch_of(analyses->function), &colours, 1);
    }
    return analyses->colours;
}

const Classes *ehc_classes_of(Analyses *analyses)
{
    if (!analyses->classes) {
        const Classes classes =
            ehc_classify_blocks(ehc_cfg_of(analyses), ehc_dominators_of(analyses));
        analyses->classes = DUPLICATE(scratch_of(analyses->function), &classes, 1);
    }
    return analyses->classes;
}

const Dominators *ehc_dominators_of(Analyses *analyses)
{
    if (!analyses->dominators) {
        const Dominators dominators = ehc_build_dominators(ehc_cfg_of(analyses));
        analyses->dominators = DUPLICATE(scratch_of(analyses->function), &dominators, 1);
    }
    return analyses->dominators;
}
