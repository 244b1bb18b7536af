/* Interned strings: equal strings get the same small number, counting up from 1. */
#ifndef EHC_SUPPORT_NAMES_H
#define EHC_SUPPORT_NAMES_H

#include "support/text.h"
#include "support/vector.h"

typedef enum { NO_NAME, NAME_LIMIT = INT32_MAX } Name;

typedef struct {
    uint32_t hash;
    Name name;
} NameBucket;

typedef struct {
    Arena *arena;
    VECTOR(Text) texts; /* by name, less one; each is followed by a zero byte */
    NameBucket *buckets;
    uint32_t bucket_count;
} NameTable;

/* The text may hold any bytes. The empty text is NO_NAME. */
Name ehc_intern(NameTable *table, Text text);
/* The same without a copy, and so without a zero byte, for a text that outlasts the table. */
Name ehc_intern_lasting(NameTable *table, Text text);
Name ehc_find_name(const NameTable *table, Text text); /* NO_NAME if never interned */

static inline Text name_text(const NameTable *table, Name name)
{
    return name == NO_NAME ? (Text){"", 0} : table->texts.items[name - 1];
}

#endif
