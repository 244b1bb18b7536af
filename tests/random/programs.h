/* Random programs as text. Unlike tree.h, this header can be included beside those of the IR. */
#ifndef EHC_TESTS_RANDOM_PROGRAMS_H
#define EHC_TESTS_RANDOM_PROGRAMS_H

#include "support/buffer.h"

/* What a program may use beyond int, if, calls, throw and try. */
#define FEATURES(X)                       \
    X(INT64, "int64")                     \
    X(DOUBLE, "double")                   \
    X(DIVISION, "division")               \
    X(SHIFTS, "shifts")                   \
    X(UNSIGNED, "unsigned")               \
    X(NARROW, "narrow")                   \
    X(LOOPS, "loops")                     \
    X(SWITCH, "switch")                   \
    X(JUMPS, "jumps")                     \
    X(GOTO, "goto")                       \
    X(DESTRUCTORS, "destructors")         \
    X(POINTERS, "pointers")               \
    X(STRUCTS, "structs")                 \
    X(COPIES, "copies")                   \
    X(TRY_IN_CATCH, "try-in-catch")       \
    X(RETHROW, "rethrow")                 \
    X(ARRAYS, "arrays")                   \
    X(ALIGNED, "aligned")                 \
    X(ALLOCA, "alloca")                   \
    X(ALLOCA_IN_CATCH, "alloca-in-catch") \
    X(VARIABLE_LENGTH, "variable-length") \
    X(MANY_VALUES, "many-values")

#define AS_ENUM(id, name) FEATURE_##id,
typedef enum { FEATURES(AS_ENUM) FEATURE_COUNT } Feature;
#undef AS_ENUM

typedef uint32_t FeatureMask;
enum { ALL_FEATURES = (1 << FEATURE_COUNT) - 1 };

typedef enum {
    FAMILY_CPP,
    FAMILY_TOY, /* what toy and C++ can both say */
    FAMILY_SEH, /* raises and faults in place of throws; printed only as toy */
} Family;

typedef struct {
    Family family;
    bool as_toy;
    uint32_t first_seed, count;
    FeatureMask features;
} Batch;

/* Appends one source file that runs the programs in turn. */
void print_batch(Buffer *out, Batch batch);

#endif
