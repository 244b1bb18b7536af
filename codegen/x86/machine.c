/* Making the registers and slots of a machine function. */
#include "codegen/x86/machine.h"

#define AS_TRAITS(id, name, encoding, bytes, digit, traits) traits,
const uint8_t ehc_machine_traits[] = {EHC_MACHINE_OPCODES(AS_TRAITS)};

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
