/* confine-phis: let the phis of a catchswitch be used only by phis of its successors.
 *
 * A catchswitch holds no code, so its phis cannot be loaded there. Their values have to be picked
 * up wherever the dispatch ends, in a handler or a pad further out. Phis there say just that.
 *
 *   before                                   after
 *   switch: %x = phi [1, a], [2, b]          switch: %x = phi [1, a], [2, b]
 *           catchswitch [one, two]                   catchswitch [one, two]
 *   one:    catchpad; catchret to join       one:    %x.1 = phi [%x, switch] ...
 *   two:    catchpad; catchret to join       two:    %x.2 = phi [%x, switch] ...
 *   join:   use %x                           join:   %x.3 = phi [%x.1, one], [%x.2, two]
 *                                                    use %x.3 */
#include "transforms/funclets/funclets.h"
#include "transforms/ssa.h"

typedef struct {
    ValueId phi;
    SsaVariable ssa;
} Stray;

typedef struct {
    Function *function;
    VECTOR(Stray) strays; /* the phis that are used from afar, with those uses */
    Map stray_of;         /* phi -> its index plus one */
} Confinement;

static void note_use(Confinement *confinement, SsaUse use)
{
    const Function *function = confinement->function;
    const Value *phi = value_at(function, *use.answer);
    if (phi->opcode != OP_PHI || phi->block == use.block ||
        terminator_of(function, phi->block)->opcode != OP_CATCHSWITCH)
        return;
    uint32_t *stray = ehc_map_slot(&confinement->stray_of, *use.answer);
    if (*stray == 0)
        *stray = 1 + PUSH(scratch_of(function), &confinement->strays,
                          (Stray){*use.answer, {.type = phi->type, .name = phi->name}});
    PUSH(scratch_of(function), &confinement->strays.items[*stray - 1].ssa.uses, use);
}

/* Notes the uses by all instructions from `first` on in the function's array. */
static void note_users(Confinement *confinement, ValueId first)
{
    const Function *function = confinement->function;
    for (ValueId id = first; id < function->values.count; id++) {
        const Value *user = value_at(function, id);
        for (uint32_t i = 0; user->block != NO_BLOCK && i < user->operand_count; i++)
            if (opcode_of(function, user->operands[i]) == OP_PHI)
                note_use(confinement, use_of_operand(user, i));
    }
}

/* Gives a stray phi a copy in each successor, and leads its uses to those. A new phi may itself
 * stand on an outer catchswitch, and is then added to the strays. */
static void confine(Confinement *confinement, SsaSolver *solver, const Dominators *dominators,
                    Stray stray)
{
    Function *function = confinement->function;
    const BlockId block = value_at(function, stray.phi)->block;
    const BlockSpan successors = successors_of(function, block);
    PUSH(scratch_of(function), &stray.ssa.definitions, (SsaDefinition){block, stray.phi});
    FOR_EACH (const BlockId, successor, &successors)
        if (dominates(dominators, block, *successor))
            PUSH(scratch_of(function), &stray.ssa.definitions,
                 (SsaDefinition){*successor, NO_VALUE});
    const ValueId first_new = (ValueId)function->values.count;
    ehc_solve_variable(solver, &stray.ssa);
    FOR_EACH (const SsaUse, use, &stray.ssa.uses)
        note_use(confinement, *use);
    note_users(confinement, first_new);
}

bool ehc_has_pad_phis(const Function *function)
{
    FOR_EACH_BLOCK (block, function)
        if (has_phis(function, block) && ehc_pad_of(function, block) != NO_VALUE)
            return true;
    return false;
}

bool ehc_confine_phis(Function *function, Analyses *analyses)
{
    Confinement confinement = {.function = function, .stray_of.arena = scratch_of(function)};
    note_users(&confinement, FIRST_ARGUMENT);
    if (confinement.strays.count == 0)
        return false;
    SsaSolver *solver = ehc_ssa_solver(function, analyses);
    for (uint32_t i = 0; i < confinement.strays.count; i++)
        confine(&confinement, solver, ehc_dominators_of(analyses), confinement.strays.items[i]);
    return true;
}
