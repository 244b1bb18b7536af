/* Judging the exception data of a binary as Windows and link.exe would, whoever made it. */
#ifndef EHC_INSPECT_CHECK_CHECK_H
#define EHC_INSPECT_CHECK_CHECK_H

#include "inspect/check/rules.h"
#include "inspect/read/decode.h"

typedef struct {
    RuleId rule;
    const char *place; /* the function; or the section or table, where there is none */
    const char *detail;
} Finding;

typedef VECTOR(Finding) Findings;

/* Gives the first breach of each rule in each place, in the binary's arena. */
Findings ehc_check(const Decoded *decoded);

/* One line: "place: rule: what is wrong; what would follow". */
void ehc_put_finding(Buffer *output, const Finding *finding);

#endif
