/* The clauses of a landing pad, or its list of actions, with every name turned into an address. */
#ifndef EHC_INTERP_CLAUSES_H
#define EHC_INTERP_CLAUSES_H

#include "analysis/landing/pad_values.h"
#include "interp/machine.h"

struct Clause {
    bool is_catch;
    uint32_t type_id;  /* what llvm.eh.typeid.for says of its selector */
    uint64_t selector; /* the type descriptor or filter; 0 takes everything */
    uint32_t adjectives;
    int32_t object;   /* once outlined: an index in llvm.localescape, or negative */
    uint64_t handler; /* likewise: a function, or an __except block */
};

struct Clauses {
    Clause *items; /* innermost first */
    uint32_t count, capacity;
};

/* Before outlining: the catch clauses, then one cleanup if the pad has that word. */
const Clauses *ehc_clauses_of(Machine *machine, PreparedFunction *code, BlockId pad);

#endif
