/* The main loop, and the instructions that touch memory or choose a block. */
#include <inttypes.h>

#include "interp/trace/hooks.h"

/* A fault is no edge of the IR. It takes the values that held where its scope was entered. */
static uint32_t incoming_index(const Function *function, const Value *phi, BlockId from)
{
    const BlockId *blocks = targets_of(phi);
    for (uint32_t i = 0; i < phi->target_count; i++)
        if (blocks[i] == from)
            return i;
    for (uint32_t i = 0; i < phi->target_count; i++) {
        const Intrinsic marker = ehc_called_intrinsic(function, terminator_of(function, blocks[i]));
        if (marker == INTRINSIC_SEH_TRY_BEGIN || marker == INTRINSIC_SEH_SCOPE_BEGIN)
            return i;
    }
    return 0;
}

/* All the phis of a block change at once, since one may read another. */
void ehc_assign_phis(Machine *machine, const CallFrame *frame, BlockId from, BlockId to)
{
    const Function *function = frame->code->function;
    Buffer *values = &machine->in_transit;
    values->count = 0;
    FOR_EACH_PHI (id, function, to) {
        const Value *phi = value_at(function, id);
        ehc_put_bytes(values, words_of(frame, phi->operands[incoming_index(function, phi, from)]),
                      sizeof(uint64_t) * word_count(machine->module, phi->type));
    }
    size_t offset = 0;
    FOR_EACH_PHI (id, function, to) {
        const size_t size = sizeof(uint64_t) * word_count(machine->module, type_of(function, id));
        memcpy(words_of(frame, id), values->items + offset, size);
        offset += size;
    }
}

void ehc_follow_edge(Machine *machine, BlockId from, BlockId to)
{
    Activation *top = top_of(machine);
    const Function *function = top->frame.code->function;
    top->at = block_at(function, to)->first;
    if (opcode_of(function, top->at) == OP_PHI) {
        ehc_assign_phis(machine, &top->frame, from, to);
        top->at = ehc_first_non_phi(function, to);
    }
}

static BlockId switch_target(const CallFrame *frame, const Value *value)
{
    const uint64_t *subject = words_of(frame, value->operands[0]);
    const bool has_two_words = is_wide(type_of(frame->code->function, value->operands[0]));
    for (uint32_t i = 1; i < value->operand_count; i++) {
        const uint64_t *label = words_of(frame, value->operands[i]);
        if (label[0] == subject[0] && (!has_two_words || label[1] == subject[1]))
            return targets_of(value)[i];
    }
    return targets_of(value)[0];
}

/* The labels that an indirectbr lists are noted when it first runs, under the key of no label. */
static BlockId indirect_target(Machine *machine, const CallFrame *frame, const Value *value)
{
    Map *targets = &frame->code->indirect_targets;
    if (ehc_map_get(targets, pair_key(value->block, NO_GLOBAL)) == NO_BLOCK) {
        for (uint32_t i = 0; i < value->target_count; i++) {
            const GlobalId listed = block_at(frame->code->function, targets_of(value)[i])->label;
            *ehc_map_slot(targets, pair_key(value->block, listed)) = targets_of(value)[i];
        }
        *ehc_map_slot(targets, pair_key(value->block, NO_GLOBAL)) = value->block;
    }
    const uint64_t address = *words_of(frame, value->operands[0]);
    const GlobalId label = ehc_global_at_address(machine, address);
    const BlockId target = (BlockId)ehc_map_get(targets, pair_key(value->block, label));
    if (label != NO_GLOBAL && target != NO_BLOCK)
        return target;
    FAIL(machine, "0x%" PRIX64 " is not the address of a block that this indirectbr lists",
         address);
}

static BlockId branch_target(Machine *machine, const CallFrame *frame, const Value *value)
{
    switch (value->opcode) {
    case OP_BRANCH:
        return targets_of(value)[*words_of(frame, value->operands[0]) ? 0 : 1];
    case OP_SWITCH:
        return switch_target(frame, value);
    case OP_INDIRECTBR:
        return indirect_target(machine, frame, value);
    default:
        return targets_of(value)[0];
    }
}

/* This and the next say whether the instruction got through without a fault. */
static bool access_memory(Machine *machine, const CallFrame *frame, const Value *value,
                          uint64_t *result)
{
    const Module *module = machine->module;
    const bool writes = value->opcode == OP_STORE;
    const uint64_t address = *words_of(frame, value->operands[writes ? 1 : 0]);
    const TypeId type = writes ? type_of(frame->code->function, value->operands[0]) : value->type;
    const uint32_t size = stored_size(module, type);
    if (address < NULL_PAGE_SIZE && size > 0) {
        ehc_raise_access_violation(machine, address, writes ? ACCESS_WRITE : ACCESS_READ);
        return false;
    }
    if (writes)
        ehc_pack(module, type, words_of(frame, value->operands[0]),
                 ehc_writable(&machine->memory, address, size));
    else
        ehc_unpack(module, type, ehc_readable(&machine->memory, address, size), result);
    return true;
}

/* The result is a pair: what was there, and then a byte that says whether it was as expected. */
static void compare_and_exchange(const Module *module, const CallFrame *frame, const Value *value,
                                 uint8_t *place, uint64_t *result)
{
    const TypeId type = type_of(frame->code->function, value->operands[1]);
    const uint32_t size = stored_size(module, type);
    uint8_t pair[2 * sizeof(uint64_t[2])] = {0};
    ehc_pack(module, type, words_of(frame, value->operands[1]), pair);
    pair[size] = memcmp(pair, place, size) == 0;
    memcpy(pair, place, size);
    if (pair[size])
        ehc_pack(module, type, words_of(frame, value->operands[2]), place);
    ehc_unpack(module, value->type, pair, result);
}

/* There is one thread, so this is a load and a store. The other operations have been expanded. */
static bool update_atomically(Machine *machine, const CallFrame *frame, const Value *value,
                              uint64_t *result)
{
    const Module *module = machine->module;
    const uint64_t address = *words_of(frame, value->operands[0]);
    const TypeId type = type_of(frame->code->function, value->operands[1]);
    if (address < NULL_PAGE_SIZE) {
        ehc_raise_access_violation(machine, address, ACCESS_WRITE);
        return false;
    }
    uint8_t *place = ehc_writable(&machine->memory, address, stored_size(module, type));
    if (value->opcode == OP_CMPXCHG) {
        compare_and_exchange(module, frame, value, place, result);
        return true;
    }
    const uint64_t *given = words_of(frame, value->operands[1]);
    ehc_unpack(module, type, place, result);
    const uint64_t sum = value->variant == ATOMIC_ADD ? *result + *given : *result - *given;
    ehc_pack(module, type, value->variant == ATOMIC_XCHG ? given : &sum, place);
    return true;
}

/* Only the processor's own division overflows: a narrower one is widened, a wider one is a call. */
static bool divide(Machine *machine, const CallFrame *frame, const Value *value, uint64_t *result)
{
    const uint64_t dividend = *words_of(frame, value->operands[0]);
    const uint64_t *divisor = words_of(frame, value->operands[1]);
    const TypeId type = value->type;
    const bool can_overflow = (value->opcode == OP_SDIV || value->opcode == OP_SREM) &&
                              (type == TYPE_I32 || type == word_type(machine->module));
    if (divisor[0] == 0 && (!is_wide(type) || divisor[1] == 0)) {
        ehc_raise_fault(machine, CODE_DIVISION_BY_ZERO);
        return false;
    }
    if (can_overflow && sign_extend(*divisor, type) == -1 &&
        dividend == UINT64_C(1) << (type - 1)) {
        ehc_raise_fault(machine, CODE_INTEGER_OVERFLOW);
        return false;
    }
    ehc_evaluate(machine, frame, value, result);
    return true;
}

static uint64_t allocate_local(Machine *machine, const CallFrame *frame, const Value *value)
{
    const uint64_t count = MIN(*words_of(frame, value->operands[0]), UINT32_MAX);
    return ehc_stack_allocate(&machine->memory,
                              count * type_at(machine->module, value->allocated)->size,
                              UINT32_C(1) << value->alignment_log2);
}

/* With landing pads, no instruction is set aside to end a handler. */
static bool ends_handler(Machine *machine, const Activation *handler, const Value *next)
{
    if (form_in(handler) != EH_ACTIONS)
        return form_in(handler) == EH_LANDING_PADS && ehc_end_left_handler(machine);
    ehc_end_outlined_handler(machine, *words_of(&handler->frame, next->operands[0]));
    return true;
}

/* Says whether the next instruction follows. If not, control has gone elsewhere or a fault is
 * raised. */
static bool execute_instruction(Machine *machine, const CallFrame *frame, const Value *value,
                                uint64_t *result)
{
    switch (value->opcode) {
    case OP_JUMP:
    case OP_BRANCH:
    case OP_SWITCH:
    case OP_INDIRECTBR:
        ehc_follow_edge(machine, value->block, branch_target(machine, frame, value));
        return false;
    case OP_CALL:
    case OP_INVOKE:
        ehc_execute_call(machine, value);
        return false;
    case OP_RET:
        ehc_execute_return(machine, value);
        return false;
    case OP_CATCHRET:
    case OP_CLEANUPRET:
        ehc_execute_handler_exit(machine, value);
        return false;
    case OP_RESUME:
        ehc_execute_resume(machine);
        return false;
    case OP_UNREACHABLE:
        FAIL(machine, "the program reached `unreachable` in @%s",
             global_name(machine->module, frame->code->function->global));
    case OP_ALLOCA:
        *result = allocate_local(machine, frame, value);
        return true;
    case OP_LOAD:
    case OP_STORE:
        return access_memory(machine, frame, value, result);
    case OP_ATOMICRMW:
    case OP_CMPXCHG:
        return update_atomically(machine, frame, value, result);
    case OP_FENCE:
        return true;
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM:
        return divide(machine, frame, value, result);
    default:
        ehc_evaluate(machine, frame, value, result);
        return true;
    }
}

static void step(Machine *machine, Activation *top)
{
    const CallFrame *frame = &top->frame;
    const Value *value = value_at(frame->code->function, top->at);
    if (value->location != NO_LOCATION)
        machine->memory.location = value->location;
    if (machine->tracer)
        ehc_trace_instruction(machine);
    if (top->kind != ACTIVATION_FUNCTION && ends_handler(machine, top, value))
        return;
    if (execute_instruction(machine, frame, value, words_of(frame, top->at)))
        top->at = value->next;
}

void ehc_execute(Machine *machine)
{
    while (machine->activations.count > 0 && machine->library.exit == EXIT_NOT_ASKED) {
        if (machine->steps++ == machine->options.step_limit)
            FAIL(machine, "the program is still running after %" PRIu64 " steps",
                 machine->options.step_limit);
        Activation *top = top_of(machine);
        if (top->kind == ACTIVATION_DISPATCH)
            ehc_continue_dispatch(machine);
        else
            step(machine, top);
    }
}
