/* The cloning engine: copies whatever can be reached from some edges, and nothing else.
 *
 * A block can be copied in several *versions*, numbered as the user likes: one for each funclet
 * that shares it, say. A *director* says which version each edge leads to, and what becomes of each
 * instruction. The copies go into the same function or another of its module.
 *
 *   shared blocks    redirect the edges into them; route by colour; finish; repair SSA
 *   a whole funclet  redirect the unwind edges; route its exits to ORIGINAL; finish; repair SSA
 *   outlining        jump from a new function to ehc_clone_edge(start); direct and fold; finish
 *
 * An operand becomes its copy in the same version, if it has one by then. ehc_repair_ssa corrects
 * the others, but it cannot undo a fold or reach across functions. So whoever folds, replaces or
 * outlines must first demote the values that leave the region, and those that are defined in it
 * but can also enter it.
 *
 * All tables are hashed: the cost is that of the blocks copied and the phis at their exits. */
#ifndef EHC_TRANSFORMS_CLONE_H
#define EHC_TRANSFORMS_CLONE_H

#include "ir/builder.h"
#include "transforms/ssa.h"

typedef struct Cloner Cloner;

typedef uint32_t Version;
enum {
    ORIGINAL, /* no copy: the block itself */
    ONLY_COPY /* for a director that needs no more versions than one */
};

typedef enum {
    CLONE_COPY,
    CLONE_SKIP,    /* leave it out; nothing that is copied may use it */
    CLONE_REPLACE, /* leave it out, and use `replacement` for its result */
    CLONE_STOP     /* leave out the rest of the block, which the director has ended */
} CloneAction;

typedef struct {
    CloneAction action;
    ValueId replacement; /* a value of the function cloned into */
} Direction;

/* Each member may be left out. A director may emit code through the cloner's builder; if it does
 * not copy a terminator, it must emit another. */
typedef struct {
    /* Without it, everything is copied. */
    Direction (*direct)(Cloner *cloner, ValueId instruction);
    /* The version of `target` that the current block goes to. Without it, ONLY_COPY. */
    Version (*route)(Cloner *cloner, BlockId target);
    /* What stands for an argument or instruction that has no copy. Without it, the value itself. */
    ValueId (*import)(Cloner *cloner, ValueId value);
    bool folds; /* drop what has become constant, and the branches that cannot be taken */
} Director;

typedef struct {
    BlockId block;
    Version version;
} BlockVersion;

typedef struct {
    BlockVersion source;
    BlockId from;  /* in the function cloned into */
    uint32_t next; /* the previous edge into the same block, plus one */
} ClonedEdge;

typedef struct {
    BlockId *edge;
    BlockId target;
} Redirection;

struct Cloner {
    const Function *from;
    const Director *director;
    void *user;
    BlockVersion current;        /* what is being copied */
    Builder builder;             /* at the end of its copy */
    VECTOR(BlockVersion) copies; /* each block that is copied */
    TwinList twins;              /* each copied instruction that has a result */

    /* The engine's own. */
    Map values, blocks; /* version and original -> copy */
    VECTOR(Redirection) redirections;
    VECTOR(ClonedEdge) edges;
    Map last_edge;  /* block -> the newest edge into it, plus one */
    Map lost_edges; /* the set of original target and source */
    Map incoming;   /* original phi and predecessor -> value */
    Map affected;   /* the set of original blocks whose phis are in `affected_phis` */
    ValueList affected_phis;
};

Cloner ehc_start_cloning(Function *into, const Function *from, const Director *director,
                         void *user);

/* Points the edges of an original block at the copies that the director routes them to. */
void ehc_redirect_edges(Cloner *cloner, BlockId block);

/* Where the builder's block must go to reach `target`; call it once for each edge made. Before
 * copying has begun, set the builder's block first: the target's phis are then imported. */
BlockId ehc_clone_edge(Cloner *cloner, BlockId target);

/* A version of a block. If it is new, it will be copied. */
BlockId ehc_cloned_block(Cloner *cloner, BlockVersion wanted);

/* What stands for a value of the original in the current version. */
ValueId ehc_cloned_value(Cloner *cloner, ValueId value);

/* For a director that changes an instruction: appends a copy with its operands translated. Any
 * targets are still those of the original. */
ValueId ehc_copy_instruction(Cloner *cloner, ValueId original);

/* For a director: appends a call in place of an invoke, and a jump to where that went on. */
ValueId ehc_clone_as_call(Cloner *cloner, ValueId invoke);

/* Puts a copy of a static alloca at the top of the entry block of the function cloned into. */
ValueId ehc_clone_slot(Cloner *cloner, ValueId alloca);

/* Copies all that the edges so far lead to, and brings every phi into step. */
void ehc_finish_cloning(Cloner *cloner);

#endif
