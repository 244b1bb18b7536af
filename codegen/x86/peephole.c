/* Small improvements that each look at a few neighbouring instructions. */
#include "codegen/x86/x86.h"

enum { FURTHEST_SINK = 16 };

/* The instruction that a step should come just after. It stays between the code of two IR
 * instructions, where the flags are dead. */
static Instruction *place_for_step(Instruction *step)
{
    Instruction *place = step;
    bool has_passed_reader = false;
    for (Instruction *next = step + 1; next <= step + FURTHEST_SINK; next++) {
        if (has_passed_reader && next->origin != next[-1].origin) {
            place = next - 1;
            has_passed_reader = false;
        }
        if (is_marker(next) || next->opcode == X_CALL || has_trait(next, IS_BARRIER) ||
            reads_register(next, step->result) || next->result == step->result ||
            next->result == step->left)
            break;
        has_passed_reader |= reads_register(next, step->left);
    }
    return place;
}

/* Moves a step of a pointer or counter past the last uses of its old value, so that old and new can
 * share a register.
 *
 *   next = p + 4          [p + 4] = x
 *   [p + 4] = x           next = p + 4 */
void ehc_sink_steps(MachineFunction *machine)
{
    for (Instruction *step = &LAST(&machine->code); --step > machine->code.items;) {
        if (step->opcode != X_SUM || step->form != FORM_IMMEDIATE || !is_virtual(step->result) ||
            !is_virtual(step->left) || step->origin == step[-1].origin ||
            step->origin == step[1].origin)
            continue;
        const Instruction moved = *step;
        Instruction *place = place_for_step(step);
        memmove(step, step + 1, (size_t)(place - step) * sizeof *step);
        *place = moved;
    }
}

/* Of the instructions that make parts, those whose flags nobody reads. */
static bool only_makes_result(const Instruction *instruction)
{
    static const bool is_pure[MACHINE_OPCODE_COUNT] = {
        [X_MOV] = true,  [X_ZERO] = true, [X_MOVZX] = true, [X_MOVSX] = true,
        [X_SHL] = true,  [X_SHR] = true,  [X_SAR] = true,   [X_SHLD] = true,
        [X_SHRD] = true, [X_IMUL] = true, [X_CMOV] = true,  [X_SET] = true};
    return is_pure[instruction->opcode] && instruction->form <= FORM_IMMEDIATE;
}

static void count_reads(uint32_t *reads, const Instruction *instruction, uint32_t step)
{
    reads[instruction->left] += step;
    reads[instruction->right] += step;
    reads[instruction->memory.base] += step;
    reads[instruction->memory.index] += step;
}

/* The selector makes all the parts of a value, though its users may want only one. */
void ehc_drop_unread_parts(MachineFunction *machine)
{
    uint32_t *reads = NEW_ARRAY(machine->arena, uint32_t, machine->virtuals.count);
    FOR_EACH (const Instruction, each, &machine->code)
        count_reads(reads, each, 1);
    for (Instruction *each = &LAST(&machine->code); each > machine->code.items; each--) {
        if (reads[each->result] == 0 && is_virtual(each->result) && only_makes_result(each)) {
            count_reads(reads, each, UINT32_MAX);
            *each = (Instruction){.opcode = M_DELETED};
        }
    }
}

static bool sets_zero_flag(const Instruction *instruction)
{
    return instruction->opcode == X_AND || instruction->opcode == X_OR ||
           instruction->opcode == X_XOR || instruction->opcode == X_SUB ||
           (instruction->opcode == X_SUM && instruction->result == instruction->left);
}

static bool only_zero_flag_is_read(const Instruction *next)
{
    while (next->opcode == X_MOV)
        next++;
    return (next->opcode == M_JUMP_IF || next->opcode == X_SET || next->opcode == X_CMOV) &&
           (next->variant == IF_EQUAL || next->variant == IF_NOT_EQUAL);
}

/*   and eax, ecx          and eax, ecx
 *   test eax, eax         jne loop
 *   jne loop */
static bool is_needless_test(const Instruction *test)
{
    return compares_with_zero(test) && test[-1].result == test->left &&
           test[-1].size == test->size && sets_zero_flag(test - 1) &&
           only_zero_flag_is_read(test + 1);
}

/*   add eax, 1            inc eax
 *   test eax, 1           test al, 1 */
static void shorten(const Processor *processor, Instruction *instruction)
{
    const int32_t number = instruction->immediate;
    if (instruction->opcode == X_SUM && instruction->result == instruction->left &&
        instruction->size >= 4 && (number == 1 || number == -1)) {
        instruction->opcode = number == 1 ? X_INC : X_DEC;
        instruction->form = instruction->left ? FORM_REGISTER : FORM_UPDATE_REGISTER;
        instruction->immediate = 0;
    } else if (instruction->opcode == X_TEST && number >= 0 && number <= INT8_MAX &&
               !(set_of(instruction->left) & ~processor->byte_registers) && instruction->left) {
        instruction->size = 1;
    }
}

/* An xor is shorter than a move of 0, but changes the flags.
 *
 *   cmp ecx, edx          xor eax, eax
 *   mov eax, 0            cmp ecx, edx
 *   je done               je done */
static bool zero_before_comparison(Instruction *move)
{
    const Register reg = move->result;
    if (move->opcode != X_MOV || move->form != FORM_IMMEDIATE || move->immediate != 0)
        return false;
    Instruction *place = move - 1;
    while (place->opcode == X_MOV && place->result != reg && !reads_register(place, reg))
        place--;
    if ((place->opcode != X_CMP && place->opcode != X_TEST) || reads_register(place, reg))
        return false;
    const Instruction zero = {.opcode = X_ZERO, .result = reg, .origin = place->origin};
    memmove(place + 1, place, (size_t)(move - place) * sizeof *place);
    *place = zero;
    return true;
}

void ehc_polish_code(MachineFunction *machine)
{
    for (Instruction *each = &LAST(&machine->code); each > machine->code.items; each--) {
        if (zero_before_comparison(each))
            each++; /* another has taken its place */
        else if (is_needless_test(each))
            each->opcode = M_DELETED;
        else if (has_immediate(each))
            shorten(machine->processor, each);
    }
}
