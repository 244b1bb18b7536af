/* A function as machine instructions, and the steps that take it from IR to bytes:
 *
 *   lay out blocks -> select -> allocate registers -> tidy jumps -> frame -> assemble
 *
 * The code is one array, cut by labels. The parent and its funclets are *pieces* of it, each with a
 * prologue of its own, and all sharing the parent's frame. */
#ifndef EHC_CODEGEN_X86_MACHINE_H
#define EHC_CODEGEN_X86_MACHINE_H

#include "analysis/colours.h"
#include "analysis/graph/loops.h"
#include "codegen/coff/emitter.h"
#include "codegen/compile.h"
#include "codegen/x86/instruction.h"
#include "ir/attributes.h"

typedef VECTOR(Instruction) Code;

/* How much of a value's life a register covers; see allocate/split.c. */
typedef enum { EXTENT_WHOLE, EXTENT_LOOP, EXTENT_RUN } Extent;

typedef struct {
    uint8_t size;   /* 4, 8 or 16 */
    uint8_t extent; /* an Extent */
    bool is_float;
    bool is_momentary; /* carries a spilled value through one instruction, so cannot be spilled */
    SlotId home;       /* holds the value at all times, if it has one */
} Virtual;

typedef struct {
    uint32_t frequency; /* a guess at how often the code after it runs */
    Label inner_loop; /* the header of the loop that it is a warm part of, if that holds no other */
    bool is_pinned;   /* something other than a jump refers to it */
    bool is_continuation;
} LabelInfo;

/* In a frame with a /GS cookie, a slot of higher rank lies nearer to the return address. */
typedef enum { RANK_PLAIN, RANK_HANDED_OUT, RANK_BUFFER, RANK_COOKIE } SlotRank;

typedef struct {
    uint32_t size, alignment;
    uint32_t depth; /* how far below the incoming arguments it starts; set with the frame */
    ValueId local;  /* the alloca or argument that it is, if any */
    SlotId host;    /* a slot at least as large, whose place it shares; see slots/sharing.h */
    SlotRank rank;
    bool is_spill;
    const char *purpose; /* for listings: why the exception runtime needs it, if it does */
} Slot;

typedef struct {
    PieceKind kind;
    BlockId entry;
    StateId state;          /* at its start */
    uint32_t outgoing_size; /* of the arguments of its calls */
    uint32_t blocks_size;   /* x86: of the inalloca blocks, which lie just above those */
    bool moves_stack;       /* has a dynamic alloca */
    bool has_continuations; /* a catch or __except comes back into it */
    RegisterSet written;    /* set by the allocator */
    RegisterSet saved;      /* these two are set with the frame */
    uint32_t allocation;    /* what the prologue takes from the stack after its pushes */
} Piece;

typedef struct {
    Label label;
    Label *targets;
    uint32_t count;
} JumpTable;

/* An llvm.localrecover, whose displacement is filled in when the parent has been compiled too. */
typedef struct {
    GlobalId function, parent;
    uint32_t index;
    uint32_t offset; /* of the field in the function's code */
} Recovery;

/* What lasts from one function of a module to the next. */
typedef struct {
    Module *module;
    const Processor *processor;
    Emitter *emitter;
    Arena *arena;
    bool is_watched; /* by a listing */
    bool is_optimising;
    bool mentions_longjmp;
    bool needs_catch_unwinder;
    GlobalId catch_unwinder; /* see longjmp.c */
    VECTOR(Recovery) recoveries;
    Map escaped_alignments; /* function and index -> that of the local, once one is recovered */
    Map escaped_offsets;    /* function and index -> offset from the establisher frame */
} Backend;

/* The x86 registration node, as distances from EBP. The runtime enters funclets with EBP at the end
 * of the node, so with the node here it hands back the function's own frame pointer.
 *
 *            C++                 SEH
 *   EBP - 4  state               state
 *       - 8  handler             scope table
 *       -12  previous node       handler
 *       -16  saved ESP           previous node
 *       -20                      EXCEPTION_POINTERS
 *       -24                      saved ESP */
enum {
    NODE_STATE = -4,
    NODE_SCOPE_TABLE = -8,
    CXX_NODE_LINK = -12,
    CXX_NODE_STACK = -16,
    SEH_NODE_LINK = -16,
    SEH_NODE_STACK = -24
};

/* On x64, RBP is the parent's in every funclet, so one with a dynamic alloca keeps its own here. */
#define FUNCLET_FRAME_POINTER RBX

typedef struct {
    bool has_frame_pointer;
    uint32_t node_size; /* x86: of the registration node, if there is one */

    /* If not 0, a small outer piece aligns the whole frame: an attribute asks for that, or a catch
     * object, which the runtime builds at a fixed offset, needs more alignment than the stack has.
     */
    uint32_t forced_alignment;
    uint32_t call_alignment; /* of the stack pointer at the calls that the parent makes */
    RegisterSet kept;        /* what the function must hand back as it found it */

    uint32_t popped_bytes; /* of arguments, on return */

    /* Under tailcc a function may hand on more arguments than it was given. It makes room for them
     * on entry, by moving its return address down this far. */
    uint32_t tail_call_room;

    bool keeps_rax;         /* an argument arrives there */
    uint32_t depth;         /* from the incoming arguments down to the stack pointer */
    uint32_t pointer_depth; /* and down to where the frame pointer points */
    SlotId unwind_help, cookie;
    SlotId *cleanup_objects; /* FH4, by state */
    SlotId *catch_objects;   /* by handler of the model */
    VECTOR(SlotId) escaped;
} Frame;

/* What the assembler did with an instruction. Labels and the starts of pieces are noted too. */
typedef struct {
    Instruction instruction;
    uint32_t offset;
    SlotId slot; /* that its address was in */
    ListedKind kind;
} Assembled;

struct MachineFunction {
    Backend *backend;
    const Processor *processor;
    Arena *arena; /* the scratch arena */
    const Function *function;
    const EhModel *model;
    Code code;
    VECTOR(Virtual) virtuals; /* by register; the entries of the real ones are unused */
    VECTOR(LabelInfo) labels; /* the first are those of the IR's blocks, under the same numbers */
    VECTOR(Slot) slots;
    VECTOR(Piece) pieces; /* the parent, the catches, the cleanups */
    VECTOR(JumpTable) jump_tables;
    ShortForm *short_forms; /* by the block of a pad; null unless the tables are FH4 */
    Frame frame;
    RegisterSet usable;
    bool returns_twice;          /* it calls setjmp */
    const StateId *node_states;  /* x86, by label: what the node holds there, or UNKNOWN_STATE */
    VECTOR(Assembled) assembled; /* only for a listing */
};

typedef struct {
    BlockList order;     /* piece by piece; only those that have code */
    uint32_t *piece;     /* by block */
    const bool *is_cold; /* by block */
    Loops loops;
} Layout;

enum { LARGEST_FRAME = 1 << 30 };

Register ehc_new_virtual(MachineFunction *machine, uint32_t size, bool is_float);
SlotId ehc_new_slot(MachineFunction *machine, uint32_t size, uint32_t alignment);
SlotId ehc_new_runtime_slot(MachineFunction *machine, const char *purpose); /* of one word */

/* The steps, in the order that compile.c takes them. */

/* longjmp.c: x86 needs this routine for a setjmp in a catch. */
GlobalId ehc_add_catch_unwinder(Module *module);

/* short_forms.c: finds what FH4 tables can say in place of code. */
void ehc_find_short_forms(MachineFunction *machine, const Cfg *cfg);

/* layout.c: orders the blocks and makes the pieces. frequencies.c gives it the blocks' labels. */
Layout ehc_lay_out_blocks(MachineFunction *machine, const Cfg *cfg, const Colours *colours);
void ehc_make_block_labels(MachineFunction *machine, const Cfg *cfg, const Layout *layout);
StateId ehc_state_at_start(const MachineFunction *machine, BlockId block);

void ehc_select_instructions(MachineFunction *machine, const Cfg *cfg, const Layout *layout);
void ehc_store_states(MachineFunction *machine);        /* state_stores.c, for x86 */
void ehc_sink_steps(MachineFunction *machine);          /* peephole.c, at -O2 */
void ehc_allocate_registers(MachineFunction *machine);  /* allocate/ */
void ehc_share_local_slots(MachineFunction *machine);   /* slots/, at -O2 */
void ehc_share_spill_slots(MachineFunction *machine);   /* slots/ */
void ehc_tidy_jumps(MachineFunction *machine);          /* jumps.c */
void ehc_drop_needless_tests(MachineFunction *machine); /* peephole.c, at -O2 */

/* assemble.c, once frame.c has laid out the frame. */
CompiledFunction ehc_assemble(MachineFunction *machine);

static inline uint8_t register_size(const MachineFunction *machine, Register reg)
{
    return machine->virtuals.items[reg].size;
}

static inline const Attribute *attribute_of(const MachineFunction *machine, AttributeKind kind)
{
    const Function *function = machine->function;
    return ehc_find_attribute(global_at(function->module, function->global)->attributes, kind);
}

static inline bool has_attribute(const MachineFunction *machine, AttributeKind kind)
{
    return attribute_of(machine, kind) != NULL;
}

/* Empty if the function has no such attribute. */
const char *ehc_attribute_text(const MachineFunction *machine, AttributeKind kind);
uint32_t ehc_attribute_number(const MachineFunction *machine, AttributeKind kind,
                              uint32_t if_absent);

static inline bool has_own_frame_pointer(const MachineFunction *machine, const Piece *piece)
{
    return machine->processor->is_64_bit && piece->kind != PIECE_PARENT && piece->moves_stack;
}

/* A catchswitch exists only in the tables, and so may a cleanup. */
static inline bool has_code(const MachineFunction *machine, BlockId block)
{
    return terminator_of(machine->function, block)->opcode != OP_CATCHSWITCH &&
           !(machine->short_forms && machine->short_forms[block].cleanup.kind != CLEANUP_NONE);
}

/* The number that the registration node holds for a state. */
static inline int32_t node_state(const EhModel *model, StateId state)
{
    return state == NO_STATE && model->personality == PERSONALITY_SEH_HANDLER4 ? -2 : state;
}

#endif
