/* The functions by which libFuzzer and a target call each other. */
#ifndef EHC_TESTS_FUZZ_LIBFUZZER_H
#define EHC_TESTS_FUZZ_LIBFUZZER_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t capacity, unsigned seed);

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity); /* libFuzzer's own */

#endif
