/* Two threads, each with its own context, parse, interpret, compile and fail at once. They must get
 * what one thread gets alone. With a second argument they share a counter, a race that proves the
 * sanitizer to be awake. */
#include <ehc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *text;
    size_t length;
    unsigned *racing;
    uint32_t digest, errors;
} Job;

static void absorb(void *user, ehc_stream stream, const char *bytes, size_t size)
{
    Job *job = user;
    for (size_t i = 0; i < size; i++)
        job->digest = job->digest * 31 + (uint8_t)bytes[i] + stream;
}

static void count_error(void *user, const ehc_diagnostic *diagnostic)
{
    ((Job *)user)->errors += diagnostic->message != NULL;
}

static void *work(void *argument)
{
    Job *job = argument;
    ehc_context *context = ehc_context_create(count_error, job);
    for (int round = 0; round < 4; round++) {
        if (job->racing)
            ++*job->racing;
        ehc_module *module =
            ehc_module_parse(context, EHC_TARGET_DEFAULT, NULL, job->text, job->length);
        const ehc_signature signature =
            ehc_signature_create(module, EHC_CDECL, ehc_type_void(), NULL, 0, false);
        ehc_build_return(
            ehc_function_define(module, ehc_function_declare(module, "built", signature, 0)),
            (ehc_value){0});
        ehc_module_interpret(module, &(ehc_interpret_options){.write = absorb, .user = job}, NULL);
        const ehc_output output = ehc_module_compile(
            module, &(ehc_compile_options){.level = round & 2, .is_executable = round & 1});
        absorb(job, EHC_STANDARD_OUTPUT, (const char *)output.bytes, output.size);
        ehc_module_destroy(module);
    }
    ehc_module_parse(context, EHC_TARGET_DEFAULT, NULL, "wrong", strlen("wrong"));
    ehc_context_destroy(context);
    return NULL;
}

int main(int count, char **arguments)
{
    static char text[1 << 16];
    FILE *file = count > 1 ? fopen(arguments[1], "rb") : NULL;
    if (!file)
        return 2;
    unsigned counter = 0;
    Job alone = {.text = text,
                 .length = fread(text, 1, sizeof text, file),
                 .racing = count > 2 ? &counter : NULL};
    (void)fclose(file);
    Job jobs[] = {alone, alone};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        if (pthread_create(&threads[i], NULL, work, &jobs[i]) != 0)
            return 2;
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    work(&alone);
    return !(jobs[0].digest == alone.digest && jobs[1].digest == alone.digest &&
             jobs[0].errors == 1 && jobs[1].errors == 1);
}
