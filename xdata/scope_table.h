/* The tables of structured exception handling. */
#ifndef EHC_XDATA_SCOPE_TABLE_H
#define EHC_XDATA_SCOPE_TABLE_H

#include "xdata/placement.h"

enum { X64_SCOPE_SIZE = 16, X86_SCOPE_SIZE = 12, COOKIE_HEADER_SIZE = 16 };

/* Numbers that stand in place of an x64 filter, of a parent state, and of a cookie's offset. */
enum { ALWAYS_HANDLE = 1, HANDLER4_NO_STATE = -2, NO_GS_COOKIE = -2 };

/* On x86, ehc makes a filter of this symbol for the handlers that take everything. */
#define ALWAYS_FILTER_NAME "$filter$always"

/* Appends the table that the model's personality reads. On x86 every handler needs a filter. */
void ehc_put_scope_table(Table *table, const EhModel *model, const Placement *placement,
                         Arena *scratch);

#endif
