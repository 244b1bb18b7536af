/* What the files of the verifier share. Each holds one family of rules. */
#ifndef EHC_ANALYSIS_VERIFY_VERIFIER_PARTS_H
#define EHC_ANALYSIS_VERIFY_VERIFIER_PARTS_H

#include "analysis/graph/cfg.h"
#include "analysis/queries.h"
#include "analysis/rejection.h"
#include "ir/printer.h"

/* How many allocas a function passes to llvm.localescape. Filters follow their parent in the
 * module, so remembering the last answer saves searching for it again. */
typedef struct {
    GlobalId function;
    uint32_t count;
} EscapeCount;

/* In the order they run: each relies on those before it. A function gets one of the last three. */
void ehc_verify_instructions(const Cfg *cfg, EscapeCount *escapes); /* SSA form, and types */
void ehc_verify_funclet_pads(const Function *function);
void ehc_verify_end_pads(const Function *function);
void ehc_verify_landing_pads(const Function *function);

/* These see to the types of one instruction: any, a call or invoke, and one of an intrinsic. */
void ehc_verify_types(const Function *function, ValueId id, EscapeCount *escapes);
void ehc_verify_call(const Function *function, ValueId id, EscapeCount *escapes);
void ehc_verify_intrinsic_call(const Function *function, ValueId id, EscapeCount *escapes);

/* These say what is wrong, in words that follow a name, or give null. */
const char *ehc_signature_fault(const Module *module, const Signature *signature);
const char *ehc_intrinsic_fault(const Module *module, Intrinsic intrinsic,
                                const Signature *signature);
const char *ehc_reference_fault(const Module *module, GlobalId target);

/* Follows links, where 0 is none, from each of `count` elements. Gives one on a cycle, or 0. */
uint32_t ehc_find_cycle(Arena *scratch, const uint32_t *links, uint32_t count);

_Noreturn void ehc_reject_type(const Function *function, ValueId id, const char *role,
                               const char *expected, TypeId actual);

static inline void require_type(const Function *function, ValueId id, const char *role,
                                TypeId expected, TypeId actual)
{
    if (actual != expected)
        ehc_reject_type(function, id, role, ehc_describe_type(function->module, expected), actual);
}

/* Whether values of a type can be passed and stored: not void, a token or an opaque struct. */
static inline bool is_data_type(const Module *module, TypeId type)
{
    return is_aggregate_type(type) ? ehc_is_sized(module, type)
                                   : type != TYPE_VOID && type != TYPE_TOKEN;
}

static inline bool is_funclet_pad(const Function *function, ValueId id)
{
    return opcode_of(function, id) == OP_CATCHPAD || opcode_of(function, id) == OP_CLEANUPPAD;
}

/* Rules that pads of several forms share. */
void ehc_verify_no_resume(const Cfg *cfg);
void ehc_verify_pad_place(const Function *function, Personality personality, ValueId id);
void ehc_verify_sized_arguments(const Function *function, ValueId id);
_Noreturn void ehc_reject_branch_to_pad(const Function *function, ValueId terminator, BlockId pad);

#endif
