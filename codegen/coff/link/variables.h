/* The data that an executable needs and no DLL has. */
#ifndef EHC_CODEGEN_COFF_LINK_VARIABLES_H
#define EHC_CODEGEN_COFF_LINK_VARIABLES_H

#include "codegen/coff/object.h"

typedef struct {
    Target target;
    SectionKind kind;
    const char *section;
    const char *listing; /* as routines.h describes them; its labels name the variables */
} Variables;

/* The variables among which one has that symbol name, or null. */
const Variables *ehc_find_variables(Target target, Text symbol);

#endif
