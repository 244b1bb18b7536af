/* The C library of interpreted programs. What transfers control, such as throwing, longjmp and
 * atexit, belongs to the interpreter itself.
 *
 * A va_list points to arguments in memory: each takes 8 bytes on x64, and on x86 its size rounded
 * up to 4. */
#ifndef EHC_INTERP_LIBRARY_LIBRARY_H
#define EHC_INTERP_LIBRARY_LIBRARY_H

#include "interp/interpreter.h"
#include "interp/memory.h"

/* An integer or pointer, zero-extended, or the bits of a float or double. */
typedef struct {
    TypeId type;
    uint64_t bits;
} Argument;

typedef enum {
    EXIT_NOT_ASKED,
    EXIT_AFTER_HANDLERS, /* those given to atexit */
    EXIT_AT_ONCE
} ExitRequest;

/* What lasts from call to call. All but the first two fields start as zero. */
typedef struct {
    AddressSpace *memory; /* errors leave through FAIL_RUN(memory, ...) */
    const RunOptions *options;
    ExitRequest exit;
    int status;
} Library;

typedef struct {
    Library *library;
    const char *name;          /* as ehc_library_name gives it */
    const Argument *arguments; /* as the program passed them: their number and types may be wrong */
    uint32_t count;
    TypeId result_type;
} LibraryCall;

/* The guard of a static variable that has been made, and also the value of _Init_thread_epoch. */
#define STATIC_IS_MADE UINT32_C(0x80000000)

typedef struct LibraryFunction LibraryFunction;

/* Null if there is none. The name has no "\01" prefix or stdcall decoration. */
const LibraryFunction *ehc_find_library_function(Text name);
const char *ehc_library_name(const LibraryFunction *function);

/* Returns the result's bits, which the caller cuts to its type. The caller also releases the
 * context's scratch memory. */
uint64_t ehc_call_library(const LibraryFunction *function, const LibraryCall *call);

#endif
