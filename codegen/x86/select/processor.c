/* The intrinsics that ask the processor something, or are one instruction on fixed registers. */
#include "codegen/x86/select/selector.h"

#include "ir/assembly.h"

enum { X64_SELF_POINTER = 0x30, X86_SELF_POINTER = 0x18 }; /* in the thread's own block */

/* clang-format off */
static const MachineOpcode single_instructions[INTRINSIC_COUNT] = {
    [INTRINSIC_TRAP] = X_UD2, [INTRINSIC_CHECK_TRAP] = X_UD2, [INTRINSIC_DEBUG_TRAP] = X_INT3,
    [INTRINSIC_FULL_FENCE] = X_MFENCE, [INTRINSIC_STORE_FENCE] = X_MFENCE,
    [INTRINSIC_LOAD_FENCE] = X_LFENCE, [INTRINSIC_PAUSE] = X_PAUSE,
    [INTRINSIC_TIME_STAMP] = X_RDTSC, [INTRINSIC_CYCLE_COUNTER] = X_RDTSC,
    [INTRINSIC_STAMP_AND_CORE] = X_RDTSCP, [INTRINSIC_XGETBV] = X_XGETBV,
    [INTRINSIC_STORE_MXCSR] = X_STMXCSR, [INTRINSIC_LOAD_MXCSR] = X_LDMXCSR,
    [INTRINSIC_FLUSH_LINE] = X_CLFLUSH,
    [INTRINSIC_CPUID] = X_CPUID, [INTRINSIC_FAST_FAIL] = X_INT_29, [INTRINSIC_ASSERTION] = X_INT_2C,
    [INTRINSIC_NOP] = X_NOP, [INTRINSIC_HALT] = X_HLT,
    [INTRINSIC_COPY_8] = X_MOVSB, [INTRINSIC_COPY_16] = X_MOVSW,
    [INTRINSIC_COPY_32] = X_MOVSD, [INTRINSIC_COPY_64] = X_MOVSQ,
    [INTRINSIC_FILL_8] = X_STOSB, [INTRINSIC_FILL_16] = X_STOSW,
    [INTRINSIC_FILL_32] = X_STOSD, [INTRINSIC_FILL_64] = X_STOSQ,
    [INTRINSIC_THREAD_BLOCK] = X_MOV};
/* clang-format on */

static Register named(char letter)
{
    return (Register)(RAX + assembly_register_number(letter));
}

void ehc_run_assembly(Selector *selector, Intrinsic intrinsic, const Register *inputs,
                      Register result)
{
    const Assembly *assembly = ehc_assembly_of(selector->module->target, intrinsic);
    Instruction instruction = {.opcode = (uint8_t)single_instructions[intrinsic]};
    for (uint32_t i = 0; assembly->inputs[i]; i++) {
        move(selector, selector->word, named(assembly->inputs[i]), in_register(inputs[i]));
        instruction.reads |= ONLY(named(assembly->inputs[i]));
    }
    for (uint32_t i = 0; assembly->outputs[i]; i++)
        instruction.writes |= ONLY(named(assembly->outputs[i]));
    if ((instruction.writes & ONLY(FUNCLET_FRAME_POINTER)) &&
        has_own_frame_pointer(selector->machine, selector->piece))
        FAIL_AT(
            selector->function, selector->current,
            "a funclet cannot hold both an alloca and cpuid; move one into a function of its own");
    emit(selector, instruction);
    for (uint32_t i = 0; result && assembly->outputs[i]; i++)
        move(selector, selector->word, nth(result, i), in_register(named(assembly->outputs[i])));
}

/* These give 64 bits in EDX and EAX. xgetbv reads ECX, and rdtscp writes it. */
static void read_counter(Selector *selector, const Value *call, MachineOpcode opcode,
                         Register result)
{
    const Register low = selector->is_64_bit ? temporary(selector, 8) : result;
    const Register high = selector->is_64_bit ? temporary(selector, 8) : nth(result, 1);
    if (opcode == X_XGETBV)
        ehc_copy_part(selector, RCX, call->operands[CALL_ARGUMENTS], 0);
    emit(selector,
         (Instruction){.opcode = (uint8_t)opcode,
                       .reads = opcode == X_XGETBV ? ONLY(RCX) : 0,
                       .writes = ONLY(RAX) | ONLY(RDX) | (opcode == X_RDTSCP ? ONLY(RCX) : 0)});
    move(selector, selector->word, low, in_register(RAX));
    move(selector, selector->word, high, in_register(RDX));
    if (opcode == X_RDTSCP)
        move(selector, 4, nth(result, 8 / selector->word), in_register(RCX));
    if (selector->is_64_bit)
        operate(selector, X_OR, 8, result, low,
                in_register(ehc_compute(selector, X_SHL, 8, high, immediate(32))));
}

static void select_assembly(Selector *selector, ValueId id, Intrinsic intrinsic)
{
    const Value *call = value_of(selector, id);
    Register inputs[3] = {NO_REGISTER};
    for (uint32_t i = CALL_ARGUMENTS; i < call->operand_count; i++)
        inputs[i - CALL_ARGUMENTS] = ehc_in_register(selector, call->operands[i], 0);
    ehc_run_assembly(selector, intrinsic, inputs, selector->facts[id].reg);
}

bool ehc_select_processor_intrinsic(Selector *selector, ValueId id, Intrinsic intrinsic)
{
    const Value *call = value_of(selector, id);
    const MachineOpcode opcode = single_instructions[intrinsic];
    if (opcode == X_NONE)
        return false;
    if (intrinsic == INTRINSIC_THREAD_BLOCK)
        move(selector, selector->word, ehc_result_register(selector, id),
             in_memory(anchored(ANCHOR_THREAD, 0,
                                selector->is_64_bit ? X64_SELF_POINTER : X86_SELF_POINTER)));
    else if (is_assembly_intrinsic(intrinsic))
        select_assembly(selector, id, intrinsic);
    else if (call->type != TYPE_VOID)
        read_counter(selector, call, opcode, ehc_result_register(selector, id));
    else if (opcode == X_STMXCSR || opcode == X_LDMXCSR || opcode == X_CLFLUSH)
        emit_load(selector, opcode, 4, NO_REGISTER,
                  ehc_select_address(selector, call->operands[CALL_ARGUMENTS]));
    else
        emit(selector, (Instruction){.opcode = (uint8_t)opcode});
    return true;
}
