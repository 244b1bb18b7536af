/* Copies IR from standard input to standard output, with the blocks of each function shuffled. */
#include <stdio.h>
#include <stdlib.h>

#include "ehc.h"
#include "support/buffer.h"
#include "tests/random/shuffle.h"

typedef struct {
    Arena arena;
    Module *module;
    uint64_t seed;
} Job;

static void report(void *user, const ehc_diagnostic *diagnostic)
{
    (void)user;
    (void)fprintf(stderr, "shuffle: line %u: %s\n", diagnostic->line, diagnostic->message);
}

static void shuffle_input(void *argument)
{
    Job *job = argument;
    Context *context = job->arena.context;
    Buffer input = {.arena = &job->arena};
    while (!feof(stdin)) {
        char chunk[BUFSIZ];
        ehc_put_bytes(&input, chunk, fread(chunk, 1, sizeof chunk, stdin));
        if (ferror(stdin))
            ehc_fail(context, NO_LOCATION, "cannot read the input");
    }
    job->module =
        ehc_module_parse(context, EHC_TARGET_DEFAULT, "-", ehc_buffer_string(&input), input.count);
    if (!job->module)
        ehc_abandon(context);
    shuffle_blocks(job->module, job->seed);
    const ehc_output output = ehc_module_print(job->module);
    if (!output.bytes)
        ehc_abandon(context);
    (void)fwrite(output.bytes, 1, output.size, stdout);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        (void)fputs("usage: shuffle SEED <IN.ll >OUT.ll\n", stderr);
        return 2;
    }
    Context *context = ehc_context_create(report, NULL);
    Job job = {.arena.context = context, .seed = strtoull(argv[1], NULL, 10)};
    const bool done = context && ehc_attempt(context, shuffle_input, &job);
    ehc_module_destroy(job.module);
    ehc_arena_free(&job.arena);
    ehc_context_destroy(context);
    return !done || fflush(stdout) != 0 || ferror(stdout);
}
