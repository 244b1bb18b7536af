/* On x64, unwinding may start at any instruction. So a prologue must do what its unwind codes say,
 * each epilogue must undo it in the one form that the unwinder knows, and the body must change
 * nothing that the codes cannot restore. */
#include "tests/codegen/streams/stream.h"

/* RBX, RBP, RSI, RDI, R12 to R15 and XMM6 to XMM15. */
#define PRESERVED 0xFFC0F0E8U

const DecodedUnwindInfo *unwind_of(const Piece *piece)
{
    static const DecodedUnwindInfo of_leaf;
    return piece->record ? &piece->record->unwind : &of_leaf;
}

const Line *body_of(const Piece *piece)
{
    const Line *line = piece->begin;
    while (line < piece->end &&
           line->at.offset - piece->begin->at.offset < unwind_of(piece)->prologue_size)
        line++;
    return line;
}

bool is_allocation(const UnwindCode *code)
{
    return code->operation == CODE_ALLOCATE_SMALL || code->operation == CODE_ALLOCATE_LARGE;
}

static bool is_vector_save(const UnwindCode *code)
{
    return code->operation == CODE_SAVE_XMM || code->operation == CODE_SAVE_XMM_FAR;
}

static bool moves_whole_vector(const Line *line)
{
    return is(line, "movups") || is(line, "movaps");
}

/* A large frame takes `mov eax, size; call __chkstk; sub rsp, rax`. */
static bool allocates(const Piece *piece, const Line *line, int64_t *size)
{
    return adjusts_stack(line, "sub", size) ||
           (is(line, "sub") && writes(line, SP) && register_named(line->second) == AX &&
            line - piece->begin >= 2 && is(line - 2, "mov") && writes(line - 2, AX) &&
            read_constant(line[-2].second, size));
}

static bool is_described_by(const Piece *piece, const Line *line, const UnwindCode *code)
{
    const DecodedUnwindInfo *unwind = unwind_of(piece);
    int64_t amount = 0;
    if (code->operation == CODE_PUSH)
        return is(line, "push") && register_named(line->first) == code->info;
    if (is_allocation(code))
        return allocates(piece, line, &amount) && amount == code->amount;
    if (is_vector_save(code))
        return moves_whole_vector(line) &&
               register_named(line->second) == FIRST_VECTOR + code->info &&
               read_displacement(line->first, SP, &amount) && amount == code->amount;
    return code->operation == CODE_SET_FRAME && writes(line, unwind->frame_register) &&
           (is(line, "lea") ? read_displacement(line->second, SP, &amount)
                            : is(line, "mov") && register_named(line->second) == SP) &&
           amount == unwind->frame_offset;
}

static bool writes_any(const Line *line, uint32_t registers)
{
    const int reg = register_named(line->first);
    return reg >= 0 && reg < 32 && (registers >> reg & 1) && writes_first(line);
}

/* Returns the registers that the codes restore. */
static uint32_t check_prologue(Stream *stream, const Piece *piece)
{
    const DecodedUnwindInfo *unwind = unwind_of(piece);
    uint32_t left = unwind->codes.count;
    uint32_t saved = 0;
    for (const Line *line = piece->begin, *body = body_of(piece); line < body; line++) {
        const int64_t end = (int64_t)line->at.offset + line->size - piece->begin->at.offset;
        if (left == 0 || unwind->codes.items[left - 1].end != end) {
            if (writes(line, SP) || writes_any(line, PRESERVED & ~saved))
                complain(stream, line->at, "a step of the prologue has no unwind code");
            continue;
        }
        const UnwindCode *code = &unwind->codes.items[--left];
        if (!is_described_by(piece, line, code))
            complain(stream, line->at, "the prologue differs from its unwind code");
        if (code->operation == CODE_PUSH || is_vector_save(code))
            saved |= 1U << (code->info + (is_vector_save(code) ? FIRST_VECTOR : 0));
    }
    if (left > 0)
        complain(stream, piece->begin->at, "an unwind code belongs to no step of the prologue");
    return saved;
}

static bool frees(const DecodedUnwindInfo *unwind, const Line *line, int64_t allocation)
{
    int64_t amount;
    if (adjusts_stack(line, "add", &amount))
        return amount == allocation;
    return unwind->frame_register != 0 && is(line, "lea") && writes(line, SP) &&
           read_displacement(line->second, unwind->frame_register, &amount) &&
           amount + unwind->frame_offset == allocation;
}

/* Walks back from a way out, and returns the first instruction of its epilogue, or null. */
static Line *match_epilogue(const Piece *piece, Line *line)
{
    const DecodedUnwindInfo *unwind = unwind_of(piece);
    int64_t allocation = 0;
    for (uint32_t i = unwind->codes.count; i-- > 0;) {
        const UnwindCode *code = &unwind->codes.items[i];
        if (is_allocation(code))
            allocation += code->amount;
        if (code->operation != CODE_PUSH)
            continue;
        if (line == piece->begin || !is(line - 1, "pop") || !writes(line - 1, code->info))
            return NULL;
        line--;
    }
    if (line > piece->begin && frees(unwind, line - 1, allocation))
        return line - 1;
    return allocation == 0 && unwind->frame_register == 0 ? line : NULL;
}

bool offset_in_frame(const DecodedUnwindInfo *unwind, const char *operand, int64_t *offset)
{
    if (unwind->frame_register == 0 || !read_displacement(operand, unwind->frame_register, offset))
        return read_displacement(operand, SP, offset);
    *offset += unwind->frame_offset;
    return true;
}

/* ehc reloads them just before the epilogue, in the order in which it saved them. */
static bool reloads_vectors(const Piece *piece, const Line *line)
{
    const DecodedUnwindInfo *unwind = unwind_of(piece);
    FOR_EACH (const UnwindCode, code, &unwind->codes) {
        int64_t offset;
        if (!is_vector_save(code))
            continue;
        if (line == piece->begin)
            return false;
        line--;
        if (!moves_whole_vector(line) || !writes(line, FIRST_VECTOR + code->info) ||
            !offset_in_frame(unwind, line->second, &offset) || offset != code->amount)
            return false;
    }
    return true;
}

/* Returns whether it counts on the stack pointer being where the prologue left it. */
static bool check_epilogue(Stream *stream, const Piece *piece, Line *way_out)
{
    Line *first = match_epilogue(piece, way_out);
    if (!first || (first != way_out && !is(way_out, "ret") && !is(way_out, "jmp"))) {
        complain(stream, way_out->at, "the epilogue does not undo the prologue");
        return false;
    }
    if (!reloads_vectors(piece, first))
        complain(stream, first->at, "a saved xmm register is not reloaded");
    for (Line *line = first + 1; line <= way_out; line++) {
        line->is_in_epilogue = true;
        if (line->is_jumped_to)
            complain(stream, line->at, "a jump lands inside an epilogue");
    }
    return !is(first, "lea");
}

void check_frame(Stream *stream, const Piece *piece)
{
    const int frame_register = unwind_of(piece)->frame_register;
    const uint32_t saved = check_prologue(stream, piece);
    bool is_stack_fixed = frame_register == 0;
    for (Line *line = piece->begin; piece->record && line < piece->end; line++)
        if (leaves(piece, line))
            is_stack_fixed |= check_epilogue(stream, piece, line);
    for (const Line *line = body_of(piece); line < piece->end; line++) {
        if (line + 1 < piece->end && line[1].is_in_epilogue)
            continue;
        if (is_stack_fixed && writes(line, SP))
            complain(stream, line->at, "the stack pointer moves, and no frame register undoes it");
        if (writes_any(line, PRESERVED & ~saved))
            complain(stream, line->at, "a preserved register changes without being saved");
        if (frame_register != 0 && writes(line, frame_register))
            complain(stream, line->at, "the frame register changes");
    }
}
