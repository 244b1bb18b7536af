/* The record of a compilation agrees with the object, and with the EH model. */
#include "inspect/listing/listing.h"
#include "tests/harness/harness.h"

static const char program[] =
    "declare i32 @__CxxFrameHandler3(...)\n"
    "declare void @work(ptr)\n"
    "define i32 @f(i32 %n) personality ptr @__CxxFrameHandler3 {\n"
    "entry:\n"
    "  %guard = alloca [3 x i32]\n"
    "  %sum = add i32 %n, 1\n"
    "  invoke void @work(ptr %guard) to label %pick unwind label %cleanup\n"
    "cleanup:\n"
    "  %c = cleanuppad within none []\n"
    "  call void @work(ptr %guard) [ \"funclet\"(token %c) ]\n"
    "  cleanupret from %c unwind label %dispatch\n"
    "dispatch:\n"
    "  %s = catchswitch within none [label %catch] unwind to caller\n"
    "catch:\n"
    "  %p = catchpad within %s [ptr null, i32 64, ptr null]\n"
    "  catchret from %p to label %pick\n"
    "pick:\n"
    "  switch i32 %n, label %done [ i32 0, label %again  i32 1, label %one  i32 2, label %two\n"
    "                               i32 3, label %again  i32 4, label %one ]\n"
    "one:\n  ret i32 1\n"
    "two:\n  ret i32 2\n"
    "again:\n"
    "  invoke void @work(ptr null) to label %done unwind label %dispatch\n"
    "done:\n"
    "  ret i32 %sum\n"
    "}\n";

static const Target targets[] = {TARGET_X64, TARGET_X86};

static const Listing *list(Fixture *fixture, Target target)
{
    Module *module = parse_unverified(fixture, source_of(fixture, program), target);
    return ehc_list_module(module, (CompileOptions){0}, true, &fixture->arena);
}

static void listing_leaves_the_object_as_it_is(Fixture *fixture)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        Buffer plain = {.arena = &fixture->arena};
        ehc_compile_module(parse_unverified(fixture, source_of(fixture, program), targets[i]),
                           (CompileOptions){0}, &plain);
        const Listing *listing = list(fixture, targets[i]);
        const ListedFunction *listed = listing->functions.items;
        uint32_t size = 0;
        FOR_EACH (const ListedInstruction, line, &listed->instructions) {
            assert_int_equal(line->offset, size);
            assert_in_range(line->size, 1, 15);
            size += line->size;
        }
        assert_int_equal(LAST(&listed->instructions).kind, LISTED_DATA);
        const uint8_t *code = ehc_bytes_at(listing->decoded.binary, listed->start, size);
        const uint8_t *first_section = plain.items + read_little_endian(plain.items + 40, 4);
        assert_non_null(code);
        assert_memory_equal(code, first_section + listed->start.offset, size);
    }
}

static void invokes_are_listed_in_their_states(Fixture *fixture)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const ListedFunction *listed = list(fixture, targets[i])->functions.items;
        Buffer states = {.arena = &fixture->arena};
        FOR_EACH (const ListedInstruction, line, &listed->instructions)
            if (line->kind == LISTED_CALL && opcode_of(listed->function, line->origin) == OP_INVOKE)
                ehc_put_format(&states, "%s %d ", listed->printed.block_names[line->block],
                               (int)line->state);
        assert_string_equal(ehc_buffer_string(&states), "%entry 1 %again 0 ");
    }
}

static void frame_areas_descend_and_match_the_code(Fixture *fixture)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const ListedFunction *listed = list(fixture, targets[i])->functions.items;
        const char *address = "nowhere";
        FOR_EACH (const FrameArea, area, &listed->frame) {
            assert_true(area == listed->frame.items ||
                        area->offset + (int32_t)area->size <= area[-1].offset);
            if (area->alloca == value_named(listed->function, "guard"))
                address = format_string(fixture, "[%s]", area->address);
        }
        uint32_t uses = 0;
        FOR_EACH (const ListedInstruction, line, &listed->instructions) {
            if (line->slot && strcmp(line->slot, "%guard") == 0) {
                assert_contains(line->text, address);
                uses++;
            }
        }
        assert_int_equal(uses, 2);
    }
}

static void only_passes_that_change_something_are_steps(Fixture *fixture)
{
    const Listing *listing = list(fixture, TARGET_X64);
    assert_int_equal(listing->steps.count, 2);
    assert_null(listing->steps.items[0].pass);
    assert_string_equal(listing->steps.items[1].pass->name, "isolate-continuations");
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(listing_leaves_the_object_as_it_is),
                                       TEST(invokes_are_listed_in_their_states),
                                       TEST(frame_areas_descend_and_match_the_code),
                                       TEST(only_passes_that_change_something_are_steps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
