/* mem2reg: turn the allocas that are only loaded and stored into SSA values.
 *
 * Front ends keep every variable in memory, and leave it to this pass to find the phis.
 *
 *   before                               after
 *   entry: %x = alloca i32               entry: br %c, then, join
 *          store 1, %x                   then:  br join
 *          br %c, then, join             join:  %x = phi [1, entry], [2, then]
 *   then:  store 2, %x                          ret %x
 *          br join
 *   join:  %v = load %x
 *          ret %v
 *
 * This is sound only if the CFG shows every way that control can go. It does not show a longjmp,
 * nor a fault that is caught, so functions that expect either keep their variables in memory.
 *
 * A try that sets n variables between n calls would need n phis of n operands at its pad, only for
 * demote-pad-phis to put them back in memory. So a function has a budget for phis that grows with
 * its size, and once that is spent, the variables that need any stay where they are. */
#include "ir/builder.h"
#include "transforms/optimise/optimise.h"
#include "transforms/ssa.h"
#include "analysis/queries.h"

enum { MOST_ROUNDS = 8 };
enum { FREE_EFFORT = 20000, EFFORT_PER_VALUE = 8 }; /* in edges and operands */

typedef struct {
    ValueId alloca;
    SsaVariable ssa; /* its type is that of the first access, void until then */
    BlockId block;   /* the last one that touched it */
    ValueId value;   /* what it holds at this point of that block */
} Candidate;

typedef struct {
    Function *function;
    const bool *is_chosen; /* by value; null for every alloca */
    VECTOR(Candidate) candidates;
    Candidate **candidate_of; /* by value; null once it is known to escape */
    uint32_t remaining;       /* candidates that have not been ruled out */
    ValueId *replacements;
    int64_t *budget;
} Promotion;

static bool is_lifetime_marker(const Function *function, const Value *value)
{
    if (value->opcode != OP_CALL)
        return false;
    const Intrinsic intrinsic = ehc_called_intrinsic(function, value);
    return intrinsic == INTRINSIC_LIFETIME_START || intrinsic == INTRINSIC_LIFETIME_END;
}

static void find_candidates(Promotion *promotion)
{
    const Function *function = promotion->function;
    FOR_EACH_INSTRUCTION (id, function, ENTRY_BLOCK) {
        const Value *value = value_at(function, id);
        if (ehc_is_static_alloca(function, value) &&
            value_at(function, value->operands[0])->bits == 1 &&
            (!promotion->is_chosen || promotion->is_chosen[id]))
            PUSH(scratch_of(function), &promotion->candidates,
                 (Candidate){.alloca = id, .ssa.name = value->name});
    }
    promotion->remaining = promotion->candidates.count;
}

/* Whether an operand is the address of a plain access, of the same type as the others. Aggregates
 * are better left in memory, unless they were asked for. */
static bool is_plain_use(const Promotion *promotion, Candidate *candidate, const Value *user,
                         uint32_t index)
{
    const Function *function = promotion->function;
    if (index + 1 != user->operand_count)
        return false;
    if (!is_load_or_store(user))
        return is_lifetime_marker(function, user);
    const TypeId type = accessed_type(function, user);
    if (candidate->ssa.type == TYPE_VOID)
        candidate->ssa.type = type;
    return type == candidate->ssa.type && (!is_aggregate_type(type) || promotion->is_chosen) &&
           !is_volatile_or_atomic(user);
}

static void rule_out(Promotion *promotion, const Value *user)
{
    const Function *function = promotion->function;
    if (!promotion->is_chosen && returns_twice(function, user))
        promotion->remaining = 0;
    for (uint32_t i = 0; i < user->operand_count && promotion->remaining > 0; i++) {
        Candidate **candidate = &promotion->candidate_of[user->operands[i]];
        if (*candidate && !is_plain_use(promotion, *candidate, user, i)) {
            *candidate = NULL;
            promotion->remaining--;
        }
    }
}

/* The promoted variable that an instruction loads, stores or marks, if any. */
static Candidate *accessed_by(const Promotion *promotion, const Value *user)
{
    return user->operand_count > 0
               ? promotion->candidate_of[user->operands[user->operand_count - 1]]
               : NULL;
}

/* Only a block's first load, if no store precedes it, has to ask what came before the block. */
static void record_access(Promotion *promotion, Candidate *candidate, ValueId id)
{
    Function *function = promotion->function;
    const Value access = *value_at(function, id);
    SsaVariable *ssa = &candidate->ssa;
    if (access.opcode == OP_LOAD && candidate->block == access.block) {
        promotion->replacements[id] = candidate->value;
        return;
    }
    if (access.opcode == OP_LOAD) {
        PUSH(scratch_of(function), &ssa->uses,
             (SsaUse){access.block, false, &promotion->replacements[id]});
        candidate->value = id;
    } else if (access.opcode == OP_STORE) {
        candidate->value = access.operands[0];
    } else if (ssa->type != TYPE_VOID &&
               ehc_called_intrinsic(function, &access) == INTRINSIC_LIFETIME_START) {
        candidate->value = ehc_undef(function, ssa->type);
    } else {
        return;
    }
    candidate->block = access.block;
    if (access.opcode != OP_LOAD)
        PUSH(scratch_of(function), &ssa->definitions,
             (SsaDefinition){access.block, candidate->value});
}

static void promote(Promotion *promotion, Analyses *analyses)
{
    Function *function = promotion->function;
    const uint32_t count = function->values.count;
    promotion->replacements = NEW_ARRAY(scratch_of(function), ValueId, count);
    ValueList accesses = {0};
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (id, function, block) {
            Candidate *candidate = accessed_by(promotion, value_at(function, id));
            if (candidate) {
                record_access(promotion, candidate, id);
                PUSH(scratch_of(function), &accesses, id);
            }
        }
    }
    SsaSolver *solver = ehc_ssa_solver(function, analyses);
    FOR_EACH (const Candidate, candidate, &promotion->candidates) {
        Candidate **entry = &promotion->candidate_of[candidate->alloca];
        if (*entry && ehc_try_to_solve(solver, &candidate->ssa, promotion->budget))
            ehc_remove(function, candidate->alloca);
        else
            *entry = NULL;
    }
    FOR_EACH (const ValueId, id, &accesses) {
        if (accessed_by(promotion, value_at(function, *id)))
            ehc_remove(function, *id);
        else
            promotion->replacements[*id] = NO_VALUE;
    }
    ehc_replace_uses(function, promotion->replacements, count);
}

static bool run_round(Promotion promotion, Analyses *analyses)
{
    Function *function = promotion.function;
    find_candidates(&promotion);
    if (promotion.remaining == 0)
        return false;
    promotion.candidate_of = NEW_ARRAY(scratch_of(function), Candidate *, function->values.count);
    FOR_EACH (Candidate, candidate, &promotion.candidates)
        promotion.candidate_of[candidate->alloca] = candidate;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (id, function, block)
            rule_out(&promotion, value_at(function, id));
    if (promotion.remaining == 0)
        return false;
    promote(&promotion, analyses);
    return true;
}

bool ehc_promote_chosen(Function *function, Analyses *analyses, const bool *is_chosen)
{
    int64_t budget = INT64_MAX;
    return run_round((Promotion){.function = function, .is_chosen = is_chosen, .budget = &budget},
                     analyses);
}

/* One round may expose more: an address that was only kept in a promoted variable no longer
 * escapes. Each sweeps the whole function, so a long chain of pointers is not followed to its end.
 */
bool ehc_promote_allocas(Function *function, Analyses *analyses)
{
    if (function->module->catches_faults && ehc_has_pads(function))
        return false;
    int64_t budget = FREE_EFFORT + (int64_t)EFFORT_PER_VALUE * function->values.count;
    int rounds = 0;
    while (rounds < MOST_ROUNDS && budget >= 0 &&
           run_round((Promotion){.function = function, .budget = &budget}, analyses))
        rounds++;
    return rounds > 0;
}
