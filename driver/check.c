/* `ehc check`: says whether Windows would accept the exception data of an object or an image. */
#include "inspect/check/check.h"

#include "driver/command.h"

static void run(Session *session)
{
    const Decoded decoded = ehc_load_binary(session);
    const Findings findings = ehc_check(&decoded);
    FOR_EACH (const Finding, finding, &findings) {
        ehc_put_format(&session->output, "%s: ", session->request.input);
        ehc_put_finding(&session->output, finding);
    }
    session->status = findings.count > 0;
    if (findings.count == 0)
        ehc_put_format(&session->output, "%s: sound; checked the tables of %u %s\n",
                       session->request.input, decoded.functions.count,
                       decoded.functions.count == 1 ? "function" : "functions and funclets");
}

const Command ehc_check_command = {
    .name = "check",
    .purpose = "check the exception tables of an object or an image",
    .description =
        "Holds a COFF object or PE image from any compiler to the rules of Windows and\n"
        "link.exe. Prints a line for each finding, and ends with status 1 if there is one.",
    .run = run,
};
