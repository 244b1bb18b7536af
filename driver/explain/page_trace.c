/* Runs the program for the page, and keeps the trace. However the run ends, there is a page: an
 * error is only the trace's last line. */
#include "driver/explain/page.h"

#include <stdio.h>

#include "interp/trace.h"
#include "support/phrase.h"

enum {
    MOST_INSTRUCTIONS = 10000000,
    MOST_STEPS = 2000,
    MOST_FRAMES = 6,  /* of a step, around the one that it concerns */
    MOST_OUTPUT = 400 /* bytes between two steps */
};

typedef struct {
    TraceStep step;
    Buffer output; /* what was printed before it */
    uint32_t first_frame;
} KeptStep;

typedef struct {
    const Listing *listing;
    VECTOR(KeptStep) steps;
    Buffer output;
    const char *ending;
    char error[400]; /* not in the arena, since lack of memory is an error too */
    uint32_t error_line;
} Recording;

static void keep_output(void *user, Stream stream, Text text)
{
    (void)stream;
    Buffer *output = &((Recording *)user)->output;
    if (output->count > MOST_OUTPUT || text.length == 0)
        return;
    const size_t room = MOST_OUTPUT - output->count;
    ehc_put_bytes(output, text.bytes, MIN(text.length, room));
    if (text.length > room)
        ehc_put_string(output, " [...]");
}

static void keep_step(void *user, const TraceStep *step)
{
    Recording *recording = user;
    Arena *arena = recording->listing->arena;
    if (recording->steps.count == MOST_STEPS) {
        recording->ending = ehc_phrase(
            arena, "The page keeps only the first %d steps; `ehc run --trace` prints them all.",
            MOST_STEPS);
        ehc_abandon(recording->listing->module->context);
    }
    KeptStep kept = {.step = *step, .output = recording->output};
    if (step->frame_count > MOST_FRAMES && step->current_frame > MOST_FRAMES / 2)
        kept.first_frame = step->current_frame - MOST_FRAMES / 2;
    const uint32_t rest = step->frame_count - kept.first_frame;
    kept.step.frames = DUPLICATE(arena, step->frames + kept.first_frame, MIN(rest, MOST_FRAMES));
    kept.step.sentence = ehc_phrase(arena, "%s", step->sentence);
    PUSH(arena, &recording->steps, kept);
    recording->output = (Buffer){.arena = arena};
}

static void keep_error(void *user, const Diagnostic *diagnostic)
{
    Recording *recording = user;
    (void)snprintf(recording->error, sizeof recording->error, "The run stops: %s.",
                   diagnostic->message);
    recording->ending = recording->error;
    recording->error_line = diagnostic->line;
}

static void run(void *argument)
{
    Recording *recording = argument;
    const int status = ehc_trace(
        recording->listing,
        (RunOptions){.write = keep_output, .user = recording, .step_limit = MOST_INSTRUCTIONS},
        (TraceOptions){.step = keep_step, .user = recording});
    recording->ending =
        ehc_phrase(recording->listing->arena, "The program ends with status %d.", status);
}

static void record(Recording *recording)
{
    Context *context = recording->listing->module->context;
    void (*const report)(void *, const Diagnostic *) = context->report;
    void *const user = context->user;
    context->report = keep_error;
    context->user = recording;
    ehc_attempt(context, run, recording);
    context->report = report;
    context->user = user;
    if (context->has_run_out) /* which is no ending of the program's own */
        ehc_fail_out_of_memory(context);
}

static void write_frames(const Page *page, const KeptStep *kept)
{
    TreeWriter *json = page->json;
    const TraceStep *step = &kept->step;
    ehc_write_number(json, "firstFrame", kept->first_frame);
    ehc_write_number(json, "frameCount", step->frame_count);
    ehc_open_group(json, GROUP_LIST, "frames");
    for (uint32_t i = 0; i < MOST_FRAMES && kept->first_frame + i < step->frame_count; i++) {
        const TraceFrame *frame = &step->frames[i];
        ehc_open_group(json, GROUP_ROW, NULL);
        write_string(json, "name", frame->function->pieces.items[frame->piece].symbol);
        ehc_write_number(json, "state", frame->state);
        ehc_write_flag(json, "isUnwound", frame->is_unwound);
        ehc_write_flag(json, "isCurrent", kept->first_frame + i == step->current_frame);
        ehc_close_group(json);
    }
    ehc_close_group(json);
}

static void write_step(const Page *page, const KeptStep *kept)
{
    TreeWriter *json = page->json;
    const TraceStep *step = &kept->step;
    ehc_open_group(json, GROUP_RECORD, NULL);
    ehc_write_text(json, "output", buffer_text(&kept->output));
    write_string(json, "sentence", step->sentence);
    ehc_write_flag(json, "isThrow", step->kind == TRACE_THROW);
    ehc_write_number(json, "depth", step->depth);
    if (step->function)
        ehc_write_number(json, "function", step->function->function->global);
    ehc_write_number(json, "block", step->block);
    ehc_write_number(json, "value", step->value);
    ehc_write_number(json, "state", step->state);
    if (step->has_row)
        ehc_write_page_address(page, "row", step->row);
    write_frames(page, kept);
    ehc_close_group(json);
}

void ehc_write_page_trace(const Page *page)
{
    Recording recording = {.listing = page->listing, .output.arena = page->listing->arena};
    record(&recording);

    TreeWriter *json = page->json;
    ehc_open_group(json, GROUP_RECORD, "trace");
    ehc_open_group(json, GROUP_LIST, "steps");
    FOR_EACH (const KeptStep, kept, &recording.steps)
        write_step(page, kept);
    ehc_close_group(json);
    ehc_write_text(json, "output", buffer_text(&recording.output));
    write_string(json, "ending", recording.ending);
    ehc_write_number(json, "endingLine", recording.error_line);
    ehc_close_group(json);
}
