/* At -O2, a value that gets no register for its whole life may still get one where it counts. Its
 * uses are dealt out to fragments, and those of a fragment that fails to smaller ones:
 *
 *   a loop     all that are in one inner loop without calls
 *   a region   neighbours with no call between them, if every path to the later passes the first
 *   a run      close neighbours in one block
 *
 *   x = x + a             f = [home]
 *   b = b ^ x             f = f + a
 *   x = x + b             b = b ^ f
 *                         f = f + b
 *                         [home] = f */
#include "codegen/machine/allocate/spilling.h"

enum { LONGEST_GAP_IN_REGION = 64, LONGEST_GAP_IN_RUN = 10 };
enum { MOST_LOOP_WRITES = 2, MOST_LOOP_ENTRIES = 8 };

static bool has_call(const Allocator *allocator, const MachineBlock *block)
{
    const Instruction *code = allocator->machine->code.items;
    for (uint32_t i = block->begin; i < block->end; i++)
        if (code[i].opcode == M_CALL || code[i].opcode == M_RESUME)
            return true;
    return false;
}

/* A fragment is loaded before a block's jumps, which may be conditional: a load changes no flag. */
static uint64_t jumps_of(const Allocator *allocator, Label label)
{
    const Instruction *code = allocator->machine->code.items;
    const MachineBlock *block = &allocator->graph.blocks[label];
    uint32_t first = block->begin + 1;
    while (!has_trait(&code[first], PARTS_BLOCKS))
        first++;
    return pair_key(first, block->end);
}

static bool is_entry_of(const InnerLoop *loop, const MachineBlock *block)
{
    FOR_EACH (const uint64_t, entry, &loop->entries)
        if ((uint32_t)*entry == block->end)
            return true;
    return false;
}

static void add_to_loop(const Allocator *allocator, Label label)
{
    const MachineGraph *graph = &allocator->graph;
    const MachineBlock *block = &graph->blocks[label];
    const Label header = loop_around(allocator, label);
    InnerLoop *loop = &allocator->spilling->loops[header];
    if (loop->end == 0)
        loop->begin = loop->end = block->begin;
    loop->is_unsuited =
        loop->is_unsuited || loop->end != block->begin || has_call(allocator, block);
    loop->end = block->end;
    for (uint32_t in = block->first_in; in && !loop->is_unsuited;
         in = graph->edges.items[in].next_in) {
        const Label from = graph->edges.items[in].from;
        if (loop_around(allocator, from) == header || is_entry_of(loop, &graph->blocks[from]))
            continue;
        PUSH(allocator->arena, &loop->entries, jumps_of(allocator, from));
        loop->is_unsuited = loop->entries.count > MOST_LOOP_ENTRIES;
    }
}

void ehc_find_inner_loops(Allocator *allocator)
{
    const MachineFunction *machine = allocator->machine;
    allocator->spilling->loops =
        NEW_ARRAY(allocator->arena, InnerLoop, machine->function->blocks.count);
    for (uint32_t i = 0; i < machine->code.count;) {
        const Label label = label_of(&machine->code.items[i]);
        if (loop_around(allocator, label) != NO_LABEL)
            add_to_loop(allocator, label);
        i = allocator->graph.blocks[label].end;
    }
}

/* How many of the first mentions go to a loop's fragment. That is for a value that lost its
 * register somewhere else, perhaps to a call. Each write in the loop costs a store. */
static uint32_t count_in_loop(const Allocator *allocator, Register reg, Mentions rest)
{
    const Label header = loop_around(allocator, rest.items[0].block);
    const InnerLoop *loop = &allocator->spilling->loops[header];
    if (header == NO_LABEL || loop->is_unsuited || range_of(allocator, reg)->live.count == 0 ||
        !ehc_is_live_at(range_of(allocator, reg), 2 * allocator->graph.blocks[header].begin))
        return 0;
    uint32_t count = 0;
    uint32_t writes = 0;
    for (; count < rest.count && rest.items[count].index < loop->end && writes <= MOST_LOOP_WRITES;
         count++)
        writes += instruction_at(allocator, &rest.items[count])->result == reg;
    return writes <= MOST_LOOP_WRITES ? count : 0;
}

/* Whether a label can be reached only from the code between `first` and itself. */
static bool is_behind(const Allocator *allocator, Label label, uint32_t first)
{
    const MachineGraph *graph = &allocator->graph;
    const MachineBlock *block = &graph->blocks[label];
    for (uint32_t in = block->first_in; in; in = graph->edges.items[in].next_in) {
        const uint32_t end = graph->blocks[graph->edges.items[in].from].end;
        if (end <= first || end > block->begin)
            return false;
    }
    return !allocator->machine->labels.items[label].is_pinned;
}

/* Whether a fragment that starts at `first` can go on from the mention before `next` to that. */
static bool can_reach(const Allocator *allocator, Register reg, Extent extent, const Mention *first,
                      const Mention *next)
{
    const uint32_t gap = next->index - next[-1].index;
    if (gap > (extent == EXTENT_RUN ? LONGEST_GAP_IN_RUN : LONGEST_GAP_IN_REGION) ||
        (extent == EXTENT_RUN && next->block != first->block) ||
        !reads_register(instruction_at(allocator, next), reg))
        return false;
    for (const Instruction *each = instruction_at(allocator, next - 1);
         each < instruction_at(allocator, next); each++)
        if (each->opcode == M_CALL ||
            (each->opcode == M_LABEL && !is_behind(allocator, label_of(each), first->index)))
            return false;
    return true;
}

/* A region that is no more than a run is taken as one, so as not to try it twice. */
static uint32_t take_neighbours(Allocator *allocator, Register reg, Extent extent, Mentions rest)
{
    uint32_t count = 1;
    bool is_run = true;
    for (; count < rest.count && can_reach(allocator, reg, extent, rest.items, &rest.items[count]);
         count++)
        is_run &= rest.items[count].block == rest.items[0].block &&
                  rest.items[count].index - rest.items[count - 1].index <= LONGEST_GAP_IN_RUN;
    if (count == 1)
        ehc_spill_at(allocator, reg, rest.items);
    else
        ehc_add_fragment(allocator, reg, is_run ? EXTENT_RUN : extent,
                         (Mentions){rest.items, count});
    return count;
}

void ehc_split(Allocator *allocator, Register reg, Mentions mentions)
{
    const Extent extent = fragment_of(allocator, reg).extent;
    const Mention *first = mentions.items;
    for (Mentions rest = mentions; rest.count > 0;) {
        const bool starts_loop =
            extent == EXTENT_WHOLE &&
            (rest.items == first || loop_around(allocator, rest.items[-1].block) !=
                                        loop_around(allocator, rest.items[0].block));
        uint32_t count = starts_loop ? count_in_loop(allocator, reg, rest) : 0;
        if (count > 0)
            ehc_add_fragment(allocator, reg, EXTENT_LOOP, (Mentions){rest.items, count});
        else
            count = take_neighbours(allocator, reg,
                                    extent == EXTENT_REGION ? EXTENT_RUN : EXTENT_REGION, rest);
        rest = (Mentions){rest.items + count, rest.count - count};
    }
}
