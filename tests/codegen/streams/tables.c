/* Where tables and code must agree: addresses, the states that an x86 catch stores, and what an FH4
 * catch returns. */
#include "tests/codegen/streams/stream.h"

/* What is null, a number or in another object is no address in this code. */
static void check_start(Stream *stream, Reference address)
{
    if (is_in_code(stream->decoded.binary, address) && !line_at(stream, address))
        complain(stream, address, "a table points at no instruction");
}

static void check_end(Stream *stream, Reference address)
{
    if (!ehc_map_get(&stream->line_ends, address_key(address)))
        check_start(stream, address);
}

static const Piece *find_catch(Stream *stream, Reference code)
{
    const Piece *piece = piece_at(stream, code);
    if (!piece)
        complain(stream, code, "a catch starts no funclet");
    return piece;
}

/* The registration node ends at EBP, and the state is its last field. */
static void check_state_stores(Stream *stream, const Piece *piece, const EhTry *entry)
{
    enum { BP = 5, STATE_OFFSET = -4 };
    for (const Line *line = piece->begin; line < piece->end; line++) {
        int64_t offset;
        int64_t state;
        if (read_displacement(line->first, BP, &offset) && offset == STATE_OFFSET &&
            writes_first(line) &&
            !(is(line, "mov") && read_constant(line->second, &state) && state > entry->high &&
              state <= entry->catch_high))
            complain(stream, line->at, "a catch stores a state outside its range");
    }
}

static void check_fh3(Stream *stream, const DecodedFh3 *table)
{
    const Placement *placement = &table->placement;
    FOR_EACH (const StatePoint, point, &placement->points)
        check_end(stream, point->address);
    for (uint32_t i = 0; i < table->model.states.count; i++)
        check_start(stream, placement->cleanups[i]);
    FOR_EACH (const EhTry, entry, &table->model.tries) {
        for (uint32_t i = 0; i < entry->handler_count; i++) {
            const Piece *piece =
                find_catch(stream, placement->handlers[entry->first_handler + i].code);
            if (piece && placement->target == TARGET_X86)
                check_state_stores(stream, piece, entry);
        }
    }
}

/* The index must be set on the straight way to the return. */
static bool returns_index(const Piece *piece, const Line *line, uint32_t count)
{
    while (line > piece->begin && !line->is_jumped_to && !is(line, "call")) {
        int64_t index;
        if (!writes(--line, AX))
            continue;
        if (strcmp(line->first, "eax") != 0 && strcmp(line->first, "rax") != 0)
            return false;
        if (is(line, "xor"))
            return register_named(line->second) == AX;
        return is(line, "mov") && read_constant(line->second, &index) && index >= 0 &&
               index < count;
    }
    return false;
}

static void check_fh4(Stream *stream, const Fh4Frame *frame, Reference start)
{
    FOR_EACH (const Fh4Point, point, &frame->points)
        check_end(stream, moved(start, point->offset));
    FOR_EACH (const Fh4State, state, &frame->states)
        check_start(stream, state->cleanup.code);
    FOR_EACH (const Fh4Handler, handler, &frame->handlers) {
        for (uint32_t i = 0; i < handler->continuation_count; i++)
            check_start(stream, moved(start, handler->continuations[i]));
        const Piece *piece = find_catch(stream, handler->code);
        if (!piece || handler->continuation_count == 0)
            continue;
        for (const Line *line = piece->begin; line < piece->end; line++)
            if (is(line, "ret") && !returns_index(piece, line, handler->continuation_count))
                complain(stream, line->at, "a catch returns no index of a continuation");
    }
}

void check_tables(Stream *stream, const DecodedFunction *function)
{
    check_start(stream, function->range.begin);
    check_end(stream, function->range.end);
    check_end(stream, moved(function->range.begin, function->unwind.prologue_size));
    if (function->kind == FORMAT_UNKNOWN)
        complain(stream, function->range.begin, "the handler's tables cannot be read");
    if (function->fh3)
        check_fh3(stream, function->fh3);
    if (function->fh4)
        check_fh4(stream, &function->fh4->frame, function->range.begin);
    if (!function->scopes)
        return;
    FOR_EACH (const DecodedScope, scope, &function->scopes->scopes) {
        check_start(stream, scope->begin);
        check_end(stream, scope->end);
        check_start(stream, scope->filter);
        check_start(stream, scope->handler);
    }
}
