/* The attributes of a machine function, and making its registers and slots. */
#include "codegen/x86/machine.h"

#include <stdlib.h>

#define AS_TRAITS(id, name, encoding, bytes, digit, traits) traits,
const uint8_t ehc_machine_traits[] = {EHC_MACHINE_OPCODES(AS_TRAITS)};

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

Register ehc_new_virtual(MachineFunction *machine, uint32_t size, bool is_float)
{
    const Virtual made = {.size = (uint8_t)MAX(size, 4), .is_float = is_float};
    return (Register)PUSH(machine->arena, &machine->virtuals, made);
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
