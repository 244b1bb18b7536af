/* What the files of the interpreter's C library share. */
#ifndef EHC_INTERP_LIBRARY_FUNCTIONS_H
#define EHC_INTERP_LIBRARY_FUNCTIONS_H

#include "interp/library/library.h"

/* A signature is the result, a colon, and the fixed parameters, each a letter: `i` for an integer
 * or pointer, `f` for float, `d` for double, and `v` for no result. */
struct LibraryFunction {
    const char *name;
    const char *signature;
    uint64_t (*run)(const LibraryCall *call); /* null for mathematics, which has one of these: */
    double (*unary)(double);
    double (*binary)(double, double);
};

#define FUNCTION(spelling, letters, body) \
    {.name = (spelling), .signature = (letters), .run = (body)}

/* Each list ends with a null name. */
extern const LibraryFunction ehc_output_functions[], ehc_process_functions[],
    ehc_string_functions[], ehc_math_functions[], ehc_static_functions[], ehc_atomic_functions[];

static inline AddressSpace *memory_of(const LibraryCall *call)
{
    return call->library->memory;
}

static inline uint64_t argument_bits(const LibraryCall *call, uint32_t index)
{
    return call->arguments[index].bits;
}

static inline double real_argument(const LibraryCall *call, uint32_t index)
{
    return real_of(call->arguments[index].type, argument_bits(call, index));
}

static inline Text string_argument(const LibraryCall *call, uint32_t index)
{
    return ehc_load_string(memory_of(call), argument_bits(call, index), UINT64_MAX);
}

/* Stores the text and a zero byte after it. */
static inline void store_string(AddressSpace *memory, uint64_t address, Text text)
{
    uint8_t *bytes = ehc_writable(memory, address, (uint64_t)text.length + 1);
    if (text.length > 0)
        memmove(bytes, text.bytes, text.length);
    bytes[text.length] = 0;
}

#endif
