/* Which slots of a frame share their place, and above all which must not. */
#include "inspect/listing/listing.h"
#include "tests/harness/harness.h"

#define START(local) "  call void @llvm.lifetime.start.p0(ptr %" #local ")\n"
#define END(local) "  call void @llvm.lifetime.end.p0(ptr %" #local ")\n"
#define USE(local) "  call void @use(ptr %" #local ")\n"
#define USE_IN(pad, local) "  call void @use(ptr %" #local ") [ \"funclet\"(token %" #pad ") ]\n"
#define TRY(local, next, pad) \
    "  invoke void @use(ptr %" #local ") to label %" #next " unwind label %" #pad "\n" #next ":\n"
#define SCOPE(local) START(local) USE(local) END(local)
#define RETURN "  ret void\n"
#define CATCH(object)                                                        \
    "try:\n  %s = catchswitch within none [label %catch] unwind to caller\n" \
    "catch:\n  %p = catchpad within %s [ptr @type, i32 0, ptr " object "]\n"

static const ListedFunction *list(Fixture *fixture, Target target, OptimisationLevel level,
                                  const char *body)
{
    const char *ir =
        format_string(fixture,
                      "@type = external global i8\n"
                      "declare i32 @__CxxFrameHandler3(...)\n"
                      "declare void @use(ptr)\n"
                      "declare i32 @make()\n"
                      "declare void @take(i32)\n"
                      "declare i32 @save(ptr) returns_twice\n"
                      "declare void @llvm.lifetime.start.p0(ptr)\n"
                      "declare void @llvm.lifetime.end.p0(ptr)\n"
                      "declare void @llvm.localescape(...)\n"
                      "define void @f(i1 %%c) personality ptr @__CxxFrameHandler3 {\n"
                      "entry:\n  %%a = alloca [64 x i8]\n  %%b = alloca [48 x i8]\n%s}\n",
                      body);
    Module *module = parse_unverified(fixture, source_of(fixture, ir), target);
    return ehc_list_module(module, (CompileOptions){.level = level}, false, &fixture->arena)
        ->functions.items;
}

static const FrameArea *area_named(const ListedFunction *listed, const char *name)
{
    FOR_EACH (const FrameArea, area, &listed->frame)
        if (strstr(area->name, name) == area->name)
            return area;
    fail_test("the frame has no %s", name);
}

static bool overlap(const FrameArea *a, const FrameArea *b)
{
    return a->offset < b->offset + (int32_t)b->size && b->offset < a->offset + (int32_t)a->size;
}

static void assert_sharing(Fixture *fixture, bool expected, const char *body)
{
    for (Target target = TARGET_X64; target <= TARGET_X86; target++) {
        const ListedFunction *listed = list(fixture, target, LEVEL_O2, body);
        assert_int_equal(overlap(area_named(listed, "%a"), area_named(listed, "%b")), expected);
    }
}

#define SHARE(test, body)                      \
    static void test(Fixture *fixture)         \
    {                                          \
        assert_sharing(fixture, true, (body)); \
    }
#define APART(test, body)                       \
    static void test(Fixture *fixture)          \
    {                                           \
        assert_sharing(fixture, false, (body)); \
    }

/* clang-format off */
SHARE(scopes_in_a_row_share, SCOPE(a) SCOPE(b) RETURN)

SHARE(scopes_that_share_a_cleanup_share,
      START(a) TRY(a, first, pad) END(a) START(b) TRY(b, second, pad) END(b) RETURN
      "pad:\n  %p = cleanuppad within none []\n  call i32 @make() [ \"funclet\"(token %p) ]\n"
      "  cleanupret from %p unwind to caller\n")

APART(nested_scopes_stay_apart, START(a) USE(a) SCOPE(b) USE(a) END(a) RETURN)

APART(a_local_with_no_start_stays_apart, USE(a) SCOPE(b) RETURN)

APART(an_access_after_the_end_keeps_a_local, SCOPE(a) USE(a) SCOPE(b) USE(a) RETURN)

APART(a_life_goes_round_a_loop,
      "  br label %loop\nloop:\n" SCOPE(b) START(a) USE(a)
      "  br i1 %c, label %loop, label %done\ndone:\n" END(a) RETURN)

APART(a_life_goes_on_into_a_cleanup,
      START(a) TRY(a, done, pad) END(a) RETURN
      "pad:\n  %p = cleanuppad within none []\n" START(b) USE_IN(p, b) END(b)
      "  cleanupret from %p unwind to caller\n")

APART(a_life_goes_on_through_a_catch,
      START(a) TRY(a, done, try) END(a) RETURN
      CATCH("null") "  catchret from %p to label %caught\ncaught:\n" SCOPE(b) END(a) RETURN)

/* The runtime builds the object before its life starts, and before the cleanups have run. */
APART(a_catch_object_stays_apart,
      SCOPE(a) "  invoke i32 @make() to label %done unwind label %try\n"
      CATCH("%b") START(b) USE_IN(p, b) END(b) "  catchret from %p to label %done\n"
      "done:\n" RETURN)

APART(what_a_filter_reaches_stays_apart,
      "  call void (...) @llvm.localescape(ptr %a)\n" SCOPE(a) SCOPE(b) RETURN)

APART(all_stay_apart_around_setjmp, START(a) "  call i32 @save(ptr %a)\n" END(a) SCOPE(b) RETURN)

APART(a_marker_on_an_unknown_local_stops_all_sharing,
      SCOPE(a) "  %either = select i1 %c, ptr %a, ptr %b\n" START(either) USE(either)
      SCOPE(b) USE(either) RETURN)
/* clang-format on */

static void locals_do_not_share_unless_optimising(Fixture *fixture)
{
    const ListedFunction *listed = list(fixture, TARGET_X64, LEVEL_O0, SCOPE(a) SCOPE(b) RETURN);
    assert_false(overlap(area_named(listed, "%a"), area_named(listed, "%b")));
}

enum { SPILL_COUNT = 12 };

/* A line for each of so many values that they outnumber the registers. */
static const char *for_spills(Fixture *fixture, const char *prefix, const char *suffix, int first)
{
    Buffer text = {.arena = &fixture->arena};
    for (int i = first; i < first + SPILL_COUNT; i++)
        ehc_put_format(&text, "  %s%%v%d%s\n", prefix, i, suffix);
    return ehc_buffer_string(&text);
}

#define MAKE(first) for_spills(fixture, "", " = call i32 @make()", first)
#define TAKE(first) for_spills(fixture, "call void @take(i32 ", ")", first)

static uint32_t count_shared_spills(Fixture *fixture, OptimisationLevel level, const char *body)
{
    const ListedFunction *listed = list(fixture, TARGET_X86, level, body);
    uint32_t count = 0;
    FOR_EACH (const FrameArea, area, &listed->frame)
        count += area->kind == AREA_SPILL && area[-1].kind == AREA_SPILL && overlap(area, area - 1);
    return count;
}

static void spills_share_unless_they_are_live_together(Fixture *fixture)
{
    for (OptimisationLevel level = LEVEL_O0; level <= LEVEL_O2; level++) {
        const char *in_turn =
            format_string(fixture, "%s%s%s%s" RETURN, MAKE(0), TAKE(0), MAKE(100), TAKE(100));
        const char *together =
            format_string(fixture, "%s%s%s%s" RETURN, MAKE(0), MAKE(100), TAKE(100), TAKE(0));
        const char *with_setjmp = format_string(fixture, "  call i32 @save(ptr %%a)\n%s", in_turn);
        assert_in_range(count_shared_spills(fixture, level, in_turn), SPILL_COUNT / 2, SPILL_COUNT);
        assert_int_equal(count_shared_spills(fixture, level, together), 0);
        assert_int_equal(count_shared_spills(fixture, level, with_setjmp), 0);
    }
}

/* On the way that returns, the first values are dead by the time the second are made. */
static void a_spill_that_a_catch_needs_stays_apart(Fixture *fixture)
{
    const char *body = format_string(
        fixture, "%s%s%s%s%s%s" RETURN, MAKE(0), MAKE(100), TAKE(100), TRY(a, done, try) RETURN,
        CATCH("null") "  catchret from %p to label %caught\ncaught:\n", TAKE(0));
    for (OptimisationLevel level = LEVEL_O0; level <= LEVEL_O2; level++)
        assert_int_equal(count_shared_spills(fixture, level, body), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(scopes_in_a_row_share),
        TEST(scopes_that_share_a_cleanup_share),
        TEST(nested_scopes_stay_apart),
        TEST(a_local_with_no_start_stays_apart),
        TEST(an_access_after_the_end_keeps_a_local),
        TEST(a_life_goes_round_a_loop),
        TEST(a_life_goes_on_into_a_cleanup),
        TEST(a_life_goes_on_through_a_catch),
        TEST(a_catch_object_stays_apart),
        TEST(what_a_filter_reaches_stays_apart),
        TEST(all_stay_apart_around_setjmp),
        TEST(a_marker_on_an_unknown_local_stops_all_sharing),
        TEST(locals_do_not_share_unless_optimising),
        TEST(spills_share_unless_they_are_live_together),
        TEST(a_spill_that_a_catch_needs_stays_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
