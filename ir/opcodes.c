/* The tables that the lists in opcodes.h expand to. */
#include "ir/opcodes.h"

#define AS_OPCODE_SPELLING(id, spelling, traits) spelling,
#define AS_TRAITS(id, spelling, traits) traits,
#define AS_SPELLING(id, spelling) spelling,

const char *const ehc_opcode_spellings[] = {EHC_OPCODES(AS_OPCODE_SPELLING)};
const uint16_t ehc_opcode_traits[] = {EHC_OPCODES(AS_TRAITS)};
const char *const ehc_integer_predicate_spellings[] = {EHC_INTEGER_PREDICATES(AS_SPELLING)};
const char *const ehc_float_predicate_spellings[] = {EHC_FLOAT_PREDICATES(AS_SPELLING)};
const char *const ehc_ordering_spellings[] = {EHC_ORDERINGS(AS_SPELLING)};
const char *const ehc_atomic_operation_spellings[] = {EHC_ATOMIC_OPERATIONS(AS_SPELLING)};

IntegerPredicate ehc_swap_predicate(IntegerPredicate predicate)
{
    static const IntegerPredicate swapped[ICMP_COUNT] = {
        [ICMP_EQ] = ICMP_EQ,   [ICMP_NE] = ICMP_NE,   [ICMP_ULT] = ICMP_UGT, [ICMP_UGE] = ICMP_ULE,
        [ICMP_UGT] = ICMP_ULT, [ICMP_ULE] = ICMP_UGE, [ICMP_SLT] = ICMP_SGT, [ICMP_SGE] = ICMP_SLE,
        [ICMP_SGT] = ICMP_SLT, [ICMP_SLE] = ICMP_SGE};
    return swapped[predicate];
}
