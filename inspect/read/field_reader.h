/* How a decoder reads a table: field by field, each under its name.
 *
 * For a listing, the reader also records every field, and the decoder says what it means:
 *
 *   const StateId parent = ehc_number_field(map, "toState");
 *   FIELD_MEANS(map, "after it comes state %d", (int)parent); */
#ifndef EHC_INSPECT_READ_FIELD_READER_H
#define EHC_INSPECT_READ_FIELD_READER_H

#include "support/phrase.h"
#include "inspect/read/fields.h"

typedef struct {
    Cursor cursor;
    FieldTables *tables;        /* where fields are recorded; null if they are not */
    uint32_t table;             /* the index of this reader's table in those */
    bool is_compressed;         /* numbers are in FH4's form */
    bool *has_five_byte_number; /* if so: set when one takes the longest form */
} FieldReader;

/* A reader for a table that `from` leads to. `what` names it in errors. */
FieldReader ehc_open_table(const FieldReader *from, const char *what, Reference address);

static inline FieldReader without_recording(FieldReader reader)
{
    reader.tables = NULL;
    return reader;
}

/* A field joins the last row. Those before the first row make up the table's header. */
int32_t ehc_number_field(FieldReader *reader, const char *name);
uint32_t ehc_bits_field(FieldReader *reader, const char *name, uint32_t size);
Reference ehc_address_field(FieldReader *reader, const char *name);

/* Unless fields are recorded, these macros do not even evaluate their arguments, so that `dump` and
 * `check` spend no time on words. */
#define IF_RECORDING(reader, call) ((reader)->tables ? (call) : (void)0)
#define NAME_TABLE(reader, ...) IF_RECORDING(reader, ehc_name_table(reader, __VA_ARGS__))
#define BEGIN_ROW(reader, ...) IF_RECORDING(reader, ehc_begin_row(reader, __VA_ARGS__))
#define ROW_IS_ABOUT(reader, ...) IF_RECORDING(reader, ehc_row_is_about(reader, __VA_ARGS__))
#define FIELD_SHOWS(reader, ...) IF_RECORDING(reader, ehc_field_shows(reader, __VA_ARGS__))
#define FIELD_MEANS(reader, ...) IF_RECORDING(reader, ehc_field_means(reader, __VA_ARGS__))

void ehc_name_table(const FieldReader *reader, const char *title, const char *purpose, ...)
    PRINTF_LIKE(3, 4);
void ehc_begin_row(const FieldReader *reader, const char *label, ...) PRINTF_LIKE(2, 3);
TableRow *ehc_last_row(const FieldReader *reader);
void ehc_row_is_about(const FieldReader *reader, Reference code, StateId first, StateId last);

/* Replaces the value that the last field shows. */
void ehc_field_shows(const FieldReader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

/* Explains the row's first field that has no meaning yet, since one may depend on a later field. */
void ehc_field_means(const FieldReader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

/* An address, and a state, as a meaning names them. */
const char *ehc_place_words(const FieldReader *reader, Reference address);
const char *ehc_state_words(const FieldReader *reader, StateId state);

static inline Arena *reader_arena(const FieldReader *reader)
{
    return reader->cursor.binary->arena;
}

#endif
