/* The record of a compilation, as text for a terminal. */
#ifndef EHC_DRIVER_EXPLAIN_TEXT_H
#define EHC_DRIVER_EXPLAIN_TEXT_H

#include "inspect/listing/listing.h"

/* The funclets, states, tries, calls and frame of each function with `filter` in its name. Null
 * stands for all. */
void ehc_put_explanation(Buffer *out, const Listing *listing, const char *filter);

/* The code with its bytes, and the tables field by field. */
void ehc_put_assembly(Buffer *out, const Listing *listing, const char *filter);

#endif
