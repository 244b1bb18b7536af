/* Mutates IR or toy code by tokens and lines, so that the result is often still a valid program. */
#ifndef EHC_TESTS_FUZZ_MUTATOR_H
#define EHC_TESTS_FUZZ_MUTATOR_H

#include "support/buffer.h"
#include "tests/harness/random.h"

/* A file in libFuzzer's format, in which a blank line ends a group. The words of a group may take
 * each other's place. An entry that ends in a newline is inserted as lines: `new`, `newer` and
 * `more` in it become fresh names, any other local or global one that is in use, and `$` the
 * statement that was there. Its `declare`, if any, goes to the end of the text. */
typedef struct {
    Text text;
    uint32_t group;
} DictionaryEntry;

typedef struct {
    VECTOR(DictionaryEntry) words;
    VECTOR(Text) lines;
} Dictionary;

Dictionary read_dictionary(Arena *arena, const char *path);

/* Makes one change. Lines may be taken from `donor`. */
Text mutate_text(Arena *arena, Random *random, const Dictionary *dictionary, Text text, Text donor);

/* Changes a few bytes, or cuts the data short. */
Text mutate_bytes(Arena *arena, Random *random, Text data);

#endif
