/* The tables of structured exception handling. */
#ifndef EHC_XDATA_SCOPE_TABLE_H
#define EHC_XDATA_SCOPE_TABLE_H

#include "xdata/placement.h"

/* Appends the table that the model's personality reads. On x86 every handler needs a filter. */
void ehc_put_scope_table(Table *table, const EhModel *model, const Placement *placement,
                         Arena *scratch);

#endif
