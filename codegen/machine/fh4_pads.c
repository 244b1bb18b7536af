/* What FH4 tables can say of a pad in place of code: direct cleanups, and listed continuations.
 *
 *   cleanup: call @drop(%object)        no funclet: the table names @drop and the object's slot
 *            cleanupret
 *
 *   catch:   ...                        the table lists %after, and the catch returns its index
 *            catchret to %after */
#include "codegen/machine/function.h"

/* A slot at a fixed offset, or a constant distance into one. */
static bool find_slot(const MachineFunction *machine, ValueId pointer, DirectCleanup *cleanup)
{
    const Function *function = machine->function;
    const Value *value = value_at(function, pointer);
    if (value->opcode == OP_PTRADD && opcode_of(function, value->operands[1]) == OP_INTEGER &&
        value_at(function, value->operands[1])->bits <= INT16_MAX) {
        cleanup->offset = (uint32_t)value_at(function, value->operands[1])->bits;
        value = value_at(function, pointer = value->operands[0]);
    }
    cleanup->object = pointer;
    return ehc_is_static_alloca(function, value) &&
           alignment_of(value) <= machine->processor->stack_alignment;
}

/* The runtime passes a slot's address, or the eight bytes in it. Those hold an i32 just as well. */
static DirectCleanup read_call(const MachineFunction *machine, const Value *call)
{
    const Function *function = machine->function;
    const Signature *signature = signature_at(function->module, call->signature);
    DirectCleanup cleanup = {.kind = CLEANUP_OF_OBJECT,
                             .destructor = ehc_global_of(function, call->operands[CALL_CALLEE])};
    if (signature->count != 1 || signature->parameters[0].passing != PASS_PLAIN ||
        is_aggregate_type(signature->result.type) || cleanup.destructor == NO_GLOBAL ||
        ehc_called_intrinsic(function, call) != NOT_INTRINSIC ||
        is_reached_by_pointer(global_at(function->module, cleanup.destructor)))
        return (DirectCleanup){0};
    ValueId argument = call->operands[CALL_ARGUMENTS];
    const Value *load = value_at(function, argument);
    if (load->opcode == OP_LOAD && load->block == call->block &&
        (load->type == TYPE_POINTER || load->type == TYPE_I64 || load->type == TYPE_I32)) {
        cleanup.kind = CLEANUP_OF_POINTER;
        argument = load->operands[0];
    }
    return find_slot(machine, argument, &cleanup) ? cleanup : (DirectCleanup){0};
}

/* What may stand beside the one call, since it only works out the argument. */
static bool has_no_effect(const Function *function, const Value *value)
{
    return value->opcode == OP_CLEANUPPAD || value->opcode == OP_CLEANUPRET ||
           value->opcode == OP_PTRADD ||
           (value->opcode == OP_LOAD && !(value->flags & FLAG_VOLATILE)) ||
           is_hint_intrinsic(ehc_called_intrinsic(function, value));
}

static DirectCleanup read_cleanup(const MachineFunction *machine, BlockId block)
{
    const Function *function = machine->function;
    const Value *call = NULL;
    FOR_EACH_INSTRUCTION (id, function, block) {
        const Value *value = value_at(function, id);
        if (has_no_effect(function, value))
            continue;
        if (call || value->opcode != OP_CALL)
            return (DirectCleanup){0};
        call = value;
    }
    return call ? read_call(machine, call) : (DirectCleanup){0};
}

static void add_continuation(Continuations *catch, BlockId block)
{
    if (catch->count < MOST_LISTED_CONTINUATIONS)
        catch->continuations[catch->count] = block;
    catch->count++;
}

void ehc_find_fh4_pads(MachineFunction *machine, const Cfg *cfg)
{
    const Function *function = machine->function;
    Fh4Pad *pads = machine->fh4_pads = NEW_ARRAY(machine->arena, Fh4Pad, function->blocks.count);
    FOR_EACH (const BlockId, block, &cfg->order) {
        const Value *last = terminator_of(function, *block);
        if (last->opcode == OP_CATCHRET)
            add_continuation(&pads[value_at(function, last->operands[0])->block].catch,
                             targets_of(last)[0]);
        else if (last->opcode == OP_CLEANUPRET &&
                 value_at(function, last->operands[0])->block == *block)
            pads[*block].cleanup = read_cleanup(machine, *block);
    }
    FOR_EACH (const BlockId, block, &cfg->order)
        if (pads[*block].catch.count > MOST_LISTED_CONTINUATIONS)
            pads[*block].catch.count = 0;
}
