/* The intrinsics that expand-intrinsics leaves. The integers among them have 32 or 64 bits. */
#include <inttypes.h>

#include "interp/clauses.h"
#include "interp/exceptions.h"

static uint64_t count_zeros(uint64_t value, uint32_t width, bool from_top)
{
    uint32_t count = 0;
    while (count < width && !(value >> (from_top ? width - 1 - count : count) & 1))
        count++;
    return count;
}

static uint64_t swap_bytes(uint64_t value, uint32_t width)
{
    uint64_t swapped = 0;
    for (uint32_t bit = 0; bit < width; bit += 8)
        swapped = swapped << 8 | (value >> bit & 0xFF);
    return swapped;
}

static uint64_t rotate_left(uint64_t value, uint32_t width, uint64_t count)
{
    return value << (count & (width - 1)) | value >> ((0 - count) & (width - 1));
}

static uint64_t square_root(Machine *machine, Argument argument)
{
    const char *name = argument.type == TYPE_FLOAT ? "sqrtf" : "sqrt";
    const LibraryCall call = {&machine->library, name, &argument, 1, argument.type};
    return ehc_call_library(ehc_find_library_function(text_of(name)), &call);
}

static uint64_t compute(Machine *machine, const Value *call, Intrinsic intrinsic)
{
    const uint64_t value = ehc_argument(machine, call, 0);
    const uint32_t width = bit_width(machine->module, call->type);
    switch (intrinsic) {
    case INTRINSIC_SQRT:
        return square_root(machine, (Argument){call->type, value});
    case INTRINSIC_FABS:
        return zero_extend(value, width - 1);
    case INTRINSIC_FSHL:
        return rotate_left(value, width, ehc_argument(machine, call, 2));
    case INTRINSIC_FSHR:
        return rotate_left(value, width, 0 - ehc_argument(machine, call, 2));
    case INTRINSIC_BSWAP:
        return swap_bytes(value, width);
    case INTRINSIC_CTLZ:
    case INTRINSIC_CTTZ:
        return count_zeros(value, width, intrinsic == INTRINSIC_CTLZ);
    default:
        FAIL(machine, "llvm.%s cannot be interpreted here", ehc_intrinsics[intrinsic].name);
    }
}

static void multiply_with_overflow(Machine *machine, const Value *call)
{
    const Module *module = machine->module;
    const uint64_t left = ehc_argument(machine, call, 0), right = ehc_argument(machine, call, 1);
    const uint64_t product = left * right;
    const TypeId type = ehc_member(module, call->type, 0).type;
    const Activation *top = top_of(machine);
    uint8_t *pair = (uint8_t *)words_of(&top->frame, top->at);
    ehc_complete_call(machine, 0);
    ehc_pack(module, type, &product, pair);
    pair[ehc_member(module, call->type, 1).offset] =
        left != 0 && right > zero_extend(UINT64_MAX, type) / left;
}

/* The second argument of memset is a byte, and that of the others an address. */
static void fill_memory(Machine *machine, const Value *call, Intrinsic intrinsic)
{
    const bool copies = intrinsic != INTRINSIC_MEMSET;
    AddressSpace *memory = &machine->memory;
    const uint64_t target = ehc_argument(machine, call, 0), source = ehc_argument(machine, call, 1);
    const uint64_t size = ehc_argument(machine, call, 2);
    if (size > 0 && copies && source < NULL_PAGE_SIZE) {
        ehc_raise_access_violation(machine, source, ACCESS_READ);
    } else if (size > 0 && target < NULL_PAGE_SIZE) {
        ehc_raise_access_violation(machine, target, ACCESS_WRITE);
    } else {
        uint8_t *bytes = ehc_writable(memory, target, size);
        if (copies)
            memmove(bytes, ehc_readable(memory, source, size), (size_t)size);
        else
            memset(bytes, (uint8_t)source, (size_t)size);
        ehc_complete_call(machine, 0);
    }
}

uint64_t ehc_escaped_local(Machine *machine, const CallFrame *frame, uint64_t index)
{
    const Function *function = frame->code->function;
    const Value *escape = value_at(function, frame->code->escape);
    if (CALL_ARGUMENTS + index >= escape->operand_count)
        FAIL(machine, "@%s lets no local %" PRIu64 " escape",
             global_name(machine->module, function->global), index);
    return *words_of(frame, escape->operands[CALL_ARGUMENTS + index]);
}

static uint64_t recover_local(Machine *machine, const Value *call)
{
    const CallFrame *frame = ehc_frame_at_address(machine, ehc_argument(machine, call, 1));
    const Function *function = frame->code->function;
    const char *name = global_name(machine->module, function->global);
    if (machine->globals[function->global].address != ehc_argument(machine, call, 0))
        FAIL(machine, "llvm.localrecover is given a frame of another function, @%s", name);
    return ehc_escaped_local(machine, frame, ehc_argument(machine, call, 2));
}

static uint64_t frame_address(Machine *machine, uint64_t level)
{
    uint64_t address = top_of(machine)->frame.address;
    for (; level > 0 && address != 0; level--)
        address = ehc_frame_at_address(machine, address)->caller_address;
    return address;
}

/* There is no code to return to. The stand-in lies past the caller's address, by a distance that
 * tells its calls apart. */
static uint64_t return_slot(Machine *machine, const CallFrame *frame)
{
    AddressSpace *memory = &machine->memory;
    const uint64_t id = ehc_load(memory, frame->address, 4);
    const Activation *caller = id > 0 && id < machine->activations.count
                                   ? activation_at(machine, (ActivationId)id - 1)
                                   : NULL;
    uint64_t address = image_base(memory);
    if (caller && caller->kind != ACTIVATION_DISPATCH)
        address = machine->globals[caller->frame.code->function->global].address + caller->at;
    store_pointer(memory, frame->address + FRAME_RETURN_ADDRESS, address);
    return frame->address + FRAME_RETURN_ADDRESS;
}

/* A function must keep its own frame, and a handler those of the throw beneath it. */
static void restore_stack(Machine *machine, uint64_t saved)
{
    const Activation *top = top_of(machine);
    ehc_cut_stack(&machine->memory, MAX(saved, MAX(top->stack_base, top->frame.address)));
}

static uint64_t result_of(Machine *machine, const Value *call, Intrinsic intrinsic)
{
    AddressSpace *memory = &machine->memory;
    const CallFrame *frame = &top_of(machine)->frame;
    switch (intrinsic) {
    case INTRINSIC_VA_START:
        store_pointer(memory, ehc_argument(machine, call, 0), frame->variadic_address);
        return 0;
    case INTRINSIC_VA_COPY:
        store_pointer(memory, ehc_argument(machine, call, 0),
                      load_pointer(memory, ehc_argument(machine, call, 1)));
        return 0;
    case INTRINSIC_STACK_SAVE:
        return stack_top(memory);
    case INTRINSIC_STACK_RESTORE:
        restore_stack(machine, ehc_argument(machine, call, 0));
        return 0;
    case INTRINSIC_FRAME_ADDRESS:
        return frame_address(machine, ehc_argument(machine, call, 0));
    case INTRINSIC_LOCAL_ADDRESS:
        return frame->address;
    case INTRINSIC_RECOVER_FRAME:
        return ehc_argument(machine, call, 1);
    case INTRINSIC_LOCAL_RECOVER:
        return recover_local(machine, call);
    case INTRINSIC_EXCEPTION_CODE: /* which is the value of a catchpad's token, if it has one */
        return call->operand_count > CALL_ARGUMENTS
                   ? ehc_argument(machine, call, 0)
                   : ehc_load(memory, frame->address + FRAME_EXCEPTION_CODE, 4);
    case INTRINSIC_TYPE_ID:
        return type_id_of(ehc_global_at_address(machine, ehc_argument(machine, call, 0)));
    case INTRINSIC_RETURN_ADDRESS:
        return load_pointer(memory, return_slot(machine, frame));
    case INTRINSIC_RETURN_SLOT:
        return return_slot(machine, frame);
    case INTRINSIC_ACTIONS: /* in a pad that still has its code */
    case INTRINSIC_LOCAL_ESCAPE:
    case INTRINSIC_SEH_TRY_BEGIN:
    case INTRINSIC_SEH_TRY_END:
    case INTRINSIC_SEH_SCOPE_BEGIN:
    case INTRINSIC_SEH_SCOPE_END:
        return 0;
    default:
        return is_hint_intrinsic(intrinsic) ? 0 : compute(machine, call, intrinsic);
    }
}

void ehc_execute_intrinsic(Machine *machine, const Value *call, Intrinsic intrinsic)
{
    switch (intrinsic) {
    case INTRINSIC_MEMCPY:
    case INTRINSIC_MEMMOVE:
    case INTRINSIC_MEMSET:
        fill_memory(machine, call, intrinsic);
        break;
    case INTRINSIC_UMUL_OVERFLOW:
        multiply_with_overflow(machine, call);
        break;
    case INTRINSIC_BEGIN_CATCH:
        ehc_begin_catch(machine, call);
        break;
    case INTRINSIC_END_CATCH:
        ehc_execute_end_catch(machine);
        break;
    case INTRINSIC_TRAP:
    case INTRINSIC_CHECK_TRAP:
        ehc_raise_fault(machine, CODE_ILLEGAL_INSTRUCTION);
        break;
    case INTRINSIC_DEBUG_TRAP:
        ehc_raise_fault(machine, CODE_BREAKPOINT);
        break;
    default:
        if (!ehc_execute_processor_intrinsic(machine, call, intrinsic))
            ehc_complete_call(machine, result_of(machine, call, intrinsic));
    }
}
