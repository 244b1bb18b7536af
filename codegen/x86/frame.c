/* Laying out the frame. Depths count down from the incoming arguments, which are aligned. */
#include "codegen/x86/frame.h"
#include "support/sort.h"

enum { SMALL_SLOT = 16, SHORT_REACH = 128 };

/* An x64 unwind code gives the frame pointer's offset in steps, of which it can count fifteen. */
enum { POINTER_OFFSET_STEP = 16, LARGEST_POINTER_OFFSET = 15 * POINTER_OFFSET_STEP };

static RegisterSet registers_to_save(const MachineFunction *machine, const Piece *piece)
{
    const Processor *processor = machine->processor;
    RegisterSet saved = piece->written;
    if (machine->frame->has_frame_pointer && (piece->kind == PIECE_PARENT || processor->is_64_bit))
        saved |= ONLY(RBP);
    if (has_own_frame_pointer(machine, piece))
        saved |= ONLY(FUNCLET_FRAME_POINTER);
    if (piece->has_continuations && !processor->is_64_bit) /* x86 unwinding restores no register */
        saved |= ONLY(RBX) | ONLY(RSI) | ONLY(RDI);
    if (piece->kind != PIECE_PARENT)
        return saved & processor->usable & ~processor->clobbered;
    return (saved | ONLY(RAX) | ONLY(R10) | ONLY(R11)) &
           machine->frame->kept; /* a probe writes these */
}

uint32_t ehc_pushed_depth(const MachineFunction *machine, const Piece *piece)
{
    return machine->processor->word * (1 + count_bits(piece->saved & GENERAL_REGISTERS)) +
           (piece->kind == PIECE_PARENT ? machine->frame->registration_size : 0);
}

static uint64_t place_slot(Slot *slot, uint64_t depth)
{
    depth = align_up(depth + slot->size, slot->alignment);
    slot->depth = (uint32_t)depth;
    return depth;
}

static bool takes_room(const Slot *slot, SlotRank rank)
{
    return slot->size > 0 && !slot->host && slot->rank == rank;
}

static uint64_t place_slots(MachineFunction *machine, uint64_t depth, SlotRank rank,
                            bool small_ones)
{
    FOR_EACH (Slot, slot, &machine->slots)
        if (takes_room(slot, rank) && (slot->size <= SMALL_SLOT) == small_ones)
            depth = place_slot(slot, depth);
    return depth;
}

/* In the order of how many instructions name each of a slot's bytes. */
static uint64_t place_by_use(MachineFunction *machine, uint64_t depth, bool busiest_first)
{
    Slot *slots = machine->slots.items;
    uint32_t *uses = NEW_ARRAY(machine->arena, uint32_t, machine->slots.count);
    FOR_EACH (const Instruction, instruction, &machine->code) {
        const uint32_t slot = instruction->memory.anchor;
        if (instruction->memory.anchor_kind == ANCHOR_SLOT)
            uses[slots[slot].host ? (uint32_t)slots[slot].host : slot]++;
    }
    VECTOR(uint64_t) order = {0};
    for (uint32_t i = 0; i < machine->slots.count; i++) {
        if (!takes_room(&slots[i], RANK_PLAIN))
            continue;
        const uint32_t density = (uint32_t)((uint64_t)uses[i] * SMALL_SLOT / slots[i].size);
        PUSH(machine->arena, &order, pair_key(busiest_first ? ~density : density, i));
    }
    ehc_sort_keys(machine->arena, order.items, order.count);
    FOR_EACH (const uint64_t, key, &order)
        depth = place_slot(&slots[(uint32_t)*key], depth);
    return depth;
}

/* A displacement takes one byte near the register that addresses the frame. Small slots go there,
 * or at -O2, if not all fit, the busiest. */
static uint64_t place_all_slots(MachineFunction *machine, uint64_t depth)
{
    const bool near_first = !machine->processor->is_64_bit && machine->frame->has_frame_pointer;
    SlotRank highest = RANK_PLAIN;
    FOR_EACH (const Slot, slot, &machine->slots)
        highest = MAX(highest, slot->rank);
    for (SlotRank rank = highest; rank > RANK_PLAIN; rank--)
        depth = place_slots(machine, place_slots(machine, depth, rank, false), rank, true);
    const uint64_t start = depth;
    depth = place_slots(machine, depth, RANK_PLAIN, near_first);
    depth = place_slots(machine, depth, RANK_PLAIN, !near_first);
    if (machine->is_optimising && depth > SHORT_REACH)
        depth = place_by_use(machine, start, near_first);
    FOR_EACH (Slot, slot, &machine->slots)
        if (slot->host != NO_SLOT)
            slot->depth = machine->slots.items[slot->host].depth;
    return depth;
}

static void lay_out_piece(MachineFunction *machine, Piece *piece)
{
    piece->saved = registers_to_save(machine, piece);
    const uint32_t pushed = ehc_pushed_depth(machine, piece);
    uint64_t depth = piece->kind == PIECE_PARENT ? place_all_slots(machine, pushed) : pushed;
    depth += (uint64_t)saved_xmm_size(piece) + piece->blocks_size + outgoing_end(machine, piece);
    if (piece->kind == PIECE_PARENT &&
        machine->frame->call_alignment > machine->processor->stack_alignment)
        depth = align_up(depth, machine->frame->call_alignment);
    else if (depth > pushed)
        depth = align_up(depth, machine->processor->stack_alignment);
    if (depth > LARGEST_FRAME) {
        const Module *module = machine->function->module;
        ehc_fail(module->context, global_at(module, machine->function->global)->location,
                 "the frame of this function is too large: the limit is 1 GiB");
    }
    piece->allocation = (uint32_t)depth - pushed;
}

/* On x64 it goes where a displacement of one byte reaches the most slots. On x86 it points at its
 * own pushed copy, below the return address. */
static uint32_t frame_pointer_depth(const MachineFunction *machine, const Piece *parent)
{
    if (!machine->processor->is_64_bit)
        return 2 * machine->processor->word;
    const uint32_t wanted = MIN(outgoing_end(machine, parent) + SHORT_REACH, parent->allocation);
    const uint32_t offset = MIN(wanted, (uint32_t)LARGEST_POINTER_OFFSET);
    return machine->frame->depth - (offset - offset % POINTER_OFFSET_STEP);
}

void ehc_lay_out_frame(MachineFunction *machine)
{
    Frame *frame = machine->frame;
    Piece *parent = machine->pieces.items;
    if (machine->model->handlers.count > 0) /* a catch object at offset 0 would mean "none" */
        parent->outgoing_size = MAX(parent->outgoing_size, machine->processor->home_space);
    FOR_EACH (Piece, piece, &machine->pieces)
        lay_out_piece(machine, piece);

    frame->depth = ehc_pushed_depth(machine, parent) + parent->allocation;
    frame->pointer_depth = frame_pointer_depth(machine, parent);
}

static uint32_t establisher_depth(const MachineFunction *machine)
{
    return machine->processor->is_64_bit ? machine->frame->depth : machine->frame->pointer_depth;
}

int32_t ehc_offset_from_establisher(const MachineFunction *machine, SlotId slot)
{
    if (slot == NO_SLOT)
        return 0;
    return (int32_t)establisher_depth(machine) - (int32_t)machine->slots.items[slot].depth;
}

uint32_t ehc_parent_frame_slot(const MachineFunction *machine, const Piece *piece)
{
    return ehc_pushed_depth(machine, piece) + piece->allocation + machine->processor->word;
}

OFTEN void ehc_resolve_memory(const MachineFunction *machine, const Piece *piece, Memory *memory)
{
    const Frame *frame = machine->frame;
    uint32_t offset = frame->has_frame_pointer ? frame->pointer_depth : frame->depth;
    memory->base = frame->has_frame_pointer ? RBP : RSP;
    if (memory->anchor_kind == ANCHOR_SLOT) {
        offset -= machine->slots.items[memory->anchor].depth;
    } else if (memory->anchor_kind == ANCHOR_ESTABLISHER) {
        offset -= establisher_depth(machine);
    } else if (memory->anchor_kind == ANCHOR_OUTGOING_END) {
        offset = outgoing_end(machine, piece);
        memory->base = RSP;
    }
    memory->displacement = (int32_t)((uint32_t)memory->displacement + offset);
    memory->anchor_kind = ANCHOR_NONE;
}
