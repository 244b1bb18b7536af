/* Where the things that an EH model speaks of ended up: addresses, and offsets in the frame.
 *
 * A model and its placement are all that a table format encodes. Frame offsets count from the
 * establisher frame on x64, and on x86 from the EBP that the runtime gives to funclets. */
#ifndef EHC_XDATA_PLACEMENT_H
#define EHC_XDATA_PLACEMENT_H

#include "analysis/eh_model.h"
#include "xdata/table.h"

enum { MOST_LISTED_CONTINUATIONS = 2 };

/* How FH4 runs a cleanup, as it numbers the ways. */
typedef enum {
    CLEANUP_NONE,
    CLEANUP_OF_OBJECT,  /* calls `code` with the address of the slot at `offset` */
    CLEANUP_OF_POINTER, /* calls it with what that slot holds */
    CLEANUP_BY_FUNCLET
} CleanupKind;

typedef struct {
    CleanupKind kind;
    Reference code;
    uint32_t offset;
} CleanupCall;

static inline bool has_slot(CleanupCall cleanup)
{
    return cleanup.kind == CLEANUP_OF_OBJECT || cleanup.kind == CLEANUP_OF_POINTER;
}

typedef struct {
    Reference selector;          /* the type descriptor or filter; null takes everything */
    Reference code;              /* the catch funclet or __except block */
    int32_t object_offset;       /* 0 if there is no catch object */
    uint32_t parent_frame_slot;  /* x64: where the funclet keeps its parent's frame */
    uint32_t continuation_count; /* FH4: if not 0, the funclet returns an index among these */
    Reference continuations[MOST_LISTED_CONTINUATIONS];
} HandlerPlacement;

/* From `address` up to the next point, the state is `state`. */
typedef struct {
    Reference address;
    StateId state;
} StatePoint;

typedef struct {
    Target target;
    Reference *cleanups;        /* by state; null if leaving the state runs nothing */
    HandlerPlacement *handlers; /* by handler of the model */
    VECTOR(StatePoint) points;  /* x64: strictly ascending, over the parent and its catches */
    Reference end;              /* x64: where the state of the last point ends */
    int32_t unwind_help_offset; /* x64 C++ */
    int32_t cookie_offset;      /* _except_handler4 */
    bool catches_faults;        /* C++: hardware faults run cleanups and reach catch (...) */
    CleanupCall *cleanup_calls; /* FH4, by state: in place of `cleanups` */
    uint32_t *frame_of_state;   /* FH4: 0 in the parent, and 1 + i in the catch of handler i */
} Placement;

/* Tables hold RVAs on x64, and whole addresses on x86. */
static inline void put_address(Table *table, const Placement *placement, Reference address)
{
    ehc_put_reference(
        table, placement->target == TARGET_X64 ? RELOCATE_IMAGE_RELATIVE : RELOCATE_ABSOLUTE_32,
        address);
}

#endif
