/* Every field of the tables that the personalities read. */
#include "tests/xdata/fields.h"
#include "xdata/fh3.h"
#include "xdata/scope_table.h"

enum { CODE = 1, TABLE = 2, SELECTOR = 3 };

static void assert_table(Fixture *fixture, const EhModel *model, const Placement *placement,
                         const char *expected)
{
    Table table = {.bytes.arena = &fixture->arena};
    if (model->personality == PERSONALITY_CXX)
        ehc_put_fh3(&table, (SymbolId)TABLE, model, placement, &fixture->arena);
    else
        ehc_put_scope_table(&table, model, placement, &fixture->arena);
    assert_fields(fixture, &table, expected);
}

static Reference code(int32_t offset)
{
    return (Reference){(SymbolId)CODE, offset};
}

/* try { try {} catch (T &) {} } catch (...) { A a; try {} catch (...) {} } */
static void assert_nested_tries(Fixture *fixture, Placement placement, const char *expected)
{
    EhState states[] = {{STATE_TRY, -1, 0},   {STATE_TRY, 0, 0},     {STATE_CATCH, 0, 0},
                        {STATE_CATCH, -1, 0}, {STATE_CLEANUP, 3, 0}, {STATE_TRY, 4, 0},
                        {STATE_CATCH, 4, 0}};
    EhTry tries[] = {{0, 2, 6, 0, 1}, {1, 1, 2, 1, 1}, {5, 5, 6, 2, 1}};
    EhHandler handlers[] = {{.adjectives = 64}, {.adjectives = 8}, {.adjectives = 64}};
    const EhModel model = {PERSONALITY_CXX, ITEMS(states), ITEMS(tries), ITEMS(handlers), NULL};
    Reference cleanups[COUNT_OF(states)] = {[4] = code(400)};
    HandlerPlacement placed[] = {{.code = code(100), .parent_frame_slot = 56},
                                 {.selector = {(SymbolId)SELECTOR, 0},
                                  .code = code(200),
                                  .object_offset = 40,
                                  .parent_frame_slot = 72},
                                 {.code = code(300), .parent_frame_slot = 56}};
    placement.cleanups = cleanups;
    placement.handlers = placed;
    assert_table(fixture, &model, &placement, expected);
}

static void x64_lists_a_try_in_a_catch_after_its_owner(Fixture *fixture)
{
    StatePoint points[] = {{code(0), -1}, {code(20), 1}, {code(100), 3}};
    assert_nested_tries(fixture,
                        (Placement){TARGET_X64, .points = ITEMS(points), .unwind_help_offset = 48},
                        "429065506  7 ^2+40  3 ^2+96  3 ^2+216  48 0 1 "
                        "-1 0  0 0  0 0  -1 0  3 ^1+400  4 0  4 0 "
                        "1 1 2 1 ^2+176  0 2 6 1 ^2+156  5 5 6 1 ^2+196 "
                        "64 0 0 ^1+100 56  8 ^3+0 40 ^1+200 72  64 0 0 ^1+300 56 "
                        "^1+0 -1  ^1+20 1  ^1+100 3");
}

static void x86_lists_a_try_in_a_catch_before_its_owner(Fixture *fixture)
{
    assert_nested_tries(fixture, (Placement){.target = TARGET_X86},
                        "429065506  7 @2+36  3 @2+92  0 0  0 1 "
                        "-1 0  0 0  0 0  -1 0  3 @1+400  4 0  4 0 "
                        "1 1 2 1 @2+168  5 5 6 1 @2+184  0 2 6 1 @2+152 "
                        "64 0 0 @1+100  8 @3+0 40 @1+200  64 0 0 @1+300");
}

static void catching_faults_clears_the_flags(Fixture *fixture)
{
    EhState states[] = {{STATE_CLEANUP, -1, 0}};
    Reference cleanups[] = {code(16)};
    assert_table(fixture, &(EhModel){PERSONALITY_CXX, .states = ITEMS(states)},
                 &(Placement){TARGET_X86, cleanups, .catches_faults = true},
                 "429065506  1 @2+36  0 0  0 0  0 0  -1 @1+16");
}

/* __try { __try {} __except (filter) {}  __try {} __except (second) {} } __finally {} */
static void assert_scopes(Fixture *fixture, Personality personality, Placement placement,
                          Reference second, const char *expected)
{
    EhState states[] = {{STATE_CLEANUP, -1, 0}, {STATE_TRY, 0, 0}, {STATE_TRY, 0, 0}};
    EhTry tries[] = {{1, 1, 1, 0, 1}, {2, 2, 2, 1, 1}};
    EhHandler handlers[2] = {0};
    const EhModel model = {personality, ITEMS(states), ITEMS(tries), ITEMS(handlers), NULL};
    Reference cleanups[COUNT_OF(states)] = {code(100)};
    HandlerPlacement placed[] = {{.selector = {(SymbolId)SELECTOR, 0}, .code = code(25)},
                                 {.selector = second, .code = code(55)}};
    placement.cleanups = cleanups;
    placement.handlers = placed;
    assert_table(fixture, &model, &placement, expected);
}

static void x64_scope_is_one_range_across_its_inner_scopes(Fixture *fixture)
{
    StatePoint points[] = {{code(0), -1}, {code(10), 1}, {code(20), 0}, {code(30), 1},
                           {code(40), 2}, {code(50), 0}, {code(60), -1}};
    assert_scopes(fixture, PERSONALITY_SEH_X64,
                  (Placement){TARGET_X64, .points = ITEMS(points), .end = code(90)}, (Reference){0},
                  "4  ^1+10 ^1+20 ^3+0 ^1+25  ^1+30 ^1+40 ^3+0 ^1+25 "
                  "^1+40 ^1+50 1 ^1+55  ^1+10 ^1+60 ^1+100 0");
}

static void x64_scopes_still_open_end_with_the_code(Fixture *fixture)
{
    StatePoint points[] = {{code(0), -1}, {code(10), 0}, {code(20), -1}, {code(30), 2}};
    assert_scopes(fixture, PERSONALITY_SEH_X64,
                  (Placement){TARGET_X64, .points = ITEMS(points), .end = code(90)}, (Reference){0},
                  "3  ^1+10 ^1+20 ^1+100 0  ^1+30 ^1+90 1 ^1+55  ^1+30 ^1+90 ^1+100 0");
}

static void handler3_table_is_indexed_by_state(Fixture *fixture)
{
    assert_scopes(fixture, PERSONALITY_SEH_HANDLER3, (Placement){.target = TARGET_X86}, code(200),
                  "-1 0 @1+100  0 @3+0 @1+25  0 @1+200 @1+55");
}

static void handler4_table_starts_with_the_cookies(Fixture *fixture)
{
    assert_scopes(fixture, PERSONALITY_SEH_HANDLER4, (Placement){TARGET_X86, .cookie_offset = -28},
                  code(200), "-2 0 -28 0  -2 0 @1+100  0 @3+0 @1+25  0 @1+200 @1+55");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(x64_lists_a_try_in_a_catch_after_its_owner),
        TEST(x86_lists_a_try_in_a_catch_before_its_owner),
        TEST(catching_faults_clears_the_flags),
        TEST(x64_scope_is_one_range_across_its_inner_scopes),
        TEST(x64_scopes_still_open_end_with_the_code),
        TEST(handler3_table_is_indexed_by_state),
        TEST(handler4_table_starts_with_the_cookies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
