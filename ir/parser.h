/* Reading IR from its text, a subset of LLVM's. */
#ifndef EHC_IR_PARSER_H
#define EHC_IR_PARSER_H

#include "ir/module.h"

/* Fills a module that has only been initialised. `target` is what the user asked for, if anything;
 * the triple must agree with it. The source must outlive the module. The result is well formed in
 * its lists and indices, but not yet verified. */
void ehc_parse_module(Module *module, Source source, Target target);

#endif
