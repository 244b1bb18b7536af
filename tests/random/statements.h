/* The statements that functions are made of. */
#ifndef EHC_TESTS_RANDOM_STATEMENTS_H
#define EHC_TESTS_RANDOM_STATEMENTS_H

#include "tests/random/generator.h"

typedef struct Label {
    uint32_t number;
    const struct Label *outer;
} Label;

/* A list of statements being written, and what surrounds it. */
typedef struct {
    const Statement **end;
    const Variable *visible;
    const Label *labels;
    uint32_t depth;
    uint32_t repeats; /* how often the loops around it can run it */
    bool can_break, can_continue, can_leave, in_try, in_catch;
    bool in_cleanup; /* a destructor or a __finally, which no jump may leave */
    bool is_sealed;  /* an exception from here would leave the cleanup */
} Scope;

Scope inside(const Scope *outer, const Statement **list);
Statement *add(Generator *generator, Scope *scope, StatementKind kind, const Expression *value);
Variable *new_variable(Generator *generator, Scope *scope, Type type, Storage storage);
Variable *declare(Generator *generator, Scope *scope, Storage storage, const Expression *value);
void add_note(Generator *generator, Scope *scope, const Variable *end);
void add_local(Generator *generator, Scope *scope);
void add_throw(Generator *generator, Scope *scope);
void add_return(Generator *generator, Scope *scope);
Scope open_loop(Generator *generator, Scope *scope, StatementKind kind, const Expression *limit,
                uint32_t most);
Scope open_catch(Generator *generator, Scope *catches, Type type);
const Expression *answer_to(Generator *generator, Operator question);
void add_statement(Generator *generator, Scope *scope);

#endif
