/* For the files that describe fields. A field is read first, then given its meaning. */
#ifndef EHC_INSPECT_READ_FIELD_READER_H
#define EHC_INSPECT_READ_FIELD_READER_H

#include "support/phrase.h"
#include "inspect/read/fields.h"

typedef struct {
    Arena *arena;
    Binary binary;      /* a copy, since reading again must not count as more tables */
    Cursor cursor;      /* in the last table */
    bool is_compressed; /* numbers are in FH4's form */
    FieldTables tables;
} FieldReader;

void ehc_start_fields(FieldReader *reader, const Decoded *decoded);
void ehc_begin_table(FieldReader *reader, const char *title, const char *purpose,
                     Reference address);

/* The row stays where it is until the next begins. */
TableRow *ehc_begin_row(FieldReader *reader, const char *label);

int32_t ehc_number_field(FieldReader *reader, const char *name);
uint32_t ehc_bits_field(FieldReader *reader, const char *name, uint32_t size);
Reference ehc_address_field(FieldReader *reader, const char *name);

/* These are about the last field. */
void ehc_field_shows(FieldReader *reader, const char *format, ...) PRINTF_LIKE(2, 3);
void ehc_field_means(FieldReader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

/* An address, and a state, as a meaning names them. */
const char *ehc_place_words(const FieldReader *reader, Reference address);
const char *ehc_state_words(const FieldReader *reader, StateId state);

void ehc_read_fh3_fields(FieldReader *reader, const DecodedFh3 *table);
void ehc_read_fh4_fields(FieldReader *reader, const DecodedFunction *function);
void ehc_read_scope_fields(FieldReader *reader, const DecodedFunction *function);

#endif
