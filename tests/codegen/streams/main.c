/* usage: check-streams OBJECT LISTING
 *
 * Prints each place where ehc's machine code breaks a rule. The status is 1 if there is one, and 2
 * if the input cannot be read. */
#include <stdio.h>

#include "inspect/read/coff.h"
#include "support/context.h"
#include "tests/codegen/streams/stream.h"

typedef struct {
    const char *object_path, *listing_path;
    Stream stream;
} Job;

void complain(Stream *stream, Reference at, const char *complaint)
{
    stream->complaint_count++;
    (void)printf("%s: %s\n", ehc_describe_address(stream->decoded.binary, at), complaint);
}

static void report(void *user, const Diagnostic *diagnostic)
{
    (void)fprintf(user, "%s\n", diagnostic->message);
}

/* A zero byte follows the contents. */
static char *read_file(Arena *arena, const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        ehc_fail(arena->context, NO_LOCATION, "cannot open %s", path);
    const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *bytes = NULL;
    if (length >= 0 && fseek(file, 0, SEEK_SET) == 0) {
        bytes = NEW_ARRAY(arena, char, (size_t)length + 1);
        *size = fread(bytes, 1, (size_t)length, file);
    }
    if (fclose(file) != 0 || !bytes || *size != (size_t)length)
        ehc_fail(arena->context, NO_LOCATION, "cannot read %s", path);
    return bytes;
}

static void run(void *argument)
{
    Job *job = argument;
    Stream *stream = &job->stream;
    size_t size = 0;
    const char *object = read_file(stream->arena, job->object_path, &size);
    stream->decoded = ehc_decode(ehc_read_binary(stream->arena, (Text){object, size}));
    read_listing(stream, read_file(stream->arena, job->listing_path, &size));
    FOR_EACH (const DecodedFunction, function, &stream->decoded.functions)
        check_tables(stream, function);
    FOR_EACH (const Piece, piece, &stream->pieces) {
        check_probes(stream, piece);
        if (stream->decoded.binary->target == TARGET_X64) {
            check_frame(stream, piece);
            check_calls(stream, piece);
        }
    }
}

int main(int count, char **arguments)
{
    if (count != 3) {
        (void)fputs("usage: check-streams OBJECT LISTING\n", stderr);
        return 2;
    }
    Context context;
    ehc_context_init(&context, report, stderr);
    Arena arena = {.context = &context};
    Job job = {arguments[1], arguments[2], {.arena = &arena}};
    const bool has_run = ehc_attempt(&context, run, &job);
    ehc_arena_free(&arena);
    ehc_context_finish(&context);
    return has_run ? job.stream.complaint_count > 0 : 2;
}
