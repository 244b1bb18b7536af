/* Vectors, buffers, maps, names, sorting and integer helpers. */
#include "tests/harness/harness.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/phrase.h"
#include "support/sort.h"
#include "support/bisect.h"

static void a_vector_keeps_its_items_as_it_grows(Fixture *fixture)
{
    VECTOR(uint32_t) numbers = {0};
    for (uint32_t i = 0; i < 100000; i++)
        assert_int_equal(PUSH(&fixture->arena, &numbers, 3 * i), i);
    assert_int_equal(POP(&numbers), 3 * 99999);
    uint32_t seen = 0;
    FOR_EACH (const uint32_t, number, &numbers)
        assert_int_equal(*number, 3 * seen++);
    assert_int_equal(seen, 99999);
}

static void a_buffer_writes_little_endian_and_pads(Fixture *fixture)
{
    Buffer buffer = {.arena = &fixture->arena};
    ehc_put_integer(&buffer, 0x11223344, 3);
    ehc_pad_to(&buffer, 4, 0xCC);
    ehc_pad_to(&buffer, 4, 0xDD);
    ehc_put_repeated(&buffer, 0xEE, 2);
    assert_int_equal(buffer.count, 6);
    assert_memory_equal(buffer.items, "\x44\x33\x22\xCC\xEE\xEE", 6);
}

static void a_buffer_holds_text_without_its_zero_byte(Fixture *fixture)
{
    Buffer buffer = {.arena = &fixture->arena};
    assert_string_equal(ehc_buffer_string(&buffer), "");
    ehc_put_format(&buffer, "%d-%s", 12, "long enough to move the buffer");
    ehc_put_string(&buffer, "!");
    assert_string_equal(ehc_buffer_string(&buffer), "12-long enough to move the buffer!");
    assert_int_equal(buffer.count, 34);
}

#define ASSERT_AS_PRINTF(...)                                                    \
    do {                                                                         \
        char expected[400];                                                      \
        (void)snprintf(expected, sizeof expected, __VA_ARGS__);                  \
        assert_string_equal(ehc_phrase(&fixture->arena, __VA_ARGS__), expected); \
    } while (0)

static void a_phrase_reads_as_printf_writes(Fixture *fixture)
{
    ASSERT_AS_PRINTF("%d %d %d %u %lu", 0, -1, INT_MIN, UINT_MAX, ULONG_MAX);
    ASSERT_AS_PRINTF("%lld %lld", LLONG_MIN, LLONG_MAX);
    ASSERT_AS_PRINTF("%X %X %04X %04X %04X %04X", 0U, 0xABCU, 0U, 0xABCU, 0x1000U, UINT_MAX);
    ASSERT_AS_PRINTF("%c%%%s|%.*s|%.*s|%.*s", 'c', "", 2, "cut", 9, "short", -1, "whole");
    ASSERT_AS_PRINTF("%s, then a rare one: %-300d|%s", "common", 7, "and on");
}

static void what_grows_in_place_spares_its_neighbours(Fixture *fixture)
{
    Buffer buffer = {.arena = &fixture->arena};
    const char *phrases[100];
    for (uint32_t i = 0; i < COUNT_OF(phrases); i++) {
        phrases[i] = ehc_phrase(&fixture->arena, "%u", (unsigned)i);
        for (uint32_t j = 0; j < i * i; j++)
            put_byte(&buffer, buffer.count % 251);
    }
    for (uint32_t i = 0; i < COUNT_OF(phrases); i++)
        assert_int_equal(strtoul(phrases[i], NULL, 10), i);
    for (uint32_t i = 0; i < buffer.count; i++)
        assert_int_equal(buffer.items[i], i % 251);
}

static void a_map_agrees_with_a_table(Fixture *fixture)
{
    enum { SIDE = 100 };
    uint32_t table[SIDE][SIDE] = {0};
    Random random = random_start(1);
    Map map = {.arena = &fixture->arena};
    assert_int_equal(ehc_map_get(&map, 0), 0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint32_t row = random_below(&random, SIDE);
        const uint32_t column = random_below(&random, SIDE);
        table[row][column]++;
        ++*ehc_map_slot(&map, pair_key(row, column));
    }
    for (uint32_t row = 0; row < SIDE; row++)
        for (uint32_t column = 0; column < SIDE; column++)
            assert_int_equal(ehc_map_get(&map, pair_key(row, column)), table[row][column]);
}

static void a_key_is_new_to_a_set_once(Fixture *fixture)
{
    Map set = {.arena = &fixture->arena};
    for (uint64_t i = 0; i < 200; i++)
        assert_int_equal(add_key(&set, i % 100), i < 100);
}

static void bisection_ends_at_the_boundary(Fixture *fixture)
{
    (void)fixture;
    for (uint32_t count = 0; count < 20; count++) {
        for (uint32_t boundary = 0; boundary <= count; boundary++) {
            Bisection search = start_bisection(count);
            while (is_bisecting(search)) {
                assert_true(search.at < count);
                bisect(&search, search.at < boundary);
            }
            assert_int_equal(search.at, boundary);
        }
    }
}

static void digits_agree_with_strtoul(Fixture *fixture)
{
    (void)fixture;
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        const char text[] = {(char)byte, '\0'};
        char *end;
        const unsigned long value = strtoul(text, &end, 16);
        assert_int_equal(digit_value(text[0]), end == text ? NOT_A_DIGIT : value);
        assert_int_equal(is_digit(text[0]), end != text && value < 10);
    }
}

static void equal_texts_get_one_name(Fixture *fixture)
{
    NameTable table = {.arena = &fixture->arena};
    assert_int_equal(ehc_find_name(&table, text_of("name1")), NO_NAME);
    for (int round = 0; round < 2; round++) {
        for (unsigned i = 1; i <= 5000; i++) {
            const char *string = format_string(fixture, "name%u", i);
            assert_int_equal(ehc_intern(&table, text_of(string)), i);
            assert_int_equal(ehc_find_name(&table, text_of(string)), i);
            assert_string_equal(name_text(&table, (Name)i).bytes, string);
        }
    }
    assert_int_equal(ehc_find_name(&table, text_of("name")), NO_NAME);
}

static void a_name_may_hold_any_bytes(Fixture *fixture)
{
    NameTable table = {.arena = &fixture->arena};
    assert_int_equal(ehc_intern(&table, text_of("")), NO_NAME);
    for (size_t length = 1; length <= 20; length++)
        assert_int_equal(ehc_intern(&table, (Text){(const char[20]){0}, length}), length);
}

static int compare_keys(const void *left, const void *right)
{
    const uint64_t first = *(const uint64_t *)left;
    const uint64_t second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

static void sorting_agrees_with_qsort(Fixture *fixture)
{
    Random random = random_start(2);
    for (uint32_t count = 0; count < 300; count++) {
        uint64_t *keys = NEW_ARRAY(&fixture->arena, uint64_t, count);
        for (uint32_t i = 0; i < count; i++) /* some are a rank above an index */
            keys[i] = count % 3 ? random_bits(&random) << count % 64
                                : pair_key((uint32_t)random_bits(&random) >> count % 32, i);
        uint64_t *expected = DUPLICATE(&fixture->arena, keys, count);
        qsort(expected, count, sizeof *expected, compare_keys);
        ehc_sort_keys(&fixture->context.scratch, keys, count);
        assert_memory_equal(keys, expected, count * sizeof *keys);
    }
}

static void a_dense_map_reads_zero_wherever_nothing_was_put(Fixture *fixture)
{
    DenseMap map = {.arena = &fixture->arena};
    for (uint32_t key = 1; key < 100000; key *= 7)
        *ehc_dense_slot(&map, key) = key;
    for (uint32_t key = 0, next = 1; key < 110000; key++) {
        assert_int_equal(dense_get(&map, key), key == next ? key : 0);
        next *= key == next ? 7 : 1;
    }
}

static void integer_helpers_hold_at_every_width(Fixture *fixture)
{
    (void)fixture;
    for (uint32_t width = 1; width <= 64; width++) {
        const uint64_t top = UINT64_C(1) << (width - 1);
        assert_int_equal(lowest_bit(0 - top), width - 1);
        assert_int_equal(zero_extend(UINT64_MAX, width), top | (top - 1));
        assert_int_equal(sign_extend(top, width), 0 - top);
        assert_int_equal(align_up(top - 1, top), width > 1 ? top : 0);
        assert_true(fits_signed((int64_t)(top - 1), width));
        assert_int_equal(fits_signed((int64_t)top, width), width == 64);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_vector_keeps_its_items_as_it_grows),
        TEST(a_buffer_writes_little_endian_and_pads),
        TEST(a_buffer_holds_text_without_its_zero_byte),
        TEST(a_phrase_reads_as_printf_writes),
        TEST(what_grows_in_place_spares_its_neighbours),
        TEST(a_map_agrees_with_a_table),
        TEST(a_key_is_new_to_a_set_once),
        TEST(bisection_ends_at_the_boundary),
        TEST(digits_agree_with_strtoul),
        TEST(equal_texts_get_one_name),
        TEST(a_name_may_hold_any_bytes),
        TEST(sorting_agrees_with_qsort),
        TEST(a_dense_map_reads_zero_wherever_nothing_was_put),
        TEST(integer_helpers_hold_at_every_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
