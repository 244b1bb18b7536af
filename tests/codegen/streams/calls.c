/* What must hold around calls: the stack probe on both targets, and on x64 the state of the stack
 * and what the return address points at. */
#include "tests/codegen/streams/stream.h"

enum { PAGE = 4096, HOME_SPACE = 32, CALL_ALIGNMENT = 16 };

static bool is_zeroing(const Line *line)
{
    return is(line, "xor") && strcmp(line->first, line->second) == 0;
}

static bool reads(const Line *line, int reg)
{
    if (is_zeroing(line))
        return false;
    return mentions(line->second, reg) ||
           (mentions(line->first, reg) && !(writes(line, reg) && only_writes_first(line)));
}

/* Follows every path but those through jump tables, until the register is written. */
static bool is_live_after(const Stream *stream, const Piece *piece, const Line *probe, int reg)
{
    bool *is_seen = NEW_ARRAY(stream->arena, bool, (size_t)(piece->end - piece->begin));
    VECTOR(const Line *) work = {0};
    PUSH(stream->arena, &work, probe + 1);
    while (work.count > 0) {
        const Line *line = POP(&work);
        Reference target;
        if (!line || line < piece->begin || line >= piece->end || is_seen[line - piece->begin])
            continue;
        is_seen[line - piece->begin] = true;
        if (reads(line, reg))
            return true;
        if (local_target(line, &target))
            PUSH(stream->arena, &work, line_at(stream, target));
        if (!writes(line, reg) && !is(line, "call") && !is(line, "jmp") && !is(line, "ret") &&
            !is(line, "int3") && !is(line, "ud2"))
            PUSH(stream->arena, &work, line + 1);
    }
    return false;
}

static bool may_skip_a_page(const Piece *piece, const Line *line, bool is_x64)
{
    const Line *before = line > piece->begin ? line - 1 : line;
    int64_t amount;
    if (adjusts_stack(line, "and", &amount) || adjusts_stack(line, "add", &amount))
        return sign_extend((uint64_t)amount, 32) < -PAGE;
    /* After an x86 callee has popped its arguments, their room is taken back. */
    if (adjusts_stack(line, "sub", &amount))
        return amount >= PAGE && (is_x64 || !is(before, "call"));
    return is(line, "sub") && writes(line, SP) &&
           !(is_x64 && is_probe(before) && register_named(line->second) == AX);
}

void check_probes(Stream *stream, const Piece *piece)
{
    const bool is_x64 = stream->decoded.binary->target == TARGET_X64;
    for (const Line *line = piece->begin; line < piece->end; line++) {
        if (may_skip_a_page(piece, line, is_x64))
            complain(stream, line->at, "the stack may grow by a page without a probe");
        if (is_x64 && is_probe(line) &&
            (is_live_after(stream, piece, line, 10) || is_live_after(stream, piece, line, 11)))
            complain(stream, line->at, "R10 or R11 is live across the probe");
    }
}

static bool decodes_as_epilogue(const Piece *piece, const Line *line)
{
    if ((is(line, "add") || is(line, "lea")) && writes(line, SP))
        line++;
    while (line < piece->end && is(line, "pop"))
        line++;
    return line < piece->end && (is(line, "ret") || is(line, "jmp")) && leaves(piece, line);
}

static bool is_same_place(const char *one, const char *other)
{
    return register_named(one) == NOT_A_REGISTER ? strcmp(one, other) == 0
                                                 : register_named(one) == register_named(other);
}

/* Traces the size of an alloca back through copies, to where it was rounded. */
static bool is_rounded(const Piece *piece, const Line *line)
{
    const char *size = line->second;
    while (line > piece->begin) {
        int64_t constant;
        line--;
        if (!is_same_place(line->first, size) || !writes_first(line))
            continue;
        if (!is(line, "mov") && !is(line, "and"))
            return is_zeroing(line);
        if (read_constant(line->second, &constant))
            return constant % CALL_ALIGNMENT == 0;
        size = line->second;
    }
    return false;
}

typedef struct {
    int64_t depth; /* below the last address known to be aligned */
    int64_t room;  /* above the stack pointer, with nothing saved in it */
} Stack;

static Stack stack_after_prologue(const DecodedUnwindInfo *unwind)
{
    Stack stack = {.depth = 8};
    for (uint32_t i = unwind->codes.count; i-- > 0;) {
        const UnwindCode *code = &unwind->codes.items[i];
        if (code->operation == CODE_PUSH)
            stack = (Stack){stack.depth + 8, 0};
        else if (is_allocation(code))
            stack = (Stack){stack.depth + code->amount, stack.room + code->amount};
        else if (code->operation != CODE_SET_FRAME)
            stack.room = MIN(stack.room, (int64_t)code->amount);
    }
    return stack;
}

/* The frame's own address, which a __finally is given, is no use of what lies there. */
static bool uses_home_space(const DecodedUnwindInfo *unwind, const Line *line)
{
    int64_t offset;
    return (offset_in_frame(unwind, line->first, &offset) ||
            offset_in_frame(unwind, line->second, &offset)) &&
           offset < HOME_SPACE && !(is(line, "lea") && offset == 0);
}

static void check_call(Stream *stream, const Piece *piece, const Line *call, Stack stack)
{
    if (stack.depth % CALL_ALIGNMENT != 0)
        complain(stream, call->at, "the stack is not aligned at a call");
    if (stack.room < HOME_SPACE)
        complain(stream, call->at, "a call has no home space");
    if (call + 1 == piece->end)
        complain(stream, call->at, "a call returns to outside its range");
    else if (decodes_as_epilogue(piece, call + 1))
        complain(stream, call->at, "a call returns to what looks like an epilogue");
}

/* Only the piece that realigns the stack moves it by a constant, and that has no branches. */
void check_calls(Stream *stream, const Piece *piece)
{
    const DecodedUnwindInfo *unwind = unwind_of(piece);
    Stack stack = stack_after_prologue(unwind);
    const Line *in_home_space = NULL;
    bool has_call = false;
    for (const Line *line = body_of(piece); line < piece->end; line++) {
        int64_t amount;
        if (is(line, "call") && !is_probe(line)) {
            has_call = true;
            check_call(stream, piece, line, stack);
        } else if (adjusts_stack(line, "sub", &amount)) {
            stack = (Stack){stack.depth + amount, stack.room + amount};
        } else if (adjusts_stack(line, "and", &amount) && amount % CALL_ALIGNMENT == 0) {
            stack.depth = 0;
        } else if (writes(line, SP)) {
            if (is(line, "sub") && !is_rounded(piece, line))
                complain(stream, line->at, "an alloca may leave the stack unaligned");
        } else if (uses_home_space(unwind, line)) {
            in_home_space = line;
        }
    }
    if (has_call && in_home_space)
        complain(stream, in_home_space->at, "something is kept in a callee's home space");
}
