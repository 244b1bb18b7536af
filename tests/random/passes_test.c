/* No pass changes what a random toy program prints in the interpreter, and the tables that it
 * is then compiled to agree with its edges at every throw.
 *
 * EHC_SEED is the first seed, and EHC_SEED_COUNT the number of seeds. */
#include <stdlib.h>

#include "analysis/verify/verifier.h"
#include "interp/trace.h"
#include "tests/harness/harness.h"
#include "tests/random/planted.h"
#include "tests/random/programs.h"
#include "tests/random/shuffle.h"
#include "toy/toy.h"
#include "transforms/pipeline.h"

enum { SEED_COUNT = 24, STEP_LIMIT = 1000000000 };

static const struct {
    const char *name;
    ehc_form form;
} forms[] = {
    {"funclet", EHC_FUNCLET_PADS}, {"endpad", EHC_END_PADS}, {"landingpad", EHC_LANDING_PADS}};

typedef struct {
    OptimisationLevel level;
    bool is_shuffled, is_traced;
} Route;

typedef struct {
    Batch batch;
    Text source;
    const char *expected; /* what the first run printed */
    ehc_target target;
    size_t form; /* in `forms` */
    Route route;
    TableFormat tables;
    const char *stage;
    Module *module;
    const Listing *listing; /* once it has been compiled */
} Trial;

static void collect(void *user, Stream stream, Text text)
{
    (void)stream;
    ehc_put_bytes(user, text.bytes, text.length);
}

static void check_output(Fixture *fixture, Trial *trial)
{
    Buffer output = {.arena = &fixture->arena};
    const RunOptions options = {.write = collect, .user = &output, .step_limit = STEP_LIMIT};
    if (!trial->listing)
        ehc_verify_module(trial->module);
    const int status = trial->listing ? ehc_trace(trial->listing, options, (TraceOptions){0})
                                      : ehc_interpret(trial->module, options);
    const char *printed = ehc_buffer_string(&output);
    if (!trial->expected)
        trial->expected = printed;
    if (status != 0 || count_occurrences(printed, "\n") < 3)
        ehc_fail(&fixture->context, NO_LOCATION, "status %d after printing %s", status, printed);
    uint32_t line = 1;
    for (size_t i = 0; printed[i] || trial->expected[i]; i++) {
        if (printed[i] != trial->expected[i])
            ehc_fail(&fixture->context, NO_LOCATION, "line %u of the output differs", line);
        line += printed[i] == '\n';
    }
}

static void lower_source(Fixture *fixture, Trial *trial)
{
    trial->stage = "the front end";
    trial->listing = NULL;
    if (!ehc_toy_compile(trial->module, forms[trial->form].form, "random.toy", trial->source.bytes,
                         trial->source.length))
        ehc_abandon(&fixture->context);
    if (trial->route.is_shuffled)
        shuffle_blocks(trial->module, trial->batch.first_seed);
}

static void follow_route(Fixture *fixture)
{
    Trial *trial = fixture->data;
    lower_source(fixture, trial);
    check_output(fixture, trial);
    FOR_EACH_STEP (step, trial->module, trial->route.level) {
        trial->stage = ehc_passes[step->pass].name;
        if (ehc_run_step(step, trial->module))
            check_output(fixture, trial);
    }
}

static void trace_route(Fixture *fixture)
{
    Trial *trial = fixture->data;
    lower_source(fixture, trial);
    trial->stage = trial->tables == TABLES_FH4 ? "compiling with FH4" : "compiling";
    const CompileOptions options = {.level = trial->route.level, .tables = trial->tables};
    trial->listing = ehc_list_module(trial->module, options, false, &fixture->arena);
    check_output(fixture, trial);
}

static void check_route(Fixture *fixture, Trial *trial, Step *step)
{
    fixture->data = trial;
    trial->module = ehc_module_create(&fixture->context, trial->target);
    assert_non_null(trial->module);
    const bool agrees = try_step(fixture, step);
    ehc_module_destroy(trial->module);
    if (!agrees)
        fail_test("seed %u, %s, %s, %s%s, after %s: %s\n%u: %s", trial->batch.first_seed,
                  forms[trial->form].name, trial->target == EHC_TARGET_X64 ? "x64" : "x86",
                  trial->route.level == LEVEL_O0 ? "-O0" : "-O2",
                  trial->route.is_shuffled ? ", shuffled" : "", trial->stage,
                  fixture->error.message, fixture->error.line, fixture->error.source_line);
}

static void check_form(Fixture *fixture, Trial *trial)
{
    check_route(fixture, trial, follow_route);
    if (!trial->route.is_traced)
        return;
    const TableFormat last = trial->target == EHC_TARGET_X64 ? TABLES_FH4 : TABLES_FH3;
    for (trial->tables = TABLES_FH3; trial->tables <= last; trial->tables++)
        check_route(fixture, trial, trace_route);
}

static Trial start_trial(Fixture *fixture, Family family, uint32_t seed)
{
    const Batch batch = {
        .family = family, .as_toy = true, .first_seed = seed, .count = 1, .features = ALL_FEATURES};
    Buffer source = {.arena = &fixture->arena};
    print_batch(&source, batch);
    return (Trial){.batch = batch, .source = buffer_text(&source)};
}

static void check_seed(Fixture *fixture, Family family, uint32_t seed)
{
    static const Route routes[] = {
        {LEVEL_O0, false, true}, {LEVEL_O2, false, false}, {LEVEL_O2, true, true}};
    const ArenaMark mark = ehc_arena_mark(&fixture->arena);
    Trial trial = start_trial(fixture, family, seed);
    for (trial.target = EHC_TARGET_X64; trial.target <= EHC_TARGET_X86; trial.target++) {
        for (size_t i = 0; i < COUNT_OF(routes); i++) {
            trial.route = routes[i];
            for (trial.form = 0; trial.form < COUNT_OF(forms); trial.form++)
                check_form(fixture, &trial);
        }
    }
    ehc_arena_release(&fixture->arena, mark);
}

static void check_family(Fixture *fixture, Family family)
{
    const uint32_t first = (uint32_t)random_start(1).state;
    const char *chosen = getenv("EHC_SEED_COUNT");
    const uint32_t count = chosen ? (uint32_t)strtoul(chosen, NULL, 10) : SEED_COUNT;
    assert_true(count > 0);
    for (uint32_t i = 0; i < count; i++)
        check_seed(fixture, family, first + i);
}

static void passes_keep_the_output_of_programs_that_throw(Fixture *fixture)
{
    check_family(fixture, FAMILY_TOY);
}

static void passes_keep_the_output_of_programs_that_raise_and_fault(Fixture *fixture)
{
    check_family(fixture, FAMILY_SEH);
}

static void check_output_again(Fixture *fixture)
{
    check_output(fixture, fixture->data);
}

static bool notices_planted_pass(Fixture *fixture, uint32_t seed)
{
    Trial trial = start_trial(fixture, FAMILY_TOY, seed);
    trial.module = ehc_module_create(&fixture->context, EHC_TARGET_X64);
    lower_source(fixture, &trial);
    check_output(fixture, &trial);
    merge_cleanups_heedless_of_arguments(trial.module);
    ehc_verify_module(trial.module);
    fixture->data = &trial;
    const bool is_noticed = !try_step(fixture, check_output_again);
    fixture->data = NULL;
    ehc_module_destroy(trial.module);
    return is_noticed;
}

/* So many notice it that any other run of as many seeds would too. */
static void a_pass_that_merges_unlike_cleanups_is_noticed(Fixture *fixture)
{
    uint32_t noticed = 0;
    for (uint32_t seed = 1; seed <= SEED_COUNT; seed++)
        noticed += notices_planted_pass(fixture, seed);
    print_message("%u of %d seeds notice it\n", (unsigned)noticed, SEED_COUNT);
    assert_true(noticed >= SEED_COUNT / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_pass_that_merges_unlike_cleanups_is_noticed),
        TEST(passes_keep_the_output_of_programs_that_throw),
        TEST(passes_keep_the_output_of_programs_that_raise_and_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
