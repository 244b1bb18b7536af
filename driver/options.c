/* Reading the command line. A value is the next argument, or it follows a long option after `=`
 * and a one-letter option directly, as in -O2. */
#include "driver/options.h"

#include <assert.h>

const Option ehc_options[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"-o", true, "-o OUT", "write to OUT; - is standard output"},
    [OPTION_TARGET] = {"--target", true, "--target=x64|x86",
                       "the machine (default: the module's triple, else x64)"},
    [OPTION_LEVEL] = {"-O", true, "-O0|-O2", "how hard to optimise (default: -O0)"},
    [OPTION_FORM] = {"--eh", true, "--eh=FORM",
                     "lower toy code to funclet (default), endpad or landingpad"},
    [OPTION_TABLES] = {"--tables", true, "--tables=fh3|fh4",
                       "the format of C++ tables; fh4 is for x64 (default: fh3)"},
    [OPTION_LISTING] = {"-S", false, "-S", "write a listing of the code and tables, to read"},
    [OPTION_TRACE] = {"--trace", false, "--trace", "tell what the runtime does at each throw"},
    [OPTION_PASSES] = {"--passes", true, "--passes=A,B",
                       "run this list of passes, which may be empty, instead of the pipeline"},
    [OPTION_PRINT_AFTER_ALL] = {"--print-after-all", false, "--print-after-all",
                                "show the IR on standard error after each pass"},
    [OPTION_LIST_PASSES] = {"--list-passes", false, "--list-passes",
                            "list the passes, and read no input"},
    [OPTION_JSON] = {"--json", false, "--json", "write JSON"},
    [OPTION_FUNCTION] = {"--function", true, "--function=NAME",
                         "show only functions with NAME in their name, and their funclets"},
    [OPTION_HELP] = {"--help", false, "--help", "show this help"},
};

typedef struct {
    Arena *arena;
    char *const *next;
    OptionSet accepted;
    Request request;
} Reader;

#define REFUSE(reader, ...) ehc_fail((reader)->arena->context, NO_LOCATION, __VA_ARGS__)

static Target read_target(const Reader *reader, const char *value)
{
    if (strcmp(value, "x64") == 0)
        return TARGET_X64;
    if (strcmp(value, "x86") == 0 || strcmp(value, "wasm32") == 0)
        return TARGET_X86;
    REFUSE(reader, "unknown target '%s'; the targets are x64 and x86, and for compile wasm32",
           value);
}

static OptimisationLevel read_level(const Reader *reader, const char *value)
{
    if (strcmp(value, "0") == 0)
        return LEVEL_O0;
    if (strcmp(value, "2") == 0)
        return LEVEL_O2;
    REFUSE(reader, "unknown level '-O%s'; the levels are -O0 and -O2", value);
}

static ehc_form read_form(const Reader *reader, const char *value)
{
    if (strcmp(value, "funclet") == 0)
        return EHC_FUNCLET_PADS;
    if (strcmp(value, "endpad") == 0)
        return EHC_END_PADS;
    if (strcmp(value, "landingpad") == 0)
        return EHC_LANDING_PADS;
    REFUSE(reader, "unknown form '%s'; the forms are funclet, endpad and landingpad", value);
}

static TableFormat read_tables(const Reader *reader, const char *value)
{
    if (strcmp(value, "fh3") == 0)
        return TABLES_FH3;
    if (strcmp(value, "fh4") == 0)
        return TABLES_FH4;
    REFUSE(reader, "unknown format '%s'; the formats are fh3 and fh4", value);
}

static PassList read_passes(const Reader *reader, const char *list)
{
    VECTOR(const Pass *) passes = {0};
    for (bool has_more = *list != '\0'; has_more;) {
        const Text name = {list, strcspn(list, ",")};
        const Pass *pass = ehc_find_pass(name);
        if (!pass)
            REFUSE(reader, "unknown pass '%.*s'; --list-passes names them", TEXT_ARGUMENTS(name));
        PUSH(reader->arena, &passes, pass);
        has_more = list[name.length] == ',';
        list += name.length + 1;
    }
    return (PassList){passes.items, passes.count};
}

static void apply_option(Reader *reader, OptionId option, const char *value)
{
    Request *request = &reader->request;
    switch (option) {
    case OPTION_OUTPUT:
        if (*value == '\0')
            REFUSE(reader, "the name after -o is empty");
        request->output = value;
        break;
    case OPTION_TARGET:
        request->target = read_target(reader, value);
        request->wants_wasm = strcmp(value, "wasm32") == 0;
        break;
    case OPTION_LEVEL:
        request->level = read_level(reader, value);
        break;
    case OPTION_FORM:
        request->form = read_form(reader, value);
        break;
    case OPTION_TABLES:
        request->tables = read_tables(reader, value);
        break;
    case OPTION_LISTING:
        request->wants_listing = true;
        break;
    case OPTION_TRACE:
        request->wants_trace = true;
        break;
    case OPTION_PASSES:
        request->has_passes = true;
        request->passes = read_passes(reader, value);
        break;
    case OPTION_PRINT_AFTER_ALL:
        request->prints_after_all = true;
        break;
    case OPTION_LIST_PASSES:
        request->lists_passes = true;
        break;
    case OPTION_JSON:
        request->wants_json = true;
        break;
    case OPTION_FUNCTION:
        request->function = value;
        break;
    default:
        assert(option == OPTION_HELP);
        request->wants_help = true;
    }
}

/* The option's value, empty if it takes none, or null if the argument is some other option. */
static const char *match_option(Reader *reader, OptionId id, const char *argument)
{
    const Option *option = &ehc_options[id];
    if (!text_starts_with(text_of(argument), option->spelling))
        return NULL;
    const char *rest = argument + strlen(option->spelling);
    if (!option->takes_value)
        return *rest == '\0' ? rest : NULL;
    if (*rest == '\0' && id != OPTION_LEVEL) {
        if (!*reader->next)
            REFUSE(reader, "%s needs a value, as in %s", argument, option->synopsis);
        return *reader->next++;
    }
    if (option->spelling[1] != '-')
        return rest;
    return *rest == '=' ? rest + 1 : NULL;
}

static void read_option(Reader *reader, const char *argument)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const bool is_accepted = takes_option(reader->accepted, id);
        const char *value = is_accepted ? match_option(reader, id, argument) : NULL;
        if (value) {
            apply_option(reader, id, value);
            return;
        }
    }
    REFUSE(reader, "unknown option '%s'", argument);
}

Request ehc_read_request(Arena *arena, char *const *arguments, OptionSet accepted)
{
    Reader reader = {.arena = arena, .next = arguments, .accepted = accepted};
    Request *request = &reader.request;
    bool options_ended = false;
    while (*reader.next && !request->wants_help) {
        const char *argument = *reader.next++;
        if (options_ended || argument[0] != '-' || argument[1] == '\0') {
            if (request->input)
                REFUSE(&reader, "more than one input: '%s' and '%s'", request->input, argument);
            request->input = argument;
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
        } else {
            read_option(&reader, strcmp(argument, "-h") == 0 ? "--help" : argument);
        }
    }
    if (!request->input && !request->wants_help && !request->lists_passes)
        REFUSE(&reader, "no input file");
    return *request;
}
