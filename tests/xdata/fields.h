/* Tables as text, so that a test can state every field. */
#ifndef EHC_TESTS_XDATA_FIELDS_H
#define EHC_TESTS_XDATA_FIELDS_H

#include "tests/harness/harness.h"
#include "xdata/table.h"

/* Initialises a VECTOR with the items of an array. */
#define ITEMS(array) {(array), COUNT_OF(array), COUNT_OF(array)}

/* Each field of four bytes in decimal. An address is @ (absolute) or ^ (an RVA), the number of its
 * symbol, and its offset: ^1+16. Runs of white space in `expected` count as one space. */
void assert_fields(Fixture *fixture, const Table *table, const char *expected);

/* The bytes in hexadecimal, with one space between them. */
const char *hex_of(Fixture *fixture, const uint8_t *bytes, size_t count);

#endif
