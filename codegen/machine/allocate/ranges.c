/* Live ranges. One pass over the code finds each register's segments within blocks. Only those
 * that are read before being written in some block are then traced back through the graph. */
#include "codegen/machine/allocate/allocator.h"
#include "support/sort.h"

/* The ranges may take this many steps for each instruction, and after that a few each. That keeps
 * thousands of values live across thousands of blocks from costing their product. */
enum { STEPS_PER_INSTRUCTION = 16, FREE_STEPS = 400000, STEPS_WHEN_TIRED = 16 };

/* Positions within one block. It starts at an even one only if it starts with the block. */
typedef struct {
    uint32_t start, end;
    Label block;
    uint32_t previous; /* the register's segment before this one, or 0 */
} Segment;

typedef struct {
    Allocator *allocator;
    MachineFunction *machine;
    Segment *latest; /* by virtual register */
    VECTOR(Segment) earlier;
    uint32_t live_since[FIRST_VIRTUAL], last_call; /* positions, for the real registers */
    uint32_t block_start, frequency;
    uint64_t *row;            /* by chunk: the range in hand; else all zeros */
    VECTOR(uint64_t) touched; /* the chunks of the row that are not */
    VECTOR(Label) pending;
    int64_t steps_left;
} Finder;

static inline void start_segment(Finder *finder, Register reg, uint32_t start, uint32_t end)
{
    Segment *latest = &finder->latest[reg];
    const uint32_t previous =
        latest->end == 0 ? 0 : PUSH(finder->allocator->arena, &finder->earlier, *latest);
    *latest = (Segment){start, end, finder->allocator->graph.last_block, previous};
}

static inline void note_read(Finder *finder, Register reg, uint32_t end)
{
    if (!is_virtual(reg))
        return;
    Segment *latest = &finder->latest[reg];
    range_of(finder->allocator, reg)->weight += finder->frequency;
    if (latest->end > finder->block_start)
        latest->end = MAX(latest->end, end);
    else
        start_segment(finder, reg, finder->block_start, end);
}

static inline void note_affinity(Finder *finder, Affinity affinity)
{
    Allocator *allocator = finder->allocator;
    if (is_virtual(affinity.first) && is_virtual(affinity.second))
        PUSH(allocator->arena, &allocator->affinities, affinity);
    else if (is_virtual(affinity.first))
        range_of(allocator, affinity.first)->hint = affinity.second;
    else if (is_virtual(affinity.second))
        range_of(allocator, affinity.second)->hint = affinity.first;
}

static inline void note_affinities(Finder *finder, const Instruction *instruction)
{
    const Register result = instruction->result;
    const uint32_t weight = 2 * finder->frequency;
    if (is_copy(instruction))
        note_affinity(finder, (Affinity){result, instruction->right, weight + 1, weight});
    if (!is_tied(instruction))
        return;
    note_affinity(finder, (Affinity){result, instruction->left, weight, 0});
    if (has_trait(instruction, COMMUTES) && instruction->right != NO_REGISTER)
        note_affinity(finder, (Affinity){result, instruction->right, weight - 1, 0});
}

static void limit_to_bytes(const Finder *finder, const Instruction *instruction)
{
    const Register operands[] = {instruction->result, instruction->left, instruction->right};
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        if (needs_byte(instruction, operands[i]))
            range_of(finder->allocator, operands[i])->forbidden |=
                ~finder->machine->processor->byte_registers;
}

/* The selector keeps a real register live only in straight code, from a write to the next reads. */
static inline void scan_real_registers(Finder *finder, RegisterSet read, RegisterSet written,
                                       uint32_t position)
{
    Occupancy *occupancy = finder->allocator->occupancy;
    const RegisterSet clobbered = finder->machine->processor->clobbered;
    for (; read; read &= read - 1) {
        const Register reg = first_register(read);
        const uint32_t start =
            MAX(finder->live_since[reg], ONLY(reg) & clobbered ? finder->last_call : 0);
        FOR_EACH_CHUNK (chunk, start, position + 1)
            occupancy[chunk].taken[reg] |= bits_between(chunk, start, position + 1);
        finder->live_since[reg] = position;
    }
    uint64_t *taken = occupancy[position / CHUNK_SIZE].taken;
    if ((written & clobbered) == clobbered) {
        taken[CALLS] |= bit_of(finder->last_call = position + 1);
        written &= ~clobbered;
    }
    for (; written; written &= written - 1)
        taken[first_register(written)] |=
            bit_of(finder->live_since[first_register(written)] = position + 1);
}

static inline void scan_instruction(Finder *finder, const Instruction *instruction,
                                    uint32_t position)
{
    const uint32_t late_end = position + 1 + needs_operands_late(instruction);
    note_read(finder, instruction->left, position + 1);
    note_read(finder, instruction->right,
              instruction->right == instruction->left ? position + 1 : late_end);
    note_read(finder, instruction->memory.base, late_end);
    note_read(finder, instruction->memory.index, late_end);
    if (is_virtual(instruction->result)) {
        range_of(finder->allocator, instruction->result)->weight += finder->frequency;
        start_segment(finder, instruction->result, position + 1, position + 2);
    }
    note_affinities(finder, instruction);
    const RegisterSet read = instruction->reads | set_of(instruction->right);
    const RegisterSet written = instruction->writes | set_of(instruction->result);
    if (read | written)
        scan_real_registers(finder, read, written, position);
}

static void scan_code(Finder *finder)
{
    const MachineFunction *machine = finder->machine;
    const Code code = machine->code;
    const bool has_all_bytes = machine->processor->is_64_bit;
    for (uint32_t i = 0; i < code.count; i++) {
        const Instruction *instruction = &code.items[i];
        if (has_trait(instruction, PARTS_BLOCKS)) {
            ehc_add_to_graph(&finder->allocator->graph, instruction, i);
            if (instruction->opcode == M_LABEL) {
                finder->block_start = 2 * i;
                finder->frequency = machine->labels.items[label_of(instruction)].frequency;
            }
            continue;
        }
        scan_instruction(finder, instruction, 2 * i);
        if (!has_all_bytes && (instruction->size == 1 || source_size(instruction) == 1))
            limit_to_bytes(finder, instruction);
    }
}

static inline void add_to_row(Finder *finder, uint32_t chunk, uint64_t bits)
{
    finder->touched.items[finder->touched.count] = chunk;
    finder->touched.count += finder->row[chunk] == 0;
    finder->row[chunk] |= bits;
    finder->steps_left--;
}

static void add_segment(Finder *finder, const Segment *segment)
{
    FOR_EACH_CHUNK (chunk, segment->start, segment->end)
        if (finder->steps_left > 0)
            add_to_row(finder, chunk, bits_between(chunk, segment->start, segment->end));
    if (segment->start % 2 == 0)
        PUSH(finder->allocator->arena, &finder->pending, segment->block);
}

/* Fills the block from its end back to where the range is already. If it is nowhere, the range is
 * live into the block too. */
static inline void make_live_out(Finder *finder, Label label)
{
    const MachineBlock *block = &finder->allocator->graph.blocks[label];
    const uint32_t start = 2 * block->begin;
    const uint32_t end = 2 * block->end;
    for (uint32_t chunk = (end - 1) / CHUNK_SIZE;; chunk--) {
        const uint64_t within = bits_between(chunk, start, end);
        const uint64_t live = finder->row[chunk] & within;
        add_to_row(finder, chunk, within & ((live & (0 - live)) - 1));
        if (live || finder->steps_left <= 0)
            return;
        if (chunk == start / CHUNK_SIZE)
            break;
    }
    PUSH(finder->allocator->arena, &finder->pending, label);
}

static bool is_entered_by_runtime(const Finder *finder, Label label)
{
    const uint32_t begin = finder->allocator->graph.blocks[label].begin;
    const uint8_t opcode = finder->machine->code.items[begin + 1].opcode;
    return opcode == M_BEGIN || opcode == M_RESUME;
}

static void trace(Finder *finder, Register reg)
{
    Allocator *allocator = finder->allocator;
    const MachineGraph *graph = &allocator->graph;
    for (uint32_t i = 0; i < finder->pending.count && finder->steps_left > 0; i++) {
        const Label label = finder->pending.items[i];
        if (finder->machine->labels.items[label].is_pinned && is_entered_by_runtime(finder, label))
            PUSH(allocator->arena, &allocator->reloads, (Reload){label, reg});
        for (uint32_t in = graph->blocks[label].first_in; in; in = graph->edges.items[in].next_in)
            make_live_out(finder, graph->edges.items[in].from);
    }
    finder->pending.count = 0;
}

/* Leaves the row empty. */
static void take_row(Finder *finder, Range *range)
{
    const uint32_t count = finder->touched.count;
    Chunk *chunks = NEW_UNSET(finder->allocator->arena, Chunk, count);
    if (count > 1)
        ehc_sort_keys(finder->allocator->arena, finder->touched.items, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t chunk = (uint32_t)finder->touched.items[i];
        chunks[i] = (Chunk){finder->row[chunk], chunk};
        range->length += count_bits(finder->row[chunk]);
        finder->row[chunk] = 0;
    }
    range->live = (Positions){chunks, count};
    finder->touched.count = 0;
}

static void find_range(Finder *finder, Register reg)
{
    Allocator *allocator = finder->allocator;
    const uint32_t reload_count = allocator->reloads.count;
    finder->steps_left = MAX(finder->steps_left, STEPS_WHEN_TIRED);
    for (const Segment *each = &finder->latest[reg]; each->end != 0;
         each = &finder->earlier.items[each->previous]) {
        finder->steps_left += 2;
        add_segment(finder, each);
    }
    trace(finder, reg);
    take_row(finder, range_of(allocator, reg));
    if (finder->steps_left > 0)
        return;
    finder->machine->virtuals.items[reg].is_untraced = true;
    range_of(allocator, reg)->live.count = 0;
    allocator->reloads.count = reload_count;
}

/* Most ranges are one short segment. */
static void find_ranges(Finder *finder)
{
    const MachineFunction *machine = finder->machine;
    Chunk *single = NEW_UNSET(finder->allocator->arena, Chunk, machine->virtuals.count);
    for (Register reg = FIRST_VIRTUAL; reg < machine->virtuals.count; reg++) {
        const Segment only = finder->latest[reg];
        const uint32_t chunk = only.start / CHUNK_SIZE;
        if (only.previous == 0 && only.start % 2 == 1 && (only.end - 1) / CHUNK_SIZE == chunk) {
            *single = (Chunk){bits_between(chunk, only.start, only.end), chunk};
            range_of(finder->allocator, reg)->live = (Positions){single++, 1};
            range_of(finder->allocator, reg)->length = only.end - only.start;
        } else if (only.end != 0 && !machine->virtuals.items[reg].is_untraced) {
            find_range(finder, reg);
        }
    }
}

Allocator ehc_find_ranges(MachineFunction *machine, Arena *arena)
{
    const uint32_t count = machine->virtuals.count;
    const uint32_t chunk_count = 2 * machine->code.count / CHUNK_SIZE + 1;
    Allocator allocator = {.machine = machine,
                           .arena = arena,
                           .graph = ehc_start_graph(machine, arena),
                           .occupancy = new_occupancy(arena, &machine->code)};
    Finder finder = {.allocator = &allocator,
                     .machine = machine,
                     .latest = NEW_ARRAY(arena, Segment, count),
                     .row = NEW_ARRAY(arena, uint64_t, chunk_count),
                     .touched.items = NEW_UNSET(arena, uint64_t, chunk_count + 1),
                     .steps_left =
                         FREE_STEPS + (int64_t)machine->code.count * STEPS_PER_INSTRUCTION};
    allocator.ranges.items = NEW_ARRAY(arena, Range, count);
    allocator.ranges.count = allocator.ranges.capacity = count;
    RESERVE(arena, &allocator.affinities, machine->code.count / 4);
    PUSH(arena, &finder.earlier, (Segment){0});
    scan_code(&finder);
    find_ranges(&finder);
    return allocator;
}
