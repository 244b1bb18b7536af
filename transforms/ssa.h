/* Putting a variable with several definitions into SSA form.
 *
 *   before                      after
 *   a:    x = 1; br join        a:    br join
 *   b:    x = 2; br join        b:    br join
 *   join: use x                 join: %x = phi [1, a], [2, b]
 *                                     use %x
 *
 * Only phis that some use needs are made. Every block of the function must be reachable. */
#ifndef EHC_TRANSFORMS_SSA_H
#define EHC_TRANSFORMS_SSA_H

#include "transforms/analyses.h"

typedef struct {
    BlockId block;
    ValueId value; /* at the block's end; NO_VALUE asks that uses from here on go through a phi */
} SsaDefinition;

typedef struct {
    BlockId block;
    bool is_at_end;  /* after the block's own definition, rather than on entry */
    ValueId *answer; /* undef where no definition reaches */
} SsaUse;

typedef struct {
    TypeId type;
    Name name;
    VECTOR(SsaDefinition) definitions; /* of two in one block, the later counts */
    VECTOR(SsaUse) uses;
} SsaVariable;

/* A solver serves any number of variables, while the edges stay as they are. */
typedef struct SsaSolver SsaSolver;
SsaSolver *ehc_ssa_solver(Function *function, Analyses *analyses);
void ehc_solve_variable(SsaSolver *solver, const SsaVariable *variable);

/* The same, but it may give up, and then changes nothing. The edges that it follows and the
 * operands of its phis are taken from `budget`. Once that is spent, it solves only a variable that
 * is defined in one block, above all its uses. */
bool ehc_try_to_solve(SsaSolver *solver, const SsaVariable *variable, int64_t *budget);

/* Where an operand is read: for a phi, at the end of the block it comes from. */
static inline SsaUse use_of_operand(const Value *user, uint32_t index)
{
    const bool is_phi = user->opcode == OP_PHI;
    return (SsaUse){is_phi ? targets_of(user)[index] : user->block, is_phi, &user->operands[index]};
}

typedef struct {
    ValueId original, copy;
} Twin;

typedef VECTOR(Twin) TwinList;

/* After cloning within a function: makes each use of an original or of a copy take whichever of
 * them ran last. Instructions that have been removed since are ignored. */
void ehc_repair_ssa(Function *function, Analyses *analyses, const TwinList *twins);

#endif
