/* State numbering: from the pads of a prepared function to its EH model. */
#ifndef EHC_ANALYSIS_STATES_H
#define EHC_ANALYSIS_STATES_H

#include "analysis/colours.h"
#include "analysis/eh_model.h"

/* Needs one colour per block. Fails on what Microsoft's tables cannot express. */
EhModel ehc_number_states(const Cfg *cfg, const Colours *colours);

#endif
