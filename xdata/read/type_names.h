/* The names in type descriptors, as a programmer would write them. */
#ifndef EHC_XDATA_READ_TYPE_NAMES_H
#define EHC_XDATA_READ_TYPE_NAMES_H

#include "support/buffer.h"

/* ".PEBVerror@std@@" gives "const class std::error *". Local classes, references, arrays and
 * pointers to functions or members come back as they are. */
Text ehc_demangle_type(Arena *arena, Text mangled);

#endif
