/* What the code generator leaves to FH4 tables, and when it writes them. */
#include "inspect/read/coff.h"
#include "codegen/compile.h"
#include "tests/harness/soundness.h"
#include "inspect/read/decode.h"

#define DECLARATIONS                         \
    "declare i32 @__CxxFrameHandler3(...)\n" \
    "declare i32 @__CxxFrameHandler4(...)\n" \
    "declare void @work()\n"                 \
    "declare void @drop(ptr)\n"

static Decoded compile(Fixture *fixture, TableFormat tables)
{
    Buffer file = {.arena = &fixture->arena};
    ehc_compile_module(&fixture->module, (CompileOptions){.tables = tables}, &file);
    assert_sound(fixture, &file);
    return ehc_decode(ehc_read_binary(&fixture->arena, buffer_text(&file)));
}

static Decoded compile_as_fh4(Fixture *fixture, const char *functions)
{
    parse_ir(fixture, format_string(fixture, DECLARATIONS "%s", functions));
    return compile(fixture, TABLES_FH4);
}

static const char *with_cleanup(Fixture *fixture, const char *name, int version, const char *code)
{
    return format_string(fixture,
                         "define void @%s() personality ptr @__CxxFrameHandler%d {\n"
                         "  %%slot = alloca [4 x ptr]\n"
                         "  invoke void @drop(ptr %%slot) to label %%done unwind label %%cleanup\n"
                         "cleanup:\n"
                         "  %%pad = cleanuppad within none []\n"
                         "%s"
                         "  cleanupret from %%pad unwind to caller\n"
                         "done:\n"
                         "  ret void\n"
                         "}\n",
                         name, version, code);
}

#define DROP(object) "  call void @drop(ptr " object ") [ \"funclet\"(token %pad) ]\n"

/* Also checks that there is a funclet only if the table calls one. */
static CleanupCall cleanup_for(Fixture *fixture, const char *code)
{
    const Decoded decoded = compile_as_fh4(fixture, with_cleanup(fixture, "f", 3, code));
    const Fh4Frame *frame = &decoded.functions.items[0].fh4->frame;
    assert_int_equal(frame->states.count, 1);
    const CleanupCall call = frame->states.items[0].cleanup;
    assert_int_equal(decoded.functions.count, call.kind == CLEANUP_BY_FUNCLET ? 2 : 1);
    if (call.kind != CLEANUP_BY_FUNCLET)
        assert_string_equal(ehc_describe_address(decoded.binary, call.code), "drop");
    return call;
}

static void a_lone_destructor_needs_no_funclet(Fixture *fixture)
{
    const CleanupCall whole = cleanup_for(fixture, DROP("%slot"));
    const CleanupCall member =
        cleanup_for(fixture, "  %member = getelementptr i8, ptr %slot, i64 16\n" DROP("%member"));
    const CleanupCall pointer =
        cleanup_for(fixture, "  %held = load ptr, ptr %slot\n" DROP("%held"));
    assert_int_equal(whole.kind, CLEANUP_OF_OBJECT);
    assert_int_equal(member.kind, CLEANUP_OF_OBJECT);
    assert_int_equal(member.offset, whole.offset + 16);
    assert_int_equal(pointer.kind, CLEANUP_OF_POINTER);
    assert_int_equal(pointer.offset, whole.offset);
}

static void other_cleanups_keep_their_funclets(Fixture *fixture)
{
    static const char *const cleanups[] = {
        DROP("%slot") DROP("%slot"),
        DROP("null"),
        "  store ptr null, ptr %slot\n" DROP("%slot"),
        "  %held = load volatile ptr, ptr %slot\n" DROP("%held"),
        "  %held = load ptr, ptr %slot\n  %next = load ptr, ptr %held\n" DROP("%next"),
    };
    for (size_t i = 0; i < COUNT_OF(cleanups); i++)
        assert_int_equal(cleanup_for(fixture, cleanups[i]).kind, CLEANUP_BY_FUNCLET);
}

/* The catch has that many ways out. */
static Decoded compile_catch(Fixture *fixture, int exits)
{
    Buffer text = {.arena = &fixture->arena};
    ehc_put_format(&text, "define i32 @f(i32 %%n) personality ptr @__CxxFrameHandler3 {\n"
                          "  invoke void @work() to label %%done unwind label %%dispatch\n"
                          "dispatch:\n"
                          "  %%try = catchswitch within none [label %%catch] unwind to caller\n"
                          "catch:\n"
                          "  %%pad = catchpad within %%try [ptr null, i32 64, ptr null]\n"
                          "  call void @work() [ \"funclet\"(token %%pad) ]\n"
                          "  switch i32 %%n, label %%never [");
    for (int i = 0; i < exits; i++)
        ehc_put_format(&text, " i32 %d, label %%exit%d", i, i);
    ehc_put_format(&text, " ]\n");
    for (int i = 0; i < exits; i++)
        ehc_put_format(&text,
                       "exit%d:\n  catchret from %%pad to label %%after%d\n"
                       "after%d:\n  ret i32 %d\n",
                       i, i, i, i);
    ehc_put_format(&text, "never:\n  unreachable\ndone:\n  ret i32 -1\n}\n");
    return compile_as_fh4(fixture, ehc_buffer_string(&text));
}

static void up_to_two_continuations_are_listed(Fixture *fixture)
{
    for (int exits = 0; exits <= 3; exits++) {
        const Decoded decoded = compile_catch(fixture, exits);
        const DecodedFunction *parent = &decoded.functions.items[0];
        const Fh4Handler *handler = &parent->fh4->frame.handlers.items[0];
        assert_int_equal(handler->continuation_count, exits <= 2 ? exits : 0);
        for (uint32_t i = 0; i < handler->continuation_count; i++) {
            assert_true(handler->continuations[i] > parent->unwind.prologue_size);
            assert_true(handler->continuations[i] < (uint32_t)parent->range.end.offset);
        }
        if (exits == 2)
            assert_int_not_equal(handler->continuations[0], handler->continuations[1]);
    }
}

static void a_plain_catch_has_no_handler(Fixture *fixture)
{
    const Decoded decoded = compile_catch(fixture, 1);
    assert_int_equal(decoded.functions.count, 2);
    assert_int_equal(decoded.functions.items[0].kind, FORMAT_FH4);
    assert_int_equal(decoded.functions.items[1].kind, FORMAT_NONE);
}

static void equal_tables_are_written_once(Fixture *fixture)
{
    const Decoded decoded = compile_as_fh4(
        fixture, format_string(fixture, "%s%s", with_cleanup(fixture, "f", 3, DROP("%slot")),
                               with_cleanup(fixture, "g", 3, DROP("%slot"))));
    assert_int_equal(decoded.functions.count, 2);
    assert_true(same_address(decoded.functions.items[0].fh4->address,
                             decoded.functions.items[1].fh4->address));
}

static void the_personality_asks_for_fh4(Fixture *fixture)
{
    parse_ir(fixture, format_string(fixture, DECLARATIONS "%s",
                                    with_cleanup(fixture, "f", 4, DROP("%slot"))));
    assert_int_equal(compile(fixture, TABLES_FH3).functions.items[0].kind, FORMAT_FH4);
}

static void compile_by_default(Fixture *fixture)
{
    compile(fixture, TABLES_FH3);
}

static void compile_with_option(Fixture *fixture)
{
    compile(fixture, TABLES_FH4);
}

static void x86_has_no_fh4(Fixture *fixture)
{
    const char *x86 = "target triple = \"i686-pc-windows-msvc\"\n" DECLARATIONS;
    assert_ir_fails(fixture, x86, compile_with_option, 0, "FH4 tables exist only on x64");
    assert_ir_fails(
        fixture, format_string(fixture, "%s%s", x86, with_cleanup(fixture, "f", 4, DROP("%slot"))),
        compile_by_default, 6, "@__CxxFrameHandler4 exists only on x64");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_lone_destructor_needs_no_funclet),
        TEST(other_cleanups_keep_their_funclets),
        TEST(up_to_two_continuations_are_listed),
        TEST(a_plain_catch_has_no_handler),
        TEST(equal_tables_are_written_once),
        TEST(the_personality_asks_for_fh4),
        TEST(x86_has_no_fh4),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
