/* The listing of a function's frame: what lies where, from the incoming arguments down. */
#include "codegen/x86/frame.h"
#include "inspect/listing/list.h"
#include "inspect/listing/spell.h"
#include "support/phrase.h"
#include "support/sort.h"

typedef struct {
    const MachineFunction *machine;
    ListedFunction *listed;
    Listing *listing;
    int32_t depth; /* of the last area, as frame.c counts */
} Lister;

/* "all (%3)". Two variables of a function may have one name, but two values cannot. */
static const char *name_local(Listing *listing, const MachineFunction *machine,
                              const ListedFunction *listed, ValueId local)
{
    const char *variable = ehc_variable_name(listing, listed, local);
    const char *value = listed->printed.value_names[local];
    return variable == value || strcmp(variable, value + strlen("%")) == 0
               ? value
               : ehc_keep_text(listing,
                               text_of(ehc_phrase(machine->arena, "%s (%s)", variable, value)));
}

const char *ehc_name_slot(Listing *listing, const MachineFunction *machine,
                          const ListedFunction *listed, SlotId slot)
{
    const Slot *named = &machine->slots.items[slot];
    if (named->size == 0 && named->local == NO_VALUE)
        return "where the result goes";
    if (named->local != NO_VALUE)
        return name_local(listing, machine, listed, named->local);
    return named->purpose ? named->purpose : "temporary";
}

const char *ehc_name_registration_field(const MachineFunction *machine, uint32_t distance)
{
    static const char *const cxx[] = {"node: state", "node: handler", "node: previous node",
                                      "node: saved ESP"};
    static const char *const seh[] = {
        "node: state",         "node: scope table",        "node: handler",
        "node: previous node", "node: exception pointers", "node: saved ESP"};
    return (is_seh(machine->model->personality) ? seh : cxx)[distance / 4 - 1];
}

/* Adds an area just below the last. */
static FrameArea *add_area(Lister *lister, AreaKind kind, uint32_t size, const char *name)
{
    const MachineFunction *machine = lister->machine;
    lister->depth += (int32_t)size;
    const Memory top = anchored(ANCHOR_INCOMING, 0, 0);
    const Memory establisher = anchored(ANCHOR_ESTABLISHER, 0, 0);
    Memory address = resolved(machine, machine->pieces.items, top);
    address.displacement -= lister->depth;
    Buffer text = {.arena = lister->listing->arena};
    ehc_spell_address(&(Speller){.out = &text, .word = machine->processor->word}, address);
    const int32_t offset =
        address.displacement - resolved(machine, machine->pieces.items, establisher).displacement;
    PUSH(lister->listing->arena, &lister->listed->frame,
         (FrameArea){kind, offset, size, name, ehc_buffer_string(&text), NO_VALUE});
    return &LAST(&lister->listed->frame);
}

static void add_saved_register(Lister *lister, Register reg)
{
    const uint32_t size = is_xmm(reg) ? XMM_SIZE : lister->machine->processor->word;
    Buffer name = {.arena = lister->listing->arena};
    ehc_put_string(&name, "saved ");
    ehc_spell_register(&name, reg, size);
    add_area(lister, AREA_LINKAGE, size, ehc_buffer_string(&name));
}

static void add_pushes(Lister *lister, RegisterSet saved)
{
    const MachineFunction *machine = lister->machine;
    add_area(lister, AREA_LINKAGE, machine->processor->word, "return address");
    if (saved & ONLY(RBP))
        add_saved_register(lister, RBP);
    for (uint32_t distance = 4; distance <= machine->frame->registration_size; distance += 4)
        add_area(lister, AREA_RUNTIME, 4, ehc_name_registration_field(machine, distance));
    for (RegisterSet rest = saved & GENERAL_REGISTERS & ~ONLY(RBP); rest; rest &= rest - 1)
        add_saved_register(lister, first_register(rest));
}

static void add_slots(Lister *lister)
{
    const MachineFunction *machine = lister->machine;
    uint64_t *order = NEW_UNSET(machine->arena, uint64_t, machine->slots.count);
    for (uint32_t i = 0; i < machine->slots.count; i++)
        order[i] = pair_key(machine->slots.items[i].depth, i);
    ehc_sort_keys(machine->arena, order, machine->slots.count);
    for (uint32_t i = 0; i < machine->slots.count; i++) {
        const SlotId id = (SlotId)(uint32_t)order[i];
        const Slot *slot = &machine->slots.items[id];
        const AreaKind kind = slot->purpose ? AREA_RUNTIME : AREA_SPILL;
        if (slot->size == 0)
            continue;
        lister->depth = (int32_t)(slot->depth - slot->size);
        add_area(lister, slot->local ? AREA_LOCAL : kind, slot->size,
                 ehc_name_slot(lister->listing, machine, lister->listed, id))
            ->alloca = slot->local;
    }
}

/* These are placed from the stack pointer up. */
static void add_bottom(Lister *lister, const Piece *parent)
{
    const MachineFunction *machine = lister->machine;
    const uint32_t outgoing = outgoing_end(machine, parent);
    lister->depth =
        (int32_t)(machine->frame->depth - outgoing - parent->blocks_size - saved_xmm_size(parent));
    for (Register reg = XMM15; reg >= XMM0; reg--)
        if (parent->saved & ONLY(reg))
            add_saved_register(lister, reg);
    if (parent->blocks_size > 0)
        add_area(lister, AREA_LINKAGE, parent->blocks_size, "inalloca arguments");
    if (outgoing > 0)
        add_area(lister, AREA_LINKAGE, outgoing, "arguments of calls");
}

void ehc_list_frame(Listing *listing, const MachineFunction *machine, ListedFunction *listed)
{
    const uint32_t home_space = machine->processor->home_space;
    Lister lister = {machine, listed, listing, -(int32_t)home_space};
    if (home_space > 0)
        add_area(&lister, AREA_LINKAGE, home_space, "home space");
    add_pushes(&lister, machine->pieces.items->saved);
    add_slots(&lister);
    add_bottom(&lister, machine->pieces.items);
}
