/* The arguments of a call. Those on the stack are stored into an area that the prologue reserved.
 * On x86 at -O2 they are pushed if they can be, which is shorter. */
#include "codegen/x86/select/call.h"

static Memory stack_place(const Call *call, Place place)
{
    return call->is_tail ? anchored(ANCHOR_INCOMING, 0, (int32_t)(call->lifted + place.offset))
                         : based(RSP, (int32_t)place.offset);
}

void ehc_pass_operand(Call *call, Place place, uint32_t size, Operand operand)
{
    if (place.reg == NO_REGISTER)
        ehc_update(call->selector, X_MOV, size, stack_place(call, place), operand);
    else
        call->registers[call->register_count++] = (RegisterArgument){place.reg, .operand = operand};
}

void ehc_pass_pointer(Call *call, const Parameter *parameter, Register pointer)
{
    ehc_pass_operand(call, ehc_place_argument(&call->placer, parameter, 0), call->selector->word,
                     in_register(pointer));
}

/* A tail call's copy must outlast this frame, so it goes where one of our own arguments was. */
static void pass_copy_of_vector(Call *call, Place place, Register vector)
{
    Selector *selector = call->selector;
    if (call->is_tail && call->copies_passed == selector->incoming_copies.count)
        FAIL_AT(selector->function, selector->current,
                "on x64 a tail call cannot pass more vectors than its caller was given; pass "
                "pointers instead");
    const Register pointer =
        call->is_tail
            ? selector->incoming_copies.items[call->copies_passed++]
            : ehc_address_register(selector, ehc_aligned_temporary(selector, XMM_SIZE, XMM_SIZE));
    emit(selector, store_instruction(XMM_SIZE, based(pointer, 0), vector));
    ehc_pass_operand(call, place, selector->word, in_register(pointer));
}

static void pass_part(Call *call, const Parameter *parameter, ValueId id, uint32_t part)
{
    Selector *selector = call->selector;
    const TypeId type = part_of(selector->module, parameter->type, part).type;
    const uint32_t size = operating_size(selector, type);
    const Place place = ehc_place_argument(&call->placer, parameter, part);
    if (place.twin != NO_REGISTER) {
        const Register bits = temporary(selector, size);
        operate(selector, X_FROM_XMM, size, bits, NO_REGISTER,
                in_register(ehc_in_register(selector, id, part)));
        ehc_pass_operand(call, (Place){.reg = place.twin}, size, in_register(bits));
    }
    if (call->pushed && place.reg == NO_REGISTER)
        call->pushed[call->pushed_count++] = (PushedWord){parameter, id, part};
    else if (place.is_indirect)
        pass_copy_of_vector(call, place, ehc_in_register(selector, id, part));
    else if (place.reg != NO_REGISTER && bit_width(selector->module, type) >= 32)
        call->registers[call->register_count++] =
            (RegisterArgument){place.reg, .value = id, .part = part};
    else
        ehc_pass_operand(call, place, size, ehc_passed_part(selector, parameter, id, part));
}

static Memory copy_to_temporary(Selector *selector, const Parameter *parameter, ValueId pointer)
{
    const Type *type = type_at(selector->module, parameter->pointee);
    const uint32_t alignment = MAX(MAX(type->alignment, parameter->alignment),
                                   selector->machine->processor->stack_alignment);
    const Memory copy = ehc_aligned_temporary(selector, type->size, alignment);
    ehc_copy_bytes(selector, copy, ehc_select_address(selector, pointer), type->size);
    return copy;
}

/* A tail call overwrites the very arguments that it may be copying from, so `copy` is then made
 * beforehand. On x64 the callee gets a pointer to the copy; for a tail call that must outlast this
 * frame, so it moves on to where our own argument was. */
static void pass_by_value(Call *call, uint32_t index, ValueId pointer, Memory copy)
{
    Selector *selector = call->selector;
    const Parameter *parameter = &call->placer.signature->parameters[index];
    const uint32_t size = type_at(selector->module, parameter->pointee)->size;
    if (selector->is_64_bit && call->is_tail) {
        const Memory own =
            based(ehc_in_register(selector, (ValueId)(FIRST_ARGUMENT + index), 0), 0);
        ehc_copy_bytes(selector, own, copy, size);
        copy = own;
    }
    if (selector->is_64_bit) {
        ehc_pass_pointer(call, parameter, ehc_address_register(selector, copy));
        return;
    }
    const Place place = ehc_place_argument(&call->placer, parameter, 0);
    ehc_copy_bytes(selector, stack_place(call, place),
                   call->is_tail ? copy : ehc_select_address(selector, pointer), size);
}

static Memory *copy_by_value_arguments(const Call *call, const ValueId *arguments)
{
    Selector *selector = call->selector;
    const Signature *signature = call->placer.signature;
    Memory *copies = NULL;
    for (uint32_t i = 0; i < signature->count; i++) {
        if (signature->parameters[i].passing != PASS_BYVAL)
            continue;
        ehc_check_argument_alignment(selector, &signature->parameters[i]);
        if (!copies)
            copies = NEW_ARRAY(selector->machine->arena, Memory, signature->count);
        if (selector->is_64_bit || call->is_tail)
            copies[i] = copy_to_temporary(selector, &signature->parameters[i], arguments[i]);
    }
    return copies;
}

static void pass_result_room(Call *call)
{
    Selector *selector = call->selector;
    const Type *type = type_at(selector->module, call->placer.signature->result.type);
    if (!call->is_tail) /* the callee may store to it with aligned vector moves */
        call->result_room = ehc_aligned_temporary(selector, type->size, XMM_SIZE);
    ehc_pass_pointer(call, &ehc_hidden_result,
                     call->is_tail ? selector->result_pointer
                                   : ehc_address_register(selector, call->result_room));
}

/* Each part must fit a general register, and the stack need no more alignment than a word. */
static bool can_push(const Call *call)
{
    const Selector *selector = call->selector;
    const Signature *signature = call->placer.signature;
    bool can = !selector->is_64_bit && selector->machine->is_optimising && !call->is_tail &&
               !selector->machine->returns_twice && !call->result.is_indirect &&
               selector->machine->frame->call_alignment == selector->word &&
               signature->convention != CONVENTION_TAIL;
    uint32_t words = 0;
    for (uint32_t i = 0; can && i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        const uint32_t count = count_parts(selector->module, parameter->type);
        words += count;
        can = words <= MOST_PUSHED_WORDS && !is_passed_in_place(selector->module, parameter) &&
              !is_wider_than(parameter->type, 64);
        for (uint32_t part = 0; can && part < count && parameter->type != TYPE_FLOAT; part++)
            can = !is_xmm_type(part_of(selector->module, parameter->type, part).type) &&
                  !is_wider_than(ehc_scalar_of_part(selector->module, parameter->type, part), 64);
    }
    return can;
}

static void push_word(Selector *selector, PushedWord word)
{
    word.value = ehc_find_scalar(selector, word.value, &word.part);
    const Value *value = value_of(selector, word.value);
    Operand operand;
    if (!is_aggregate_type(value->type) &&
        ehc_can_fold_load(selector, word.value, selector->word)) {
        operand = ehc_register_or_memory(selector, word.value, selector->word);
    } else if (value->opcode == OP_ADDRESS && value->type == TYPE_POINTER) {
        const Memory address = ehc_select_address(selector, word.value);
        operand =
            address.base ? in_register(ehc_address_register(selector, address)) : directly(address);
    } else if (value->opcode == OP_FLOAT) {
        operand = immediate(sign_extend(value->bits, 32));
    } else if (value->type == TYPE_FLOAT) {
        operand = in_register(temporary(selector, 4));
        operate(selector, X_FROM_XMM, 4, operand.reg, NO_REGISTER,
                in_register(ehc_in_register(selector, word.value, 0)));
    } else {
        operand = ehc_passed_part(selector, word.parameter, word.value, word.part);
    }
    operate(selector, X_PUSH_ARGUMENT, selector->word, NO_REGISTER, NO_REGISTER, operand);
}

void ehc_pass_arguments(Call *call, const ValueId *arguments)
{
    Selector *selector = call->selector;
    const Signature *signature = call->placer.signature;
    const Memory *copies = copy_by_value_arguments(call, arguments);
    call->result = ehc_place_result(selector->module, signature);
    if (call->result.is_indirect)
        pass_result_room(call);
    if (can_push(call))
        call->pushed = NEW_UNSET(selector->machine->arena, PushedWord, MOST_PUSHED_WORDS);
    for (uint32_t i = 0; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        if (parameter->passing == PASS_BYVAL) {
            pass_by_value(call, i, arguments[i], copies[i]);
        } else if (is_passed_in_place(selector->module, parameter)) {
            if (ehc_place_argument(&call->placer, parameter, 0).offset != 0)
                FAIL_AT(selector->function, selector->current,
                        "an inalloca argument must be the only one on the stack");
            call->argument_block = arguments[i];
        } else {
            const uint32_t count = ehc_checked_part_count(selector, parameter->type);
            for (uint32_t part = 0; part < count; part++)
                pass_part(call, parameter, arguments[i], part);
        }
    }
    if (call->placer.stack_size > LARGEST_ARGUMENT_AREA)
        FAIL_AT(selector->function, selector->current, "the arguments of this call are too large");
}

RegisterSet ehc_load_argument_registers(const Call *call)
{
    Selector *selector = call->selector;
    RegisterSet loaded = 0;
    for (uint32_t i = 0; i < call->register_count; i++) {
        const RegisterArgument *argument = &call->registers[i];
        if (argument->value != NO_VALUE)
            ehc_copy_part(selector, argument->reg, argument->value, argument->part);
        else if (argument->operand.form == FORM_IMMEDIATE)
            ehc_load_constant(selector, argument->reg, 4, (uint32_t)argument->operand.immediate);
        else
            move(selector, register_size(selector->machine, argument->operand.reg), argument->reg,
                 argument->operand);
        loaded |= ONLY(argument->reg);
    }
    return loaded;
}

void ehc_push_arguments(const Call *call)
{
    for (uint32_t i = call->pushed_count; i-- > 0;)
        push_word(call->selector, call->pushed[i]);
}
