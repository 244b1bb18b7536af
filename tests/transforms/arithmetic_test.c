/* The constant folder and the expansions of intrinsics, against schoolbook arithmetic on digits
 * and tables of special floats. Widths and targets decide which way an expansion goes. */
#include "ir/builder.h"
#include "tests/transforms/pass_check.h"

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

static ValueId constant_of(Function *function, TypeId type, Number value)
{
    uint64_t words[2] = {0, 0};
    for (uint32_t i = 0; i < 128; i++)
        words[i / 64] |= (uint64_t)value.bit[i] << i % 64;
    return ehc_wide_integer(function, type, words);
}

static Number number_of(const Function *function, ValueId constant)
{
    assert_int_not_equal(constant, NO_VALUE);
    Number value;
    for (uint32_t i = 0; i < DIGITS; i++)
        value.bit[i] = ehc_integer_word(value_at(function, constant), i / 64) >> i % 64 & 1;
    return value;
}

static bool agree(Number one, Number other, uint32_t width)
{
    return memcmp(one.bit, other.bit, width) == 0;
}

/* In the text, each # stands for the type. The function is @f. */
static Function *instantiate(Fixture *fixture, const char *pattern, const char *type, Target target)
{
    Buffer text = {.arena = &fixture->arena};
    for (const char *next = pattern; *next; next++) {
        if (*next == '#')
            ehc_put_string(&text, type);
        else
            put_byte(&text, (uint8_t)*next);
    }
    parse_unverified(fixture, source_of(fixture, ehc_buffer_string(&text)), target);
    run_checked(fixture, "expand-intrinsics");
    return function_named(fixture, "f");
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
        return (Rest){", #", ", # %b"};
    return strcmp(letters, "II") == 0 ? (Rest){", #, #", ", # %b, # %c"} : (Rest){"", ""};
}

static const char *caller_of(Fixture *fixture, const char *name, bool wants_flag)
{
    const char *shape =
        ehc_intrinsics[ehc_find_intrinsic(text_of(format_string(fixture, "llvm.%s", name)))].shape;
    const Rest rest = rest_of(shape + 2);
    const bool is_pair = shape[0] == 'O';
    const char *returned = is_pair ? "{ #, i1 }" : "#";
    const char *result = wants_flag ? "i1" : "#";
    return format_string(
        fixture,
        "declare %s @llvm.%s.#(#%s)\ndefine %s @f(# %%a, # %%b, # %%c) {\n"
        "%%r = call %s @llvm.%s.#(# %%a%s)\n%s\nret %s %%s\n}",
        returned, name, rest.types, result, returned, name, rest.arguments,
        is_pair ? format_string(fixture, "%%s = extractvalue { #, i1 } %%r, %d", wants_flag)
                : "%s = freeze # %r",
        result);
}

static void check_intrinsic(Fixture *fixture, Random *random, const char *name, TypeId type,
                            bool wants_flag)
{
    for (Target target = TARGET_X64; target <= TARGET_X86; target++) {
        Function *function = instantiate(fixture, caller_of(fixture, name, wants_flag),
                                         format_string(fixture, "i%u", (unsigned)type), target);
        for (uint32_t i = 0; i < SAMPLES; i++) {
            Number given[3];
            ValueId arguments[3];
            for (uint32_t k = 0; k < 3; k++) {
                given[k] = sample(random, type);
                arguments[k] = constant_of(function, type, given[k]);
            }
            const Number actual = number_of(function, evaluate(function, arguments, 0).result);
            if (!agree(actual, expected(name, given, type, wants_flag), wants_flag ? 1 : type))
                fail_test("llvm.%s.i%u is wrong in sample %u", name, (unsigned)type, i);
        }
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
            check_intrinsic(fixture, &random, names[i], (TypeId)widths[k], false);
            if (strstr(names[i], "overflow"))
                check_intrinsic(fixture, &random, names[i], (TypeId)widths[k], true);
        }
    }
}

static Function *binary(Fixture *fixture, const char *operation, TypeId type)
{
    const char *pattern = format_string(
        fixture, "define # @f(# %%a, # %%b) {\n%%r = %s # %%a, %%b\nret # %%r\n}", operation);
    return instantiate(fixture, pattern, format_string(fixture, "i%u", (unsigned)type), TARGET_X64);
}

static ValueId fold_pair(Function *function, TypeId type, Number left, Number right)
{
    const ValueId arguments[] = {constant_of(function, type, left),
                                 constant_of(function, type, right)};
    return evaluate(function, arguments, 0).result;
}

/* The expansions above exercise the folder's other operations. */
static void check_division(Fixture *fixture, Random *random, TypeId type, bool is_signed)
{
    const Number zero = small(0);
    const Number left = extend(sample(random, type), type, is_signed);
    const Number right = extend(sample(random, type), type, is_signed);
    Number results[2];
    for (uint32_t i = 0; i < 2; i++) {
        static const char *const operations[2][2] = {{"udiv", "urem"}, {"sdiv", "srem"}};
        Function *function = binary(fixture, operations[is_signed][i], type);
        assert_int_equal(fold_pair(function, type, left, zero), NO_VALUE);
        if (agree(right, zero, type) || (is_signed && agree(right, small(-1), type)))
            return;
        results[i] =
            extend(number_of(function, fold_pair(function, type, left, right)), type, is_signed);
    }
    assert_true(agree(sum(product(results[0], right), results[1], false), left, DIGITS));
    const Number rest = sum(zero, results[1], is_less(left, zero));
    assert_false(is_less(rest, zero));
    assert_true(is_less(rest, sum(zero, right, is_less(right, zero))));
}

static void quotient_and_remainder_make_the_dividend(Fixture *fixture)
{
    Random random = random_start(128);
    for (size_t k = 0; k < COUNT_OF(widths); k++)
        for (uint32_t i = 0; i < SAMPLES; i++)
            check_division(fixture, &random, (TypeId)widths[k], i % 2);
}

static void a_shift_by_the_width_is_not_folded(Fixture *fixture)
{
    assert_int_equal(fold_pair(binary(fixture, "shl", TYPE_I8), TYPE_I8, small(1), small(8)),
                     NO_VALUE);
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

static void check_classes(Fixture *fixture, const char *name, const uint64_t *values, uint32_t mask)
{
    const char *pattern =
        format_string(fixture,
                      "declare i1 @llvm.is.fpclass(#, i32)\ndefine i1 @f(# %%a) {\n"
                      "%%r = call i1 @llvm.is.fpclass(# %%a, i32 %u)\nret i1 %%r\n}",
                      mask);
    Function *function = instantiate(fixture, pattern, name, TARGET_X64);
    for (uint32_t i = 0; i < COUNT_OF(doubles); i++) {
        const ValueId value =
            ehc_float_bits(function, type_of(function, FIRST_ARGUMENT), values[i]);
        const ValueId result = evaluate(function, &value, 0).result;
        assert_int_equal(number_of(function, result).bit[0], mask >> i % CLASSES & 1);
    }
}

static void every_mask_of_classes_is_right(Fixture *fixture)
{
    for (uint32_t mask = 0; mask < 1U << CLASSES; mask++) {
        check_classes(fixture, "double", doubles, mask);
        check_classes(fixture, "float", floats, mask);
    }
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
        const char *pattern =
            format_string(fixture,
                          "declare # @llvm.%s.f64(#, #)\ndefine # @f(# %%a, # %%b) {\n"
                          "%%r = call # @llvm.%s.f64(# %%a, # %%b)\nret # %%r\n}",
                          names[i], names[i]);
        Function *function = instantiate(fixture, pattern, "double", TARGET_X86);
        for (uint32_t left = 1; left < CLASSES; left++) {
            for (uint32_t right = 1; right < CLASSES; right++) {
                const ValueId arguments[] = {ehc_float_bits(function, TYPE_DOUBLE, doubles[left]),
                                             ehc_float_bits(function, TYPE_DOUBLE, doubles[right])};
                const ValueId result = evaluate(function, arguments, 0).result;
                assert_int_equal(value_at(function, result)->bits,
                                 expected_choice(names[i], left, right));
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(integer_intrinsics_are_right), TEST(quotient_and_remainder_make_the_dividend),
        TEST(a_shift_by_the_width_is_not_folded), TEST(every_mask_of_classes_is_right),
        TEST(choices_mind_nan_and_the_sign_of_zero)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
