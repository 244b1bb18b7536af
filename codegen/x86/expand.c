/* From one machine instruction to the processor's own, of which it may take two.
 *
 *   eax = ecx - edx          mov eax, ecx
 *                            sub eax, edx
 *   eax = ecx + 8            lea eax, [ecx + 8] */
#include "codegen/x86/encode.h"

/* Makes the result and the left operand one register, by swapping the operands or by a move. Says
 * whether it takes that move. */
static bool tie_operands(Instruction *instruction, Instruction *move)
{
    const Register result = instruction->result;
    const bool in_address =
        instruction->memory.base == result || instruction->memory.index == result;
    const bool swaps = instruction->right == result || in_address;
    *move = in_address ? load_instruction(X_MOV, instruction->size, result, instruction->memory)
                       : copy_instruction(MAX(instruction->size, 4U), result, instruction->left);
    if (swaps) {
        swap_operands(instruction);
        instruction->form = FORM_REGISTER;
        instruction->memory = (Memory){0};
    }
    instruction->left = result;
    return in_address || !swaps;
}

/* lea adds into a third register. */
static Instruction sum_as_lea(const Instruction *sum)
{
    const Memory address = {.base = sum->left, .index = sum->right, .displacement = sum->immediate};
    return load_instruction(X_LEA, sum->size, sum->result, address);
}

uint32_t ehc_expand_instruction(const Instruction *instruction, Instruction steps[2])
{
    const Register result = instruction->result;
    steps[0] = steps[1] = *instruction;
    if (instruction->opcode == X_SET) {
        steps[1] = (Instruction){X_MOVZX, FORM_REGISTER, 4, 1, result, .right = result};
    } else if (clears_first(instruction)) {
        steps[0] = (Instruction){.opcode = X_ZERO, .result = result};
    } else if (!is_untied(instruction)) {
        return 1;
    } else if (instruction->opcode == X_SUM && instruction->form != FORM_MEMORY &&
               instruction->right != result) {
        steps[0] = sum_as_lea(instruction);
        return 1;
    } else if (!tie_operands(&steps[1], &steps[0])) {
        steps[0] = steps[1];
        return 1;
    }
    return 2;
}
