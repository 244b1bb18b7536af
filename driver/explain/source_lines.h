/* Where each line of the source starts, so that finding one need not count them all. */
#ifndef EHC_DRIVER_EXPLAIN_SOURCE_LINES_H
#define EHC_DRIVER_EXPLAIN_SOURCE_LINES_H

#include "inspect/listing/listing.h"

typedef struct {
    Text text;
    VECTOR(uint32_t) starts;
} SourceLines;

SourceLines ehc_index_lines(const Listing *listing);
uint32_t ehc_line_number(const SourceLines *lines, Location location); /* from 1; 0 for none */
Text ehc_line_text(const SourceLines *lines, uint32_t number); /* without space at either end */

#endif
