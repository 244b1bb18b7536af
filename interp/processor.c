/* The intrinsics that stand for single instructions of the processor. The one that is interpreted
 * has one core, SSE2 and nothing later, and a clock that counts steps. */
#include <inttypes.h>

#include "interp/exceptions.h"

enum { USUAL_MXCSR = 0x1F80, MXCSR_FLAGS = 0x3F };
enum { SAVES_X87_AND_SSE = 3 }; /* what xgetbv says of the system */

/* What cpuid gives in EDX for leaf 1: x87, rdtsc, cmpxchg8b, cmov, MMX, fxsave, SSE and SSE2. */
enum { FEATURES = 0x07808111 };

/* Completes a call whose result is a struct of integers. */
static void return_fields(Machine *machine, const Value *call, const uint64_t *fields,
                          uint32_t count)
{
    const Module *module = machine->module;
    const Type *type = type_at(module, call->type);
    if (type->shape != SHAPE_STRUCT || type->count != count)
        FAIL(machine, "this call must give a struct of %u integers", (unsigned)count);
    const Activation *top = top_of(machine);
    uint8_t *bytes = (uint8_t *)words_of(&top->frame, top->at);
    ehc_complete_call(machine, 0);
    for (uint32_t i = 0; i < count; i++)
        write_little_endian(bytes + type->fields[i].offset, fields[i],
                            MIN(stored_size(module, type->fields[i].type), 8));
}

/* Leaf 0 has the highest leaf, and the maker's name in EBX, EDX and ECX. */
static void identify(Machine *machine, const Value *call)
{
    static const uint8_t maker[] = "ehc run     ";
    const uint64_t leaves[][4] = {{1, read_little_endian(maker, 4),
                                   read_little_endian(maker + 8, 4),
                                   read_little_endian(maker + 4, 4)},
                                  {0, 0, 0, FEATURES},
                                  {0, 0, 0, 0}};
    const uint32_t leaf = (uint32_t)ehc_argument(machine, call, 0);
    return_fields(machine, call, leaves[MIN(leaf, COUNT_OF(leaves) - 1)], 4);
}

static bool faults(Machine *machine, uint64_t address, Access access)
{
    if (address < NULL_PAGE_SIZE)
        ehc_raise_access_violation(machine, address, access);
    return address < NULL_PAGE_SIZE;
}

/* rep movs goes upwards an item at a time, which shows if the two ranges overlap. */
static void copy_items(Machine *machine, const Value *call, uint32_t size)
{
    AddressSpace *memory = &machine->memory;
    uint64_t to = ehc_argument(machine, call, 0), from = ehc_argument(machine, call, 1);
    for (uint64_t left = ehc_argument(machine, call, 2); left > 0;
         left--, to += size, from += size) {
        if (faults(machine, from, ACCESS_READ) || faults(machine, to, ACCESS_WRITE))
            return;
        ehc_store(memory, to, ehc_load(memory, from, size), size);
    }
    return_fields(machine, call, (uint64_t[]){to, from, 0}, 3);
}

static void fill_items(Machine *machine, const Value *call, uint32_t size)
{
    uint64_t to = ehc_argument(machine, call, 0);
    for (uint64_t left = ehc_argument(machine, call, 1); left > 0; left--, to += size) {
        if (faults(machine, to, ACCESS_WRITE))
            return;
        ehc_store(&machine->memory, to, ehc_argument(machine, call, 2), size);
    }
    return_fields(machine, call, (uint64_t[]){to, 0}, 2);
}

/* Its flags record past exceptions, which the interpreter does not note. The rest are modes. */
static void move_mxcsr(Machine *machine, const Value *call, bool is_stored)
{
    AddressSpace *memory = &machine->memory;
    const uint64_t address = ehc_argument(machine, call, 0);
    if (faults(machine, address, is_stored ? ACCESS_WRITE : ACCESS_READ))
        return;
    if (is_stored)
        ehc_store(memory, address, USUAL_MXCSR, 4);
    else if ((ehc_load(memory, address, 4) & ~(uint64_t)MXCSR_FLAGS) != USUAL_MXCSR)
        FAIL(machine, "the interpreter has only the usual floating-point mode");
    ehc_complete_call(machine, 0);
}

bool ehc_execute_processor_intrinsic(Machine *machine, const Value *call, Intrinsic intrinsic)
{
    switch (intrinsic) {
    case INTRINSIC_TIME_STAMP:
    case INTRINSIC_CYCLE_COUNTER:
        ehc_complete_call(machine, machine->steps);
        break;
    case INTRINSIC_STAMP_AND_CORE:
        return_fields(machine, call, (uint64_t[]){machine->steps, 0}, 2);
        break;
    case INTRINSIC_XGETBV:
        ehc_complete_call(machine, SAVES_X87_AND_SSE);
        break;
    case INTRINSIC_CPUID:
        identify(machine, call);
        break;
    case INTRINSIC_STORE_MXCSR:
    case INTRINSIC_LOAD_MXCSR:
        move_mxcsr(machine, call, intrinsic == INTRINSIC_STORE_MXCSR);
        break;
    case INTRINSIC_COPY_8:
    case INTRINSIC_COPY_16:
    case INTRINSIC_COPY_32:
    case INTRINSIC_COPY_64:
        copy_items(machine, call, 1U << (intrinsic - INTRINSIC_COPY_8));
        break;
    case INTRINSIC_FILL_8:
    case INTRINSIC_FILL_16:
    case INTRINSIC_FILL_32:
    case INTRINSIC_FILL_64:
        fill_items(machine, call, 1U << (intrinsic - INTRINSIC_FILL_8));
        break;
    case INTRINSIC_FULL_FENCE:
    case INTRINSIC_LOAD_FENCE:
    case INTRINSIC_STORE_FENCE:
    case INTRINSIC_PAUSE:
    case INTRINSIC_NOP:
        ehc_complete_call(machine, 0);
        break;
    case INTRINSIC_ASSERTION:
        ehc_raise_fault(machine, CODE_ASSERTION);
        break;
    case INTRINSIC_HALT:
        ehc_raise_fault(machine, CODE_PRIVILEGED_INSTRUCTION);
        break;
    case INTRINSIC_FAST_FAIL:
        FAIL(machine, "the program ends itself with __fastfail(%" PRIu32 ")",
             (uint32_t)ehc_argument(machine, call, 0));
    case INTRINSIC_THREAD_BLOCK:
        FAIL(machine, "an interpreted program has no thread block to reach through fs or gs");
    default:
        return false;
    }
    return true;
}
