/* `ehc run`: interpret a program, and end with its status. */
#include "driver/command.h"

#include <errno.h>

#include "analysis/verifier.h"
#include "interp/interpreter.h"

/* Nothing is held back, so that output is seen in order, and before any error. */
static void write_stream(void *context, Stream stream, Text text)
{
    FILE *file = stream == STREAM_ERROR ? stderr : stdout;
    if (text.length > 0 &&
        (fwrite(text.bytes, 1, text.length, file) != text.length || fflush(file) != 0))
        ehc_fail(context, NO_LOCATION, "cannot write the program's output: %s", strerror(errno));
}

static void run(Session *session)
{
    Module *module = ehc_load_module(session);
    if (session->request.level == LEVEL_O2) {
        const PassList passes = ehc_pipeline(LEVEL_O2);
        for (uint32_t i = 0; i < passes.count; i++)
            ehc_run_pass(passes.items[i], module);
        ehc_verify_module(module);
    }
    session->status =
        ehc_interpret(module, (RunOptions){.write = write_stream, .user = &session->context});
}

const Command ehc_run_command = {
    .name = "run",
    .purpose = "run a program in the interpreter",
    .description = "Runs `main` as Windows would, on any system, and ends with its status.\n"
                   "With -O2 the passes of `ehc compile -O2` run first.",
    .options = OPTION_BIT(TARGET) | OPTION_BIT(LEVEL) | OPTION_BIT(FORM) | OPTION_BIT(TABLES) |
               OPTION_BIT(TRACE),
    .settle_request = ehc_refuse_fh4_on_x86,
    .run = run,
};
