/* x64 and x86 as Windows uses them. */
#include "codegen/x86/x86.h"

#define AS_TRAITS(id, name, encoding, bytes, digit, traits) [X_##id] = (traits),
const uint16_t ehc_machine_traits[] = {[M_LABEL] = PARTS_BLOCKS,
                                       [M_END] = IS_BARRIER,
                                       [M_EDGE] = PARTS_BLOCKS,
                                       EHC_MACHINE_OPCODES(AS_TRAITS)};

#define FIRST_XMM(count) (ONLY(XMM0 + (count)) - ONLY(XMM0))

static const Processor x64 = {
    .is_64_bit = true,
    .word = 8,
    .stack_alignment = 16,
    .home_space = 32,
    .usable = ~ONLY(RSP),
    .clobbered = ONLY(RAX) | ONLY(RCX) | ONLY(RDX) | ONLY(R8) | ONLY(R9) | ONLY(R10) | ONLY(R11) |
                 FIRST_XMM(6),
    .byte_registers = GENERAL_REGISTERS,
    .stack_probe = "__chkstk",
};

static const Processor x86 = {
    .word = 4,
    .stack_alignment = 4,
    .usable = (ONLY(R8) - 1 - ONLY(RSP)) | FIRST_XMM(8),
    .clobbered = ONLY(RAX) | ONLY(RCX) | ONLY(RDX) | FIRST_XMM(8),
    .byte_registers = ONLY(RAX) | ONLY(RCX) | ONLY(RDX) | ONLY(RBX),
    .stack_probe = "_chkstk",
};

const Processor *ehc_processor_of(Target target)
{
    return target == TARGET_X64 ? &x64 : &x86;
}
