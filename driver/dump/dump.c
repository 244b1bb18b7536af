/* A dump as a whole: each function with its tables, then what belongs to no function. */
#include "driver/dump/dump.h"

/* Maps the address of each FuncInfo to the function that shows it, plus one: the first to use it
 * that is no catch, or failing that, the first. */
static Map find_owners(const Decoded *decoded, const bool *is_chosen)
{
    const Map catches = ehc_find_fh3_catches(decoded);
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
    const bool *is_chosen = filter ? ehc_choose_functions(decoded, filter) : NULL;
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

static const char *format_name(const Binary *binary)
{
    if (binary->is_image)
        return "image";
    return binary->is_big_object ? "bigobj" : "object";
}

void ehc_dump(const Decoded *decoded, TreeStyle style, const char *filter, Buffer *out)
{
    const Binary *binary = decoded->binary;
    TreeWriter writer = {.out = out, .style = style};
    const Dump dump = {&writer, binary};
    ehc_open_group(&writer, GROUP_RECORD, NULL);
    ehc_write_text(&writer, "format", text_of(format_name(binary)));
    ehc_write_text(&writer, "target", text_of(target_name(binary->target)));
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
