/* What libFuzzer calls. FUZZ_TARGET is a function of targets.h; one that takes text also has a
 * FUZZ_DICTIONARY. */
#include <stdlib.h>

#include "support/context.h"
#include "tests/fuzz/libfuzzer.h"
#include "tests/fuzz/mutator.h"
#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (FUZZ_TARGET((Text){(const char *)data, size}) == FUZZ_FAULT)
        abort();
    return 0;
}

#ifdef FUZZ_DICTIONARY
static size_t mutate(Text text, Text donor, uint8_t *out, size_t capacity, Random random)
{
    static Context context;
    static Dictionary dictionary;
    if (dictionary.words.count == 0) {
        ehc_context_init(&context, NULL, NULL);
        dictionary = read_dictionary(&context.scratch, FUZZ_DICTIONARY);
    }
    const ArenaMark mark = ehc_arena_mark(&context.scratch);
    const Text mutant = mutate_text(&context.scratch, &random, &dictionary, text, donor);
    const size_t size = MIN(mutant.length, capacity);
    if (size > 0)
        memmove(out, mutant.bytes, size);
    ehc_arena_release(&context.scratch, mark);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    Random random = {seed};
    if (random_below(&random, 8) == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    return mutate((Text){(const char *)data, size}, (Text){0}, data, capacity, random);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t capacity, unsigned seed)
{
    return mutate((Text){(const char *)data, size}, (Text){(const char *)donor, donor_size}, out,
                  capacity, (Random){seed});
}
#endif
