/* A function as machine instructions, and those of its steps towards bytes that know no opcode.
 *
 * The code is one array, cut by labels. The parent and its funclets are *pieces* of it, each with a
 * prologue of its own, and all sharing the parent's frame. */
#ifndef EHC_CODEGEN_MACHINE_FUNCTION_H
#define EHC_CODEGEN_MACHINE_FUNCTION_H

#include "analysis/colours.h"
#include "analysis/graph/loops.h"
#include "codegen/compiled_function.h"
#include "codegen/machine/instruction.h"
#include "codegen/module_facts.h"
#include "ir/attributes.h"

typedef VECTOR(Instruction) Code;

typedef struct {
    uint8_t size;     /* 4, 8 or 16 */
    uint8_t class;    /* a RegisterClass */
    bool is_untraced; /* finding where it is live would cost too much, so it is spilled */
    SlotId home;      /* holds the value at all times, if it has one */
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
    uint32_t depth;   /* how far below the incoming arguments it starts; set with the frame */
    ValueId local;    /* the alloca or argument that it is, if any */
    ValueId leads_to; /* the alloca whose address it holds, for a debugger */
    SlotId host;      /* a slot at least as large, whose place it shares; see slots/sharing.h */
    SlotRank rank;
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

typedef struct Frame Frame; /* the target's */

/* What the assembler did with an instruction. Labels and the starts of pieces are noted too. */
typedef struct {
    Instruction instruction;
    uint32_t offset;
    SlotId slot; /* that its address was in */
    ListedKind kind;
} Assembled;

typedef struct MachineFunction {
    const ModuleFacts *facts;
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
    Fh4Pad *fh4_pads;           /* by the block of a pad; null unless the tables are FH4 */
    VECTOR(Referent) referents; /* what ANCHOR_SYMBOL and ANCHOR_SECTION count from */
    Frame *frame;
    RegisterSet usable;
    bool is_optimising, is_watched;
    bool returns_twice; /* it calls setjmp */
    bool has_values_in_parts;
    bool has_wide_vectors; /* some that it computes take several registers */
    const StateId
        *registered_states;      /* x86, by label: what the node holds there, or UNKNOWN_STATE */
    VECTOR(Assembled) assembled; /* only for a listing, or for CodeView */
} MachineFunction;

typedef struct {
    BlockList order;     /* piece by piece; only those that have code */
    uint32_t *piece;     /* by block */
    const bool *is_cold; /* by block */
    Loops loops;
} Layout;

enum { LARGEST_FRAME = 1 << 30 };

Register ehc_new_virtual(MachineFunction *machine, uint32_t size, RegisterClass class);
SlotId ehc_new_slot(MachineFunction *machine, uint32_t size, uint32_t alignment);
SlotId ehc_new_runtime_slot(MachineFunction *machine, const char *purpose); /* of one word */
bool ehc_is_same_anchor(const MachineFunction *machine, const Memory *one, const Memory *other);
Memory ehc_refer_to(MachineFunction *machine, Referent referent, int32_t displacement);

/* fh4_pads.c: finds what FH4 tables can say in place of code. */
void ehc_find_fh4_pads(MachineFunction *machine, const Cfg *cfg);

/* layout.c: orders the blocks and makes the pieces. frequencies.c gives it the blocks' labels. */
Layout ehc_lay_out_blocks(MachineFunction *machine, const Cfg *cfg, const Colours *colours);
void ehc_make_block_labels(MachineFunction *machine, const Cfg *cfg, const Layout *layout);
StateId ehc_state_at_start(const MachineFunction *machine, BlockId block);

void ehc_allocate_registers(MachineFunction *machine, RegisterSet usable); /* allocate/ */
void ehc_share_local_slots(MachineFunction *machine);                      /* slots/, at -O2 */
void ehc_tidy_jumps(MachineFunction *machine);                             /* jumps.c */
void ehc_close_gaps(Code *code); /* drops what is deleted, for the steps that look at neighbours */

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

/* A catchswitch exists only in the tables, and so may a cleanup. */
static inline bool has_code(const MachineFunction *machine, BlockId block)
{
    return terminator_of(machine->function, block)->opcode != OP_CATCHSWITCH &&
           !(machine->fh4_pads && machine->fh4_pads[block].cleanup.kind != CLEANUP_NONE);
}

/* graph.c: the control-flow graph, read off the labels and jumps. It has no edges for exceptions. A
 * funclet or a continuation has no predecessor, which is how the runtime enters it: with nothing in
 * any register. */
typedef struct {
    Label from, to;
    uint32_t next_in, next_out; /* the next edge with the same end, or 0 */
} Edge;

typedef struct {
    uint32_t begin, end; /* its instructions, starting with the label */
    uint32_t first_in, first_out;
} MachineBlock;

typedef struct {
    Arena *arena;
    MachineBlock *blocks; /* by label */
    VECTOR(Edge) edges;   /* element 0 is unused */
    Label last_block;
    uint32_t code_length;
} MachineGraph;

/* Whoever walks the code adds, in order, each instruction with the trait PARTS_BLOCKS. */
MachineGraph ehc_start_graph(const MachineFunction *machine, Arena *arena);
void ehc_add_to_graph(MachineGraph *graph, const Instruction *marker, uint32_t index);

#endif
