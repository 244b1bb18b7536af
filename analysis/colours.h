/* Funclet colours: which funclet each block runs in.
 *
 * A colour is the block that starts a funclet: ENTRY_BLOCK for the function itself, else the block
 * of a catchpad or cleanuppad. A catchswitch holds no code and takes its parent's colour, as does
 * the target of a catchret.
 *
 *   entry: invoke @f() to done unwind pad     entry
 *   pad:   %p = cleanuppad; br tail           pad
 *   done:  br tail                            entry
 *   tail:  call @abort()                      entry and pad, until clone-funclets parts them */
#ifndef EHC_ANALYSIS_COLOURS_H
#define EHC_ANALYSIS_COLOURS_H

#include "analysis/graph/cfg.h"

typedef struct {
    BlockId *of_block; /* its colour, or the first of several; NO_BLOCK if unreachable */
    BlockList *others; /* by block: its further colours; null if no block has any */
} Colours;

/* Each further colour costs a copy of its block. A function that has more is refused. */
enum { MAX_FURTHER_COLOURS = 1 << 20 };

Colours ehc_colour_blocks(const Cfg *cfg);

/* The colour in which a pad's try or cleanup is written; for a catchpad, its catchswitch's. */
BlockId ehc_parent_colour(const Function *function, ValueId pad);

#endif
