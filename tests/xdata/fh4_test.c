/* The bytes of FH4 tables. */
#include "tests/xdata/fields.h"
#include "xdata/fh4.h"

enum { DTOR = 1, CLEANUP, INT, LONG, CHAR, CATCH1, CATCH2, CATCH3, FIRST_TABLE };

static const char *const symbol_names[FIRST_TABLE] = {"",     "dtor",   "cleanup", "int",   "long",
                                                      "char", "catch1", "catch2",  "catch3"};

#define AT(symbol) {(SymbolId)(symbol), 0}

typedef struct {
    Buffer text;
    int count;
} Listing;

/* One numbered line for each table. An RVA is the <name> of a symbol, or the <number> of a line. */
static Reference list_table(void *user, const Table *table)
{
    Listing *listing = user;
    uint32_t relocated = 0;
    ehc_put_format(&listing->text, "%d:", listing->count);
    for (uint32_t offset = 0; offset < table->bytes.count;) {
        if (relocated == table->relocations.count ||
            table->relocations.items[relocated].offset != offset) {
            ehc_put_format(&listing->text, " %02X", table->bytes.items[offset++]);
            continue;
        }
        const Relocation *relocation = &table->relocations.items[relocated++];
        const int symbol = (int)relocation->symbol;
        assert_int_equal(relocation->kind, RELOCATE_IMAGE_RELATIVE);
        assert_int_equal(read_little_endian(table->bytes.items + offset, 4), 0);
        if (symbol < FIRST_TABLE)
            ehc_put_format(&listing->text, " <%s>", symbol_names[symbol]);
        else
            ehc_put_format(&listing->text, " <%d>", symbol - FIRST_TABLE);
        offset += 4;
    }
    put_byte(&listing->text, '\n');
    return (Reference)AT(FIRST_TABLE + listing->count++);
}

static const char *encode(Fixture *fixture, const Fh4Frame *frame)
{
    Listing listing = {.text.arena = &fixture->arena};
    ehc_store_fh4(frame, (TableStore){list_table, &listing}, &fixture->arena);
    return ehc_buffer_string(&listing.text);
}

/* The next three are the frames of this function.
 *
 *   A a;
 *   try {
 *       try { B b; t1(); }
 *       catch (int) { C c; try { t2(); } catch (char) { t3(); } }
 *   } catch (long long) {} */
static void a_parent_with_nested_tries(Fixture *fixture)
{
    Fh4State states[] = {
        {NO_STATE, {CLEANUP_OF_OBJECT, AT(DTOR), 32}}, {.parent = 0}, {.parent = 1},
        {2, {CLEANUP_BY_FUNCLET, AT(CLEANUP), 0}},     {.parent = 1}, {.parent = 0}};
    EhTry tries[] = {{2, 3, 4, 0, 1}, {1, 4, 5, 1, 1}};
    Fh4Handler handlers[] = {{0, AT(INT), AT(CATCH1), 48, 1, {47}},
                             {0, AT(LONG), AT(CATCH2), 56, 1, {65}}};
    Fh4Point points[] = {{25, 3}, {31, NO_STATE}};
    const Fh4Frame frame = {.states = ITEMS(states),
                            .tries = ITEMS(tries),
                            .handlers = ITEMS(handlers),
                            .points = ITEMS(points)};
    assert_text_equal(encode(fixture, &frame), "0: 0C 0A <dtor> 40 30 08 0E <cleanup> 38 70\n"
                                               "1: 02 16 <int> 60 <catch1> 5E\n"
                                               "2: 02 16 <long> 70 <catch2> 82\n"
                                               "3: 04 04 06 08 <1> 02 08 0A <2>\n"
                                               "4: 04 32 08 0C 00\n"
                                               "5: 38 <0> <3> <4>\n");
}

static void a_catch_with_an_object_and_a_try(Fixture *fixture)
{
    Fh4State states[] = {
        {NO_STATE, {CLEANUP_OF_POINTER, AT(DTOR), 64}}, {.parent = 0}, {.parent = 0}};
    EhTry tries[] = {{1, 1, 2, 0, 1}};
    Fh4Handler handlers[] = {{0, AT(CHAR), AT(CATCH3), 52, 1, {45}}};
    Fh4Point points[] = {{39, 1}, {45, NO_STATE}};
    const Fh4Frame frame = {.is_catch = true,
                            .parent_frame_slot = 56,
                            .states = ITEMS(states),
                            .tries = ITEMS(tries),
                            .handlers = ITEMS(handlers),
                            .points = ITEMS(points)};
    assert_text_equal(encode(fixture, &frame), "0: 06 0C <dtor> 80 30 38\n"
                                               "1: 02 16 <char> 68 <catch3> 5A\n"
                                               "2: 02 02 02 04 <1>\n"
                                               "3: 04 4E 04 0C 00\n"
                                               "4: 39 <0> <2> <3> 70\n");
}

/* Its last field is any number that one likes. */
static const char *encode_empty_catch(Fixture *fixture, uint32_t number)
{
    return encode(fixture, &(Fh4Frame){.is_catch = true, .parent_frame_slot = number});
}

static void a_catch_with_nothing_in_it(Fixture *fixture)
{
    assert_text_equal(encode_empty_catch(fixture, 56), "0: 00\n1: 21 <0> 70\n");
}

static void numbers_take_the_fewest_bytes(Fixture *fixture)
{
    static const struct {
        uint32_t number;
        const char *bytes;
    } cases[] = {{0, "00"},
                 {0x7F, "FE"},
                 {0x80, "01 02"},
                 {0x3FFF, "FD FF"},
                 {0x4000, "03 00 02"},
                 {0x1FFFFF, "FB FF FF"},
                 {0x200000, "07 00 00 02"},
                 {0xFFFFFFF, "F7 FF FF FF"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_text_equal(encode_empty_catch(fixture, cases[i].number),
                          format_string(fixture, "0: 00\n1: 21 <0> %s\n", cases[i].bytes));
}

static void encode_five_bytes(Fixture *fixture)
{
    encode_empty_catch(fixture, 0x10000000);
}

static void a_number_of_five_bytes_is_refused(Fixture *fixture)
{
    assert_step_fails(fixture, encode_five_bytes, 0, "the limit is 256 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_parent_with_nested_tries),        TEST(a_catch_with_an_object_and_a_try),
        TEST(a_catch_with_nothing_in_it),        TEST(numbers_take_the_fewest_bytes),
        TEST(a_number_of_five_bytes_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
