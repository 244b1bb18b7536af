/* Running every family of rules, and keeping what they find. */
#include "support/bisect.h"
#include "support/phrase.h"
#include "support/sort.h"
#include "inspect/check/checker.h"

enum { LONGEST_CHAIN = 32 };

#define AS_RULE(id, name, consequence) {name, consequence},
const Rule ehc_rules[RULE_COUNT] = {EHC_RULES(AS_RULE)};

void ehc_report(Checker *checker, RuleId rule, const char *format, ...)
{
    uint32_t *place = ehc_map_slot(&checker->places, address_key(checker->place));
    if (*place == 0)
        *place = checker->places.count;
    if (!add_key(&checker->reported, pair_key(*place, (uint32_t)rule)))
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *detail = ehc_phrase_from_list(checker->arena, format, arguments);
    va_end(arguments);
    PUSH(checker->arena, &checker->findings,
         (Finding){rule, describe(checker, checker->place), detail});
}

void ehc_put_finding(Buffer *output, const Finding *finding)
{
    const Rule *rule = &ehc_rules[finding->rule];
    ehc_put_printable(output, finding->place);
    ehc_put_format(output, ": %s: ", rule->name);
    ehc_put_printable(output, finding->detail);
    ehc_put_format(output, "; %s\n", rule->consequence);
}

static const DecodedFunction *function_with_key(const Checker *checker, uint64_t key)
{
    const uint32_t number = ehc_map_get(&checker->starts, key);
    return number ? &checker->decoded->functions.items[number - 1] : NULL;
}

const DecodedFunction *ehc_function_starting(const Checker *checker, Reference address)
{
    return function_with_key(checker, address_key(address));
}

const DecodedFunction *ehc_function_holding(const Checker *checker, Reference address)
{
    Bisection search = start_bisection(checker->order.count);
    while (is_bisecting(search))
        bisect(&search, checker->order.items[search.at] <= address_key(address));
    const DecodedFunction *function =
        search.at > 0 ? function_with_key(checker, checker->order.items[search.at - 1]) : NULL;
    if (!function || address_key(address) >= address_key(function->range.end))
        return NULL;
    for (int i = 0; function && (function->unwind.flags & UNWIND_IS_CHAINED) && i < LONGEST_CHAIN;
         i++)
        function = ehc_function_starting(checker, function->unwind.chained.begin);
    return function;
}

/* The flags hold one more than log2 of the alignment, or 0 for the default, which is ample. */
static bool is_aligned_to_less_than_4(const BinarySection *section)
{
    const uint32_t field = section->flags >> SECTION_ALIGNMENT_SHIFT & SECTION_ALIGNMENT_MASK;
    return field == 1 || field == 2;
}

/* In an object, the section's own alignment must keep that of the table. */
void ehc_check_alignment(Checker *checker, Reference table, const char *what)
{
    const BinarySection *section = section_of(checker->binary, table);
    if (table.offset % 4 != 0 ||
        (section && !checker->binary->is_image && is_aligned_to_less_than_4(section)))
        ehc_report(checker, RULE_TABLE_ALIGNMENT, "%s at %s is not aligned", what,
                   describe(checker, table));
}

void ehc_check_code_address(Checker *checker, Reference address, const char *what)
{
    const bool is_elsewhere = address.symbol >= checker->binary->sections.count;
    if (!is_elsewhere && !is_in_code(checker->binary, address))
        ehc_report(checker, RULE_CODE_ADDRESS, "%s is at %s, outside the code", what,
                   describe(checker, address));
}

static void index_functions(Checker *checker)
{
    for (uint32_t i = 0; i < checker->decoded->functions.count; i++) {
        const RuntimeFunction range = checker->decoded->functions.items[i].range;
        if (same_address(range.begin, range.end))
            continue;
        const uint64_t key = address_key(range.begin);
        *ehc_map_slot(&checker->starts, key) = i + 1;
        PUSH(checker->arena, &checker->order, key);
    }
    ehc_sort_keys(checker->arena, checker->order.items, checker->order.count);
}

Findings ehc_check(const Decoded *decoded)
{
    Arena *arena = decoded->binary->arena;
    Checker checker = {.decoded = decoded,
                       .binary = decoded->binary,
                       .arena = arena,
                       .places.arena = arena,
                       .reported.arena = arena,
                       .read_catches.arena = arena,
                       .starts.arena = arena};
    if (!checker.binary->is_image) {
        ehc_check_sections(&checker);
        ehc_check_calls(&checker);
    }
    if (checker.binary->target == TARGET_X64) {
        index_functions(&checker);
        ehc_check_unwind_info(&checker);
    } else {
        ehc_check_safe_handlers(&checker);
    }
    ehc_check_cxx(&checker);
    FOR_EACH (const DecodedFunction, function, &decoded->functions)
        if (function->scopes)
            ehc_check_scopes(&checker, function);
    return checker.findings;
}
