/* The rules of SSA form: the order within a block, definitions that dominate their uses, and phis
 * that match the edges. Code that cannot run is free from the rule of dominance. */
#include "analysis/graph/dominators.h"
#include "analysis/verify/verifier_parts.h"
#include "support/phrase.h"

/* What the phi at hand has yet to say, and has said, about one predecessor. */
typedef struct {
    uint32_t edges_left;
    ValueId value;
    bool has_value;
} Incoming;

/* For what the entry block defines, as that dominates all. */
#define EVERY_BLOCK BLOCK_LIMIT

typedef struct {
    const Function *function;
    const Cfg *cfg;
    Dominators tree;    /* built when first needed */
    BlockId *passed_in; /* by value: its block, once the walk has gone by it; or EVERY_BLOCK */
    uint32_t *ways_in;  /* by block: see count_ways_in; 0 until asked for */
    Incoming *incoming; /* by block; null until a phi is met */
} SsaCheck;

static const char *describe_value(const Function *function, ValueId id)
{
    const Value *value = value_at(function, id);
    Arena *scratch = scratch_of(function);
    if (value->name == NO_NAME)
        return ehc_phrase(scratch, "the result of %s", ehc_opcode_spellings[value->opcode]);
    return ehc_phrase(scratch, "%%%s", name_text(&function->module->names, value->name).bytes);
}

/* The edges on which a block can be entered for the first time. */
static uint32_t count_ways_in(const SsaCheck *check, BlockId block)
{
    if (check->ways_in[block] == 0) {
        const BlockSpan predecessors = predecessors_of(check->cfg, block);
        FOR_EACH (const BlockId, from, &predecessors)
            if (is_reachable(check->cfg, *from) && !dominates(&check->tree, block, *from))
                check->ways_in[block]++;
    }
    return check->ways_in[block];
}

/* Whether a definition has run when `user` uses it in the block `where`. */
static bool is_available(SsaCheck *check, ValueId id, const Value *user, BlockId where)
{
    const Value *definition = value_at(check->function, id);
    const bool is_on_edge = user->opcode == OP_PHI;
    if (definition->opcode != OP_INVOKE && definition->block == where)
        return is_on_edge || check->passed_in[id] != NO_BLOCK;
    if (!check->tree.nodes)
        check->tree = ehc_build_dominators(check->cfg);
    if (definition->opcode != OP_INVOKE)
        return dominates(&check->tree, definition->block, where);
    /* An invoke defines its value on its normal edge. */
    const BlockId normal = targets_of(definition)[0];
    if (definition->block == where)
        return is_on_edge && user->block == normal;
    return check->tree.nodes[normal].parent == definition->block &&
           dominates(&check->tree, normal, where) && count_ways_in(check, normal) == 1;
}

/* The recursion is as deep as the constant's type. */
static void check_constant(const Function *function, ValueId user, const Value *constant)
{
    if (constant->opcode == OP_ADDRESS) {
        const GlobalId global = constant->address.global;
        const char *fault = ehc_reference_fault(function->module, global);
        if (fault)
            ehc_reject(function, user, "@%s %s", global_name(function->module, global), fault);
    }
    for (uint32_t i = 0; i < constant->operand_count; i++)
        check_constant(function, user, value_at(function, constant->operands[i]));
}

static void check_use(SsaCheck *check, ValueId id, const Value *user, uint32_t index)
{
    const Function *function = check->function;
    const ValueId operand = user->operands[index];
    const Value *definition = value_at(function, operand);
    if (definition->block != NO_BLOCK) {
        const BlockId where = user->opcode == OP_PHI ? targets_of(user)[index] : user->block;
        if (!is_available(check, operand, user, where) && is_reachable(check->cfg, where))
            ehc_reject(function, id, "%s, from block %s, does not dominate this use",
                       describe_value(function, operand),
                       ehc_describe_block(function, definition->block));
    } else if (definition->opcode == OP_ADDRESS || definition->opcode == OP_AGGREGATE) {
        /* An intrinsic has no address, and may be named only as a callee. */
        if (index != CALL_CALLEE || !ehc_called_intrinsic(function, user))
            check_constant(function, id, definition);
    } else if (!is_constant(function, operand) && definition->opcode != OP_ARGUMENT) {
        ehc_reject(function, id, "%s is used, but is in no block",
                   describe_value(function, operand));
    }
}

/* Most operands come from earlier in the block, or from the entry. A phi's come from other blocks.
 */
static void check_uses(SsaCheck *check, ValueId id, const Value *user)
{
    const BlockId near = user->opcode == OP_PHI ? EVERY_BLOCK : user->block;
    for (uint32_t i = 0; i < user->operand_count; i++) {
        const BlockId source = check->passed_in[user->operands[i]];
        if (source != near && source != EVERY_BLOCK)
            check_use(check, id, user, i);
    }
}

static void check_phi_entry(const SsaCheck *check, ValueId id, BlockId from, ValueId value)
{
    const Function *function = check->function;
    Incoming *incoming = &check->incoming[from];
    if (incoming->edges_left == 0)
        ehc_reject(function, id, "phi has an entry for %s without an edge to match",
                   ehc_describe_block(function, from));
    if (incoming->has_value && !ehc_same_value(function, incoming->value, value))
        ehc_reject(function, id, "phi has different values for the edges from %s",
                   ehc_describe_block(function, from));
    *incoming = (Incoming){incoming->edges_left - 1, value, incoming->edges_left > 1};
}

static void check_phi(SsaCheck *check, ValueId id, const Value *phi)
{
    const Function *function = check->function;
    if (phi->block == ENTRY_BLOCK)
        ehc_reject(function, id, "the entry block cannot have a phi");
    if (phi->previous != NO_VALUE && opcode_of(function, phi->previous) != OP_PHI)
        ehc_reject(function, id, "phis must come first in their block");
    if (!check->incoming)
        check->incoming = NEW_ARRAY(scratch_of(function), Incoming, function->blocks.count);

    const BlockSpan predecessors = predecessors_of(check->cfg, phi->block);
    FOR_EACH (const BlockId, from, &predecessors)
        check->incoming[*from].edges_left++;
    for (uint32_t i = 0; i < phi->operand_count; i++)
        check_phi_entry(check, id, targets_of(phi)[i], phi->operands[i]);
    FOR_EACH (const BlockId, from, &predecessors)
        if (check->incoming[*from].edges_left != 0)
            ehc_reject(function, id, "phi lacks an entry for an edge from %s",
                       ehc_describe_block(function, *from));
}

static void check_place(const Function *function, ValueId id, const Value *instruction)
{
    const Opcode opcode = (Opcode)instruction->opcode;
    if (opcode_has(opcode, IS_TERMINATOR) && instruction->next != NO_VALUE)
        ehc_reject(function, id, "%s must be last in its block", ehc_opcode_spellings[opcode]);
    if (opcode_has(opcode, IS_PAD) && id != ehc_first_non_phi(function, instruction->block))
        ehc_reject(function, id, "only phis may come before %s in its block",
                   ehc_opcode_spellings[opcode]);
}

void ehc_verify_instructions(const Cfg *cfg, EscapeCount *escapes)
{
    const Function *function = cfg->function;
    Arena *scratch = scratch_of(function);
    SsaCheck check = {.function = function,
                      .cfg = cfg,
                      .passed_in = NEW_ARRAY(scratch, BlockId, function->values.count),
                      .ways_in = NEW_ARRAY(scratch, uint32_t, function->blocks.count)};
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (id, function, block) {
            const Value *instruction = value_at(function, id);
            if (instruction->opcode == OP_PHI)
                check_phi(&check, id, instruction);
            else if (opcode_has((Opcode)instruction->opcode, IS_TERMINATOR | IS_PAD))
                check_place(function, id, instruction);
            check_uses(&check, id, instruction);
            ehc_verify_types(function, id, escapes);
            check.passed_in[id] =
                block == ENTRY_BLOCK && instruction->opcode != OP_INVOKE ? EVERY_BLOCK : block;
        }
    }
}
