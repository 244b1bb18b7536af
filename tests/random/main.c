/* Prints the random programs of a range of seeds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/context.h"
#include "tests/random/tree.h"

#define AS_NAME(id, name) name,
static const char *const feature_names[] = {FEATURES(AS_NAME)};
#undef AS_NAME

typedef struct {
    Arena arena;
    uint32_t first, count;
    FeatureMask features;
} Request;

static void print_programs(void *argument)
{
    Request *request = argument;
    const Program **programs = NEW_ARRAY(&request->arena, const Program *, request->count);
    for (uint32_t i = 0; i < request->count; i++)
        programs[i] = generate_program(&request->arena, request->first + i, request->features);
    print_cpp(programs, request->count);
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
    (void)fputs("usage: generate FIRST_SEED COUNT [FEATURE_TO_LEAVE_OUT...]\nfeatures:", stderr);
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
    Request request = {.arena = {.context = &context}, .features = ALL_FEATURES};
    if (argc < 3 || !read_number(argv[1], &request.first) || !read_number(argv[2], &request.count))
        return usage();
    for (int i = 3; i < argc; i++)
        if (!leave_out(argv[i], &request.features))
            return usage();

    ehc_context_init(&context, report, NULL);
    const bool done = ehc_attempt(&context, print_programs, &request);
    ehc_arena_free(&request.arena);
    ehc_context_finish(&context);
    return !done || fflush(stdout) != 0 || ferror(stdout);
}
