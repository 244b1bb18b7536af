/* The function's own side of a call: receiving its arguments, and returning. */
#include "codegen/x86/select/selector.h"

/* Under an aligner, the arguments lie above its frame pointer and return address. */
Memory ehc_incoming(const Selector *selector, uint32_t offset)
{
    if (selector->incoming_base != NO_REGISTER)
        return based(selector->incoming_base, (int32_t)(2 * selector->word + offset));
    return anchored(ANCHOR_INCOMING, 0,
                    (int32_t)(selector->machine->frame->tail_call_room + offset));
}

void ehc_check_argument_alignment(const Selector *selector, const Parameter *parameter)
{
    if (!selector->is_64_bit && parameter->passing == PASS_BYVAL && parameter->alignment > 4)
        FAIL_AT(selector->function, selector->current,
                "on x86 a byval argument lies on the stack, which is aligned to only 4 bytes");
}

/* Called for each part of each argument. NO_VALUE is the hidden one. */
typedef void ArgumentVisitor(Selector *selector, ValueId argument, uint32_t part, Place place);

static Placer place_arguments(Selector *selector, ArgumentVisitor *visit)
{
    const Module *module = selector->module;
    const Signature *signature = signature_of(selector->function);
    Placer placer = {.module = module, .signature = signature};
    if (ehc_place_result(module, signature).is_indirect)
        visit(selector, NO_VALUE, 0, ehc_place_argument(&placer, &ehc_hidden_result, 0));
    for (uint32_t i = 0; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        const ValueId argument = selector->current = (ValueId)(FIRST_ARGUMENT + i);
        const uint32_t count = ehc_checked_part_count(selector, parameter->type);
        ehc_check_argument_alignment(selector, parameter);
        for (uint32_t part = 0; part < count; part++)
            visit(selector, argument, part, ehc_place_argument(&placer, parameter, part));
    }
    return placer;
}

static void plan_argument(Selector *selector, ValueId argument, uint32_t part, Place place)
{
    const Signature *signature = signature_of(selector->function);
    (void)part;
    selector->machine->frame->keeps_rax |= place.reg == RAX;
    if (place.is_indirect)
        PUSH(selector->machine->arena, &selector->incoming_copies,
             temporary(selector, selector->word));
    if (argument == NO_VALUE)
        selector->result_pointer = temporary(selector, selector->word);
    else if (signature->parameters[argument - FIRST_ARGUMENT].passing == PASS_SRET)
        selector->result_pointer = ehc_result_register(selector, argument);
}

static RegisterSet registers_of_result(const Selector *selector)
{
    const ResultPlaces places =
        ehc_place_result(selector->module, signature_of(selector->function));
    RegisterSet set = places.count == 0 && selector->result_pointer ? ONLY(RAX) : 0;
    for (uint32_t i = 0; i < places.count; i++)
        set |= set_of(ehc_result_place(&places, i));
    return set;
}

static RegisterSet registers_to_keep(const Selector *selector)
{
    const Processor *processor = selector->machine->processor;
    const bool keeps_all =
        has_attribute(selector->machine, KEPT_KEEPS_REGISTERS) ||
        (selector->is_64_bit && signature_of(selector->function)->convention == CONVENTION_COLD);
    return processor->usable & ~(keeps_all ? registers_of_result(selector) : processor->clobbered);
}

void ehc_plan_arguments(Selector *selector)
{
    MachineFunction *machine = selector->machine;
    const Placer placer = place_arguments(selector, plan_argument);
    machine->frame->kept = registers_to_keep(selector);
    if (placer.stack_size > LARGEST_ARGUMENT_AREA)
        FAIL_AT(selector->function, FIRST_ARGUMENT, "the arguments of this function are too large");
    selector->named_bytes = (uint32_t)placer.stack_size;
    /* So far the frame knows the most that any callee of a tail call pops. */
    machine->frame->popped_bytes = MAX(machine->frame->popped_bytes, ehc_popped_bytes(&placer));
    machine->frame->tail_call_room = machine->frame->popped_bytes - ehc_popped_bytes(&placer);
    if (machine->frame->forced_alignment != 0)
        selector->incoming_base = temporary(selector, selector->word);
    if (placer.signature->is_variadic && selector->makes_tail_calls)
        selector->forwarded = ehc_unplaced_registers(&placer);
    selector->first_forwarded = (Register)machine->virtuals.count;
    for (RegisterSet rest = selector->forwarded; rest; rest &= rest - 1)
        ehc_new_virtual(machine, is_xmm(first_register(rest)) ? 8 : selector->word,
                        is_xmm(first_register(rest)) ? CLASS_XMM : CLASS_GENERAL);
}

static Register wanted_register(const Selector *selector, ValueId argument, uint32_t part)
{
    if (argument == NO_VALUE)
        return selector->result_pointer;
    return selector->facts[argument].reg ? nth(selector->facts[argument].reg, part) : NO_REGISTER;
}

static void receive_copy(Selector *selector, Register reg, Place place)
{
    const Register pointer = selector->incoming_copies.items[selector->copies_received++];
    move(selector, selector->word, pointer,
         place.reg ? in_register(place.reg) : in_memory(ehc_incoming(selector, place.offset)));
    if (reg != NO_REGISTER)
        move(selector, XMM_SIZE, reg, in_memory(based(pointer, 0)));
}

static void receive_from_register(Selector *selector, ValueId argument, uint32_t part, Place place)
{
    const Register reg = wanted_register(selector, argument, part);
    if (place.reg != NO_REGISTER && place.is_indirect)
        receive_copy(selector, reg, place);
    else if (place.reg != NO_REGISTER && reg != NO_REGISTER)
        move(selector, register_size(selector->machine, reg), reg, in_register(place.reg));
}

static void receive_from_stack(Selector *selector, ValueId argument, uint32_t part, Place place)
{
    const Register reg = wanted_register(selector, argument, part);
    if (place.reg == NO_REGISTER && place.is_indirect)
        receive_copy(selector, reg, place);
    if (reg == NO_REGISTER || place.reg != NO_REGISTER || place.is_indirect)
        return;
    const Parameter *parameter =
        argument ? &signature_of(selector->function)->parameters[argument - FIRST_ARGUMENT]
                 : &ehc_hidden_result;
    MachineFunction *machine = selector->machine;
    const bool is_in_place = is_passed_in_place(selector->module, parameter);
    Memory memory = ehc_incoming(selector, place.offset);
    if (!is_in_place && selector->incoming_base == NO_REGISTER && !selector->makes_tail_calls) {
        /* If it is spilled, it can stay where it is: in a slot that takes no room in the frame,
         * and whose negative depth puts it among the incoming arguments. */
        const SlotId home = machine->virtuals.items[reg].home = ehc_new_slot(machine, 0, 1);
        machine->slots.items[home] = (Slot){.depth = 0 - place.offset, .local = argument};
        memory = in_slot(home);
    }
    emit_load(selector, is_in_place ? X_LEA : X_MOV, register_size(machine, reg), reg, memory);
}

void ehc_receive_arguments(Selector *selector)
{
    const uint32_t word = selector->word;
    Placer placer = place_arguments(selector, receive_from_register);
    Register kept = selector->first_forwarded;
    for (RegisterSet rest = selector->forwarded; rest; rest &= rest - 1, kept++)
        move(selector, register_size(selector->machine, kept), kept,
             in_register(first_register(rest)));
    if (selector->incoming_base != NO_REGISTER) /* the frame pointer that the prologue pushed */
        move(selector, word, selector->incoming_base,
             in_memory(anchored(ANCHOR_INCOMING, 0, -2 * (int32_t)word)));

    /* On x64 the variadic arguments in registers join the others, through their home space. */
    while (placer.signature->is_variadic &&
           placer.stack_size < selector->machine->processor->home_space) {
        const Parameter any_word = {.type = TYPE_POINTER};
        const Place place = ehc_place_argument(&placer, &any_word, 0);
        emit(selector, store_instruction(word, ehc_incoming(selector, place.offset), place.reg));
    }
    place_arguments(selector, receive_from_stack);
}

/* A narrow integer is widened to 32 bits if the signature says how. A bool always is. */
Operand ehc_passed_part(Selector *selector, const Parameter *parameter, ValueId id, uint32_t part)
{
    const bool is_narrow = is_narrower_than(parameter->type, 32);
    if (is_narrow && parameter->passing == PASS_SIGNEXT)
        return in_register(ehc_extended(selector, id, SIGN_EXTEND, 4));
    if (is_narrow && (parameter->passing == PASS_ZEROEXT || parameter->type == TYPE_I1))
        return in_register(ehc_extended(selector, id, ZERO_EXTEND, 4));
    return ehc_register_or_immediate(selector, id, part);
}

static void pass_result(Selector *selector, ValueId value)
{
    const Signature *signature = signature_of(selector->function);
    const ResultPlaces places = ehc_place_result(selector->module, signature);
    if (places.is_indirect)
        ehc_store_value(selector, based(selector->result_pointer, 0), value);
    for (uint32_t i = places.count; i-- > 0;)
        if (places.parts[i].bank == BANK_X87)
            ehc_push_x87(selector, ehc_in_register(selector, value, i));
    for (uint32_t i = 0; i < places.count; i++) {
        const Register reg = ehc_result_place(&places, i);
        if (is_narrower_than(signature->result.type, 32))
            move(selector, 4, RAX, ehc_passed_part(selector, &signature->result, value, i));
        else if (reg != NO_REGISTER)
            ehc_copy_part(selector, reg, value, i);
    }
    if (places.count == 0 && selector->result_pointer != NO_REGISTER)
        move(selector, selector->word, RAX, in_register(selector->result_pointer));
}

/* "zero-call-used-regs" may ask for fewer: only those that were used, or that can hold arguments.
 */
static RegisterSet zero_registers(Selector *selector, RegisterSet spared)
{
    const char *which = ehc_attribute_text(selector->machine, KEPT_ZEROES_REGISTERS);
    RegisterSet zeroed = *which ? selector->machine->processor->clobbered & ~spared : 0;
    if (strstr(which, "gpr"))
        zeroed &= GENERAL_REGISTERS;
    for (RegisterSet rest = zeroed; rest; rest &= rest - 1)
        emit_bare(selector, X_ZERO)->result = first_register(rest);
    return zeroed;
}

void ehc_select_return(Selector *selector, const Value *ret)
{
    const Frame *frame = selector->machine->frame;
    if (value_of(selector, ret->previous)->flags & FLAG_MUST_TAIL)
        return;
    ehc_check_cookie(selector);
    ehc_unlink_registration_node(selector);
    pass_result(selector, ret->operand_count ? ret->operands[0] : NO_VALUE);
    RegisterSet loaded = registers_of_result(selector);
    loaded |= zero_registers(selector, loaded);
    const uint32_t popped = frame->forced_alignment ? 0 : frame->popped_bytes;
    const uint32_t lifted = popped > LARGEST_RET_OPERAND ? popped : 0;
    emit_bare(selector, M_LEAVE)->immediate = (int32_t)lifted;
    emit(selector,
         (Instruction){.opcode = X_RET, .immediate = (int32_t)(popped - lifted), .reads = loaded});
}
