/* The attributes of a machine function, and making its registers and slots. */
#include "codegen/machine/function.h"

#include <stdlib.h>

const char *ehc_attribute_text(const MachineFunction *machine, AttributeKind kind)
{
    const Attribute *attribute = attribute_of(machine, kind);
    return attribute ? attribute_value(machine->function->module, attribute) : "";
}

uint32_t ehc_attribute_number(const MachineFunction *machine, AttributeKind kind,
                              uint32_t if_absent)
{
    const char *digits = ehc_attribute_text(machine, kind);
    return *digits ? (uint32_t)strtoul(digits, NULL, 10) : if_absent;
}

OFTEN Register ehc_new_virtual(MachineFunction *machine, uint32_t size, RegisterClass class)
{
    const Virtual made = {.size = (uint8_t)MAX(size, 4), .class = (uint8_t)class};
    return (Register)PUSH(machine->arena, &machine->virtuals, made);
}

Memory ehc_refer_to(MachineFunction *machine, Referent referent, int32_t displacement)
{
    return anchored(ANCHOR_SYMBOL, PUSH(machine->arena, &machine->referents, referent),
                    displacement);
}

/* Each use of a symbol or a constant has a referent of its own. */
bool ehc_is_same_anchor(const MachineFunction *machine, const Memory *one, const Memory *other)
{
    if (one->anchor_kind != ANCHOR_SYMBOL || other->anchor_kind != ANCHOR_SYMBOL)
        return one->anchor_kind == other->anchor_kind && one->anchor == other->anchor;
    const Referent *first = &machine->referents.items[one->anchor];
    const Referent *second = &machine->referents.items[other->anchor];
    if (first->kind != second->kind)
        return false;
    return first->kind == REFERS_TO_RUNTIME
               ? strcmp(first->name, second->name) == 0
               : first->global == second->global && first->size == second->size &&
                     first->bits == second->bits && first->high_bits == second->high_bits;
}

SlotId ehc_new_slot(MachineFunction *machine, uint32_t size, uint32_t alignment)
{
    return (SlotId)PUSH(machine->arena, &machine->slots,
                        (Slot){.size = size, .alignment = alignment});
}

SlotId ehc_new_runtime_slot(MachineFunction *machine, const char *purpose)
{
    const SlotId slot = ehc_new_slot(machine, machine->processor->word, machine->processor->word);
    machine->slots.items[slot].purpose = purpose;
    return slot;
}
