/* The tables that __CxxFrameHandler3 reads. */
#ifndef EHC_XDATA_FH3_H
#define EHC_XDATA_FH3_H

#include "xdata/placement.h"

/* Each version of a FuncInfo adds a field at its end. */
enum { FH3_FIRST_MAGIC = 0x19930520, FH3_MAGIC_WITH_SPECIFICATION, FH3_MAGIC_WITH_FLAGS };

/* A flag: hardware faults run no cleanups, and reach no catch. */
enum { FH3_ONLY_CXX = 1 };

enum {
    FH3_FUNC_INFO_SIZE_X86 = 36,
    FH3_FUNC_INFO_SIZE_X64 = 40,
    FH3_UNWIND_ENTRY_SIZE = 8,
    FH3_TRY_ENTRY_SIZE = 20,
    FH3_HANDLER_SIZE_X86 = 16,
    FH3_HANDLER_SIZE_X64 = 20,
    FH3_IP_ENTRY_SIZE = 8
};

/* Appends a FuncInfo, then the maps that it points to. `base` stands for the table's first byte. */
void ehc_put_fh3(Table *table, SymbolId base, const EhModel *model, const Placement *placement,
                 Arena *scratch);

#endif
