/* Whether the tables and the IR speak of the same thing. One has addresses and frame offsets where
 * the other has blocks and values. */
#include "interp/trace/tracer.h"

enum { MOV_EAX = 0xB8 };

/* One that is defined elsewhere, or may be, is known only by its name. */
static bool is_function(const Tracer *tracer, Reference code, GlobalId id)
{
    const ListedFunction *listed =
        tracer->compiled[ehc_resolve_alias(tracer->machine->module, (Address){id, 0}).global]
            .listed;
    return (listed && same_address(listed->start, code)) ||
           text_is(ehc_routine_name(binary_of(tracer), code),
                   global_name(tracer->machine->module, id));
}

const FrameArea *ehc_area_at(const Place *place, uint32_t offset)
{
    const ListedFunction *listed = place->compiled->listed;
    const uint32_t number = ehc_map_get(&place->compiled->area_at, offset);
    if (number != 0)
        return &listed->frame.items[number - 1];
    FOR_EACH (const FrameArea, area, &listed->frame)
        if (area->alloca != NO_VALUE && offset - (uint32_t)area->offset < MAX(area->size, 1))
            return area;
    return NULL;
}

/* Where the interpreter keeps what the compiled code keeps at an offset in its frame, or 0. */
uint64_t ehc_local_address(const Tracer *tracer, const Place *place, uint32_t offset)
{
    const FrameArea *area = ehc_area_at(place, offset);
    const CallFrame *frame = &activation_at(tracer->machine, place->id)->frame;
    return area ? *words_of(frame, area->alloca) + (offset - (uint32_t)area->offset) : 0;
}

const Value *ehc_first_call(const Function *function, BlockId block)
{
    if (terminator_of(function, block)->opcode == OP_JUMP &&
        value_at(function, ehc_pad_of(function, block))->next == block_at(function, block)->last)
        block = targets_of(terminator_of(function, block))[0];
    FOR_EACH_INSTRUCTION (id, function, block)
        if (is_call(value_at(function, id)) &&
            ehc_called_intrinsic(function, value_at(function, id)) == NOT_INTRINSIC)
            return value_at(function, id);
    return NULL;
}

/* The cleanup has not run yet, so a constant distance from a pointer is added here. */
static uint64_t pointer_value(const CallFrame *frame, ValueId id)
{
    const Value *value = value_at(frame->code->function, id);
    return value->opcode == OP_PTRADD
               ? *words_of(frame, value->operands[0]) + *words_of(frame, value->operands[1])
               : *words_of(frame, id);
}

/* FH4 may name a destructor and its object in place of a funclet that makes that one call. */
static bool is_same_call(const Tracer *tracer, const Move *move, BlockId block)
{
    const Function *function = listed_of(move)->function;
    const Value *call = ehc_first_call(function, block);
    if (!call || call->operand_count != CALL_ARGUMENTS + 1 ||
        !is_function(tracer, move->call.code, ehc_global_of(function, call->operands[CALL_CALLEE])))
        return false;
    ValueId pointer = call->operands[CALL_ARGUMENTS];
    if (move->call.kind == CLEANUP_OF_POINTER) {
        if (opcode_of(function, pointer) != OP_LOAD)
            return false;
        pointer = value_at(function, pointer)->operands[0];
    }
    return pointer_value(&activation_at(tracer->machine, move->place.id)->frame, pointer) ==
           ehc_local_address(tracer, &move->place, move->call.offset);
}

bool ehc_is_same_move(const Tracer *tracer, const Move *move, const Place *place,
                      const Encounter *action)
{
    if (move->place.root != place->root)
        return false;
    if (!action)
        return true;
    if (move->kind == MOVE_FILTER)
        return is_function(tracer, move->call.code,
                           ehc_global_at_address(tracer->machine, action->selector));
    if (move->kind == MOVE_CLEANUP && move->call.kind != CLEANUP_BY_FUNCLET)
        return is_same_call(tracer, move, action->block);
    return same_address(move->call.code, block_address(listed_of(move), action->block));
}

/* Reads where a catch says to go on from the first instruction of its catchret that can say so:
 * an index in FH4's list, which `xor` makes 0, or else an address. */
Reference ehc_read_continuation(const Tracer *tracer, const Move *move, ValueId exit)
{
    const Compiled *compiled = move->place.compiled;
    const Binary *binary = binary_of(tracer);
    for (uint32_t at = compiled->first_of_value[exit]; at != 0; at = compiled->next[at]) {
        const ListedInstruction *listed = &compiled->listed->instructions.items[at - 1];
        const Reference end = moved(compiled->listed->start, listed->offset + listed->size);
        const uint8_t *bytes =
            ehc_bytes_at(binary, moved(end, -(int64_t)listed->size), listed->size);
        const uint64_t last =
            listed->size > 4 ? read_little_endian(bytes + listed->size - 4, 4) : 0;
        Reference address;
        if (listed->kind != LISTED_PLAIN)
            continue;
        if (move->handler.continuation_count > 0) {
            const uint64_t index = bytes[0] == MOV_EAX ? last : 0;
            return index < move->handler.continuation_count
                       ? moved(move->place.tables->range.begin, move->handler.continuations[index])
                       : (Reference){0};
        }
        if (!is_x86(tracer))
            return moved(end, sign_extend(last, 32));
        if (ehc_peek_address(binary, moved(end, -4), RELOCATE_ABSOLUTE_32, &address) &&
            ehc_is_relocated(binary, moved(end, -4)))
            return address;
    }
    return (Reference){0};
}
