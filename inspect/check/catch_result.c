/* An FH4 catch whose continuations are listed returns the index of one in RAX. Windows takes any
 * larger number for an address, where Wine may not look at RAX at all.
 *
 * Two faults can be seen in the code: a number out of range, and RAX left as it was found or as a
 * call left it. Each counts only if nothing but an epilogue lies between it and a return. */
#include "inspect/check/checker.h"

enum { LONGEST_EPILOGUE = 32 };

/* The instructions of prologues and epilogues, when they do not write RAX. */
static bool keeps_result(const DecodedInstruction *instruction)
{
    if (has_opcode_among(instruction, OPCODE_PUSH, REGISTER_COUNT) ||
        has_opcode_among(instruction, OPCODE_POP, REGISTER_COUNT))
        return instruction->subject != REGISTER_AX;
    switch (instruction->opcode) {
    case OPCODE_LOAD:
    case OPCODE_LEA:
        return instruction->subject != REGISTER_AX;
    case OPCODE_COMPUTE_WITH_WORD:
    case OPCODE_COMPUTE_WITH_BYTE:
    case OPCODE_STORE:
    case OPCODE_STORE_IMMEDIATE:
        return instruction->form != FORM_REGISTER || instruction->base != REGISTER_AX;
    case OPCODE_NOP:
        return instruction->rex == 0;
    case OPCODE_MOVUPS_LOAD:
    case OPCODE_MOVAPS_LOAD:
        return true;
    default:
        return false;
    }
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
            return instruction.opcode == OPCODE_RETURN;
    }
    return false;
}

static bool loads_number(const Binary *binary, const DecodedInstruction *instruction)
{
    const bool is_move =
        instruction->opcode == OPCODE_STORE_IMMEDIATE
            ? instruction->form == FORM_REGISTER && instruction->base == REGISTER_AX
            : instruction->opcode == OPCODE_LOAD_IMMEDIATE && instruction->subject == REGISTER_AX;
    return is_move && !instruction->has_prefix &&
           !ehc_is_relocated(binary, instruction->immediate_field);
}

void ehc_check_catch_result(Checker *checker, const DecodedFunction *funclet, uint32_t count)
{
    const Binary *binary = checker->binary;
    const Reference begin = funclet->range.begin;
    if (!add_key(&checker->read_catches, address_key(begin)))
        return;
    bool sets_nothing = returns_at_once(binary, funclet->range, begin);
    /* After a branch, the call before an epilogue may be one that never returns. */
    bool has_branched = false;
    DecodedInstruction instruction = {.next = begin};
    while (address_key(instruction.next) < address_key(funclet->range.end) &&
           ehc_decode_instruction(binary, instruction.next, &instruction)) {
        has_branched |= is_jump(&instruction) || is_conditional_jump(&instruction) ||
                        (instruction.opcode == OPCODE_INDIRECT && !is_any_call(&instruction));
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
