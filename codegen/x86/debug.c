/* What a debugger is told of a compiled function: the line of each stretch of code, and the place
 * of each variable. It is read off the record that the assembler keeps for listings. */
#include "codegen/x86/frame.h"
#include "support/sort.h"

static bool is_same_position(SourcePosition one, SourcePosition other)
{
    return one.file == other.file && one.line == other.line && one.column == other.column;
}

static void mark_line(Arena *arena, CompiledFunction *compiled, uint32_t offset,
                      SourcePosition position)
{
    if (compiled->lines.count > 0 && LAST(&compiled->lines).offset == offset)
        compiled->lines.count--;
    PUSH(arena, &compiled->lines, (LineMark){offset, position});
}

/* A prologue has the line of its function, or of its funclet's pad. */
static SourcePosition position_of_piece(const Function *function, const CodePiece *piece,
                                        SourcePosition home)
{
    SourcePosition position = {NO_FILE, 0, 0};
    if (is_funclet_piece(piece))
        position = ehc_source_position(
            function->module, value_at(function, ehc_pad_of(function, piece->entry))->location);
    return position.line > 0 ? position : home;
}

/* Code without a line goes on with the last one. A call that an optimiser has merged from several
 * lines has line 0, and keeps it: a stack trace is better without a line than with a wrong one. */
static void mark_lines(const MachineFunction *machine, CompiledFunction *compiled,
                       SourcePosition home)
{
    const Function *function = machine->function;
    const CodePiece *piece = compiled->pieces.items;
    FOR_EACH (const Assembled, each, &machine->assembled) {
        for (; piece <= &LAST(&compiled->pieces) && piece->begin <= each->offset; piece++)
            mark_line(machine->arena, compiled, piece->begin,
                      position_of_piece(function, piece, home));
        const Instruction *instruction = &each->instruction;
        if (instruction->origin == NO_VALUE)
            continue;
        const SourcePosition position = ehc_source_position(
            function->module, value_at(function, instruction->origin)->location);
        if (position.file != NO_FILE && (position.line > 0 || instruction->opcode == X_CALL) &&
            !is_same_position(position, LAST(&compiled->lines).position))
            mark_line(machine->arena, compiled, each->offset, position);
    }
}

/* The local that a debugger finds through a slot. A padded slot is no use to it. */
static ValueId local_in(const Function *function, const Slot *slot)
{
    if (slot->local == NO_VALUE)
        return slot->leads_to;
    const Value *local = value_at(function, slot->local);
    return local->opcode == OP_ALLOCA && slot->size > MAX(ehc_alloca_size(function, local), 1)
               ? NO_VALUE
               : slot->local;
}

/* The arguments come first, in their order. */
static void list_variables(const MachineFunction *machine, CompiledFunction *compiled)
{
    const Function *function = machine->function;
    VECTOR(uint64_t) order = {0};
    for (SlotId id = NO_SLOT + 1; id < machine->slots.count; id++) {
        const Declaration local =
            ehc_describe_local(function, local_in(function, &machine->slots.items[id]));
        if (local.name != NO_NAME && !local.is_inlined)
            PUSH(machine->arena, &order, pair_key(local.argument - 1, (uint32_t)id));
    }
    ehc_sort_keys(machine->arena, order.items, order.count);
    FOR_EACH (const uint64_t, key, &order) {
        const SlotId id = (SlotId)(uint32_t)*key;
        const Slot *slot = &machine->slots.items[id];
        PUSH(machine->arena, &compiled->variables,
             (FrameVariable){ehc_describe_local(function, local_in(function, slot)),
                             resolved(machine, machine->pieces.items, in_slot(id)).displacement,
                             slot->leads_to != NO_VALUE});
    }
    compiled->has_frame_pointer = machine->frame->has_frame_pointer;
}

void ehc_describe_for_debugger(const MachineFunction *machine, CompiledFunction *compiled)
{
    const Function *function = machine->function;
    Module *module = function->module;
    SourcePosition home =
        ehc_source_position(module, global_at(module, function->global)->location);
    /* A function that a pass has made has no position of its own. */
    for (ValueId id = FIRST_ARGUMENT; home.file == NO_FILE && id < function->values.count; id++)
        home = ehc_source_position(module, value_at(function, id)->location);
    if (home.file == NO_FILE)
        return;
    mark_lines(machine, compiled, home);
    list_variables(machine, compiled);
}
