/* What the code generator hands to the object writer: one function's bytes, and the facts about
 * them that its tables need. All offsets count from the function's first byte. */
#ifndef EHC_CODEGEN_COFF_COMPILED_FUNCTION_H
#define EHC_CODEGEN_COFF_COMPILED_FUNCTION_H

#include "xdata/placement.h"
#include "xdata/unwind_info.h"

enum { CODE_PADDING = 0xCC }; /* int3 */

typedef enum {
    PIECE_PARENT,
    PIECE_CATCH,
    PIECE_CLEANUP,
    PIECE_ALIGNER /* realigns the stack and calls the parent; if present, it comes first */
} PieceKind;

/* A stretch of code with a prologue of its own. */
typedef struct {
    PieceKind kind;
    BlockId entry; /* ENTRY_BLOCK, or the funclet's pad */
    uint32_t begin, end;
    Prologue prologue;          /* x64; without steps, the piece is a leaf and needs no record */
    uint32_t parent_frame_slot; /* x64 catch: dispFrame, where it keeps the parent's frame */
    GlobalId handler;           /* the outlined function that it is, if any */
} CodePiece;

static inline bool is_funclet_piece(const CodePiece *piece)
{
    return piece->kind == PIECE_CATCH || piece->kind == PIECE_CLEANUP;
}

/* From `offset` on, up to the next change or the end of the piece, the state is `state`. */
typedef struct {
    uint32_t offset;
    StateId state;
} StateChange;

/* A cleanup that FH4 runs with no funclet, unless its kind is CLEANUP_NONE. */
typedef struct {
    CleanupKind kind;
    GlobalId destructor;
    ValueId object;  /* an alloca */
    uint32_t offset; /* into it; once the frame is laid out, into the frame */
} ShortCleanup;

/* The continuations that FH4 lists for a catch, if any. */
typedef struct {
    uint32_t count;
    BlockId continuations[MOST_LISTED_CONTINUATIONS];
} ShortCatch;

typedef struct {
    ShortCleanup cleanup;
    ShortCatch catch;
} ShortForm;

/* What an instruction is there for, as a listing shows it. */
typedef enum {
    LISTED_PLAIN,
    LISTED_PROLOGUE,
    LISTED_EPILOGUE,
    LISTED_CALL,
    LISTED_STATE_STORE, /* x86: it writes `state` to the registration node */
    LISTED_DATA         /* an entry of a jump table */
} ListedKind;

/* A place that Control Flow Guard must be told of: a continuation, or where a setjmp returns. */
typedef struct {
    uint32_t offset;
    bool is_continuation;
} InnerTarget;

typedef struct CompiledFunction {
    const Function *function;
    const EhModel *model;
    Table code;                    /* all pieces, then any jump tables */
    VECTOR(CodePiece) pieces;      /* in address order: the parent, the catches, the cleanups */
    VECTOR(StateChange) states;    /* x64: strictly ascending, with one at each piece's `begin` */
    VECTOR(InnerTarget) targets;   /* those of the kinds that the module guards */
    const uint32_t *block_offsets; /* by block: pads other than catchswitch, and labelled blocks */

    /* Frame offsets count from the establisher frame on x64, and from EBP on x86. */
    const int32_t *catch_object_offsets; /* by handler of the model; 0 if it has no object */
    int32_t unwind_help_offset;          /* x64 C++ */
    int32_t cookie_offset;        /* _except_handler4: a slot that holds the cookie XOR EBP */
    const ShortForm *short_forms; /* by the block of a pad; null unless the tables are FH4 */
} CompiledFunction;

/* The catch that the pad of a block lies in, or ENTRY_BLOCK. FH4 gives it the pad's states. */
BlockId ehc_enclosing_catch(const Function *function, BlockId block);

#endif
