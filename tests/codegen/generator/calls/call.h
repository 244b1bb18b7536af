/* A call with a random signature, and the values that it passes. */
#ifndef EHC_TESTS_CODEGEN_GENERATOR_CALLS_CALL_H
#define EHC_TESTS_CODEGEN_GENERATOR_CALLS_CALL_H

#include "tests/codegen/generator/shapes/terms.h"

enum { MOST_PARAMETERS = 14, MOST_FIELDS = 5, MOST_FIELD_LANES = 64 };

typedef enum { DIRECT, BY_VALUE, AGGREGATE } Passing;

/* clang-format off */
typedef enum {
    CDECL, VECTORCALL, FAST, TAIL, COLD, STDCALL, FASTCALL, THISCALL, CONVENTIONS
} Convention;
/* clang-format on */

typedef struct {
    Shape shape;
    const char *lanes[MOST_FIELD_LANES]; /* constants */
} Field;

/* An argument or a result: one field, or a struct of them. */
typedef struct {
    Passing passing;
    bool in_register;
    uint32_t count;
    Field fields[MOST_FIELDS];
    const char *type;
} Item;

/* The callee of a variadic call reads only simple arguments through its va_list. It names the
 * others, although the caller's prototype may not: a convention places them alike either way. */
typedef struct {
    Convention convention;
    bool lacks_sse; /* both sides, as from clang for a plain i686 */
    bool is_variadic;
    uint32_t count, named_count, prototype_count;
    Item result, parameters[MOST_PARAMETERS];
} Call;

/* signatures.c. A call that is shared has llc on one side. */
Call any_call(Program *program, bool is_shared);
Call any_tail_call(Program *program);

/* items.c */
Item new_item(Program *program, Passing passing, const Shape *shapes, uint32_t count);
const char *build_item(Program *program, const Item *item);
void expect_field(Program *program, const Field *field, Term value);
void expect_item(Program *program, const Item *item, const char *whole);

#endif
