/* What the tests of the public builder share: one module under construction, and its errors. */
#ifndef EHC_TESTS_API_BUILDING_H
#define EHC_TESTS_API_BUILDING_H

#include "ehc.h"
#include "tests/harness/harness.h"

#define I32 ehc_type_integer(32)
#define INT(value) ehc_const_integer(builder, I32, value)
#define NOTHING ((ehc_value){0})

enum { LONGEST_MESSAGE = 256 };

extern ehc_context *context;
extern ehc_module *module;
extern ehc_builder *builder;
extern unsigned errors;
extern uint32_t line; /* these two are of the latest error */
extern char message[LONGEST_MESSAGE];

int open_context(void **state);
int close_context(void **state);

/* A new module, with the builder in its `main`. */
void start(ehc_target target);

ehc_global declare(const char *name, ehc_convention convention);
ehc_signature taking_integer(bool is_variadic);
void assert_refused(const char *part); /* and starts again */
void assert_runs_and_compiles(int expected);

#endif
