/* A fragment holds a spilled value in a register for a while. It is loaded from the value's home
 * before it is first read, and what is written to it is stored there, unless nothing can read it.
 * So leaving a fragment, by whichever path, needs no code. */
#include <assert.h>

#include "codegen/machine/allocate/spilling.h"
#include "support/bisect.h"
#include "support/sort.h"

bool ehc_is_live_at(const Range *range, uint32_t position)
{
    const Chunk *chunks = range->live.items;
    Bisection search = start_bisection(range->live.count);
    while (is_bisecting(search))
        bisect(&search, chunks[search.at].number < position / CHUNK_SIZE);
    return search.at < range->live.count && chunks[search.at].number == position / CHUNK_SIZE &&
           (chunks[search.at].bits & bit_of(position));
}

typedef VECTOR(Chunk) Chunks;

/* The positions must come after those that are there. */
static void add_positions(Arena *arena, Chunks *chunks, uint32_t start, uint32_t end)
{
    FOR_EACH_CHUNK (chunk, start, end) {
        assert(chunks->count == 0 || LAST(chunks).number <= chunk);
        if (chunks->count == 0 || LAST(chunks).number != chunk)
            PUSH(arena, chunks, (Chunk){0, chunk});
        LAST(chunks).bits |= bits_between(chunk, start, end);
    }
}

static const InnerLoop *loop_of(const Allocator *allocator, const Fragment *fragment)
{
    return &allocator->spilling->loops[loop_around(allocator, fragment->mentions.items[0].block)];
}

static Chunks cover_loop(const Allocator *allocator, const InnerLoop *loop)
{
    uint64_t *spans = NEW_UNSET(allocator->arena, uint64_t, loop->entries.count + 1);
    for (uint32_t i = 0; i < loop->entries.count; i++)
        spans[i] = loop->entries.items[i];
    spans[loop->entries.count] = pair_key(loop->begin, loop->end);
    ehc_sort_keys(allocator->arena, spans, loop->entries.count + 1);
    Chunks chunks = {0};
    for (uint32_t i = 0; i <= loop->entries.count; i++)
        add_positions(allocator->arena, &chunks, 2 * (uint32_t)(spans[i] >> 32),
                      2 * (uint32_t)spans[i]);
    return chunks;
}

static Chunks cover_mentions(const Allocator *allocator, Register reg, Mentions mentions)
{
    const Mention *last = &LAST(&mentions);
    const Instruction *final = instruction_at(allocator, last);
    const bool is_needed_late =
        final->result == reg || (needs_operands_late(final) && reads_besides_left(final, reg));
    const uint32_t start = 2 * mentions.items[0].index +
                           !reads_register(instruction_at(allocator, mentions.items), reg);
    const uint32_t end = 2 * last->index + 1 + is_needed_late;
    const uint32_t count = (end - 1) / CHUNK_SIZE - start / CHUNK_SIZE + 1;
    Chunks chunks = {NEW_UNSET(allocator->arena, Chunk, count), 0, count};
    add_positions(allocator->arena, &chunks, start, end);
    return chunks;
}

/* What an instruction would like to be in the same register. */
static Register partner_in(const Instruction *instruction, Register reg)
{
    const Register source = is_copy(instruction)   ? instruction->right
                            : is_tied(instruction) ? instruction->left
                                                   : NO_REGISTER;
    if (source == NO_REGISTER || source == instruction->result)
        return NO_REGISTER;
    return source == reg ? instruction->result : instruction->result == reg ? source : NO_REGISTER;
}

static void take_over(const Allocator *allocator, const Mention *mention, Register spilled,
                      Register made)
{
    const MachineFunction *machine = allocator->machine;
    Instruction *instruction = instruction_at(allocator, mention);
    Register *const operands[] = {&instruction->result, &instruction->left, &instruction->right,
                                  &instruction->memory.base, &instruction->memory.index};
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        *operands[i] = *operands[i] == spilled ? made : *operands[i];
    Range *range = range_of(allocator, made);
    range->weight += machine->labels.items[mention->block].frequency *
                     (uint64_t)((instruction->result == made) + reads_register(instruction, made));
    if (needs_byte(instruction, made))
        range->forbidden |= GENERAL_REGISTERS & ~machine->processor->byte_registers;
    if (partner_in(instruction, made) != NO_REGISTER)
        range->hint = partner_in(instruction, made);
}

void ehc_add_fragment(Allocator *allocator, Register reg, Extent extent, Mentions mentions)
{
    MachineFunction *machine = allocator->machine;
    const Fragment fragment = {fragment_of(allocator, reg).whole, extent, mentions};
    const Chunks chunks = extent == EXTENT_LOOP
                              ? cover_loop(allocator, loop_of(allocator, &fragment))
                              : cover_mentions(allocator, reg, mentions);
    Range range = {.live = {chunks.items, chunks.count}};
    FOR_EACH (const Chunk, chunk, &chunks)
        range.length += count_bits(chunk->bits);
    const Virtual described = machine->virtuals.items[reg];
    const Register made = (Register)PUSH(machine->arena, &machine->virtuals, described);
    PUSH(allocator->arena, &allocator->ranges, range);
    PUSH(allocator->arena, &allocator->spilling->fragments, fragment);
    PUSH(allocator->arena, &allocator->urgent, made);
    FOR_EACH (const Mention, mention, &mentions)
        take_over(allocator, mention, reg, made);
}

/* Not if the block writes it again, or if this fragment makes the value's last use. */
static bool must_store(const Allocator *allocator, Register reg, const Mention *write)
{
    const Fragment fragment = fragment_of(allocator, reg);
    if (allocator->spilling->keeps_home[fragment.whole])
        return true;
    const Mention *last = &LAST(&fragment.mentions);
    for (const Mention *next = write + 1; next <= last && next->block == write->block; next++)
        if (instruction_at(allocator, next)->result == reg)
            return false;
    return last->block != write->block || fragment.extent == EXTENT_LOOP ||
           has_trait(instruction_at(allocator, last), IS_BARRIER) ||
           ehc_is_live_at(range_of(allocator, fragment.whole), 2 * last->index + 2);
}

static void add_transfers(const Allocator *allocator, Register reg, Transfers *transfers)
{
    Arena *arena = allocator->arena;
    const Fragment fragment = fragment_of(allocator, reg);
    const Mention *first = fragment.mentions.items;
    assert(first);
    if (fragment.extent == EXTENT_LOOP) {
        FOR_EACH (const uint64_t, entry, &loop_of(allocator, &fragment)->entries)
            PUSH(arena, transfers, pair_key(2 * (uint32_t)(*entry >> 32), reg));
    } else if (reads_register(instruction_at(allocator, first), reg)) {
        PUSH(arena, transfers, pair_key(2 * first->index, reg));
    }
    FOR_EACH (const Mention, mention, &fragment.mentions)
        if (instruction_at(allocator, mention)->result == reg &&
            must_store(allocator, reg, mention))
            PUSH(arena, transfers, pair_key(2 * mention->index + 1, reg));
}

Transfers ehc_list_transfers(const Allocator *allocator)
{
    Transfers transfers = {0};
    for (Register reg = allocator->spilling->first_fragment; reg < allocator->ranges.count; reg++)
        if (range_of(allocator, reg)->assigned != NO_REGISTER)
            add_transfers(allocator, reg, &transfers);
    ehc_sort_keys(allocator->arena, transfers.items, transfers.count);
    return transfers;
}
