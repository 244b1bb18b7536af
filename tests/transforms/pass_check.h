/* What the tests of all passes share. */
#ifndef EHC_TESTS_TRANSFORMS_PASS_CHECK_H
#define EHC_TESTS_TRANSFORMS_PASS_CHECK_H

#include "tests/harness/harness.h"

/* Runs a pass, verifies the result, and checks that a second run changes nothing. Says whether the
 * first did, having checked that the pass knows. */
bool run_checked(Fixture *fixture, const char *pass);

/* Holds a function to what pipeline.h promises the code generator. */
void assert_is_prepared(const Function *function);

uint32_t count_opcode(const Function *function, Opcode opcode);

/* What the fixture's module prints in the interpreter. A run that fails ends in "stopped". */
const char *interpreted_output(Fixture *fixture);

/* Parses a `void @f(i32)` for x86, together with inputs/world.ll, which has all that it may call.
 */
Function *parse_in_world(Fixture *fixture, const char *text);

/* What that module prints with each of so many seeds, a line for each. */
const char *behaviour_of(Fixture *fixture, uint8_t runs);

#endif
