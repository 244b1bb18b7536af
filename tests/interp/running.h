/* Running small programs in tests. They may use what running.c declares, such as `@say(i32)`, which
 * prints a character, and `@throw(i32)`, whose object says '~' when it is destroyed. */
#ifndef EHC_TESTS_INTERP_RUNNING_H
#define EHC_TESTS_INTERP_RUNNING_H

#include "tests/harness/harness.h"

#define CXX "personality ptr @__CxxFrameHandler3"
#define SEH "personality ptr @_except_handler3"

/* Checks the program as it is written, and again after each pass of the pipeline. */
void assert_runs(Fixture *fixture, const char *ir, const char *output, int status);

/* The same for a file NAME.ll, which must print NAME.out and end with status 0. */
void assert_file_runs(Fixture *fixture, const char *name);

/* A line of 0 stands for any in the shared declarations. */
void assert_run_fails(Fixture *fixture, const char *ir, const char *output, uint32_t line,
                      const char *message);

#endif
