/* Copies a parsed module through ehc.h alone. If the copy prints as the original does, the public
 * interface can say all that the text said. */
#ifndef EHC_TESTS_API_REBUILD_REBUILD_H
#define EHC_TESTS_API_REBUILD_REBUILD_H

#include "ehc.h"
#include "ir/builder.h"

/* One function being copied. The arrays go by the original's indices. */
typedef struct {
    ehc_builder *builder;
    ehc_block *blocks;
    ehc_value *values;
} Body;

typedef struct {
    const Module *from;
    ehc_module *to;
    Arena *arena;
    ehc_type *types;
    ehc_global *globals;
    Body *bodies; /* by global */
} Copy;

/* Every function of `from` has its blocks in an order that puts definitions before uses. */
void copy_module(Copy *copy);

ehc_signature copy_signature(const Copy *copy, SignatureId id);
unsigned copy_attributes(unsigned attributes);

void start_body(Copy *copy, const Function *function);
void copy_body(const Copy *copy, const Function *function);

#endif
