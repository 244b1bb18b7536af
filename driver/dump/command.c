/* `ehc dump`: show the exception data of an object or an image. */
#include "driver/command.h"

#include "driver/dump/dump.h"

static void run(Session *session)
{
    const Decoded decoded = ehc_load_binary(session);
    ehc_dump(&decoded, session->request.wants_json ? TREE_AS_JSON : TREE_AS_TEXT,
             session->request.function, &session->output);
}

const Command ehc_dump_command = {
    .name = "dump",
    .purpose = "show the exception tables of an object file or image",
    .description = "Shows the unwind codes, C++ tables, SEH scope tables and ThrowInfos in IN,\n"
                   "a COFF object or PE image for x86 or x64 from any compiler.",
    .options = OPTION_BIT(JSON) | OPTION_BIT(FUNCTION),
    .run = run,
};
