/* From a finished machine function to its bytes, and to the offsets that its tables need. */
#include "codegen/x86/draft.h"
#include "codegen/x86/encode.h"
#include "codegen/x86/frame.h"

/* Four bytes of an instruction that are known only once all code is placed. */
typedef struct {
    Mark place;
    AnchorKind kind;
    uint32_t anchor;
    bool is_relative;
} Fixup;

typedef struct {
    Mark place;
    StateId state;
} StateMark;

typedef struct {
    Mark place;
    bool is_continuation;
} TargetMark;

typedef struct {
    Mark begin, end;
} Bounds;

typedef struct {
    MachineFunction *machine;
    Arena *arena;
    CompiledFunction *compiled;
    Draft draft;
    VECTOR(Fixup) fixups;
    VECTOR(StateMark) states;
    VECTOR(TargetMark) targets;
    VECTOR(Bounds) extents; /* of the compiled pieces */
    const Piece *piece;
    bool follows_call;
    VECTOR(Mark) listed_marks; /* of the machine's `assembled` */
    ListedKind listed_kind;
} Assembler;

static inline void list(Assembler *assembler, const Instruction *instruction)
{
    MachineFunction *machine = assembler->machine;
    if (!machine->backend->is_watched)
        return;
    PUSH(assembler->arena, &assembler->listed_marks, here(&assembler->draft));
    PUSH(assembler->arena, &machine->assembled,
         (Assembled){.instruction = *instruction, .kind = assembler->listed_kind});
}

static void note_target(Assembler *assembler, bool is_continuation)
{
    const uint32_t *flags = assembler->machine->function->module->flags;
    if (flags[is_continuation ? MODULE_GUARDS_CONTINUATIONS : MODULE_GUARDS_CALLS])
        PUSH(assembler->arena, &assembler->targets,
             (TargetMark){here(&assembler->draft), is_continuation});
}

static void put_instruction(Assembler *assembler, const Instruction *instruction)
{
    Buffer *raw = &assembler->draft.raw;
    list(assembler, instruction);
    RESERVE(raw->arena, raw, LONGEST_ENCODING);
    Encoder encoder = {.next = raw->items + raw->count,
                       .is_64_bit = assembler->machine->processor->is_64_bit};
    ehc_encode(&encoder, instruction);
    raw->count = (uint32_t)(encoder.next - raw->items);
    assembler->follows_call = instruction->opcode == X_CALL;
    if (assembler->follows_call && instruction->variant)
        note_target(assembler, false);
    if (!encoder.field)
        return;
    if (encoder.is_relative) /* relocations count from the field's end, the processor from later */
        add_little_endian(encoder.field, (uint32_t)(encoder.field + 4 - encoder.next), 4);
    const Mark place = {(uint32_t)(encoder.field - raw->items), assembler->draft.jumps.count};
    PUSH(assembler->arena, &assembler->fixups,
         (Fixup){place, (AnchorKind)instruction->memory.anchor_kind, instruction->memory.anchor,
                 encoder.is_relative});
}

/* x64 finds a frame by its return address, which must have the call's state, lie in the same piece,
 * and not look like the start of an epilogue. */
static void pad_after_call(Assembler *assembler)
{
    if (assembler->follows_call && assembler->machine->processor->is_64_bit)
        put_instruction(assembler, &(Instruction){.opcode = X_NOP});
}

static void enter_state(Assembler *assembler, StateId state)
{
    if (LAST(&assembler->states).state == state)
        return;
    pad_after_call(assembler);
    PUSH(assembler->arena, &assembler->states, (StateMark){here(&assembler->draft), state});
}

static void start_piece(Assembler *assembler, CodePiece piece, const Sequence *prologue)
{
    const Mark begin = here(&assembler->draft);
    piece.prologue = prologue->unwind;
    piece.prologue.size = 0;
    uint32_t described = 0;
    assembler->listed_kind = LISTED_PROLOGUE;
    for (uint32_t i = 0; i < prologue->count; i++) {
        put_instruction(assembler, &prologue->items[i]);
        if (described < piece.prologue.step_count && piece.prologue.steps[described].end == i + 1) {
            piece.prologue.size = (uint8_t)(assembler->draft.raw.count - begin.bytes);
            piece.prologue.steps[described++].end = piece.prologue.size;
        }
    }
    assembler->listed_kind = LISTED_PLAIN;
    PUSH(assembler->arena, &assembler->compiled->pieces, piece);
    PUSH(assembler->arena, &assembler->extents, (Bounds){begin, here(&assembler->draft)});
}

static void put_prologue(Assembler *assembler, const Piece *piece)
{
    const Function *function = assembler->machine->function;
    Sequence prologue;
    ehc_make_prologue(assembler->machine, piece, &prologue);
    assembler->piece = piece;
    PUSH(assembler->arena, &assembler->states, (StateMark){here(&assembler->draft), piece->state});
    start_piece(
        assembler,
        (CodePiece){.kind = piece->kind,
                    .entry = piece->entry,
                    .handler = value_at(function, ehc_pad_of(function, piece->entry))->handler,
                    .parent_frame_slot = ehc_parent_frame_slot(assembler->machine, piece)},
        &prologue);
}

static void put_epilogue(Assembler *assembler, uint32_t lifted)
{
    Sequence epilogue;
    ehc_make_epilogue(assembler->machine, assembler->piece, lifted, &epilogue);
    pad_after_call(assembler);
    assembler->listed_kind = LISTED_EPILOGUE;
    for (uint32_t i = 0; i < epilogue.count; i++)
        put_instruction(assembler, &epilogue.items[i]);
    assembler->listed_kind = LISTED_PLAIN;
}

static void note_jump(Assembler *assembler, const Instruction *jump)
{
    pad_after_call(assembler);
    assembler->follows_call = false;
    list(assembler, jump);
    ehc_draft_jump(&assembler->draft, jump);
}

static void place_label(Assembler *assembler, const Instruction *instruction)
{
    const MachineFunction *machine = assembler->machine;
    const Label label = label_of(instruction);
    if (machine->backend->is_optimising && machine->labels.items[label].inner_loop == label) {
        list(assembler, &(Instruction){.opcode = X_ALIGN});
        ehc_draft_padding(&assembler->draft);
    }
    assembler->draft.labels[label] = here(&assembler->draft);
    if (machine->labels.items[label].is_continuation)
        note_target(assembler, true);
    list(assembler, instruction);
}

static void put_in_frame(Assembler *assembler, Instruction *instruction)
{
    MachineFunction *machine = assembler->machine;
    const Memory memory = instruction->memory;
    instruction->memory = ehc_resolve_memory(machine, assembler->piece, memory);
    put_instruction(assembler, instruction);
    if (machine->backend->is_watched && memory.anchor_kind == ANCHOR_SLOT)
        LAST(&machine->assembled).slot = (SlotId)memory.anchor;
}

static void take_instruction(Assembler *assembler, Instruction *instruction)
{
    switch ((MachineOpcode)instruction->opcode) {
    case X_DELETED:
        break;
    case X_LABEL:
        place_label(assembler, instruction);
        break;
    case X_BEGIN:
        list(assembler, instruction);
        put_prologue(assembler, &assembler->machine->pieces.items[instruction->immediate]);
        break;
    case X_LEAVE:
        put_epilogue(assembler, (uint32_t)instruction->immediate);
        break;
    case X_END:
        LAST(&assembler->extents).end = here(&assembler->draft);
        break;
    case X_STATE:
        enter_state(assembler, instruction->immediate);
        break;
    case X_JUMP:
    case X_JUMP_IF:
        note_jump(assembler, instruction);
        break;
    default:
        if (instruction->opcode == X_JUMP_TO)
            pad_after_call(assembler);
        if (instruction->memory.anchor_kind >= ANCHOR_SLOT)
            put_in_frame(assembler, instruction);
        else
            put_instruction(assembler, instruction);
    }
}

static SymbolId own_symbol(const Assembler *assembler)
{
    return ehc_global_symbol(assembler->machine->backend->emitter,
                             assembler->machine->function->global);
}

static void put_jump_tables(Assembler *assembler, Table *code)
{
    FOR_EACH (const JumpTable, table, &assembler->machine->jump_tables) {
        ehc_pad_to(&code->bytes, 4, CODE_PADDING);
        const uint32_t start = code->bytes.count;
        assembler->draft.labels[table->label] = (Mark){start, 0};
        for (uint32_t i = 0; i < table->count; i++) {
            const uint32_t target =
                offset_of(&assembler->draft, assembler->draft.labels[table->targets[i]]);
            if (assembler->machine->processor->is_64_bit)
                ehc_put_integer(&code->bytes, target - start, 4);
            else
                ehc_put_reference(code, RELOCATE_ABSOLUTE_32,
                                  (Reference){own_symbol(assembler), (int32_t)target});
        }
    }
}

static void apply_fixup(const Assembler *assembler, Table *code, const Fixup *fixup)
{
    const uint32_t offset = offset_of(&assembler->draft, fixup->place);
    Relocation relocation = {offset,
                             fixup->is_relative ? RELOCATE_PC_RELATIVE : RELOCATE_ABSOLUTE_32,
                             (SymbolId)fixup->anchor};
    if (fixup->kind == ANCHOR_SECTION)
        relocation.kind = RELOCATE_SECTION_RELATIVE;
    if (fixup->kind == ANCHOR_ESCAPED) {
        assembler->machine->backend->recoveries.items[fixup->anchor].offset = offset;
        return;
    }
    if (fixup->kind == ANCHOR_LABEL) {
        const uint32_t target =
            offset_of(&assembler->draft, assembler->draft.labels[fixup->anchor]);
        add_little_endian(code->bytes.items + offset,
                          fixup->is_relative ? target - (offset + 4) : target, 4);
        if (fixup->is_relative)
            return;
        relocation.symbol = own_symbol(assembler);
    }
    PUSH(assembler->arena, &code->relocations, relocation);
}

static void report_offsets(const Assembler *assembler, CompiledFunction *compiled)
{
    for (uint32_t i = 0; i < compiled->pieces.count; i++) {
        compiled->pieces.items[i].begin =
            offset_of(&assembler->draft, assembler->extents.items[i].begin);
        compiled->pieces.items[i].end =
            offset_of(&assembler->draft, assembler->extents.items[i].end);
    }
    RESERVE(assembler->arena, &compiled->states, assembler->states.count);
    FOR_EACH (const StateMark, mark, &assembler->states) {
        const StateChange change = {offset_of(&assembler->draft, mark->place), mark->state};
        if (compiled->states.count > 0 && LAST(&compiled->states).offset == change.offset)
            compiled->states.count--;
        PUSH(assembler->arena, &compiled->states, change);
    }
    FOR_EACH (const TargetMark, mark, &assembler->targets)
        PUSH(assembler->arena, &compiled->targets,
             (InnerTarget){offset_of(&assembler->draft, mark->place), mark->is_continuation});
    uint32_t *block_offsets =
        NEW_UNSET(assembler->arena, uint32_t, compiled->function->blocks.count);
    for (BlockId block = NO_BLOCK; block < compiled->function->blocks.count; block++)
        block_offsets[block] = offset_of(&assembler->draft, assembler->draft.labels[block]);
    compiled->block_offsets = block_offsets;
    for (uint32_t i = 0; i < assembler->listed_marks.count; i++)
        assembler->machine->assembled.items[i].offset =
            offset_of(&assembler->draft, assembler->listed_marks.items[i]);
}

static void report_frame(const MachineFunction *machine, CompiledFunction *compiled)
{
    int32_t *objects = NEW_UNSET(machine->arena, int32_t, machine->model->handlers.count);
    for (uint32_t i = 0; i < machine->model->handlers.count; i++)
        objects[i] = ehc_offset_from_establisher(machine, machine->frame.catch_objects[i]);
    for (uint32_t i = 0; machine->short_forms && i < machine->model->states.count; i++)
        machine->short_forms[machine->model->states.items[i].pad].cleanup.offset +=
            (uint32_t)ehc_offset_from_establisher(machine, machine->frame.cleanup_objects[i]);
    compiled->short_forms = machine->short_forms;
    compiled->catch_object_offsets = objects;
    compiled->unwind_help_offset = ehc_offset_from_establisher(machine, machine->frame.unwind_help);
    compiled->cookie_offset = ehc_offset_from_establisher(machine, machine->frame.cookie);
}

CompiledFunction ehc_assemble(MachineFunction *machine)
{
    Arena *arena = machine->arena;
    CompiledFunction compiled = {
        .function = machine->function, .model = machine->model, .code.bytes.arena = arena};
    Assembler assembler = {.machine = machine,
                           .arena = arena,
                           .compiled = &compiled,
                           .draft.raw.arena = arena,
                           .draft.labels = NEW_ARRAY(arena, Mark, machine->labels.count),
                           .piece = machine->pieces.items};
    RESERVE(arena, &assembler.draft.raw, 6 * (size_t)machine->code.count);
    RESERVE(arena, &compiled.pieces, machine->pieces.count + 1);
    if (machine->frame.forced_alignment != 0) {
        Sequence aligner;
        ehc_make_aligner(machine, (Label)ENTRY_BLOCK, &aligner);
        start_piece(&assembler, (CodePiece){.kind = PIECE_ALIGNER}, &aligner);
    }
    FOR_EACH (Instruction, instruction, &machine->code)
        take_instruction(&assembler, instruction);

    ehc_finish_draft(&assembler.draft, &compiled.code.bytes);
    put_jump_tables(&assembler, &compiled.code);
    FOR_EACH (const Fixup, fixup, &assembler.fixups)
        apply_fixup(&assembler, &compiled.code, fixup);
    report_offsets(&assembler, &compiled);
    report_frame(machine, &compiled);
    return compiled;
}
