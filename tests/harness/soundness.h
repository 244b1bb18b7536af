/* Putting what a test has compiled through the checker. */
#ifndef EHC_TESTS_HARNESS_SOUNDNESS_H
#define EHC_TESTS_HARNESS_SOUNDNESS_H

#include "tests/harness/harness.h"
#include "inspect/check/check.h"

/* The file is an object or an image. */
Findings findings_in(Fixture *fixture, const Buffer *file);
void assert_sound(Fixture *fixture, const Buffer *file);

#endif
