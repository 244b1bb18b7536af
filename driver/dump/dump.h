/* Showing the exception data of a binary. docs/dump.md describes what is written. */
#ifndef EHC_DRIVER_DUMP_DUMP_H
#define EHC_DRIVER_DUMP_DUMP_H

#include "driver/tree_writer.h"
#include "inspect/read/decode.h"

/* Fills an empty buffer. `filter` is part of a function's name, or null; fails if none has it. */
void ehc_dump(const Decoded *decoded, TreeStyle style, const char *filter, Buffer *out);

/* The rest is for the files of this folder. */

/* By function: whether the filter chooses it. */
const bool *ehc_choose_functions(const Decoded *decoded, const char *filter);

typedef struct {
    TreeWriter *writer;
    const Binary *binary;
} Dump;

void ehc_dump_address(Dump dump, const char *key, Reference address);
void ehc_dump_unwind_info(Dump dump, const DecodedFunction *function);
void ehc_dump_fh3(Dump dump, const DecodedFh3 *table);
void ehc_dump_fh4(Dump dump, const DecodedFunction *function);
void ehc_dump_scopes(Dump dump, const DecodedFunction *function);
void ehc_dump_throw_info(Dump dump, const DecodedThrowInfo *info);

#endif
