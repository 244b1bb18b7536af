/* What the generators of expressions and of statements share.
 *
 * C leaves the order of a call's arguments open, so at most one of them may draw random numbers:
 * otherwise a seed would give different programs under different compilers. */
#ifndef EHC_TESTS_RANDOM_GENERATOR_H
#define EHC_TESTS_RANDOM_GENERATOR_H

#include "tests/harness/random.h"
#include "tests/random/tree.h"

typedef struct {
    Arena *arena;
    Random random;
    Family family;
    FeatureMask features;
    Program *program;
    Function *function;
    uint32_t last_number;
    uint32_t statements_left; /* for this function */
    bool uses_seh;            /* likewise: it has __try in place of try and destructors */
} Generator;

static inline bool has(const Generator *generator, Feature feature)
{
    return generator->features >> feature & 1;
}

static inline uint32_t below(Generator *generator, uint32_t limit)
{
    return random_below(&generator->random, limit);
}

static inline bool one_in(Generator *generator, uint32_t count)
{
    return below(generator, count) == 0;
}

static inline bool sometimes(Generator *generator, Feature feature, uint32_t count)
{
    return has(generator, feature) && one_in(generator, count);
}

Expression *constant(Generator *generator, Type type, int64_t value);
Expression *value_of(Generator *generator, const Variable *variable);
Expression *with_constant(Generator *generator, Operator op, const Expression *left, int64_t right);

/* `visible` is the innermost variable in scope, and is never null. */
Type random_type(Generator *generator);
const Variable *random_variable(Generator *generator, const Variable *visible);
const Expression *random_place(Generator *generator, const Variable *visible, const Variable *in);
const Expression *random_value(Generator *generator, const Variable *visible, Type type);
const Expression *random_update(Generator *generator, const Variable *visible,
                                const Expression *old);
const Expression *random_condition(Generator *generator, const Variable *visible);
const Expression *random_call(Generator *generator, const Variable *visible,
                              const Function *callee);

/* A 64-bit value that depends on every variable from `visible` out to, but without, `end`. */
const Expression *summary(Generator *generator, const Variable *visible, const Variable *end);

#endif
