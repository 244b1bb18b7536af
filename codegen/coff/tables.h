/* What the files that place one function's tables share. */
#ifndef EHC_CODEGEN_COFF_TABLES_H
#define EHC_CODEGEN_COFF_TABLES_H

#include "codegen/coff/emitter_parts.h"
#include "xdata/placement.h"

typedef struct {
    Emitter *emitter;
    const CompiledFunction *compiled;
    Arena *scratch;
    Section *code;
    uint32_t start;     /* of the function in `code` */
    Section *xdata;     /* for what only this function uses; null if it has no personality */
    Table handler_data; /* x64: what follows the personality in an UNWIND_INFO */
    const Reference *fh4_infos; /* by piece, in its stead under FH4; a null one needs no handler */
} Tables;

Reference *ehc_place_fh4_tables(Tables *tables, Placement *placement);

static inline Reference code_address(const Tables *tables, uint32_t offset)
{
    return address_in(tables->code, tables->start + offset);
}

static inline Reference block_address(const Tables *tables, BlockId block)
{
    return code_address(tables, tables->compiled->block_offsets[block]);
}

#endif
