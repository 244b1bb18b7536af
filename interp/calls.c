/* Calls and returns.
 *
 * The caller lays its arguments out in slots, as on the real stack, and the callee picks them up by
 * its own signature. What is left over is the variadic part. So the two need agree no more closely
 * than in machine code, which thunks rely on. */
#include <inttypes.h>

#include "interp/exceptions.h"

/* A frame's address points into a small region. Below it, x86 filters find their argument. At it
 * lies the number of its activation, and then FRAME_EXCEPTION_CODE and FRAME_RETURN_ADDRESS. */
enum { LINKAGE_BELOW = 24, LINKAGE_SIZE = LINKAGE_BELOW + FRAME_RETURN_ADDRESS + 8 };

Activation *ehc_push_activation(Machine *machine, ActivationKind kind)
{
    const Activation activation = {.kind = kind,
                                   .outer = top_id(machine),
                                   .stack_base = stack_top(&machine->memory),
                                   .serial = ++machine->serial};
    PUSH(&machine->memory.arena, &machine->activations, activation);
    return top_of(machine);
}

void ehc_pop_above(Machine *machine, ActivationId kept)
{
    ehc_cut_stack(&machine->memory, activation_at(machine, kept + 1)->stack_base);
    machine->activations.count = (uint32_t)(kept + 1);
}

const CallFrame *ehc_frame_at_address(Machine *machine, uint64_t address)
{
    const uint64_t id = ehc_load(&machine->memory, address, 4);
    if (id >= machine->activations.count ||
        activation_at(machine, (ActivationId)id)->frame.address != address)
        FAIL(machine, "0x%" PRIX64 " is not the address of a live frame", address);
    return &activation_at(machine, (ActivationId)id)->frame;
}

static uint32_t slot_size(const Module *module, const Parameter *parameter)
{
    const TypeId type = parameter->passing == PASS_BYVAL ? parameter->pointee : parameter->type;
    return (uint32_t)align_up(type_at(module, type)->size, pointer_size(module));
}

static uint64_t copy_to_stack(Machine *machine, const uint8_t *bytes, uint32_t size,
                              uint32_t alignment)
{
    const uint64_t address = ehc_stack_allocate(&machine->memory, size, alignment);
    if (size > 0)
        memcpy(ehc_writable(&machine->memory, address, size), bytes, size);
    return address;
}

/* On x64, va_arg expects the address of a vector. */
static bool goes_by_address(const Module *module, const Signature *signature, uint32_t index)
{
    return module->target == TARGET_X64 && index >= signature->fixed_count &&
           is_vector_type(module, signature->parameters[index].type);
}

static void lay_out_arguments(Machine *machine, const CallFrame *frame, const Value *call)
{
    const Module *module = machine->module;
    const Signature *signature = signature_at(module, call->signature);
    Buffer *slots = &machine->in_transit;
    slots->count = 0;
    for (uint32_t i = 0; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        const uint64_t *words = words_of(frame, call->operands[CALL_ARGUMENTS + i]);
        const uint32_t offset = slots->count;
        if (goes_by_address(module, signature, i)) {
            ehc_put_integer(slots,
                            frame->words_address + sizeof *words * (size_t)(words - frame->words),
                            pointer_size(module));
            continue;
        }
        ehc_put_repeated(slots, 0, slot_size(module, parameter));
        if (parameter->passing == PASS_BYVAL) {
            const uint32_t size = type_at(module, parameter->pointee)->size;
            memcpy(slots->items + offset, ehc_readable(&machine->memory, *words, size), size);
        } else if (parameter->passing == PASS_SIGNEXT && is_narrower_than(parameter->type, 32)) {
            write_little_endian(slots->items + offset,
                                (uint64_t)sign_extend(*words, parameter->type), 4);
        } else {
            ehc_pack(module, parameter->type, words, slots->items + offset);
        }
    }
    if (call->flags & FLAG_MUST_TAIL)
        ehc_put_bytes(slots,
                      ehc_readable(&machine->memory, frame->variadic_address, frame->variadic_size),
                      frame->variadic_size);
}

static void pick_up_arguments(Machine *machine, CallFrame *frame)
{
    const Module *module = machine->module;
    const Signature *signature = signature_of(frame->code->function);
    const Buffer *slots = &machine->in_transit;
    uint32_t offset = 0;
    for (uint32_t i = 0; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        uint64_t *words = words_of(frame, (ValueId)(FIRST_ARGUMENT + i));
        if (slot_size(module, parameter) > slots->count - offset)
            FAIL(machine, "@%s is called with too few arguments",
                 global_name(module, frame->code->function->global));
        if (parameter->passing == PASS_BYVAL)
            *words = copy_to_stack(machine, slots->items + offset,
                                   type_at(module, parameter->pointee)->size, parameter->alignment);
        else
            ehc_unpack(module, parameter->type, slots->items + offset, words);
        if (parameter->passing == PASS_INALLOCA)
            frame->variadic_address = *words + type_at(module, parameter->pointee)->size;
        offset += slot_size(module, parameter);
    }
    if (signature->is_variadic && frame->variadic_address == 0) {
        frame->variadic_size = slots->count - offset;
        frame->variadic_address =
            copy_to_stack(machine, slots->items + offset, frame->variadic_size, 1);
    }
}

/* The values live on the program's stack too, so that its limit bounds all recursion. */
static void enter_function(Machine *machine, PreparedFunction *code, uint64_t caller_address)
{
    AddressSpace *memory = &machine->memory;
    Activation *callee = ehc_push_activation(machine, ACTIVATION_FUNCTION);
    const uint32_t size = code->word_count * 8;
    const uint64_t values = copy_to_stack(machine, (const uint8_t *)code->initial_words, size, 1);
    callee->at = block_at(code->function, ENTRY_BLOCK)->first;
    callee->frame =
        (CallFrame){.code = code,
                    .words = (void *)ehc_writable(memory, values, size),
                    .words_address = values,
                    .address = ehc_stack_allocate(memory, LINKAGE_SIZE, 1) + LINKAGE_BELOW,
                    .caller_address = caller_address};
    ehc_store(memory, callee->frame.address, (uint64_t)top_id(machine), 4);
    pick_up_arguments(machine, &callee->frame);
}

/* "\01_Sleep@4" is Sleep. */
static Text undecorated(const char *name)
{
    if (name[0] != '\1')
        return text_of(name);
    if (name[1] != '_' && name[1] != '@')
        return text_of(name + 1);
    return (Text){name + 2, strcspn(name + 2, "@")};
}

static const Linked *link_function(Machine *machine, GlobalId id)
{
    Linked *linked = &machine->globals[id];
    if (linked->code || linked->builtin || linked->library)
        return linked;
    const Function *body = global_body(machine->module, id);
    if (body) {
        linked->code = ehc_prepare_code(machine, body);
        return linked;
    }
    const Text name = undecorated(global_name(machine->module, id));
    linked->builtin = ehc_find_builtin(name);
    linked->library = linked->builtin ? NULL : ehc_find_library_function(name);
    if (!linked->builtin && !linked->library)
        FAIL(machine, "unknown external function @%.*s", TEXT_ARGUMENTS(name));
    return linked;
}

static GlobalId function_at_address(Machine *machine, uint64_t address)
{
    const GlobalId id = ehc_global_at_address(machine, address);
    if (id == NO_GLOBAL || global_at(machine->module, id)->kind != GLOBAL_FUNCTION)
        FAIL(machine, "cannot call 0x%" PRIX64 ": it is not the address of a function", address);
    return id;
}

void ehc_start_call(Machine *machine, uint64_t callee, const uint64_t *arguments, uint32_t count,
                    uint64_t caller_address)
{
    const GlobalId id = function_at_address(machine, callee);
    PreparedFunction *code = link_function(machine, id)->code;
    if (!code)
        FAIL(machine, "the runtime has to call @%s, so the module must define it",
             global_name(machine->module, id));
    machine->in_transit.count = 0;
    for (uint32_t i = 0; i < count; i++)
        ehc_put_integer(&machine->in_transit, arguments[i], pointer_size(machine->module));
    enter_function(machine, code, caller_address);
}

uint64_t ehc_argument(Machine *machine, const Value *call, uint32_t index)
{
    if (CALL_ARGUMENTS + index >= call->operand_count)
        FAIL(machine, "this call has too few arguments");
    return *words_of(&top_of(machine)->frame, call->operands[CALL_ARGUMENTS + index]);
}

static void finish_call(Machine *machine, const void *result, size_t size)
{
    Activation *top = top_of(machine);
    const Value *call = value_at(top->frame.code->function, top->at);
    if (call->opcode == OP_TERMINATEPAD)
        FAIL(machine, "the function that a terminatepad calls must not return");
    if (call->type != TYPE_VOID) {
        uint64_t *words = words_of(&top->frame, top->at);
        const size_t room = sizeof *words * word_count(machine->module, call->type);
        memset(words, 0, room);
        memcpy(words, result, MIN(size, room));
        ehc_normalise(machine->module, call->type, words);
    }
    if (call->opcode == OP_INVOKE)
        ehc_follow_edge(machine, call->block, targets_of(call)[0]);
    else
        top->at = call->next;
}

void ehc_complete_call(Machine *machine, uint64_t result)
{
    finish_call(machine, &result, sizeof result);
}

static void call_library(Machine *machine, const Value *call, const LibraryFunction *callee)
{
    const Function *function = top_of(machine)->frame.code->function;
    Arena *scratch = scratch_of(function);
    const ArenaMark mark = ehc_arena_mark(scratch);
    const uint32_t count = call->operand_count - CALL_ARGUMENTS;
    Argument *arguments = NEW_UNSET(scratch, Argument, count);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = (Argument){type_of(function, call->operands[CALL_ARGUMENTS + i]),
                                  ehc_argument(machine, call, i)};
    const LibraryCall request = {.library = &machine->library,
                                 .name = ehc_library_name(callee),
                                 .arguments = arguments,
                                 .count = count,
                                 .result_type = call->type};
    const uint64_t result = ehc_call_library(callee, &request);
    ehc_arena_release(scratch, mark);
    ehc_complete_call(machine, result);
}

static void check_can_return(Machine *machine)
{
    if (top_of(machine)->kind != ACTIVATION_FUNCTION)
        FAIL(machine, "the program returns from its function while inside a handler");
}

static void call_code(Machine *machine, const Value *call, PreparedFunction *code)
{
    const CallFrame *frame = &top_of(machine)->frame;
    uint64_t caller_address = frame->address;
    lay_out_arguments(machine, frame, call);
    if (call->flags & FLAG_MUST_TAIL) {
        check_can_return(machine);
        caller_address = frame->caller_address;
        ehc_pop_above(machine, top_id(machine) - 1);
    }
    enter_function(machine, code, caller_address);
}

void ehc_execute_call(Machine *machine, const Value *call)
{
    const CallFrame *frame = &top_of(machine)->frame;
    const uint64_t address = *words_of(frame, call->operands[CALL_CALLEE]);
    if (address < NULL_PAGE_SIZE) {
        ehc_raise_access_violation(machine, address, ACCESS_EXECUTE);
        return;
    }
    GlobalId callee = ehc_global_of(frame->code->function, call->operands[CALL_CALLEE]);
    if (callee == NO_GLOBAL || global_at(machine->module, callee)->kind != GLOBAL_FUNCTION)
        callee = function_at_address(machine, address);
    const Intrinsic intrinsic = global_at(machine->module, callee)->function.intrinsic;
    if (intrinsic != NOT_INTRINSIC) {
        ehc_execute_intrinsic(machine, call, intrinsic);
        return;
    }
    const Linked *linked = link_function(machine, callee);
    if (linked->code)
        call_code(machine, call, linked->code);
    else if (linked->builtin)
        linked->builtin(machine, call);
    else
        call_library(machine, call, linked->library);
}

/* The callee's stack, which holds the result, is given up last. */
void ehc_execute_return(Machine *machine, const Value *instruction)
{
    check_can_return(machine);
    const Activation *callee = &POP(&machine->activations);
    const ValueId value = instruction->operand_count > 0 ? instruction->operands[0] : NO_VALUE;
    const uint64_t *result = words_of(&callee->frame, value);
    const TypeId type = type_of(callee->frame.code->function, value);
    if (machine->activations.count == 0 || top_of(machine)->kind == ACTIVATION_DISPATCH)
        machine->returned = *result;
    else
        finish_call(machine, result, sizeof *result * word_count(machine->module, type));
    ehc_cut_stack(&machine->memory, callee->stack_base);
}
