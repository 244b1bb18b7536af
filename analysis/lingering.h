/* The blocks from which a cleanup may never end: it can loop, or come to `unreachable`.
 *
 * Only its exit says which pad lies around a cleanup, and the search for a handler needs that even
 * if the cleanup then ends the program. So a pass must not leave a block with no way on but to one
 * that may linger: the edge that it cuts could be the last path to that exit. */
#ifndef EHC_ANALYSIS_LINGERING_H
#define EHC_ANALYSIS_LINGERING_H

#include "analysis/graph/cfg.h"

/* A table by block. It still holds after edges to other blocks have been cut. */
const bool *ehc_find_lingering_blocks(const Cfg *cfg);

#endif
