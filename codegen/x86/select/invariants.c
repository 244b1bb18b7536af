/* At -O2, an inner loop loads some things once, on its way in: the constants of its vectors, and
 * on x64 the addresses of the globals that it indexes.
 *
 *   loop: lea t, [table]                    lea t, [table]
 *         mov x, [t + 4 * i]          loop: mov x, [t + 4 * i]
 *
 * The selector goes backwards, so it knows what a loop wants by the time it comes to its entry. */
#include "codegen/x86/select/selector.h"

enum { MOST_FOR_ONE_LOOP = 4 };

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
static Register hoisted(Selector *selector, MachineOpcode opcode, uint32_t size, Memory from)
{
    const BlockId place = place_for_loads(selector);
    if (place == NO_BLOCK)
        return NO_REGISTER;
    Code *wanted = &selector->loops[place].wanted;
    uint32_t count = 0;
    FOR_EACH (const Instruction, load, wanted) {
        if (load->opcode == opcode && ehc_is_same_anchor(selector->machine, &load->memory, &from))
            return load->result;
        count += load->opcode == opcode;
    }
    if (count == MOST_FOR_ONE_LOOP)
        return NO_REGISTER;
    const Register result =
        ehc_new_virtual(selector->machine, size, opcode == X_LEA ? CLASS_GENERAL : CLASS_XMM);
    PUSH(selector->machine->arena, wanted, load_instruction(opcode, size, result, from));
    return result;
}

Memory ehc_through_register(Selector *selector, Memory anchor)
{
    const Register base =
        hoisted(selector, X_LEA, 8, anchored((AnchorKind)anchor.anchor_kind, anchor.anchor, 0));
    return base ? based(base, anchor.displacement)
                : based(ehc_address_register(selector, anchor), 0);
}

Operand ehc_vector_constant_operand(Selector *selector, Memory constant)
{
    const Register loaded = hoisted(selector, X_MOV, XMM_SIZE, constant);
    return loaded ? in_register(loaded) : in_memory(constant);
}

void ehc_load_invariants(Selector *selector)
{
    if (selector->loops)
        FOR_EACH (const Instruction, lea, &selector->loops[selector->block].wanted)
            emit(selector, *lea);
}
