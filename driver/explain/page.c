/* The page as a whole: the template, with the module's facts in the place left for them. */
#include "driver/explain/page.h"

#include <assert.h>

static const char data_marker[] = "@DATA@";

static void write_step(const Page *page, const PassStep *step, GlobalId owner)
{
    TreeWriter *json = page->json;
    ehc_open_group(json, GROUP_RECORD, NULL);
    ehc_write_number(json, "owner", owner);
    if (owner != step->function)
        write_string(json, "handler", global_name(page->listing->module, step->function));
    if (step->pass) {
        write_string(json, "pass", step->pass->name);
        write_string(json, "purpose", step->pass->purpose);
        write_string(json, "reason", step->pass->reason);
    }
    ehc_open_group(json, GROUP_LIST, "lines");
    FOR_EACH (const PrintedLine, line, &step->printed.lines) {
        ehc_open_group(json, GROUP_ROW, NULL);
        ehc_write_page_line(page, line);
        ehc_close_group(json);
    }
    ehc_close_group(json);
    ehc_close_group(json);
}

/* A handler that was outlined and then taken back has no code of its own, so its steps are shown
 * with the function that it came from. */
static void write_functions_and_steps(const Page *page, const char *filter)
{
    const Listing *listing = page->listing;
    Map owners = {.arena = listing->arena};
    ehc_open_group(page->json, GROUP_LIST, "functions");
    FOR_EACH (const ListedFunction, listed, &listing->functions) {
        if (!ehc_is_chosen(listed, filter))
            continue;
        *ehc_map_slot(&owners, listed->function->global) = listed->function->global;
        ehc_write_page_function(page, listed);
    }
    ehc_close_group(page->json);

    ehc_open_group(page->json, GROUP_LIST, "steps");
    FOR_EACH (const PassStep, step, &listing->steps) {
        const uint32_t inherited = ehc_map_get(&owners, step->parent);
        uint32_t *owner = ehc_map_slot(&owners, step->function);
        if (*owner == NO_GLOBAL)
            *owner = inherited;
        if (*owner != NO_GLOBAL)
            write_step(page, step, (GlobalId)*owner);
    }
    ehc_close_group(page->json);
}

static void write_module(const Page *page, const char *filter)
{
    const Listing *listing = page->listing;
    const Source *source = listing->module->context->source;
    TreeWriter *json = page->json;
    ehc_open_group(json, GROUP_RECORD, NULL);
    write_string(json, "path", (source ? source : &listing->module->source)->path);
    write_string(json, "target", target_name(listing->module->target));
    write_string(json, "level", listing->options.level == LEVEL_O0 ? "-O0" : "-O2");
    ehc_write_text(json, "source", page->lines.text);
    write_functions_and_steps(page, filter);
    ehc_write_page_throw_infos(page);
    ehc_write_page_trace(page);
    ehc_close_group(json);
}

/* Only a `<` can end a script element, or begin a comment in one. In JSON it occurs only within
 * strings, where it has another spelling. Indentation would be a third of the page. */
static void put_in_script(Buffer *out, const Buffer *json)
{
    bool is_indentation = false;
    FOR_EACH (const uint8_t, byte, json) {
        is_indentation = *byte == '\n' || (is_indentation && *byte == ' ');
        if (*byte == '<')
            ehc_put_string(out, "\\u003C");
        else if (*byte != ' ' || !is_indentation)
            put_byte(out, *byte);
    }
}

void ehc_put_page(Buffer *out, const Listing *listing, const char *filter)
{
    ehc_require_choice(listing, filter);
    Buffer facts = {.arena = listing->arena};
    TreeWriter json = {.out = &facts, .style = TREE_AS_JSON};
    write_module(&(Page){listing, ehc_index_lines(listing), &json}, filter);

    const char *start = (const char *)ehc_page_template;
    const char *marker = strstr(start, data_marker);
    assert(marker);
    ehc_put_bytes(out, start, (size_t)(marker - start));
    put_in_script(out, &facts);
    ehc_put_string(out, marker + strlen(data_marker));
}
