/* Writing a program as a PE image: an .exe file. */
#ifndef EHC_CODEGEN_COFF_IMAGE_H
#define EHC_CODEGEN_COFF_IMAGE_H

#include "codegen/coff/program.h"

/* Appends the file, whose bytes depend on nothing but the program. */
void ehc_write_image(const Program *program, Buffer *out);

#endif
