/* All that the code generator knows of a module, beyond the function in hand and what the globals
 * that it names are declared as. */
#ifndef EHC_CODEGEN_MODULE_FACTS_H
#define EHC_CODEGEN_MODULE_FACTS_H

#include "ir/function.h"

typedef struct {
    bool mentions_longjmp;     /* so even a call that cannot throw may unwind by the state */
    GlobalId longjmp_unwinder; /* x86: for a setjmp in a catch */
    Map escaped_alignments;    /* function and index in its llvm.localescape -> that of the local */
} ModuleFacts;

ModuleFacts ehc_learn_module(const Module *module, Arena *arena);

/* A pass that moves code into a new function lets more locals escape, for that function's sake. */
void ehc_learn_escaped_locals(ModuleFacts *facts, const Function *function);

#endif
