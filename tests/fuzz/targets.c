/* Takes an input as far through ehc as it will go. It may be refused, with one message, by the
 * steps that judge input. The steps that judge ehc's own work must not fail. */
#include "tests/fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>

#include "analysis/verify/verifier.h"
#include "api/source.h"
#include "inspect/demangle/demangle.h"
#include "inspect/read/coff.h"
#include "codegen/compile.h"
#include "codegen/wasm/wasm.h"
#include "inspect/read/archive.h"
#include "tests/harness/inspecting.h"
#include "ir/printer.h"
#include "toy/toy.h"
#include "inspect/check/check.h"

/* A valid module may have gigabytes of data. Beyond this, a trial runs out of memory. */
enum { LARGEST_ALLOCATION = 32 << 20 };

typedef struct Trial Trial;
struct Trial {
    Context context;
    Arena arena;
    Text input;
    void (*load)(Trial *trial); /* makes `module` from the input */
    Module *module;
    ehc_target target;
    ehc_form form;
    CompileOptions options;
    FuzzVerdict verdict;
    const char *duty; /* what is being checked, if a failure now is ehc's own fault */
    const char *pass;
    uint32_t error_count;
};

static void *allocate_modestly(size_t size)
{
    return size > LARGEST_ALLOCATION ? NULL : malloc(size);
}

static void *reallocate_modestly(void *memory, size_t size)
{
    return size > LARGEST_ALLOCATION ? NULL : realloc(memory, size);
}

static void blame(Trial *trial, const char *duty, const char *detail)
{
    static const char *const forms[] = {[EHC_FUNCLET_PADS] = "funclet",
                                        [EHC_END_PADS] = "endpad",
                                        [EHC_LANDING_PADS] = "landingpad"};
    trial->verdict = FUZZ_FAULT;
    (void)fprintf(stderr, "fault: %s (%s): %s\nwith --target=%s -O%d --tables=%s --eh=%s\n", duty,
                  trial->pass ? trial->pass : "no pass", detail,
                  trial->target == EHC_TARGET_X86 ? "x86" : "x64",
                  trial->options.level == LEVEL_O0 ? 0 : 2,
                  trial->options.tables == TABLES_FH4 ? "fh4" : "fh3", forms[trial->form]);
}

static void load_ir(Trial *trial);

/* IR spells out its ThrowInfos, so it can hold one that cannot be decoded. */
static bool is_excused(const Trial *trial, Text message)
{
    return trial->load == load_ir && (text_starts_with(message, "the ThrowInfo") ||
                                      text_starts_with(message, "the CatchableType"));
}

static void judge_error(void *user, const Diagnostic *diagnostic)
{
    Trial *trial = user;
    const char *message = diagnostic->message;
    const bool is_extra = ++trial->error_count > 1 && !strstr(message, " is not supported: ");
    if (is_extra || message[0] == '\0' || text_starts_with(text_of(message), "internal error"))
        blame(trial, "a refusal must be one clear message, or a list of what is not supported",
              message);
    else if (trial->duty && !strstr(message, "out of memory") &&
             !is_excused(trial, text_of(message)))
        blame(trial, trial->duty, message);
}

static void replace_module(Trial *trial, Module *module)
{
    ehc_module_destroy(trial->module);
    trial->module = module;
    if (!module)
        ehc_abandon(&trial->context);
}

static void parse(Trial *trial, Text text, ehc_target target)
{
    replace_module(trial,
                   ehc_module_parse(&trial->context, target, "fuzz.ll", text.bytes, text.length));
    trial->context.source = NULL;
    ehc_verify_module(trial->module);
}

static bool names_its_target(Trial *trial)
{
    Buffer text = {.arena = &trial->arena};
    ehc_put_bytes(&text, trial->input.bytes, trial->input.length);
    return strstr(ehc_buffer_string(&text), "target triple") != NULL;
}

static void load_ir(Trial *trial)
{
    parse(trial, trial->input, names_its_target(trial) ? EHC_TARGET_DEFAULT : trial->target);
    trial->target = ehc_module_target(trial->module);
}

static void load_toy(Trial *trial)
{
    replace_module(trial, ehc_module_create(&trial->context, trial->target));
    if (!ehc_toy_compile(trial->module, trial->form, "fuzz.toy", trial->input.bytes,
                         trial->input.length))
        ehc_abandon(&trial->context);
}

static void read_back(Trial *trial)
{
    Buffer text = {.arena = &trial->arena};
    trial->duty = "printed IR must read back";
    ehc_print_module(&text, trial->module);
    parse(trial, buffer_text(&text), trial->target);
    trial->duty = NULL;
}

static void run_passes(Trial *trial)
{
    FOR_EACH_STEP (step, trial->module, trial->options.level) {
        if (!ehc_run_step(step, trial->module))
            continue;
        trial->pass = ehc_passes[step->pass].name;
        trial->duty = "a pass must leave valid IR";
        ehc_verify_module(trial->module);
        trial->duty = NULL;
    }
}

/* IR spells out its ThrowInfos and descriptors, so it can ask for what these rules forbid. */
static bool judges_input(RuleId rule)
{
    return rule == RULE_THROWN_TYPE || rule == RULE_BY_REFERENCE || rule == RULE_CATCH_TYPE;
}

static void compile(Trial *trial)
{
    Buffer object = {.arena = &trial->arena};
    if (trial->target == EHC_TARGET_X86)
        trial->options.tables = TABLES_FH3;
    ehc_compile_module(trial->module, trial->options, &object);

    trial->duty = "the object must be sound";
    const Decoded decoded = ehc_decode(ehc_read_binary(&trial->arena, buffer_text(&object)));
    const Findings findings = ehc_check(&decoded);
    FOR_EACH (const Finding, finding, &findings) {
        if (trial->load == load_ir && judges_input(finding->rule))
            continue;
        Buffer text = {.arena = &trial->arena};
        ehc_put_finding(&text, finding);
        ehc_fail(&trial->context, NO_LOCATION, "%s", ehc_buffer_string(&text));
    }
}

static void compile_to_wasm(void *argument)
{
    Trial *trial = argument;
    trial->load(trial);
    ehc_compile_wasm(trial->module, trial->options.level, WASM_BINARY,
                     &(Buffer){.arena = &trial->arena});
}

/* WebAssembly refuses much that Windows takes, so only a fault changes the verdict. */
static void try_wasm(Trial *trial)
{
    trial->duty = NULL;
    if (trial->module->target == TARGET_X86)
        ehc_attempt(&trial->context, compile_to_wasm, trial);
}

static void try_program(void *argument)
{
    Trial *trial = argument;
    trial->load(trial);
    trial->verdict = FUZZ_REFUSED;
    read_back(trial);
    run_passes(trial);
    read_back(trial);
    trial->pass = NULL;
    trial->load(trial);
    compile(trial);
    try_wasm(trial);
}

/* Empty if the text cannot be compiled one function at a time. */
static Text stream(Trial *trial)
{
    char *padded = NEW_ARRAY(&trial->arena, char, trial->input.length + SOURCE_PADDING);
    if (trial->input.length > 0)
        memcpy(padded, trial->input.bytes, trial->input.length);
    Source source = {.path = "fuzz.ll", .text = {padded, trial->input.length}};
    ehc_prepare_source(&trial->arena, &source, LANGUAGE_IR);
    const Target given = trial->target == EHC_TARGET_X86 ? TARGET_X86 : TARGET_X64;
    Buffer object = {.arena = &trial->arena};
    Module module;
    ehc_module_init(&module, &trial->context);
    ehc_stream_module(&module, source, names_its_target(trial) ? TARGET_UNSPECIFIED : given,
                      trial->options, &object);
    ehc_module_finish(&module);
    return buffer_text(&object);
}

static void try_ir(void *argument)
{
    Trial *trial = argument;
    const Text streamed = stream(trial);
    if (streamed.length > 0) {
        Buffer whole = {.arena = &trial->arena};
        trial->duty = "what is streamed must compile as a whole, to the same bytes";
        load_ir(trial);
        ehc_compile_module(trial->module, trial->options, &whole);
        if (!text_equals(streamed, buffer_text(&whole)))
            ehc_fail(&trial->context, NO_LOCATION, "they differ");
        trial->duty = NULL;
    }
    try_program(trial);
}

static void inspect(Trial *trial, Text file)
{
    const Decoded decoded = ehc_decode(ehc_read_binary(&trial->arena, file));
    trial->verdict = FUZZ_REFUSED;
    Buffer text = {.arena = &trial->arena};
    const Findings findings = ehc_check(&decoded);
    FOR_EACH (const Finding, finding, &findings)
        ehc_put_finding(&text, finding);
    dump_in_every_way(&decoded);
}

static void try_object(void *argument)
{
    Trial *trial = argument;
    if (!ehc_is_archive(trial->input)) {
        inspect(trial, trial->input);
        return;
    }
    const ArchiveMembers members = ehc_read_archive(&trial->arena, trial->input);
    FOR_EACH (const ArchiveMember, member, &members)
        if (member->is_coff)
            inspect(trial, member->contents);
}

static void try_name(void *argument)
{
    Trial *trial = argument;
    const Text input = trial->input;
    trial->duty = "demangling must not fail";
    const bool is_symbol = ehc_demangle_symbol(&trial->arena, input).bytes != input.bytes;
    const bool is_type = ehc_demangle_type(&trial->arena, input).bytes != input.bytes;
    ehc_demangle_name(&trial->arena, input);
    trial->duty = NULL;
    if (!is_symbol && !is_type)
        ehc_fail(&trial->context, NO_LOCATION, "this is no mangled name");
}

static void choose_route(Trial *trial)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < trial->input.length; i++)
        hash = (hash + (uint8_t)trial->input.bytes[i]) * 0x01000193;
    hash >>= 16;
    trial->target = hash & 1 ? EHC_TARGET_X86 : EHC_TARGET_X64;
    trial->options.level = hash & 2 ? LEVEL_O2 : LEVEL_O0;
    trial->options.tables = hash & 4 ? TABLES_FH4 : TABLES_FH3;
    static const ehc_form forms[] = {EHC_FUNCLET_PADS, EHC_END_PADS, EHC_LANDING_PADS};
    trial->form = forms[(hash >> 3) % COUNT_OF(forms)];
}

static FuzzVerdict run_trial(Trial trial, void (*work)(void *))
{
    ehc_context_init(&trial.context, judge_error, &trial);
    trial.context.allocate = allocate_modestly;
    trial.context.reallocate = reallocate_modestly;
    trial.arena.context = &trial.context;
    choose_route(&trial);
    const bool has_finished = ehc_attempt(&trial.context, work, &trial);
    if (has_finished && trial.verdict != FUZZ_FAULT) /* try_wasm may find a fault, and go on */
        trial.verdict = FUZZ_ACCEPTED;
    else if (trial.error_count == 0)
        blame(&trial, "a refusal must be one clear message", "there was none");
    ehc_module_destroy(trial.module);
    ehc_arena_free(&trial.arena);
    ehc_context_finish(&trial.context);
    return trial.verdict;
}

FuzzVerdict fuzz_ir(Text input)
{
    return run_trial((Trial){.input = input, .load = load_ir}, try_ir);
}

FuzzVerdict fuzz_toy(Text input)
{
    return run_trial((Trial){.input = input, .load = load_toy}, try_program);
}

FuzzVerdict fuzz_object(Text input)
{
    return run_trial((Trial){.input = input}, try_object);
}

FuzzVerdict fuzz_name(Text input)
{
    return run_trial((Trial){.input = input}, try_name);
}
