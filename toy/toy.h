/* The toy language: a small C-like front end, built on the public interface alone. */
#ifndef EHC_TOY_TOY_H
#define EHC_TOY_TOY_H

#include "ehc.h"

/* Fills an empty module, made by ehc_module_create, and verifies it. An error goes to the callback
 * of the module's context. `path` is only for diagnostics. */
bool ehc_toy_compile(ehc_module *module, ehc_form form, const char *path, const char *text,
                     size_t length);

#endif
