/* An FH4 catch whose continuations are listed returns the index of one in RAX. Windows takes any
 * larger number for an address, where Wine may not look at RAX at all.
 *
 * Two faults can be seen in the code: a number out of range, and RAX left as it was found or as a
 * call left it. Each counts only if nothing but an epilogue lies between it and a return. */
#include "xdata/check/checker.h"

enum { LONGEST_EPILOGUE = 32 };

/* The instructions of prologues and epilogues, when they do not write RAX. */
static bool keeps_result(const DecodedInstruction *instruction)
{
    const uint32_t opcode = instruction->opcode;
    if (opcode >> 4 == 0x5 || opcode == 0x8B || opcode == 0x8D) /* push, pop, load, lea */
        return instruction->subject != REGISTER_AX;
    if (opcode == 0x81 || opcode == 0x83 || opcode == 0x89 || opcode == 0xC7) /* add, store */
        return instruction->form != FORM_REGISTER || instruction->base != REGISTER_AX;
    return (opcode == 0x90 && instruction->rex == 0) || opcode == OPCODE_MAP + 0x10 ||
           opcode == OPCODE_MAP + 0x28; /* nop, movups, movaps */
}

static bool returns_at_once(const Binary *binary, RuntimeFunction range, Reference at)
{
    DecodedInstruction instruction;
    for (int i = 0; i < LONGEST_EPILOGUE && ehc_decode_instruction(binary, at, &instruction); i++) {
        if (at.offset < range.begin.offset || at.offset >= range.end.offset)
            return false;
        if (is_jump(&instruction) && !ehc_is_relocated(binary, instruction.immediate_field))
            at = branch_target(&instruction);
        else if (keeps_result(&instruction))
            at = instruction.next;
        else
            return instruction.opcode == CODE_RETURN;
    }
    return false;
}

static bool loads_number(const Binary *binary, const DecodedInstruction *instruction)
{
    const bool is_move =
        instruction->opcode == 0xC7
            ? instruction->form == FORM_REGISTER && instruction->base == REGISTER_AX
            : instruction->opcode == 0xB8 && instruction->subject == REGISTER_AX;
    return is_move && !instruction->has_prefix &&
           !ehc_is_relocated(binary, instruction->immediate_field);
}

void ehc_check_catch_result(Checker *checker, const DecodedFunction *funclet, uint32_t count)
{
    const Binary *binary = checker->binary;
    const Reference begin = funclet->range.begin;
    if ((*ehc_map_slot(&checker->read_catches, address_key(begin)))++ > 0)
        return;
    bool sets_nothing = returns_at_once(binary, funclet->range, begin);
    /* After a branch, the call before an epilogue may be one that never returns. */
    bool has_branched = false;
    DecodedInstruction instruction = {.next = begin};
    while (address_key(instruction.next) < address_key(funclet->range.end) &&
           ehc_decode_instruction(binary, instruction.next, &instruction)) {
        has_branched |= is_jump(&instruction) || is_conditional_jump(&instruction) ||
                        (instruction.opcode == 0xFF && !is_any_call(&instruction));
        if (is_any_call(&instruction) && !has_branched)
            sets_nothing |= returns_at_once(binary, funclet->range, instruction.next);
        if (loads_number(binary, &instruction) && (uint64_t)instruction.immediate >= count &&
            returns_at_once(binary, funclet->range, instruction.next))
            ehc_report(checker, RULE_CATCH_RESULT,
                       "the catch at %s returns %lld, but its last continuation is number %u",
                       describe(checker, begin), (long long)instruction.immediate, count - 1);
    }
    if (sets_nothing)
        ehc_report(checker, RULE_CATCH_RESULT, "the catch at %s returns without setting RAX",
                   describe(checker, begin));
}
