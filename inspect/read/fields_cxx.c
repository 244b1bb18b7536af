/* The fields of the C++ tables. FH3 and FH4 say much the same, so they share most words. */
#include "inspect/read/field_reader.h"
#include "inspect/read/type_names.h"

static const char *frame_words(const FieldReader *reader, int32_t offset)
{
    return ehc_phrase(reader->arena, "%s %c %lld",
                      reader->binary.target == TARGET_X64 ? "frame" : "ebp", offset < 0 ? '-' : '+',
                      offset < 0 ? -(long long)offset : (long long)offset);
}

static const char *fault_words(bool catches_faults)
{
    return catches_faults ? "hardware faults count as exceptions too" : "only C++ exceptions count";
}

/* FH3 keeps a map's count in the table that points to it, and FH4 at its start. */
static void begin_map(FieldReader *reader, const char *title, const char *purpose,
                      Reference address)
{
    ehc_begin_table(reader, title, purpose, address);
    if (!reader->is_compressed)
        return;
    ehc_begin_row(reader, "");
    const unsigned count = (uint32_t)ehc_number_field(reader, "count");
    ehc_field_means(reader, "%u %s", count, count == 1 ? "entry follows" : "entries follow");
}

static Reference read_map_address(FieldReader *reader, const char *name, const char *title)
{
    const Reference address = ehc_address_field(reader, name);
    ehc_field_means(reader, is_null_address(address) ? "there is no %s" : "the %s", title);
    return address;
}

static Reference read_count_and_map(FieldReader *reader, const char *count_name, const char *unit,
                                    const char *name, const char *title)
{
    const unsigned count = (uint32_t)ehc_number_field(reader, count_name);
    ehc_field_means(reader, "%u %s%s", count, unit, plural(count));
    return read_map_address(reader, name, title);
}

static void begin_unwind_map(FieldReader *reader, Reference address)
{
    begin_map(reader, "UnwindMap", "what leaving each state runs, and where it leads", address);
}

static void begin_state(FieldReader *reader, StateId state, Reference cleanup)
{
    TableRow *row = ehc_begin_row(reader, ehc_state_words(reader, state));
    row->first_state = row->last_state = state;
    row->code = cleanup;
}

static void read_action(FieldReader *reader, StateId state, const char *verb)
{
    const Reference action = ehc_address_field(reader, "action");
    ehc_field_means(reader, "leaving state %d %s %s", (int)state, verb,
                    is_null_address(action) ? "nothing" : ehc_place_words(reader, action));
}

static void read_fh3_states(FieldReader *reader, const DecodedFh3 *table, Reference address)
{
    begin_unwind_map(reader, address);
    for (StateId state = 0; state < (StateId)table->model.states.count; state++) {
        begin_state(reader, state, table->placement.cleanups[state]);
        const StateId parent = ehc_number_field(reader, "toState");
        ehc_field_means(reader, "after state %d comes %s", (int)state,
                        ehc_state_words(reader, parent));
        read_action(reader, state, "runs");
    }
}

static void read_fh4_state(FieldReader *reader, StateId state, const Fh4State *entry)
{
    static const char *const kinds[] = {[CLEANUP_NONE] = "nothing runs",
                                        [CLEANUP_OF_OBJECT] = "destroy an object",
                                        [CLEANUP_OF_POINTER] = "destroy through a pointer",
                                        [CLEANUP_BY_FUNCLET] = "run a funclet"};
    const CleanupKind kind = entry->cleanup.kind;
    begin_state(reader, state, entry->cleanup.code);
    const unsigned distance = (uint32_t)ehc_number_field(reader, "nextOffset, type") >> 2;
    ehc_field_shows(reader, "4 * %u + %d", distance, (int)kind);
    ehc_field_means(reader, "%s, then go %u byte%s back to %s", kinds[kind], distance,
                    plural(distance), ehc_state_words(reader, entry->parent));
    if (kind != CLEANUP_NONE)
        read_action(reader, state, kind == CLEANUP_BY_FUNCLET ? "runs" : "calls");
    if (has_slot(entry->cleanup)) {
        const char *slot = frame_words(reader, ehc_number_field(reader, "object"));
        ehc_field_means(reader, "with the %s %s",
                        kind == CLEANUP_OF_OBJECT ? "address" : "pointer that is kept at", slot);
    }
}

/* Returns where each try's handlers are. */
static Reference *read_tries(FieldReader *reader, const EhTry *tries, uint32_t count,
                             Reference address)
{
    Reference *arrays = NEW_ARRAY(reader->arena, Reference, count);
    begin_map(reader, reader->is_compressed ? "TryMap" : "TryBlockMap",
              "the states that each try guards; tested in this order", address);
    for (uint32_t i = 0; i < count; i++) {
        const EhTry *entry = &tries[i];
        TableRow *row = ehc_begin_row(reader, ehc_phrase(reader->arena, "try %u", (unsigned)i));
        row->first_state = entry->low;
        row->last_state = entry->high;
        ehc_number_field(reader, "tryLow");
        ehc_field_means(reader, "it is offered what is thrown from state %d", (int)entry->low);
        ehc_number_field(reader, "tryHigh");
        ehc_field_means(reader, "up to and including state %d", (int)entry->high);
        ehc_number_field(reader, "catchHigh");
        if (entry->catch_high - (int64_t)entry->high > 1)
            ehc_field_means(reader, "its catches have states %d to %d", (int)entry->high + 1,
                            (int)entry->catch_high);
        else
            ehc_field_means(reader, "its catches have state %d", (int)entry->catch_high);
        arrays[i] = reader->is_compressed
                        ? read_map_address(reader, "dispHandlerArray", "HandlerMap")
                        : read_count_and_map(reader, "nCatches", "handler", "pHandlerArray",
                                             "HandlerArray");
    }
    return arrays;
}

static void begin_handlers(FieldReader *reader, uint32_t try_number, Reference address)
{
    begin_map(reader, reader->is_compressed ? "HandlerMap" : "HandlerArray",
              ehc_phrase(reader->arena, "the catches of try %u; the first to match wins",
                         (unsigned)try_number),
              address);
}

static void begin_handler(FieldReader *reader, const EhTry *entry, Reference type,
                          uint32_t adjectives, Reference code)
{
    const Text name = ehc_type_of_descriptor(&reader->binary, type);
    TableRow *row = ehc_begin_row(reader, ehc_describe_catch(reader->arena, name, adjectives));
    row->first_state = row->last_state = entry->high < INT32_MAX ? entry->high + 1 : entry->high;
    row->code = code;
}

static void read_adjectives(FieldReader *reader, Reference type)
{
    const unsigned bits = (uint32_t)ehc_number_field(reader, "adjectives");
    ehc_field_shows(reader, "0x%X", bits);
    if (is_null_address(type))
        ehc_field_means(reader, "%s", fault_words(!(bits & ADJECTIVE_ONLY_CXX)));
    else
        ehc_field_means(reader, "it catches by %s%s%s",
                        bits & ADJECTIVE_REFERENCE ? "reference" : "value",
                        bits & ADJECTIVE_CONST ? ", as const" : "",
                        bits & ADJECTIVE_VOLATILE ? ", as volatile" : "");
}

static void read_type(FieldReader *reader)
{
    const Reference type = ehc_address_field(reader, "pType");
    const Text name = ehc_type_of_descriptor(&reader->binary, type);
    if (is_null_address(type))
        ehc_field_means(reader, "every type matches");
    else
        ehc_field_means(reader, "matches what can be caught as %.*s", TEXT_ARGUMENTS(name));
}

static void read_object(FieldReader *reader, uint32_t adjectives)
{
    const int32_t offset = ehc_number_field(reader, "dispCatchObj");
    if (offset == 0)
        ehc_field_means(reader, "the catch has no variable to fill");
    else
        ehc_field_means(reader, "the runtime %s %s",
                        adjectives & ADJECTIVE_REFERENCE ? "puts the object's address at"
                                                         : "copies the object to",
                        frame_words(reader, offset));
}

static void read_funclet(FieldReader *reader, bool returns_index)
{
    ehc_address_field(reader, "addressOfHandler");
    ehc_field_means(reader, "the catch funclet, which returns %s",
                    returns_index ? "the number of a continuation" : "the address to go on at");
}

static void read_parent_frame_slot(FieldReader *reader)
{
    const int offset = ehc_number_field(reader, "dispFrame");
    ehc_field_means(reader, "the funclet keeps its parent's frame %d bytes into its own", offset);
}

static void read_fh3_handler(FieldReader *reader, const DecodedFh3 *table, const EhTry *entry,
                             uint32_t index)
{
    const HandlerPlacement *handler = &table->placement.handlers[index];
    const uint32_t adjectives = table->model.handlers.items[index].adjectives;
    begin_handler(reader, entry, handler->selector, adjectives, handler->code);
    read_adjectives(reader, handler->selector);
    read_type(reader);
    read_object(reader, adjectives);
    read_funclet(reader, false);
    if (reader->binary.target == TARGET_X64)
        read_parent_frame_slot(reader);
}

static void read_fh4_handler(FieldReader *reader, const EhTry *entry, const Fh4Handler *handler,
                             Reference start)
{
    begin_handler(reader, entry, handler->type, handler->adjectives, handler->code);
    const uint32_t header = ehc_bits_field(reader, "header", 1);
    ehc_field_means(reader, "it has %s%s%sa funclet and %u continuation%s",
                    header & FH4_HAS_ADJECTIVES ? "adjectives, " : "",
                    header & FH4_HAS_TYPE ? "a type, " : "",
                    header & FH4_HAS_OBJECT ? "an object, " : "",
                    (unsigned)handler->continuation_count, plural(handler->continuation_count));
    if (header & FH4_HAS_ADJECTIVES)
        read_adjectives(reader, handler->type);
    if (header & FH4_HAS_TYPE)
        read_type(reader);
    if (header & FH4_HAS_OBJECT)
        read_object(reader, handler->adjectives);
    read_funclet(reader, handler->continuation_count > 0);
    for (uint32_t i = 0; i < handler->continuation_count; i++) {
        if (header & FH4_CONTINUATIONS_ARE_RVAS)
            ehc_address_field(reader, "continuation");
        else
            ehc_number_field(reader, "continuation");
        ehc_field_means(reader, "if it returns %u, go on at %s", (unsigned)i,
                        ehc_place_words(reader, moved(start, handler->continuations[i])));
    }
}

static void begin_ip_map(FieldReader *reader, Reference address)
{
    begin_map(reader, "IPtoStateMap", "the state that each return address is in", address);
}

static void read_point(FieldReader *reader, uint32_t number, StatePoint point)
{
    TableRow *row = ehc_begin_row(reader, ehc_phrase(reader->arena, "entry %u", (unsigned)number));
    row->first_state = row->last_state = point.state;
    row->code = point.address;
    if (reader->is_compressed)
        ehc_number_field(reader, "distance");
    else
        ehc_address_field(reader, "Ip");
    ehc_field_means(reader, "from %s on",
                    reader->is_compressed ? ehc_place_words(reader, point.address) : "here");
    ehc_number_field(reader, reader->is_compressed ? "State + 1" : "State");
    ehc_field_means(reader, "the frame is in %s", ehc_state_words(reader, point.state));
}

static void read_func_info_end(FieldReader *reader, const DecodedFh3 *table)
{
    if (reader->binary.target == TARGET_X64) {
        const char *slot = frame_words(reader, ehc_number_field(reader, "dispUnwindHelp"));
        ehc_field_means(reader, "the runtime notes at %s how far it has unwound", slot);
    }
    if (table->magic >= FH3_MAGIC_WITH_SPECIFICATION)
        read_map_address(reader, "pESTypeList", "throw() specification");
    if (table->magic >= FH3_MAGIC_WITH_FLAGS) {
        ehc_bits_field(reader, "EHFlags", 4);
        ehc_field_means(reader, "%s", fault_words(table->placement.catches_faults));
    }
}

void ehc_read_fh3_fields(FieldReader *reader, const DecodedFh3 *table)
{
    const EhModel *model = &table->model;
    ehc_begin_table(reader, "FuncInfo", "where the C++ handler starts", table->address);
    ehc_begin_row(reader, "");
    ehc_bits_field(reader, "magicNumber", 4);
    ehc_field_means(reader, "the version of the format");
    const Reference states =
        read_count_and_map(reader, "maxState", "state", "pUnwindMap", "UnwindMap");
    const Reference tries =
        read_count_and_map(reader, "nTryBlocks", "try block", "pTryBlockMap", "TryBlockMap");
    const Reference points =
        read_count_and_map(reader, "nIPMapEntries", "code range", "pIPtoStateMap", "IPtoStateMap");
    if (reader->binary.target == TARGET_X86)
        ehc_field_means(reader, "x86 needs none: the code stores the state in its frame");
    read_func_info_end(reader, table);

    if (model->states.count > 0)
        read_fh3_states(reader, table, states);
    const Reference *arrays =
        model->tries.count > 0 ? read_tries(reader, model->tries.items, model->tries.count, tries)
                               : NULL;
    for (uint32_t i = 0; i < model->tries.count; i++) {
        const EhTry *entry = &model->tries.items[i];
        if (entry->handler_count > 0)
            begin_handlers(reader, i, arrays[i]);
        for (uint32_t j = 0; j < entry->handler_count; j++)
            read_fh3_handler(reader, table, entry, entry->first_handler + j);
    }
    if (table->placement.points.count > 0)
        begin_ip_map(reader, points);
    for (uint32_t i = 0; i < table->placement.points.count; i++)
        read_point(reader, i, table->placement.points.items[i]);
}

typedef struct {
    Reference states, tries, points;
} Fh4Maps;

static Fh4Maps read_func_info4(FieldReader *reader, const DecodedFh4 *table)
{
    Fh4Maps maps = {0};
    ehc_begin_table(reader, "FuncInfo4", "where the C++ handler starts, for this frame alone",
                    table->address);
    ehc_begin_row(reader, "");
    const uint32_t header = ehc_bits_field(reader, "header", 1);
    ehc_field_means(reader, "a %s with %s UnwindMap and %s TryMap; %s%s",
                    header & FH4_IS_CATCH ? "catch" : "function",
                    header & FH4_HAS_UNWIND_MAP ? "an" : "no",
                    header & FH4_HAS_TRY_MAP ? "a" : "no", fault_words(table->frame.catches_faults),
                    header & FH4_NOEXCEPT ? "; noexcept" : "");
    if (header & FH4_HAS_BBT_FLAGS) {
        ehc_number_field(reader, "bbtFlags");
        ehc_field_means(reader, "for a tool that reorders code");
    }
    if (header & FH4_HAS_UNWIND_MAP)
        maps.states = read_map_address(reader, "dispUnwindMap", "UnwindMap");
    if (header & FH4_HAS_TRY_MAP)
        maps.tries = read_map_address(reader, "dispTryBlockMap", "TryMap");
    read_map_address(reader, "dispIPtoStateMap",
                     header & FH4_IS_SEPARATED ? "list of IP maps" : "IPtoStateMap");
    maps.points = table->ip_map;
    if (header & FH4_IS_CATCH)
        read_parent_frame_slot(reader);
    return maps;
}

void ehc_read_fh4_fields(FieldReader *reader, const DecodedFunction *function)
{
    const Fh4Frame *frame = &function->fh4->frame;
    const Reference start = function->range.begin;
    reader->is_compressed = true;
    const Fh4Maps maps = read_func_info4(reader, function->fh4);

    if (!is_null_address(maps.states))
        begin_unwind_map(reader, maps.states);
    for (uint32_t i = 0; i < frame->states.count; i++)
        read_fh4_state(reader, (StateId)i, &frame->states.items[i]);
    if (!is_null_address(maps.tries)) {
        const Reference *arrays =
            read_tries(reader, frame->tries.items, frame->tries.count, maps.tries);
        for (uint32_t i = 0; i < frame->tries.count; i++) {
            const EhTry *entry = &frame->tries.items[i];
            begin_handlers(reader, i, arrays[i]);
            for (uint32_t j = 0; j < entry->handler_count; j++)
                read_fh4_handler(reader, entry, &frame->handlers.items[entry->first_handler + j],
                                 start);
        }
    }
    if (!is_null_address(maps.points))
        begin_ip_map(reader, maps.points);
    for (uint32_t i = 0; i < frame->points.count; i++) {
        const Fh4Point point = frame->points.items[i];
        read_point(reader, i, (StatePoint){moved(start, point.offset), point.state});
    }
}
