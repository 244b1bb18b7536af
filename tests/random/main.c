/* Prints the random programs of a range of seeds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/context.h"
#include "tests/random/programs.h"

#define AS_NAME(id, name) name,
static const char *const feature_names[] = {FEATURES(AS_NAME)};
#undef AS_NAME

static const struct {
    const char *name;
    Family family;
    bool as_toy;
} kinds[] = {{"cpp", FAMILY_CPP, false},
             {"toy", FAMILY_TOY, true},
             {"toy-as-cpp", FAMILY_TOY, false},
             {"seh", FAMILY_SEH, true}};

typedef struct {
    Arena arena;
    Batch batch;
} Request;

static void print_programs(void *argument)
{
    Request *request = argument;
    Buffer text = {.arena = &request->arena};
    print_batch(&text, request->batch);
    (void)fputs(ehc_buffer_string(&text), stdout);
}

static bool read_kind(const char *name, Batch *batch)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(name, kinds[i].name) == 0) {
            batch->family = kinds[i].family;
            batch->as_toy = kinds[i].as_toy;
            return true;
        }
    }
    return false;
}

static bool read_number(const char *text, uint32_t *number)
{
    char *end = NULL;
    const unsigned long long value = strtoull(text, &end, 10);
    *number = (uint32_t)value;
    return end != text && *end == '\0' && value <= INT32_MAX;
}

static bool leave_out(const char *name, FeatureMask *features)
{
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (strcmp(name, feature_names[feature]) == 0) {
            *features &= ~(1U << feature);
            return true;
        }
    }
    return false;
}

static int usage(void)
{
    (void)fputs("usage: generate cpp|toy|toy-as-cpp|seh FIRST_SEED COUNT "
                "[FEATURE_TO_LEAVE_OUT...]\nfeatures:",
                stderr);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        (void)fprintf(stderr, " %s", feature_names[feature]);
    (void)fputs("\n", stderr);
    return 2;
}

static void report(void *user, const Diagnostic *diagnostic)
{
    (void)user;
    (void)fprintf(stderr, "generate: %s\n", diagnostic->message);
}

int main(int argc, char **argv)
{
    Context context;
    Request request = {.arena = {.context = &context}, .batch.features = ALL_FEATURES};
    if (argc < 4 || !read_kind(argv[1], &request.batch) ||
        !read_number(argv[2], &request.batch.first_seed) ||
        !read_number(argv[3], &request.batch.count))
        return usage();
    for (int i = 4; i < argc; i++)
        if (!leave_out(argv[i], &request.batch.features))
            return usage();

    ehc_context_init(&context, report, NULL);
    const bool done = ehc_attempt(&context, print_programs, &request);
    ehc_arena_free(&request.arena);
    ehc_context_finish(&context);
    return !done || fflush(stdout) != 0 || ferror(stdout);
}
