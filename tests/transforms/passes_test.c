/* What a pair of files in passes/ cannot show: pipelines, limits, and modules made by a program. */
#include "analysis/verify/verifier.h"
#include "tests/transforms/pass_check.h"
#include "transforms/pipeline.h"

#define PRELUDE \
    "declare i32 @__CxxFrameHandler3(...) declare void @work() declare void @look(i32) nounwind\n"
#define DEFINE_F "define void @f(ptr %p, i32 %n) personality ptr @__CxxFrameHandler3 {\n"

static const char variables[] = "transforms/passes/mem2reg/variables.ll";

static void variables_stay_in_memory_where_faults_are_caught(Fixture *fixture)
{
    parse_ir_file(fixture, variables)->catches_faults = true;
    assert_false(run_checked(fixture, "mem2reg"));
}

static void run_pipeline(Fixture *fixture, OptimisationLevel level)
{
    Function *function = function_named(fixture, "f");
    ehc_prepare_module(&fixture->module, (PipelineOptions){.level = level});
    Analyses analyses = ehc_prepare_function(function, (PipelineOptions){.level = level});
    ehc_verify_module(&fixture->module);
    assert_is_prepared(function);
    assert_int_equal(ehc_cfg_of(&analyses)->order.count, function->blocks.count - 1);
}

static void prepare(Fixture *fixture)
{
    run_pipeline(fixture, LEVEL_O0);
}

static void demote_pad_phis(Fixture *fixture)
{
    run_checked(fixture, "demote-pad-phis");
}

static void only_optimising_promotes(Fixture *fixture)
{
    parse_ir_file(fixture, variables);
    prepare(fixture);
    assert_int_equal(count_opcode(function_named(fixture, "f"), OP_PHI), 0);
    run_pipeline(fixture, LEVEL_O2);
    assert_int_equal(count_opcode(function_named(fixture, "f"), OP_PHI), 1);
}

static void other_personalities_are_left_alone(Fixture *fixture)
{
    parse_ir(fixture, "declare i32 @other(...) define void @f() personality ptr @other {\n"
                      "entry: %x = alloca i32\n ret void\n dead: ret void\n}");
    const PassList all = ehc_all_passes();
    for (uint32_t i = 0; i < all.count; i++)
        assert_false(run_checked(fixture, all.items[i]->name));
    assert_null(ehc_find_pass(text_of("mem2")));
}

static void a_pad_may_name_a_phi_only_if_it_is_a_cleanup(Fixture *fixture)
{
    const char *start =
        PRELUDE DEFINE_F "entry: invoke void @work() to label %done unwind label %pad\n"
                         "done: ret void\npad: %x = phi i32 [1, %entry]\n";
    parse_ir(fixture, format_string(fixture,
                                    "%s%%t = cleanuppad within none [i32 %%x]\n"
                                    "cleanupret from %%t unwind to caller\n}",
                                    start));
    assert_true(run_checked(fixture, "demote-pad-phis"));
    assert_ir_fails(
        fixture,
        format_string(fixture,
                      "%s%%s = catchswitch within none [label %%catch] unwind to caller\n"
                      "catch: %%t = catchpad within %%s [ptr null, i32 %%x, ptr null]\n"
                      "unreachable\n}",
                      start),
        demote_pad_phis, 7, "must be an i32 constant");
}

static void a_missing_bundle_is_reported(Fixture *fixture)
{
    assert_ir_fails(fixture,
                    PRELUDE DEFINE_F "entry: invoke void @work() to label %done unwind label %pad\n"
                                     "pad: %t = cleanuppad within none []\n"
                                     "  call void @work()\n"
                                     "  cleanupret from %t unwind to caller\n"
                                     "done: ret void\n}",
                    prepare, 5, "the funclet that starts at %pad");
    assert_ir_fails(fixture,
                    PRELUDE DEFINE_F "entry: invoke void @work() to label %next unwind label %one\n"
                                     "next: invoke void @work() to label %done unwind label %two\n"
                                     "one: %t = cleanuppad within none []\n br label %shared\n"
                                     "two: %u = cleanuppad within none []\n br label %shared\n"
                                     "shared: call void @work()\n unreachable\n"
                                     "done: ret void\n}",
                    prepare, 9, "needs a \"funclet\" bundle");
}

static void a_shared_block_has_only_one_address(Fixture *fixture)
{
    assert_ir_fails(fixture,
                    PRELUDE DEFINE_F "entry: store ptr blockaddress(@f, %end), ptr %p\n"
                                     "  invoke void @work() to label %jump unwind label %pad\n"
                                     "pad: %t = cleanuppad within none []\n br label %jump\n"
                                     "jump: indirectbr ptr %p, [label %end]\n"
                                     "end: unreachable\n}",
                    prepare, 7, "has only one address");
}

/* The argument is what the function itself passes to @keep. */
#define CATCH_BYTES_IN_CLEANUP(argument)                                                      \
    PRELUDE "@type = external global ptr declare void @keep(ptr) nounwind " DEFINE_F          \
            "entry: %bytes = alloca i8, i32 64, align 16 call void @keep(ptr " argument ")\n" \
            "  invoke void @work() to label %done unwind label %pad\n"                        \
            "pad: %t = cleanuppad within none []\n"                                           \
            "  invoke void @work() [\"funclet\"(token %t)] to label %end unwind label %try\n" \
            "try: %s = catchswitch within %t [label %catch] unwind to caller\n"               \
            "catch: %c = catchpad within %s [ptr @type, i32 0, ptr %bytes]\n"                 \
            "  catchret from %c to label %end\n"                                              \
            "end: cleanupret from %t unwind to caller\n"                                      \
            "done: ret void\n}"

static void an_object_caught_in_a_cleanup_keeps_its_size(Fixture *fixture)
{
    parse_ir(fixture, CATCH_BYTES_IN_CLEANUP("null"));
    assert_true(run_checked(fixture, "outline-cleanups"));
    assert_contains(function_text(fixture, function_named(fixture, "f.cleanup")),
                    "%bytes = alloca i8, i32 64, align 16");
    assert_ir_fails(fixture, CATCH_BYTES_IN_CLEANUP("%bytes"), prepare, 8,
                    "an alloca that only that cleanup uses");
    const char *late = format_string(
        fixture, "%s entry: br label %%late late: %%bytes = alloca i32 %s",
        PRELUDE "@type = external global ptr declare void @keep(ptr) nounwind " DEFINE_F,
        strstr(CATCH_BYTES_IN_CLEANUP("%bytes"), "call void @keep"));
    assert_ir_fails(fixture, late, prepare, 3, "a catch object needs a fixed place");
}

static void a_local_name_does_not_pass_for_the_library(Fixture *fixture)
{
    assert_ir_fails(fixture,
                    "@fmod = internal global i32 0\n"
                    "define double @f(double %x) {\n %r = frem double %x, %x\n ret double %r\n}",
                    prepare, 3, "the C library's fmod");
}

static void an_intrinsic_may_be_declared_under_a_misleading_name(Fixture *fixture)
{
    parse_ir(fixture, "declare { i16, i1 } @llvm.umul.with.overflow.i32(i16, i16)\n"
                      "define { i16, i1 } @f(i16 %x) {\n"
                      " %r = call { i16, i1 } @llvm.umul.with.overflow.i32(i16 %x, i16 %x)\n"
                      " ret { i16, i1 } %r\n}");
    assert_true(run_checked(fixture, "expand-intrinsics"));
    assert_contains(module_text(fixture), "call { i32, i1 } @llvm.umul.with.overflow.i32.v2(i32");
}

/* `count` invokes in a row; the one in block bN unwinds to pN. */
static Buffer start_invokes(Fixture *fixture, uint32_t count)
{
    Buffer text = {.arena = &fixture->arena};
    ehc_put_string(&text, PRELUDE DEFINE_F "entry: br label %b0\n");
    for (uint32_t i = 0; i < count; i++)
        ehc_put_format(&text, "b%u: invoke void @work() to label %%b%u unwind label %%p%u\n", i,
                       i + 1, i);
    ehc_put_format(&text, "b%u: ret void\n", count);
    return text;
}

static void growth_is_limited(Fixture *fixture)
{
    enum { COUNT = 1100 };
    Buffer text = start_invokes(fixture, COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        ehc_put_format(&text, "p%u: %%t%u = cleanuppad within none []\n br label %%tail\n", i, i);
    ehc_put_string(&text, "tail:");
    for (uint32_t i = 0; i < COUNT; i++)
        ehc_put_string(&text, " call void @look(i32 0)");
    ehc_put_string(&text, " unreachable\n}");
    assert_ir_fails(fixture, ehc_buffer_string(&text), prepare, 3 * COUNT + 5,
                    "more than 1000000 instructions");
}

static void a_chain_of_catchswitches_costs_one_store_each(Fixture *fixture)
{
    enum { COUNT = 3000 };
    Buffer text = start_invokes(fixture, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        ehc_put_format(&text, "p%u: %%x%u = phi i32 [ %u, %%b%u ]", i, i, i, i);
        if (i + 1 < COUNT)
            ehc_put_format(&text, ", [ %%x%u, %%p%u ]", i + 1, i + 1);
        ehc_put_format(&text,
                       "\n %%s%u = catchswitch within none [label %%h%u] unwind %s\n"
                       "h%u: %%t%u = catchpad within %%s%u [ptr null, i32 64, ptr null]\n"
                       " call void @look(i32 %%x%u)\n catchret from %%t%u to label %%b%d\n",
                       i, i, i > 0 ? format_string(fixture, "label %%p%u", i - 1) : "to caller", i,
                       i, i, i, i, COUNT);
    }
    ehc_put_string(&text, "}");
    parse_ir(fixture, ehc_buffer_string(&text));
    prepare(fixture);
    assert_int_equal(count_opcode(function_named(fixture, "f"), OP_ALLOCA), 1);
    assert_int_equal(count_opcode(function_named(fixture, "f"), OP_STORE), COUNT);
    assert_int_equal(count_opcode(function_named(fixture, "f"), OP_LOAD), COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(variables_stay_in_memory_where_faults_are_caught),
        TEST(only_optimising_promotes),
        TEST(other_personalities_are_left_alone),
        TEST(a_pad_may_name_a_phi_only_if_it_is_a_cleanup),
        TEST(a_missing_bundle_is_reported),
        TEST(a_shared_block_has_only_one_address),
        TEST(an_object_caught_in_a_cleanup_keeps_its_size),
        TEST(a_local_name_does_not_pass_for_the_library),
        TEST(an_intrinsic_may_be_declared_under_a_misleading_name),
        TEST(growth_is_limited),
        TEST(a_chain_of_catchswitches_costs_one_store_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
