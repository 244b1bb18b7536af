/* `ehc dump`: choose functions, and show each with its tables. */
#include "driver/dump.h"

#include "driver/command.h"

typedef struct {
    const Decoded *decoded;
    Map starts; /* address -> the function that starts there, plus one */
    bool *is_chosen;
    VECTOR(const DecodedFunction *) pending; /* chosen, but not yet searched for funclets */
    Map searched;                            /* the FuncInfos that have been, by address */
} Choice;

static void choose(Choice *choice, uint32_t index)
{
    if (!choice->is_chosen[index])
        PUSH(choice->starts.arena, &choice->pending, &choice->decoded->functions.items[index]);
    choice->is_chosen[index] = true;
}

static void choose_code(Choice *choice, Reference code)
{
    const uint32_t number = ehc_map_get(&choice->starts, address_key(code));
    if (number != 0)
        choose(choice, number - 1);
}

static void choose_funclets(Choice *choice, const DecodedFunction *function)
{
    const DecodedFh3 *fh3 = function->fh3;
    if (fh3 && (*ehc_map_slot(&choice->searched, address_key(fh3->address)))++ == 0) {
        for (uint32_t i = 0; i < fh3->model.states.count; i++)
            choose_code(choice, fh3->placement.cleanups[i]);
        for (uint32_t i = 0; i < fh3->model.handlers.count; i++)
            choose_code(choice, fh3->placement.handlers[i].code);
    } else if (function->fh4) {
        FOR_EACH (const Fh4State, state, &function->fh4->frame.states)
            if (state->cleanup.kind == CLEANUP_BY_FUNCLET)
                choose_code(choice, state->cleanup.code);
        FOR_EACH (const Fh4Handler, handler, &function->fh4->frame.handlers)
            choose_code(choice, handler->code);
    } else if (function->scopes) {
        FOR_EACH (const DecodedScope, scope, &function->scopes->scopes)
            choose_code(choice, scope->is_finally ? scope->handler : scope->filter);
    }
}

/* Funclets are found through the tables, since their names need not hold their parent's. */
static const bool *choose_functions(const Decoded *decoded, const char *filter)
{
    Arena *arena = decoded->binary->arena;
    Choice choice = {.decoded = decoded,
                     .starts.arena = arena,
                     .searched.arena = arena,
                     .is_chosen = NEW_ARRAY(arena, bool, decoded->functions.count)};
    for (uint32_t i = 0; i < decoded->functions.count; i++) {
        const Reference begin = decoded->functions.items[i].range.begin;
        *ehc_map_slot(&choice.starts, address_key(begin)) = i + 1;
        if (strstr(ehc_describe_address(decoded->binary, begin), filter))
            choose(&choice, i);
    }
    if (choice.pending.count == 0)
        ehc_fail(arena->context, NO_LOCATION,
                 "no function with exception data has '%s' in its name", filter);
    while (choice.pending.count > 0)
        choose_funclets(&choice, choice.pending.items[--choice.pending.count]);
    return choice.is_chosen;
}

/* Maps the address of each FuncInfo to the function that shows it, plus one: the first to use it
 * that is no catch, or failing that, the first. */
static Map find_owners(const Decoded *decoded, const bool *is_chosen)
{
    Map catches = {.arena = decoded->binary->arena};
    for (uint32_t i = 0; i < decoded->fh3_tables.count; i++) {
        const DecodedFh3 *table = decoded->fh3_tables.items[i];
        for (uint32_t j = 0; j < table->model.handlers.count; j++)
            *ehc_map_slot(&catches, address_key(table->placement.handlers[j].code)) = 1;
    }
    Map owners = {.arena = catches.arena};
    for (uint32_t i = decoded->functions.count; i > 0; i--) {
        const DecodedFunction *function = &decoded->functions.items[i - 1];
        if (!function->fh3 || (is_chosen && !is_chosen[i - 1]))
            continue;
        uint32_t *owner = ehc_map_slot(&owners, address_key(function->fh3->address));
        if (*owner == 0 || !ehc_map_get(&catches, address_key(function->range.begin)) ||
            ehc_map_get(&catches, address_key(decoded->functions.items[*owner - 1].range.begin)))
            *owner = i;
    }
    return owners;
}

static void dump_function(Dump dump, const DecodedFunction *function, const DecodedFunction *owner)
{
    const Reference begin = function->range.begin;
    const BinarySection *section = section_of(dump.binary, begin);
    ehc_open_group(dump.writer, GROUP_RECORD, NULL);
    ehc_dump_address(dump, "name", begin);
    if (dump.binary->is_image)
        ehc_write_hex(dump.writer, "rva", (section ? section->rva : 0) + (uint32_t)begin.offset);
    if (dump.binary->target == TARGET_X64) {
        ehc_write_number(dump.writer, "size", (int64_t)function->range.end.offset - begin.offset);
        ehc_dump_unwind_info(dump, function);
    }
    ehc_dump_address(dump, "handler", function->handler);
    ehc_write_text(dump.writer, "personality", function->personality);
    if (function->kind == FORMAT_UNKNOWN)
        ehc_dump_address(dump, "unknown_data", function->unwind.handler_data);
    else if (owner != function)
        ehc_dump_address(dump, "func_info_of", owner->range.begin);
    else if (function->fh3)
        ehc_dump_fh3(dump, function->fh3);
    else if (function->fh4)
        ehc_dump_fh4(dump, function);
    else if (function->scopes)
        ehc_dump_scopes(dump, function);
    ehc_close_group(dump.writer);
}

static void dump_functions(Dump dump, const Decoded *decoded, const char *filter)
{
    const bool *is_chosen = filter ? choose_functions(decoded, filter) : NULL;
    const Map owners = find_owners(decoded, is_chosen);
    ehc_open_group(dump.writer, GROUP_LIST, "functions");
    for (uint32_t i = 0; i < decoded->functions.count; i++) {
        const DecodedFunction *function = &decoded->functions.items[i];
        if (is_chosen && !is_chosen[i])
            continue;
        const uint32_t owner =
            function->fh3 ? ehc_map_get(&owners, address_key(function->fh3->address)) - 1 : i;
        dump_function(dump, function, &decoded->functions.items[owner]);
    }
    ehc_close_group(dump.writer);
}

void ehc_dump(const Decoded *decoded, DumpStyle style, const char *filter, Buffer *out)
{
    const Binary *binary = decoded->binary;
    DumpWriter writer = {.out = out, .style = style};
    const Dump dump = {&writer, binary};
    ehc_open_group(&writer, GROUP_RECORD, NULL);
    ehc_write_text(&writer, "format",
                   text_of(binary->is_image        ? "image"
                           : binary->is_big_object ? "bigobj"
                                                   : "object"));
    ehc_write_text(&writer, "target", text_of(binary->target == TARGET_X64 ? "x64" : "x86"));
    dump_functions(dump, decoded, filter);
    if (!filter) {
        ehc_open_group(&writer, GROUP_LIST, "throw_infos");
        FOR_EACH (const DecodedThrowInfo, info, &decoded->throw_infos)
            ehc_dump_throw_info(dump, info);
        ehc_close_group(&writer);
        ehc_open_group(&writer, GROUP_LIST, "safe_handlers");
        FOR_EACH (const Reference, handler, &binary->safe_handlers)
            ehc_dump_address(dump, NULL, *handler);
        ehc_close_group(&writer);
    }
    ehc_close_group(&writer);
}

static void run(Session *session)
{
    const Decoded decoded = ehc_load_binary(session);
    ehc_dump(&decoded, session->request.wants_json ? DUMP_AS_JSON : DUMP_AS_TEXT,
             session->request.function, &session->output);
}

const Command ehc_dump_command = {
    .name = "dump",
    .purpose = "show the exception tables of an object file or image",
    .description = "Shows the unwind codes, C++ tables, SEH scope tables and ThrowInfos in IN,\n"
                   "a COFF object or PE image for x86 or x64 from any compiler.",
    .options = OPTION_BIT(JSON) | OPTION_BIT(FUNCTION),
    .run = run,
};
