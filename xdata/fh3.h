/* The tables that __CxxFrameHandler3 reads. */
#ifndef EHC_XDATA_FH3_H
#define EHC_XDATA_FH3_H

#include "xdata/placement.h"

/* Appends a FuncInfo, then the maps that it points to. `base` stands for the table's first byte. */
void ehc_put_fh3(Table *table, SymbolId base, const EhModel *model, const Placement *placement,
                 Arena *scratch);

#endif
