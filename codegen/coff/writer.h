/* Writing an object as a COFF file. */
#ifndef EHC_CODEGEN_COFF_WRITER_H
#define EHC_CODEGEN_COFF_WRITER_H

#include "codegen/coff/object.h"

/* Appends the file, whose bytes depend on nothing but the object. An x86 object first gains the
 * section and the symbol that tell the linker of its safe handlers, so write it only once. */
void ehc_write_coff(Object *object, Buffer *out);

extern const uint32_t ehc_section_kind_flags[SECTION_KIND_COUNT];

#endif
