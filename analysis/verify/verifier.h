/* The rules that all IR obeys. Everything after the verifier relies on them without checking. */
#ifndef EHC_ANALYSIS_VERIFY_VERIFIER_H
#define EHC_ANALYSIS_VERIFY_VERIFIER_H

#include "analysis/graph/cfg.h"

/* Each fails with a located error at the first broken rule. */
void ehc_verify_module(const Module *module);
void ehc_verify_globals(const Module *module); /* all but the bodies */
void ehc_verify_bodies_after(const Module *module, GlobalId last);
Cfg ehc_verify_function(const Function *function); /* returns the graph that it went by */

#endif
