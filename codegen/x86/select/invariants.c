/* At -O2, an inner loop loads some things once, on its way in: the constants of its vectors, and
 * on x64 its 64-bit constants and the addresses of the globals that it indexes.
 *
 *   loop: lea t, [table]                    lea t, [table]
 *         mov x, [t + 4 * i]          loop: mov x, [t + 4 * i]
 *
 * The selector goes backwards, so it knows what a loop wants by the time it comes to its entry. */
#include "codegen/x86/select/selector.h"

/* The one block that leads into a loop, if there is one that can take code. */
static BlockId entry_of(const Selector *selector, BlockId header)
{
    const BlockSpan predecessors = predecessors_of(selector->cfg, header);
    BlockId entry = NO_BLOCK;
    FOR_EACH (const BlockId, block, &predecessors) {
        if (selector->layout->loops.header[*block] == header)
            continue;
        if (entry != NO_BLOCK ||
            opcode_has((Opcode)terminator_of(selector->function, *block)->opcode, IS_PAD) ||
            selector->layout->piece[*block] != selector->layout->piece[header])
            return NO_BLOCK;
        entry = *block;
    }
    return entry;
}

/* A cycle that can be entered elsewhere than at its header has no one place for the loads. */
void ehc_plan_loops(Selector *selector)
{
    if (!selector->machine->is_optimising)
        return;
    const BlockId *headers = selector->layout->loops.header;
    selector->loops =
        NEW_ARRAY(selector->machine->arena, LoopFacts, selector->function->blocks.count);
    FOR_EACH (const BlockId, block, &selector->cfg->order) {
        if (headers[*block] == *block)
            selector->loops[*block].entry = entry_of(selector, *block);
        if (headers[*block] == NO_BLOCK || headers[*block] == *block)
            continue;
        const BlockSpan predecessors = predecessors_of(selector->cfg, *block);
        FOR_EACH (const BlockId, from, &predecessors)
            if (headers[*from] != headers[*block])
                selector->loops[headers[*block]].entry = NO_BLOCK;
    }
}

static BlockId entry_around(const Selector *selector, BlockId inside)
{
    const Label header = selector->machine->labels.items[inside].inner_loop;
    return selector->loops ? selector->loops[header].entry : NO_BLOCK;
}

/* Where the loads for the current block's loop go, if anywhere. One loop may lead straight into the
 * next, and then they go before both. */
static BlockId place_for_loads(const Selector *selector)
{
    const BlockId entry = entry_around(selector, selector->block);
    const BlockId earlier = entry ? entry_around(selector, entry) : NO_BLOCK;
    return earlier ? earlier : entry;
}

/* NO_REGISTER if the load is better left where it is. */
static Register hoisted(Selector *selector, Instruction load)
{
    const BlockId place = place_for_loads(selector);
    if (place == NO_BLOCK)
        return NO_REGISTER;
    Code *wanted = &selector->loops[place].wanted;
    uint32_t room = selector->is_64_bit ? 6 : 3; /* for each kind */
    FOR_EACH (const Instruction, other, wanted) {
        if (other->opcode != load.opcode)
            continue;
        if (other->immediate == load.immediate &&
            other->memory.displacement == load.memory.displacement &&
            ehc_is_same_anchor(selector->machine, &other->memory, &load.memory))
            return other->result;
        if (--room == 0)
            return NO_REGISTER;
    }
    load.result = load.size == 8 ? temporary(selector, 8)
                                 : ehc_new_virtual(selector->machine, XMM_SIZE, CLASS_XMM);
    PUSH(selector->machine->arena, wanted, load);
    return load.result;
}

Memory ehc_through_register(Selector *selector, Memory anchor)
{
    const Memory start = anchored((AnchorKind)anchor.anchor_kind, anchor.anchor, 0);
    const Register base = hoisted(selector, load_instruction(X_LEA, 8, NO_REGISTER, start));
    return base ? based(base, anchor.displacement)
                : based(ehc_address_register(selector, anchor), 0);
}

Operand ehc_vector_constant_operand(Selector *selector, Memory constant)
{
    const Register loaded = hoisted(selector, reload_instruction(XMM_SIZE, NO_REGISTER, constant));
    return loaded ? in_register(loaded) : in_memory(constant);
}

Register ehc_long_constant(Selector *selector, uint64_t bits)
{
    return hoisted(selector, movabs_instruction(NO_REGISTER, bits));
}

Register ehc_zero_vector(Selector *selector)
{
    Register zeros = hoisted(selector, (Instruction){.opcode = X_ZERO});
    if (zeros == NO_REGISTER) {
        zeros = ehc_new_virtual(selector->machine, XMM_SIZE, CLASS_XMM);
        emit_bare(selector, X_ZERO)->result = zeros;
    }
    return zeros;
}

void ehc_load_invariants(Selector *selector)
{
    if (selector->loops)
        FOR_EACH (const Instruction, lea, &selector->loops[selector->block].wanted)
            emit(selector, *lea);
}
