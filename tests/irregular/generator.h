/* A seeded generator of irregular exception handling, as no front end would lower it.
 *
 * It starts from nested scopes, and then breaks their rules: calls lose their pads or get those of
 * other scopes, clauses go missing or change places, catches are not ended, and so on. A program
 * is one function, `i32 @test.SEED()`. It prints a number at each step, and the prelude decides
 * at run time which steps throw. */
#ifndef EHC_TESTS_IRREGULAR_GENERATOR_H
#define EHC_TESTS_IRREGULAR_GENERATOR_H

#include <stdbool.h>

#include "support/context.h"
#include "tests/harness/random.h"

enum { MOST_SCOPES = 64, MOST_CLAUSES = 3, MOST_EDGES = 4096, VARIABLE_COUNT = 3 };

/* A clause takes one of three kinds of exception, or all. */
enum { KIND_COUNT = 3, CATCH_ALL = KIND_COUNT };

/* Blocks and values are both named by number: %b7 and %v7. */
typedef unsigned Label;
enum { TO_CALLER };

typedef enum {
    SCOPE_CLEANUP,
    SCOPE_TRY,
    SCOPE_CATCH,     /* the body of a catch */
    SCOPE_UNWINDING, /* the body of a cleanup */
    SCOPE_TERMINATE
} ScopeKind;

typedef struct Scope {
    ScopeKind kind;
    struct Scope *parent;
    unsigned clauses[MOST_CLAUSES], clause_count;
    Label pad;  /* that calls in it unwind to */
    Label link; /* with landing pads: where the pads of inner scopes join its code */
    Label token;
} Scope;

/* An unwind edge, and the value that it gives to the phi of its pad. */
typedef struct {
    Label from, to, value;
} Edge;

typedef struct Form Form;

typedef struct {
    const Form *form;
    Random random;
    bool is_seh;
    unsigned disorder; /* in percent: how often a rule is broken */
    unsigned statements_left;
    Label last_label, block;
    Scope scopes[MOST_SCOPES];
    unsigned scope_count;
    Edge edges[MOST_EDGES];
    unsigned edge_count;
    bool is_writing; /* the first run only finds the edges, which the phis of the second list */
    unsigned known_edges;
} Generator;

/* What differs between landing pads and end pads. */
struct Form {
    void (*write_cleanup)(Generator *generator, Scope *scope);
    void (*write_try)(Generator *generator, Scope *scope);
    void (*write_other)(Generator *generator, Scope *around); /* a shape of this form alone */
    void (*finish)(Generator *generator);
};

extern const Form landing_pad_form, end_pad_form;

void line(const Generator *generator, const char *format, ...) PRINTF_LIKE(2, 3);
unsigned below(Generator *generator, unsigned limit);
bool one_in(Generator *generator, unsigned count);
bool breaks_rule(Generator *generator);

Label new_label(Generator *generator);
void start_block(Generator *generator, Label block);
void jump(const Generator *generator, Label block);
Label load_variable(Generator *generator);
void branch_on_variable(Generator *generator, Label if_odd, Label if_even);
void say(Generator *generator);
void say_value(const Generator *generator, Label value);
void write_return(Generator *generator);

Scope *add_scope(Generator *generator, ScopeKind kind, Scope *parent);
bool is_unwinding(const Scope *scope);

/* The pad of the scope; now and then that of another, or none. */
Label pad_for(Generator *generator, const Scope *scope);
void add_edge(Generator *generator, Label to, Label value);
bool has_edges(const Generator *generator, Label pad);

/* Starts the block of a pad, and returns its phi, or 0 if it has none. */
Label start_pad(Generator *generator, Label pad);

void write_statements(Generator *generator, Scope *scope);
void write_rethrow(Generator *generator, const Scope *scope);

#endif
