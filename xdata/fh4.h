/* The compressed tables that __CxxFrameHandler4 reads, on x64.
 *
 * FH3 has one set of tables for a function and all its catches. Here each is a *frame* with tables
 * of its own, which know only the states written in it and number them from 0. */
#ifndef EHC_XDATA_FH4_H
#define EHC_XDATA_FH4_H

#include "xdata/placement.h"

/* Wine misreads the five-byte form of a number, so none may need it. */
enum { FH4_NUMBER_LIMIT = 1 << 28 };

/* The bits of a FuncInfo4's first byte. */
enum {
    FH4_IS_CATCH = 0x01,
    FH4_IS_SEPARATED = 0x02,
    FH4_HAS_BBT_FLAGS = 0x04,
    FH4_HAS_UNWIND_MAP = 0x08,
    FH4_HAS_TRY_MAP = 0x10,
    FH4_ONLY_CXX = 0x20,
    FH4_NOEXCEPT = 0x40
};

/* And of a handler's. */
enum {
    FH4_HAS_ADJECTIVES = 0x01,
    FH4_HAS_TYPE = 0x02,
    FH4_HAS_OBJECT = 0x04,
    FH4_CONTINUATIONS_ARE_RVAS = 0x08,
    FH4_CONTINUATION_SHIFT = 4
};

typedef struct {
    StateId parent;
    CleanupCall cleanup;
} Fh4State;

typedef struct {
    uint32_t adjectives;
    Reference type, code;
    uint32_t object_offset;
    uint32_t continuation_count;
    uint32_t continuations[MOST_LISTED_CONTINUATIONS]; /* from the start of this frame's code */
} Fh4Handler;

typedef struct {
    uint32_t offset; /* likewise */
    StateId state;
} Fh4Point;

typedef struct {
    bool is_catch, catches_faults;
    uint32_t parent_frame_slot; /* of a catch */
    VECTOR(Fh4State) states;
    VECTOR(EhTry) tries; /* inner first */
    VECTOR(Fh4Handler) handlers;
    VECTOR(Fh4Point) points; /* before the first, there is no state */
} Fh4Frame;

/* Element 0 is the parent, and element 1 + i the catch of handler i. */
Fh4Frame *ehc_split_into_frames(const EhModel *model, const Placement *placement, Arena *scratch);

/* Puts a table in the object, unless an equal one is there, and says where it is. */
typedef struct {
    Reference (*store)(void *user, const Table *table);
    void *user;
} TableStore;

/* Stores a frame's maps, then its FuncInfo4. Fails on a number that is too large. */
Reference ehc_store_fh4(const Fh4Frame *frame, TableStore table_store, Arena *scratch);

#endif
