/* The constant folder and the expansions of intrinsics, against schoolbook arithmetic on digits
 * and tables of special floats. Widths and targets decide which way an expansion goes. */
#include "analysis/verify/verifier.h"
#include "tests/transforms/pass_check.h"
#include "transforms/pipeline.h"

enum { DIGITS = 260, SAMPLES = 40 };

/* Two's complement, a bit to a byte: wide enough for any product. */
typedef struct {
    uint8_t bit[DIGITS];
} Number;

static Number small(int value)
{
    Number result;
    for (uint32_t i = 0; i < DIGITS; i++)
        result.bit[i] = (uint8_t)((uint32_t)value >> MIN(i, 31) & 1);
    return result;
}

static Number extend(Number value, uint32_t width, bool is_signed)
{
    memset(value.bit + width, is_signed && value.bit[width - 1], DIGITS - width);
    return value;
}

static Number sum(Number one, Number other, bool subtracts)
{
    uint32_t carry = subtracts;
    for (uint32_t i = 0; i < DIGITS; i++, carry >>= 1) {
        carry += one.bit[i] + (uint32_t)(other.bit[i] ^ subtracts);
        one.bit[i] = carry & 1;
    }
    return one;
}

static Number product(Number left, Number right)
{
    Number result;
    uint32_t carry = 0;
    for (uint32_t i = 0; i < DIGITS; i++, carry >>= 1) {
        for (uint32_t k = 0; k <= i; k++)
            carry += left.bit[k] & right.bit[i - k];
        result.bit[i] = carry & 1;
    }
    return result;
}

static bool is_less(Number one, Number other)
{
    return sum(one, other, true).bit[DIGITS - 1];
}

static bool fits(Number value, uint32_t width, bool is_signed)
{
    return memcmp(value.bit, extend(value, width, is_signed).bit, DIGITS) == 0;
}

static uint32_t modulo(Number value, uint32_t width)
{
    uint32_t rest = 0;
    for (uint32_t i = width; i-- > 0;)
        rest = (2 * rest + value.bit[i]) % width;
    return rest;
}

static Number saturate(Number value, uint32_t width, bool is_signed)
{
    if (fits(value, width, is_signed))
        return value;
    Number limit = small(value.bit[DIGITS - 1] ? 0 : -1);
    limit.bit[width - 1] ^= is_signed;
    return limit;
}

static Number expected_count(const char *name, Number value, uint32_t width)
{
    uint32_t count = 0;
    if (strcmp(name, "ctpop") == 0)
        for (uint32_t i = 0; i < width; i++)
            count += value.bit[i];
    else
        while (count < width && !value.bit[strcmp(name, "cttz") == 0 ? count : width - 1 - count])
            count++;
    return small((int)count);
}

static Number expected_move(const char *name, const Number given[3], uint32_t width)
{
    const uint32_t shift = modulo(given[2], width);
    Number result = small(0);
    for (uint32_t i = 0; i < width; i++) {
        const uint32_t in_pair = strcmp(name, "fshl") == 0 ? width + i - shift : i + shift;
        if (name[0] == 'f')
            result.bit[i] = given[in_pair < width].bit[in_pair % width];
        else
            result.bit[i] = given[0].bit[(width - 1 - i) ^ (strcmp(name, "bswap") == 0 ? 7 : 0)];
    }
    return result;
}

static Number expected_arithmetic(const char *name, const Number given[3], uint32_t width,
                                  bool wants_flag)
{
    const bool is_signed = name[0] != 'u';
    const Number left = extend(given[0], width, is_signed);
    const Number right = extend(given[1], width, is_signed);
    if (strcmp(name, "abs") == 0)
        return sum(small(0), left, is_less(left, small(0)));
    if (strstr(name, "cmp"))
        return small(is_less(right, left) - is_less(left, right));
    if (strstr(name, "min") || strstr(name, "max"))
        return is_less(left, right) == (strstr(name, "min") != NULL) ? left : right;
    const Number exact =
        strstr(name, "mul") ? product(left, right) : sum(left, right, strstr(name, "sub") != NULL);
    if (strstr(name, "sat"))
        return saturate(exact, width, is_signed);
    return wants_flag ? small(!fits(exact, width, is_signed)) : exact;
}

static Number expected(const char *name, const Number given[3], uint32_t width, bool wants_flag)
{
    if (name[0] == 'c')
        return expected_count(name, given[0], width);
    if (name[0] == 'b' || name[0] == 'f')
        return expected_move(name, given, width);
    return expected_arithmetic(name, given, width, wants_flag);
}

/* Half are the sums and differences of two powers of two, where limits are met. */
static Number sample(Random *random, uint32_t width)
{
    Number value = small(0);
    if (random_below(random, 2)) {
        for (uint32_t i = 1 + random_below(random, width); i-- > 0;)
            value.bit[i] = (uint8_t)random_below(random, 2);
        return sum(small(0), value, random_below(random, 2));
    }
    const uint32_t places[] = {0, width - 1, width / 2, random_below(random, width)};
    value.bit[places[random_below(random, 4)]] = 1;
    return sum(small((int)random_below(random, 3) - 1), value, random_below(random, 2));
}

static bool agree(Number one, Number other, uint32_t width)
{
    return memcmp(one.bit, other.bit, width) == 0;
}

/* A main that computes one thing after another and prints each, and what it should print. */
typedef struct {
    Fixture *fixture;
    Buffer code, expected;
    uint32_t count;
} Probes;

static Probes start_probes(Fixture *fixture)
{
    return (Probes){fixture, {.arena = &fixture->arena}, {.arena = &fixture->arena}, 0};
}

static const char *hexadecimal(Fixture *fixture, Number value, uint32_t width)
{
    unsigned long long words[2] = {0, 0};
    for (uint32_t i = 0; i < width; i++)
        words[i / 64] |= (unsigned long long)value.bit[i] << i % 64;
    return format_string(fixture, "%016llx%016llx", words[1], words[0]);
}

/* In the pattern, each # stands for the type, and each $ for the number of the probe. */
static void put_pattern(Buffer *out, const char *pattern, const char *type, uint32_t number)
{
    for (const char *next = pattern; *next; next++) {
        if (*next == '#')
            ehc_put_string(out, type);
        else if (*next == '$')
            ehc_put_format(out, "%u", number);
        else
            put_byte(out, (uint8_t)*next);
    }
}

/* Makes %a$, %b$ or %c$. It is an instruction, so that no expansion takes a short cut. */
static void add_operand(Probes *probes, char letter, Number value, uint32_t width)
{
    ehc_put_format(&probes->code, "%%%c%u = or i%u u0x%s, 0\n", letter, probes->count, width,
                   hexadecimal(probes->fixture, value, width));
}

/* The code makes %r$, an integer of that width. */
static void add_probe(Probes *probes, const char *code, const char *type, uint32_t width,
                      Number right)
{
    const char *printing =
        format_string(probes->fixture,
                      "\n%%wide$ = %s i%u %%r$ to i128 %%above$ = lshr i128 %%wide$, 64\n"
                      "%%high$ = trunc i128 %%above$ to i64 %%low$ = trunc i128 %%wide$ to i64\n"
                      "call i32 (ptr, ...) @printf(ptr @format, i32 $, i64 %%high$, i64 %%low$)\n",
                      width < 128 ? "zext" : "bitcast", width);
    put_pattern(&probes->code, code, type, probes->count);
    put_pattern(&probes->code, printing, type, probes->count);
    ehc_put_format(&probes->expected, "%u: %s\n", probes->count++,
                   hexadecimal(probes->fixture, right, width));
}

/* The interpreter computes what the expansions leave, and then the folder does. */
static Function *check_probes(Probes *probes, const char *declaration, const char *type,
                              Target target)
{
    static const char *const passes[] = {"expand-intrinsics", "simplify"};
    Fixture *fixture = probes->fixture;
    Buffer text = {.arena = &fixture->arena};
    put_pattern(&text, declaration, type, 0);
    const char *declared = format_string(fixture, "%s", ehc_buffer_string(&text));
    ehc_put_format(&text,
                   "\n@format = constant [20 x i8] c\"%%d: %%016llx%%016llx\\0A\\00\"\n"
                   "declare i32 @printf(ptr, ...)\ndefine i32 @main() {\n%sret i32 0\n}",
                   ehc_buffer_string(&probes->code));
    parse_unverified(fixture, source_of(fixture, ehc_buffer_string(&text)), target);
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        ehc_run_pass(ehc_find_pass(text_of(passes[i])), &fixture->module);
        ehc_verify_module(&fixture->module);
        const char *output = interpreted_output(fixture);
        if (strcmp(output, ehc_buffer_string(&probes->expected)) != 0)
            print_error("after %s, with %s: %s\n", passes[i], type, declared);
        assert_text_equal(output, ehc_buffer_string(&probes->expected));
    }
    return function_named(fixture, "main");
}

/* What an intrinsic takes after its first parameter: as it is declared, and as it is called. */
typedef struct {
    const char *types, *arguments;
} Rest;

static Rest rest_of(const char *letters)
{
    if (strcmp(letters, "b") == 0)
        return (Rest){", i1", ", i1 0"};
    if (strcmp(letters, "I") == 0)
        return (Rest){", #", ", # %b$"};
    return strcmp(letters, "II") == 0 ? (Rest){", #, #", ", # %b$, # %c$"} : (Rest){"", ""};
}

static void check_intrinsic(Fixture *fixture, Random *random, const char *name, uint32_t width,
                            bool wants_flag)
{
    const char *shape =
        ehc_intrinsics[ehc_find_intrinsic(text_of(format_string(fixture, "llvm.%s", name)))].shape;
    const Rest rest = rest_of(shape + 2);
    const bool is_pair = shape[0] == 'O';
    const char *type = format_string(fixture, "i%u", width);
    const char *callee = format_string(fixture, "%s @llvm.%s.#", is_pair ? "{ #, i1 }" : "#", name);
    const char *code =
        is_pair ? format_string(fixture,
                                "%%p$ = call %s(# %%a$%s) %%r$ = extractvalue { #, i1 } %%p$, %d",
                                callee, rest.arguments, wants_flag)
                : format_string(fixture, "%%r$ = call %s(# %%a$%s)", callee, rest.arguments);
    for (Target target = TARGET_X64; target <= TARGET_X86; target++) {
        const ArenaMark mark = ehc_arena_mark(&fixture->context.scratch);
        Probes probes = start_probes(fixture);
        for (uint32_t i = 0; i < SAMPLES; i++) {
            Number given[3];
            for (uint32_t k = 0; k < 3; k++) {
                given[k] = sample(random, width);
                add_operand(&probes, "abc"[k], given[k], width);
            }
            add_probe(&probes, code, type, wants_flag ? 1 : width,
                      expected(name, given, width, wants_flag));
        }
        check_probes(&probes, format_string(fixture, "declare %s(#%s)", callee, rest.types), type,
                     target);
        ehc_arena_release(&fixture->context.scratch, mark);
    }
}

static const uint8_t widths[] = {1, 2, 8, 16, 17, 32, 33, 48, 64, 65, 96, 127, 128};

static void integer_intrinsics_are_right(Fixture *fixture)
{
    static const char *const names[] = {"abs",
                                        "smin",
                                        "smax",
                                        "umin",
                                        "umax",
                                        "scmp",
                                        "ucmp",
                                        "ctpop",
                                        "ctlz",
                                        "cttz",
                                        "bswap",
                                        "bitreverse",
                                        "fshl",
                                        "fshr",
                                        "uadd.sat",
                                        "sadd.sat",
                                        "usub.sat",
                                        "ssub.sat",
                                        "uadd.with.overflow",
                                        "sadd.with.overflow",
                                        "usub.with.overflow",
                                        "ssub.with.overflow",
                                        "umul.with.overflow",
                                        "smul.with.overflow"};
    Random random = random_start(64);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t k = 0; k < COUNT_OF(widths); k++) {
            if (strcmp(names[i], "bswap") == 0 && widths[k] % 16 != 0)
                continue;
            check_intrinsic(fixture, &random, names[i], widths[k], false);
            if (strstr(names[i], "overflow"))
                check_intrinsic(fixture, &random, names[i], widths[k], true);
        }
    }
}

typedef struct {
    Number quotient, remainder;
} Division;

/* The quotient is rounded towards zero, so the remainder has the sign of the dividend. */
static Division divide(Number dividend, Number divisor)
{
    const Number zero = small(0);
    const Number top = sum(zero, dividend, is_less(dividend, zero));
    const Number bottom = sum(zero, divisor, is_less(divisor, zero));
    Number quotient = zero;
    Number rest = zero;
    for (uint32_t i = 128; i-- > 0;) {
        rest = sum(sum(rest, rest, false), small(top.bit[i]), false);
        quotient.bit[i] = !is_less(rest, bottom);
        if (quotient.bit[i])
            rest = sum(rest, bottom, true);
    }
    return (Division){sum(zero, quotient, is_less(dividend, zero) != is_less(divisor, zero)),
                      sum(zero, rest, is_less(dividend, zero))};
}

static void add_division(Probes *probes, Random *random, uint32_t width, bool is_signed)
{
    const Number left = extend(sample(random, width), width, is_signed);
    const Number right = extend(sample(random, width), width, is_signed);
    if (agree(right, small(0), width) || (is_signed && agree(right, small(-1), width)))
        return;
    const Division division = divide(left, right);
    for (uint32_t i = 0; i < 2; i++) {
        add_operand(probes, 'a', left, width);
        add_operand(probes, 'b', right, width);
        add_probe(probes,
                  format_string(probes->fixture, "%%r$ = %c%s i%u %%a$, %%b$",
                                is_signed ? 's' : 'u', i ? "rem" : "div", width),
                  "", width, i ? division.remainder : division.quotient);
    }
}

/* The expansions above exercise the folder's other operations. */
static void divisions_are_folded(Fixture *fixture)
{
    Random random = random_start(128);
    Probes probes = start_probes(fixture);
    for (size_t k = 0; k < COUNT_OF(widths); k++)
        for (uint32_t i = 0; i < SAMPLES; i++)
            add_division(&probes, &random, widths[k], i % 2);
    const Function *function = check_probes(&probes, "", "", TARGET_X64);
    for (Opcode opcode = OP_UDIV; opcode <= OP_SREM; opcode++)
        assert_int_equal(count_opcode(function, opcode), 0);
}

/* One number of each class of llvm.is.fpclass, in the order of its bits; then NaN with a sign. */
static const uint64_t doubles[] = {0x7FF0000000000001,
                                   0x7FF8000000000000,
                                   0xFFF0000000000000,
                                   0xFFEFFFFFFFFFFFFF,
                                   0x800FFFFFFFFFFFFF,
                                   0x8000000000000000,
                                   0,
                                   1,
                                   0x0010000000000000,
                                   0x7FF0000000000000,
                                   0xFFF7FFFFFFFFFFFF,
                                   0xFFFFFFFFFFFFFFFF};
static const uint64_t floats[] = {0x7F800001, 0x7FC00000, 0xFF800000, 0xFF7FFFFF,
                                  0x807FFFFF, 0x80000000, 0,          1,
                                  0x00800000, 0x7F800000, 0xFFBFFFFF, 0xFFFFFFFF};
enum { CLASSES = 10, FIRST_NUMBER = 2 };

static Number number_of_bits(uint64_t bits)
{
    Number value = small(0);
    for (uint32_t i = 0; i < 64; i++)
        value.bit[i] = bits >> i & 1;
    return value;
}

static void check_classes(Fixture *fixture, const char *type, uint32_t width,
                          const uint64_t *values)
{
    Probes probes = start_probes(fixture);
    for (uint32_t mask = 0; mask < 1U << CLASSES; mask++) {
        const char *code = format_string(
            fixture, "%%x$ = bitcast i%u %%a$ to # %%r$ = call i1 @llvm.is.fpclass(# %%x$, i32 %u)",
            width, mask);
        for (uint32_t i = 0; i < COUNT_OF(doubles); i++) {
            add_operand(&probes, 'a', number_of_bits(values[i]), width);
            add_probe(&probes, code, type, 1, small((mask >> i % CLASSES & 1) != 0));
        }
    }
    check_probes(&probes, "declare i1 @llvm.is.fpclass(#, i32)", type, TARGET_X64);
}

static void every_mask_of_classes_is_right(Fixture *fixture)
{
    check_classes(fixture, "double", 64, doubles);
    check_classes(fixture, "float", 32, floats);
}

/* The numbers are in ascending order, so their indices say which is the lesser. */
static uint64_t expected_choice(const char *name, uint32_t left, uint32_t right)
{
    const uint64_t sign = UINT64_C(1) << 63;
    if (strcmp(name, "copysign") == 0)
        return (doubles[left] & ~sign) | (doubles[right] & sign);
    if (left < FIRST_NUMBER || right < FIRST_NUMBER)
        return doubles[strstr(name, "num") ? MAX(left, right) : MIN(left, right)];
    return doubles[strstr(name, "min") ? MIN(left, right) : MAX(left, right)];
}

static void choices_mind_nan_and_the_sign_of_zero(Fixture *fixture)
{
    static const char *const names[] = {"copysign", "minnum",     "maxnum",    "minimum",
                                        "maximum",  "minimumnum", "maximumnum"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *code =
            format_string(fixture,
                          "%%x$ = bitcast i64 %%a$ to # %%y$ = bitcast i64 %%b$ to #\n"
                          "%%z$ = call # @llvm.%s.f64(# %%x$, # %%y$) %%r$ = bitcast # %%z$ to i64",
                          names[i]);
        Probes probes = start_probes(fixture);
        for (uint32_t left = 1; left < CLASSES; left++) {
            for (uint32_t right = 1; right < CLASSES; right++) {
                add_operand(&probes, 'a', number_of_bits(doubles[left]), 64);
                add_operand(&probes, 'b', number_of_bits(doubles[right]), 64);
                add_probe(&probes, code, "double", 64,
                          number_of_bits(expected_choice(names[i], left, right)));
            }
        }
        check_probes(&probes, format_string(fixture, "declare # @llvm.%s.f64(#, #)", names[i]),
                     "double", TARGET_X86);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(integer_intrinsics_are_right), TEST(divisions_are_folded),
        TEST(every_mask_of_classes_is_right), TEST(choices_mind_nan_and_the_sign_of_zero)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
