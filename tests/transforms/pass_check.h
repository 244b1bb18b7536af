/* What the tests of all passes share. */
#ifndef EHC_TESTS_TRANSFORMS_PASS_CHECK_H
#define EHC_TESTS_TRANSFORMS_PASS_CHECK_H

#include "tests/harness/harness.h"

/* Runs a pass, verifies the result, and checks that a second run changes nothing. Says whether the
 * first did, having checked that the pass knows. */
bool run_checked(Fixture *fixture, const char *pass);

/* Holds a function to what passes.h promises the code generator. */
void assert_is_prepared(const Function *function);

uint32_t count_opcode(const Function *function, Opcode opcode);

/* Runs a function whose external callees are played by a seeded oracle: each returns a random
 * number, an invoke throws at random (always, if it is noreturn), and a catchswitch picks a target
 * at random. Running adds constants to the function. */
typedef struct {
    uint64_t trace; /* a hash of the arguments of all the calls made */
    ValueId result; /* a constant, if the function got to return one */
} Outcome;

Outcome evaluate(Function *function, const ValueId *arguments, uint64_t seed);

#endif
