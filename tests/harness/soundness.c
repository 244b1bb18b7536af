/* Putting what a test has compiled through the checker. */
#include "tests/harness/soundness.h"

#include "inspect/read/coff.h"

Findings findings_in(Fixture *fixture, const Buffer *file)
{
    const Decoded decoded = ehc_decode(ehc_read_binary(&fixture->arena, buffer_text(file)));
    return ehc_check(&decoded);
}

void assert_sound(Fixture *fixture, const Buffer *file)
{
    const Findings findings = findings_in(fixture, file);
    Buffer text = {.arena = &fixture->arena};
    FOR_EACH (const Finding, finding, &findings)
        ehc_put_finding(&text, finding);
    if (findings.count > 0)
        fail_test("%s", ehc_buffer_string(&text));
}
