/* demote: pass through the frame each value that is used outside the funclet that defines it.
 *
 * The runtime stands between a funclet and its parent, and keeps no register for either. The value
 * is stored once, where it is defined, and loaded once in each foreign block that uses it.
 *
 *   before                                after
 *   entry: %x = call @f()                 entry: %x = call @f()
 *                                                store %x, %x.slot
 *          invoke @g() to ok unwind pad          invoke @g() to ok unwind pad
 *   ok:    use %x                         ok:    use %x
 *   pad:   %p = cleanuppad                pad:   %p = cleanuppad
 *          use %x                                %x.1 = load %x.slot
 *                                                use %x.1
 *
 * An address in the frame is computed again instead. A value that merely lives across a try is left
 * to the register allocator, which reloads it where the catch continues. */
#include "transforms/demotion.h"
#include "transforms/funclets/funclets.h"
#include "transforms/ssa.h"

typedef VECTOR(SsaUse) SsaUseList;

/* Computes a constant offset from a static alloca again. Gives NO_VALUE for anything else. */
static ValueId recompute_address(const Builder *builder, ValueId address)
{
    enum { MAX_STEPS = 8 };
    Function *function = builder->function;
    uint64_t offset = 0;
    for (uint32_t step = 0; step < MAX_STEPS && opcode_of(function, address) == OP_PTRADD; step++) {
        const ValueId *operands = value_at(function, address)->operands;
        if (opcode_of(function, operands[1]) != OP_INTEGER)
            return NO_VALUE;
        offset += value_at(function, operands[1])->bits;
        address = operands[0];
    }
    if (!ehc_is_static_alloca(function, value_at(function, address)))
        return NO_VALUE;
    return ehc_emit_binary(builder, OP_PTRADD, address,
                           ehc_integer(function, word_type(function->module), (int64_t)offset));
}

/* Replaces an operand by a copy made in its own block. The first use in a block makes the copy, so
 * the uses must come in order. */
static void localise(Demotion *demotion, ValueId *operand, ValueId before)
{
    Function *function = demotion->function;
    const Builder builder = ehc_builder_before(function, before);
    uint32_t *copy = ehc_copy_in(demotion, builder.block, *operand);
    if (*copy == NO_VALUE)
        *copy = recompute_address(&builder, *operand);
    const ValueId local = ehc_reload(demotion, &builder, *operand);
    value_at(function, local)->name = value_at(function, *operand)->name;
    *operand = local;
}

/* A phi reads its operand at the end of another block, so that use is put off until the last. */
static void localise_operands(Demotion *demotion, ValueId id, SsaUseList *phi_uses)
{
    Function *function = demotion->function;
    if (opcode_of(function, id) == OP_CATCHPAD || opcode_of(function, id) == OP_CLEANUPPAD)
        return; /* no code reads the arguments of a pad */
    for (uint32_t i = 0; i < value_at(function, id)->operand_count; i++) {
        const SsaUse use = use_of_operand(value_at(function, id), i);
        if (!ehc_crosses_regions(demotion, *use.answer, use.block))
            continue;
        if (use.is_at_end)
            PUSH(scratch_of(function), phi_uses, use);
        else
            localise(demotion, use.answer, id);
    }
}

bool ehc_demote(Function *function, Analyses *analyses)
{
    Demotion demotion = ehc_start_demotion(function, ehc_colours_of(analyses)->of_block);
    SsaUseList phi_uses = {0};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (id, function, block)
            localise_operands(&demotion, id, &phi_uses);
    FOR_EACH (const SsaUse, use, &phi_uses)
        localise(&demotion, use->answer, block_at(function, use->block)->last);
    ehc_finish_demotion(&demotion, analyses);
    return demotion.copies.count > 0;
}
