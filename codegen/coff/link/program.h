/* Making a whole program of one object, by adding what a linker would take from libraries. */
#ifndef EHC_CODEGEN_COFF_LINK_PROGRAM_H
#define EHC_CODEGEN_COFF_LINK_PROGRAM_H

#include "codegen/coff/object.h"

typedef struct {
    Object *object;
    SymbolId missing; /* a symbol that nothing provides; if there is one, the rest is unfinished */
    SymbolId entry;
    const Section *import_directory, *import_addresses;
    const Section *load_configuration; /* x86, if there are safe handlers */
    const Section *safe_handlers;      /* their RVAs, not yet sorted */
    const Section *tls_directory;      /* if there are thread_local variables or callbacks */
} Program;

/* Defines each undefined or common symbol. __ImageBase becomes a symbol without a section. */
Program ehc_complete_program(Object *object);

#endif
