/* From decoded tables back to one tree of states. This shares no code with the encoders. */
#include "tests/xdata/models/models.h"

enum { CALL_OPCODE = 0xE8 };

typedef struct {
    const Decoded *decoded;
    Arena *arena;
    ReadModel model;
} Reader;

/* The state of each is left to the caller. Returns the index of the first. */
static uint32_t find_calls(Reader *reader, const DecodedFunction *piece)
{
    const Binary *binary = reader->decoded->binary;
    const BinarySection *code = section_of(binary, piece->range.begin);
    const uint32_t first = reader->model.calls.count;
    FOR_EACH (const BinaryRelocation, relocation, &code->relocations) {
        const Reference field = {piece->range.begin.symbol, (int32_t)relocation->offset};
        if (field.offset > piece->range.begin.offset && field.offset < piece->range.end.offset &&
            relocation->kind == RELOCATE_PC_RELATIVE &&
            code->bytes[relocation->offset - 1] == CALL_OPCODE)
            PUSH(reader->arena, &reader->model.calls,
                 (ReadCall){ehc_address_of_symbol(binary, relocation->symbol), moved(field, 4),
                            NO_STATE});
    }
    return first;
}

static Fh4State state_with_funclet(StateId parent, Reference code)
{
    return (Fh4State){parent, {code.symbol ? CLEANUP_BY_FUNCLET : CLEANUP_NONE, code, 0}};
}

static void read_fh3(Reader *reader, const DecodedFh3 *table)
{
    ReadModel *model = &reader->model;
    for (uint32_t i = 0; i < table->model.states.count; i++)
        PUSH(reader->arena, &model->states,
             state_with_funclet(table->model.states.items[i].parent, table->placement.cleanups[i]));
    FOR_EACH (const EhTry, entry, &table->model.tries)
        PUSH(reader->arena, &model->tries, *entry);
    for (uint32_t i = 0; i < table->model.handlers.count; i++) {
        const HandlerPlacement *placed = &table->placement.handlers[i];
        PUSH(reader->arena, &model->handlers,
             (ReadHandler){.selector = placed->selector,
                           .code = placed->code,
                           .adjectives = table->model.handlers.items[i].adjectives,
                           .object_offset = placed->object_offset});
    }
    if (reader->decoded->binary->target == TARGET_X86)
        return;
    FOR_EACH (const DecodedFunction, piece, &reader->decoded->functions)
        if (piece->fh3 == table)
            find_calls(reader, piece);
    FOR_EACH (ReadCall, call, &model->calls)
        FOR_EACH (const StatePoint, point, &table->placement.points)
            if (point->address.offset <= call->return_address.offset)
                call->state = point->state;
}

static const DecodedFunction *piece_at(const Reader *reader, Reference address)
{
    FOR_EACH (const DecodedFunction, piece, &reader->decoded->functions)
        if (same_address(piece->range.begin, address))
            return piece;
    fail_test("%s has no .pdata record", ehc_describe_address(reader->decoded->binary, address));
}

/* An FH4 frame whose states are being put back in the tree. */
typedef struct {
    const DecodedFunction *piece;
    const Fh4Frame *frame;
    StateId *whole;         /* by its own number for a state, from -1: the number in the tree */
    StateId next;           /* the first state that is not yet there */
    const EhTry *open_try;  /* the one whose catches are being visited */
    uint32_t handlers_done; /* of that try */
} Visit;

static Visit start_visit(const Reader *reader, const DecodedFunction *piece, StateId base)
{
    static const Fh4Frame no_tables;
    const Fh4Frame *frame = piece->fh4 ? &piece->fh4->frame : &no_tables;
    StateId *whole = NEW_ARRAY(reader->arena, StateId, frame->states.count + 1);
    whole[0] = base;
    return (Visit){.piece = piece, .frame = frame, .whole = whole + 1};
}

static void add_state(Reader *reader, Visit *visit)
{
    Fh4State state = visit->frame->states.items[visit->next];
    assert_true(state.parent >= NO_STATE && state.parent < visit->next);
    state.parent = visit->whole[state.parent];
    visit->whole[visit->next] = (StateId)PUSH(reader->arena, &reader->model.states, state);
    FOR_EACH (const EhTry, entry, &visit->frame->tries)
        if (entry->catch_high == visit->next)
            visit->open_try = entry;
    visit->handlers_done = 0;
    visit->next++;
}

static void close_try(Reader *reader, Visit *visit)
{
    ReadModel *model = &reader->model;
    const EhTry *entry = visit->open_try;
    assert_int_equal(entry->high + 1, entry->catch_high);
    PUSH(reader->arena, &model->tries,
         (EhTry){visit->whole[entry->low], visit->whole[entry->catch_high] - 1,
                 (StateId)model->states.count - 1, model->handlers.count, entry->handler_count});
    for (uint32_t i = 0; i < entry->handler_count; i++) {
        const Fh4Handler *handler = &visit->frame->handlers.items[entry->first_handler + i];
        ReadHandler read = {.selector = handler->type,
                            .code = handler->code,
                            .adjectives = handler->adjectives,
                            .object_offset = (int32_t)handler->object_offset,
                            .continuation_count = handler->continuation_count};
        for (uint32_t k = 0; k < handler->continuation_count; k++)
            read.continuations[k] =
                moved(visit->piece->range.begin, (int32_t)handler->continuations[k]);
        PUSH(reader->arena, &model->handlers, read);
    }
    visit->open_try = NULL;
}

static void finish_visit(Reader *reader, const Visit *visit)
{
    for (uint32_t i = find_calls(reader, visit->piece); i < reader->model.calls.count; i++) {
        ReadCall *call = &reader->model.calls.items[i];
        const int32_t offset = call->return_address.offset - visit->piece->range.begin.offset;
        call->state = visit->whole[NO_STATE];
        FOR_EACH (const Fh4Point, point, &visit->frame->points)
            if (point->offset <= (uint32_t)offset)
                call->state = visit->whole[point->state];
    }
}

/* The states of a try's catches follow its catch state, and hang from it. */
static void read_fh4(Reader *reader, const DecodedFunction *parent)
{
    VECTOR(Visit) stack = {0};
    PUSH(reader->arena, &stack, start_visit(reader, parent, NO_STATE));
    while (stack.count > 0) {
        Visit *visit = &LAST(&stack);
        const EhTry *entry = visit->open_try;
        if (entry && visit->handlers_done < entry->handler_count) {
            const Reference code =
                visit->frame->handlers.items[entry->first_handler + visit->handlers_done++].code;
            const Visit inner =
                start_visit(reader, piece_at(reader, code), visit->whole[entry->catch_high]);
            PUSH(reader->arena, &stack, inner);
        } else if (entry) {
            close_try(reader, visit);
        } else if ((uint32_t)visit->next < visit->frame->states.count) {
            add_state(reader, visit);
        } else {
            finish_visit(reader, visit);
            stack.count--;
        }
    }
}

static void read_x86_scopes(Reader *reader, const DecodedScopeTable *table, StateId outermost)
{
    ReadModel *model = &reader->model;
    FOR_EACH (const DecodedScope, scope, &table->scopes) {
        assert_true(scope->enclosing >= 0 || scope->enclosing == outermost);
        const StateId state =
            (StateId)PUSH(reader->arena, &model->states,
                          state_with_funclet(MAX(scope->enclosing, NO_STATE),
                                             scope->is_finally ? scope->handler : (Reference){0}));
        if (scope->is_finally)
            continue;
        PUSH(reader->arena, &model->tries, (EhTry){state, state, state, model->handlers.count, 1});
        PUSH(reader->arena, &model->handlers,
             (ReadHandler){.selector = scope->filter, .code = scope->handler});
    }
    /* The table has no ranges. A try reaches to the last of its descendants. */
    FOR_EACH (EhTry, entry, &model->tries)
        while ((uint32_t)entry->high + 1 < model->states.count &&
               model->states.items[entry->high + 1].parent >= entry->low)
            entry->catch_high = ++entry->high;
}

ReadModel read_model(const Decoded *decoded, const DecodedFunction *parent)
{
    Reader reader = {.decoded = decoded, .arena = decoded->binary->arena};
    if (parent->kind == FORMAT_FH3)
        read_fh3(&reader, parent->fh3);
    else if (parent->kind == FORMAT_FH4)
        read_fh4(&reader, parent);
    else if (parent->kind == FORMAT_SCOPES_X64)
        find_calls(&reader, parent);
    else
        read_x86_scopes(&reader, parent->scopes, parent->kind == FORMAT_HANDLER4 ? -2 : -1);
    return reader.model;
}
