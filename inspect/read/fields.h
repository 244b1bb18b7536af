/* Decoded tables, field by field, each with what its value means: for showing beside the bytes.
 *
 * The strings hold names from the binary as they are, so whoever shows them must escape them. */
#ifndef EHC_INSPECT_READ_FIELDS_H
#define EHC_INSPECT_READ_FIELDS_H

#include "analysis/eh_model.h"
#include "inspect/read/binary.h"

typedef struct {
    Reference address; /* ehc_bytes_at gives the bytes */
    uint32_t size;
    bool is_relocated;   /* the linker adds an address to them */
    const char *name;    /* "toState" */
    const char *value;   /* "1" */
    const char *meaning; /* "leaving state 2 goes on in state 1" */
} TableField;

/* A record of an array, or the whole of a table that is no array. */
typedef struct {
    const char *label; /* "state 2"; empty for a table's own header */

    /* The states that it is about, as its table numbers them: FH4 starts again in each catch.
     * There are none if `last_state` is less than `first_state`. */
    StateId first_state, last_state;
    Reference code;            /* the code that it is about, or null */
    VECTOR(TableField) fields; /* each begins where the last ended */
} TableRow;

typedef struct {
    const char *title;   /* "UnwindMap" */
    const char *purpose; /* a phrase */
    Reference address;
    VECTOR(TableRow) rows; /* likewise without gaps; never none */
} FieldTable;

typedef VECTOR(FieldTable) FieldTables;

#endif
