/* From a finished machine function to its bytes, and to the offsets that its tables need. */
#include "codegen/x86/relax.h"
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
    UnrelaxedCode unrelaxed;
    VECTOR(Fixup) fixups;
    VECTOR(StateMark) states;
    VECTOR(TargetMark) targets;
    VECTOR(Bounds) extents; /* of the compiled pieces */
    const Piece *piece;
    bool follows_call;
    uint32_t pushed;           /* bytes of arguments, for the call ahead */
    VECTOR(Mark) listed_marks; /* of the machine's `assembled` */
    ListedKind listed_kind;
} Assembler;

static inline void list(Assembler *assembler, const Instruction *instruction)
{
    MachineFunction *machine = assembler->machine;
    if (!machine->is_watched)
        return;
    PUSH(assembler->arena, &assembler->listed_marks, here(&assembler->unrelaxed));
    PUSH(assembler->arena, &machine->assembled,
         (Assembled){.instruction = *instruction, .kind = assembler->listed_kind});
}

static void note_target(Assembler *assembler, bool is_continuation)
{
    const uint32_t *flags = assembler->machine->function->module->flags;
    if (flags[is_continuation ? MODULE_GUARDS_CONTINUATIONS : MODULE_GUARDS_CALLS])
        PUSH(assembler->arena, &assembler->targets,
             (TargetMark){here(&assembler->unrelaxed), is_continuation});
}

static void put_instruction(Assembler *assembler, const Instruction *instruction)
{
    Buffer *raw = &assembler->unrelaxed.raw;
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
    const Mark place = {(uint32_t)(encoder.field - raw->items), assembler->unrelaxed.jumps.count};
    PUSH(assembler->arena, &assembler->fixups,
         (Fixup){place, (AnchorKind)instruction->memory.anchor_kind, instruction->memory.anchor,
                 encoder.is_relative});
}

/* A return address must have its call's state, lie in the same piece, and not look like the start
 * of an epilogue; see xdata/ip_map.h. */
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
    PUSH(assembler->arena, &assembler->states, (StateMark){here(&assembler->unrelaxed), state});
}

static CodePiece *start_piece(Assembler *assembler, PieceKind kind, const Sequence *prologue)
{
    const Mark begin = here(&assembler->unrelaxed);
    CodePiece *piece = &assembler->compiled->pieces.items[assembler->compiled->pieces.count++];
    Prologue *described = &piece->prologue;
    piece->kind = kind;
    assembler->listed_kind = LISTED_PROLOGUE;
    for (uint32_t i = 0; i < prologue->count; i++) {
        put_instruction(assembler, &prologue->items[i]);
        const UnwindStep *step = &prologue->unwind.steps[described->step_count];
        if (described->step_count < prologue->unwind.step_count && step->end == i + 1) {
            described->size = (uint8_t)(assembler->unrelaxed.raw.count - begin.bytes);
            described->steps[described->step_count++] =
                (UnwindStep){step->action, described->size, step->reg, step->amount};
        }
    }
    assembler->listed_kind = LISTED_PLAIN;
    PUSH(assembler->arena, &assembler->extents, (Bounds){begin, here(&assembler->unrelaxed)});
    return piece;
}

static void put_prologue(Assembler *assembler, const Piece *piece)
{
    const Function *function = assembler->machine->function;
    Sequence prologue;
    ehc_make_prologue(assembler->machine, piece, &prologue);
    assembler->piece = piece;
    PUSH(assembler->arena, &assembler->states,
         (StateMark){here(&assembler->unrelaxed), piece->state});
    CodePiece *started = start_piece(assembler, piece->kind, &prologue);
    started->entry = piece->entry;
    started->handler = value_at(function, ehc_pad_of(function, piece->entry))->handler;
    started->parent_frame_slot = ehc_parent_frame_slot(assembler->machine, piece);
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
    assembler->pushed = 0; /* a jump may lead into the middle of another call's pushes */
    list(assembler, jump);
    ehc_add_jump(&assembler->unrelaxed, jump);
}

static void place_label(Assembler *assembler, const Instruction *instruction)
{
    const MachineFunction *machine = assembler->machine;
    const Label label = label_of(instruction);
    if (machine->is_optimising && machine->labels.items[label].inner_loop == label) {
        list(assembler, &(Instruction){.opcode = X_ALIGN});
        ehc_add_padding(&assembler->unrelaxed);
    }
    assembler->unrelaxed.labels[label] = here(&assembler->unrelaxed);
    if (machine->labels.items[label].is_continuation)
        note_target(assembler, true);
    list(assembler, instruction);
}

static void put_in_frame(Assembler *assembler, Instruction *instruction)
{
    MachineFunction *machine = assembler->machine;
    Memory *memory = &instruction->memory;
    const SlotId slot = memory->anchor_kind == ANCHOR_SLOT ? (SlotId)memory->anchor : NO_SLOT;
    ehc_resolve_memory(machine, assembler->piece, memory);
    memory->displacement += memory->base == RSP ? (int32_t)assembler->pushed : 0;
    put_instruction(assembler, instruction);
    if (machine->is_watched)
        LAST(&machine->assembled).slot = slot;
}

static void take_instruction(Assembler *assembler, Instruction *instruction)
{
    switch (instruction->opcode) {
    case M_DELETED:
        break;
    case M_LABEL:
        place_label(assembler, instruction);
        break;
    case M_BEGIN:
        list(assembler, instruction);
        put_prologue(assembler, &assembler->machine->pieces.items[instruction->immediate]);
        break;
    case M_LEAVE:
        put_epilogue(assembler, (uint32_t)instruction->immediate);
        break;
    case M_END:
        LAST(&assembler->extents).end = here(&assembler->unrelaxed);
        break;
    case M_STATE:
        enter_state(assembler, instruction->immediate);
        break;
    case M_JUMP:
    case M_JUMP_IF:
        note_jump(assembler, instruction);
        break;
    default:
        if (instruction->opcode == X_JUMP_TO)
            pad_after_call(assembler);
        if (instruction->memory.anchor_kind >= ANCHOR_SLOT)
            put_in_frame(assembler, instruction);
        else
            put_instruction(assembler, instruction);
        assembler->pushed += instruction->opcode == X_PUSH_ARGUMENT ? instruction->size : 0;
        if (instruction->opcode == X_CALL)
            assembler->pushed = 0;
    }
}

static uint32_t label_offset(const Assembler *assembler, Label label)
{
    return offset_of(&assembler->unrelaxed, assembler->unrelaxed.labels[label]);
}

/* Has the linker add to a field the address at which this function starts. */
static void add_own_address(const Assembler *assembler, uint32_t offset)
{
    const Referent own = {REFERS_TO_OWN_CODE, .global = assembler->machine->function->global};
    PUSH(assembler->arena, &assembler->compiled->uses,
         (ReferentUse){offset, RELOCATE_ABSOLUTE_32,
                       ehc_refer_to(assembler->machine, own, 0).anchor});
}

/* On x64 an entry counts from its table. */
static void put_jump_tables(Assembler *assembler, Buffer *code)
{
    FOR_EACH (const JumpTable, table, &assembler->machine->jump_tables) {
        ehc_pad_to(code, 4, CODE_PADDING);
        const uint32_t start = code->count;
        const bool is_relative = assembler->machine->processor->is_64_bit;
        assembler->unrelaxed.labels[table->label] = (Mark){start, 0};
        for (uint32_t i = 0; i < table->count; i++) {
            if (!is_relative)
                add_own_address(assembler, code->count);
            ehc_put_integer(
                code, label_offset(assembler, table->targets[i]) - (is_relative ? start : 0), 4);
        }
    }
}

static void apply_fixup(const Assembler *assembler, const Fixup *fixup)
{
    const uint32_t offset = offset_of(&assembler->unrelaxed, fixup->place);
    if (fixup->kind == ANCHOR_LABEL) {
        add_little_endian(assembler->compiled->code.items + offset,
                          label_offset(assembler, (Label)fixup->anchor) -
                              (fixup->is_relative ? offset + 4 : 0),
                          4);
        if (!fixup->is_relative)
            add_own_address(assembler, offset);
        return;
    }
    const RelocationKind kind = fixup->is_relative ? RELOCATE_PC_RELATIVE : RELOCATE_ABSOLUTE_32;
    PUSH(assembler->arena, &assembler->compiled->uses,
         (ReferentUse){offset, fixup->kind == ANCHOR_SECTION ? RELOCATE_SECTION_RELATIVE : kind,
                       fixup->anchor});
}

static void report_offsets(const Assembler *assembler, CompiledFunction *compiled)
{
    for (uint32_t i = 0; i < compiled->pieces.count; i++) {
        compiled->pieces.items[i].begin =
            offset_of(&assembler->unrelaxed, assembler->extents.items[i].begin);
        compiled->pieces.items[i].end =
            offset_of(&assembler->unrelaxed, assembler->extents.items[i].end);
    }
    RESERVE(assembler->arena, &compiled->states, assembler->states.count);
    FOR_EACH (const StateMark, mark, &assembler->states)
        PUSH(assembler->arena, &compiled->states,
             (StateChange){offset_of(&assembler->unrelaxed, mark->place), mark->state});
    FOR_EACH (const TargetMark, mark, &assembler->targets)
        PUSH(assembler->arena, &compiled->targets,
             (InnerTarget){offset_of(&assembler->unrelaxed, mark->place), mark->is_continuation});
    uint32_t *block_offsets =
        NEW_UNSET(assembler->arena, uint32_t, compiled->function->blocks.count);
    for (BlockId block = NO_BLOCK; block < compiled->function->blocks.count; block++)
        block_offsets[block] = label_offset(assembler, (Label)block);
    compiled->block_offsets = block_offsets;
    for (uint32_t i = 0; i < assembler->listed_marks.count; i++)
        assembler->machine->assembled.items[i].offset =
            offset_of(&assembler->unrelaxed, assembler->listed_marks.items[i]);
}

static void report_frame(const MachineFunction *machine, CompiledFunction *compiled)
{
    int32_t *objects = NEW_UNSET(machine->arena, int32_t, machine->model->handlers.count);
    for (uint32_t i = 0; i < machine->model->handlers.count; i++)
        objects[i] = ehc_offset_from_establisher(machine, machine->frame->catch_objects[i]);
    for (uint32_t i = 0; machine->fh4_pads && i < machine->model->states.count; i++)
        machine->fh4_pads[machine->model->states.items[i].pad].cleanup.offset +=
            (uint32_t)ehc_offset_from_establisher(machine, machine->frame->cleanup_objects[i]);
    FOR_EACH (const SlotId, slot, &machine->frame->escaped)
        PUSH(machine->arena, &compiled->escaped_offsets,
             ehc_offset_from_establisher(machine, *slot));
    compiled->fh4_pads = machine->fh4_pads;
    compiled->catch_object_offsets = objects;
    compiled->unwind_help_offset =
        ehc_offset_from_establisher(machine, machine->frame->unwind_help);
    compiled->cookie_offset = ehc_offset_from_establisher(machine, machine->frame->cookie);
}

CompiledFunction ehc_assemble(MachineFunction *machine)
{
    Arena *arena = machine->arena;
    CompiledFunction compiled = {
        .function = machine->function, .model = machine->model, .code.arena = arena};
    Assembler assembler = {.machine = machine,
                           .arena = arena,
                           .compiled = &compiled,
                           .unrelaxed.raw.arena = arena,
                           .unrelaxed.labels = NEW_ARRAY(arena, Mark, machine->labels.count),
                           .piece = machine->pieces.items};
    RESERVE(arena, &assembler.unrelaxed.raw, 6 * (size_t)machine->code.count);
    compiled.pieces.capacity = machine->pieces.count + (machine->frame->forced_alignment != 0);
    compiled.pieces.items = NEW_ARRAY(arena, CodePiece, compiled.pieces.capacity);
    if (machine->frame->forced_alignment != 0) {
        Sequence aligner;
        ehc_make_aligner(machine, (Label)ENTRY_BLOCK, &aligner);
        start_piece(&assembler, PIECE_ALIGNER, &aligner);
    }
    FOR_EACH (Instruction, instruction, &machine->code)
        take_instruction(&assembler, instruction);

    ehc_relax_branches(&assembler.unrelaxed, &compiled.code);
    put_jump_tables(&assembler, &compiled.code);
    FOR_EACH (const Fixup, fixup, &assembler.fixups)
        apply_fixup(&assembler, fixup);
    compiled.referents = machine->referents.items;
    compiled.referent_count = machine->referents.count;
    report_offsets(&assembler, &compiled);
    report_frame(machine, &compiled);
    return compiled;
}
